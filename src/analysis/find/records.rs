//! Counts what each actor does and suffers in one battle.

use std::sync::Arc;

use crate::battle::{ActorId, Detail, Event, MoveId, Observer, Rules, State};

/// Something that is counted for each actor.
#[derive(Clone, Copy, Debug)]
pub(super) enum Counted {
    Fallen,
    Revived,
    Kills,
    DamageDealt,
    DamageTaken,
    HealingDone,
    HealingTaken,
    TurnsLost,
    Phases,
    Overflows,
}

const COUNTED: usize = Counted::Overflows as usize + 1;

pub(super) struct Records<'a> {
    detail: Detail,
    phases: &'a [Arc<str>],
    /// A row for each actor, in order of entry: what is counted of it, and then its uses of each move.
    counts: Vec<i64>,
    row_size: usize,
    /// How many actors have entered each of `phases`.
    pub entered: Vec<i64>,
}

impl<'a> Records<'a> {
    pub fn new(rules: &Rules, phases: &'a [Arc<str>], detail: Detail) -> Self {
        let (row_size, entered) = (COUNTED + rules.move_ids().len(), vec![0; phases.len()]);
        Self { detail, phases, counts: Vec::new(), row_size, entered }
    }

    pub fn clear(&mut self) {
        self.counts.clear();
        self.entered.fill(0);
    }

    pub fn count(&self, position: usize, counted: Counted) -> i64 {
        self.read(position, counted as usize)
    }

    pub fn uses(&self, position: usize, id: MoveId) -> i64 {
        self.read(position, COUNTED + id.index())
    }

    fn read(&self, position: usize, column: usize) -> i64 {
        self.counts.get(position * self.row_size + column).copied().unwrap_or(0)
    }

    fn add(&mut self, state: &State, actor: ActorId, column: usize, amount: i64) {
        if actor.is_someone() && amount > 0 {
            let cell = state.position(actor) * self.row_size + column;
            self.counts.resize(self.counts.len().max(cell + 1), 0);
            self.counts[cell] = self.counts[cell].saturating_add(amount);
        }
    }
}

impl Observer for Records<'_> {
    fn detail(&self) -> Detail {
        self.detail
    }

    fn event(&mut self, event: &Event<'_>, state: &State) {
        let mut add =
            |actor, counted: Counted, amount| self.add(state, actor, counted as usize, amount);
        match *event {
            Event::Hit { actor, by, lost, .. } | Event::Drained { actor, by, lost, .. } => {
                add(by, Counted::DamageDealt, lost);
                add(actor, Counted::DamageTaken, lost);
            }
            Event::Healed { actor, by, gained: hp, .. } | Event::Revived { actor, by, hp, .. } => {
                add(by, Counted::HealingDone, hp);
                add(actor, Counted::HealingTaken, hp);
                add(actor, Counted::Revived, matches!(event, Event::Revived { .. }).into());
            }
            Event::Fell { actor, by } => {
                add(actor, Counted::Fallen, 1);
                add(by, Counted::Kills, (state.team(by) != state.team(actor)).into());
            }
            Event::TurnLost { actor, .. } => add(actor, Counted::TurnsLost, 1),
            Event::Overflowed { actor, .. } => add(actor, Counted::Overflows, 1),
            Event::Phase { actor, name, .. } => {
                add(actor, Counted::Phases, 1);
                if let Some(phase) = self.phases.iter().position(|known| **known == *name) {
                    self.entered[phase] += 1;
                }
            }
            Event::Used { actor, id, .. } => self.add(state, actor, COUNTED + id.index(), 1),
            _ => {}
        }
    }
}
