//! A move: whether it is available, and its targets, hits and effects.

use super::Plain;
use crate::battle::flow::{Battle, Flow, Halt};
use crate::battle::rules::{Base, Moment, Strike, cell};
use crate::battle::{ActorId, Blocker, Incoming, MoveId, Reason};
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

    fn first_blocker(&mut self, id: MoveId) -> Flow<Option<Blocker>> {
        let aim = &self.rules.moves[id].aim;
        match self.first_gate(id)? {
            None => Ok((!self.can_aim(aim)?).then_some(Blocker::NoTarget)),
            blocker => Ok(blocker),
        }
    }

    /// The same, apart from having no one to aim at.
    #[inline(always)]
    pub fn first_gate(&mut self, id: MoveId) -> Flow<Option<Blocker>> {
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
        Ok((!self.holds(&rule.needs)?).then_some(Blocker::Needs))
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
                    if let Some(strike) = &rule.strike {
                        let Some(reached) = Plain(battle).strike(strike)? else { return Ok(()) };
                        battle.bind(Base::Target, reached);
                    }
                    Plain(battle).effects(&rule.then)
                })?;
            }
            Plain(battle).effects(&rule.after)
        })
        .map_err(|Halt| self.blame(rule.site))?;
        self.finish_move(rule)
    }

    /// Lands hits on the target, until they run out or there is no one to land them. Gives whom the
    /// last one has reached, and nothing if each has missed or was cancelled.
    pub(super) fn strike(&mut self, strike: &'a Strike) -> Flow<Option<ActorId>> {
        let (target, mut reached, mut has_failed) = (self.target(), None, false);
        for _ in 0..self.whole(&strike.hits)? {
            self.spend(1)?;
            if !self.open_hit(strike.is_non_lethal) {
                break;
            }
            let landing = self.hit(strike)?;
            self.close_amount();
            let actor = self.bind(Base::Target, target);
            match landing {
                Landing::Landed => reached = Some(actor),
                Landing::Failed => has_failed = true,
                Landing::TooLate => break,
            }
        }
        Ok(reached.or((!has_failed).then_some(target)))
    }

    fn hit(&mut self, strike: &'a Strike) -> Flow<Landing> {
        let damage_rule = &self.rules.hit;
        let amount = damage_rule.local(cell::AMOUNT);
        self.store(&strike.base)?;
        let (aimed_at, worked_out) = (self.target(), self.stored(amount));
        if !self.passes(Moment::BeforeHitting, Moment::BeforeHit)? {
            return Ok(Landing::Failed);
        }
        // Someone who steps in takes the hit with its own defense.
        if strike.reads_target && self.target() != aimed_at && self.holds_value(amount, worked_out)
        {
            self.store(&strike.base)?;
        }
        self.take_amount_as_base();
        for (position, step) in damage_rule.steps.iter().enumerate() {
            self.store(step)?;
            if damage_rule.miss == Some(position) && self.stored(step.local).0 != 0 {
                return self.miss().map(|()| Landing::Failed);
            }
        }
        if let Some(last) = damage_rule.steps.last() {
            self.copy_local(last.local, amount);
        }
        let has_landed = match strike.takes_hp() {
            true if !self.passes(Moment::WhileHitting, Moment::WhileHit)? => {
                return Ok(Landing::Failed);
            }
            true => self.land(amount)?,
            false => self.land_otherwise(strike)?,
        };
        match (&strike.drain, strike.stat) {
            _ if !has_landed => return Ok(Landing::TooLate),
            (None, _) => {}
            (Some(share), None) => self.drain(share)?,
            (Some(share), Some(stat)) => self.drain_stat(stat, share)?,
        }
        self.effects(&strike.on_hit).map(|()| Landing::Landed)
    }

    /// Runs the user's hooks and the target's, and gives whether the hit goes on, to whomever.
    fn passes(&mut self, for_user: Moment, for_target: Moment) -> Flow<bool> {
        let target = self.target();
        let hooks = |battle: &mut Battle| battle.fire_for_both(for_user, for_target);
        let reached = self.contest(Incoming::Hit, target, hooks)?;
        Ok(reached.inspect(|&actor| self.turn_hit(actor)).is_some())
    }
}

enum Landing {
    Landed,
    /// It has missed, or was cancelled.
    Failed,
    /// A hook has felled the target first.
    TooLate,
}
