//! The table of hits to kill, for each unit, merge level and arena.
//!
//! A cell lands the engine's own hits, so the table and the battles can't disagree.

use std::collections::BTreeMap;

use super::trial::{Trial, hp_over_damage};
use super::{Progress, Stopped};
use crate::battle::{
    Grid, GridMeasure, GridPart, GridUnit, Label, LineUp, Pairing, ReferenceFigure, Values,
};
use crate::formula::{Number, Round};
use crate::project::resolve::Lineage;
use crate::project::{Id, Project};

/// Which table to work out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TableRequest {
    /// The enemy. Without one, the project's first.
    pub enemy: Option<String>,
    /// The loadout. Without one, each unit repeats its bare move.
    pub loadout: Option<String>,
    /// The units to keep. Without any, all of them.
    pub units: Vec<String>,
    /// Whether to count the rounds or seconds of a battle between the two, in place of its hits.
    pub is_timed: bool,
}

impl TableRequest {
    pub(super) fn is_whole_battle(&self) -> bool {
        self.is_timed || self.loadout.is_some()
    }

    /// Compiles its units, in one arena or in all.
    pub(super) fn compile(&self, project: &Project, arena: Option<u32>) -> Result<Grid, Stopped> {
        let part = GridPart { units: &self.units, arena, takes_turns: self.is_whole_battle() };
        Ok(Grid::compile(project, self.enemy.as_deref(), self.loadout.as_deref(), &part)?)
    }
}

/// What it takes to fell the enemy.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Count {
    /// Exactly this many hits.
    Hits(u64),
    /// A number of hits that depends on chance, over some seeded trials.
    Varies {
        /// The fewest seen.
        least: u64,
        /// The most seen.
        most: u64,
        /// The mean.
        mean: f64,
    },
    /// Exactly this many seconds.
    Seconds(Number),
    /// A number of seconds that depends on chance, over some seeded trials.
    SecondsVary {
        /// The fewest seen.
        least: f64,
        /// The most seen.
        most: f64,
        /// The mean.
        mean: f64,
    },
    /// The round in which the enemy falls, over some seeded trials if that depends on chance.
    Rounds {
        /// The earliest seen.
        least: u64,
        /// The latest seen.
        most: u64,
        /// The mean.
        mean: f64,
    },
    /// The enemy doesn't fall, at least in some trials.
    Never,
}

impl Count {
    /// The least and the most that were seen, if it depends on chance.
    pub fn range(&self) -> Option<[f64; 2]> {
        match self {
            Self::Varies { least, most, .. } | Self::Rounds { least, most, .. } => {
                (least < most).then_some([*least as f64, *most as f64])
            }
            Self::SecondsVary { least, most, .. } => Some([*least, *most]),
            _ => None,
        }
    }

    /// The hits, their mean, or the seconds, for a plot.
    pub fn to_f64(&self) -> Option<f64> {
        match self {
            Self::Hits(hits) => Some(*hits as f64),
            Self::Varies { mean, .. }
            | Self::SecondsVary { mean, .. }
            | Self::Rounds { mean, .. } => Some(*mean),
            Self::Seconds(seconds) => Some(seconds.to_f64()),
            Self::Never => None,
        }
    }
}

impl std::fmt::Display for Count {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(&match self {
            Self::Hits(hits) => hits.to_string(),
            Self::Rounds { least, most, .. } if least == most => least.to_string(),
            Self::Varies { least, most, mean } | Self::Rounds { least, most, mean } => {
                format!("{least}–{most} ({mean:.1})")
            }
            Self::SecondsVary { least, most, mean } => {
                format!("{least:.1}–{most:.1} s ({mean:.1})")
            }
            Self::Seconds(seconds) => format!("{} s", seconds.to_decimal(2)),
            Self::Never => "never".to_owned(),
        })
    }
}

/// One unit at one merge level in one arena.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cell {
    /// The merge level, from 1.
    pub merge: u32,
    /// The arena, from 1.
    pub arena: u32,
    /// What it takes in the project.
    pub count: Count,
    /// What it takes in the reference model, if that covers this unit and enemy.
    pub reference: Option<Count>,
}

impl Cell {
    /// Its count minus the reference's, if both are numbers.
    pub fn difference(&self) -> Option<f64> {
        match (&self.count, self.reference.as_ref()?) {
            (Count::Seconds(own), Count::Seconds(wanted)) => Some(own.minus(wanted).ok()?.to_f64()),
            (own, wanted) => Some(own.to_f64()? - wanted.to_f64()?),
        }
    }

