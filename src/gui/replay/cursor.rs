//! The frame in view, and how it moves.

use std::time::Duration;

use crate::replay::Replay;
use crate::replay::view::stay;

/// A longer gap between two paints means that the tab was out of view.
const LONGEST_GAP: f64 = 3.0;
/// How many of the frames just played are kept, for the numbers that still rise from them.
const LATELY: usize = 24;

/// How far one step goes.
#[derive(Clone, Copy)]
pub enum Stride {
    Frame,
    Turn,
    Round,
    Whole,
}

pub struct Cursor {
    frame: usize,
    /// While it plays: the window's time at which the frame came into view.
    shown_at: Option<f64>,
    pub speed: f64,
    /// The first and the last frame that playback goes round.
    pub looped: Option<[usize; 2]>,
    /// Frames that playback has shown, each with the window's time, the latest last.
    lately: Vec<(usize, f64)>,
}

impl Default for Cursor {
    fn default() -> Self {
        Self { frame: 0, shown_at: None, speed: 1.0, looped: None, lately: Vec::new() }
    }
}

impl Cursor {
    pub fn at(frame: usize) -> Self {
        Self { frame, ..Self::default() }
    }

    pub fn frame(&self) -> usize {
        self.frame
    }

    pub fn is_playing(&self) -> bool {
        self.shown_at.is_some()
    }

    /// While it plays, the frames just shown and when.
    pub fn lately(&self) -> Option<&[(usize, f64)]> {
        self.shown_at.map(|_| &*self.lately)
    }

    fn played_range(&self, replay: &Replay) -> [usize; 2] {
        let last = replay.frames().len() - 1;
        self.looped
            .filter(|[from, _]| *from < last)
            .map_or([0, last], |[from, to]| [from, to.min(last)])
    }

    /// Goes to a frame, and pauses there.
    pub fn seek(&mut self, ctx: &egui::Context, replay: &Replay, frame: usize) {
        let frame = frame.min(replay.frames().len() - 1);
        if self.shown_at.take().is_some() || frame != self.frame {
            ctx.request_repaint();
        }
        self.frame = frame;
    }

    pub fn step(&mut self, ctx: &egui::Context, replay: &Replay, stride: Stride, forward: bool) {
        let (frames, at) = (replay.frames(), self.frame);
        let is_turn = |&at: &usize| frames[at].happening.is_turn();
        let frame = match (stride, forward) {
            (Stride::Frame, true) => at + 1,
            (Stride::Frame, false) => at.saturating_sub(1),
            (Stride::Turn, true) => (at + 1..frames.len()).find(is_turn).unwrap_or(usize::MAX),
            (Stride::Turn, false) => (0..at).rfind(is_turn).unwrap_or(0),
            (Stride::Round, true) => frames.partition_point(|it| it.round <= frames[at].round),
            (Stride::Round, false) => {
                frames.partition_point(|it| it.round < frames[at.saturating_sub(1)].round)
            }
            (Stride::Whole, true) => usize::MAX,
            (Stride::Whole, false) => 0,
        };
        self.seek(ctx, replay, frame);
    }

    /// Plays or pauses. At the end, it plays from the start.
    pub fn toggle(&mut self, ctx: &egui::Context, replay: &Replay) {
        if self.shown_at.take().is_none() {
            let ([from, to], now) = (self.played_range(replay), ctx.input(|input| input.time));
            if !(from..to).contains(&self.frame) {
                self.frame = from;
            }
            (self.shown_at, self.lately) = (Some(now), vec![(self.frame, now)]);
        }
        ctx.request_repaint();
    }

    /// Moves on by the time that has passed, and wakes the window for the next frame.
    pub fn play_on(&mut self, ctx: &egui::Context, replay: &Replay) {
        let Some(mut shown_at) = self.shown_at.take() else { return };
        let now = ctx.input(|input| input.time);
        if now - shown_at > LONGEST_GAP {
            shown_at = now;
        }
        let ([from, to], frames) = (self.played_range(replay), replay.frames());
        while self.frame < to || self.looped.is_some() {
            let next = if (from..to).contains(&self.frame) { self.frame + 1 } else { from };
            let due = shown_at + stay(replay, &frames[self.frame], &frames[next]) / self.speed;
            if due > now {
                self.shown_at = Some(shown_at);
                return ctx.request_repaint_after(Duration::from_secs_f64(due - now));
            }
            (self.frame, shown_at) = (next, due);
            self.lately.push((next, due));
            self.lately.drain(..self.lately.len().saturating_sub(LATELY));
        }
    }
}
