//! The engine's events, in terms that outlive the compiled rules.

use serde::{Deserialize, Serialize};

use super::{Exact, Site};
use crate::battle::{
    ActorId, Cause, Event, Incoming, Outcome, Rules, StatId, State, StatusId, Team,
};
use crate::project::Id;

/// What an effect belongs to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Origin {
    /// A hook or a brain of the actor itself.
    Own,
    /// A move.
    Move(Id),
    /// A hook of a status, a tag, an item or a set bonus.
    Status(Id),
}

/// A recorded [`Event`]. An actor is a position in the [cast](super::Replay::cast).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each case's comment covers its fields")]
pub enum Happening {
    /// The starting line-ups have entered.
    Opened,
    /// A round has begun.
    RoundBegan,
    /// A later wave has entered, counted from 1 with the starting line-up.
    WaveEntered { team: Team, wave: u32 },
    /// The party reaches this `stage` of a run, from 1, whose encounter has this `name`.
    StageEntered { stage: usize, name: Id },
    /// `by` has summoned `actor`.
    Summoned { actor: usize, by: Option<usize> },
    /// `status` has cost `actor` its turn.
    TurnLost { actor: usize, status: Id },
    /// `actor` has spent an action on nothing: on purpose, or since no move was available.
    Idled { actor: usize, on_purpose: bool },
    /// `actor` has used the move `id`. It `is_action` if the actor has just decided on it.
    Used { actor: usize, id: Id, targets: Vec<usize>, is_action: bool },
    /// `actor` will play the move `id` later: in this round, or after a `windup` of rounds or seconds.
    Planned { actor: usize, id: Id, targets: Vec<usize>, windup: Option<Exact>, is_action: bool },
    /// The move that `actor` had planned is no longer available.
    Abandoned { actor: usize, id: Id },
    /// A move has cost `actor` this turn, with its windup or its recovery.
    Busy { actor: usize, id: Id, is_recovering: bool },
    /// A hit by `by` has missed `actor`.
    Missed { actor: usize, by: Option<usize>, origin: Origin },
    /// A hook of `by` has stopped `what` from landing on `actor`.
    Cancelled { actor: usize, by: Option<usize>, origin: Origin, what: Incoming<Id> },
    /// A hook has sent `what` to `actor`, in place of `from`.
    Redirected { actor: usize, from: usize, origin: Origin, what: Incoming<Id> },
    /// `actor` has moved to this `position` in its line, from 1.
    Moved { actor: usize, position: i64 },
    /// `actor` has come off the bench, perhaps `replacing` someone who goes there.
    SteppedIn { actor: usize, replacing: Option<usize> },
    /// `actor`'s next turn has come nearer by these `seconds`, or if they are negative, is put off.
    Hastened { actor: usize, seconds: Exact },
    /// Some stacks of `status` have run out on `actor` or were taken, and so many `stacks` are left.
    StacksFell { actor: usize, status: Id, stacks: i64, ran_out: bool },
    /// `by` has hit `actor` for `amount`, of which it has `lost` that much HP.
    Hit { actor: usize, by: Option<usize>, origin: Origin, amount: i64, lost: i64 },
    /// `actor` has `lost` HP with no hit.
    Drained { actor: usize, by: Option<usize>, origin: Origin, lost: i64 },
    /// `actor` was healed for `amount`, of which it has `gained` that much HP.
    Healed { actor: usize, by: Option<usize>, origin: Origin, amount: i64, gained: i64 },
    /// `actor` stands again, with `hp`.
    Revived { actor: usize, by: Option<usize>, origin: Origin, hp: i64 },
    /// `actor` has fallen.
    Fell { actor: usize, by: Option<usize> },
    /// `actor` has left: it has fled, or its time as a summon is up.
    Left { actor: usize, fled: bool },
    /// `actor` has got `status`, or a new duration for it. One that stacks is now at `stacks`.
    StatusGiven {
        actor: usize,
        by: Option<usize>,
        status: Id,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        stacks: Option<i64>,
    },
    /// `status` has ended on `actor`: it has run out, or was removed.
    StatusEnded { actor: usize, status: Id, ran_out: bool },
    /// An effect has changed a stat, a counter or a pool.
    StatChanged { actor: usize, stat: Id, from: Exact, to: Exact },
    /// A stat has wrapped round its range: it should have been `wanted`, and is `got`.
    Overflowed { actor: usize, stat: Id, wanted: Exact, got: Exact },
    /// `actor` has gained actions, or lost them if `count` is negative.
    ActionsGranted { actor: usize, count: i64, next_round: bool },
    /// `actor` has set something off that lands after `wait` rounds or seconds.
    Delayed { actor: usize, origin: Origin, wait: Exact },
    /// `actor` has entered a new phase, by the hook at `place`.
    Phase { actor: usize, name: String, place: Site },
    /// A what-if takes effect, and the battle becomes a branch.
    Forked,
    /// The battle is over.
    Ended { outcome: Outcome },
    /// A rule has gone wrong, and the battle stops here.
    Faulted,
}

