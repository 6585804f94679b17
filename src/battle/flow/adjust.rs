//! Changes to a battle from outside its rules, to ask "what if".

use super::{Battle, Flow};
use crate::battle::limits::MAX_LENGTH;
use crate::battle::rules::{StatusKind, Write, cell};
use crate::battle::time::{TICKS_PER_SECOND, Time};
use crate::battle::{ActorId, Fault, MoveId, Rules, StatId, StatusId};
use crate::formula::{Number, unknown};
use crate::project::model::{CooldownUnit, Counts};

/// One change to a battle: the round, or something about one actor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Adjustment(Change);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Change {
    Round(u32),
    Stat { actor: String, id: StatId, value: i64 },
    Status { actor: String, id: StatusId, value: Time },
    Stacks { actor: String, id: StatusId, count: i64 },
    Cooldown { actor: String, id: MoveId, left: Time },
    Used { actor: String, id: MoveId, times: i64 },
    Actions { actor: String, count: i64 },
    Position { actor: String, place: i64 },
}

impl Adjustment {
    /// The change that sets `key` to `value`. The key is `round`, or an actor's label, a dot and a
    /// name: `rat#2.hp`. A status's value is its time left, and a rolling window gains the value.
    /// The name can also be `actions_left`, `position`, `stacks.STATUS`, `cooldown.MOVE`, or
    /// `history.MOVE`, which adds that many uses as its latest actions.
    ///
    /// Rules from [`Rules::compile_whole`] know every status and stat of the project.
    pub fn new(rules: &Rules, key: &str, value: &Number) -> Result<Self, String> {
        let refusal = || format!("`{key}` can't hold {value}");
        let whole = |scale: i64| {
            value.times(&scale.into()).ok().and_then(|cell| cell.to_integer()).ok_or_else(refusal)
        };
        let Some((actor, name)) = key.split_once('.') else {
            return match (key, whole(1)?) {
                ("round", round @ 1..=MAX_LENGTH) => Ok(Self(Change::Round(round as u32))),
                ("round", _) => Err(format!("`round` must be from 1 to {MAX_LENGTH}")),
                _ => Err(unknown("state", key, ["round"]) + " (write `round`, or `actor.stat`)"),
            };
        };
        let actor = actor.strip_suffix("#1").unwrap_or(actor).to_owned();
        if let Some(id) = rules.stat_ids().find(|&id| &*rules.stat(id).id == name) {
            return Ok(Self(Change::Stat { actor, id, value: whole(rules.stats[id].scale)? }));
        }
        let time = |is_seconds: bool| {
            let ticks = value.times(&TICKS_PER_SECOND.into()).ok().filter(|_| is_seconds);
            ticks.map_or_else(
                || whole(1).map(Time::whole),
                |it| Time::of_ticks(&it).ok_or_else(refusal),
            )
        };
        let within =
            |low, high| whole(1).ok().filter(|it| (low..=high).contains(it)).ok_or_else(refusal);
        let status = |name: &str| rules.status_ids().find(|&id| &*rules.status(id).id == name);
        let statuses = || rules.status_ids().map(|id| &*rules.status(id).id);
        let known_move = |name: &str| {
            let known = rules.move_ids().map(|id| &*rules.move_label(id).id);
            rules.find_move(name).ok_or_else(|| unknown("move in this encounter", name, known))
        };
        Ok(Self(match (status(name), name.split_once('.').unwrap_or((name, ""))) {
            (Some(id), _) => {
                let status = &rules.statuses[id];
                let is_timed = status.kind == StatusKind::Timed && status.counts == Counts::Time;
                Change::Status { actor, id, value: time(is_timed && rules.is_on_clock())? }
            }
            (_, ("stacks", name)) => {
                let id = status(name).ok_or_else(|| unknown("status", name, statuses()))?;
                let bounds =
                    rules.statuses[id].stacking.ok_or(format!("`{name}` doesn't stack"))?;
                Change::Stacks { actor, id, count: within(bounds.min, bounds.max)? }
            }
            (_, ("cooldown", _)) if *value < Number::ZERO => return Err(refusal()),
            (_, ("cooldown", name)) => {
                let left = time(rules.turns.cooldowns == CooldownUnit::Seconds)?;
                Change::Cooldown { actor, id: known_move(name)?, left }
            }
            (_, ("history", name)) => {
                Change::Used { actor, id: known_move(name)?, times: within(0, MAX_LENGTH)? }
            }
            (_, ("actions_left", "")) => Change::Actions { actor, count: within(0, MAX_LENGTH)? },
            (_, ("position", "")) => Change::Position { actor, place: within(1, MAX_LENGTH)? },
            _ => {
                let stats = rules.stat_ids().map(|id| &*rules.stat(id).id);
                let known = stats.chain(statuses()).chain(["actions_left", "position", "history"]);
                return Err(unknown("stat or status", name, known));
            }
        }))
    }

    /// Whether it has to wait until the round's actions are handed out.
    pub(super) fn sets_actions(&self) -> bool {
        matches!(self.0, Change::Actions { .. })
    }

    /// The status, tag or item that it sets, if it sets one.
    pub(in crate::battle) fn status(&self) -> Option<StatusId> {
        if let Change::Status { id, .. } | Change::Stacks { id, .. } = self.0 {
            Some(id)
        } else {
            None
        }
    }

