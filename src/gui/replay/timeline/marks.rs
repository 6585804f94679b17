//! The ruler over the timeline: rounds, phases, notes, forks and the turning point.

use egui::{Align2, Color32, Pos2, Rect, Role, Sense, Shape, Stroke, Ui, Vec2, WidgetInfo};
use egui::{pos2, vec2};

use super::Sheet;
use crate::gui::replay::cursor::Cursor;
use crate::gui::theme::{self, Text};
use crate::gui::widgets::{format, plot};

/// The least distance between the labels of two rounds, on average.
const LABEL_SPACING: f32 = 72.0;
pub const PIN_SIZE: f32 = 12.0;

pub fn fall(ui: &Ui, at: Pos2, color: Color32) {
    for arm in [vec2(3.0, 3.0), vec2(3.0, -3.0)] {
        ui.painter().line_segment([at - arm, at + arm], (1.5, color));
    }
}

pub fn phase(ui: &Ui, at: Pos2) {
    let corners = [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT].map(|way| at + way * 4.5);
    ui.painter().add(Shape::convex_polygon(
        corners.into(),
        theme::colors(ui).warning,
        Stroke::NONE,
    ));
}

pub fn turning_point(ui: &Ui, at: Pos2) {
    let colors = theme::colors(ui);
    ui.painter().circle(at, 4.5, colors.page, (1.5, colors.strong));
    ui.painter().circle_filled(at, 1.8, colors.strong);
}

fn note(ui: &Ui, at: Pos2) {
    let (color, painter) = (theme::colors(ui).accent, ui.painter());
    painter.rect_filled(Rect::from_center_size(at - vec2(0.0, 1.5), vec2(11.0, 8.0)), 2, color);
    let tail = [vec2(-2.5, 2.0), vec2(2.5, 2.0), vec2(0.0, 6.0)].map(|corner| at + corner);
    painter.add(Shape::convex_polygon(tail.into(), color, Stroke::NONE));
}

fn fork(ui: &Ui, at: Pos2) {
    for arm in [vec2(0.0, 6.0), vec2(-4.0, -5.0), vec2(4.0, -5.0)] {
        ui.painter().line_segment([at, at + arm], (1.8, theme::colors(ui).success));
    }
}

/// Numbers the rounds in `ruler`, and draws their lines down `rows`.
pub fn rounds(ui: &Ui, sheet: &Sheet, ruler: Rect, rows: &[Rect]) {
    let (frames, colors, scale) = (sheet.replay.frames(), theme::colors(ui), sheet.scale);
    let [first, count] = [scale.from, scale.to].map(|at| frames[at].round);
    let crowding = (count.saturating_sub(first).max(1) as f32 * LABEL_SPACING
        / scale.span.span().max(1.0))
    .ceil()
    .max(1.0);
    let step = (plot::round_step(crowding.into()) as usize).max(1);
    let mut free_from = f32::MIN;
    for mark in (first.saturating_sub(1) / step as u32 * step as u32..=count).step_by(step) {
        let (before, text) = if sheet.replay.is_on_clock() {
            (mark, format!("{} s", format::count(mark.into())))
        } else {
            (mark.saturating_sub(1), format!("Round {}", format::count(mark.max(1).into())))
        };
        let start = frames.partition_point(|frame| frame.round <= before);
        let x = scale.x(start);
        if !scale.shows(start) || x < free_from {
            continue;
        }
        for row in rows {
            ui.painter().vline(x, row.y_range(), (1.0, colors.line));
        }
        let (at, font) = (pos2(x, ruler.center().y), Text::Caption.font());
        let label = ui.painter().text(at, Align2::CENTER_CENTER, text, font, colors.muted);
        free_from = label.right() + label.width() / 2.0 + 12.0;
    }
}

/// Each pin is a button that goes to its frame.
pub fn pins(ui: &Ui, sheet: &Sheet, strip: Rect, turning: Option<usize>, cursor: &mut Cursor) {
    let (replay, scale) = (sheet.replay, sheet.scale);
    let mut pin = |at: usize, name: String, paint: fn(&Ui, Pos2)| {
        let center = pos2(scale.x(at), strip.center().y);
        let rect = Rect::from_center_size(center, Vec2::splat(PIN_SIZE));
        ui.painter().rect_filled(rect, 2, theme::colors(ui).panel);
        paint(ui, center);
        let response = ui.interact(rect, ui.scope_id().with((at, &name)), Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));
        if response.on_hover_cursor(egui::CursorIcon::PointingHand).on_hover_text(name).clicked() {
            cursor.seek(ui.ctx(), replay, at);
        }
    };
    for at in scale.spaced(&sheet.tracks.phases, PIN_SIZE / 2.0) {
        pin(at, format!("Phase: {}", replay.frames()[at].text), phase);
    }
    if let Some(at) = turning.filter(|at| scale.shows(*at)) {
        pin(at, format!("The battle turns: {}", replay.frames()[at].text), turning_point);
    }
    for at in scale.spaced(&sheet.tracks.forks, PIN_SIZE / 2.0) {
        pin(at, format!("Fork: {}", replay.frames()[at].text), fork);
    }
    let (mut notes, gap) = (replay.notes(), scale.frames_in(PIN_SIZE / 2.0));
    notes = &notes[notes.partition_point(|it| it.frame < scale.from)..];
    while let [first, ..] = notes
        && first.frame <= scale.to
    {
        pin(first.frame, format!("Note: {}", first.text), note);
        notes = &notes[notes.partition_point(|next| next.frame < first.frame + gap)..];
    }
}
