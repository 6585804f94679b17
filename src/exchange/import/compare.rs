//! Whether a cell still says what it was given, after a spreadsheet has saved it.

use super::number::Convention;
use super::sheet::{Input, Origin, Sheet};
use crate::exchange::sheets::csv::GENERAL_WIDTH;
use crate::exchange::sheets::memory::Fingerprint;
use crate::exchange::sheets::names::{as_seen, flag_word, folded};
use crate::exchange::sheets::{Cell, KEPT_DIGITS, as_kept};
use crate::formula::Number;

/// The significant digits that Excel saves of a number that it shows with an exponent.
const SCIENTIFIC_DIGITS: usize = 6;

/// Whether a cell is spelt as an export would spell it.
pub fn says(input: &Input, held: &Cell) -> bool {
    match held {
        Cell::Flag(held) => flag(input.text()) == Some(*held),
        Cell::Number(held) => input.text() == held.to_string(),
        Cell::Text(held) => [input.text(), &input.raw].map(as_seen).contains(&as_seen(held)),
    }
}

pub fn flag(text: &str) -> Option<bool> {
    match folded(text).as_str() {
        "yes" | "y" | "1" | "x" => Some(true),
        "no" | "n" | "0" => Some(false),
        word => flag_word(word),
    }
}

/// Whether a cell of `sheet` holds `old`, in any spelling.
pub fn still_holds(input: &Input, sheet: &Sheet, old: Option<&Fingerprint>) -> bool {
    let text = input.text();
    match old {
        None => false,
        Some(Fingerprint::Flag(old)) => flag(text) == Some(*old),
        Some(old @ Fingerprint::Text(_)) => {
            [text, &input.raw].into_iter().any(|text| Fingerprint::of_text(text) == *old)
        }
        Some(Fingerprint::Number(old)) if text == old.to_string() => true,
        Some(Fingerprint::Number(old)) => {
            // Of the two ways to read `1,125`, the one that is no edit is the likely one.
            let readings = match Convention::default().read(input, sheet) {
                Ok(one) => vec![one],
                Err(_) => vec![text.replace(',', "."), text.replace(['.', ','], "")],
            };
            let mut numbers = readings.iter().filter_map(|text| text.parse().ok());
            numbers.any(|new| new == *old || is_cut(old, &new) || is_shown(old, &new, input))
        }
    }
}

pub fn fingerprint(input: &Input, sheet: &Sheet) -> Fingerprint {
    let number = Convention::default().read(input, sheet).ok().and_then(|text| text.parse().ok());
    (number.map(Fingerprint::Number).or(flag_word(input.text()).map(Fingerprint::Flag)))
        .unwrap_or_else(|| Fingerprint::of_text(input.text()))
}

/// Whether `new` is all that a spreadsheet keeps of `old`.
pub fn is_cut(old: &Number, new: &Number) -> bool {
    let gap = (old.to_f64() - new.to_f64()).abs();
    as_kept(old).is_none()
        && as_kept(new).is_some()
        && gap <= old.to_f64().abs() / 10_f64.powi(KEPT_DIGITS as i32 - 1)
}

/// Whether `new` is what Excel shows of `old`, which is what it saves to CSV: `1.23457E+11` for
/// 123456789012, and `0.123456789` for 0.123456789012.
fn is_shown(old: &Number, new: &Number, input: &Input) -> bool {
    let (old, new) = (old.to_f64(), new.to_f64());
    let last_digit = if input.text().contains(['e', 'E']) {
        old.abs().log10().floor() as i32 + 1 - SCIENTIFIC_DIGITS as i32
    } else {
        (old.abs().max(1.0).log10().floor() as i32 + 2 - GENERAL_WIDTH as i32).min(0)
    };
    let is_too_wide = |number: f64| number.abs().to_string().len() > GENERAL_WIDTH;
    let is_shorter =
        new.to_string().trim_end_matches('0').len() < old.to_string().trim_end_matches('0').len();
    input.origin == Origin::Typed
        && is_too_wide(old)
        && is_shorter
        && (old - new).abs() <= 0.5001 * 10_f64.powi(last_digit)
}
