//! Tests a project's balance targets.

use super::statistics::wilson_at;
use super::{Count, Interval, Progress, Run, Stopped, Summary, TableRequest};
use super::{hits_to_kill_unless_cancelled, percent, simulate};
use crate::battle::{Outcome, Rules, Values, limits::MAX_LEVEL};
use crate::formula::{self, Number};
use crate::project::model::{Formula, Goal};
use crate::project::{Id, Problem, Project};

/// Each look at a sample is a chance to be fooled, so verdicts rest on 99.9% intervals.
const Z_VERDICT: f64 = 3.290_526_731_491_926;
/// How often a sample that is too close to tell is made four times as large.
const MORE_LOOKS: u32 = 3;

/// Whether a target is met.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It is.
    Met,
    /// It isn't.
    Missed,
    /// The interval reaches across an end of the range, even after more battles.
    TooClose,
}

/// How one balance target fared.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TargetResult {
    /// The target's id.
    pub id: Id,
    /// Whether it is met.
    pub verdict: Verdict,
    /// As the verdict says, or where that is too close, whether the measured value is in range.
    pub is_met: bool,
    /// What was found, in words.
    pub finding: String,
    /// For a sampled target: the measured value, its 99.9% interval, and the battles played.
    pub sample: Option<(f64, Interval, u64)>,
    /// For a sampled target: the range that the value has to stay in.
    pub wanted: Option<Interval>,
    is_rate: bool,
}

impl TargetResult {
    /// A value of what it measures, as its finding would show it.
    pub fn shown(&self, value: f64) -> String {
        shown(value, self.is_rate)
    }
}

fn shown(value: f64, is_rate: bool) -> String {
    if is_rate { percent(value) } else { format!("{value:.2}") }
}

/// Tests every balance target, starting each sampled one with `run`.
pub fn check_targets(
    project: &Project,
    run: &Run,
    progress: &Progress,
) -> Result<Vec<TargetResult>, Stopped> {
    project.model().targets.keys().map(|id| check_target(project, id, run, progress)).collect()
}

/// Tests the balance target `id`, in its variant.
pub fn check_target(
    project: &Project,
    id: &str,
    run: &Run,
    progress: &Progress,
) -> Result<TargetResult, Stopped> {
    check_target_looking(project, id, run, progress, MORE_LOOKS)
}

pub(super) fn check_target_looking(
    project: &Project,
    id: &str,
    run: &Run,
    progress: &Progress,
    more_looks: u32,
) -> Result<TargetResult, Stopped> {
    let targets = &project.model().targets;
    let (id, target) = targets.find("target", id, &targets.place)?;
    let varied =
        target.variant.as_ref().map(|variant| project.with_variant(&variant.id)).transpose()?;
    Test { id, project: varied.as_ref().unwrap_or(project), run, progress, more_looks }
        .goal(&target.goal.value)
}

/// Whether a rule for cells reads `reference_hits`, and so passes over those with no reference.
pub(super) fn reads_reference(rule: &Formula) -> bool {
    let mut reads = false;
    if let Ok(expr) = formula::parse(&rule.text) {
        expr.walk(&mut |part| {
            reads |= part.as_name().is_some_and(|it| it.text == "reference_hits")
        });
    }
    reads
}

struct Test<'a> {
    id: &'a Id,
    project: &'a Project,
    run: &'a Run,
    progress: &'a Progress,
    more_looks: u32,
}

