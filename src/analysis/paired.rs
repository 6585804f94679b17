//! Two sets of rules on the same seeds, and how each measure changes between them.
//!
//! Most of the luck in a battle is the same on both sides of a pair, so the differences battle by
//! battle show a change that two separate runs would drown.

use std::collections::BTreeMap;

use indexmap::IndexSet;

use super::breakdown::Counter;
use super::run::{Tally, fold_seeds, play_one};
use super::statistics::{Z_95, t_95};
use super::{Breakdown, Interval, Measure, Progress, Run, Stopped};
use crate::battle::{Rules, State, Team};

/// Plays each seed of a run by the rules `before` and by the rules `after`.
pub fn play_paired(
    before: &Rules,
    after: &Rules,
    run: &Run,
    progress: &Progress,
) -> Result<Paired, PairStopped> {
    let pair = fold_seeds(run, progress, || Pair::new([before, after]), Pair::play, Pair::merge)?;
    let (differences, [before, after]) = (pair.differences, pair.counters);
    Ok(Paired {
        before: before.into_breakdown(),
        after: after.into_breakdown(),
        differences: differences.into_named(),
    })
}

/// Why two sets of rules couldn't be compared.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PairStopped {
    /// What happened.
    pub cause: Stopped,
    /// Whether it happened under the rules `before`.
    pub is_before: bool,
}

impl From<Stopped> for PairStopped {
    fn from(cause: Stopped) -> Self {
        Self { cause, is_before: false }
    }
}

impl std::fmt::Display for PairStopped {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}{}", if self.is_before { "before the change: " } else { "" }, self.cause)
    }
}

impl std::error::Error for PairStopped {}

/// How a measure's mean changes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Change {
    /// The mean after, less the mean before.
    pub mean: f64,
    /// Its 95% interval, from the differences battle by battle. It is 0 to 0 if none differs.
    pub interval: Interval,
    /// The seed of the first battle in which it changed most, or none if it changed in no battle.
    pub seed: Option<u64>,
}

impl Change {
    /// Whether battles differ, but by so little on the whole that chance would explain it.
    pub fn is_noise(&self) -> bool {
        self.seed.is_some() && self.interval.contains(0.0)
    }
}

/// Two runs on the same seeds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Paired {
    before: Breakdown,
    after: Breakdown,
    differences: Differences,
}

impl Paired {
    /// The run by the first rules.
    pub fn before(&self) -> &Breakdown {
        &self.before
    }

    /// The run by the second rules.
    pub fn after(&self) -> &Breakdown {
        &self.after
    }

    fn share_a_timing(&self) -> bool {
        self.before.summary().is_on_clock() == self.after.summary().is_on_clock()
    }

    /// How a measure changes. Rounds can't be held against seconds, which gives none.
    pub fn change(&self, measure: &Measure) -> Option<Change> {
        (*measure != Measure::Length || self.share_a_timing())
            .then(|| self.unchecked_change(measure))
    }

    /// For a measure that has the same unit on both sides.
    pub(super) fn unchecked_change(&self, measure: &Measure) -> Change {
        let sums = self.differences.measures.get(measure).copied().unwrap_or_default();
        match measure {
            Measure::Ended(_) | Measure::Stalled | Measure::FallsFirst(_) => {
                sums.rate_change(self.differences.battles)
            }
            _ => sums.change(self.differences.battles, self.after.unit(measure)),
        }
    }

    /// How a side's mean HP changes at each moment of [`Breakdown::hp_bands`], until the battles of
    /// both runs are over. It is empty if only one of them is on a clock.
    pub fn hp_changes(&self, team: Team) -> Vec<Change> {
        let mut ended = Sums::default();
        let moments = self.differences.hp.iter().filter(|_| self.share_a_timing());
        let changes = moments.map(|sides| {
            let HpSums { mut going_on, just_ended } = sides[team as usize];
            ended.merge(just_ended);
            going_on.merge(ended);
            going_on.change(self.differences.battles, 1.0)
        });
        changes.collect()
    }

    /// Takes in a later run of the same two sets of rules.
    pub fn merge(&mut self, later: Self) {
        self.before.merge(later.before);
        self.after.merge(later.after);
        self.differences.merge(later.differences);
    }
}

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

