//! A row for each actor: when it stands, acts, falls and changes phase. Only those in view are drawn.

use egui::{Rect, ScrollArea, Sense, Ui, Vec2, pos2, vec2};

use super::{Sheet, marks};
use crate::gui::replay::cursor::Cursor;
use crate::gui::replay::{line, paint_line};
use crate::gui::theme::{self, GAP, Text};
use crate::gui::widgets::emblem;
use crate::gui::widgets::sides::side_color;
use crate::gui::widgets::{self, format};
use crate::replay::view::tracks::Lane;

pub const HEIGHT: f32 = 15.0;

#[derive(Default)]
pub struct Lanes {
    /// The frame whose lane was last brought into view. Until the cursor moves, scrolling is free.
    followed: Option<usize>,
    offset: f32,
}

impl Lanes {
    pub fn show(&mut self, ui: &mut Ui, sheet: &Sheet, rows: usize, cursor: &mut Cursor) {
        let (lanes, height) = (&sheet.tracks.lanes, rows as f32 * HEIGHT);
        let happening = &sheet.replay.frames()[sheet.at].happening;
        let actor = happening.agent().or(happening.targets().first().copied());
        let active = actor.map(|actor| sheet.tracks.lane_of[actor]);
        let mut area = ScrollArea::vertical().id_salt("lanes").auto_shrink([false, true]);
        // Following a drag or a running battle would only make the rows flicker.
        let is_still = !cursor.is_playing() && !ui.input(|input| input.pointer.any_down());
        if self.followed.replace(sheet.at) != Some(sheet.at)
            && let Some(top) = active.filter(|_| is_still).map(|lane| lane as f32 * HEIGHT)
        {
            area = area.vertical_scroll_offset(self.offset.max(top + HEIGHT - height).min(top));
        }
        let area = area.min_scrolled_height(height).max_height(height);
        let shown = area.show_rows(ui, HEIGHT, lanes.len(), |ui, rows| {
            for index in rows {
                row(ui, sheet, &lanes[index], active == Some(index), cursor);
            }
        });
        self.offset = shown.state.clamped_offset().y;
    }
}

fn row(ui: &mut Ui, sheet: &Sheet, lane: &Lane, is_active: bool, cursor: &mut Cursor) {
    let (colors, scale) = (theme::colors(ui), sheet.scale);
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::hover());
    let (member, track) = (&sheet.replay.cast()[lane.actor], sheet.track(rect));
    let (color, y, painter) = (side_color(ui, member.team), rect.center().y, ui.painter());
    painter.rect_filled(track, 0, if is_active { colors.control } else { colors.page });
    let picture = Rect::from_min_size(pos2(rect.left(), y - 6.5), Vec2::splat(13.0));
    emblem::paint_actor(painter, picture, sheet.replay, lane.actor, color);
    let x = picture.right() + GAP / 2.0;
    let name = line(ui, &lane.name, Text::Caption, track.left() - x - GAP / 2.0);
    paint_line(ui, pos2(x, y), name, if is_active { colors.strong } else { colors.muted });

    let (mut stands, least) = (&lane.stands[..], scale.frames_in(2.0));
    stands = &stands[stands.partition_point(|it| it.end <= scale.from)..];
    while let [stretch, ..] = stands
        && stretch.start <= scale.to
    {
        let end = stretch.end.max(stretch.start + least);
        let span = scale.x(stretch.start)..=scale.x(end);
        painter.hline(span, y, (3.0, color.gamma_multiply(0.22)));
        stands = &stands[stands.partition_point(|next| next.end <= end).max(1)..];
    }
    for (frames, color) in [(&lane.actions, color), (&lane.lost_turns, colors.faint)] {
        for at in scale.spaced(frames, 3.0) {
            painter.rect_filled(
                Rect::from_center_size(pos2(scale.x(at), y), vec2(2.0, 7.0)),
                0,
                color,
            );
        }
    }
    for at in scale.spaced(&lane.falls, 8.0) {
        marks::fall(ui, pos2(scale.x(at), y), colors.strong);
    }
    for at in scale.spaced(&lane.phases, 8.0) {
        marks::phase(ui, pos2(scale.x(at), y));
    }

    let id = ui.scope_id().with(("lane", lane.actor));
    let response = ui.interact(track, id, Sense::CLICK | Sense::DRAG);
    let marked = [&lane.falls[..], &lane.phases, &lane.actions, &lane.lost_turns];
    let counts = [(&lane.actions, "action"), (&lane.falls, "fall"), (&lane.phases, "phase")];
    let words = counts.map(|(frames, noun)| format::counted(frames.len() as u64, noun)).join(", ");
    let response = widgets::describe(response, &format!("Lane of {}", lane.name), words);
    sheet.scrub(ui, response, &marked, cursor);
}
