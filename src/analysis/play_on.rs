//! Plays a battle on from the middle, many times, on fresh seeds.

use super::run::fold_seeds;
use super::sums::Sums;
use super::{Change, Progress, Run, Stopped};
use crate::battle::{Battle, Outcome, Rules, Seeded, State};

/// A battle between two steps.
pub(crate) struct Position<'a> {
    pub rules: &'a Rules,
    pub state: State,
}

impl Position<'_> {
    fn is_won(&self, seed: u64) -> Result<bool, Stopped> {
        let (mut state, mut chance, mut nobody) = (self.state.clone(), Seeded::new(seed), ());
        let mut battle = Battle::new(self.rules, &mut state, &mut chance, &mut nobody);
        // No seed is named, since none replays this battle from its start.
        Ok(battle.play()? == Outcome::Win)
    }

    /// How many battles of the run the party wins from here.
    pub fn wins(&self, run: &Run, progress: &Progress) -> Result<u64, Stopped> {
        let play = |wins: &mut u64, seed| self.is_won(seed).map(|won| *wins += u64::from(won));
        fold_seeds(run, progress, || 0, play, |wins, more| *wins += more)
    }

    /// The wins from here, and how the win rate differs from `other` on, on the same seeds.
    pub fn against(
        &self,
        other: &Position<'_>,
        run: &Run,
        progress: &Progress,
    ) -> Result<(u64, Change), Stopped> {
        let play = |(wins, sums): &mut (u64, Sums), seed| -> Result<(), Stopped> {
            let pair = [self.is_won(seed)?, other.is_won(seed)?].map(u64::from);
            *wins += pair[0];
            sums.add(pair, seed);
            Ok(())
        };
        let merge = |(wins, sums): &mut (u64, Sums), (more, later)| {
            *wins += more;
            sums.merge(later);
        };
        let (wins, sums) = fold_seeds(run, progress, Default::default, play, merge)?;
        Ok((wins, sums.rate_change(run.battles)))
    }
}
