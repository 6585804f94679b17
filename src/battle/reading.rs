//! Reads single values of a battle, where whole snapshots would cost too much.

use std::sync::Arc;

use super::rules::{Choice, StatHome, cell, scaled};
use super::{ActorId, Battle, KindId, Paths, Rules, StatId, State, StatusId};
use crate::formula::Number;

/// A state, and the means to work out its modifiers.
pub(crate) struct StateReader<'a> {
    pub rules: &'a Rules,
    pub state: &'a State,
    /// Evaluating a modifier needs a battle, and so a state to borrow.
    copy: Option<State>,
}

impl<'a> StateReader<'a> {
    pub fn new(rules: &'a Rules, state: &'a State) -> Self {
        Self { rules: rules.at(state), state, copy: None }
    }

    /// A stat with its modifiers, a counter, a pool of the actor's side, or the sum of a window.
    pub fn stat(&mut self, actor: ActorId, id: StatId) -> Number {
        scaled(self.cell(actor, id), self.rules.stats[id].scale)
    }

    pub fn max_hp(&mut self, actor: ActorId) -> i64 {
        self.cell(actor, StatId::MAX_HP)
    }

    /// 1 if the actor has a status, a tag or an item. For one that stacks, its stacks, and for a set, its tier.
    pub fn status(&self, actor: ActorId, id: StatusId) -> i64 {
        self.state.get(actor, self.rules.statuses[id].flag)
    }

    pub fn is_fallen(&self, actor: ActorId) -> bool {
        self.state.is_fallen(actor)
    }

    pub fn is_summoned(&self, actor: ActorId) -> bool {
        self.state.get(actor, cell::SUMMONER) != 0
    }

    /// Whether an actor is one of its side's group: it hasn't left, and can be aimed at.
    pub fn is_in_group(&self, actor: ActorId) -> bool {
        (self.state.is_standing(actor) || self.is_fallen(actor))
            && !self.rules.build_of(self.state, actor).is_untargetable
    }

    /// Which of its kind an actor is, from 1.
    pub fn number(&self, actor: ActorId) -> i64 {
        self.state.get(actor, cell::NUMBER)
    }

    /// The state with each timer set by its actor's present rate, as the next step will do.
    pub(super) fn at_present_rates(&mut self) -> &State {
        let copy = self.copy.get_or_insert_with(|| self.state.clone());
        Battle::new(self.rules, copy, &mut Paths::default(), &mut ()).catch_up_with_rates();
        copy
    }

    pub(super) fn cell(&mut self, actor: ActorId, id: StatId) -> i64 {
        let (rules, state, stat) = (self.rules, self.state, &self.rules.stats[id]);
        if let StatHome::Window { offset, size } = stat.home {
            let past = (1..=size).map(|back| state.get(actor, offset + back));
            return past.fold(0, i64::saturating_add);
        }
        let plain = state.cells[rules.address(state, actor, id)];
        if stat.additions.is_empty() && stat.factors.is_empty() {
            return plain;
        }
        let copy = self.copy.get_or_insert_with(|| state.clone());
        Battle::new(rules, copy, &mut Paths::default(), &mut ())
            .read_stat(actor, id)
            .unwrap_or(plain)
    }
}

impl ActorId {
    /// Whether it is an actor, and not the stand-in for nobody.
    pub(crate) fn is_someone(self) -> bool {
        self != Self::NOBODY
    }
}

impl Rules {
    /// The kinds of actor that a side lines up or a rule can summon. One may come more than once.
    pub(crate) fn fielded(&self) -> impl Iterator<Item = KindId> {
        self.builds.0.iter().map(|build| build.kind)
    }

    pub(crate) fn is_pool(&self, id: StatId) -> bool {
        matches!(self.stats[id].home, StatHome::Pool(_))
    }

    /// The names of the phases that the encounter can reach, sorted.
    pub(crate) fn phases(&self) -> Vec<Arc<str>> {
        let hooks = self.hooks.iter().flat_map(|hooks| hooks.own.iter().chain(&hooks.watching));
        let hooks = hooks.chain(self.pulses.iter().map(|pulse| &pulse.hook));
        let mut phases: Vec<_> = hooks.filter_map(|hook| hook.phase.clone()).collect();
        phases.extend(self.brain_rules.0.iter().filter_map(|rule| match &rule.choice {
            Choice::Phase { name, .. } => Some(name.clone()),
            _ => None,
        }));
        phases.sort();
        phases.dedup();
        phases
    }
}
