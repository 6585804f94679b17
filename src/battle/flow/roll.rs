//! Dice, chances, procs and weighted draws.

use super::{Battle, Flow, Halt};
use crate::battle::Options;
use crate::battle::rules::{Amount, Code, Offset, Weights, scaled};

impl Battle<'_> {
    #[inline(always)]
    pub(in crate::battle) fn weigh(
        &mut self,
        weights: &mut Weights,
        weight: &Code<Amount>,
    ) -> Flow {
        let (numerator, denominator) = self.exact(weight)?;
        if numerator < 0 || weights.push(numerator, denominator).is_none() {
            return Err(self.bad_weight(weight, numerator, denominator));
        }
        Ok(())
    }

    #[cold]
    fn bad_weight(&mut self, weight: &Code<Amount>, numerator: i64, denominator: i64) -> Halt {
        let message = if numerator < 0 {
            format!(
                "a weight can't be negative, and this one is {}",
                scaled(numerator, denominator)
            )
        } else {
            "overflow: the weights of this draw have too many digits; round them".to_owned()
        };
        self.fail_at(weight.site, message)
    }

    /// Draws an option, unless all weights are 0.
    #[inline(always)]
    pub(in crate::battle) fn draw(&mut self, weights: &Weights) -> Option<usize> {
        let options = Options::Weighted { weights: &weights.values, total: weights.total };
        (weights.total > 0).then(|| self.chance().choose(options) as usize)
    }

    /// True `hits` times in `total`. Anything outside 0 to 1 is certain.
    #[inline(always)]
    pub(in crate::battle) fn flip(&mut self, hits: i64, total: i64) -> bool {
        self.chance().flip(hits.min(total).max(0) as u64, total as u64)
    }

    /// The raw value behind the latest choice.
    pub(in crate::battle) fn last_roll(&self) -> Option<u64> {
        self.chance.last_roll()
    }

    #[inline]
    pub(in crate::battle) fn dice(&mut self, count: i64, sides: i64) -> Flow<i64> {
        if count < 0 || sides < 1 {
            return Err(self.fail(format!("{count} dice of {sides} sides can't be rolled")));
        }
        if count == 0 {
            return Ok(0);
        }
        self.spend(count as u64)?;
        self.checked(count.checked_mul(sides))?;
        Ok(self.chance().dice(count as u64, sides as u64) as i64)
    }

    pub(in crate::battle) fn between(&mut self, low: i64, high: i64) -> Flow<i64> {
        if low > high {
            return Err(self.fail(format!("no number lies from {low} up to {high}")));
        }
        let count = self.checked(high.checked_sub(low).and_then(|span| span.checked_add(1)))?;
        Ok(low + self.chance().choose(Options::Even(count as u64)) as i64)
    }

    /// Draws from a bag of `y` attempts of which `x` succeed, without putting them back. Gives
    /// whether this one does, and the odds that it had.
    pub(in crate::battle) fn proc(
        &mut self,
        run: Offset,
        x: i64,
        y: i64,
    ) -> Flow<(bool, (i64, i64))> {
        if y < 1 {
            return Err(self.fail(format!("a proc's run needs at least 1 attempt, not {y}")));
        }
        let user = self.user();
        let (attempts, successes) = match (self.state.get(user, run), self.state.get(user, run + 1))
        {
            // A modifier has shortened the run.
            (attempts, _) if attempts >= y => (0, 0),
            so_far => so_far,
        };
        let odds = (x.saturating_sub(successes), y - attempts);
        let fires = self.flip(odds.0, odds.1);
        let is_run_over = attempts + 1 == y;
        *self.state.at(user, run) = if is_run_over { 0 } else { attempts + 1 };
        *self.state.at(user, run + 1) = if is_run_over { 0 } else { successes + i64::from(fires) };
        Ok((fires, odds))
    }
}
