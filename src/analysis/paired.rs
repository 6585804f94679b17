//! Two sets of rules on the same seeds, and how each measure changes between them.
//!
//! Most of the luck in a battle is the same on both sides of a pair, so the differences battle by
//! battle show a change that two separate runs would drown.

use std::collections::BTreeMap;

use indexmap::IndexSet;

use super::breakdown::Counter;
use super::run::{Tally, fold_seeds, play_one};
use super::sums::Sums;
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
