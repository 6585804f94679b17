//! Counts what each actor does and suffers in one battle.

use std::sync::Arc;

use crate::battle::{ActorId, Detail, Event, MoveId, Observer, Rules, State};

/// Something that is counted for each actor.
#[derive(Clone, Copy, Debug)]
pub(super) enum Deed {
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

const DEEDS: usize = Deed::Overflows as usize + 1;

pub(super) struct Deeds<'a> {
    detail: Detail,
    phases: &'a [Arc<str>],
    /// A row for each actor, in order of entry: its deeds, and then its uses of each move.
    counts: Vec<i64>,
    row_size: usize,
    /// How many actors have entered each of `phases`.
    pub entered: Vec<i64>,
}

impl<'a> Deeds<'a> {
    pub fn new(rules: &Rules, phases: &'a [Arc<str>], detail: Detail) -> Self {
        let (row_size, entered) = (DEEDS + rules.move_ids().len(), vec![0; phases.len()]);
        Self { detail, phases, counts: Vec::new(), row_size, entered }
    }

    pub fn clear(&mut self) {
        self.counts.clear();
        self.entered.fill(0);
    }

    pub fn count(&self, position: usize, deed: Deed) -> i64 {
        self.read(position, deed as usize)
    }

    pub fn uses(&self, position: usize, id: MoveId) -> i64 {
        self.read(position, DEEDS + id.index())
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

impl Observer for Deeds<'_> {
    fn detail(&self) -> Detail {
        self.detail
    }

    fn event(&mut self, event: &Event<'_>, state: &State) {
        let mut add = |actor, deed: Deed, amount| self.add(state, actor, deed as usize, amount);
        match *event {
            Event::Hit { actor, by, lost, .. } | Event::Drained { actor, by, lost, .. } => {
                add(by, Deed::DamageDealt, lost);
                add(actor, Deed::DamageTaken, lost);
            }
            Event::Healed { actor, by, gained: hp, .. } | Event::Revived { actor, by, hp, .. } => {
                add(by, Deed::HealingDone, hp);
                add(actor, Deed::HealingTaken, hp);
                add(actor, Deed::Revived, matches!(event, Event::Revived { .. }).into());
            }
            Event::Fell { actor, by } => {
                add(actor, Deed::Fallen, 1);
                add(by, Deed::Kills, (state.team(by) != state.team(actor)).into());
            }
            Event::TurnLost { actor, .. } => add(actor, Deed::TurnsLost, 1),
            Event::Overflowed { actor, .. } => add(actor, Deed::Overflows, 1),
            Event::Phase { actor, name, .. } => {
                add(actor, Deed::Phases, 1);
                if let Some(phase) = self.phases.iter().position(|known| **known == *name) {
                    self.entered[phase] += 1;
                }
            }
            Event::Used { actor, id, .. } => self.add(state, actor, DEEDS + id.index(), 1),
            _ => {}
        }
    }
}
