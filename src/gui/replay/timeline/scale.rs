//! Maps frames to the screen and back, and thins out what would fall on the same pixels.

use egui::Rangef;

#[derive(Clone, Copy)]
pub struct Scale {
    pub span: Rangef,
    /// The first and the last frame in view.
    pub from: usize,
    pub to: usize,
}

impl Scale {
    pub fn shows(self, frame: usize) -> bool {
        (self.from..=self.to).contains(&frame)
    }

    /// A frame that is out of view is at the nearer end.
    pub fn x(self, frame: usize) -> f32 {
        let along = frame.clamp(self.from, self.to) - self.from;
        self.span.min + self.span.span() * along as f32 / (self.to - self.from).max(1) as f32
    }

    pub fn frame(self, x: f32) -> usize {
        let share = (x - self.span.min) / self.span.span();
        (self.from + (share * (self.to - self.from) as f32).round() as usize).min(self.to)
    }

    /// How many frames it takes to cover `width`: at least one.
    pub fn frames_in(self, width: f32) -> usize {
        ((width * (self.to - self.from) as f32 / self.span.span().max(1.0)).ceil() as usize).max(1)
    }

    /// Those of the sorted `frames` that are in view and `width` apart. The cost follows the screen's
    /// width, and not the number of frames.
    pub fn spaced(self, frames: &[usize], width: f32) -> impl Iterator<Item = usize> {
        let (gap, mut next) = (self.frames_in(width), self.from);
        std::iter::from_fn(move || {
            let first = *frames.get(frames.partition_point(|&frame| frame < next))?;
            next = first + gap;
            (first <= self.to).then_some(first)
        })
    }
}
