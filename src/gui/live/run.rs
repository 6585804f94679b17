//! The run of battles behind the live results.

use std::time::{Duration, Instant};

use super::vary;
use crate::analysis::{
    Breakdown, Change, HpBand, Measure, PairStopped, Paired, Progress, Run, Stopped, Summary,
    break_down, play_paired,
};
use crate::battle::{Label, Rules, Team};
use crate::gui::jobs::{Outcome, Reporter};
use crate::project::{Id, Problem, Project};

/// Every run starts from one seed, so that a change in the figures comes from the edit.
pub const FIRST_SEED: u64 = 1;
/// How long the first answer should take. It can't be cancelled, or a drag would cancel every run
/// and the figures stand still.
const FIRST_ANSWER: Duration = Duration::from_millis(30);
const BETWEEN_ANSWERS: Duration = Duration::from_millis(400);

/// What to play.
#[derive(Clone, PartialEq)]
pub struct Request {
    /// With the variant set, or why it can't be.
    pub project: Result<Project, Problem>,
    /// As it was pinned, with no variant set.
    pub(super) baseline: Option<Project>,
    pub encounter: Id,
    pub variant: Option<Id>,
    pub battles: u64,
}

/// The figures of a run, or why it has none.
pub type Played = Result<Figures, Stopped>;

#[derive(Clone)]
enum Counted {
    Alone(Box<Breakdown>),
    Paired(Box<Paired>),
}

/// A side's HP over time, ready to draw.
pub struct HpOverTime {
    pub bands: Vec<HpBand>,
    /// Both are empty with no baseline to compare.
    pub baseline: Vec<HpBand>,
    pub changes: Vec<Change>,
}

/// What the battles so far have shown.
pub struct Figures {
    counted: Counted,
    /// By side.
    pub hp: [HpOverTime; 2],
    /// Why the baseline that is pinned isn't compared.
    pub baseline_trouble: Option<String>,
}

impl Figures {
    fn new(counted: Counted, baseline_trouble: Option<String>) -> Self {
        let hp = Team::BOTH.map(|team| match &counted {
            Counted::Alone(now) => {
                HpOverTime { bands: now.hp_bands(team), baseline: Vec::new(), changes: Vec::new() }
            }
            Counted::Paired(paired) => {
                let changes = paired.hp_changes(team);
                let mut baseline = paired.before().hp_bands(team);
                baseline.truncate(changes.len());
                HpOverTime { bands: paired.after().hp_bands(team), baseline, changes }
            }
        });
        Self { counted, hp, baseline_trouble }
    }

    /// The run of the project as it is.
    pub fn now(&self) -> &Breakdown {
        match &self.counted {
            Counted::Alone(now) => now,
            Counted::Paired(paired) => paired.after(),
        }
    }

    pub fn summary(&self) -> &Summary {
        self.now().summary()
    }

    /// The run of the baseline.
    pub fn before(&self) -> Option<&Breakdown> {
        self.paired().map(Paired::before)
    }

    /// How a measure has changed since the baseline.
    pub fn change(&self, measure: &Measure) -> Option<Change> {
        self.paired()?.change(measure)
    }

    fn paired(&self) -> Option<&Paired> {
        match &self.counted {
            Counted::Alone(_) => None,
            Counted::Paired(paired) => Some(paired),
        }
    }
}

/// Plays the run in growing parts, and reports the figures so far after each.
pub fn play(request: &Request, reporter: &Reporter<Played>) -> Outcome<Played> {
    match play_with_baseline(request, reporter) {
        Err(cancelled @ Stopped::Cancelled) => Err(cancelled.to_string()),
        played => Ok(played),
    }
}

fn play_with_baseline(request: &Request, reporter: &Reporter<Played>) -> Played {
    let rules = Rules::compile(&request.project.clone()?, &request.encounter)?;
    let trouble = match request.baseline.as_ref().map(|pinned| baseline_rules(request, pinned)) {
        None => None,
        Some(Err(trouble)) => Some(trouble),
        Some(Ok(before)) => {
            let figures = |paired| Figures::new(Counted::Paired(Box::new(paired)), None);
            let part = |run: &Run, progress: &Progress| play_paired(&before, &rules, run, progress);
            match in_parts(request.battles, reporter, part, Paired::merge, figures) {
                Ok(figures) => return Ok(figures),
                Err(PairStopped { cause, is_before: true, .. }) => Some(unplayable(cause)),
                Err(PairStopped { cause, .. }) => return Err(cause),
            }
        }
    };
    let figures = |now| Figures::new(Counted::Alone(Box::new(now)), trouble.clone());
    let part = |run: &Run, progress: &Progress| break_down(&rules, run, progress);
    in_parts(request.battles, reporter, part, Breakdown::merge, figures)
}

