//! Places in a side's line, and its bench.

use super::{Actors, Battle, Flow};
use crate::battle::rules::{Base, cell};
use crate::battle::{ActorId, Event, State, Team};
use crate::project::model::Group;

impl State {
    /// An actor's place in its side's line, from 1. One who is out has the place that it left.
    pub(in crate::battle) fn place(&self, actor: ActorId) -> i64 {
        let own = self.get(actor, cell::LINE);
        let is_ahead = |it: &&ActorId| self.get(**it, cell::LINE) < own && self.is_fighting(**it);
        let ahead = self.members(self.team(actor)).iter().filter(is_ahead).count();
        if actor.is_someone() { ahead as i64 + 1 } else { 0 }
    }

    /// All of a side, from the front.
    fn line(&self, team: Team) -> Actors {
        let mut line = Actors::from_slice(self.members(team));
        line.sort_by_key(|&it| self.get(it, cell::LINE));
        line
    }

    /// The allies in a group that goes by the line, as `viewer` sees it.
    pub(super) fn neighbours(&self, viewer: ActorId, group: Group) -> Actors {
        let mut line = self.line(self.team(viewer));
        line.retain(|it| self.is_fighting(*it) && *it != viewer);
        let own = self.get(viewer, cell::LINE);
        let (ahead, behind) =
            line.split_at(line.partition_point(|&it| self.get(it, cell::LINE) < own));
        match group {
            Group::Ahead => ahead.iter().rev().copied().collect(),
            Group::Behind => behind.into(),
            _ => ahead.last().into_iter().chain(behind.first()).copied().collect(),
        }
    }
}

impl Battle<'_> {
    /// Moves an actor back by so many places, as far as its line goes.
    pub(in crate::battle) fn shift(&mut self, actor: ActorId, by: i64) {
        let group = if by < 0 { Group::Ahead } else { Group::Behind };
        let passed = self.state.neighbours(actor, group);
        let last = passed.iter().take(by.unsigned_abs() as usize).next_back();
        let Some(&last) = last.filter(|_| self.state.is_fighting(actor)) else { return };
        let mut line = self.state.line(self.state.team(actor));
        let keys = smallvec::SmallVec::<[_; 8]>::from_iter(
            line.iter().map(|&it| self.state.get(it, cell::LINE)),
        );
        let [from, to] = [actor, last].map(|it| line.iter().position(|&member| member == it));
        line.remove(from.unwrap_or(0));
        line.insert(to.unwrap_or(0), actor);
        line.into_iter().zip(keys).for_each(|(it, key)| *self.state.at(it, cell::LINE) = key);
        self.tell_place(actor);
    }

    fn tell_place(&mut self, actor: ActorId) {
        let position = self.state.place(actor);
        self.tell(|| Event::Moved { actor, position });
    }

    /// Two allies trade places, in the line or between it and the bench.
    pub(in crate::battle) fn swap(&mut self, one: ActorId, other: ActorId) -> Flow {
        let state = &self.state;
        let is_placed = |it| state.is_fighting(it) || state.is_benched(it);
        if one == other
            || state.team(one) != state.team(other)
            || !is_placed(one)
            || !is_placed(other)
        {
            return Ok(());
        }
        match [one, other].map(|it| state.is_benched(it)) {
            [true, true] => Ok(()),
            [false, true] => self.step_in(other, one),
            [true, false] => self.step_in(one, other),
            [false, false] => {
                self.trade_keys(one, other);
                self.tell_place(one);
                Ok(())
            }
        }
    }

    fn trade_keys(&mut self, one: ActorId, other: ActorId) {
        let key = self.state.get(one, cell::LINE);
        *self.state.at(one, cell::LINE) = std::mem::replace(self.state.at(other, cell::LINE), key);
    }

    /// Brings an actor off the bench, in place of `out`, who may be nobody.
    fn step_in(&mut self, actor: ActorId, out: ActorId) -> Flow {
        if out.is_someone() {
            self.trade_keys(actor, out);
            self.seat(out, false, true);
            self.stop(out);
        }
        self.seat(actor, true, false);
        self.tell(|| Event::SteppedIn { actor, replacing: out.is_someone().then_some(out) });
        self.with(Base::User, actor, |battle| battle.start_timers(actor))
    }

    /// Fills each side's empty places from its bench, in listed order.
    pub(super) fn fill_from_bench(&mut self) -> Flow {
        for team in Team::BOTH {
            let active = self.rules.sides[team as usize].active.unwrap_or(0);
            while self.state.fighting[team as usize] < active
                && let Some(&next) =
                    self.state.members(team).iter().find(|&&it| self.state.is_benched(it))
            {
                self.step_in(next, ActorId::NOBODY)?;
            }
        }
        Ok(())
    }
}
