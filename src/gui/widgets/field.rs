//! The one control for a number or a formula.
//!
//! It works on the project's exact text, and asks for an edit only when the user has typed
//! something else or dragged it. Showing it or tabbing through it changes nothing.

mod count;
mod member;

use std::sync::Arc;

use egui::text::CCursorRange;
use egui::{
    Align, CursorIcon, IdMap, Key, Response, Role, Sense, Stroke, StrokeKind, TextStyle,
    TextWrapMode, Ui, UiBuilder, WidgetInfo, WidgetText, vec2,
};

pub use count::count_field;

use super::draft::Draft;
use super::{DraftEditor, Typing, list};
use crate::formula::Number;
use crate::gui::command::{Command, Commands};
use crate::gui::context::ViewContext;
use crate::gui::jobs::Outcome;
use crate::gui::theme::{self, CONTROL_HEIGHT, RADIUS};
use crate::gui::variant::mark;
use crate::project::model::Formula;
use crate::project::{Edit, Node, Place, Problem, typed_value};

/// How far the pointer moves for each step of a drag.
const POINTS_PER_STEP: f32 = 6.0;
pub(super) const PADDING: i8 = 7;

/// The edit that puts `text` at `place`.
pub(super) fn set(place: &Place, text: &str) -> Edit {
    Edit::Set { place: place.clone(), node: Node::text(text) }
}

/// Gives the edits for what was typed, pasted or dragged, or says why there are none.
pub type Writer = Arc<dyn Fn(&str) -> Outcome<Vec<Edit>> + Send + Sync>;

/// The command for the text of a control called `name`.
pub(super) fn written(writer: &Writer, name: &str, text: &str) -> Command {
    writer(text).map_or_else(
        |cause| Command::failed(format!("{name} wasn't changed: {cause}")),
        Command::Edits,
    )
}

/// An id for the next field known by `key`. One of egui's own would change when a message appears
/// above the field, which would end the typing.
fn steady_id(ui: &Ui, key: egui::Id) -> egui::Id {
    let pass = ui.ctx().cumulative_pass_nr();
    ui.data_mut(|data| {
        let (counted_in, counts) =
            data.get_temp_mut_or_default::<(u64, IdMap<u32>)>(egui::Id::NULL);
        if std::mem::replace(counted_in, pass) != pass {
            counts.clear();
        }
        key.with(*counts.entry(key).and_modify(|count| *count += 1).or_default())
    })
}

/// A number or a formula of the project. It fills the available width.
#[must_use]
pub struct Field<'a> {
    name: String,
    place: Place,
    text: &'a str,
    help: String,
    is_inherited: bool,
    writer: Option<Writer>,
    /// Whether its text is a formula of its place.
    is_formula: bool,
    hint: &'a str,
    takes_focus: bool,
}

impl<'a> Field<'a> {
    /// `name` is what screen readers and tests know it by, such as `Bite damage`.
    pub fn new(name: impl Into<String>, formula: &'a Formula) -> Self {
        Self::at(name, formula.place.clone(), &formula.text)
    }

    /// A field for the `text` that stands at `place`.
    pub fn at(name: impl Into<String>, place: Place, text: &'a str) -> Self {
        Self {
            name: name.into(),
            place,
            text,
            help: String::new(),
            is_inherited: false,
            writer: None,
            is_formula: true,
            hint: "",
            takes_focus: false,
        }
    }

    /// A field for a text that `writer` turns into edits, most of all at `place`.
    pub fn custom(name: impl Into<String>, place: Place, text: &'a str, writer: Writer) -> Self {
        Self { is_formula: false, ..Self::at(name, place, text).written_by(writer) }
    }

    /// Leaves its edits to `writer`, which also gets a pasted row or column whole.
    pub fn written_by(self, writer: Writer) -> Self {
        Self { writer: Some(writer), ..self }
    }

    /// What it shows while it is empty.
    pub fn hint(self, hint: &'a str) -> Self {
        Self { hint, ..self }
    }

    pub fn takes_focus(self, takes_focus: bool) -> Self {
        Self { takes_focus, ..self }
    }

    /// Makes edits go to `place`. If the value comes from elsewhere, it is shown as inherited.
    pub fn written_to(self, place: Place) -> Self {
        if place == self.place {
            return self;
        }
        Self { help: format!("Inherited from {}", self.place), place, is_inherited: true, ..self }
    }

