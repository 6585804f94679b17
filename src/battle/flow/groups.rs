//! Who is in a group, and who an actor's name or a ranking stands for.

use std::ops::Range;

use smallvec::SmallVec;

use super::{Battle, Flow};
use crate::battle::rules::{Aim, Amount, Base, Code, Offset, Owner, cell};
use crate::battle::{ActorId, Team};
use crate::formula::compare_ratios;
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
        let (seats, mark, except) = self.seats_of(viewer, group)?;
        Some((&self.state.roster[seats], move |it| self.state.get(it, mark) != 0 && it != except))
    }

    /// A part of the roster, the cell that marks a member, and the one who is none anyway.
    #[inline(always)]
    fn seats_of(&self, viewer: ActorId, group: Group) -> Option<(Range<usize>, Offset, ActorId)> {
        let (party, all) = (self.state.party_size, self.state.roster.len());
        let (own, other) = match self.state.team(viewer) {
            Team::Party => (0..party, party..all),
            Team::Enemies => (party..all, 0..party),
        };
        let (seats, mark) = match group {
            Group::Foes => (other, cell::FIGHTING),
            Group::Allies => (own, cell::FIGHTING),
            Group::OtherAllies => return Some((own, cell::FIGHTING, viewer)),
            Group::Everyone => (0..all, cell::FIGHTING),
            Group::FallenFoes => (other, cell::FALLEN),
            Group::FallenAllies => (own, cell::FALLEN),
            Group::Bench => (own, cell::BENCHED),
            Group::AnyAllies | Group::AnyFoes | Group::Ahead | Group::Behind | Group::Adjacent => {
                return None;
            }
        };
        Some((seats, mark, ActorId::NOBODY))
    }

    /// Visits the members of a group for as long as `visit` gives true. It mustn't change who they are.
    #[inline(always)]
    pub(in crate::battle) fn each_member(
        &mut self,
        viewer: ActorId,
        group: Group,
        mut visit: impl FnMut(&mut Self, ActorId) -> Flow<bool>,
    ) -> Flow {
        let Some((seats, mark, except)) = self.seats_of(viewer, group) else {
            for member in self.uncommon_group(viewer, group) {
                if !visit(self, member)? {
                    break;
                }
            }
            return Ok(());
        };
        for seat in seats {
            let member = self.state.roster[seat];
            if self.state.get(member, mark) != 0 && member != except && !visit(self, member)? {
                break;
            }
        }
        Ok(())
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
