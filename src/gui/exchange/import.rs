//! The preview of what a spreadsheet would change.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Key, Label, Modifiers, Popup, ScrollArea, Ui};

use super::conflicts::Conflicts;
use super::import_reading::ReadingView;
use super::{cell, rows};
use crate::exchange::reading::FileReading;
use crate::exchange::{Import, ImportLog, ImportOptions};
use crate::gui::command::{Command, Commands, Tab};
use crate::gui::files::{Destination, Document, FileCommand, SheetSource};
use crate::gui::jobs::{Job, Jobs, Outcome};
use crate::gui::names::{change_in_words, entry_name, place_name};
use crate::gui::theme::{self, GAP, Text};
use crate::gui::widgets::{self, format, message, prompt};
use crate::project::{Change, Kind, Place, Project, diff};

const DESTINATION_WIDTH: f32 = 110.0;
const LEAST_WIDTH: f32 = 740.0;
/// What the project remembers pasted cells as.
const PASTED: &str = "pasted cells";

pub(super) struct ImportDialog {
    file: PathBuf,
    pasted: Option<Arc<str>>,
    /// Whether the open project was made for this sheet, and goes if that isn't imported.
    pub starts_project: bool,
    reading: ReadingView,
    log: ImportLog,
    is_variant_in_view: bool,
    takes_all: bool,
    conflicts: Conflicts,
    preview: Job<(Project, PathBuf, ImportOptions), (FileReading, Outcome<Preview>)>,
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
    fn read(
        project: &Project,
        file: &Path,
        options: &ImportOptions,
        reading: &mut FileReading,
    ) -> Outcome<Self> {
        let import = Import::read_into(project, file, options, reading);
        let import = import.map_err(|error| error.to_string())?;
        let after = import.project();
        let row = |change: &Change, is_in_variant| {
            // Only the project as it is now knows the name of what is taken out.
            let named_by = if change.new.is_some() { after } else { project };
            let place = place_name(named_by, &change.place);
            let words = match added_stats(change) {
                Some(stats) => format!("Added, with {stats}"),
                None => change_in_words(after, change),
            };
            ChangeRow { place, words, is_in_variant }
        };
        let variants = Place::of(["variants"]);
        let is_of_game = |change: &&Change| !change.place.is_within(&variants);
        let mut shared: Vec<_> = import.changes().iter().filter(is_of_game).collect();
        // The rows' own changes matter more than the tags and the rules that come with them.
        let sections = ["format", "stats", "tags"].map(|section| Place::of([section]));
        shared.sort_by_key(|change| sections.iter().any(|it| change.place.is_within(it)));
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

    /// About `most` of the changes are shown at once.
    fn show(&self, ui: &mut Ui, conflicts: &mut Conflicts, is_variant_in_view: bool, most: f32) {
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
        let most = if has_conflicts { most.min(5.5) } else { most };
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
        ScrollArea::vertical().id_salt("notes").max_height(12.0 * most).show(ui, |ui| {
            for note in self.import.notes() {
                message::show(ui, note, Text::Body, theme::colors(ui).muted);
            }
        });
    }
}

/// The numbers of a new actor, which show what a reading has made of its row.
fn added_stats(change: &Change) -> Option<String> {
    let stats = change.new.as_ref().filter(|_| change.old.is_none())?.field("stats")?.entries()?;
    let words = stats.iter().map(|(id, it)| format!("{id} {}", it.as_text().unwrap_or_default()));
    Some(Vec::from_iter(words).join(", "))
}

impl ImportDialog {
    pub fn new(
        source: SheetSource,
        document: &Document,
        is_variant_in_view: bool,
        starts_project: bool,
    ) -> Self {
        let (file, pasted, log) = match source {
            SheetSource::File(file) => (file, None, ImportLog::of(document.path())),
            SheetSource::Pasted(text) => (PASTED.into(), Some(text), ImportLog::default()),
        };
        let (reading, (takes_all, conflicts, preview)) = (ReadingView::new(), Default::default());
        Self {
            file,
            pasted,
            starts_project,
            reading,
            log,
            is_variant_in_view,
            takes_all,
            conflicts,
            preview,
        }
    }

    fn options(&self) -> ImportOptions {
        ImportOptions {
            log: self.log.clone(),
            on_conflict: self.conflicts.choices(),
            takes_all: self.takes_all,
            reading: self.reading.choices.clone(),
            pasted: self.pasted.clone(),
        }
    }

