//! Gives an export's tables the column that remembers what they were exported with.

use std::collections::HashMap;

use super::memory::{Baseline, Fingerprint, MEMORY, Memory, digest};
use super::{Cell, Row, Table, tables};
use crate::exchange::Export;

/// The tables that can be imported.
pub const IMPORTED: [&str; 5] = ["actors", "moves", "weights", "curves", "constants"];

/// Each row that can be imported remembers its own cells. The other tables stay as a game reads
/// them, and the row of `project` remembers a digest of each.
pub fn tables_with_memory(export: &Export) -> Vec<Table> {
    let (mut all, variant) = (tables(export), export.variant.as_deref());
    let saved = export.saved.as_deref().map(tables);
    let mut digests = Memory::new(variant, Vec::new());
    for table in all.iter().filter(|table| !IMPORTED.contains(&table.name)) {
        let digest = Some(table.digest());
        digests.insert(table.name, Baseline { sheet: digest.clone(), project: digest });
    }
    for (index, table) in all.iter_mut().enumerate() {
        if IMPORTED.contains(&table.name) {
            let saved = saved.as_ref().map_or(&*table, |saved| &saved[index]);
            let memories = memories(table, saved, variant);
            table.append(memories);
        } else if table.name == "project" {
            table.append(vec![digests.clone()]);
        }
    }
    all
}

/// `saved` is the same table without the values that were set for this export alone.
fn memories(table: &Table, saved: &Table, variant: Option<&str>) -> Vec<Memory> {
    let saved: HashMap<_, _> = saved.rows.iter().map(|row| (saved.keys(row), row)).collect();
    let memory = |row: &Row| {
        let mut memory = Memory::new(variant, table.keys(row));
        let in_project = saved.get(&memory.keys).copied();
        let only_in_project = in_project.into_iter().flat_map(Row::keys);
        for column in row.keys().chain(only_in_project.filter(|it| !row.contains_key(*it))) {
            let [sheet, project] =
                [Some(row), in_project].map(|row| row?.get(column).map(Fingerprint::of));
            memory.insert(column, Baseline { sheet, project });
        }
        memory
    };
    table.rows.iter().map(memory).collect()
}

impl Table {
    fn append(&mut self, memories: Vec<Memory>) {
        self.columns.insert(MEMORY.into());
        for (row, memory) in self.rows.iter_mut().zip(memories) {
            for (piece, number) in memory.cells().into_iter().zip(1..) {
                let title = if number == 1 { MEMORY.into() } else { format!("{MEMORY}{number}") };
                self.columns.insert(title.clone());
                row.insert(title, Cell::Text(piece));
            }
        }
    }

    pub fn digest(&self) -> Fingerprint {
        digest(self.rows.iter().flat_map(|row| {
            let first = row.get(&self.columns[0]).map(Cell::to_string).unwrap_or_default();
            row.iter().map(move |(title, cell)| (first.clone(), title.as_str(), cell.to_string()))
        }))
    }
}