    /// Returns whether it has the focus.
    pub fn show(self, ui: &mut Ui, cx: &ViewContext, out: &mut Commands) -> bool {
        if self.writer.is_none() && member::pick(ui, cx, (&self.name, &self.place, self.text), out)
        {
            return false;
        }
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), CONTROL_HEIGHT));
        let id = steady_id(ui, ui.scope_id().with(&self.place));
        super::spotlight::mark(ui, &self.place, rect);
        let mut ui = ui
            .new_child(UiBuilder::new().max_rect(rect).layout(egui::Layout::top_down(Align::Min)));
        // Tab can only hand the focus to a field that has said it wants it.
        let has_focus = ui.memory_mut(|memory| {
            memory.interested_in_focus(id, ui.layer_id());
            if self.takes_focus {
                memory.request_focus(id);
            }
            memory.has_focus(id)
        });
        if let Some(writer) = self.writer.as_ref().filter(|_| has_focus)
            && let Some(cells) = list::take_pasted(&ui)
        {
            super::draft::discard(ui.ctx());
            ui.memory_mut(|memory| memory.surrender_focus(id));
            out.push(written(writer, &self.name, &cells));
            return false;
        }
        if has_focus && ui.is_enabled() {
            self.show_typing(&mut ui, cx, id, out);
        } else {
            let problem = cx.live.problems().iter().find(|problem| problem.place == self.place);
            let response = ui.interact(rect, id, Sense::click_and_drag());
            self.paint(&ui, &response, problem);
            self.interact(&ui, cx, response, problem, out);
            mark::show(&ui, cx, &self.place, &self.name, rect, out);
        }
        has_focus
    }

    /// Numbers line up on the right, and formulas read from the left.
    fn align(&self) -> Align {
        if Stepper::new(self.text).is_some() { Align::Max } else { Align::Min }
    }

    fn show_typing(&self, ui: &mut Ui, cx: &ViewContext, id: egui::Id, out: &mut Commands) {
        let (place, name, writer) = (self.place.clone(), self.name.clone(), self.writer.clone());
        let finish = move |text: &str| match (&writer, typed_value(text)) {
            (Some(writer), _) => written(writer, &name, text),
            (None, Ok(value)) => Command::Edit(set(&place, &value)),
            (None, Err(cause)) => Command::failed(format!("{place} wasn't changed: {cause}")),
        };
        let mut draft = match Draft::take(ui.ctx()) {
            Some(draft) if draft.field == id && draft.original == self.text => {
                draft.finished_by(finish)
            }
            other => {
                out.extend(other.filter(|draft| draft.field != id).and_then(Draft::into_command));
                let mut state = egui::text_edit::TextEditState::default();
                state.cursor.set_char_range(Some(CCursorRange::select_all_str(self.text)));
                state.store(ui.ctx(), id);
                ui.scroll_to_rect(ui.max_rect(), None);
                Draft::new(id, self.text, finish)
            }
        };
        let is_formula = self.is_formula && !(self.writer.is_some() && list::is_list(&draft.text));
        let typing = if is_formula { Typing::Formula(&self.place) } else { Typing::Words(None) };
        DraftEditor { name: &self.name, typing, keeps_tab: false }.show(ui, cx, &mut draft);
        draft.keep(ui.ctx());
    }

    fn paint(&self, ui: &Ui, response: &Response, problem: Option<&Problem>) {
        let (rect, colors) = (response.rect, theme::colors(ui));
        let fill =
            if response.hovered() || response.dragged() { colors.hovered } else { colors.control };
        let edge = problem.map_or(Stroke::NONE, |problem| {
            Stroke::new(1.0, if problem.is_error() { colors.error } else { colors.warning })
        });
        ui.painter().rect(rect, RADIUS, fill, edge, StrokeKind::Inside);
        let inside = rect.shrink2(vec2(PADDING.into(), 0.0));
        let galley = WidgetText::from(if self.text.is_empty() { self.hint } else { self.text })
            .into_galley(ui, Some(TextWrapMode::Truncate), inside.width(), TextStyle::Body);
        let corner = egui::Align2([self.align(), Align::Center])
            .align_size_within_rect(galley.size(), inside)
            .min;
        ui.painter().galley(
            corner,
            galley,
            if self.is_inherited || self.text.is_empty() { colors.muted } else { colors.strong },
        );
    }

    fn interact(
        &self,
        ui: &Ui,
        cx: &ViewContext,
        response: Response,
        problem: Option<&Problem>,
        out: &mut Commands,
    ) {
        response.widget_info(|| WidgetInfo {
            current_text_value: Some(self.text.into()),
            ..WidgetInfo::labeled(Role::TextInput, ui.is_enabled(), &self.name)
        });
        // Escape takes the focus away before the field is drawn.
        if response.lost_focus() && ui.input(|input| input.key_pressed(Key::Escape)) {
            super::draft::discard(ui.ctx());
        }
        if response.clicked() {
            response.request_focus();
        }
        if response.drag_started() {
            ui.data_mut(|data| data.insert_temp(response.id, Stepper::new(self.text)));
        }
        if response.dragged()
            && let Some(Some(start)) = ui.data(|data| data.get_temp::<Option<Stepper>>(response.id))
            && let Some(moved) = response.total_drag_delta()
            && let Some(text) = start.moved_by((moved.x / POINTS_PER_STEP) as i64)
            && text != self.text
        {
            let edits =
                self.writer.as_ref().map_or(Ok(vec![set(&self.place, &text)]), |it| it(&text));
            out.extend(edits.ok().map(Command::Drag));
        }
        let is_number = self.align() == Align::Max;
        let cursor = if is_number { CursorIcon::ResizeHorizontal } else { CursorIcon::Text };
        response.on_hover_and_drag_cursor(cursor).on_hover_ui(|ui| {
            if !is_number && self.is_formula {
                ui.label(self.text);
                super::formula_value(ui, cx, &self.place, self.text);
            }
            if let Some(problem) = problem {
                super::message::problem(ui, problem, theme::Text::Body);
            }
            mark::explain(ui, cx, &self.place);
            if !self.help.is_empty() {
                ui.label(&self.help);
            }
            ui.label(theme::Text::Caption.of(self.place.to_string()));
        });
    }
}

