//! Runs lists of effects.

use std::ops::Range;

use super::aim::Actors;
use super::{Battle, Flow, Halt, Part};
use crate::battle::limits::MAX_DELAYED;
use crate::battle::rules::Weights;
use crate::battle::rules::{Aim, Base, Branches, Deed, Effect, Int, Offset, SiteId, cell, scaled};
use crate::battle::state::{Alarm, Timer, Waiting};
use crate::battle::{ActorId, Event, Reason};

impl<'a> Battle<'a> {
    #[inline(always)]
    pub(super) fn run(&mut self, effects: &'a [Effect]) -> Flow {
        if effects.is_empty() { Ok(()) } else { self.run_all(effects) }
    }

    #[inline(never)]
    fn run_all(&mut self, effects: &'a [Effect]) -> Flow {
        self.nested(effects[0].site, |battle| {
            battle.spend(effects.len() as u64)?;
            for effect in effects {
                if battle.is_explaining() {
                    battle.explain_effect(effect);
                }
                battle.carry_out(effect).map_err(|Halt| battle.blame(effect.site))?;
            }
            Ok(())
        })
    }

    #[cold]
    #[inline(never)]
    fn explain_effect(&mut self, effect: &Effect) {
        // An effect with an amount is told by its arithmetic.
        if !matches!(effect.deed, Deed::Strike(_) | Deed::Lose { .. } | Deed::Heal(_)) {
            let place = self.rules.sites[effect.site].place.clone();
            self.observer.reason(Reason::Applying { place });
        }
    }

    #[inline(always)]
    pub(super) fn local(&mut self, offset: Offset) -> &mut i64 {
        self.state.at(self.actor(Base::Locals), offset)
    }

    /// Runs `part`, and then puts these locals back as they were.
    #[inline(always)]
    pub(super) fn keeping(
        &mut self,
        locals: Range<Offset>,
        part: impl FnOnce(&mut Self) -> Flow,
    ) -> Flow {
        if !locals.is_empty() {
            self.put_aside(&locals);
        }
        part(self)?;
        if !locals.is_empty() {
            self.put_back(&locals);
        }
        Ok(())
    }

    #[inline(never)]
    fn put_aside(&mut self, locals: &Range<Offset>) {
        let first = (self.rules.locals + locals.start) as usize;
        self.kept.extend_from_slice(&self.state.cells[first..][..locals.len()]);
    }

    #[inline(never)]
    fn put_back(&mut self, locals: &Range<Offset>) {
        let (first, rest) =
            ((self.rules.locals + locals.start) as usize, self.kept.len() - locals.len());
        self.state.cells[first..][..locals.len()].copy_from_slice(&self.kept[rest..]);
        self.kept.truncate(rest);
    }

    #[inline(always)]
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
            Deed::Clear => self.end_statuses(target),
            Deed::Write { owner, stat, how, value } => {
                let owner = match owner {
                    Int::Actor(base) => self.actor(*base),
                    held => ActorId(self.int(held)? as Offset),
                };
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
            Deed::ForEach(aim, then) => self.run_for_each(aim, then),
            Deed::Choose(branches) => self.choose_branch(effect.site, branches),
            Deed::Scope(locals, then) => self.keeping(locals.clone(), |battle| battle.run(then)),
            Deed::Store(store) => self.store(store),
        }
    }

    #[inline(never)]
    fn choose_branch(&mut self, site: SiteId, branches: &'a Branches) -> Flow {
        let mut weighed = Weights::new();
        if branches.steady.is_none() {
            branches.weights.iter().try_for_each(|code| self.weigh(&mut weighed, code))?;
        }
        let weights = branches.steady.as_deref().unwrap_or(&weighed);
        let Some(picked) = self.draw(weights) else { return Ok(()) };
        self.explain_draw(site, weights, picked, |_, option| {
            ((option + 1).to_string().into(), branches.weights[option].site, None)
        });
        self.run(&branches.effects[picked])
    }

    #[inline(never)]
    fn run_for_each(&mut self, aim: &'a Aim, then: &'a [Effect]) -> Flow {
        let mut targets = Actors::new();
        self.aim(aim, &mut targets)?;
        targets
            .iter()
            .try_for_each(|&each| self.with(Base::Target, each, |battle| battle.run(then)))
    }

    #[inline(never)]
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
