//! The battles that are open: one, or two side by side of which one has the cursor.

use std::sync::Arc;

use crate::gui::jobs::{Jobs, Task};
use crate::gui::loaded_replay::LoadedReplay;
use crate::replay::Replay;
use crate::replay::view::{counterpart, titles};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

pub struct OpenReplays {
    /// Each is a branch of the one before. There is at least one.
    lineage: Vec<LoadedReplay>,
    /// The last one's seed on the open project, and the first frame at which the two differ.
    retake: Option<(LoadedReplay, Option<usize>)>,
    /// The side whose frames the cursor counts.
    pub followed: Side,
    /// Plays the battle that the first of the lineage left. It is kept if it fails.
    original: Option<Task<LoadedReplay>>,
}

/// Two battles that are the same up to a frame.
pub struct Pair<'a> {
    pub battles: [&'a LoadedReplay; 2],
    pub titles: [&'static str; 2],
    parting: usize,
}

impl OpenReplays {
    pub fn new(loaded: LoadedReplay) -> Self {
        Self { lineage: vec![loaded], retake: None, followed: Side::Right, original: None }
    }

    /// Sees that a branch which has come alone gets its original beside it.
    pub fn find_original(&mut self, jobs: &Jobs) {
        if let Some(Ok(original)) = self.original.as_ref().and_then(Task::poll) {
            self.original = None;
            self.lineage.insert(0, original);
        }
        if let ([only], None) = (&self.lineage[..], &self.original)
            && !only.replay.forks().is_empty()
        {
            let branch = only.replay.clone();
            self.original = Some(jobs.start(move |_| {
                Ok(LoadedReplay::new(branch.original().map_err(|why| why.to_string())?, None))
            }));
        }
    }

    pub fn battles(&self) -> impl Iterator<Item = &LoadedReplay> {
        self.lineage.iter().chain(self.retake.iter().map(|(retake, _)| retake))
    }

    /// The latest branch, or the battle itself if it has none.
    pub fn latest(&self) -> &LoadedReplay {
        &self.lineage[self.lineage.len() - 1]
    }

    /// The position in the lineage of the battle that has the cursor, unless that is the retake.
    fn position(&self) -> Option<usize> {
        match (&self.retake, self.followed) {
            (Some(_), Side::Right) => None,
            (None, Side::Left) => Some(self.lineage.len().saturating_sub(2)),
            _ => Some(self.lineage.len() - 1),
        }
    }

    /// The battle that has the cursor.
    pub fn current(&self) -> &LoadedReplay {
        match (self.position(), &self.retake) {
            (None, Some((retake, _))) => retake,
            (position, _) => &self.lineage[position.unwrap_or(0)],
        }
    }

    pub fn current_mut(&mut self) -> &mut LoadedReplay {
        match (self.position(), &mut self.retake) {
            (None, Some((retake, _))) => retake,
            (position, _) => &mut self.lineage[position.unwrap_or(0)],
        }
    }

    pub fn pair(&self) -> Option<Pair<'_>> {
        match (&self.lineage[..], &self.retake) {
            (_, Some((retake, parting))) => Some(Pair {
                battles: [self.latest(), retake],
                titles: ["As recorded", "On this project"],
                parting: parting.unwrap_or(usize::MAX),
            }),
            ([.., original, branch], None) => Some(Pair {
                battles: [original, branch],
                titles: titles(&original.replay),
                parting: branch.replay.fork_frame()?,
            }),
            _ => None,
        }
    }

    /// Gives the cursor to `side`, and returns the frame there that stands for `frame`.
    pub fn follow(&mut self, side: Side, frame: usize) -> usize {
        let frame =
            self.pair().map_or(frame, |pair| pair.frames(self.followed, frame)[side as usize]);
        self.followed = side;
        frame
    }

    /// The battle and its branch, if `frame` belongs to the decision at which they part.
    pub fn fork_at(&self, frame: usize) -> Option<[&Arc<Replay>; 2]> {
        let decisions = self.current().replay.decisions().partition_point(|&at| at <= frame);
        self.lineage[..=self.position()?].windows(2).rev().find_map(|pair| {
            let branch = &pair[1].replay;
            let is_here =
                branch.fork_frame()? <= frame && decisions <= branch.forks().last()?.decision + 1;
            is_here.then_some([&pair[0].replay, branch])
        })
    }

    /// Shows a branch of the battle that has the cursor. Those that it doesn't follow from go.
    pub fn add_branch(&mut self, mut branch: LoadedReplay) {
        branch.source = self.current().source.clone();
        if let (None, Some((retake, _))) = (self.position(), self.retake.take()) {
            self.lineage = vec![retake];
        }
        let earlier = branch.replay.forks().split_last().map_or(&[][..], |(_, earlier)| earlier);
        self.lineage.retain(|known| earlier.starts_with(known.replay.forks()));
        self.lineage.push(branch);
        (self.followed, self.original) = (Side::Right, None);
    }

    pub fn can_drop_branch(&self) -> bool {
        self.lineage.len() > 1 && self.retake.is_none()
    }

    /// Goes back to the battle that the latest branch left, and returns the frame for the cursor.
    pub fn drop_branch(&mut self, frame: usize) -> usize {
        let frame = self.follow(Side::Left, frame);
        self.lineage.truncate((self.lineage.len() - 1).max(1));
        self.followed = Side::Right;
        frame
    }

    /// Puts a battle on the open project beside the latest one, or takes it away. The cursor goes
    /// to the latest one, at the frame that is returned.
    pub fn set_retake(
        &mut self,
        retake: Option<(LoadedReplay, Option<usize>)>,
        frame: usize,
    ) -> usize {
        let frame =
            self.follow(if self.retake.is_some() { Side::Left } else { Side::Right }, frame);
        self.followed = if retake.is_some() { Side::Left } else { Side::Right };
        self.retake = retake;
        frame
    }
}

impl Pair<'_> {
    /// The frame that each side shows when the cursor is at `frame` of `followed`.
    pub fn frames(&self, followed: Side, frame: usize) -> [usize; 2] {
        let [left, right] = self.battles.map(|battle| battle.replay.frames());
        match followed {
            Side::Left => [frame, counterpart(left, right, frame, self.parting)],
            Side::Right => [counterpart(right, left, frame, self.parting), frame],
        }
    }
}
