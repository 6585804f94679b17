//! Typing a formula: room for it, completion, its mistake at its place, and its value.

mod complete;
mod verdict;

use std::ops::Range;

use egui::text::{LayoutJob, TextFormat};
use egui::{
    Align, Align2, Area, CompletionPopup, Frame, Id, LayerId, Margin, Order, Rect, RectAlign,
    Stroke, TextBuffer, TextEdit, Ui, UiBuilder, vec2,
};

use super::draft::Draft;
use super::field::PADDING;
use super::message;
use crate::formula::Number;
use crate::gui::context::ViewContext;
use crate::gui::theme::{self, GAP, RADIUS, Text};
use crate::project::{Place, typed_value};
use verdict::Verdict;

/// The widths between which a formula's editor grows with its text. Past that, the text wraps.
const ROOM: (f32, f32) = (340.0, 620.0);

/// What is being typed.
#[derive(Clone, Copy)]
pub enum Typing<'a> {
    /// A number or a formula for this place.
    Formula(&'a Place),
    /// Words, with a note on what they will do.
    Words(Option<&'a str>),
}

/// The control in which a draft is typed. It covers its `Ui`, and its neighbours too if need be.
pub struct DraftEditor<'a> {
    pub name: &'a str,
    pub typing: Typing<'a>,
    /// Whether Tab is left to the caller, and doesn't move the focus.
    pub keeps_tab: bool,
}

impl DraftEditor<'_> {
    pub fn show(self, ui: &mut Ui, cx: &ViewContext, draft: &mut Draft) {
        let (id, colors, before) = (draft.field, theme::colors(ui), draft.text.clone());
        let (verdict, note, is_formula) = match self.typing {
            Typing::Formula(place) => {
                (Verdict::of(ui, cx, "typing", place, &before, draft.is_changed()), None, true)
            }
            Typing::Words(note) => (Verdict::default(), note, false),
        };
        let is_number = (is_formula || !before.is_empty()) && is_number_so_far(&before);
        let mut ui = room(ui, id, &before, is_formula && !is_number);
        let rect = ui.max_rect();
        let mut layouter = |ui: &Ui, text: &dyn TextBuffer, _: f32| {
            let span = verdict.span.clone().filter(|_| text.as_str() == before);
            let mut job = underlined(ui, text.as_str(), span);
            job.wrap.max_width = rect.width() - 2.0 * f32::from(PADDING);
            ui.painter().layout_job(job)
        };
        let frame = (Frame::new().fill(colors.page).stroke((1.0, colors.accent)))
            .corner_radius(RADIUS)
            .inner_margin(Margin::symmetric(PADDING - 1, 2));
        let original = draft.original.clone();
        let editor = TextEdit::singleline(&mut draft.text)
            .frame(frame)
            .align(if is_number { Align2::RIGHT_CENTER } else { Align2::LEFT_CENTER })
            .desired_width(rect.width())
            .min_size(rect.size())
            .lock_focus(self.keeps_tab)
            .layouter(&mut layouter);
        let shown = (CompletionPopup::new(id).align(RectAlign::BOTTOM_START))
            .word_boundary(|c| !complete::is_name_part(c))
            .show(&mut ui, editor, |query| {
                // Tab must pass through a field in which nothing has been typed.
                let Typing::Formula(place) = self.typing else { return Vec::new() };
                if query.text == original {
                    return Vec::new();
                }
                let ahead: String = query.text.chars().take(query.word_range.start.0).collect();
                complete::suggestions(cx.project, place, &ahead, query.word)
            });
        let response = shown.text_edit.response.response.accessible_name(self.name);
        if draft.text != before {
            ui.ctx().request_repaint();
        }
        if shown.is_open || !ui.is_rect_visible(response.rect) {
            return;
        }
        let cursor = shown.text_edit.cursor_range.map_or(0, |range| range.primary.index.0);
        let ahead: String = draft.text.chars().take(cursor).collect();
        let call = complete::open_call(&ahead).filter(|_| is_formula);
        if verdict.is_silent() && call.is_none() && note.is_none() {
            return;
        }
        card(&ui, id, response.rect, |ui| {
            verdict.show(ui);
            if let Some(note) = note {
                ui.label(note);
            }
            if let Some(function) = call {
                ui.label(function.usage());
                message::show(ui, function.help(), Text::Caption, colors.muted);
            }
        });
    }
}

