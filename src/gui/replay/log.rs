//! Every frame as a line of text. Only the lines in view are laid out.

use std::ops::Range;

use egui::{Align2, Rect, Role, ScrollArea, Sense, Ui, Vec2, WidgetInfo, pos2, vec2};

use super::cursor::Cursor;
use super::{emblem, line, paint_line, team_color};
use crate::gui::theme::{self, CONTROL_HEIGHT, GAP, PANEL_MARGIN, Text};
use crate::replay::{Happening, Replay};

const ROW_HEIGHT: f32 = CONTROL_HEIGHT;
/// The width of the column that says when.
const MOMENT_WIDTH: f32 = 58.0;

#[derive(Default)]
pub struct Log {
    /// The frame that was last brought into view. Until the cursor moves, scrolling is free.
    followed: Option<usize>,
    /// The part of the list that is in view.
    view: Range<f32>,
}

impl Log {
    pub fn show(&mut self, ui: &mut Ui, replay: &Replay, cursor: &mut Cursor) {
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut area = ScrollArea::vertical().id_salt("log").auto_shrink(false);
        if self.followed.replace(cursor.frame()) != Some(cursor.frame()) {
            let (top, height) =
                (cursor.frame() as f32 * ROW_HEIGHT, self.view.end - self.view.start);
            let margin = (height / 4.0).min(3.0 * ROW_HEIGHT);
            let offset = self.view.start.max(top + ROW_HEIGHT + margin - height).min(top - margin);
            let furthest = replay.frames().len() as f32 * ROW_HEIGHT - height;
            area = area.vertical_scroll_offset(offset.min(furthest).max(0.0));
        }
        let shown = area.show_rows(ui, ROW_HEIGHT, replay.frames().len(), |ui, rows| {
            for at in rows {
                if row(ui, replay, at, cursor.frame()) {
                    cursor.seek(ui.ctx(), replay, at);
                    self.followed = Some(at);
                }
            }
        });
        let top = shown.state.clamped_offset().y;
        self.view = top..top + shown.inner_rect.height();
    }
}

/// Draws a frame's line, and returns whether it was clicked.
fn row(ui: &mut Ui, replay: &Replay, at: usize, current: usize) -> bool {
    let (frame, colors) = (&replay.frames()[at], theme::colors(ui));
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::CLICK);
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, at == current, &frame.text));
    if at == current || response.hovered() {
        let fill = if at == current { colors.selected } else { colors.control };
        ui.painter().rect_filled(rect, 0, fill);
    }
    let inside = rect.shrink2(vec2(PANEL_MARGIN.into(), 0.0));
    let (y, moment) = (rect.center().y, super::moment(replay, frame));
    if at == 0 || super::moment(replay, &replay.frames()[at - 1]) != moment {
        if at > 0 && !replay.is_on_clock() {
            ui.painter().hline(rect.x_range(), rect.top() + 0.5, (1.0, colors.line));
        }
        let font = Text::Caption.font();
        ui.painter().text(inside.left_center(), Align2::LEFT_CENTER, moment, font, colors.muted);
    }
    let x = inside.left() + MOMENT_WIDTH + GAP;
    let happening = &frame.happening;
    if let Some(actor) = happening.agent().or(happening.targets().first().copied())
        && happening.is_turn()
    {
        let (member, size) = (&replay.cast()[actor], Vec2::splat(16.0));
        let picture = Rect::from_min_size(pos2(x, y - size.y / 2.0), size);
        emblem::paint(ui.painter(), picture, &member.kind, team_color(ui, member.team));
    }
    let ink = match happening {
        Happening::Faulted => colors.error,
        Happening::Overflowed { .. } => colors.warning,
        _ if at == current => colors.strong,
        _ if at > current => colors.muted,
        _ => colors.text,
    };
    let x = x + 16.0 + GAP;
    let sentence = line(ui, &frame.text, Text::Body, inside.right() - x);
    let mut is_cut = sentence.elided;
    let x = paint_line(ui, pos2(x, y), sentence, ink) + GAP;
    let asides: Vec<&str> = frame.asides.iter().map(|aside| &*aside.text).collect();
    if !asides.is_empty() && !is_cut {
        let rest = line(ui, &asides.join(" "), Text::Caption, inside.right() - x);
        is_cut = rest.elided;
        paint_line(ui, pos2(x, y), rest, colors.muted);
    }
    let is_clicked = response.clicked();
    if is_cut {
        response.on_hover_ui(|ui| {
            ui.label(&frame.text);
            for aside in asides {
                ui.weak(aside);
            }
        });
    }
    is_clicked
}
