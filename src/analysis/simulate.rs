//! The usual figures of a run: outcomes, lengths and moves used.

use std::collections::BTreeMap;

use super::run::{Tally, play_all};
use super::stages::{StageFigures, Stages};
use super::statistics::Z_95;
use super::{Interval, Progress, Run, Stopped, wilson};
use crate::battle::{Detail, Event, Label, Observer, Outcome, Rules, State};
use crate::project::model::Battles;

/// Plays a run of battles.
pub fn simulate(rules: &Rules, run: &Run, progress: &Progress) -> Result<Summary, Stopped> {
    play_all(rules, run, progress, || Summary::empty(rules))
}

/// The battles of one length: a number of rounds, or the second in which they ended, from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LengthBar {
    /// By outcome: how many there are, and the first one's seed.
    battles: [(u64, Option<u64>); 3],
}

impl LengthBar {
    /// How many ended this way.
    pub fn count(&self, outcome: Outcome) -> u64 {
        self.battles[outcome as usize].0
    }

    /// How many there are in all.
    pub fn total(&self) -> u64 {
        self.battles.iter().map(|(count, _)| count).sum()
    }

    /// The seed of the first that ended this way.
    pub fn seed(&self, outcome: Outcome) -> Option<u64> {
        self.battles[outcome as usize].1
    }

    /// The seed of one with the commonest outcome.
    pub fn usual_seed(&self) -> Option<u64> {
        self.battles.iter().rev().max_by_key(|(count, _)| *count)?.1
    }

    fn add(&mut self, outcome: usize, (count, seed): (u64, Option<u64>)) {
        let (total, first) = &mut self.battles[outcome];
        (*total, *first) = (*total + count, first.or(seed));
    }
}

/// How often one kind of actor used one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveUses<'a> {
    /// The actor.
    pub actor: &'a Label,
    /// The move.
    pub used: &'a Label,
    /// Its uses in all battles together.
    pub total: u64,
}

/// The usual figures of a run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    is_on_clock: bool,
    lengths: BTreeMap<u32, LengthBar>,
    /// By outcome: the sum of the lengths, in rounds or microseconds, and that of their squares.
    length_sums: [[u128; 2]; 3],
    stages: Stages,
    actors: Vec<Label>,
    moves: Vec<Label>,
    /// A row of moves for each actor.
    uses: Vec<u64>,
    stuck: Vec<u64>,
}

impl Summary {
    pub(super) fn empty(rules: &Rules) -> Self {
        let actors: Vec<Label> = rules.kind_ids().map(|id| rules.kind(id).clone()).collect();
        let moves: Vec<Label> = rules.move_ids().map(|id| rules.move_label(id).clone()).collect();
        Self {
            is_on_clock: rules.is_on_clock(),
            lengths: BTreeMap::new(),
            length_sums: Default::default(),
            stages: Stages::of(rules),
            uses: vec![0; actors.len() * moves.len()],
            stuck: vec![0; actors.len()],
            actors,
            moves,
        }
    }

    /// Takes in the summary of a later run of the same rules.
    pub fn merge(&mut self, later: Self) {
        for (length, bar) in later.lengths {
            let own = self.lengths.entry(length).or_default();
            bar.battles.into_iter().enumerate().for_each(|(outcome, more)| own.add(outcome, more));
        }
        let sums = self.length_sums.as_flattened_mut().iter_mut();
        sums.zip(later.length_sums.as_flattened()).for_each(|(own, more)| *own += more);
        self.stages.merge(&later.stages);
        let counts =
            self.uses.iter_mut().zip(later.uses).chain(self.stuck.iter_mut().zip(later.stuck));
        counts.for_each(|(own, more)| *own += more);
    }

    /// How many battles were played.
    pub fn battles(&self) -> u64 {
        self.lengths.values().map(LengthBar::total).sum()
    }

    /// How many ended this way.
    pub fn count(&self, outcome: Outcome) -> u64 {
        self.lengths.values().map(|bar| bar.count(outcome)).sum()
    }

    /// A total as a mean for each battle.
    pub fn per_battle(&self, total: u64) -> f64 {
        total as f64 / self.battles().max(1) as f64
    }

    /// The share of battles that the party won.
    pub fn win_rate(&self) -> f64 {
        self.per_battle(self.count(Outcome::Win))
    }

    /// The win rate's 95% interval.
    pub fn win_rate_interval(&self) -> Interval {
        wilson(self.count(Outcome::Win), self.battles())
    }

    /// Whether lengths are in seconds, and not in rounds.
    pub fn is_on_clock(&self) -> bool {
        self.is_on_clock
    }

    fn length_unit(&self) -> f64 {
        if self.is_on_clock { 1e6 } else { 1.0 }
    }

