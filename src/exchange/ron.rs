//! The RON format, which has the shape of the JSON format.
//!
//! Cases stay strings and entries stay lists, since `ron::Value` forgets the names of variants and
//! the order of a map.

use super::Export;
use crate::json::Json;

/// With it, a game may declare a field that can be absent as an `Option` or as its plain type.
const HEADER: &str = "// Exported by Counterweight. Changes made here are lost at the next export.
#![enable(implicit_some)]
";

pub(super) fn text(export: &Export) -> String {
    format!("{HEADER}{}\n", written(&export.json, 0))
}

fn written(value: &Json, depth: usize) -> String {
    let inner = |value| written(value, depth + 1);
    let (open, items, close): (_, Vec<_>, _) = match value {
        Json::Array(items) => ('[', items.iter().map(inner).collect(), ']'),
        Json::Object(fields) => {
            let field = |(name, value)| format!("{name}: {}", inner(value));
            ('(', fields.iter().map(field).collect(), ')')
        }
        Json::String(text) => return quoted(text),
        plain => return plain.to_string(),
    };
    format!("{open}{}{close}", laid_out(&items, depth))
}

/// What stands between two brackets: one line if it is short, or else a line for each item.
pub(super) fn laid_out(items: &[String], depth: usize) -> String {
    const MAX_LINE: usize = 80;
    if items.iter().map(|item| item.len() + 2).sum::<usize>() <= MAX_LINE {
        return items.join(", ");
    }
    let indent = "  ".repeat(depth);
    let lines: String = items.iter().map(|item| format!("{indent}  {item},\n")).collect();
    format!("\n{lines}{indent}")
}

fn quoted(text: &str) -> String {
    let escaped = text.chars().map(|c| match c {
        '"' | '\\' => format!("\\{c}"),
        '\n' => "\\n".into(),
        _ if c.is_control() => c.escape_unicode().to_string(),
        _ => c.into(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}
