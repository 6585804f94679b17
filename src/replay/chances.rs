//! The party's chance of winning at each decision, found by playing on from there.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use super::script::Script;
use super::what_if::refusal;
use super::{Replay, Unplayable};
use crate::analysis::{Change, Interval, Position, Progress, Run, wilson};
use crate::battle::{Battle, Outcome, Seeded, State};

/// A longer battle is sampled at this many decisions, and then more closely round its turning point.
const MAX_POINTS: usize = 150;
/// The most battles from each point, and the points, where the player thinks long over each turn.
const SLOW_BATTLES: u64 = 24;
const SLOW_POINTS: usize = 8;

/// The party's chance of winning once a frame has happened.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WinChance {
    /// The last frame before a decision, or the last of the battle.
    pub frame: usize,
    /// The share of battles that the party won from there.
    pub rate: f64,
    /// Its 95% interval.
    pub interval: Interval,
}

/// The decision after which the chance of winning moved furthest towards how the battle ended.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TurningPoint {
    /// The decision's frame.
    pub frame: usize,
    /// The chance before it.
    pub before: f64,
    /// The chance at the next decision, or at the end.
    pub after: f64,
}

/// The party's chance of winning through one battle.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct WinChances {
    /// How many battles were played on from each point.
    pub battles: u64,
    /// In order of frame.
    pub points: Vec<WinChance>,
    /// A battle whose end was never in doubt has none.
    pub turning_point: Option<TurningPoint>,
}

impl WinChances {
    /// The latest point at `frame`, or before the first one, that one.
    pub fn at(&self, frame: usize) -> Option<&WinChance> {
        self.points.get(self.points.partition_point(|it| it.frame <= frame).saturating_sub(1))
    }
}

/// What a branch's last what-if does to the chance of winning.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ForkEffect {
    /// The chance once the original's decision is made.
    pub without: f64,
    /// The chance once the branch's changes and its decision are made.
    pub with: f64,
    /// The difference, on paired seeds.
    pub change: Change,
}

impl Replay {
    /// Plays `battles` on from before each decision. Every point uses the same seeds, so that the
    /// steps between points show the battle and not the sampling.
    pub fn win_chances(&self, battles: u64, progress: &Progress) -> Result<WinChances, Unplayable> {
        let script = self.script()?;
        let (battles, points) = match script.opening_rules().is_slow_to_play() {
            true => (battles.clamp(1, SLOW_BATTLES), SLOW_POINTS),
            false => (battles.max(1), MAX_POINTS),
        };
        let mut sampler =
            Sampler { replay: self, script, battles, progress, points: BTreeMap::new() };
        let count = self.decisions().len();
        if let Some(outcome) = self.outcome() {
            let (frame, rate) = (self.frames().len() - 1, f64::from(outcome == Outcome::Win));
            let interval = Interval { low: rate, high: rate };
            sampler.points.insert(count, WinChance { frame, rate, interval });
        }
        sampler.sample((0..count).step_by(count.div_ceil(points).max(1)).collect())?;
        // Halving the steepest stretch ends at a single decision.
        while let Some((from, to)) = sampler.steepest().filter(|(from, to)| to - from > 1) {
            let middle = from.midpoint(to);
            sampler.sample(vec![middle])?;
            if !sampler.points.contains_key(&middle) {
                break;
            }
        }
        let turning_point = sampler.steepest().map(|(from, to)| TurningPoint {
            frame: self.decisions()[from],
            before: sampler.points[&from].rate,
            after: sampler.points[&to].rate,
        });
        Ok(WinChances { battles, points: sampler.points.into_values().collect(), turning_point })
    }

    /// Plays `battles` on from a branch's last what-if, with it and without it.
    pub fn fork_effect(&self, battles: u64, progress: &Progress) -> Result<ForkEffect, Unplayable> {
        if self.forks().is_empty() {
            return Err(refusal("this battle has no what-if"));
        }
        let script = self.script()?;
        let (mut without, mut with) = script.around_last_fork()?;
        // Each goes on with the decision that this seed makes, whatever the later rolls.
        for Position { rules, state } in [&mut without, &mut with] {
            let decision =
                Battle::new(rules, state, &mut Seeded::new(self.seed()), &mut ()).decide()?;
            state.acting().inspect(|_| state.force(decision));
        }
        let most = if script.opening_rules().is_slow_to_play() {
            SLOW_BATTLES * SLOW_POINTS as u64
        } else {
            u64::MAX
        };
        let run = Run::new(0, battles.clamp(1, most));
        let (wins, change) = without.against(&with, &run, progress)?;
        let share = |wins: f64| wins / run.battles as f64;
        let gained = (change.mean * run.battles as f64).round();
        Ok(ForkEffect { without: share(wins as f64), with: share(wins as f64 + gained), change })
    }

    fn script(&self) -> Result<Script, Unplayable> {
        Ok(Script::new(&self.verified_project()?, self.encounter(), self.seed(), self.forks())?)
    }
}

struct Sampler<'a> {
    replay: &'a Replay,
    script: Script,
    battles: u64,
    progress: &'a Progress,
    /// By how many decisions come before each.
    points: BTreeMap<usize, WinChance>,
}

impl Sampler<'_> {
    /// `numbers` are in order.
    fn sample(&mut self, numbers: Vec<usize>) -> Result<(), Unplayable> {
        let (mut state, mut positions) = (State::new(self.script.opening_rules()), BTreeMap::new());
        self.script.play(&mut state, &mut (), |turn| {
            if numbers.binary_search(&turn.number).is_ok() {
                let (rules, state) = (turn.rules, turn.state.clone());
                positions.insert(turn.number, Position { rules, state });
            }
            if numbers.last().is_none_or(|&last| turn.number > last) {
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        })?;
        for (number, position) in positions {
            let wins = position.wins(&Run::new(0, self.battles), self.progress)?;
            let frame = self.replay.decisions()[number].saturating_sub(1);
            let (rate, interval) = (wins as f64 / self.battles as f64, wilson(wins, self.battles));
            self.points.insert(number, WinChance { frame, rate, interval });
        }
        Ok(())
    }

    /// The two neighbours between which the chance moves furthest towards the outcome.
    fn steepest(&self) -> Option<(usize, usize)> {
        let towards = if self.replay.outcome()? == Outcome::Win { 1.0 } else { -1.0 };
        let steps = self.points.iter().zip(self.points.iter().skip(1));
        let swings =
            steps.map(|((from, was), (to, is))| ((is.rate - was.rate) * towards, (*from, *to)));
        let steepest = swings.reduce(|best, next| if next.0 > best.0 { next } else { best });
        steepest.filter(|(swing, _)| *swing > 0.0).map(|(_, stretch)| stretch)
    }
}
