//! Plays a battle from its seed, with the what-ifs of a branch applied at their decisions.

use std::cell::Cell;
use std::ops::ControlFlow;

use super::{Fork, WhatIf};
use crate::battle::{
    ActorId, Adjustment, Battle, Decision, Detail, Event, Fault, Observer, Problems, Reason, Rules,
    Seeded, State,
};
use crate::formula::unknown;
use crate::project::{Place, Problem, Project};

/// All that fixes a battle or a branch, compiled.
pub(super) struct Script {
    seed: u64,
    /// Those at the start, and then those from each fork on.
    rules: Vec<Rules>,
    forks: Vec<Fork>,
}

/// An open turn, before its decision.
pub(super) struct Turn<'a, 's> {
    /// How many decisions have come before it.
    pub number: usize,
    /// How many forks have been passed. A turn with a fork is shown before it, and again after it.
    pub forks: usize,
    pub rules: &'a Rules,
    pub state: &'s State,
}

/// Watches a battle and its forks.
pub(super) trait Audience<'a>: Observer {
    /// A fork comes next, and these rules hold from now on.
    fn forking(&mut self, _fork: &Fork, _rules: &'a Rules, _state: &State) {}

    /// The fork's changes have been made.
    fn forked(&mut self, _state: &State) {}
}

impl Audience<'_> for () {}

impl Script {
    pub fn new(
        project: &Project,
        encounter: &str,
        seed: u64,
        forks: &[Fork],
    ) -> Result<Self, Problems> {
        let compile = if forks.is_empty() { Rules::compile } else { Rules::compile_whole };
        let (mut project, mut rules) = (project.clone(), vec![compile(project, encounter)?]);
        for Fork { what_if, .. } in forks {
            for (path, value) in &what_if.values {
                project = project.with_value(path, value)?;
            }
            let next = compile(&project, encounter)?;
            if !next.has_layout_of(&rules[0]) {
                let paths: Vec<&str> = what_if.values.iter().map(|(path, _)| &**path).collect();
                let message = format!(
                    "{} can't be changed in the middle of a battle: the change decides which \
                     moves, statuses or actors the battle can reach. Change the project, and play \
                     the seed on it",
                    paths.join(", ")
                );
                return Err(Problem::error(&Place::root(), message).into());
            }
            rules.push(next);
        }
        Ok(Self { seed, rules, forks: forks.to_vec() })
    }

    pub fn opening_rules(&self) -> &Rules {
        &self.rules[0]
    }

    pub fn closing_rules(&self) -> &Rules {
        &self.rules[self.forks.len()]
    }

    pub fn forks(&self) -> &[Fork] {
        &self.forks
    }

    /// Plays until the battle ends or `visit` breaks off.
    pub fn play<'a>(
        &'a self,
        state: &mut State,
        audience: &mut impl Audience<'a>,
        mut visit: impl FnMut(Turn<'a, '_>) -> ControlFlow<()>,
    ) -> Result<(), Fault> {
        let (mut chance, decisions) = (Seeded::new(self.seed), Cell::new(0));
        for (passed, rules) in self.rules.iter().enumerate() {
            let next = self.forks.get(passed);
            let mut counter = Counter { audience, decisions: &decisions };
            let mut battle = Battle::new(rules, state, &mut chance, &mut counter);
            let (fork, actor) = loop {
                let Some(actor) = battle.advance()? else {
                    if battle.state().outcome().is_some() {
                        return Ok(());
                    }
                    continue;
                };
                let (number, state) = (decisions.get(), battle.state());
                if visit(Turn { number, forks: passed, rules, state }).is_break() {
                    return Ok(());
                }
                match next {
                    Some(fork)
                        if fork.decision == number && fork.actor == state.label(rules, actor) =>
                    {
                        break (fork, actor);
                    }
                    _ => battle.step()?,
                }
            };
            let rules = &self.rules[passed + 1];
            audience.forking(fork, rules, state);
            let mut battle = Battle::new(rules, state, &mut chance, audience);
            adjust(&mut battle, rules, &fork.what_if)?;
            audience.forked(state);
            if let Some(decision) = force(rules, state, self.seed, actor, &fork.what_if)? {
                state.force(decision);
            }
        }
        Ok(())
    }
}

fn refusal(message: String) -> Fault {
    Fault { place: Place::root(), actor: None, seed: None, message }
}

fn adjust(battle: &mut Battle<'_>, rules: &Rules, what_if: &WhatIf) -> Result<(), Fault> {
    what_if.state.iter().try_for_each(|(key, value)| {
        if key == "round" {
            return Err(refusal("a what-if can't change the round".to_owned()));
        }
        battle.adjust(&Adjustment::new(rules, key, &value.0).map_err(refusal)?)
    })
}

/// The decision that a what-if forces, if it forces one.
fn force(
    rules: &Rules,
    state: &State,
    seed: u64,
    actor: ActorId,
    what_if: &WhatIf,
) -> Result<Option<Decision>, Fault> {
    let Some(name) = &what_if.forced_move else { return Ok(None) };
    if state.outcome().is_some() || !state.is_standing(actor) {
        return Err(refusal(format!("`{name}` can't be used: the changes leave no turn for it")));
    }
    let known = rules.move_ids().map(|id| &*rules.move_label(id).id);
    let id = rules.find_move(name).ok_or_else(|| refusal(unknown("move", name, known)))?;
    let (mut copy, mut chance, mut nobody) = (state.clone(), Seeded::new(seed), ());
    let mut battle = Battle::new(rules, &mut copy, &mut chance, &mut nobody);
    let name = &rules.move_label(id).name;
    let mut target = None;
    if let Some(label) = &what_if.forced_target {
        let possible = battle.possible_targets(id)?;
        target = state.find(rules, label).filter(|found| possible.contains(found));
        if target.is_none() {
            return Err(refusal(format!("{name} can't be aimed at `{label}`")));
        }
    }
    match battle.blocker(id, target)? {
        Some(blocker) => {
            Err(refusal(format!("{name} isn't available: {}", rules.describe(blocker))))
        }
        None => Ok(Some(Decision::Use { id, target })),
    }
}

/// Counts the decisions on their way to an audience.
struct Counter<'a, A> {
    audience: &'a mut A,
    decisions: &'a Cell<usize>,
}

impl<A: Observer> Observer for Counter<'_, A> {
    fn detail(&self) -> Detail {
        self.audience.detail().max(Detail::Moves)
    }

    fn event(&mut self, event: &Event<'_>, state: &State) {
        if event.is_decision() {
            self.decisions.update(|count| count + 1);
        }
        self.audience.event(event, state);
    }

    fn reason(&mut self, reason: Reason) {
        self.audience.reason(reason);
    }
}
