//! The immutable tree that holds a project.
//!
//! Children are shared by `Arc`, so an edit copies only the spine above it.

use std::sync::Arc;

use indexmap::IndexMap;

use super::place::{Key, Place};

/// The name of an entry, such as a move's or an actor's.
pub type Id = Arc<str>;

/// Children by id or by field name, in the file's order. It is an `IndexMap` of `indexmap` 2.
pub type Entries = IndexMap<Id, Node>;

/// One value of a project. Its [`Shape`](super::Shape) says what it means.
#[derive(Clone, Debug, Eq)]
#[non_exhaustive]
pub enum Node {
    /// `true` or `false`.
    Flag(bool),
    /// Words, a name, a number or a formula, exactly as written.
    Text(Arc<str>),
    /// Items whose order matters.
    List(Arc<Vec<Node>>),
    /// Entries by id. Their order matters.
    Map(Arc<Entries>),
    /// The fields that are set. One that is absent has its default.
    Record(Arc<Entries>),
    /// One case of a choice, such as the effect `Heal`, and its fields.
    Choice(&'static str, Arc<Entries>),
}

impl Node {
    /// A text node.
    pub fn text(text: impl Into<Arc<str>>) -> Self {
        Self::Text(text.into())
    }

    /// The text, if this is a text node.
    pub fn as_text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The items of a list. Anything else has none.
    pub fn items(&self) -> &[Node] {
        match self {
            Self::List(items) => items,
            _ => &[],
        }
    }

    /// The children of a map, a record or a choice.
    pub fn entries(&self) -> Option<&Entries> {
        match self {
            Self::Map(entries) | Self::Record(entries) | Self::Choice(_, entries) => Some(entries),
            Self::Flag(_) | Self::Text(_) | Self::List(_) => None,
        }
    }

    /// The entry or field of that name.
    pub fn field(&self, name: &str) -> Option<&Node> {
        self.entries()?.get(name)
    }

    /// The child under `key`.
    pub fn child(&self, key: &Key) -> Option<&Node> {
        match key {
            Key::Name(name) => self.field(name),
            Key::Index(index) => self.items().get(*index),
        }
    }

    /// Every child with its key, in order.
    pub(crate) fn children(&self) -> impl Iterator<Item = (Key, &Node)> {
        let items = self.items().iter().enumerate().map(|(index, item)| (index.into(), item));
        items.chain(self.entries().into_iter().flatten().map(|(id, entry)| (id.into(), entry)))
    }

    /// The descendant at `place`, counted from this node.
    pub fn at(&self, place: &Place) -> Option<&Node> {
        place.keys().iter().try_fold(self, Node::child)
    }
}

/// Two states of a project nearly always share their ids.
pub(super) fn is_same_id(one: &Id, other: &Id) -> bool {
    Arc::ptr_eq(one, other) || one == other
}

impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Flag(a), Self::Flag(b)) => a == b,
            (Self::Text(a), Self::Text(b)) => a == b,
            (Self::List(a), Self::List(b)) => Arc::ptr_eq(a, b) || a == b,
            // `IndexMap` compares without order, which suits fields but not entries.
            (Self::Map(a), Self::Map(b)) => {
                let is_same = |((id, a), (other, b))| is_same_id(id, other) && a == b;
                Arc::ptr_eq(a, b) || a.len() == b.len() && a.iter().zip(b.iter()).all(is_same)
            }
            (Self::Record(a), Self::Record(b)) => Arc::ptr_eq(a, b) || a == b,
            (Self::Choice(case_a, a), Self::Choice(case_b, b)) => {
                case_a == case_b && (Arc::ptr_eq(a, b) || a == b)
            }
            _ => false,
        }
    }
}
