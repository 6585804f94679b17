//! Lands hits that can miss, be diverted, heal, or take from another stat than HP.

use super::program::FullStrike;
use crate::battle::flow::{Battle, Flow, Halt};
use crate::battle::rules::{Base, Moment, cell};
use crate::battle::{ActorId, Incoming};

impl Battle<'_> {
    /// Gives whom the last hit has reached, and nobody if each has missed or was cancelled.
    #[inline(never)]
    pub(super) fn strike_in_full(&mut self, full: &FullStrike) -> Flow<ActorId> {
        let (strike, target) = (&full.strike, self.target());
        let (mut reached, mut has_failed) = (ActorId::NOBODY, false);
        for _ in 0..self.int(&strike.hits.value).map_err(|Halt| self.blame(strike.hits.site))? {
            self.spend(1)?;
            if !self.open_hit(strike.is_non_lethal) {
                break;
            }
            let has_landed = self.hit_in_full(full)?;
            self.close_amount();
            let actor = self.bind(Base::Target, target);
            match has_landed {
                Some(true) => reached = actor,
                Some(false) => break,
                None => has_failed = true,
            }
        }
        Ok(if reached == ActorId::NOBODY && !has_failed { target } else { reached })
    }

    /// Gives nothing if it misses or is cancelled, and false if a hook has felled the target first.
    #[inline(always)]
    fn hit_in_full(&mut self, FullStrike { strike, on_hit }: &FullStrike) -> Flow<Option<bool>> {
        let amount = self.rules.hit.local(cell::AMOUNT);
        self.store_folded(&strike.base)?;
        let (aimed_at, worked_out) = (self.target(), self.stored(amount));
        if !self.goes_on(Moment::BeforeHitting, Moment::BeforeHit)? {
            return Ok(None);
        }
        if strike.reads_target && self.target() != aimed_at && self.holds_value(amount, worked_out)
        {
            self.store_folded(&strike.base)?;
        }
        self.take_amount_as_base();
        if self.run(self.program.steps)? {
            return self.miss().map(|()| None);
        }
        let has_landed = match strike.takes_hp() {
            true if !self.goes_on(Moment::WhileHitting, Moment::WhileHit)? => return Ok(None),
            true => self.land(amount)?,
            false => self.land_otherwise(strike)?,
        };
        match (&strike.drain, strike.stat) {
            _ if !has_landed => return Ok(Some(false)),
            (None, _) => {}
            (Some(share), None) => self.drain(share)?,
            (Some(share), Some(stat)) => self.drain_stat(stat, share)?,
        }
        on_hit.map_or(Ok(false), |routine| self.run(routine)).map(|_| Some(true))
    }

    /// Runs the user's hooks and the target's, and gives whether the hit goes on, to whomever.
    #[inline(always)]
    fn goes_on(&mut self, for_user: Moment, for_target: Moment) -> Flow<bool> {
        let is_wanted =
            |moment, actor| self.state.may_hold(actor, self.rules.hooks[moment as usize].wanted);
        if !is_wanted(for_user, self.user()) && !is_wanted(for_target, self.target()) {
            return Ok(true);
        }
        let hooks = |battle: &mut Self| battle.fire_for_both(for_user, for_target);
        let reached = self.contest(Incoming::Hit, self.target(), hooks)?;
        Ok(reached.inspect(|&actor| self.turn_hit(actor)).is_some())
    }
}
