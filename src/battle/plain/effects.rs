//! Runs lists of effects.

use super::Plain;
use crate::battle::flow::{Flow, Halt};
use crate::battle::rules::{Amount, Base, Code, Effect, EffectKind, Primitive, SiteId, Weights};
use crate::battle::time::Time;
use crate::battle::{ActorId, Reason};

impl<'a> Plain<'_, 'a> {
    pub fn effects(&mut self, effects: &'a [Effect]) -> Flow {
        effects.iter().try_for_each(|effect| {
            self.spend(1).and_then(|()| self.effect(effect)).map_err(|Halt| self.blame(effect.site))
        })
    }

    #[inline(never)]
    pub fn effect(&mut self, effect: &'a Effect) -> Flow {
        // An effect with an amount is told by its arithmetic.
        if self.is_explaining()
            && !matches!(
                effect.kind,
                EffectKind::Strike(_)
                    | EffectKind::Primitive(Primitive::Lose { .. } | Primitive::Heal(_))
            )
        {
            self.explain(|it| Reason::Applying { place: it.place(effect.site) });
        }
        match &effect.kind {
            EffectKind::Strike(strike) => self.strike(strike).map(drop),
            EffectKind::Primitive(primitive) => self.primitive(primitive),
            EffectKind::If(when, then, otherwise) => {
                let holds = self.holds(when)?;
                self.effects(if holds { then } else { otherwise })
            }
            EffectKind::Repeat(times, then) => (0..self.whole(times)?)
                .try_for_each(|_| self.spend(1).and_then(|()| self.effects(then))),
            EffectKind::ForEach(aim, then) => self.aim(aim)?.into_iter().try_for_each(|target| {
                self.spend(1)?;
                self.with(Base::Target, target, |battle| Plain(battle).effects(then))
            }),
            EffectKind::Choose(branches) => {
                match self.draw_branch(effect.site, &branches.odds.weights)? {
                    Some(option) => self.effects(&branches.effects[option]),
                    None => Ok(()),
                }
            }
            EffectKind::Scope(locals, then) => {
                self.keeping(locals, |battle| Plain(battle).effects(then))
            }
            EffectKind::Store(store) => self.store(store),
            EffectKind::Summon(summon) => {
                self.summon_all(summon, |battle| Plain(battle).effects(&summon.on_entry))
            }
            EffectKind::Together(blows) => self.together(|battle| Plain(battle).effects(blows)),
            EffectKind::As(aim, then) => self.aim(aim)?.into_iter().try_for_each(|actor| {
                self.spend(1)?;
                let user = self.user();
                self.with(Base::User, actor, |battle| {
                    battle.with(Base::Target, user, |battle| Plain(battle).effects(then))
                })
            }),
        }
    }

    #[inline(never)]
    pub fn primitive(&mut self, primitive: &Primitive) -> Flow {
        let target = self.target();
        match primitive {
            Primitive::Lose { .. } if !self.state.is_standing(target) => Ok(()),
            Primitive::Lose { amount, is_non_lethal } => {
                let amount = self.worked_amount(amount)?;
                self.lose(amount, *is_non_lethal)
            }
            Primitive::Heal(amount) => self.heal(|battle| Plain(battle).store(amount)),
            Primitive::Revive(_) if !self.state.is_fallen(target) => Ok(()),
            Primitive::Revive(hp) => self.worked_amount(hp).and_then(|hp| self.revive(hp)),
            Primitive::Give { status, duration, stacks } => {
                let duration = duration.as_ref().map(|code| self.wait(code)).transpose()?;
                let usual = self.rules.statuses[*status].stacking.map_or(1, |it| it.given);
                let stacks = stacks.as_ref().map_or(Ok(usual), |code| self.whole(code))?;
                self.offer(target, *status, duration, stacks)
            }
            Primitive::Remove(status) => self.end_status(target, *status, false),
            Primitive::Clear => self.end_statuses(target),
            Primitive::Write { owner, stat, how, value } => {
                let (owner, value) = (self.owner(*owner), self.whole(value)?);
                self.change(owner, *stat, *how, value)
            }
            Primitive::GrantActions { count, next_round } => {
                let count = self.whole(count)?;
                self.grant_actions(target, count, *next_round)
            }
            Primitive::Flee => self.depart(target, true),
            Primitive::Use { id, at_target } => {
                let found = if *at_target { target } else { ActorId::NOBODY };
                self.with(Base::Target, found, |battle| {
                    let can_use =
                        battle.state.is_standing(battle.user()) && battle.is_available(*id)?;
                    if can_use { battle.use_extra_move(*id) } else { Ok(()) }
                })
            }
            Primitive::Delay(delay, wait) => {
                let wait = self.wait(wait)?.max(Time::ZERO);
                self.postpone(*delay, wait)
            }
            Primitive::Cancel => {
                self.cancel();
                Ok(())
            }
            Primitive::Redirect => {
                self.redirect(target);
                Ok(())
            }
            Primitive::Shift(by) => self.whole(by).map(|by| self.shift(target, by)),
            Primitive::Swap => self.0.swap(self.user(), target),
            Primitive::Hasten(ticks) => self.number(ticks).and_then(|it| self.hasten(target, &it)),
        }
    }

    /// Draws one of a `Choose`'s branches, unless all weights are 0.
    pub fn draw_branch(&mut self, site: SiteId, codes: &[Code<Amount>]) -> Flow<Option<usize>> {
        let mut weights = Weights::new();
        codes.iter().try_for_each(|code| self.weigh(&mut weights, code))?;
        let Some(picked) = self.draw(&weights) else { return Ok(None) };
        self.explain_draw(site, &weights, picked, |_, option| {
            ((option + 1).to_string().into(), codes[option].site, None)
        });
        Ok(Some(picked))
    }
}
