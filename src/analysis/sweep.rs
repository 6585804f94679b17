//! Plays an encounter at every point of one or two ranges, on the same seeds.

use std::sync::Arc;

use super::vary::{check_paths, indices_of, point_count, values_at, with_values};
use super::{Interval, Progress, Run, Summary, Vary, VaryStopped, simulate};
use crate::battle::{Rules, Values};
use crate::formula::Number;
use crate::project::model::{Battles, Goal, Model, Order, Player};
use crate::project::resolve::Setup;
use crate::project::{Id, Project};

const MOST_POINTS: u64 = 10_000;
const MOST_BATTLES: u64 = 200_000_000;
/// A battle on a clock has tens of times the events of one in rounds.
const MOST_BATTLES_ON_A_CLOCK: u64 = 10_000_000;

/// A sweep whose paths exist, and that is small enough to finish.
#[derive(Clone, Debug, PartialEq)]
pub struct Sweep {
    pub(crate) project: Project,
    pub(crate) encounter: Id,
    pub(crate) varied: Vec<Vary>,
    pub(crate) run: Run,
}

/// The battles at one point of a sweep.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SweepPoint {
    /// The values, by path.
    pub values: Vec<(String, Number)>,
    /// How the battles went.
    pub summary: Arc<Summary>,
}

/// What a sweep plots.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Plotted {
    #[default]
    WinRate,
    Length,
}

impl Plotted {
    pub fn of(self, summary: &Summary) -> (f64, Interval) {
        match self {
            Self::WinRate => (summary.win_rate(), summary.win_rate_interval()),
            Self::Length => (summary.mean_length(), summary.mean_length_interval()),
        }
    }
}

impl Sweep {
    /// Checks the request, and plays nothing yet.
    pub fn new(
        project: &Project,
        encounter: &str,
        varied: &[Vary],
        run: Run,
    ) -> Result<Self, VaryStopped> {
        if !(1..=2).contains(&varied.len()) {
            let message = format!("a sweep varies one value or two, and not {}", varied.len());
            return Err(VaryStopped::refusal(message));
        }
        check_paths(project, varied)?;
        let most = if is_on_clock(project.model(), encounter) {
            MOST_BATTLES_ON_A_CLOCK
        } else {
            MOST_BATTLES
        };
        let points = point_count(varied);
        if points > MOST_POINTS {
            return Err(VaryStopped::refusal(format!(
                "the sweep is too large: {points} points, and the most is {MOST_POINTS}; \
                 take a larger step or a narrower range"
            )));
        }
        if points.saturating_mul(run.battles) > most {
            return Err(VaryStopped::refusal(format!(
                "the sweep is too large: {points} points of {} battles, and the most is {} million \
                 battles in all; take a larger step, or at most {} battles",
                run.battles,
                most / 1_000_000,
                most / points
            )));
        }
        let (project, varied) = (project.clone(), varied.to_vec());
        Ok(Self { project, encounter: encounter.into(), varied, run })
    }

    /// How many battles it plays in all.
    pub fn battles(&self) -> u64 {
        point_count(&self.varied) * self.run.battles
    }

    /// Plays each point, the last range changing fastest, and tells `so_far` after each.
    pub fn play(
        &self,
        progress: &Progress,
        mut so_far: impl FnMut(&[SweepPoint]),
    ) -> Result<Vec<SweepPoint>, VaryStopped> {
        let all = (0..point_count(&self.varied))
            .map(|number| values_at(&self.varied, &indices_of(&self.varied, number)));
        let compile = |project: Project| Ok(Rules::compile(&project, &self.encounter)?);
        // An invalid last point would otherwise waste every battle before it.
        for values in all.clone() {
            progress.go_on()?;
            with_values(&self.project, None, &values, compile)?;
        }
        let mut points = Vec::new();
        for values in all {
            let play = |project| simulate(&compile(project)?, &self.run, progress);
            let summary = with_values(&self.project, None, &values, play)?.into();
            points.push(SweepPoint { values, summary });
            so_far(&points);
        }
        Ok(points)
    }

    /// The range that all of the project's targets for this encounter and `variant` allow.
    pub(crate) fn wanted(&self, plotted: Plotted, variant: Option<&str>) -> Option<Interval> {
        let values = Values::new(&self.project);
        let targets = (self.project.model().targets.values())
            .filter(|target| target.variant.as_ref().map(|name| &*name.id) == variant)
            .filter(|target| target.player.unwrap_or(Player::Script) == self.project.player());
        let ranges = targets.filter_map(|target| match (&*target.goal.value, plotted) {
            (Goal::WinRate { encounter, min, max }, Plotted::WinRate)
            | (Goal::Length { encounter, min, max, battles: Battles::All }, Plotted::Length)
                if encounter.id == self.encounter =>
            {
                let [low, high] = [min, max].map(|end| values.evaluate(end, &[]).ok());
                Some(Interval { low: low?.to_f64(), high: high?.to_f64() })
            }
            _ => None,
        });
        (ranges.reduce(|a, b| Interval { low: a.low.max(b.low), high: a.high.min(b.high) }))
            .filter(|range| range.low <= range.high)
    }
}

fn is_on_clock(model: &Model, encounter: &str) -> bool {
    Setup::of(model, encounter).is_ok_and(|it| matches!(it.turns().order, Order::Clock { .. }))
}
