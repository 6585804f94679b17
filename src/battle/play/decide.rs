//! Runs a brain, to choose a move.

use super::roll::Weights;
use super::{Battle, Decision, Flow, Part};
use crate::battle::rules::{Base, Choice, Entry, Offset, Otherwise, RuleId, SiteId};
use crate::battle::{ActorId, MoveId, Reason, RuleKind};

/// `None` leaves the choice to the next rule.
type Tried = Flow<Option<Decision>>;

impl<'a> Battle<'a> {
    pub(super) fn ask_brain(&mut self) -> Flow<Decision> {
        let actor = self.state.acting;
        if actor == ActorId::NOBODY {
            return Ok(Decision::Stuck);
        }
        self.act_as(actor, ActorId::NOBODY);
        self.begin_stream(actor, Part::Decision);
        let brain = self.rules.build_of(self.state, actor).brain;
        Ok(self.try_rule(brain)?.unwrap_or(Decision::Stuck))
    }

    #[inline]
    fn attempt(
        &mut self,
        site: SiteId,
        kind: impl FnOnce() -> RuleKind<MoveId>,
        attempt: impl FnOnce(&mut Self) -> Tried,
    ) -> Tried {
        let place = |battle: &Self| battle.rules.sites[site].place.clone();
        self.explain(|battle| Reason::Trying { place: place(battle), rule: kind() });
        let decision = self.nested(site, attempt)?;
        self.explain(|battle| Reason::Tried { place: place(battle), chose: decision.is_some() });
        Ok(decision)
    }

    fn try_rule(&mut self, id: RuleId) -> Tried {
        let rule = &self.rules.brain_rules[id];
        let kind = || match rule.choice {
            Choice::Use(id) => RuleKind::Use(id),
            Choice::Table(_) => RuleKind::Table,
            Choice::First(_) => RuleKind::First,
            Choice::If(..) => RuleKind::If,
            Choice::Sequence { .. } => RuleKind::Sequence,
            Choice::With(..) => RuleKind::With,
            Choice::Do(..) => RuleKind::Do,
            Choice::Wait => RuleKind::Wait,
        };
        self.attempt(rule.site, kind, |battle| battle.choose(rule.site, &rule.choice))
    }

    fn try_any(&mut self, id: Option<RuleId>) -> Tried {
        id.map_or(Ok(None), |id| self.try_rule(id))
    }

    #[inline]
    fn choose(&mut self, site: SiteId, choice: &'a Choice) -> Tried {
        match choice {
            Choice::Use(id) => {
                let target = Some(self.target()).filter(|&found| found != ActorId::NOBODY);
                Ok(self.is_available(*id)?.then_some(Decision::Use { id: *id, target }))
            }
            Choice::Table(entries) => self.draw_from(site, entries),
            Choice::First(rules) => {
                for &rule in rules {
                    if let Some(decision) = self.try_rule(rule)? {
                        return Ok(Some(decision));
                    }
                }
                Ok(None)
            }
            Choice::If(when, then, otherwise) => {
                if self.holds(when)? {
                    self.try_rule(*then)
                } else {
                    self.try_any(*otherwise)
                }
            }
            Choice::Sequence { next, rules, once } => self.continue_sequence(*next, rules, *once),
            Choice::With(aim, then) => match self.aim_freely(aim)?.first() {
                Some(&found) => self.with(Base::Target, found, |battle| battle.try_rule(*then)),
                None => Ok(None),
            },
            Choice::Do(effects, then) => {
                let target =
                    if self.target() == ActorId::NOBODY { self.user() } else { self.target() };
                self.with(Base::Target, target, |battle| battle.run(effects))?;
                self.try_any(*then)
            }
            Choice::Wait => Ok(Some(Decision::Wait)),
        }
    }

    fn continue_sequence(&mut self, next: Offset, rules: &[RuleId], once: bool) -> Tried {
        let user = self.user();
        for _ in rules {
            let position = self.state.get(user, next) as usize;
            let Some(&rule) = rules.get(position) else { break };
            let after = if once { position + 1 } else { (position + 1) % rules.len() };
            *self.state.at(user, next) = after as i64;
            if let Some(decision) = self.try_rule(rule)? {
                return Ok(Some(decision));
            }
        }
        Ok(None)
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

    fn try_entry(&mut self, entry: &Entry) -> Tried {
        self.attempt(
            entry.site,
            || RuleKind::Entry(entry.id.clone()),
            |battle| {
                let is_checked = matches!(entry.otherwise, Otherwise::LeaveOut);
                if !is_checked && !battle.holds(&entry.needs)? {
                    return Ok(None);
                }
                // The plain case has no rule of its own to report.
                let rule = &battle.rules.brain_rules[entry.then];
                if rule.site == entry.site {
                    battle.choose(rule.site, &rule.choice)
                } else {
                    battle.try_rule(entry.then)
                }
            },
        )
    }

    fn draw_from(&mut self, site: SiteId, entries: &[Entry]) -> Tried {
        let mut weights = Weights::new();
        for (option, entry) in entries.iter().enumerate() {
            self.weigh(&mut weights, &entry.weight)?;
            if !self.is_in_draw(entry)? {
                weights.leave_out(option);
            }
        }
        let mut redraws = 0;
        while let Some(picked) = self.draw(&weights) {
            self.explain_draw(site, &weights, picked, |_, option| {
                (entries[option].id.clone(), entries[option].weight.site, None)
            });
            if let Some(decision) = self.try_entry(&entries[picked])? {
                return Ok(Some(decision));
            }
            // Dropping a nested rule once it has failed gives the odds of leaving it out at first.
            match &entries[picked].otherwise {
                Otherwise::LeaveOut => weights.leave_out(picked),
                Otherwise::Instead(fallback) => match self.try_rule(*fallback)? {
                    Some(decision) => return Ok(Some(decision)),
                    None => weights.leave_out(picked),
                },
                Otherwise::FallThrough => break,
                Otherwise::Redraw(limit, _) if redraws < self.whole(limit)? => redraws += 1,
                Otherwise::Redraw(_, fallback) => return self.try_any(*fallback),
            }
        }
        Ok(None)
    }
}
