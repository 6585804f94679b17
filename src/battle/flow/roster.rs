//! Actors entering, standing up and leaving, and the end that follows.

use super::{Actors, Adjustment, Battle, Flow, Part};
use crate::battle::chance::mix;
use crate::battle::limits::{MAX_ACTORS_IN_BATTLE, MAX_ACTORS_ON_SIDE};
use crate::battle::rules::{Base, BuildId, Moment, Offset, Summon, cell};
use crate::battle::state::{Alarm, Timer};
use crate::battle::time::Time;
use crate::battle::{ActorId, Event, Outcome, StatId, Team};
use crate::project::model::Reach;

impl Battle<'_> {
    /// Brings in both starting line-ups. `fixed` stands in for rolled stats.
    #[inline(never)]
    pub(super) fn open(&mut self, fixed: &[Adjustment]) -> Flow {
        for team in Team::BOTH {
            self.enter_wave(team, fixed)?;
        }
        self.begin()
    }

    /// Starts the battle for those who have entered.
    pub(super) fn begin(&mut self) -> Flow {
        self.state.round = 1;
        self.tell(|| Event::Opened);
        self.start_fight()
    }

    pub(super) fn start_fight(&mut self) -> Flow {
        self.enter_stage()?;
        self.start(&self.present())?;
        if self.rules.is_on_clock() { Ok(()) } else { self.start_round() }
    }

    #[inline(never)]
    pub(super) fn send_wave(&mut self, team: Team) -> Flow {
        // A fault within a fall leaves a beaten side behind, with no wave to send.
        self.end_if_decided()?;
        let entered = self.enter_wave(team, &[])?;
        let wave = self.state.waves[team as usize];
        self.tell(|| Event::WaveEntered { team, wave });
        self.start(&entered)
    }

    /// The side's fallen make way for its next wave.
    pub(super) fn enter_wave(&mut self, team: Team, fixed: &[Adjustment]) -> Flow<Actors> {
        for fallen in Actors::from_slice(self.state.members(team)) {
            if !self.state.is_standing(fallen) {
                self.remove(fallen);
            }
        }
        let wave = &self.rules.sides[team as usize].waves[self.state.waves[team as usize] as usize];
        self.state.waves[team as usize] += 1;
        let mut entered = Actors::new();
        for &(build, key) in wave {
            let actor = self.add_row(build, team, self.key_in_stage(key))?;
            self.begin_stream(actor, Part::Entry);
            self.roll_stats(actor, fixed)?;
            entered.push(actor);
            self.meet_after(Part::Entry, actor, &[])?;
        }
        Ok(entered)
    }

    pub(super) fn start(&mut self, entered: &[ActorId]) -> Flow {
        for &actor in entered {
            self.act_as(actor, actor);
            self.begin_stream(actor, Part::TurnStart);
            self.start_timers(actor)?;
            self.fire(Moment::BattleStart, actor, actor)?;
        }
        self.end_if_decided()
    }

    pub(super) fn add_row(&mut self, id: BuildId, team: Team, key: u64) -> Flow<ActorId> {
        let build = &self.rules.builds[id];
        let position =
            (self.state.cells.len() - self.rules.blank_cells.len()) / self.rules.row_size;
        if self.state.members(team).len() >= MAX_ACTORS_ON_SIDE || position >= MAX_ACTORS_IN_BATTLE
        {
            return Err(self.fail(format!(
                "actors enter without end: a side can hold {MAX_ACTORS_ON_SIDE} at once, and a \
                 battle {MAX_ACTORS_IN_BATTLE} in all"
            )));
        }
        let actor = ActorId(self.state.cells.len() as Offset);
        self.state.cells.extend_from_slice(&build.row);
        let (globals, named) = (self.actor(Base::Globals), self.rules.kinds[build.kind].named);
        let namesake = self.state.actor_in(globals, named);
        if !self.state.is_standing(namesake) && self.state.get(namesake, cell::FALLEN) == 0 {
            *self.state.at(globals, named) = actor.0.into();
        }
        *self.state.at(globals, named + 1) += 1;
        self.take_place(actor, team, [self.state.get(globals, named + 1), position as i64], key);
        Ok(actor)
    }

    /// Puts an actor whose row is fresh at the end of its side.
    pub(super) fn take_place(
        &mut self,
        actor: ActorId,
        team: Team,
        [number, position]: [i64; 2],
        key: u64,
    ) {
        self.state.enlist(actor, team);
        *self.state.at(actor, cell::NUMBER) = number;
        *self.state.at(actor, cell::TEAM) = team as i64;
        *self.state.at(actor, cell::POSITION) = position;
        *self.state.at(actor, cell::LINE) = position;
        *self.state.at(actor, cell::KEY) = key as i64;
        // A newcomer who is granted an action goes after those who began the round.
        *self.state.at(actor, cell::INITIATIVE) = i64::MAX;
        self.set_standing(actor, true);
        self.grant_bonuses(actor, team);
    }

    #[inline]
    fn grant_bonuses(&mut self, actor: ActorId, team: Team) {
        for earner in Team::BOTH {
            for bonus in &self.rules.sides[earner as usize].bonuses {
                let reaches = match bonus.reach {
                    Reach::Tagged => earner == team && self.has(actor, bonus.tag),
                    Reach::Allies => earner == team,
                    Reach::Foes => earner != team,
                };
                if reaches {
                    self.state.set_flag(actor, &self.rules.statuses[bonus.status], bonus.tier);
                }
            }
        }
    }

    pub(super) fn roll_stats(&mut self, actor: ActorId, fixed: &[Adjustment]) -> Flow {
        let build = self.rules.build_of(&self.state, actor);
        let outer = self.bind(Base::User, actor);
        for (id, code) in &build.rolled {
            let given = fixed.iter().find_map(|change| change.roll_for(self, actor, *id));
            let value = given.map_or_else(|| self.whole(code), Ok)?;
            let address = self.rules.address(&self.state, actor, *id);
            self.state.cells[address] = value;
        }
        for (flag, test) in &build.rolled_marks {
            *self.state.at(actor, *flag) |= i64::from(self.is_true(test)?);
        }
        let hp = if build.starts_full {
            self.stat(actor, StatId::MAX_HP)?
        } else {
            self.state.hp(actor)
        };
        self.write(actor, StatId::HP, hp)?;
        for &(id, _) in build.roles.iter().filter(|role| self.rules.stats[role.0].is_limited) {
            self.write(actor, id, self.state.cells[self.rules.address(&self.state, actor, id)])?;
        }
        if self.state.hp(actor) <= 0 {
            self.set_standing(actor, false);
        }
        self.bind(Base::User, outer);
        Ok(())
    }

    pub(in crate::battle) fn summon_all(
        &mut self,
        summon: &Summon,
        on_entry: impl Fn(&mut Self) -> Flow,
    ) -> Flow {
        let duration = summon.duration.as_ref().map(|code| self.wait(code)).transpose()?;
        (0..self.whole(&summon.count)?)
            .try_for_each(|_| self.summon(summon.build, duration.as_ref(), &on_entry))
    }

    #[inline(never)]
    fn summon(
        &mut self,
        build: BuildId,
        duration: Option<&Time>,
        on_entry: impl FnOnce(&mut Self) -> Flow,
    ) -> Flow {
        if duration.is_some_and(|duration| *duration <= Time::ZERO) {
            return self.spend(1);
        }
        let by = self.user();
        *self.state.at(by, cell::SUMMONS_MADE) += 1;
        let [key, number] = [cell::KEY, cell::SUMMONS_MADE].map(|at| self.state.get(by, at) as u64);
        let actor = self.add_row(build, self.state.team(by), mix(!key, number))?;
        *self.state.at(actor, cell::SUMMONER) = by.0.into();
        // One build serves all the arenas of the table.
        if self.rules.is_table
            && self.rules.builds[build].fixed.iter().all(|it| it.0 != cell::LEVEL)
        {
            *self.state.at(actor, cell::LEVEL) = self.state.get(by, cell::LEVEL);
        }
        self.roll_stats(actor, &[])?;
        match duration {
            Some(wait) if self.rules.is_on_clock() => {
                let at = self.state.now.plus(wait);
                self.state.schedule(Timer { at, alarm: Alarm::Departure, actor });
            }
            Some(rounds) => {
                *self.state.at(actor, cell::LAST_ROUND) =
                    (rounds.ticks - 1).saturating_add(self.state.round.into());
            }
            None => {}
        }
        self.tell(|| Event::Summoned { actor, by });
        self.with(Base::User, actor, |battle| battle.start_timers(actor))?;
        self.with(Base::Target, actor, on_entry)?;
        self.fire(Moment::BattleStart, actor, by)
    }

    pub(super) fn set_standing(&mut self, actor: ActorId, stands: bool) {
        let (side, counts) = (
            self.state.team(actor) as usize,
            !self.rules.build_of(&self.state, actor).is_untargetable,
        );
        let is_full =
            self.rules.sides[side].active.is_some_and(|it| self.state.fighting[side] >= it);
        self.seat(actor, stands && counts && !is_full, stands && counts && is_full);
        *self.state.at(actor, cell::STANDING) = stands.into();
        *self.state.at(actor, cell::FALLEN) = (!stands).into();
        // One who has a turn while fallen keeps it on standing up.
        if !stands || is_full {
            self.stop(actor);
        }
    }

    /// Puts an actor in the fight, on the bench, or in neither.
    #[inline]
    pub(super) fn seat(&mut self, actor: ActorId, fights: bool, is_benched: bool) {
        let (side, state) = (self.state.team(actor) as usize, &mut self.state);
        let fought = std::mem::replace(state.at(actor, cell::FIGHTING), fights.into());
        state.fighting[side] = state.fighting[side] + u32::from(fights) - fought as u32;
        let was_benched = std::mem::replace(state.at(actor, cell::BENCHED), is_benched.into());
        state.benched[side] = state.benched[side] + u32::from(is_benched) - was_benched as u32;
    }

    /// Takes away an actor's actions, plans and timers, but for those that run while it is out.
    pub(super) fn stop(&mut self, actor: ActorId) {
        *self.state.at(actor, cell::ACTIONS_LEFT) = 0;
        *self.state.at(actor, cell::PROMISED) = 0;
        if !self.state.plans.is_empty() {
            self.state.plans.retain(|plan| plan.actor != actor);
        }
        if self.state.timers.is_empty() {
            return;
        }
        let (is_fallen, has_turns) = (self.state.is_fallen(actor), self.has_fallen_turns(actor));
        let (pulses, is_benched) = (&self.rules.pulses, self.state.is_benched(actor));
        self.state.timers.retain(|timer| match timer.alarm {
            _ if timer.actor != actor => true,
            Alarm::Delayed => true,
            Alarm::Pulse(index) => is_fallen && pulses[index as usize].hook.runs_while_fallen,
            Alarm::Turn(_) => has_turns,
            Alarm::Expiry(..) | Alarm::Departure => is_benched,
            Alarm::ExtraTurn => false,
        });
    }

    #[inline(never)]
    pub(in crate::battle) fn revive(&mut self, wanted: i64) -> Flow {
        let (actor, by, cause) = (self.target(), self.credited(), self.context.cause);
        self.write(actor, StatId::HP, wanted.max(0))?;
        let hp = self.state.hp(actor);
        if hp > 0 {
            // Within the hooks of its fall, it still has them.
            self.drop_statuses(actor);
            self.set_standing(actor, true);
            self.tell(|| Event::Revived { actor, by, cause, hp });
            self.with(Base::User, actor, |battle| battle.start_timers(actor))?;
        }
        Ok(())
    }

    #[inline(never)]
    pub(in crate::battle) fn depart(&mut self, actor: ActorId, fled: bool) -> Flow {
        if !self.state.is_standing(actor) {
            return Ok(());
        }
        self.remove(actor);
        self.tell(|| Event::Left { actor, fled });
        self.end_statuses_counted_by(actor)?;
        self.end_if_decided()
    }

    pub(super) fn remove(&mut self, actor: ActorId) {
        if self.state.is_standing(actor) {
            self.set_standing(actor, false);
        }
        *self.state.at(actor, cell::FALLEN) = 0;
        self.stop(actor);
        self.state.strike_off(actor);
    }

    /// Ends the battle if a side has no one standing and no wave to come.
    pub(super) fn end_if_decided(&mut self) -> Flow {
        let [party_is_out, enemies_are_out] =
            Team::BOTH.map(|team| self.state.is_out(self.rules, team));
        // The hooks of a fall can still stand someone up.
        match (party_is_out, enemies_are_out) {
            _ if self.open_falls > 0 => Ok(()),
            (false, false) => Ok(()),
            (false, true) => Err(self.win_stage()),
            (true, false) => Err(self.end(Outcome::Loss)),
            (true, true) => Err(self.end(Outcome::Draw)),
        }
    }
}
