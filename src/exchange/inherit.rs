//! Writes out what actors and encounters take from those that they are like.

use std::sync::Arc;

use crate::project::resolve::{BrainSource, Lineage, Setup};
use crate::project::{Edit, Entries, Id, Node, Place, Portrait, Problem, Project};

/// Fields that say which entry this is, and so aren't handed down.
const OWN_FIELDS: [&str; 4] = ["name", "description", "template", "like"];

/// The project with each actor and encounter written out in full. A formula that is handed down then
/// stands at a place of its own, and means the same there.
pub(super) fn written_out(project: &Project) -> Result<Project, Problem> {
    let (model, mut edits) = (project.model(), Vec::new());
    for (id, own) in model.actors.iter() {
        edits.push(Edit::Set { place: own.place.clone(), node: actor(project, id)? });
    }
    for (id, own) in model.encounters.iter() {
        edits.push(Edit::Set { place: own.place.clone(), node: encounter(project, id)? });
    }
    project.apply_all(&edits)
}

/// An actor with everything that it inherits, and with the brain that it has by default.
fn actor(project: &Project, id: &Id) -> Result<Node, Problem> {
    let (model, lineage) = (project.model(), Lineage::of(project.model(), id)?);
    let mut fields =
        merged(project, Entries::new(), lineage.members().iter().map(|(_, it)| &it.place));
    if let Some((owner, BrainSource::OwnTable(_))) = lineage.brain(model) {
        let table = Entries::from([("id".into(), Node::Text(owner.clone()))]);
        fields.insert("brain".into(), Node::Choice("Table", Arc::new(table)));
    }
    if let Some((portrait, _)) = Portrait::of(model, id) {
        fields.insert("portrait".into(), Node::text(portrait));
    }
    Ok(Node::Record(Arc::new(fields)))
}

/// An encounter with everything that it inherits, and with the project's turns by default.
fn encounter(project: &Project, id: &Id) -> Result<Node, Problem> {
    let setup = Setup::of(project.model(), id)?;
    let turns = ["order", "actions", "limit", "cooldowns"].into_iter().filter_map(|name| {
        let place = Place::of(["turns", name]);
        let node = project.get(&place).cloned().or_else(|| project.text_at(&place).map(Node::text));
        Some((name.into(), node.or_else(|| Some(project.shape_at(&place)?.blank()))?))
    });
    let choose = project.get(&Place::of(["turns", "choose"]));
    let turns = turns.chain(choose.map(|node| ("choose".into(), node.clone())));
    let usual = Entries::from([
        ("level".into(), Node::text("1")),
        ("turns".into(), Node::Record(Arc::new(turns.collect()))),
    ]);
    let mut fields = merged(project, usual, setup.members().iter().map(|(_, it)| &it.place));
    for (side, name) in ["party", "enemies"].into_iter().enumerate() {
        let mut own = merged(project, Entries::new(), setup.sides(side).map(|it| &it.place));
        for part in ["members", "waves"] {
            own.shift_remove(part);
            own.extend(
                project
                    .get(&setup.line_up(side).place.child(part))
                    .map(|it| (part.into(), it.clone())),
            );
        }
        fields.insert(name.into(), Node::Record(Arc::new(own)));
    }
    Ok(Node::Record(Arc::new(fields)))
}

fn merged<'a>(
    project: &Project,
    mut fields: Entries,
    layers: impl Iterator<Item = &'a Place>,
) -> Entries {
    layers.filter_map(|place| project.get(place)).for_each(|layer| lay_over(&mut fields, layer));
    fields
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
