//! Plays chosen cells, and tests chosen levels of targets, with other values.

use std::sync::atomic::{AtomicU64, Ordering};

use super::free::Free;
use super::{if_playable, table};
use crate::analysis::trial::Trial;
use crate::analysis::{Count, HitsToKill, Progress, RowKind, Stopped, TableRequest};
use crate::battle::Values;
use crate::formula::Number;
use crate::project::model::{Formula, Goal};
use crate::project::{Id, Place, Problem, Project};

/// The count of an enemy that doesn't fall.
pub(super) const NEVER: u64 = u64::MAX;

/// A cell of a table.
pub(super) struct TableCell {
    enemy: Id,
    unit: Id,
    /// Its place in its row.
    column: usize,
    merge: u32,
    arena: u32,
    pub reference: Option<u64>,
    /// Whether it is in the fitted table and has a reference, or only a target reads it.
    pub is_compared: bool,
    rules: Vec<usize>,
}

/// Something that the free values may move.
pub(super) enum Item {
    Cell(TableCell),
    Level { rule: usize, level: i64 },
}

#[derive(Clone, PartialEq)]
pub(super) enum Reading {
    /// The fewest and the most.
    Hits([u64; 2]),
    Level {
        holds: bool,
        read: Vec<Number>,
    },
}

pub(super) struct Evaluator<'a> {
    pub free: &'a Free,
    pub items: Vec<Item>,
    /// The knobs that move the reference, which a fit mustn't.
    pub in_reference: Vec<usize>,
    pub today: Project,
    pub progress: &'a Progress,
    rules: Vec<Formula>,
    tables: AtomicU64,
}

impl<'a> Evaluator<'a> {
    pub fn new(
        free: &'a Free,
        fitted: &HitsToKill,
        keeps_targets: bool,
        progress: &'a Progress,
    ) -> Result<Self, Stopped> {
        let today = free.with(&[])?;
        let (mut items, mut rules) = (Vec::new(), Vec::new());
        let (model, values) = (today.model(), Values::new(&today));
        let enemies: Vec<&Id> = model.progression.iter().flat_map(|it| it.enemies.keys()).collect();
        let mut cell_rules = Vec::new();
        for target in model.targets.values().filter(|it| keeps_targets && it.variant.is_none()) {
            match &*target.goal.value {
                Goal::Levels { rule, from, to, step } => {
                    let levels = values.levels(rule, from, to.as_ref(), step)?.into_iter();
                    items.extend(levels.map(|level| Item::Level { rule: rules.len(), level }));
                    rules.push(rule.clone());
                }
                Goal::Cells { rule, enemy } => {
                    let enemy = enemy.as_ref().map(|it| &it.id).or(enemies.first().copied());
                    cell_rules.push((enemy, rules.len()));
                    rules.push(rule.clone());
                }
                _ => {}
            }
        }
        for &enemy in &enemies {
            let own = cell_rules.iter().filter(|(of, _)| *of == Some(enemy));
            let own: Vec<usize> = own.map(|(_, rule)| *rule).collect();
            if *enemy == fitted.enemy {
                items.extend(spots(fitted, true, &own));
            } else if !own.is_empty() {
                items.extend(spots(&table(&today, enemy, progress)?, false, &own));
            }
        }
        let (tables, in_reference, today) = (AtomicU64::new(0), Vec::new(), today.clone());
        let mut evaluator = Self { free, items, in_reference, today, progress, rules, tables };
        evaluator.in_reference = evaluator.moving(fitted, &Vec::from_iter(0..free.knobs.len()))?;
        Ok(evaluator)
    }

    /// Those of `knobs` that move the table's reference. Most often one table clears them all.
    fn moving(&self, today: &HitsToKill, knobs: &[usize]) -> Result<Vec<usize>, Stopped> {
        // Unequal factors, so that HP and damage don't cancel out.
        let raised = |&at: &usize| (at, (self.free.knobs[at].start + 1) * (2 + at as i64 % 3) + 1);
        let project = self.free.with(&knobs.iter().map(raised).collect::<Vec<_>>())?;
        self.tables.fetch_add(1, Ordering::Relaxed);
        let is_moved = if_playable(table(&project, &today.enemy, self.progress))?.map(|other| {
            today.cells().zip(other.cells()).any(|(old, new)| old.1.reference != new.1.reference)
        });
        Ok(match (is_moved, knobs.split_at(knobs.len() / 2)) {
            (Some(false), _) | (None, ([], _)) => Vec::new(),
            (Some(true), ([], _)) => knobs.to_vec(),
            (_, (left, right)) => [self.moving(today, left)?, self.moving(today, right)?].concat(),
        })
    }

