//! What is kept up to date about the open project, whichever view is shown: its problems, its
//! fixed values, and a run of battles.

mod facts;
mod run;

pub use facts::{Facts, describe};
pub use run::{FIRST_SEED, Figures, HpOverTime, Played, Request, next_part};

use facts::PlottedCurves;

use super::jobs::{Answer, Job, Jobs};
use crate::project::model::Order;
use crate::project::{Id, Place, Problem, Project};

pub struct Live {
    /// The encounter that is played. There is none only if the project has none.
    pub encounter: Option<Id>,
    /// The variant that is played, if any.
    pub variant: Option<Id>,
    /// The project that the results are held against, as it was when it was pinned.
    pub baseline: Option<Project>,
    /// How many battles to play in the end.
    pub battles: u64,
    /// The project and the variant from which `varied` was made.
    varied_from: (Project, Option<Id>),
    varied: Result<Project, Problem>,
    facts: Job<Project, Facts>,
    saved_curves: Job<Project, PlottedCurves>,
    run: Job<Request, Played>,
}

/// The project with a variant's values set, or as it is with none.
pub fn vary(project: &Project, variant: Option<&Id>) -> Result<Project, Problem> {
    variant.map_or_else(|| Ok(project.clone()), |id| project.with_variant(id))
}

impl Live {
    pub fn new(project: &Project) -> Self {
        // A battle on a clock has tens of times the events of one in rounds.
        let is_on_clock = matches!(project.model().turns.order, Order::Clock { .. });
        let battles = if is_on_clock { 200 } else { 10_000 };
        // A debug build, as in tests, is slower by about as much.
        let battles = if cfg!(debug_assertions) { battles / 20 } else { battles };
        Self {
            encounter: None,
            variant: None,
            baseline: None,
            battles,
            varied_from: (project.clone(), None),
            varied: Ok(project.clone()),
            facts: Job::default(),
            saved_curves: Job::default(),
            run: Job::default(),
        }
    }

    /// Catches up with `project`. However many edits a frame makes, the work restarts once.
    pub fn refresh(&mut self, jobs: &Jobs, project: &Project) {
        self.facts.ask(jobs, project.clone(), |project, _| Ok(Facts::of(project)));
        let encounters = &project.model().encounters;
        self.encounter = (self.encounter.take().filter(|id| encounters.contains_key(id)))
            .or_else(|| encounters.keys().next().cloned());
        self.variant.take_if(|id| !project.model().variants.contains_key(id));
        let wanted = (project.clone(), self.variant.clone());
        if self.varied_from != wanted {
            self.varied = vary(project, self.variant.as_ref());
            self.varied_from = wanted;
        }
        match self.encounter.clone() {
            Some(encounter) => self.run.ask(
                jobs,
                Request {
                    project: self.varied().cloned().map_err(Clone::clone),
                    baseline: self.baseline.clone(),
                    encounter,
                    variant: self.variant.clone(),
                    battles: self.battles,
                },
                run::play,
            ),
            None => self.run = Job::default(),
        }
    }

    /// The project as it is played, with the picked variant set, or what is wrong with that variant.
    pub fn varied(&self) -> Result<&Project, &Problem> {
        self.varied.as_ref()
    }

    /// Catches up with the project as it was last saved.
    pub fn follow_saved(&mut self, jobs: &Jobs, saved: &Project) {
        self.saved_curves.ask(jobs, saved.clone(), |project, _| Ok(facts::plot_curves(project)));
    }

    pub fn saved_curves(&self) -> Option<&PlottedCurves> {
        self.saved_curves.value()
    }

    pub fn facts(&self) -> Option<&Facts> {
        self.facts.value()
    }

    /// Why there are no facts, if working them out failed.
    pub fn fault(&self) -> Option<&String> {
        self.facts.answer()?.outcome.as_ref().err()
    }

    pub fn problems(&self) -> &[Problem] {
        self.facts().map_or(&[], |facts| &facts.problems)
    }

    /// The description of the entry at `place`, with its numbers filled in.
    pub fn description(&self, place: &Place) -> &str {
        self.facts().and_then(|facts| facts.descriptions.get(place)).map_or("", String::as_str)
    }

    /// The newest results.
    pub fn run(&self) -> Option<Answer<'_, Request, Played>> {
        self.run.answer()
    }

    pub fn is_playing(&self) -> bool {
        self.run.is_running()
    }

    /// How many battles of the project as it is now have been played.
    pub fn battles_played(&self) -> u64 {
        let fresh = self.run().filter(|run| !run.is_stale);
        fresh
            .and_then(|run| run.outcome.as_ref().ok()?.as_ref().ok())
            .map_or(0, |figures| figures.summary().battles())
    }

    /// How often an actor of the encounter uses a move in a battle, and whether that is out of date.
    pub fn uses_per_battle(&self, actor: &Id, used: &Id) -> Option<(f64, bool)> {
        let run = self.run()?;
        let summary = run.outcome.as_ref().ok()?.as_ref().ok()?.summary();
        let own: Vec<_> = summary.move_uses().filter(|uses| uses.actor.id == *actor).collect();
        let total = own.iter().find(|uses| uses.used.id == *used).map_or(0, |uses| uses.total);
        (!own.is_empty()).then(|| (summary.per_battle(total), run.is_stale))
    }
}
