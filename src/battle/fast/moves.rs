//! Shorter ways to tell whether a move is available, to draw one, and to use it.

use std::borrow::Cow;

use crate::battle::flow::{Battle, Flow};
use crate::battle::plain::Plain;
use crate::battle::rules::{Aim, Base, Choice, Odds, RuleId, SiteId};
use crate::battle::{ActorId, MoveId};

impl Battle<'_> {
    #[inline(always)]
    pub(in crate::battle) fn is_available_by_shortcut(&mut self, id: MoveId) -> Flow<bool> {
        if self.rules.moves[id].is_free && self.do_foes_stand() {
            return Ok(true);
        }
        Plain(self).passes_gates(id)
    }

    #[inline(always)]
    pub(super) fn can_aim_move(&mut self, id: MoveId) -> Flow<bool> {
        let rule = &self.rules.moves[id];
        if rule.aims_while_foes_stand && self.do_foes_stand() {
            return Ok(true);
        }
        if self.target() == ActorId::NOBODY
            && let Aim::Among(among) = self.usual(&rule.aim)
            && let Some(finds) = self.finds_by_cells(among)
        {
            return Ok(finds);
        }
        self.with_move(id, |battle| Plain(battle).can_aim(&rule.aim))
    }

    /// Spares the plain executor weighing a table whose weights are known.
    #[inline(never)]
    pub(super) fn draw_or_decline(&mut self, id: RuleId) -> Flow<bool> {
        let rule = &self.rules.brain_rules[id];
        match &rule.choice {
            Choice::Table(entries, Some(weights)) if self.do_foes_stand() => {
                Plain(self).draw_from(rule.site, entries, Cow::Borrowed(weights))
            }
            _ => Plain(self).rule(id),
        }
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
            several = Plain(self).aim_move(&rule.aim)?;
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
        if rule.is_declined {
            return Plain(self).effects_of(id, targets);
        }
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
