//! Finds the work in a CSV file or a workbook that an export is about to replace.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::Path;
use std::ptr;

use super::compare::still_holds;
use super::plan::Plan;
use super::sheet::{self, Input, Limits, Line, Sheet, letters};
use super::{ImportLog, ImportOptions, tables, workbook};
use crate::exchange::sheets::memory::{Fingerprint, Memory, digest};
use crate::exchange::sheets::names::as_seen;
use crate::exchange::sheets::{self, IMPORTED, Table};
use crate::exchange::{Export, Loss};
use crate::project::Project;

/// How many cells a loss names.
const NAMED_CELLS: usize = 3;

/// Titles that a table is always exported with, besides its first.
const TITLES: [(&str, &[&str]); 4] = [
    ("actors", &["name", "like", "template", "description"]),
    ("moves", &["name", "damage", "hits", "cooldown", "description"]),
    ("weights", &["move", "weight", "needs"]),
    ("constants", &["value", "description"]),
];

/// What the table `project` says of the export that it belongs to.
#[derive(Clone)]
struct Summary {
    hash: String,
    /// Of the tables that can't be imported. Release 0.1 wrote none.
    digests: Option<Memory>,
}

impl Summary {
    fn of(sheet: &Sheet) -> Option<Self> {
        let [header, row, ..] = &sheet.lines[..] else { return None };
        let under = |title| row.at(header.cells.iter().find(|it| it.text() == title)?.column);
        let hash = under("version").and(under("hash"))?.text().to_owned();
        (hash.len() == 64).then(|| Self { hash, digests: sheet.memories.first().cloned() })
    }
}

/// The sheets at a destination, beside the export that would replace them.
pub struct EarlierExport<'a> {
    project: &'a Project,
    log: &'a ImportLog,
    hash: &'a str,
    /// Those of the new export.
    tables: Vec<Table>,
    /// That of the folder's CSV files.
    summary: Option<Summary>,
}

/// What a sheet holds that no export put there.
enum Work<'a> {
    Everything,
    /// Some change, in a table that can't be imported.
    Unknown,
    Cells(Vec<(&'a Line, &'a Input)>),
}

impl<'a> EarlierExport<'a> {
    /// `summary` is the path of `project.csv`, for an export to CSV.
    pub fn new(
        project: &'a Project,
        log: &'a ImportLog,
        export: &'a Export,
        summary: Option<&Path>,
    ) -> Self {
        let summary = summary.filter(|path| path.is_file()).and_then(|path| {
            Summary::of(sheet::parse(&fs::read(path).ok()?, Limits::EXPORT, None).ok()?.first()?)
        });
        Self { project, log, hash: export.hash(), tables: sheets::tables(export), summary }
    }

    /// What replacing the file at `path` would lose. `table` is the name of a CSV file's table.
    pub fn loss(&self, path: &Path, table: Option<&str>, bytes: &[u8]) -> Option<Loss> {
        let foreign = || Some(Loss::foreign(path.into()));
        let Ok(sheets) = sheet::parse(bytes, Limits::EXPORT, None) else { return foreign() };
        let own = sheets.iter().find(|sheet| sheet.name.as_deref() == Some("project"));
        let summary = own.and_then(Summary::of).or_else(|| self.summary.clone());
        let is_resaved = match table {
            Some(_) => !is_as_exported(bytes),
            None => !workbook::is_as_exported(bytes),
        };
        let mut works: Vec<_> = (sheets.iter().filter(|sheet| !sheet.lines.is_empty()))
            .map(|it| {
                (it, self.work(it, table.or(it.name.as_deref()), summary.as_ref(), is_resaved))
            })
            .collect();
        if works.iter().all(|(_, work)| matches!(work, Work::Everything)) {
            return foreign();
        }
        works.retain(|(_, work)| !matches!(work, Work::Cells(cells) if cells.is_empty()));
        if works.is_empty() {
            return None;
        }
        let (settled, can_be_imported) = self.try_import(path, &sheets);
        let mut found = Vec::new();
        for (sheet, work) in works {
            let name = sheet.name.as_ref().map_or("the table".into(), |it| format!("sheet `{it}`"));
            match work {
                Work::Everything => found.push(format!("{name} is no part of an export")),
                Work::Unknown => found.push(format!("{name} is changed, and can't be imported")),
                Work::Cells(cells) => {
                    let lost =
                        cells.iter().filter(|(_, it)| !settled.contains(&ptr::from_ref(*it)));
                    found.extend(lost.map(|(line, cell)| in_words(sheet, line, cell)));
                }
            }
        }
        let more = found.len().saturating_sub(NAMED_CELLS);
        found.truncate(NAMED_CELLS);
        found.extend((more > 0).then(|| format!("and {more} more")));
        let cause = format!("has edits that aren't imported: {}", found.join("; "));
        (!found.is_empty()).then(|| Loss { path: path.into(), cause, can_be_imported })
    }

