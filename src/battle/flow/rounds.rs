//! Rounds: handing out actions, who goes next, and what happens between rounds.

use super::{Battle, Flow, Part, ranked};
use crate::battle::rules::{Base, Moment, Order, cell};
use crate::battle::time::Time;
use crate::battle::{ActorId, Event, Outcome};
use crate::project::model::CooldownUnit;

impl Battle<'_> {
    #[inline(always)]
    pub(super) fn next_in_round(&self) -> Option<ActorId> {
        let mut ready = (self.state.roster.iter().copied())
            .filter(|&actor| self.state.get(actor, cell::ACTIONS_LEFT) > 0);
        match self.rules.turns.order {
            Order::Speed(_) => ready.min_by_key(|&actor| self.state.get(actor, cell::INITIATIVE)),
            Order::Sides | Order::Clock { .. } => ready.next(),
        }
    }

    pub(super) fn start_round(&mut self) -> Flow {
        self.hand_out_actions()?;
        if let Order::Speed(by) = &self.rules.turns.order {
            let order = ranked(self.valued(Base::User, &self.present(), by)?, true);
            for (place, actor) in (0..).zip(order) {
                *self.state.at(actor, cell::INITIATIVE) = place;
            }
        }
        Ok(())
    }

    /// The start of a round, up to the order of its turns.
    #[inline(always)]
    pub(super) fn hand_out_actions(&mut self) -> Flow {
        self.state.effort.actions_in_round = 0;
        let present = self.present();
        for &actor in &present {
            if self.state.is_standing(actor) {
                self.act_as(actor, actor);
                let promised = std::mem::take(self.state.at(actor, cell::PROMISED));
                self.begin_stream(actor, Part::RoundStart);
                let actions = self.whole(&self.rules.turns.actions)?;
                *self.state.at(actor, cell::ACTIONS_LEFT) = actions.saturating_add(promised).max(0);
            }
        }
        self.tell(|| Event::RoundBegan);
        self.fire_for_each(Moment::RoundStart, Part::RoundHooks, &present)
    }

    fn fire_for_each(&mut self, moment: Moment, part: Part, actors: &[ActorId]) -> Flow {
        let hooks = &self.rules.hooks[moment as usize];
        if hooks.own.is_empty() && hooks.watching.is_empty() {
            return Ok(());
        }
        for &actor in actors {
            if self.state.is_standing(actor) {
                self.begin_stream(actor, part);
                if self.may_hold(actor, hooks.wanted) {
                    self.act_as(actor, actor);
                    self.fire(moment, actor, actor)?;
                    self.meet_after(part, actor, actors)?;
                }
            }
        }
        Ok(())
    }

    #[inline(never)]
    pub(super) fn change_round(&mut self) -> Flow {
        let round = i64::from(self.state.round);
        self.fire_for_each(Moment::RoundEnd, Part::RoundEnd, &self.present())?;
        self.run_delayed(&Time::whole(round))?;
        for &actor in &self.present() {
            if self.may_hold(actor, self.rules.any_timed) {
                self.act_as(actor, actor);
                self.wear_off(actor)?;
            }
            if self.rules.turns.cooldowns == CooldownUnit::Rounds {
                self.cool_down(actor);
            }
            if self.state.get(actor, cell::LAST_ROUND) == round {
                self.depart(actor, false)?;
            }
        }
        if round >= self.rules.turns.limit {
            return Err(self.end(Outcome::Draw));
        }
        self.state.round += 1;
        self.start_round()
    }

    pub(in crate::battle) fn grant_actions(
        &mut self,
        actor: ActorId,
        count: i64,
        next_round: bool,
    ) -> Flow {
        if !self.state.is_standing(actor) || count == 0 {
            return Ok(());
        }
        if self.rules.is_on_clock() {
            self.grant_turns(actor, count)?;
        } else if next_round {
            let promised = self.state.at(actor, cell::PROMISED);
            *promised = promised.saturating_add(count);
        } else {
            let left = self.state.at(actor, cell::ACTIONS_LEFT);
            *left = left.saturating_add(count).max(0);
        }
        self.tell(|| Event::ActionsGranted { actor, count, next_round });
        Ok(())
    }
}
