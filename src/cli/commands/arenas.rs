//! `arenas`: plays one army against every arena.

use clap::Args;

use crate::analysis::{Arena, across_arenas, percent};
use crate::cli::battles::{RunArgs, with_progress};
use crate::cli::input::ProjectArgs;
use crate::cli::output::About;
use crate::cli::table::Table;
use crate::cli::{Answer, Failure, Output};
use crate::json::{Json, json};
use crate::project::model::Battles;

#[derive(Args)]
pub(in crate::cli) struct Arenas {
    /// The encounter whose level is set to each arena in turn [default: the progression's line-ups]
    #[arg(long, value_name = "ID")]
    encounter: Option<String>,
    #[command(flatten)]
    source: ProjectArgs,
    #[command(flatten)]
    battles: RunArgs,
}

impl Arenas {
    pub fn run(self, output: &Output) -> Result<Answer, Failure> {
        let (input, run) = (self.battles.read(&self.source)?, self.battles.run());
        self.encounter.iter().try_for_each(|id| input.require_encounter(id).map(drop))?;
        let arenas = with_progress(None, |progress| {
            across_arenas(&input.project, self.encounter.as_deref(), &run, progress)
        })
        .map_err(|stopped| input.stopped(stopped))?;
        let records =
            || (1..).zip(&arenas).map(|(number, arena)| record(number, arena)).collect::<Vec<_>>();
        output
            .marked(&input.project, About::Everything)
            .show(|| json!({ "arenas": records() }), || table(&arenas).to_string())?;
        Ok(Answer::Yes)
    }
}

fn record(arena: u32, Arena { encounter, summary, .. }: &Arena) -> Json {
    let interval = summary.win_rate_interval();
    json!({
        "arena": arena,
        "encounter": encounter,
        "battles": summary.battles(),
        "win_rate": summary.win_rate(),
        "win_rate_interval": [interval.low, interval.high],
        (format!("clear_{}", super::simulate::length_unit(summary))): summary.mean_length_of(Battles::Wins),
    })
}

fn table(arenas: &[Arena]) -> Table {
    let mut table = Table::new(0);
    table.row(["Arena", "Win rate", "95% interval", "Clear time", "Encounter"]);
    for (arena, Arena { encounter, summary, .. }) in (1..).zip(arenas) {
        let (interval, unit) = (summary.win_rate_interval(), super::simulate::length_unit(summary));
        table.row([
            format!("{arena}"),
            percent(summary.win_rate()),
            format!("{} to {}", percent(interval.low), percent(interval.high)),
            summary
                .mean_length_of(Battles::Wins)
                .map_or("no wins".to_owned(), |length| format!("{length:.1} {unit}")),
            encounter.to_string(),
        ]);
    }
    table
}
