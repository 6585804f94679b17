//! Reads ods and xls, which calamine holds whole in memory.

use std::fmt::Display;
use std::io::Cursor;

use calamine::{Data, DataRef, Dimensions, Ods, Range, Reader, SheetVisible, Xls, XlsOptions};
use quick_xml::events::{BytesStart, Event};

use super::sheet::{Collector, Limits, Sheet};
use super::workbook::{add, spread};

pub fn read_xls(bytes: &[u8], collector: &mut Collector) -> Result<(), String> {
    let damaged = |error: calamine::XlsError| {
        format!(
            "this can't be read as an xls workbook: {error}; if it has a password, save it as plain xlsx"
        )
    };
    let mut options = XlsOptions::default();
    // calamine counts a sheet's formulas beside its values.
    options.max_cells = 2 * collector.limits.cells as usize;
    let mut workbook = Xls::new_with_options(Cursor::new(bytes), options).map_err(damaged)?;
    for sheet in workbook.sheets_metadata().to_vec() {
        let merged = workbook.merge_cells_by_sheet_name(&sheet.name).map_err(damaged)?;
        let range = workbook.worksheet_range(&sheet.name).map_err(damaged)?;
        add_sheet(sheet, &range, merged, collector)?;
    }
    Ok(())
}

fn damaged_ods(error: impl Display) -> String {
    format!("this can't be read as an ods workbook: {error}")
}

/// `content` is the archive's `content.xml`.
pub fn read_ods(bytes: &[u8], content: &str, collector: &mut Collector) -> Result<(), String> {
    let mut merged = survey(content, collector.limits)?.into_iter();
    let mut workbook = Ods::new(Cursor::new(bytes)).map_err(damaged_ods)?;
    for sheet in workbook.sheets_metadata().to_vec() {
        let range = workbook.worksheet_range(&sheet.name).map_err(damaged_ods)?;
        add_sheet(sheet, &range, merged.next().unwrap_or_default(), collector)?;
    }
    Ok(())
}

fn add_sheet(
    sheet: calamine::Sheet,
    range: &Range<Data>,
    merged: Vec<Dimensions>,
    collector: &mut Collector,
) -> Result<(), String> {
    let is_hidden = sheet.visible != SheetVisible::Visible;
    collector.start(Sheet { name: Some(sheet.name), is_hidden, ..Sheet::default() });
    let (top, left) = range.start().unwrap_or_default();
    for (row, column, value) in range.used_cells() {
        let value = match value.clone() {
            Data::Empty => DataRef::Empty,
            Data::Int(it) => DataRef::Int(it),
            Data::Float(it) => DataRef::Float(it),
            Data::String(it) => DataRef::String(it),
            Data::Bool(it) => DataRef::Bool(it),
            Data::DateTime(it) => DataRef::DateTime(it),
            Data::DateTimeIso(it) | Data::DurationIso(it) => DataRef::DateTimeIso(it),
            Data::Error(it) => DataRef::Error(it),
        };
        add((top + row as u32, left + column as u32), value, collector)?;
    }
    spread(merged, collector)
}

/// The merged cells of each sheet, which calamine leaves out. It also holds the file to the limits
/// before calamine unfolds it, since a few bytes can repeat a cell millions of times.
fn survey(content: &str, limits: Limits) -> Result<Vec<Vec<Dimensions>>, String> {
    let count = |tag: &BytesStart, name: &str| {
        let found = tag.try_get_attribute(name).ok().flatten();
        found.and_then(|it| it.value.parse::<u32>().ok()).unwrap_or(1).max(1)
    };
    let mut reader = quick_xml::Reader::from_str(content);
    let mut merged = Vec::<Vec<_>>::new();
    let (mut row, mut repeats, mut column) = (0_u32, 0, 0_u32);
    // The cells of earlier sheets, and this one's filled rows and columns.
    let (mut before, mut height, mut width, mut text_bytes) = (0_u64, 0_u64, 0_u64, 0_u64);
    loop {
        let start = reader.buffer_position();
        let (tag, is_open) = match reader.read_event().map_err(damaged_ods)? {
            Event::Start(tag) => (tag, true),
            Event::Empty(tag) => (tag, false),
            Event::Eof => return Ok(merged),
            _ => continue,
        };
        match tag.name().0 {
            "table:table" => {
                (before, height, width, row, repeats) = (before + height * width, 0, 0, 0, 0);
                merged.push(Vec::new());
            }
            "table:table-row" => {
                (row, column) = (row.saturating_add(repeats), 0);
                repeats = count(&tag, "table:number-rows-repeated");
            }
            "table:table-cell" | "table:covered-table-cell" => {
                let (first, copies) = (column, count(&tag, "table:number-columns-repeated"));
                column = column.saturating_add(copies);
                if is_open {
                    reader.read_to_end(tag.name()).map_err(damaged_ods)?;
                }
                if !["value", "formula"].iter().any(|it| tag.attributes_raw().contains(it)) {
                    continue;
                }
                height = row.saturating_add(repeats).into();
                width = width.max(column.into());
                if (height * width).saturating_add(before) > limits.cells {
                    return Err(format!("row {height}: up to here {}", limits.too_many_cells()));
                }
                // The copies, since the first counts towards the archive's own size.
                let copies = u64::from(copies) * u64::from(repeats) - 1;
                text_bytes += (reader.buffer_position() - start) * copies;
                if text_bytes > 4 * limits.unpacked_bytes {
                    return Err(limits.too_large_unpacked());
                }
                let [down, across] = ["table:number-rows-spanned", "table:number-columns-spanned"]
                    .map(|name| count(&tag, name) - 1);
                let end = (row.saturating_add(down), first.saturating_add(across));
                if let Some(merged) = merged.last_mut().filter(|_| end != (row, first)) {
                    merged.push(Dimensions { start: (row, first), end });
                }
            }
            _ => {}
        }
    }
}
