//! Stops a battle that passes a limit or goes wrong, and finds the rule to blame.

use super::{Battle, Flow, Halt};
use crate::battle::limits::{MAX_DEPTH, MAX_WORK_IN_BATTLE, MAX_WORK_IN_STEP};
use crate::battle::rules::SiteId;
use crate::battle::{ActorId, Fault};

impl Battle<'_> {
    #[inline(always)]
    pub(in crate::battle) fn spend(&mut self, work: u64) -> Flow {
        match self.state.effort.work_left_in_step.checked_sub(work) {
            Some(left) => self.state.effort.work_left_in_step = left,
            None => return Err(self.overworked()),
        }
        Ok(())
    }

    #[cold]
    pub(super) fn too_long(&mut self) -> Halt {
        let message = format!("one battle can take {MAX_WORK_IN_BATTLE} operations at most");
        self.fail_at(self.rules.turns.site, message)
    }

    #[cold]
    fn overworked(&mut self) -> Halt {
        self.fail(format!("one step can take {MAX_WORK_IN_STEP} operations at most"))
    }

    /// Runs `part` one level deeper.
    #[inline(always)]
    pub(super) fn nested<T>(&mut self, part: impl FnOnce(&mut Self) -> Flow<T>) -> Flow<T> {
        if self.depth >= MAX_DEPTH {
            return Err(self.too_deep());
        }
        self.depth += 1;
        let result = part(self);
        self.depth -= 1;
        result
    }

    /// As [`Battle::nested`], for the rule at `site`.
    #[inline(always)]
    pub(super) fn within<T>(
        &mut self,
        site: SiteId,
        part: impl FnOnce(&mut Self) -> Flow<T>,
    ) -> Flow<T> {
        self.spend(1).and_then(|()| self.nested(part)).map_err(|Halt| self.blame(site))
    }

    #[cold]
    fn too_deep(&mut self) -> Halt {
        self.fail(format!(
            "hooks or moves set each other off without end, past a depth of {MAX_DEPTH}"
        ))
    }

    pub(super) fn new_fault(&self, message: String) -> Fault {
        let user = self.user();
        let actor = (user != ActorId::NOBODY).then(|| self.state.label(self.rules, user));
        Fault { place: self.rules.encounter.place.clone(), actor, seed: None, message }
    }

    /// Stops with a fault. The innermost rule around it then takes the blame.
    #[cold]
    pub(in crate::battle) fn fail(&mut self, message: impl ToString) -> Halt {
        self.fault = Some(Box::new(self.new_fault(message.to_string())));
        self.is_fault_placed = false;
        Halt
    }

    #[cold]
    pub(in crate::battle) fn blame(&mut self, site: SiteId) -> Halt {
        if let Some(fault) = &mut self.fault
            && !std::mem::replace(&mut self.is_fault_placed, true)
        {
            fault.place = self.rules.sites[site].place.clone();
        }
        Halt
    }

    #[cold]
    pub(super) fn fail_at(&mut self, site: SiteId, message: impl ToString) -> Halt {
        self.fail(message);
        self.blame(site)
    }
}
