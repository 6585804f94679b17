//! Maps frames to the screen and back, and thins out what would fall on the same pixels.

use egui::Rangef;

#[derive(Clone, Copy)]
pub struct Scale {
    pub span: Rangef,
    pub last: usize,
}

impl Scale {
    pub fn x(self, frame: usize) -> f32 {
        self.span.min + self.span.span() * frame as f32 / self.last.max(1) as f32
    }

    pub fn frame(self, x: f32) -> usize {
        let share = (x - self.span.min) / self.span.span();
        ((share * self.last as f32).round() as usize).min(self.last)
    }

    /// How many frames it takes to cover `width`: at least one.
    pub fn frames_in(self, width: f32) -> usize {
        ((width * self.last as f32 / self.span.span().max(1.0)).ceil() as usize).max(1)
    }

    /// Those of the sorted `frames` that are `width` apart. The cost follows the screen's width,
    /// and not the number of frames.
    pub fn spaced(self, mut frames: &[usize], width: f32) -> impl Iterator<Item = usize> {
        let gap = self.frames_in(width);
        std::iter::from_fn(move || {
            let first = *frames.first()?;
            frames = &frames[frames.partition_point(|&frame| frame < first + gap)..];
            Some(first)
        })
    }
}
