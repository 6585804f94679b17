//! What the timeline marks, gathered in one pass over the frames.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::Range;

use crate::analysis::grouped;
use crate::battle::{Presence, Team};
use crate::replay::{Happening, Replay, Why};

/// More enemies or summons of one kind than this share a lane.
const MOST_APART: usize = 2;

/// One actor's battle, or that of several of a kind. Every list of frames is sorted.
#[derive(Clone, Default)]
pub struct Lane {
    pub name: String,
    /// Its first actor.
    pub actor: usize,
    /// The stretches in which anyone of it stands.
    pub stands: Vec<Range<usize>>,
    pub actions: Vec<usize>,
    pub lost_turns: Vec<usize>,
    pub falls: Vec<usize>,
    pub phases: Vec<usize>,
}

#[derive(Clone, Default)]
pub struct Tracks {
    /// The enemies' lanes, the toughest first, and then the party's.
    pub lanes: Vec<Lane>,
    /// For each actor, the position of its lane.
    pub lane_of: Vec<usize>,
    pub falls: [Vec<usize>; 2],
    pub phases: Vec<usize>,
    pub forks: Vec<usize>,
    /// For each frame, the HP of each side.
    pub hp: Vec<[f64; 2]>,
    pub most_hp: [f64; 2],
}

impl Tracks {
    pub fn of(replay: &Replay) -> Self {
        let hp = replay.hp_totals();
        let most_hp = [0, 1].map(|side| hp.iter().map(|hp| hp[side]).fold(1.0, f64::max));
        let mut tracks = Self { hp, most_hp, ..Self::empty_lanes(replay) };
        let mut is_standing = vec![false; replay.cast().len()];
        let mut standing = vec![0_usize; tracks.lanes.len()];
        for (at, frame) in replay.frames().iter().enumerate() {
            tracks.mark(replay, at);
            for &(actor, ref condition) in &frame.changes {
                let (lane, stands) =
                    (tracks.lane_of[actor], condition.presence == Presence::Standing);
                if std::mem::replace(&mut is_standing[actor], stands) == stands {
                    continue;
                }
                standing[lane] = if stands { standing[lane] + 1 } else { standing[lane] - 1 };
                match (standing[lane], &mut tracks.lanes[lane].stands) {
                    (1, stretches) if stands => stretches.push(at..replay.frames().len()),
                    (0, stretches) => stretches.last_mut().into_iter().for_each(|it| it.end = at),
                    _ => {}
                }
            }
        }
        tracks
    }

    fn mark(&mut self, replay: &Replay, at: usize) {
        let frame = &replay.frames()[at];
        let is_settled = |why: &Why| matches!(why, Why::Planned | Why::TakenOver { .. });
        match frame.happening {
            Happening::Used { is_action: false, .. } if !frame.why.iter().any(is_settled) => {}
            Happening::Used { actor, .. } | Happening::Idled { actor, .. } => {
                self.lanes[self.lane_of[actor]].actions.push(at);
            }
            Happening::TurnLost { actor, .. } | Happening::Abandoned { actor, .. } => {
                self.lanes[self.lane_of[actor]].lost_turns.push(at);
            }
            Happening::Fell { actor, .. } => {
                self.lanes[self.lane_of[actor]].falls.push(at);
                self.falls[replay.cast()[actor].team as usize].push(at);
            }
            Happening::Phase { actor, .. } => {
                self.lanes[self.lane_of[actor]].phases.push(at);
                self.phases.push(at);
            }
            Happening::Forked => self.forks.push(at),
            _ => {}
        }
    }

    fn empty_lanes(replay: &Replay) -> Self {
        let cast = replay.cast();
        let key = |actor: usize| (cast[actor].team as usize, &cast[actor].kind);
        let mut can_share = Vec::from_iter(cast.iter().map(|it| it.team == Team::Enemies));
        let mut most_hp = vec![0; cast.len()];
        for frame in replay.frames() {
            if let Happening::Summoned { actor, .. } = frame.happening {
                can_share[actor] = true;
            }
            frame
                .changes
                .iter()
                .for_each(|(actor, now)| most_hp[*actor] = now.max_hp.max(most_hp[*actor]));
        }
        let mut counts = HashMap::new();
        (0..cast.len())
            .filter(|it| can_share[*it])
            .for_each(|it| *counts.entry(key(it)).or_insert(0) += 1);
        let mut order = Vec::from_iter(0..cast.len());
        order.sort_by_key(|&it| Reverse((cast[it].team == Team::Enemies).then_some(most_hp[it])));
        let (mut lanes, mut lane_of, mut shared) =
            (Vec::new(), vec![0; cast.len()], HashMap::new());
        for (actor, member) in order.into_iter().map(|it| (it, &cast[it])) {
            let mut add = |name| {
                lanes.push(Lane { name, actor, ..Lane::default() });
                lanes.len() - 1
            };
            lane_of[actor] = match counts.get(&key(actor)) {
                Some(&count) if can_share[actor] && count > MOST_APART => {
                    let (name, count) = (member.name_and_number().0, grouped(count as u64));
                    *shared.entry(key(actor)).or_insert_with(|| add(format!("{name} ×{count}")))
                }
                _ => add(member.name.clone()),
            };
        }
        Self { lanes, lane_of, ..Self::default() }
    }
}
