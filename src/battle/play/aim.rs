//! Picks targets.

use smallvec::SmallVec;

use super::evaluate::compare_ratios;
use super::roll::Weights;
use super::{Battle, Flow};
use crate::battle::rules::{Aim, Among, Amount, Base, Code, Offset, Pick, cell, scaled};
use crate::battle::{ActorId, Options, Reason, Team};
use crate::project::model::Group;

pub(super) type Actors = SmallVec<[ActorId; 8]>;

impl<'a> Battle<'a> {
    /// The members of a group as `viewer` sees it, in listed order.
    #[inline]
    pub(super) fn group(&self, viewer: ActorId, group: Group) -> Actors {
        let own = self.state.team(viewer);
        let mut members = Actors::new();
        let mut gather = |team: Team, mark: Offset| {
            for &member in self.state.members(team) {
                let is_left_out = group == Group::OtherAllies && member == viewer;
                if self.state.get(member, mark) != 0 && !is_left_out {
                    members.push(member);
                }
            }
        };
        match group {
            Group::Foes => gather(own.other(), cell::FIGHTING),
            Group::Allies | Group::OtherAllies => gather(own, cell::FIGHTING),
            Group::Everyone => Team::BOTH.into_iter().for_each(|team| gather(team, cell::FIGHTING)),
            Group::FallenAllies => gather(own, cell::FALLEN),
            Group::FallenFoes => gather(own.other(), cell::FALLEN),
        }
        members
    }

    /// Everyone who hasn't left, the party first.
    pub(super) fn present(&self) -> Actors {
        let mut all = Actors::from_slice(self.state.members(Team::Party));
        all.extend_from_slice(self.state.members(Team::Enemies));
        all
    }

    #[inline]
    pub(super) fn usual(&self, aim: &'a Aim) -> &'a Aim {
        match aim {
            Aim::Usual => &self.rules.build_of(self.state, self.user()).aim,
            _ => aim,
        }
    }

    fn named(&self, offset: Offset) -> ActorId {
        self.state.actor_in(self.actor(Base::Globals), offset)
    }

    /// Whether a move with this aim would find anyone. It rolls no dice.
    pub(super) fn can_aim(&mut self, aim: &'a Aim) -> Flow<bool> {
        if self.target() != ActorId::NOBODY && aim.chooses_one() {
            return Ok(true);
        }
        Ok(match self.usual(aim) {
            Aim::User => true,
            Aim::Usual | Aim::Current => false,
            Aim::Named(offset) => self.named(*offset) != ActorId::NOBODY,
            Aim::Among(among) if among.group == Group::Foes && among.when.is_empty() => {
                self.state.fighting[self.state.team(self.user()).other() as usize] > 0
            }
            Aim::Among(among) => !self.candidates(among, 1)?.is_empty(),
        })
    }

    /// The targets of a move. The current target, if any, is the one that a rule found.
    pub(super) fn aim_move(&mut self, aim: &'a Aim) -> Flow<Actors> {
        let found = self.target();
        if found == ActorId::NOBODY || !aim.chooses_one() {
            return self.aim(aim);
        }
        let is_foe = self.state.team(found) != self.state.team(self.user());
        let forced = if is_foe { self.forced_target()? } else { None };
        Ok(Actors::from_slice(&[forced.unwrap_or(found)]))
    }

    pub(super) fn aim(&mut self, aim: &'a Aim) -> Flow<Actors> {
        let aim = self.usual(aim);
        if matches!(aim, Aim::Among(among) if among.group == Group::Foes)
            && aim.chooses_one()
            && let Some(forced) = self.forced_target()?
        {
            return Ok(Actors::from_slice(&[forced]));
        }
        self.aim_freely(aim)
    }

    /// Picks with no regard to statuses that force a target.
    pub(super) fn aim_freely(&mut self, aim: &'a Aim) -> Flow<Actors> {
        let one = match self.usual(aim) {
            Aim::User => self.user(),
            Aim::Usual | Aim::Current => self.target(),
            Aim::Named(offset) => self.named(*offset),
            Aim::Among(among) => return self.pick(among),
        };
        Ok(if one == ActorId::NOBODY { Actors::new() } else { Actors::from_slice(&[one]) })
    }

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
    #[inline]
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
                    let option = self.chance.choose(Options::Even(left.len() as u64));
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
