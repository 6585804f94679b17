//! Fits free values so that the hits-to-kill table differs from its reference in the fewest cells.
//!
//! The search knows no damage rule. It finds which cells each value moves by editing the project
//! and playing them, and then works on those groups of cells alone.

mod boxes;
mod evaluator;
mod free;
mod landscape;
mod nearby;
mod search;

use evaluator::Evaluator;
use free::Free;
use landscape::Landscape;

use super::{Checker, Run};
use super::{HitsToKill, Progress, Stopped, TableRequest, TargetResult};
use super::{RowKind, hits_to_kill_unless_cancelled};
use crate::formula::Number;
use crate::project::model::Goal;
use crate::project::{Id, Place, Problem, Project};

/// A clear target takes few battles. A close one's grow to the 10,000 of `check`, and on as those do.
const TARGET_BATTLES: u64 = 625;
const TARGET_LOOKS: u32 = 5;

/// What a fit may change.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FitRequest {
    /// Paths or patterns of the free values. Formulas among them are left alone.
    pub vary: Vec<String>,
    /// Paths or patterns of values that stay, even if `vary` names them.
    pub hold: Vec<String>,
    /// What each value is a multiple of. Without one, the last digit of today's value.
    pub step: Option<Number>,
    /// The enemy. Without one, the first whose cells the free values move.
    pub enemy: Option<String>,
    /// Whether the targets have to hold: those on levels and cells, and those on battles that hold
    /// today.
    pub keeps_targets: bool,
}

/// The best values that a fit found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fit {
    /// Each free value that moves a cell, by path, whether or not it changes.
    pub values: Vec<(String, Number)>,
    /// Values that have to be written as they are, since what they inherit from changes.
    pub pinned: Vec<(String, Number)>,
    /// The paths of free values that were left alone, since they move the reference too.
    pub in_reference: Vec<String>,
    /// The project with the fitted values.
    pub project: Project,
    /// Today's table.
    pub before: HitsToKill,
    /// The table of the fitted project.
    pub after: HitsToKill,
    /// Whether no values in range have fewer differing cells, given that counts move one way.
    pub is_proven: bool,
    /// The targets that were to be kept, and don't hold with these values.
    pub missed: Vec<TargetResult>,
    /// How many tables were played, whole or in part.
    pub tables: u64,
}

impl Fit {
    /// All that has to be written to today's project to give the fitted one.
    pub fn changes(&self, today: &Project) -> Vec<(String, Number)> {
        [today.differing(&self.values), self.pinned.clone()].concat()
    }
}

/// Finds the values with the fewest differing cells, and among equals those nearest to today's.
/// `progress` counts the cells played.
pub fn fit(project: &Project, request: &FitRequest, progress: &Progress) -> Result<Fit, Stopped> {
    let enemies = enemies(project, request)?;
    let free = Free::choose(project, request)?;
    let (mut unmoved, mut tables) = (None, 0);
    for enemy in enemies {
        let before = table(project, &enemy, progress)?;
        let mut compared = before.cells().filter(|(row, _)| row.kind == RowKind::Hits);
        if !compared.any(|(_, cell)| cell.reference.is_some()) {
            continue;
        }
        drop(compared);
        let evaluator = Evaluator::new(&free, &before, request.keeps_targets, progress)?;
        let mut landscape = Landscape::survey(&evaluator)?;
        let moves_cells = landscape.moves_compared_cells();
        if !moves_cells && unmoved.is_some() {
            tables += evaluator.tables();
            continue;
        }
        let found = search::best(&mut landscape)?;
        let values = landscape.values(&found.point);
        let (fitted, pinned) = free.write(project, &values)?;
        let after = table(&fitted, &enemy, progress)?;
        let mut missed = Vec::new();
        if request.keeps_targets {
            missed = missed_targets(project, &fitted, progress)?;
        }
        // A count other than the one foreseen means that a value moves a cell unnoticed.
        let is_foreseen = after.differing() == landscape.differing(&found.point)?;
        let is_proven =
            missed.is_empty() && (found.is_proven && is_foreseen || after.differing() == 0);
        tables += evaluator.tables() + 2;
        let in_reference = evaluator.in_reference.iter().map(|&at| free.knobs[at].path.clone());
        let in_reference = in_reference.collect();
        let project = fitted;
        let fit =
            Fit { values, pinned, in_reference, project, before, after, is_proven, missed, tables };
        if moves_cells {
            return Ok(fit);
        }
        unmoved = Some(fit);
    }
    let message =
        "no cell has a reference to fit to: give the units and the enemy `reference` figures";
    let fit = unmoved.ok_or_else(|| Problem::error(&Place::of(["progression"]), message))?;
    Ok(Fit { tables, ..fit })
}

/// The search can't steer by a target on battles, so one that is missed today isn't held against it.
fn missed_targets(
    today: &Project,
    fitted: &Project,
    progress: &Progress,
) -> Result<Vec<TargetResult>, Stopped> {
    let run = Run::new(0, TARGET_BATTLES);
    let [mut before, mut after] =
        [today, fitted].map(|it| Checker::new(it, &run, progress).with_more_looks(TARGET_LOOKS));
    let mut missed = Vec::new();
    for (id, target) in fitted.model().targets.iter() {
        let is_exact = matches!(*target.goal.value, Goal::Levels { .. } | Goal::Cells { .. });
        if is_exact || fitted != today {
            let result = after.test(id)?;
            if !result.is_met && (is_exact || before.test(id)?.is_met) {
                missed.push(result);
            }
        }
    }
    Ok(missed)
}

fn enemies(project: &Project, request: &FitRequest) -> Result<Vec<Id>, Problem> {
    let Some(grid) = project.model().progression.as_ref().filter(|grid| grid.reference.is_some())
    else {
        let message = "this project has no `progression.reference`, so there is nothing to fit to";
        return Err(Problem::error(&Place::root(), message));
    };
    Ok(match &request.enemy {
        Some(id) => vec![grid.enemies.find("table enemy", id, &grid.enemies.place)?.0.clone()],
        None => grid.enemies.keys().cloned().collect(),
    })
}

fn table(project: &Project, enemy: &str, progress: &Progress) -> Result<HitsToKill, Stopped> {
    let request = TableRequest { enemy: Some(enemy.to_owned()), ..Default::default() };
    hits_to_kill_unless_cancelled(project, &request, progress)
}

/// Turns a failure into `None`: values that break a rule are only ruled out. Cancelling passes on.
fn if_playable<T>(result: Result<T, Stopped>) -> Result<Option<T>, Stopped> {
    match result {
        Err(Stopped::Cancelled) => Err(Stopped::Cancelled),
        other => Ok(other.ok()),
    }
}
