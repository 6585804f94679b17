//! Runs the hooks of a moment.

use super::{Battle, Flow, Halt};
use crate::battle::program::Routine;
use crate::battle::rules::{Base, Hook, Moment, Offset, SiteId, StatusKind};
use crate::battle::{ActorId, Event, Reason, StatusId};
use crate::project::model::Watch;

impl Battle<'_> {
    /// Says that `moment` has come for `subject`, with `other` as the other one involved.
    #[inline(always)]
    pub(super) fn fire(&mut self, moment: Moment, subject: ActorId, other: ActorId) -> Flow {
        if !self.state.may_hold(subject, self.rules.hooks[moment as usize].wanted) {
            return Ok(());
        }
        self.fire_all(moment, subject, other)
    }

    #[inline(never)]
    fn fire_all(&mut self, moment: Moment, subject: ActorId, other: ActorId) -> Flow {
        let routines = &self.program.hooks[moment as usize];
        self.run_as([subject, other, subject], |battle| battle.run(routines.own))?;
        if routines.watching.is_empty() {
            Ok(())
        } else {
            self.fire_watching(moment, subject, other)
        }
    }

    #[inline(never)]
    fn fire_watching(&mut self, moment: Moment, subject: ActorId, other: ActorId) -> Flow {
        let hooks = &self.rules.hooks[moment as usize].watching;
        let routines = &self.program.hooks[moment as usize].watching;
        for holder in self.present() {
            let is_ally = self.state.team(holder) == self.state.team(subject);
            for (hook, &routine) in hooks.iter().zip(routines) {
                if (hook.watch == Watch::Everyone || (hook.watch == Watch::Allies) == is_ally)
                    && self.state.get(holder, hook.flag) != 0
                    && (self.state.is_standing(holder)
                        || moment == Moment::Fall && holder == subject)
                {
                    self.run_hook(hook, routine, [holder, other, subject])?;
                }
            }
        }
        Ok(())
    }

    pub(super) fn run_hook(&mut self, hook: &Hook, routine: Routine, roles: [ActorId; 3]) -> Flow {
        self.run_as(roles, |battle| {
            battle.context.cause = battle.rules.cause_of(hook);
            battle.run(routine).map_err(|Halt| battle.blame(hook.site))
        })
    }

    /// Runs `part` outside any move, with these as the user, the target and `it`.
    #[inline(always)]
    fn run_as(&mut self, roles: [ActorId; 3], part: impl FnOnce(&mut Self) -> Flow<bool>) -> Flow {
        let outer = self.context;
        for (base, actor) in [Base::User, Base::Target, Base::It].into_iter().zip(roles) {
            self.bind(base, actor);
        }
        self.context.is_mid_move = false;
        self.nested(part)?;
        self.context = outer;
        Ok(())
    }

    /// Marks a hook that runs once as run.
    #[inline(never)]
    pub(super) fn spend_hook(&mut self, site: SiteId, spent: Offset, phase: Option<&str>) {
        let (actor, place) = (self.user(), &self.rules.sites[site].place);
        *self.state.at(actor, spent) = 1;
        if let Some(name) = phase {
            self.tell(|| Event::Phase { actor, name, place });
        }
    }

    #[cold]
    pub(super) fn explain_hook(&mut self, site: SiteId, moment: Option<Moment>, status: StatusId) {
        self.observer.reason(Reason::Hooking {
            place: self.rules.sites[site].place.clone(),
            holder: self.state.position(self.user()),
            moment: moment.map_or("every", Moment::id),
            status: (self.rules.statuses[status].kind != StatusKind::Own).then_some(status),
        });
    }
}
