//! The two rows of controls above the grid.

use egui::{Align, Key, Label, Layout, Response, TextEdit, Ui, vec2};

use super::table::Content;
use super::{Sheet, write};
use crate::gui::command::Commands;
use crate::gui::context::ViewContext;
use crate::gui::fresh;
use crate::gui::theme::{CONTROL_HEIGHT, Text};
use crate::gui::widgets::{Field, format};

const BOX_WIDTH: f32 = 150.0;

fn text_box(ui: &mut Ui, name: &str, hint: &str, text: &mut String) -> Response {
    let editor = TextEdit::singleline(text).id_salt(name).hint_text(hint.to_owned());
    let editor = editor.margin(vec2(7.0, 2.0)).align(egui::Align2::LEFT_CENTER);
    ui.add_sized([BOX_WIDTH, CONTROL_HEIGHT], editor).accessible_name(name)
}

impl Sheet {
    pub(super) fn title_bar(&mut self, ui: &mut Ui, out: &mut Commands) {
        let noun = self.table.subject.kind().noun();
        ui.horizontal(|ui| {
            ui.label(Text::Title.of(self.table.subject.title()));
            let all = format::counted(self.table.ids.len() as u64, noun);
            ui.label(Text::Caption.of(match self.rows.len() {
                shown if shown == self.table.ids.len() => all,
                shown => format!("{} of {all}", format::count(shown as u64)),
            }));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if text_box(ui, "Filter the rows", "Filter", &mut self.filter).changed() {
                    self.arrange();
                    self.must_scroll = true;
                }
                if ui.button(format!("Add {noun}")).clicked() {
                    let (project, place) = (&self.table.project, self.table.subject.place());
                    let id = fresh::free_id(project, &place, &format!("new_{noun}"));
                    out.push(write::command(write::add(&self.table, &id).map(|edit| vec![edit])));
                    self.wanted = Some(self.table.entry(&id));
                }
            });
        });
    }

    /// The active cell at full length, and the box for one change to all the selected cells.
    pub(super) fn formula_bar(&mut self, ui: &mut Ui, cx: &ViewContext, out: &mut Commands) {
        let (table, id) = (self.table.clone(), self.active_id().clone());
        let column = self.selection.active.column;
        let (cell, name) = (table.cell(&id, column), table.cell_name(&id, column));
        ui.horizontal(|ui| {
            let row = Layout::left_to_right(Align::Center);
            let mut part = |width: f32, contents: &mut dyn FnMut(&mut Ui)| {
                ui.allocate_ui_with_layout(vec2(width, CONTROL_HEIGHT), row, |ui| {
                    let (rect, _) =
                        ui.allocate_exact_size(vec2(width, CONTROL_HEIGHT), egui::Sense::hover());
                    contents(&mut ui.new_child(egui::UiBuilder::new().max_rect(rect)));
                });
                ui.available_width()
            };
            let rest = part(BOX_WIDTH, &mut |ui| {
                let title = format!("{} › {}", table.row_name(&id), table.columns[column].title);
                ui.add(Label::new(Text::Body.of(title).weak()).truncate());
            });
            part((rest - BOX_WIDTH - crate::gui::theme::GAP).max(0.0), &mut |ui| {
                if table.columns[column].content == Content::Formula {
                    if cell.text.parse::<crate::formula::Number>().is_ok() {
                        ui.set_max_width(ui.available_width().min(BOX_WIDTH));
                    }
                    let source = cell.source.clone().unwrap_or(cell.place.clone());
                    Field::at(&name, source, cell.text)
                        .written_to(cell.place.clone())
                        .show(ui, cx, out);
                } else {
                    ui.add(Label::new(cell.text).truncate());
                }
            });
            let hint = match self.selection.count() {
                1 => "Change: +2, ×1.1".into(),
                count => format!("Change {}: +2", format::counted(count as u64, "cell")),
            };
            let typed = text_box(ui, "Change the selected cells", &hint, &mut self.change)
                .on_hover_text(
                    "Type +2, -10%, ×1.1 or /2, and Enter, to change every selected value.",
                );
            let is_entered = typed.lost_focus()
                && ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Enter));
            if is_entered && !self.change.trim().is_empty() {
                let edits = self.block().change(&self.change);
                if edits.is_ok() {
                    self.change.clear();
                }
                out.push(write::command(edits));
                self.take_focus(ui);
            }
        });
    }
}