impl Happening {
    /// Nothing, if the event befell nobody.
    pub(super) fn of(event: &Event<'_>, rules: &Rules, state: &State) -> Option<Self> {
        let first = state.actors(rules).next();
        // The engine's stand-in for nobody sorts before everyone who has entered.
        let who = |actor: ActorId| (actor >= first?).then(|| state.position(actor));
        let status_id = |id: StatusId| rules.status(id).id.clone();
        let stat_id = |id: StatId| rules.stat(id).id.clone();
        let origin = |cause: Cause| match cause {
            Cause::Own => Origin::Own,
            Cause::Move(id) => Origin::Move(rules.move_label(id).id.clone()),
            Cause::Status(id) => Origin::Status(status_id(id)),
        };
        let move_id = |id| rules.move_label(id).id.clone();
        let incoming = |what| match what {
            Incoming::Hit => Incoming::Hit,
            Incoming::Heal => Incoming::Heal,
            Incoming::Status(id) => Incoming::Status(status_id(id)),
        };
        Some(match *event {
            Event::Opened => Self::Opened,
            Event::RoundBegan => Self::RoundBegan,
            Event::WaveEntered { team, wave } => Self::WaveEntered { team, wave },
            Event::StageEntered { stage, .. } => Self::StageEntered {
                stage: stage + 1,
                name: rules.stages().nth(stage)?.name.clone(),
            },
            Event::Summoned { actor, by } => Self::Summoned { actor: who(actor)?, by: who(by) },
            Event::TurnLost { actor, status } => {
                Self::TurnLost { actor: who(actor)?, status: status_id(status) }
            }
            Event::Idled { actor, on_purpose } => Self::Idled { actor: who(actor)?, on_purpose },
            Event::Used { actor, id, targets, is_action } => Self::Used {
                actor: who(actor)?,
                id: move_id(id),
                targets: targets.iter().copied().filter_map(who).collect(),
                is_action,
            },
            Event::Planned { actor, id, target, ref windup, is_action } => Self::Planned {
                actor: who(actor)?,
                id: move_id(id),
                targets: target.and_then(who).into_iter().collect(),
                windup: windup.as_ref().map(Exact::from),
                is_action,
            },
            Event::Abandoned { actor, id } => {
                Self::Abandoned { actor: who(actor)?, id: move_id(id) }
            }
            Event::Busy { actor, id, is_recovering } => {
                Self::Busy { actor: who(actor)?, id: move_id(id), is_recovering }
            }
            Event::Missed { actor, by, cause } => {
                Self::Missed { actor: who(actor)?, by: who(by), origin: origin(cause) }
            }
            Event::Cancelled { actor, by, cause, what } => {
                let (origin, what) = (origin(cause), incoming(what));
                Self::Cancelled { actor: who(actor)?, by: who(by), origin, what }
            }
            Event::Redirected { actor, from, cause, what } => {
                let (origin, what) = (origin(cause), incoming(what));
                Self::Redirected { actor: who(actor)?, from: who(from)?, origin, what }
            }
            Event::Moved { actor, position } => Self::Moved { actor: who(actor)?, position },
            Event::SteppedIn { actor, replacing } => {
                Self::SteppedIn { actor: who(actor)?, replacing: replacing.and_then(who) }
            }
            Event::Hastened { actor, ref seconds } => {
                Self::Hastened { actor: who(actor)?, seconds: seconds.into() }
            }
            Event::StacksFell { actor, status, ran_out } => {
                let stacks = state.stacks(rules, actor, status)?;
                Self::StacksFell { actor: who(actor)?, status: status_id(status), stacks, ran_out }
            }
            Event::Hit { actor, by, cause, amount, lost } => {
                Self::Hit { actor: who(actor)?, by: who(by), origin: origin(cause), amount, lost }
            }
            Event::Drained { actor, by, cause, lost } => {
                Self::Drained { actor: who(actor)?, by: who(by), origin: origin(cause), lost }
            }
            Event::Healed { actor, by, cause, amount, gained } => {
                let origin = origin(cause);
                Self::Healed { actor: who(actor)?, by: who(by), origin, amount, gained }
            }
            Event::Revived { actor, by, cause, hp } => {
                Self::Revived { actor: who(actor)?, by: who(by), origin: origin(cause), hp }
            }
            Event::Fell { actor, by } => Self::Fell { actor: who(actor)?, by: who(by) },
            Event::Left { actor, fled } => Self::Left { actor: who(actor)?, fled },
            Event::StatusGiven { actor, by, status } => {
                let stacks = state.stacks(rules, actor, status);
                Self::StatusGiven {
                    actor: who(actor)?,
                    by: who(by),
                    status: status_id(status),
                    stacks,
                }
            }
            Event::StatusEnded { actor, status, ran_out } => {
                Self::StatusEnded { actor: who(actor)?, status: status_id(status), ran_out }
            }
            Event::StatChanged { actor, stat, ref from, ref to } => {
                let (from, to) = (from.into(), to.into());
                Self::StatChanged { actor: who(actor)?, stat: stat_id(stat), from, to }
            }
            Event::Overflowed { actor, stat, ref wanted, ref got } => {
                let (wanted, got) = (wanted.into(), got.into());
                Self::Overflowed { actor: who(actor)?, stat: stat_id(stat), wanted, got }
            }
            Event::ActionsGranted { actor, count, next_round } => {
                Self::ActionsGranted { actor: who(actor)?, count, next_round }
            }
            Event::Delayed { actor, cause, ref wait } => {
                Self::Delayed { actor: who(actor)?, origin: origin(cause), wait: wait.into() }
            }
            Event::Phase { actor, name, place } => {
                Self::Phase { actor: who(actor)?, name: name.to_owned(), place: place.into() }
            }
            Event::Ended { outcome } => Self::Ended { outcome },
        })
    }

