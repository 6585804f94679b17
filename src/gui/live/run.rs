//! The run of battles behind the live results.

use crate::analysis::{Progress, Run, Stopped, Summary, simulate};
use crate::battle::Rules;
use crate::gui::jobs::Reporter;
use crate::project::{Id, Project};

/// Every run starts from one seed, so that a change in the figures comes from the edit.
const FIRST_SEED: u64 = 1;
/// The battles of the first answer, which should come within a frame or two.
const FIRST_BATTLES: u64 = 100;
const MOST_BATTLES_BETWEEN_ANSWERS: u64 = 10_000;

/// What to play.
#[derive(Clone, PartialEq)]
pub struct Request {
    pub project: Project,
    pub encounter: Id,
    pub battles: u64,
}

/// Plays the run in growing parts, and reports the figures so far after each.
pub fn play(request: &Request, reporter: &Reporter<Summary>) -> Result<Summary, String> {
    play_in_parts(request, reporter).map_err(|stopped| stopped.to_string())
}

fn play_in_parts(request: &Request, reporter: &Reporter<Summary>) -> Result<Summary, Stopped> {
    let rules = Rules::compile(&request.project, &request.encounter)?;
    // On threads of its own, a long run doesn't keep quick questions waiting for the shared ones.
    let threads = std::thread::available_parallelism().ok();
    let mut run = Run::new(FIRST_SEED, FIRST_BATTLES.min(request.battles)).on_threads(threads);
    // This part can't be cancelled, or a drag would cancel every run and the figures stand still.
    let mut summary = simulate(&rules, &run, &Progress::default())?;
    while summary.battles() < request.battles {
        reporter.rough(summary.clone());
        let played = summary.battles();
        run = run.followed_by(
            (3 * played).min(MOST_BATTLES_BETWEEN_ANSWERS).min(request.battles - played),
        );
        summary.merge(simulate(&rules, &run, reporter.progress())?);
    }
    Ok(summary)
}
