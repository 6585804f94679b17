//! Branches: a recorded battle, changed at one of its decisions and played on.

use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};

use super::script::Script;
use super::{Exact, Happening, Replay, Unplayable};
use crate::analysis::Position;
use crate::battle::{Battle, Seeded, State};
use crate::formula::Number;
use crate::project::{Id, Place, Problem};

/// What to change just before a decision.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct WhatIf {
    /// The move to use. The brain isn't asked then, so its counters and sequences stay as they are.
    pub forced_move: Option<Id>,
    /// The label of the actor to aim that move at, in place of the one that it would pick.
    pub forced_target: Option<String>,
    /// Stats, counters, pools and statuses to set, by keys such as `rat#2.hp`.
    pub state: Vec<(String, Exact)>,
    /// The project's values from here on, by path. Actors who have entered keep their stats.
    pub values: Vec<(String, String)>,
}

impl WhatIf {
    /// Forces a move, at a target if one is given.
    pub fn forcing(self, id: &str, target: Option<&str>) -> Self {
        Self { forced_move: Some(id.into()), forced_target: target.map(str::to_owned), ..self }
    }

    /// Sets a part of the battle's state. A status's value is its time left.
    pub fn with_state(mut self, key: &str, value: Number) -> Self {
        self.state.push((key.to_owned(), Exact(value)));
        self
    }

    /// Sets a value of the project.
    pub fn with_value(mut self, path: &str, text: &str) -> Self {
        self.values.push((path.to_owned(), text.to_owned()));
        self
    }
}

/// Where a branch leaves the battle that it was made from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Fork {
    /// How many decisions come before it.
    pub decision: usize,
    /// The label of the actor who is about to decide.
    pub actor: String,
    /// What is changed.
    pub what_if: WhatIf,
}

/// A move that an actor's brain knows, at one decision.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveOption {
    /// The move.
    pub id: Id,
    /// What keeps it from being used, in words.
    pub blocked: Option<String>,
    /// Those of the cast at whom it can be aimed. It is empty if the move leaves no such choice.
    pub targets: Vec<usize>,
}

impl Replay {
    /// The what-ifs that make it a branch, in order. A battle as its seed gives it has none.
    pub fn forks(&self) -> &[Fork] {
        &self.body.forks
    }

    /// The frame at which its last what-if takes effect.
    pub fn fork_frame(&self) -> Option<usize> {
        self.index.forks.last().copied()
    }

    /// The frames that are decisions, in order.
    pub fn decisions(&self) -> &[usize] {
        &self.index.decisions
    }

    /// The decision that `frame` is or follows from, or else the first one.
    pub fn decision_at(&self, frame: usize) -> Option<usize> {
        self.decisions().get(self.decision_number(frame)).copied()
    }

    fn decision_number(&self, frame: usize) -> usize {
        // A fork belongs to the decision that it comes before.
        let is_fork = self.frames().get(frame).is_some_and(|it| it.happening == Happening::Forked);
        let reached = self.decisions().partition_point(|&at| at <= frame);
        (reached + usize::from(is_fork)).min(self.decisions().len()).saturating_sub(1)
    }

    /// The forks that lead up to the decision at `frame`, and one there that changes nothing yet.
    fn forks_up_to(&self, frame: usize) -> Result<Vec<Fork>, Unplayable> {
        let decision = self.decision_number(frame);
        let agent =
            self.decisions().get(decision).and_then(|&at| self.frames()[at].happening.agent());
        let agent = agent.ok_or_else(|| refusal("nobody decides anything in this battle"))?;
        let actor = self.cast()[agent].label.clone();
        // A what-if that felled its actor has left the same decision to another.
        let is_earlier = |fork: &&Fork| {
            fork.decision < decision || fork.decision == decision && fork.actor != actor
        };
        let mut forks: Vec<Fork> = self.forks().iter().take_while(is_earlier).cloned().collect();
        forks.push(Fork { decision, actor, what_if: WhatIf::default() });
        Ok(forks)
    }

    /// The moves that could be forced at the [decision](Self::decision_at) of `frame`, once the
    /// other changes of `what_if` are made.
    pub fn options(&self, frame: usize, what_if: &WhatIf) -> Result<Vec<MoveOption>, Unplayable> {
        let unforced = WhatIf { forced_move: None, forced_target: None, ..what_if.clone() };
        let script = self.script_with(frame, &unforced)?.1;
        let Position { rules, mut state } = script.around_last_fork()?.1;
        let (mut chance, mut nobody) = (Seeded::new(self.seed()), ());
        let mut battle = Battle::new(rules, &mut state, &mut chance, &mut nobody);
        let options = battle.repertoire().into_iter().map(|id| {
            let (possible, mut targets) = (battle.possible_targets(id)?, Vec::new());
            for &target in &possible {
                if battle.blocker(id, Some(target))?.is_none() {
                    targets.push(battle.state().position(target));
                }
            }
            let blocker = if targets.is_empty() { battle.blocker(id, None)? } else { None };
            let blocked = blocker.map(|blocker| rules.describe(blocker));
            Ok(MoveOption { id: rules.move_label(id).id.clone(), blocked, targets })
        });
        options.collect()
    }

    /// The same battle up to the [decision](Self::decision_at) of `frame`, and from there on as
    /// `what_if` and the same seed make it. What-ifs at that decision or later are dropped.
    pub fn branch(&self, frame: usize, what_if: &WhatIf) -> Result<Self, Unplayable> {
        let (forks, script) = self.script_with(frame, what_if)?;
        // A what-if that can't be made is refused, and not recorded as a fault.
        script.around_last_fork()?;
        let mut branch = self.played_with(&self.own_project()?, &forks)?;
        let shared = branch.fork_frame().unwrap_or(0);
        branch.notes = self.notes().iter().filter(|note| note.frame < shared).cloned().collect();
        Ok(branch)
    }

    /// The battle that a branch's last what-if was made in. Any other replay gives itself.
    pub fn original(&self) -> Result<Self, Unplayable> {
        let Some((_, earlier)) = self.forks().split_last() else { return Ok(self.clone()) };
        Ok(self.played_with(&self.verified_project()?, earlier)?)
    }

    fn script_with(
        &self,
        frame: usize,
        what_if: &WhatIf,
    ) -> Result<(Vec<Fork>, Script), Unplayable> {
        let (project, mut forks) = (self.verified_project()?, self.forks_up_to(frame)?);
        if let Some(fork) = forks.last_mut() {
            fork.what_if = what_if.clone();
        }
        let script = Script::new(&project, self.encounter(), self.seed(), &forks)?;
        Ok((forks, script))
    }
}

impl Script {
    /// The battle just before its last fork, and just after.
    pub(super) fn around_last_fork(&self) -> Result<(Position<'_>, Position<'_>), Unplayable> {
        let (mut state, mut before) = (State::new(self.opening_rules()), None);
        let last = self.forks().len();
        let number = self.forks().last().map(|fork| fork.decision);
        self.play(&mut state, &mut (), |turn| {
            if turn.forks == last {
                return ControlFlow::Break(());
            }
            if Some(turn.number) == number {
                before = Some(Position { rules: turn.rules, state: turn.state.clone() });
            }
            ControlFlow::Continue(())
        })?;
        let before = before.ok_or_else(|| refusal("the battle ends before its what-if"))?;
        Ok((before, Position { rules: self.closing_rules(), state }))
    }
}

pub(super) fn refusal(message: &str) -> Unplayable {
    Unplayable::Stopped(Problem::error(&Place::root(), message).into())
}