    /// Who brings it about, if anyone.
    pub(crate) fn agent(&self) -> Option<usize> {
        match *self {
            Self::Idled { actor, .. }
            | Self::Used { actor, .. }
            | Self::Planned { actor, .. }
            | Self::Abandoned { actor, .. }
            | Self::Busy { actor, .. }
            | Self::Delayed { actor, .. }
            | Self::Phase { actor, .. } => Some(actor),
            Self::Summoned { by, .. }
            | Self::Hit { by, .. }
            | Self::Missed { by, .. }
            | Self::Drained { by, .. }
            | Self::Healed { by, .. }
            | Self::Revived { by, .. }
            | Self::Fell { by, .. }
            | Self::StatusGiven { by, .. } => by,
            _ => None,
        }
    }

    /// Whom it befalls.
    pub fn targets(&self) -> &[usize] {
        match self {
            Self::Used { targets, .. } | Self::Planned { targets, .. } => targets,
            Self::Summoned { actor, .. }
            | Self::TurnLost { actor, .. }
            | Self::Hit { actor, .. }
            | Self::Missed { actor, .. }
            | Self::Cancelled { actor, .. }
            | Self::Redirected { actor, .. }
            | Self::Moved { actor, .. }
            | Self::SteppedIn { actor, .. }
            | Self::Hastened { actor, .. }
            | Self::StacksFell { actor, .. }
            | Self::Drained { actor, .. }
            | Self::Healed { actor, .. }
            | Self::Revived { actor, .. }
            | Self::Fell { actor, .. }
            | Self::Left { actor, .. }
            | Self::StatusGiven { actor, .. }
            | Self::StatusEnded { actor, .. }
            | Self::StatChanged { actor, .. }
            | Self::Overflowed { actor, .. }
            | Self::ActionsGranted { actor, .. } => std::slice::from_ref(actor),
            _ => &[],
        }
    }

    /// Whether an actor's turn is spent on it.
    pub(crate) fn is_turn(&self) -> bool {
        self.is_decision() || matches!(self, Self::TurnLost { .. } | Self::Busy { .. })
    }

    /// Whether it is what an actor has decided to do with an action.
    pub(crate) fn is_decision(&self) -> bool {
        matches!(
            self,
            Self::Used { is_action: true, .. }
                | Self::Planned { is_action: true, .. }
                | Self::Idled { .. }
        )
    }

    pub(super) fn is_bookkeeping(&self) -> bool {
        match self {
            Self::StatChanged { stat, .. } => !["hp", "max_hp"].contains(&&**stat),
            Self::ActionsGranted { .. } | Self::Delayed { .. } => true,
            _ => false,
        }
    }
}
