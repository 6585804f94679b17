//! `rank`: what each of the party's moves, or each unit or item in a slot, does to the win rate.

use clap::{Args, ValueEnum};

use crate::analysis::{self, RankRow, Ranked, Stopped, percent, rank};
use crate::cli::battles::{RunArgs, whole, with_progress};
use crate::cli::input::ProjectArgs;
use crate::cli::output::{About, counted};
use crate::cli::table::Table;
use crate::cli::{Answer, Failure, Output, watch};
use crate::json::{Json, json};

#[derive(Args)]
pub(in crate::cli) struct Rank {
    /// The encounter to play [default: the only one]
    #[arg(long, value_name = "ID")]
    encounter: Option<String>,
    /// What to rank: moves by what barring each costs, or units or items by what each does in a slot
    #[arg(long, value_enum, requires_ifs = [("units", "slot"), ("items", "slot")])]
    of: Of,
    /// The party's slot, from 1
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = |text: &str| whole(text, 1, u32::MAX.into()))]
    slot: Option<u64>,
    #[command(flatten)]
    source: ProjectArgs,
    #[command(flatten)]
    battles: RunArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Of {
    Moves,
    Units,
    Items,
}

impl Rank {
    pub fn run(self, output: &Output) -> Result<Answer, Failure> {
        let (input, run) = (self.battles.read(&self.source)?, self.battles.run());
        let encounter = input.encounter(self.encounter.as_deref())?;
        let (ranked, title) = match (self.of, self.slot.unwrap_or(0) as usize) {
            (Of::Moves, 0) => (Ranked::Moves, "Without"),
            (Of::Moves, _) => {
                return Err(Failure::of_argument("--slot", "moves are barred to the whole party"));
            }
            (Of::Units, slot) => (Ranked::Units(slot), "With"),
            (Of::Items, slot) => (Ranked::Items(slot), "With"),
        };
        let found = with_progress(None, |progress| {
            rank(&input.project, encounter, ranked, &run, progress, |_| {})
        })
        .map_err(|stopped| match &stopped {
            Stopped::Fault(fault) => watch::fault(&input, &self.source, encounter, None, fault),
            _ => input.stopped(stopped),
        })?;
        output.marked(&input.project, About::Encounter(encounter.clone())).show(
            || json!({ "win_rate": found.win_rate, "rows": found.rows.iter().map(to_json).collect::<Vec<_>>() }),
            || format!("Today: {} of {}\n\n{}", percent(found.win_rate), counted(run.battles, "battle"), table(title, &found)),
        )?;
        Ok(Answer::Yes)
    }
}

fn to_json(RankRow { label, effect }: &RankRow) -> Json {
    let change = effect.as_ref().ok().map(|(_, change)| change);
    json!({
        "id": &*label.id,
        "win_rate": effect.as_ref().ok().map(|(rate, _)| *rate),
        "difference": change.map(|it| it.mean),
        "interval": change.map(|it| [it.interval.low, it.interval.high]),
        "error": effect.as_ref().err(),
    })
}

fn table(title: &str, found: &analysis::Rank) -> String {
    let (mut table, mut refused) = (Table::new(1), String::new());
    table.row([title, "Win rate", "Points", "95% interval"]);
    for RankRow { label, effect } in &found.rows {
        match effect {
            Ok((rate, change)) => {
                let [mean, low, high] = [change.mean, change.interval.low, change.interval.high]
                    .map(|it| format!("{:+.1}", it * 100.0));
                table.row([&*label.id, &percent(*rate), &mean, &format!("{low} to {high}")]);
            }
            Err(why) => refused += &format!("\n`{}` can't be played: {why}", label.id),
        }
    }
    format!("{table}{refused}")
}