/// The differences in one side's HP at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct HpSums {
    going_on: Sums,
    /// Of the pairs whose later battle has ended since the moment before.
    just_ended: Sums,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Differences {
    battles: u64,
    measures: BTreeMap<Measure, Sums>,
    hp: Vec<[HpSums; 2]>,
}

impl Differences {
    fn reach(&mut self, moments: usize) {
        self.hp.resize(moments.max(self.hp.len()), Default::default());
    }

    fn merge(&mut self, later: Self) {
        self.battles += later.battles;
        for (measure, sums) in later.measures {
            self.measures.entry(measure).or_default().merge(sums);
        }
        self.reach(later.hp.len());
        for (own, more) in self.hp.iter_mut().flatten().zip(later.hp.into_iter().flatten()) {
            own.going_on.merge(more.going_on);
            own.just_ended.merge(more.just_ended);
        }
    }
}

/// Gathers differences in slots, so that a battle looks up no names.
#[derive(Default)]
struct Subtractor {
    measures: IndexSet<Measure>,
    /// For each of the two ledgers, the slot here of each slot there.
    links: [Vec<usize>; 2],
    values: Vec<[u64; 2]>,
    sums: Vec<Sums>,
    named: Differences,
}

impl Subtractor {
    fn add(&mut self, counters: &[Counter; 2], seed: u64) {
        self.named.battles += 1;
        self.values.fill([0; 2]);
        for (side, (links, Counter { ledger, .. })) in
            self.links.iter_mut().zip(counters).enumerate()
        {
            let new = &ledger.measures[links.len()..];
            links.extend(new.iter().map(|measure| self.measures.insert_full(measure.clone()).0));
            self.values.resize(self.measures.len(), [0; 2]);
            for (&slot, &value) in links.iter().zip(&ledger.values) {
                self.values[slot][side] = value;
            }
        }
        self.sums.resize(self.values.len(), Sums::default());
        self.sums.iter_mut().zip(&self.values).for_each(|(sums, &pair)| sums.add(pair, seed));

        let traces = counters.each_ref().map(|counter| &counter.trace);
        let end = traces[0].samples.len().max(traces[1].samples.len());
        self.named.reach(end + 1);
        for (moment, sides) in self.named.hp[..=end].iter_mut().enumerate() {
            for (side, hp) in sides.iter_mut().enumerate() {
                let sums = if moment < end { &mut hp.going_on } else { &mut hp.just_ended };
                sums.add(traces.map(|trace| trace.at(moment)[side]), seed);
            }
        }
    }

    fn into_named(mut self) -> Differences {
        for (measure, sums) in self.measures.into_iter().zip(self.sums) {
            self.named.measures.entry(measure).or_default().merge(sums);
        }
        self.named
    }
}

/// What one thread plays with and gathers: first for the rules before, then for those after.
struct Pair<'a> {
    rules: [&'a Rules; 2],
    states: [State; 2],
    counters: [Counter<'a>; 2],
    differences: Subtractor,
}

impl<'a> Pair<'a> {
    fn new(rules: [&'a Rules; 2]) -> Self {
        let (states, counters) = (rules.map(State::new), rules.map(Counter::new));
        Self { rules, states, counters, differences: Subtractor::default() }
    }

    fn play(&mut self, seed: u64) -> Result<(), PairStopped> {
        // If both go wrong, the fault to hear of is the one in the newer rules.
        for side in [1, 0] {
            play_one(self.rules[side], &mut self.states[side], seed, &mut self.counters[side])
                .map_err(|cause| PairStopped { cause, is_before: side == 0 })?;
        }
        self.differences.add(&self.counters, seed);
        Ok(())
    }

    fn merge(&mut self, later: Self) {
        self.counters.iter_mut().zip(later.counters).for_each(|(own, more)| own.merge(more));
        let mut named = std::mem::take(&mut self.differences).into_named();
        named.merge(later.differences.into_named());
        self.differences.named = named;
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

/// Whether two sets of rules have the same tables, and so the same battles on every seed.
pub(super) fn are_the_same(one: &Rules, other: &Rules) -> bool {
    fingerprint(one) == fingerprint(other)
}

/// Rules hold nothing unordered, so those that print the same are the same.
pub(super) fn fingerprint(rules: &Rules) -> String {
    format!("{rules:?}")
}
