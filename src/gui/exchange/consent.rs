//! The question before an export writes outside the project's folder.

use std::path::PathBuf;

use egui::{Label, ScrollArea, Ui};

use crate::gui::theme::{GAP, Text};
use crate::gui::widgets::{self, prompt};

/// Returns whether the user agrees to `folders`, and whether the prompt was dismissed.
pub(super) fn ask(ui: &Ui, folders: &[PathBuf]) -> (bool, bool) {
    prompt::show(ui, "export consent", 460.0, |ui| {
        prompt::question(
            ui,
            "Write outside the project's folder?",
            "The export would add or replace files in:",
        );
        ui.add_space(GAP / 2.0);
        ScrollArea::vertical().max_height(240.0).show(ui, |ui| {
            for folder in folders {
                ui.add(Label::new(Text::Body.of(folder.display().to_string()).strong()).wrap());
            }
        });
        prompt::buttons(ui, "Cancel", |ui| widgets::primary_button(ui, "Write there").clicked())
    })
}
