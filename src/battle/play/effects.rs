//! Runs lists of effects.

use std::ops::Range;

use smallvec::SmallVec;

use super::roll::Weights;
use super::{Battle, Flow, Part};
use crate::battle::limits::MAX_DELAYED;
use crate::battle::rules::{
    Amount, Base, Code, Deed, Effect, Effects, Offset, SiteId, cell, scaled,
};
use crate::battle::state::{Alarm, Timer, Waiting};
use crate::battle::{ActorId, Event, Reason};

impl<'a> Battle<'a> {
    #[inline]
    pub(super) fn run(&mut self, effects: &'a [Effect]) -> Flow {
        effects.iter().try_for_each(|effect| self.apply(effect))
    }

    #[inline]
    pub(super) fn local(&mut self, offset: Offset) -> &mut i64 {
        self.state.at(self.actor(Base::Locals), offset)
    }

    /// Runs `part`, and then puts these locals back as they were.
    #[inline]
    pub(super) fn keeping(
        &mut self,
        locals: Range<Offset>,
        part: impl FnOnce(&mut Self) -> Flow,
    ) -> Flow {
        let cells =
            (self.rules.locals + locals.start) as usize..(self.rules.locals + locals.end) as usize;
        let kept = (!cells.is_empty())
            .then(|| SmallVec::<[i64; 16]>::from_slice(&self.state.cells[cells.clone()]));
        part(self)?;
        if let Some(kept) = kept {
            self.state.cells[cells].copy_from_slice(&kept);
        }
        Ok(())
    }

    fn apply(&mut self, effect: &'a Effect) -> Flow {
        let has_amount =
            || matches!(effect.deed, Deed::Strike(_) | Deed::Lose { .. } | Deed::Heal(_));
        if self.is_explaining() && !has_amount() {
            self.explain(|battle| Reason::Applying {
                place: battle.rules.sites[effect.site].place.clone(),
            });
        }
        self.nested(effect.site, |battle| battle.carry_out(effect))
    }

    #[inline]
    fn carry_out(&mut self, effect: &'a Effect) -> Flow {
        let target = self.target();
        match &effect.deed {
            Deed::Strike(strike) => self.strike(strike),
            Deed::Lose { amount, is_non_lethal } => self.lose(amount, *is_non_lethal),
            Deed::Heal(amount) => self.heal(|battle| battle.store(amount)),
            Deed::Revive(hp) => self.revive(hp),
            Deed::Give(status, duration) => {
                let duration = duration.as_ref().map(|code| self.whole(code)).transpose()?;
                self.give(target, *status, duration)
            }
            Deed::Remove(status) => self.end_status(target, *status, false),
            Deed::Clear => {
                self.rules.timed.iter().try_for_each(|(id, _)| self.end_status(target, *id, false))
            }
            Deed::Write { owner, stat, how, value } => {
                let owner = ActorId(self.int(owner)? as Offset);
                let value = self.whole(value)?;
                self.change(owner, *stat, *how, value)
            }
            Deed::GrantActions { count, next_round } => {
                let count = self.whole(count)?;
                self.grant_actions(target, count, *next_round)
            }
            Deed::Summon { build, count, duration } => {
                let duration = duration.as_ref().map(|code| self.whole(code)).transpose()?;
                (0..self.whole(count)?).try_for_each(|_| self.summon(*build, duration))
            }
            Deed::Flee => self.depart(target, true),
            Deed::Use { id, at_target } => {
                let found = if *at_target { target } else { ActorId::NOBODY };
                self.with(Base::Target, found, |battle| {
                    let can_use =
                        battle.state.is_standing(battle.user()) && battle.is_available(*id)?;
                    if can_use { battle.use_move(*id, false) } else { Ok(()) }
                })
            }
            Deed::Delay(delay, wait) => {
                let wait = self.whole(wait)?.max(0);
                self.postpone(*delay, wait)
            }
            Deed::If(when, then, otherwise) => {
                let branch = if self.holds(when)? { then } else { otherwise };
                self.run(branch)
            }
            Deed::Repeat(times, then) => {
                let times = self.whole(times)?.max(0);
                self.spend(times as u64)?;
                (0..times).try_for_each(|_| self.run(then))
            }
            Deed::ForEach(aim, then) => (self.aim(aim)?.into_iter())
                .try_for_each(|each| self.with(Base::Target, each, |battle| battle.run(then))),
            Deed::Choose(weights, branches) => self.choose_branch(effect.site, weights, branches),
            Deed::Scope(locals, then) => self.keeping(locals.clone(), |battle| battle.run(then)),
            Deed::Store(store) => self.store(store),
        }
    }

    fn choose_branch(
        &mut self,
        site: SiteId,
        codes: &[Code<Amount>],
        branches: &'a [Effects],
    ) -> Flow {
        let mut weights = Weights::new();
        codes.iter().try_for_each(|code| self.weigh(&mut weights, code))?;
        let Some(picked) = self.draw(&weights) else { return Ok(()) };
        self.explain_draw(site, &weights, picked, |_, option| {
            ((option + 1).to_string().into(), codes[option].site, None)
        });
        self.run(&branches[picked])
    }

    fn postpone(&mut self, delay: u32, wait: i64) -> Flow {
        if self.state.waiting.len() >= MAX_DELAYED {
            return Err(
                self.fail(format!("{MAX_DELAYED} delayed effects can wait at once, at most"))
            );
        }
        let (user, cause) = (self.user(), self.context.cause);
        let now = if self.rules.is_on_clock() { self.state.ticks } else { self.state.round.into() };
        let captures = &self.rules.delays[delay as usize].captures;
        let waiting = Waiting {
            due: now.saturating_add(wait),
            delay,
            user,
            target: self.target(),
            it: self.actor(Base::It),
            cause,
            current_move: self.context.current_move,
            captured: captures.iter().map(|&offset| *self.local(offset)).collect(),
        };
        if self.rules.is_on_clock() {
            self.state.schedule(Timer { at: waiting.due, alarm: Alarm::Delayed, actor: user });
        }
        self.state.waiting.push(waiting);
        let scale = self.rules.time_scale();
        self.tell(|| Event::Delayed { actor: user, cause, wait: scaled(wait, scale) });
        Ok(())
    }

    /// Runs the delayed effects that are due, in the order in which they were set off.
    pub(super) fn run_delayed(&mut self, now: i64) -> Flow {
        while let Some(position) = self.state.waiting.iter().position(|waiting| waiting.due <= now)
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
            self.run(&delay.then)?;
            self.open_hits -= 1;
        }
        Ok(())
    }
}
