//! Writes out what actors and encounters take from those that they are like.

use std::sync::Arc;

use crate::project::{Entries, Id, Node, Place, Portrait, Project};

/// Fields that say which entry this is, and so aren't handed down.
const OWN_FIELDS: [&str; 4] = ["name", "description", "template", "like"];

/// An actor with everything that it inherits, and with the brain that it has by default.
pub(super) fn actor(project: &Project, id: &Id) -> Node {
    let mut fields = Entries::new();
    for (id, layer) in lineage(project, "actors", id) {
        if project.model().tables.contains_key(&id) {
            let table = Entries::from([("id".into(), Node::Text(id))]);
            fields.insert("brain".into(), Node::Choice("Table", Arc::new(table)));
        }
        lay_over(&mut fields, layer);
    }
    if let Some((portrait, _)) = Portrait::of(project.model(), id) {
        fields.insert("portrait".into(), Node::text(portrait));
    }
    Node::Record(Arc::new(fields))
}

/// An encounter with everything that it inherits, and with the project's turns by default.
pub(super) fn encounter(project: &Project, id: &Id) -> Node {
    let turns = ["order", "actions", "limit", "cooldowns"].into_iter().filter_map(|name| {
        let place = Place::of(["turns", name]);
        let node = project.get(&place).cloned().or_else(|| project.text_at(&place).map(Node::text));
        Some((name.into(), node.or_else(|| Some(project.shape_at(&place)?.blank()))?))
    });
    let mut fields = Entries::from([
        ("level".into(), Node::text("1")),
        ("turns".into(), Node::Record(Arc::new(turns.collect()))),
    ]);
    let layers = lineage(project, "encounters", id);
    for (_, layer) in &layers {
        lay_over(&mut fields, layer);
    }
    for name in ["party", "enemies"] {
        fields.insert(name.into(), side(layers.iter().filter_map(|(_, layer)| layer.field(name))));
    }
    Node::Record(Arc::new(fields))
}

/// A line-up replaces the one before it as a whole, members and waves together.
fn side<'a>(layers: impl Iterator<Item = &'a Node>) -> Node {
    const LINE_UP: [&str; 2] = ["members", "waves"];
    let mut fields = Entries::new();
    for layer in layers {
        if LINE_UP.iter().filter_map(|name| layer.field(name)).any(|list| !list.items().is_empty())
        {
            fields.retain(|name, _| !LINE_UP.contains(&&**name));
        }
        lay_over(&mut fields, layer);
    }
    Node::Record(Arc::new(fields))
}

/// An entry after those that it is like. A checked project has no cycle of them.
fn lineage<'a>(project: &'a Project, section: &str, id: &Id) -> Vec<(Id, &'a Node)> {
    let entry = |id: &str| Some((Id::from(id), project.root().field(section)?.field(id)?));
    let mut layers: Vec<_> =
        std::iter::successors(entry(id), |(_, node)| entry(node.field("like")?.as_text()?))
            .collect();
    layers.reverse();
    layers
}

/// Lists add up, maps and records merge, a flag stays on, and anything else is replaced.
fn lay_over(fields: &mut Entries, layer: &Node) {
    fields.retain(|name, _| !OWN_FIELDS.contains(&&**name));
    for (name, node) in layer.entries().into_iter().flatten() {
        let merged = match (fields.get(name), node) {
            (Some(Node::List(far)), Node::List(near)) => {
                Node::List(Arc::new([&far[..], near].concat()))
            }
            (Some(Node::Map(far)), Node::Map(near)) => {
                let entries = far.iter().chain(near.iter());
                Node::Map(Arc::new(entries.map(|(id, node)| (id.clone(), node.clone())).collect()))
            }
            (Some(Node::Record(far)), Node::Record(_)) => {
                let mut merged = (**far).clone();
                lay_over(&mut merged, node);
                Node::Record(Arc::new(merged))
            }
            (Some(Node::Flag(far)), Node::Flag(near)) => Node::Flag(*far || *near),
            _ => node.clone(),
        };
        fields.insert(name.clone(), merged);
    }
}
