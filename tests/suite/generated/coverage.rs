//! The grammar keeps up with the model: a new case, field or function fails here until it is added.

use std::collections::{BTreeSet, HashSet};

use counterweight::formula::{self, Function, Syntax};
use counterweight::project::{Form, Node, Place, Project, Shape};

use super::VALID;

/// The lists of effects whose order of play is a move's own.
const OF_A_MOVE: [&str; 4] = ["before", "on_hit", "then", "after"];

const ONLY_IN_HOOKS: [&str; 3] = ["SetAmount", "Cancel", "Redirect"];

/// A record or a case, and then each of its `fields` alone and with each other one.
fn with_fields(name: &str, fields: &[&str]) -> Vec<String> {
    let pairs = fields.iter().enumerate().flat_map(|(position, field)| {
        let pairs =
            fields[..position].iter().map(move |other| format!("{name}.{other} with {field}"));
        pairs.chain([format!("{name}.{field}")])
    });
    pairs.chain([name.to_owned()]).collect()
}

fn name_of(shape: Shape, form: &Form) -> String {
    match shape {
        Shape::Choice(choice) => format!("{}::{}", choice.name, form.name),
        _ => form.name.to_owned(),
    }
}

fn add_wanted(shape: Shape, seen: &mut HashSet<&str>, wanted: &mut BTreeSet<String>) {
    let forms = match shape {
        Shape::List(inner) | Shape::Map(_, inner) => return add_wanted(inner(), seen, wanted),
        Shape::Record(form) if seen.insert(form.name) => std::slice::from_ref(form),
        Shape::Choice(choice) if seen.insert(choice.name) => choice.cases,
        _ => return,
    };
    for form in forms {
        let name = name_of(shape, form);
        wanted.extend(with_fields(&name, &Vec::from_iter(form.names())));
        if name.starts_with("Effect::") && !ONLY_IN_HOOKS.contains(&form.name) {
            wanted.extend(OF_A_MOVE.map(|list| format!("{name} in a move's {list}")));
        }
        form.fields.iter().for_each(|field| add_wanted((field.shape)(), seen, wanted));
    }
}

/// All that the model can say: each case, field and function, each two fields of one record, and
/// each effect in each list of a move.
fn wanted() -> BTreeSet<String> {
    let mut wanted = BTreeSet::from_iter(Function::ALL.iter().map(|it| format!("{}()", it.name())));
    let root = Project::empty().shape_at(&Place::root()).unwrap();
    add_wanted(root, &mut HashSet::new(), &mut wanted);
    wanted.extend(OF_A_MOVE.map(|list| format!("a group's move with a Let in {list}")));
    wanted
}

fn found_in(project: &Project) -> Vec<String> {
    let mut found = Vec::new();
    project.walk(&mut |_, shape, node| {
        if let (Shape::Formula, Some(text)) = (shape, node.as_text()) {
            formula::parse(text).unwrap().walk(&mut |part| {
                if let Syntax::Call(function, _) = &part.syntax {
                    found.push(format!("{}()", function.name()));
                }
            });
        }
        let Some(form) = shape.form(Some(node)) else { return };
        let written = Vec::from_iter(form.names().filter(|name| node.field(name).is_some()));
        found.extend(with_fields(&name_of(shape, form), &written));
        let is_on_group = matches!(node.field("target"), Some(Node::Choice("All", _)));
        for list in OF_A_MOVE.into_iter().filter(|_| form.name == "Move") {
            for effect in node.field(list).map_or(&[][..], Node::items) {
                let Node::Choice(case, _) = effect else { continue };
                found.push(format!("Effect::{case} in a move's {list}"));
                if is_on_group && *case == "Let" {
                    found.push(format!("a group's move with a Let in {list}"));
                }
            }
        }
    });
    found
}

#[test]
fn the_projects_that_are_played_hold_every_case_and_field_in_combination() {
    let mut missing = wanted();
    for expected in ["Effect::Let", "Move.target with before", "Effect::Flee in a move's after"] {
        assert!(missing.contains(expected), "{expected}");
    }
    for found in VALID.iter().flat_map(|(_, project)| found_in(project)) {
        missing.remove(&found);
    }
    assert!(missing.is_empty(), "add these to grammar.txt: {missing:#?}");
}
