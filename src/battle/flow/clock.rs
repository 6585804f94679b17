//! Battles on a clock: time jumps from one timer to the next.

use super::{Battle, Flow, Part};
use crate::battle::limits::MAX_ACTIONS_IN_ROUND;
use crate::battle::rules::{Base, Offset, Order, cell};
use crate::battle::state::{Alarm, Timer};
use crate::battle::time::{TICKS_PER_SECOND, Time};
use crate::battle::{ActorId, Outcome};

impl Battle<'_> {
    /// Sets the timers of the user, who has just entered or stood up.
    pub(super) fn start_timers(&mut self, actor: ActorId) -> Flow {
        let Order::Clock { interval, first, .. } = &self.rules.turns.order else { return Ok(()) };
        if !self.state.is_standing(actor) || self.state.is_benched(actor) {
            return Ok(());
        }
        if !self.rules.turns.are_simple {
            // It may have had turns while it was down.
            self.take_wait(actor)?;
        }
        let interval = self.wait(interval)?;
        *self.state.at(actor, cell::DORMANT) = (interval <= Time::ZERO).into();
        if interval > Time::ZERO && !self.rules.build_of(&self.state, actor).is_passive {
            let wait = first.as_ref().map_or(Ok(interval), |first| self.wait(first))?;
            self.schedule_turn(actor, &wait.max(Time::ZERO))?;
        }
        for (index, pulse) in (0..).zip(&self.rules.pulses) {
            if self.state.get(actor, pulse.hook.flag) != 0 {
                self.schedule_pulse(actor, index)?;
            }
        }
        Ok(())
    }

    pub(super) fn schedule_pulse(&mut self, actor: ActorId, index: u32) -> Flow {
        let pulse = &self.rules.pulses[index as usize];
        let interval = self.with(Base::User, actor, |battle| battle.wait(&pulse.interval))?;
        if interval <= Time::ZERO {
            return Err(
                self.fail_at(pulse.interval.site(), "the seconds between runs must be above 0")
            );
        }
        let at = self.state.now.plus(&interval);
        self.state.set_time_in(actor, pulse.due, &at);
        self.state.schedule(Timer { at, alarm: Alarm::Pulse(index), actor });
        Ok(())
    }

    /// Extra turns come at once, and turns taken away are the next ones.
    pub(super) fn grant_turns(&mut self, actor: ActorId, count: i64) -> Flow {
        if count < 0 {
            let promised = self.state.at(actor, cell::PROMISED);
            *promised = promised.saturating_add(count);
            return Ok(());
        }
        let at = self.state.now.clone();
        let due_now = self.state.timers.iter().rev().take_while(|timer| timer.at == at).count();
        if count.saturating_add(due_now as i64) > MAX_ACTIONS_IN_ROUND.into() {
            return Err(
                self.fail(format!("an instant can hold {MAX_ACTIONS_IN_ROUND} actions at most"))
            );
        }
        let turn = Timer { at, alarm: Alarm::ExtraTurn, actor };
        (0..count).for_each(|_| self.state.schedule(turn.clone()));
        Ok(())
    }

    fn set_time(&mut self, now: Time) {
        if now > self.state.now {
            self.state.effort.actions_in_round = 0;
        }
        self.state.round = (now.ticks / TICKS_PER_SECOND + 1) as u32;
        self.state.now = now;
    }

    #[inline(never)]
    pub(super) fn run_timer(&mut self) -> Flow {
        self.follow_rates()?;
        let limit = Time::whole(self.rules.turns.limit);
        let Some(Timer { at, alarm, actor }) =
            self.state.timers.pop().filter(|next| next.at <= limit)
        else {
            self.set_time(limit);
            return Err(self.end(Outcome::Draw));
        };
        self.set_time(at);
        self.act_as(actor, actor);
        // A status that was renewed or removed leaves its timers behind, so each checks its cell.
        match alarm {
            Alarm::Pulse(index) => self.pulse(actor, index),
            Alarm::Delayed => self.run_delayed(&self.state.now.clone()),
            Alarm::Expiry(_, id) => self.run_out(actor, id, &self.state.now.clone()),
            Alarm::ExtraTurn => self.take_turn(actor),
            Alarm::Turn(_) => {
                self.begin_timer_stream(actor);
                match self.schedule_next_turn(actor)? {
                    _ if self.state.is_winding_up(actor) => self.end_windup(actor),
                    true => self.take_turn(actor),
                    false => Ok(()),
                }
            }
            Alarm::Departure => self.depart(actor, false),
        }
    }

    fn is_due(&self, actor: ActorId, time_cell: Offset) -> bool {
        self.state.time_in(actor, time_cell) == self.state.now
    }

    fn begin_timer_stream(&mut self, actor: ActorId) {
        *self.state.at(actor, cell::STREAMS_USED) += 1;
        self.begin_stream(actor, Part::Timer);
    }

    /// Gives whether it has one. With an interval of 0 it has none, until [`Battle::wake`].
    fn schedule_next_turn(&mut self, actor: ActorId) -> Flow<bool> {
        let Order::Clock { interval, .. } = &self.rules.turns.order else { return Ok(false) };
        let wait = self.with(Base::User, actor, |battle| battle.wait(interval))?;
        let has_turn = wait > Time::ZERO;
        *self.state.at(actor, cell::DORMANT) = (!has_turn).into();
        if has_turn {
            self.schedule_turn(actor, &wait)?;
        }
        Ok(has_turn)
    }

    /// Looks at a dormant actor's interval again, after a change to its stats or statuses.
    #[inline(always)]
    pub(super) fn wake(&mut self, actor: ActorId) -> Flow {
        if self.state.get(actor, cell::DORMANT) != 0
            && self.state.is_standing(actor)
            && !self.state.is_benched(actor)
        {
            self.schedule_next_turn(actor)?;
        }
        Ok(())
    }

    fn pulse(&mut self, actor: ActorId, index: u32) -> Flow {
        let pulse = &self.rules.pulses[index as usize];
        if !self.is_due(actor, pulse.due) || self.state.is_benched(actor) {
            return Ok(());
        }
        self.begin_timer_stream(actor);
        self.schedule_pulse(actor, index)?;
        self.run_pulse(index as usize, actor)
    }

    pub(super) fn take_turn(&mut self, actor: ActorId) -> Flow {
        let promised = self.state.at(actor, cell::PROMISED);
        if *promised < 0 {
            *promised += 1;
            return Ok(());
        }
        *self.state.at(actor, cell::ACTIONS_LEFT) = 1;
        self.open_turn(actor)
    }
}
