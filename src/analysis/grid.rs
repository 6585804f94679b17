//! The grid of encounters by variants, a cell at a time.

use super::{Progress, Run, Stopped, Summary, TargetResult, check_targets, simulate};
use crate::battle::Rules;
use crate::project::model::{BalanceTarget, Goal};
use crate::project::{Edit, Place, Project};

/// One encounter in one variant.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GridCell {
    /// Its battles.
    pub summary: Summary,
    /// The balance targets for that encounter and variant, judged as [`check_targets`] does.
    pub targets: Vec<TargetResult>,
}

/// Plays one cell. `varied` has the values of `variant` set already.
pub fn grid_cell(
    varied: &Project,
    variant: Option<&str>,
    encounter: &str,
    run: &Run,
    progress: &Progress,
) -> Result<GridCell, Stopped> {
    let summary = simulate(&Rules::compile(varied, encounter)?, run, progress)?;
    let removals = varied.model().targets.iter().filter_map(|(id, target)| {
        let place = Place::of(["targets", id]);
        if is_about(target, variant, encounter) {
            // Setting the variant again would undo any value that was set on top of it.
            variant.map(|_| Edit::Remove { place: place.child("variant") })
        } else {
            Some(Edit::Remove { place })
        }
    });
    let with_own_targets = varied.apply_all(&removals.collect::<Vec<_>>())?;
    Ok(GridCell { summary, targets: check_targets(&with_own_targets, run, progress)? })
}

fn is_about(target: &BalanceTarget, variant: Option<&str>, wanted: &str) -> bool {
    match &*target.goal.value {
        Goal::WinRate { encounter, .. }
        | Goal::Length { encounter, .. }
        | Goal::MoveShare { encounter, .. } => {
            &*encounter.id == wanted && target.variant.as_ref().map(|name| &*name.id) == variant
        }
        Goal::Levels { .. } | Goal::Cells { .. } | Goal::Band { .. } => false,
    }
}
