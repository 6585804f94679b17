//! The work behind a search.

use std::time::{Duration, Instant};

use crate::analysis::{Contrast, FindStopped, Finder, Keep, Matches, Query, Ranking, Run};
use crate::gui::jobs::{Outcome, Reporter};
use crate::gui::live::{FIRST_SEED, next_part};
use crate::project::{Id, Problem, Project};

/// How many matches are listed. The rest are counted.
const MOST_LISTED: usize = 1_000;
const BETWEEN_ANSWERS: Duration = Duration::from_millis(150);

/// What is searched.
#[derive(Clone, PartialEq)]
pub struct SearchSubject {
    /// With the variant set, or why it can't be.
    pub project: Result<Project, Problem>,
    pub encounter: Id,
}

#[derive(Clone, PartialEq)]
pub struct Request {
    pub subject: SearchSubject,
    /// Every battle matches an empty one.
    pub formula: String,
    pub ranking: Ranking,
    pub battles: u64,
}

#[derive(Clone)]
pub struct Listing {
    pub matches: Matches,
    pub is_on_clock: bool,
}

pub fn prepare(subject: &SearchSubject) -> Outcome<Finder> {
    let project = subject.project.as_ref().map_err(ToString::to_string)?;
    Finder::new(project, &subject.encounter).map_err(|problems| problems.to_string())
}

impl Request {
    fn query<'a>(&self, finder: &'a Finder) -> Outcome<Query<'a>> {
        let formula = if self.formula.is_empty() { "true" } else { &self.formula };
        finder.query(formula).map_err(|error| error.to_string())
    }
}

pub fn contrast(request: &Request, reporter: &Reporter<Contrast>) -> Outcome<Contrast> {
    let run =
        Run::new(FIRST_SEED, request.battles).on_threads(std::thread::available_parallelism().ok());
    let finder = prepare(&request.subject)?;
    request.query(&finder)?.contrast(&run, reporter.progress()).map_err(|cause| cause.to_string())
}

/// Searches the run of the live results in growing parts, and reports the matches after each.
pub fn play(request: &Request, reporter: &Reporter<Listing>) -> Outcome<Listing> {
    let finder = prepare(&request.subject)?;
    let query = request.query(&finder)?;
    let keep = Keep::first(MOST_LISTED, request.ranking);
    let part = |run: &Run| {
        query.find(run, keep, reporter.progress()).map_err(|cause: FindStopped| cause.to_string())
    };
    let (start, threads) = (Instant::now(), std::thread::available_parallelism().ok());
    let mut run = Run::new(FIRST_SEED, request.battles.min(1)).on_threads(threads);
    let mut listing = Listing { matches: part(&run)?, is_on_clock: finder.rules().is_on_clock() };
    while let left @ 1.. = request.battles - listing.matches.battles() {
        if start.elapsed() > BETWEEN_ANSWERS {
            reporter.rough(listing.clone());
        }
        let size = next_part(listing.matches.battles(), start.elapsed(), BETWEEN_ANSWERS);
        run = run.followed_by(size.min(left));
        listing.matches.merge(part(&run)?);
    }
    Ok(listing)
}
