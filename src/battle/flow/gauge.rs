//! An actor's wait for its next turn on a clock, which runs down at its own rate.

use super::{Battle, Flow};
use crate::battle::rules::{Base, Order, Rate, TICKS_PER_SECOND, scaled};
use crate::battle::state::{Alarm, Timer};
use crate::battle::time::Time;
use crate::battle::{ActorId, Event};
use crate::formula::Binary::{Add, Divide, Multiply, Subtract};
use crate::formula::Unreduced::{self, Small};
use crate::formula::{ArithmeticError, Number, compare_ratios};

impl<'a> Battle<'a> {
    fn rate(&self) -> Option<&'a Rate> {
        if let Order::Clock { rate, .. } = &self.rules.turns.order { rate.as_ref() } else { None }
    }

    /// The rate that an actor's timer is set by. It is 0 until it is first worked out.
    fn set_rate(&self, actor: ActorId, rate: &Rate) -> (i64, i64) {
        (self.state.get(actor, rate.cells), self.state.get(actor, rate.cells + 1).max(1))
    }

    #[inline(always)]
    fn ticks(&mut self, ticks: Result<Unreduced, ArithmeticError>) -> Flow<Time> {
        let time = match ticks {
            Ok(ticks) if ticks.compare(&Small(0, 1)).is_gt() => Time::of_unreduced(ticks),
            Ok(_) => Some(Time::ZERO),
            Err(_) => None,
        };
        time.ok_or_else(|| self.fail("overflow: this wait has too many digits; round its rate"))
    }

    /// Gives an actor its next turn after `wait`, at a rate of 1.
    #[inline]
    pub(super) fn schedule_turn(&mut self, actor: ActorId, wait: &Time) -> Flow {
        let at = match self.rate() {
            None => self.state.now.plus(wait),
            Some(rate) => self.end_of_wait(actor, wait, rate)?,
        };
        self.state.schedule(Timer { at, alarm: Alarm::Turn(self.state.team(actor)), actor });
        Ok(())
    }

    #[inline(never)]
    fn end_of_wait(&mut self, actor: ActorId, wait: &Time, rate: &Rate) -> Flow<Time> {
        let (top, bottom) = self.set_rate(actor, rate);
        if top == 0 {
            self.state.set_time_in(actor, rate.cells + 2, wait);
            return Ok(Time::NEVER);
        }
        if top == bottom {
            return Ok(self.state.now.plus(wait));
        }
        let wait = self.ticks(wait.unreduced().with(Divide, Small(top, bottom)))?;
        Ok(self.state.now.plus(&wait))
    }

    /// Takes an actor's next turn off the clock, and gives the wait that was left, at a rate of 1.
    pub(super) fn take_wait(&mut self, actor: ActorId) -> Flow<Option<Time>> {
        let is_turn = |it: &Timer| it.actor == actor && matches!(it.alarm, Alarm::Turn(_));
        let Some(position) = self.state.timers.iter().position(is_turn) else { return Ok(None) };
        let at = self.state.timers.remove(position).at.unreduced();
        let (top, bottom) = self.rate().map_or((1, 1), |rate| self.set_rate(actor, rate));
        if let Some(rate) = self.rate().filter(|_| top == 0) {
            let left = self.state.time_in(actor, rate.cells + 2);
            self.state.set_time_in(actor, rate.cells + 2, &Time::ZERO);
            return Ok(Some(left));
        }
        let left = at.with(Subtract, self.state.now.unreduced());
        self.ticks(left.and_then(|left| left.with(Multiply, Small(top, bottom)))).map(Some)
    }

    /// Adds to the wait that is under way, if one is. Gives whether one is.
    pub(super) fn put_off_turn(&mut self, actor: ActorId, ticks: &Number) -> Flow<bool> {
        let Some(left) = self.take_wait(actor)? else { return Ok(false) };
        let wait = self.ticks(left.unreduced().with(Add, ticks.clone().into()))?;
        self.schedule_turn(actor, &wait).map(|()| true)
    }

    pub(in crate::battle) fn hasten(&mut self, actor: ActorId, ticks: &Number) -> Flow {
        let later = self.calculated(Number::ZERO.minus(ticks))?;
        if !ticks.is_zero() && self.put_off_turn(actor, &later)? {
            let seconds = self.calculated(ticks.over(&TICKS_PER_SECOND.into()))?;
            self.tell(|| Event::Hastened { actor, seconds });
        }
        Ok(())
    }

    /// As [`Battle::follow_rates`], between steps. A fault is left for the next step to find.
    pub(in crate::battle) fn catch_up_with_rates(&mut self) {
        _ = self.asking(Self::follow_rates);
    }

    /// Sets each timer by its actor's rate as it is now. No time has passed since any has changed.
    #[inline]
    pub(super) fn follow_rates(&mut self) -> Flow {
        let Some(rate) = self.rate() else { return Ok(()) };
        for position in 0..self.state.roster.len() {
            let actor = self.state.roster[position];
            let (top, bottom) = self.with(Base::User, actor, |battle| battle.exact(&rate.code))?;
            let set = self.set_rate(actor, rate);
            if (top, bottom) != set && compare_ratios((top.max(0), bottom), set).is_ne() {
                let speed = scaled(top.max(0), bottom);
                let (left, (top, bottom)) = (self.take_wait(actor)?, self.as_ratio(&speed)?);
                *self.state.at(actor, rate.cells) = top;
                *self.state.at(actor, rate.cells + 1) = bottom;
                left.iter().try_for_each(|left| self.schedule_turn(actor, left))?;
            }
        }
        Ok(())
    }
}
