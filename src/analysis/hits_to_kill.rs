//! The table of hits to kill, for each unit, merge level and arena.
//!
//! A cell lands the engine's own hits, so the table and the battles can't disagree.

use std::collections::BTreeMap;

use super::Stopped;
use crate::battle::{
    Battle, Chance, Detail, Event, Fault, Grid, GridMeasure, Label, Lineage, Observer, Options,
    Pairing, Seeded, State, Team,
};
use crate::formula::{Number, Round};
use crate::project::{Id, Project};

/// Seeds that a cell is played with, once its count is seen to depend on chance.
const SAMPLES: u64 = 100;

/// Which table to work out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TableRequest {
    /// The enemy. Without one, the project's first.
    pub enemy: Option<String>,
    /// The loadout. Without one, each unit repeats its bare move.
    pub loadout: Option<String>,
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
    /// Exactly this many seconds of steady damage.
    Seconds(Number),
    /// The enemy doesn't fall, at least in some trials.
    Never,
}

impl Count {
    /// The least and the most that were seen, if it depends on chance.
    pub fn range(&self) -> Option<[f64; 2]> {
        match self {
            Self::Varies { least, most, .. } => Some([*least as f64, *most as f64]),
            _ => None,
        }
    }

    /// The hits, their mean, or the seconds, for a plot.
    pub fn to_f64(&self) -> Option<f64> {
        match self {
            Self::Hits(hits) => Some(*hits as f64),
            Self::Varies { mean, .. } => Some(*mean),
            Self::Seconds(seconds) => Some(seconds.to_f64()),
            Self::Never => None,
        }
    }
}

