//! The exact chance of each count of a cell. Chances are added up in floats, in a fixed order.

use std::collections::BTreeMap;

use super::graph::{Graph, Hp, Next, OutOfReach, Step};
use super::{Bout, Counted};
use crate::analysis::{Count, Spread};

/// Ways that steps can go, over all the states of a cell.
const MAX_PATHS: u64 = 200_000;
/// The same for a whole battle, whose steps are many, and for a quick first try.
const FEWER_PATHS: u64 = 30_000;
/// Chances multiplied and added. It stands for time, but is the same on every machine.
const MAX_WORK: u64 = 200_000_000;
/// What a step costs beyond its chances, and what room for a chance costs, in that work.
const STEP_WORK: u64 = 60;
const ROOM_WORK: u64 = 8;
/// With more HP than this, a few rolls reach far fewer values of it than lie between them.
const SPARSE_HP: i64 = 100_000;
/// Once all that is still going on has less chance than this, only the range is followed.
const NEGLIGIBLE: f64 = 1e-15;
/// An amount of HP with less chance than this is dropped from either end.
const NEGLIGIBLE_ALONE: f64 = 1e-22;

/// `hp` is about what the enemy has. Gives nothing if an exact answer is out of reach.
pub(super) fn solve(bout: &Bout, hp: i64) -> Option<Counted> {
    let most_paths = if bout.is_whole_battle { FEWER_PATHS } else { MAX_PATHS };
    let can_be_apart = bout.rules.is_running_out_of_hp_final();
    let tries = [
        (can_be_apart && hp > SPARSE_HP, Hp::InStates, FEWER_PATHS),
        (can_be_apart, Hp::Apart, most_paths),
        (true, Hp::InStates, most_paths),
    ];
    let mut tries = tries.into_iter().filter(|(is_worth_it, ..)| *is_worth_it);
    tries.find_map(|(_, hp, most_paths)| {
        Solver::default().run(Graph::new(bout, hp, most_paths), bout)
    })
}

/// The plays that have reached one node at one count, by the HP that they have taken apart from it.
struct Dealt {
    /// The amount that the first of `chances` stands for.
    first: i64,
    chances: Vec<f64>,
    /// The extremes, however unlikely.
    least: i64,
    most: i64,
}

impl Dealt {
    /// The chances of the amounts below `end`.
    fn below(&self, end: i64) -> &[f64] {
        &self.chances[..end.saturating_sub(self.first).clamp(0, self.chances.len() as i64) as usize]
    }

    fn trim(&mut self) {
        let matters = |chance: &f64| *chance > NEGLIGIBLE_ALONE;
        self.chances.truncate(self.chances.iter().rposition(matters).map_or(0, |last| last + 1));
        let skipped = self.chances.iter().position(matters).unwrap_or(0);
        self.chances.drain(..skipped);
        self.first += skipped as i64;
    }

    /// Adds `chances` times `factor`, from the amount `first` on.
    fn add(
        &mut self,
        first: i64,
        chances: &[f64],
        factor: f64,
        work: &mut u64,
    ) -> Result<(), OutOfReach> {
        if chances.is_empty() {
            return Ok(());
        }
        if self.chances.is_empty() {
            self.first = first;
        }
        let ahead = (self.first - first).max(0) as usize;
        let start = (first - self.first).max(0) as usize;
        let length = (ahead + self.chances.len()).max(start + chances.len());
        let room = ((length - self.chances.len()) as u64).saturating_mul(ROOM_WORK);
        *work = work.saturating_add(room).saturating_add(chances.len() as u64);
        if *work > MAX_WORK {
            return Err(OutOfReach);
        }
        if ahead > 0 {
            self.chances.splice(..0, std::iter::repeat_n(0.0, ahead));
            self.first = first;
        }
        self.chances.resize(length, 0.0);
        for (sum, chance) in self.chances[start..].iter_mut().zip(chances) {
            *sum += chance * factor;
        }
        Ok(())
    }
}

#[derive(Default)]
struct Solver {
    /// By moment, count and node. Playing the earliest first lets plays meet before they go on.
    waiting: BTreeMap<((u32, i64), u64, usize), Dealt>,
    /// Each count at which the enemy can fall, with its chance.
    fell: BTreeMap<u64, f64>,
    /// The chance that it never does, if it can come to that.
    never: Option<f64>,
    unit_falls_at: Option<u64>,
    work: u64,
}