/// A plain number after `steps` of its last digit.
pub(super) fn stepped(text: &str, steps: i64) -> Option<String> {
    Stepper::new(text)?.moved_by(steps)
}

/// A plain number, and how a drag changes it: by its last digit, keeping any percent sign.
#[derive(Clone)]
struct Stepper {
    start: Number,
    places: usize,
    suffix: &'static str,
}

impl Stepper {
    fn new(text: &str) -> Option<Self> {
        let (digits, suffix) = text.strip_suffix('%').map_or((text, ""), |digits| (digits, "%"));
        let unsigned = digits.strip_prefix('-').unwrap_or(digits);
        if !unsigned.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.') {
            return None;
        }
        let places = digits.split_once('.').map_or(0, |(_, decimals)| decimals.len());
        Some(Self { start: digits.parse().ok()?, places, suffix })
    }

    /// A drag stops at 0, since few numbers make sense below it. Those that do can be typed.
    fn moved_by(&self, steps: i64) -> Option<String> {
        let change =
            Number::ratio(steps, 10_i64.checked_pow(self.places.try_into().ok()?)?).ok()?;
        let (value, zero) = (self.start.plus(&change).ok()?, Number::from(0));
        let value = if self.start < zero { value } else { value.max(zero) };
        // Trailing zeros stay, so that the next drag steps the same digit.
        let text = value.to_decimal(self.places);
        let (whole, decimals) = text.split_once('.').unwrap_or((&text, ""));
        let point = if self.places > 0 { "." } else { "" };
        Some(format!("{whole}{point}{decimals:0<places$}{}", self.suffix, places = self.places))
    }
}

/// Has typing replace the number in a plain text field, as it does in a [`Field`].
pub fn select_on_focus(ui: &Ui, field: &Response, text: &str) {
    let id = field.id.with("selects");
    let is_due = field.gained_focus() || ui.data_mut(|data| data.remove_temp::<bool>(id)).is_some();
    if !is_due || field.changed() {
        return;
    }
    // Until the button is let go, the field keeps moving its cursor to the pointer.
    if ui.input(|input| input.pointer.any_down()) {
        ui.data_mut(|data| data.insert_temp(id, true));
    } else if let Some(mut state) = egui::TextEdit::load_state(ui.ctx(), field.id) {
        state.cursor.set_char_range(Some(CCursorRange::select_all_str(text)));
        state.store(ui.ctx(), field.id);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_drag_steps_the_last_digit_exactly() {
        for (text, steps, expected) in [
            ("7", 3, Some("10")),
            ("7", -30, Some("0")),
            ("-2", -1, Some("-3")),
            ("1.15", 5, Some("1.20")),
            ("40%", -1, Some("39%")),
            ("9007199254740993", 2, Some("9007199254740995")),
            ("1/3", 1, None),
            ("level + 1", 1, None),
        ] {
            assert_eq!(stepped(text, steps).as_deref(), expected, "{text}");
        }
    }
}
