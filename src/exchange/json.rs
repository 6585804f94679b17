//! The JSON format.
//!
//! Unity's `JsonUtility` reads no dictionary, nested array or null, and gives each field one type.
//! So entries become arrays, and what a number can't say goes into fields beside it.

use indexmap::IndexMap;

use super::datum::{Datum, Entries, Record};
use super::{EXPORT_VERSION, Export};
use crate::formula::Number;
use crate::json::{Json, Object, json};

pub(super) fn text(export: &Export) -> String {
    format!("{:#}\n", export.json)
}

/// The whole export, and its hash, which is taken of its sections on one line.
pub(super) fn with_hash(sections: &IndexMap<&'static str, Entries>) -> (Json, String) {
    let content = sections.iter().map(|(name, entries)| (name, array(entries))).collect::<Json>();
    let hash = blake3::hash(content.to_string().as_bytes()).to_string();
    let mut root = Object::default();
    root.insert("version".into(), json!(EXPORT_VERSION));
    root.insert("hash".into(), json!(hash));
    if let Json::Object(content) = content {
        root.extend(content);
    }
    (Json::Object(root), hash)
}

fn array(entries: &Entries) -> Json {
    let with_id = |id: &str| Object::from_iter([("id".to_owned(), json!(id))]);
    entries.iter().map(|(id, record)| filled(with_id(id), record)).collect()
}

fn filled(mut object: Object, record: &Record) -> Json {
    object.reserve(record.len() + 2);
    for (name, datum) in record {
        insert(&mut object, name, datum);
    }
    Json::Object(object)
}

fn insert(object: &mut Object, name: &str, datum: &Datum) {
    let mut put = |suffix: &str, value: Json| object.insert([name, suffix].concat(), value);
    match datum {
        Datum::Optional(present) => {
            object.insert(["has_", name].concat(), json!(present.is_some()));
            present.iter().for_each(|datum| insert(object, name, datum));
        }
        Datum::Quantity(quantity) => {
            if let Some(value) = &quantity.value {
                put("", number(value));
                if !survives_as_double(value) {
                    put("_exact", json!(value.to_fraction()));
                }
            }
            if let Some(formula) = &quantity.formula {
                put("_formula", filled(Object::default(), formula));
            }
        }
        Datum::Numbers(values) if !values.iter().all(survives_as_double) => {
            put("", plain(datum));
            put("_exact", values.iter().map(|value| json!(value.to_fraction())).collect());
        }
        _ => drop(put("", plain(datum))),
    }
}

/// A value without the fields that may stand beside it.
fn plain(datum: &Datum) -> Json {
    match datum {
        Datum::Flag(flag) => json!(flag),
        Datum::Text(text) => json!(text),
        Datum::Numbers(values) => values.iter().map(number).collect(),
        Datum::List(items) => items.iter().map(plain).collect(),
        Datum::Entries(entries) => array(entries),
        Datum::Record(record) => filled(Object::default(), record),
        Datum::Quantity(_) | Datum::Optional(_) => {
            filled(Object::default(), &Record::from([("value", datum.clone())]))
        }
    }
}

fn number(value: &Number) -> Json {
    let is_written = value.is_integer() || value.to_f64().is_finite();
    if is_written { Json::Number(digits(value)) } else { Json::Null }
}

/// A whole number keeps every digit. Any other is the nearest double.
pub(super) fn digits(value: &Number) -> String {
    if value.is_integer() { value.to_string() } else { value.to_f64().to_string() }
}

pub(super) fn survives_as_double(value: &Number) -> bool {
    const MAX_SAFE_INTEGER: f64 = ((1_u64 << 53) - 1) as f64;
    let double = value.to_f64();
    double.abs() <= MAX_SAFE_INTEGER
        && (value.is_integer() || double.to_string() == value.to_string())
}
