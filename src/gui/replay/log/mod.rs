//! Every frame as a line of text, with a filter and a search. Only the lines in view are laid out.

mod filter;

use egui::{
    Align, Align2, Frame, Key, Label, Layout, Margin, Rect, Response, Role, ScrollArea, Sense,
    TextEdit, Ui, Vec2, WidgetInfo, pos2, vec2,
};

use super::cursor::Cursor;
use super::{line, paint_line};
use crate::gui::theme::{self, CONTROL_HEIGHT, GAP, PANEL_MARGIN, Text};
use crate::gui::widgets::emblem;
use crate::gui::widgets::sides::side_color;
use crate::gui::widgets::{self, Icon, format};
use crate::replay::{Happening, Replay};
use filter::{Filter, Kind, LogRow};

const ROW_HEIGHT: f32 = CONTROL_HEIGHT;
/// The width of the column that says when.
const MOMENT_WIDTH: f32 = 58.0;

#[derive(Default)]
pub struct Log {
    filter: Filter,
    /// The lines that pass, with the replay and the filter that they were picked from.
    listed: Option<(Replay, Filter)>,
    rows: Vec<LogRow>,
    /// How many of those are frames.
    matches: usize,
    /// The frame that was last brought into view. Until the cursor moves, scrolling is free.
    followed: Option<usize>,
    /// How far the list is scrolled.
    top: f32,
}

impl Log {
    pub fn show(&mut self, ui: &mut Ui, replay: &Replay, cursor: &mut Cursor) {
        let margin = Margin::symmetric(PANEL_MARGIN, GAP as i8);
        Frame::new().inner_margin(margin).show(ui, |ui| self.controls(ui, replay, cursor));
        ui.add_space(-ui.spacing().item_spacing.y);
        if self.rows.is_empty() {
            return widgets::empty_state(
                ui,
                "Nothing matches",
                "Try fewer words, or clear the filter.",
            );
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut area = ScrollArea::vertical().id_salt("log").auto_shrink(false);
        let height = ui.available_height();
        if self.followed.replace(cursor.frame()) != Some(cursor.frame()) {
            let top =
                self.rows.partition_point(|row| row.frame < cursor.frame()) as f32 * ROW_HEIGHT;
            let margin = (height / 4.0).min(3.0 * ROW_HEIGHT);
            let offset = self.top.max(top + ROW_HEIGHT + margin - height).min(top - margin);
            let furthest = self.rows.len() as f32 * ROW_HEIGHT - height;
            area = area.vertical_scroll_offset(offset.min(furthest).max(0.0));
        }
        let shown = area.show_rows(ui, ROW_HEIGHT, self.rows.len(), |ui, range| {
            for position in range {
                let LogRow { frame: at, note } = self.rows[position];
                // The first whole line in view always says when.
                let is_on_top =
                    (0.0..ROW_HEIGHT).contains(&(ui.cursor().top() - ui.clip_rect().top()));
                let above = position
                    .checked_sub(1)
                    .filter(|_| !is_on_top)
                    .map(|above| self.rows[above].frame);
                let is_clicked = match note {
                    Some(note) => note_row(ui, &replay.notes()[note].text, at == cursor.frame()),
                    None => row(ui, replay, at, above, cursor.frame()),
                };
                if is_clicked {
                    cursor.seek(ui.ctx(), replay, at);
                    self.followed = Some(at);
                }
            }
        });
        self.top = shown.state.clamped_offset().y;
    }

    fn controls(&mut self, ui: &mut Ui, replay: &Replay, cursor: &mut Cursor) {
        ui.spacing_mut().item_spacing = Vec2::splat(6.0);
        ui.horizontal(|ui| {
            let width = (ui.available_width() - 6.0) / 2.0;
            let cast = replay.cast().iter().enumerate().map(|(at, it)| (Some(at), it.name.clone()));
            let actors: Vec<_> = [(None, "Everyone".to_owned())].into_iter().chain(cast).collect();
            widgets::picker(ui, "Actor in the log", width, &mut self.filter.actor, &actors);
            let kinds = Kind::NAMED.map(|(kind, name)| (kind, name.to_owned()));
            widgets::picker(ui, "Kind of event", width, &mut self.filter.kind, &kinds);
        });
        let size = vec2(ui.available_width(), CONTROL_HEIGHT);
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            let field = (TextEdit::singleline(&mut self.filter.search).id_salt("search"))
                .hint_text("Search the log")
                .margin(vec2(7.0, 2.0))
                .align(Align2::LEFT_CENTER);
            let field = ui
                .add_sized([(size.x - 6.0) / 2.0, size.y], field)
                .accessible_name("Search the log");
            self.refresh(replay);
            if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
                let later = self.rows.partition_point(|row| row.frame <= cursor.frame());
                if let Some(next) = self.rows.get(later).or(self.rows.first()) {
                    cursor.seek(ui.ctx(), replay, next.frame);
                }
                field.request_focus();
            }
            let all = format::counted(replay.frames().len() as u64, "frame");
            let count = if self.filter.is_on() {
                format!("{} of {all}", format::count(self.matches as u64))
            } else {
                all
            };
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if self.filter.is_on()
                    && widgets::icon_button(ui, Icon::Close, "Clear the filter").clicked()
                {
                    self.filter = Filter::default();
                    self.refresh(replay);
                }
                let label = ui.add(Label::new(Text::Caption.of(&count)).truncate());
                widgets::describe(label, "Matches", count);
            });
        });
    }

    /// Picks the lines again, but only if the replay, its notes or the filter have changed.
    fn refresh(&mut self, replay: &Replay) {
        let is_fresh = self.listed.as_ref().is_some_and(|(listed, filter)| {
            listed.is_same_recording(replay)
                && listed.notes() == replay.notes()
                && *filter == self.filter
        });
        if !is_fresh {
            self.filter.actor.take_if(|actor| *actor >= replay.cast().len());
            self.rows = self.filter.rows(replay);
            self.matches = self.rows.iter().filter(|row| row.note.is_none()).count();
            (self.listed, self.followed) = (Some((replay.clone(), self.filter.clone())), None);
        }
    }
}

