//! Replaces single values in a JSON file, and leaves every other byte.

use std::collections::HashMap;
use std::ops::Range;

use serde_json::value::RawValue;

use super::database::without_mark;

/// Each change is a row's number, a path such as `params/0` within that row, and the JSON to put there.
pub fn splice(text: &str, changes: &[(usize, String, String)]) -> Option<String> {
    let rows: Vec<&RawValue> = serde_json::from_str(without_mark(text)).ok()?;
    let mut spans = Vec::<(Range<usize>, &str)>::new();
    for (row, path, json) in changes {
        let old = path.split('/').try_fold(*rows.get(*row)?, child)?.get();
        let start = old.as_ptr().addr() - text.as_ptr().addr();
        spans.push((start..start + old.len(), json));
    }
    spans.sort_by_key(|(span, _)| std::cmp::Reverse(span.start));
    let mut text = text.to_owned();
    spans.into_iter().for_each(|(span, json)| text.replace_range(span, json));
    Some(text)
}

fn child<'a>(parent: &'a RawValue, step: &str) -> Option<&'a RawValue> {
    match step.parse::<usize>() {
        Ok(index) => serde_json::from_str::<Vec<_>>(parent.get()).ok()?.get(index).copied(),
        Err(_) => serde_json::from_str::<HashMap<String, _>>(parent.get()).ok()?.remove(step),
    }
}
