//! `check`: validates a project, and tests its balance targets.

use clap::Args;

use crate::analysis::{Checker, Stopped, TargetResult, Verdict};
use crate::cli::battles::{RunArgs, with_progress};
use crate::cli::input::{Input, ProjectArgs};
use crate::cli::output::{About, counted};
use crate::cli::table::Table;
use crate::cli::{Answer, Failure, Output, watch};
use crate::json::{Json, json};
use crate::project::model::{BalanceTarget, Goal};
use crate::project::{Edit, Id, Node, Project};

#[derive(Args)]
pub(in crate::cli) struct Check {
    #[command(flatten)]
    source: ProjectArgs,
    #[command(flatten)]
    battles: RunArgs,
}

impl Check {
    pub fn run(self, output: &Output) -> Result<Answer, Failure> {
        let input = self.battles.player.playing(self.source.read()?.checked_with_variants()?)?;
        let run = self.battles.run();
        let project = self.project(&input)?;
        let results = with_progress(None, |progress| {
            let mut checker = Checker::new(&project, &run, progress);
            let test = |(id, target): (&Id, _)| {
                checker.test(id).map_err(|stopped| self.explain(&input, target, stopped))
            };
            project.model().targets.iter().map(test).collect::<Result<Vec<_>, _>>()
        })?;
        output.marked(&input.project, About::Everything).show(
            || json!({ "targets": results.iter().map(to_json).collect::<Json>() }),
            || {
                format!(
                    "{} is valid.\n\n{}",
                    self.source.project.display(),
                    to_text(&results, run.seed)
                )
            },
        )?;
        Ok(results.iter().all(|result| result.is_met).into())
    }

    /// A target's own variant applies alone, so `--variant` is for the targets that have none.
    fn project(&self, input: &Input) -> Result<Project, Failure> {
        let project = input.before_variants(&self.source.changes)?;
        let Some(id) = &self.source.changes.variant else { return Ok(project) };
        let plain = project.model().targets.values().filter(|target| target.variant.is_none());
        let edits =
            plain.map(|it| Edit::Set { place: it.place.child("variant"), node: Node::text(&**id) });
        Ok(project.apply_all(&edits.collect::<Vec<_>>())?)
    }

    fn explain(&self, input: &Input, target: &BalanceTarget, stopped: Stopped) -> Failure {
        match (&stopped, &*target.goal.value) {
            (
                Stopped::Fault(fault),
                Goal::WinRate { encounter, .. }
                | Goal::Length { encounter, .. }
                | Goal::MoveShare { encounter, .. },
            ) => {
                let variant = target.variant.as_ref().map(|variant| &*variant.id);
                watch::fault(input, &self.source, &encounter.id, variant, fault)
            }
            _ => input.stopped(stopped),
        }
    }
}

pub(super) fn to_json(result: &TargetResult) -> Json {
    let mut target = json!({
        "id": result.id,
        "met": result.is_met,
        "too_close": result.verdict == Verdict::TooClose,
        "finding": result.finding,
    });
    if let Some((value, interval, battles)) = result.sample {
        target["value"] = json!(value);
        target["interval"] = json!([interval.low, interval.high]);
        target["battles"] = json!(battles);
    }
    target
}

pub(super) fn to_text(results: &[TargetResult], first_seed: u64) -> String {
    if results.is_empty() {
        return "It has no balance targets.".to_owned();
    }
    let mut table = Table::new(3);
    table.row(["Target", "Result", "Finding"]);
    for result in results {
        let verdict = if result.is_met { "met" } else { "MISSED" };
        let doubt = if result.verdict == Verdict::TooClose { ", too close to tell" } else { "" };
        let sample =
            result.sample.map(|(.., battles)| format!(" ({})", counted(battles, "battle")));
        let finding = result.finding.clone() + &sample.unwrap_or_default();
        table.row([&*result.id, &format!("{verdict}{doubt}"), &finding]);
    }
    let met = results.iter().filter(|result| result.is_met).count();
    let mut text = format!("{table}\n{met} of {} met.", counted(results.len() as u64, "target"));
    text.extend(results.iter().filter_map(|result| doubt(result, first_seed)));
    text
}

/// What becomes of a target that is still too close to tell.
fn doubt(result: &TargetResult, first_seed: u64) -> Option<String> {
    let (value, interval, battles) =
        result.sample.filter(|_| result.verdict == Verdict::TooClose)?;
    let [value, low, high] = [value, interval.low, interval.high].map(|it| result.shown(it));
    let (counts_as, side) = if result.is_met { ("met", "inside") } else { ("missed", "outside") };
    Some(format!(
        "\n\n`{}` is still too close to tell after {}: it could be from {low} to {high}.\n\
         It counts as {counts_as}, since the measured {value} is {side} its range. Fresh \
         battles, from --seed {}, could turn that.\nTo settle it, raise --battles or widen the range.",
        result.id,
        counted(battles, "battle"),
        first_seed.wrapping_add(battles),
    ))
}
