//! A file's cells, before they mean anything, and the limits on reading them.

use std::fs::{self, File};
use std::io::Read;
use std::ops::RangeInclusive;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};

use super::header::{Layout, is_key};
use super::{delimited, whole_workbook, workbook};
use crate::exchange::sheets::csv::unguarded;
use crate::exchange::sheets::memory::{MEMORY, Memory};
use crate::exchange::sheets::names::{folded, is_blank};

const MEBIBYTE: u64 = 1 << 20;

#[derive(Clone, Copy)]
pub struct Limits {
    file_bytes: u64,
    pub unpacked_bytes: u64,
    /// Counts each sheet from its first cell to its last filled row and column.
    pub cells: u64,
}

impl Limits {
    pub const IMPORT: Self =
        Self { file_bytes: 16 * MEBIBYTE, unpacked_bytes: 64 * MEBIBYTE, cells: 1_000_000 };
    /// An export can be too large to import, and still has to be known again to be replaced.
    pub const EXPORT: Self =
        Self { file_bytes: 256 * MEBIBYTE, unpacked_bytes: 1024 * MEBIBYTE, cells: 1 << 28 };

    pub fn too_many_cells(self) -> String {
        format!("the file spans over {} cells, which is the most that can be imported", self.cells)
    }

    pub fn too_large_unpacked(self) -> String {
        let most = self.unpacked_bytes / MEBIBYTE;
        format!("unpacked, this is over {most} MiB, which is the most that can be imported")
    }
}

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
    pub fn typed(text: &str) -> Self {
        Self { column: 0, origin: Origin::Typed, raw: text.into() }
    }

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
    /// The index of the sheet's memory that stood in this row.
    pub memory: Option<usize>,
}

impl Line {
    pub fn at(&self, column: u32) -> Option<&Input> {
        let index = self.cells.binary_search_by_key(&column, |cell| cell.column).ok()?;
        Some(&self.cells[index])
    }
}

/// What the lines of a sheet are in its file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Axes {
    #[default]
    Rows,
    /// Its columns.
    Transposed,
    /// The records of a JSON array, under a line 0 of their fields.
    Records,
}

#[derive(Debug, Default)]
pub struct Sheet {
    /// Only a workbook's sheets have one.
    pub name: Option<String>,
    /// Only text has one.
    pub delimiter: Option<u8>,
    /// What its text was read as.
    pub encoding: Option<&'static Encoding>,
    pub axes: Axes,
    /// Settles a number such as `1,450`, whatever the others show.
    pub decimal_mark: Option<char>,
    /// Without one, its table is known by its titles.
    pub layout: Option<Layout>,
    pub is_hidden: bool,
    /// Without the memories and their title.
    pub lines: Vec<Line>,
    /// What its rows were exported with.
    pub memories: Vec<Memory>,
    /// Whether it has a memory, or the title of their column.
    pub is_export: bool,
    /// Where a memory has been changed, by row and column.
    pub damaged: Vec<(u32, u32)>,
}

impl Sheet {
    /// Takes the memories out of the rows, wherever their column has been moved to.
    fn detach_memories(&mut self) {
        for line in &mut self.lines {
            let filled = line.cells.len();
            let pieces: Vec<_> = line.cells.extract_if(.., |it| Memory::is_in(it.text())).collect();
            line.cells.retain(|cell| !is_memory_title(cell.text()));
            self.is_export |= line.cells.len() < filled;
            let Some(first) = pieces.first() else { continue };
            match Memory::decode(pieces.iter().map(Input::text)) {
                Some(memory) => {
                    line.memory = Some(self.memories.len());
                    self.memories.push(memory);
                }
                None => self.damaged.push((line.number, first.column)),
            }
        }
        self.lines.retain(|line| !line.cells.is_empty());
    }

    pub fn memory_in(&self, line: &Line) -> Option<&Memory> {
        line.memory.map(|index| &self.memories[index])
    }

    /// How a note starts.
    pub fn title(&self) -> String {
        self.name.as_ref().map_or("The file".into(), |name| format!("Sheet `{name}`"))
    }

    pub fn row(&self, number: u32) -> String {
        let sheet = self.name.as_ref().map(|name| format!("sheet `{name}`, "));
        format!("{}{} {}", sheet.unwrap_or_default(), self.row_noun(), self.row_number(number))
    }

    pub fn row_noun(&self) -> &'static str {
        match self.axes {
            Axes::Rows => "row",
            Axes::Transposed => "column",
            Axes::Records => "record",
        }
    }

    /// What the file calls a line: `3`, or `C` if that is a column there.
    pub fn row_number(&self, number: u32) -> String {
        if self.axes == Axes::Transposed { letters(number - 1) } else { number.to_string() }
    }

    pub fn column(&self, column: u32) -> String {
        match self.axes {
            Axes::Rows => format!("column {}", letters(column)),
            Axes::Transposed => format!("row {}", column + 1),
            Axes::Records => format!("field {}", column + 1),
        }
    }

    /// Its encoding, unless that is Unicode.
    pub fn legacy_encoding(&self) -> Option<&'static Encoding> {
        self.encoding.filter(|it| it.output_encoding() != UTF_8)
    }
}

