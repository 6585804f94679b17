//! What forms call things, and which fields they show before they are set.

use crate::gui::fresh::is_required;
use crate::gui::widgets::format;
use crate::project::{Field, Form, Key, Kind, Node, Place, Project, Shape};

/// A case's or a record's name in words: `ForEach` is `For each`.
pub fn case(name: &str) -> String {
    let mut words = String::new();
    let mut last = ' ';
    for letter in name.chars() {
        let starts_number = letter.is_ascii_digit() && !last.is_ascii_digit();
        if !words.is_empty() && (letter.is_ascii_uppercase() || starts_number) {
            words.extend([' ', letter.to_ascii_lowercase()]);
        } else {
            words.push(letter);
        }
        last = letter;
    }
    words
}

/// A field's name as a caption.
pub fn caption(name: &str) -> String {
    format::name("", name)
}

/// The caption of a field's row, which says more where its name alone is a riddle.
pub fn row_caption(form: &Form, field: &Field) -> String {
    match (form.name, field.name) {
        ("Turns", "order") => "Turn order".into(),
        ("Turns", "actions") => "Actions a round".into(),
        ("Turns", "limit") => "Round or time limit".into(),
        ("Turns", "cooldowns") => "Cooldowns in".into(),
        ("Status", "add") => "Adds to".into(),
        ("Status", "multiply") => "Multiplies".into(),
        ("Variant", "set") => "Changes".into(),
        ("Progression", "merges") => "Merge levels".into(),
        (_, name) => caption(name),
    }
}

/// The word that stands before a field in a sentence. One that follows from its verb has none.
pub fn lead_in(form: &Form, field: &Field, value: Option<&Node>) -> String {
    let is_empty = value.is_none_or(|list| list.items().is_empty());
    let is_first = form.fields.first().is_some_and(|first| first.name == field.name);
    match (form.name, field.name) {
        ("Hook", "on") => "On".into(),
        ("Hook", "watch") => "of".into(),
        ("Set", "value") => "to".into(),
        ("Let", "value") => "be".into(),
        ("Add", "amount") => "+".into(),
        ("Slot", "count") => "×".into(),
        ("Slot", "brain") => "chooses by".into(),

        ("Opponent", "arenas") if is_empty => "in every arena".into(),
        ("Opponent", "arenas") => "only in".into(),
        (_, "encounter") => "in".into(),
        ("MoveShare", "actor") => "for".into(),
        ("MoveShare", "of") => "using".into(),
        ("If" | "Remember", "when" | "value") | ("Hook", "then") | (_, "rules" | "branches") => {
            String::new()
        }
        (_, "when") => "if".into(),
        (_, "duration") => "for".into(),
        ("Evenly" | "Weighted", "among") => "among".into(),
        (_, "among") if form.name != "All" => "of".into(),
        (_, "weight" | "min" | "by" | "interval" | "hp" | "arenas" | "order") => field.name.into(),
        ("Loadout", name) => name.into(),
        _ if is_first => String::new(),
        (_, name) => name.replace('_', " "),
    }
}

/// Whether a field is shown even while it is unset.
pub fn is_essential(form: &Form, field: &Field) -> bool {
    let is_first = form.fields.first().is_some_and(|first| first.name == field.name);
    let usual: &[&str] = match form.name {
        "Model" => &["name", "description", "rounding"],
        "Turns" => &["actions", "limit", "cooldowns"],
        "Move" => &["description", "target", "damage", "hits", "cooldown", "then"],
        "Status" => &["description", "add", "multiply", "hooks"],
        "SetBonus" => &["thresholds", "reach"],
        "StatRule" => &["default", "decimals"],
        "Limit" => &["min", "max"],
        "Encounter" | "BalanceTarget" | "Variant" => &["description", "set"],
        "Progression" => &["merges", "arenas"],
        "ReferenceModel" => &["hp", "damage"],
        "Add" => &["amount"],
        "Actor" if field.name == "name" => return false,
        _ => &[],
    };
    let carries_meaning = ["then", "by", "min", "max", "from", "to", "levels"];
    usual.contains(&field.name)
        || is_required(field)
        || !field.is_optional && (is_first || carries_meaning.contains(&field.name))
}

/// What one item or entry of the collection in `field` is called.
pub fn member(field: &str, collection: Shape) -> String {
    match collection {
        _ if ["counters", "pools", "limits", "cost", "thresholds", "arenas"].contains(&field) => {
            field.trim_end_matches('s').into()
        }
        Shape::Map(Kind::Path, _) => "change".into(),
        Shape::Map(kind, _) => kind.noun().into(),
        Shape::List(item) => match item() {
            Shape::Name(kind) => kind.noun().into(),
            Shape::Choice(cases) if cases.name == "Brain" => "rule".into(),
            Shape::Choice(cases) => case(cases.name).to_lowercase(),
            Shape::Record(form) => match (form.fields[0].shape)() {
                Shape::Name(kind) => kind.noun().into(),
                _ => case(form.name).to_lowercase(),
            },
            _ => "number".into(),
        },
        _ => String::new(),
    }
}

/// What screen readers and tests know the control at `place` by, such as `Bite then 1 amount`.
pub fn control(project: &Project, place: &Place) -> String {
    let (owner, rest) = match place.keys() {
        [Key::Name(section), Key::Name(id), rest @ ..]
            if let Some(Node::Map(entries)) = project.root().field(section) =>
        {
            let given = entries.get(id).and_then(|entry| entry.field("name")?.as_text());
            let name = format::name(given.unwrap_or_default(), id);
            // These share their ids with actors and stats, whose controls can be on the same page.
            let is_namesake = ["tables", "brains", "hit", "derived"].contains(&&**section);
            (if is_namesake { format!("{} {id}", caption(section)) } else { name }, rest)
        }
        keys => ("Project".into(), keys),
    };
    rest.iter().fold(owner, |name, key| format!("{name} {}", key.to_string().replace('_', " ")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cases_read_as_words() {
        assert_eq!(["ForEach", "Signed32", "If"].map(case), ["For each", "Signed 32", "If"]);
    }
}
