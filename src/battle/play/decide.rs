//! Runs a brain, to choose a move.

use std::borrow::Cow;

use super::aim::Actors;
use super::{Battle, Decision, Flow, Halt, Part};
use crate::battle::rules::{Base, Choice, Entry, Offset, Otherwise, Rule, RuleId, SiteId, Weights};
use crate::battle::{ActorId, MoveId, Reason, RuleKind};

/// Whether a rule has [chosen](Battle::chosen). If not, it leaves the choice to the next one.
type Tried = Flow<bool>;

impl<'a> Battle<'a> {
    #[inline]
    pub(super) fn ask_brain(&mut self) -> Flow<Decision> {
        let actor = self.state.acting;
        if actor == ActorId::NOBODY {
            return Ok(Decision::Stuck);
        }
        self.act_as(actor, ActorId::NOBODY);
        self.begin_stream(actor, Part::Decision);
        let brain = self.rules.build_of(&self.state, actor).brain;
        Ok(if self.try_rule(brain)? { self.chosen } else { Decision::Stuck })
    }

    /// Tells the observer that `attempt` tries the rule at `site`.
    #[cold]
    #[inline(never)]
    fn attempt_aloud(
        &mut self,
        site: SiteId,
        rule: RuleKind<MoveId>,
        attempt: impl FnOnce(&mut Self) -> Tried,
    ) -> Tried {
        let place = &self.rules.sites[site].place;
        self.observer.reason(Reason::Trying { place: place.clone(), rule });
        let chose = attempt(self)?;
        self.observer.reason(Reason::Tried { place: place.clone(), chose });
        Ok(chose)
    }

    #[inline(always)]
    fn try_rule(&mut self, id: RuleId) -> Tried {
        let rule = &self.rules.brain_rules[id];
        if self.is_explaining() {
            return self.attempt_aloud(rule.site, kind_of(&rule.choice), move |battle| {
                battle.choose(rule)
            });
        }
        self.choose(rule)
    }

    fn try_any(&mut self, id: Option<RuleId>) -> Tried {
        id.map_or(Ok(false), |id| self.try_rule(id))
    }

    #[inline(always)]
    fn choose(&mut self, rule: &'a Rule) -> Tried {
        match rule.choice {
            Choice::Use(id) => {
                let target = Some(self.target()).filter(|&found| found != ActorId::NOBODY);
                self.chosen = Decision::Use { id, target };
                self.is_available(id)
            }
            Choice::Table(ref entries, ref steady) => {
                self.draw_from(rule.site, entries, steady.as_deref())
            }
            _ => self.follow(rule),
        }
    }

    #[inline(never)]
    fn follow(&mut self, rule: &'a Rule) -> Tried {
        match &rule.choice {
            Choice::Flattened { flat, .. } if !self.is_explaining() => {
                self.spend(flat.len() as u64).map_err(|Halt| self.blame(rule.site))?;
                for &inner in flat {
                    let inner = &self.rules.brain_rules[inner];
                    let chose = match &inner.choice {
                        Choice::If(when, then, None) => {
                            self.holds_quietly(when)?
                                && self.choose(&self.rules.brain_rules[*then])?
                        }
                        _ => self.choose(inner)?,
                    };
                    if chose {
                        return Ok(true);
                    }
                }
                Ok(false)
            }
            _ => self.follow_any(rule).map_err(|Halt| self.blame(rule.site)),
        }
    }

    #[inline(never)]
    fn follow_any(&mut self, rule: &'a Rule) -> Tried {
        self.spend(1)?;
        match &rule.choice {
            Choice::First(rules) | Choice::Flattened { written: rules, .. } => {
                for &rule in rules {
                    if self.try_rule(rule)? {
                        return Ok(true);
                    }
                }
                Ok(false)
            }
            Choice::If(when, then, otherwise) => {
                let branch = if self.holds(when)? { Some(*then) } else { *otherwise };
                self.try_any(branch)
            }
            Choice::Sequence { next, rules, once } => self.continue_sequence(*next, rules, *once),
            Choice::With(aim, then) => {
                let mut found = Actors::new();
                self.aim_freely(aim, &mut found)?;
                let Some(&found) = found.first() else { return Ok(false) };
                self.with(Base::Target, found, |battle| battle.try_rule(*then))
            }
            Choice::Do(effects, then) => {
                let target =
                    if self.target() == ActorId::NOBODY { self.user() } else { self.target() };
                self.with(Base::Target, target, |battle| battle.run(effects))?;
                self.try_any(*then)
            }
            Choice::Wait => {
                self.chosen = Decision::Wait;
                Ok(true)
            }
            Choice::Use(_) | Choice::Table(..) => self.choose(rule),
        }
    }

