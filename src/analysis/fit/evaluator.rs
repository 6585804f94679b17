//! Plays chosen cells, and tests chosen levels of targets, with other values.

use std::sync::atomic::{AtomicU64, Ordering};

use super::free::Free;
use super::{Misfit, if_playable, table};
use crate::analysis::count::ENDLESS;
use crate::analysis::trial::Trial;
use crate::analysis::{Count, HitsToKill, Progress, RowKind, Standard, Stopped, TableRequest};
use crate::battle::Values;
use crate::formula::Number;
use crate::project::model::{Formula, Goal};
use crate::project::{Id, Place, Problem, Project};

/// A cell of a table.
pub(super) struct TableCell {
    enemy: Id,
    unit: Id,
    /// Its place in its row.
    column: usize,
    merge: u32,
    arena: u32,
    reference: Option<u64>,
    /// The fewest and the most hits that the fit aims at. It has none if only a target reads it.
    pub wanted: Option<[u64; 2]>,
    /// What its bands allow, if they have to be kept.
    band: Option<[u64; 2]>,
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
        fitted: &Misfit,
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
            match fitted.tables.iter().find(|table| table.enemy == *enemy) {
                Some(table) => {
                    items.extend(cells(table, Some(fitted.standard), &own, keeps_targets))
                }
                None if keeps_targets => {
                    items.extend(cells(&table(&today, enemy, progress)?, None, &own, true))
                }
                None => {}
            }
        }
        let (tables, in_reference, today) = (AtomicU64::new(0), Vec::new(), today.clone());
        let mut evaluator = Self { free, items, in_reference, today, progress, rules, tables };
        let all = Vec::from_iter(0..free.knobs.len());
        evaluator.in_reference = evaluator.moving(&fitted.tables[0], fitted.standard, &all)?;
        Ok(evaluator)
    }

    /// Those of `knobs` that move what is wanted. Most often one table clears them all.
    fn moving(
        &self,
        today: &HitsToKill,
        standard: Standard,
        knobs: &[usize],
    ) -> Result<Vec<usize>, Stopped> {
        // Unequal factors, so that HP and damage don't cancel out.
        let raised = |&at: &usize| (at, (self.free.knobs[at].start + 1) * (2 + at as i64 % 3) + 1);
        let project = self.free.with(&knobs.iter().map(raised).collect::<Vec<_>>())?;
        self.tables.fetch_add(1, Ordering::Relaxed);
        let is_moved = if_playable(table(&project, &today.enemy, self.progress))?.map(|other| {
            let wanted =
                |table: &HitsToKill| Vec::from_iter(table.cells().map(|it| it.1.wanted(standard)));
            wanted(today) != wanted(&other)
        });
        Ok(match (is_moved, knobs.split_at(knobs.len() / 2)) {
            (Some(false), _) | (None, ([], _)) => Vec::new(),
            (Some(true), ([], _)) => knobs.to_vec(),
            (_, (left, right)) => {
                [self.moving(today, standard, left)?, self.moving(today, standard, right)?].concat()
            }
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
                let count = trial.count(&unit.measure, *pairing).count;
                if let Count::Failed(problem) = count {
                    return Err((*problem).clone().into());
                }
                out.push(Reading::Hits(count.hits().unwrap_or([ENDLESS; 2])));
            }
            self.progress.add(row.len() as u64);
        }
        Ok(())
    }

    /// Whether a cell with this count breaks a target.
    pub fn breaks(&self, table_cell: &TableCell, hits: u64, values: &Values) -> bool {
        let reference = table_cell.reference.filter(|&hits| hits != ENDLESS);
        let given = [
            ("hits", hits as i64),
            ("reference_hits", reference.unwrap_or(0) as i64),
            ("merge", table_cell.merge.into()),
            ("arena", table_cell.arena.into()),
        ]
        .map(|(name, value): (_, i64)| (name, value.into()));
        table_cell.band.is_some_and(|[low, high]| !(low..=high).contains(&hits))
            || (table_cell.rules.iter().map(|&rule| &self.rules[rule]))
                .filter(|rule| reference.is_some() || !values.reads(rule, "reference_hits"))
                .any(|rule| hits == ENDLESS || !values.test(rule, &given).0)
    }
}

/// The cells that a fit aims at under `standard`, and those that a target which it keeps reads.
fn cells(
    table: &HitsToKill,
    standard: Option<Standard>,
    rules: &[usize],
    keeps_bands: bool,
) -> Vec<Item> {
    let rows = table.rows.iter().filter(|row| row.kind == RowKind::Hits);
    let cells = rows.flat_map(|row| row.cells.iter().enumerate().map(move |cell| (row, cell)));
    // One that can't be played today would make every value unplayable.
    let playable = cells.filter(|(_, (_, cell))| !matches!(cell.count, Count::Failed(_)));
    let cells = playable.map(|(row, (column, cell))| TableCell {
        enemy: table.enemy.clone(),
        unit: row.unit.id.clone(),
        column,
        merge: cell.merge,
        arena: cell.arena,
        reference: cell.wanted(Standard::Reference).map(|[hits, _]| hits),
        wanted: standard.and_then(|standard| cell.wanted(standard)),
        band: cell.band.filter(|_| keeps_bands),
        rules: rules.to_vec(),
    });
    let matters =
        |cell: &TableCell| cell.wanted.is_some() || cell.band.is_some() || !rules.is_empty();
    cells.filter(matters).map(Item::Cell).collect()
}
