//! Turns whose move is chosen at another time: at the start of the round, or before a windup.

use super::{Battle, Decision, Flow, Part};
use crate::battle::plain::Plain;
use crate::battle::rules::{Wait, cell};
use crate::battle::state::{Plan, Stage};
use crate::battle::time::Time;
use crate::battle::{ActorId, Detail, Event, MoveId, State, Team};
use crate::project::model::Choosing;

impl Plan {
    /// Its move, if `actor` has chosen it and is yet to play it.
    #[inline(always)]
    pub(super) fn move_of(&self, actor: ActorId) -> Option<MoveId> {
        match (self.decision, self.stage) {
            _ if self.actor != actor => None,
            (Decision::Use { id, .. }, Stage::Chosen | Stage::Windup(_)) => Some(id),
            _ => None,
        }
    }
}

impl State {
    pub(in crate::battle) fn planned_move(&self, actor: ActorId) -> Option<MoveId> {
        self.plans.iter().find_map(|plan| plan.move_of(actor))
    }

    fn find_plan(&self, actor: ActorId, is_wanted: impl Fn(Stage) -> bool) -> Option<usize> {
        self.plans.iter().position(|plan| plan.actor == actor && is_wanted(plan.stage))
    }

    pub(super) fn is_winding_up(&self, actor: ActorId) -> bool {
        self.find_plan(actor, |stage| matches!(stage, Stage::Windup(_))).is_some()
    }

    /// Plans are kept by actor, so that the order in which they were made can't tell states apart.
    fn add_plan(&mut self, actor: ActorId, decision: Decision, stage: Stage) {
        let was_fighting =
            matches!(decision, Decision::Use { target: Some(it), .. } if self.is_fighting(it));
        let position = self.plans.partition_point(|plan| plan.actor <= actor);
        self.plans.insert(position, Plan { actor, decision, stage, was_fighting });
    }

    /// Settles the decision of the turn that is open.
    #[doc(hidden)]
    pub fn force(&mut self, decision: Decision) {
        self.plans.retain(|plan| plan.stage != Stage::Forced);
        self.add_plan(self.acting, decision, Stage::Forced);
    }
}