impl std::fmt::Display for Count {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(&match self {
            Self::Hits(hits) => hits.to_string(),
            Self::Varies { least, most, mean } => format!("{least}–{most} ({mean:.1})"),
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
pub enum RowKind {
    /// Hits.
    Hits,
    /// Seconds of damage over time.
    Seconds,
    /// Nothing, since the unit deals no damage of its own. Its row has no cells.
    Support,
}

impl RowKind {
    /// What these rows count, as a title.
    pub(crate) fn measure_of<'a>(rows: impl IntoIterator<Item = &'a Row> + Clone) -> &'static str {
        let has = |kind| rows.clone().into_iter().any(|row| row.kind == kind);
        match (has(Self::Hits), has(Self::Seconds)) {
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
    use rayon::prelude::*;
    let grid = Grid::compile(project, request.enemy.as_deref(), request.loadout.as_deref())?;
    let (rules, line_up) = (&grid.rules, &grid.line_up);
    let played: Vec<Result<Row, Fault>> = (line_up.units.par_iter())
        .map(|unit| {
            let mut trial = Trial {
                rules,
                state: State::new(rules),
                is_whole_battle: request.loadout.is_some(),
            };
            let cells = line_up.cells(unit).map(|(merge, pairing)| {
                let count = trial.count(&unit.measure, pairing)?;
                Ok(Cell { merge, arena: pairing.arena, count, reference: None })
            });
            let kind = match unit.measure {
                GridMeasure::Support => RowKind::Support,
                GridMeasure::Hits(_) => RowKind::Hits,
                GridMeasure::Seconds(_) => RowKind::Seconds,
            };
            Ok(Row { unit: unit.label.clone(), kind, cells: cells.collect::<Result<_, _>>()? })
        })
        .collect();
    let mut rows = played.into_iter().collect::<Result<Vec<_>, _>>()?;
    add_reference(project, &grid, &mut rows)?;
    let (enemy, arenas) = (line_up.enemy.clone(), line_up.arenas().collect());
    let (enemy_name, bosses) = (actor_name(project, &enemy), boss_arenas(project, Some(&enemy)));
    Ok(HitsToKill { enemy, enemy_name, bosses, merges: line_up.merges, arenas, rows })
}

fn actor_name(project: &Project, id: &str) -> String {
    Label::display_name(id, project.model().actors.get(id).map_or("", |actor| &actor.name))
}

/// The arenas that the table's enemies are limited to, with the names of those who appear there.
pub(crate) fn boss_arenas(project: &Project, except: Option<&str>) -> BTreeMap<u32, String> {
    let mut names = BTreeMap::<_, Vec<_>>::new();
    let enemies = project.model().progression.iter().flat_map(|grid| grid.enemies.iter());
    for (id, enemy) in enemies.filter(|(id, _)| Some(&***id) != except) {
        for arena in &enemy.arenas {
            names.entry(*arena).or_default().push(actor_name(project, id));
        }
    }
    names.into_iter().map(|(arena, names)| (arena, names.join(", "))).collect()
}

fn add_reference(project: &Project, grid: &Grid, rows: &mut [Row]) -> Result<(), Stopped> {
    let model = project.model();
    let enemy = Lineage::of(model, &grid.line_up.enemy)?;
    let reference =
        model.progression.as_ref().and_then(|progression| progression.reference.as_ref());
    let Some(reference) = reference.filter(|_| enemy.has_reference()) else { return Ok(()) };
    for row in rows {
        let unit = Lineage::of(model, &row.unit.id)?;
        for cell in row.cells.iter_mut().filter(|_| unit.has_reference()) {
            let figure =
                |formula| grid.values.reference(formula, [&unit, &enemy], cell.arena, cell.merge);
            let needed = hp_over_damage(&figure(&reference.hp)?, &figure(&reference.damage)?);
            let hits = |needed: Number| u64::try_from(needed.round(Round::Up).to_integer()?).ok();
            cell.reference = Some(match row.kind {
                RowKind::Seconds => needed.map_or(Count::Never, Count::Seconds),
                RowKind::Hits | RowKind::Support => {
                    needed.and_then(hits).map_or(Count::Never, Count::Hits)
                }
            });
        }
    }
    Ok(())
}

fn hp_over_damage(hp: &Number, damage: &Number) -> Option<Number> {
    hp.max(&Number::ZERO).over(damage).ok().filter(|_| *damage > Number::ZERO)
}

/// Plays cells.
struct Trial<'a> {
    rules: &'a crate::battle::Rules,
    state: State,
    is_whole_battle: bool,
}

impl Trial<'_> {
    fn count(&mut self, measure: &GridMeasure, pairing: Pairing) -> Result<Count, Fault> {
        let id = match measure {
            GridMeasure::Support => return Ok(Count::Never),
            GridMeasure::Hits(id) => *id,
            GridMeasure::Seconds(rate) => {
                self.state.restart(self.rules);
                let (hp, damage) =
                    Battle::new(self.rules, &mut self.state, &mut Seeded::new(0), &mut ())
                        .steady_damage(pairing, rate)?;
                return Ok(hp_over_damage(&hp.into(), &damage).map_or(Count::Never, Count::Seconds));
            }
        };
        let (mut least, mut most, mut sum) = (u64::MAX, 0, 0);
        for seed in 0..SAMPLES {
            self.state.restart(self.rules);
            let (mut chance, mut hits) =
                (Noticed { seeded: Seeded::new(seed), had_a_choice: false }, HitsTaken(0));
            let mut battle = Battle::new(self.rules, &mut self.state, &mut chance, &mut hits);
            let fell = if self.is_whole_battle {
                battle.duel(pairing)
            } else {
                battle.repeat_move(pairing, id)
            };
            if !fell? {
                return Ok(Count::Never);
            }
            (least, most, sum) = (least.min(hits.0), most.max(hits.0), sum + hits.0);
            if !chance.had_a_choice {
                break;
            }
        }
        Ok(if least == most {
            Count::Hits(least)
        } else {
            Count::Varies { least, most, mean: sum as f64 / SAMPLES as f64 }
        })
    }
}

/// Notices whether any roll could have gone another way.
struct Noticed {
    seeded: Seeded,
    had_a_choice: bool,
}

impl Chance for Noticed {
    fn choose(&mut self, options: Options<'_>) -> u64 {
        self.had_a_choice |= match options {
            Options::Even(count) => count > 1,
            Options::Weighted { weights, total } => !weights.contains(&total),
        };
        self.seeded.choose(options)
    }

    fn begin(&mut self, stream: u64) {
        self.seeded.begin(stream);
    }
}

/// Counts the hits that the enemy takes.
struct HitsTaken(u64);

impl Observer for HitsTaken {
    fn detail(&self) -> Detail {
        Detail::Events
    }

    fn event(&mut self, event: &Event<'_>, state: &State) {
        if let Event::Hit { actor, .. } = *event {
            self.0 += u64::from(state.team(actor) == Team::Enemies);
        }
    }
}
