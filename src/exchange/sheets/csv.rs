//! The CSV format: one file a table.

use std::borrow::Cow;

use super::{Cell, Table, tables};
use crate::battle::Problems;
use crate::exchange::{Export, ExportFile};
use crate::project::{Place, Problem};

pub fn files(export: &Export) -> Result<Vec<ExportFile>, Problems> {
    let file = |table: &Table| {
        let bytes = write(table).map_err(|e| Problem::error(&Place::root(), e.to_string()))?;
        Ok(ExportFile { name: format!("{}.csv", table.name), bytes })
    };
    tables(export).iter().map(file).collect()
}

fn write(table: &Table) -> csv::Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(table.columns.iter().map(|column| guarded(column).into_owned()))?;
    for row in &table.rows {
        writer.write_record(table.columns.iter().map(|column| match row.get(column) {
            Some(Cell::Number(number)) if number.decimal_places().is_some() => number.to_string(),
            Some(cell) => guarded(&cell.to_string()).into_owned(),
            None => String::new(),
        }))?;
    }
    writer.into_inner().map_err(|error| error.into_error().into())
}

/// Whether a spreadsheet would take `text`, behind any apostrophes, for a formula or a date.
pub fn needs_guard(text: &str) -> bool {
    let text = text.trim_start_matches('\'').trim_start();
    let is_like_date =
        text.contains(['/', '-']) && text.chars().all(|c| c.is_ascii_digit() || "/- ".contains(c));
    is_like_date || text.starts_with(['=', '+', '-', '@'])
}

fn guarded(text: &str) -> Cow<'_, str> {
    if needs_guard(text) { format!("'{text}").into() } else { text.into() }
}

/// A cell's text without the apostrophe that kept it text.
pub fn unguarded(text: &str) -> &str {
    text.strip_prefix('\'').filter(|text| needs_guard(text)).unwrap_or(text)
}