    /// The value that this gives a stat in place of rolling it. HP is left out, since a change to
    /// it is about current HP and not the maximum.
    pub(super) fn roll_for(
        &self,
        battle: &Battle<'_>,
        actor: ActorId,
        stat: StatId,
    ) -> Option<i64> {
        match &self.0 {
            Change::Stat { actor: label, id, value } if *id == stat && stat != StatId::HP => {
                (battle.state.label(battle.rules, actor) == *label).then_some(*value)
            }
            _ => None,
        }
    }
}

impl Battle<'_> {
    /// Changes the battle between steps. HP at or below 0 fells an actor, with no hooks, and HP
    /// above 0 stands a fallen one up.
    pub(crate) fn adjust(&mut self, change: &Adjustment) -> Result<(), Fault> {
        self.guarded(|battle| {
            battle.apply_adjustment(change)?;
            if !battle.state.is_standing(battle.state.acting) {
                battle.state.acting = ActorId::NOBODY;
            }
            battle.end_if_decided()
        })
        .map(drop)
    }

    pub(super) fn labelled(&mut self, label: &str) -> Flow<ActorId> {
        self.state.find(self.rules, label).ok_or_else(|| {
            let known: Vec<String> =
                self.present().iter().map(|&a| self.state.label(self.rules, a)).collect();
            self.act_as(ActorId::NOBODY, ActorId::NOBODY);
            self.fail(unknown("actor in this encounter", label, known.iter().map(String::as_str)))
        })
    }

    pub(super) fn apply_adjustment(&mut self, change: &Adjustment) -> Flow {
        match &change.0 {
            Change::Round(round) => {
                self.state.round = *round;
                if self.rules.is_on_clock() {
                    self.state.now = Time::whole(i64::from(round - 1) * TICKS_PER_SECOND);
                }
                Ok(())
            }
            Change::Stat { actor, id, value } => {
                let actor = self.labelled(actor)?;
                self.act_as(actor, actor);
                if *id == StatId::HP {
                    self.force_hp(actor, *value)
                } else {
                    self.change(actor, *id, Write::Set, *value)
                }
            }
            Change::Status { actor, id, value } => {
                let (actor, status) = (self.labelled(actor)?, &self.rules.statuses[*id]);
                self.act_as(actor, actor);
                if status.kind == StatusKind::Timed {
                    let stacks = self.state.get(actor, status.flag);
                    self.give_afresh(
                        actor,
                        *id,
                        value.clone(),
                        if stacks == 0 { 1 } else { stacks },
                    )
                } else {
                    self.state.set_flag(actor, status, value.ticks.max(0));
                    Ok(())
                }
            }
            Change::Stacks { actor, id, count } => {
                let (actor, status) = (self.labelled(actor)?, &self.rules.statuses[*id]);
                self.act_as(actor, actor);
                let now =
                    if status.counts == Counts::Time { self.state.now.clone() } else { Time::ZERO };
                let left = match self.state.time_in(actor, status.ends()) {
                    ends if !self.has(actor, *id) || ends == Time::NEVER => None,
                    ends => ends
                        .in_units(1)
                        .minus(&now.in_units(1))
                        .ok()
                        .and_then(|it| Time::of_ticks(&it)),
                };
                self.give_afresh(actor, *id, left.unwrap_or(Time::NEVER), *count)
            }
            Change::Cooldown { actor, id, left } => {
                let actor = self.labelled(actor)?;
                let is_timed = self.rules.turns.cooldowns == CooldownUnit::Seconds;
                let ready = if is_timed { self.state.now.plus(left) } else { left.clone() };
                self.rules.moves[*id]
                    .cooling
                    .inspect(|&at| self.state.set_time_in(actor, at, &ready));
                Ok(())
            }
            Change::Used { actor, id, times } => {
                let actor = self.labelled(actor)?;
                (0..*times).for_each(|_| self.remember_move(actor, Some(*id)));
                self.rules.moves[*id].uses.inspect(|&at| *self.state.at(actor, at) += times);
                Ok(())
            }
            Change::Actions { actor, count } => {
                let actor = self.labelled(actor)?;
                let can_act = self.state.is_standing(actor) && !self.state.is_benched(actor);
                *self.state.at(actor, cell::ACTIONS_LEFT) = if can_act { *count } else { 0 };
                Ok(())
            }
            Change::Position { actor, place } => {
                self.labelled(actor).map(|actor| self.shift(actor, place - self.state.place(actor)))
            }
        }
    }

    /// No hook can divert it.
    fn give_afresh(&mut self, actor: ActorId, id: StatusId, duration: Time, stacks: i64) -> Flow {
        self.end_status(actor, id, false)?;
        let is_held = self.state.is_standing(actor) && duration > Time::ZERO && stacks != 0;
        if is_held { self.give(actor, id, duration, stacks) } else { Ok(()) }
    }

    fn force_hp(&mut self, actor: ActorId, hp: i64) -> Flow {
        let has_fallen = self.state.is_fallen(actor);
        self.write(actor, StatId::HP, hp)?;
        if self.state.hp(actor) > 0 && has_fallen {
            self.set_standing(actor, true);
            return self.start_timers(actor);
        }
        if self.state.hp(actor) <= 0 && self.state.is_standing(actor) {
            self.set_standing(actor, false);
            self.drop_statuses(actor);
        }
        Ok(())
    }
}