fn baseline_rules(request: &Request, pinned: &Project) -> Result<Rules, String> {
    let (model, Request { encounter, variant, .. }) = (pinned.model(), request);
    let lacks = |kind: &str, id: &Id| {
        let name = Label::display_name(id, "");
        format!("The baseline has no {kind} “{name}”. Pin again to compare from here on.")
    };
    if !model.encounters.contains_key(encounter) {
        return Err(lacks("encounter", encounter));
    }
    if let Some(variant) = variant.as_ref().filter(|id| !model.variants.contains_key(id)) {
        return Err(lacks("variant", variant));
    }
    Rules::compile(&vary(pinned, variant.as_ref()).map_err(unplayable)?, encounter)
        .map_err(unplayable)
}

fn unplayable(cause: impl std::fmt::Display) -> String {
    format!("The baseline can't be played, so nothing is compared. {cause}")
}

fn in_parts<T: Clone, E>(
    battles: u64,
    reporter: &Reporter<Played>,
    part: impl Fn(&Run, &Progress) -> Result<T, E>,
    merge: fn(&mut T, T),
    figures: impl Fn(T) -> Figures,
) -> Result<Figures, E> {
    let (start, unstoppable) = (Instant::now(), Progress::default());
    // On threads of its own, a long run doesn't keep quick questions waiting for the shared ones.
    let threads = std::thread::available_parallelism().ok();
    let mut run = Run::new(FIRST_SEED, battles.min(1)).on_threads(threads);
    let (mut counted, mut played) = (part(&run, &unstoppable)?, run.battles);
    while played < battles {
        let spent = start.elapsed();
        let (time, progress) = if spent < FIRST_ANSWER / 2 {
            (FIRST_ANSWER - spent, &unstoppable)
        } else {
            reporter.rough(Ok(figures(counted.clone())));
            (BETWEEN_ANSWERS, reporter.progress())
        };
        // However slow the battles are, each core gets one.
        let least = threads.map_or(1, |it| it.get() as u64);
        run = run.followed_by(next_part(played, spent, time).max(least).min(battles - played));
        merge(&mut counted, part(&run, progress)?);
        played += run.battles;
    }
    Ok(figures(counted))
}

/// How many more battles fit in `time` at the pace so far, which a few battles tell only roughly.
pub fn next_part(played: u64, spent: Duration, time: Duration) -> u64 {
    ((played as f64 * time.div_duration_f64(spent)) as u64).clamp(1, 3 * played)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gui::jobs::{Job, Jobs};

    #[test]
    fn a_part_fits_its_time_however_slow_the_battles() {
        let ms = Duration::from_millis;
        for (played, spent, time, expected) in
            [(1, 10, 20, 2), (1, 5_000, 400, 1), (4, 0, 30, 12), (9_000, 800, 400, 4_500)]
        {
            assert_eq!(next_part(played, ms(spent), ms(time)), expected);
        }
    }

    fn project(encounter: &str, damage: &str) -> Project {
        let text = format!(
            r#"(format: 1, moves: {{ "bite": (damage: "{damage}") }},
            actors: {{ "fox": (stats: {{ "hp": 9 }}, brain: Use("bite")), "rat": (like: "fox") }},
            encounters: {{ "{encounter}": (party: ["fox"], enemies: ["rat"]) }})"#
        );
        Project::parse(&text).unwrap()
    }

    #[test]
    fn a_baseline_that_cant_be_compared_says_why_and_leaves_the_figures() {
        let jobs = Jobs::new(&egui::Context::default());
        for (baseline, variant, expected) in [
            (project("nest", "3"), None, "has no encounter “Den”"),
            (project("den", "3"), Some("cruel".into()), "has no variant “Cruel”"),
            (project("den", "3 / (2 - round)"), None, "division by zero"),
        ] {
            let (project, baseline) = (Ok(project("den", "3")), Some(baseline));
            let request =
                Request { project, baseline, encounter: "den".into(), variant, battles: 9 };
            let mut job = Job::default();
            job.ask(&jobs, request.clone(), play);
            while job.is_running() {
                std::thread::yield_now();
                job.ask(&jobs, request.clone(), play);
            }
            let figures = job.value().unwrap().as_ref().unwrap();
            assert!(figures.baseline_trouble.as_ref().unwrap().contains(expected));
            assert_eq!((figures.summary().battles(), figures.before()), (9, None));
        }
    }
}
