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
    let model = project.model();
    let (_, found) = model.encounters.find("encounter", encounter, &model.encounters.place)?;
    let progression = (model.progression.as_ref()).ok_or_else(|| {
        Problem::error(&Place::root(), "this project has no `progression`, so it has no arenas")
    })?;
    let at_arena = |arena: i64| -> Result<Rules, Stopped> {
        let edit =
            Edit::Set { place: found.place.child("level"), node: Node::text(arena.to_string()) };
        Ok(Rules::compile(&project.apply(&edit)?, encounter)?)
    };
    // An arena that can't be played is refused before any is.
    let arenas = 1..=Values::new(project).whole(&progression.arenas, &[], 1..=MAX_LEVEL)?;
    arenas.clone().try_for_each(|arena| at_arena(arena).map(drop))?;
    arenas.map(|arena| simulate(&at_arena(arena)?, run, progress)).collect()
}