    pub fn tables(&self) -> u64 {
        self.tables.load(Ordering::Relaxed)
    }

    /// Reads `items`, which are in ascending order, with some knobs at these steps.
    pub fn read(
        &self,
        settings: &[(usize, i64)],
        items: &[usize],
    ) -> Result<Vec<Reading>, Stopped> {
        self.progress.go_on()?;
        self.tables.fetch_add(1, Ordering::Relaxed);
        let project = self.free.with(settings)?;
        let values = Values::new(&project);
        let (mut readings, mut cells) = (Vec::new(), Vec::new());
        // Levels come before cells.
        for &item in items {
            match &self.items[item] {
                Item::Cell(table_cell) => cells.push(table_cell),
                &Item::Level { rule, level } => {
                    let (holds, read) = values.test(&self.rules[rule], &[("level", level.into())]);
                    readings.push(Reading::Level { holds, read });
                }
            }
        }
        for cells in cells.chunk_by(|a, b| a.enemy == b.enemy) {
            self.play(&project, cells, &mut readings)?;
        }
        Ok(readings)
    }

    fn play(
        &self,
        project: &Project,
        cells: &[&TableCell],
        out: &mut Vec<Reading>,
    ) -> Result<(), Stopped> {
        let rows: Vec<_> = cells.chunk_by(|a, b| a.unit == b.unit).collect();
        let units = rows.iter().map(|row| row[0].unit.to_string()).collect();
        let request =
            TableRequest { enemy: Some(cells[0].enemy.to_string()), units, ..Default::default() };
        let grid = request.compile(project, None)?;
        let mut trial = Trial::new(&grid.rules, &request);
        for (row, unit) in rows.iter().zip(&grid.line_up.units) {
            let pairings: Vec<_> = grid.line_up.cells(unit).collect();
            for table_cell in *row {
                self.progress.go_on()?;
                let (_, pairing) = pairings.get(table_cell.column).ok_or_else(|| {
                    Problem::error(&Place::of(["progression"]), "the table has lost a cell")
                })?;
                out.push(Reading::Hits(hits(&trial.count(&unit.measure, *pairing)?)));
            }
            self.progress.add(row.len() as u64);
        }
        Ok(())
    }

    /// Whether a cell with this count breaks a target.
    pub fn breaks(&self, table_cell: &TableCell, hits: u64, values: &Values) -> bool {
        let reference = table_cell.reference.filter(|&hits| hits != NEVER);
        let given = [
            ("hits", hits as i64),
            ("reference_hits", reference.unwrap_or(0) as i64),
            ("merge", table_cell.merge.into()),
            ("arena", table_cell.arena.into()),
        ]
        .map(|(name, value): (_, i64)| (name, value.into()));
        (table_cell.rules.iter().map(|&rule| &self.rules[rule]))
            .filter(|rule| reference.is_some() || !values.reads(rule, "reference_hits"))
            .any(|rule| hits == NEVER || !values.test(rule, &given).0)
    }
}

fn hits(count: &Count) -> [u64; 2] {
    match *count {
        Count::Hits(hits) => [hits; 2],
        Count::Varies { least, most, .. } => [least, most],
        _ => [NEVER; 2],
    }
}

fn spots(table: &HitsToKill, is_fitted: bool, rules: &[usize]) -> Vec<Item> {
    let rows = table.rows.iter().filter(|row| row.kind == RowKind::Hits);
    let cells = rows.flat_map(|row| row.cells.iter().enumerate().map(move |cell| (row, cell)));
    let spots = cells.map(|(row, (column, cell))| TableCell {
        enemy: table.enemy.clone(),
        unit: row.unit.id.clone(),
        column,
        merge: cell.merge,
        arena: cell.arena,
        reference: cell.reference.as_ref().map(|count| hits(count)[0]),
        is_compared: is_fitted && cell.reference.is_some(),
        rules: rules.to_vec(),
    });
    spots.filter(|table_cell| table_cell.is_compared || !rules.is_empty()).map(Item::Cell).collect()
}
