//! Solves an encounter by walking every branch through the engine, and merging equal states.

use std::collections::BTreeMap;

use indexmap::IndexMap;

use super::{Progress, Stopped};
use crate::battle::{BestPlay, Effort, Graph, Leads, Outcome, Rules, Unsolved};
use crate::project::Problem;

/// Cells copied and operations played, over all steps.
const MAX_WORK: u64 = 4_000_000_000;
/// What following a known step costs, in cells copied.
const STEP_WORK: u64 = 20;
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
    /// By outcome, each length times its chance.
    lengths: [f64; 3],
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

    /// The mean length of the battles that end this way, if any do.
    pub fn mean_length_of(&self, outcome: Outcome) -> Option<f64> {
        let chance: f64 = self.endings(outcome).map(|(_, chance)| chance).sum();
        (chance > 0.0).then(|| self.lengths[outcome as usize] / chance)
    }

    fn end(&mut self, outcome: Outcome, length: f64, chance: f64) {
        self.mean_length += chance * length;
        self.lengths[outcome as usize] += chance * length;
        self.endings.entry(length.ceil().max(1.0) as u32).or_default()[outcome as usize] += chance;
    }
}

/// Solves an encounter, or says that it has too many states or paths. Chances are added up in
/// 64-bit floats, in a fixed order. `progress` counts states.
pub fn solve(rules: &Rules, progress: &Progress) -> Result<Solution, Stopped> {
    let mut graph = Graph::new(rules, false, MAX_WORK);
    follow(rules, &mut graph, |graph| graph, |_, _, _| 0, progress).map_err(|it| stopped(rules, it))
}

/// As [`solve`], with a party that plays perfectly: in each state, for the highest chance of winning.
pub fn solve_best(rules: &Rules, progress: &Progress) -> Result<Solution, Stopped> {
    let goes_on = || {
        progress.add(1);
        !progress.is_cancelled()
    };
    BestPlay::solve(rules, MAX_WORK, &goes_on)
        .and_then(|mut best| {
            follow(rules, &mut best, |best| &mut best.graph, BestPlay::pick, progress)
        })
        .map_err(|it| stopped(rules, it))
}

fn stopped(rules: &Rules, unsolved: Unsolved) -> Stopped {
    match unsolved {
        Unsolved::Cancelled => Stopped::Cancelled,
        Unsolved::Fault(fault) => fault.into(),
        Unsolved::TooLarge(cause) => {
            let message = format!(
                "this can't be solved exactly, since {cause}. Sample it by simulating battles instead"
            );
            Problem::error(&rules.encounter().place, message).into()
        }
    }
}

/// Nodes of one moment, each with the chance of reaching it and the most effort that does.
#[derive(Default)]
struct Reached {
    nodes: IndexMap<u32, (f64, Effort), foldhash::fast::RandomState>,
    chance: f64,
}

impl Reached {
    fn add(&mut self, node: u32, chance: f64, effort: Effort) {
        let (sum, most) = self.nodes.entry(node).or_insert((0.0, Effort::NONE));
        (*sum, *most, self.chance) = (*sum + chance, most.most(effort), self.chance + chance);
    }
}

/// Lets the whole chance flow from the start, through the option that `pick` gives for each node and
/// round. The earliest moment goes first, so that branches meet before they go on.
fn follow<T>(
    rules: &Rules,
    owner: &mut T,
    graph_of: fn(&mut T) -> &mut Graph,
    pick: fn(&T, u32, u32) -> u32,
    progress: &Progress,
) -> Result<Solution, Unsolved> {
    let (mut solution, mut waiting) = (Solution::default(), BTreeMap::<(u32, i64), Reached>::new());
    let unit = if rules.is_on_clock() { 1e6 } else { 1.0 };
    waiting.entry((0, 0)).or_default().add(0, 1.0, Effort::NONE);
    while let Some((moment, reached)) = waiting.pop_first() {
        if waiting.values().chain([&reached]).map(|it| it.chance).sum::<f64>() < NEGLIGIBLE {
            break;
        } else if reached.chance < NEGLIGIBLE_IN_MOMENT {
            continue;
        }
        for (node, (chance, effort)) in reached.nodes {
            progress.go_on().map_err(|_| Unsolved::Cancelled)?;
            let (option, graph) = (pick(owner, node, moment.0), graph_of(owner));
            if effort.is_spent() {
                graph.try_step(rules, node, effort).map_err(Unsolved::Fault)?;
            }
            progress.add(graph.explore(rules, node)?.into());
            graph.spend(STEP_WORK * graph.steps(node).len() as u64, 0)?;
            for step in graph.steps(node).iter().filter(|step| step.option == option) {
                let (chance, round) =
                    (chance * step.chance, moment.0 + u32::from(step.starts_round));
                match (step.leads, graph.limit) {
                    (_, Some(limit)) if round > limit => {
                        solution.end(Outcome::Draw, limit.into(), chance)
                    }
                    (Leads::Faults(fault), _) => {
                        return Err(Unsolved::Fault(graph.faults[fault as usize].clone()));
                    }
                    (Leads::Ends(outcome, _), Some(_)) => {
                        solution.end(outcome, round.into(), chance)
                    }
                    (Leads::Ends(outcome, at), None) => {
                        solution.end(outcome, at as f64 / unit, chance)
                    }
                    (Leads::To(next), limit) => {
                        let at = limit.map_or(graph.nodes[next as usize].moment, |_| (round, 0));
                        let effort =
                            effort.followed_by(graph.nodes[node as usize].effort, at == moment);
                        waiting.entry(at).or_default().add(next, chance, effort);
                    }
                }
            }
        }
    }
    Ok(Solution { states: graph_of(owner).explored, ..solution })
}
