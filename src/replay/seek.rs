//! The state of a recorded battle at any frame.
//!
//! Each change holds an actor's whole condition, and so is a keyframe for that actor. A seek is
//! one binary search for each actor, however long the battle.

use super::{Body, Condition, Exact, Frame, Happening, HeldStatus, Replay};
use crate::battle::{Presence, Team};
use crate::formula::Number;
use crate::project::Id;

/// The frames at which things change. It is built on opening, and never stored.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Index {
    /// For each actor: a frame, and a position among that frame's changes.
    actors: Vec<Vec<(usize, usize)>>,
    pools: Vec<usize>,
    pub decisions: Vec<usize>,
    pub forks: Vec<usize>,
}

impl Index {
    pub(super) fn of(body: &Body) -> Self {
        let mut index = Self { actors: vec![Vec::new(); body.cast.len()], ..Self::default() };
        for (at, frame) in body.frames.iter().enumerate() {
            for (position, (actor, _)) in frame.changes.iter().enumerate() {
                index.actors[*actor].push((at, position));
            }
            index.pools.extend(frame.pools.is_some().then_some(at));
            index.decisions.extend(frame.happening.is_decision().then_some(at));
            index.forks.extend((frame.happening == Happening::Forked).then_some(at));
        }
        index
    }
}

impl Replay {
    /// An actor's condition once `frame` has happened, or nothing if it is yet to enter.
    pub fn condition(&self, actor: usize, frame: usize) -> Option<&Condition> {
        let changes = self.index.actors.get(actor)?;
        let &(at, position) = changes[..changes.partition_point(|it| it.0 <= frame)].last()?;
        Some(&self.frames()[at].changes[position].1)
    }

    /// Everyone who has entered by `frame`, with the condition of each.
    pub fn conditions(&self, frame: usize) -> impl Iterator<Item = (usize, &Condition)> {
        (0..self.cast().len()).map_while(move |actor| Some((actor, self.condition(actor, frame)?)))
    }

    /// For each frame, the HP that the party and the enemies have in the fight, for plotting.
    pub(crate) fn hp_totals(&self) -> Vec<[f64; 2]> {
        let (mut each, mut totals) = (vec![0; self.cast().len()], [0_i128; 2]);
        let after = |frame: &Frame| {
            for (actor, now) in &frame.changes {
                let counts = now.presence == Presence::Standing && !now.is_untargetable;
                let hp = if counts { i128::from(now.hp.max(0)) } else { 0 };
                totals[self.cast()[*actor].team as usize] += hp - each[*actor];
                each[*actor] = hp;
            }
            totals.map(|total| total as f64)
        };
        self.frames().iter().map(after).collect()
    }

    /// A side's pools once `frame` has happened.
    pub fn pools(&self, team: Team, frame: usize) -> &[(Id, Exact)] {
        let changes = &self.index.pools;
        let latest = changes[..changes.partition_point(|&at| at <= frame)].last();
        let pools = latest.and_then(|&at| self.frames()[at].pools.as_ref());
        pools.map_or(&[], |pools| &pools[team as usize])
    }

    /// The rounds, turns or seconds that a status has left at `frame`. `None` lasts until removed.
    pub fn status_left(&self, status: &HeldStatus, frame: &Frame) -> Option<Number> {
        Some(left(status.ends.as_ref()?, frame, self.is_on_clock() && !status.counts_turns))
    }

    /// Whether cooldowns are counted in seconds.
    pub(crate) fn cooldowns_are_on_clock(&self) -> bool {
        self.body.timing.cooldowns_are_on_clock
    }

    /// The actions, rounds or seconds that one of [`Condition::cooldowns`] has left at `frame`.
    pub(crate) fn cooldown_left(&self, cooldown: &Exact, frame: &Frame) -> Number {
        left(cooldown, frame, self.body.timing.cooldowns_are_on_clock)
    }
}

fn left(end: &Exact, frame: &Frame, is_time: bool) -> Number {
    if !is_time {
        return end.0.clone();
    }
    end.0.minus(&frame.seconds.0).map_or(Number::ZERO, |left| left.max(Number::ZERO))
}
