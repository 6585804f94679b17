//! Which rows are shown, and in what order. Neither changes the project.

use std::cmp::Reverse;

use super::table::{Content, Table};
use crate::battle::Values;
use crate::formula::Number;
use crate::project::Id;
use crate::project::model::Formula;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Sort {
    pub column: usize,
    pub is_descending: bool,
}

impl Sort {
    /// Clicks on a title go round: ascending, descending, the project's order.
    pub fn after_click(current: Option<Self>, column: usize) -> Option<Self> {
        match current.filter(|sort| sort.column == column) {
            None => Some(Self { column, is_descending: false }),
            Some(Self { is_descending: false, .. }) => Some(Self { column, is_descending: true }),
            Some(_) => None,
        }
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Number(Number),
    Text(String),
}

/// The rows that have every word of `filter` in some cell. Empty cells sort last either way.
pub fn rows(table: &Table, filter: &str, sort: Option<Sort>) -> Vec<Id> {
    let filter = filter.to_lowercase();
    let has = |id: &Id, word: &str| {
        (0..table.columns.len())
            .any(|column| table.cell(id, column).text.to_lowercase().contains(word))
    };
    let mut rows = table.ids.clone();
    rows.retain(|id| filter.split_whitespace().all(|word| has(id, word)));
    let Some(Sort { column, is_descending }) = sort else { return rows };
    let values = Values::new(&table.project);
    let rank = |id: &Id| {
        let cell = table.cell(id, column);
        let formula = Formula { text: cell.text.into(), place: cell.place };
        let is_formula = table.columns[column].content == Content::Formula;
        let value = is_formula.then(|| values.evaluate(&formula, &[]).ok()).flatten();
        let class = (cell.text.is_empty(), value.is_none());
        (class, value.map_or_else(|| Rank::Text(cell.text.to_lowercase()), Rank::Number))
    };
    if is_descending {
        rows.sort_by_cached_key(|id| {
            let (class, rank) = rank(id);
            (class, Reverse(rank))
        });
    } else {
        rows.sort_by_cached_key(rank);
    }
    rows
}
