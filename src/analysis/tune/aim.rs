//! What a tuning aims at, and how near a candidate comes.

use crate::analysis::vary::with_values;
use crate::analysis::{Checker, check_targets, simulate};
use crate::analysis::{Interval, Progress, Run, Stopped, Summary, TargetResult, VaryStopped};
use crate::battle::Rules;
use crate::formula::Number;
use crate::project::model::Goal;
use crate::project::{Id, Project};

/// How often a confirmation that is too close to tell is made four times as large.
const MORE_LOOKS: u32 = 2;
/// Keeps a rate that is exactly on the edge of the tolerance inside of it.
const ROUNDING: f64 = 1e-12;
/// How much it counts against a target that its interval reaches outside of the range.
const RISK_WEIGHT: f64 = 0.25;

/// What a tuning aims at.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Aim {
    /// One encounter's win rate.
    WinRate {
        /// The encounter.
        encounter: Id,
        /// The rate, from 0 to 1.
        rate: f64,
        /// How far from it counts as reached: 0.02 is 2 percentage points.
        tolerance: f64,
    },
    /// All of the project's targets, each on its own encounter and variant.
    Targets {
        /// The variant whose values are tuned, in place of the project's own.
        variant: Option<Id>,
    },
}

/// How an answer did on fresh seeds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Confirmed {
    /// The encounter's battles.
    WinRate(Box<Summary>),
    /// Each of the project's targets.
    Targets(Vec<TargetResult>),
}

/// How a candidate did in one run.
#[derive(Clone, Copy, Default)]
pub(super) struct Score {
    /// What the search makes small. It is never below 0.
    pub miss: f64,
    /// The least that more battles could plausibly make it.
    pub at_best: f64,
    /// A miss that is larger by no more than this is as good.
    pub noise: f64,
    /// What is plotted.
    pub figure: f64,
}

fn gap(found: Interval, wanted: Interval) -> f64 {
    (wanted.low - found.high).max(found.low - wanted.high).max(0.0)
}

fn point(at: f64) -> Interval {
    Interval { low: at, high: at }
}

impl Aim {
    pub(super) fn check(&self, project: &Project) -> Result<(), &'static str> {
        match self {
            Self::WinRate { rate, .. } if !(0.0..=1.0).contains(rate) => {
                Err("the win rate has to be from 0 to 1, such as 0.6 or 60%")
            }
            Self::WinRate { tolerance, .. } if !(0.0..1.0).contains(tolerance) => {
                Err("the tolerance has to be from 0 to below 1, such as 0.02 or 2%")
            }
            Self::Targets { .. } if project.model().targets.is_empty() => {
                Err("the project has no targets to tune to")
            }
            _ => Ok(()),
        }
    }

    pub(super) fn at<T>(
        &self,
        project: &Project,
        values: &[(String, Number)],
        work: impl FnOnce(Project) -> Result<T, Stopped>,
    ) -> Result<T, VaryStopped> {
        let variant = match self {
            Self::Targets { variant } => variant.as_deref(),
            Self::WinRate { .. } => None,
        };
        with_values(project, variant, values, work)
    }

    pub(super) fn score(
        &self,
        project: &Project,
        run: &Run,
        progress: &Progress,
    ) -> Result<Score, Stopped> {
        let Self::WinRate { encounter, rate, tolerance } = self else {
            let results = Checker::new(project, run, progress).with_more_looks(0).all()?;
            return Ok(score_targets(project, &results));
        };
        let summary = simulate(&Rules::compile(project, encounter)?, run, progress)?;
        let (found, interval) = (summary.win_rate(), summary.win_rate_interval());
        let standard_error = (found * (1.0 - found) / run.battles as f64).sqrt();
        Ok(Score {
            miss: (found - rate).abs(),
            at_best: gap(interval, point(*rate)),
            noise: standard_error.min(tolerance / 4.0),
            figure: found,
        })
    }

    /// The figures, and whether they reach the aim.
    pub(super) fn confirm(
        &self,
        project: &Project,
        run: &Run,
        progress: &Progress,
    ) -> Result<(Confirmed, bool), Stopped> {
        let Self::WinRate { encounter, rate, tolerance } = self else {
            let results = check_targets(project, run, progress)?;
            let is_reached = results.iter().all(|result| result.is_met);
            return Ok((Confirmed::Targets(results), is_reached));
        };
        let wanted =
            Interval { low: rate - tolerance - ROUNDING, high: rate + tolerance + ROUNDING };
        let rules = Rules::compile(project, encounter)?;
        let (mut run, mut summary) = (*run, simulate(&rules, run, progress)?);
        for _ in 0..MORE_LOOKS {
            let found = summary.win_rate_interval();
            if found.contains(wanted.low) || found.contains(wanted.high) {
                run = run.followed_by(summary.battles().saturating_mul(3));
                summary.merge(simulate(&rules, &run, progress)?);
            }
        }
        let is_reached = wanted.contains(summary.win_rate());
        Ok((Confirmed::WinRate(Box::new(summary)), is_reached))
    }
}

/// A rate's miss counts as it is, a length's as a share of the range's nearer end, and a broken
/// rule as 1.
fn score_targets(project: &Project, results: &[TargetResult]) -> Score {
    let mut score = Score::default();
    for (result, target) in results.iter().zip(project.model().targets.values()) {
        let [outside, at_best, at_worst] = match result.sample.zip(result.wanted) {
            Some(((value, found, _), wanted)) => {
                let is_length = matches!(*target.goal.value, Goal::Length { .. });
                let unit =
                    if is_length { value.max(wanted.low).min(wanted.high).max(1.0) } else { 1.0 };
                let at_worst = gap(point(found.low), wanted).max(gap(point(found.high), wanted));
                [gap(point(value), wanted), gap(found, wanted), at_worst].map(|gap| gap / unit)
            }
            None => [f64::from(!result.is_met); 3],
        };
        score.figure += outside;
        score.miss += outside + RISK_WEIGHT * at_worst;
        score.at_best += at_best * (1.0 + RISK_WEIGHT);
    }
    score
}
