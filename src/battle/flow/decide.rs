//! Who decides an action: a what-if, or else the party's player, or else the actor's brain.

use super::{Battle, Decision, Flow, Halt, Part};
use crate::battle::plain::Plain;
use crate::battle::state::Stage;
use crate::battle::{ActorId, Blocker, Cause, Detail, MoveId, State, StatusId, Team};
use crate::project::model::Player;

impl State {
    /// The actor whose turn is open.
    #[doc(hidden)]
    pub fn acting(&self) -> Option<ActorId> {
        Some(self.acting).filter(|&actor| actor != ActorId::NOBODY)
    }
}

impl Battle<'_> {
    #[inline(always)]
    pub(super) fn ask(&mut self) -> Flow<Decision> {
        let actor = self.state.acting;
        if actor == ActorId::NOBODY {
            return Ok(Decision::Stuck);
        }
        if (!self.state.plans.is_empty() || self.player != Player::Script)
            && let Some(decision) = self.ask_others(actor)?
        {
            return Ok(decision);
        }
        self.act_as(actor, ActorId::NOBODY);
        self.begin_stream(actor, Part::Decision);
        let brain = self.rules.build_of(&self.state, actor).brain;
        if !self.try_rule(brain).map_err(|Halt| self.blame(self.rules.brain_rules[brain].site))? {
            return Ok(Decision::Stuck);
        }
        // A rule that chooses ends all those around it at once.
        self.stacks.clear();
        Ok(self.chosen)
    }

    #[cold]
    fn ask_others(&mut self, actor: ActorId) -> Flow<Option<Decision>> {
        let forced = self.state.plans.iter().find(|plan| plan.stage == Stage::Forced);
        Ok(match forced.map(|plan| plan.decision) {
            Some(Decision::Use { id, target }) if self.find_blocker(id, target)?.is_some() => {
                Some(Decision::Stuck)
            }
            None if self.player != Player::Script && self.state.team(actor) == Team::Party => {
                self.begin_stream(actor, Part::Decision);
                Some(self.ask_player()?)
            }
            decision => decision,
        })
    }

    #[inline(always)]
    pub(super) fn drop_forced_plan(&mut self) {
        if !self.state.plans.is_empty() {
            self.state.plans.retain(|plan| plan.stage != Stage::Forced);
        }
    }

    /// The first of an actor's statuses that chooses for it, and its choice.
    pub(super) fn ask_statuses(&mut self, actor: ActorId) -> Flow<Option<(StatusId, Decision)>> {
        // The actor's own brain rolls afresh, or it would repeat a status's roll that has failed.
        self.begin_stream(actor, Part::Entry);
        for &(status, rule) in &self.rules.takeovers {
            if !self.has(actor, status) {
                continue;
            }
            self.act_as(actor, ActorId::NOBODY);
            self.context.cause = Cause::Status(status);
            if self.take_over(status, rule)? {
                self.stacks.clear();
                return Ok(Some((status, self.chosen)));
            }
        }
        Ok(None)
    }

    /// What keeps the actor whose turn is open from using a move on a target. No reason is told.
    pub(super) fn find_blocker(
        &mut self,
        id: MoveId,
        target: Option<ActorId>,
    ) -> Flow<Option<Blocker>> {
        let detail = std::mem::replace(&mut self.detail, Detail::Nothing);
        self.act_as(self.state.acting, target.unwrap_or(ActorId::NOBODY));
        let blocker = Plain(self).blocker(id).and_then(|blocker| match (blocker, target) {
            (None, Some(target)) if !self.can_reach(id, target)? => Ok(Some(Blocker::NoTarget)),
            _ => Ok(blocker),
        });
        self.detail = detail;
        blocker
    }

    /// Whether a decision that was possible earlier still is.
    pub(super) fn can_repeat(&mut self, decision: Decision) -> Flow<bool> {
        let Decision::Use { id, target } = decision else { return Ok(true) };
        Ok(self.find_blocker(id, target)?.is_none())
    }

    /// A brain's rule has chosen this move, or with none a wait. Gives true.
    #[inline(always)]
    pub(in crate::battle) fn choose(&mut self, used: Option<MoveId>) -> bool {
        let target = Some(self.target()).filter(|&found| found != ActorId::NOBODY);
        self.chosen = used.map_or(Decision::Wait, |id| Decision::Use { id, target });
        true
    }
}
