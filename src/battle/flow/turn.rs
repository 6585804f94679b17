//! One actor's turn, around its move.

use super::{Battle, Decision, Flow, Halt, Part};
use crate::battle::limits::MAX_ACTIONS_IN_ROUND;
use crate::battle::plain::Plain;
use crate::battle::rules::{Moment, cell};
use crate::battle::{ActorId, Detail, Event, MoveId, StatusId};
use crate::project::model::CooldownUnit;

impl Battle<'_> {
    /// Runs everything before the decision. The turn is then open, unless it was lost.
    #[inline(always)]
    pub(super) fn open_turn(&mut self, actor: ActorId) -> Flow {
        self.count_action(actor)?;
        self.begin_stream(actor, Part::TurnStart);
        let is_simple = self.rules.turns.are_simple;
        if is_simple {
            self.fire(Moment::BeforeTurn, actor, actor)?;
        } else if !self.start_turn(actor)? {
            return self.end_counted(actor, false);
        }
        if let Some(status) = self.turn_skipper(actor) {
            return self.lose_turn(actor, status);
        }
        if self.state.get(actor, cell::ACTIONS_LEFT) > 0 && (is_simple || !self.is_busy(actor)) {
            self.fire(Moment::BeforeAction, actor, actor)?;
        }
        // A hook can have felled it, or taken its action away.
        if self.state.get(actor, cell::ACTIONS_LEFT) > 0 {
            self.state.acting = actor;
            return Ok(());
        }
        self.end_counted(actor, false)
    }

    /// Counts an action against the limit, and gives it streams of chance of its own.
    #[inline(always)]
    pub(super) fn count_action(&mut self, actor: ActorId) -> Flow {
        self.act_as(actor, ActorId::NOBODY);
        self.state.effort.actions_in_round += 1;
        if self.state.effort.actions_in_round > MAX_ACTIONS_IN_ROUND {
            return Err(self.too_many_actions());
        }
        *self.state.at(actor, cell::STREAMS_USED) += 1;
        Ok(())
    }

    /// Gives whether the actor stands, and so can go on with its turn.
    #[inline(never)]
    fn start_turn(&mut self, actor: ActorId) -> Flow<bool> {
        self.count_turn(actor);
        if self.state.is_standing(actor) {
            self.fire(Moment::BeforeTurn, actor, actor)?;
        } else {
            Plain(self).fire_own(Moment::BeforeTurn, actor, actor)?;
        }
        self.end_counted(actor, true)?;
        if !self.state.is_standing(actor) {
            *self.state.at(actor, cell::ACTIONS_LEFT) = 0;
        }
        Ok(self.state.is_standing(actor))
    }

    /// Whether an actor is fallen, and has a hook that runs at its turns all the same.
    #[inline]
    pub(super) fn has_fallen_turns(&self, actor: ActorId) -> bool {
        let mut hooks = self.rules.hooks[Moment::BeforeTurn as usize].own.iter();
        !self.rules.turns.are_simple
            && self.state.is_fallen(actor)
            && hooks.any(|hook| hook.runs_while_fallen && self.state.get(actor, hook.flag) != 0)
    }

    #[inline(always)]
    pub(super) fn turn_skipper(&self, actor: ActorId) -> Option<StatusId> {
        if !self.may_hold(actor, self.rules.any_turn_skipper) {
            return None;
        }
        self.rules.turn_skippers.iter().copied().find(|&id| self.has(actor, id))
    }

    pub(super) fn lose_turn(&mut self, actor: ActorId, status: StatusId) -> Flow {
        *self.state.at(actor, cell::ACTIONS_LEFT) = 0;
        self.drop_chosen_moves(actor);
        self.tell(|| Event::TurnLost { actor, status });
        self.fire(Moment::LostTurn, actor, actor)?;
        self.end_counted(actor, false)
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
        self.drop_forced_plan();
        if !self.rules.turns.are_simple {
            return self.act_in_full(actor, decision);
        }
        self.play_action(actor, decision, true)
    }

    /// Plays the open turn's move. It `is_decided` if that has happened just now.
    #[inline(always)]
    pub(super) fn play_action(
        &mut self,
        actor: ActorId,
        decision: Decision,
        is_decided: bool,
    ) -> Flow {
        self.begin_stream(actor, Part::Performance);
        let used = match decision {
            Decision::Use { id, target } => {
                self.act_as(actor, target.unwrap_or(ActorId::NOBODY));
                self.use_move(id, is_decided)
                    .map_err(|Halt| self.blame(self.rules.moves[id].site))?;
                Some(id)
            }
            Decision::Wait | Decision::Stuck => {
                if is_decided {
                    self.announce_idling(actor, decision);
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

    #[inline]
    pub(super) fn announce_idling(&mut self, actor: ActorId, decision: Decision) {
        if self.detail >= Detail::Moves {
            let on_purpose = decision == Decision::Wait;
            self.observer.event(&Event::Idled { actor, on_purpose }, &self.state);
        }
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
    pub(super) fn remember_move(&mut self, actor: ActorId, used: Option<MoveId>) {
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
