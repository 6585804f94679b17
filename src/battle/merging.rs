//! Walks every path to a decision, and merges those that meet on the way.
//!
//! Six rolled HP that the decision never reads leave one path, not 11^6. So do the 3^20 ways in which
//! a table can be drawn from again.

use std::collections::VecDeque;
use std::hash::{Hash, Hasher};

use foldhash::HashMap;

use super::reads::DecisionReads;
use super::{Adjustment, Chance, Options, Paths, Rules, State};
use crate::formula::{ArithmeticError, Number};

/// With this many meetings waiting, paths go on alone. That bounds the memory.
const MAX_WAITING: usize = 50_000;

/// Paths that have stopped at one place, with states that the decision can't tell apart.
struct Meeting {
    /// The choices of the first to arrive, which stands for all.
    choices: Box<[u64]>,
    /// How many places to meet that path has passed, this one included.
    places: usize,
    chance: Number,
}

/// Play a path from the start, call [`Self::end_path`], and go on while [`Self::turn`] has another.
pub(crate) struct MergingPaths<'a> {
    rules: &'a Rules,
    reads: DecisionReads,
    /// The paths on from the meeting `from`.
    paths: Paths,
    from: Meeting,
    places_passed: usize,
    stopped_at: Option<blake3::Hash>,
    waiting: HashMap<blake3::Hash, Meeting>,
    /// The oldest goes on first, when all that lead to it have arrived.
    order: VecDeque<blake3::Hash>,
}

impl<'a> MergingPaths<'a> {
    /// The paths to the decision of the actor with this label.
    pub fn new(rules: &'a Rules, label: &str, changes: &[Adjustment]) -> Self {
        Self {
            rules,
            reads: DecisionReads::of(rules, label, changes),
            paths: Paths::default(),
            from: Meeting { choices: Box::default(), places: 0, chance: Number::ONE },
            places_passed: 0,
            stopped_at: None,
            waiting: HashMap::default(),
            order: VecDeque::new(),
        }
    }

    /// Whether the decision can depend on a stat that an actor rolls on entering.
    pub fn reads_rolled_stats(&self) -> bool {
        self.reads.has_rolled_stats(self.rules)
    }

    /// The chance of the path just played. It is 0 for one that has stopped at a meeting, which
    /// carries its chance on.
    pub fn end_path(&mut self) -> Result<Number, ArithmeticError> {
        let chance = self.from.chance.times(&self.paths.probability()?)?;
        let places = std::mem::take(&mut self.places_passed);
        let Some(key) = self.stopped_at.take() else { return Ok(chance) };
        let meeting = self.waiting.entry(key).or_insert_with(|| {
            self.order.push_back(key);
            Meeting { choices: self.paths.choices().collect(), places, chance: Number::ZERO }
        });
        meeting.chance = meeting.chance.plus(&chance)?;
        Ok(Number::ZERO)
    }

    /// Moves to the next path, if there is one.
    pub fn turn(&mut self) -> bool {
        if self.paths.turn() {
            return true;
        }
        let next = self.order.pop_front().and_then(|key| self.waiting.remove(&key));
        let Some(next) = next else { return false };
        self.paths.restart_after(&next.choices);
        self.from = next;
        true
    }
}

impl Chance for MergingPaths<'_> {
    fn choose(&mut self, options: Options<'_>) -> u64 {
        self.paths.choose(options)
    }

    fn dice(&mut self, count: u64, sides: u64) -> u64 {
        self.paths.dice(count, sides)
    }

    fn choices_made(&self) -> usize {
        self.paths.choices_made()
    }

    fn stops_at(&mut self, shared: usize, position: &[u64], state: &State) -> bool {
        self.places_passed += 1;
        if self.places_passed <= self.from.places
            || self.paths.is_retracing()
            || self.paths.is_alone() && self.waiting.is_empty()
            || self.waiting.len() >= MAX_WAITING
        {
            return false;
        }
        let (shared, mut bytes) =
            (Vec::from_iter(self.paths.choices().take(shared)), Bytes(vec![]));
        (shared, position, self.reads.visible_part(self.rules, state)).hash(&mut bytes);
        self.stopped_at = Some(blake3::hash(&bytes.0));
        true
    }
}

/// Collects all that a value hashes, for a hash that is long enough to stand for the value.
struct Bytes(Vec<u8>);

impl Hasher for Bytes {
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    fn finish(&self) -> u64 {
        unreachable!("only the bytes are read")
    }
}
