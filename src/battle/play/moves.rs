//! Whether a move is available, and using it.

use super::{Battle, Flow};
use crate::battle::rules::{Base, Move};
use crate::battle::{ActorId, Blocker, Cause, Detail, Event, MoveId, Reason};
use crate::project::model::CooldownUnit;

impl<'a> Battle<'a> {
    pub(super) fn is_available(&mut self, id: MoveId) -> Flow<bool> {
        let Some(blocker) = self.find_blocker(id)? else { return Ok(true) };
        self.explain(|battle| Reason::Unavailable {
            id,
            blocker,
            shortfall: battle.shortfall(id, blocker),
        });
        Ok(false)
    }

    #[inline]
    pub(super) fn find_blocker(&mut self, id: MoveId) -> Flow<Option<Blocker>> {
        let outer = self.context.current_move.replace(id);
        let blocker = self.first_blocker(&self.rules.moves[id]);
        self.context.current_move = outer;
        blocker
    }

    #[inline]
    fn first_blocker(&mut self, rule: &'a Move) -> Flow<Option<Blocker>> {
        let user = self.user();
        if let Some(cooling) = rule.cooling {
            let is_timed = self.rules.turns.cooldowns == CooldownUnit::Seconds;
            if self.state.get(user, cooling) > if is_timed { self.state.ticks } else { 0 } {
                return Ok(Some(Blocker::Cooldown));
            }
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
            if self.state.cells[self.rules.address(self.state, user, *stat)] < self.whole(cost)? {
                return Ok(Some(Blocker::Cost(*stat)));
            }
        }
        if !self.holds(&rule.needs)? {
            return Ok(Some(Blocker::Needs));
        }
        Ok((!self.can_aim(&rule.aim)?).then_some(Blocker::NoTarget))
    }

    /// Pays for an available move, aims it and plays it.
    pub(super) fn use_move(&mut self, id: MoveId, is_action: bool) -> Flow {
        let (rule, actor, outer) = (&self.rules.moves[id], self.user(), self.context);
        self.enter_move(id);
        self.nested(rule.site, |battle| {
            let targets = battle.aim_move(&rule.aim)?;
            battle.pay(rule)?;
            if battle.detail >= Detail::Moves {
                let event = Event::Used { actor, id, targets: &targets, is_action };
                battle.observer.event(&event, battle.state);
            }
            battle.play_move(rule, &targets)
        })?;
        self.context = outer;
        Ok(())
    }

    pub(super) fn enter_move(&mut self, id: MoveId) {
        self.context.cause = Cause::Move(id);
        self.context.current_move = Some(id);
        self.context.is_mid_move = true;
    }

    fn pay(&mut self, rule: &Move) -> Flow {
        let user = self.user();
        if let Some(cooling) = rule.cooling {
            let length = self.whole(&rule.cooldown)?.max(0);
            // The running action or round takes one off as it ends.
            let start = match self.rules.turns.cooldowns {
                CooldownUnit::Seconds => self.state.ticks,
                CooldownUnit::Actions => (length > 0 && self.state.acting == user).into(),
                CooldownUnit::Rounds => (length > 0).into(),
            };
            *self.state.at(user, cooling) = start.saturating_add(length);
        }
        for (stat, cost) in &rule.costs {
            let held = self.state.cells[self.rules.address(self.state, user, *stat)];
            let cost = self.whole(cost)?;
            let left = self.checked(held.checked_sub(cost))?;
            self.write(user, *stat, left)?;
        }
        if let Some(uses) = rule.uses {
            *self.state.at(user, uses) += 1;
        }
        Ok(())
    }

    pub(super) fn play_move(&mut self, rule: &'a Move, targets: &[ActorId]) -> Flow {
        self.keeping(rule.locals.clone(), |battle| {
            let first = targets.first().copied().unwrap_or(ActorId::NOBODY);
            battle.bind(Base::Target, first);
            battle.run(&rule.before)?;
            for &target in targets {
                battle.bind(Base::Target, target);
                if let Some(strike) = &rule.strike {
                    battle.strike(strike)?;
                }
                battle.run(&rule.then)?;
            }
            battle.bind(Base::Target, first);
            battle.run(&rule.after)
        })?;
        // A cost in HP fells its user only once the move has played.
        if rule.costs.is_empty() { Ok(()) } else { self.fall_unharmed(self.user()) }
    }
}
