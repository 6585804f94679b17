//! The memory that two projects have in common.

use std::collections::HashMap;
use std::sync::Arc;

use super::text::identity;
use super::{Entries, Id, Key, Node, Place, Project};

impl Project {
    /// An equal project that holds `earlier`'s own nodes wherever the two say the same, as if it
    /// had been made from `earlier` by edits.
    pub(crate) fn sharing(&self, earlier: &Project) -> Project {
        earlier.followed_by(share(self.root(), earlier.root()))
    }

    /// The project with each of `sections` cut down to those of its entries that are in `kept`.
    pub(crate) fn part<'a>(
        &self,
        sections: &[&str],
        kept: impl IntoIterator<Item = &'a Place>,
    ) -> Project {
        let mut by_section = HashMap::<_, Vec<_>>::new();
        for place in kept {
            if let [Key::Name(section), Key::Name(id)] = place.keys() {
                let entries = self.root().field(section).and_then(Node::entries);
                by_section
                    .entry(section)
                    .or_default()
                    .extend(entries.and_then(|it| it.get_full(id)));
            }
        }
        let cut = |(name, node): (&Id, &Node)| {
            if !sections.contains(&&**name) || !matches!(node, Node::Map(_)) {
                return (name.clone(), node.clone());
            }
            let mut kept = by_section.remove(name).unwrap_or_default();
            kept.sort_unstable_by_key(|(position, ..)| *position);
            let entries = kept.into_iter().map(|(_, id, entry)| (id.clone(), entry.clone()));
            (name.clone(), Node::Map(Arc::new(entries.collect())))
        };
        let root = self.root().entries().into_iter().flatten().map(cut).collect();
        Self::after(Some(self.clone()), Node::Record(Arc::new(root)))
    }

    /// The same tree without its model, which takes several times the memory.
    #[cfg(feature = "gui")]
    pub(crate) fn without_model(&self) -> Project {
        Self::from_conforming(self.root().clone())
    }

    /// The same tree, whose model will share what it can with `earlier`'s.
    #[cfg(feature = "gui")]
    pub(crate) fn following(&self, earlier: &Project) -> Project {
        earlier.followed_by(self.root().clone())
    }

    /// About how many bytes its tree holds that `other`'s doesn't.
    #[cfg(feature = "gui")]
    pub(crate) fn bytes_apart_from(&self, other: &Project) -> usize {
        bytes_apart(self.root(), Some(other.root()))
    }
}

fn is_shared(a: &Node, b: &Node) -> bool {
    identity(a) == identity(b) && a == b
}

fn share(node: &Node, earlier: &Node) -> Node {
    let share_entries = |entries: &Arc<Entries>, earlier: &Arc<Entries>| {
        let entry = |(id, node): (&Id, &Node)| match earlier.get_key_value(id) {
            Some((id, was)) => (id.clone(), share(node, was)),
            None => (id.clone(), node.clone()),
        };
        let shared: Entries = entries.iter().map(entry).collect();
        let is_same = shared.keys().eq(earlier.keys())
            && shared.values().zip(earlier.values()).all(|(a, b)| is_shared(a, b));
        if is_same { earlier.clone() } else { Arc::new(shared) }
    };
    match (node, earlier) {
        (Node::Map(a), Node::Map(b)) => Node::Map(share_entries(a, b)),
        (Node::Record(a), Node::Record(b)) => Node::Record(share_entries(a, b)),
        (Node::Choice(case, a), Node::Choice(was, b)) if case == was => {
            Node::Choice(case, share_entries(a, b))
        }
        _ if node == earlier => earlier.clone(),
        (Node::List(items), Node::List(was)) if items.len() == was.len() => {
            Node::List(Arc::new(items.iter().zip(was.iter()).map(|(a, b)| share(a, b)).collect()))
        }
        _ => node.clone(),
    }
}

#[cfg(feature = "gui")]
fn bytes_apart(node: &Node, other: Option<&Node>) -> usize {
    /// An `Arc`'s counts, a collection's own fields, and the allocator's.
    const HEADER: usize = 64;
    /// An id, a node, a hash and a slot of the index.
    const ENTRY: usize = size_of::<(Id, Node, u64, usize)>();
    if other.is_some_and(|other| identity(node) == identity(other)) {
        return 0;
    }
    let own = match node {
        Node::Flag(_) => return 0,
        Node::Text(text) => text.len(),
        Node::List(items) => size_of_val(&items[..]),
        Node::Map(entries) | Node::Record(entries) | Node::Choice(_, entries) => {
            entries.len() * ENTRY
        }
    };
    let below =
        node.children().map(|(key, child)| bytes_apart(child, other.and_then(|it| it.child(&key))));
    HEADER + own + below.sum::<usize>()
}
