//! The things that can be counted in a battle.

use crate::battle::{Outcome, Team};
use crate::project::Id;

/// One of the project's actors on one side. All of its kind on that side count as one.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Fighter {
    /// Its side.
    pub team: Team,
    /// Its id.
    pub id: Id,
}

/// What deals damage or heals.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Source {
    /// A move.
    Move(Id),
    /// A status, a tag, an item or a set bonus.
    Status(Id),
    /// The hooks and the brain of the actor with this id.
    Own(Id),
}

/// Which way HP moves. Only HP that is really lost or gained counts, so overkill doesn't.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Flow {
    /// Hits, and losses with no hit.
    Damage,
    /// Heals, drains and revivals.
    Healing,
}

/// A whole number that each battle has, 0 unless something happens.
///
/// It is named by the project's ids, so it means the same in two versions of a project.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Measure {
    /// 1 if the battle ends this way.
    Ended(Outcome),
    /// 1 if it is a draw because it reached the limit.
    Stalled,
    /// Its rounds, or on a clock its microseconds. Means and changes are in seconds.
    Length,
    /// A side's HP at the end.
    HpLeft(Team),
    /// An actor's uses of a move.
    Uses(Fighter, Id),
    /// The actions that an actor loses for want of an available move.
    Stuck(Fighter),
    /// 1 if an actor is the first of its side to fall.
    FallsFirst(Fighter),
    /// The HP that a side's move or status takes or gives.
    From(Flow, Team, Source),
    /// The HP that an actor takes or gives. A status counts for the one who gave it.
    By(Flow, Fighter),
    /// The HP that an actor loses or gains.
    To(Flow, Fighter),
}
