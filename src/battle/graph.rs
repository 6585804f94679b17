//! The states that a battle can reach, and the chance of each step between them.
//!
//! Where no rule reads the round, states of different rounds are one. A step then only says whether
//! it starts the next round, and whoever walks the graph keeps count and applies the limit.

use std::ops::Range;

use indexmap::{IndexMap, IndexSet};

use super::{Battle, Decision, Effort, Fault, Outcome, Packed, Packer, Paths, Rules, State, Team};
use crate::project::model::Player;

/// The ways in which one step can go.
const MAX_PATHS_IN_STEP: u64 = 200_000;
/// What playing a step costs beyond its operations, and an operation, in cells copied.
const STEP_WORK: u64 = 400;
const OPERATION_WORK: u64 = 20;
const MAX_BYTES: usize = 600 << 20;

/// Why a battle has no exact answer.
#[derive(Debug)]
pub(crate) enum Unsolved {
    Cancelled,
    /// With the cause, in words.
    TooLarge(String),
    Fault(Fault),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Leads {
    To(u32),
    /// With the round or the microsecond of the end.
    Ends(Outcome, i64),
    Faults(u32),
}

#[derive(Clone, Copy)]
pub(crate) struct Step {
    pub chance: f64,
    pub leads: Leads,
    /// Which of the party's options it follows from, or 0.
    pub option: u32,
    /// Only where the round is forgotten.
    pub starts_round: bool,
}

#[derive(Clone)]
pub(crate) struct Node {
    /// Its round and its microsecond.
    pub moment: (u32, i64),
    /// The most that one of its steps takes.
    pub effort: Effort,
    /// They are empty until it is explored.
    steps: Range<u32>,
}

pub(crate) struct Graph {
    packer: Packer,
    keys: IndexSet<Packed, foldhash::fast::RandomState>,
    pub nodes: Vec<Node>,
    steps: Vec<Step>,
    pub faults: Vec<Fault>,
    /// The limit of rounds, if the round is forgotten.
    pub limit: Option<u32>,
    /// Whether each of the party's turns is a state, with steps for each option.
    has_options: bool,
    pub explored: u64,
    /// In cells copied. It stands for time, but is the same on every machine.
    work_left: u64,
    bytes: usize,
}

impl Graph {
    /// One that holds only the start, as node 0.
    pub fn new(rules: &Rules, has_options: bool, max_work: u64) -> Self {
        let mut opened = State::new(rules);
        // Any state will do to pack against, and one that has its actors packs best.
        _ = Battle::new(rules, &mut opened, &mut Paths::default(), &mut ()).step();
        let looks_ahead = !has_options && matches!(rules.player, Player::Greedy | Player::Skilled);
        let needs_round =
            rules.is_on_clock() || rules.reads_round || rules.stages().len() > 0 || looks_ahead;
        let mut graph = Self {
            packer: Packer::like(&opened),
            keys: Default::default(),
            nodes: Vec::new(),
            steps: Vec::new(),
            faults: Vec::new(),
            limit: (!needs_round).then_some(rules.turns.limit as u32),
            has_options,
            explored: 0,
            work_left: max_work,
            bytes: 0,
        };
        graph.add(rules, &mut State::new(rules));
        graph
    }

    pub fn steps(&self, node: u32) -> &[Step] {
        let Range { start, end } = self.nodes[node as usize].steps;
        &self.steps[start as usize..end as usize]
    }

    pub fn find(&self, rules: &Rules, mut state: State) -> Option<u32> {
        self.limit.inspect(|_| state.forget_round(rules));
        Some(self.keys.get_index_of(&self.packer.find(rules, state)?)? as u32)
    }

    /// Counts work and memory against the limits.
    pub fn spend(&mut self, work: u64, bytes: usize) -> Result<(), Unsolved> {
        (self.work_left, self.bytes) = (self.work_left.saturating_sub(work), self.bytes + bytes);
        if self.work_left > 0 && self.bytes + self.packer.bytes_held() <= MAX_BYTES {
            return Ok(());
        }
        Err(Unsolved::TooLarge(format!("it has too many states: over {}", self.nodes.len())))
    }