impl Battle<'_> {
    /// Opens the next turn or choice, and plays it if it needs no decision.
    #[inline(never)]
    pub(super) fn open_next_in_full(&mut self) -> Flow {
        if self.state.is_choosing {
            return self.open_choice();
        } else if self.rules.is_on_clock() {
            self.fill_from_bench()?;
            self.run_timer()?;
        } else if let Some(actor) = self.next_in_round() {
            self.open_turn(actor)?;
        } else {
            self.change_round()?;
        }
        self.state.acting().map_or(Ok(()), |actor| self.play_settled(actor))
    }

    pub(super) fn chooses_ahead(&self, actor: ActorId) -> bool {
        match self.rules.turns.choose {
            Choosing::OnTurn => false,
            Choosing::RoundStart => true,
            Choosing::EnemiesAtRoundStart => self.state.team(actor) == Team::Enemies,
        }
    }

    /// Asks the next actor who has an action with no move chosen, or else lets the turns begin.
    pub(super) fn open_choice(&mut self) -> Flow {
        let state = &self.state;
        let is_undecided = |&actor: &ActorId| {
            let mut left = state.get(actor, cell::ACTIONS_LEFT);
            let leaves_one = |plan: &Plan| {
                left -= 1;
                left > 0 && matches!(plan.stage, Stage::Chosen)
            };
            state.get(actor, cell::ACTIONS_LEFT) > 0
                && state.plans.iter().filter(|plan| plan.actor == actor).all(leaves_one)
                && self.chooses_ahead(actor)
                && state.is_standing(actor)
                && self.turn_skipper(actor).is_none()
        };
        if let Some(actor) = state.roster.iter().copied().find(is_undecided) {
            self.count_action(actor)?;
            self.state.acting = actor;
            return Ok(());
        }
        self.state.is_choosing = false;
        self.state.effort.actions_in_round = 0;
        self.act_as(ActorId::NOBODY, ActorId::NOBODY);
        self.begin_stream(ActorId::NOBODY, Part::RoundStart);
        self.order_by_speed()
    }

    #[inline(never)]
    pub(super) fn act_in_full(&mut self, actor: ActorId, decision: Decision) -> Flow {
        if !self.state.is_choosing {
            return self.start_action(actor, decision, true);
        }
        self.state.acting = ActorId::NOBODY;
        self.state.add_plan(actor, decision, Stage::Chosen);
        match decision {
            Decision::Use { id, target } => self.announce_plan(actor, id, target, None, true),
            Decision::Wait | Decision::Stuck => self.announce_idling(actor, decision),
        }
        Ok(())
    }

    fn announce_plan(
        &mut self,
        actor: ActorId,
        id: MoveId,
        target: Option<ActorId>,
        windup: Option<&Time>,
        is_action: bool,
    ) {
        if self.detail >= Detail::Moves {
            let windup = windup.map(|it| it.in_units(self.rules.time_scale()));
            self.observer
                .event(&Event::Planned { actor, id, target, windup, is_action }, &self.state);
        }
    }

    /// Plays the open turn, if a windup, a status or an earlier choice has settled its move.
    fn play_settled(&mut self, actor: ActorId) -> Flow {
        let next = self.state.find_plan(actor, |stage| matches!(stage, Stage::Windup(_)));
        let next = next.or_else(|| self.state.find_plan(actor, |stage| stage == Stage::Chosen));
        let plan = next.map(|position| self.state.plans.remove(position));
        let has_wound_up = plan.as_ref().is_some_and(|plan| plan.stage != Stage::Chosen);
        if !has_wound_up && let Some((status, decision)) = self.ask_statuses(actor)? {
            if decision == Decision::Wait {
                self.tell(|| Event::TurnLost { actor, status });
            }
            return self.start_action(actor, decision, false);
        }
        let Some(plan) = plan else { return Ok(()) };
        let decision = self.renewed(&plan)?;
        if has_wound_up {
            self.finish_action(actor, decision, false)
        } else {
            self.start_action(actor, decision, false)
        }
    }

    /// What is left of a plan, now that its turn has come.
    fn renewed(&mut self, plan: &Plan) -> Flow<Decision> {
        let (actor, Decision::Use { id, target }) = (plan.actor, plan.decision) else {
            return Ok(plan.decision);
        };
        let state = &self.state;
        let is_there = |it| state.is_standing(it) || state.is_fallen(it);
        let target =
            target.filter(|&it| state.is_fighting(it) == plan.was_fighting && is_there(it));
        self.act_as(actor, target.unwrap_or(ActorId::NOBODY));
        if !self.is_available(id)? {
            self.tell(|| Event::Abandoned { actor, id });
            return Ok(Decision::Stuck);
        }
        Plain(self).tell_planned();
        Ok(Decision::Use { id, target })
    }

    /// How long a move's windup or recovery takes, if it takes any time.
    #[inline(always)]
    fn time_taken(
        &mut self,
        actor: ActorId,
        id: MoveId,
        wait: Option<&Wait>,
    ) -> Flow<Option<Time>> {
        let Some(wait) = wait else { return Ok(None) };
        self.act_as(actor, ActorId::NOBODY);
        Ok(Some(self.with_move(id, |battle| battle.wait(wait))?).filter(|it| *it > Time::ZERO))
    }

    fn round_after(&self, rounds: &Time) -> u32 {
        self.state.round.saturating_add(rounds.ticks.try_into().unwrap_or(u32::MAX))
    }

    fn start_action(&mut self, actor: ActorId, decision: Decision, is_decided: bool) -> Flow {
        let Decision::Use { id, target } = decision else {
            return self.finish_action(actor, decision, is_decided);
        };
        let rule = &self.rules.moves[id];
        self.begin_stream(actor, Part::Timer);
        let Some(windup) = self.time_taken(actor, id, rule.windup.as_ref())? else {
            return self.finish_action(actor, decision, is_decided);
        };
        self.act_as(actor, target.unwrap_or(ActorId::NOBODY));
        let target = match rule.aim.chooses_one() && self.usual(&rule.aim).chooses_one() {
            true => {
                self.with_move(id, |battle| Plain(battle).aim_move(&rule.aim))?.first().copied()
            }
            false => target,
        };
        let is_on_clock = self.rules.is_on_clock();
        let due = if is_on_clock { u32::MAX } else { self.round_after(&windup) };
        self.state.plans.retain(|plan| plan.actor != actor);
        self.state.add_plan(actor, Decision::Use { id, target }, Stage::Windup(due));
        (*self.state.at(actor, cell::ACTIONS_LEFT), self.state.acting) = (0, ActorId::NOBODY);
        self.announce_plan(actor, id, target, Some(&windup), is_decided);
        if !is_on_clock {
            return self.end_counted(actor, false);
        }
        *self.state.at(actor, cell::DORMANT) = 0;
        self.take_wait(actor)?;
        self.schedule_turn(actor, &windup)
    }

    fn finish_action(&mut self, actor: ActorId, decision: Decision, is_decided: bool) -> Flow {
        self.play_action(actor, decision, is_decided)?;
        if let Decision::Use { id, .. } = decision
            && self.state.is_standing(actor)
            && let Some(wait) =
                self.time_taken(actor, id, self.rules.moves[id].recovery.as_ref())?
        {
            if self.rules.is_on_clock() {
                self.put_off_turn(actor, &wait.in_units(1))?;
            } else {
                *self.state.at(actor, cell::ACTIONS_LEFT) = 0;
                self.state.plans.retain(|plan| plan.actor != actor);
                let spent = Decision::Use { id, target: None };
                self.state.add_plan(actor, spent, Stage::Recovery(self.round_after(&wait)));
            }
        }
        self.end_counted(actor, false)
    }

    /// On a clock, the end of a windup goes on with the turn that began it.
    pub(super) fn end_windup(&mut self, actor: ActorId) -> Flow {
        self.count_action(actor)?;
        if let Some(status) = self.turn_skipper(actor) {
            return self.lose_turn(actor, status);
        }
        (*self.state.at(actor, cell::ACTIONS_LEFT), self.state.acting) = (1, actor);
        Ok(())
    }

    /// Takes an actor's actions if a move is costing it this turn, and gives whether one is.
    #[inline]
    pub(super) fn is_busy(&mut self, actor: ActorId) -> bool {
        let round = self.state.round;
        let busy = self.state.find_plan(actor, |stage| match stage {
            Stage::Windup(due) => round < due,
            Stage::Recovery(_) => true,
            Stage::Forced | Stage::Chosen => false,
        });
        let Some(&Plan { decision: Decision::Use { id, .. }, stage, .. }) =
            busy.map(|position| &self.state.plans[position])
        else {
            return false;
        };
        *self.state.at(actor, cell::ACTIONS_LEFT) = 0;
        self.tell(|| Event::Busy { actor, id, is_recovering: matches!(stage, Stage::Recovery(_)) });
        true
    }

    /// A lost turn takes the moves with it that were chosen, or are winding up.
    #[inline]
    pub(super) fn drop_chosen_moves(&mut self, actor: ActorId) {
        self.state.plans.retain(|it| it.actor != actor || matches!(it.stage, Stage::Recovery(_)));
    }

    pub(super) fn drop_past_plans(&mut self) {
        let round = self.state.round;
        self.state.plans.retain(|plan| match plan.stage {
            Stage::Forced | Stage::Chosen => false,
            Stage::Windup(_) => true,
            Stage::Recovery(last) => round <= last,
        });
    }
}
