//! Picks a target with no list made, where the rule only reads plain cells of each candidate.

use super::code::{Amount, Cell, Int};
use crate::battle::flow::{Battle, Flow};
use crate::battle::plain::Plain;
use crate::battle::rules::{Aim, Among, Base, Pick};
use crate::battle::{ActorId, Options, State};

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

impl<'a> Battle<'a> {
    /// As [`Plain::aim_move`], for an aim that finds one actor or nobody.
    #[inline(always)]
    pub(super) fn aim_move_at_one(&mut self, aim: &'a Aim) -> Flow<ActorId> {
        if self.target() == ActorId::NOBODY || !aim.chooses_one() {
            return self.aim_at_one(aim);
        }
        Plain(self).found_or_forced()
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
            Aim::Among(among) => match self.pick_by_cells(among) {
                Some(one) => one,
                None => Plain(self).pick(among)?.first().copied().unwrap_or(ActorId::NOBODY),
            },
        })
    }

    /// Whether anyone passes the filter. Gives nothing if that takes more than reading their cells.
    #[inline(never)]
    pub(super) fn finds_by_cells(&self, among: &Among) -> Option<bool> {
        let (listed, is_member) = self.roll_call(self.user(), among.group)?;
        let mut members = listed.iter().copied().filter(|&it| is_member(it));
        match &*among.when {
            [] => Some(members.next().is_some()),
            [only] => {
                for member in members {
                    if read_candidate(&self.state, &only.value, member)? != 0 {
                        return Some(true);
                    }
                }
                Some(false)
            }
            _ => None,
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
            Pick::Evenly => {
                let count = members.count() as u64;
                if count == 0 {
                    return Some(ActorId::NOBODY);
                }
                let option = self.chance().choose(Options::Even(count));
                let (listed, is_member) = self.roll_call(self.user(), among.group)?;
                listed.iter().copied().filter(|&it| is_member(it)).nth(option as usize)
            }
            Pick::All | Pick::First | Pick::Weighted(_) => None,
        }
    }
}