impl Solver {
    fn run(mut self, mut graph: Graph, bout: &Bout) -> Option<Counted> {
        let start = Dealt { first: 0, chances: vec![1.0], least: 0, most: 0 };
        self.waiting.insert((graph.nodes[0].moment, 0, 0), start);
        let (mut played, mut is_bounded) = (0_u64, true);
        while let Some(((_, count, node), mut dealt)) = self.waiting.pop_first() {
            dealt.trim();
            let chance: f64 = dealt.chances.iter().sum();
            if self.play_on(&mut graph, node, count, &dealt).is_err() {
                if chance + self.chance_waiting() > NEGLIGIBLE {
                    return None;
                }
                is_bounded = false;
                break;
            }
            played += 1;
            if played >= 16 && played.is_power_of_two() {
                self.give_up_on(&graph.hopeless());
                if self.chance_waiting() < NEGLIGIBLE {
                    graph.wind_down();
                    if graph.has_idle_loop() {
                        is_bounded = false;
                        break;
                    }
                }
            }
        }
        let is_bounded = is_bounded && self.never.is_none();
        let never = self.never.filter(|chance| *chance > NEGLIGIBLE).unwrap_or(0.0);
        let count = match self.fell.first_key_value() {
            None if self.waiting.is_empty() => Count::Never,
            Some((&only, _)) if self.fell.len() == 1 && is_bounded => {
                Count::certain(only, bout.kind)
            }
            Some(_) if self.fell.values().any(|chance| *chance > 0.0) => {
                Count::Varies(Spread::new(bout.kind, &self.fell, is_bounded, never).into())
            }
            None | Some(_) => return None,
        };
        Some(Counted { count, unit_falls_at: self.unit_falls_at })
    }

    fn chance_waiting(&self) -> f64 {
        self.waiting.values().flat_map(|dealt| &dealt.chances).sum()
    }

    fn give_up_on(&mut self, hopeless: &[bool]) {
        for (_, dealt) in self.waiting.extract_if(.., |(.., node), _| hopeless[*node]) {
            *self.never.get_or_insert(0.0) += dealt.chances.iter().sum::<f64>();
        }
    }

    fn play_on(
        &mut self,
        graph: &mut Graph,
        node: usize,
        count: u64,
        dealt: &Dealt,
    ) -> Result<(), OutOfReach> {
        graph.expand(node)?;
        let hp = graph.nodes[node].hp;
        for (step, chance) in graph.nodes[node].steps.iter().flatten() {
            self.work += STEP_WORK;
            if self.work > MAX_WORK {
                return Err(OutOfReach);
            }
            let lost = self.fell_within(step, *chance, hp, count, dealt);
            if dealt.least >= hp - lost {
                continue;
            }
            let (left, count) = (dealt.below(hp - lost), count + step.count);
            let chance_left = || left.iter().sum::<f64>() * chance;
            match step.next {
                Next::Fell => *self.fell.entry(count).or_default() += chance_left(),
                Next::Never => *self.never.get_or_insert(0.0) += chance_left(),
                Next::Node(next) => {
                    // Once the most has felled the enemy, nothing that goes on can do so sooner.
                    let most = if dealt.most < hp - lost { dealt.most } else { dealt.least };
                    let (least, most) = (dealt.least + lost, most + lost);
                    let fresh = || Dealt { first: 0, chances: Vec::new(), least, most };
                    let sum = self
                        .waiting
                        .entry((graph.nodes[next].moment, count, next))
                        .or_insert_with(fresh);
                    (sum.least, sum.most) = (sum.least.min(least), sum.most.max(most));
                    sum.add(dealt.first.saturating_add(lost), left, *chance, &mut self.work)?;
                }
            }
        }
        Ok(())
    }

    /// Notes the falls that come of a step's losses, and gives the HP that the whole step takes.
    fn fell_within(&mut self, step: &Step, chance: f64, hp: i64, count: u64, dealt: &Dealt) -> i64 {
        if let Some(at) =
            step.unit_falls.filter(|at| dealt.least < hp - at.lost).map(|at| count + at.count)
        {
            self.unit_falls_at = Some(self.unit_falls_at.map_or(at, |known| known.min(at)));
        }
        let mut before = 0;
        for loss in &step.losses {
            let felled = hp - loss.lost..hp - before;
            let chances = &dealt.below(felled.end)[dealt.below(felled.start).len()..];
            let sum: f64 = chances.iter().sum();
            self.work += chances.len() as u64;
            if sum > 0.0 || felled.contains(&dealt.least) || felled.contains(&dealt.most) {
                *self.fell.entry(count + loss.count).or_default() += sum * chance;
            }
            before = loss.lost;
        }
        before
    }
}
