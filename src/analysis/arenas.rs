//! One army against every arena.

use super::{Progress, Run, Stopped, Summary, simulate};
use crate::battle::limits::MAX_LEVEL;
use crate::battle::{Rules, Values};
use crate::project::{Edit, Node, Place, Problem, Project};

/// Plays `encounter` with its `level` at each arena of the project's progression, from the first.
/// Every arena gets the same seeds.
pub fn across_arenas(
    project: &Project,
    encounter: &str,
    run: &Run,
    progress: &Progress,
) -> Result<Vec<Summary>, Stopped> {
    arena_by_arena(project, encounter, run, progress, |_, _| {})
}

/// The project with the `level` of `encounter` at `arena`.
pub fn at_arena(project: &Project, encounter: &str, arena: u32) -> Result<Project, Problem> {
    let encounters = &project.model().encounters;
    let (_, found) = encounters.find("encounter", encounter, &encounters.place)?;
    project.apply(&Edit::Set {
        place: found.place.child("level"),
        node: Node::text(arena.to_string()),
    })
}

/// As [`across_arenas`], and after each arena gives `report` those played, and how many there are.
pub fn arena_by_arena(
    project: &Project,
    encounter: &str,
    run: &Run,
    progress: &Progress,
    mut report: impl FnMut(&[Summary], usize),
) -> Result<Vec<Summary>, Stopped> {
    let progression = (project.model().progression.as_ref()).ok_or_else(|| {
        Problem::error(&Place::root(), "this project has no `progression`, so it has no arenas")
    })?;
    let rules_at = |arena| -> Result<Rules, Stopped> {
        progress.go_on()?;
        Ok(Rules::compile(&at_arena(project, encounter, arena)?, encounter)?)
    };
    // An arena that can't be played is refused before any is.
    let count = Values::new(project).whole(&progression.arenas, &[], 1..=MAX_LEVEL)? as u32;
    (1..=count).try_for_each(|arena| rules_at(arena).map(drop))?;
    let mut played = Vec::new();
    for arena in 1..=count {
        played.push(simulate(&rules_at(arena)?, run, progress)?);
        report(&played, count as usize);
    }
    Ok(played)
}
