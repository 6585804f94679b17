//! Asks a brain's rules for a move, and draws from its tables.

use std::borrow::Cow;

use super::Plain;
use crate::battle::flow::{Flow, Halt};
use crate::battle::rules::{Base, Choice, Entry, Otherwise, Reweigh, RuleId, SiteId, Weights};
use crate::battle::{ActorId, MoveId, Reason, RuleKind, StatusId};

/// Whether a rule has chosen. If not, it leaves the choice to the next one.
type Tried = Flow<bool>;

impl<'a> Plain<'_, 'a> {
    #[inline(never)]
    pub fn rule(&mut self, id: RuleId) -> Tried {
        let rule = &self.rules.brain_rules[id];
        self.trying(rule.site, || kind_of(&rule.choice), |it| it.choice(id))
    }

    /// Lets a status's own rule choose for its holder.
    pub fn take_over(&mut self, status: StatusId, rule: RuleId) -> Tried {
        self.explain(|_| Reason::TakenOver { status });
        self.rule(rule)
    }

    /// Tells that the rule at `site` is tried, and then whether it has chosen.
    fn trying(
        &mut self,
        site: SiteId,
        kind: impl FnOnce() -> RuleKind<MoveId>,
        attempt: impl FnOnce(&mut Self) -> Tried,
    ) -> Tried {
        self.explain(|it| Reason::Trying { place: it.place(site), rule: kind() });
        let chose = attempt(self)?;
        self.explain(|it| Reason::Tried { place: it.place(site), chose });
        Ok(chose)
    }

    fn choice(&mut self, id: RuleId) -> Tried {
        let rule = &self.rules.brain_rules[id];
        self.spend(1)
            .and_then(|()| self.try_choice(rule.site, &rule.choice))
            .map_err(|Halt| self.blame(rule.site))
    }

    fn try_choice(&mut self, site: SiteId, choice: &'a Choice) -> Tried {
        match choice {
            Choice::Use(id) => Ok(self.is_available(*id)? && self.choose(Some(*id))),
            Choice::Wait => Ok(self.choose(None)),
            Choice::Table(entries, _) => {
                let weights = self.weigh_entries(entries)?;
                self.draw_from(site, entries, Cow::Owned(weights))
            }
            Choice::Reweighed(entries, reweigh) => {
                let weights = self.weigh_entries(entries)?;
                let shares = self.reweighed(&weights, reweigh)?;
                self.draw_from(site, entries, Cow::Owned(shares))
            }
            Choice::Each(aim, then) => {
                for found in self.aim_freely(aim)? {
                    if self.with(Base::Target, found, |battle| Plain(battle).rule(*then))? {
                        return Ok(true);
                    }
                }
                Ok(false)
            }
            Choice::First(rules) => self.first_of(rules.len(), |_, position| Some(rules[position])),
            Choice::If(when, then, otherwise) => {
                let rule = if self.holds(when)? { Some(*then) } else { *otherwise };
                rule.map_or(Ok(false), |rule| self.rule(rule))
            }
            Choice::Phase { name, entered, when, then, otherwise } => {
                if self.state.get(self.user(), *entered) == 0 && self.holds(when)? {
                    self.spend_hook(site, *entered, Some(name));
                }
                let rule = if self.state.get(self.user(), *entered) != 0 {
                    Some(*then)
                } else {
                    *otherwise
                };
                rule.map_or(Ok(false), |rule| self.rule(rule))
            }
            Choice::Sequence { next, rules, once } => self.first_of(rules.len(), |it, _| {
                let user = it.user();
                let turn = it.state.at(user, *next);
                let rule = rules.get(*turn as usize)?;
                *turn = if *once { *turn + 1 } else { (*turn + 1) % rules.len() as i64 };
                Some(*rule)
            }),
            Choice::With(aim, then) => match self.aim_freely(aim)?.first() {
                Some(&found) => self.with(Base::Target, found, |battle| Plain(battle).rule(*then)),
                None => Ok(false),
            },
            Choice::Do(effects, then) => {
                let target =
                    if self.target() == ActorId::NOBODY { self.user() } else { self.target() };
                self.with(Base::Target, target, |battle| Plain(battle).effects(effects))?;
                then.map_or(Ok(false), |rule| self.rule(rule))
            }
        }
    }

    /// Tries up to `count` rules, until one chooses or `next` has no more.
    fn first_of(
        &mut self,
        count: usize,
        next: impl Fn(&mut Self, usize) -> Option<RuleId>,
    ) -> Tried {
        for position in 0..count {
            let Some(rule) = next(self, position) else { break };
            if self.rule(rule)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// False only if the rule is sure to fail. It changes nothing and rolls no dice.
    #[inline]
    fn may_choose(&mut self, id: RuleId) -> Flow<bool> {
        if let Choice::Use(id) = self.rules.brain_rules[id].choice {
            self.is_available(id)
        } else {
            Ok(true)
        }
    }

    #[inline(never)]
    pub fn is_in_draw(&mut self, entry: &Entry) -> Flow<bool> {
        let stays_anyway = match entry.otherwise {
            Otherwise::LeaveOut => false,
            Otherwise::Instead(fallback) => self.may_choose(fallback)?,
            Otherwise::FallThrough | Otherwise::Redraw(..) => true,
        };
        Ok(stays_anyway || self.holds(&entry.needs)? && self.may_choose(entry.then)?)
    }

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

    /// An entry that is out of the draw stays out.
    pub fn reweighed(&mut self, weights: &Weights, reweigh: &Reweigh) -> Flow<Weights> {
        let (mut shares, top) = (Weights::new(), weights.values.iter().copied().max().unwrap_or(0));
        self.set_local(reweigh.top, (top as i64, weights.scale))?;
        for &weight in &weights.values {
            self.set_local(reweigh.weight, (weight as i64, weights.scale))?;
            match weight {
                0 => shares.values.push(0),
                _ => self.weigh(&mut shares, &reweigh.share)?,
            }
        }
        Ok(shares)
    }

    fn try_entry(&mut self, entry: &Entry) -> Tried {
        let is_checked = matches!(entry.otherwise, Otherwise::LeaveOut);
        self.trying(
            entry.site,
            || RuleKind::Entry(entry.id.clone()),
            |it| {
                if !is_checked && !it.holds(&entry.needs)? {
                    return Ok(false);
                }
                // An entry that only names a move has no rule of its own to tell of.
                let is_bare =
                    it.is_explaining() && it.rules.brain_rules[entry.then].site == entry.site;
                if is_bare { it.choice(entry.then) } else { it.try_rule(entry.then) }
            },
        )
    }

    pub fn draw_from(
        &mut self,
        site: SiteId,
        entries: &[Entry],
        mut weights: Cow<Weights>,
    ) -> Tried {
        let (mut redraws, choices_before) = (0, self.choices_made());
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
                Otherwise::Instead(fallback) if self.try_rule(*fallback)? => return Ok(true),
                Otherwise::Instead(_) => weights.to_mut().leave_out(picked),
                Otherwise::FallThrough => break,
                Otherwise::Redraw(limit, _) if redraws < self.whole(limit)? => {
                    self.spend(1)?;
                    redraws += 1;
                    self.meet_to_redraw(choices_before, &weights, redraws)?;
                }
                Otherwise::Redraw(_, fallback) => {
                    return fallback.map_or(Ok(false), |rule| self.try_rule(rule));
                }
            }
        }
        Ok(false)
    }
}

fn kind_of(choice: &Choice) -> RuleKind<MoveId> {
    match choice {
        Choice::Use(id) => RuleKind::Use(*id),
        Choice::Table(..) | Choice::Reweighed(..) => RuleKind::Table,
        Choice::First(_) => RuleKind::First,
        Choice::If(..) => RuleKind::If,
        Choice::Phase { name, .. } => RuleKind::Phase(name.clone()),
        Choice::Sequence { .. } => RuleKind::Sequence,
        Choice::With(..) => RuleKind::With,
        Choice::Each(..) => RuleKind::Each,
        Choice::Do(..) => RuleKind::Do,
        Choice::Wait => RuleKind::Wait,
    }
}
