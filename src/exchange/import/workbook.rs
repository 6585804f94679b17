//! Reads xlsx a cell at a time, so that empty space costs nothing.

use std::fmt::Display;
use std::io::{self, Cursor, Read};

use calamine::{DataRef, Dimensions, Reader, SheetType, SheetVisible, Xlsx};
use zip::ZipArchive;

use super::sheet::{Collector, Input, Limits, Origin, Sheet};
use crate::exchange::sheets::KEPT_DIGITS;
use crate::formula::Number;

fn damaged(error: impl Display) -> String {
    format!("this can't be read as an xlsx workbook: {error}")
}

pub fn read(bytes: &[u8], collector: &mut Collector) -> Result<(), String> {
    check_unpacked_size(bytes, collector.limits)?;
    if let Some(content) = part(bytes, "content.xml") {
        return super::whole_workbook::read_ods(bytes, &content, collector);
    }
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let sheets = workbook.sheets_metadata().iter().filter(|s| s.typ == SheetType::WorkSheet);
    // A script that writes formulas stores 0 for each, and asks for them to be worked out on opening.
    let is_stale =
        part(bytes, "xl/workbook.xml").is_some_and(|it| it.contains(r#"fullCalcOnLoad="1""#));
    for calamine::Sheet { name, visible, .. } in sheets.cloned().collect::<Vec<_>>() {
        let merged = workbook.merge_cells_by_sheet_name(&name).map_err(damaged)?;
        let mut cells = workbook.worksheet_cells_reader(&name).map_err(damaged)?;
        collector.start(Sheet {
            name: Some(name.clone()),
            is_hidden: visible != SheetVisible::Visible,
            ..Sheet::default()
        });
        while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
            let is_unsaved =
                cell.value == DataRef::Empty || (is_stale && cell.value == DataRef::Float(0.0));
            if is_unsaved && cell.formula.is_some() {
                let (row, column) = cell.pos;
                let input = Input { column, origin: Origin::Uncalculated, raw: "=".into() };
                collector.add(row.saturating_add(1), None, input)?;
            } else {
                add(cell.pos, cell.value, collector)?;
            }
        }
        spread(merged, collector)?;
    }
    Ok(())
}

/// Adds a cell of any kind of workbook, whose rows and columns count from 0.
pub fn add(
    (row, column): (u32, u32),
    value: DataRef,
    collector: &mut Collector,
) -> Result<(), String> {
    let (origin, raw) = match value {
        DataRef::Empty => return Ok(()),
        DataRef::Int(whole) => (Origin::Number, whole.to_string()),
        DataRef::Float(double) => (Origin::Number, as_shown(double)),
        DataRef::String(text) => (Origin::Typed, text),
        DataRef::SharedString(text) => (Origin::Typed, text.into()),
        DataRef::Bool(flag) => (Origin::Typed, flag.to_string()),
        DataRef::DateTime(date) => (Origin::Date, date.to_string()),
        DataRef::DateTimeIso(date) | DataRef::DurationIso(date) => (Origin::Date, date),
        DataRef::Error(error) => (Origin::Error, error.to_string()),
    };
    collector.add(row.saturating_add(1), None, Input { column, origin, raw: raw.into() })
}

pub fn spread(merged: Vec<Dimensions>, collector: &mut Collector) -> Result<(), String> {
    merged.into_iter().try_for_each(|Dimensions { start, end }| {
        collector.spread(start.0.saturating_add(1)..=end.0.saturating_add(1), start.1..=end.1)
    })
}

/// Whether a workbook is still dated as an export dates it, so that no spreadsheet has saved it.
pub fn is_as_exported(bytes: &[u8]) -> bool {
    let properties = part(bytes, "docProps/core.xml");
    properties.is_some_and(|text| text.contains(">2000-01-01T00:00:00Z</dcterms:modified>"))
}

fn part(workbook: &[u8], name: &str) -> Option<String> {
    let mut archive = ZipArchive::new(Cursor::new(workbook)).ok()?;
    io::read_to_string(archive.by_name(name).ok()?).ok()
}

/// A spreadsheet shows `0.1 + 0.2` as 0.3, and the designer means what it shows.
pub fn as_shown(double: f64) -> String {
    if double.fract() == 0.0 {
        return double.to_string();
    }
    let rounded = format!("{double:.*e}", KEPT_DIGITS - 1);
    rounded.parse::<Number>().map_or(rounded, |number| number.to_string())
}

/// The sizes that an archive states may be wrong, so it is also unpacked, into nothing.
fn check_unpacked_size(bytes: &[u8], limits: Limits) -> Result<(), String> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut left = limits.unpacked_bytes;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        if part.size() > left {
            return Err(limits.too_large_unpacked());
        }
        let size = io::copy(&mut part.take(left + 1), &mut io::sink()).map_err(damaged)?;
        left = left.checked_sub(size).ok_or_else(|| limits.too_large_unpacked())?;
    }
    Ok(())
}
