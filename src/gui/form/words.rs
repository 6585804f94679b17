//! What forms call things, and which fields they show before they are set.

use crate::gui::fresh::is_required;
use crate::gui::widgets::format;
use crate::project::model::{Counts, Model, Order};
use crate::project::{Cases, Field, Form, Key, Kind, Node, Place, Project, Shape};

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

/// What a sentence calls a case.
pub fn in_sentence(name: &str) -> String {
    match name {
        "OnTurn" => "On each one's turn".into(),
        "EnemiesAtRoundStart" => "Enemies at round start".into(),
        "Time" => "Rounds or seconds".into(),
        "AnyAllies" => "Allies, even fallen".into(),
        "AnyFoes" => "Foes, even fallen".into(),
        _ => case(name),
    }
}

/// The effects as a menu lists them, the commonest first.
const EFFECTS: [(&str, &str); 29] = [
    ("Damage", "Deal damage"),
    ("Heal", "Heal"),
    ("Give", "Give a status"),
    ("Remove", "Remove a status"),
    ("Clear", "Remove all statuses"),
    ("Lose", "Lose HP"),
    ("Revive", "Revive"),
    ("Add", "Add to a stat"),
    ("Set", "Set a stat"),
    ("If", "If a condition holds"),
    ("Summon", "Summon an actor"),
    ("Use", "Use another move"),
    ("SetAmount", "Change the amount"),
    ("Cancel", "Cancel it"),
    ("Redirect", "Redirect it"),
    ("Shift", "Push or pull"),
    ("Swap", "Swap places"),
    ("GrantActions", "Grant or take actions"),
    ("Hasten", "Hasten or delay a turn"),
    ("Delay", "Do something later"),
    ("Repeat", "Repeat"),
    ("ForEach", "For each actor"),
    ("Choose", "Choose at random"),
    ("Together", "Land blows together"),
    ("As", "Have someone else act"),
    ("Flee", "Flee"),
    ("Let", "Name a value"),
    ("Remember", "Remember a value"),
    ("Run", "Run a routine"),
];

/// What a menu calls a case, where no sentence goes on to say the rest.
pub fn in_menu(cases: &Cases, case: &Form) -> String {
    let effect = EFFECTS.iter().find(|(name, _)| cases.name == "Effect" && *name == case.name);
    match (effect, cases.name, case.name) {
        (Some((_, title)), ..) => title,
        (_, "Target", "Usual") => "The usual target",
        (_, "Target", "Current") => "The current target",
        (_, "Target", "User") => "The user",
        (_, "Target", "Actor") => "One actor by name",
        (_, "Target", "All") => "All of a group",
        (_, "Target", "First") => "The first of a group",
        (_, "Target", "Evenly") => "Anyone, at random",
        (_, "Target", "Lowest") => "The one with the lowest…",
        (_, "Target", "Highest") => "The one with the highest…",
        (_, "Target", "Weighted") => "At random, by weight",
        (_, "Brain", "Use") => "Use a move",
        (_, "Brain", "Table") => "Draw from a table",
        (_, "Brain", "First") => "Try rules in order",
        (_, "Brain", "If") => "If a condition holds",
        (_, "Brain", "Sequence") => "Take rules in turn",
        (_, "Brain", "With") => "Find a target",
        (_, "Brain", "Each") => "Try each target",
        (_, "Brain", "Do") => "Run effects",
        (_, "Brain", "Brain") => "Follow a named brain",
        (_, "Order", "Sides") => "One side, then the other",
        (_, "Order", "Speed") => "By speed",
        (_, "Order", "Clock") => "On a clock or a gauge",
        (.., name) => return in_sentence(name),
    }
    .to_string()
}

pub fn usual_first(cases: &'static Cases) -> impl Iterator<Item = &'static Form> {
    let mut all = Vec::from_iter(cases.cases);
    if cases.name == "Effect" {
        all.sort_by_key(|case| EFFECTS.iter().position(|(name, _)| *name == case.name));
    }
    all.into_iter()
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
        ("Turns", "choose") => "Moves are chosen".into(),
        ("Model", "miss") => "A hit misses if".into(),
        ("Side", "active") => "Fighting at once".into(),
        ("Status", "counts") => "Duration counts".into(),
        ("Status", "again") => "If given again".into(),
        ("Status", "brain") => "Takes over with".into(),
        ("Move", "then") => "Then, to each".into(),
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
        ("Speed", "ties") => "with ties".into(),
        ("Clock", "rate") => "at the rate".into(),
        ("Stacking", "max") => "up to".into(),
        ("Stacking", "given") => "each time".into(),
        ("Slot", "count") => "×".into(),
        ("Slot", "brain") => "chooses by".into(),

        ("Opponent", "arenas") if is_empty => "in every arena".into(),
        ("Opponent", "arenas") => "only in".into(),
        ("Stage", "encounter") => "Fight".into(),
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

/// Whom the effect at `place` acts on with no `to`, in a hook where that isn't the holder.
pub fn unsaid_target(project: &Project, place: &Place) -> &'static str {
    // A move keeps its own aim, and a redirect has no target to fall back on.
    if let Some(Node::Choice("Use" | "Redirect", _)) = project.get(place) {
        return "";
    }
    let outer = std::iter::successors(place.parent(), Place::parent);
    let mut around = outer.filter_map(|place| {
        let node = project.get(&place)?;
        Some((project.shape_at(&place)?.form(Some(node))?.name, node))
    });
    // The other effects that hold effects may aim them elsewhere.
    let hook = around.find(|(name, _)| !["If", "Repeat"].contains(name));
    let Some(("Hook", hook)) = hook else { return "" };
    let Some(Node::Choice(moment, _)) = hook.field("on") else { return "" };
    match *moment {
        "BeforeHit" | "WhileHit" | "AfterHit" | "Missed" => "to the attacker",
        "BeforeHitting" | "WhileHitting" | "AfterHitting" => "to the one hit",
        _ => "",
    }
}

/// What the `duration` of an effect counts.
pub fn duration_unit(model: &Model, effect: Option<&Node>) -> &'static str {
    let status = effect.and_then(|it| model.statuses.get(it.field("status")?.as_text()?));
    match model.turns.order {
        _ if status
            .is_some_and(|it| !matches!(it.counts, Counts::Time | Counts::RoundsThenTurn)) =>
        {
            "turns"
        }
        Order::Clock { .. } => "seconds",
        Order::Sides | Order::Speed { .. } => "rounds",
    }
}

/// Whether a field is shown even while it is unset.
pub fn is_essential(form: &Form, field: &Field) -> bool {
    let is_first = form.fields.first().is_some_and(|first| first.name == field.name);
    let usual: &[&str] = match form.name {
        "Model" => &["name", "description", "rounding"],
        "Turns" => &["actions", "limit", "cooldowns", "choose"],
        "Speed" => &["ties"],
        "ValueRule" => &["default"],
        "Stacking" => return field.name == "max",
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
        Shape::Map(Kind::Value, _) => "value".into(),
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
