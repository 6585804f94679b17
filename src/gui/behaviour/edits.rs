//! The edits that reshape a brain or a table.

use std::sync::Arc;

use crate::gui::fresh;
use crate::project::model::{At, Brain, Model, Table};
use crate::project::{Edit, Id, Key, Node, Place, Project};

/// What a new condition says, until the designer types another.
pub const FIRST_CONDITION: &str = "hp_share < 50%";

pub fn case<const N: usize>(name: &'static str, fields: [(&str, Node); N]) -> Node {
    let fields = fields.into_iter().map(|(name, node)| (name.into(), node));
    Node::Choice(name, Arc::new(fields.collect()))
}

/// The rule `Use`, `Table` or `Brain`, of this id.
pub fn naming(name: &'static str, id: &Id) -> Node {
    case(name, [("id", Node::text(id.clone()))])
}

pub fn list(name: &'static str, rules: Vec<Node>) -> Node {
    case(name, [("rules", Node::List(Arc::new(rules)))])
}

pub fn conditional(then: Node) -> Node {
    case("If", [("when", Node::text(FIRST_CONDITION)), ("then", then)])
}

pub fn set(place: &Place, node: Node) -> Edit {
    Edit::Set { place: place.clone(), node }
}

/// A rule as it is written, or as it would be if it is only implied.
pub fn node_of(project: &Project, rule: &At<Brain>) -> Node {
    project.get(&rule.place).cloned().unwrap_or_else(|| match &*rule.value {
        Brain::Table { id, .. } => naming("Table", &id.id),
        _ => case("Use", []),
    })
}

fn append(place: &Place, id: &Id, node: Node) -> Edit {
    Edit::Insert { place: place.clone(), index: usize::MAX, id: Some(id.clone()), node }
}

fn record(field: &str, text: &str) -> Node {
    Node::Record(Arc::new([(field.into(), Node::text(text))].into()))
}

/// Adds an empty table, and gives its id. It never takes another actor's id, which would make it
/// that actor's brain.
pub fn new_table(model: &Model, actor: &Id) -> (Id, Edit) {
    let is_free = |id: &str| {
        !model.tables.contains_key(id) && (id == &**actor || !model.actors.contains_key(id))
    };
    let id = if is_free(actor) {
        actor.clone()
    } else {
        fresh::first_free(&format!("{actor}_2"), is_free)
    };
    let edit = append(&model.tables.place, &id, Node::Map(Arc::default()));
    (id, edit)
}

/// Puts a phase with a table of its own before all of an actor's other rules, so that it comes first.
/// Its table starts as a copy of the last one that the actor draws from.
pub fn new_phase(project: &Project, actor: &Id, root: &At<Brain>) -> Vec<Edit> {
    let rules = if let Brain::First { rules } = &*root.value {
        &rules[..]
    } else {
        std::slice::from_ref(root)
    };
    let is_phase =
        |rule: &&At<Brain>| matches!(&*rule.value, Brain::If { phase, .. } if !phase.is_empty());
    let (earlier, (id, mut table)) =
        (rules.iter().filter(is_phase).count(), new_table(project.model(), actor));
    let drawn = rules.iter().rev().find_map(|rule| match &*rule.value {
        Brain::Table { id, .. } => project.get(&project.model().tables.place.child(&id.id)),
        _ => None,
    });
    if let (Edit::Insert { node, .. }, Some(drawn)) = (&mut table, drawn) {
        node.clone_from(drawn);
    }
    let when = Node::text(format!("hp_share < {}%", 100 / (2 << earlier.min(5))));
    let name = Node::text(format!("Phase {}", earlier + 2));
    let phase = case("If", [("when", when), ("then", naming("Table", &id)), ("phase", name)]);
    let all = [phase].into_iter().chain(rules.iter().map(|rule| node_of(project, rule)));
    vec![table, set(&root.place, list("First", all.collect()))]
}

/// Gives an actor a brain that draws from a new table.
pub fn start(model: &Model, actor: &Id) -> Vec<Edit> {
    let (id, table) = new_table(model, actor);
    vec![table, set(&Place::of(["actors", actor, "brain"]), naming("Table", &id))]
}

pub fn add_entry(table: &Table, move_id: &Id) -> Edit {
    append(&table.place, move_id, record("weight", "1"))
}

/// The list that holds the rule at `place`, and its index there.
pub fn position(place: &Place) -> Option<(Place, usize)> {
    match place.keys().last()? {
        Key::Index(index) => Some((place.parent()?, *index)),
        Key::Name(_) => None,
    }
}

/// Puts `node` before or after a rule. A rule that stands alone becomes a list of the two.
pub fn add_beside(project: &Project, rule: &At<Brain>, is_after: bool, node: Node) -> Edit {
    let offset = usize::from(is_after);
    if let Some((place, index)) = position(&rule.place) {
        return Edit::Insert { place, index: index + offset, id: None, node };
    }
    let mut rules = vec![node_of(project, rule)];
    rules.insert(offset, node);
    set(&rule.place, list("First", rules))
}

pub fn add_inside(list: &At<Brain>, node: Node) -> Edit {
    Edit::Insert { place: list.place.child("rules"), index: usize::MAX, id: None, node }
}

/// Takes a rule out. Where one is needed, an empty list stands in, which chooses nothing.
pub fn delete(project: &Project, place: &Place) -> Edit {
    let is_optional = project.field_at(place).is_some_and(|field| field.is_optional);
    let is_fallback =
        |parent: &Place| matches!(project.get(parent), Some(Node::Choice("Instead", _)));
    match place.parent().filter(is_fallback) {
        Some(place) => Edit::Remove { place },
        None if is_optional || position(place).is_some() => Edit::Remove { place: place.clone() },
        None => set(place, list("First", Vec::new())),
    }
}
