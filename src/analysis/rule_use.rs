//! How often each of an actor's rules is reached and passed over a run, and what blocks it.

use std::collections::HashMap;
use std::sync::Arc;

use super::run::{Tally, play_all};
use super::{Progress, Run, Stopped};
use crate::battle::{Blocker, Detail, Event, MoveId, Observer, Outcome, Reason, Rules, State};
use crate::project::model::{At, Brain, Otherwise};
use crate::project::{Id, Key, Node, Place, Project};

/// What stopped a rule.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Obstacle {
    /// This part of a condition didn't hold.
    Condition(Arc<str>),
    /// Something else, in words, such as `it is cooling down`.
    Other(String),
}

/// The counts of one rule, or one entry of a table.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RuleCounts {
    /// How often it was tried. An entry is also reached when it is left out of a draw.
    pub reached: u64,
    /// How often it made the choice.
    pub chose: u64,
    blocked: HashMap<Obstacle, u64>,
}

impl RuleCounts {
    /// How often its own condition held, or its move was available.
    pub fn passed(&self) -> u64 {
        self.reached - self.blocked.values().sum::<u64>()
    }

    /// What blocked it most, and how often.
    pub fn most_blocked_by(&self) -> Option<(&Obstacle, u64)> {
        let counted = self.blocked.iter().map(|(obstacle, count)| (obstacle, *count));
        counted.min_by_key(|&(obstacle, count)| (std::cmp::Reverse(count), obstacle))
    }
}

/// What the brains of one kind of actor did over a run.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RuleUse {
    /// How many battles were played.
    pub battles: u64,
    /// By place, the rules and entries that were reached.
    pub rules: HashMap<Place, RuleCounts>,
    /// How often each move was used.
    pub moves: HashMap<Id, u64>,
}

impl RuleUse {
    /// A count as a mean for each battle.
    pub fn per_battle(&self, count: u64) -> f64 {
        count as f64 / self.battles.max(1) as f64
    }
}

/// Plays `run`, and counts the decisions of every actor of the kind `actor`.
pub fn rule_use(
    project: &Project,
    encounter: &str,
    actor: &str,
    run: &Run,
    progress: &Progress,
) -> Result<RuleUse, Stopped> {
    let rules = &Rules::compile(project, encounter)?;
    let empty = || Counter {
        project,
        rules,
        actor,
        open: Vec::new(),
        closed: Vec::new(),
        counts: RuleUse::default(),
    };
    Ok(play_all(rules, run, progress, empty)?.counts)
}

/// One try of one rule.
struct Attempt {
    place: Place,
    chose: bool,
    has_gone_deeper: bool,
    /// The parts of conditions that failed, each with the field that holds it.
    failed: Vec<(Place, Arc<str>)>,
    unavailable: Vec<(MoveId, Blocker)>,
}

struct Counter<'a> {
    project: &'a Project,
    rules: &'a Rules,
    actor: &'a str,
    open: Vec<Attempt>,
    /// The attempts of the latest decision. Whose it was shows only once it is acted on.
    closed: Vec<Attempt>,
    counts: RuleUse,
}

