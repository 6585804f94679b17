//! The Export dialog.

use std::path::{Path, PathBuf};

use egui::{Checkbox, Key, TextEdit, Ui};

use super::cell;
use super::remembered::Remembered;
use crate::exchange::{Destination, Format};
use crate::gui::command::{Command, Commands};
use crate::gui::files::order::{ExportSubject, Order};
use crate::gui::files::{Document, FileCommand, Purpose};
use crate::gui::jobs::{Job, Jobs};
use crate::gui::names::{variant_name, variant_options};
use crate::gui::theme::{self, GAP, Text};
use crate::gui::widgets::{self, Icon, format, prompt};
use crate::project::Id;

const CAPTION_WIDTH: f32 = 110.0;
const PICKER_WIDTH: f32 = 200.0;
const CHOOSE_WIDTH: f32 = 76.0;

/// It keeps what was chosen while it is closed.
pub(super) struct ExportDialog {
    pub is_open: bool,
    format: Format,
    variant: Option<Id>,
    folder: String,
    remember: bool,
    failure: Option<String>,
    /// What would be written where, or why nothing would be.
    outlook: Job<(ExportSubject, Order), String>,
    remembered: Remembered,
}

impl Default for ExportDialog {
    fn default() -> Self {
        Self {
            is_open: false,
            format: Format::Json,
            variant: None,
            folder: String::new(),
            remember: true,
            failure: None,
            outlook: Job::default(),
            remembered: Remembered::default(),
        }
    }
}

impl ExportDialog {
    pub fn open(&mut self, document: &Document, picked: Option<&Id>) {
        if self.folder.is_empty() && document.path().is_some() {
            self.folder = "export".into();
        }
        self.variant = picked.cloned();
        self.leave_other_variants_folder(document);
        self.is_open = true;
        self.look_again();
    }

    /// The remembered destination with the chosen format and folder, if its variant is another.
    fn other_variants_destination(&self, document: &Document) -> Option<Destination> {
        let remembered = Destination::remembered(document.project()).ok()?;
        remembered.into_iter().find(|it| {
            it.format == self.format
                && it.folder == Path::new(self.folder.trim())
                && it.variant != self.variant
        })
    }

    /// Proposes a folder of the chosen variant's own, in place of one that a game reads another from.
    fn leave_other_variants_folder(&mut self, document: &Document) {
        if self.other_variants_destination(document).is_none() {
            return;
        }
        let mut remembered = Destination::remembered(document.project()).into_iter().flatten();
        self.folder =
            match remembered.find(|it| it.format == self.format && it.variant == self.variant) {
                Some(own) => own.folder.display().to_string(),
                None => format!("export/{}", self.variant.as_deref().unwrap_or("base")),
            };
    }

    pub fn set_folder(&mut self, folder: &Path) {
        self.folder = folder.display().to_string();
        self.failure = None;
    }

    /// The disk may have changed, which no question to a job shows.
    fn look_again(&mut self) {
        (self.failure, self.outlook, self.remembered) = Default::default();
    }

    /// Returns the commands that follow from an export.
    pub fn ended(&mut self, order: &Order, outcome: Result<String, String>) -> Commands {
        match outcome {
            Ok(summary) => {
                self.look_again();
                self.is_open &= *order == Order::Remembered;
                vec![Command::done(summary)]
            }
            Err(cause) if self.is_open => {
                self.failure = Some(cause);
                Commands::new()
            }
            Err(cause) => vec![Command::failed(cause)],
        }
    }

    /// Returns the export that was asked for.
    pub fn show(
        &mut self,
        ui: &Ui,
        document: &Document,
        jobs: &Jobs,
        out: &mut Commands,
    ) -> Option<Order> {
        let (ordered, is_dismissed) = prompt::show(ui, "export", 580.0, |ui| {
            ui.label(Text::Title.of("Export"));
            let name = variant_name(document.project(), self.variant.as_ref());
            let subject = match self.variant {
                Some(_) => format!("the variant {name}"),
                None if document.project().model().variants.is_empty() => "the project".into(),
                None => "the project with no variant,".into(),
            };
            ui.weak(format!(
                "Writes {subject} as it is now, for the game's build or a spreadsheet."
            ));
            ui.add_space(GAP);
            let before = self.order(document);
            let is_entered = ui.scope(|ui| self.choices(ui, document, out)).inner;
            let order = self.order(document);
            self.failure.take_if(|_| order != before);
            let is_possible = self.show_outlook(ui, document, jobs, order.as_ref());
            if let Some(other) = self.other_variants_destination(document) {
                let other = variant_name(document.project(), other.variant.as_ref());
                let words = format!(
                    "This folder is remembered for “{other}”, and stays so. It will hold “{name}” \
                     until the next Export all."
                );
                widgets::callout(ui, Icon::Warning, theme::colors(ui).warning, &words);
            }
            let wants_all = self.remembered.show(ui, document, jobs, out);
            if let Some(cause) = &self.failure {
                widgets::failure(ui, cause);
            }
            let is_clicked = prompt::buttons(ui, "Close", |ui| {
                ui.add_enabled_ui(is_possible, |ui| widgets::primary_button(ui, "Export").clicked())
            });
            let is_ordered = is_clicked.inner || (is_entered && is_possible);
            order.filter(|_| is_ordered).or(wants_all.then_some(Order::Remembered))
        });
        self.is_open &= !is_dismissed;
        ordered
    }

