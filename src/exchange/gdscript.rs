//! The GDScript format: one constant dictionary, keyed by id, for Godot 3 and 4.

use super::Export;
use super::keyed::{self, Key, Value};
use super::ron::laid_out;
use crate::formula::Number;

const HEADER: &str =
    "# Exported by Counterweight. Changes made here are lost at the next export.\n";

pub(super) fn text(export: &Export) -> String {
    format!("{HEADER}const DATA = {}\n", code(&Value::Table(keyed::table(export)), 0))
}

fn code(value: &Value, depth: usize) -> String {
    let entry = |(key, value): &(Key, Value)| match key {
        Key::Name(name) => format!("{}: {}", quoted(name), code(value, depth + 1)),
        Key::Index(level) => format!("{level}: {}", code(value, depth + 1)),
    };
    match value {
        Value::Flag(flag) => flag.to_string(),
        Value::Number(value) => number(value),
        Value::Index(index) => index.to_string(),
        Value::Text(text) => quoted(text),
        Value::Table(table) => {
            format!("{{{}}}", laid_out(&Vec::from_iter(table.0.iter().map(entry)), depth))
        }
        Value::List(list) => {
            let items = list.0.iter().map(|(_, item)| code(item, depth + 1));
            format!("[{}]", laid_out(&Vec::from_iter(items), depth))
        }
    }
}

/// An `int` where one holds it. The lowest has no literal, since a minus is an operator.
fn number(value: &Number) -> String {
    match value.to_integer().filter(|whole| *whole != i64::MIN) {
        Some(whole) => whole.to_string(),
        None => format!("{:?}", value.to_f64()),
    }
}

/// Godot's strings can't hold a zero, and Godot 4 takes marks of direction only as escapes.
fn quoted(text: &str) -> String {
    let escaped = text.chars().map(|c| match c {
        '"' | '\\' => format!("\\{c}"),
        '\n' => "\\n".into(),
        '\0' => "\\ufffd".into(),
        '\u{200e}'
        | '\u{200f}'
        | '\u{2028}'..='\u{202e}'
        | '\u{2066}'..='\u{2069}'
        | '\u{1}'..' '
        | '\u{7f}'..='\u{9f}' => {
            format!("\\u{:04x}", u32::from(c))
        }
        _ => c.into(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}
