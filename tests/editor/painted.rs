//! Where things are that are only painted, and so have no accessible name.

use egui::{Rect, Shape};

use crate::designer::Designer;

fn shapes(designer: &Designer) -> impl Iterator<Item = &Shape> {
    designer.window.output().shapes.iter().map(|clipped| &clipped.shape)
}

/// Each place at which exactly `words` are written.
pub fn texts(designer: &Designer, words: &str) -> Vec<Rect> {
    let found =
        shapes(designer).filter(|it| matches!(it, Shape::Text(it) if it.galley.text() == words));
    found.map(Shape::visual_bounding_rect).collect()
}

/// The dots and rings.
pub fn circles(designer: &Designer) -> Vec<Rect> {
    let found = shapes(designer).filter(|it| matches!(it, Shape::Circle(_)));
    found.map(Shape::visual_bounding_rect).collect()
}
