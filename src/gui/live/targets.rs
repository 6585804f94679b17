//! Which targets the project misses, kept up to date as it is edited.

use std::collections::HashSet;

use super::FIRST_SEED;
use crate::analysis::{Checker, Run};
use crate::gui::jobs::{Job, Jobs, Outcome, Reporter};
use crate::project::{Id, Project};

/// As many as `check` starts with.
const MOST_BATTLES: u64 = 10_000;

type Question = Option<(Project, u64)>;
/// Each target that has been tested so far, and whether it is missed.
type Verdicts = Vec<(Id, bool)>;

#[derive(Default)]
pub struct MissedTargets {
    job: Job<Question, Verdicts>,
    /// A target keeps its last verdict until it has been tested again.
    missed: HashSet<Id>,
}

impl MissedTargets {
    /// While `is_held_back`, the cores are left to the live results.
    pub fn refresh(&mut self, jobs: &Jobs, written: &Project, battles: u64, is_held_back: bool) {
        let targets = &written.model().targets;
        let question = (written.clone(), battles.min(MOST_BATTLES));
        self.job.ask(jobs, Some(question).filter(|_| !is_held_back && !targets.is_empty()), test);
        for (id, is_missed) in self.job.value().into_iter().flatten() {
            _ = if *is_missed { self.missed.insert(id.clone()) } else { self.missed.remove(id) };
        }
        self.missed.retain(|id| targets.contains_key(id));
    }

    pub fn count(&self) -> usize {
        self.missed.len()
    }
}

fn test(question: &Question, reporter: &Reporter<Verdicts>) -> Outcome<Verdicts> {
    let Some((project, battles)) = question else { return Ok(Vec::new()) };
    let (run, mut verdicts) = (Run::new(FIRST_SEED, *battles), Vec::new());
    let mut checker = Checker::new(project, &run, reporter.progress());
    let mut targets = Vec::from_iter(project.model().targets.iter());
    targets.sort_by_key(|(_, target)| target.goal.value.is_on_battles());
    for (id, _) in targets {
        // One that can't be tested is among the problems.
        let is_missed = checker.test(id).is_ok_and(|result| !result.is_met);
        if reporter.progress().is_cancelled() {
            return Err(String::new());
        }
        verdicts.push((id.clone(), is_missed));
        reporter.so_far(|| verdicts.clone());
    }
    Ok(verdicts)
}
