//! Tests a project's balance targets.

mod cells;
mod sampled;
mod share;

use std::collections::HashMap;

use super::{Interval, Progress, Run, Stopped, percent};
use crate::battle::Values;
use crate::project::model::{Formula, Goal};
use crate::project::{Edit, Id, Problem, Project};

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
    Checker::new(project, run, progress).all()
}

impl Goal {
    /// Whether it is tested by playing battles, and so on a sample.
    pub(crate) fn is_on_battles(&self) -> bool {
        match self {
            Self::WinRate { .. } | Self::Length { .. } | Self::MoveShare { .. } => true,
            Self::Levels { .. } | Self::Cells { .. } | Self::Band { .. } => false,
        }
    }
}

/// `varied`, which has `variant` applied, with only the targets that its own values decide: those on
/// that variant, and those on none. Each is tested on `varied` as it is.
pub(crate) fn with_targets_of(varied: &Project, variant: &str) -> Result<Project, Problem> {
    let removals = varied.model().targets.values().filter_map(|target| {
        let is_own = *target.variant.as_ref()?.id == *variant;
        let place = if is_own { target.place.child("variant") } else { target.place.clone() };
        Some(Edit::Remove { place })
    });
    varied.apply_all(&removals.collect::<Vec<_>>())
}

/// Tests targets one at a time, each in its variant.
pub(crate) struct Checker<'a> {
    project: &'a Project,
    /// Each variant is applied once, however many targets name it.
    varied: HashMap<Id, Project>,
    run: &'a Run,
    progress: &'a Progress,
    more_looks: u32,
}

impl<'a> Checker<'a> {
    pub fn new(project: &'a Project, run: &'a Run, progress: &'a Progress) -> Self {
        Self { project, varied: HashMap::new(), run, progress, more_looks: MORE_LOOKS }
    }

    /// The same, making a sample that is too close to tell four times as large this often.
    pub fn with_more_looks(self, more_looks: u32) -> Self {
        Self { more_looks, ..self }
    }

    pub fn all(mut self) -> Result<Vec<TargetResult>, Stopped> {
        self.project.model().targets.keys().map(|id| self.test(id)).collect()
    }

    pub fn test(&mut self, id: &str) -> Result<TargetResult, Stopped> {
        let targets = &self.project.model().targets;
        let project = match &targets.find("target", id, &targets.place)?.1.variant {
            Some(variant) => {
                if !self.varied.contains_key(&variant.id) {
                    self.varied.insert(variant.id.clone(), self.project.with_variant(&variant.id)?);
                }
                &self.varied[&variant.id]
            }
            None => self.project,
        };
        // The variant may set the target's own range.
        let (id, target) = project.model().targets.find("target", id, &targets.place)?;
        let Self { run, progress, more_looks, .. } = *self;
        let project = &project.with_player(target.player.unwrap_or(project.player()));
        Test { id, project, run, progress, more_looks }.goal(&target.goal.value)
    }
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
        match goal {
            Goal::WinRate { encounter, min, max } => self.win_rate(&encounter.id, [min, max]),
            Goal::Length { encounter, min, max, battles } => {
                self.length(&encounter.id, *battles, [min, max])
            }
            Goal::MoveShare { encounter, actor, of, min, max } => {
                self.move_share(&encounter.id, &actor.id, &of.id, [min, max])
            }
            Goal::Levels { rule, from, to, step } => {
                let values = Values::new(self.project);
                self.levels(&values, rule, &values.levels(rule, from, to.as_ref(), step)?)
            }
            Goal::Cells { rule, enemy } => self.cells(rule, enemy.as_ref().map(|enemy| &*enemy.id)),
            Goal::Band { .. } => self.band(goal),
        }
    }

    /// A result that rests on no sample.
    fn plain(&self, is_met: bool, finding: String) -> TargetResult {
        TargetResult {
            id: self.id.clone(),
            verdict: if is_met { Verdict::Met } else { Verdict::Missed },
            is_met,
            finding,
            sample: None,
            wanted: None,
            is_rate: false,
        }
    }

    fn exact(&self, things: &str, tested: usize, failures: &[String]) -> TargetResult {
        let finding = match failures.first() {
            None if tested == 0 => format!("there are no {things} to test"),
            None => format!("holds in all {tested} {things}"),
            Some(first) => {
                format!("fails in {} of {tested} {things}, first at {first}", failures.len())
            }
        };
        self.plain(tested > 0 && failures.is_empty(), finding)
    }

    fn levels(
        &self,
        values: &Values,
        rule: &Formula,
        levels: &[i64],
    ) -> Result<TargetResult, Stopped> {
        if levels.is_empty() {
            let finding = "there are no levels to test: it reads no curve, so it needs a `to`";
            return Ok(self.plain(false, finding.into()));
        }
        let mut failures = Vec::new();
        for &level in levels {
            if values.evaluate(rule, &[("level", level.into())])?.is_zero() {
                failures.push(format!("level {level}"));
            }
        }
        Ok(self.exact("levels", levels.len(), &failures))
    }
}
