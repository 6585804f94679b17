//! The states of one cell, and every way in which a step leads from one to another.

use foldhash::fast::RandomState;
use indexmap::{IndexMap, IndexSet};
use smallvec::SmallVec;

use super::Bout;
use super::toll::Mark;
use crate::battle::{Battle, Effort, Outcome, Packed, Packer, Paths, State};

/// How the enemy's HP is kept.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Hp {
    /// As part of each state, which suits any rule.
    InStates,
    /// Apart from the states, in which the enemy stays whole. One step then serves for every HP, but
    /// only while nothing depends on it.
    Apart,
}

/// The cell can't be solved this way.
pub(super) struct OutOfReach;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Step {
    /// With HP apart, each of the enemy's losses.
    pub losses: SmallVec<[Mark; 2]>,
    pub unit_falls: Option<Mark>,
    pub count: u64,
    pub next: Next,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Next {
    Node(usize),
    Fell,
    Never,
}

pub(super) struct Node {
    /// The round and the time.
    pub moment: (u32, i64),
    pub hp: i64,
    /// Each step with its chance, once they have been played.
    pub steps: Option<Vec<(Step, f64)>>,
}

/// It starts with node 0, which is before the opening.
pub(super) struct Graph<'a> {
    bout: &'a Bout<'a>,
    hp: Hp,
    packer: Packer,
    states: IndexSet<Packed, RandomState>,
    pub nodes: Vec<Node>,
    scratch: State,
    paths_played: u64,
    most_paths: u64,
}

impl<'a> Graph<'a> {
    pub fn new(bout: &'a Bout<'a>, hp: Hp, most_paths: u64) -> Self {
        let mut opened = State::new(bout.rules);
        // Any state will do to pack against, and one that has its actors packs best.
        _ = bout.step(&mut Battle::new(bout.rules, &mut opened, &mut Paths::default(), &mut ()));
        let (packer, scratch) = (Packer::like(&opened), State::new(bout.rules));
        let (states, nodes) = Default::default();
        let mut graph =
            Self { bout, hp, packer, states, nodes, scratch, paths_played: 0, most_paths };
        graph.keep_scratch(i64::MAX);
        graph
    }

    /// Allows about as many more paths as have been played.
    pub fn wind_down(&mut self) {
        self.most_paths = self.most_paths.min(2 * self.paths_played + 1_000);
    }

    fn keep_scratch(&mut self, hp: i64) -> usize {
        let (node, is_new) =
            self.states.insert_full(self.packer.pack(self.bout.rules, &mut self.scratch));
        if is_new {
            let moment = (self.scratch.round(), self.scratch.microseconds());
            self.nodes.push(Node { moment, hp, steps: None });
        }
        node
    }

    /// Plays every step from a node, unless that has been done.
    pub fn expand(&mut self, node: usize) -> Result<(), OutOfReach> {
        if self.nodes[node].steps.is_some() {
            return Ok(());
        }
        let (mut paths, mut steps) = (Paths::default(), IndexMap::<_, f64, RandomState>::default());
        loop {
            let step = self.play(node, &mut paths)?;
            let chance =
                paths.odds().fold(1.0, |all, (hits, total)| all * hits as f64 / total as f64);
            *steps.entry(step).or_default() += chance;
            self.paths_played += 1;
            if self.paths_played.max(paths.breadth()) > self.most_paths {
                return Err(OutOfReach);
            }
            if !paths.turn() {
                self.nodes[node].steps = Some(steps.into_iter().collect());
                return Ok(());
            }
        }
    }

    fn play(&mut self, node: usize, paths: &mut Paths) -> Result<Step, OutOfReach> {
        let (bout, enemy, whole) = (self.bout, self.bout.pair[1], self.nodes[node].hp);
        self.packer.unpack(&self.states[node], &mut self.scratch);
        self.scratch.effort = Effort::NONE;
        let is_apart = self.hp == Hp::Apart && Bout::is_open(&self.scratch);
        let mut toll = bout.toll(&self.scratch);
        toll.losses = is_apart.then(SmallVec::new);
        let mut battle = Battle::new(bout.rules, &mut self.scratch, paths, &mut toll);
        if is_apart {
            battle.watch_hp_of(enemy);
        }
        // Sampling finds a fault again, if it is likely enough to matter.
        if bout.step(&mut battle).is_err() || is_apart && !battle.is_hp_unread() {
            return Err(OutOfReach);
        }
        drop(battle);
        let end = toll.mark(&self.scratch);
        if is_apart && self.scratch.hp(enemy) != whole - end.lost {
            return Err(OutOfReach);
        }
        let (count, next) = match self.scratch.outcome() {
            _ if !self.scratch.is_standing(enemy) => (toll.enemy_fell_at, Next::Fell),
            Some(Outcome::Win | Outcome::Loss) => (end.count, Next::Never),
            Some(Outcome::Draw) => return Err(OutOfReach),
            None => {
                if is_apart {
                    self.scratch.put_hp(enemy, whole);
                }
                (end.count, Next::Node(self.keep_scratch(self.scratch.hp(enemy))))
            }
        };
        let unit_falls =
            toll.unit_fell.map(|at| Mark { lost: at.lost * i64::from(is_apart), ..at });
        Ok(Step { losses: toll.losses.unwrap_or_default(), unit_falls, count, next })
    }

    /// Each step that has been played, leads to a node and takes no HP that is kept apart.
    fn idle_steps(&self) -> impl Iterator<Item = (usize, usize)> {
        let steps = self.nodes.iter().enumerate().flat_map(|(from, node)| {
            node.steps.iter().flatten().map(move |(step, _)| (from, step))
        });
        steps.filter_map(|(from, step)| match step.next {
            Next::Node(to) if step.losses.is_empty() => Some((from, to)),
            Next::Node(_) | Next::Fell | Next::Never => None,
        })
    }

    fn idle_sources(&self) -> Vec<Vec<usize>> {
        let mut sources = vec![Vec::new(); self.nodes.len()];
        self.idle_steps().for_each(|(from, to)| sources[to].push(from));
        sources
    }

    /// For each node, whether it is proven that nothing from there on can fell the enemy.
    pub fn hopeless(&self) -> Vec<bool> {
        let is_idle = |(step, _): &(Step, f64)| step.losses.is_empty() && step.next != Next::Fell;
        let all_idle = |node: &Node| node.steps.as_ref().is_some_and(|it| it.iter().all(is_idle));
        let (mut hopeless, sources) =
            (Vec::from_iter(self.nodes.iter().map(all_idle)), self.idle_sources());
        let mut hopeful = Vec::from_iter((0..hopeless.len()).filter(|&node| !hopeless[node]));
        while let Some(node) = hopeful.pop() {
            hopeful.extend(sources[node].iter().filter(|&&it| std::mem::take(&mut hopeless[it])));
        }
        hopeless
    }

    /// Whether steps can come round to where they were, with the enemy no weaker.
    pub fn has_idle_loop(&self) -> bool {
        let (mut ways_on, sources) = (vec![0_usize; self.nodes.len()], self.idle_sources());
        self.idle_steps().for_each(|(from, _)| ways_on[from] += 1);
        let mut dead_ends = Vec::from_iter((0..ways_on.len()).filter(|&node| ways_on[node] == 0));
        while let Some(node) = dead_ends.pop() {
            for &source in &sources[node] {
                ways_on[source] -= 1;
                dead_ends.extend((ways_on[source] == 0).then_some(source));
            }
        }
        ways_on.iter().any(|&ways| ways > 0)
    }
}
