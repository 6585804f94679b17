//! Tells who has changed a cell since it was exported or last imported: the sheet, the project,
//! or both.

use super::compare::{fingerprint, still_holds};
use super::held::Held;
use super::log::Imported;
use super::rows::Reading;
use crate::exchange::sheets::memory::{Baseline, Fingerprint};
use crate::exchange::sheets::names::FORMULA;
use crate::project::Project;

#[derive(Clone, Copy, PartialEq)]
pub enum Changed {
    Neither,
    Project,
    /// Every cell of a hand-written row counts as this.
    Sheet,
    Both,
}

pub struct ThreeWay<'a> {
    pub project: &'a Project,
    pub held: &'a Held,
    pub imported: &'a Imported,
}

impl ThreeWay<'_> {
    pub fn changed(&self, reading: &Reading<'_>) -> Changed {
        let column = &reading.address.column;
        let Some(baseline) = self.baseline(reading, column) else { return Changed::Sheet };
        let holds =
            |old: &Baseline| still_holds(reading.input, reading.spot.sheet, old.sheet.as_ref());
        let in_project = !self.project_holds(reading, column, &baseline);
        if holds(&baseline) {
            return if in_project { Changed::Project } else { Changed::Neither };
        }
        let twin = twin(column);
        let in_twin = self.held.is_exported()
            && self
                .baseline(reading, &twin)
                .is_some_and(|it| !self.project_holds(reading, &twin, &it));
        // A cell that is back as it was exported may be an undone edit, or another copy of the file.
        let is_back = exported(reading, column).is_some_and(|it| holds(&it));
        if in_project || in_twin || is_back { Changed::Both } else { Changed::Sheet }
    }

    /// The last import of a cell, unless it has been undone, or else its export.
    fn baseline(&self, reading: &Reading<'_>, column: &str) -> Option<Baseline> {
        let exported = exported(reading, column);
        let is_undone =
            || self.project_holds(reading, column, &exported.clone().unwrap_or_default());
        let imported = self.imported.get(&row_name(reading)).and_then(|row| row.get(column));
        imported.filter(|_| !is_undone()).cloned().or(exported)
    }

    fn project_holds(&self, reading: &Reading<'_>, column: &str, old: &Baseline) -> bool {
        if self.held.is_exported() {
            return self.held.beside(&reading.address, column).map(Fingerprint::of) == old.project;
        }
        let Some((place, shape)) = reading.place() else { return true };
        let written = self.project.text_at(&place).filter(|text| !text.is_empty());
        let worked_out = self.held.worked_out(&place, shape);
        [worked_out.as_ref().map(Fingerprint::of), written.map(Fingerprint::of_text)]
            .contains(&old.project)
    }

    /// The log after `readings` are imported, when the project's tables are `after`.
    pub fn log(&self, readings: &[(Reading<'_>, Changed)], after: &Held) -> Imported {
        let mut log = self.imported.clone();
        for (reading, changed) in readings.iter().filter(|(it, _)| it.spot.sheet.is_export) {
            let own = &reading.address.column;
            let is_edited = matches!(changed, Changed::Sheet | Changed::Both);
            for column in [own, &twin(own)] {
                let row = row_name(reading);
                let logged = log.get(&row).and_then(|row| row.get(column));
                let before = self.baseline(reading, column).unwrap_or_default();
                // The reading of the twin column may have logged this one already.
                let is_fresh = logged != self.imported.get(&row).and_then(|row| row.get(column));
                let mut baseline = logged.filter(|_| is_fresh).unwrap_or(&before).clone();
                if is_edited && column == own {
                    baseline.sheet = Some(fingerprint(reading.input, reading.spot.sheet));
                }
                // A value that only follows an imported one hasn't been changed in the project.
                if is_edited || self.project_holds(reading, column, &before) {
                    baseline.project = after.beside(&reading.address, column).map(Fingerprint::of);
                }
                if logged.is_some() || baseline != before {
                    log.entry(row).or_default().insert(column, baseline);
                }
            }
        }
        log
    }
}

/// An empty cell was exported too, unless the whole row is hand-written.
fn exported(reading: &Reading<'_>, column: &str) -> Option<Baseline> {
    Some(reading.memory?.get(column).cloned().unwrap_or_default())
}

/// The other column that sets the same value: `hp.formula` for `hp`, and the other way round.
fn twin(column: &str) -> String {
    column.strip_suffix(FORMULA).map_or_else(|| format!("{column}{FORMULA}"), str::to_owned)
}

/// What the log calls a row. The row of a later export has another name.
fn row_name(reading: &Reading<'_>) -> String {
    let (table, keys) = (reading.address.subject.table(), &reading.address.row);
    let keys = reading.memory.map_or(keys, |memory| &memory.keys).join(".");
    format!("{table}.{keys} {:x}", reading.memory.map_or(0, |memory| memory.checksum))
}
