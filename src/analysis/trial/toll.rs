//! What one step of a cell adds to its count, and takes from the enemy.

use smallvec::SmallVec;

use crate::analysis::RowKind;
use crate::battle::{ActorId, Detail, Event, Incoming, MoveId, Observer, State};

/// A moment within a step.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Mark {
    /// The HP that the enemy has lost in the step so far.
    pub lost: i64,
    /// What the step has added to the count so far.
    pub count: u64,
}

pub(super) struct Toll {
    kind: RowKind,
    pair: [ActorId; 2],
    measured: MoveId,
    /// The round or the microsecond at which the step began.
    start: u64,
    hits: u64,
    /// Whether the step counts as a hit even if it lands none.
    is_use: bool,
    /// Whether what is delayed will land later, and be counted then.
    has_time: bool,
    lost: i64,
    /// Each of the enemy's losses, if they are wanted.
    pub losses: Option<SmallVec<[Mark; 2]>>,
    pub enemy_fell_at: u64,
    /// When the unit fell, if that was while the enemy stood.
    pub unit_fell: Option<Mark>,
}

impl Toll {
    pub fn new(
        kind: RowKind,
        pair: [ActorId; 2],
        measured: MoveId,
        before: &State,
        is_use: bool,
    ) -> Self {
        Self {
            kind,
            pair,
            measured,
            start: time(kind, before).unwrap_or(0),
            hits: 0,
            is_use,
            has_time: !is_use,
            lost: 0,
            losses: None,
            enemy_fell_at: 0,
            unit_fell: None,
        }
    }

    pub fn mark(&self, state: &State) -> Mark {
        let hits = self.hits.max(self.is_use.into());
        Mark { lost: self.lost, count: time(self.kind, state).map_or(hits, |now| now - self.start) }
    }

    fn lose(&mut self, lost: i64, state: &State) {
        self.lost = self.lost.saturating_add(lost);
        let mark = self.mark(state);
        self.losses.iter_mut().filter(|_| lost > 0).for_each(|losses| losses.push(mark));
    }
}

fn time(kind: RowKind, state: &State) -> Option<u64> {
    match kind {
        RowKind::Rounds => Some(state.round().into()),
        RowKind::Seconds => Some(state.microseconds().unsigned_abs()),
        RowKind::Hits | RowKind::Support => None,
    }
}

impl Observer for Toll {
    fn detail(&self) -> Detail {
        Detail::Events
    }

    fn event(&mut self, event: &Event<'_>, state: &State) {
        let [unit, enemy] = self.pair;
        match *event {
            Event::Hit { actor, lost, .. } if actor == enemy => {
                self.hits += 1;
                self.lose(lost, state);
            }
            Event::Missed { actor, .. } | Event::Cancelled { actor, what: Incoming::Hit, .. }
                if actor == enemy =>
            {
                self.hits += 1
            }
            Event::Drained { actor, lost, .. } if actor == enemy => self.lose(lost, state),
            Event::Used { actor, id, .. } if actor == unit && id == self.measured => {
                self.is_use = true
            }
            Event::Delayed { actor, .. } if actor == unit && self.has_time => self.is_use = false,
            Event::Fell { actor, .. } | Event::Left { actor, .. } if actor == enemy => {
                self.enemy_fell_at = self.mark(state).count;
            }
            Event::Fell { actor, .. } if actor == unit && state.is_standing(enemy) => {
                self.unit_fell = self.unit_fell.or(Some(self.mark(state)));
            }
            _ => {}
        }
    }
}

/// So that it can be read while a battle goes on.
impl Observer for &std::cell::RefCell<Toll> {
    fn detail(&self) -> Detail {
        Detail::Events
    }

    fn event(&mut self, event: &Event<'_>, state: &State) {
        self.borrow_mut().event(event, state);
    }
}
