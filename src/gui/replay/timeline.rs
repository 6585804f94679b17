//! The whole battle from left to right: its plots and each actor's lane, all on one cursor.

mod chance;
mod lanes;
mod marks;
mod plots;
mod scale;
mod zoom;

use egui::{
    Align, Button, CursorIcon, Layout, Rangef, Rect, Response, Role, Sense, Shape, Ui, UiBuilder,
};
use egui::{WidgetInfo, pos2, vec2};

use super::cursor::Cursor;
use super::transport;
use crate::gui::jobs::{Jobs, Outcome};
use crate::gui::loaded_replay::LoadedReplay;
use crate::gui::theme::{self, RADIUS, Text};
use crate::gui::widgets::{self, Icon};
use crate::replay::view::percent;
use crate::replay::view::tracks::Tracks;
use crate::replay::{Replay, WinChances};
use scale::Scale;

const LEGEND_WIDTH: f32 = 132.0;
/// The rounds' numbers, and under them the pins, which would otherwise hide them.
const RULER_HEIGHT: f32 = 18.0 + marks::PIN_SIZE;
/// The space between the edge of a track and its first or last frame.
const INSET: f32 = 10.0;
/// How near to a mark a click has to be, to go to its frame.
const REACH: f32 = 4.0;
const PAN_BAR_HEIGHT: f32 = 8.0;

#[derive(Default)]
pub struct Timeline {
    chance: chance::Chance,
    lanes: lanes::Lanes,
    hides_lanes: bool,
    zoom: zoom::Zoom,
}

/// What every row is drawn from.
struct Sheet<'a> {
    replay: &'a Replay,
    tracks: &'a Tracks,
    scale: Scale,
    at: usize,
}

impl Timeline {
    /// Draws the transport, and the timeline under it.
    pub fn show(&mut self, ui: &mut Ui, jobs: &Jobs, loaded: &LoadedReplay, cursor: &mut Cursor) {
        let (replay, colors) = (&*loaded.replay, theme::colors(ui));
        let chances = self.chance.of(jobs, &loaded.replay);
        transport::show(ui, replay, cursor, |ui, cursor| {
            turning_point(ui, replay, chances, cursor)
        });
        ui.spacing_mut().item_spacing.y = 0.0;

        // A taller window gives the plots and the lanes a share of what it adds.
        let spare = (ui.ctx().content_rect().height() - 720.0).max(0.0);
        let plot_height = (32.0 + spare * 0.06).min(64.0).floor();
        let size = vec2(ui.available_width(), RULER_HEIGHT + 2.0 * (plot_height + 2.0));
        let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
        let span = Rangef::new(rect.left() + LEGEND_WIDTH + INSET, rect.right() - INSET);
        let last = replay.frames().len() - 1;
        let scale = self.zoom.scale(span, last, cursor.frame());
        let sheet = Sheet { replay, tracks: &loaded.view.tracks, scale, at: cursor.frame() };
        let (ruler, below) = rect.split_top_bottom_at_y(rect.top() + RULER_HEIGHT);
        let rows = <[Rect; 2]>::from(below.split_top_bottom_at_fraction(0.5));
        let rows = rows.map(|row| row.with_max_y(row.bottom() - 2.0));
        for row in rows {
            ui.painter().rect_filled(sheet.track(row), RADIUS, colors.page);
        }
        if let Some(range) =
            cursor.looped.filter(|[from, to]| *from <= scale.to && scale.from <= *to)
        {
            let [left, right] = range.map(|at| scale.x(at));
            let band = Rect::from_x_y_ranges(left..=right, below.y_range());
            ui.painter().rect_filled(band, 0, colors.accent.gamma_multiply(0.16));
        }
        let (numbers, pins) = ruler.split_top_bottom_at_y(ruler.bottom() - marks::PIN_SIZE);
        marks::rounds(ui, &sheet, numbers, &[pins, rows[0], rows[1]]);
        plots::hp(ui, &sheet, rows[0]);
        plots::chance(ui, &sheet, rows[1], chances);

        let id = ui.scope_id().with("scrubber");
        let response = ui.interact(sheet.track(rect), id, Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Slider, true, "Timeline"));
        sheet.scrub(ui, response, &[], cursor);
        let turning = chances.and_then(|chances| Some(chances.as_ref().ok()?.turning_point?.frame));
        marks::pins(ui, &sheet, pins, turning, cursor);

