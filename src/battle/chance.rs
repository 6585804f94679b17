//! Where a battle's random choices come from.

use std::sync::Arc;

use foldhash::HashMap;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::State;
use crate::formula::{ArithmeticError, Number};

/// The options of one random choice, in listed order.
#[derive(Clone, Copy, Debug)]
pub enum Options<'a> {
    /// This many, all equally likely.
    Even(u64),
    /// One for each weight.
    Weighted {
        /// The weights. An option of weight 0 is never chosen.
        weights: &'a [u64],
        /// Their sum, which is above 0.
        total: u64,
    },
}

impl Options<'_> {
    fn first_possible_from(self, start: u64) -> Option<u64> {
        match self {
            Self::Even(count) => (start < count).then_some(start),
            Self::Weighted { weights, .. } => {
                (start..weights.len() as u64).find(|&option| weights[option as usize] > 0)
            }
        }
    }

    /// How many there are, possible or not.
    pub(crate) fn count(self) -> u64 {
        match self {
            Self::Even(count) => count,
            Self::Weighted { weights, .. } => weights.len() as u64,
        }
    }

    fn odds(self, option: u64) -> (u64, u64) {
        match self {
            Self::Even(count) => (1, count),
            Self::Weighted { weights, total } => (weights[option as usize], total),
        }
    }
}

