//! One actor's turn, around its move.

use super::{Battle, Decision, Flow, Halt, Part};
use crate::battle::limits::MAX_ACTIONS_IN_ROUND;
use crate::battle::rules::{Moment, cell};
use crate::battle::{ActorId, Detail, Event, MoveId};
use crate::project::model::CooldownUnit;

impl Battle<'_> {
    /// Runs everything before the decision. The turn is then open, unless it was lost.
    #[inline(always)]
    pub(super) fn open_turn(&mut self, actor: ActorId) -> Flow {
        self.act_as(actor, ActorId::NOBODY);
        self.state.effort.actions_in_round += 1;
        if self.state.effort.actions_in_round > MAX_ACTIONS_IN_ROUND {
            return Err(self.too_many_actions());
        }
        *self.state.at(actor, cell::STREAMS_USED) += 1;
        self.begin_stream(actor, Part::TurnStart);
        self.fire(Moment::BeforeTurn, actor, actor)?;
        if self.may_hold(actor, self.rules.any_turn_skipper)
            && let Some(&status) = self.rules.turn_skippers.iter().find(|&&id| self.has(actor, id))
        {
            *self.state.at(actor, cell::ACTIONS_LEFT) = 0;
            self.tell(|| Event::TurnLost { actor, status });
            return self.fire(Moment::LostTurn, actor, actor);
        }
        if self.state.get(actor, cell::ACTIONS_LEFT) > 0 {
            self.fire(Moment::BeforeAction, actor, actor)?;
        }
        // A hook can have felled it, or taken its action away.
        if self.state.get(actor, cell::ACTIONS_LEFT) > 0 {
            self.state.acting = actor;
        }
        Ok(())
    }

    #[cold]
    fn too_many_actions(&mut self) -> Halt {
        let message = format!(
            "actions are granted without end: a round or an instant can hold \
             {MAX_ACTIONS_IN_ROUND} at most"
        );
        self.fail_at(self.rules.turns.site, message)
    }

    #[inline]
    pub(super) fn act(&mut self, decision: Decision) -> Flow {
        let actor = self.state.acting;
        if !self.state.is_standing(actor) {
            self.state.acting = ActorId::NOBODY;
            return Ok(());
        }
        self.drop_due_plan(actor);
        self.begin_stream(actor, Part::Performance);
        let used = match decision {
            Decision::Use { id, target } => {
                self.act_as(actor, target.unwrap_or(ActorId::NOBODY));
                self.use_move(id, true).map_err(|Halt| self.blame(self.rules.moves[id].site))?;
                Some(id)
            }
            Decision::Wait | Decision::Stuck => {
                if self.detail >= Detail::Moves {
                    let on_purpose = decision == Decision::Wait;
                    self.observer.event(&Event::Idled { actor, on_purpose }, &self.state);
                }
                None
            }
        };
        self.remember_move(actor, used);
        let left = self.state.at(actor, cell::ACTIONS_LEFT);
        *left = (*left - 1).max(0);
        self.state.acting = ActorId::NOBODY;
        if self.rules.turns.cooldowns == CooldownUnit::Actions {
            self.cool_down(actor);
        }
        self.act_as(actor, actor);
        self.context.current_move = used;
        self.fire(Moment::AfterAction, actor, actor)
    }

    /// Whether an actor's action `back` before its last was this move.
    pub(in crate::battle) fn was_last_move(&self, actor: ActorId, id: MoveId, back: u32) -> bool {
        self.state.get(actor, self.rules.history[back as usize]) == id.to_cell()
    }

    pub(in crate::battle) fn streak(&self, actor: ActorId, id: MoveId) -> i64 {
        let streak = self.rules.streak.filter(|_| self.was_last_move(actor, id, 0));
        streak.map_or(0, |offset| self.state.get(actor, offset))
    }

    pub(super) fn cool_down(&mut self, actor: ActorId) {
        for &offset in &self.rules.cooldown_cells {
            let left = self.state.at(actor, offset);
            *left = (*left - 1).max(0);
        }
    }

    #[inline(always)]
    fn remember_move(&mut self, actor: ActorId, used: Option<MoveId>) {
        let Some(&latest) = self.rules.history.first() else { return };
        let mut newer = used.map_or(0, MoveId::to_cell);
        if let Some(streak) = self.rules.streak {
            let continues = self.state.get(actor, latest) == newer;
            *self.state.at(actor, streak) =
                if continues { self.state.get(actor, streak) + 1 } else { 1 };
        }
        for &offset in &self.rules.history {
            std::mem::swap(self.state.at(actor, offset), &mut newer);
        }
    }
}
