//! Picks targets with as few lists as it can.

use std::cmp::Ordering::{Greater, Less};

use super::code::{Amount, Cell, Int};
use crate::battle::flow::{Actors, Battle, Flow};
use crate::battle::plain::Plain;
use crate::battle::rules::{Aim, Among, Base, Pick};
use crate::battle::{ActorId, Options, State};
use crate::formula::compare_ratios;
use crate::project::model::Group;

/// The most candidates that are weighed here.
const MAX_WEIGHED: usize = 8;

#[inline(always)]
fn read_candidate(state: &State, code: &Int, it: ActorId) -> Option<i64> {
    let load = |cell: Cell| (cell.base == Base::It).then(|| state.get(it, cell.offset));
    match code {
        Int::Load(cell) => load(*cell),
        Int::CellWithin(cell, low, high) => Some((*low..=*high).contains(&load(*cell)?).into()),
        Int::Share(share) => Some(share.holds(load(share.top)?, load(share.bottom)?).into()),
        _ => None,
    }
}

impl Among {
    #[inline(always)]
    fn is_any_foe(&self) -> bool {
        matches!((&self.pick, self.group), (Pick::Evenly, Group::Foes))
            && self.count.is_none()
            && self.when.is_empty()
    }
}

impl<'a> Battle<'a> {
    /// As [`Plain::aim_move`], for an aim that finds one actor or nobody.
    #[inline(always)]
    pub(super) fn aim_move_at_one(&mut self, aim: &'a Aim) -> Flow<ActorId> {
        if self.target() == ActorId::NOBODY || !aim.chooses_one() {
            return self.aim_at_one(aim);
        }
        match self.state.may_hold(self.user(), self.rules.any_redirect) {
            true => Plain(self).found_or_forced(),
            false => Ok(self.target()),
        }
    }

    #[inline(always)]
    pub(super) fn aim_at_one(&mut self, aim: &'a Aim) -> Flow<ActorId> {
        if self.state.may_hold(self.user(), self.rules.any_redirect)
            && let Some(forced) = Plain(self).forced_for(aim)?
        {
            return Ok(forced);
        }
        self.find_target(aim)
    }

    /// The first whom [`Plain::aim_freely`] finds, or nobody.
    #[inline(always)]
    pub(super) fn find_target(&mut self, aim: &'a Aim) -> Flow<ActorId> {
        Ok(match self.usual(aim) {
            Aim::User => self.user(),
            Aim::Usual | Aim::Current => self.target(),
            Aim::Named(offset) => self.named(*offset),
            Aim::Among(among) if among.is_any_foe() => self.any_foe(),
            Aim::Among(among) => match self.pick_by_cells(among) {
                Some(one) => one,
                None => self.pick_one(among)?,
            },
        })
    }

    #[inline(never)]
    fn any_foe(&mut self) -> ActorId {
        let side = self.state.team(self.user()).other();
        let count = self.state.fighting[side as usize].into();
        if count == 0 {
            return ActorId::NOBODY;
        }
        let option = self.chance().choose(Options::Even(count)) as usize;
        let mut foes = self.state.members(side).iter().filter(|it| self.state.is_fighting(**it));
        foes.nth(option).copied().unwrap_or(ActorId::NOBODY)
    }

    /// Visits those who pass a filter for as long as `visit` gives true.
    #[inline(always)]
    fn each_passing(&mut self, among: &Among, mut visit: impl FnMut(ActorId) -> bool) -> Flow {
        if among.when.is_empty() {
            return self.each_member(self.user(), among.group, |_, member| Ok(visit(member)));
        }
        let outer = self.actor(Base::It);
        self.each_member(self.user(), among.group, |battle, member| {
            battle.bind(Base::It, member);
            battle.spend(1)?;
            Ok(!battle.all_hold(&among.when)? || visit(member))
        })?;
        self.bind(Base::It, outer);
        Ok(())
    }

    /// The first who passes a filter, or nobody.
    #[inline(always)]
    pub(super) fn first_passing(&mut self, among: &Among) -> Flow<ActorId> {
        self.first_by_cells(among).map_or_else(|| self.first_by_formulas(among), Ok)
    }

