//! A move: whether it is available, and its targets, hits and effects.

use super::Plain;
use crate::battle::flow::{Flow, Halt};
use crate::battle::rules::{Base, Moment, Strike, cell};
use crate::battle::{ActorId, Blocker, MoveId, Reason};
use crate::project::model::CooldownUnit;

impl<'a> Plain<'_, 'a> {
    #[inline(never)]
    pub fn passes_gates(&mut self, id: MoveId) -> Flow<bool> {
        let Some(blocker) = self.blocker(id)? else { return Ok(true) };
        self.explain(|it| Reason::Unavailable {
            id,
            blocker,
            shortfall: it.shortfall(id, blocker),
        });
        Ok(false)
    }

    /// The first thing that keeps the user from a move.
    #[inline]
    pub fn blocker(&mut self, id: MoveId) -> Flow<Option<Blocker>> {
        self.with_move(id, |battle| Plain(battle).first_blocker(id))
    }

    #[inline(always)]
    fn first_blocker(&mut self, id: MoveId) -> Flow<Option<Blocker>> {
        let (rule, user) = (&self.rules.moves[id], self.user());
        let is_cooling = |cooling| match self.rules.turns.cooldowns {
            CooldownUnit::Seconds => self.state.time_in(user, cooling) > self.state.now,
            CooldownUnit::Actions | CooldownUnit::Rounds => self.state.get(user, cooling) > 0,
        };
        if rule.cooling.is_some_and(is_cooling) {
            return Ok(Some(Blocker::Cooldown));
        }
        if let (Some(uses), Some(limit)) = (rule.uses, &rule.use_limit)
            && self.state.get(user, uses) >= self.whole(limit)?
        {
            return Ok(Some(Blocker::UseLimit));
        }
        if let Some(&status) = rule.forbidden_by.iter().find(|&&status| self.has(user, status)) {
            return Ok(Some(Blocker::Forbidden(status)));
        }
        for (stat, cost) in &rule.costs {
            // What a modifier adds isn't there to be spent.
            let held = self.state.cells[self.rules.address(&self.state, user, *stat)];
            if held < self.whole(cost)? {
                return Ok(Some(Blocker::Cost(*stat)));
            }
        }
        if !self.holds(&rule.needs)? {
            return Ok(Some(Blocker::Needs));
        }
        Ok((!self.can_aim(&rule.aim)?).then_some(Blocker::NoTarget))
    }

    /// Aims an available move, pays for it and plays it.
    #[inline(never)]
    pub fn aim_and_play(&mut self, id: MoveId, is_action: bool) -> Flow {
        let rule = &self.rules.moves[id];
        let targets = self.aim_move(&rule.aim)?;
        self.pay(rule)?;
        self.announce(id, &targets, is_action);
        self.effects_of(id, &targets)
    }

    #[inline(never)]
    pub fn effects_of(&mut self, id: MoveId, targets: &[ActorId]) -> Flow {
        let rule = &self.rules.moves[id];
        self.bind(Base::Target, targets.first().copied().unwrap_or(ActorId::NOBODY));
        self.spend(1)?;
        self.keeping(&rule.locals, |battle| {
            Plain(battle).effects(&rule.before)?;
            for &target in targets {
                battle.with(Base::Target, target, |battle| {
                    rule.strike.iter().try_for_each(|strike| Plain(battle).strike(strike))?;
                    Plain(battle).effects(&rule.then)
                })?;
            }
            Plain(battle).effects(&rule.after)
        })
        .map_err(|Halt| self.blame(rule.site))?;
        self.finish_move(rule)
    }

    /// Lands hits on the target, until they run out or one doesn't land.
    pub(super) fn strike(&mut self, strike: &'a Strike) -> Flow {
        for _ in 0..self.whole(&strike.hits)? {
            self.spend(1)?;
            if !self.open_hit(strike.is_non_lethal) {
                break;
            }
            let has_landed = self.hit(strike)?;
            self.close_amount();
            if !has_landed {
                break;
            }
        }
        Ok(())
    }

    fn hit(&mut self, strike: &'a Strike) -> Flow<bool> {
        let damage_rule = &self.rules.hit;
        let amount = damage_rule.local(cell::AMOUNT);
        self.store(&strike.base)?;
        self.fire_for_both(Moment::BeforeHitting, Moment::BeforeHit)?;
        self.take_amount_as_base();
        damage_rule.steps.iter().try_for_each(|step| self.store(step))?;
        if let Some(last) = damage_rule.steps.last() {
            self.copy_local(last.local, amount);
        }
        self.fire_for_both(Moment::WhileHitting, Moment::WhileHit)?;
        if !self.land(amount)? {
            return Ok(false);
        }
        strike.drain.iter().try_for_each(|share| self.drain(share))?;
        self.effects(&strike.on_hit).map(|()| true)
    }
}