impl Test<'_> {
    fn goal(&self, goal: &Goal) -> Result<TargetResult, Stopped> {
        let rate = |hits: u64, trials: u64| {
            (hits as f64 / trials.max(1) as f64, wilson_at(hits, trials, Z_VERDICT))
        };
        match goal {
            Goal::WinRate { encounter, min, max } => {
                self.sampled(&encounter.id, [min, max], "win rate", true, |all| {
                    rate(all.count(Outcome::Win), all.battles())
                })
            }
            Goal::Length { encounter, min, max } => {
                self.sampled(&encounter.id, [min, max], "mean length", false, |all| {
                    (all.mean_length(), all.mean_length_interval_at(Z_VERDICT))
                })
            }
            Goal::MoveShare { encounter, actor, of, min, max } => {
                self.sampled(&encounter.id, [min, max], "share", true, |all| {
                    let own = || all.move_uses().filter(|uses| uses.actor.id == actor.id);
                    let used: u64 =
                        own().filter(|uses| uses.used.id == of.id).map(|uses| uses.total).sum();
                    let share = rate(used, own().map(|uses| uses.total).sum()).0;
                    // Uses within a battle aren't independent, so each battle counts as one trial.
                    (share, rate((share * all.battles() as f64).round() as u64, all.battles()).1)
                })
            }
            Goal::Levels { rule, from, to, step } => self.levels(rule, [from, to, step]),
            Goal::Cells { rule, enemy } => self.cells(rule, enemy.as_ref().map(|enemy| &*enemy.id)),
        }
    }

    fn sampled(
        &self,
        encounter: &str,
        [min, max]: [&Formula; 2],
        what: &str,
        is_rate: bool,
        measure: impl Fn(&Summary) -> (f64, Interval),
    ) -> Result<TargetResult, Stopped> {
        let values = Values::new(self.project);
        let wanted = Interval {
            low: values.evaluate(min, &[])?.to_f64(),
            high: values.evaluate(max, &[])?.to_f64(),
        };
        let rules = Rules::compile(self.project, encounter)?;
        let judge =
            |found: Interval| match (wanted.contains(found.low), wanted.contains(found.high)) {
                (true, true) => Verdict::Met,
                _ if found.high < wanted.low || found.low > wanted.high => Verdict::Missed,
                _ => Verdict::TooClose,
            };
        let (mut run, mut summary) = (*self.run, simulate(&rules, self.run, self.progress)?);
        for _ in 0..self.more_looks {
            if judge(measure(&summary).1) == Verdict::TooClose {
                run = run.followed_by(summary.battles().saturating_mul(3));
                summary.merge(simulate(&rules, &run, self.progress)?);
            }
        }
        let (value, interval) = measure(&summary);
        let [found, low, high] = [value, wanted.low, wanted.high].map(|it| shown(it, is_rate));
        Ok(TargetResult {
            id: self.id.clone(),
            verdict: judge(interval),
            is_met: wanted.contains(value),
            finding: format!("{what} {found}, wanted from {low} to {high}"),
            sample: Some((value, interval, summary.battles())),
            wanted: Some(wanted),
            is_rate,
        })
    }

    fn exact(&self, things: &str, tested: usize, failures: &[String]) -> TargetResult {
        let (verdict, finding) = match failures.first() {
            None if tested == 0 => (Verdict::Missed, format!("there are no {things} to test")),
            None => (Verdict::Met, format!("holds in all {tested} {things}")),
            Some(first) => (
                Verdict::Missed,
                format!("fails in {} of {tested} {things}, first at {first}", failures.len()),
            ),
        };
        TargetResult {
            id: self.id.clone(),
            verdict,
            is_met: verdict == Verdict::Met,
            finding,
            sample: None,
            wanted: None,
            is_rate: false,
        }
    }

    fn levels(&self, rule: &Formula, range: [&Formula; 3]) -> Result<TargetResult, Stopped> {
        let values = Values::new(self.project);
        let [from, to, step] = range.map(|formula| values.whole(formula, &[], 1..=MAX_LEVEL));
        let levels: Vec<i64> = (from?..=to?).step_by(step? as usize).collect();
        let mut failures = Vec::new();
        for &level in &levels {
            if values.evaluate(rule, &[("level", level.into())])?.is_zero() {
                failures.push(format!("level {level}"));
            }
        }
        Ok(self.exact("levels", levels.len(), &failures))
    }

    fn cells(&self, rule: &Formula, enemy: Option<&str>) -> Result<TargetResult, Stopped> {
        let request = TableRequest { enemy: enemy.map(str::to_owned), ..Default::default() };
        let table = hits_to_kill_unless_cancelled(self.project, &request, self.progress)?;
        let (values, needs_reference) = (Values::new(self.project), reads_reference(rule));
        let number = |count: u64| Number::from(count as i64);
        let (mut tested, mut failures) = (0, Vec::new());
        for (row, cell) in table.cells().filter(|(row, _)| row.kind == super::RowKind::Hits) {
            let mut given =
                vec![("merge", number(cell.merge.into())), ("arena", number(cell.arena.into()))];
            if let Some(Count::Hits(hits)) = cell.reference {
                given.push(("reference_hits", number(hits)));
            } else if needs_reference {
                continue;
            }
            let holds_for = |hits: u64| -> Result<bool, Problem> {
                Ok(!values
                    .evaluate(rule, &[&given[..], &[("hits", number(hits))]].concat())?
                    .is_zero())
            };
            let holds = match cell.count {
                Count::Hits(hits) => holds_for(hits)?,
                Count::Varies { least, most, .. } => holds_for(least)? && holds_for(most)?,
                Count::Seconds(_)
                | Count::SecondsVary { .. }
                | Count::Rounds { .. }
                | Count::Never => false,
            };
            tested += 1;
            if !holds {
                failures
                    .push(format!("`{}`, merge {}, arena {}", row.unit.id, cell.merge, cell.arena));
            }
        }
        Ok(self.exact("cells", tested, &failures))
    }
}
