//! An export as tables that are keyed by id, for languages whose data needs no types.

use super::datum::{Datum, Entries, Record};
use super::json::survives_as_double;
use super::types::TYPES;
use super::{EXPORT_VERSION, Export};
use crate::formula::Number;

pub(super) enum Value {
    Flag(bool),
    Number(Number),
    /// A position in a formula's tree, from 0.
    Index(i64),
    Text(String),
    Table(Table),
    /// Its keys count from 1.
    List(Table),
}

pub(super) enum Key {
    Name(String),
    Index(u64),
}

#[derive(Default)]
pub(super) struct Table(pub Vec<(Key, Value)>);

pub(super) fn table(export: &Export) -> Table {
    let mut root = Table::default();
    root.set("version", number(&i64::from(EXPORT_VERSION).into()));
    root.set("hash", string(export.hash()));
    for (&name, entries) in &export.sections {
        match name {
            "project" => entries.values().for_each(|settings| root.set(name, record(settings))),
            "actors" => root.set_entries(name, entries, actor),
            "curves" => root.set_entries(name, entries, curve),
            _ => root.set_entries(name, entries, Table::fill),
        }
    }
    root
}

/// A stat's number also stands in the actor itself, unless an actor can have a key of that name.
fn actor(table: &mut Table, fields: &Record) {
    let is_taken = |id: &str| {
        let name = id.strip_suffix("_order").unwrap_or(id);
        id == "id" || TYPES.records["Actor"].fields.iter().any(|field| field.name == name)
    };
    if let Some(Datum::Entries(stats)) = fields.get("stats") {
        for (id, stat) in stats.iter().filter(|(id, _)| !is_taken(id)) {
            if let Some(value) = stat.get("value").and_then(Datum::as_number) {
                table.set(id, number(value));
            }
        }
    }
    table.fill(fields);
}

/// Its values stand in the curve itself, by level.
fn curve(table: &mut Table, fields: &Record) {
    let first = fields.get("first_level").and_then(Datum::as_number).and_then(Number::to_integer);
    let first = first.map_or(1, i64::unsigned_abs);
    for (name, datum) in fields {
        let Datum::Numbers(values) = datum else {
            table.put(name, datum);
            continue;
        };
        let last = (first + values.len() as u64).saturating_sub(1);
        table.set("last_level", number(&(last as i64).into()));
        table.0.extend(Table::from(first, values.iter().map(number)).0);
        if !values.iter().all(survives_as_double) {
            table.set("exact", Value::Table(Table::from(first, values.iter().map(exact))));
        }
    }
}

impl Table {
    fn from(first: u64, values: impl Iterator<Item = Value>) -> Self {
        Self((first..).map(Key::Index).zip(values).collect())
    }

    fn set(&mut self, name: &str, value: Value) {
        self.0.push((Key::Name(name.into()), value));
    }

    /// A table has no order, so the ids stand beside it.
    fn set_entries(&mut self, name: &str, entries: &Entries, fill: fn(&mut Self, &Record)) {
        let mut by_id = Self::default();
        for (id, fields) in entries {
            let mut entry = Self::default();
            entry.set("id", string(id));
            fill(&mut entry, fields);
            by_id.set(id, Value::Table(entry));
        }
        self.set(name, Value::Table(by_id));
        self.set(&format!("{name}_order"), list(entries.keys().map(|id| string(id))));
    }

    fn fill(&mut self, fields: &Record) {
        fields.iter().for_each(|(name, datum)| self.put(name, datum));
    }

    fn put(&mut self, name: &str, datum: &Datum) {
        match datum {
            Datum::Flag(flag) => self.set(name, Value::Flag(*flag)),
            Datum::Text(text) => self.set(name, string(text)),
            Datum::Record(fields) => self.set(name, record(fields)),
            Datum::Optional(present) => present.iter().for_each(|datum| self.put(name, datum)),
            Datum::Entries(entries) if name == "curves" => self.set_entries(name, entries, curve),
            Datum::Entries(entries) => self.set_entries(name, entries, Self::fill),
            Datum::List(items) => {
                let item = |item: &Datum| match item {
                    Datum::Text(text) => string(text),
                    Datum::Record(fields) => record(fields),
                    other => record(&Record::from([("value", other.clone())])),
                };
                self.set(name, list(items.iter().map(item)));
            }
            Datum::Numbers(indices) if name == "args" => {
                let indices = indices.iter().filter_map(Number::to_integer);
                self.set(name, list(indices.map(Value::Index)));
            }
            Datum::Numbers(values) => {
                self.set(name, list(values.iter().map(number)));
                if !values.iter().all(survives_as_double) {
                    self.set(&format!("{name}_exact"), list(values.iter().map(exact)));
                }
            }
            Datum::Quantity(quantity) => {
                if let Some(value) = &quantity.value {
                    self.set(name, number(value));
                    if !survives_as_double(value) {
                        self.set(&format!("{name}_exact"), exact(value));
                    }
                }
                if let Some(formula) = &quantity.formula {
                    self.set(&format!("{name}_formula"), record(formula));
                }
            }
        }
    }
}

fn record(fields: &Record) -> Value {
    let mut table = Table::default();
    table.fill(fields);
    Value::Table(table)
}

fn list(values: impl Iterator<Item = Value>) -> Value {
    Value::List(Table::from(1, values))
}

fn number(value: &Number) -> Value {
    Value::Number(value.clone())
}

fn exact(value: &Number) -> Value {
    string(&value.to_fraction())
}

fn string(text: &str) -> Value {
    Value::Text(text.to_owned())
}
