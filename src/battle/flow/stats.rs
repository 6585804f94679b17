//! Reads stats with their modifiers, and writes them within their limits.

use super::{Battle, Flow, Halt};
use crate::battle::rules::{Amount, Base, Code, Limit, Offset, StatHome, Write, cell, scaled};
use crate::battle::{ActorId, Event, StatId};
use crate::formula::{Binary, Unreduced};
use crate::project::model::Overflow;

impl<'a> Battle<'a> {
    /// A stat's cell, with modifiers.
    #[inline(always)]
    pub(in crate::battle) fn stat(&mut self, actor: ActorId, id: StatId) -> Flow<i64> {
        let plain = self.state.cells[self.rules.address(&self.state, actor, id)];
        if self.may_hold(actor, self.rules.stats[id].modified_by) {
            self.with(Base::User, actor, |battle| battle.modified(id, plain))
        } else {
            Ok(plain)
        }
    }

    /// Applies those of `modifiers` that the user has, and gives whether it has any.
    #[inline(always)]
    fn modify(
        &mut self,
        value: &mut Unreduced,
        operator: Binary,
        modifiers: &[(Offset, Code<Amount>)],
    ) -> Flow<bool> {
        let (holder, mut has_any) = (self.user(), false);
        for (flag, code) in modifiers {
            if self.state.get(holder, *flag) != 0 {
                let operand = self.within(code.site, |battle| battle.operand(code))?;
                let result =
                    std::mem::replace(value, Unreduced::Small(0, 1)).with(operator, operand);
                *value = self.calculated(result).map_err(|Halt| self.blame(code.site))?;
                has_any = true;
            }
        }
        Ok(has_any)
    }

    #[inline(never)]
    fn modified(&mut self, id: StatId, plain: i64) -> Flow<i64> {
        let (holder, stat) = (self.user(), &self.rules.stats[id]);
        let mut value = Unreduced::Small(plain, 1);
        let is_added_to = self.modify(&mut value, Binary::Add, &stat.additions)?;
        if !self.modify(&mut value, Binary::Multiply, &stat.factors)? && !is_added_to {
            return Ok(plain);
        }
        let value = self.checked(value.round(self.rules.rounding))?;
        let Some(limit) = self.limit_of(holder, id) else { return Ok(value) };
        self.within(limit.site, |battle| {
            Ok(value.min(battle.whole(&limit.max)?).max(battle.whole(&limit.min)?))
        })
    }

    /// Sets a stat's cell, within its limit. The caller sees to a fall.
    #[inline(always)]
    pub(super) fn write(&mut self, actor: ActorId, id: StatId, wanted: i64) -> Flow {
        if id == StatId::HP && self.rules.is_hp_simple && !self.is_plain {
            let row = self.state.row_mut(actor);
            row[cell::HP as usize] = wanted.min(row[cell::MAX_HP as usize]).max(0);
            return Ok(());
        }
        self.write_any(actor, id, wanted)
    }

    #[inline(never)]
    fn write_any(&mut self, actor: ActorId, id: StatId, wanted: i64) -> Flow {
        let address = self.rules.address(&self.state, actor, id);
        match self.limit_of(actor, id) {
            Some(limit) => return self.write_limited(actor, id, wanted, limit),
            None if id == StatId::HP => {
                self.state.cells[address] = wanted.min(self.stat(actor, StatId::MAX_HP)?).max(0);
            }
            None => self.state.cells[address] = wanted,
        }
        Ok(())
    }

    #[inline]
    fn limit_of(&self, actor: ActorId, id: StatId) -> Option<&'a Limit> {
        let stat = &self.rules.stats[id];
        if !stat.is_limited {
            return None;
        }
        let own = self.rules.build_of(&self.state, actor).limits.iter().find(|own| own.0 == id);
        own.map(|(_, limit)| limit).or(stat.limit.as_ref())
    }

    #[inline(never)]
    fn write_limited(&mut self, actor: ActorId, id: StatId, wanted: i64, limit: &Limit) -> Flow {
        let outer = self.bind(Base::User, actor);
        let (min, max) = (self.whole(&limit.min)?, self.whole(&limit.max)?);
        let shown = |value| scaled(value, self.rules.stats[id].scale);
        let Some(got) = limit.overflow.apply(wanted, [min, max]) else {
            let (name, wanted) = (&self.rules.stat(id).id, shown(wanted));
            let message = format!("overflow: `{name}` would be {wanted}, outside its limit");
            return Err(self.fail_at(limit.site, message));
        };
        let address = self.rules.address(&self.state, actor, id);
        self.state.cells[address] = got;
        if got != wanted && limit.overflow == Overflow::Wrap {
            let (wanted, got) = (shown(wanted), shown(got));
            self.tell(|| Event::Overflowed { actor, stat: id, wanted, got });
        }
        self.bind(Base::User, outer);
        Ok(())
    }

    /// Carries out `Set`, `Add` or `Remember`.
    pub(in crate::battle) fn change(
        &mut self,
        actor: ActorId,
        id: StatId,
        how: Write,
        value: i64,
    ) -> Flow {
        // Only `Revive` stands the fallen up.
        if actor == ActorId::NOBODY || id == StatId::HP && !self.state.is_standing(actor) {
            return Ok(());
        }
        let stat = &self.rules.stats[id];
        let address = self.rules.address(&self.state, actor, id);
        let before = self.state.cells[address];
        if let StatHome::Window { size, .. } = stat.home {
            self.state.cells[address + 1..][..size as usize].rotate_right(1);
            self.state.cells[address + 1] = value;
            self.state.cells[address] = (before + 1).min(size.into());
            return Ok(());
        }
        let wanted =
            if how == Write::Add { self.checked(before.checked_add(value))? } else { value };
        self.write(actor, id, wanted)?;
        let after = self.state.cells[address];
        if after != before {
            let shown = |value| scaled(value, stat.scale);
            self.tell(|| Event::StatChanged {
                actor,
                stat: id,
                from: shown(before),
                to: shown(after),
            });
        }
        match id {
            StatId::HP => {
                self.note_hp_read(actor);
                self.fall_unharmed(actor)
            }
            StatId::MAX_HP => self.refit_hp(actor),
            _ => self.wake(actor),
        }
    }

    /// Brings HP back within a maximum that may have dropped.
    pub(super) fn refit_hp(&mut self, actor: ActorId) -> Flow {
        if !self.state.is_standing(actor) {
            return Ok(());
        }
        self.write(actor, StatId::HP, self.state.get(actor, cell::HP))?;
        self.fall_unharmed(actor)
    }
}
