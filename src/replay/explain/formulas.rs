//! Lines for formulas, with the values that they read.

use super::{Line, Quote};
use crate::formula::Number;
use crate::replay::{Calculation, Reading, Replay};

/// A number in full, or to three places if it has no short decimal.
pub(super) fn figure(number: &Number) -> String {
    match number.decimal_places() {
        Some(places) if places <= 6 => number.to_string(),
        _ => format!("≈{}", number.to_decimal(3)),
    }
}

/// A line that says `text` of a formula, with its values and the modifiers behind them.
pub(super) fn line(replay: &Replay, text: String, working: &Calculation) -> Line {
    Line {
        values: working.values.iter().map(|reading| quote(replay, reading)).collect(),
        lines: working.values.iter().filter_map(|reading| modified(replay, reading)).collect(),
        ..Line::new(text, Some(&working.place.0))
    }
}

fn quote(replay: &Replay, reading: &Reading) -> Quote {
    let id = reading.name.rsplit('.').next().unwrap_or_default();
    let member = replay.glossary().member(id, &reading.value.0);
    let text = format!(
        "{} = {}",
        reading.name,
        member.map_or_else(|| figure(&reading.value.0), str::to_owned)
    );
    Quote { text, place: reading.place.as_ref().map(|site| site.0.clone()) }
}

fn modified(replay: &Replay, reading: &Reading) -> Option<Line> {
    let place = reading.place.as_ref().map(|site| &site.0);
    let plain = Line { figure: figure(&reading.plain.as_ref()?.0), ..Line::new("Its own", place) };
    let modifiers = reading.modifiers.iter().map(|modifier| {
        let value = figure(&modifier.value.0);
        let (sign, does_nothing) = match modifier.is_factor {
            true => ("×", modifier.value.0 == Number::ONE),
            false if modifier.value.0 < Number::ZERO => ("", false),
            false => ("+", modifier.value.0.is_zero()),
        };
        Line {
            figure: format!("{sign}{value}"),
            is_minor: does_nothing,
            ..Line::new(replay.glossary().status_name(&modifier.status), Some(&modifier.place.0))
        }
    });
    Some(Line {
        figure: figure(&reading.value.0),
        is_minor: reading.plain.as_ref() == Some(&reading.value),
        lines: [plain].into_iter().chain(modifiers).collect(),
        ..Line::new(format!("{}, with modifiers", reading.name), place)
    })
}
