//! Works out which old item each new item of a list or a map came from.
//!
//! In a save, only comments and layout depend on the answer: any pairing gives a file that reads
//! back right. In a merge, an edit goes to the item that its own is paired with.

use std::collections::{HashMap, VecDeque};
use std::hash::Hash;
use std::sync::Arc;

use crate::project::{Entries, Node, Shape};

/// Bounds the search for items that were both moved and changed, which is quadratic.
const MAX_COMPARISONS: usize = 10_000;

/// For each new item, the index of the old one that it came from.
pub type Origins = Vec<Option<usize>>;

pub fn pair_items(old: &[Node], new: &[Node], shape: Shape) -> Origins {
    let mut pairing = Pairing::new(old.len(), new.len());
    pairing.by_key(|o| identity(&old[o]), |n| identity(&new[n]));
    let is_same_length = old.len() == new.len();
    if is_same_length {
        (0..new.len()).filter(|&n| old[n] == new[n]).for_each(|n| pairing.join(n, n));
    }
    // When a curve is shifted, a number that equals its old neighbour hasn't moved.
    if !(is_same_length && matches!(shape, Shape::Formula | Shape::Count)) {
        pairing.by_key(|o| Some(old[o].to_ron(shape)), |n| Some(new[n].to_ron(shape)));
    }
    pairing.within_gaps(|gap, _, _| gap.is_even);
    pairing.anywhere(|o, n| is_alike(&old[o], &new[n]));
    pairing.within_gaps(|_, o, n| old[o].as_text().and(new[n].as_text()).is_some());
    pairing.origins
}

pub(super) fn pair_entries(old: &Entries, new: &Entries) -> Origins {
    let mut pairing = Pairing::new(old.len(), new.len());
    for (n, id) in new.keys().enumerate() {
        old.get_index_of(id).into_iter().for_each(|o| pairing.join(o, n));
    }
    // What is left was renamed, or else removed and added. New entries mostly go last.
    pairing.by_key(|o| identity(&old[o]), |n| identity(&new[n]));
    pairing.within_gaps(|gap, o, n| {
        gap.is_even && (!gap.is_last || has_same_outline(&old[o], &new[n]))
            || is_alike(&old[o], &new[n])
    });
    pairing.origins
}

/// Which of the new items stay where they were, while the fewest others move around them.
pub(super) fn staying(origins: &[Option<usize>]) -> Vec<bool> {
    // The longest increasing subsequence: `ends[k]` ends the best run of length k + 1.
    let mut ends: Vec<usize> = Vec::new();
    let mut previous = vec![None; origins.len()];
    for n in (0..origins.len()).filter(|&n| origins[n].is_some()) {
        let length = ends.partition_point(|&end| origins[end] < origins[n]);
        previous[n] = length.checked_sub(1).map(|shorter| ends[shorter]);
        match ends.get_mut(length) {
            Some(end) => *end = n,
            None => ends.push(n),
        }
    }
    let mut stays = vec![false; origins.len()];
    std::iter::successors(ends.last().copied(), |&n| previous[n]).for_each(|n| stays[n] = true);
    stays
}

/// Edits share what they don't change, so an address follows a node wherever it is moved.
pub fn identity(node: &Node) -> Option<*const ()> {
    match node {
        Node::Flag(_) => None,
        Node::Text(text) => Some(Arc::as_ptr(text).cast()),
        Node::List(items) => Some(Arc::as_ptr(items).cast()),
        Node::Map(entries) | Node::Record(entries) | Node::Choice(_, entries) => {
            Some(Arc::as_ptr(entries).cast())
        }
    }
}

/// Whether they are equal, or at least half of the old one's children are unchanged.
fn is_alike(old: &Node, new: &Node) -> bool {
    let kept = old.children().filter(|(key, child)| new.child(key) == Some(child)).count();
    old == new || kept > 0 && 2 * kept >= old.children().count()
}

/// Whether they have parts, and differ only in their ids and texts, as after a rename.
fn has_same_outline(old: &Node, new: &Node) -> bool {
    let parts = || old.children().zip(new.children());
    parts().count() > 0
        && old.children().count() == new.children().count()
        && parts().all(|((_, old), (_, new))| {
            old == new || old.as_text().and(new.as_text()).is_some() || has_same_outline(old, new)
        })
}

/// A run of unpaired new items, and the unpaired old ones that stood in the same place.
struct Gap {
    is_even: bool,
    is_last: bool,
}

struct Pairing {
    origins: Origins,
    is_taken: Vec<bool>,
}

impl Pairing {
    fn new(old: usize, new: usize) -> Self {
        Self { origins: vec![None; new], is_taken: vec![false; old] }
    }

    fn join(&mut self, old: usize, new: usize) {
        if !self.is_taken[old] && self.origins[new].is_none() {
            (self.is_taken[old], self.origins[new]) = (true, Some(old));
        }
    }

    fn unpaired(&self) -> (Vec<usize>, Vec<usize>) {
        let old = (0..self.is_taken.len()).filter(|&o| !self.is_taken[o]);
        let new = (0..self.origins.len()).filter(|&n| self.origins[n].is_none());
        (old.collect(), new.collect())
    }

    fn by_key<K: Hash + Eq>(
        &mut self,
        old_key: impl Fn(usize) -> Option<K>,
        new_key: impl Fn(usize) -> Option<K>,
    ) {
        let (old, new) = self.unpaired();
        let mut waiting: HashMap<K, VecDeque<usize>> = HashMap::new();
        for (key, o) in old.into_iter().filter_map(|o| Some((old_key(o)?, o))) {
            waiting.entry(key).or_default().push_back(o);
        }
        for n in new {
            if let Some(o) = new_key(n).and_then(|key| waiting.get_mut(&key)?.pop_front()) {
                self.join(o, n);
            }
        }
    }

    fn anywhere(&mut self, belong_together: impl Fn(usize, usize) -> bool) {
        let (old, new) = self.unpaired();
        if old.len().saturating_mul(new.len()) > MAX_COMPARISONS {
            return;
        }
        for n in new {
            if let Some(&o) = old.iter().find(|&&o| !self.is_taken[o] && belong_together(o, n)) {
                self.join(o, n);
            }
        }
    }

    fn within_gaps(&mut self, belong_together: impl Fn(&Gap, usize, usize) -> bool) {
        let (mut old_start, mut new_start) = (0, 0);
        for run in self.origins.clone().chunk_by(|a, b| a.is_none() && b.is_none()) {
            if let Some(origin) = run[0] {
                old_start = origin + 1;
            } else {
                let free = self.is_taken[old_start..].iter().take_while(|taken| !**taken).count();
                let is_last = new_start + run.len() == self.origins.len();
                let gap = Gap { is_even: free == run.len(), is_last };
                for (o, n) in (old_start..).zip(new_start..).take(free.min(run.len())) {
                    if belong_together(&gap, o, n) {
                        self.join(o, n);
                    }
                }
            }
            new_start += run.len();
        }
    }
}
