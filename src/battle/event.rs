//! What happens in a battle, as an observer is told it.

use super::{ActorId, MoveId, Outcome, Reason, StatId, State, StatusId, Team};
use crate::formula::Number;
use crate::project::Place;

/// How much an observer wants to be told. Each level includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Detail {
    /// Nothing.
    Nothing,
    /// Only [`Event::Used`] and [`Event::Idled`].
    Moves,
    /// Every [`Event`].
    Events,
    /// Every [`Reason`] too.
    Reasons,
}

/// Watches a battle. It can't change the outcome. `()` watches nothing.
pub trait Observer {
    /// How much it wants to be told.
    fn detail(&self) -> Detail;

    /// Something has happened, and `state` already shows it.
    fn event(&mut self, _event: &Event<'_>, _state: &State) {}

    /// A part of the explanation of what happens next.
    fn reason(&mut self, _reason: Reason) {}
}

impl Observer for () {
    fn detail(&self) -> Detail {
        Detail::Nothing
    }
}

/// What an effect belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Cause {
    /// A hook or a brain of the actor itself.
    Own,
    /// A move.
    Move(MoveId),
    /// A hook of a status, a tag, an item or a set bonus.
    Status(StatusId),
}

/// One thing that has happened.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each case's comment covers its fields")]
pub enum Event<'a> {
    /// The starting line-ups have entered.
    Opened,
    /// A round has begun, and actions are handed out.
    RoundBegan,
    /// A later wave has entered, counted from 1 with the starting line-up.
    WaveEntered { team: Team, wave: u32 },
    /// `by` has summoned `actor`.
    Summoned { actor: ActorId, by: ActorId },
    /// `status` has cost `actor` its turn.
    TurnLost { actor: ActorId, status: StatusId },
    /// `actor` has spent an action on nothing: on purpose, or since no move was available.
    Idled { actor: ActorId, on_purpose: bool },
    /// `actor` has paid for a move and aimed it. One that an effect uses is no action of its own.
    Used { actor: ActorId, id: MoveId, targets: &'a [ActorId], is_action: bool },
    /// `by` has hit `actor` for `amount`, of which it has `lost` that much HP.
    Hit { actor: ActorId, by: ActorId, cause: Cause, amount: i64, lost: i64 },
    /// `actor` has `lost` HP with no hit. For a status, `by` is who gave it.
    Drained { actor: ActorId, by: ActorId, cause: Cause, lost: i64 },
    /// `actor` was healed for `amount`, of which it has `gained` that much HP.
    Healed { actor: ActorId, by: ActorId, cause: Cause, amount: i64, gained: i64 },
    /// `actor` stands again, with `hp`.
    Revived { actor: ActorId, by: ActorId, cause: Cause, hp: i64 },
    /// `actor` has fallen.
    Fell { actor: ActorId, by: ActorId },
    /// `actor` has left: it has fled, or its time as a summon is up.
    Left { actor: ActorId, fled: bool },
    /// `actor` has got `status`, or a new duration for it.
    StatusGiven { actor: ActorId, by: ActorId, status: StatusId },
    /// `status` has ended on `actor`: it has run out, or was removed.
    StatusEnded { actor: ActorId, status: StatusId, ran_out: bool },
    /// An effect has changed a stat, a counter or a pool.
    StatChanged { actor: ActorId, stat: StatId, from: Number, to: Number },
    /// A stat has wrapped round its range: it should have been `wanted`, and is `got`.
    Overflowed { actor: ActorId, stat: StatId, wanted: Number, got: Number },
    /// `actor` has gained actions, or lost them if `count` is negative.
    ActionsGranted { actor: ActorId, count: i64, next_round: bool },
    /// `actor` has set something off that lands after `wait` rounds or seconds.
    Delayed { actor: ActorId, cause: Cause, wait: Number },
    /// `actor` has entered a new phase, by the hook at `place`.
    Phase { actor: ActorId, name: &'a str, place: &'a Place },
    /// The battle is over.
    Ended { outcome: Outcome },
}
