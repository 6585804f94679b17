//! The preview of what a spreadsheet would change.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use egui::{Label, ScrollArea, Ui};

use super::conflicts::Conflicts;
use super::{cell, rows};
use crate::exchange::{Import, ImportLog, ImportOptions};
use crate::gui::command::{Command, Commands};
use crate::gui::files::Document;
use crate::gui::jobs::{Job, Jobs, Outcome};
use crate::gui::names::{change_in_words, entry_name, place_name};
use crate::gui::theme::{self, GAP, Text};
use crate::gui::widgets::{self, format, message, prompt};
use crate::project::{Change, Kind, Place, Project, diff};

const DESTINATION_WIDTH: f32 = 110.0;

pub(super) struct ImportDialog {
    file: PathBuf,
    log: ImportLog,
    is_variant_in_view: bool,
    takes_all: bool,
    conflicts: Conflicts,
    preview: Job<(Project, PathBuf, ImportOptions), Preview>,
}

struct Preview {
    import: Import,
    /// The name of the variant that the sheet was exported from.
    variant: Option<String>,
    /// Those that are no conflicts.
    changes: Vec<ChangeRow>,
    count: u64,
}

struct ChangeRow {
    place: String,
    words: String,
    is_in_variant: bool,
}

impl Preview {
    fn read(project: &Project, file: &Path, options: &ImportOptions) -> Outcome<Self> {
        let import =
            Import::read_with(project, file, options).map_err(|error| error.to_string())?;
        let after = import.project();
        let row = |change: &Change, is_in_variant| {
            // Only the project as it is now knows the name of what is taken out.
            let named_by = if change.new.is_some() { after } else { project };
            let (place, words) =
                (place_name(named_by, &change.place), change_in_words(after, change));
            ChangeRow { place, words, is_in_variant }
        };
        let variants = Place::of(["variants"]);
        let is_of_game = |change: &&Change| !change.place.is_within(&variants);
        let shared: Vec<_> = import.changes().iter().filter(is_of_game).collect();
        // A variant's values are shown at the places that they set.
        let varied = import.variant().and_then(|id| {
            Some(diff(&project.with_variant(id).ok()?, &after.with_variant(id).ok()?))
        });
        let varied = (varied.iter().flatten().filter(is_of_game))
            .filter(|change| !shared.iter().any(|it| it.place == change.place));
        let changes = varied.map(|it| (it, true)).chain(shared.iter().map(|it| (*it, false)));
        let count = changes.clone().count() as u64;
        let conflicts: HashSet<_> =
            import.conflicts().iter().map(|it| it.place.to_string()).collect();
        // A conflict has a row of its own, and a second one would move that from under the pointer.
        let changes = changes.filter(|(it, _)| !conflicts.contains(&it.place.to_string()));
        let changes = changes.map(|(it, is_in_variant)| row(it, is_in_variant)).collect();
        let variant = import.variant().map(|id| entry_name(project, Kind::Variant, id));
        Ok(Self { import, variant, changes, count })
    }

    fn show(&self, ui: &mut Ui, conflicts: &mut Conflicts, is_variant_in_view: bool) {
        let has_conflicts = !self.import.conflicts().is_empty();
        if self.count > 0 || has_conflicts {
            let count = format::counted(self.count, "change");
            ui.weak(format!("{count}. One Undo takes the whole import back."));
            ui.add_space(GAP);
        } else if self.import.is_from_export() {
            ui.weak("The project has all of this sheet's edits already.");
        } else {
            ui.weak("The project has all of these values already.");
        }
        let says_where = is_variant_in_view || self.variant.is_some();
        let most = if has_conflicts { 5.5 } else { 9.5 };
        rows(ui, "imported changes", self.changes.len(), most, |ui, index| {
            let ChangeRow { place, words, is_in_variant } = &self.changes[index];
            cell(ui, ui.available_width() * 0.48, |ui| _ = ui.label(place));
            let rest = if says_where { DESTINATION_WIDTH } else { 0.0 };
            cell(ui, ui.available_width() - rest, |ui| {
                widgets::reading(ui, &format!("Change to {place}"), Text::Body.of(words).strong());
            });
            if says_where {
                let variant = self.variant.as_deref().filter(|_| *is_in_variant);
                let to = format!("in {}", variant.unwrap_or("the project"));
                widgets::reading(ui, &format!("Destination of {place}"), Text::Body.of(to).weak());
            }
        });
        conflicts.show(ui, &self.import);
        if self.import.notes().is_empty() {
            return;
        }
        widgets::section(ui, "Notes");
        ScrollArea::vertical().id_salt("notes").max_height(110.0).show(ui, |ui| {
            for note in self.import.notes() {
                message::show(ui, note, Text::Body, theme::colors(ui).muted);
            }
        });
    }
}

