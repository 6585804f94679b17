//! The table of hits to kill, for each unit, merge level and arena.
//!
//! A cell lands the engine's own hits, so the table and the battles can't disagree.

use std::collections::BTreeMap;

use super::count::ENDLESS;
use super::trial::{Counted, Trial, hp_over_damage};
use super::{Count, Progress, Stopped};
use crate::battle::{
    Band, Grid, GridMeasure, GridPart, GridUnit, Label, LineUp, Pairing, Problems, ReferenceFigure,
    Values,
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
        self.compile_with(project, &self.kept_units(project), arena)
    }

    pub(super) fn compile_with(
        &self,
        project: &Project,
        units: &[&Id],
        arena: Option<u32>,
    ) -> Result<Grid, Stopped> {
        let part = GridPart { units, arena, takes_turns: self.is_whole_battle(), is_played: true };
        Ok(Grid::compile(project, self.enemy.as_deref(), self.loadout.as_deref(), &part)?)
    }

    fn kept_units<'a>(&self, project: &'a Project) -> Vec<&'a Id> {
        let mut units = Grid::units(project.model());
        let kept = foldhash::HashSet::from_iter(self.units.iter().map(String::as_str));
        units.retain(|id| kept.is_empty() || kept.contains(&***id));
        units
    }
}

/// What cells are held against.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Standard {
    /// The reference model.
    Reference,
    /// The targets that are bands.
    Bands,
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
    /// The fewest and the most hits that all the bands on it allow, if any is.
    pub band: Option<[u64; 2]>,
    /// When the unit would fall, at the earliest, if that can come before the enemy does.
    pub unit_falls_at: Option<Count>,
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
    pub(crate) fn ranges(cells: &[&Self]) -> Vec<[f64; 3]> {
        if cells.iter().all(|cell| cell.count.range().is_none()) {
            return Vec::new();
        }
        let point = |cell: &&Self| {
            let only = cell.count.to_f64().unwrap_or(f64::NAN);
            let [least, most] = cell.count.range().unwrap_or([only; 2]);
            [cell.arena.into(), least, most]
        };
        cells.iter().map(point).collect()
    }

    /// The fewest and the most hits that are wanted of it, if any are.
    pub(crate) fn wanted(&self, standard: Standard) -> Option<[u64; 2]> {
        match standard {
            Standard::Reference => self.reference.as_ref()?.hits(),
            Standard::Bands => self.band,
        }
    }

    /// By how many hits it strays from what is wanted, at the most. An end that is open isn't counted.
    pub fn stray(&self, standard: Standard) -> Option<u64> {
        let ([least, most], [low, high]) = (self.count.hits()?, self.wanted(standard)?);
        let above = if most == ENDLESS { least } else { most };
        (least != ENDLESS && low != ENDLESS)
            .then(|| low.saturating_sub(least).max(above.saturating_sub(high)))
    }

    /// Whether its hits can be other than those that are wanted.
    pub fn differs(&self, standard: Standard) -> bool {
        match (self.count.hits(), self.wanted(standard)) {
            (Some([least, most]), Some([low, high])) => least < low || most > high,
            (None, Some(_)) => matches!(self.count, Count::Failed(_)),
            (_, None) => false,
        }
    }

    /// What there is to say of a unit that falls first.
    pub fn remark(&self) -> Option<String> {
        let verb = if self.count.spread().is_some() { "can" } else { "would" };
        Some(match self.unit_falls_at.as_ref()? {
            Count::Hits(hits) => format!("the attacker {verb} fall at hit {hits}"),
            Count::Rounds(round) => format!("the attacker {verb} fall in round {round}"),
            time => format!("the attacker {verb} fall at {time}"),
        })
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
    /// What it counts, in the plural.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Hits | Self::Support => "hits",
            Self::Seconds => "seconds",
            Self::Rounds => "rounds",
        }
    }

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
    /// In each of them, the merge level that players have.
    pub usual_merges: Vec<u32>,
    /// The bands on it. There are none under a loadout or on a time, nor those of a variant.
    pub bands: Vec<Band>,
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

    /// How many cells differ from what is wanted, in hits.
    pub fn differing(&self, standard: Standard) -> usize {
        self.cells()
            .filter(|(row, cell)| row.kind == RowKind::Hits && cell.differs(standard))
            .count()
    }

    /// The most hits by which a cell strays from what is wanted.
    pub fn worst(&self, standard: Standard) -> u64 {
        self.cells().filter_map(|(_, cell)| cell.stray(standard)).max().unwrap_or(0)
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
    // A state has room for all who are compiled with it, so a cell would cost more in a larger game.
    const UNITS_AT_ONCE: usize = 16;
    let units = request.kept_units(project);
    let (first, rest) = units.split_at(units.len().min(UNITS_AT_ONCE));
    let part = |units: &[&Id]| rows_of(project, request, units, progress);
    let (first, rest) = rayon::join(
        || part(first),
        || rest.par_chunks(UNITS_AT_ONCE).map(part).collect::<Vec<_>>(),
    );
    let (line_up, values, mut rows) = first?;
    for part in rest {
        rows.extend(part?.2);
    }
    let (enemy, arenas) = (line_up.enemy.clone(), Vec::from_iter(line_up.arenas()));
    // A target reads the project's own constants, and not the table's.
    let own = values.overriding([]);
    let bands = if request.is_whole_battle() { Vec::new() } else { bands_on(&own, &enemy) };
    let usual_merges = arenas.iter().map(|&arena| own.usual_merge(arena).unwrap_or(1)).collect();
    let bosses = boss_arenas(&values, Some(&enemy));
    for Row { unit, cells, .. } in rows.iter_mut().filter(|row| row.kind == RowKind::Hits) {
        for cell in cells {
            let on_it = bands.iter().filter(|it| it.covers(&unit.id, cell.merge, cell.arena));
            cell.band = on_it.map(|it| it.hits).reduce(|a, b| [a[0].max(b[0]), a[1].min(b[1])]);
        }
    }
    let mut counts = rows.iter().flat_map(|row| &row.cells).map(|cell| &cell.count);
    if let Some(Count::Failed(problem)) = counts.next()
        && counts.all(|count| matches!(count, Count::Failed(_)))
    {
        return Err(Problems(vec![(**problem).clone()]).into());
    }
    let (enemy_name, merges) = (actor_name(project, &enemy), line_up.merges);
    Ok(HitsToKill { enemy, enemy_name, bosses, merges, arenas, usual_merges, bands, rows })
}

