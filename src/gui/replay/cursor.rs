//! The frame in view, and how it moves.

use std::time::Duration;

use crate::replay::{Frame, Replay};

/// How long a frame of a battle in rounds stays, at normal speed. No frame stays longer.
const FRAME_SECONDS: f64 = 0.7;
/// On a clock, how long a frame stays when the next one shares its instant.
const INSTANT_SECONDS: f64 = 0.02;
/// A longer gap between two paints means that the tab was out of view.
const LONGEST_GAP: f64 = 3.0;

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
}

impl Default for Cursor {
    fn default() -> Self {
        Self { frame: 0, shown_at: None, speed: 1.0 }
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
            if self.frame + 1 == replay.frames().len() {
                self.frame = 0;
            }
            self.shown_at = Some(ctx.input(|input| input.time));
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
        while let [frame, next, ..] = &replay.frames()[self.frame..] {
            let due = shown_at + stay(replay, frame, next) / self.speed;
            if due > now {
                self.shown_at = Some(shown_at);
                return ctx.request_repaint_after(Duration::from_secs_f64(due - now));
            }
            (self.frame, shown_at) = (self.frame + 1, due);
        }
    }
}

fn stay(replay: &Replay, frame: &Frame, next: &Frame) -> f64 {
    if !replay.is_on_clock() {
        return FRAME_SECONDS;
    }
    let gap = next.seconds.0.to_f64() - frame.seconds.0.to_f64();
    gap.clamp(INSTANT_SECONDS, FRAME_SECONDS)
}
