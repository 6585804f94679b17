//! Carries out single effects, and those that were delayed.

use super::{Battle, Flow, Part};
use crate::battle::limits::MAX_DELAYED;
use crate::battle::rules::{Act, Base, Int, Offset, cell};
use crate::battle::state::{Alarm, Timer, Waiting};
use crate::battle::time::Time;
use crate::battle::{ActorId, Event};

impl Battle<'_> {
    #[inline(never)]
    pub(super) fn carry_out(&mut self, act: &Act) -> Flow {
        let target = self.target();
        match act {
            Act::Lose { amount, is_non_lethal } => self.lose(amount, *is_non_lethal),
            Act::Heal(amount) => self.heal(|battle| battle.store(amount)),
            Act::Revive(hp) => self.revive(hp),
            Act::Give(status, duration) => {
                let duration = duration.as_ref().map(|code| self.wait(code)).transpose()?;
                self.give(target, *status, duration)
            }
            Act::Remove(status) => self.end_status(target, *status, false),
            Act::Clear => self.end_statuses(target),
            Act::Write { owner, stat, how, value } => {
                let owner = match owner {
                    Int::Actor(base) => self.actor(*base),
                    held => ActorId(self.int(held)? as Offset),
                };
                let value = self.whole(value)?;
                self.change(owner, *stat, *how, value)
            }
            Act::GrantActions { count, next_round } => {
                let count = self.whole(count)?;
                self.grant_actions(target, count, *next_round)
            }
            Act::Summon { build, count, duration } => {
                let duration = duration.as_ref().map(|code| self.wait(code)).transpose()?;
                (0..self.whole(count)?).try_for_each(|_| self.summon(*build, duration.as_ref()))
            }
            Act::Flee => self.depart(target, true),
            Act::Use { id, at_target } => {
                let found = if *at_target { target } else { ActorId::NOBODY };
                self.with(Base::Target, found, |battle| {
                    let can_use =
                        battle.state.is_standing(battle.user()) && battle.is_available(*id)?;
                    if can_use { battle.use_extra_move(*id) } else { Ok(()) }
                })
            }
            Act::Delay(delay, wait) => {
                let wait = self.wait(wait)?.max(Time::ZERO);
                self.postpone(*delay, wait)
            }
        }
    }

    #[inline(never)]
    fn postpone(&mut self, delay: u32, wait: Time) -> Flow {
        if self.state.waiting.len() >= MAX_DELAYED {
            return Err(
                self.fail(format!("{MAX_DELAYED} delayed effects can wait at once, at most"))
            );
        }
        let (user, cause) = (self.user(), self.context.cause);
        let round = Time::whole(self.state.round.into());
        let due = if self.rules.is_on_clock() { &self.state.now } else { &round }.plus(&wait);
        let captures = &self.rules.delays[delay as usize].captures;
        let waiting = Waiting {
            due: due.clone(),
            delay,
            user,
            target: self.target(),
            it: self.actor(Base::It),
            cause,
            current_move: self.context.current_move,
            captured: captures.iter().map(|&offset| *self.local(offset)).collect(),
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
    pub(super) fn run_delayed(&mut self, now: &Time) -> Flow {
        while let Some(position) = self.state.waiting.iter().position(|waiting| waiting.due <= *now)
        {
            let waiting = self.state.waiting.remove(position);
            let delay = &self.rules.delays[waiting.delay as usize];
            self.act_as(waiting.user, waiting.target);
            self.bind(Base::It, waiting.it);
            (self.context.cause, self.context.current_move) = (waiting.cause, waiting.current_move);
            *self.state.at(waiting.user, cell::STREAMS_USED) += 1;
            self.begin_stream(waiting.user, Part::Timer);
            for (&offset, value) in delay.captures.iter().zip(waiting.captured) {
                *self.local(offset) = value;
            }
            // The captured locals include a hit's, which a new hit must not overwrite.
            self.open_hits += 1;
            self.run(self.program.delays[waiting.delay as usize])?;
            self.open_hits -= 1;
        }
        Ok(())
    }
}
