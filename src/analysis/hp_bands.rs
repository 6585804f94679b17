//! The spread of each side's HP over time.

use std::collections::BTreeMap;

use super::hp_trace::{HpTrace, time_at};
use crate::battle::Team;

/// HP that agrees in this many leading bits is counted together, which bounds the memory.
const SIGNIFICANT_BITS: u32 = 8;

/// A side's HP in one battle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct HpSample {
    /// The HP of those who stand and can be aimed at.
    pub hp: u64,
    /// The battle's seed.
    pub seed: u64,
}

/// The spread of a side's HP at one moment. A battle that is over counts with its last HP.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct HpBand {
    /// The rounds or seconds that have passed.
    pub time: f64,
    /// How many battles are still going on.
    pub going_on: u64,
    /// A battle at each of [`Self::PERCENTILES`]: exactly up to 255 HP, and to within 1% above.
    pub percentiles: [HpSample; 5],
}

impl HpBand {
    /// The percentiles that a band has.
    pub const PERCENTILES: [u64; 5] = [5, 25, 50, 75, 95];

    /// The battle in the middle.
    pub fn median(&self) -> HpSample {
        self.percentiles[2]
    }
}

/// For each range of HP, how many battles are in it, and the first of them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Histogram(BTreeMap<u64, (u64, HpSample)>);

impl Histogram {
    fn add(&mut self, count: u64, sample: HpSample) {
        let dropped = (u64::BITS - sample.hp.leading_zeros()).saturating_sub(SIGNIFICANT_BITS);
        self.0.entry(sample.hp >> dropped << dropped).or_insert((0, sample)).0 += count;
    }

    fn merge(&mut self, later: &Self) {
        later.0.values().for_each(|&(count, sample)| self.add(count, sample));
    }

    fn count(&self) -> u64 {
        self.0.values().map(|(count, _)| count).sum()
    }

    fn percentile(&self, percent: u64) -> HpSample {
        let rank = (u128::from(self.count()) * u128::from(percent)).div_ceil(100) as u64;
        let mut passed = 0;
        let found = self.0.values().find(|(count, _)| {
            passed += count;
            passed >= rank
        });
        found.map(|(_, sample)| *sample).unwrap_or_default()
    }
}

/// One moment of one side.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Moment {
    going_on: Histogram,
    /// The battles that have ended since the moment before.
    just_ended: Histogram,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct HpTally(Vec<[Moment; 2]>);

impl HpTally {
    pub fn add(&mut self, trace: &HpTrace, seed: u64) {
        let end = trace.samples.len();
        self.reach(end + 1);
        for (index, sides) in self.0[..=end].iter_mut().enumerate() {
            for (moment, hp) in sides.iter_mut().zip(trace.at(index)) {
                let battles =
                    if index < end { &mut moment.going_on } else { &mut moment.just_ended };
                battles.add(1, HpSample { hp, seed });
            }
        }
    }

    pub fn merge(&mut self, later: &Self) {
        self.reach(later.0.len());
        for (own, more) in self.0.iter_mut().flatten().zip(later.0.iter().flatten()) {
            own.going_on.merge(&more.going_on);
            own.just_ended.merge(&more.just_ended);
        }
    }

    fn reach(&mut self, moments: usize) {
        self.0.resize_with(moments.max(self.0.len()), Default::default);
    }

    pub fn bands(&self, team: Team, is_on_clock: bool) -> Vec<HpBand> {
        let mut ended = Histogram::default();
        let bands = self.0.iter().enumerate().map(|(index, sides)| {
            let moment = &sides[team as usize];
            ended.merge(&moment.just_ended);
            let mut all = moment.going_on.clone();
            all.merge(&ended);
            HpBand {
                time: time_at(index, is_on_clock),
                going_on: moment.going_on.count(),
                percentiles: HpBand::PERCENTILES.map(|percent| all.percentile(percent)),
            }
        });
        bands.collect()
    }
}
