//! Picks targets.

use std::cmp::Ordering;

use smallvec::SmallVec;

use super::evaluate::compare_ratios;
use super::{Battle, Flow};
use crate::battle::rules::Weights;
use crate::battle::rules::{Aim, Among, Amount, Base, Code, Offset, Pick, cell, scaled};
use crate::battle::{ActorId, Options, Reason, Team};
use crate::project::model::Group;

pub(super) type Actors = SmallVec<[ActorId; 8]>;

/// A group within one side: those whose cell `mark` is set.
#[derive(Clone, Copy)]
struct RollCall {
    team: Team,
    mark: Offset,
    except: ActorId,
}

impl<'a> Battle<'a> {
    /// The members of a group as `viewer` sees it, in listed order.
    pub(super) fn group(&self, viewer: ActorId, group: Group) -> Actors {
        let mut members = Actors::new();
        let sides = match self.roll_call(viewer, group) {
            Some(call) => [Some(call), None],
            None => Team::BOTH
                .map(|team| Some(RollCall { team, mark: cell::FIGHTING, except: ActorId::NOBODY })),
        };
        for call in sides.into_iter().flatten() {
            members.extend(
                self.state.members(call.team).iter().copied().filter(|&it| self.answers(call, it)),
            );
        }
        members
    }

    /// How to go through a group, unless it spans both sides.
    #[inline(always)]
    fn roll_call(&self, viewer: ActorId, group: Group) -> Option<RollCall> {
        let own = self.state.team(viewer);
        let (team, mark) = match group {
            Group::Foes => (own.other(), cell::FIGHTING),
            Group::Allies | Group::OtherAllies => (own, cell::FIGHTING),
            Group::FallenAllies => (own, cell::FALLEN),
            Group::FallenFoes => (own.other(), cell::FALLEN),
            Group::Everyone => return None,
        };
        let except = if group == Group::OtherAllies { viewer } else { ActorId::NOBODY };
        Some(RollCall { team, mark, except })
    }

    #[inline(always)]
    fn answers(&self, call: RollCall, member: ActorId) -> bool {
        self.state.get(member, call.mark) != 0 && member != call.except
    }

    #[inline(always)]
    pub(super) fn do_foes_stand(&self) -> bool {
        self.state.fighting[self.state.team(self.user()).other() as usize] > 0
    }

    /// Everyone who hasn't left, the party first.
    pub(super) fn present(&self) -> Actors {
        let [party, enemies] = &self.state.sides;
        party.iter().chain(enemies).copied().collect()
    }

    #[inline(always)]
    pub(super) fn usual(&self, aim: &'a Aim) -> &'a Aim {
        match aim {
            Aim::Usual => &self.rules.build_of(&self.state, self.user()).aim,
            _ => aim,
        }
    }

    fn named(&self, offset: Offset) -> ActorId {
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
            Aim::Among(among) => self.first_candidate(among)? != ActorId::NOBODY,
        })
    }

    /// Finds the targets of a move. The current target, if any, is the one that a rule found.
    #[inline(always)]
    pub(super) fn aim_move(&mut self, aim: &'a Aim, targets: &mut Actors) -> Flow {
        let found = self.target();
        if found == ActorId::NOBODY || !aim.chooses_one() {
            return self.aim(aim, targets);
        }
        let is_foe = self.state.team(found) != self.state.team(self.user());
        let forced = if is_foe { self.forced_target()? } else { None };
        targets.push(forced.unwrap_or(found));
        Ok(())
    }

    #[inline(always)]
    pub(super) fn aim(&mut self, aim: &'a Aim, targets: &mut Actors) -> Flow {
        let aim = self.usual(aim);
        if self.state.may_hold(self.user(), self.rules.any_redirect)
            && matches!(aim, Aim::Among(among) if among.group == Group::Foes)
            && aim.chooses_one()
            && let Some(forced) = self.forced_target()?
        {
            targets.push(forced);
            return Ok(());
        }
        self.aim_freely(aim, targets)
    }

    /// Picks with no regard to statuses that force a target.
    #[inline(always)]
    pub(super) fn aim_freely(&mut self, aim: &'a Aim, targets: &mut Actors) -> Flow {
        let one = match self.usual(aim) {
            Aim::User => self.user(),
            Aim::Usual | Aim::Current => self.target(),
            Aim::Named(offset) => self.named(*offset),
            Aim::Among(among) => match self.pick_one(among)? {
                Some(one) => one,
                None => return self.pick(among).map(|picked| *targets = picked),
            },
        };
        if one != ActorId::NOBODY {
            targets.push(one);
        }
        Ok(())
    }

    /// The first member that passes the filter, or nobody.
    #[inline(never)]
    fn first_candidate(&mut self, among: &Among) -> Flow<ActorId> {
        let Some(call) = self.roll_call(self.user(), among.group) else {
            return Ok(self.candidates(among, 1)?.first().copied().unwrap_or(ActorId::NOBODY));
        };
        let (outer, mut position) = (self.actor(Base::It), 0);
        let found = loop {
            let Some(&member) = self.state.members(call.team).get(position) else {
                break ActorId::NOBODY;
            };
            position += 1;
            self.bind(Base::It, member);
            if self.answers(call, member) && self.holds_quietly(&among.when)? {
                break member;
            }
        };
        self.bind(Base::It, outer);
        self.spend(position as u64).map(|()| found)
    }

    /// What [`Battle::pick`] would give, with no list made, for the common picks of one actor.
    #[inline(never)]
    fn pick_one(&mut self, among: &Among) -> Flow<Option<ActorId>> {
        let is_plain = among.count.is_none() && among.when.is_empty() && !self.is_explaining();
        let Some(call) = self.roll_call(self.user(), among.group).filter(|_| is_plain) else {
            return Ok(None);
        };
        let (outer, size) = (self.actor(Base::It), self.state.members(call.team).len());
        let member_at = |battle: &Self, position: usize| battle.state.members(call.team)[position];
        let picked = match &among.pick {
            Pick::All | Pick::First | Pick::Evenly => return Ok(None),
            Pick::Lowest(by) | Pick::Highest(by) => {
                let is_lowest = matches!(among.pick, Pick::Lowest(_));
                let better = if is_lowest { Ordering::Less } else { Ordering::Greater };
                let mut best = (ActorId::NOBODY, (0, 1));
                for position in 0..size {
                    let member = member_at(self, position);
                    if self.answers(call, member) {
                        self.bind(Base::It, member);
                        let value = self.exact(by)?;
                        if best.0 == ActorId::NOBODY || compare_ratios(value, best.1) == better {
                            best = (member, value);
                        }
                    }
                }
                best.0
            }
            Pick::Weighted(by) => {
                let mut weights = Weights::new();
                for position in 0..size {
                    let member = member_at(self, position);
                    self.bind(Base::It, member);
                    match self.answers(call, member) {
                        true => self.weigh(&mut weights, by)?,
                        false => weights.values.push(0),
                    }
                }
                self.draw(&weights).map_or(ActorId::NOBODY, |position| member_at(self, position))
            }
        };
        self.bind(Base::It, outer);
        Ok(Some(picked))
    }

    #[inline(never)]
    fn forced_target(&mut self) -> Flow<Option<ActorId>> {
        for redirect in &self.rules.redirects {
            if self.has(self.user(), redirect.status) && self.holds(&redirect.when)? {
                let mut picked = Actors::new();
                self.aim_freely(&redirect.to, &mut picked)?;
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
