//! Spells the pieces of a project. An empty piece is left out of what holds it.

pub fn quoted(text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("{text:?}") }
}

/// Words in which a brace is no placeholder.
pub fn description(text: &str) -> String {
    quoted(&text.replace('{', "{{").replace('}', "}}"))
}

/// Without the noise of a double, as in 0.8300000000000001.
pub fn number(value: f64) -> String {
    ((value * 1e4).round() / 1e4 + 0.0).to_string()
}

pub fn percent(share: f64) -> String {
    format!("{}%", number(share * 100.0))
}

pub fn only_if(holds: bool, piece: impl Into<String>) -> String {
    if holds { piece.into() } else { String::new() }
}

pub fn joined(pieces: impl IntoIterator<Item = String>, between: &str) -> String {
    Vec::from_iter(pieces.into_iter().filter(|it| !it.is_empty())).join(between)
}

pub fn list(items: impl IntoIterator<Item = String>) -> String {
    let inside = joined(items, ", ");
    only_if(!inside.is_empty(), format!("[{inside}]"))
}

/// Entries whose values are numbers or formulas.
pub fn formulas<K: AsRef<str>>(entries: impl IntoIterator<Item = (K, String)>) -> String {
    map(entries.into_iter().map(|(id, formula)| (id, quoted(&formula))))
}

pub fn map<K: AsRef<str>>(entries: impl IntoIterator<Item = (K, String)>) -> String {
    let entry = |(id, value): (K, String)| {
        only_if(!value.is_empty(), format!("{}: {value}", quoted(id.as_ref())))
    };
    let inside = joined(entries.into_iter().map(entry), ", ");
    only_if(!inside.is_empty(), format!("{{{inside}}}"))
}

pub fn record<'a>(fields: impl IntoIterator<Item = (&'a str, String)>) -> String {
    let field =
        |(name, value): (&str, String)| only_if(!value.is_empty(), format!("{name}: {value}"));
    format!("({})", joined(fields.into_iter().map(field), ", "))
}

/// The effects, under a condition if there is one.
pub fn when(condition: &str, effects: String) -> String {
    match condition.is_empty() || effects.is_empty() {
        true => effects,
        false => format!("If({condition:?}, [{effects}])"),
    }
}

pub fn hook(on: &str, condition: &str, effects: String) -> String {
    record([("on", on.into()), ("when", quoted(condition)), ("then", list([effects]))])
}
