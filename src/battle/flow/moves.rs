//! What every use of a move has in common, whichever executor plays it.

use std::mem::ManuallyDrop;

use super::{Battle, Flow};
use crate::battle::rules::{Base, Hook, Moment, Move, Offset, SiteId, ValueId};
use crate::battle::time::Time;
use crate::battle::{ActorId, Cause, Detail, Event, MoveId, StatusId};
use crate::project::model::{CooldownUnit, Watch};

impl Battle<'_> {
    /// Asks something about a move, which formulas then see as the one under way.
    #[inline(always)]
    pub(in crate::battle) fn with_move<T>(
        &mut self,
        id: MoveId,
        ask: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = self.context.current_move.replace(id);
        let answer = ask(self);
        self.context.current_move = outer;
        answer
    }

    #[inline(always)]
    pub(in crate::battle) fn move_has(&self, tag: StatusId) -> bool {
        self.context.current_move.is_some_and(|id| self.rules.moves[id].tags.contains(&tag))
    }

    /// A value of the move under way, times its scale.
    #[inline]
    pub(in crate::battle) fn move_value(&self, id: ValueId) -> i64 {
        let column = &self.rules.move_values[id];
        self.context.current_move.map_or(column.default, |it| column.by_move[it.index()])
    }

    /// Uses an available move from within an effect.
    #[inline(never)]
    pub(in crate::battle) fn use_extra_move(&mut self, id: MoveId) -> Flow {
        let outer = self.context;
        self.within(self.rules.moves[id].site, |battle| battle.use_move(id, false))?;
        self.context = outer;
        Ok(())
    }

    #[inline(always)]
    pub(in crate::battle) fn announce(&mut self, id: MoveId, targets: &[ActorId], is_action: bool) {
        if self.detail >= Detail::Moves {
            // It holds nothing to drop, which the compiler fails to see.
            let event =
                ManuallyDrop::new(Event::Used { actor: self.user(), id, targets, is_action });
            self.observer.event(&event, &self.state);
        }
    }

    pub(super) fn enter_move(&mut self, id: MoveId) {
        self.context.cause = Cause::Move(id);
        self.context.current_move = Some(id);
        self.context.needs_user = !self.rules.moves[id].outlasts_user;
    }

    #[inline(never)]
    pub(in crate::battle) fn pay(&mut self, rule: &Move) -> Flow {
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

    /// A cost in HP fells its user only once the move has played.
    #[inline(always)]
    pub(in crate::battle) fn finish_move(&mut self, rule: &Move) -> Flow {
        if rule.costs.is_empty() { Ok(()) } else { self.fall_unharmed(self.user()) }
    }

    /// Runs `part` outside any move, with these as the user, the target and `it`.
    #[inline(always)]
    pub(in crate::battle) fn in_hook(
        &mut self,
        roles: [ActorId; 3],
        part: impl FnOnce(&mut Self) -> Flow,
    ) -> Flow {
        let outer = self.context;
        for (base, actor) in [Base::User, Base::Target, Base::It].into_iter().zip(roles) {
            self.bind(base, actor);
        }
        self.context.needs_user = false;
        self.nested(part)?;
        self.context = outer;
        Ok(())
    }

    /// Whether a hook that `holder` has runs for what is happening to `subject`.
    #[inline]
    pub(in crate::battle) fn is_due_for(
        &self,
        hook: &Hook,
        holder: ActorId,
        subject: ActorId,
    ) -> bool {
        let state = &self.state;
        let is_able = match hook.moment {
            Some(Moment::Fall) if holder == subject => true,
            _ if !state.is_standing(holder) => hook.runs_while_fallen && state.is_fallen(holder),
            // Among blows that land together, it only stands since its fall waits.
            Some(Moment::AfterHit) if self.spent.is_some() && state.hp(holder) <= 0 => false,
            _ => holder == subject || !state.is_benched(holder),
        };
        let is_ally = state.team(holder) == state.team(subject);
        is_able
            && (matches!(hook.watch, Watch::Holder | Watch::Everyone)
                || (hook.watch == Watch::Allies) == is_ally)
            && hook.about.is_none_or(|status| self.incoming == Some(status))
            && !(self.verdict.is_final() && hook.moment.is_some_and(Moment::can_divert))
    }

    /// Marks a hook that runs once as run, or a phase as entered.
    #[inline(never)]
    pub(in crate::battle) fn spend_hook(
        &mut self,
        site: SiteId,
        spent: Offset,
        phase: Option<&str>,
    ) {
        let (actor, place) = (self.user(), &self.rules.sites[site].place);
        *self.state.at(actor, spent) = 1;
        if let Some(name) = phase {
            self.tell(|| Event::Phase { actor, name, place });
        }
    }
}
