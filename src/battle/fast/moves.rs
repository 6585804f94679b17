//! Shorter ways to tell whether a move is available, to draw one, and to use it.

use std::borrow::Cow;

use super::program::Gate;
use crate::battle::flow::{Battle, Flow, Halt};
use crate::battle::plain::Plain;
use crate::battle::rules::{
    Aim, Base, Choice, Condition, Entry, Odds, Offset, Otherwise, RuleId, SiteId, Weights,
};
use crate::battle::{ActorId, MoveId};

impl Battle<'_> {
    #[inline(always)]
    pub(in crate::battle) fn is_available_by_shortcut(&mut self, id: MoveId) -> Flow<bool> {
        if self.rules.moves[id].is_free && self.do_foes_stand() {
            return Ok(true);
        }
        self.passes_all(id)
    }

    #[inline(never)]
    fn passes_all(&mut self, id: MoveId) -> Flow<bool> {
        let Some(gates) = &self.program.gates[id.index()] else { return self.passes_formulas(id) };
        Ok(gates.iter().all(|gate| self.passes(gate)) && self.can_aim_move(id)?)
    }

    #[inline(always)]
    pub(super) fn passes(&self, gate: &Gate) -> bool {
        let (user, globals) = (self.user(), self.actor(Base::Globals));
        gate.span.contains(match gate.is_pool {
            true => self.state.get(globals, gate.offset + self.state.team(user) as Offset),
            false => self.state.get(user, gate.offset),
        })
    }

    #[inline(never)]
    fn passes_formulas(&mut self, id: MoveId) -> Flow<bool> {
        let outer = self.context.current_move.replace(id);
        let blocker = Plain(self).first_gate(id);
        self.context.current_move = outer;
        Ok(blocker?.is_none() && self.can_aim_move(id)?)
    }

    #[inline(always)]
    pub(super) fn can_aim_move(&mut self, id: MoveId) -> Flow<bool> {
        let rule = &self.rules.moves[id];
        if rule.aims_while_foes_stand && self.do_foes_stand() {
            return Ok(true);
        }
        match self.usual(&rule.aim) {
            _ if self.target() != ActorId::NOBODY && rule.aim.chooses_one() => Ok(true),
            Aim::Among(among) => {
                Ok(self.with_move(id, |battle| battle.first_passing(among))? != ActorId::NOBODY)
            }
            _ => Plain(self).can_aim(&rule.aim),
        }
    }

    /// Weighs a table, unless its weights are known.
    #[inline(never)]
    pub(super) fn weigh_and_draw(&mut self, id: RuleId) -> Flow<bool> {
        let rule = &self.rules.brain_rules[id];
        let (entries, weights) = match &rule.choice {
            Choice::Table(entries, Some(weights)) if self.do_foes_stand() => {
                (entries, Cow::Borrowed(&**weights))
            }
            Choice::Table(entries, _) => (entries, Cow::Owned(self.weigh_table(entries)?)),
            Choice::Reweighed(entries, reweigh) => {
                let weights = self.weigh_table(entries)?;
                (entries, Cow::Owned(Plain(self).reweighed(&weights, reweigh)?))
            }
            _ => return Ok(false),
        };
        // An entry that is left out unless its move is available needn't be asked again.
        let is_settled = |entry: &Entry| match self.rules.brain_rules[entry.then].choice {
            Choice::Use(id) if matches!(entry.otherwise, Otherwise::LeaveOut) => Some(id),
            _ => None,
        };
        if entries.iter().all(|entry| is_settled(entry).is_some()) {
            let Some(picked) = self.draw(&weights) else { return Ok(false) };
            self.spend(1)?;
            return Ok(self.choose(is_settled(&entries[picked])));
        }
        Plain(self).draw_from(rule.site, entries, weights)
    }

    #[inline(always)]
    fn weigh_table(&mut self, entries: &[Entry]) -> Flow<Weights> {
        let (mut weights, do_foes_stand) = (Weights::new(), self.do_foes_stand());
        self.spend(entries.len() as u64)?;
        for (option, entry) in entries.iter().enumerate() {
            self.weigh(&mut weights, &entry.weight)?;
            let stays = match (&entry.otherwise, &self.rules.brain_rules[entry.then].choice) {
                (Otherwise::LeaveOut, &Choice::Use(id)) => {
                    self.all_hold(&entry.needs)?
                        && (do_foes_stand && self.rules.moves[id].is_free || self.passes_all(id)?)
                }
                _ => Plain(self).is_in_draw(entry)?,
            };
            if !stays {
                weights.leave_out(option);
            }
        }
        Ok(weights)
    }

    #[inline(always)]
    pub(super) fn all_hold(&mut self, condition: &Condition) -> Flow<bool> {
        for clause in condition {
            if self.int(&clause.value).map_err(|Halt| self.blame(clause.site))? == 0 {
                return Ok(false);
            }
        }
        Ok(true)
    }

    #[inline(never)]
    pub(super) fn draw_branch(&mut self, site: SiteId, odds: &Odds) -> Flow<Option<usize>> {
        match &odds.steady {
            Some(weights) => Ok(self.draw(weights)),
            None => Plain(self).draw_branch(site, &odds.weights),
        }
    }

    /// Aims an available move, pays for it and plays it.
    #[inline(always)]
    pub(in crate::battle) fn run_move(&mut self, id: MoveId, is_action: bool) -> Flow {
        let rule = &self.rules.moves[id];
        let (one, several);
        let targets: &[ActorId] = if rule.aims_at_one {
            one = [self.aim_move_at_one(&rule.aim)?];
            &one[..usize::from(one[0] != ActorId::NOBODY)]
        } else {
            several = match rule.aim.chooses_one() {
                true => Plain(self).aim_move(&rule.aim)?,
                false => self.aim_at_each(&rule.aim)?,
            };
            &several
        };
        if !rule.is_free || rule.uses.is_some() {
            self.pay(rule)?;
        }
        self.announce(id, targets, is_action);
        self.run_effects_of(id, targets)
    }

    #[inline(always)]
    pub(in crate::battle) fn run_effects_of(&mut self, id: MoveId, targets: &[ActorId]) -> Flow {
        let rule = &self.rules.moves[id];
        self.bind(Base::Target, targets.first().copied().unwrap_or(ActorId::NOBODY));
        if !rule.aims_at_one {
            self.push_targets(targets);
        }
        self.keeping(&rule.locals, |battle| {
            battle.run(battle.program.moves[id.index()]).map(drop)
        })?;
        self.finish_move(rule)
    }
}
