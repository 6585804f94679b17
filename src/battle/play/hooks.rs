//! Runs the hooks of a moment.

use super::{Battle, Flow};
use crate::battle::rules::{Base, Hook, Hooks, Moment, StatusKind};
use crate::battle::{ActorId, Cause, Event, Reason};
use crate::project::model::Watch;

impl<'a> Battle<'a> {
    /// Says that `moment` has come for `subject`, with `other` as the other one involved.
    #[inline(always)]
    pub(super) fn fire(&mut self, moment: Moment, subject: ActorId, other: ActorId) -> Flow {
        let hooks = &self.rules.hooks[moment as usize];
        if !self.state.may_hold(subject, hooks.wanted) {
            return Ok(());
        }
        self.fire_all(hooks, subject, other)
    }

    #[inline(always)]
    fn may_run(&self, hook: &Hook, holder: ActorId, subject: ActorId) -> bool {
        self.state.get(holder, hook.flag) != 0
            && (self.state.is_standing(holder)
                || hook.moment == Some(Moment::Fall) && holder == subject)
            && hook.spent.is_none_or(|spent| self.state.get(holder, spent) == 0)
    }

    #[inline(never)]
    fn fire_all(&mut self, hooks: &'a Hooks, subject: ActorId, other: ActorId) -> Flow {
        for hook in &hooks.own {
            if self.may_run(hook, subject, subject) {
                self.run_hook(hook, subject, subject, other)?;
            }
        }
        if hooks.watching.is_empty() { Ok(()) } else { self.fire_watching(hooks, subject, other) }
    }

    #[inline(never)]
    fn fire_watching(&mut self, hooks: &'a Hooks, subject: ActorId, other: ActorId) -> Flow {
        for holder in self.present() {
            let is_ally = self.state.team(holder) == self.state.team(subject);
            for hook in &hooks.watching {
                let is_watched =
                    hook.watch == Watch::Everyone || (hook.watch == Watch::Allies) == is_ally;
                if is_watched && self.may_run(hook, holder, subject) {
                    self.run_hook(hook, holder, subject, other)?;
                }
            }
        }
        Ok(())
    }

    pub(super) fn run_hook(
        &mut self,
        hook: &'a Hook,
        holder: ActorId,
        subject: ActorId,
        other: ActorId,
    ) -> Flow {
        if hook.spent.is_some_and(|spent| self.state.get(holder, spent) != 0) {
            return Ok(());
        }
        let outer = self.context;
        self.bind(Base::User, holder);
        self.bind(Base::Target, other);
        self.bind(Base::It, subject);
        self.explain(move |battle| Reason::Hooking {
            place: battle.rules.sites[hook.site].place.clone(),
            holder: battle.state.position(holder),
            moment: hook.moment.map_or("every", Moment::id),
            status: (battle.rules.statuses[hook.status].kind != StatusKind::Own)
                .then_some(hook.status),
        });
        let ran = self.holds(&hook.when)?;
        if ran {
            self.context.is_mid_move = false;
            self.context.cause = match self.rules.statuses[hook.status].kind {
                StatusKind::Own => Cause::Own,
                StatusKind::Timed | StatusKind::Mark => Cause::Status(hook.status),
            };
            if let Some(spent) = hook.spent {
                *self.state.at(holder, spent) = 1;
            }
            if let Some(name) = &hook.phase {
                let place = &self.rules.sites[hook.site].place;
                self.tell(|| Event::Phase { actor: holder, name, place });
            }
            self.run(&hook.then)?;
        }
        self.explain(move |_| Reason::Hooked { ran });
        self.context = outer;
        Ok(())
    }
}
