//! The scrubber: both sides' HP over the whole battle, with its rounds and falls.

use egui::{Align2, CursorIcon, Pos2, Rect, Role, Sense, Shape, Ui, WidgetInfo, pos2, vec2};

use super::cursor::Cursor;
use super::{Screening, team_color};
use crate::battle::Team;
use crate::gui::theme::{self, RADIUS, Text};
use crate::gui::widgets::plot;
use crate::replay::{Happening, Replay};

const TRACK_HEIGHT: f32 = 48.0;
const AXIS_HEIGHT: f32 = 16.0;
/// The least distance between the labels of two rounds, on average.
const LABEL_SPACING: f32 = 44.0;

/// Maps frames to the screen and back.
struct Scale {
    rect: Rect,
    last: usize,
}

impl Scale {
    fn x(&self, frame: usize) -> f32 {
        self.rect.left() + self.rect.width() * frame as f32 / self.last.max(1) as f32
    }

    fn frame(&self, x: f32) -> usize {
        let share = (x - self.rect.left()) / self.rect.width();
        ((share * self.last as f32).round() as usize).min(self.last)
    }
}

pub fn show(ui: &mut Ui, screening: &Screening, cursor: &mut Cursor) {
    let (replay, colors) = (&*screening.replay, theme::colors(ui));
    ui.add_space(4.0);
    let size = vec2(ui.available_width(), TRACK_HEIGHT + AXIS_HEIGHT);
    let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
    let track = rect.with_max_y(rect.top() + TRACK_HEIGHT);
    let scale = Scale { rect: track.shrink(6.0), last: replay.frames().len() - 1 };
    if let Some(pointer) = response.interact_pointer_pos() {
        cursor.seek(ui.ctx(), replay, scale.frame(pointer.x));
    }
    response.widget_info(|| WidgetInfo::labeled(Role::Slider, true, "Timeline"));

    ui.painter().rect_filled(track, RADIUS, colors.page);
    rounds(ui, replay, &scale, track);
    for team in Team::BOTH {
        hp_line(ui, screening, &scale, team);
    }
    let x = scale.x(cursor.frame());
    ui.painter().rect_filled(track.with_min_x(x), RADIUS, colors.page.gamma_multiply(0.5));
    ui.painter().vline(x, track.y_range(), (1.5, colors.strong));
    let handle =
        [(-5.0, -3.0), (5.0, -3.0), (0.0, 4.0)].map(|(dx, dy)| pos2(x + dx, track.top() + dy));
    ui.painter().add(Shape::convex_polygon(handle.into(), colors.strong, egui::Stroke::NONE));

    if let Some(pointer) = response.hover_pos().filter(|_| !response.dragged()) {
        let at = scale.frame(pointer.x);
        ui.painter().vline(scale.x(at), track.y_range(), (1.0, colors.faint));
        response.on_hover_cursor(CursorIcon::ResizeHorizontal).on_hover_ui_at_pointer(|ui| {
            let frame = &replay.frames()[at];
            ui.label(Text::Caption.of(super::moment(replay, frame)));
            ui.label(&frame.text);
            ui.label(Text::Caption.of("The lines are each side's HP, and the dots are falls."));
        });
    }
}

fn rounds(ui: &Ui, replay: &Replay, scale: &Scale, track: Rect) {
    let (frames, colors) = (replay.frames(), theme::colors(ui));
    let count = frames[scale.last].round;
    let crowding = (count as f32 * LABEL_SPACING / track.width().max(1.0)).ceil().max(1.0);
    let step = (plot::round_step(crowding.into()) as usize).max(1);
    let mut free_from = f32::MIN;
    for before in (0..count).step_by(step) {
        let x = scale.x(frames.partition_point(|frame| frame.round <= before));
        ui.painter().vline(x, track.y_range(), (1.0, colors.line));
        let text =
            if replay.is_on_clock() { format!("{before} s") } else { (before + 1).to_string() };
        if x >= free_from {
            let (at, font) = (pos2(x, track.bottom() + 4.0), Text::Caption.font());
            free_from =
                ui.painter().text(at, Align2::CENTER_TOP, text, font, colors.muted).right() + 20.0;
        }
    }
}

/// A side's HP as a share of the most that it had, with a dot for each of its falls.
fn hp_line(ui: &Ui, screening: &Screening, scale: &Scale, team: Team) {
    let (replay, color) = (&screening.replay, team_color(ui, team));
    let most = screening.hp_totals.iter().map(|hp| hp[team as usize]).fold(1.0, f64::max);
    let point = |at: usize| {
        let share = (screening.hp_totals[at][team as usize] / most) as f32;
        pos2(scale.x(at), scale.rect.bottom() - share * scale.rect.height())
    };
    let step = scale.last / (scale.rect.width() as usize).max(1) + 1;
    let points: Vec<Pos2> = (0..scale.last).step_by(step).chain([scale.last]).map(point).collect();
    ui.painter().add(Shape::line(points, (1.5, color)));
    let mut free_from = f32::MIN;
    for at in screening.seating.falls.iter().copied() {
        if let Happening::Fell { actor, .. } = replay.frames()[at].happening
            && replay.cast()[actor].team == team
            && scale.x(at) >= free_from
        {
            ui.painter().circle(point(at), 2.5, theme::colors(ui).page, (1.5, color));
            free_from = scale.x(at) + 6.0;
        }
    }
}
