//! Changes to a battle from outside its rules, to ask "what if".

use super::{Battle, Decision, Flow, Halt, Part};
use crate::battle::limits::MAX_LENGTH;
use crate::battle::rules::{Amount, Code, Moment, StatusKind, Weights, Write, cell};
use crate::battle::time::{TICKS_PER_SECOND, Time};
use crate::battle::{ActorId, Fault, Rules, StatId, StatusId, Team};
use crate::formula::{Number, unknown};
use crate::project::Id;

/// One change to a battle: the round, or an actor's stat, counter, pool, status or tag.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Adjustment(Change);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Change {
    Round(u32),
    Stat { actor: String, id: StatId, value: i64 },
    Status { actor: String, id: StatusId, value: Time },
}

impl Adjustment {
    /// The change that sets `key` to `value`. The key is `round`, or an actor's label, a dot and a
    /// name: `rat#2.hp`. A status's value is its time left, and a rolling window gains the value.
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
        if let Some(id) = rules.status_ids().find(|&id| &*rules.status(id).id == name) {
            let is_timed = rules.statuses[id].kind == StatusKind::Timed;
            let value = if is_timed && rules.is_on_clock() {
                let ticks = value.times(&TICKS_PER_SECOND.into()).ok();
                ticks.and_then(|ticks| Time::of_ticks(&ticks)).ok_or_else(refusal)?
            } else {
                Time::whole(whole(1)?)
            };
            return Ok(Self(Change::Status { actor, id, value }));
        }
        let stats = rules.stat_ids().map(|id| &*rules.stat(id).id);
        let statuses = rules.status_ids().map(|id| &*rules.status(id).id);
        Err(unknown("stat or status", name, stats.chain(statuses)))
    }

    /// The status, tag or item that it sets, if it sets one.
    pub(in crate::battle) fn status(&self) -> Option<StatusId> {
        if let Change::Status { id, .. } = self.0 { Some(id) } else { None }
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

    /// After [`Battle::set_scene`], makes the changes, and plays only up to one actor's first
    /// decision of a round, with no one else having acted. Gives nothing if it has no action.
    pub(crate) fn first_decision(
        &mut self,
        label: &str,
        changes: &[Adjustment],
    ) -> Result<Option<Decision>, Fault> {
        let decided = self.guarded(|battle| {
            changes.iter().try_for_each(|change| battle.apply_adjustment(change))?;
            let actor = battle.labelled(label)?;
            if battle.rules.is_on_clock() && battle.state.is_standing(actor) {
                battle.take_turn(actor)?;
            } else if !battle.rules.is_on_clock() {
                battle.hand_out_actions()?;
                if battle.state.get(actor, cell::ACTIONS_LEFT) > 0 {
                    battle.open_turn(actor)?;
                }
            }
            (battle.state.acting == actor).then(|| battle.ask()).transpose()
        });
        Ok(decided?.flatten())
    }

    /// From a new state, works out a formula for one actor against its first foe, before anyone
    /// has acted. Gives the value and that foe's id.
    pub(in crate::battle) fn probe(
        &mut self,
        label: &str,
        code: &Code<Amount>,
    ) -> Option<(Number, Id)> {
        let read = self.guarded(|battle| {
            battle.line_up(label, &[])?;
            let user = battle.labelled(label)?;
            let is_foe = |actor: &ActorId| battle.state.team(*actor) != battle.state.team(user);
            let target = battle.present().iter().copied().find(is_foe).unwrap_or(user);
            battle.act_as(user, target);
            let id = battle.rules.kind(battle.state.kind(target)).id.clone();
            Ok((battle.number(code)?, id))
        });
        read.ok()?
    }

    /// From a new state, lines up both sides so that the actor is there, if the encounter has it.
    /// `changes` stand in for rolled stats. Gives false if the path has stopped to meet others.
    pub(crate) fn set_scene(&mut self, label: &str, changes: &[Adjustment]) -> Result<bool, Fault> {
        self.lets_paths_meet = true;
        let is_set = self.guarded(|battle| battle.line_up(label, changes))?.is_some();
        Ok(is_set || self.home.outcome.is_some())
    }

    /// Lets paths meet once `actor`, who is one of `actors`, has played its part of a step.
    #[inline(always)]
    pub(super) fn meet_after(&mut self, part: Part, actor: ActorId, actors: &[ActorId]) -> Flow {
        if !self.lets_paths_meet {
            return Ok(());
        }
        self.meet(0, part, [actor].iter().chain(actors).map(|actor| actor.0.into()))
    }

    /// How many choices this path has made, if paths can meet.
    pub(in crate::battle) fn choices_made(&self) -> Option<usize> {
        self.lets_paths_meet.then(|| self.chance.choices_made())
    }

    /// Lets those paths meet that have come to a table the same way, and draw from it again.
    pub(in crate::battle) fn meet_to_redraw(
        &mut self,
        before: Option<usize>,
        weights: &Weights,
        redraws: i64,
    ) -> Flow {
        let position = weights.values.iter().copied().chain([redraws as u64]);
        before.map_or(Ok(()), |shared| self.meet(shared, Part::Decision, position))
    }

    /// Stops a path that goes on just as others do: those with the same first `shared` choices, at
    /// the same `position` of `part`.
    #[cold]
    fn meet(&mut self, shared: usize, part: Part, position: impl Iterator<Item = u64>) -> Flow {
        let position: Vec<u64> = position.chain([part as u64]).collect();
        if self.chance.stops_at(shared, &position, &self.state) { Err(Halt) } else { Ok(()) }
    }

    fn line_up(&mut self, label: &str, changes: &[Adjustment]) -> Flow {
        let kind = label.split('#').next().unwrap_or(label);
        for team in Team::BOTH {
            // An actor of a later wave is met with its own wave.
            let is_wanted = |build| &*self.rules.kind(self.rules.builds[build].kind).id == kind;
            let waves = &self.rules.sides[team as usize].waves;
            let wave = waves.iter().position(|wave| wave.iter().any(|slot| is_wanted(slot.0)));
            self.state.waves[team as usize] = wave.unwrap_or(0) as u32;
            self.enter_wave(team, changes)?;
        }
        self.state.round = 1;
        for actor in self.present() {
            self.act_as(actor, actor);
            self.begin_stream(actor, Part::TurnStart);
            self.fire(Moment::BattleStart, actor, actor)?;
            self.meet_after(Part::TurnStart, actor, &[])?;
        }
        Ok(())
    }

    fn labelled(&mut self, label: &str) -> Flow<ActorId> {
        self.state.find(self.rules, label).ok_or_else(|| {
            let known: Vec<String> =
                self.present().iter().map(|&a| self.state.label(self.rules, a)).collect();
            self.act_as(ActorId::NOBODY, ActorId::NOBODY);
            self.fail(unknown("actor in this encounter", label, known.iter().map(String::as_str)))
        })
    }

    fn apply_adjustment(&mut self, change: &Adjustment) -> Flow {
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
                    self.end_status(actor, *id, false)?;
                    self.give(actor, *id, Some(value.clone()))
                } else {
                    self.state.set_flag(actor, status, value.ticks.max(0));
                    Ok(())
                }
            }
        }
    }

    fn force_hp(&mut self, actor: ActorId, hp: i64) -> Flow {
        let has_fallen = self.state.get(actor, cell::FALLEN) != 0;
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