    /// Gives nothing if that takes more than reading their cells.
    #[inline(never)]
    fn first_by_cells(&self, among: &Among) -> Option<ActorId> {
        let (listed, is_member) = self.roll_call(self.user(), among.group)?;
        let mut members = listed.iter().copied().filter(|&it| is_member(it));
        let found = match &*among.when {
            [] => members.next(),
            [only] => match &only.value {
                Int::Share(share) if [share.top.base, share.bottom.base] == [Base::It; 2] => {
                    let load = |it, cell: Cell| self.state.get(it, cell.offset);
                    members.find(|&it| share.holds(load(it, share.top), load(it, share.bottom)))
                }
                &Int::Load(Cell { base: Base::It, offset }) => {
                    members.find(|&it| self.state.get(it, offset) != 0)
                }
                _ => return None,
            },
            _ => return None,
        };
        Some(found.unwrap_or(ActorId::NOBODY))
    }

    #[inline(never)]
    fn first_by_formulas(&mut self, among: &Among) -> Flow<ActorId> {
        let mut first = ActorId::NOBODY;
        self.each_passing(among, |member| {
            first = member;
            false
        })?;
        Ok(first)
    }

    #[inline(never)]
    pub(in crate::battle) fn gather(&mut self, among: &Among, wanted: usize) -> Flow<Actors> {
        let mut passed = Actors::new();
        if wanted > 0 {
            self.each_passing(among, |member| {
                passed.push(member);
                passed.len() < wanted
            })?;
        }
        Ok(passed)
    }

    /// As [`Plain::pick`], for the first whom it finds.
    #[inline(never)]
    fn pick_one(&mut self, among: &Among) -> Flow<ActorId> {
        Ok(match (&among.pick, &among.count) {
            (Pick::First, None) => self.first_passing(among)?,
            (Pick::Lowest(by) | Pick::Highest(by), None) => {
                let wanted = if matches!(among.pick, Pick::Lowest(_)) { Less } else { Greater };
                let mut best = None;
                for &member in &self.gather(among, usize::MAX)?[..] {
                    let value = self.with(Base::It, member, |battle| battle.exact(by))?;
                    if best.is_none_or(|(_, best)| compare_ratios(value, best) == wanted) {
                        best = Some((member, value));
                    }
                }
                best.map_or(ActorId::NOBODY, |(member, _)| member)
            }
            (Pick::Evenly, None) => match &self.gather(among, usize::MAX)?[..] {
                [] => ActorId::NOBODY,
                all => all[self.chance().choose(Options::Even(all.len() as u64)) as usize],
            },
            _ => Plain(self).pick(among)?.first().copied().unwrap_or(ActorId::NOBODY),
        })
    }

    /// As [`Plain::aim`], where it can find several.
    #[inline(always)]
    pub(super) fn aim_at_each(&mut self, aim: &'a Aim) -> Flow<Actors> {
        match aim {
            Aim::Among(among) if matches!((&among.pick, &among.count), (Pick::All, None)) => {
                self.gather(among, usize::MAX)
            }
            _ => Plain(self).aim(aim),
        }
    }

    /// The one whom [`Plain::pick`] would give, or nobody. Gives nothing, and has changed nothing, if
    /// that takes more than reading their cells.
    #[inline(never)]
    fn pick_by_cells(&mut self, among: &Among) -> Option<ActorId> {
        if among.count.is_some() || !among.when.is_empty() {
            return None;
        }
        let (listed, is_member) = self.roll_call(self.user(), among.group)?;
        let members = listed.iter().copied().filter(move |&it| is_member(it));
        match &among.pick {
            Pick::Lowest(by) | Pick::Highest(by) => {
                let Amount::Scaled(by, _) = &by.value else { return None };
                // With its bits turned over, the lowest is the highest.
                let turn = -i64::from(matches!(among.pick, Pick::Lowest(_)));
                let (mut best, mut highest) = (ActorId::NOBODY, i64::MIN);
                for member in members {
                    let value = read_candidate(&self.state, by, member)? ^ turn;
                    if best == ActorId::NOBODY || value > highest {
                        (best, highest) = (member, value);
                    }
                }
                Some(best)
            }
            Pick::Weighted(by) if listed.len() <= MAX_WEIGHED => {
                let Amount::Scaled(by, _) = &by.value else { return None };
                let (mut weighed, mut weights) = ([ActorId::NOBODY; MAX_WEIGHED], [0; MAX_WEIGHED]);
                let (mut count, mut total) = (0, 0);
                for member in members {
                    let weight =
                        u32::try_from(read_candidate(&self.state, by, member)?).ok()?.into();
                    (weighed[count], weights[count]) = (member, weight);
                    (count, total) = (count + 1, total + weight);
                }
                if total == 0 {
                    return Some(ActorId::NOBODY);
                }
                let options = Options::Weighted { weights: &weights[..count], total };
                Some(weighed[self.chance().choose(options) as usize])
            }
            Pick::All | Pick::First | Pick::Evenly | Pick::Weighted(_) => None,
        }
    }
}
