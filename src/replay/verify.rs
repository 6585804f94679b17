//! Plays a recorded battle again, and finds where the two part.

use std::fmt;

use super::{Frame, Happening, Replay};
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
    /// How that project differs from the replay's own data, which is the old side.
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
        let project = project.cloned().map_or_else(|| self.own_project(), Ok)?;
        Ok(self.first_difference(&self.played_with(&project, self.forks())?))
    }

    /// As [`Replay::verify`] on `project`, with the values that differ and the new battle.
    pub fn compare(&self, project: &Project) -> Result<Comparison, Problems> {
        let again = self.played_with(project, self.forks())?;
        let changes = diff(&self.own_project()?, project);
        Ok(Comparison { changes, first_difference: self.first_difference(&again), again })
    }

    /// The first frame at which two battles part. What happened and the states are compared;
    /// wording and the places of rules are not.
    pub fn first_difference(&self, other: &Self) -> Option<usize> {
        let same = (self.frames().iter().zip(other.frames()))
            .take_while(|(old, new)| is_same_frame(old, new) && self.has_same_cast(other, old))
            .count();
        (same < self.frames().len().max(other.frames().len())).then_some(same)
    }

    pub(super) fn own_project(&self) -> Result<Project, Problems> {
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
