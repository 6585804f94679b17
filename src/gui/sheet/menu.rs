//! The menu of the active row.

use egui::{Button, Ui, ViewportCommand};

use super::Sheet;
use crate::gui::command::{Command, Commands};
use crate::gui::fresh;
use crate::project::Edit;

impl Sheet {
    pub(super) fn menu(&mut self, ui: &mut Ui, out: &mut Commands) {
        ui.set_min_width(180.0);
        let (id, table) = (self.active_id().clone(), self.table.clone());
        let place = table.entry(&id);
        let index = table.ids.iter().position(|known| *known == id).unwrap_or(0);
        if table.subject.has_pages() && ui.button("Open its page").clicked() {
            self.open(out);
        }
        if ui.button("Show where it is used").clicked() {
            out.push(Command::ShowUses(place.clone()));
        }
        ui.separator();
        for (name, with_titles) in [("Copy", false), ("Copy with titles", true)] {
            if ui.button(name).clicked() {
                self.copy(ui, with_titles, out);
            }
        }
        if ui.button("Paste").clicked() {
            self.take_focus(ui);
            ui.ctx().send_viewport_cmd(ViewportCommand::RequestPaste);
        }
        ui.separator();
        if ui.button("Rename…").clicked() {
            out.push(Command::Rename(place.clone()));
        }
        if ui.button("Duplicate").clicked()
            && let Some((edits, copy)) = fresh::duplicate(&table.project, &place)
        {
            self.wanted = Some(copy);
            out.push(Command::Edits(edits));
        }
        let is_in_order = self.rows == table.ids;
        let next = Some(index + 1).filter(|next| *next < table.ids.len());
        for (name, to) in [("Move up", index.checked_sub(1)), ("Move down", next)] {
            let mut button = ui.add_enabled(is_in_order && to.is_some(), Button::new(name));
            if !is_in_order {
                button = button.on_disabled_hover_text("Clear the sorting and the filter first.");
            }
            if let Some(to) = to.filter(|_| button.clicked()) {
                out.push(Command::Edit(Edit::Move { place: place.clone(), to }));
            }
        }
        ui.separator();
        if ui.button("Delete").clicked() {
            out.push(Command::Delete(place));
        }
    }
}
