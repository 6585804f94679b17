//! What new things start as, so that a project stays playable while it is built.

use std::sync::Arc;

use super::recipes;
use super::widgets::format;
pub(super) use crate::exchange::id_for;
use crate::project::model::{Data, Model};
use crate::project::{Edit, Entries, Field, Form, Id, Kind, Node, Place, Project, Shape};

fn entries<'a>(fields: impl IntoIterator<Item = (&'a str, Node)>) -> Arc<Entries> {
    Arc::new(fields.into_iter().map(|(name, node)| (name.into(), node)).collect())
}

pub fn record<'a>(fields: impl IntoIterator<Item = (&'a str, Node)>) -> Node {
    Node::Record(entries(fields))
}

pub fn map<'a>(members: impl IntoIterator<Item = (&'a str, Node)>) -> Node {
    Node::Map(entries(members))
}

pub fn choice<'a>(case: &'static str, fields: impl IntoIterator<Item = (&'a str, Node)>) -> Node {
    Node::Choice(case, entries(fields))
}

pub fn list(items: impl IntoIterator<Item = Node>) -> Node {
    Node::List(Arc::new(items.into_iter().collect()))
}

/// The section whose entries are the things of this kind.
pub fn home(kind: Kind) -> Option<Place> {
    let holds_them = |shape| matches!(shape, Shape::Map(held, _) if held == kind);
    let sections = Model::shape().form(None)?.fields;
    sections.iter().find(|field| holds_them((field.shape)())).map(|field| Place::of([field.name]))
}

/// The ids of the entries at `map`.
pub fn ids<'a>(project: &'a Project, map: &Place) -> impl Iterator<Item = &'a Id> + use<'a> {
    project.get(map).and_then(Node::entries).into_iter().flat_map(Entries::keys)
}

/// `wanted`, or else the first id after it that no entry at `map` has.
pub fn free_id(project: &Project, map: &Place, wanted: &str) -> Id {
    first_free(wanted, |id| project.get(&map.child(id)).is_none())
}

/// `wanted`, or else the first id after it that `is_free`: `rat_2` follows `rat`, and 4 follows 3.
pub fn first_free(wanted: &str, is_free: impl Fn(&str) -> bool) -> Id {
    let is_free = |id: &String| is_free(id);
    let id = if let Ok(level) = wanted.parse::<u32>() {
        (level..=u32::MAX).map(|level| level.to_string()).find(is_free)
    } else {
        let numbered = wanted.rsplit_once('_').filter(|(_, end)| end.parse::<u32>().is_ok());
        let stem = numbered.map_or(wanted, |(stem, _)| stem);
        let later = (2..u32::MAX).map(|number| format!("{stem}_{number}"));
        [wanted.to_owned()].into_iter().chain(later).find(is_free)
    };
    id.as_deref().unwrap_or(wanted).into()
}

/// The id for a new entry that a person has named. Formulas have one set of names for several kinds.
pub fn id_in(project: &Project, kind: Kind, name: &str) -> Id {
    let wanted = Some(id_for(name)).filter(|id| !id.is_empty());
    let wanted = wanted.unwrap_or_else(|| id_for(&format!("new {}", kind.noun())));
    match kind {
        Kind::Status | Kind::Tag | Kind::Item | Kind::Set | Kind::Member => {
            recipes::free_name(project, &wanted)
        }
        _ => free_id(project, &home(kind).unwrap_or_default(), &wanted),
    }
}

/// The edit that keeps the name that was typed for the entry at `place`, unless its id says the same.
pub fn naming(project: &Project, place: &Place, name: &str) -> Option<Edit> {
    let (id, field) = (place.keys().last()?.to_string(), place.child("name"));
    let says_more = !name.is_empty() && name != id && name != format::name("", &id);
    (says_more && project.field_at(&field).is_some())
        .then(|| Edit::Set { place: field, node: Node::text(name) })
}

/// The edit that adds a new `id` to the section of its kind.
pub fn entry(project: &Project, kind: Kind, id: Id) -> Option<Edit> {
    let place = home(kind)?;
    let Shape::Map(_, shape) = project.shape_at(&place)? else { return None };
    let node = match kind {
        Kind::Actor => record([("stats", map([("hp", Node::text("20"))]))]),
        Kind::Move => record([("damage", Node::text("5"))]),
        Kind::Curve => {
            let values = list(["10", "20", "30", "40", "50"].map(Node::text));
            record([("shape", choice("List", [("values", values)]))])
        }
        // The last step is the damage, so a new one passes it on.
        Kind::Step => Node::text(ids(project, &place).last().map_or("base", |id| id)),
        _ => node(project, shape()),
    };
    Some(Edit::Insert { place, index: usize::MAX, id: Some(id), node })
}

