//! Dice, chances, procs and weighted draws.

use super::{Battle, Flow, Halt};
use crate::battle::rules::{Amount, Code, Odds, Offset, SiteId, Weights, scaled};
use crate::battle::{Options, Reason};

impl Battle<'_> {
    #[inline(always)]
    pub(super) fn weigh(&mut self, weights: &mut Weights, weight: &Code<Amount>) -> Flow {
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
    pub(super) fn draw(&mut self, weights: &Weights) -> Option<usize> {
        let options = Options::Weighted { weights: &weights.values, total: weights.total };
        (weights.total > 0).then(|| self.chance().choose(options) as usize)
    }

    /// Draws one of a `Choose`'s branches.
    #[inline(never)]
    pub(super) fn draw_branch(&mut self, site: SiteId, odds: &Odds) -> Flow<Option<usize>> {
        let mut weighed = Weights::new();
        if odds.steady.is_none() {
            odds.weights.iter().try_for_each(|code| self.weigh(&mut weighed, code))?;
        }
        let weights = odds.steady.as_deref().unwrap_or(&weighed);
        let Some(picked) = self.draw(weights) else { return Ok(None) };
        self.explain_draw(site, weights, picked, |_, option| {
            ((option + 1).to_string().into(), odds.weights[option].site, None)
        });
        Ok(Some(picked))
    }

    /// True `hits` times in `total`. Anything outside 0 to 1 is certain.
    #[inline(never)]
    pub(super) fn flip(&mut self, hits: i64, total: i64) -> bool {
        let hits = hits.clamp(0, total);
        let passed = self.chance().flip(hits as u64, total as u64);
        self.explain(move |battle| Reason::Chanced {
            odds: scaled(hits, total),
            passed,
            roll: battle.chance.last_roll(),
        });
        passed
    }

    pub(super) fn dice(&mut self, count: i64, sides: i64) -> Flow<i64> {
        if count < 0 || sides < 1 {
            return Err(self.fail(format!("{count} dice of {sides} sides can't be rolled")));
        }
        self.spend(count as u64)?;
        let high = self.checked(count.checked_mul(sides))?;
        let result = self.chance().dice(count as u64, sides as u64) as i64;
        self.explain(|_| Reason::Rolled { low: count, high, result });
        Ok(result)
    }

    pub(super) fn between(&mut self, low: i64, high: i64) -> Flow<i64> {
        if low > high {
            return Err(self.fail(format!("no number lies from {low} up to {high}")));
        }
        let count = self.checked(high.checked_sub(low).and_then(|span| span.checked_add(1)))?;
        let result = low + self.chance().choose(Options::Even(count as u64)) as i64;
        self.explain(|_| Reason::Rolled { low, high, result });
        Ok(result)
    }

    /// Draws from a bag of `y` attempts of which `x` succeed, without putting them back.
    pub(super) fn proc(&mut self, run: Offset, x: i64, y: i64) -> Flow<i64> {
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
        let fires = i64::from(self.flip(x.saturating_sub(successes), y - attempts));
        let is_run_over = attempts + 1 == y;
        *self.state.at(user, run) = if is_run_over { 0 } else { attempts + 1 };
        *self.state.at(user, run + 1) = if is_run_over { 0 } else { successes + fires };
        Ok(fires)
    }
}
