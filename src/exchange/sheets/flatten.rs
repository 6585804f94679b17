//! Spreads a record over the columns of a row.

use indexmap::IndexMap;

use super::names::FORMULA;
use super::{Cell, Row};
use crate::exchange::datum::{Datum, Record};

/// Lists whose records are rows of a table of that name, wherever they stand.
pub(super) const PARTS: [&str; 2] = ["hooks", "members"];

/// Collects what doesn't fit in its owner's row.
#[derive(Default)]
pub(super) struct Flattener<'a> {
    pub parts: IndexMap<&'static str, Vec<Row>>,
    /// Each formula's tree, by its text.
    pub trees: IndexMap<&'a str, &'a [Datum]>,
}

impl<'a> Flattener<'a> {
    /// Adds each field to `row`, which is that of the path `owner`.
    pub fn fill(&mut self, row: &mut Row, owner: &str, record: &'a Record) {
        for (name, datum) in record {
            self.put(row, owner, name, datum);
        }
    }

    pub fn put(&mut self, row: &mut Row, owner: &str, column: &str, datum: &'a Datum) {
        let mut set = |column: &str, cell| drop(row.insert(column.to_owned(), cell));
        match datum {
            Datum::Flag(flag) => set(column, Cell::Flag(*flag)),
            Datum::Text(text) if text.is_empty() => {}
            Datum::Text(text) => set(column, Cell::Text(text.clone())),
            Datum::Quantity(quantity) => {
                let formula = quantity.formula.as_ref().and_then(|formula| self.formula(formula));
                let cells = quantity.value.clone().map(Cell::Number).into_iter().chain(formula);
                for (ending, cell) in ["", FORMULA].into_iter().zip(cells) {
                    set(&format!("{column}{ending}"), cell);
                }
            }
            Datum::Numbers(numbers) => {
                if let Some(cell) = joined(numbers.iter().map(ToString::to_string)) {
                    set(column, cell);
                }
            }
            Datum::List(items) => self.list(row, owner, column, items),
            Datum::Entries(entries) => {
                for (id, record) in entries {
                    self.nest(row, owner, &format!("{column}.{id}"), record);
                }
            }
            Datum::Record(record) => self.nest(row, owner, column, record),
            Datum::Optional(present) => {
                present.iter().for_each(|datum| self.put(row, owner, column, datum));
            }
        }
    }

    /// The field that says most about a record takes the record's own column.
    fn nest(&mut self, row: &mut Row, owner: &str, column: &str, record: &'a Record) {
        for (index, (name, datum)) in record.iter().enumerate() {
            match (index, *name) {
                (0, "value" | "kind" | "tag") => self.put(row, owner, column, datum),
                _ => self.put(row, owner, &format!("{column}.{name}"), datum),
            }
        }
    }

    fn list(&mut self, row: &mut Row, owner: &str, column: &str, items: &'a [Datum]) {
        if let Some(words) = items.iter().map(as_word).collect::<Option<Vec<_>>>() {
            return row.extend(joined(words).map(|cell| (column.to_owned(), cell)));
        }
        let part = PARTS.into_iter().find(|part| column.rsplit('.').next() == Some(part));
        for (item, position) in items.iter().zip(1..) {
            match (part, item) {
                (Some(part), Datum::Record(record)) => {
                    let list = format!("{owner}.{column}");
                    let mut own = Row::from([
                        ("owner".to_owned(), Cell::Text(list.clone())),
                        ("position".to_owned(), Cell::Number(position.into())),
                    ]);
                    self.fill(&mut own, &format!("{list}.{position}"), record);
                    self.parts.entry(part).or_default().push(own);
                }
                _ => self.put(row, owner, &format!("{column}.{position}"), item),
            }
        }
    }

    fn formula(&mut self, formula: &'a Record) -> Option<Cell> {
        let text = as_text(formula.get("text")?)?;
        if let Some(Datum::List(nodes)) = formula.get("tree") {
            self.trees.insert(text, nodes);
        }
        Some(Cell::Text(text.to_owned()))
    }
}

pub(super) fn as_text(datum: &Datum) -> Option<&str> {
    match datum {
        Datum::Text(text) => Some(text),
        _ => None,
    }
}

/// A list's item, if it is only an id. One with a comma goes in backticks, which no id contains.
fn as_word(item: &Datum) -> Option<String> {
    let id = match item {
        Datum::Record(record) => {
            let mut given = record.values().filter(|field| !matches!(field, Datum::Optional(None)));
            given.next().filter(|_| given.next().is_none() && record.contains_key("tag"))?
        }
        _ => item,
    };
    as_text(id).map(|id| if id.contains(',') { format!("`{id}`") } else { id.to_owned() })
}

fn joined(words: impl IntoIterator<Item = String>) -> Option<Cell> {
    let words: Vec<_> = words.into_iter().collect();
    (!words.is_empty()).then(|| Cell::Text(words.join(", ")))
}
