//! `check`: validates a project, and tests its balance targets.

use clap::Args;
use serde_json::{Value, json};

use crate::analysis::{Stopped, TargetResult, Verdict, check_targets};
use crate::cli::battles::{RunArgs, with_progress};
use crate::cli::input::ProjectArgs;
use crate::cli::output::counted;
use crate::cli::table::Table;
use crate::cli::{Answer, Failure, Output};

#[derive(Args)]
pub(in crate::cli) struct Check {
    #[command(flatten)]
    source: ProjectArgs,
    #[command(flatten)]
    battles: RunArgs,
}

impl Check {
    pub fn run(self, output: &Output) -> Result<Answer, Failure> {
        let (input, run) = (self.source.read()?.checked()?, self.battles.run());
        let results = with_progress(None, |progress| check_targets(&input.project, &run, progress))
            .map_err(|stopped| match &stopped {
                Stopped::Fault(fault) => super::record::hint(&input, &self.source, None, fault),
                _ => input.stopped(stopped),
            })?;
        output.show(
            || json!({ "targets": results.iter().map(to_json).collect::<Value>() }),
            || format!("{} is valid.\n\n{}", self.source.project.display(), to_text(&results)),
        )?;
        Ok(results.iter().all(|result| result.is_met).into())
    }
}

fn to_json(result: &TargetResult) -> Value {
    let mut target = json!({
        "id": result.id,
        "met": result.is_met,
        "too_close": result.verdict == Verdict::TooClose,
        "finding": result.finding,
    });
    if let Some((value, interval, battles)) = result.sample {
        target["value"] = value.into();
        target["interval"] = json!([interval.low, interval.high]);
        target["battles"] = battles.into();
    }
    target
}

fn to_text(results: &[TargetResult]) -> String {
    if results.is_empty() {
        return "It has no balance targets.".to_owned();
    }
    let mut table = Table::new(3);
    table.row(["Target", "Result", "Finding"]);
    for result in results {
        let verdict = if result.is_met { "met" } else { "MISSED" };
        let doubt = if result.verdict == Verdict::TooClose { ", too close to be sure" } else { "" };
        let sample =
            result.sample.map(|(.., battles)| format!(" ({})", counted(battles, "battle")));
        let finding = result.finding.clone() + &sample.unwrap_or_default();
        table.row([&*result.id, &format!("{verdict}{doubt}"), &finding]);
    }
    let met = results.iter().filter(|result| result.is_met).count();
    format!("{table}\n{met} of {} met.", counted(results.len() as u64, "target"))
}