impl Counter<'_> {
    fn count(&mut self, place: &Place, chose: bool, obstacle: Option<Obstacle>) {
        let counts = self.counts.rules.entry(place.clone()).or_default();
        counts.reached += 1;
        counts.chose += u64::from(chose);
        if let Some(obstacle) = obstacle {
            *counts.blocked.entry(obstacle).or_default() += 1;
        }
    }

    fn count_attempt(&mut self, attempt: &Attempt) {
        let obstacle = match self.project.get(&attempt.place) {
            Some(Node::Choice("With" | "Each", _)) if !attempt.has_gone_deeper => {
                Some(Obstacle::Other("there is no one to find".into()))
            }
            Some(Node::Choice("If", _)) => failed_condition(attempt, &attempt.place),
            Some(Node::Choice("Use", _) | Node::Record(_)) => {
                failed_condition(attempt, &attempt.place).or_else(|| {
                    attempt.unavailable.first().map(|&found| self.explain(attempt, found))
                })
            }
            _ => None,
        };
        self.count(&attempt.place, attempt.chose, obstacle);
        self.count_left_out(attempt);
    }

    /// A table tests its entries before the draw, and never tries those that it leaves out.
    fn count_left_out(&mut self, attempt: &Attempt) {
        let [Key::Name(section), Key::Name(id)] = attempt.place.keys() else { return };
        let tables = &self.project.model().tables;
        let Some(table) = tables.get(id).filter(|_| &**section == "tables") else { return };
        let rules = self.rules;
        let blocker = |id: &Id| {
            attempt.unavailable.iter().find(|(found, _)| rules.move_label(*found).id == *id)
        };
        let blocker_of = |rule: &At<Brain>| match &*rule.value {
            Brain::Use { id } => blocker(&id.id),
            _ => None,
        };
        for (id, entry) in table.iter() {
            let can_be_left_out = match &entry.otherwise {
                Otherwise::LeaveOut => true,
                Otherwise::Instead { rule } => blocker_of(rule).is_some(),
                Otherwise::FallThrough | Otherwise::Redraw { .. } => false,
            };
            let obstacle = failed_condition(attempt, &entry.place).or_else(|| {
                let found = entry.then.as_ref().map_or_else(|| blocker(id), blocker_of);
                found.map(|&found| self.explain(attempt, found))
            });
            if can_be_left_out && obstacle.is_some() {
                self.count(&entry.place, false, obstacle);
            }
        }
    }

    fn explain(&self, attempt: &Attempt, (id, blocker): (MoveId, Blocker)) -> Obstacle {
        failed_condition(attempt, &self.rules.move_label(id).place)
            .unwrap_or_else(|| Obstacle::Other(self.rules.describe(blocker)))
    }
}

/// The part that failed of a condition that is a field of `owner`.
fn failed_condition(attempt: &Attempt, owner: &Place) -> Option<Obstacle> {
    let is_own =
        |place: &Place| place.is_within(owner) && place.keys().len() == owner.keys().len() + 1;
    let (_, text) = attempt.failed.iter().find(|(place, _)| is_own(place))?;
    Some(Obstacle::Condition(text.clone()))
}

impl Observer for Counter<'_> {
    fn detail(&self) -> Detail {
        Detail::Reasons
    }

    fn event(&mut self, event: &Event<'_>, state: &State) {
        let (actor, used) = match *event {
            Event::Used { actor, id, .. } => (actor, Some(id)),
            Event::Idled { actor, .. } | Event::Planned { actor, .. } => (actor, None),
            _ => return,
        };
        if &*self.rules.kind(state.kind(actor)).id != self.actor {
            return;
        }
        if let Some(id) = used {
            *self.counts.moves.entry(self.rules.move_label(id).id.clone()).or_default() += 1;
        }
        if event.is_decision() {
            std::mem::take(&mut self.closed).iter().for_each(|tried| self.count_attempt(tried));
        }
    }

    fn reason(&mut self, reason: Reason) {
        match (reason, self.open.last_mut()) {
            (Reason::Trying { place, .. }, outer) => {
                match outer {
                    Some(outer) => outer.has_gone_deeper = true,
                    None => self.closed.clear(),
                }
                self.open.push(Attempt {
                    place,
                    chose: false,
                    has_gone_deeper: false,
                    failed: Vec::new(),
                    unavailable: Vec::new(),
                });
            }
            (Reason::Tried { chose, .. }, _) => {
                self.closed.extend(self.open.pop().map(|attempt| Attempt { chose, ..attempt }));
            }
            (Reason::Checked { working, passed: false }, Some(attempt)) => {
                attempt.failed.push((working.place, working.text));
            }
            (Reason::Unavailable { id, blocker, .. }, Some(attempt)) => {
                attempt.unavailable.push((id, blocker));
            }
            _ => {}
        }
    }
}

impl Tally for Counter<'_> {
    fn finish(&mut self, _: u64, _: Outcome, _: &State) {
        // A rule's effects can end the battle before the rule has.
        self.open.clear();
        self.counts.battles += 1;
    }

    fn merge(&mut self, later: Self) {
        self.counts.battles += later.counts.battles;
        for (id, uses) in later.counts.moves {
            *self.counts.moves.entry(id).or_default() += uses;
        }
        for (place, more) in later.counts.rules {
            let own = self.counts.rules.entry(place).or_default();
            own.reached += more.reached;
            own.chose += more.chose;
            for (obstacle, count) in more.blocked {
                *own.blocked.entry(obstacle).or_default() += count;
            }
        }
    }
}