    /// Each cell's arena with its least and its most, or nothing if no count varies.
    pub(crate) fn band(cells: &[Self]) -> Vec<[f64; 3]> {
        if cells.iter().all(|cell| cell.count.range().is_none()) {
            return Vec::new();
        }
        let point = |cell: &Self| {
            let only = cell.count.to_f64().unwrap_or(f64::NAN);
            let [least, most] = cell.count.range().unwrap_or([only; 2]);
            [cell.arena.into(), least, most]
        };
        cells.iter().map(point).collect()
    }

    /// By how many hits it strays from the reference, at the most. Seconds aren't counted.
    pub fn stray(&self) -> Option<u64> {
        match (&self.count, self.reference.as_ref()?) {
            (Count::Hits(hits), Count::Hits(wanted)) => Some(hits.abs_diff(*wanted)),
            (Count::Varies { least, most, .. }, Count::Hits(wanted)) => {
                Some(least.abs_diff(*wanted).max(most.abs_diff(*wanted)))
            }
            _ => None,
        }
    }

    /// Whether its hits differ from the reference's.
    pub fn differs(&self) -> bool {
        match (&self.count, &self.reference) {
            (Count::Never, Some(Count::Hits(_)))
            | (Count::Hits(_) | Count::Varies { .. }, Some(Count::Never)) => true,
            _ => self.stray().is_some_and(|stray| stray > 0),
        }
    }
}

/// What a unit's row measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RowKind {
    /// Hits.
    Hits,
    /// Seconds: of damage over time, or of a timed battle on a clock.
    Seconds,
    /// Rounds of a timed battle.
    Rounds,
    /// Nothing, since the unit deals no damage of its own. Its row has no cells.
    Support,
}

impl RowKind {
    /// What these rows count, as a title.
    pub(crate) fn measure_of<'a>(rows: impl IntoIterator<Item = &'a Row> + Clone) -> &'static str {
        let has = |kind| rows.clone().into_iter().any(|row| row.kind == kind);
        match (has(Self::Hits), has(Self::Seconds)) {
            (_, true) if has(Self::Rounds) => "Rounds or seconds",
            _ if has(Self::Rounds) => "Rounds",
            (true, true) => "Hits or seconds",
            (false, true) => "Seconds",
            (_, false) => "Hits",
        }
    }
}

/// One unit's cells.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Row {
    /// The unit.
    pub unit: Label,
    /// What the cells measure.
    pub kind: RowKind,
    /// By merge level, and within that by arena.
    pub cells: Vec<Cell>,
}

impl Row {
    /// The cells of each merge level.
    pub fn by_merge(&self) -> impl Iterator<Item = &[Cell]> {
        self.cells.chunk_by(|a, b| a.merge == b.merge)
    }
}

/// The whole table against one enemy.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct HitsToKill {
    /// The enemy.
    pub enemy: Id,
    /// The name that people know it by.
    pub enemy_name: String,
    /// The arenas in which the table's other enemies appear, with their names.
    pub bosses: BTreeMap<u32, String>,
    /// How many merge levels there are.
    pub merges: u32,
    /// The arenas that the enemy appears in.
    pub arenas: Vec<u32>,
    /// The units, in the project's order.
    pub rows: Vec<Row>,
}

impl HitsToKill {
    /// A unit's row.
    pub fn row(&self, unit: &str) -> Option<&Row> {
        self.rows.iter().find(|row| &*row.unit.id == unit)
    }

    /// Every cell, with its row.
    pub fn cells(&self) -> impl Iterator<Item = (&Row, &Cell)> {
        self.rows.iter().flat_map(|row| row.cells.iter().map(move |cell| (row, cell)))
    }

    /// How many cells differ from the reference in hits.
    pub fn differing(&self) -> usize {
        self.cells().filter(|(_, cell)| cell.differs()).count()
    }

    /// The most hits by which a cell strays from the reference.
    pub fn worst(&self) -> u64 {
        self.cells().filter_map(|(_, cell)| cell.stray()).max().unwrap_or(0)
    }
}

/// Works out the table.
pub fn hits_to_kill(project: &Project, request: &TableRequest) -> Result<HitsToKill, Stopped> {
    hits_to_kill_unless_cancelled(project, request, &Progress::default())
}

