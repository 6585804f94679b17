//! A file's cells, before they mean anything, and the limits on reading them.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use super::{delimited, workbook};
use crate::exchange::sheets::csv::unguarded;
use crate::exchange::sheets::names::is_blank;

pub const MEBIBYTE: u64 = 1 << 20;
const MAX_FILE_BYTES: u64 = 16 * MEBIBYTE;
pub const MAX_UNPACKED_BYTES: u64 = 64 * MEBIBYTE;
/// Counts each sheet from its first cell to its last filled row and column.
const MAX_CELLS: u64 = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// Text, in which a number is spelt in someone's convention.
    Typed,
    /// A workbook's number, which is spelt here with a decimal point.
    Number,
    Date,
    Error,
    /// A workbook's formula whose value was never saved.
    Uncalculated,
}

#[derive(Debug)]
pub struct Input {
    /// From 0.
    pub column: u32,
    pub origin: Origin,
    pub raw: Box<str>,
}

impl Input {
    pub fn text(&self) -> &str {
        unguarded(self.raw.trim_matches(is_blank)).trim_matches(is_blank)
    }
}

/// A row that has something in it.
#[derive(Debug)]
pub struct Line {
    /// From 1, as a spreadsheet shows it.
    pub number: u32,
    /// Those that aren't empty, from left to right.
    pub cells: Vec<Input>,
    /// How many cells a line of text was split into, empty ones too.
    pub width: Option<u32>,
}

impl Line {
    pub fn at(&self, column: u32) -> Option<&Input> {
        let index = self.cells.binary_search_by_key(&column, |cell| cell.column).ok()?;
        Some(&self.cells[index])
    }
}

#[derive(Debug, Default)]
pub struct Sheet {
    /// Only a workbook's sheets have one.
    pub name: Option<String>,
    /// Only text has one.
    pub delimiter: Option<u8>,
    pub lines: Vec<Line>,
}

impl Sheet {
    /// How a note starts.
    pub fn title(&self) -> String {
        self.name.as_ref().map_or("The file".into(), |name| format!("Sheet `{name}`"))
    }

    pub fn row(&self, number: u32) -> String {
        let sheet = self.name.as_ref().map(|name| format!("sheet `{name}`, "));
        format!("{}row {number}", sheet.unwrap_or_default())
    }
}

/// A column's name in a spreadsheet: `A`, `B` and on to `AA`.
pub fn letters(column: u32) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    if column < 26 { last.into() } else { format!("{}{last}", letters(column / 26 - 1)) }
}

/// Gathers a file's sheets, and stops as soon as they are too large.
#[derive(Default)]
pub struct Collector {
    sheets: Vec<Sheet>,
    cells_before: u64,
    columns: u64,
    rows: u64,
    filled: u64,
    text_bytes: u64,
}

impl Collector {
    pub fn start(&mut self, sheet: Sheet) {
        self.cells_before += self.rows * self.columns;
        (self.rows, self.columns) = (0, 0);
        self.sheets.push(sheet);
    }

    pub fn add(&mut self, row: u32, width: Option<u32>, cell: Input) -> Result<(), String> {
        let Some(sheet) = self.sheets.last_mut().filter(|_| !cell.text().is_empty()) else {
            return Ok(());
        };
        self.rows = self.rows.max(row.into());
        self.columns = self.columns.max(u64::from(cell.column) + 1);
        self.filled += 1;
        self.text_bytes += cell.raw.len() as u64;
        if self.filled.max(self.cells_before + self.rows * self.columns) > MAX_CELLS {
            return Err(format!(
                "{}, column {}: up to here the file spans over {MAX_CELLS} cells, which is the \
                 most that can be imported",
                sheet.row(row),
                letters(cell.column),
            ));
        }
        if self.text_bytes > MAX_UNPACKED_BYTES {
            return Err(too_large_unpacked());
        }
        match sheet.lines.last_mut() {
            Some(line) if line.number == row => line.cells.push(cell),
            _ => sheet.lines.push(Line { number: row, cells: vec![cell], width }),
        }
        Ok(())
    }
}

pub fn too_large_unpacked() -> String {
    let most = MAX_UNPACKED_BYTES / MEBIBYTE;
    format!("unpacked, this is over {most} MiB, which is the most that can be imported")
}

/// Tells the format by the content, whatever the file is called.
pub fn read(path: &Path) -> Result<Vec<Sheet>, String> {
    let unreadable = |error| format!("can't read this file: {error}");
    // Opening a pipe would wait for ever.
    if !fs::metadata(path).map_err(unreadable)?.is_file() {
        return Err("this isn't a file; name one CSV, TSV or xlsx file".into());
    }
    let mut bytes = Vec::new();
    let file = File::open(path).map_err(unreadable)?;
    file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        let most = MAX_FILE_BYTES / MEBIBYTE;
        return Err(format!("this is over {most} MiB, which is the most that can be imported"));
    }
    let mut collector = Collector::default();
    match bytes[..] {
        [b'P', b'K', 3, 4, ..] => workbook::read(&bytes, &mut collector)?,
        [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            return Err("this is an xls file or has a password; save it as plain xlsx".into());
        }
        _ => delimited::read(&bytes, &mut collector)?,
    }
    for line in collector.sheets.iter_mut().flat_map(|sheet| &mut sheet.lines) {
        line.cells.sort_by_key(|cell| cell.column);
    }
    Ok(collector.sheets)
}
