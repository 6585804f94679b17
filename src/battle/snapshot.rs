//! An actor's condition at one moment, in the project's own words.

use super::rules::Order;
use super::rules::{Offset, StatHome, StatRole, StatusKind, cell, scaled};
use super::state::Alarm;
use super::time::{TICKS_PER_SECOND, Time};
use super::{ActorId, MoveId, Rules, StatId, State, StateReader, StatusId, Team};
use crate::formula::Number;
use crate::project::model::{CooldownUnit, Counts};

/// Whether an actor is in the fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Presence {
    /// It can act.
    Standing,
    /// It has no HP, and can be revived.
    Fallen,
    /// It has left for good.
    Gone,
}

/// A status that an actor has.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StatusSnapshot {
    /// Which one.
    pub id: StatusId,
    /// The rounds or turns left, or on a clock the time at which it ends. `None` lasts until removed.
    pub ends: Option<Number>,
    /// Whether its duration counts turns.
    pub counts_turns: bool,
    /// How many stacks, if it stacks.
    pub stacks: Option<i64>,
}

/// An actor's condition at one moment.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ActorSnapshot {
    /// Whether it is in the fight.
    pub presence: Presence,
    /// Whether it is in no group, as a turret might be.
    pub is_untargetable: bool,
    /// Whether it waits on the bench.
    pub is_benched: bool,
    /// Its place in its side's line, from 1, if it is in one and the rules have a use for it.
    pub position: Option<i64>,
    /// The move that it has chosen and is yet to play.
    pub planned: Option<MoveId>,
    /// On a gauge, the time at which its next turn is due at its present rate.
    pub next_turn: Option<Number>,
    /// Its HP.
    pub hp: i64,
    /// Its maximum HP, with modifiers.
    pub max_hp: i64,
    /// Its actions left in this round.
    pub actions_left: i64,
    /// The other stats that it was given or has changed, with modifiers.
    pub stats: Vec<(StatId, Number)>,
    /// Its counters, and the sum of each rolling window that holds anything.
    pub counters: Vec<(StatId, Number)>,
    /// Its statuses.
    pub statuses: Vec<StatusSnapshot>,
    /// Its tags, items and set bonuses.
    pub marks: Vec<StatusId>,
    /// Its moves that are cooling down: the actions or rounds left, or the time on the clock at
    /// which each is ready. See [`Rules::cooldown_unit`].
    pub cooldowns: Vec<(MoveId, Number)>,
}

impl State {
    /// The condition of each of `actors`.
    pub fn snapshots(&self, rules: &Rules, actors: &[ActorId]) -> Vec<ActorSnapshot> {
        let (rules, mut reading) = (rules.at(self), StateReader::new(rules, self));
        actors.iter().map(|&actor| self.snapshot(rules, actor, &mut reading)).collect()
    }

    /// The pools of a side.
    pub fn pools(&self, rules: &Rules, team: Team) -> Vec<(StatId, Number)> {
        let rules = rules.at(self);
        (rules.stat_ids())
            .filter_map(|id| {
                let stat = &rules.stats[id];
                let StatHome::Pool(offset) = stat.home else { return None };
                let value = self.cells[(rules.globals + offset) as usize + team as usize];
                let is_given = rules.sides[team as usize].pools.iter().any(|pool| pool.0 == id);
                (is_given || value != 0).then(|| (id, scaled(value, stat.scale)))
            })
            .collect()
    }