/// Makes room for a line, and paints what is behind it.
fn begin_row(ui: &mut Ui, name: &str, is_current: bool) -> (Rect, Response) {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::CLICK);
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_current, name));
    if is_current || response.hovered() {
        let colors = theme::colors(ui);
        ui.painter().rect_filled(
            rect,
            0,
            if is_current { colors.selected } else { colors.control },
        );
    }
    (rect, response)
}

/// Draws a note's line, and returns whether it was clicked.
fn note_row(ui: &mut Ui, text: &str, is_current: bool) -> bool {
    let (rect, response) = begin_row(ui, &format!("Note: {text}"), is_current);
    let (ink, margin) = (theme::colors(ui).warning, f32::from(PANEL_MARGIN));
    let start = pos2(rect.left() + margin + MOMENT_WIDTH + GAP, rect.center().y);
    Icon::Mark.paint(ui.painter(), start + vec2(8.0, 0.0), ink);
    let start = start + vec2(16.0 + GAP, 0.0);
    let words =
        line(ui, &super::notes::one_line(text), Text::Body, rect.right() - margin - start.x);
    let is_cut = words.elided;
    paint_line(ui, start, words, ink);
    if is_cut { response.on_hover_text(text) } else { response }.clicked()
}

/// Draws a frame's line, and returns whether it was clicked.
fn row(ui: &mut Ui, replay: &Replay, at: usize, above: Option<usize>, current: usize) -> bool {
    let (frame, colors) = (&replay.frames()[at], theme::colors(ui));
    let (rect, response) = begin_row(ui, &frame.text, at == current);
    let inside = rect.shrink2(vec2(PANEL_MARGIN.into(), 0.0));
    let (y, moment) = (rect.center().y, super::moment(replay, frame));
    if above.is_none_or(|above| super::moment(replay, &replay.frames()[above]) != moment) {
        if above.is_some() && !replay.is_on_clock() {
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
        emblem::paint_actor(ui.painter(), picture, replay, actor, side_color(ui, member.team));
    }
    let ink = match happening {
        Happening::Faulted => colors.error,
        Happening::Forked => colors.accent,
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
