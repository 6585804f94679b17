//! Places, entries and changes in a project, as a designer would say them.

use super::fresh;
use super::widgets::format;
use crate::project::{Change, Id, Kind, Node, Place, Project, Shape};

/// The name that an entry is given, or else its id in words.
pub fn entry_name(project: &Project, kind: Kind, id: &str) -> String {
    let entry = fresh::home(kind).and_then(|map| project.get(&map.child(id)));
    // A table's entries are moves, even one that is called `name`.
    let given = entry.filter(|it| matches!(it, Node::Record(_))).and_then(|it| it.field("name"));
    format::name(given.and_then(Node::as_text).unwrap_or_default(), id)
}

/// The way to a place, such as `Moves › Bite › Damage`.
pub fn place_name(project: &Project, place: &Place) -> String {
    let (mut above, mut steps) = (Place::root(), Vec::new());
    for key in place.keys() {
        let here = above.child(key.clone());
        let name = key.to_string();
        let is_section = above.keys().is_empty();
        match (project.shape_at(&above), project.shape_at(&here)) {
            (_, Some(Shape::Map(kind, _))) if is_section && kind != Kind::Derived => {
                steps.push(section_title(kind));
            }
            (Some(Shape::Map(Kind::Level, _)), _) => steps.push(format!("Level {name}")),
            (Some(Shape::Map(Kind::Path, _)), _) => steps.push(name),
            (Some(Shape::Map(kind, _)), _) => steps.push(entry_name(project, kind, &name)),
            (Some(Shape::List(_)), _) => match steps.last_mut() {
                Some(list) if list == "Values" => *list = format!("Level {name}"),
                Some(list) => *list += &format!(" {name}"),
                None => {}
            },
            // These only hold the file together, and no page shows them.
            _ if ["shape", "stats", "members"].contains(&&*name) && !is_section => {}
            (Some(Shape::Choice(_)), _) if ["id", "rule"].contains(&&*name) => {}
            (Some(Shape::Record(form)), _)
                if form.has_short_form && form.names().next() == Some(&name) => {}
            _ => steps.push(format::name("", &name)),
        }
        above = here;
    }
    steps.join(" › ")
}

/// A place's name without its section, which says least: `Bite › Damage`.
pub fn brief_name(project: &Project, place: &Place) -> String {
    let whole = place_name(project, place);
    whole.split_once(" › ").map_or(&*whole, |(_, rest)| rest).to_owned()
}

/// What a section is called.
pub fn section_title(kind: Kind) -> String {
    match kind {
        Kind::Step => "Damage rule".into(),
        Kind::Stat => "Stat rules".into(),
        Kind::Family => "Elements and kinds".into(),
        Kind::Table => "Weighted tables".into(),
        Kind::Status | Kind::Set => format::name("", kind.noun()) + "es",
        _ => format::name("", kind.noun()) + "s",
    }
}

pub fn variant_name(project: &Project, variant: Option<&Id>) -> String {
    variant.map_or("No variant".into(), |id| entry_name(project, Kind::Variant, id))
}

/// The options of a picker: no variant, and then each of the project's.
pub fn variant_options(project: &Project) -> Vec<(Option<Id>, String)> {
    let all = [None].into_iter().chain(project.model().variants.keys().map(Some));
    all.map(|id| (id.cloned(), variant_name(project, id))).collect()
}

/// A change that has led to `project`, such as `From 3 to 4`.
pub fn change_in_words(project: &Project, change: &Change) -> String {
    let field = project.field_at(&change.place);
    let unset = field.and_then(|field| field.default).unwrap_or("not set");
    let words = |node: &Option<Node>| {
        node.as_ref().map_or(unset.into(), |node| in_words(node, change.shape))
    };
    match (&change.old, &change.new, field) {
        _ if change.is_reorder() => "Put in another order".into(),
        (old, new, Some(field)) if field.name == "portrait" => match (old, new) {
            (None, _) => "Added".into(),
            (_, None) => "Removed".into(),
            _ => "Another picture".into(),
        },
        (None, Some(Node::Text(text)), None) => format!("Added, as {text}"),
        (None, _, None) => "Added".into(),
        (_, None, None) => "Deleted".into(),
        (old, new, _) => format!("From {} to {}", words(old), words(new)),
    }
}

fn in_words(node: &Node, shape: Shape) -> String {
    match node {
        Node::Flag(true) => "yes".into(),
        Node::Flag(false) => "no".into(),
        Node::Text(text) if matches!(shape, Shape::Formula | Shape::Count) => text.to_string(),
        Node::Text(text) => format!("“{}”", text.replace('\n', " ")),
        Node::Choice(case, _) => (*case).into(),
        Node::Record(_) => "set".into(),
        Node::List(_) | Node::Map(_) => format::counted(node.children().count() as u64, "item"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn places_read_as_names() {
        let project = Project::parse(
            r#"(format: 1, curves: { "rat_hp": (shape: List([10, 20])) },
                actors: { "rat": (name: "Sewer rat", stats: { "hp": 7 }) })"#,
        );
        let project = project.unwrap();
        for (path, name) in [
            ("actors.rat.hp", "Actors › Sewer rat › HP"),
            ("curves.rat_hp.2", "Curves › Rat HP › Level 2"),
        ] {
            assert_eq!(place_name(&project, &project.resolve(path).unwrap()), name);
        }
    }
}