/// Says what the project's formula at `place` comes to, as in a tooltip.
pub fn formula_value(ui: &mut Ui, cx: &ViewContext, place: &Place, text: &str) {
    Verdict { problem: None, ..Verdict::of(ui, cx, "pointing", place, text, false) }.show(ui);
}

fn is_number_so_far(text: &str) -> bool {
    text.chars().all(|c| c.is_ascii_digit() || "+-.,%".contains(c))
        || typed_value(text).is_ok_and(|value| value.parse::<Number>().is_ok())
}

/// A `Ui` in which `text` fits. One that outgrows its field floats over the page.
fn room(ui: &mut Ui, id: Id, text: &str, is_formula: bool) -> Ui {
    let (field, window) = (ui.max_rect(), ui.ctx().content_rect().shrink(GAP));
    let galley = ui.painter().layout_no_wrap(text.into(), Text::Body.font(), Default::default());
    let needed = galley.size().x + 2.0 * f32::from(PADDING) + 2.0;
    let width = if is_formula { (needed + 4.0 * GAP).max(ROOM.0) } else { needed };
    let builder = UiBuilder::new().layout(egui::Layout::top_down(Align::Min));
    if width <= field.width() || !ui.is_rect_visible(field) {
        return ui.new_child(builder.max_rect(field));
    }
    let width = width.min(ROOM.1).max(field.width());
    let corner = egui::pos2(field.left().min(window.right() - width), field.top());
    let rect = Rect::from_min_size(corner, vec2(width, field.height()));
    let mut ui = ui.new_child(builder.max_rect(rect).layer_id(LayerId::new(Order::Tooltip, id)));
    ui.set_clip_rect(window);
    ui
}

pub fn underlined(ui: &Ui, text: &str, span: Option<Range<usize>>) -> LayoutJob {
    let colors = theme::colors(ui);
    let plain = TextFormat::simple(Text::Body.font(), colors.strong);
    let wrong = TextFormat {
        color: colors.error,
        underline: Stroke::new(1.5, colors.error),
        ..plain.clone()
    };
    let span = span.filter(|span| text.get(span.clone()).is_some()).unwrap_or(0..0);
    let mut job = LayoutJob { keep_trailing_whitespace: true, ..Default::default() };
    job.append(&text[..span.start], 0.0, plain.clone());
    job.append(&text[span.clone()], 0.0, wrong);
    job.append(&text[span.end..], 0.0, plain);
    job
}

/// A note under the editor, or over it at the foot of the window. Clicks pass through it.
fn card(ui: &Ui, id: Id, editor: Rect, contents: impl FnOnce(&mut Ui)) {
    let (pivot, corner) = if editor.bottom() + 110.0 < ui.ctx().content_rect().bottom() {
        (Align2::LEFT_TOP, editor.left_bottom() + vec2(0.0, 3.0))
    } else {
        (Align2::LEFT_BOTTOM, editor.left_top() - vec2(0.0, 3.0))
    };
    let area = Area::new(id.with("card")).order(Order::Tooltip).interactable(false).fade_in(false);
    area.pivot(pivot).fixed_pos(corner).show(ui.ctx(), |ui| {
        Frame::popup(ui.style()).show(ui, |ui| {
            ui.set_width(editor.width().clamp(ROOM.0, ROOM.1) - 14.0);
            contents(ui);
        });
    });
}

impl Verdict {
    fn is_silent(&self) -> bool {
        self.problem.is_none() && self.value.is_none()
    }

    fn show(&self, ui: &mut Ui) {
        let colors = theme::colors(ui);
        if let Some(problem) = &self.problem {
            let label = message::problem(ui, problem, Text::Body);
            super::describe(label, "Formula's problem", problem.message.clone());
        }
        if let Some(value) = &self.value {
            super::reading(ui, "Formula's value", Text::Body.of(value).color(colors.strong));
        }
    }
}