fn is_memory_title(text: &str) -> bool {
    text.split_at_checked(MEMORY.len()).is_some_and(|(start, number)| {
        start.eq_ignore_ascii_case(MEMORY) && number.bytes().all(|byte| byte.is_ascii_digit())
    })
}

/// A column's name in a spreadsheet: `A`, `B` and on to `AA`.
pub fn letters(column: u32) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    if column < 26 { last.into() } else { format!("{}{last}", letters(column / 26 - 1)) }
}

/// Gathers a file's sheets, and stops as soon as they are too large.
pub struct Collector {
    pub limits: Limits,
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
        let most = self.limits.cells;
        if self.filled.max(self.cells_before + self.rows * self.columns) > most {
            let (row, column) = (sheet.row(row), sheet.column(cell.column));
            return Err(format!("{row}, {column}: up to here {}", self.limits.too_many_cells()));
        }
        if self.text_bytes > self.limits.unpacked_bytes {
            return Err(self.limits.too_large_unpacked());
        }
        match sheet.lines.last_mut() {
            Some(line) if line.number == row => line.cells.push(cell),
            _ => sheet.lines.push(Line { number: row, cells: vec![cell], width, memory: None }),
        }
        Ok(())
    }

    /// Gives a merged cell's value to the rows that it spans, and a number to its columns too. Text
    /// across columns is a heading.
    pub fn spread(
        &mut self,
        rows: RangeInclusive<u32>,
        columns: RangeInclusive<u32>,
    ) -> Result<(), String> {
        let Some(sheet) = self.sheets.last_mut() else { return Ok(()) };
        let top = sheet.lines.partition_point(|line| line.number < *rows.start());
        let first = sheet.lines.get(top).filter(|line| line.number == *rows.start());
        let source = first.and_then(|line| line.at(*columns.start()));
        let Some(&Input { origin, ref raw, column: left }) =
            source.filter(|it| !is_key(&folded(it.text())))
        else {
            return Ok(());
        };
        let (raw, widest) = (raw.clone(), self.columns.saturating_sub(1) as u32);
        let right = if origin == Origin::Typed { left } else { widest.min(*columns.end()) };
        for line in sheet.lines[top..].iter_mut().take_while(|line| line.number <= *rows.end()) {
            for column in left..=right {
                (self.filled, self.text_bytes) =
                    (self.filled + 1, self.text_bytes + raw.len() as u64);
                if self.filled > 2 * self.limits.cells
                    || self.text_bytes > self.limits.unpacked_bytes
                {
                    return Err(self.limits.too_large_unpacked());
                }
                if let Err(gap) = line.cells.binary_search_by_key(&column, |cell| cell.column) {
                    line.cells.insert(gap, Input { column, origin, raw: raw.clone() });
                }
            }
        }
        Ok(())
    }
}

pub fn read(path: &Path, encoding: Option<&'static Encoding>) -> Result<Vec<Sheet>, String> {
    let unreadable = |error| format!("can't read this file: {error}");
    // Opening a pipe would wait for ever.
    if !fs::metadata(path).map_err(unreadable)?.is_file() {
        return Err("this isn't a file; name one CSV, TSV, JSON, xlsx, ods or xls file".into());
    }
    let mut bytes = Vec::new();
    let file = File::open(path).map_err(unreadable)?;
    file.take(Limits::IMPORT.file_bytes + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    parse(&bytes, Limits::IMPORT, encoding)
}

/// Tells the format by the content, whatever the file is called.
pub fn parse(
    bytes: &[u8],
    limits: Limits,
    encoding: Option<&'static Encoding>,
) -> Result<Vec<Sheet>, String> {
    if bytes.len() as u64 > limits.file_bytes {
        let most = limits.file_bytes / MEBIBYTE;
        return Err(format!("this is over {most} MiB, which is the most that can be imported"));
    }
    let (sheets, cells_before, columns, rows, filled, text_bytes) = Default::default();
    let mut collector =
        Collector { limits, sheets, cells_before, columns, rows, filled, text_bytes };
    match bytes[..] {
        [b'P', b'K', 3, 4, ..] => workbook::read(bytes, &mut collector)?,
        [0xd0, 0xcf, 0x11, 0xe0, ..] => whole_workbook::read_xls(bytes, &mut collector)?,
        _ => delimited::read(bytes, encoding, &mut collector)?,
    }
    for line in collector.sheets.iter_mut().flat_map(|sheet| &mut sheet.lines) {
        line.cells.sort_by_key(|cell| cell.column);
    }
    collector.sheets.iter_mut().for_each(Sheet::detach_memories);
    Ok(collector.sheets)
}
