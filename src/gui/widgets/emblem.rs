//! A small symmetrical picture for each kind of actor, made from its id.

use egui::{Color32, Painter, Rect, Vec2, vec2};

use super::portrait;
use crate::gui::theme::RADIUS;
use crate::replay::Replay;
use crate::replay::view::{self, EMBLEM_CELLS as CELLS};

pub fn paint(painter: &Painter, rect: Rect, id: &str, color: Color32) {
    painter.rect_filled(rect, RADIUS, color.gamma_multiply(0.14));
    let cell = (rect.width() / f32::from(CELLS + 1)).floor().max(1.0);
    let corner = (rect.center() - Vec2::splat(cell * f32::from(CELLS) / 2.0)).round();
    for [column, row] in view::emblem(id) {
        let min = corner + vec2(column.into(), row.into()) * cell;
        painter.rect_filled(Rect::from_min_size(min, Vec2::splat(cell)), 0, color);
    }
}

/// An actor's portrait, or else its emblem.
pub fn paint_actor(painter: &Painter, rect: Rect, replay: &Replay, actor: usize, color: Color32) {
    let kind = &replay.cast()[actor].kind;
    match replay.portrait(kind).map(|text| portrait::texture(painter.ctx(), text)) {
        Some(Ok(texture)) => portrait::paint(painter, rect, &texture, Color32::WHITE),
        _ => paint(painter, rect, kind, color),
    }
}