/// The one source of every random choice.
pub trait Chance {
    /// Picks an option, counted from 0.
    fn choose(&mut self, options: Options<'_>) -> u64;

    /// Whether something happens that does `hits` times in `total`. It is the choice of the first
    /// of two options.
    fn flip(&mut self, hits: u64, total: u64) -> bool {
        self.choose(Options::Weighted { weights: &[hits, total - hits], total }) == 0
    }

    /// The sum of `count` dice, each a choice among its `sides`.
    fn dice(&mut self, count: u64, sides: u64) -> u64 {
        (0..count).map(|_| 1 + self.choose(Options::Even(sides))).sum()
    }

    /// Says that the next choices belong to `stream`, which stands for one actor's one step. A
    /// stream with no choices may go untold.
    fn begin(&mut self, _stream: u64) {}

    /// The raw value behind the latest choice, if there is such a thing.
    fn last_roll(&self) -> Option<u64> {
        None
    }

    /// For a walk of exact odds, how many choices this path has made.
    #[doc(hidden)]
    fn choices_made(&self) -> usize {
        0
    }

    /// For a walk of exact odds, whether this path stops here, to go on as one with the others that
    /// have its first `shared` choices, this position in the rules and this state.
    #[doc(hidden)]
    fn stops_at(&mut self, _shared: usize, _position: &[u64], _state: &State) -> bool {
        false
    }
}

/// Scrambles two numbers into one, with the finaliser of SplitMix64.
pub(super) fn mix(a: u64, b: u64) -> u64 {
    let mut z = a.wrapping_add(b.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}

/// The choices of the battle with one seed.
///
/// Each stream has a fresh Xoshiro256++, so a change to one actor leaves the others' rolls alone.
#[derive(Clone, Debug)]
pub struct Seeded {
    scrambled_seed: u64,
    stream: u64,
    /// Made on the first choice, since many streams have none.
    generator: Option<Xoshiro256PlusPlus>,
    last_roll: u64,
}

impl Seeded {
    /// The choices of the battle with this seed.
    pub fn new(seed: u64) -> Self {
        Self { scrambled_seed: mix(seed, 0), stream: 0, generator: None, last_roll: 0 }
    }

    /// Takes one raw value, and scales it to below `total`.
    #[inline(always)]
    fn below(&mut self, total: u64) -> u64 {
        let key = self.scrambled_seed ^ self.stream;
        let raw = self.generator.get_or_insert_with(|| SeedableRng::seed_from_u64(key)).next_u64();
        self.last_roll = raw;
        ((u128::from(raw) * u128::from(total)) >> 64) as u64
    }
}

impl Chance for Seeded {
    fn choose(&mut self, options: Options<'_>) -> u64 {
        match options {
            Options::Even(count) => self.below(count),
            Options::Weighted { weights, total } => {
                let mut left = Some(self.below(total));
                let is_passed = |weight: &&u64| {
                    left = left.and_then(|left| left.checked_sub(**weight));
                    left.is_some()
                };
                weights.iter().take_while(is_passed).count() as u64
            }
        }
    }

    fn flip(&mut self, hits: u64, total: u64) -> bool {
        self.below(total) < hits
    }

    fn dice(&mut self, count: u64, sides: u64) -> u64 {
        (0..count).map(|_| 1 + self.below(sides)).sum()
    }

    fn begin(&mut self, stream: u64) {
        self.stream = stream;
        self.generator = None;
    }

    fn last_roll(&self) -> Option<u64> {
        Some(self.last_roll)
    }
}

/// Every sequence of choices in turn.
///
/// Play a step on a copy of the state, read the path's odds, call [`Paths::turn`], and play the
/// same step on a new copy, until `turn` says that none is left.
#[derive(Clone, Debug, Default)]
pub struct Paths {
    forks: Vec<Fork>,
    passed: usize,
    /// How many of the first choices are the same on every path, and count as certain.
    given: usize,
    /// By count and sides, the ways in which dice make each sum, from the lowest.
    sums: HashMap<(u64, u64), Arc<[u64]>>,
}

/// Dice with more sums than this are walked in smaller handfuls.
const MAX_SUMS: u64 = 2_000;

#[derive(Clone, Debug)]
struct Fork {
    taken: u64,
    untried: Option<u64>,
    odds: (u64, u64),
    options: u64,
}

impl Paths {
    /// Starts again, with the paths that begin with these choices.
    pub(super) fn restart_after(&mut self, choices: &[u64]) {
        let fork = |&taken| Fork { taken, untried: None, odds: (1, 1), options: 1 };
        (self.forks, self.passed, self.given) =
            (choices.iter().map(fork).collect(), 0, choices.len());
    }

    /// The options taken so far on the path in play.
    pub(super) fn choices(&self) -> impl Iterator<Item = u64> {
        self.forks[..self.passed].iter().map(|fork| fork.taken)
    }

    /// Whether the path in play is still on ground that an earlier one has covered.
    pub(super) fn is_retracing(&self) -> bool {
        self.passed < self.forks.len()
    }

    /// Whether it is the only path, as far as it has gone.
    pub(super) fn is_alone(&self) -> bool {
        self.forks.len() == self.given
    }

    /// The exact probability of the path just played.
    pub fn probability(&self) -> Result<Number, ArithmeticError> {
        let signed = |value: u64| i64::try_from(value).map_err(|_| ArithmeticError::TooLarge);
        self.forks[self.given..].iter().try_fold(Number::ONE, |product, fork| {
            product.times(&Number::ratio(signed(fork.odds.0)?, signed(fork.odds.1)?)?)
        })
    }

    /// The odds of each choice on the path just played, as so many in a total.
    pub(crate) fn odds(&self) -> impl Iterator<Item = (u64, u64)> {
        self.forks.iter().map(|fork| fork.odds)
    }

    /// How many paths there would be, if all had the dice of the one just played. A yes or no is
    /// left out, since the next roll so often depends on it.
    pub(crate) fn breadth(&self) -> u64 {
        let dice = self.forks.iter().map(|fork| fork.options).filter(|&options| options > 2);
        dice.fold(1, u64::saturating_mul)
    }

    /// Moves to the next path, if there is one.
    pub fn turn(&mut self) -> bool {
        self.passed = 0;
        while let Some(fork) = self.forks[self.given..].last_mut() {
            if let Some(option) = fork.untried {
                fork.taken = option;
                return true;
            }
            self.forks.pop();
        }
        false
    }
}

impl Chance for Paths {
    fn choose(&mut self, options: Options<'_>) -> u64 {
        let planned = self.forks.get(self.passed).map(|fork| fork.taken);
        let taken = planned.or_else(|| options.first_possible_from(0)).unwrap_or(0);
        let untried = options.first_possible_from(taken + 1);
        let fork = Fork { taken, untried, odds: options.odds(taken), options: options.count() };
        match self.forks.get_mut(self.passed) {
            Some(known) => *known = fork,
            None => self.forks.push(fork),
        }
        self.passed += 1;
        taken
    }

    /// Only the sum counts, so 10d6 goes 51 ways and not 60 million.
    fn dice(&mut self, mut count: u64, sides: u64) -> u64 {
        if sides == 1 {
            return count;
        }
        let most = u64::from((i64::MAX as u64).ilog(sides)).min(MAX_SUMS / sides);
        let mut sum = count;
        while count > 0 {
            let handful = count.min(most.max(1));
            sum += if handful == 1 {
                self.choose(Options::Even(sides))
            } else {
                let ways = self.sums.entry((handful, sides));
                let weights = &*ways.or_insert_with(|| ways_to_sum(handful, sides)).clone();
                self.choose(Options::Weighted { weights, total: sides.pow(handful as u32) })
            };
            count -= handful;
        }
        sum
    }

    fn choices_made(&self) -> usize {
        self.passed
    }
}

fn ways_to_sum(count: u64, sides: u64) -> Arc<[u64]> {
    let reach = sides as usize - 1;
    let with_one_more = |ways: Vec<u64>, _| {
        let sum = |at: usize| ways[at.saturating_sub(reach)..ways.len().min(at + 1)].iter().sum();
        (0..ways.len() + reach).map(sum).collect()
    };
    (0..count).fold(vec![1], with_one_more).into()
}