    /// Returns whether it stays open.
    pub fn show(&mut self, ui: &Ui, document: &Document, jobs: &Jobs, out: &mut Commands) -> bool {
        let options = self.options();
        let question = (document.project().clone(), self.file.clone(), options.clone());
        self.preview.ask(jobs, question, |(project, file, options), _| {
            let mut reading = FileReading::default();
            let preview = Preview::read(project, file, options, &mut reading);
            Ok((reading, preview))
        });
        let name = self.file.file_name().unwrap_or_default().to_string_lossy();
        let answer = self.preview.answer();
        let reading = self.preview.value().map(|(reading, _)| reading);
        let outcome = answer.as_ref().map(|it| it.outcome.as_ref().and_then(|it| it.1.as_ref()));
        // Edits that were worked out for another project or other choices must never be applied.
        let ready = answer.filter(|it| !it.is_stale).and(outcome).and_then(Result::ok);
        let ready = ready.filter(|Preview { import, .. }| {
            let has_effect = !import.edits().is_empty() || !import.conflicts().is_empty();
            has_effect && self.conflicts.are_settled(import)
        });
        let room = ui.ctx().content_rect().size();
        let width = reading.map_or(0.0, ReadingView::width).max(LEAST_WIDTH).min(room.x - 100.0);
        let has_sheet = reading.is_some_and(|it| !it.tables.is_empty());
        // The sheet and the changes share the window's height.
        let most =
            if has_sheet { ((room.y - 520.0) / 70.0).floor().clamp(1.0, 7.0) + 0.5 } else { 9.5 };
        let takes_enter = ui.memory(|it| it.focused().is_none()) && !Popup::is_any_open(ui.ctx());
        let ((applies, rereads), is_dismissed) = prompt::show(ui, "import", width, |ui| {
            let (title, verb) = match self.starts_project {
                true => (format!("New project from {name}"), "Create project"),
                false => (format!("Import {name}"), "Apply"),
            };
            ui.add(Label::new(Text::Title.of(title)).truncate());
            if let Some(reading) = reading {
                if has_sheet {
                    ui.weak(match reading.is_remembered {
                        true => "It is read as it was last time.",
                        false => {
                            "Check the meaning above each column. One with + is new to the project."
                        }
                    });
                }
                // Text that can't be decoded needs the list of encodings most.
                let extension = self.file.extension().unwrap_or_default();
                let is_text = ["csv", "tsv"].iter().any(|it| extension.eq_ignore_ascii_case(it));
                let has_encoding = is_text || (reading.encoding.is_some() && self.pasted.is_none());
                ui.add_space(GAP);
                self.reading.show(ui, reading, has_encoding, most);
            }
            match outcome {
                None => _ = ui.weak("Reading…"),
                Some(Ok(preview)) => {
                    preview.show(ui, &mut self.conflicts, self.is_variant_in_view, most)
                }
                Some(Err(cause)) => {
                    ui.weak(match has_sheet {
                        true => {
                            "Nothing can be imported until this is mended, above or in the sheet."
                        }
                        false => "Nothing can be imported until this is mended in the file.",
                    });
                    ui.add_space(GAP);
                    ScrollArea::vertical()
                        .max_height(32.0 * most)
                        .show(ui, |ui| widgets::failure(ui, cause));
                }
            }
            if self.starts_project {
                ui.add_space(GAP);
                message::show(ui, Import::STAND_INS, Text::Body, theme::colors(ui).muted);
            }
            if self.takes_all || matches!(outcome, Some(Ok(it)) if it.import.is_from_export()) {
                ui.add_space(GAP);
                ui.checkbox(&mut self.takes_all, "Take every cell, edited or not");
            }
            prompt::buttons(ui, "Cancel", |ui| {
                let apply = |ui: &mut Ui| {
                    widgets::primary_button(ui, verb).on_hover_text("Enter").clicked()
                };
                let applies = ui.add_enabled_ui(ready.is_some(), apply).inner;
                (applies, self.pasted.is_none() && ui.button("Read again").clicked())
            })
        });
        let is_entered =
            takes_enter && ui.input_mut(|it| it.consume_key(Modifiers::NONE, Key::Enter));
        let applied = ready.filter(|_| applies || is_entered);
        if let Some(preview) = applied {
            let count = format::counted(preview.count, "change");
            let mut edits = preview.import.edits().to_vec();
            if self.starts_project {
                let stem = self.file.file_stem().unwrap_or_default().to_string_lossy();
                let title = if self.pasted.is_some() {
                    "New project".into()
                } else {
                    format::name("", &stem)
                };
                edits.extend(preview.import.edits_for_first_project(document.project(), &title));
                out.push(Command::ShowTab(Tab::Progression));
            }
            let done = format!("Imported {count} from {name}");
            out.push(Command::as_written(edits));
            out.push(match preview.import.log() {
                Ok(()) => Command::done(done),
                Err(error) => Command::failed(format!("{done}, but {error}.")),
            });
        } else if is_dismissed && self.starts_project {
            out.push(FileCommand::Discard(Destination::StartScreen).into());
        }
        let stays = applied.is_none() && !is_dismissed;
        if rereads {
            (self.preview, self.conflicts) = Default::default();
        }
        if rereads || self.options() != options {
            ui.ctx().request_repaint();
        }
        stays
    }
}
