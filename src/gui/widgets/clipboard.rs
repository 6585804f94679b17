//! Cells as spreadsheets put them on the clipboard: tabs between cells, and quotes where needed.

use crate::exchange;
use crate::formula::Number;

/// Cells here are all text, so those that hold a number must be let through as numbers.
fn needs_guard(text: &str) -> bool {
    let bare = text.trim_start_matches('\'').trim_start();
    let is_number = !bare.contains('/') && bare.parse::<Number>().is_ok();
    !is_number && exchange::needs_guard(text)
}

pub fn write<'a>(rows: impl Iterator<Item = Vec<&'a str>>) -> String {
    let cell = |text: &str| {
        let text = if needs_guard(text) { format!("'{text}") } else { text.to_owned() };
        if text.contains(['\t', '\n', '\r', '"']) {
            format!("\"{}\"", text.replace('"', "\"\""))
        } else {
            text
        }
    };
    rows.map(|row| row.into_iter().map(cell).collect::<Vec<_>>().join("\t") + "\n").collect()
}

pub fn read(text: &str) -> Vec<Vec<String>> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let mut rest = text.strip_suffix('\n').unwrap_or(&text);
    let (mut rows, mut row) = (Vec::new(), Vec::new());
    loop {
        let (cell, after) = quoted(rest).unwrap_or_else(|| {
            let (cell, after) = rest.split_at(rest.find(['\t', '\n']).unwrap_or(rest.len()));
            (cell.to_owned(), after)
        });
        let unguarded = cell.strip_prefix('\'').filter(|text| needs_guard(text));
        row.push(unguarded.unwrap_or(&cell).to_owned());
        if !after.starts_with('\t') {
            rows.push(std::mem::take(&mut row));
        }
        match after.get(1..) {
            Some(next) => rest = next,
            None => return rows,
        }
    }
}

/// A cell that is wholly in quotes, and what follows it. Any other quote is just a letter.
fn quoted(text: &str) -> Option<(String, &str)> {
    let (mut cell, mut rest) = (String::new(), text.strip_prefix('"')?);
    loop {
        let (part, after) = rest.split_once('"')?;
        cell.push_str(part);
        let Some(more) = after.strip_prefix('"') else {
            return (after.is_empty() || after.starts_with(['\t', '\n'])).then_some((cell, after));
        };
        cell.push('"');
        rest = more;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text_and_comes_back_unchanged() {
        for (cell, copied) in [
            ("-2.5", "-2.5"),
            ("-10%", "-10%"),
            ("-level", "'-level"),
            ("=1+1", "'=1+1"),
            ("@home", "'@home"),
            ("'=x", "''=x"),
            ("'tis", "'tis"),
            ("1/3", "'1/3"),
            ("a\t\"b\"\nc", "\"a\t\"\"b\"\"\nc\""),
            ("", ""),
        ] {
            let text = write([vec![cell]].into_iter());
            assert_eq!(text, format!("{copied}\n"));
            assert_eq!(read(&text), [[cell]]);
        }
    }

    #[test]
    fn empty_cells_and_stray_quotes_keep_their_places() {
        let rows = read("\u{feff}a\t\r\n\r\n\"Big\" Al\t\"open\r\n");
        assert_eq!(rows, [vec!["a", ""], vec![""], vec!["\"Big\" Al", "\"open"]]);
    }
}
