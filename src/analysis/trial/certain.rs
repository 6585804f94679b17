//! Short ways to count a cell that has no chance in it.

use std::cell::RefCell;

use super::toll::Toll;
use super::{Bout, Noticed, Trial};
use crate::analysis::RowKind;
use crate::battle::{Battle, Chance, Options, Seeded, State};

/// Up to so many uses cost less to play than to prove alike.
const FEW_USES: i64 = 32;

fn dice() -> Noticed {
    Noticed { seeded: Seeded::new(0), choices: 0, stops_at_a_choice: true }
}

impl Trial<'_> {
    pub(super) fn count_certain(&mut self, bout: &Bout) -> Option<u64> {
        if bout.is_whole_battle || bout.kind != RowKind::Hits {
            return None;
        }
        let mut is_long = false;
        self.count_plainly(bout, &mut is_long).or_else(|| is_long.then(|| self.divide(bout))?)
    }

    /// Plays in one go, for as long as each use lands a hit that hurts, and the end is near.
    fn count_plainly(&mut self, bout: &Bout, is_long: &mut bool) -> Option<u64> {
        self.state.restart(self.rules);
        let (enemy, toll) = (bout.pair[1], RefCell::new(bout.toll(&self.state)));
        let (dice, mut last, mut uses) = (RefCell::new(dice()), None::<(u64, i64)>, 0);
        let goes_on = |state: &State| {
            let (hits, hp) = (toll.borrow().mark(state).count, state.hp(enemy));
            let goes_on = state.is_standing(enemy)
                && dice.borrow().choices == 0
                && last.is_none_or(|(before, had)| hits > before && hp < had);
            uses += 1;
            *is_long = goes_on
                && last.is_some_and(|(_, had)| uses + hp / had.saturating_sub(hp) > FEW_USES);
            last = if goes_on { Some((hits, hp)) } else { last };
            goes_on && !*is_long
        };
        Battle::new(self.rules, &mut self.state, &mut &dice, &mut &toll)
            .drill(bout.pairing, bout.measured, goes_on)
            .ok()?;
        let Toll { enemy_fell_at, unit_fell, .. } = toll.into_inner();
        let is_plain = dice.borrow().choices == 0 && unit_fell.is_none() && enemy_fell_at > last?.0;
        (is_plain && !self.state.is_standing(enemy)).then_some(enemy_fell_at)
    }

    /// Once a use reads no HP and changes nothing else, all but the last are like it.
    fn divide(&mut self, bout: &Bout) -> Option<u64> {
        /// The first uses may differ, as by giving a status.
        const TRIES: usize = 4;
        let (enemy, mut dice, mut count) = (bout.pair[1], dice(), 0_u64);
        self.rules.is_running_out_of_hp_final().then_some(())?;
        self.state.restart(self.rules);
        bout.step(&mut Battle::new(self.rules, &mut self.state, &mut dice, &mut ())).ok()?;
        for _ in 0..TRIES {
            let (mut before, mut toll) = (self.state.clone(), bout.toll(&self.state));
            let mut battle = Battle::new(self.rules, &mut self.state, &mut dice, &mut toll);
            battle.watch_hp_of(enemy);
            bout.step(&mut battle).ok()?;
            let is_hp_unread = battle.is_hp_unread();
            drop(battle);
            if dice.choices > 0 || toll.unit_fell.is_some() {
                return None;
            } else if !self.state.is_standing(enemy) {
                return count.checked_add(toll.enemy_fell_at);
            }
            let (mark, hp) = (toll.mark(&self.state), self.state.hp(enemy));
            let is_only_loss = is_hp_unread && mark.lost > 0 && before.hp(enemy) - mark.lost == hp;
            before.put_hp(enemy, hp);
            let alike = if is_only_loss && before == self.state { (hp - 1) / mark.lost } else { 0 };
            self.state.put_hp(enemy, hp - alike * mark.lost);
            count = count.checked_add(mark.count.checked_mul(alike.unsigned_abs() + 1)?)?;
        }
        None
    }
}

/// So that its choices can be counted while a battle goes on.
impl Chance for &RefCell<Noticed> {
    fn choose(&mut self, options: Options<'_>) -> u64 {
        self.borrow_mut().choose(options)
    }

    fn begin(&mut self, stream: u64) {
        self.borrow_mut().begin(stream);
    }
}
