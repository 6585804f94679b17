//! One unit against one passive enemy, for the hits-to-kill table.

use super::{Battle, Flow, Part};
use crate::battle::compile::PerSecond;
use crate::battle::limits::MAX_WORK_IN_STEP;
use crate::battle::rules::{BuildId, Moment, Offset, cell};
use crate::battle::{ActorId, Event, Fault, MoveId, Rules, StatId, State, Team};
use crate::formula::Number;

/// Who meets whom in one cell of the table.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pairing {
    pub unit: BuildId,
    pub enemy: BuildId,
    pub arena: u32,
}

impl State {
    /// In a cell of the table, the unit and the enemy.
    pub(crate) fn pair(rules: &Rules) -> [ActorId; 2] {
        [0, 1].map(|row| ActorId((rules.blank_cells.len() + row * rules.row_size) as Offset))
    }

    /// Sets a standing actor's HP, with no limit and no consequence.
    pub(crate) fn put_hp(&mut self, actor: ActorId, hp: i64) {
        *self.at(actor, cell::HP) = hp;
    }
}

impl Rules {
    /// False if an enemy's HP can matter in ways that playing it at full HP doesn't show.
    pub(crate) fn is_running_out_of_hp_final(&self) -> bool {
        !self.has_revival && !self.stats[StatId::HP].is_limited
    }
}

impl Battle<'_> {
    fn enter_arena(&mut self, build: BuildId, team: Team, arena: u32) -> Flow<ActorId> {
        let actor = self.add_row(build, team, team as u64)?;
        *self.state.at(actor, cell::LEVEL) = arena.into();
        self.begin_stream(actor, Part::Entry);
        self.roll_stats(actor, &[])?;
        Ok(actor)
    }

    fn pair_up(&mut self, Pairing { unit, enemy, arena }: Pairing) -> Flow<[ActorId; 2]> {
        let unit = self.enter_arena(unit, Team::Party, arena)?;
        let enemy = self.enter_arena(enemy, Team::Enemies, arena)?;
        (self.state.waves, self.state.round) = ([1; 2], 1);
        Ok([unit, enemy])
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

    /// Opens a whole battle between the two, which goes on by [`Battle::step`].
    pub(crate) fn open_duel(&mut self, pairing: Pairing) -> Result<(), Fault> {
        self.guarded(|battle| battle.pair_up(pairing).and_then(|_| battle.begin())).map(drop)
    }

    /// Brings the two in, for [`Battle::repeat_move`].
    pub(crate) fn open_drill(&mut self, pairing: Pairing) -> Result<(), Fault> {
        self.guarded(|battle| battle.start_drill(pairing)).map(drop)
    }

    fn start_drill(&mut self, pairing: Pairing) -> Flow {
        let [unit, _] = self.face_off(pairing)?;
        self.begin_stream(unit, Part::Performance);
        self.forget_tallies();
        Ok(())
    }

    /// They would only keep equal states apart.
    #[inline]
    fn forget_tallies(&mut self) {
        for &offset in &self.rules.tallies {
            State::pair(self.rules).into_iter().for_each(|actor| *self.state.at(actor, offset) = 0);
        }
    }

    /// The unit plays a move on the enemy, free of charge and with no time passing.
    pub(crate) fn repeat_move(&mut self, id: MoveId) -> Result<(), Fault> {
        self.guarded(|battle| battle.drill_once(id)).map(drop)
    }

    /// Opens a drill, and repeats the move for as long as `goes_on` says before each use.
    pub(crate) fn drill(
        &mut self,
        pairing: Pairing,
        id: MoveId,
        mut goes_on: impl FnMut(&State) -> bool,
    ) -> Result<(), Fault> {
        let played = self.guarded(|battle| {
            battle.start_drill(pairing)?;
            while goes_on(&battle.state) {
                battle.drill_once(id)?;
            }
            Ok(())
        });
        played.map(drop)
    }

    #[inline]
    fn drill_once(&mut self, id: MoveId) -> Flow {
        let [unit, enemy] = State::pair(self.rules);
        self.state.effort.work_left_in_step = MAX_WORK_IN_STEP;
        self.act_as(unit, enemy);
        self.enter_move(id);
        self.within(self.rules.moves[id].site, |battle| battle.play_move(id, &[enemy]))?;
        // They would never come due, and would only keep equal states apart.
        self.state.waiting.clear();
        self.state.timers.clear();
        self.forget_tallies();
        Ok(())
    }

    /// The unit of a cell stands again at once, with all that it had, so that the count goes on.
    pub(super) fn shrug_off_fall(&mut self, unit: ActorId, by: ActorId) -> Flow {
        self.tell(|| Event::Fell { actor: unit, by });
        let full = self.stat(unit, StatId::MAX_HP)?;
        self.state.put_hp(unit, full.max(1));
        self.fire(Moment::Fall, unit, by)
    }

    /// Plays on the plain executor, which notes whether anything depends on this actor's HP.
    pub(crate) fn watch_hp_of(&mut self, actor: ActorId) {
        (self.is_plain, self.hp_unread) = (true, Some(actor));
    }

    /// Whether the watched actor's HP has done nothing but go down by what it was dealt.
    pub(crate) fn is_hp_unread(&self) -> bool {
        self.hp_unread.is_some()
    }

    pub(in crate::battle) fn note_hp_read(&mut self, actor: ActorId) {
        self.hp_unread.take_if(|watched| *watched == actor);
    }

    /// The HP that an enemy has by itself, once the battle has started.
    pub(crate) fn hp_on_entering(&mut self, enemy: BuildId, arena: u32) -> Result<i64, Fault> {
        self.guarded(|battle| {
            let enemy = battle.enter_arena(enemy, Team::Enemies, arena)?;
            (battle.state.waves, battle.state.round) = ([1; 2], 1);
            battle.act_as(enemy, enemy);
            battle.fire(Moment::BattleStart, enemy, enemy)
        })?;
        Ok(self.home.hp(State::pair(self.rules)[0]))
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
