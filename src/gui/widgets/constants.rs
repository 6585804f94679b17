//! The constants and the numbers that a part of the project reads, editable where they matter.

use std::sync::Arc;

use egui::{Align, Layout, Ui, vec2};

use super::Field;
use crate::formula::{self, Expr, Number, Span, Syntax};
use crate::gui::command::Commands;
use crate::gui::context::ViewContext;
use crate::gui::theme::{CONTROL_HEIGHT, GAP, Text};
use crate::project::model::Formula;
use crate::project::{Edit, Id, Kind, Place, Project, typed_value};

/// A field for each constant that the formulas at or under `place` read. With none, it takes no room.
pub fn constants_read_by(ui: &mut Ui, cx: &ViewContext, place: &Place, out: &mut Commands) {
    let constants = constants_in(cx.project, [place]);
    if !constants.is_empty() {
        super::section(ui, "Constants that it reads");
        ui.horizontal_wrapped(|ui| constant_fields(ui, cx, &constants, out));
    }
}

/// Each constant's id and its field, for a row that wraps.
pub fn constant_fields(ui: &mut Ui, cx: &ViewContext, ids: &[&Id], out: &mut Commands) {
    for (id, constant) in ids.iter().filter_map(|id| cx.model.constants.get_key_value(id)) {
        let caption = Text::Caption.font();
        let text = ui.painter().layout_no_wrap(id.to_string(), caption, Default::default());
        let field = (24.0 + 7.0 * constant.value.text.chars().count() as f32).clamp(48.0, 160.0);
        let size = vec2(text.size().x.ceil() + GAP + field, CONTROL_HEIGHT);
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            let label = ui.label(Text::Caption.of(&**id));
            let description = cx.live.description(&constant.place);
            if !description.is_empty() {
                label.on_hover_text(description);
            }
            Field::new(format!("Constant {id}"), &constant.value).show(ui, cx, out);
        });
    }
}

/// The constants that are read under `places`: directly, or through derived stats, routines and
/// other constants.
pub fn constants_in<'a, 'p>(
    project: &'a Project,
    places: impl IntoIterator<Item = &'p Place>,
) -> Vec<&'a Id> {
    let places = Vec::from_iter(places.into_iter().cloned());
    let named = project.named_from(&places, &[Kind::Constant, Kind::Derived, Kind::Routine]);
    let constants = named.iter().filter(|(kind, _)| *kind == Kind::Constant);
    constants.filter_map(|(_, id)| Some(project.model().constants.get_key_value(id)?.0)).collect()
}

/// Whether `name` is one of a formula's words.
pub fn mentions(formula: &Formula, name: &str) -> bool {
    formula
        .text
        .split(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .any(|word| word == name)
}

/// One number in a formula, or in a constant that it names.
#[derive(Clone)]
pub struct Knob {
    /// The formula whose text holds it.
    pub formula: Formula,
    span: Span,
    /// Where it stands in the formula that was searched.
    pub seen_at: Span,
}

impl Knob {
    /// The numbers of a formula, from left to right.
    pub fn all(project: &Project, formula: &Formula) -> Vec<Self> {
        let (mut unvisited, mut knobs) =
            (Vec::from_iter(formula::parse(&formula.text)), Vec::new());
        while let Some(Expr { span, syntax }) = unvisited.pop() {
            match syntax {
                Syntax::Number(_) => {
                    knobs.push(Self { formula: formula.clone(), span: span.clone(), seen_at: span })
                }
                Syntax::Name(word) => {
                    knobs.extend(project.model().constants.get(&word.text).map(|it| Self {
                        formula: it.value.clone(),
                        span: 0..it.value.text.len(),
                        seen_at: span,
                    }))
                }
                Syntax::Member(..) => {}
                Syntax::Negate(inner) | Syntax::Not(inner) => unvisited.push(*inner),
                Syntax::Index(.., arguments) | Syntax::Call(_, arguments) => {
                    unvisited.extend(arguments.into_iter().rev())
                }
                Syntax::Binary(_, left, right) => unvisited.extend([*right, *left]),
            }
        }
        knobs.retain(|knob| knob.value().is_some());
        knobs
    }

    pub fn text(&self) -> &str {
        &self.formula.text[self.span.clone()]
    }

    pub fn value(&self) -> Option<Number> {
        self.text().parse().ok()
    }

    /// The edit that puts a number or a formula in its place.
    pub fn set(&self, value: &str) -> Edit {
        let is_whole_text = self.span.len() == self.formula.text.len();
        let is_plain = value.chars().all(|it| it.is_ascii_digit() || ".%".contains(it));
        let mut text = self.formula.text.to_string();
        text.replace_range(
            self.span.clone(),
            &if is_whole_text || is_plain { value.into() } else { format!("({value})") },
        );
        super::field::set(&self.formula.place, &text)
    }

    pub fn field(&self, name: impl Into<String>) -> Field<'_> {
        let knob = self.clone();
        let writer = Arc::new(move |text: &str| Ok(vec![knob.set(&typed_value(text)?)]));
        Field::custom(name, self.formula.place.clone(), self.text(), writer)
    }
}

/// A formula spelt out, with a field to drag in place of each number, and beside each constant.
pub fn formula_with_numbers(
    ui: &mut Ui,
    cx: &ViewContext,
    name: &str,
    formula: &Formula,
    out: &mut Commands,
) {
    let knobs = Knob::all(cx.project, formula);
    if knobs.is_empty() {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        let mut shown = 0;
        for (number, knob) in (1..).zip(&knobs) {
            let is_own = knob.formula.place == formula.place;
            ui.weak(
                formula.text[shown..if is_own { knob.seen_at.start } else { knob.seen_at.end }]
                    .trim(),
            );
            shown = knob.seen_at.end;
            let size = vec2(20.0 + 7.5 * knob.text().len().max(2) as f32, CONTROL_HEIGHT);
            ui.allocate_ui(size, |ui| {
                knob.field(format!("{name}, number {number}")).show(ui, cx, out)
            });
        }
        ui.weak(formula.text[shown..].trim());
    });
}
