//! Reads a JSON array of records as a sheet, with a column for each field.

use indexmap::{IndexMap, IndexSet};
use serde_json::Value;

use super::sheet::{Axes, Collector, Input, Origin, Sheet};
use super::workbook::as_shown;

/// RPG Maker, among others, starts an array with `null`.
type Records = Vec<Option<IndexMap<String, Value>>>;

/// Whether a text starts as JSON does, and not as a title such as `[Draft]`.
pub fn is_json(text: &str) -> bool {
    let start: String = text.chars().filter(|c| !c.is_whitespace()).take(5).collect();
    ["[{", "[[", "[]", "[null", "{\""].iter().any(|it| start.starts_with(it))
}

/// `sheet` has what is known of the file.
pub fn read(
    text: &str,
    sheet: impl Fn() -> Sheet,
    collector: &mut Collector,
) -> Result<(), String> {
    let tables = if text.trim_start().starts_with('{') {
        let tables = serde_json::from_str::<IndexMap<String, Records>>(text);
        tables.map(|it| it.into_iter().map(|(name, records)| (Some(name), records)).collect())
    } else {
        serde_json::from_str(text).map(|records| vec![(None, records)])
    };
    let tables: Vec<(_, Records)> = tables.map_err(|error| {
        format!("this isn't a JSON array of records, or an object of such arrays: {error}")
    })?;
    for (name, records) in tables {
        collector.start(Sheet { name, axes: Axes::Records, ..sheet() });
        let (mut titles, mut rows) = (IndexSet::new(), Vec::new());
        for record in records {
            let mut cells = Vec::new();
            for (field, value) in record.into_iter().flatten() {
                flatten(field, value, &mut |title, origin, raw| {
                    let column = titles.insert_full(title).0 as u32;
                    cells.push(Input { column, origin, raw: raw.into() });
                });
            }
            rows.push(cells);
        }
        let header =
            titles.iter().zip(0..).map(|(it, column)| Input { column, ..Input::typed(it) });
        for (row, cells) in (0..).zip([header.collect()].into_iter().chain(rows)) {
            cells.into_iter().try_for_each(|cell| collector.add(row, None, cell))?;
        }
    }
    Ok(())
}

/// A nested field gets a dotted title, and a list of words is one cell.
fn flatten(title: String, value: Value, add: &mut impl FnMut(String, Origin, String)) {
    /// Each field below a title repeats it.
    const LONGEST_TITLE: usize = 200;
    let words = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    match value {
        Value::Null => {}
        Value::Object(fields) if title.len() < LONGEST_TITLE => {
            fields.into_iter().for_each(|(field, it)| flatten(format!("{title}.{field}"), it, add))
        }
        Value::Number(number) => {
            let double = number.as_f64().filter(|_| number.is_f64());
            add(title, Origin::Number, double.map_or_else(|| number.to_string(), as_shown))
        }
        Value::Array(items) if items.iter().all(Value::is_string) => {
            add(title, Origin::Typed, Vec::from_iter(items.iter().map(words)).join(", "))
        }
        other => add(title, Origin::Typed, words(&other)),
    }
}
