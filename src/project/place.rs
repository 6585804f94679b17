//! The address of a node in a project's tree.

use std::sync::Arc;

use super::node::Id;

/// One step down the tree.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Key {
    /// A field of a record or a choice, or an entry of a map.
    Name(Id),
    /// An item of a list, counted from 0.
    Index(usize),
}

impl From<&str> for Key {
    fn from(name: &str) -> Self {
        Self::Name(name.into())
    }
}

impl From<&Id> for Key {
    fn from(name: &Id) -> Self {
        Self::Name(name.clone())
    }
}

impl From<usize> for Key {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

/// Where something stands in a project. It displays as a value path, such as `actors.slime.hp`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Place(Arc<[Key]>);

impl Place {
    /// The project as a whole.
    pub fn root() -> Self {
        Self::default()
    }

    /// The place reached from the root through these fields and ids.
    pub fn of<const N: usize>(names: [&str; N]) -> Self {
        names.into_iter().map(Key::from).collect()
    }

    /// The steps from the root.
    pub fn keys(&self) -> &[Key] {
        &self.0
    }

    /// The place one step further down.
    pub fn child(&self, key: impl Into<Key>) -> Self {
        self.0.iter().cloned().chain([key.into()]).collect()
    }

    /// The place one step up. The root has none.
    pub fn parent(&self) -> Option<Self> {
        let (_, above) = self.0.split_last()?;
        Some(Self(above.into()))
    }

    /// Whether this is `other` or lies inside it.
    pub fn is_within(&self, other: &Self) -> bool {
        self.0.starts_with(&other.0)
    }
}

impl FromIterator<Key> for Place {
    fn from_iter<I: IntoIterator<Item = Key>>(keys: I) -> Self {
        Self(keys.into_iter().collect())
    }
}
