//! Hits, losses and heals: everything that moves HP by an amount.

use std::ops::Range;

use super::{Battle, Flow};
use crate::battle::rules::{
    Base, Code, Int, Local, Moment, Offset, StatusKind, Strike, Write, cell,
};
use crate::battle::{ActorId, Cause, Event, Incoming, StatId};

/// The hit that is about to land. Its hooks run while it is open, and landing it reads it afresh, so
/// an effect can change it. Its `base` and `amount` are locals, since formulas read them.
#[derive(Clone, Copy)]
pub(super) struct OpenHit {
    pub target: ActorId,
    pub is_non_lethal: bool,
}

impl Battle<'_> {
    #[inline(always)]
    pub(in crate::battle) fn local(&mut self, offset: Offset) -> &mut i64 {
        self.state.at(self.actor(Base::Locals), offset)
    }

    #[inline(always)]
    pub(in crate::battle) fn stored(&mut self, local: Local) -> (i64, i64) {
        let numerator = *self.local(local.offset);
        (numerator, local.scale.unwrap_or_else(|| *self.local(local.offset + 1)))
    }

    pub(in crate::battle) fn holds_value(&mut self, local: Local, value: (i64, i64)) -> bool {
        crate::formula::compare_ratios(self.stored(local), value).is_eq()
    }

    /// A local with a constant denominator only ever gets values whose own divides it.
    #[inline]
    pub(in crate::battle) fn set_local(&mut self, local: Local, (top, bottom): (i64, i64)) -> Flow {
        match local.scale {
            Some(scale) if scale == bottom => *self.local(local.offset) = top,
            Some(scale) => {
                *self.local(local.offset) = self.checked(top.checked_mul(scale / bottom))?
            }
            None => (*self.local(local.offset), *self.local(local.offset + 1)) = (top, bottom),
        }
        Ok(())
    }

    /// Runs `part`, which may be running already, and then gives these locals their values back.
    #[inline(always)]
    pub(in crate::battle) fn keeping(
        &mut self,
        locals: &Range<Offset>,
        part: impl FnOnce(&mut Self) -> Flow,
    ) -> Flow {
        if !locals.is_empty() {
            self.push_locals(locals);
        }
        part(self)?;
        if !locals.is_empty() {
            self.pop_locals(locals);
        }
        Ok(())
    }

    #[inline(never)]
    fn push_locals(&mut self, locals: &Range<Offset>) {
        let first = (self.rules.locals + locals.start) as usize;
        self.saved_locals.extend_from_slice(&self.state.cells[first..][..locals.len()]);
    }

    #[inline(never)]
    fn pop_locals(&mut self, locals: &Range<Offset>) {
        let (first, rest) =
            ((self.rules.locals + locals.start) as usize, self.saved_locals.len() - locals.len());
        self.state.cells[first..][..locals.len()].copy_from_slice(&self.saved_locals[rest..]);
        self.saved_locals.truncate(rest);
    }

    /// Frees the hit's locals, without harm to a hit that this happens inside.
    #[inline(always)]
    fn open_amount(&mut self) {
        if self.open_hits > 0 {
            self.push_locals(&(0..self.rules.hit.cells));
            self.outer_hits.push(self.hit);
        }
        self.open_hits += 1;
    }

    #[inline(always)]
    pub(in crate::battle) fn close_amount(&mut self) {
        self.open_hits -= 1;
        if self.open_hits > 0 {
            self.pop_locals(&(0..self.rules.hit.cells));
            self.hit = self.outer_hits.pop().unwrap_or(self.hit);
        }
    }

    #[inline(always)]
    fn with_own_amount(&mut self, part: impl FnOnce(&mut Self) -> Flow) -> Flow {
        self.open_amount();
        part(self).map(|()| self.close_amount())
    }

    /// The locals that every hit has.
    #[inline(always)]
    fn hit_cells(&mut self) -> &mut [i64] {
        &mut self.state.cells[self.rules.locals as usize..][..cell::FIXED_LOCALS as usize]
    }

    #[inline(always)]
    pub(in crate::battle) fn set_amount(&mut self, (numerator, denominator): (i64, i64)) {
        self.hit_cells()[cell::AMOUNT as usize..][..2].copy_from_slice(&[numerator, denominator]);
    }

    /// `to` is a hit's `base` or `amount`, which have room for a denominator.
    pub(in crate::battle) fn copy_local(&mut self, from: Local, to: Local) {
        (*self.local(to.offset), *self.local(to.offset + 1)) = self.stored(from);
    }

    /// Makes `amount` a whole number from 0, out of a local, by the project's rounding.
    #[inline(always)]
    fn settle_amount(&mut self, from: Local) -> i64 {
        let amount = match self.stored(from) {
            (whole, 1) => whole,
            (numerator, denominator) => self.rules.rounding.divide_small(numerator, denominator),
        };
        self.set_amount((amount.max(0), 1));
        amount.max(0)
    }

    /// Starts a hit on the target, unless it has fallen, or the user has within its move.
    #[inline(always)]
    pub(in crate::battle) fn open_hit(&mut self, is_non_lethal: bool) -> bool {
        let has_user_fallen = self.context.needs_user && !self.state.is_standing(self.user());
        if has_user_fallen || !self.state.is_standing(self.target()) {
            return false;
        }
        self.open_amount();
        self.hit = OpenHit { target: self.target(), is_non_lethal };
        true
    }

    #[inline(always)]
    pub(in crate::battle) fn take_amount_as_base(&mut self) {
        self.hit_cells()
            .copy_within(cell::AMOUNT as usize..cell::LOST as usize, cell::BASE as usize);
    }

    pub(in crate::battle) fn fire_for_both(
        &mut self,
        for_user: Moment,
        for_target: Moment,
    ) -> Flow {
        let (user, target) = (self.user(), self.target());
        self.fire(for_user, user, target)?;
        self.fire(for_target, target, user)
    }

    /// Deals the open hit's damage, unless a hook has felled the target first.
    #[inline(always)]
    pub(in crate::battle) fn land(&mut self, damage: Local) -> Flow<bool> {
        let (user, OpenHit { target, is_non_lethal }) = (self.user(), self.hit);
        if !self.state.is_standing(target) {
            return Ok(false);
        }
        let amount = self.settle_amount(damage);
        let lost = self.take_hp(target, amount, is_non_lethal)?;
        let cause = self.context.cause;
        self.tell(|| Event::Hit { actor: target, by: user, cause, amount, lost });
        self.fall_if_spent(target)?;
        self.fire(Moment::AfterHit, target, user)?;
        self.fire(Moment::AfterHitting, user, target).map(|()| true)
    }

    /// Turns the open hit on someone else, who is then the target.
    pub(in crate::battle) fn turn_hit(&mut self, target: ActorId) {
        self.hit.target = target;
        self.bind(Base::Target, target);
    }

    pub(in crate::battle) fn miss(&mut self) -> Flow {
        let (actor, by, cause) = (self.target(), self.user(), self.context.cause);
        self.tell(|| Event::Missed { actor, by, cause });
        self.fire(Moment::Missed, actor, by)
    }

    /// Lands the open hit as a heal, or on a stat other than HP.
    pub(in crate::battle) fn land_otherwise(&mut self, strike: &Strike) -> Flow<bool> {
        let (target, local) = (self.target(), self.rules.hit.local(cell::AMOUNT));
        if !self.state.is_standing(target) {
            return Ok(false);
        }
        let (exact, amount) = (self.stored(local), self.settle_amount(local));
        *self.local(cell::LOST) = match strike.stat {
            Some(id) if strike.heals => self.move_stat(target, id, amount).map(|_| 0)?,
            Some(id) => -self.move_stat(target, id, -amount)?,
            None => {
                self.heal(|battle| {
                    battle.set_amount(exact);
                    Ok(())
                })?;
                0
            }
        };
        Ok(true)
    }

    /// Adds to a stat, or takes what it has above 0. Gives the change, in whole units.
    fn move_stat(&mut self, actor: ActorId, id: StatId, by: i64) -> Flow<i64> {
        let (address, scale) =
            (self.rules.address(&self.state, actor, id), self.rules.stats[id].scale);
        let before = self.state.cells[address];
        let wanted = self.checked(by.checked_mul(scale).and_then(|it| it.checked_add(before)))?;
        self.change(actor, id, Write::Set, wanted.max(before.min(0)))?;
        Ok(self.state.cells[address].saturating_sub(before) / scale)
    }

    /// The user gains a share of what a hit on a stat has taken.
    pub(in crate::battle) fn drain_stat(&mut self, id: StatId, amount: &Code<Int>) -> Flow {
        let drained = self.whole(amount)?;
        self.move_stat(self.user(), id, drained).map(drop)
    }

    #[inline(never)]
    pub(in crate::battle) fn drain(&mut self, amount: &Code<Int>) -> Flow {
        let drained = self.whole(amount)?;
        self.with(Base::Target, self.user(), |battle| {
            battle.heal(|battle| {
                battle.set_amount((drained, 1));
                Ok(())
            })
        })
    }

    /// Takes HP from an actor, and gives how much it has lost.
    #[inline(always)]
    fn take_hp(&mut self, target: ActorId, amount: i64, is_non_lethal: bool) -> Flow<i64> {
        let floor = if is_non_lethal { 1 } else { i64::MIN };
        let lost = if self.rules.is_hp_simple && !self.is_plain {
            // HP and the amount are both from 0 here, so nothing can overflow.
            let row = self.state.row_mut(target);
            let before = row[cell::HP as usize];
            let after = (before - amount).max(floor).min(row[cell::MAX_HP as usize]).max(0);
            row[cell::HP as usize] = after;
            (before - after).max(0)
        } else {
            let before = self.state.hp(target);
            self.write(target, StatId::HP, before.saturating_sub(amount).max(floor))?;
            if is_non_lethal || self.state.hp(target) != before.saturating_sub(amount).max(0) {
                self.note_hp_read(target);
            }
            before.saturating_sub(self.state.hp(target)).clamp(0, before.max(0))
        };
        *self.local(cell::LOST) = lost;
        Ok(lost)
    }

    /// Sees to a fall that no damage caused, so that its hooks read 0 as `amount` and `lost`.
    pub(super) fn fall_unharmed(&mut self, actor: ActorId) -> Flow {
        if self.state.hp(actor) > 0 {
            return Ok(());
        }
        self.with_outcome(0, 0, |battle| battle.fall_if_spent(actor))
    }

    /// Runs `part` as if after a hit with this `amount` and `lost`.
    pub(super) fn with_outcome(
        &mut self,
        amount: i64,
        lost: i64,
        part: impl FnOnce(&mut Self) -> Flow,
    ) -> Flow {
        self.with_own_amount(|battle| {
            battle.set_amount((amount, 1));
            *battle.local(cell::LOST) = lost;
            part(battle)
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
    pub(in crate::battle) fn lose(&mut self, amount: i64, is_non_lethal: bool) -> Flow {
        let (actor, by, cause) = (self.target(), self.credited(), self.context.cause);
        let amount = amount.max(0);
        self.with_own_amount(|battle| {
            battle.set_amount((amount, 1));
            let lost = battle.take_hp(actor, amount, is_non_lethal)?;
            battle.tell(|| Event::Drained { actor, by, cause, lost });
            battle.fall_if_spent(actor)
        })
    }

    /// Heals the target by what `work_out` leaves in `amount`.
    #[inline(never)]
    pub(in crate::battle) fn heal(&mut self, work_out: impl FnOnce(&mut Self) -> Flow) -> Flow {
        let (actor, by, cause) = (self.target(), self.credited(), self.context.cause);
        if !self.state.is_standing(actor) {
            return Ok(());
        }
        self.note_hp_read(actor);
        self.with_own_amount(|battle| {
            work_out(battle)?;
            let hooks = |battle: &mut Self| battle.fire(Moment::WhileHealed, actor, by);
            let is_cancelled = battle.contest(Incoming::Heal, actor, hooks)?.is_none();
            if is_cancelled || !battle.state.is_standing(actor) {
                return Ok(());
            }
            let amount = battle.settle_amount(battle.rules.hit.local(cell::AMOUNT));
            let before = battle.state.hp(actor);
            let wanted = battle.checked(before.checked_add(amount))?;
            battle.write(actor, StatId::HP, wanted)?;
            let gained = battle.state.hp(actor).saturating_sub(before).max(0);
            battle.set_amount((gained, 1));
            battle.tell(|| Event::Healed { actor, by, cause, amount, gained });
            battle.fall_unharmed(actor)?;
            battle.fire(Moment::AfterHealed, actor, by)
        })
    }
}
