//! The export model as tables, and the two formats that hold them.

pub(super) mod csv;
mod flatten;
mod layout;
pub(super) mod memory;
pub(super) mod names;
mod remember;
pub(super) mod xlsx;

use std::fmt;

use indexmap::{IndexMap, IndexSet};

use crate::formula::Number;

pub(super) use layout::tables;
pub(super) use remember::IMPORTED;

/// How much of a long text goes in one cell. A workbook's cell holds 32,767 characters.
const LONGEST_CELL: usize = 32_000;

/// The significant digits that a spreadsheet keeps of a number.
pub(super) const KEPT_DIGITS: usize = 15;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Cell {
    Flag(bool),
    Number(Number),
    Text(String),
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flag(flag) => flag.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}

/// The cells that aren't empty, by column.
pub(super) type Row = IndexMap<String, Cell>;

pub(super) struct Table {
    pub name: &'static str,
    pub columns: IndexSet<String>,
    pub rows: Vec<Row>,
}

impl Table {
    /// The `leading` columns are there even when empty. The others follow, with those of one field
    /// side by side.
    fn new(name: &'static str, leading: &[&str], rows: Vec<Row>) -> Self {
        let mut by_field: IndexMap<&str, IndexSet<&str>> = IndexMap::new();
        for column in rows.iter().flat_map(Row::keys) {
            let field = column.split('.').next().unwrap_or_default();
            by_field.entry(field).or_default().insert(column);
        }
        let columns = leading.iter().copied().chain(by_field.into_values().flatten());
        Self { name, columns: columns.map(str::to_owned).collect(), rows }
    }

    /// The ids or the level that `row` goes by, in a table that can be imported.
    pub fn keys(&self, row: &Row) -> Vec<String> {
        let titles = self.columns.iter().take(if self.name == "weights" { 2 } else { 1 });
        titles.filter_map(|title| row.get(title)).map(Cell::to_string).collect()
    }
}

/// The number as a double, if a spreadsheet would give every digit of it back.
pub(super) fn as_kept(number: &Number) -> Option<f64> {
    let rounded = format!("{:.*e}", KEPT_DIGITS - 1, number.to_f64());
    (rounded.parse::<Number>().ok()? == *number).then(|| rounded.parse().ok())?
}