/// Works out the table, or stops at the next cell once `progress` is cancelled.
pub fn hits_to_kill_unless_cancelled(
    project: &Project,
    request: &TableRequest,
    progress: &Progress,
) -> Result<HitsToKill, Stopped> {
    use rayon::prelude::*;
    let Grid { rules, line_up, values } = request.compile(project, None)?;
    let (rules, line_up) = (&rules, &line_up);
    let play = |unit: &GridUnit| -> Result<Row, Stopped> {
        let mut trial = Trial::new(rules, request);
        let cells = line_up.cells(unit).map(|(merge, pairing)| {
            progress.go_on()?;
            let count = trial.count(&unit.measure, pairing)?;
            Ok(Cell { merge, arena: pairing.arena, count, reference: None })
        });
        let kind = match unit.measure {
            GridMeasure::Support => RowKind::Support,
            GridMeasure::Hits(_) if !request.is_timed => RowKind::Hits,
            GridMeasure::Hits(_) if rules.is_on_clock() => RowKind::Seconds,
            GridMeasure::Hits(_) => RowKind::Rounds,
            GridMeasure::Seconds(_) => RowKind::Seconds,
        };
        Ok(Row { unit: unit.label.clone(), kind, cells: cells.collect::<Result<_, Stopped>>()? })
    };
    let (played, references) = rayon::join(
        || line_up.units.par_iter().map(play).collect::<Vec<_>>(),
        move || reference_rows(project, &values, line_up, request.is_timed),
    );
    let mut rows = played.into_iter().collect::<Result<Vec<_>, _>>()?;
    for (row, counts) in rows.iter_mut().zip(references?) {
        row.cells.iter_mut().zip(counts).for_each(|(cell, count)| cell.reference = Some(count));
    }
    let (enemy, arenas) = (line_up.enemy.clone(), line_up.arenas().collect());
    let (enemy_name, bosses) = (actor_name(project, &enemy), boss_arenas(project, Some(&enemy)));
    Ok(HitsToKill { enemy, enemy_name, bosses, merges: line_up.merges, arenas, rows })
}

fn actor_name(project: &Project, id: &str) -> String {
    Label::display_name(id, project.model().actors.get(id).map_or("", |actor| &actor.name))
}

/// The arenas that the table's enemies are limited to, with the names of those who appear there.
pub fn boss_arenas(project: &Project, except: Option<&str>) -> BTreeMap<u32, String> {
    let mut names = BTreeMap::<_, Vec<_>>::new();
    let enemies = project.model().progression.iter().flat_map(|grid| grid.enemies.iter());
    for (id, enemy) in enemies.filter(|(id, _)| Some(&***id) != except) {
        for arena in &enemy.arenas {
            names.entry(*arena).or_default().push(actor_name(project, id));
        }
    }
    names.into_iter().map(|(arena, names)| (arena, names.join(", "))).collect()
}

/// Each unit's counts in the reference model, or none for a unit that it doesn't cover.
fn reference_rows(
    project: &Project,
    values: &Values,
    line_up: &LineUp,
    is_timed: bool,
) -> Result<Vec<Vec<Count>>, Stopped> {
    let model = project.model();
    let enemy = Lineage::of(model, &line_up.enemy)?;
    let reference =
        model.progression.as_ref().and_then(|progression| progression.reference.as_ref());
    let Some(reference) = reference.filter(|_| enemy.has_reference()) else { return Ok(vec![]) };
    let [mut hp, mut damage] =
        [&reference.hp, &reference.damage].map(|it| ReferenceFigure::new(values, it, &enemy));
    let row = |(number, unit): (u32, &GridUnit)| {
        let lineage = Lineage::of(model, &unit.label.id)?;
        let is_steady = matches!(unit.measure, GridMeasure::Seconds(_));
        // The reference knows nothing of turns, so it has a time only for steady damage.
        if !lineage.has_reference() || is_timed && !is_steady {
            return Ok(Vec::new());
        }
        let count = |(merge, pairing): (u32, Pairing)| {
            let at = [number, pairing.arena, merge];
            let needed = hp_over_damage(&hp.at(&lineage, at)?, &damage.at(&lineage, at)?);
            let hits = |needed: Number| u64::try_from(needed.round(Round::Up).to_integer()?).ok();
            Ok(match is_steady {
                true => needed.map_or(Count::Never, Count::Seconds),
                false => needed.and_then(hits).map_or(Count::Never, Count::Hits),
            })
        };
        line_up.cells(unit).map(count).collect()
    };
    (0..).zip(&line_up.units).map(row).collect()
}
