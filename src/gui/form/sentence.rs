//! A value as one line that reads like a sentence, with what it holds indented under it.

use egui::{Frame, Margin, Rect, Ui, vec2};

use super::button::text_width;
use super::menu::Extras;
use super::spot::{Spot, is_inline, is_leaf};
use super::{Form, words};
use crate::gui::fresh::is_required;
use crate::gui::theme::{self, CONTROL_HEIGHT, Text};
use crate::gui::widgets::message::problem_icon;
use crate::gui::widgets::{message, spotlight};
use crate::project::Shape;

const INDENT: i8 = 20;
pub const WORD_GAP: f32 = 5.0;

/// What stands at the start of a sentence.
#[derive(Clone, Copy)]
pub enum Lead<'a> {
    Nothing,
    Word(&'a str),
    /// The id of an entry of this map, in a control of this width.
    Key(&'a Spot<'a>, f32),
}

/// The fields that follow a sentence on lines of their own, each with its lead-in.
type Blocks<'a> = Vec<(String, Spot<'a>)>;

/// Draws `contents` set in, along a line that shows what they belong to.
fn indented(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let frame = Frame::new().inner_margin(Margin { left: INDENT, ..Margin::ZERO });
    let rect = frame.show(ui, contents).response.rect;
    ui.painter().vline(rect.left() + 8.5, rect.y_range(), (1.0, theme::colors(ui).hovered));
}

/// A line of controls that wraps where it must.
pub fn line(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) -> Rect {
    let shown = ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = WORD_GAP;
        contents(ui);
    });
    shown.response.rect
}

/// One of the words between controls.
pub fn word(ui: &mut Ui, word: &str, help: &str) {
    if word.is_empty() {
        return;
    }
    let size = vec2(text_width(ui, word) - 12.0, CONTROL_HEIGHT);
    let (rect, response) = ui.allocate_exact_size(size, egui::Sense::hover());
    let (font, ink) = (Text::Body.font(), theme::colors(ui).muted);
    ui.painter().text(rect.center(), egui::Align2::CENTER_CENTER, word, font, ink);
    if !help.is_empty() {
        response.on_hover_ui(|ui| message::help(ui, help));
    }
}

impl<'a> Form<'a> {
    /// Any value, on as many lines as it needs.
    pub(super) fn block(&mut self, ui: &mut Ui, spot: &Spot<'a>) {
        match spot.shape {
            Shape::List(_) | Shape::Map(..) => self.collection(ui, spot),
            _ => self.sentence(ui, spot, Lead::Nothing, spot.is_optional()),
        }
    }

    pub(super) fn sentence(&mut self, ui: &mut Ui, spot: &Spot<'a>, lead: Lead, can_clear: bool) {
        let (mut extras, mut blocks) = (Extras::default(), Blocks::new());
        if can_clear && (spot.node.is_some() || spotlight::is_open(ui.ctx(), &spot.place)) {
            extras.clearable.push(spot.clone());
        }
        let rect = line(ui, |ui| {
            match lead {
                Lead::Nothing => {}
                Lead::Word(lead) => word(ui, lead, spot.help()),
                Lead::Key(map, width) => self.key(ui, map, spot, width),
            }
            match spot.shape {
                Shape::List(_) | Shape::Map(..) => blocks.push((String::new(), spot.clone())),
                _ => self.phrase(ui, spot, "", &mut extras, &mut blocks),
            }
            self.row_menu(ui, spot, &extras);
        });
        spotlight::mark(ui, &spot.place, rect);
        self.spell_out_problems(ui);
        if blocks.is_empty() {
            return;
        }
        let is_alone = blocks.len() == 1;
        indented(ui, |ui| {
            for (lead, block) in &blocks {
                let is_obvious = lead.is_empty() || is_alone && lead == "then";
                match block.shape {
                    Shape::List(_) | Shape::Map(..) if is_obvious => self.collection(ui, block),
                    Shape::List(item) if is_leaf(item()) => drop(ui.horizontal_top(|ui| {
                        ui.spacing_mut().item_spacing.x = WORD_GAP;
                        word(ui, lead, block.help());
                        self.collection(ui, block);
                    })),
                    Shape::List(_) | Shape::Map(..) => {
                        line(ui, |ui| word(ui, lead, block.help()));
                        indented(ui, |ui| self.collection(ui, block));
                    }
                    _ => self.sentence(ui, block, Lead::Word(lead), false),
                }
            }
        });
    }

    /// The part of a value that fits on its line.
    fn phrase(
        &mut self,
        ui: &mut Ui,
        spot: &Spot<'a>,
        caption: &str,
        extras: &mut Extras<'a>,
        blocks: &mut Blocks<'a>,
    ) {
        self.control(ui, spot, caption);
        let Some(form) = spot.form() else { return };
        for (field, child) in form.fields.iter().zip(spot.fields()) {
            let is_essential = words::is_essential(form, field);
            if !is_essential && !self.has_something_to_show(ui, &child) {
                if field.name == "to" {
                    word(ui, words::unsaid_target(self.cx.project, &spot.place), field.help);
                }
                extras.hidden.push(child);
                continue;
            }
            if !is_required(field) && (!is_essential || field.is_optional && child.node.is_some()) {
                extras.clearable.push(child.clone());
            }
            let lead = words::lead_in(form, field, child.node);
            // Long text among a line's controls would push the rest out of line.
            let is_long = matches!(child.shape, Shape::Description);
            if is_long || !is_inline(child.shape) {
                blocks.push((lead, child));
            } else if matches!(child.shape, Shape::Flag) {
                self.phrase(ui, &child, &lead, extras, blocks);
            } else {
                // A word wraps together with the control that it leads to.
                let needed =
                    text_width(ui, &lead) + text_width(ui, child.text()).clamp(56.0, 288.0);
                // So do the two ends of a range.
                let needed = if field.name == "min" { 2.0 * needed } else { needed };
                if !lead.is_empty() && ui.available_size_before_wrap().x < needed {
                    ui.end_row();
                }
                word(ui, &lead, field.help);
                self.phrase(ui, &child, "", extras, blocks);
                if field.name == "duration" {
                    word(ui, words::duration_unit(self.cx.model, spot.node), field.help);
                }
            }
        }
    }

    /// Whether a field is set, has been asked for, or is at fault.
    pub(super) fn has_something_to_show(&self, ui: &Ui, spot: &Spot) -> bool {
        spot.node.is_some()
            || spotlight::is_open(ui.ctx(), &spot.place)
            || self.cx.live.problems().iter().any(|problem| problem.place.is_within(&spot.place))
    }

    pub(super) fn spell_out_problems(&mut self, ui: &mut Ui) {
        for problem in self.problems.drain(..) {
            ui.horizontal_top(|ui| {
                ui.spacing_mut().item_spacing.x = WORD_GAP;
                problem_icon(ui, problem.is_error());
                message::problem(ui, problem, Text::Caption);
            });
        }
    }
}