    fn continue_sequence(&mut self, next: Offset, rules: &[RuleId], once: bool) -> Tried {
        let user = self.user();
        for _ in rules {
            let position = self.state.get(user, next) as usize;
            let Some(&rule) = rules.get(position) else { break };
            let after = if once { position + 1 } else { (position + 1) % rules.len() };
            *self.state.at(user, next) = after as i64;
            if self.try_rule(rule)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// False only if the rule is sure to fail. It changes nothing and rolls no dice.
    #[inline]
    fn may_choose(&mut self, id: RuleId) -> Flow<bool> {
        match self.rules.brain_rules[id].choice {
            Choice::Use(id) => self.is_available(id),
            _ => Ok(true),
        }
    }

    fn is_in_draw(&mut self, entry: &Entry) -> Flow<bool> {
        let stays_anyway = match entry.otherwise {
            Otherwise::LeaveOut => false,
            Otherwise::Instead(fallback) => self.may_choose(fallback)?,
            Otherwise::FallThrough | Otherwise::Redraw(..) => true,
        };
        Ok(stays_anyway || self.holds(&entry.needs)? && self.may_choose(entry.then)?)
    }

    #[inline(always)]
    fn try_entry(&mut self, entry: &'a Entry) -> Tried {
        let attempt = move |battle: &mut Self| {
            let is_checked = matches!(entry.otherwise, Otherwise::LeaveOut);
            if !is_checked && !battle.holds(&entry.needs)? {
                return Ok(false);
            }
            // The plain case has no rule of its own to report.
            let rule = &battle.rules.brain_rules[entry.then];
            if rule.site == entry.site { battle.choose(rule) } else { battle.try_rule(entry.then) }
        };
        if self.is_explaining() {
            return self.attempt_aloud(entry.site, RuleKind::Entry(entry.id.clone()), attempt);
        }
        attempt(self)
    }

    #[inline(never)]
    fn weigh_entries(&mut self, entries: &[Entry]) -> Flow<Weights> {
        let mut weights = Weights::new();
        self.spend(entries.len() as u64)?;
        for (option, entry) in entries.iter().enumerate() {
            self.weigh(&mut weights, &entry.weight)?;
            if !self.is_in_draw(entry)? {
                weights.leave_out(option);
            }
        }
        Ok(weights)
    }

    #[inline(never)]
    fn draw_from(&mut self, site: SiteId, entries: &'a [Entry], steady: Option<&Weights>) -> Tried {
        self.spend(1).map_err(|Halt| self.blame(site))?;
        let mut weights = match steady {
            Some(weights) if !self.is_explaining() && self.do_foes_stand() => {
                Cow::Borrowed(weights)
            }
            _ => Cow::Owned(self.weigh_entries(entries).map_err(|Halt| self.blame(site))?),
        };
        let mut redraws = 0;
        while let Some(picked) = self.draw(&weights) {
            self.explain_draw(site, &weights, picked, |_, option| {
                (entries[option].id.clone(), entries[option].weight.site, None)
            });
            if self.try_entry(&entries[picked])? {
                return Ok(true);
            }
            // Dropping a nested rule once it has failed gives the odds of leaving it out at first.
            match &entries[picked].otherwise {
                Otherwise::LeaveOut => weights.to_mut().leave_out(picked),
                Otherwise::Instead(fallback) => match self.try_rule(*fallback)? {
                    true => return Ok(true),
                    false => weights.to_mut().leave_out(picked),
                },
                Otherwise::FallThrough => break,
                Otherwise::Redraw(limit, _) if redraws < self.whole(limit)? => {
                    self.spend(1).map_err(|Halt| self.blame(site))?;
                    redraws += 1;
                }
                Otherwise::Redraw(_, fallback) => return self.try_any(*fallback),
            }
        }
        Ok(false)
    }
}

fn kind_of(choice: &Choice) -> RuleKind<MoveId> {
    match choice {
        Choice::Use(id) => RuleKind::Use(*id),
        Choice::Table(..) => RuleKind::Table,
        Choice::First(_) | Choice::Flattened { .. } => RuleKind::First,
        Choice::If(..) => RuleKind::If,
        Choice::Sequence { .. } => RuleKind::Sequence,
        Choice::With(..) => RuleKind::With,
        Choice::Do(..) => RuleKind::Do,
        Choice::Wait => RuleKind::Wait,
    }
}
