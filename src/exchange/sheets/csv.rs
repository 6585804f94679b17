//! The CSV format: one file a table.

use std::borrow::Cow;

use super::names::flag_word;
use super::remember::tables_with_memory;
use super::{Cell, Table};
use crate::battle::Problems;
use crate::exchange::{Export, ExportFile};
use crate::project::{Place, Problem};

/// The most characters of a number that Excel saves to CSV as they were read.
pub const GENERAL_WIDTH: usize = 11;
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// In English, German, French, Spanish, Italian, Portuguese and Dutch.
const MONTHS: &str = "january february march april may june july august september october \
    november december januar februar märz mrz mai juni juli oktober dezember janvier février mars \
    avril juin juillet août septembre octobre novembre décembre enero febrero marzo abril mayo \
    junio julio agosto septiembre octubre noviembre diciembre gennaio febbraio aprile maggio \
    giugno luglio settembre ottobre dicembre janeiro fevereiro março maio junho julho setembro \
    outubro novembro dezembro januari februari maart mrt mei augustus";

pub fn files(export: &Export) -> Result<Vec<ExportFile>, Problems> {
    let file = |table: &Table| {
        let bytes = write(table).map_err(|e| Problem::error(&Place::root(), e.to_string()))?;
        // Excel reads accents only behind the mark. Plain ASCII spares other readers the mark.
        let mark = if bytes.is_ascii() { "" } else { BYTE_ORDER_MARK };
        let bytes = [mark.as_bytes(), &bytes].concat();
        Ok(ExportFile { name: format!("{}.csv", table.name), bytes })
    };
    tables_with_memory(export).iter().map(file).collect()
}

fn write(table: &Table) -> csv::Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(table.columns.iter().map(|column| guarded(column).into_owned()))?;
    for row in &table.rows {
        writer.write_record(table.columns.iter().map(|column| match row.get(column) {
            Some(Cell::Number(number)) if number.decimal_places().is_some() => number.to_string(),
            Some(Cell::Flag(flag)) => flag.to_string(),
            Some(cell) => guarded(&cell.to_string()).into_owned(),
            None => String::new(),
        }))?;
    }
    writer.into_inner().map_err(|error| error.into_error().into())
}

/// Whether a spreadsheet would change `text`, behind any apostrophes, by taking it for a formula,
/// a flag, a number, a date or a time.
pub fn needs_guard(text: &str) -> bool {
    let text = text.trim_start_matches('\'').trim_start();
    let is_like_date =
        text.contains(['/', '-']) && text.chars().all(|c| c.is_ascii_digit() || "/- ".contains(c));
    is_like_date
        || text.starts_with(['=', '+', '-', '@'])
        || flag_word(text.trim_end()).is_some()
        || is_like_value(text)
}

fn is_like_value(text: &str) -> bool {
    let is_sign = |c: char| c.is_numeric() || ".,:/+-%() $€£¥年月日".contains(c);
    if !text.contains(char::is_numeric) {
        return false;
    }
    if text.chars().all(is_sign) {
        let is_kept = text.len() <= GENERAL_WIDTH
            && text.parse::<u64>().is_ok_and(|whole| whole.to_string() == text);
        return !is_kept && !text.contains(", ");
    }
    let starts_as_number = text.starts_with(is_sign);
    text.to_lowercase().split(is_sign).filter(|word| !word.is_empty()).all(|word| {
        let is_month = word.len() >= 3 && MONTHS.split(' ').any(|month| month.starts_with(word));
        is_month || (starts_as_number && ["e", "t", "am", "pm"].contains(&word))
    })
}

fn guarded(text: &str) -> Cow<'_, str> {
    if needs_guard(text) { format!("'{text}").into() } else { text.into() }
}

/// A cell's text without the apostrophe that kept it text.
pub fn unguarded(text: &str) -> &str {
    text.strip_prefix('\'').filter(|text| needs_guard(text)).unwrap_or(text)
}
