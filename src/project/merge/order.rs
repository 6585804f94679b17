//! The order of a merged list or map.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use super::Side;

/// Every key that either side has, given the keys of the common project, ours and theirs.
///
/// The order is that of the side that has changed it, and the other side's new keys follow the keys
/// that they followed there. If both have changed it differently, `settle` is shown the two orders.
pub(super) fn merged<K: Copy + Eq + Hash>(
    lists: &[Vec<K>; 3],
    settle: impl FnOnce([Vec<&K>; 2]) -> Side,
) -> Vec<K> {
    let sets = lists.each_ref().map(|keys| keys.iter().collect::<HashSet<_>>());
    let is_in_all = |key: &&K| sets.iter().all(|set| set.contains(key));
    let [base, ours, theirs] =
        lists.each_ref().map(|keys| keys.iter().filter(is_in_all).collect::<Vec<_>>());
    let side = match (ours != base && ours != theirs, theirs != base) {
        (false, _) => Side::Theirs,
        (true, false) => Side::Ours,
        (true, true) => settle([ours, theirs]),
    };
    let (leader, follower) = side.pick([(1, 2), (2, 1)]);
    let (mut followers, mut anchor) = (HashMap::<_, Vec<K>>::new(), None);
    for key in &lists[follower] {
        if sets[leader].contains(key) {
            anchor = Some(key);
        } else {
            followers.entry(anchor).or_default().push(*key);
        }
    }
    let (mut keys, mut anchor) = (Vec::new(), None);
    for key in &lists[leader] {
        if sets[follower].contains(key) {
            keys.extend(followers.remove(&anchor).into_iter().flatten());
            anchor = Some(key);
        }
        keys.push(*key);
    }
    keys.extend(followers.remove(&anchor).into_iter().flatten());
    keys
}
