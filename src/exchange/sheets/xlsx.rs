//! The xlsx format: one workbook, with a sheet for each table.

use rust_xlsxwriter::{DocProperties, ExcelDateTime, Format, FormatAlign, FormatBorder};
use rust_xlsxwriter::{Workbook, Worksheet, XlsxError};
use unicode_width::UnicodeWidthStr;

use super::csv::needs_guard;
use super::memory::MEMORY;
use super::remember::tables_with_memory;
use super::{Cell, IMPORTED, Table, as_kept};
use crate::battle::Problems;
use crate::exchange::{Export, ExportFile};
use crate::project::{Place, Problem};

/// A column's width, in characters.
const WIDTHS: std::ops::RangeInclusive<usize> = 6..=60;

pub fn file(export: &Export, stem: &str) -> Result<ExportFile, Problems> {
    let refuse = |message: String| Problem::error(&Place::root(), message);
    let mut workbook = Workbook::new();
    // An empty sheet would only be in the way, unless it is one to fill in and import.
    let is_wanted = |table: &&Table| !table.rows.is_empty() || IMPORTED.contains(&table.name);
    for table in tables_with_memory(export).iter().filter(is_wanted) {
        write(workbook.add_worksheet(), table).map_err(refuse)?;
    }
    let bytes = save(workbook).map_err(|error| refuse(error.to_string()))?;
    Ok(ExportFile { name: format!("{stem}.xlsx"), bytes })
}

fn save(mut workbook: Workbook) -> Result<Vec<u8>, XlsxError> {
    // Today's date would make each export differ from the last.
    let date = ExcelDateTime::from_ymd(2000, 1, 1)?;
    workbook.set_properties(&DocProperties::new().set_creation_datetime(&date));
    let mut bytes = workbook.save_to_buffer()?;
    // Each entry names the system that wrote it, which would set Windows's export apart.
    const UNIX: u8 = 3;
    const SYSTEM_IN_HEADER: usize = 5;
    let mut archive = zip::ZipArchive::new(std::io::Cursor::new(&bytes))?;
    let count = archive.len();
    let header = |entry| Ok(archive.by_index_raw(entry)?.central_header_start() as usize);
    let headers: Result<Vec<_>, XlsxError> = (0..count).map(header).collect();
    headers?.into_iter().for_each(|start| bytes[start + SYSTEM_IN_HEADER] = UNIX);
    Ok(bytes)
}

fn write(sheet: &mut Worksheet, table: &Table) -> Result<(), String> {
    let name = table.name;
    let styles = Styles::new();
    let of_sheet = |error: XlsxError| format!("the sheet `{name}` can't be written: {error}");
    sheet.set_name(name).and_then(|sheet| sheet.set_freeze_panes(1, 1)).map_err(of_sheet)?;
    for (title, column) in table.columns.iter().zip(0..) {
        let cells =
            || table.rows.iter().zip(1..).filter_map(|(row, at)| Some((at, row.get(title)?)));
        for (row, cell) in cells() {
            styles.write(sheet, row, column, cell).map_err(|error| {
                let key = table.rows[row as usize - 1].get(&table.columns[0]);
                let key = key.map(Cell::to_string).unwrap_or_default();
                format!("a workbook can't hold `{title}` of `{key}` in `{name}`: {error}")
            })?;
        }
        let is_numeric = matches!(cells().next(), Some((_, Cell::Number(_))));
        let align = if is_numeric { FormatAlign::Right } else { FormatAlign::Left };
        let widest =
            cells().map(|(_, cell)| cell.to_string().width()).fold(title.width(), usize::max);
        let width = (widest + 2).clamp(*WIDTHS.start(), *WIDTHS.end());
        (sheet.write_string_with_format(0, column, title, &styles.header.clone().set_align(align)))
            .and_then(|sheet| sheet.set_column_width(column, width as f64))
            .map_err(of_sheet)?;
        if title.starts_with(MEMORY) {
            sheet.set_column_hidden(column).map_err(of_sheet)?;
        }
    }
    Ok(())
}

struct Styles {
    header: Format,
    /// Keeps text from turning into a formula, a number or a date when its cell is edited.
    quoted: Format,
    long_number: Format,
}

impl Styles {
    fn new() -> Self {
        Self {
            header: Format::new().set_bold().set_border_bottom(FormatBorder::Thin),
            quoted: Format::new().set_quote_prefix(),
            long_number: Format::new().set_quote_prefix().set_align(FormatAlign::Right),
        }
    }

    fn write(
        &self,
        sheet: &mut Worksheet,
        row: u32,
        column: u16,
        cell: &Cell,
    ) -> Result<(), XlsxError> {
        match cell {
            Cell::Flag(flag) => sheet.write_boolean(row, column, *flag),
            Cell::Number(number) => match as_kept(number) {
                Some(double) => sheet.write_number(row, column, double),
                None => sheet.write_string_with_format(
                    row,
                    column,
                    number.to_string(),
                    &self.long_number,
                ),
            },
            Cell::Text(text) if needs_guard(text) => {
                sheet.write_string_with_format(row, column, text, &self.quoted)
            }
            Cell::Text(text) => sheet.write_string(row, column, text),
        }
        .map(drop)
    }
}
