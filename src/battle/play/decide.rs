//! Asks a brain for a move, and draws from its tables.

use std::borrow::Cow;

use super::{Battle, Decision, Flow, Halt, Part};
use crate::battle::rules::{Choice, Entry, Otherwise, RuleId, SiteId, Weights};
use crate::battle::{ActorId, MoveId, Reason, RuleKind};

/// Whether a rule has [chosen](Battle::chosen). If not, it leaves the choice to the next one.
type Tried = Flow<bool>;

impl Battle<'_> {
    #[inline]
    pub(super) fn ask_brain(&mut self) -> Flow<Decision> {
        let actor = self.state.acting;
        if actor == ActorId::NOBODY {
            return Ok(Decision::Stuck);
        }
        self.act_as(actor, ActorId::NOBODY);
        self.begin_stream(actor, Part::Decision);
        let brain = self.rules.build_of(&self.state, actor).brain;
        if !self.try_rule(brain).map_err(|Halt| self.blame(self.rules.brain_rules[brain].site))? {
            return Ok(Decision::Stuck);
        }
        // A rule that chooses ends all those around it at once.
        self.stack.clear();
        while !self.attempts.is_empty() {
            self.end_attempt(true);
        }
        Ok(self.chosen)
    }

    #[inline(always)]
    pub(super) fn try_rule(&mut self, id: RuleId) -> Tried {
        self.run(self.program.brain_rules[id.0 as usize])
    }

    #[cold]
    pub(super) fn begin_attempt(&mut self, site: SiteId, rule: &RuleKind<MoveId>) {
        self.attempts.push(site);
        let place = self.rules.sites[site].place.clone();
        self.observer.reason(Reason::Trying { place, rule: rule.clone() });
    }

    #[cold]
    pub(super) fn end_attempt(&mut self, chose: bool) {
        if let Some(site) = self.attempts.pop() {
            let place = self.rules.sites[site].place.clone();
            self.observer.reason(Reason::Tried { place, chose });
        }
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
        if self.is_explaining() {
            self.begin_attempt(entry.site, &RuleKind::Entry(entry.id.clone()));
        }
        let is_checked = matches!(entry.otherwise, Otherwise::LeaveOut);
        let chose = (is_checked || self.holds(&entry.needs)?) && self.try_rule(entry.then)?;
        if !chose && self.is_explaining() {
            self.end_attempt(false);
        }
        Ok(chose)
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
    pub(super) fn draw_from(&mut self, table: RuleId) -> Tried {
        let rule = &self.rules.brain_rules[table];
        let (site, Choice::Table(entries, steady)) = (rule.site, &rule.choice) else {
            return Ok(false);
        };
        let mut weights = match steady.as_deref() {
            Some(weights) if !self.is_explaining() && self.do_foes_stand() => {
                Cow::Borrowed(weights)
            }
            _ => Cow::Owned(self.weigh_entries(entries)?),
        };
        let mut redraws = 0;
        let choices_before = self.lets_paths_meet.then(|| self.chance.choices_made());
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
                    self.spend(1)?;
                    redraws += 1;
                    if let Some(shared) = choices_before {
                        let position = weights.values.iter().copied().chain([redraws as u64]);
                        self.meet(shared, Part::Decision, position)?;
                    }
                }
                Otherwise::Redraw(_, fallback) => {
                    return fallback.map_or(Ok(false), |rule| self.try_rule(rule));
                }
            }
        }
        Ok(false)
    }
}
