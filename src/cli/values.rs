//! A project's values, and changes to them, as JSON.

use crate::formula::Number;
use crate::json::{Json, json};
use crate::project::Change;

/// A number with every digit. A formula stays text, and so does a fraction that has no decimal.
pub(super) fn exact(text: &str) -> Json {
    match text.parse::<Number>().map(|number| json!(number)) {
        Ok(digits @ Json::Number(_)) => digits,
        _ => json!(text),
    }
}

/// Numbers by their paths.
pub(super) fn values_json<'a>(values: impl IntoIterator<Item = &'a (String, Number)>) -> Json {
    values.into_iter().map(|(path, value)| (path, json!(value))).collect()
}

/// Each as `{"path", "old", "new"}`. What is more than a number or a text is given as RON, and
/// what is long is cut short.
pub(super) fn changes_json(changes: &[Change]) -> Json {
    let entry = |change: &Change| {
        let [old, new] = change.in_brief().map(|side| side.as_deref().map(exact));
        json!({ "path": change.place.to_string(), "old": old, "new": new })
    };
    changes.iter().map(entry).collect()
}
