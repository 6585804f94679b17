//! Works out ahead, on finished rules, what lets a battle skip a search. None of it changes a battle.

use foldhash::HashSet;

use crate::battle::rules::{Aim, Choice, Held, Otherwise, RuleId, StatusKind, Weights, cell};
use crate::battle::{Rules, StatId, StatusId};
use crate::project::model::{Counts, Group};

impl Rules {
    pub(in crate::battle) fn add_shortcuts(&mut self) {
        self.assign_bits();
        self.gather_bits();
        self.mark_free_moves();
        self.weigh_steady_tables();
        self.mark_single_aims();
        let (hp, max_hp) = (&self.stats[StatId::HP], &self.stats[StatId::MAX_HP]);
        self.is_hp_simple = !hp.is_limited && max_hp.modified_by.is_empty();
    }

    /// Timed statuses come first and in order, so that a bit's position finds its status.
    fn assign_bits(&mut self) {
        let hooks = self.hooks.iter().flat_map(|hooks| hooks.own.iter().chain(&hooks.watching));
        let hooks = hooks.map(|hook| hook.flag);
        let stats = self.stats.0.iter().flat_map(|stat| stat.additions.iter().chain(&stat.factors));
        let flag = |id: &StatusId| self.statuses[*id].flag;
        let redirecting = self.redirects.iter().map(|redirect| flag(&redirect.status));
        let sought: HashSet<_> = (hooks.chain(stats.map(|(flag, _)| *flag)))
            .chain(redirecting.chain(self.turn_skippers.iter().map(flag)))
            .collect();
        for (position, (id, _)) in self.timed.iter().enumerate() {
            self.statuses[*id].bit = Held::at(position);
        }
        let others = self.statuses.0.iter_mut().filter(|status| status.kind != StatusKind::Timed);
        let others = others.filter(|status| sought.contains(&status.flag));
        for (position, status) in (self.timed.len()..).zip(others) {
            status.bit = Held::at(position);
        }
    }

    fn gather_bits(&mut self) {
        let mut by_flag = vec![Held::NONE; self.row_size];
        self.statuses.0.iter().for_each(|status| by_flag[status.flag as usize] = status.bit);
        let statuses = &self.statuses;
        let bit = |id: &StatusId| statuses[*id].bit;
        self.any_timed = self.timed.iter().map(|(id, _)| bit(id)).collect();
        self.any_turn_skipper = self.turn_skippers.iter().map(bit).collect();
        self.any_redirect = self.redirects.iter().map(|redirect| bit(&redirect.status)).collect();
        let counted = |id: &StatusId| match statuses[*id].counts {
            Counts::SourceTurns | Counts::SourceTurnStarts => Held::ALWAYS,
            Counts::Time
            | Counts::HolderTurns
            | Counts::HolderTurnStarts
            | Counts::RoundsThenTurn => bit(id),
        };
        self.any_turn_counted = self.turn_counted.iter().map(counted).collect();
        for hooks in &mut self.hooks {
            hooks.held = [&hooks.own, &hooks.watching]
                .map(|all| all.iter().map(|it| bit(&it.status)).collect());
            let watching = hooks.watching.iter().map(|_| Held::ALWAYS);
            hooks.wanted = hooks.own.iter().map(|hook| bit(&hook.status)).chain(watching).collect();
        }
        for stat in &mut self.stats.0 {
            let modifiers = stat.additions.iter().chain(&stat.factors);
            stat.modified_by = modifiers.map(|(flag, _)| by_flag[*flag as usize]).collect();
        }
        for build in &mut self.builds.0 {
            let given = build.fixed.iter().filter(|(_, value)| *value != 0).map(|(at, _)| at);
            let rolled = build.rolled_marks.iter().map(|(flag, _)| flag);
            let held = given.chain(rolled).map(|at| by_flag[*at as usize]).chain([Held::ALWAYS]);
            build.row[cell::HELD as usize] = held.collect::<Held>().0;
        }
        self.blank_cells[cell::HELD as usize] = Held::ALWAYS.0;
    }

    fn mark_single_aims(&mut self) {
        self.is_usual_aim_single = self.builds.0.iter().all(|build| self.aims_at_one(&build.aim));
        for id in self.move_ids() {
            self.moves[id].aims_at_one = self.aims_at_one(&self.moves[id].aim);
        }
    }

    fn mark_free_moves(&mut self) {
        let finds_anyone = |aim: &Aim| match aim {
            Aim::User => true,
            Aim::Among(among) => among.group == Group::Foes && among.when.is_empty(),
            _ => false,
        };
        let usual_finds_anyone = self.builds.0.iter().all(|build| finds_anyone(&build.aim));
        for id in self.move_ids() {
            let has_no_gate =
                self.cell_gates(&self.moves[id]).is_some_and(|gates| gates.is_empty());
            let rule = &mut self.moves[id];
            rule.aims_while_foes_stand =
                finds_anyone(&rule.aim) || usual_finds_anyone && matches!(rule.aim, Aim::Usual);
            rule.is_free = rule.aims_while_foes_stand && has_no_gate;
        }
    }

    fn weigh_steady_tables(&mut self) {
        for position in 0..self.brain_rules.0.len() {
            let Choice::Table(entries, _) = &self.brain_rules.0[position].choice else { continue };
            let is_open = |id: RuleId| match self.brain_rules[id].choice {
                Choice::Use(id) => self.moves[id].is_free,
                _ => true,
            };
            let all_stay = entries.iter().all(|entry| match entry.otherwise {
                Otherwise::FallThrough | Otherwise::Redraw(..) => true,
                Otherwise::Instead(fallback) if is_open(fallback) => true,
                _ => entry.needs.is_empty() && is_open(entry.then),
            });
            let weights = Weights::constant(entries.iter().map(|entry| &entry.weight));
            if let Choice::Table(_, steady) = &mut self.brain_rules.0[position].choice {
                *steady = weights.filter(|_| all_stay);
            }
        }
    }
}
