//! Which names are worth offering at a place. Only those that are sure to be refused are held back.

use crate::battle::Meaning;
use crate::project::model::Model;
use crate::project::{Key, Place};

/// Whether a formula at `place` could read `name`. `is_in_group` is for the inside of `any(…)`
/// and its like.
pub fn can_see(
    model: &Model,
    place: &Place,
    is_in_group: bool,
    (name, meaning): (&str, Meaning),
) -> bool {
    let word = |key: &Key| if let Key::Name(name) = key { Some(name.clone()) } else { None };
    let ids: Vec<_> = place.keys().iter().filter_map(word).collect();
    let words: Vec<&str> = ids.iter().map(|id| &**id).collect();
    let has = |field| words.iter().skip(2).any(|word| *word == field);
    let is_about_user_alone = matches!(
        words[..],
        ["derived" | "stats" | "turns", ..]
            | ["actors", _, "stats" | "limits" | "per_merge", ..]
            | ["moves", _, "needs" | "cooldown" | "cost" | "use_limit", ..]
            | ["statuses" | "tags" | "items", _, "add" | "multiply", ..]
    );
    match (&words[..], meaning) {
        // These stand in for other places, or are run from them.
        (["variants" | "routines", ..], _) => true,
        (["constants" | "curves", ..], _) => matches!(meaning, Meaning::Constant | Meaning::Curve),
        (["hit", step], Meaning::Step) => {
            name == "base"
                || model.hit.keys().take_while(|id| &***id != *step).any(|id| &**id == name)
        }
        (_, Meaning::Step) => has("hooks") || has("on_hit") || has("drain"),
        (_, Meaning::Role) => match name {
            "source" => matches!(words[..], ["statuses", ..]),
            "target" => !is_about_user_alone,
            "it" => {
                let is_plain = matches!(
                    words[..],
                    ["hit", _] | ["tables", _, _, "weight"] | ["moves", _, "damage" | "hits"]
                );
                is_in_group || !(is_about_user_alone || is_plain)
            }
            _ => true,
        },
        _ => true,
    }
}
