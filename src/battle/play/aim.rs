//! Picks targets.

use smallvec::SmallVec;

use super::{Battle, Flow};
use crate::battle::rules::{
    Aim, Among, Amount, Base, Code, Offset, Pick, Weights, cell, compare_ratios, scaled,
};
use crate::battle::{ActorId, Options, Reason};
use crate::project::model::Group;

pub(super) type Actors = SmallVec<[ActorId; 8]>;

fn listed(actor: ActorId) -> Actors {
    Some(actor).filter(|&actor| actor != ActorId::NOBODY).into_iter().collect()
}

impl<'a> Battle<'a> {
    /// The members of a group as `viewer` sees it, in listed order.
    pub(super) fn group(&self, viewer: ActorId, group: Group) -> Actors {
        let (listed, is_member) = self.roll_call(viewer, group);
        let mut members = Actors::new();
        listed.iter().filter(|&&it| is_member(it)).for_each(|&it| members.push(it));
        members
    }

    /// Those who may be in a group, and the test of whether one is.
    #[inline(always)]
    pub(super) fn roll_call(
        &self,
        viewer: ActorId,
        group: Group,
    ) -> (&[ActorId], impl Fn(ActorId) -> bool) {
        let (state, own) = (&self.state, self.state.team(viewer));
        let listed = match group {
            Group::Foes | Group::FallenFoes => state.members(own.other()),
            Group::Allies | Group::OtherAllies | Group::FallenAllies => state.members(own),
            Group::Everyone => &state.roster,
        };
        let is_of_fallen = matches!(group, Group::FallenAllies | Group::FallenFoes);
        let mark = if is_of_fallen { cell::FALLEN } else { cell::FIGHTING };
        let except = if group == Group::OtherAllies { viewer } else { ActorId::NOBODY };
        (listed, move |it| state.get(it, mark) != 0 && it != except)
    }

    #[inline(always)]
    pub(super) fn do_foes_stand(&self) -> bool {
        self.state.fighting[self.state.team(self.user()).other() as usize] > 0
    }

    /// Everyone who hasn't left, the party first.
    #[inline]
    pub(super) fn present(&self) -> Actors {
        Actors::from_slice(&self.state.roster)
    }

