//! One unit against one passive enemy, for the hits-to-kill table.

use super::{Battle, Flow, Part};
use crate::battle::compile::PerSecond;
use crate::battle::limits::MAX_WORK_IN_STEP;
use crate::battle::rules::{BuildId, Moment, cell};
use crate::battle::{ActorId, Fault, MoveId, Outcome, Team};
use crate::formula::Number;

/// Uses in a row that leave the enemy no weaker, after which it counts as unbeatable.
const MAX_FRUITLESS_USES: u32 = 200;
/// The same for a whole battle, in rounds or seconds.
const MAX_FRUITLESS_TIME: i64 = 1_000;
const MAX_USES: u32 = 1_000_000;

/// Who meets whom in one cell of the table.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pairing {
    pub unit: BuildId,
    pub enemy: BuildId,
    pub arena: u32,
}

impl Battle<'_> {
    fn pair_up(&mut self, pairing: Pairing) -> Flow<[ActorId; 2]> {
        let mut pair = [ActorId::NOBODY; 2];
        for (team, build) in [(Team::Party, pairing.unit), (Team::Enemies, pairing.enemy)] {
            let actor = self.add_row(build, team, team as u64)?;
            *self.state.at(actor, cell::LEVEL) = pairing.arena.into();
            self.begin_stream(actor, Part::Entry);
            self.roll_stats(actor, &[])?;
            pair[team as usize] = actor;
        }
        (self.state.waves, self.state.round) = ([1; 2], 1);
        Ok(pair)
    }

    fn face_off(&mut self, pairing: Pairing) -> Flow<[ActorId; 2]> {
        let [unit, enemy] = self.pair_up(pairing)?;
        for actor in [unit, enemy] {
            self.act_as(actor, actor);
            self.fire(Moment::BattleStart, actor, actor)?;
        }
        self.act_as(unit, enemy);
        Ok([unit, enemy])
    }

    /// Plays one move again and again, free of charge and with no time passing. Gives whether the
    /// enemy fell.
    pub(crate) fn repeat_move(&mut self, pairing: Pairing, id: MoveId) -> Result<bool, Fault> {
        self.guarded(|battle| {
            let [unit, enemy] = battle.face_off(pairing)?;
            battle.end_if_decided()?;
            battle.begin_stream(unit, Part::Performance);
            battle.enter_move(id);
            let rule = &battle.rules.moves[id];
            let (mut lowest, mut fruitless) = (battle.state.hp(enemy), 0);
            for _ in 0..MAX_USES {
                battle.state.effort.work_left_in_step = MAX_WORK_IN_STEP;
                battle.within(rule.site, |battle| battle.play_move(id, &[enemy]))?;
                // Those that it has summoned would keep the battle going.
                if !battle.state.is_standing(enemy) {
                    return Err(battle.end(Outcome::Win));
                }
                let hp = battle.state.hp(enemy);
                fruitless = if hp < lowest { 0 } else { fruitless + 1 };
                lowest = lowest.min(hp);
                if fruitless == MAX_FRUITLESS_USES {
                    return Ok(());
                }
            }
            Err(battle
                .fail_at(rule.site, format!("a cell can take {MAX_USES} uses of a move at most")))
        })?;
        Ok(self.home.outcome == Some(Outcome::Win))
    }

    /// Plays a whole battle between the two. Gives whether the enemy fell.
    pub(crate) fn duel(&mut self, pairing: Pairing) -> Result<bool, Fault> {
        self.guarded(|battle| {
            let [_, enemy] = battle.pair_up(pairing)?;
            battle.begin()?;
            let (mut lowest, mut since) = (i64::MAX, 0);
            loop {
                let now = i64::from(battle.state.round()) + battle.state.microseconds() / 1_000_000;
                if battle.state.hp(enemy) < lowest {
                    (lowest, since) = (battle.state.hp(enemy), now);
                } else if now - since > MAX_FRUITLESS_TIME {
                    return Ok(());
                }
                battle.play_step()?;
            }
        })?;
        Ok(self.home.outcome == Some(Outcome::Win))
    }

    /// The enemy's HP, and the unit's exact damage to it each second.
    pub(crate) fn steady_damage(
        &mut self,
        pairing: Pairing,
        rate: &PerSecond,
    ) -> Result<(i64, Number), Fault> {
        let measured = self.guarded(|battle| {
            let [_, enemy] = battle.face_off(pairing)?;
            let damage = battle.number(&rate.0)?;
            Ok((battle.state.hp(enemy), damage))
        });
        Ok(measured?.unwrap_or((0, Number::ONE)))
    }
}
