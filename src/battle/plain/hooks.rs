//! Runs the hooks of a moment.

use super::Plain;
use crate::battle::flow::{Flow, Halt};
use crate::battle::rules::{Hook, Moment, StatusKind};
use crate::battle::{ActorId, Reason};

impl<'a> Plain<'_, 'a> {
    /// First come the subject's own hooks, and then those that watch it.
    #[inline(never)]
    pub fn fire_all(&mut self, moment: Moment, subject: ActorId, other: ActorId) -> Flow {
        self.fire_own(moment, subject, other)?;
        self.fire_watching(moment, subject, other)
    }

    pub fn fire_own(&mut self, moment: Moment, subject: ActorId, other: ActorId) -> Flow {
        let mut hooks = self.rules.hooks[moment as usize].own.iter();
        hooks.try_for_each(|hook| self.run_if_held(hook, [subject, other, subject]))
    }

    #[inline(never)]
    pub fn fire_watching(&mut self, moment: Moment, subject: ActorId, other: ActorId) -> Flow {
        let hooks = &self.rules.hooks[moment as usize].watching;
        for holder in self.present() {
            hooks.iter().try_for_each(|hook| self.run_if_held(hook, [holder, other, subject]))?;
        }
        Ok(())
    }

    #[inline(always)]
    fn run_if_held(&mut self, hook: &'a Hook, roles @ [holder, _, subject]: [ActorId; 3]) -> Flow {
        if self.state.get(holder, hook.flag) != 0 && self.is_due_for(hook, holder, subject) {
            self.run_hook(hook, roles)?;
        }
        Ok(())
    }

    /// `roles` are its holder, the other one involved, and the subject.
    #[inline(never)]
    pub fn run_hook(&mut self, hook: &'a Hook, roles: [ActorId; 3]) -> Flow {
        if hook.spent.is_some_and(|spent| self.state.get(roles[0], spent) != 0) {
            return Ok(());
        }
        self.in_hook(roles, |battle| {
            Plain(battle).hook(hook).map_err(|Halt| battle.blame(hook.site))
        })
    }

    fn hook(&mut self, hook: &'a Hook) -> Flow {
        self.context.cause = self.rules.cause_of(hook);
        self.spend(1)?;
        self.explain(|it| Reason::Hooking {
            place: it.place(hook.site),
            holder: it.state.position(it.user()),
            moment: hook.moment.map_or("every", Moment::id),
            status: (it.rules.statuses[hook.status].kind != StatusKind::Own).then_some(hook.status),
        });
        let ran = self.holds(&hook.when)?;
        if ran {
            hook.spent.inspect(|&spent| self.spend_hook(hook.site, spent, hook.phase.as_deref()));
            self.effects(&hook.then)?;
        }
        self.explain(|_| Reason::Hooked { ran });
        Ok(())
    }
}
