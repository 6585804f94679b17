//! Picks targets.

use super::Plain;
use crate::battle::flow::{Actors, Flow, Valued, ranked};
use crate::battle::rules::{Aim, Among, Amount, Base, Code, Pick, Weights};
use crate::battle::{ActorId, Options, Reason};
use crate::project::model::Group;

fn listed(actor: ActorId) -> Actors {
    Some(actor).filter(|&actor| actor != ActorId::NOBODY).into_iter().collect()
}

impl<'a> Plain<'_, 'a> {
    /// Whether a move with this aim would find anyone. It rolls no dice.
    #[inline]
    pub fn can_aim(&mut self, aim: &'a Aim) -> Flow<bool> {
        if self.target() != ActorId::NOBODY && aim.chooses_one() {
            return Ok(true);
        }
        Ok(match self.usual(aim) {
            Aim::User => true,
            Aim::Usual | Aim::Current => false,
            Aim::Named(offset) => self.named(*offset) != ActorId::NOBODY,
            Aim::Among(among) => !self.candidates(among, 1)?.is_empty(),
        })
    }

    /// A move's targets. Inside `With`, a single-target move aims at the actor that `With` found.
    pub fn aim_move(&mut self, aim: &'a Aim) -> Flow<Actors> {
        if self.target() != ActorId::NOBODY && aim.chooses_one() {
            return self.found_or_forced().map(listed);
        }
        self.aim(aim)
    }

    /// The current target, unless it is a foe and a status forces another.
    pub fn found_or_forced(&mut self) -> Flow<ActorId> {
        let found = self.target();
        let is_foe = self.state.team(found) != self.state.team(self.user());
        Ok(if is_foe { self.forced_target()? } else { None }.unwrap_or(found))
    }

    #[inline(never)]
    pub fn aim(&mut self, aim: &'a Aim) -> Flow<Actors> {
        match self.forced_for(aim)? {
            Some(forced) => Ok(listed(forced)),
            None => self.aim_freely(aim),
        }
    }

    /// Whom a status forces on the user, if `aim` would pick one foe.
    pub fn forced_for(&mut self, aim: &'a Aim) -> Flow<Option<ActorId>> {
        match self.usual(aim) {
            aim @ Aim::Among(among) if among.group == Group::Foes && aim.chooses_one() => {
                self.forced_target()
            }
            _ => Ok(None),
        }
    }

    /// Picks with no regard to statuses that force a target.
    pub fn aim_freely(&mut self, aim: &'a Aim) -> Flow<Actors> {
        Ok(match self.usual(aim) {
            Aim::User => listed(self.user()),
            Aim::Usual | Aim::Current => listed(self.target()),
            Aim::Named(offset) => listed(self.named(*offset)),
            Aim::Among(among) => self.pick(among)?,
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
    pub fn passing(&mut self, among: &Among, wanted: usize) -> Flow<Actors> {
        let mut members = self.group(self.user(), among.group);
        if among.when.is_empty() {
            members.truncate(wanted);
            return Ok(members);
        }
        self.spend(members.len() as u64)?;
        let mut passed = Actors::new();
        for member in members {
            if passed.len() < wanted
                && self.with(Base::It, member, |it| Plain(it).holds_quietly(&among.when))?
            {
                passed.push(member);
            }
        }
        Ok(passed)
    }

    #[inline(never)]
    pub fn pick(&mut self, among: &Among) -> Flow<Actors> {
        let count = match &among.count {
            Some(count) => usize::try_from(self.whole(count)?).unwrap_or(0),
            None => 1,
        };
        let wanted = if matches!(among.pick, Pick::First) { count } else { usize::MAX };
        let (candidates, mut values) = (self.candidates(among, wanted)?, Valued::new());
        let picked = match &among.pick {
            Pick::All | Pick::First => Actors::from_slice(&candidates),
            Pick::Evenly => {
                let (mut left, mut picked) = (Actors::from_slice(&candidates), Actors::new());
                while picked.len() < count && !left.is_empty() {
                    let option = self.chance().choose(Options::Even(left.len() as u64));
                    picked.push(left.remove(option as usize));
                }
                picked
            }
            Pick::Lowest(by) | Pick::Highest(by) => {
                values = self.valued(Base::It, &candidates, by)?;
                ranked(values.clone(), matches!(among.pick, Pick::Highest(_))).take(count).collect()
            }
            Pick::Weighted(by) => self.pick_by_weight(among, &candidates, by, count)?,
        };
        if self.is_explaining() {
            self.explain_aim(among, &candidates, &values, &picked);
        }
        Ok(picked)
    }

    fn pick_by_weight(
        &mut self,
        among: &Among,
        candidates: &[ActorId],
        by: &Code<Amount>,
        count: usize,
    ) -> Flow<Actors> {
        let (mut weights, mut picked) = (Weights::new(), Actors::new());
        for &member in candidates {
            self.with(Base::It, member, |battle| battle.weigh(&mut weights, by))?;
        }
        while picked.len() < count
            && let Some(option) = self.draw(&weights)
        {
            self.explain_draw(among.site, &weights, option, |it, option| {
                (
                    it.state.label(it.rules, candidates[option]).into(),
                    by.site,
                    Some(candidates[option]),
                )
            });
            weights.leave_out(option);
            picked.push(candidates[option]);
        }
        Ok(picked)
    }
}