    #[inline(always)]
    pub(super) fn usual(&self, aim: &'a Aim) -> &'a Aim {
        match aim {
            Aim::Usual => &self.rules.build_of(&self.state, self.user()).aim,
            _ => aim,
        }
    }

    #[inline(always)]
    pub(super) fn named(&self, offset: Offset) -> ActorId {
        self.state.actor_in(self.actor(Base::Globals), offset)
    }

    /// Whether a move with this aim would find anyone. It rolls no dice.
    #[inline(always)]
    pub(super) fn can_aim(&mut self, aim: &'a Aim) -> Flow<bool> {
        if self.target() != ActorId::NOBODY && aim.chooses_one() {
            return Ok(true);
        }
        Ok(match self.usual(aim) {
            Aim::User => true,
            Aim::Usual | Aim::Current => false,
            Aim::Named(offset) => self.named(*offset) != ActorId::NOBODY,
            Aim::Among(among) => match self.finds_at_a_glance(among) {
                Some(finds) => finds,
                None => !self.candidates(among, 1)?.is_empty(),
            },
        })
    }

    /// Finds the targets of a move. The current target, if any, is the one that a rule found.
    pub(super) fn aim_move(&mut self, aim: &'a Aim) -> Flow<Actors> {
        if self.target() != ActorId::NOBODY && aim.chooses_one() {
            return self.aim_move_at_one(aim).map(listed);
        }
        self.aim(aim)
    }

    /// As [`Battle::aim_move`], for an aim that finds one actor or nobody.
    #[inline(always)]
    pub(super) fn aim_move_at_one(&mut self, aim: &'a Aim) -> Flow<ActorId> {
        let found = self.target();
        if found == ActorId::NOBODY || !aim.chooses_one() {
            return self.aim_at_one(aim);
        }
        let is_foe = self.state.team(found) != self.state.team(self.user());
        let forced = if is_foe { self.forced_target()? } else { None };
        Ok(forced.unwrap_or(found))
    }

    #[inline(never)]
    pub(super) fn aim(&mut self, aim: &'a Aim) -> Flow<Actors> {
        match self.usual(aim) {
            aim @ Aim::Among(_) if !aim.chooses_one() => self.aim_freely(aim),
            aim => self.aim_at_one(aim).map(listed),
        }
    }

    #[inline(always)]
    pub(super) fn aim_at_one(&mut self, aim: &'a Aim) -> Flow<ActorId> {
        let aim = self.usual(aim);
        if self.state.may_hold(self.user(), self.rules.any_redirect)
            && matches!(aim, Aim::Among(among) if among.group == Group::Foes)
            && let Some(forced) = self.forced_target()?
        {
            return Ok(forced);
        }
        self.find_target(aim)
    }

    /// Picks with no regard to statuses that force a target.
    fn aim_freely(&mut self, aim: &'a Aim) -> Flow<Actors> {
        match self.usual(aim) {
            Aim::Among(among) => self.pick(among),
            aim => self.find_target(aim).map(listed),
        }
    }

    /// The first whom [`Battle::aim_freely`] finds, or nobody.
    #[inline(always)]
    pub(super) fn find_target(&mut self, aim: &'a Aim) -> Flow<ActorId> {
        Ok(match self.usual(aim) {
            Aim::User => self.user(),
            Aim::Usual | Aim::Current => self.target(),
            Aim::Named(offset) => self.named(*offset),
            Aim::Among(among) => match self.pick_at_a_glance(among) {
                Some(one) => one,
                None => self.pick(among)?.first().copied().unwrap_or(ActorId::NOBODY),
            },
        })
    }

    #[inline(never)]
    fn forced_target(&mut self) -> Flow<Option<ActorId>> {
        for redirect in &self.rules.redirects {
            if self.has(self.user(), redirect.status) && self.holds(&redirect.when)? {
                let picked = self.aim_freely(&redirect.to)?;
                if let Some(&forced) = picked.iter().find(|&&actor| self.state.is_standing(actor)) {
                    self.explain(|_| Reason::Forced { status: redirect.status });
                    return Ok(Some(forced));
                }
            }
        }
        Ok(None)
    }

    /// The first `wanted` members that pass the filter. No one after them is tested.
    #[inline(never)]
    pub(super) fn candidates(&mut self, among: &Among, wanted: usize) -> Flow<Actors> {
        let mut members = self.group(self.user(), among.group);
        if among.when.is_empty() {
            members.truncate(wanted);
            return Ok(members);
        }
        self.spend(members.len() as u64)?;
        let mut passed = Actors::new();
        for member in members {
            if passed.len() < wanted
                && self.with(Base::It, member, |b| b.holds_quietly(&among.when))?
            {
                passed.push(member);
            }
        }
        Ok(passed)
    }

    #[inline(never)]
    fn pick(&mut self, among: &Among) -> Flow<Actors> {
        let count = match &among.count {
            Some(count) => usize::try_from(self.whole(count)?).unwrap_or(0),
            None => 1,
        };
        let wanted = if matches!(among.pick, Pick::First) { count } else { usize::MAX };
        let left = self.candidates(among, wanted)?;
        let candidates = self.is_explaining().then(|| left.clone());
        let picked = self.pick_from(among, left, count)?;
        if let Some(candidates) = candidates {
            self.explain_aim(among, &candidates, &picked);
        }
        Ok(picked)
    }

    #[inline]
    fn pick_from(&mut self, among: &Among, mut left: Actors, count: usize) -> Flow<Actors> {
        match &among.pick {
            Pick::All | Pick::First => Ok(left),
            Pick::Evenly => {
                let mut picked = Actors::new();
                while picked.len() < count && !left.is_empty() {
                    let option = self.chance().choose(Options::Even(left.len() as u64));
                    picked.push(left.remove(option as usize));
                }
                Ok(picked)
            }
            Pick::Lowest(by) => self.ranked(Base::It, &left, by, false, count),
            Pick::Highest(by) => self.ranked(Base::It, &left, by, true, count),
            Pick::Weighted(by) => {
                let mut weights = Weights::new();
                for &member in &left {
                    self.with(Base::It, member, |battle| battle.weigh(&mut weights, by))?;
                }
                let mut picked = Actors::new();
                while picked.len() < count
                    && let Some(option) = self.draw(&weights)
                {
                    self.explain_draw(among.site, &weights, option, |battle, option| {
                        (
                            battle.state.label(battle.rules, left[option]).into(),
                            by.site,
                            Some(left[option]),
                        )
                    });
                    weights.leave_out(option);
                    picked.push(left[option]);
                }
                Ok(picked)
            }
        }
    }

    /// The first `count` in order of a value that reads each as `base`. Ties keep their order.
    pub(super) fn ranked(
        &mut self,
        base: Base,
        members: &[ActorId],
        by: &Code<Amount>,
        is_descending: bool,
        count: usize,
    ) -> Flow<Actors> {
        let mut valued = SmallVec::<[(ActorId, (i64, i64)); 8]>::new();
        for &member in members {
            valued.push((member, self.with(base, member, |battle| battle.exact(by))?));
        }
        if self.is_explaining() {
            self.ranks = valued.iter().map(|&(_, (top, bottom))| scaled(top, bottom)).collect();
        }
        valued.sort_by(|a, b| {
            if is_descending { compare_ratios(b.1, a.1) } else { compare_ratios(a.1, b.1) }
        });
        Ok(valued.iter().take(count).map(|(member, _)| *member).collect())
    }
}
