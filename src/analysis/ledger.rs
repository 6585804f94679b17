//! Counts every measure of one battle at a time.

use super::{Fighter, Flow, Measure, Source};
use crate::battle::{ActorId, Cause, Event, MoveId, Outcome, Rules, State, Team};

/// A measure of one actor, in terms that are quick to compare.
#[derive(Clone, Copy, PartialEq)]
enum Key {
    Uses(MoveId),
    Stuck,
    FallsFirst,
    From(Flow, Cause),
    By(Flow),
    To(Flow),
}

/// The measures that are only known at the end. They have the first slots.
const CLOSING: [Measure; 7] = [
    Measure::Ended(Outcome::Win),
    Measure::Ended(Outcome::Loss),
    Measure::Ended(Outcome::Draw),
    Measure::Stalled,
    Measure::Length,
    Measure::HpLeft(Team::Party),
    Measure::HpLeft(Team::Enemies),
];

/// A measure gets a slot when it first comes up, and keeps it from battle to battle.
pub(super) struct Ledger<'a> {
    rules: &'a Rules,
    pub measures: Vec<Measure>,
    /// By slot, in the battle that is being played or has just ended.
    pub values: Vec<u64>,
    /// For each kind of actor on each side.
    slots: Vec<Vec<(Key, usize)>>,
    has_fallen: [bool; 2],
}

impl<'a> Ledger<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        Self {
            rules,
            measures: CLOSING.into(),
            values: vec![0; CLOSING.len()],
            slots: vec![Vec::new(); 2 * rules.kind_ids().len()],
            has_fallen: [false; 2],
        }
    }

    pub fn event(&mut self, event: &Event<'_>, state: &State) {
        let (flow, actor, by, cause, hp) = match *event {
            Event::Hit { actor, by, cause, lost, .. }
            | Event::Drained { actor, by, cause, lost } => (Flow::Damage, actor, by, cause, lost),
            Event::Healed { actor, by, cause, gained: hp, .. }
            | Event::Revived { actor, by, cause, hp } => (Flow::Healing, actor, by, cause, hp),
            Event::Used { actor, id, .. } => return self.add(state, actor, Key::Uses(id), 1),
            Event::Idled { actor, on_purpose: false } => {
                return self.add(state, actor, Key::Stuck, 1);
            }
            Event::Fell { actor, .. } => {
                if !std::mem::replace(&mut self.has_fallen[state.team(actor) as usize], true) {
                    self.add(state, actor, Key::FallsFirst, 1);
                }
                return;
            }
            _ => return,
        };
        if let Ok(hp @ 1..) = u64::try_from(hp) {
            self.add(state, by, Key::From(flow, cause), hp);
            self.add(state, by, Key::By(flow), hp);
            self.add(state, actor, Key::To(flow), hp);
        }
    }

    /// Fills in the measures of the battle's end.
    pub fn close(&mut self, outcome: Outcome, state: &State) {
        let has_stalled = !Team::BOTH.into_iter().any(|team| state.is_out(self.rules, team));
        for (value, measure) in self.values.iter_mut().zip(&CLOSING) {
            *value = match *measure {
                Measure::Ended(way) => (way == outcome).into(),
                Measure::Stalled => has_stalled.into(),
                Measure::HpLeft(team) => state.side_hp(team),
                _ if self.rules.is_on_clock() => state.microseconds() as u64,
                _ => state.round().into(),
            };
        }
    }

    /// Makes ready for the next battle.
    pub fn clear(&mut self) {
        self.values.fill(0);
        self.has_fallen = [false; 2];
    }

    fn add(&mut self, state: &State, actor: ActorId, key: Key, amount: u64) {
        let row = 2 * state.kind(actor).index() + state.team(actor) as usize;
        let slot = match self.slots[row].iter().find(|(known, _)| *known == key) {
            Some(&(_, slot)) => slot,
            None => {
                let slot = self.slot_of(self.measure(state, actor, key));
                self.slots[row].push((key, slot));
                slot
            }
        };
        self.values[slot] = self.values[slot].saturating_add(amount);
    }

    /// Actors who share a move share its slot.
    fn slot_of(&mut self, measure: Measure) -> usize {
        self.measures.iter().position(|known| *known == measure).unwrap_or_else(|| {
            self.measures.push(measure);
            self.values.push(0);
            self.values.len() - 1
        })
    }

    fn measure(&self, state: &State, actor: ActorId, key: Key) -> Measure {
        let (team, id) = (state.team(actor), self.rules.kind(state.kind(actor)).id.clone());
        let move_id = |used| self.rules.move_label(used).id.clone();
        match key {
            Key::Uses(used) => Measure::Uses(Fighter { team, id }, move_id(used)),
            Key::Stuck => Measure::Stuck(Fighter { team, id }),
            Key::FallsFirst => Measure::FallsFirst(Fighter { team, id }),
            Key::By(flow) => Measure::By(flow, Fighter { team, id }),
            Key::To(flow) => Measure::To(flow, Fighter { team, id }),
            Key::From(flow, cause) => {
                let source = match cause {
                    Cause::Own => Source::Own(id),
                    Cause::Move(used) => Source::Move(move_id(used)),
                    Cause::Status(status) => Source::Status(self.rules.status(status).id.clone()),
                };
                Measure::From(flow, team, source)
            }
        }
    }
}