fn rows_of(
    project: &Project,
    request: &TableRequest,
    units: &[&Id],
    progress: &Progress,
) -> Result<(LineUp, Values, Vec<Row>), Stopped> {
    use rayon::prelude::*;
    progress.go_on()?;
    let Grid { rules, line_up, values } = request.compile_with(project, units, None)?;
    let play = |unit: &GridUnit| -> Result<Row, Stopped> {
        let mut trial = Trial::new(&rules, request);
        let kind = trial.kind(&unit.measure);
        let cells = line_up.cells(unit).map(|(merge, pairing @ Pairing { arena, .. })| {
            progress.go_on()?;
            let Counted { count, unit_falls_at } = trial.count(&unit.measure, pairing);
            let unit_falls_at = unit_falls_at.map(|at| Count::certain(at, kind));
            Ok(Cell { merge, arena, count, reference: None, band: None, unit_falls_at })
        });
        Ok(Row { unit: unit.label.clone(), kind, cells: cells.collect::<Result<_, Stopped>>()? })
    };
    let (played, (references, values)) = rayon::join(
        || line_up.units.par_iter().map(play).collect::<Vec<_>>(),
        || (reference_rows(project, &values, &line_up, request.is_timed), values),
    );
    let mut rows = played.into_iter().collect::<Result<Vec<_>, _>>()?;
    for (row, counts) in rows.iter_mut().zip(references?) {
        row.cells.iter_mut().zip(counts).for_each(|(cell, count)| cell.reference = Some(count));
    }
    Ok((line_up, values, rows))
}

/// The bands on an enemy that are tested on the project as it is. A broken one is left out.
fn bands_on(values: &Values, enemy: &Id) -> Vec<Band> {
    let targets = values.project().model().targets.iter().filter(|(_, it)| it.variant.is_none());
    let bands = targets.filter_map(|(id, target)| values.band(id, &target.goal.value).ok()?);
    bands.filter(|band| band.enemy == *enemy).collect()
}

pub(super) fn actor_name(project: &Project, id: &str) -> String {
    Label::display_name(id, project.model().actors.get(id).map_or("", |actor| &actor.name))
}

/// The arenas that the table's enemies are limited to, with the names of those who appear there.
pub fn boss_arenas(values: &Values, except: Option<&str>) -> BTreeMap<u32, String> {
    let mut names = BTreeMap::<_, Vec<_>>::new();
    for (id, arenas) in values.bosses().filter(|(id, _)| Some(&***id) != except) {
        for arena in arenas {
            names.entry(arena).or_default().push(actor_name(values.project(), id));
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
            let hits = |needed: Number| match needed.round(Round::Up).to_integer() {
                Some(hits) => Count::Hits(hits.unsigned_abs()),
                None => Count::Over(i64::MAX.unsigned_abs(), RowKind::Hits),
            };
            Ok(match is_steady {
                true => needed.map_or(Count::Never, Count::Seconds),
                false => needed.map_or(Count::Never, hits),
            })
        };
        line_up.cells(unit).map(count).collect()
    };
    (0..).zip(&line_up.units).map(row).collect()
}
