//! What is noted of one battle, to tell one kind of battle from another.

use indexmap::IndexMap;

use crate::battle::{
    ActorId, Cause, Detail, Event, KindId, MoveId, Observer, Rules, StatId, State, StatusId, Team,
};

/// All of a kind on one side count as one.
pub(super) type Who = (Team, KindId);

/// A whole number that a battle has. Battles are told apart by whether it is at least so much.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::analysis) enum Sign {
    /// How early it could pay for none of its moves that cost this: the round, down from `u32::MAX`.
    RanOut(Who, StatId),
    /// 1 if it was the first of its side to fall, with others there.
    FellFirst(Who),
    /// 1 if one of the party fell to this.
    Felled(Who, Cause),
    /// The tenths of the battle for which it had a status.
    Held(Who, StatusId),
    /// The tenths of its moves that were this one. A count would only tell long battles from short.
    Used(Who, MoveId),
    /// How little of one of its supplies the party had on reaching a stage, down from `u32::MAX`.
    Arrived(usize, usize),
    /// The tenths of a side's healing that found no wound.
    Overhealed(Team),
    /// The tenths of a side's damage that found no HP.
    Overkilled(Team),
}

pub(in crate::analysis) struct Signs<'a> {
    rules: &'a Rules,
    values: IndexMap<Sign, u32>,
    /// The statuses that have been held: since when, if they still are, and for how long before.
    held: IndexMap<(ActorId, StatusId), (Option<u64>, u64)>,
    /// By side: the healing and then the damage, each as asked for and as done.
    flows: [[[i128; 2]; 2]; 2],
    has_fallen: [bool; 2],
    /// Whether what comes before a stage is running. A rest heals in full, and wastes nothing.
    is_resting: bool,
    /// When the part of the battle that is noted began.
    start: u64,
    last_blows: IndexMap<ActorId, (Who, Cause)>,
    /// It is kept from battle to battle.
    costs: IndexMap<Who, IndexMap<StatId, i64>>,
}

fn who(state: &State, actor: ActorId) -> Who {
    (state.team(actor), state.kind(actor))
}

impl<'a> Signs<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        let (values, held, flows, has_fallen, last_blows, costs) = Default::default();
        Self {
            rules,
            values,
            held,
            flows,
            has_fallen,
            start: 0,
            is_resting: false,
            last_blows,
            costs,
        }
    }

    /// The start and the end of the present: a round lasts, and an instant doesn't.
    fn now(&self, state: &State) -> [u64; 2] {
        match self.rules.is_on_clock() {
            true => [state.microseconds() as u64; 2],
            false => [state.round().saturating_sub(1), state.round()].map(u64::from),
        }
    }

    fn end_statuses(&mut self, state: &State, is_ended: impl Fn(ActorId, StatusId) -> bool) {
        let [_, end] = self.now(state);
        for (_, (since, total)) in self.held.iter_mut().filter(|(key, _)| is_ended(key.0, key.1)) {
            *total += since.take().map_or(0, |since| end.saturating_sub(since));
        }
    }

    fn note_costs(&mut self, state: &State, actor: ActorId) {
        let (rules, who) = (self.rules, who(state, actor));
        let costs = self.costs.entry(who).or_insert_with(|| rules.cheapest_costs(state, actor));
        for (&stat, _) in
            costs.iter().filter(|(stat, cost)| rules.lacks(state, actor, **stat, **cost))
        {
            self.values.entry(Sign::RanOut(who, stat)).or_insert(u32::MAX - state.round());
        }
    }

    fn flow(&mut self, team: Team, is_damage: bool, amounts: [i64; 2]) {
        let sums = &mut self.flows[team as usize][usize::from(is_damage)];
        sums.iter_mut().zip(amounts).for_each(|(sum, amount)| *sum += i128::from(amount));
    }

    /// The signs of the battle that has ended, or of the stage before the one that is starting.
    pub fn take(&mut self, state: &State) -> IndexMap<Sign, u32> {
        self.end_statuses(state, |_, _| true);
        let is_over = state.outcome().is_some();
        let end = self.now(state)[usize::from(is_over)];
        let length = end
            .saturating_sub(std::mem::replace(&mut self.start, if is_over { 0 } else { end }))
            .max(1);
        let mut moves = IndexMap::<Who, u64>::new();
        for (sign, &uses) in &self.values {
            if let Sign::Used(who, _) = sign {
                *moves.entry(*who).or_default() += u64::from(uses);
            }
        }
        for (sign, uses) in &mut self.values {
            if let Sign::Used(who, _) = sign {
                *uses = (10 * u64::from(*uses) / moves[who]) as u32;
            }
        }
        for ((actor, status), (_, total)) in self.held.drain(..) {
            let most = self.values.entry(Sign::Held(who(state, actor), status)).or_default();
            *most = (*most).max((10 * total / length).min(10) as u32);
        }
        for (team, flows) in Team::BOTH.into_iter().zip(std::mem::take(&mut self.flows)) {
            for (sign, [asked, done]) in
                [Sign::Overhealed(team), Sign::Overkilled(team)].into_iter().zip(flows)
            {
                self.values.insert(sign, (10 * (asked - done) / asked.max(1)).clamp(0, 10) as u32);
            }
        }
        self.has_fallen = [false; 2];
        self.last_blows.clear();
        std::mem::take(&mut self.values)
    }
}

