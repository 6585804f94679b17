//! Fits free values so that the hits-to-kill table differs from its reference, or leaves its bands,
//! in the fewest cells.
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
use super::{RowKind, Standard, hits_to_kill_unless_cancelled};
use crate::battle::Values;
use crate::formula::Number;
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
    /// What to fit to. Without it, the reference if there is one, and else the bands.
    pub standard: Option<Standard>,
    /// The enemy. Without one, all that have bands, or the first whose cells the free values move.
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
    /// Today's cells.
    pub before: Misfit,
    /// The cells of the fitted project.
    pub after: Misfit,
    /// Whether no values in range have fewer differing cells, given that counts move one way.
    pub is_proven: bool,
    /// The targets that were to be kept, and don't hold with these values.
    pub missed: Vec<TargetResult>,
    /// How many tables were played, whole or in part.
    pub tables: u64,
}

/// The tables that a fit is about, held against what it aims at.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Misfit {
    /// What it aims at.
    pub standard: Standard,
    /// One for each enemy, of which there is at least one.
    pub tables: Vec<HitsToKill>,
}

impl Misfit {
    fn of(
        project: &Project,
        enemies: &[Id],
        standard: Standard,
        progress: &Progress,
    ) -> Result<Self, Stopped> {
        let tables = enemies.iter().map(|enemy| table(project, enemy, progress));
        Ok(Self { standard, tables: tables.collect::<Result<_, _>>()? })
    }

    /// How many cells differ from what is wanted.
    pub fn differing(&self) -> usize {
        self.tables.iter().map(|table| table.differing(self.standard)).sum()
    }

    /// The most hits by which a cell strays.
    pub fn worst(&self) -> u64 {
        self.tables.iter().map(|table| table.worst(self.standard)).max().unwrap_or(0)
    }

    fn wants_anything(&self) -> bool {
        let mut cells = self.tables.iter().flat_map(HitsToKill::cells);
        cells.any(|(row, cell)| row.kind == RowKind::Hits && cell.wanted(self.standard).is_some())
    }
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
    let (standard, choices) = choices(project, request)?;
    let free = Free::choose(project, request)?;
    let (mut unmoved, mut tables) = (None, 0);
    for enemies in choices {
        let before = Misfit::of(project, &enemies, standard, progress)?;
        if !before.wants_anything() {
            continue;
        }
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
        let after = Misfit::of(&fitted, &enemies, standard, progress)?;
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
    let message = match standard {
        Standard::Reference => {
            "no cell has a reference to fit to: give the units and the enemy `reference` figures"
        }
        Standard::Bands => "no cell is in a band, so there is nothing to fit to",
    };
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
        let is_exact = !target.goal.value.is_on_battles();
        if is_exact || fitted != today {
            let result = after.test(id)?;
            if !result.is_met && (is_exact || before.test(id)?.is_met) {
                missed.push(result);
            }
        }
    }
    Ok(missed)
}

/// What to fit to, and the sets of enemies to try in turn.
fn choices(project: &Project, request: &FitRequest) -> Result<(Standard, Vec<Vec<Id>>), Problem> {
    let (model, values) = (project.model(), Values::new(project));
    let own = model.targets.iter().filter(|(_, target)| target.variant.is_none());
    let bands = Vec::from_iter(own.filter_map(|(id, it)| values.band(id, &it.goal.value).ok()?));
    let has_reference = model.progression.as_ref().is_some_and(|grid| grid.reference.is_some());
    let Some(grid) = model.progression.as_ref().filter(|_| has_reference || !bands.is_empty())
    else {
        let message = "this project has no `progression.reference` and no `Band` target, so there is nothing to fit to";
        return Err(Problem::error(&Place::root(), message));
    };
    let standard = request.standard.unwrap_or(if has_reference {
        Standard::Reference
    } else {
        Standard::Bands
    });
    let all = grid.enemies.keys().cloned();
    let choices = match (&request.enemy, standard) {
        (Some(id), _) => {
            vec![vec![grid.enemies.find("table enemy", id, &grid.enemies.place)?.0.clone()]]
        }
        (None, Standard::Reference) => all.map(|id| vec![id]).collect(),
        (None, Standard::Bands) => {
            vec![all.filter(|id| bands.iter().any(|it| it.enemy == *id)).collect()]
        }
    };
    Ok((standard, choices))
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
