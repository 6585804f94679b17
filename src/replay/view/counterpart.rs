//! Keeps a battle and its branch on one cursor.

use crate::replay::{Frame, Happening};

/// The frame of `to` at the same round or time as `at` of `from`, as many turns into it, and as
/// many frames into that turn. The two ends stand for each other.
pub fn counterpart(from: &[Frame], to: &[Frame], at: usize, parting: usize) -> usize {
    if at + 1 >= from.len() {
        return to.len() - 1;
    }
    // A what-if's own frame stands beside the decision that it changes, as the next one does.
    let resumption = |frames: &[Frame]| {
        let is_fork = frames.get(parting).is_some_and(|it| it.happening == Happening::Forked);
        parting.saturating_add(is_fork.into()).min(frames.len())
    };
    if at < resumption(from) {
        return at.min(to.len() - 1);
    }
    let order =
        |it: &Frame| it.round.cmp(&from[at].round).then(it.seconds.0.cmp(&from[at].seconds.0));
    let start =
        |frames: &[Frame]| frames.partition_point(|it| order(it).is_lt()).max(resumption(frames));
    let end = to.partition_point(|it| order(it).is_le());
    let turns: Vec<usize> = (start(from)..=at).filter(|&it| from[it].happening.is_turn()).collect();
    let mut their_turns = (start(to)..end).filter(|&it| to[it].happening.is_turn());
    let (ours, theirs) = match turns.last() {
        Some(&turn) => (turn, their_turns.nth(turns.len() - 1).unwrap_or(end)),
        None => (start(from), start(to)),
    };
    (theirs + at - ours).min(their_turns.next().unwrap_or(end).saturating_sub(1))
}