impl Observer for Signs<'_> {
    fn detail(&self) -> Detail {
        Detail::Events
    }

    fn event(&mut self, event: &Event<'_>, state: &State) {
        match *event {
            Event::Used { actor, id, .. } => {
                self.is_resting = false;
                *self.values.entry(Sign::Used(who(state, actor), id)).or_default() += 1;
                self.note_costs(state, actor);
            }
            Event::StatChanged { actor, .. } if actor.is_someone() => self.note_costs(state, actor),
            Event::Hit { actor, by, cause, amount, lost } if by.is_someone() => {
                self.flow(state.team(by), true, [amount, lost]);
                self.last_blows.insert(actor, (who(state, by), cause));
            }
            Event::Drained { actor, by, cause, .. } if by.is_someone() => {
                self.last_blows.insert(actor, (who(state, by), cause));
            }
            Event::Healed { actor, amount, gained, .. } if !self.is_resting => {
                self.flow(state.team(actor), false, [amount, gained])
            }
            Event::StatusGiven { actor, status, .. } => {
                let [start, _] = self.now(state);
                self.held.entry((actor, status)).or_default().0.get_or_insert(start);
            }
            Event::StatusEnded { actor, status, .. } => {
                self.end_statuses(state, |a, s| (a, s) == (actor, status))
            }
            Event::StageEntered { stage, supplies, .. } => {
                self.is_resting = true;
                self.end_statuses(state, |_, _| true);
                for (supply, (&left, (_, scale))) in
                    supplies.iter().zip(self.rules.supply_labels()).enumerate()
                {
                    let left = u32::try_from(left.unsigned_abs().div_ceil(scale as u64))
                        .unwrap_or(u32::MAX);
                    self.values.insert(Sign::Arrived(stage, supply), u32::MAX - left);
                }
            }
            Event::Fell { actor, .. } => {
                let team = state.team(actor);
                self.end_statuses(state, |holder, _| holder == actor);
                let is_first = !std::mem::replace(&mut self.has_fallen[team as usize], true);
                if is_first && state.members(team).len() > 1 {
                    self.values.insert(Sign::FellFirst(who(state, actor)), 1);
                }
                if let Some((by, cause)) =
                    self.last_blows.swap_remove(&actor).filter(|_| team == Team::Party)
                {
                    self.values.insert(Sign::Felled(by, cause), 1);
                }
            }
            _ => {}
        }
    }
}
