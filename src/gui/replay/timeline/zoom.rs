//! Which stretch of a battle the timeline shows.

use egui::{Rangef, Rect, Role, Sense, Ui, WidgetInfo};

use super::scale::Scale;
use crate::gui::theme;

const FEWEST_FRAMES: f64 = 8.0;
/// The points of scrolling that double the scale.
const WHEEL: f32 = 120.0;

#[derive(Default)]
pub struct Zoom {
    /// The first frame in view, and how many follow it. Without them, all are in view.
    stretch: Option<[f64; 2]>,
    /// Where the cursor was. Until it moves, the view can be anywhere.
    followed: usize,
}

impl Zoom {
    pub fn is_whole(&self) -> bool {
        self.stretch.is_none()
    }

    fn stretch(&self, last: usize) -> [f64; 2] {
        self.stretch.unwrap_or([0.0, last as f64])
    }

    fn set(&mut self, from: f64, length: f64, last: usize) {
        let room = last as f64 - length;
        self.stretch = (room > 0.0).then(|| [from.clamp(0.0, room), length]);
    }

    /// The scale for this paint, with the cursor brought into view if it has moved.
    pub fn scale(&mut self, span: Rangef, last: usize, cursor: usize) -> Scale {
        let [from, length] = self.stretch(last);
        let has_moved = std::mem::replace(&mut self.followed, cursor) != cursor;
        let is_out = !(from.round()..=from.round() + length.round()).contains(&(cursor as f64));
        self.set(
            if has_moved && is_out { cursor as f64 - length / 4.0 } else { from },
            length,
            last,
        );
        let [from, length] = self.stretch(last).map(|it| it.round() as usize);
        Scale { span, from, to: (from + length).min(last) }
    }

    /// `frame` stays where it is on the screen.
    pub fn magnify(&mut self, factor: f32, frame: usize, last: usize) {
        let [from, length] = self.stretch(last);
        let (new, frame) = (
            (length / f64::from(factor)).max(FEWEST_FRAMES),
            (frame as f64).clamp(from, from + length),
        );
        self.set(frame - (frame - from) * new / length.max(1.0), new, last);
    }

    fn pan(&mut self, frames: f64, last: usize) {
        let [from, length] = self.stretch(last);
        self.set(from + frames, length, last);
    }

    /// Over `area`, the wheel and a pinch zoom, and scrolling sideways pans.
    pub fn follow_wheel(&mut self, ui: &Ui, area: Rect, scale: Scale, last: usize) {
        let Some(pointer) = ui.ctx().pointer_hover_pos().filter(|_| ui.rect_contains_pointer(area))
        else {
            return;
        };
        let (pinch, scroll) = ui.input(|input| (input.zoom_delta(), input.smooth_scroll_delta));
        if pinch != 1.0 || scroll != egui::Vec2::ZERO {
            self.magnify(pinch * (scroll.y / WHEEL).exp2(), scale.frame(pointer.x), last);
            self.pan(-f64::from(scroll.x / scale.span.span()) * self.stretch(last)[1], last);
            ui.ctx().request_repaint();
        }
    }

    /// A bar that shows which stretch is in view, and drags it.
    pub fn show_bar(&mut self, ui: &Ui, bar: Rect, scale: Scale, last: usize) {
        if self.is_whole() {
            return;
        }
        let response = ui.interact(bar, ui.scope_id().with("stretch"), Sense::DRAG);
        let words = format!("Frames {} to {}", scale.from, scale.to);
        response.widget_info(|| WidgetInfo::labeled(Role::ScrollBar, true, &words));
        self.pan(f64::from(response.drag_delta().x / bar.width()) * last as f64, last);
        let (colors, whole) = (theme::colors(ui), Scale { span: bar.x_range(), from: 0, to: last });
        let thumb = Rect::from_x_y_ranges(
            whole.x(scale.from) - 3.0..=whole.x(scale.to) + 3.0,
            bar.y_range().shrink(2.0),
        );
        ui.painter().rect_filled(bar.shrink2(egui::vec2(0.0, 2.0)), 2, colors.control);
        ui.painter().rect_filled(
            thumb,
            2,
            if response.hovered() || response.dragged() { colors.text } else { colors.faint },
        );
        response.on_hover_text(words);
    }
}