impl ImportDialog {
    pub fn new(file: PathBuf, document: &Document, is_variant_in_view: bool) -> Self {
        let (log, (takes_all, conflicts, preview)) =
            (ImportLog::of(document.path()), Default::default());
        Self { file, log, is_variant_in_view, takes_all, conflicts, preview }
    }

    /// Returns whether it stays open.
    pub fn show(&mut self, ui: &Ui, document: &Document, jobs: &Jobs, out: &mut Commands) -> bool {
        let options = ImportOptions {
            log: self.log.clone(),
            on_conflict: self.conflicts.choices(),
            takes_all: self.takes_all,
            encoding: None,
        };
        let question = (document.project().clone(), self.file.clone(), options);
        self.preview.ask(jobs, question, |(project, file, options), _| {
            Preview::read(project, file, options)
        });
        let name = self.file.file_name().unwrap_or_default().to_string_lossy();
        let answer = self.preview.answer();
        let outcome = answer.as_ref().map(|answer| answer.outcome);
        // Edits that were worked out for another project or other choices must never be applied.
        let ready = answer.filter(|it| !it.is_stale).and_then(|it| it.outcome.as_ref().ok());
        let ready = ready.filter(|Preview { import, .. }| {
            let has_effect = !import.changes().is_empty() || !import.conflicts().is_empty();
            has_effect && self.conflicts.are_settled(import)
        });
        let ((applies, rereads), is_dismissed) = prompt::show(ui, "import", 620.0, |ui| {
            ui.add(Label::new(Text::Title.of(format!("Import {name}"))).truncate());
            match outcome {
                None => _ = ui.weak("Reading…"),
                Some(Ok(preview)) => preview.show(ui, &mut self.conflicts, self.is_variant_in_view),
                Some(Err(cause)) => {
                    ui.weak("Nothing can be imported until this is mended in the file.");
                    ui.add_space(GAP);
                    ScrollArea::vertical()
                        .max_height(300.0)
                        .show(ui, |ui| widgets::failure(ui, cause));
                }
            }
            if self.takes_all || matches!(outcome, Some(Ok(it)) if it.import.is_from_export()) {
                ui.add_space(GAP);
                ui.checkbox(&mut self.takes_all, "Take every cell, edited or not");
            }
            prompt::buttons(ui, "Cancel", |ui| {
                let apply = |ui: &mut Ui| widgets::primary_button(ui, "Apply").clicked();
                (ui.add_enabled_ui(ready.is_some(), apply).inner, ui.button("Read again").clicked())
            })
        });
        if let Some(preview) = ready.filter(|_| applies) {
            let count = format::counted(preview.count, "change");
            out.push(Command::as_written(preview.import.edits().to_vec()));
            let done = format!("Imported {count} from {name}");
            out.push(match preview.import.log() {
                Ok(()) => Command::done(done),
                Err(error) => Command::failed(format!("{done}, but {error}.")),
            });
        }
        if rereads {
            (self.preview, self.conflicts) = Default::default();
            ui.ctx().request_repaint();
        }
        !applies && !is_dismissed
    }
}
