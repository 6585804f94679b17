//! A project's values, and changes to them, as JSON.

use serde_json::{Value, json};

use crate::formula::Number;
use crate::project::Change;

/// A number with every digit. A formula stays text, and so does a fraction that has no decimal.
pub(super) fn exact(text: &str) -> Value {
    let number = text.parse::<Number>().ok().and_then(|number| number.to_string().parse().ok());
    number.map_or_else(|| text.into(), Value::Number)
}

/// Numbers by their paths.
pub(super) fn values_json<'a>(values: impl IntoIterator<Item = &'a (String, Number)>) -> Value {
    let entries = values.into_iter().map(|(path, value)| (path.clone(), exact(&value.to_string())));
    Value::Object(entries.collect())
}

/// Each as `{"path", "old", "new"}`. What is more than a number or a text is given as RON, and
/// what is long is cut short.
pub(super) fn changes_json(changes: &[Change]) -> Value {
    let entry = |change: &Change| {
        let [old, new] = change.in_brief().map(|side| side.as_deref().map(exact));
        json!({ "path": change.place.to_string(), "old": old, "new": new })
    };
    changes.iter().map(entry).collect()
}
