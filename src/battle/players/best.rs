//! Perfect play: the option with the highest chance of winning, in every state that can be reached.

use std::collections::VecDeque;
use std::sync::{Arc, OnceLock};

use super::highest;
use crate::battle::graph::{Graph, Leads, Step, Unsolved};
use crate::battle::{Battle, Outcome, Paths, Rules, State};

/// A change of chance below this is rounding. An option is only given up for a better one, so that
/// one that wins is never traded for one that stalls.
const ROUNDING: f64 = 1e-14;
/// What weighing a step costs, in cells copied.
const STEP_WORK: u64 = 3;
/// What the skilled player spends on a table, and on one that the HP alone make unlikely.
const TABLE_WORK: [u64; 2] = [1_500_000_000, 60_000_000];
const LIKELY_HP_STATES: f64 = 50_000.0;

pub(crate) struct BestPlay {
    pub graph: Graph,
    /// Each node's option, by the rounds that are left after its own. The last holds for any more.
    picks: Vec<Vec<u32>>,
    /// Each node's chance of winning, with the most rounds left.
    chances: Vec<f64>,
}

/// The table of the skilled player, which is worked out when it is first asked for.
#[derive(Clone, Default)]
pub(in crate::battle) struct LazyBestPlay(Arc<OnceLock<Option<BestPlay>>>);

/// It follows from the rest of the rules.
impl PartialEq for LazyBestPlay {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl std::fmt::Debug for LazyBestPlay {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("LazyBestPlay")
    }
}

impl Rules {
    /// Perfect play, if the fight is small enough to solve in a second or two.
    pub(crate) fn best_play(&self) -> Option<&BestPlay> {
        let solve = || {
            let mut opened = State::new(self);
            Battle::new(self, &mut opened, &mut Paths::default(), &mut ()).step().ok()?;
            let states: f64 = opened.roster.iter().map(|&it| opened.hp(it).max(1) as f64).product();
            BestPlay::solve(self, TABLE_WORK[usize::from(states > LIKELY_HP_STATES)], &|| true).ok()
        };
        self.best_play.0.get_or_init(solve).as_ref()
    }
}

impl BestPlay {
    /// `goes_on` is asked for each state, and cancels the work with false.
    pub fn solve(
        rules: &Rules,
        max_work: u64,
        goes_on: &dyn Fn() -> bool,
    ) -> Result<Self, Unsolved> {
        let graph = Graph::new(rules, true, max_work);
        let mut best = Self { graph, picks: Vec::new(), chances: Vec::new() };
        best.explore(rules, goes_on)?;
        let count = best.graph.nodes.len();
        let (mut picks, mut next) = (vec![0; count], vec![0.0; count]);
        best.chances = next.clone();
        for left in 0..=best.graph.limit.unwrap_or(0) {
            while best.improve(&mut picks, (left > 0).then_some(&next))? {
                goes_on().then_some(()).ok_or(Unsolved::Cancelled)?;
            }
            best.graph.spend(0, size_of_val(&picks[..]))?;
            best.picks.push(picks.clone());
            if left > 0 && best.chances.iter().zip(&next).all(|(now, next)| now - next < ROUNDING) {
                break;
            }
            next.copy_from_slice(&best.chances);
        }
        Ok(best)
    }

    /// Finds every state that some way of playing reaches within the limit.
    fn explore(&mut self, rules: &Rules, goes_on: &dyn Fn() -> bool) -> Result<(), Unsolved> {
        let mut waiting = [VecDeque::from([0]), VecDeque::new()];
        for _ in 0..=self.graph.limit.unwrap_or(0) {
            while let Some(node) = waiting[0].pop_front() {
                if !self.graph.explore(rules, node)? {
                    continue;
                }
                goes_on().then_some(()).ok_or(Unsolved::Cancelled)?;
                for step in self.graph.steps(node) {
                    if let Leads::To(next) = step.leads {
                        waiting[usize::from(step.starts_round)].push_back(next);
                    }
                }
            }
            waiting.swap(0, 1);
        }
        Ok(())
    }

    /// The chance of winning by each option. `next` has the chances in the next round, if one is left.
    fn options(&self, node: u32, next: Option<&Vec<f64>>) -> impl Iterator<Item = f64> {
        let worth = move |step: &Step| {
            let chances = if step.starts_round { next? } else { &self.chances };
            match step.leads {
                Leads::To(node) => Some(step.chance * chances[node as usize]),
                Leads::Ends(Outcome::Win, _) => Some(step.chance),
                Leads::Ends(..) | Leads::Faults(_) => None,
            }
        };
        let options = self.graph.steps(node).chunk_by(|a, b| a.option == b.option);
        options.map(move |steps| steps.iter().filter_map(worth).sum())
    }

    /// Weighs every state once, the last found first. Gives whether any chance has risen.
    fn improve(&mut self, picks: &mut [u32], next: Option<&Vec<f64>>) -> Result<bool, Unsolved> {
        let (mut has_risen, mut steps, mut options) = (false, 0, Vec::new());
        for (node, pick) in picks.iter_mut().enumerate().rev() {
            options.clear();
            options.extend(self.options(node as u32, next));
            let best = highest(options.iter().copied());
            let Some(&kept) = options.get(*pick as usize) else { continue };
            if options[best] > kept + ROUNDING {
                *pick = best as u32;
            }
            has_risen |= options[*pick as usize] > self.chances[node] + ROUNDING;
            self.chances[node] = options[*pick as usize];
            steps += self.graph.steps(node as u32).len() as u64;
        }
        self.graph.spend(steps * STEP_WORK, 0).map(|()| has_risen)
    }

    /// The option to take at a node, in that round.
    pub fn pick(&self, node: u32, round: u32) -> u32 {
        let left = self.graph.limit.unwrap_or(0).saturating_sub(round) as usize;
        self.picks[left.min(self.picks.len() - 1)][node as usize]
    }

    /// The party's chance of winning from the start.
    pub fn win_rate(&self) -> f64 {
        self.chances[0]
    }

    /// The option to take in an open turn, and the chance of each. A what-if can leave the table.
    pub(super) fn advise(&self, rules: &Rules, state: &State) -> Option<(usize, Vec<f64>)> {
        let node = self.graph.find(rules, state.clone())?;
        let chances = Vec::from_iter(self.options(node, Some(&self.chances)));
        (!chances.is_empty()).then(|| (self.pick(node, state.round) as usize, chances))
    }
}
