//! Lets hooks cancel or redirect a hit, a heal or a status.

use super::{Battle, Flow};
use crate::battle::{ActorId, Event, Incoming, StatusId};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::battle) enum Verdict {
    /// No hook is being asked.
    Stands,
    /// This is about to land on that actor.
    Open(Incoming<StatusId>, ActorId),
    Cancelled,
    Redirected(ActorId),
}

impl Verdict {
    /// The first hook that cancels or redirects has the last word.
    pub fn is_final(self) -> bool {
        matches!(self, Self::Cancelled | Self::Redirected(_))
    }
}

impl Battle<'_> {
    /// Runs the hooks that can divert `what` from `actor`. Gives whom it then lands on.
    #[inline(always)]
    pub(in crate::battle) fn contest(
        &mut self,
        what: Incoming<StatusId>,
        actor: ActorId,
        hooks: impl FnOnce(&mut Self) -> Flow,
    ) -> Flow<Option<ActorId>> {
        let outer = std::mem::replace(&mut self.verdict, Verdict::Open(what, actor));
        hooks(self)?;
        Ok(match std::mem::replace(&mut self.verdict, outer) {
            Verdict::Stands | Verdict::Open(..) => Some(actor),
            Verdict::Cancelled => None,
            Verdict::Redirected(other) => Some(other),
        })
    }

    pub(in crate::battle) fn cancel(&mut self) {
        let Verdict::Open(what, actor) = self.verdict else { return };
        let (by, cause) = (self.user(), self.context.cause);
        self.verdict = Verdict::Cancelled;
        self.tell(|| Event::Cancelled { actor, by, cause, what });
    }

    pub(in crate::battle) fn redirect(&mut self, actor: ActorId) {
        let Verdict::Open(what, from) = self.verdict else { return };
        if actor != from && self.state.is_standing(actor) {
            let cause = self.context.cause;
            self.verdict = Verdict::Redirected(actor);
            self.tell(|| Event::Redirected { actor, from, cause, what });
        }
    }
}
