//! Several values in one text: a pasted row or column, or a typed list such as `5, 10, 15, 20`.

use super::clipboard;
use crate::exchange::Import;
use crate::formula::Number;
use crate::gui::jobs::Outcome;
use crate::project::typed_value;

/// Whether a text holds more than one cell of a spreadsheet.
pub fn has_cells(text: &str) -> bool {
    text.trim().contains(['\t', '\n', '\r'])
}

/// Takes a paste of several cells from this frame's input.
pub fn take_pasted(ui: &egui::Ui) -> Option<String> {
    let is_cells =
        |event: &mut egui::Event| matches!(event, egui::Event::Paste(text) if has_cells(text));
    match ui.input_mut(|input| input.events.extract_if(.., is_cells).last())? {
        egui::Event::Paste(text) => Some(text),
        _ => None,
    }
}

/// Whether a typed text is several values, and not one such as `1,5` or `max(1, 2)`.
pub fn is_list(text: &str) -> bool {
    has_cells(text) || typed_parts(text).len() > 1
}

/// Splits at the semicolons outside brackets, or else at such commas.
fn typed_parts(text: &str) -> Vec<&str> {
    let text = text.trim().trim_end_matches([',', ';']);
    let text = text.strip_prefix('[').and_then(|it| it.strip_suffix(']')).unwrap_or(text);
    let is_one_number = |text: &str| typed_value(text).is_ok_and(|it| it.parse::<Number>().is_ok());
    let mark = match text {
        _ if text.contains(';') => ";",
        _ if text.contains(", ") => ", ",
        _ if text.matches(',').count() > 1 && !is_one_number(text) => ",",
        _ => return vec![text],
    };
    let is_outside = |at: usize| {
        text[..at].matches(['(', '[']).count() <= text[..at].matches([')', ']']).count()
    };
    let (mut parts, mut start) = (Vec::new(), 0);
    for (at, _) in text.match_indices(mark).filter(|(at, _)| is_outside(*at)) {
        parts.push(&text[start..at]);
        start = at + mark.len();
    }
    parts.push(&text[start..]);
    parts
}

/// The formula text of each value, with its level if a pasted column or row beside it gives one.
pub fn values(text: &str) -> Outcome<Vec<(Option<u32>, String)>> {
    if !has_cells(text) {
        return typed_parts(text).into_iter().map(|part| Ok((None, typed_value(part)?))).collect();
    }
    let mut rows = clipboard::read(text.trim_end());
    if rows.len() <= 2 && rows[0].len() > rows.len() {
        let column =
            |at: usize| rows.iter().map(|row| row.get(at).cloned().unwrap_or_default()).collect();
        rows = (0..rows[0].len()).map(column).collect();
    }
    let is_title =
        |row: &[String]| row.last().is_some_and(|it| it.trim().starts_with(char::is_alphabetic));
    let rows =
        &rows[usize::from(is_title(&rows[0]) && rows.get(1).is_some_and(|it| !is_title(it)))..];
    let read = Import::paste_reader(rows.iter().flatten().map(String::as_str));
    let value = |(number, row): (usize, &Vec<String>)| {
        let fault = |cause: String| format!("value {number}: {cause}");
        match &row[..] {
            [.., value] if value.trim().is_empty() => Err(fault("it is empty".into())),
            [value] => Ok((None, read(value).map_err(fault)?)),
            [level, value] => {
                let whole =
                    level.trim().parse().map_err(|_| fault(format!("`{level}` isn't a level")))?;
                Ok((Some(whole), read(value).map_err(fault)?))
            }
            _ => Err("paste one column or one row of values, alone or beside their levels".into()),
        }
    };
    (1..).zip(rows).map(value).collect()
}

/// Whole numbers, between which any comma or space stands.
pub fn counts(text: &str) -> Outcome<Vec<u32>> {
    let parts = text.split(|it: char| it.is_whitespace() || ",;[]".contains(it));
    let count = |part: &str| {
        part.parse().map_err(|_| format!("`{part}` isn't a whole number from 0 to {}", u32::MAX))
    };
    parts.filter(|part| !part.is_empty()).map(count).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_are_told_from_single_values() {
        for (text, expected) in [
            ("5, 10, 15, 20", "5|10|15|20"),
            ("5,10,15", "5|10|15"),
            ("1,5; 2,5", "1.5|2.5"),
            ("[1, max(2, 3)]", "1|max(2, 3)"),
            ("1,5", "1.5"),
            ("1,000,000", "1000000"),
            ("100\n200\n300\n", "100|200|300"),
            ("HP\r\n1,500\r\n2,250.5\r\n", "1500|2250.5"),
            ("HP\t10\t20", "10|20"),
            ("Level\tHP\n3\t30\n5\t50", "3:30|5:50"),
            ("1\t2\t4\n10\t20\t40", "1:10|2:20|4:40"),
        ] {
            let shown = |(level, text): (Option<u32>, String)| {
                level.map_or(String::new(), |it| format!("{it}:")) + &text
            };
            assert_eq!(
                Vec::from_iter(values(text).unwrap().into_iter().map(shown)).join("|"),
                expected
            );
        }
        assert_eq!(values("10\n\n30").unwrap_err(), "value 2: it is empty");
    }
}