    /// The mean length, in rounds or seconds.
    pub fn mean_length(&self) -> f64 {
        self.mean_length_of(Battles::All).unwrap_or(0.0)
    }

    /// The mean length of some of the battles, if there are any.
    pub fn mean_length_of(&self, battles: Battles) -> Option<f64> {
        Some(self.length_estimate(battles, Z_95)?.0)
    }

    /// The mean length's 95% interval.
    pub fn mean_length_interval(&self) -> Interval {
        self.length_estimate(Battles::All, Z_95).map_or(Interval { low: 0.0, high: 0.0 }, |it| it.1)
    }

    pub(super) fn length_estimate(&self, battles: Battles, z: f64) -> Option<(f64, Interval)> {
        let outcomes: &[_] = match battles {
            Battles::All => &[Outcome::Win, Outcome::Loss, Outcome::Draw],
            Battles::Wins => &[Outcome::Win],
            Battles::Losses => &[Outcome::Loss],
        };
        let (count, unit) = (outcomes.iter().map(|&it| self.count(it)).sum(), self.length_unit());
        let total = |power: usize| {
            outcomes.iter().map(|&it| self.length_sums[it as usize][power]).sum::<u128>()
        };
        let (sum, squares) = (total(0) as f64 / unit, total(1) as f64 / unit / unit);
        (count > 0).then(|| (sum / count as f64, Interval::of_mean(count, sum, squares, z)))
    }

    /// How the party fares at each stage, if the encounter is a run.
    pub fn stages(&self) -> Vec<StageFigures<'_>> {
        self.stages.figures()
    }

    /// The battles by length, from the shortest.
    pub fn lengths(&self) -> &BTreeMap<u32, LengthBar> {
        &self.lengths
    }

    /// The seed of a battle of median length among those that ended this way.
    pub fn typical(&self, outcome: Outcome) -> Option<u64> {
        let (middle, mut passed) = (self.count(outcome).div_ceil(2), 0);
        let median = self.lengths.values().find(|bar| {
            passed += bar.count(outcome);
            passed >= middle
        });
        median?.seed(outcome)
    }

    /// The seed of the shortest battle that ended this way.
    pub fn shortest(&self, outcome: Outcome) -> Option<u64> {
        self.lengths.values().find_map(|bar| bar.seed(outcome))
    }

    /// The seed of the longest battle.
    pub fn longest(&self) -> Option<u64> {
        self.lengths.values().next_back()?.usual_seed()
    }

    /// Each move that each kind of actor has used.
    pub fn move_uses(&self) -> impl Iterator<Item = MoveUses<'_>> {
        let pairs =
            self.actors.iter().flat_map(|actor| self.moves.iter().map(move |used| (actor, used)));
        let all =
            pairs.zip(&self.uses).map(|((actor, used), &total)| MoveUses { actor, used, total });
        all.filter(|uses| uses.total > 0)
    }

    /// Each move that the encounter can reach, with its uses by everyone together.
    pub fn move_totals(&self) -> impl Iterator<Item = (&Label, u64)> {
        let total = |position| self.uses.iter().skip(position).step_by(self.moves.len()).sum();
        self.moves.iter().enumerate().map(move |(position, label)| (label, total(position)))
    }

    /// Each kind of actor that lost actions for want of an available move, with how many.
    pub fn stuck(&self) -> impl Iterator<Item = (&Label, u64)> {
        self.actors.iter().zip(self.stuck.iter().copied()).filter(|(_, count)| *count > 0)
    }
}

impl Observer for Summary {
    fn detail(&self) -> Detail {
        Detail::Moves
    }

    fn event(&mut self, event: &Event<'_>, state: &State) {
        match *event {
            Event::Used { actor, id, .. } => {
                self.uses[state.kind(actor).index() * self.moves.len() + id.index()] += 1;
            }
            Event::Idled { actor, on_purpose: false } => self.stuck[state.kind(actor).index()] += 1,
            Event::StageEntered { stage, standing, supplies } => {
                self.stages.enter(stage, standing, supplies)
            }
            _ => {}
        }
    }
}

impl Tally for Summary {
    fn finish(&mut self, seed: u64, outcome: Outcome, state: &State) {
        let (length, bar) = if self.is_on_clock {
            let microseconds = state.microseconds() as u64;
            (microseconds, microseconds.div_ceil(1_000_000).max(1) as u32)
        } else {
            (state.round().into(), state.round())
        };
        let [sum, squares] = &mut self.length_sums[outcome as usize];
        (*sum, *squares) = (*sum + u128::from(length), *squares + u128::from(length).pow(2));
        self.stages.finish(seed, outcome, state.stage());
        self.lengths.entry(bar).or_default().add(outcome as usize, (1, Some(seed)));
    }

    fn merge(&mut self, later: Self) {
        Self::merge(self, later);
    }
}
