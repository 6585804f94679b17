//! Who decides an action: a plan that is due, or else the party's player, or else the actor's brain.

use std::sync::Arc;

use super::{Battle, Decision, Flow, Halt, Part};
use crate::battle::plain::Plain;
use crate::battle::state::Plan;
use crate::battle::time::Time;
use crate::battle::{ActorId, Blocker, Detail, MoveId, Rules, State, Team};

/// Decides for the party, in place of its brains. It sees the state, and never the coming rolls.
#[doc(hidden)]
pub trait Player: std::fmt::Debug + Send + Sync {
    /// The decision for the open turn of `state`. A move that isn't available loses the action.
    fn decide(&self, rules: &Rules, state: &State) -> Decision;
}

#[derive(Clone, Debug)]
pub(in crate::battle) struct SharedPlayer(Arc<dyn Player>);

impl PartialEq for SharedPlayer {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Rules {
    /// The same rules with a player for the party. Every [`Battle`] that is made of them asks it.
    #[doc(hidden)]
    pub fn with_player(self, player: Arc<dyn Player>) -> Self {
        Self { player: Some(SharedPlayer(player)), ..self }
    }
}

impl State {
    /// Settles an actor's first action once `wait` rounds or whole seconds have passed, in place of
    /// any earlier plan.
    #[doc(hidden)]
    pub fn plan(&mut self, rules: &Rules, actor: ActorId, decision: Decision, wait: u32) {
        let due = self.moment(rules).plus(&Time::whole(i64::from(wait) * rules.time_scale()));
        self.plans.retain(|plan| plan.actor != actor);
        self.plans.push(Plan { actor, decision, due });
    }

    /// The actor whose turn is open.
    #[doc(hidden)]
    pub fn acting(&self) -> Option<ActorId> {
        Some(self.acting).filter(|&actor| actor != ActorId::NOBODY)
    }

    fn due_plan(&self, rules: &Rules, actor: ActorId) -> Option<usize> {
        self.plans.iter().position(|plan| plan.actor == actor && plan.due <= self.moment(rules))
    }
}

impl Battle<'_> {
    #[inline(always)]
    pub(super) fn ask(&mut self) -> Flow<Decision> {
        let actor = self.state.acting;
        if actor == ActorId::NOBODY {
            return Ok(Decision::Stuck);
        }
        if (!self.state.plans.is_empty() || self.rules.player.is_some())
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
        let (rules, state) = (self.rules, &self.state);
        let planned = state.due_plan(rules, actor).map(|position| state.plans[position].decision);
        let player = rules.player.as_ref().filter(|_| state.team(actor) == Team::Party);
        Ok(match planned.or_else(|| Some(player?.0.decide(rules, state))) {
            Some(Decision::Use { id, target }) if self.find_blocker(id, target)?.is_some() => {
                Some(Decision::Stuck)
            }
            decision => decision,
        })
    }

    #[inline(always)]
    pub(super) fn drop_due_plan(&mut self, actor: ActorId) {
        if !self.state.plans.is_empty()
            && let Some(position) = self.state.due_plan(self.rules, actor)
        {
            self.state.plans.remove(position);
        }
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

    /// A brain's rule has chosen this move, or with none a wait. Gives true.
    #[inline(always)]
    pub(in crate::battle) fn choose(&mut self, used: Option<MoveId>) -> bool {
        let target = Some(self.target()).filter(|&found| found != ActorId::NOBODY);
        self.chosen = used.map_or(Decision::Wait, |id| Decision::Use { id, target });
        true
    }
}
