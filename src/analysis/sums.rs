//! Differences between paired battles, added up, and the intervals that follow from them.

use super::statistics::{Z_95, t_95};
use super::{Change, Interval};

/// The differences in one measure, added up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Sums {
    sum: i128,
    /// Without their signs.
    sizes: u128,
    squares: u128,
    widest: u64,
    seed: u64,
}

impl Sums {
    pub fn add(&mut self, [before, after]: [u64; 2], seed: u64) {
        let (sum, widest) = (i128::from(after) - i128::from(before), after.abs_diff(before));
        let sizes = u128::from(widest);
        self.merge(Self { sum, sizes, squares: sizes.pow(2), widest, seed });
    }

    pub fn merge(&mut self, later: Self) {
        self.sum += later.sum;
        self.sizes += later.sizes;
        self.squares = self.squares.saturating_add(later.squares);
        if later.widest > self.widest {
            (self.widest, self.seed) = (later.widest, later.seed);
        }
    }

    /// The total of the rises, and that of the falls.
    pub fn ups_and_downs(self) -> [f64; 2] {
        [self.sum, -self.sum].map(|sum| (self.sizes as f64 + sum as f64) / 2.0)
    }

    /// For a measure that is 0 or 1 in each battle.
    pub fn rate_change(self, battles: u64) -> Change {
        let ([ups, downs], mut change) = (self.ups_and_downs(), self.change(battles, 1.0));
        if self.widest > 0 {
            change.interval = rate_interval(ups, downs, battles);
        }
        change
    }

    /// Student's t trusts a spread that a few differing battles tell badly. So where most are the
    /// same, it is widened to the score interval of equal jumps with the same sum and squares.
    fn widened(self, by_t: Interval, battles: u64, unit: f64) -> Interval {
        let jump = self.squares as f64 / self.sizes as f64;
        let [ups, downs] = self.ups_and_downs().map(|total| total / jump);
        if ups + downs > battles as f64 / 2.0 {
            return by_t;
        }
        let (Interval { low, high }, scale) = (rate_interval(ups, downs, battles), jump / unit);
        Interval { low: by_t.low.min(low * scale), high: by_t.high.max(high * scale) }
    }

    pub fn change(self, battles: u64, unit: f64) -> Change {
        let (sum, squares) = (self.sum as f64 / unit, self.squares as f64 / unit / unit);
        let interval = match battles {
            _ if self.widest == 0 => Interval { low: 0.0, high: 0.0 },
            2.. if self.squares < u128::MAX => {
                let by_t = Interval::of_mean(battles, sum, squares, t_95(battles - 1));
                self.widened(by_t, battles, unit)
            }
            _ => Interval { low: f64::NEG_INFINITY, high: f64::INFINITY },
        };
        let seed = (self.widest > 0).then_some(self.seed);
        Change { mean: sum / battles.max(1) as f64, interval, seed }
    }
}

/// Tango's 95% score interval for a change in a rate, from the pairs that went up and down. It is to
/// pairs what Wilson's is to one rate, and holds where few pairs differ.
pub(super) fn rate_interval(ups: f64, downs: f64, pairs: u64) -> Interval {
    let n = pairs.max(1) as f64;
    let is_plausible = |change: f64| {
        // The likeliest share of pairs that go down, if the rate changes by this much.
        let b = (2.0 * n - ups + downs) * change - ups - downs;
        let c = -downs * change * (1.0 - change);
        let down = ((b * b - 8.0 * n * c).max(0.0).sqrt() - b) / (4.0 * n);
        let variance = n * (2.0 * down + change * (1.0 - change));
        (ups - downs - n * change).powi(2) <= Z_95 * Z_95 * variance
    };
    let [low, high] = [-1.0, 1.0].map(|mut outside: f64| {
        let mut inside = (ups - downs) / n;
        for _ in 0..48 {
            let middle = inside.midpoint(outside);
            *(if is_plausible(middle) { &mut inside } else { &mut outside }) = middle;
        }
        inside
    });
    Interval { low, high }
}
