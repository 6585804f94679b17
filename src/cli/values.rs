//! A project's values, and changes to them, as JSON.

use serde_json::{Value, json};

use crate::formula::Number;
use crate::project::{Change, Node};

/// A number with every digit. A formula stays text, and so does a fraction that has no decimal.
pub(super) fn exact(text: &str) -> Value {
    let number = text.parse::<Number>().ok().and_then(|number| number.to_string().parse().ok());
    number.map_or_else(|| text.into(), Value::Number)
}

/// Each as `{"path", "old", "new"}`. What is more than a number or a text is given as RON.
pub(super) fn changes_json(changes: &[Change]) -> Value {
    let entry = |change: &Change| {
        let side = |node: &Option<Node>| {
            let node = node.as_ref()?;
            Some(node.as_text().map_or_else(|| node.to_ron(change.shape).into(), exact))
        };
        json!({ "path": change.place.to_string(), "old": side(&change.old), "new": side(&change.new) })
    };
    changes.iter().map(entry).collect()
}
