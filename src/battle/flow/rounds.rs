//! Rounds: handing out actions, who goes next, and what happens between rounds.

use super::{Battle, Flow, Part, Valued};
use crate::battle::plain::Plain;
use crate::battle::rules::{Amount, Base, Code, Moment, Order, SiteId, cell};
use crate::battle::time::Time;
use crate::battle::{ActorId, Detail, Event, Options, Outcome};
use crate::formula::compare_ratios;
use crate::project::model::{Choosing, CooldownUnit, Ties};

impl Battle<'_> {
    #[inline(always)]
    pub(super) fn next_in_round(&self) -> Option<ActorId> {
        let (is_by_speed, mut next) = (matches!(self.rules.turns.order, Order::Speed(..)), None);
        for &actor in &self.state.roster {
            if self.state.get(actor, cell::ACTIONS_LEFT) > 0 {
                if !is_by_speed {
                    return Some(actor);
                }
                let place = self.state.get(actor, cell::INITIATIVE);
                if next.is_none_or(|(_, first)| place < first) {
                    next = Some((actor, place));
                }
            }
        }
        next.map(|(actor, _)| actor)
    }

    pub(super) fn start_round(&mut self) -> Flow {
        self.hand_out_actions()?;
        self.state.is_choosing = self.rules.turns.choose != Choosing::OnTurn;
        if self.state.is_choosing { Ok(()) } else { self.order_by_speed() }
    }

    pub(super) fn order_by_speed(&mut self) -> Flow {
        let Order::Speed(by, ties) = &self.rules.turns.order else { return Ok(()) };
        let mut order = Valued::new();
        for position in 0..self.state.roster.len() {
            let actor = self.state.roster[position];
            order.push((actor, self.with(Base::User, actor, |battle| battle.speed(by))?));
        }
        let order = &mut order[..];
        order.sort_by(|a, b| compare_ratios(b.1, a.1));
        if *ties == Ties::Random || self.detail == Detail::Reasons {
            for tied in order.chunk_by_mut(|a, b| compare_ratios(a.1, b.1).is_eq()) {
                let has_action = |it: &&(ActorId, _)| self.state.get(it.0, cell::ACTIONS_LEFT) > 0;
                if tied.len() > 1 && tied.iter().filter(has_action).count() > 1 {
                    self.break_tie(tied, by.site, *ties);
                }
            }
        }
        for (place, &(actor, _)) in (0..).zip(&*order) {
            *self.state.at(actor, cell::INITIATIVE) = place;
        }
        Ok(())
    }

    /// The user's speed. With moves chosen, the lowest that any of them gives.
    #[inline(always)]
    fn speed(&mut self, by: &Code<Amount>) -> Flow<(i64, i64)> {
        let (user, mut lowest, mut position) = (self.user(), None, 0);
        while let Some(plan) = self.state.plans.get(position).filter(|it| it.actor <= user) {
            position += 1;
            let Some(id) = plan.move_of(user) else { continue };
            let speed = self.with_move(id, |battle| battle.exact(by))?;
            lowest = lowest.filter(|&it| compare_ratios(it, speed).is_le()).or(Some(speed));
        }
        lowest.map_or_else(|| self.exact(by), Ok)
    }

    /// Only those who have an action draw lots, which keeps exact results small.
    fn break_tie(&mut self, tied: &mut [(ActorId, (i64, i64))], site: SiteId, ties: Ties) {
        let has_action = |at: &usize| self.state.get(tied[*at].0, cell::ACTIONS_LEFT) > 0;
        let seats = smallvec::SmallVec::<[_; 8]>::from_iter((0..tied.len()).filter(has_action));
        for (drawn, pair) in seats.windows(2).enumerate() {
            match ties {
                Ties::Listed => Plain(self).tell_tie(site, [0, 1].map(|it| tied[pair[it]].0)),
                Ties::Random => {
                    let lot = self.chance().choose(Options::Even((seats.len() - drawn) as u64));
                    tied.swap(pair[0], seats[drawn + lot as usize]);
                }
            }
        }
    }

    /// The start of a round, up to the order of its turns.
    #[inline(always)]
    pub(super) fn hand_out_actions(&mut self) -> Flow {
        self.state.effort.actions_in_round = 0;
        for position in 0..self.state.roster.len() {
            let actor = self.state.roster[position];
            if self.state.is_standing(actor) && !self.state.is_benched(actor) {
                self.act_as(actor, actor);
                let promised = std::mem::take(self.state.at(actor, cell::PROMISED));
                self.begin_stream(actor, Part::RoundStart);
                let actions = self.whole(&self.rules.turns.actions)?;
                *self.state.at(actor, cell::ACTIONS_LEFT) = actions.saturating_add(promised).max(0);
            } else if self.has_fallen_turns(actor) {
                *self.state.at(actor, cell::ACTIONS_LEFT) = 1;
            }
        }
        self.tell(|| Event::RoundBegan);
        self.fire_for_each(Moment::RoundStart, Part::RoundHooks)
    }

    #[inline(always)]
    fn fire_for_each(&mut self, moment: Moment, part: Part) -> Flow {
        let hooks = &self.rules.hooks[moment as usize];
        if hooks.own.is_empty() && hooks.watching.is_empty() {
            return Ok(());
        }
        let actors = &self.present()[..];
        for &actor in actors {
            if self.state.is_standing(actor) && !self.state.is_benched(actor) {
                self.begin_stream(actor, part);
                if self.may_hold(actor, hooks.wanted) {
                    self.act_as(actor, actor);
                    self.fire(moment, actor, actor)?;
                    self.meet_after(part, actor, actors)?;
                }
            } else if hooks.are_unusual && self.state.is_fallen(actor) {
                self.begin_stream(actor, part);
                self.act_as(actor, actor);
                Plain(self).fire_own(moment, actor, actor)?;
            }
        }
        Ok(())
    }

    #[inline(never)]
    pub(super) fn change_round(&mut self) -> Flow {
        let round = i64::from(self.state.round);
        self.fire_for_each(Moment::RoundEnd, Part::RoundEnd)?;
        self.run_delayed(&Time::whole(round))?;
        for &actor in &self.present()[..] {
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
        if !self.rules.turns.are_simple {
            self.drop_past_plans();
            self.fill_from_bench()?;
        }
        self.start_round()
    }

    pub(in crate::battle) fn grant_actions(
        &mut self,
        actor: ActorId,
        count: i64,
        next_round: bool,
    ) -> Flow {
        if !self.state.is_standing(actor) || self.state.is_benched(actor) || count == 0 {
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
