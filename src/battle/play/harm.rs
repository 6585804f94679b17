//! Hits, losses and heals: everything that moves HP by an amount.

use super::{Battle, Flow};
use crate::battle::rules::{Base, Code, Int, Local, Moment, StatusKind, Strike, cell};
use crate::battle::{ActorId, Cause, Event};

impl<'a> Battle<'a> {
    /// Lands a strike's hits on the target, for as long as it stands.
    #[inline(always)]
    pub(super) fn strike(&mut self, strike: &'a Strike) -> Flow {
        for _ in 0..self.whole(&strike.hits)? {
            let has_user_fallen = self.context.is_mid_move && !self.state.is_standing(self.user());
            if has_user_fallen || !self.state.is_standing(self.target()) {
                break;
            }
            self.spend(1)?;
            self.with_own_amount(|battle| battle.hit(strike))?;
        }
        Ok(())
    }

    /// Lets `part` use the hit's locals, without harm to a hit that it happens inside.
    #[inline(always)]
    fn with_own_amount(&mut self, part: impl FnOnce(&mut Self) -> Flow) -> Flow {
        let in_use = if self.open_hits > 0 { self.rules.hit.cells } else { 0 };
        self.open_hits += 1;
        self.keeping(0..in_use, part)?;
        self.open_hits -= 1;
        Ok(())
    }

    #[inline(always)]
    fn amount_local(&self) -> Local {
        Local { offset: cell::AMOUNT, scale: (!self.rules.hit.is_fractional).then_some(1) }
    }

    #[inline(always)]
    fn set_amount(&mut self, (numerator, denominator): (i64, i64)) {
        *self.local(cell::AMOUNT) = numerator;
        *self.local(cell::AMOUNT + 1) = denominator;
    }

    /// Makes `amount` a whole number from 0, by the project's rounding.
    #[inline(always)]
    fn settle_amount(&mut self) -> i64 {
        let amount = match self.stored(self.amount_local()) {
            (whole, 1) => whole,
            (numerator, denominator) => self.rules.rounding.divide(numerator, denominator),
        };
        self.set_amount((amount.max(0), 1));
        amount.max(0)
    }

    #[inline(never)]
    fn hit(&mut self, strike: &'a Strike) -> Flow {
        let (user, target, cause) = (self.user(), self.target(), self.context.cause);
        self.store(&strike.base)?;
        self.fire(Moment::BeforeHitting, user, target)?;
        self.fire(Moment::BeforeHit, target, user)?;
        (*self.local(cell::BASE), *self.local(cell::BASE + 1)) = self.stored(self.amount_local());
        for step in &self.rules.hit.steps {
            self.store(step)?;
        }
        if let Some(last) = self.rules.hit.steps.last() {
            let damage = self.stored(last.local);
            self.set_amount(damage);
        }
        self.fire(Moment::WhileHitting, user, target)?;
        self.fire(Moment::WhileHit, target, user)?;
        if !self.state.is_standing(target) {
            return Ok(());
        }
        let amount = self.settle_amount();
        let lost = self.take_hp(amount, strike.is_non_lethal)?;
        self.tell(|| Event::Hit { actor: target, by: user, cause, amount, lost });
        self.fall_if_spent(target)?;
        self.fire(Moment::AfterHit, target, user)?;
        self.fire(Moment::AfterHitting, user, target)?;
        if let Some(drain) = &strike.drain {
            let drained = self.whole(drain)?;
            self.with(Base::Target, user, |battle| {
                battle.heal(|battle| {
                    battle.set_amount((drained, 1));
                    Ok(())
                })
            })?;
        }
        self.run(&strike.on_hit)
    }

    /// Takes HP from the target, and gives how much it has lost.
    #[inline(always)]
    fn take_hp(&mut self, amount: i64, is_non_lethal: bool) -> Flow<i64> {
        let target = self.target();
        let before = self.state.hp(target);
        let wanted = before.saturating_sub(amount);
        self.write_hp(target, if is_non_lethal { wanted.max(1) } else { wanted })?;
        let lost = before.saturating_sub(self.state.hp(target)).clamp(0, before.max(0));
        *self.local(cell::LOST) = lost;
        Ok(lost)
    }

    /// Sees to a fall that no damage caused, so that its hooks read 0 as `amount` and `lost`.
    pub(super) fn fall_unharmed(&mut self, actor: ActorId) -> Flow {
        if self.state.hp(actor) > 0 {
            return Ok(());
        }
        self.with_own_amount(|battle| {
            battle.set_amount((0, 1));
            *battle.local(cell::LOST) = 0;
            battle.fall_if_spent(actor)
        })
    }

    /// Who answers for the running effect: for a status, the one who gave it.
    pub(super) fn credited(&self) -> ActorId {
        let source = match self.context.cause {
            Cause::Status(id) if self.rules.statuses[id].kind == StatusKind::Timed => {
                self.state.actor_in(self.user(), self.rules.statuses[id].source())
            }
            _ => ActorId::NOBODY,
        };
        if source == ActorId::NOBODY { self.user() } else { source }
    }

    #[inline(never)]
    pub(super) fn lose(&mut self, amount: &Code<Int>, is_non_lethal: bool) -> Flow {
        let (actor, by, cause) = (self.target(), self.credited(), self.context.cause);
        if !self.state.is_standing(actor) {
            return Ok(());
        }
        let amount = self.amount(amount)?.max(0);
        self.with_own_amount(|battle| {
            battle.set_amount((amount, 1));
            let lost = battle.take_hp(amount, is_non_lethal)?;
            battle.tell(|| Event::Drained { actor, by, cause, lost });
            battle.fall_if_spent(actor)
        })
    }

    /// Heals the target by what `work_out` leaves in `amount`.
    #[inline(never)]
    pub(super) fn heal(&mut self, work_out: impl FnOnce(&mut Self) -> Flow) -> Flow {
        let (actor, by, cause) = (self.target(), self.credited(), self.context.cause);
        if !self.state.is_standing(actor) {
            return Ok(());
        }
        self.with_own_amount(|battle| {
            work_out(battle)?;
            battle.fire(Moment::WhileHealed, actor, by)?;
            if !battle.state.is_standing(actor) {
                return Ok(());
            }
            let (amount, before) = (battle.settle_amount(), battle.state.hp(actor));
            let wanted = battle.checked(before.checked_add(amount))?;
            battle.write_hp(actor, wanted)?;
            let gained = battle.state.hp(actor).saturating_sub(before).max(0);
            battle.set_amount((gained, 1));
            battle.tell(|| Event::Healed { actor, by, cause, amount, gained });
            battle.fall_unharmed(actor)?;
            battle.fire(Moment::AfterHealed, actor, by)
        })
    }
}
