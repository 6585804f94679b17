//! Solves an encounter by walking every branch through the engine, and merging equal states.

use std::collections::BTreeMap;

use indexmap::IndexMap;

use super::{Progress, Stopped};
use crate::battle::{Battle, Effort, Outcome, Packed, Packer, Paths, Rules, State};
use crate::project::Problem;

/// The ways in which one step can go.
const MAX_PATHS_IN_STEP: u64 = 200_000;
/// Cells copied and operations played, over all steps. It stands for time, but is the same on
/// every machine.
const MAX_WORK: u64 = 4_000_000_000;
/// What playing a step costs beyond its operations, and an operation, in cells copied.
const STEP_WORK: u64 = 400;
const OPERATION_WORK: u64 = 20;
const MAX_BYTES: usize = 600 << 20;
/// Battles that are still going on with less chance than this, all together, are left unfinished.
const NEGLIGIBLE: f64 = 1e-15;
/// The same for those of one moment, such as a run of extra actions that could go on for ever.
const NEGLIGIBLE_IN_MOMENT: f64 = 1e-24;

/// An encounter's figures over every branch.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Solution {
    /// The mean length, in rounds or seconds.
    pub mean_length: f64,
    /// How many states were played on from.
    pub states: u64,
    /// By the round or the second in which the battle ends, and then by outcome.
    endings: BTreeMap<u32, [f64; 3]>,
}

impl Solution {
    /// The chance that a battle ends this way.
    pub fn rate(&self, outcome: Outcome) -> f64 {
        // Rounding mustn't keep a certainty from being 1.
        let total = |outcome: usize| self.endings.values().map(|it| it[outcome]).sum::<f64>();
        total(outcome as usize) / (total(0) + total(1) + total(2))
    }

    /// For each round or second, the chance that a battle ends in it this way.
    pub fn endings(&self, outcome: Outcome) -> impl Iterator<Item = (u32, f64)> {
        self.endings.iter().map(move |(length, chances)| (*length, chances[outcome as usize]))
    }

    fn end(&mut self, rules: &Rules, state: &State, outcome: Outcome, chance: f64) {
        let length = if rules.is_on_clock() {
            state.microseconds() as f64 / 1e6
        } else {
            state.round().into()
        };
        self.mean_length += chance * length;
        self.endings.entry(length.ceil().max(1.0) as u32).or_default()[outcome as usize] += chance;
    }
}

/// Solves an encounter, or says that it has too many states or paths. Chances are added up in
/// 64-bit floats, in a fixed order. `progress` counts states.
pub fn solve(rules: &Rules, progress: &Progress) -> Result<Solution, Stopped> {
    let mut solver = Solver::new(rules);
    while let Some((_, states)) = solver.waiting.pop_first() {
        let waiting = solver.waiting.values().chain([&states]).map(|states| states.chance);
        if waiting.sum::<f64>() < NEGLIGIBLE {
            break;
        }
        if states.chance < NEGLIGIBLE_IN_MOMENT {
            solver.bytes -= states.chances.keys().map(Packed::size).sum::<usize>();
            continue;
        }
        for (packed, (chance, effort)) in states.chances {
            progress.go_on()?;
            solver.play_on(&packed, chance, effort)?;
            progress.add(1);
        }
    }
    Ok(solver.solution)
}

/// States of one moment, each with the chance of reaching it and the most effort that does.
#[derive(Default)]
struct States {
    chances: IndexMap<Packed, (f64, Effort)>,
    chance: f64,
}

struct Solver<'a> {
    rules: &'a Rules,
    packer: Packer,
    /// By round and time. Playing the earliest first lets branches meet before they go on.
    waiting: BTreeMap<(u32, i64), States>,
    scratch: State,
    solution: Solution,
    work: u64,
    bytes: usize,
}

impl<'a> Solver<'a> {
    fn new(rules: &'a Rules) -> Self {
        let mut opened = State::new(rules);
        // Any state will do to pack against, and one that has its actors packs best.
        _ = Battle::new(rules, &mut opened, &mut Paths::default(), &mut ()).step();
        let mut solver = Self {
            rules,
            packer: Packer::like(&opened),
            waiting: BTreeMap::new(),
            scratch: State::new(rules),
            solution: Solution::default(),
            work: 0,
            bytes: 0,
        };
        solver.keep_scratch(1.0);
        solver
    }

    fn keep_scratch(&mut self, chance: f64) {
        let states =
            self.waiting.entry((self.scratch.round(), self.scratch.microseconds())).or_default();
        let packed = self.packer.pack(self.rules, &mut self.scratch);
        let size = packed.size();
        states.chance += chance;
        let (sum, effort) = states.chances.entry(packed).or_insert_with(|| {
            self.bytes += size;
            (0.0, Effort::NONE)
        });
        (*sum, *effort) = (*sum + chance, effort.most(self.scratch.effort));
    }

    fn play_on(&mut self, packed: &Packed, chance: f64, effort: Effort) -> Result<(), Stopped> {
        self.solution.states += 1;
        self.bytes -= packed.size();
        let (mut paths, mut nobody) = (Paths::default(), ());
        for _ in 0..MAX_PATHS_IN_STEP {
            self.packer.unpack(packed, &mut self.scratch);
            self.scratch.effort = effort;
            Battle::new(self.rules, &mut self.scratch, &mut paths, &mut nobody).step()?;
            let operations = self.scratch.effort.work() - effort.work();
            self.work += STEP_WORK + OPERATION_WORK * operations + self.scratch.size() as u64;
            let chance =
                paths.odds().fold(chance, |all, (hits, total)| all * hits as f64 / total as f64);
            match self.scratch.outcome() {
                Some(outcome) => self.solution.end(self.rules, &self.scratch, outcome, chance),
                None => self.keep_scratch(chance),
            }
            if self.work > MAX_WORK || self.bytes + self.packer.bytes_held() > MAX_BYTES {
                let states = self.solution.states
                    + self.waiting.values().map(|it| it.chances.len() as u64).sum::<u64>();
                return Err(self.too_large(&format!("it has too many states: over {states}")));
            }
            if !paths.turn() {
                return Ok(());
            }
        }
        Err(self.too_large(&format!(
            "it has too many paths: one step can go over {MAX_PATHS_IN_STEP} ways"
        )))
    }

    fn too_large(&self, cause: &str) -> Stopped {
        let message = format!(
            "this can't be solved exactly, since {cause}. Sample it by simulating battles instead"
        );
        Problem::error(&self.rules.encounter().place, message).into()
    }
}