        self.zoom.follow_wheel(ui, sheet.track(rect), scale, last);
        self.controls(ui, ruler.with_max_x(span.min - INSET), &sheet, cursor);
        if !self.hides_lanes {
            self.lanes.show(ui, &sheet, 5 + (spare * 0.25 / lanes::HEIGHT) as usize, cursor);
        }
        sheet.playhead(ui, Rangef::new(below.top(), ui.cursor().top().max(below.bottom())));
        // It lies in the panel's margin, so that zooming moves nothing else.
        let bar = Rect::from_x_y_ranges(
            span,
            ui.cursor().top() + 1.0..=ui.cursor().top() + 1.0 + PAN_BAR_HEIGHT,
        );
        self.zoom.show_bar(ui, bar, scale, last);
    }

    /// The buttons that zoom, loop, and fold the lanes away.
    fn controls(&mut self, ui: &mut Ui, room: Rect, sheet: &Sheet, cursor: &mut Cursor) {
        let mut ui = ui.new_child(
            UiBuilder::new().max_rect(room).layout(Layout::left_to_right(Align::Center)),
        );
        ui.spacing_mut().item_spacing.x = 0.0;
        let (icon, name) = if self.hides_lanes {
            (Icon::Collapsed, "Show the lanes")
        } else {
            (Icon::Expanded, "Hide the lanes")
        };
        self.hides_lanes ^= widgets::icon_button(&mut ui, icon, name).clicked();
        for (icon, name, factor) in [(Icon::Subtract, "Zoom out", 0.5), (Icon::Add, "Zoom in", 2.0)]
        {
            if widgets::icon_button(&mut ui, icon, name)
                .on_hover_text(Text::Caption.of("Or scroll over the plots"))
                .clicked()
            {
                self.zoom.magnify(factor, sheet.at, sheet.replay.frames().len() - 1);
                ui.ctx().request_repaint();
            }
        }
        let name = if cursor.looped.is_some() { "Stop looping" } else { "Loop what is in view" };
        let button = widgets::icon_button(&mut ui, Icon::Loop, name);
        if cursor.looped.is_some() {
            Icon::Loop.paint(ui.painter(), button.rect.center(), theme::colors(&ui).accent);
        }
        if button.on_hover_text(Text::Caption.of("Or drag over the timeline with Shift")).clicked()
        {
            let in_view = [sheet.scale.from, sheet.scale.to];
            cursor.looped = cursor.looped.xor(Some(in_view));
        }
    }
}

fn turning_point(
    ui: &mut Ui,
    replay: &Replay,
    chances: Option<&Outcome<WinChances>>,
    cursor: &mut Cursor,
) {
    let turn = match chances {
        None => Err("The chance of winning is being worked out."),
        Some(Err(_)) => Err("The chance of winning isn't known."),
        Some(Ok(_)) if replay.outcome().is_none() => Err("This battle has no outcome."),
        Some(Ok(chances)) => chances.turning_point.ok_or("The outcome was never in doubt."),
    };
    let button = ui.add_enabled(turn.is_ok(), Button::new("Turning point"));
    match turn {
        Err(reason) => drop(button.on_disabled_hover_text(reason)),
        Ok(turn) => {
            let [before, after] = [turn.before, turn.after].map(percent);
            let text = &replay.frames()[turn.frame].text;
            let help = format!("{text}\nThe chance of winning goes from {before} to {after}.");
            if button.on_hover_text(help).clicked() {
                cursor.seek(ui.ctx(), replay, turn.frame);
            }
        }
    }
}

impl Sheet<'_> {
    /// The part of a row that is right of its legend.
    fn track(&self, row: Rect) -> Rect {
        Rect::from_x_y_ranges(self.scale.span.expand(INSET), row.y_range())
    }

    /// Moves the cursor to the pointer, or to the nearest frame of `marked` within reach.
    fn scrub(&self, ui: &Ui, response: Response, marked: &[&[usize]], cursor: &mut Cursor) {
        let frame_at = |x: f32| {
            let (frame, distance) = (self.scale.frame(x), |at| (self.scale.x(at) - x).abs());
            let nearest = |frames: &&[usize]| {
                let next = frames.partition_point(|&at| at < frame);
                let around = frames[next.saturating_sub(1)..].iter().copied().take(2);
                let near = around.filter(|&at| distance(at) <= REACH);
                near.min_by(|&a, &b| distance(a).total_cmp(&distance(b)))
            };
            marked.iter().find_map(nearest).unwrap_or(frame)
        };
        if let Some(pointer) = response.interact_pointer_pos() {
            let (has_shift, origin) =
                ui.input(|input| (input.modifiers.shift, input.pointer.press_origin()));
            if !has_shift {
                cursor.seek(ui.ctx(), self.replay, frame_at(pointer.x));
            } else if let Some([one, other]) = origin.map(|it| [it.x, pointer.x].map(frame_at)) {
                cursor.looped = (one != other).then_some([one.min(other), one.max(other)]);
            }
        } else if let Some(pointer) = response.hover_pos() {
            let at = frame_at(pointer.x);
            let stroke = (1.0, theme::colors(ui).faint);
            ui.painter().vline(self.scale.x(at), response.rect.y_range(), stroke);
            response.on_hover_cursor(CursorIcon::ResizeHorizontal).on_hover_ui_at_pointer(|ui| {
                let frame = &self.replay.frames()[at];
                ui.label(Text::Caption.of(super::moment(self.replay, frame)));
                ui.label(&frame.text);
            });
        }
    }

    fn playhead(&self, ui: &Ui, height: Rangef) {
        let (colors, painter) = (theme::colors(ui), ui.painter());
        for at in self.scale.spaced(&self.tracks.forks, REACH) {
            let ends = [height.min, height.max].map(|y| pos2(self.scale.x(at), y));
            painter.extend(Shape::dashed_line(&ends, (1.0, colors.success), 3.0, 3.0));
        }
        if !self.scale.shows(self.at) {
            return;
        }
        let x = self.scale.x(self.at);
        painter.vline(x, height, (1.0, colors.strong));
        let handle = [(-4.0, -2.0), (4.0, -2.0), (0.0, 4.0)];
        let handle = handle.map(|(dx, dy)| pos2(x + dx, height.min + dy));
        painter.add(Shape::convex_polygon(handle.into(), colors.strong, egui::Stroke::NONE));
    }
}