    fn work<'s>(
        &self,
        sheet: &'s Sheet,
        name: Option<&str>,
        summary: Option<&Summary>,
        is_resaved: bool,
    ) -> Work<'s> {
        if sheet.is_export && name != Some("project") {
            return Work::Cells(edited_cells(sheet));
        }
        let table = self.tables.iter().find(|table| Some(table.name) == name);
        let Some(table) = table.filter(|table| has_titles_of(sheet, table)) else {
            return Work::Everything;
        };
        let (is_imported, nothing) = (IMPORTED.contains(&table.name), Work::Cells(Vec::new()));
        let Some(Summary { hash, digests }) = summary else {
            let is_same = !is_imported && digest_of(sheet) == table.digest();
            return if is_same { nothing } else { Work::Everything };
        };
        // Nothing tells an edit from a change of the project, unless a spreadsheet has been at it.
        if digests.is_none() && hash != self.hash && !is_resaved {
            return nothing;
        }
        if is_imported {
            return Work::Cells(cells_unlike(sheet, table));
        }
        let exported = digests.as_ref().and_then(|it| it.get(table.name)?.sheet.clone());
        let is_known = [exported, Some(table.digest())].contains(&Some(digest_of(sheet)));
        if is_known { nothing } else { Work::Unknown }
    }

    /// The cells that hold nothing new for the project, and whether an import would take others.
    fn try_import(&self, path: &Path, sheets: &[Sheet]) -> (HashSet<*const Input>, bool) {
        let variant = tables::variant_of(sheets).unwrap_or_default();
        let project = variant.and_then(|id| self.project.with_variant(id).ok());
        let (project, imported) = (project.as_ref().unwrap_or(self.project), self.log.read(path));
        match Plan::of(project, variant.is_some(), sheets, &imported, &ImportOptions::default()) {
            Ok(plan) => (
                plan.settled.iter().copied().map(ptr::from_ref).collect(),
                !(plan.written.is_empty() && plan.conflicts.is_empty() && plan.faults.is_empty()),
            ),
            Err(_) => (HashSet::new(), false),
        }
    }
}

/// Whether CSV has none of the signs of a spreadsheet, which has its own marks and spells `FALSE`.
fn is_as_exported(bytes: &[u8]) -> bool {
    str::from_utf8(bytes).is_ok_and(|text| {
        let header = text.lines().next().unwrap_or_default();
        header.starts_with(|c: char| c.is_ascii_lowercase())
            && (header.contains(',') || !header.contains([';', '\t']))
            && !text.contains(",FALSE,")
    })
}

fn has_titles_of(sheet: &Sheet, table: &Table) -> bool {
    let has = |title: &str| sheet.lines[0].cells.iter().any(|cell| cell.text() == title);
    let others = TITLES.iter().filter(|(name, _)| *name == table.name).flat_map(|(_, it)| *it);
    has(&table.columns[0]) && others.copied().all(has)
}

/// The row of titles: the first, unless a heading has been put above a table with memories.
fn header(sheet: &Sheet) -> &Line {
    let has_key = |line: &&Line| {
        line.cells.iter().any(|cell| ["id", "table", "level"].contains(&cell.text()))
    };
    sheet.lines.iter().find(has_key).filter(|_| sheet.is_export).unwrap_or(&sheet.lines[0])
}

/// Each cell but the titles, with its row and its column's title.
fn cells(sheet: &Sheet) -> impl Iterator<Item = (&Line, &str, &Input)> {
    let header = header(sheet);
    sheet.lines.iter().filter(|line| line.number != header.number).flat_map(move |line| {
        let title = move |cell: &Input| header.at(cell.column).map_or("", Input::text);
        line.cells.iter().map(move |cell| (line, title(cell), cell))
    })
}

fn digest_of(sheet: &Sheet) -> Fingerprint {
    digest(
        cells(sheet)
            .map(|(line, title, it)| (line.at(0).map_or("", Input::text), title, it.text())),
    )
}

/// The cells that aren't as their row remembers them.
fn edited_cells(sheet: &Sheet) -> Vec<(&Line, &Input)> {
    let edited = cells(sheet).filter(|(line, title, cell)| {
        let old = sheet.memory_in(line).and_then(|memory| memory.get(title)?.sheet.as_ref());
        !still_holds(cell, sheet, old)
    });
    edited.map(|(line, _, cell)| (line, cell)).collect()
}

/// The cells that `table` has in no row with the same ids.
fn cells_unlike<'s>(sheet: &'s Sheet, table: &Table) -> Vec<(&'s Line, &'s Input)> {
    let mut rows: HashMap<_, Vec<_>> = HashMap::new();
    for row in &table.rows {
        let keys = table.keys(row).iter().map(|key| as_seen(key)).collect::<Vec<_>>();
        rows.entry(keys).or_default().push(row);
    }
    let key_count = if table.name == "weights" { 2 } else { 1 };
    let unlike = cells(sheet).filter(|(line, title, cell)| {
        let keys = (0..key_count).filter_map(|column| Some(as_seen(line.at(column)?.text())));
        let mut rows = rows.get(&keys.collect::<Vec<_>>()).into_iter().flatten();
        !rows.any(|row| still_holds(cell, sheet, row.get(*title).map(Fingerprint::of).as_ref()))
    });
    unlike.map(|(line, _, cell)| (line, cell)).collect()
}

fn in_words(sheet: &Sheet, line: &Line, cell: &Input) -> String {
    const LONGEST: usize = 40;
    let title = header(sheet).at(cell.column).filter(|_| header(sheet).number < line.number);
    let title = title.map(|title| format!(" (`{}`)", title.text())).unwrap_or_default();
    let mut text: String = cell.text().replace('\n', " ").chars().take(LONGEST).collect();
    text.extend((text.len() < cell.text().len()).then_some('…'));
    format!("{}, column {}{title} is `{text}`", sheet.row(line.number), letters(cell.column))
}
