//! Effects that wait for their round or their time.

use super::{Battle, Flow, Part};
use crate::battle::Event;
use crate::battle::limits::MAX_DELAYED;
use crate::battle::rules::{Base, cell, scaled};
use crate::battle::state::{Alarm, Timer, Waiting};
use crate::battle::time::Time;

impl Battle<'_> {
    #[inline(never)]
    pub(in crate::battle) fn postpone(&mut self, delay: u32, wait: Time) -> Flow {
        if self.state.waiting.len() >= MAX_DELAYED {
            return Err(
                self.fail(format!("{MAX_DELAYED} delayed effects can wait at once, at most"))
            );
        }
        let (user, cause) = (self.user(), self.context.cause);
        let due = self.state.moment(self.rules).plus(&wait);
        let captures = &self.rules.delays[delay as usize].captures;
        let waiting = Waiting {
            due: due.clone(),
            delay,
            user,
            target: self.target(),
            it: self.actor(Base::It),
            cause,
            current_move: self.context.current_move,
            captured: captures
                .iter()
                .map(|&local| self.stored(local))
                .map(|(top, bottom)| scaled(top, bottom.max(1)))
                .collect(),
        };
        if self.rules.is_on_clock() {
            self.state.schedule(Timer { at: due, alarm: Alarm::Delayed, actor: user });
        }
        self.state.waiting.push(waiting);
        let scale = self.rules.time_scale();
        self.tell(|| Event::Delayed { actor: user, cause, wait: wait.in_units(scale) });
        Ok(())
    }

    /// Runs the delayed effects that are due, in the order in which they were set off.
    #[inline(always)]
    pub(super) fn run_delayed(&mut self, now: &Time) -> Flow {
        if self.state.waiting.is_empty() { Ok(()) } else { self.run_waiting(now) }
    }

    fn run_waiting(&mut self, now: &Time) -> Flow {
        while let Some(position) = self.state.waiting.iter().position(|waiting| waiting.due <= *now)
        {
            let waiting = self.state.waiting.remove(position);
            let delay = &self.rules.delays[waiting.delay as usize];
            self.act_as(waiting.user, waiting.target);
            self.bind(Base::It, waiting.it);
            (self.context.cause, self.context.current_move) = (waiting.cause, waiting.current_move);
            *self.state.at(waiting.user, cell::STREAMS_USED) += 1;
            self.begin_stream(waiting.user, Part::Timer);
            for (&local, value) in delay.captures.iter().zip(&waiting.captured) {
                let ratio = self.as_ratio(value)?;
                self.set_local(local, ratio)?;
            }
            // The captured locals include a hit's, which a new hit must not overwrite.
            self.open_hits += 1;
            self.run_delay(waiting.delay as usize)?;
            self.open_hits -= 1;
        }
        Ok(())
    }
}