    fn add(&mut self, rules: &Rules, state: &mut State) -> u32 {
        self.limit.inspect(|_| state.forget_round(rules));
        let packed = self.packer.pack(rules, state);
        let size = packed.size() + size_of::<Node>();
        let (node, is_new) = self.keys.insert_full(packed);
        if is_new {
            let moment = (state.round(), state.microseconds());
            self.nodes.push(Node { moment, effort: Effort::NONE, steps: 0..0 });
            self.bytes += size;
        }
        node as u32
    }

    /// Plays one step from a node as if it had taken `effort` to get there, which may be too much.
    pub fn try_step(&self, rules: &Rules, node: u32, effort: Effort) -> Result<(), Fault> {
        let mut state = State::EMPTY;
        self.packer.unpack(&self.keys[node as usize], &mut state);
        state.effort = effort;
        Battle::new(rules, &mut state, &mut Paths::default(), &mut ()).step()
    }

    /// Finds a node's steps, unless they are known. Gives whether they are new.
    pub fn explore(&mut self, rules: &Rules, node: u32) -> Result<bool, Unsolved> {
        if !self.steps(node).is_empty() {
            return Ok(false);
        }
        let mut from = State::EMPTY;
        self.packer.unpack(&self.keys[node as usize], &mut from);
        from.effort = Effort::NONE;
        let options = match from.acting() {
            None => vec![None],
            Some(_) => {
                let (mut paths, mut nobody) = (Paths::default(), ());
                let options =
                    Battle::new(rules, &mut from, &mut paths, &mut nobody).asking(Battle::options);
                options.map_err(Unsolved::Fault)?.into_iter().flatten().map(Some).collect()
            }
        };
        let start = self.steps.len() as u32;
        for (option, decision) in (0..).zip(options) {
            let ways = self.walk(rules, node, &from, decision)?;
            self.spend(0, ways.len() * size_of::<Step>())?;
            let step =
                |((leads, starts_round), chance)| Step { chance, leads, option, starts_round };
            self.steps.extend(ways.into_iter().map(step));
        }
        self.nodes[node as usize].steps = start..self.steps.len() as u32;
        self.explored += 1;
        Ok(true)
    }

    /// Every way that one step can go, with its chance.
    fn walk(
        &mut self,
        rules: &Rules,
        node: u32,
        from: &State,
        decision: Option<Decision>,
    ) -> Result<IndexMap<(Leads, bool), f64, foldhash::fast::RandomState>, Unsolved> {
        let (mut paths, mut state, mut ways) =
            (Paths::default(), State::EMPTY, IndexMap::default());
        let thought = if self.has_options { 0 } else { rules.thought_per_turn() };
        for _ in 0..MAX_PATHS_IN_STEP {
            state.clone_from(from);
            let played = self.play(Battle::new(rules, &mut state, &mut paths, &mut ()), decision);
            let effort = &mut self.nodes[node as usize].effort;
            *effort = effort.most(state.effort);
            let work = STEP_WORK * (1 + thought) + OPERATION_WORK * state.effort.work();
            self.spend(work + state.size() as u64, 0)?;
            let starts_round = self.limit.is_some() && state.round > from.round;
            let leads = match (played, state.outcome()) {
                (Err(fault), _) => {
                    self.faults.push(fault);
                    self.spend(0, 8 * size_of::<Fault>())?;
                    Leads::Faults(self.faults.len() as u32 - 1)
                }
                (Ok(()), Some(outcome)) if rules.is_on_clock() => {
                    Leads::Ends(outcome, state.microseconds())
                }
                (Ok(()), Some(outcome)) => Leads::Ends(outcome, state.round().into()),
                (Ok(()), None) => Leads::To(self.add(rules, &mut state)),
            };
            let chance =
                paths.odds().fold(1.0, |all, (hits, total)| all * hits as f64 / total as f64);
            *ways.entry((leads, starts_round)).or_default() += chance;
            if !paths.turn() {
                return Ok(ways);
            }
        }
        let cause = format!("it has too many paths: one step can go over {MAX_PATHS_IN_STEP} ways");
        Err(Unsolved::TooLarge(cause))
    }

    fn play(&self, mut battle: Battle<'_>, decision: Option<Decision>) -> Result<(), Fault> {
        match decision {
            Some(decision) => battle.play_option(decision),
            None if !self.has_options => battle.step(),
            None => match battle.advance()? {
                Some(actor) if battle.state().team(actor) == Team::Enemies => battle.step(),
                _ => Ok(()),
            },
        }
    }
}
