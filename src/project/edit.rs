//! Changes to a project, as values.

use std::sync::Arc;

use super::conform::{self, MAX_NESTING};
use super::model::{Data, Model};
use super::{Entries, Id, Key, Kind, Node, Place, Problem, Project, Shape};

/// One change to a project. Indexes count from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Edit {
    /// Puts a node at a place, and creates the parents that are absent.
    ///
    /// An absent field that is set to its default stays absent. A new entry goes last, or in the
    /// order of levels.
    Set {
        /// A field, an entry, or an item that exists.
        place: Place,
        /// What it becomes.
        node: Node,
    },
    /// Takes out an entry or an item, or returns a field to its default.
    Remove {
        /// What to take out.
        place: Place,
    },
    /// Adds an item to a list, or an entry to a map.
    Insert {
        /// The list or the map.
        place: Place,
        /// Where it goes. Past the end means last.
        index: usize,
        /// The new entry's id. A list's item has none.
        id: Option<Id>,
        /// What to add.
        node: Node,
    },
    /// Moves an item or an entry among its neighbours.
    Move {
        /// What to move.
        place: Place,
        /// The index that it has afterwards. Past the end means last.
        to: usize,
    },
    /// Gives an entry another id, where it stands. References to it are left as they are.
    SetId {
        /// The entry.
        place: Place,
        /// Its new id.
        id: Id,
    },
}

impl Project {
    /// The project after `edit`. It shares with this one all that the edit leaves alone.
    pub fn apply(&self, edit: &Edit) -> Result<Project, Problem> {
        self.apply_all([edit])
    }

    /// The project after each of `edits` in turn, or the first one's problem.
    pub fn apply_all<'a>(
        &self,
        edits: impl IntoIterator<Item = &'a Edit>,
    ) -> Result<Project, Problem> {
        let mut root = self.root().clone();
        for edit in edits {
            edit.change(&mut root)?;
        }
        if root.field("format") != self.root().field("format") {
            let message = "the format follows from what the project holds, and can't be set";
            return Err(Problem::error(&Place::of(["format"]), message));
        }
        super::version::raise_if_needed(self.root(), &mut root);
        Ok(if root == *self.root() { self.clone() } else { self.followed_by(root) })
    }
}

impl Edit {
    fn change(&self, root: &mut Node) -> Result<(), Problem> {
        match self {
            Self::Set { place, node } => reach(root, place, |old, shape| {
                conform::check(node, shape, place)?;
                if old != node {
                    *old = node.clone();
                }
                Ok(())
            }),
            Self::Insert { place, index, id, node } => reach(root, place, |parent, shape| {
                insert(parent, shape, place, *index, id.as_ref(), node)
            }),
            Self::Remove { place } => remove(root, place),
            Self::Move { place, to } => among_siblings(root, place, |parent, _, from| {
                match parent {
                    Node::Map(entries) => {
                        let to = (*to).min(entries.len() - 1);
                        Arc::make_mut(entries).move_index(from, to);
                    }
                    Node::List(items) => {
                        let items = Arc::make_mut(items);
                        let item = items.remove(from);
                        items.insert((*to).min(items.len()), item);
                    }
                    _ => return Err(Problem::error(place, "only items and entries can be moved")),
                }
                Ok(())
            }),
            Self::SetId { place, id } => among_siblings(root, place, |parent, shape, index| {
                let (Node::Map(entries), Shape::Map(kind, _)) = (parent, shape) else {
                    return Err(Problem::error(place, "only an entry has an id"));
                };
                kind.check_id(id).map_err(|message| Problem::error(place, message))?;
                let replaced = Arc::make_mut(entries).replace_index(index, id.clone());
                replaced.map(drop).map_err(|_| Problem::error(place, taken(kind, id)))
            }),
        }
    }
}

fn taken(kind: Kind, id: &str) -> String {
    format!("the {} `{id}` is already here", kind.noun())
}

