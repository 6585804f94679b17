//! Lays out brains. A rule that decides ends the routine, and one that doesn't jumps on.

use super::writer::{Mark, Writer};
use super::{Gate, Op, Routine, Span};
use crate::battle::rules::{
    Base, Choice, Code, Entry, Int, Move, Otherwise, RuleId, SiteId, StatHome,
};
use crate::battle::{MoveId, Rules};
use crate::project::model::CooldownUnit;

/// A move's gates are written out for each rule that uses it.
const MAX_CELL_GATES: usize = 6;

impl Writer<'_> {
    /// A rule that only one other leads to is written out there. The rest are called, or brains
    /// that use each other twice over would double in size at each level.
    pub fn brains(&mut self) -> Vec<Routine> {
        let rules = &self.rules.brain_rules.0;
        let mut uses = vec![0_u32; rules.len()];
        self.rules.builds.0.iter().for_each(|build| uses[build.brain.0 as usize] += 2);
        self.rules.takeovers.iter().for_each(|(_, rule)| uses[rule.0 as usize] += 2);
        for rule in rules {
            // A table that is weighed in the battle calls its entries' rules.
            let count = match rule.choice {
                Choice::Table(..) | Choice::Reweighed(..) => 2,
                _ => 1,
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
                let work = writer.choice(id, failed);
                writer.place(failed);
                work
            })
        };
        (0..rules.len()).map(routine).collect()
    }

    fn rule(&mut self, id: RuleId, failed: Mark) -> u32 {
        if !self.is_called[id.0 as usize] {
            return self.choice(id, failed);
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
                self.add_jumping(Op::Weigh(id), site, failed);
                0
            }
            Choice::Each(aim, then) => {
                let next = self.mark();
                self.add_jumping(Op::FindEach(Box::new(aim.clone())), site, next);
                self.looping(Op::NextTarget, site, next, |writer| writer.rule(*then, next));
                self.jump(failed);
                0
            }
            Choice::Reweighed(..) => {
                self.add_jumping(Op::Weigh(id), site, failed);
                0
            }
            Choice::Phase { name, entered, when, then, otherwise } => {
                let [inside, before] = [self.mark(), self.mark()];
                self.add_jumping(Op::NeedCell(Base::User, *entered, Span::ZERO), site, inside);
                self.need(when, before);
                self.add(Op::SpendHook(*entered, Some(name.clone())), site);
                self.place(inside);
                let work = self.rule(*then, failed);
                self.place(before);
                work.max(self.rule_or_fail(*otherwise, failed))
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
                let inner = self.mark();
                self.add_jumping(Op::FindTarget(Box::new(aim.clone())), site, inner);
                let work = self.rule(*then, inner);
                self.place(inner);
                self.add(Op::RestoreTarget, site);
                self.jump(failed);
                work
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
        let gates = self.rules.cell_gates(&self.rules.moves[id]);
        let last = if gates.is_some() { Op::NeedAim(id) } else { Op::NeedAvailable(id) };
        let need = |gate: Gate| match gate.is_pool {
            true => Op::NeedGate(Box::new(gate)),
            false => Op::NeedCell(Base::User, gate.offset, gate.span),
        };
        let needs = gates.into_iter().flatten().map(need);
        needs.chain([last]).for_each(|op| self.add_jumping(op, site, blocked));
    }

    /// Tries each rule once at most, from the one whose turn it is.
    fn sequence(&mut self, turn: Op, rules: &[RuleId], site: SiteId, failed: Mark) {
        let (over, times) = (self.mark(), Code::constant(site, rules.len() as i64));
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

    /// Whether the first draw settles it while a foe stands.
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
        entries.iter().all(settles)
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

impl Rules {
    /// A move's gates but its aim, if they are few and each only holds a cell against a constant.
    pub(in crate::battle::fast) fn cell_gates(&self, rule: &Move) -> Option<Vec<Gate>> {
        // Every field is named, so that a new gate can't be passed over.
        let Move {
            cooling,
            costs,
            uses,
            use_limit,
            forbidden_by,
            needs,
            label: _,
            site: _,
            tags: _,
            aim: _,
            cooldown: _,
            outlasts_user: _,
            windup: _,
            recovery: _,
            aims_at_one: _,
            aims_while_foes_stand: _,
            is_free: _,
            locals: _,
            before: _,
            strike: _,
            then: _,
            after: _,
        } = rule;
        let is_timed = cooling.is_some() && self.turns.cooldowns == CooldownUnit::Seconds;
        let is_long = forbidden_by.len() + costs.len() > MAX_CELL_GATES;
        if is_timed || is_long || !needs.is_empty() {
            return None;
        }
        let within =
            |offset, low, high| Some(Gate { offset, is_pool: false, span: Span::new(low, high)? });
        let limit = uses.zip(use_limit.as_ref()).map(|(offset, limit)| match limit.value {
            Int::Const(most) => within(offset, i64::MIN, most.checked_sub(1)?),
            _ => None,
        });
        let cooling = cooling.map(|offset| within(offset, i64::MIN, 0));
        let forbidding = forbidden_by.iter().map(|&id| within(self.statuses[id].flag, 0, 0));
        let costs = costs.iter().map(|(stat, cost)| match (self.stats[*stat].home, &cost.value) {
            (StatHome::Own(offset), &Int::Const(least)) => within(offset, least, i64::MAX),
            (StatHome::Pool(offset), &Int::Const(least)) => {
                within(offset, least, i64::MAX).map(|gate| Gate { is_pool: true, ..gate })
            }
            _ => None,
        });
        cooling.into_iter().chain(limit).chain(forbidding).chain(costs).collect()
    }
}
