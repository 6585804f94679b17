//! What is kept up to date about the project in view, whichever view is shown: the project itself,
//! its problems, its fixed values, and a run of battles.
//!
//! Views borrow it, so it gives out no project but the one in view.

mod facts;
mod run;
mod targets;

pub use facts::{Facts, describe};
pub use run::{FIRST_SEED, Figures, HpOverTime, Played, Request, next_part};

use facts::{FileFacts, PlottedCurves};

use super::jobs::{Answer, Job, Jobs};
use super::variant::{Override, Varied};
use crate::project::model::{Order, Player};
use crate::project::{Id, Place, Problem, Project};

pub const SKILLED_BATTLES: u64 = 200;

pub struct Live {
    /// The encounter that is played. There is none only if the project has none.
    pub encounter: Option<Id>,
    /// The variant in view, if any.
    pub variant: Option<Id>,
    /// How many battles to play in the end.
    pub battles: u64,
    /// Who plays the party.
    pub player: Player,
    /// How many battles were asked for before the skilled player made them fewer.
    usual_battles: u64,
    /// The project as it is written and the variant, from which `varied` was made.
    varied_from: (Project, Option<Id>),
    varied: Option<Result<Varied, Problem>>,
    /// The project that the results are held against, as it was written when it was pinned.
    baseline: Option<Project>,
    file_facts: Job<(Project, Option<Id>), FileFacts>,
    facts: Job<Project, Facts>,
    saved_curves: Job<(Project, Option<Id>), PlottedCurves>,
    run: Job<Request, Played>,
    /// The baseline with the picked variant set, and the variant.
    varied_baseline: Option<(Project, Option<Id>)>,
    targets: targets::MissedTargets,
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
            player: Player::Script,
            usual_battles: battles,
            varied_from: (project.clone(), None),
            varied: None,
            file_facts: Job::default(),
            facts: Job::default(),
            saved_curves: Job::default(),
            run: Job::default(),
            varied_baseline: None,
            targets: Default::default(),
        }
    }

    /// The skilled player takes thousands of times as long, so it gets fewer battles.
    pub fn pick_player(&mut self, player: Player) {
        match [self.player, player].map(|it| it == Player::Skilled) {
            [false, true] => {
                (self.usual_battles, self.battles) =
                    (self.battles, self.battles.min(SKILLED_BATTLES))
            }
            [true, false] => self.battles = self.usual_battles,
            _ => {}
        }
        self.player = player;
    }

    /// The project in view with the picked player, or what is wrong with the picked variant.
    pub fn played(&self) -> Result<Project, Problem> {
        self.varied().map(|project| project.with_player(self.player)).map_err(Clone::clone)
    }

    /// Applies the picked variant to the project as it is `written`, if either has changed.
    pub fn follow(&mut self, written: &Project) {
        self.variant.take_if(|id| !written.model().variants.contains_key(id));
        let wanted = (written.clone(), self.variant.clone());
        if self.varied_from == wanted {
            return;
        }
        let earlier = self.varied.take().and_then(Result::ok);
        self.varied = self.variant.as_ref().map(|id| {
            let followed = earlier.filter(|_| self.varied_from.1 == self.variant);
            followed
                .and_then(|it| it.following(written))
                .map_or_else(|| Varied::new(written, id), Ok)
        });
        if self.varied_from.1 != self.variant || self.varied().is_err() {
            // These are shown unfaded while newer ones are worked out.
            (self.facts, self.saved_curves) = Default::default();
        }
        self.varied_from = wanted;
    }

    /// Catches up with the project. However many edits a frame makes, the work restarts once.
    pub fn refresh(
        &mut self,
        jobs: &Jobs,
        written: &Project,
        saved: &Project,
        baseline: Option<&Project>,
    ) {
        self.follow(written);
        let variant = &self.variant;
        if self.baseline.as_ref() != baseline
            || self.varied_baseline.as_ref().is_none_or(|it| it.1 != *variant)
        {
            self.varied_baseline =
                baseline.and_then(|it| Some((vary(it, variant.as_ref()).ok()?, variant.clone())));
        }
        self.baseline = baseline.cloned();
        let earlier = self.file_facts.value().map(|facts| facts.checked.clone());
        self.file_facts.ask(jobs, self.varied_from.clone(), move |(written, variant), _| {
            Ok(FileFacts::of(written, variant.as_ref(), earlier.as_deref()))
        });
        if let Ok(project) = self.varied().cloned() {
            self.facts.ask(jobs, project, |project, _| Ok(Facts::of(project)));
            self.saved_curves.ask(jobs, (saved.clone(), self.variant.clone()), |(saved, id), _| {
                Ok(vary(saved, id.as_ref()).map(|it| facts::plot_curves(&it)).unwrap_or_default())
            });
        }
        let encounters = &written.model().encounters;
        self.encounter = (self.encounter.take().filter(|id| encounters.contains_key(id)))
            .or_else(|| encounters.keys().next().cloned());
        match self.encounter.clone() {
            Some(encounter) => self.run.ask(
                jobs,
                Request {
                    project: self.played(),
                    baseline: self.baseline.as_ref().map(|it| it.with_player(self.player)),
                    encounter,
                    variant: self.variant.clone(),
                    battles: self.battles,
                },
                run::play,
            ),
            None => self.run = Job::default(),
        }
        let is_new = self.run.answer().is_none_or(|answer| answer.is_stale);
        self.targets.refresh(jobs, written, self.battles, self.run.is_running() && is_new);
    }

    /// The project in view, with the picked variant set, or what is wrong with that variant.
    pub fn varied(&self) -> Result<&Project, &Problem> {
        self.picked().map_or(Ok(&self.varied_from.0), |varied| varied.map(Varied::project))
    }

    /// The picked variant, if there is one.
    pub fn picked(&self) -> Option<Result<&Varied, &Problem>> {
        self.varied.as_ref().map(Result::as_ref)
    }

    pub fn override_at(&self, place: &Place) -> Option<Override<'_>> {
        self.picked()?.ok()?.override_at(place)
    }

    /// Whether the project has been edited since the baseline was pinned, if one is.
    pub fn differs_from_baseline(&self) -> Option<bool> {
        self.baseline.as_ref().map(|baseline| *baseline != self.varied_from.0)
    }

    /// The pinned baseline, in the picked variant.
    pub fn baseline(&self) -> Option<&Project> {
        self.varied_baseline.as_ref().map(|(project, _)| project)
    }

    /// How many targets are missed, each on its own variant.
    pub fn missed_targets(&self) -> usize {
        self.targets.count()
    }

    /// The curves as they were last saved, in the picked variant.
    pub fn saved_curves(&self) -> Option<&PlottedCurves> {
        self.saved_curves.value()
    }

    pub fn facts(&self) -> Option<&Facts> {
        self.facts.value()
    }

    /// Why there are no facts, if working them out failed.
    pub fn fault(&self) -> Option<&String> {
        let of_file = self.file_facts.answer().and_then(|it| it.outcome.as_ref().err());
        of_file.or_else(|| self.facts.answer()?.outcome.as_ref().err())
    }

    /// The problems to show beside the values in view.
    pub fn problems(&self) -> &[Problem] {
        self.file_facts.value().map_or(&[], |facts| &facts.problems_in_view)
    }

    /// The problems of the project as it is written, and of every variant.
    pub fn all_problems(&self) -> &[Problem] {
        self.file_facts.value().map_or(&[], |facts| &facts.checked.problems)
    }

    /// The description of the entry at `place`, with its numbers filled in.
    pub fn description(&self, place: &Place) -> &str {
        (self.facts().and_then(|facts| facts.descriptions.get(place)))
            .or_else(|| self.file_facts.value()?.target_descriptions.get(place))
            .map_or("", String::as_str)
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
