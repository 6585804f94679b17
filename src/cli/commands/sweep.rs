//! `sweep`: plays an encounter at every point of one or two ranges.

use std::path::PathBuf;

use clap::Args;

use super::simulate::length_unit;
use crate::analysis::{self, Interval, Plotted, SweepPoint, Vary, percent};
use crate::cli::battles::{RunArgs, with_progress};
use crate::cli::input::ProjectArgs;
use crate::cli::output::{About, counted};
use crate::cli::table::Table;
use crate::cli::values::values_json;
use crate::cli::{Answer, Failure, Output, watch};
use crate::exchange::{Chart, write_if_changed};
use crate::json::{Json, json};

#[derive(Args)]
pub(in crate::cli) struct Sweep {
    /// The encounter to play [default: the only one]
    #[arg(long, value_name = "ID")]
    encounter: Option<String>,
    /// A value and its range, ends included; once or twice
    #[arg(long, value_name = "PATH=FROM..TO[:STEP]", required = true)]
    vary: Vec<Vary>,
    /// Also writes a plot of the win rate. FILE ends in .svg, or in .csv for its numbers
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    source: ProjectArgs,
    #[command(flatten)]
    battles: RunArgs,
}

impl Sweep {
    pub fn run(self, output: &Output) -> Result<Answer, Failure> {
        let format = self.plot.as_deref().map(super::htk::plot_format).transpose()?;
        let (input, run) = (self.battles.read(&self.source)?, self.battles.run());
        let encounter = input.encounter(self.encounter.as_deref())?;
        let sweep = analysis::Sweep::new(&input.project, encounter, &self.vary, run)?;
        let points = with_progress(Some(sweep.battles()), |progress| sweep.play(progress, |_| {}))
            .map_err(|stopped| {
                watch::stopped_at_values(&input, &self.source, Some(encounter), &stopped)
            })?;
        let variant = self.source.changes.variant.as_deref();
        if let Some((write, path)) = format.zip(self.plot.as_ref()) {
            let names: Vec<_> = self.vary.iter().map(|vary| vary.path().to_owned()).collect();
            let chart = Chart::sweep(&sweep, &points, Plotted::WinRate, variant, &names);
            write_if_changed(path, write(&chart).as_bytes()).map_err(Failure::new)?;
        }
        let text = || {
            let (battles, seed) = (counted(run.battles, "battle"), run.seed);
            let table = table(&sweep, &points, sweep.wanted(Plotted::WinRate, variant));
            format!("{encounter}: {battles} at each point, from seed {seed}\n\n{table}")
        };
        output
            .marked(&input.project, About::Encounter(encounter.clone()))
            .show(|| json!({ "points": points.iter().map(to_json).collect::<Json>() }), text)?;
        Ok(Answer::Yes)
    }
}

fn to_json(SweepPoint { values, summary }: &SweepPoint) -> Json {
    let (ends, unit) = (|it: Interval| [it.low, it.high], length_unit(summary));
    json!({
        "values": values_json(values),
        "battles": summary.battles(),
        "win_rate": summary.win_rate(),
        "win_rate_interval": ends(summary.win_rate_interval()),
        (format!("mean_{unit}")): summary.mean_length(),
        (format!("mean_{unit}_interval")): ends(summary.mean_length_interval()),
    })
}

fn table(sweep: &analysis::Sweep, points: &[SweepPoint], wanted: Option<Interval>) -> Table {
    let mut table = Table::new(0);
    let length = format!("Mean {}", points.first().map_or("", |it| length_unit(&it.summary)));
    let paths = sweep.varied.iter().map(Vary::path);
    table.row(paths.chain(["Win rate", "95% interval", &length]));
    let today: Vec<_> = sweep.varied.iter().map(|vary| vary.today(&sweep.project)).collect();
    for SweepPoint { values, summary } in points {
        let (rate, Interval { low, high }) = Plotted::WinRate.of(summary);
        let is_today = values.iter().zip(&today).all(|((_, it), today)| Some(it) == today.as_ref());
        let is_wanted = wanted.is_some_and(|wanted| wanted.contains(rate));
        let shown = sweep.varied.iter().zip(values).map(|(vary, (_, value))| vary.shown(value));
        table.row(shown.chain([
            percent(rate),
            format!("{} to {}", percent(low), percent(high)),
            format!("{:.2}", summary.mean_length()),
            if is_wanted { "on target" } else { "" }.into(),
            if is_today { "today" } else { "" }.into(),
        ]));
    }
    table
}