    fn snapshot(
        &self,
        rules: &Rules,
        actor: ActorId,
        reading: &mut StateReader<'_>,
    ) -> ActorSnapshot {
        let build = rules.build_of(self, actor);
        let (mut stats, mut counters) = (Vec::new(), Vec::new());
        for id in rules.stat_ids().filter(|id| ![StatId::HP, StatId::MAX_HP].contains(id)) {
            let stat = &rules.stats[id];
            match (stat.home, build.roles.iter().find(|role| role.0 == id)) {
                (StatHome::Pool(_), _) => {}
                (StatHome::Window { offset, .. }, _) if self.get(actor, offset) == 0 => {}
                (StatHome::Window { .. }, _) | (_, Some((_, StatRole::Counter))) => {
                    counters.push((id, reading.stat(actor, id)));
                }
                (StatHome::Own(_), role) => {
                    let current = reading.cell(actor, id);
                    if role.is_some() || current != stat.default {
                        stats.push((id, scaled(current, stat.scale)));
                    }
                }
            }
        }
        let held =
            || rules.status_ids().filter(|&id| self.get(actor, rules.statuses[id].flag) != 0);
        let is_mark = |id: &StatusId| rules.statuses[*id].kind == StatusKind::Mark;
        let is_timed = |id: &StatusId| rules.statuses[*id].kind == StatusKind::Timed;
        let mut statuses: Vec<StatusId> = held().filter(is_timed).collect();
        statuses.sort_by_key(|&id| rules.statuses[id].rank);
        ActorSnapshot {
            presence: match (self.is_standing(actor), self.is_fallen(actor)) {
                (true, _) => Presence::Standing,
                (false, true) => Presence::Fallen,
                (false, false) => Presence::Gone,
            },
            is_untargetable: build.is_untargetable,
            is_benched: self.is_benched(actor),
            position: (rules.has_lines && self.is_fighting(actor)).then(|| self.place(actor)),
            planned: self.planned_move(actor),
            next_turn: matches!(rules.turns.order, Order::Clock { rate: Some(_), .. })
                .then(|| reading.at_present_rates().next_turn(rules, actor))
                .flatten(),
            hp: self.hp(actor),
            max_hp: reading.max_hp(actor),
            actions_left: self.get(actor, cell::ACTIONS_LEFT),
            stats,
            counters,
            statuses: statuses.into_iter().map(|id| self.status(rules, actor, id)).collect(),
            marks: held().filter(is_mark).collect(),
            cooldowns: (rules.move_ids())
                .filter_map(|id| Some((id, self.cooldown(rules, actor, rules.moves[id].cooling?)?)))
                .collect(),
        }
    }

    fn next_turn(&self, rules: &Rules, actor: ActorId) -> Option<Number> {
        let turn = self
            .timers
            .iter()
            .find(|it| it.actor == actor && matches!(it.alarm, Alarm::Turn(_)))?;
        (turn.at != Time::NEVER).then(|| self.in_run(&turn.at).in_units(rules.time_scale()))
    }

    fn status(&self, rules: &Rules, actor: ActorId, id: StatusId) -> StatusSnapshot {
        let status = &rules.statuses[id];
        let (ends, counts_turns) =
            (self.time_in(actor, status.ends()), status.counts != Counts::Time);
        let scale = if counts_turns { 1 } else { rules.time_scale() };
        let ends = (ends != Time::NEVER)
            .then(|| if counts_turns { ends } else { self.in_run(&ends) }.in_units(scale));
        StatusSnapshot { id, ends, counts_turns, stacks: self.stacks(rules, actor, id) }
    }

    /// An actor's stacks of a status, if it is one that stacks.
    pub(crate) fn stacks(&self, rules: &Rules, actor: ActorId, id: StatusId) -> Option<i64> {
        rules.statuses[id].stacking.map(|_| self.get(actor, rules.statuses[id].flag))
    }

    fn cooldown(&self, rules: &Rules, actor: ActorId, offset: Offset) -> Option<Number> {
        let held = self.get(actor, offset);
        match rules.turns.cooldowns {
            CooldownUnit::Seconds => {
                let ready = self.time_in(actor, offset);
                (ready > self.now).then(|| self.in_run(&ready).in_units(TICKS_PER_SECOND))
            }
            // The cell also counts the action or round that is running.
            CooldownUnit::Actions if self.acting != actor => (held > 0).then(|| held.into()),
            _ => (held > 1).then(|| (held - 1).into()),
        }
    }
}
