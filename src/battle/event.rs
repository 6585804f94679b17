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
    /// Only [`Event::Used`], [`Event::Planned`], [`Event::Idled`] and [`Event::StageEntered`].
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

/// What is about to land on someone. A status is a [`StatusId`] in a battle, and an id in a replay.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Incoming<S> {
    /// A hit.
    Hit,
    /// A heal.
    Heal,
    /// This status.
    Status(S),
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
    /// The party has reached this `stage` of a run, from 0, with so many `standing`. Its `supplies`
    /// are its HP, each carried stat and each pool.
    StageEntered { stage: usize, standing: u32, supplies: &'a [i64] },
    /// `by` has summoned `actor`.
    Summoned { actor: ActorId, by: ActorId },
    /// `status` has cost `actor` its turn.
    TurnLost { actor: ActorId, status: StatusId },
    /// `actor` has spent an action on nothing: on purpose, or since no move was available.
    Idled { actor: ActorId, on_purpose: bool },
    /// `actor` has paid for a move and aimed it. It `is_action` if the actor has just decided on it,
    /// and not if it was planned, or an effect or a status has used it.
    Used { actor: ActorId, id: MoveId, targets: &'a [ActorId], is_action: bool },
    /// `actor` will play a move later: in this round, or after a `windup` of rounds or seconds. It
    /// `is_action` if the actor has just decided on it.
    Planned {
        actor: ActorId,
        id: MoveId,
        target: Option<ActorId>,
        windup: Option<Number>,
        is_action: bool,
    },
    /// The move that `actor` had planned is no longer available, and its action is lost.
    Abandoned { actor: ActorId, id: MoveId },
    /// A move has cost `actor` this turn, with its windup or its recovery.
    Busy { actor: ActorId, id: MoveId, is_recovering: bool },
    /// A hit by `by` has missed `actor`.
    Missed { actor: ActorId, by: ActorId, cause: Cause },
    /// A hook that belongs to `cause` has stopped `what` from landing on `actor`.
    Cancelled { actor: ActorId, by: ActorId, cause: Cause, what: Incoming<StatusId> },
    /// A hook that belongs to `cause` has sent `what` to `actor`, in place of `from`.
    Redirected { actor: ActorId, from: ActorId, cause: Cause, what: Incoming<StatusId> },
    /// `actor` has moved to this `position` in its line, from 1.
    Moved { actor: ActorId, position: i64 },
    /// `actor` has come off the bench, perhaps `replacing` someone who goes there.
    SteppedIn { actor: ActorId, replacing: Option<ActorId> },
    /// `actor`'s next turn has come nearer by these `seconds`, or if they are negative, is put off.
    Hastened { actor: ActorId, seconds: Number },
    /// Some stacks of `status` have run out on `actor` or were taken, and others are left.
    StacksFell { actor: ActorId, status: StatusId, ran_out: bool },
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

impl Event<'_> {
    /// Whether it tells what was decided in an open turn. Each such turn has one.
    pub(crate) fn is_decision(&self) -> bool {
        use Event::{Idled, Planned, Used};
        matches!(
            self,
            Used { is_action: true, .. } | Planned { is_action: true, .. } | Idled { .. }
        )
    }
}