/// The edits that put a copy of an entry or an item right after it, and where the copy is.
pub fn duplicate(project: &Project, original: &Place) -> Option<(Vec<Edit>, Place)> {
    let (place, key) = (original.parent()?, original.keys().last()?);
    let (siblings, node) = (project.get(&place)?, project.get(original)?.clone());
    let index = siblings.children().position(|(other, _)| other == *key)? + 1;
    let id = siblings.entries().map(|_| free_id(project, &place, &key.to_string()));
    let copy = id.as_ref().map_or_else(|| place.child(index), |id| place.child(id));
    let mut edits = vec![Edit::Insert { place: place.clone(), index, id: id.clone(), node }];
    let Some(id) = id else { return Some((edits, copy)) };

    let name = project.field_at(&original.child("name")).and(project.get(&original.child("name")));
    edits.extend(name.and_then(Node::as_text).map(|name| Edit::Set {
        place: copy.child("name"),
        node: Node::text(format!("{name} copy")),
    }));
    let is_actor = Some(&place) == home(Kind::Actor).as_ref();
    let is_table_row = place.parent() == home(Kind::Table);
    let tables = home(Kind::Table)?;
    if is_actor && project.get(&original.child("brain")).is_none() {
        // It draws from the table that has its id, so the copy needs one too.
        let table = project.get(&tables.child(key.clone())).cloned();
        let is_free = project.get(&tables.child(&id)).is_none();
        edits.extend(
            table.filter(|_| is_free).map(|node| Edit::Set { place: tables.child(&id), node }),
        );
    } else if is_table_row && project.get(&original.child("then")).is_none() {
        // Its id was what named its move.
        let used = Arc::new(Entries::from([("id".into(), Node::text(key.to_string()))]));
        edits.push(Edit::Set { place: copy.child("then"), node: Node::Choice("Use", used) });
    }
    Some((edits, copy))
}

/// A node of this shape with what it can't do without.
pub fn node(project: &Project, shape: Shape) -> Node {
    match shape {
        Shape::Formula | Shape::Count => Node::text("1"),
        Shape::StatOf => Node::text("hp"),
        Shape::Name(kind) => {
            Node::text(home(kind).and_then(|map| ids(project, &map).next()).map_or("", |id| id))
        }
        Shape::Record(form) => Node::Record(fields(project, form, None)),
        Shape::Choice(cases) => case(project, &cases.cases[0], None),
        _ => shape.blank(),
    }
}

/// A case of a choice. It keeps the fields of `before` that it has too.
pub(super) fn case(project: &Project, case: &'static Form, before: Option<(&Form, &Node)>) -> Node {
    Node::Choice(case.name, fields(project, case, before))
}

fn fields(project: &Project, form: &Form, before: Option<(&Form, &Node)>) -> Arc<Entries> {
    let filled = form.fields.iter().filter_map(|field| {
        let shape = (field.shape)();
        let kept = before.and_then(|(form, node)| {
            node.field(field.name).filter(|_| {
                form.field(field.name).is_some_and(|old| holds_the_same((old.shape)(), shape))
            })
        });
        let value = match (kept, shape) {
            (Some(kept), _) => kept.clone(),
            _ if is_required(field) && ["when", "rule"].contains(&field.name) => Node::text("true"),
            _ if is_required(field) => node(project, shape),
            // A status for good is seldom what is meant, and an empty field wouldn't show it.
            _ if (form.name, field.name) == ("Give", "duration") => Node::text("3"),
            (_, Shape::Choice(cases))
                if !field.is_optional && cases.cases[0].fields.iter().any(is_required) =>
            {
                node(project, shape)
            }
            _ => return None,
        };
        Some((field.name.into(), value))
    });
    Arc::new(filled.collect())
}

fn holds_the_same(a: Shape, b: Shape) -> bool {
    match (a, b) {
        (Shape::Name(a), Shape::Name(b)) => a == b,
        (Shape::List(a), Shape::List(b)) | (Shape::Map(_, a), Shape::Map(_, b)) => {
            holds_the_same(a(), b())
        }
        (Shape::Record(a), Shape::Record(b)) => a.name == b.name,
        (Shape::Choice(a), Shape::Choice(b)) => a.name == b.name,
        _ => std::mem::discriminant(&a) == std::mem::discriminant(&b),
    }
}

/// The first value of the entry `id` of the map at `place`: one that changes nothing yet.
pub(super) fn member(project: &Project, place: &Place, id: &str) -> Option<Node> {
    let Shape::Map(kind, shape) = project.shape_at(place)? else { return None };
    let value_at = |path: &str| project.values(Some(path)).ok()?.into_iter().next();
    let current = match kind {
        Kind::Path => value_at(id),
        Kind::Constant => value_at(&format!("constants.{id}")),
        _ => None,
    };
    Some(match (current, shape()) {
        (Some(value), Shape::Formula) => Node::text(value.text),
        (_, shape) => node(project, shape),
    })
}

/// Whether a field says nothing sensible until it is filled in.
pub fn is_required(field: &Field) -> bool {
    let needs_text = matches!((field.shape)(), Shape::Formula | Shape::Name(_) | Shape::StatOf);
    needs_text && !field.is_optional && field.default.is_none()
}
