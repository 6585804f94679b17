//! Places in a project, as a designer would say them.

use crate::gui::edit::page;
use crate::gui::form::fresh;
use crate::gui::widgets::format;
use crate::project::{Kind, Node, Place, Project, Shape};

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
                steps.push(page::title(kind));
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
