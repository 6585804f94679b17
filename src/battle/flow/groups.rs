//! Who is in a group, and who an actor's name or a ranking stands for.

use smallvec::SmallVec;

use super::{Battle, Flow};
use crate::battle::ActorId;
use crate::battle::fast::compare_ratios;
use crate::battle::rules::{Aim, Amount, Base, Code, Offset, Owner, cell};
use crate::project::model::Group;

pub(in crate::battle) type Actors = SmallVec<[ActorId; 8]>;

/// Actors, each with a value as a numerator and a denominator.
pub(in crate::battle) type Valued = SmallVec<[(ActorId, (i64, i64)); 8]>;

impl<'a> Battle<'a> {
    /// The members of a group as `viewer` sees it, in listed order, or else the nearest first.
    pub(in crate::battle) fn group(&self, viewer: ActorId, group: Group) -> Actors {
        let Some((listed, is_member)) = self.roll_call(viewer, group) else {
            return self.uncommon_group(viewer, group);
        };
        let mut members = Actors::new();
        listed.iter().filter(|&&it| is_member(it)).for_each(|&it| members.push(it));
        members
    }

    #[inline(never)]
    fn uncommon_group(&self, viewer: ActorId, group: Group) -> Actors {
        let (state, own) = (&self.state, self.state.team(viewer));
        let team = match group {
            Group::AnyAllies => own,
            Group::AnyFoes => own.other(),
            _ => return state.neighbours(viewer, group),
        };
        let members = state.members(team).iter().copied();
        members.filter(|&it| state.is_fighting(it) || state.is_fallen(it)).collect()
    }

    /// Those who may be in a group, and the test of whether one is, if one cell of each tells.
    #[inline(always)]
    pub(in crate::battle) fn roll_call(
        &self,
        viewer: ActorId,
        group: Group,
    ) -> Option<(&[ActorId], impl Fn(ActorId) -> bool)> {
        let (state, own) = (&self.state, self.state.team(viewer));
        let (listed, mark) = match group {
            Group::Foes => (state.members(own.other()), cell::FIGHTING),
            Group::Allies | Group::OtherAllies => (state.members(own), cell::FIGHTING),
            Group::Everyone => (&state.roster[..], cell::FIGHTING),
            Group::FallenFoes => (state.members(own.other()), cell::FALLEN),
            Group::FallenAllies => (state.members(own), cell::FALLEN),
            Group::Bench => (state.members(own), cell::BENCHED),
            Group::AnyAllies | Group::AnyFoes | Group::Ahead | Group::Behind | Group::Adjacent => {
                return None;
            }
        };
        let except = if group == Group::OtherAllies { viewer } else { ActorId::NOBODY };
        Some((listed, move |it| state.get(it, mark) != 0 && it != except))
    }

    #[inline(always)]
    pub(in crate::battle) fn do_foes_stand(&self) -> bool {
        self.state.fighting[self.state.team(self.user()).other() as usize] > 0
    }

    /// Everyone who hasn't left, the party first.
    #[inline]
    pub(in crate::battle) fn present(&self) -> Actors {
        Actors::from_slice(&self.state.roster)
    }

    #[inline(always)]
    pub(in crate::battle) fn usual(&self, aim: &'a Aim) -> &'a Aim {
        match aim {
            Aim::Usual => &self.rules.build_of(&self.state, self.user()).aim,
            _ => aim,
        }
    }

    #[inline(always)]
    pub(in crate::battle) fn named(&self, offset: Offset) -> ActorId {
        self.state.actor_in(self.actor(Base::Globals), offset)
    }

    #[inline(always)]
    pub(in crate::battle) fn owner(&self, owner: Owner) -> ActorId {
        match owner {
            Owner::Bound(base) => self.actor(base),
            Owner::Held(offset) => self.state.actor_in(self.user(), offset),
            Owner::Named(offset) => self.named(offset),
        }
    }

    /// Each of `members` with a value that reads it as `base`.
    pub(in crate::battle) fn valued(
        &mut self,
        base: Base,
        members: &[ActorId],
        by: &Code<Amount>,
    ) -> Flow<Valued> {
        let mut valued = Valued::new();
        for &member in members {
            valued.push((member, self.with(base, member, |battle| battle.exact(by))?));
        }
        Ok(valued)
    }
}

/// The actors in order of their values. Ties keep their order.
pub(in crate::battle) fn ranked(
    mut valued: Valued,
    is_descending: bool,
) -> impl Iterator<Item = ActorId> {
    valued.sort_by(
        |a, b| if is_descending { compare_ratios(b.1, a.1) } else { compare_ratios(a.1, b.1) },
    );
    valued.into_iter().map(|(member, _)| member)
}
