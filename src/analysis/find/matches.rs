//! The battles that a search has found.

use std::cmp::Ordering;

use super::term::{Ending, Trait, Who};
use crate::analysis::{Interval, wilson};
use crate::battle::{Outcome, Team};

/// A battle that matches.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Found {
    /// Its seed.
    pub seed: u64,
    /// How it ended.
    pub outcome: Outcome,
    /// Its length, in rounds or seconds.
    pub length: f64,
    /// The winning side's HP as a share of its maximum, the fallen included. A draw has none.
    pub hp_left: Option<f64>,
}

impl Found {
    pub(super) fn of(seed: u64, ending: &mut Ending<'_>) -> Self {
        let (outcome, state) = (ending.outcome, ending.reading.state);
        let winner = match outcome {
            Outcome::Win => Some(Team::Party),
            Outcome::Loss => Some(Team::Enemies),
            Outcome::Draw => None,
        };
        let share = winner.and_then(|team| ending.of(Who::Side(team), Trait::HpShare, None).ok());
        let is_on_clock = ending.reading.rules.is_on_clock();
        let length = if is_on_clock { state.seconds().to_f64() } else { state.round().into() };
        Self { seed, outcome, length, hp_left: share.map(|share| share.to_f64()) }
    }
}

/// Which matches come first. Equal ones stay in the order of the run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ranking {
    /// As the run plays them.
    #[default]
    Seed,
    /// From the least [share of HP left](Found::hp_left) to the winner, with draws last.
    Closest,
    /// From the shortest.
    Shortest,
    /// From the longest.
    Longest,
}

impl Ranking {
    fn compare(self, a: &Found, b: &Found) -> Ordering {
        let key = |found: &Found| match self {
            Self::Seed => 0.0,
            Self::Closest => found.hp_left.unwrap_or(f64::INFINITY),
            Self::Shortest => found.length,
            Self::Longest => -found.length,
        };
        key(a).total_cmp(&key(b))
    }
}

/// Which matches to keep. The others are only counted, and take no memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Keep {
    ranking: Ranking,
    limit: usize,
}

impl Keep {
    /// Every match, in the order of the run.
    pub const ALL: Self = Self::first(usize::MAX, Ranking::Seed);

    /// The first `limit` by a ranking.
    pub const fn first(limit: usize, ranking: Ranking) -> Self {
        Self { ranking, limit }
    }
}

/// How many battles of a run match, and those that were kept.
#[derive(Clone, Debug, PartialEq)]
pub struct Matches {
    keep: Keep,
    battles: u64,
    count: u64,
    kept: Vec<Found>,
}

impl Matches {
    pub(super) fn new(keep: Keep) -> Self {
        Self { keep, battles: 0, count: 0, kept: Vec::new() }
    }

    pub(super) fn add(&mut self, found: Option<Found>) {
        self.battles += 1;
        self.count += u64::from(found.is_some());
        self.kept.extend(found);
        if self.kept.len() / 2 > self.keep.limit {
            self.settle();
        }
    }

    pub(super) fn settle(&mut self) {
        self.kept.sort_by(|a, b| self.keep.ranking.compare(a, b));
        self.kept.truncate(self.keep.limit);
    }

    /// Takes in the matches of a later run of the same search.
    pub fn merge(&mut self, later: Self) {
        self.battles += later.battles;
        self.count += later.count;
        self.kept.extend(later.kept);
        self.settle();
    }

    /// How many battles were played.
    pub fn battles(&self) -> u64 {
        self.battles
    }

    /// How many of them match, kept or not.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The share of battles that match.
    pub fn share(&self) -> f64 {
        self.count as f64 / self.battles.max(1) as f64
    }

    /// That share's 95% interval.
    pub fn share_interval(&self) -> Interval {
        wilson(self.count, self.battles)
    }

    /// The matches that were kept, in the order of their ranking.
    pub fn kept(&self) -> &[Found] {
        &self.kept
    }
}
