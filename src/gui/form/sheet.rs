//! A record as captioned rows.

use egui::{Align, Label, Layout, Popup, Sense, Ui, UiBuilder, vec2};

use super::button::add_button;
use super::sentence::Lead;
use super::spot::Spot;
use super::{Form, text, words};
use crate::gui::fresh::is_required;
use crate::gui::theme::{CONTROL_HEIGHT, Text};
use crate::gui::widgets::{message, spotlight};
use crate::project::Shape;

const CAPTION_WIDTH: f32 = 120.0;

/// A caption, and beside it whatever `contents` adds from the top down.
fn captioned(ui: &mut Ui, caption: &str, help: &str, contents: impl FnOnce(&mut Ui)) {
    ui.horizontal_top(|ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(CAPTION_WIDTH, CONTROL_HEIGHT), Sense::hover());
        let cell = UiBuilder::new().max_rect(rect).layout(Layout::left_to_right(Align::Center));
        if !caption.is_empty() {
            let label = Label::new(Text::Body.of(caption).weak()).truncate();
            ui.new_child(cell).add(label).on_hover_ui(|ui| message::help(ui, help));
        }
        ui.vertical(contents);
    });
}

impl<'a> Form<'a> {
    pub(super) fn sheet(&mut self, ui: &mut Ui, record: &Spot<'a>, skip: &[&str]) {
        let Some(form) = record.form() else { return };
        let mut hidden = Vec::new();
        for (field, spot) in form.fields.iter().zip(record.fields()) {
            let is_essential = words::is_essential(form, field);
            let is_wanted = match (form.name, field.name) {
                // An actor's page has it as a tree already.
                ("Actor", "brain") => spotlight::is_open(ui.ctx(), &spot.place),
                _ => is_essential || self.has_something_to_show(ui, &spot),
            };
            if skip.contains(&field.name) {
                continue;
            } else if !is_wanted {
                hidden.push(spot);
                continue;
            }
            let can_clear = !is_required(field) && (!is_essential || field.is_optional);
            captioned(ui, &words::row_caption(form, field), field.help, |ui| match spot.shape {
                Shape::List(_) | Shape::Map(..) => self.collection(ui, &spot),
                Shape::Description => self.paragraph(ui, &spot),
                _ => self.sentence(ui, &spot, Lead::Nothing, can_clear),
            });
        }
        if hidden.is_empty() {
            return;
        }
        let names: Vec<_> = hidden.iter().map(|spot| words::caption(spot.field_name())).collect();
        let summary = match &names[..] {
            [first, second, third, _, ..] => format!("{first}, {second}, {third}…"),
            all => all.join(", "),
        };
        let name = format!("More fields of {}", self.name_of(&record.place));
        captioned(ui, "", "", |ui| {
            let mut ui = self.cell(ui, &record.place, "fields", f32::INFINITY);
            Popup::menu(&add_button(&mut ui, &name, &summary)).show(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                self.hidden_fields(ui, &record.place, &hidden);
            });
        });
    }

    fn paragraph(&mut self, ui: &mut Ui, spot: &Spot<'a>) {
        let (name, hint) = (self.name_of(&spot.place), spot.help().replace('`', ""));
        let scope = UiBuilder::new().scope_id(self.id.with(&spot.place));
        let shown = ui.scope_builder(scope, |ui| text::show(ui, spot, &name, &hint, self.out));
        spotlight::mark(ui, &spot.place, shown.inner.rect);
        self.note_problems(&spot.place);
        self.spell_out_problems(ui);
    }
}