fn insert(
    parent: &mut Node,
    shape: Shape,
    place: &Place,
    index: usize,
    id: Option<&Id>,
    node: &Node,
) -> Result<(), Problem> {
    let refuse = |message: &str| Err(Problem::error(place, message));
    match (parent, shape, id) {
        (Node::List(items), Shape::List(item), None) => {
            let index = index.min(items.len());
            conform::check(node, item(), &place.child(index))?;
            Arc::make_mut(items).insert(index, node.clone());
        }
        (Node::Map(entries), Shape::Map(kind, entry), Some(id)) => {
            kind.check_id(id).map_err(|message| Problem::error(place, message))?;
            if entries.contains_key(id) {
                return refuse(&taken(kind, id));
            }
            conform::check(node, entry(), &place.child(id))?;
            let index = index.min(entries.len());
            Arc::make_mut(entries).shift_insert(index, id.clone(), node.clone());
        }
        (Node::List(_), ..) => return refuse("a list's items have no ids"),
        (Node::Map(_), ..) => return refuse("a new entry needs an id"),
        _ => return refuse("this holds neither items nor entries"),
    }
    Ok(())
}

fn remove(root: &mut Node, place: &Place) -> Result<(), Problem> {
    if root.at(place).is_none() && Project::from_conforming(root.clone()).field_at(place).is_some()
    {
        return Ok(());
    }
    among_siblings(root, place, |parent, _, index| {
        if let Node::List(items) = parent {
            Arc::make_mut(items).remove(index);
        } else if let Some(entries) = entries_mut(parent) {
            entries.shift_remove_index(index);
        }
        Ok(())
    })
}

/// Calls `change` with the parent of the node at `place`, its shape, and the node's index in it.
fn among_siblings(
    root: &mut Node,
    place: &Place,
    change: impl FnOnce(&mut Node, Shape, usize) -> Result<(), Problem>,
) -> Result<(), Problem> {
    let (Some(key), Some(parent)) = (place.keys().last(), place.parent()) else {
        return Err(Problem::error(place, "this can't be done to the project as a whole"));
    };
    let index = root.at(&parent).and_then(|parent| match key {
        Key::Name(name) => parent.entries()?.get_index_of(name),
        Key::Index(index) => parent.child(key).map(|_| *index),
    });
    let index = index.ok_or_else(|| Problem::error(place, "there is nothing here"))?;
    reach(root, &parent, |node, shape| change(node, shape, index))
}

/// Calls `change` on the node at `place`, after copying or creating the nodes above it.
fn reach(
    root: &mut Node,
    place: &Place,
    change: impl FnOnce(&mut Node, Shape) -> Result<(), Problem>,
) -> Result<(), Problem> {
    if place.keys().len() > MAX_NESTING {
        return Err(Problem::error(place, conform::too_deep()));
    }
    descend(root, Model::shape(), &Place::root(), place.keys(), change)
}

fn descend(
    node: &mut Node,
    shape: Shape,
    here: &Place,
    rest: &[Key],
    change: impl FnOnce(&mut Node, Shape) -> Result<(), Problem>,
) -> Result<(), Problem> {
    let Some((key, rest)) = rest.split_first() else { return change(node, shape) };
    let child_shape = conform::child_shape(shape, Some(node), key, here)?;
    let below = here.child(key.clone());
    if let Some(child) = child_mut(node, key) {
        return descend(child, child_shape, &below, rest, change);
    }
    let form = shape.form(Some(node));
    let (Key::Name(name), Some(entries)) = (key, entries_mut(node)) else {
        return Err(Problem::error(&below, "the list has no such item"));
    };
    let mut child = child_shape.blank();
    descend(&mut child, child_shape, &below, rest, change)?;
    if !form.and_then(|form| form.field(name)).is_some_and(|field| field.is_default(&child)) {
        entries.shift_insert(index_for(entries, shape, name), name.clone(), child);
    }
    Ok(())
}

fn index_for(entries: &Entries, shape: Shape, id: &str) -> usize {
    let level = |id: &str| id.parse::<u32>().ok();
    let later_level = match shape {
        Shape::Map(Kind::Level, _) => entries.keys().position(|other| level(other) > level(id)),
        _ => None,
    };
    later_level.unwrap_or(entries.len())
}

fn entries_mut(node: &mut Node) -> Option<&mut Entries> {
    match node {
        Node::Map(entries) | Node::Record(entries) | Node::Choice(_, entries) => {
            Some(Arc::make_mut(entries))
        }
        Node::Flag(_) | Node::Text(_) | Node::List(_) => None,
    }
}

fn child_mut<'a>(node: &'a mut Node, key: &Key) -> Option<&'a mut Node> {
    match (node, key) {
        (Node::List(items), Key::Index(index)) => Arc::make_mut(items).get_mut(*index),
        (node, Key::Name(name)) => entries_mut(node)?.get_mut(name),
        (_, Key::Index(_)) => None,
    }
}
