//! Whether a move is available, and using it.

use std::mem::ManuallyDrop;

use super::{Battle, Flow};
use crate::battle::rules::{Base, Move};
use crate::battle::time::Time;
use crate::battle::{ActorId, Blocker, Cause, Detail, Event, MoveId, Reason};
use crate::project::model::CooldownUnit;

impl Battle<'_> {
    #[inline(always)]
    pub(super) fn is_available(&mut self, id: MoveId) -> Flow<bool> {
        if self.rules.moves[id].is_free && self.do_foes_stand() {
            Ok(true)
        } else {
            self.passes_gates(id)
        }
    }

    #[inline(always)]
    pub(super) fn can_aim_move(&mut self, id: MoveId) -> Flow<bool> {
        let rule = &self.rules.moves[id];
        if rule.aims_while_foes_stand && self.do_foes_stand() {
            return Ok(true);
        }
        let outer = self.context.current_move.replace(id);
        let can_aim = self.can_aim(&rule.aim);
        self.context.current_move = outer;
        can_aim
    }

    #[inline(never)]
    fn passes_gates(&mut self, id: MoveId) -> Flow<bool> {
        let Some(blocker) = self.find_blocker(id)? else { return Ok(true) };
        self.explain(move |battle| Reason::Unavailable {
            id,
            blocker,
            shortfall: battle.shortfall(id, blocker),
        });
        Ok(false)
    }

    #[inline(always)]
    pub(super) fn find_blocker(&mut self, id: MoveId) -> Flow<Option<Blocker>> {
        let outer = self.context.current_move.replace(id);
        let blocker = self.first_blocker(id);
        self.context.current_move = outer;
        blocker
    }

    #[inline(always)]
    fn first_blocker(&mut self, id: MoveId) -> Flow<Option<Blocker>> {
        let (rule, user) = (&self.rules.moves[id], self.user());
        if let Some(cooling) = rule.cooling {
            let is_cooling = match self.rules.turns.cooldowns {
                CooldownUnit::Seconds => self.state.time_in(user, cooling) > self.state.now,
                CooldownUnit::Actions | CooldownUnit::Rounds => self.state.get(user, cooling) > 0,
            };
            if is_cooling {
                return Ok(Some(Blocker::Cooldown));
            }
        }
        if let (Some(uses), Some(limit)) = (rule.uses, &rule.use_limit)
            && self.state.get(user, uses) >= self.whole(limit)?
        {
            return Ok(Some(Blocker::UseLimit));
        }
        if self.state.may_hold(user, rule.any_forbidding)
            && let Some(&status) = rule.forbidden_by.iter().find(|&&status| self.has(user, status))
        {
            return Ok(Some(Blocker::Forbidden(status)));
        }
        for (stat, cost) in &rule.costs {
            // What a modifier adds isn't there to be spent.
            if self.state.cells[self.rules.address(&self.state, user, *stat)] < self.whole(cost)? {
                return Ok(Some(Blocker::Cost(*stat)));
            }
        }
        if !self.holds(&rule.needs)? {
            return Ok(Some(Blocker::Needs));
        }
        Ok((!self.can_aim_move(id)?).then_some(Blocker::NoTarget))
    }

    /// Uses an available move from within an effect.
    #[inline(never)]
    pub(super) fn use_extra_move(&mut self, id: MoveId) -> Flow {
        let outer = self.context;
        self.within(self.rules.moves[id].site, |battle| battle.use_move(id, false))?;
        self.context = outer;
        Ok(())
    }

    /// Pays for an available move, aims it and plays it.
    #[inline(always)]
    pub(super) fn use_move(&mut self, id: MoveId, is_action: bool) -> Flow {
        let (rule, actor) = (&self.rules.moves[id], self.user());
        self.enter_move(id);
        let (one, several);
        let targets: &[ActorId] = if rule.aims_at_one {
            one = [self.aim_move_at_one(&rule.aim)?];
            &one[..usize::from(one[0] != ActorId::NOBODY)]
        } else {
            several = self.aim_move(&rule.aim)?;
            &several
        };
        if !rule.is_free || rule.uses.is_some() {
            self.pay(rule)?;
        }
        if self.detail >= Detail::Moves {
            // It holds nothing to drop, which the compiler fails to see.
            let event = ManuallyDrop::new(Event::Used { actor, id, targets, is_action });
            self.observer.event(&event, &self.state);
        }
        self.play_move(id, targets)
    }

    pub(super) fn enter_move(&mut self, id: MoveId) {
        self.context.cause = Cause::Move(id);
        self.context.current_move = Some(id);
        self.context.is_mid_move = true;
    }

    #[inline(never)]
    fn pay(&mut self, rule: &Move) -> Flow {
        let user = self.user();
        if let Some(cooling) = rule.cooling {
            let length = self.wait(&rule.cooldown)?.max(Time::ZERO);
            // The running action or round takes one off as it ends.
            let start = match self.rules.turns.cooldowns {
                CooldownUnit::Seconds => self.state.now.clone(),
                CooldownUnit::Actions => {
                    Time::whole((length.ticks > 0 && self.state.acting == user).into())
                }
                CooldownUnit::Rounds => Time::whole((length.ticks > 0).into()),
            };
            self.state.set_time_in(user, cooling, &start.plus(&length));
        }
        for (stat, cost) in &rule.costs {
            let held = self.state.cells[self.rules.address(&self.state, user, *stat)];
            let cost = self.whole(cost)?;
            let left = self.checked(held.checked_sub(cost))?;
            self.write(user, *stat, left)?;
        }
        if let Some(uses) = rule.uses {
            *self.state.at(user, uses) += 1;
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn play_move(&mut self, id: MoveId, targets: &[ActorId]) -> Flow {
        let rule = &self.rules.moves[id];
        self.bind(Base::Target, targets.first().copied().unwrap_or(ActorId::NOBODY));
        // The move may set itself off again. Its loop needs the targets on top of the stack.
        let has_locals = !rule.locals.is_empty();
        if has_locals {
            self.put_aside(&rule.locals);
        }
        if !rule.aims_at_one {
            self.push_targets(targets);
        }
        self.run(self.program.moves[id.index()])?;
        if has_locals {
            self.put_back(&rule.locals);
        }
        // A cost in HP fells its user only once the move has played.
        if rule.costs.is_empty() { Ok(()) } else { self.fall_unharmed(self.user()) }
    }
}
