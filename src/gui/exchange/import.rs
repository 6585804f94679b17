//! The preview of what a spreadsheet would change.

use std::path::{Path, PathBuf};

use egui::{Label, ScrollArea, Ui};

use super::{cell, rows};
use crate::exchange::Import;
use crate::gui::command::{Command, Commands};
use crate::gui::jobs::{Job, Jobs, Outcome};
use crate::gui::safety::{change_in_words, place_name};
use crate::gui::theme::{GAP, Text};
use crate::gui::widgets::{self, format, prompt};
use crate::project::{Edit, Project};

/// The extensions of the files that can be imported.
pub const SPREADSHEETS: &[&str] = &["csv", "tsv", "xlsx"];

pub fn is_spreadsheet(file: &Path) -> bool {
    let extension = file.extension().unwrap_or_default();
    SPREADSHEETS.iter().any(|known| extension.eq_ignore_ascii_case(known))
}

pub(super) struct ImportDialog {
    file: PathBuf,
    preview: Job<(Project, PathBuf), Preview>,
}

struct Preview {
    edits: Vec<Edit>,
    /// Each change's place, and what happens there.
    changes: Vec<(String, String)>,
    notes: Vec<String>,
}

impl Preview {
    fn read(project: &Project, file: &Path) -> Outcome<Self> {
        let import = Import::read(project, file).map_err(|error| error.to_string())?;
        let (after, changes) = (import.project(), import.changes());
        let changes = changes.iter().map(|change| {
            // Only the project as it is now knows the name of what is taken out.
            let named_by = if change.new.is_some() { after } else { project };
            (place_name(named_by, &change.place), change_in_words(after, change))
        });
        Ok(Self {
            edits: import.edits().to_vec(),
            changes: changes.collect(),
            notes: import.notes().iter().map(ToString::to_string).collect(),
        })
    }

    fn show(&self, ui: &mut Ui) {
        if self.changes.is_empty() {
            ui.weak("The project has all of these values already.");
        } else {
            let count = format::counted(self.changes.len() as u64, "change");
            ui.weak(format!("{count}. One Undo takes the whole import back."));
            ui.add_space(GAP);
        }
        rows(ui, "imported changes", self.changes.len(), 9.5, |ui, index| {
            let (place, words) = &self.changes[index];
            cell(ui, ui.available_width() * 0.52, |ui| _ = ui.label(place));
            widgets::reading(ui, &format!("Change to {place}"), Text::Body.of(words).strong());
        });
        if self.notes.is_empty() {
            return;
        }
        widgets::section(ui, "Notes");
        ScrollArea::vertical().id_salt("notes").max_height(110.0).show(ui, |ui| {
            for note in &self.notes {
                ui.add(Label::new(Text::Body.of(note).weak()).wrap());
            }
        });
    }
}

impl ImportDialog {
    pub fn new(file: PathBuf) -> Self {
        Self { file, preview: Job::default() }
    }

    /// Returns whether it stays open.
    pub fn show(&mut self, ui: &Ui, project: &Project, jobs: &Jobs, out: &mut Commands) -> bool {
        let question = (project.clone(), self.file.clone());
        self.preview.ask(jobs, question, |(project, file), _| Preview::read(project, file));
        let name = self.file.file_name().unwrap_or_default().to_string_lossy();
        // Edits that were worked out for another state of the project must never be applied.
        let outcome = self.preview.answer().filter(|it| !it.is_stale).map(|it| it.outcome);
        let ready = outcome.and_then(|it| it.as_ref().ok()).filter(|it| !it.changes.is_empty());
        let ((applies, rereads), is_dismissed) = prompt::show(ui, "import", 620.0, |ui| {
            ui.add(Label::new(Text::Title.of(format!("Import {name}"))).truncate());
            match outcome {
                None => _ = ui.weak("Reading…"),
                Some(Ok(preview)) => preview.show(ui),
                Some(Err(cause)) => {
                    ui.weak("Nothing can be imported until this is mended in the file.");
                    ui.add_space(GAP);
                    ScrollArea::vertical()
                        .max_height(300.0)
                        .show(ui, |ui| widgets::failure(ui, cause));
                }
            }
            prompt::buttons(ui, "Cancel", |ui| {
                let apply = |ui: &mut Ui| widgets::primary_button(ui, "Apply").clicked();
                (ui.add_enabled_ui(ready.is_some(), apply).inner, ui.button("Read again").clicked())
            })
        });
        if let Some(preview) = ready.filter(|_| applies) {
            let count = format::counted(preview.changes.len() as u64, "change");
            out.push(Command::as_written(preview.edits.clone()));
            out.push(Command::done(format!("Imported {count} from {name}")));
        }
        if rereads {
            self.preview = Job::default();
            ui.ctx().request_repaint();
        }
        !applies && !is_dismissed
    }
}
