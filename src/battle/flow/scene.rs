//! Plays only as far as one actor's first decision, for its exact odds.

use super::{Adjustment, Battle, Decision, Flow, Halt, Part};
use crate::battle::rules::{Amount, Code, Moment, Weights, cell};
use crate::battle::{ActorId, Detail, Fault, Team};
use crate::formula::Number;
use crate::project::Id;

impl Battle<'_> {
    /// After [`Battle::set_scene`], makes the changes, and plays only up to one actor's first
    /// decision of a round, with no one else having acted. Gives nothing if it has no action.
    pub(crate) fn first_decision(
        &mut self,
        label: &str,
        changes: &[Adjustment],
    ) -> Result<Option<Decision>, Fault> {
        let decided = self.guarded(|battle| {
            let (late, early): (Vec<_>, Vec<_>) = changes.iter().partition(|it| it.sets_actions());
            early.into_iter().try_for_each(|change| battle.apply_adjustment(change))?;
            let actor = battle.labelled(label)?;
            if battle.rules.is_on_clock() {
                *battle.state.at(actor, cell::ACTIONS_LEFT) =
                    (battle.state.is_standing(actor) && !battle.state.is_benched(actor)).into();
            } else {
                battle.hand_out_actions()?;
            }
            late.into_iter().try_for_each(|change| battle.apply_adjustment(change))?;
            battle.decide_first(actor)
        });
        Ok(decided?.flatten())
    }

    fn decide_first(&mut self, actor: ActorId) -> Flow<Option<Decision>> {
        if self.rules.reads_plans {
            self.let_others_choose(actor)?;
        }
        let has_action = self.state.get(actor, cell::ACTIONS_LEFT) > 0;
        if !has_action || self.state.get(actor, cell::PROMISED) < 0 && self.rules.is_on_clock() {
            return Ok(None);
        } else if !self.chooses_ahead(actor) {
            self.open_turn(actor)?;
        } else if self.state.is_standing(actor) && self.turn_skipper(actor).is_none() {
            self.state.acting = actor;
        }
        if self.state.acting != actor {
            return Ok(None);
        }
        self.ask_statuses(actor)?.map_or_else(|| self.ask(), |(_, it)| Ok(it)).map(Some)
    }

    /// Has those choose who do so before `actor`. Their reasons are no part of its decision.
    fn let_others_choose(&mut self, actor: ActorId) -> Flow {
        let detail = std::mem::replace(&mut self.detail, Detail::Nothing);
        self.state.is_choosing = self.present().into_iter().any(|it| self.chooses_ahead(it));
        while self.state.is_choosing && self.state.acting != actor {
            self.open_choice()?;
            if self.state.acting().is_some_and(|it| it != actor) {
                self.ask().and_then(|decision| self.act(decision))?;
            }
        }
        self.detail = detail;
        Ok(())
    }

    /// From a new state, works out a formula for one actor against its first foe, before anyone
    /// has acted. Gives the value and that foe's id.
    pub(in crate::battle) fn probe(
        &mut self,
        label: &str,
        code: &Code<Amount>,
    ) -> Option<(Number, Id)> {
        let read = self.guarded(|battle| {
            battle.line_up(label, &[])?;
            let user = battle.labelled(label)?;
            let is_foe = |actor: &ActorId| battle.state.team(*actor) != battle.state.team(user);
            let target = battle.present().iter().copied().find(is_foe).unwrap_or(user);
            battle.act_as(user, target);
            let id = battle.rules.kind(battle.state.kind(target)).id.clone();
            Ok((battle.number(code)?, id))
        });
        read.ok()?
    }

    /// From a new state, lines up both sides so that the actor is there, if the encounter has it.
    /// `changes` stand in for rolled stats. Gives false if the path has stopped to meet others.
    pub(crate) fn set_scene(&mut self, label: &str, changes: &[Adjustment]) -> Result<bool, Fault> {
        self.lets_paths_meet = true;
        let is_set = self.guarded(|battle| battle.line_up(label, changes))?.is_some();
        Ok(is_set || self.home.outcome.is_some())
    }

    /// Lets paths meet once `actor`, who is one of `actors`, has played its part of a step.
    #[inline(always)]
    pub(super) fn meet_after(&mut self, part: Part, actor: ActorId, actors: &[ActorId]) -> Flow {
        if !self.lets_paths_meet {
            return Ok(());
        }
        self.meet(0, part, [actor].iter().chain(actors).map(|actor| actor.0.into()))
    }

    /// How many choices this path has made, if paths can meet.
    pub(in crate::battle) fn choices_made(&self) -> Option<usize> {
        self.lets_paths_meet.then(|| self.chance.choices_made())
    }

    /// Lets those paths meet that have come to a table the same way, and draw from it again.
    pub(in crate::battle) fn meet_to_redraw(
        &mut self,
        before: Option<usize>,
        weights: &Weights,
        redraws: i64,
    ) -> Flow {
        let position = weights.values.iter().copied().chain([redraws as u64]);
        before.map_or(Ok(()), |shared| self.meet(shared, Part::Decision, position))
    }

    /// Stops a path that goes on just as others do: those with the same first `shared` choices, at
    /// the same `position` of `part`.
    #[cold]
    fn meet(&mut self, shared: usize, part: Part, position: impl Iterator<Item = u64>) -> Flow {
        let position: Vec<u64> = position.chain([part as u64]).collect();
        if self.chance.stops_at(shared, &position, &self.state) { Err(Halt) } else { Ok(()) }
    }

    fn line_up(&mut self, label: &str, changes: &[Adjustment]) -> Flow {
        let kind = label.split('#').next().unwrap_or(label);
        for team in Team::BOTH {
            // An actor of a later wave is met with its own wave.
            let is_wanted = |build| &*self.rules.kind(self.rules.builds[build].kind).id == kind;
            let waves = &self.rules.sides[team as usize].waves;
            let wave = waves.iter().position(|wave| wave.iter().any(|slot| is_wanted(slot.0)));
            self.state.waves[team as usize] = wave.unwrap_or(0) as u32;
            self.enter_wave(team, changes)?;
        }
        self.state.round = 1;
        for actor in self.present() {
            self.act_as(actor, actor);
            self.begin_stream(actor, Part::TurnStart);
            self.fire(Moment::BattleStart, actor, actor)?;
            self.meet_after(Part::TurnStart, actor, &[])?;
        }
        Ok(())
    }
}
