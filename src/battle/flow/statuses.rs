//! Gives and ends statuses.

use smallvec::SmallVec;

use super::{Battle, Flow};
use crate::battle::rules::{Held, Moment, Stacking, cell};
use crate::battle::state::{Alarm, Timer};
use crate::battle::time::Time;
use crate::battle::{ActorId, Event, Incoming, StatId, StatusId};
use crate::project::model::{Again, Counts};

impl Battle<'_> {
    #[inline]
    pub(in crate::battle) fn has(&self, actor: ActorId, id: StatusId) -> bool {
        self.state.get(actor, self.rules.statuses[id].flag) != 0
    }

    /// Gives a status, unless a hook diverts it.
    #[inline(always)]
    pub(in crate::battle) fn offer(
        &mut self,
        actor: ActorId,
        id: StatusId,
        duration: Option<Time>,
        stacks: i64,
    ) -> Flow {
        let duration = duration.unwrap_or(Time::NEVER);
        if !self.state.is_standing(actor) || duration <= Time::ZERO || stacks == 0 {
            return Ok(());
        }
        let hooks = &self.rules.hooks[Moment::BeforeStatus as usize];
        let only_takes =
            stacks < 0 && self.rules.statuses[id].stacking.is_some_and(|it| it.min == 0);
        if only_takes || hooks.own.is_empty() && hooks.watching.is_empty() {
            return self.give(actor, id, duration, stacks);
        }
        self.offer_to_hooks(actor, id, duration, stacks)
    }

    fn offer_to_hooks(
        &mut self,
        actor: ActorId,
        id: StatusId,
        duration: Time,
        stacks: i64,
    ) -> Flow {
        let (by, outer) = (self.credited(), self.incoming.replace(id));
        let hooks = |battle: &mut Self| battle.fire(Moment::BeforeStatus, actor, by);
        let receiver = self.contest(Incoming::Status(id), actor, hooks)?;
        self.incoming = outer;
        let receiver = receiver.filter(|&it| self.state.is_standing(it));
        receiver.map_or(Ok(()), |actor| self.give(actor, id, duration, stacks))
    }

    pub(super) fn give(
        &mut self,
        actor: ActorId,
        id: StatusId,
        duration: Time,
        stacks: i64,
    ) -> Flow {
        let (status, by, had) = (&self.rules.statuses[id], self.credited(), self.has(actor, id));
        if !self.is_plain && status.stacking.is_none() && stacks > 0 && !self.rules.is_on_clock() {
            // In rounds, no time has a fraction or a timer.
            let left = self.state.at(actor, status.ends());
            *left = match status.again {
                Again::KeepLonger if had => duration.ticks.max(*left),
                Again::Extend if had => duration.ticks.saturating_add(*left),
                _ => duration.ticks,
            };
            self.state.set_flag(actor, status, 1);
            *self.state.at(actor, status.source()) = by.0.into();
            self.tell(|| Event::StatusGiven { actor, by, status: id });
            return self.follow_modifiers(actor);
        }
        // Rounds and turns count down in the cell, so for them the clock stays at 0.
        let is_timed = self.rules.is_on_clock() && status.counts == Counts::Time;
        let new_end = if is_timed { self.state.now.plus(&duration) } else { duration.clone() };
        let old_end = self.state.time_in(actor, status.ends());
        let renewed = match status.again {
            Again::KeepLonger if had => old_end.clone().max(new_end.clone()),
            Again::Extend if had => old_end.plus(&duration),
            _ => new_end.clone(),
        };
        let (count, end, alarm_at) = match status.stacking {
            None => (1, renewed.clone(), renewed),
            Some(stacking) if stacking.has_own_timers => {
                let (count, end) = self.add_layer(actor, id, stacks, new_end.clone())?;
                (count, end, new_end)
            }
            Some(Stacking { min, max, .. }) => {
                let count =
                    self.state.get(actor, status.flag).saturating_add(stacks).clamp(min, max);
                // Stacks that only weaken what it has don't make that last longer.
                let end = if count.signum() == stacks.signum() { renewed } else { old_end.clone() };
                (count, end.clone(), end)
            }
        };
        if count == 0 {
            return self.end_status(actor, id, false);
        }
        self.state.set_flag(actor, status, count);
        self.state.set_time_in(actor, status.ends(), &end);
        if count.signum() != stacks.signum() {
            self.tell(|| Event::StacksFell { actor, status: id, ran_out: false });
            return self.follow_modifiers(actor);
        }
        *self.state.at(actor, status.source()) = by.0.into();
        if is_timed && alarm_at != Time::NEVER && alarm_at != old_end {
            let alarm = Alarm::Expiry(status.rank.1 as u32, id);
            self.state.schedule(Timer { at: alarm_at, alarm, actor });
        }
        if self.rules.is_on_clock() && !had {
            status.pulses.iter().try_for_each(|&pulse| self.schedule_pulse(actor, pulse))?;
        }
        self.tell(|| Event::StatusGiven { actor, by, status: id });
        self.follow_modifiers(actor)
    }

    #[inline]
    pub(in crate::battle) fn end_status(
        &mut self,
        actor: ActorId,
        id: StatusId,
        ran_out: bool,
    ) -> Flow {
        if !self.has(actor, id) {
            return Ok(());
        }
        self.drop_status(actor, id);
        self.tell(|| Event::StatusEnded { actor, status: id, ran_out });
        self.follow_modifiers(actor)
    }

    /// The first timed status that an actor has from `position` on in their order, which then
    /// moves past it.
    #[inline(always)]
    fn next_timed(&self, actor: ActorId, position: &mut usize) -> Option<StatusId> {
        loop {
            if !self.is_plain {
                let held = (self.state.get(actor, cell::HELD) & self.rules.any_timed.0) as u64;
                *position +=
                    (held >> (*position).min(Held::LAST_POSITION)).trailing_zeros() as usize;
            }
            let &(id, flag) = self.rules.timed.get(*position)?;
            *position += 1;
            if self.state.get(actor, flag) != 0 {
                return Some(id);
            }
        }
    }

    pub(in crate::battle) fn end_statuses(&mut self, actor: ActorId) -> Flow {
        let mut position = 0;
        while let Some(id) = self.next_timed(actor, &mut position) {
            self.end_status(actor, id, false)?;
        }
        Ok(())
    }

    /// Ends them with no word of it, as at a fall.
    pub(super) fn drop_statuses(&mut self, actor: ActorId) {
        let mut position = 0;
        while let Some(id) = self.next_timed(actor, &mut position) {
            self.drop_status(actor, id);
        }
    }

    fn drop_status(&mut self, actor: ActorId, id: StatusId) {
        let status = &self.rules.statuses[id];
        self.state.set_flag(actor, status, 0);
        self.state.set_time_in(actor, status.ends(), &Time::ZERO);
        *self.state.at(actor, status.source()) = 0;
        if !self.state.layers.is_empty() {
            self.state.layers.retain(|layer| (layer.actor, layer.status) != (actor, id));
        }
        for &pulse in &status.pulses {
            self.state.set_time_in(actor, self.rules.pulses[pulse as usize].due, &Time::ZERO);
        }
    }

    /// Catches up with modifiers that have come or gone.
    #[inline(always)]
    pub(super) fn follow_modifiers(&mut self, actor: ActorId) -> Flow {
        self.wake(actor)?;
        let max_hp = &self.rules.stats[StatId::MAX_HP];
        if max_hp.additions.is_empty() && max_hp.factors.is_empty() {
            Ok(())
        } else {
            self.refit_hp(actor)
        }
    }

    /// Takes a round off each of an actor's statuses that count rounds.
    #[inline]
    pub(super) fn wear_off(&mut self, actor: ActorId) -> Flow {
        let mut position = 0;
        while let Some(id) = self.next_timed(actor, &mut position) {
            let counts = self.rules.statuses[id].counts;
            if matches!(counts, Counts::Time | Counts::RoundsThenTurn) {
                self.count_down(actor, id);
            }
            if counts == Counts::Time {
                self.run_out(actor, id, &Time::ZERO)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn count_down(&mut self, actor: ActorId, id: StatusId) {
        let lower = |left: &mut i64| *left -= i64::from((1..Time::NEVER.ticks).contains(left));
        lower(self.state.at(actor, self.rules.statuses[id].ends()));
        let layers = self.state.layers.iter_mut().filter(|it| (it.actor, it.status) == (actor, id));
        layers.for_each(|layer| lower(&mut layer.ends.ticks));
    }

    /// Ends a status, or those of its stacks, whose time is up by `now`.
    #[inline(always)]
    pub(super) fn run_out(&mut self, actor: ActorId, id: StatusId, now: &Time) -> Flow {
        let ends = self.rules.statuses[id].ends();
        if self.state.get(actor, ends) <= now.ticks && self.state.time_in(actor, ends) <= *now {
            self.end_status(actor, id, true)
        } else if self.state.layers.is_empty() {
            Ok(())
        } else {
            self.shed_layers(actor, id, now)
        }
    }

    /// Each status that counts the turns of `actor`, with its holder.
    #[inline(always)]
    fn counted_by(&self, actor: ActorId) -> SmallVec<[(ActorId, StatusId); 4]> {
        let (mut counted, state) = (SmallVec::new(), &self.state);
        for &id in &self.rules.turn_counted {
            let status = &self.rules.statuses[id];
            match status.counts {
                Counts::Time
                | Counts::HolderTurns
                | Counts::HolderTurnStarts
                | Counts::RoundsThenTurn => {
                    if state.get(actor, status.flag) != 0 && state.roster.contains(&actor) {
                        counted.push((actor, id));
                    }
                }
                Counts::SourceTurns | Counts::SourceTurnStarts => {
                    for &holder in &state.roster {
                        if state.get(holder, status.flag) != 0
                            && state.actor_in(holder, status.source()) == actor
                        {
                            counted.push((holder, id));
                        }
                    }
                }
            }
        }
        counted
    }

    /// A turn is taken off as it starts, so that one under way doesn't count for a new status.
    #[inline(always)]
    pub(super) fn count_turn(&mut self, actor: ActorId) {
        if self.may_hold(actor, self.rules.any_turn_counted) {
            self.count_own_turn(actor);
        }
    }

    fn count_own_turn(&mut self, actor: ActorId) {
        for &(holder, id) in &self.counted_by(actor) {
            if self.rules.statuses[id].counts != Counts::RoundsThenTurn {
                self.count_down(holder, id);
            }
        }
    }

    /// Ends the statuses whose last turn this is: as it starts, or else as it ends.
    #[inline(always)]
    pub(super) fn end_counted(&mut self, actor: ActorId, is_starting: bool) -> Flow {
        match self.may_hold(actor, self.rules.any_turn_counted) {
            true => self.end_due(actor, is_starting),
            false => Ok(()),
        }
    }

    fn end_due(&mut self, actor: ActorId, is_starting: bool) -> Flow {
        for &(holder, id) in &self.counted_by(actor) {
            let is_due = match self.rules.statuses[id].counts {
                Counts::HolderTurnStarts | Counts::SourceTurnStarts => true,
                Counts::Time | Counts::HolderTurns | Counts::SourceTurns => !is_starting,
                Counts::RoundsThenTurn => {
                    !is_starting && self.state.get(actor, cell::ACTIONS_LEFT) == 0
                }
            };
            if is_due {
                self.run_out(holder, id, &Time::ZERO)?;
            }
        }
        Ok(())
    }

    /// The turns of one who is out would never come.
    #[inline]
    pub(super) fn end_statuses_counted_by(&mut self, actor: ActorId) -> Flow {
        if self.rules.turn_counted.is_empty() {
            return Ok(());
        }
        for (holder, id) in self.counted_by(actor) {
            if self.state.time_in(holder, self.rules.statuses[id].ends()) != Time::NEVER {
                self.end_status(holder, id, true)?;
            }
        }
        Ok(())
    }
}