    /// Returns whether Enter was pressed in the folder's field.
    fn choices(&mut self, ui: &mut Ui, document: &Document, out: &mut Commands) -> bool {
        ui.spacing_mut().item_spacing = egui::vec2(GAP, 0.0);
        let project = document.project();
        row(ui, "Format", |ui| {
            let formats: Vec<_> = Format::ALL.iter().map(|it| (*it, format_title(*it))).collect();
            widgets::picker(ui, "Export format", PICKER_WIDTH, &mut self.format, &formats);
        });
        let known = &project.model().variants;
        self.variant.take_if(|id| !known.contains_key(id));
        row(ui, "Variant", |ui| {
            let variants = variant_options(project);
            let picker = ui.add_enabled_ui(!known.is_empty(), |ui| {
                widgets::picker(ui, "Export variant", PICKER_WIDTH, &mut self.variant, &variants)
            });
            if picker.inner {
                self.leave_other_variants_folder(document);
            }
        });
        let mut is_entered = false;
        row(ui, "Folder", |ui| {
            let width = ui.available_width() - CHOOSE_WIDTH - GAP;
            let field = TextEdit::singleline(&mut self.folder).desired_width(width);
            let field = ui.add(field).accessible_name("Export folder");
            is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            if ui.button("Choose…").clicked() {
                out.push(FileCommand::Choose(Purpose::ExportFolder).into());
            }
        });
        row(ui, "", |ui| {
            let has_file = document.path().is_some();
            let mut remember = self.remember && has_file;
            let tick = Checkbox::new(&mut remember, "Remember this destination in the project");
            if ui.add_enabled(has_file, tick).changed() {
                self.remember = remember;
            }
            if !has_file {
                ui.label(Text::Caption.of("Save the project first."));
            }
        });
        is_entered
    }

    fn order(&self, document: &Document) -> Option<Order> {
        let typed = Some(self.folder.trim()).filter(|typed| !typed.is_empty())?;
        let in_home = typed.strip_prefix("~/").zip(std::env::home_dir());
        let folder = in_home.map_or_else(|| PathBuf::from(typed), |(rest, home)| home.join(rest));
        let mut destination = Destination::new(self.format, folder);
        destination.variant = self.variant.clone();
        Some(Order::One { destination, remember: self.remember && document.path().is_some() })
    }

    /// Says what the export would write. Returns whether it is worth trying.
    fn show_outlook(
        &mut self,
        ui: &mut Ui,
        document: &Document,
        jobs: &Jobs,
        order: Option<&Order>,
    ) -> bool {
        let Some(order) = order else {
            row(ui, "Writes", |ui| _ = ui.weak("Nothing, until a folder is chosen"));
            return false;
        };
        self.outlook.ask(
            jobs,
            (ExportSubject::of(document), order.clone()),
            |(subject, order), _| {
                let delivery = subject.plan(order).map_err(|error| subject.explain(&error))?;
                let Some((first, rest)) = delivery.files().split_first() else {
                    return Ok("Nothing".into());
                };
                Ok(match rest.len() as u64 {
                    0 => first.path.display().to_string(),
                    more => {
                        format!(
                            "{} and {}",
                            first.path.display(),
                            format::counted(more, "more file")
                        )
                    }
                })
            },
        );
        let answer = self.outlook.answer();
        match answer.as_ref().map(|answer| answer.outcome) {
            Some(Err(cause)) => widgets::failure(ui, &format!("This can't be exported: {cause}.")),
            Some(Ok(files)) => row(ui, "Writes", |ui| {
                widgets::reading(ui, "Files to write", Text::Body.of(files).weak());
            }),
            None => row(ui, "Writes", |_| {}),
        }
        answer.is_none_or(|answer| answer.is_stale || answer.outcome.is_ok())
    }
}

fn row(ui: &mut Ui, caption: &str, control: impl FnOnce(&mut Ui)) {
    cell(ui, ui.available_width(), |ui| {
        ui.spacing_mut().item_spacing.x = GAP;
        cell(ui, CAPTION_WIDTH, |ui| _ = ui.weak(caption));
        control(ui);
    });
}

pub(super) fn format_title(format: Format) -> String {
    match format.name() {
        "lua" => "Lua".into(),
        "gdscript" => "GDScript".into(),
        "csharp" => "C#".into(),
        "cpp" => "C++".into(),
        "xlsx" => "Excel workbook".into(),
        initials => initials.to_uppercase(),
    }
}
