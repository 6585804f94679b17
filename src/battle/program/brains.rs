//! Lays out brains. A rule that decides ends the routine, and one that doesn't jumps on.

use super::writer::{Mark, Writer};
use super::{Op, Routine, Span};
use crate::battle::rules::{
    Base, Choice, Code, Entry, Int, Move, Otherwise, RuleId, SiteId, StatHome,
};
use crate::battle::{MoveId, RuleKind};
use crate::project::model::CooldownUnit;

/// A move's gates are written out for each rule that uses it.
const MAX_PLAIN_GATES: usize = 6;

impl Writer<'_> {
    /// A rule that only one other leads to is written out there. The rest are called, or brains
    /// that use each other twice over would double in size at each level.
    pub fn brains(&mut self) -> Vec<Routine> {
        let rules = &self.rules.brain_rules.0;
        let (mut uses, mut is_entry) = (vec![0_u32; rules.len()], vec![false; rules.len()]);
        self.rules.builds.0.iter().for_each(|build| uses[build.brain.0 as usize] += 2);
        for rule in rules {
            let count = if let Choice::Table(entries, _) = &rule.choice {
                // An entry that only names a move has no rule of its own to report.
                for entry in entries {
                    is_entry[entry.then.0 as usize] =
                        self.rules.brain_rules[entry.then].site == entry.site;
                }
                2
            } else {
                1
            };
            rule.choice.inner().iter().for_each(|inner| uses[inner.0 as usize] += count);
        }
        self.is_called = uses.iter().map(|&count| count > 1).collect();
        let routine = |position: usize| {
            if !self.is_called[position] {
                return Routine::default();
            }
            self.routine(|writer| {
                let (id, failed) = (RuleId(position as u32), writer.mark());
                let write = if is_entry[position] { Self::choice } else { Self::reported };
                let work = write(writer, id, failed);
                writer.place(failed);
                work
            })
        };
        (0..rules.len()).map(routine).collect()
    }

    fn rule(&mut self, id: RuleId, failed: Mark) -> u32 {
        if !self.is_called[id.0 as usize] {
            return self.reported(id, failed);
        }
        self.add_jumping(Op::Try(id), self.rules.brain_rules[id].site, failed);
        0
    }

    fn rule_or_fail(&mut self, id: Option<RuleId>, failed: Mark) -> u32 {
        let Some(id) = id else {
            self.jump(failed);
            return 0;
        };
        self.rule(id, failed)
    }

    fn reported(&mut self, id: RuleId, failed: Mark) -> u32 {
        if !self.is_explaining {
            return self.choice(id, failed);
        }
        let rule = &self.rules.brain_rules[id];
        self.add(Op::TellTrying(Box::new(kind_of(&rule.choice))), rule.site);
        self.on_failing(Op::TellFailed, rule.site, failed, |it, failed| it.choice(id, failed))
    }

    /// Runs `op` on the way from a `body` that has failed to `failed`.
    fn on_failing(
        &mut self,
        op: Op,
        site: SiteId,
        failed: Mark,
        body: impl FnOnce(&mut Self, Mark) -> u32,
    ) -> u32 {
        let inner = self.mark();
        let work = body(self, inner);
        self.place(inner);
        self.add(op, site);
        self.jump(failed);
        work
    }

    /// Gives its work: the rules that it can try.
    fn choice(&mut self, id: RuleId, failed: Mark) -> u32 {
        let rule = &self.rules.brain_rules[id];
        let site = rule.site;
        let inner = match &rule.choice {
            Choice::Use(id) => {
                self.gates(*id, site, failed);
                self.add(Op::Decide(Some(*id)), site);
                0
            }
            Choice::Wait => {
                self.add(Op::Decide(None), site);
                0
            }
            Choice::Table(entries, steady) => {
                if let Some(weights) = steady.as_ref().filter(|_| self.never_draws_again(entries)) {
                    let general = self.mark();
                    self.add_jumping(Op::Draw(weights.clone()), site, general);
                    self.drawn_entries(entries, failed);
                    self.place(general);
                }
                self.add_jumping(Op::Table(id), site, failed);
                0
            }
            Choice::First(rules) => {
                let Some((last, others)) = rules.split_last() else {
                    return self.rule_or_fail(None, failed);
                };
                let mut work = 0;
                for &rule in others {
                    let next = self.mark();
                    work += self.rule(rule, next);
                    self.place(next);
                }
                work + self.rule(*last, failed)
            }
            Choice::If(when, then, otherwise) => {
                let no = self.mark();
                self.need(when, no);
                let work = self.rule(*then, failed);
                self.place(no);
                work.max(self.rule_or_fail(*otherwise, failed))
            }
            Choice::Sequence { next, rules, once } => {
                let length = rules.len() as u32;
                let turn = Op::NextInSequence { once: *once, next: *next, length };
                self.sequence(turn, rules, site, failed);
                0
            }
            Choice::With(aim, then) => {
                self.on_failing(Op::RestoreTarget, site, failed, |writer, failed| {
                    writer.add_jumping(Op::FindTarget(Box::new(aim.clone())), site, failed);
                    writer.rule(*then, failed)
                })
            }
            Choice::Do(effects, then) => {
                self.add(Op::AimAtUserByDefault, site);
                let work = self.effects(effects);
                self.add(Op::RestoreTarget, site);
                work + self.rule_or_fail(*then, failed)
            }
        };
        1 + inner
    }

    /// Jumps to `blocked` unless a move is available.
    fn gates(&mut self, id: MoveId, site: SiteId, blocked: Mark) {
        let gates = self.plain_gates(&self.rules.moves[id]).filter(|_| !self.is_explaining);
        let last = if gates.is_some() { Op::NeedAim(id) } else { Op::NeedAvailable(id) };
        gates
            .into_iter()
            .flatten()
            .chain([last])
            .for_each(|op| self.add_jumping(op, site, blocked));
    }

    /// A move's gates but its aim, if they are few and each only holds a cell against a constant.
    fn plain_gates(&self, rule: &Move) -> Option<Vec<Op>> {
        let rules = self.rules;
        let is_timed = rule.cooling.is_some() && rules.turns.cooldowns == CooldownUnit::Seconds;
        let is_long = rule.forbidden_by.len() + rule.costs.len() > MAX_PLAIN_GATES;
        if is_timed || is_long || rule.use_limit.is_some() || !rule.needs.is_empty() {
            return None;
        }
        let within =
            |offset, low, high| Some(Op::NeedCell(Base::User, offset, Span::new(low, high)?));
        let cooling = rule.cooling.map(|offset| within(offset, i64::MIN, 0));
        let forbidding = rule.forbidden_by.iter().map(|&id| within(rules.statuses[id].flag, 0, 0));
        let costs =
            rule.costs.iter().map(|(stat, cost)| match (rules.stats[*stat].home, &cost.value) {
                (StatHome::Own(offset), &Int::Const(least)) => within(offset, least, i64::MAX),
                (StatHome::Pool(offset), &Int::Const(least)) => Some(Op::NeedPool(offset, least)),
                _ => None,
            });
        cooling.into_iter().chain(forbidding).chain(costs).collect()
    }

    /// Tries each rule once at most, from the one whose turn it is.
    fn sequence(&mut self, turn: Op, rules: &[RuleId], site: SiteId, failed: Mark) {
        let (over, times) = (self.mark(), Code { site, value: Int::Const(rules.len() as i64) });
        self.repeating(&times, site, |writer| {
            let (next, mut work) = (writer.mark(), 0);
            writer.add_jumping(turn, site, over);
            for (start, &rule) in writer.jump_table(rules.len()).into_iter().zip(rules) {
                writer.place(start);
                work = work.max(writer.rule(rule, next));
            }
            writer.place(next);
            work
        });
        self.jump(failed);
        self.place(over);
        self.add(Op::Break, site);
        self.jump(failed);
    }

    fn is_free_move(&self, id: RuleId) -> bool {
        matches!(self.rules.brain_rules[id].choice, Choice::Use(id) if self.rules.moves[id].is_free)
    }

    /// Whether the first draw settles it while a foe stands, with nothing to be told on the way.
    fn never_draws_again(&self, entries: &[Entry]) -> bool {
        let settles = |entry: &Entry| match entry.otherwise {
            Otherwise::FallThrough => true,
            Otherwise::LeaveOut => self.is_free_move(entry.then),
            // Only a move is sure to leave the foes standing for the fallback.
            Otherwise::Instead(fallback) => {
                matches!(self.rules.brain_rules[entry.then].choice, Choice::Use(_))
                    && self.is_free_move(fallback)
            }
            Otherwise::Redraw(..) => false,
        };
        !self.is_explaining && entries.iter().all(settles)
    }

    fn drawn_entries(&mut self, entries: &[Entry], failed: Mark) {
        for (start, entry) in self.jump_table(entries.len()).into_iter().zip(entries) {
            let refused = self.mark();
            self.place(start);
            self.need(&entry.needs, refused);
            self.drawn_rule(entry.then, refused);
            self.place(refused);
            match entry.otherwise {
                Otherwise::Instead(fallback) => self.drawn_rule(fallback, failed),
                _ => self.jump(failed),
            }
        }
    }

    fn drawn_rule(&mut self, id: RuleId, failed: Mark) {
        let rule = &self.rules.brain_rules[id];
        match rule.choice {
            Choice::Use(used) if self.is_free_move(id) => {
                self.add(Op::Decide(Some(used)), rule.site)
            }
            Choice::Use(_) => _ = self.choice(id, failed),
            _ => _ = self.rule(id, failed),
        }
    }
}

fn kind_of(choice: &Choice) -> RuleKind<MoveId> {
    match choice {
        Choice::Use(id) => RuleKind::Use(*id),
        Choice::Table(..) => RuleKind::Table,
        Choice::First(_) => RuleKind::First,
        Choice::If(..) => RuleKind::If,
        Choice::Sequence { .. } => RuleKind::Sequence,
        Choice::With(..) => RuleKind::With,
        Choice::Do(..) => RuleKind::Do,
        Choice::Wait => RuleKind::Wait,
    }
}
