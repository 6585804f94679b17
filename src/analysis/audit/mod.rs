//! Finds the parts of a project that do nothing, and the battles that don't end.
//!
//! Invariant: a finding is proven only if it follows from the data. Battles can't prove that
//! something never happens, so what rests on them says how many they were.

mod conditions;
mod counters;
mod finding;
mod links;
mod moves;
mod sightings;
mod stalls;
mod ties;
mod unused;

pub use finding::{Finding, FindingKind, Grounds, Scenario};

use super::{Progress, Run, Stopped};
use crate::project::{Id, Project};
use links::Links;
use sightings::Sightings;

/// How many battles an audit usually plays of each encounter, in each variant.
pub const AUDIT_BATTLES: u64 = 1000;

/// What was reached in fewer battles than this is rare, and nothing is said about it.
const ENOUGH_BATTLES: u64 = 100;

/// What an audit found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Audit {
    /// The findings, by kind.
    pub findings: Vec<Finding>,
    /// How many battles it played in all.
    pub battles: u64,
}

impl Audit {
    /// Whether so few battles were played that everything counts as rare.
    pub(crate) fn is_too_short(&self) -> bool {
        self.battles < ENOUGH_BATTLES
    }
}

/// Why an audit has no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AuditStopped {
    /// The cause.
    pub cause: Stopped,
    /// What it was playing, if anything.
    pub scenario: Option<Scenario>,
}

impl std::fmt::Display for AuditStopped {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match &self.scenario {
            Some(scenario) => write!(f, "in {scenario}: {}", self.cause),
            None => self.cause.fmt(f),
        }
    }
}

impl std::error::Error for AuditStopped {}

/// Plays `run` in every encounter, as the project is written and in each of `variants`.
pub fn audit(
    project: &Project,
    variants: &[Id],
    run: &Run,
    progress: &Progress,
) -> Result<Audit, AuditStopped> {
    let mut versions = vec![(None, project.clone())];
    for id in variants {
        let varied = (project.with_variant(id))
            .map_err(|problem| AuditStopped { cause: problem.into(), scenario: None })?;
        versions.push((Some(id.clone()), varied));
    }
    let (mut seen, mut stalls, mut ties) =
        (Sightings::default(), Vec::new(), Vec::<Finding>::new());
    for encounter in project.model().encounters.keys() {
        let mut played = Vec::new();
        for (variant, version) in &versions {
            let scenario = Scenario { encounter: encounter.clone(), variant: variant.clone() };
            let (sightings, stalled, tie) = sightings::watch(version, &scenario, run, progress)
                .map_err(|cause| AuditStopped { cause, scenario: Some(scenario.clone()) })?;
            seen.merge(sightings);
            ties.extend(tie.filter(|tie| ties.iter().all(|known| known.place != tie.place)));
            played.push((scenario, stalled));
        }
        stalls.extend(stalls::finding(project, &played, run.battles));
    }

    let links = Links::new(project);
    let counters = counters::find(&links, &seen);
    let conditions = conditions::find(&links, &seen, &counters.stuck);
    let moves = moves::find(&links, &seen, &conditions.shut_off);
    let mut findings =
        [stalls, ties, counters.findings, conditions.findings, moves, unused::find(&links)]
            .concat();
    findings.sort_by_key(|finding| finding.kind);
    Ok(Audit { findings, battles: seen.battles })
}
