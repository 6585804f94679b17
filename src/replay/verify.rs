//! Plays a recorded battle again, and finds where the two part.

use std::fmt;

use super::excerpt::excerpt;
use super::{Condition, Exact, Frame, Happening, Replay};
use crate::analysis::Stopped;
use crate::battle::{Fault, Problems};
use crate::project::{Change, Place, Problem, Project, diff};

/// Why a recorded battle can't be played on.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unplayable {
    /// This release plays the replay's own data differently, from this frame on.
    Differs(usize),
    /// Its data or the what-if is wrong, a rule went wrong, or the work was cancelled.
    Stopped(Stopped),
}

impl fmt::Display for Unplayable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Differs(frame) => write!(
                f,
                "this release plays the battle differently from frame {frame} on, so it can be \
                 watched but not played on"
            ),
            Self::Stopped(stopped) => stopped.fmt(f),
        }
    }
}

impl std::error::Error for Unplayable {}

impl From<Stopped> for Unplayable {
    fn from(stopped: Stopped) -> Self {
        Self::Stopped(stopped)
    }
}

impl From<Problems> for Unplayable {
    fn from(problems: Problems) -> Self {
        Self::Stopped(problems.into())
    }
}

impl From<Fault> for Unplayable {
    fn from(fault: Fault) -> Self {
        Self::Stopped(fault.into())
    }
}

/// A recorded battle's seed, played on another project.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Comparison {
    /// How that project differs from the replay's own data, which is the old side, in what the
    /// battle can reach.
    pub changes: Vec<Change>,
    /// The battle on that project.
    pub again: Replay,
    /// The first frame at which the two battles differ, if any does.
    pub first_difference: Option<usize>,
}

impl Replay {
    /// Plays the same encounter, seed and what-ifs again, and gives the first frame that differs.
    ///
    /// It plays on `project` as given, or else on the replay's own data.
    pub fn verify(&self, project: Option<&Project>) -> Result<Option<usize>, Problems> {
        let project = project.cloned().map_or_else(|| self.stored_project(), Ok)?;
        let again =
            Self::play(&project, self.encounter(), self.variant(), self.seed(), self.forks());
        Ok(self.first_difference(&again?))
    }

    /// As [`Replay::verify`] on `project`, with the values that differ and the new battle.
    pub fn compare(&self, project: &Project) -> Result<Comparison, Problems> {
        let again = self.played_with(project, self.forks())?;
        let reachable = |project| excerpt(project, self.encounter(), self.variant(), self.forks());
        let changes = diff(&reachable(&self.own_project()?)?, &reachable(project)?);
        Ok(Comparison { changes, first_difference: self.first_difference(&again), again })
    }

    /// The first frame at which two battles part. What happened and the states are compared;
    /// wording and the places of rules are not.
    pub fn first_difference(&self, other: &Self) -> Option<usize> {
        let is_rounded =
            self.is_on_clock() && !(self.body.timing.is_exact && other.body.timing.is_exact);
        let is_same = |(at, (old, new)): &(usize, (&Frame, &Frame))| {
            let new = if is_rounded { &with_times_of(old, new, *at) } else { *new };
            // Such a replay also has the statuses of one instant run out in no set order.
            is_rounded && [old, new].into_iter().all(is_expiry)
                || is_same_frame(old, new) && self.has_same_cast(other, old)
        };
        let same = self.frames().iter().zip(other.frames()).enumerate().take_while(is_same).count();
        (same < self.frames().len().max(other.frames().len())).then_some(same)
    }

    /// The data that a what-if is made on.
    pub(crate) fn own_project(&self) -> Result<Project, Problems> {
        self.whole.clone().map_or_else(|| self.stored_project(), Ok)
    }

    fn stored_project(&self) -> Result<Project, Problems> {
        self.project().map_err(|error| {
            let message = format!("the replay's data can't be read: {error}");
            Problem::error(&Place::root(), message).into()
        })
    }

    /// Its own data, if this release plays the same battle on it.
    pub(super) fn verified_project(&self) -> Result<Project, Unplayable> {
        let verify = || {
            let project = self.own_project()?;
            self.verify(Some(&project))?.map_or(Ok(project), |at| Err(Unplayable::Differs(at)))
        };
        self.verified.get_or_init(verify).clone()
    }

    /// Whether those who change in `frame` are the same actors in both replays.
    fn has_same_cast(&self, other: &Self, frame: &Frame) -> bool {
        frame.changes.iter().all(|&(actor, _)| {
            let (old, new) = (&self.cast()[actor], &other.cast()[actor]);
            (&old.label, old.team) == (&new.label, new.team)
        })
    }
}

/// `new`, with the times of `old` where rounding explains the difference. Each wait on the way to
/// the frame `at` may have lost a microsecond, and some waits leave no frame.
fn with_times_of(old: &Frame, new: &Frame, at: usize) -> Frame {
    let slack = (1_000 + at) as f64 / 1e6;
    let adopt = |new: &mut Exact, old: &Exact| {
        if (new.0.to_f64() - old.0.to_f64()).abs() <= slack {
            new.clone_from(old);
        }
    };
    let adopt_all = |new: &mut Condition, old: &Condition| {
        for (new, old) in new.statuses.iter_mut().zip(&old.statuses) {
            new.ends.iter_mut().zip(&old.ends).for_each(|(new, old)| adopt(new, old));
        }
        new.cooldowns
            .iter_mut()
            .zip(&old.cooldowns)
            .for_each(|(new, old)| adopt(&mut new.1, &old.1));
    };
    let adopt_wait = |new: &mut Happening, old: &Happening| {
        if let (Happening::Delayed { wait: new, .. }, Happening::Delayed { wait: old, .. }) =
            (new, old)
        {
            adopt(new, old);
        }
    };
    // On a clock, the round only restates the time.
    let mut new = Frame { round: old.round, ..new.clone() };
    adopt(&mut new.seconds, &old.seconds);
    adopt_wait(&mut new.happening, &old.happening);
    for (new, old) in new.asides.iter_mut().zip(&old.asides) {
        adopt_wait(&mut new.happening, &old.happening);
    }
    new.changes.iter_mut().zip(&old.changes).for_each(|(new, old)| adopt_all(&mut new.1, &old.1));
    new
}

fn is_expiry(frame: &Frame) -> bool {
    matches!(frame.happening, Happening::StatusEnded { ran_out: true, .. })
}

fn is_same_frame(old: &Frame, new: &Frame) -> bool {
    let mut asides = old.asides.iter().zip(&new.asides);
    (old.round, &old.seconds) == (new.round, &new.seconds)
        && (&old.changes, &old.pools) == (&new.changes, &new.pools)
        && is_same_happening(&old.happening, &new.happening)
        && old.asides.len() == new.asides.len()
        && asides.all(|(old, new)| old.happening == new.happening)
}

fn is_same_happening(old: &Happening, new: &Happening) -> bool {
    match (old, new) {
        (Happening::Phase { actor: old, .. }, Happening::Phase { actor: new, .. }) => old == new,
        _ => old == new,
    }
}
