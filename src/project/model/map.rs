//! A section's entries by id, shared between a project and the edits made of it.

use std::marker::PhantomData;
use std::ops::Index;
use std::sync::Arc;

use foldhash::fast::RandomState;
use indexmap::IndexMap;

use super::{Data, kind};
use crate::project::{Id, Node, Place, Problem, Shape};

/// Entries by id, in the file's order.
#[derive(Clone, Debug)]
pub struct Map<K, T> {
    /// Where it stands in the project.
    pub place: Place,
    entries: Arc<IndexMap<Id, Arc<T>, RandomState>>,
    /// What they were read from.
    source: Option<Node>,
    kind: PhantomData<K>,
}

impl<K, T> Map<K, T> {
    /// How many entries there are.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Whether there is an entry `id`.
    pub fn contains_key(&self, id: &str) -> bool {
        self.entries.contains_key(id)
    }

    /// The entry `id`.
    pub fn get(&self, id: &str) -> Option<&T> {
        self.entries.get(id).map(Arc::as_ref)
    }

    /// The entry `id`, with the map's own copy of that id.
    pub fn get_key_value(&self, id: &str) -> Option<(&Id, &T)> {
        self.entries.get_key_value(id).map(|(id, entry)| (id, &**entry))
    }

    /// The position of the entry `id`, from 0.
    pub fn get_index_of(&self, id: &str) -> Option<usize> {
        self.entries.get_index_of(id)
    }

    /// Each entry with its id.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&Id, &T)> + ExactSizeIterator + Clone {
        self.entries.iter().map(|(id, entry)| (id, &**entry))
    }

    /// Each id.
    pub fn keys(&self) -> impl DoubleEndedIterator<Item = &Id> + ExactSizeIterator + Clone {
        self.entries.keys()
    }

    /// Each entry.
    pub fn values(&self) -> impl DoubleEndedIterator<Item = &T> + ExactSizeIterator + Clone {
        self.entries.values().map(Arc::as_ref)
    }

    /// The entry `id`, or else an error at `place` that calls it a `what` and suggests another.
    pub(crate) fn find(&self, what: &str, id: &str, place: &Place) -> Result<(&Id, &T), Problem> {
        self.get_key_value(id).ok_or_else(|| {
            let known = self.keys().map(|id| &**id);
            let message = match id {
                "" => format!("no {what} is named here"),
                _ => crate::formula::unknown(what, id, known),
            };
            Problem::error(place, message)
        })
    }
}

impl<K, T, Q: AsRef<str> + ?Sized> Index<&Q> for Map<K, T> {
    type Output = T;

    /// Panics if there is no such entry.
    fn index(&self, id: &Q) -> &T {
        &self.entries[id.as_ref()]
    }
}

impl<K, T> Map<K, T> {
    fn gather(node: Option<&Node>, place: &Place, read: impl Fn(&Id, &Node) -> Arc<T>) -> Self {
        let entries = node.and_then(Node::entries).into_iter().flatten();
        let entries = Arc::new(entries.map(|(id, entry)| (id.clone(), read(id, entry))).collect());
        Self { place: place.clone(), entries, source: node.cloned(), kind: PhantomData }
    }
}

impl<K: kind::Marker + Clone, T: Data + Clone> Data for Map<K, T> {
    fn shape() -> Shape {
        Shape::Map(K::KIND, T::shape)
    }

    fn read(node: Option<&Node>, place: &Place) -> Self {
        Self::gather(node, place, |id, entry| T::read(Some(entry), &place.child(id)).into())
    }

    fn read_again(&self, node: Option<&Node>, place: &Place) -> Self {
        if node == self.source.as_ref() {
            return self.clone();
        }
        let sources = self.source.as_ref().and_then(Node::entries);
        Self::gather(node, place, |id, entry| match sources.and_then(|all| all.get_full(id)) {
            Some((position, _, source)) if source == entry => self.entries[position].clone(),
            _ => T::read(Some(entry), &place.child(id)).into(),
        })
    }
}
