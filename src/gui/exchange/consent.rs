//! The questions before an export writes outside the project's folder, or over someone's work.

use std::path::PathBuf;

use egui::{Label, ScrollArea, Ui};

use crate::exchange::Loss;
use crate::gui::command::Commands;
use crate::gui::files::ExchangeCommand;
use crate::gui::files::SheetSource;
use crate::gui::theme::{self, GAP, Text};
use crate::gui::widgets::{self, format, message, prompt};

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

/// Returns whether the user agrees to `losses`, and whether the prompt is done with otherwise.
pub(super) fn ask_to_replace(ui: &Ui, losses: &[Loss], out: &mut Commands) -> (bool, bool) {
    prompt::show(ui, "export losses", 520.0, |ui| {
        let files = format::counted(losses.len() as u64, "file");
        prompt::question(
            ui,
            &format!("Replace the work in {files}?"),
            "Nothing has been exported yet. What is listed here would be lost, with no undo.",
        );
        ScrollArea::vertical().max_height(280.0).show(ui, |ui| {
            for Loss { path, cause, .. } in losses {
                ui.add_space(GAP / 2.0);
                ui.add(Label::new(Text::Body.of(path.display().to_string()).strong()).wrap());
                message::show(ui, &format!("It {cause}."), Text::Body, theme::colors(ui).text);
            }
        });
        prompt::buttons(ui, "Cancel", |ui| {
            if let Some(loss) = losses.iter().find(|loss| loss.can_be_imported)
                && widgets::primary_button(ui, "Import the edits…").clicked()
            {
                out.push(ExchangeCommand::Preview(SheetSource::File(loss.path.clone())).into());
                ui.close();
            }
            widgets::danger_button(ui, "Replace").clicked()
        })
    })
}
