//! Reads CSV and TSV, in any of the encodings and with any of the delimiters that people save.

use std::cmp::Reverse;
use std::collections::HashMap;

use csv::{ReaderBuilder, StringRecord};
use encoding_rs::Encoding;

use super::header::{SEARCHED_ROWS, is_key};
use super::json;
use super::sheet::{Collector, Input, Origin, Sheet};
use crate::exchange::sheets::names::{folded, marks_other_table};
use crate::project::decode;

/// On a tie, the last one wins.
const DELIMITERS: [u8; 4] = *b"|\t;,";
/// A line put after the text. If it doesn't come back as a record, a quote has swallowed it.
const END: &str = "\0";
/// As many as a spreadsheet has.
const MAX_COLUMNS: usize = 16_384;

pub fn read(
    bytes: &[u8],
    named: Option<&'static Encoding>,
    collector: &mut Collector,
) -> Result<(), String> {
    let (text, encoding, is_damaged) = decode(bytes, named);
    // A name can hold a zero, but a header can't.
    if is_damaged || text.lines().next().is_some_and(|line| line.contains('\0')) {
        return Err(format!(
            "this is neither a workbook nor text in {}; save it as CSV in UTF-8, or name its encoding \
             with `--encoding`, such as `utf-16le`",
            encoding.name()
        ));
    }
    let sheet = || Sheet { encoding: Some(encoding), ..Sheet::default() };
    if json::is_json(&text) {
        return json::read(&text, sheet, collector);
    }
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    // Old programs end a file with Ctrl+Z.
    let text = format!("{}\n{END}", text.trim_end_matches('\u{1a}'));
    let delimiter = delimiter(&text);
    let text = without_spaces_before_quotes(&text, delimiter.into());
    collector.start(Sheet { delimiter: Some(delimiter), ..sheet() });
    let mut reader = reader(&text, delimiter);
    let (mut record, mut row) = (StringRecord::new(), 0);
    while reader.read_record(&mut record).map_err(|error| error.to_string())? {
        let start = record.position().map_or(0, |position| position.byte() as usize);
        let blank_rows = text.bytes().skip(start).take_while(|byte| *byte == b'\n').count();
        row += 1 + blank_rows as u32;
        if &record[0] == END {
            return Ok(());
        }
        if record.len() > MAX_COLUMNS {
            return Err(format!("row {row}: this has more than {MAX_COLUMNS} columns"));
        }
        for (field, column) in record.iter().zip(0..) {
            let cell = Input { column, origin: Origin::Typed, raw: field.into() };
            collector.add(row, Some(record.len() as u32), cell)?;
        }
    }
    Err(format!("row {row}: a quote opens here and is never closed"))
}

fn reader(text: &str, delimiter: u8) -> csv::Reader<&[u8]> {
    let mut builder = ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(delimiter).from_reader(text.as_bytes())
}

/// The one that finds a header soonest, and then splits it into most columns. Where no title is
/// known, the one that splits most rows alike.
fn delimiter(text: &str) -> u8 {
    const SAMPLE_BYTES: usize = 1 << 20;
    let sample = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    let first_header = |delimiter: u8, is_sign: fn(&str) -> bool| {
        let records = reader(sample, delimiter).into_records().take(SEARCHED_ROWS).flatten();
        let mut records = records.filter(|record| record.len() > 1);
        let header = records.find(|record| {
            record.iter().any(|title| is_sign(&folded(title.trim_matches([' ', '"']))))
        })?;
        Some((Reverse(header.position()?.line()), header.len()))
    };
    let evenness = |delimiter: u8| {
        let mut rows = HashMap::new();
        for record in reader(sample, delimiter).into_records().take(2 * SEARCHED_ROWS).flatten() {
            *rows.entry(record.len()).or_insert(0) += 1;
        }
        rows.into_iter().filter(|(width, _)| *width > 1).map(|(width, rows)| (rows, width)).max()
    };
    let fit = |&mark: &u8| {
        (first_header(mark, is_key), first_header(mark, marks_other_table), evenness(mark))
    };
    DELIMITERS.into_iter().max_by_key(fit).unwrap_or(b',')
}

/// The reader takes a quote for a letter unless it is the first thing in its cell.
fn without_spaces_before_quotes(text: &str, delimiter: char) -> String {
    let mut tidy = String::with_capacity(text.len());
    let (mut is_quoted, mut cell_start) = (false, 0);
    let mut letters = text.chars().peekable();
    while let Some(letter) = letters.next() {
        match letter {
            '"' if is_quoted => match letters.next_if_eq(&'"') {
                Some(doubled) => tidy.push(doubled),
                None => is_quoted = false,
            },
            '"' if tidy[cell_start..].bytes().rev().all(|byte| byte == b' ') => {
                tidy.truncate(cell_start);
                is_quoted = true;
            }
            _ if !is_quoted && [delimiter, '\n'].contains(&letter) => cell_start = tidy.len() + 1,
            _ => {}
        }
        tidy.push(letter);
    }
    tidy
}
