//! The Lua format: one table, keyed by id, for Lua 5.1 to 5.4 and LuaJIT.

use super::datum::{Datum, Entries, Record};
use super::json::{digits, survives_as_double};
use super::ron::laid_out;
use super::types::TYPES;
use super::{EXPORT_VERSION, Export};
use crate::formula::Number;

const HEADER: &str =
    "-- Exported by Counterweight. Changes made here are lost at the next export.\n";

/// LuaJIT allows a function 65,536 constants, and a value takes up to two with its key.
const MAX_VALUES_IN_FUNCTION: usize = 10_000;

const JOIN: &str = "
-- Lua limits the constants in one function, so a large table comes in parts.
local function join(parts)
  local whole = {}
  for _, part in ipairs(parts) do
    for key, value in pairs(part()) do whole[key] = value end
  end
  return whole
end

";

const KEYWORDS: [&str; 22] = [
    "and", "break", "do", "else", "elseif", "end", "false", "for", "function", "goto", "if", "in",
    "local", "nil", "not", "or", "repeat", "return", "then", "true", "until", "while",
];

enum Value {
    Literal(String),
    Table(Table),
}

enum Key {
    Name(String),
    Index(u64),
}

#[derive(Default)]
struct Table(Vec<(Key, Value)>);

pub(super) fn text(export: &Export) -> String {
    let mut root = Table::default();
    root.set("version", Value::Literal(EXPORT_VERSION.to_string()));
    root.set("hash", string(export.hash()));
    for (&name, entries) in &export.sections {
        match name {
            "project" => entries.values().for_each(|settings| root.set(name, record(settings))),
            "actors" => root.set_entries(name, entries, actor),
            "curves" => root.set_entries(name, entries, curve),
            _ => root.set_entries(name, entries, Table::fill),
        }
    }
    let mut writer = Writer { has_joined: false };
    let code = writer.table(&root, 0).text;
    format!("{HEADER}{}return {code}\n", if writer.has_joined { JOIN } else { "" })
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
        table.set("last_level", Value::Literal(last.to_string()));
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
            Datum::Flag(flag) => self.set(name, Value::Literal(flag.to_string())),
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
            // They are indices into a formula's tree, and Lua counts from 1.
            Datum::Numbers(indices) if name == "args" => {
                let indices = indices.iter().filter_map(Number::to_integer);
                self.set(name, list(indices.map(|index| number(&(index + 1).into()))));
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
    Value::Table(Table::from(1, values))
}

fn number(value: &Number) -> Value {
    Value::Literal(digits(value))
}

fn exact(value: &Number) -> Value {
    string(&value.to_fraction())
}

fn string(text: &str) -> Value {
    Value::Literal(quoted(text))
}

/// Lua 5.1 has only decimal escapes. Three digits keep a digit that follows out of one.
fn quoted(text: &str) -> String {
    let escaped = text.chars().map(|c| match c {
        '"' | '\\' => format!("\\{c}"),
        '\n' => "\\n".into(),
        _ if c.is_control() => c.to_string().bytes().map(|byte| format!("\\{byte:03}")).collect(),
        _ => c.into(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

fn is_identifier(name: &str) -> bool {
    name.starts_with(|c: char| !c.is_ascii_digit())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        && !KEYWORDS.contains(&name)
}

struct Code {
    text: String,
    /// How many values it adds to the function that it stands in.
    values: usize,
}

struct Writer {
    has_joined: bool,
}

impl Writer {
    fn table(&mut self, table: &Table, depth: usize) -> Code {
        let mut parts = vec![(Vec::new(), 0)];
        let mut next_index = Some(1);
        for (key, value) in &table.0 {
            let Code { text, values } = match value {
                Value::Literal(text) => Code { text: text.clone(), values: 1 },
                Value::Table(table) => self.table(table, depth + 1),
            };
            if parts.last().is_some_and(|(_, sum)| sum + values > MAX_VALUES_IN_FUNCTION) {
                parts.push((Vec::new(), 0));
                next_index = None;
            }
            let item = match key {
                Key::Index(index) if next_index == Some(*index) => {
                    next_index = Some(index + 1);
                    text
                }
                Key::Index(index) => format!("[{index}] = {text}"),
                Key::Name(name) if is_identifier(name) => format!("{name} = {text}"),
                Key::Name(name) => format!("[{}] = {text}", quoted(name)),
            };
            if let Some((items, sum)) = parts.last_mut() {
                items.push(item);
                *sum += values;
            }
        }
        let braced = |items: &[String]| format!("{{{}}}", laid_out(items, depth));
        if let [(items, sum)] = &parts[..] {
            return Code { text: braced(items), values: sum + 1 };
        }
        self.has_joined = true;
        let functions: Vec<_> = (parts.iter())
            .map(|(items, _)| format!("function() return {} end", braced(items)))
            .collect();
        Code { text: format!("join({{{}}})", functions.join(", ")), values: parts.len() + 1 }
    }
}
