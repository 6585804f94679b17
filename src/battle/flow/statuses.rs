//! Gives and ends statuses.

use super::{Battle, Flow};
use crate::battle::rules::{Held, cell};
use crate::battle::state::{Alarm, Timer};
use crate::battle::time::Time;
use crate::battle::{ActorId, Event, StatId, StatusId};
use crate::project::model::Again;

impl Battle<'_> {
    #[inline]
    pub(in crate::battle) fn has(&self, actor: ActorId, id: StatusId) -> bool {
        self.state.get(actor, self.rules.statuses[id].flag) != 0
    }

    pub(in crate::battle) fn give(
        &mut self,
        actor: ActorId,
        id: StatusId,
        duration: Option<Time>,
    ) -> Flow {
        let duration = duration.unwrap_or(Time::NEVER);
        if !self.state.is_standing(actor) || duration <= Time::ZERO {
            return Ok(());
        }
        let (status, by, had) = (&self.rules.statuses[id], self.credited(), self.has(actor, id));
        // In rounds the cell counts down and the clock stays at 0, so one sum serves both.
        let old_end = self.state.time_in(actor, status.ends());
        let new_end = self.state.now.plus(&duration);
        let end = match status.again {
            Again::KeepLonger if had => old_end.clone().max(new_end),
            Again::Extend if had => old_end.plus(&duration),
            _ => new_end,
        };
        self.state.set_flag(actor, status, 1);
        self.state.set_time_in(actor, status.ends(), &end);
        *self.state.at(actor, status.source()) = by.0.into();
        if self.rules.is_on_clock() {
            if end != Time::NEVER && end != old_end {
                let alarm = Alarm::Expiry(status.rank.1 as u32, id);
                self.state.schedule(Timer { at: end, alarm, actor });
            }
            if !had {
                status.pulses.iter().try_for_each(|&pulse| self.schedule_pulse(actor, pulse))?;
            }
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
        for &pulse in &status.pulses {
            self.state.set_time_in(actor, self.rules.pulses[pulse as usize].due, &Time::ZERO);
        }
    }

    /// Catches up with modifiers that have come or gone.
    #[inline]
    fn follow_modifiers(&mut self, actor: ActorId) -> Flow {
        self.wake(actor)?;
        let max_hp = &self.rules.stats[StatId::MAX_HP];
        if max_hp.additions.is_empty() && max_hp.factors.is_empty() {
            Ok(())
        } else {
            self.refit_hp(actor)
        }
    }

    /// Takes a round off each of an actor's statuses.
    #[inline]
    pub(super) fn wear_off(&mut self, actor: ActorId) -> Flow {
        let mut position = 0;
        while let Some(id) = self.next_timed(actor, &mut position) {
            match self.state.at(actor, self.rules.statuses[id].ends()) {
                left if *left == Time::NEVER.ticks => {}
                1 => self.end_status(actor, id, true)?,
                left => *left -= 1,
            }
        }
        Ok(())
    }
}
