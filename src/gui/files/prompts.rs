//! The questions that working with files can raise.

use std::path::PathBuf;
use std::sync::Arc;

use egui::{Key, TextEdit, Ui};

use super::{
    Destination, Document, FileCommand, FileRequest, Files, Orphan, Prompt, Work, conflicts,
};
use crate::gui::command::Commands;
use crate::gui::loaded_replay;
use crate::gui::theme::{self, GAP};
use crate::gui::widgets::prompt::{self, buttons, question};
use crate::gui::widgets::{self, Icon, format};

impl Files {
    /// Draws the question that is waiting for an answer, if there is one, over the window.
    pub fn show_prompt(&mut self, ui: &Ui, document: Option<&Document>, out: &mut Commands) {
        let Some(prompt) = &mut self.prompt else { return };
        let (name, width) = match prompt {
            Prompt::Conflict(_) => ("conflict prompt", conflicts::WIDTH),
            _ => ("file prompt", 420.0),
        };
        let (answer, is_dismissed) = prompt::show(ui, name, width, |ui| match prompt {
            Prompt::Unsaved(destination) => {
                unsaved(ui, document.map_or("", Document::file_name), destination)
            }
            Prompt::Conflict(conflicts) => conflicts.show(ui, document?),
            Prompt::Recover(orphan) => recover(ui, orphan),
            Prompt::Dialog(_, request, _) => {
                question(ui, request.title, "Choose it in the dialog that has opened.");
                buttons(ui, "Cancel", |_| None)
            }
            Prompt::TypedPath(purpose, typed) => {
                typed.show(ui).map(|path| FileCommand::Use(purpose.clone(), path))
            }
        });
        if is_dismissed || answer.is_some() {
            self.prompt = None;
        }
        out.extend(answer.map(Into::into));
    }
}

fn unsaved(ui: &mut Ui, file_name: &str, destination: &Destination) -> Option<FileCommand> {
    question(
        ui,
        &format!("Save the changes to {file_name}?"),
        "They are lost unless you save them.",
    );
    buttons(ui, "Cancel", |ui| {
        let save = widgets::primary_button(ui, "Save")
            .clicked()
            .then(|| FileCommand::Save { then: Some(destination.clone()) });
        let discard =
            ui.button("Don't save").clicked().then(|| FileCommand::Discard(destination.clone()));
        save.or(discard)
    })
}

fn recover(ui: &mut Ui, orphan: &Arc<Orphan>) -> Option<FileCommand> {
    let age = match orphan.written.elapsed().unwrap_or_default().as_secs() / 60 {
        0 => "moments".into(),
        minutes @ ..120 => format::counted(minutes, "minute"),
        minutes @ ..2880 => format::counted(minutes / 60, "hour"),
        minutes => format::counted(minutes / 1440, "day"),
    };
    let (work, path) = match &orphan.work {
        Work::Project(work) => (format!("unsaved work on {}", work.file_name), work.path.as_ref()),
        Work::Replay(replay) => {
            (loaded_replay::unsaved::in_words(replay, !replay.forks().is_empty()), None)
        }
    };
    question(
        ui,
        &format!("Recover your {work}?"),
        &format!("The editor stopped before you saved.\nThe last edit was {age} ago."),
    );
    if let Some(path) = path {
        ui.add(egui::Label::new(theme::Text::Caption.of(path.display().to_string())).truncate());
    }
    buttons(ui, "Decide later", |ui| {
        let recover = widgets::primary_button(ui, "Recover").clicked();
        let discard = ui.button("Throw it away").clicked();
        (recover.then(|| FileCommand::Leave(Destination::Recovered(orphan.clone()))))
            .or(discard.then(|| FileCommand::Forget(orphan.clone())))
    })
}

/// The stand-in for a file dialog, on a system that has none.
pub struct TypedPath {
    request: FileRequest,
    text: String,
    /// Whether the user has been told that the file exists.
    is_warned: bool,
    is_new: bool,
}

impl TypedPath {
    pub fn new(request: &FileRequest) -> Self {
        let folder =
            request.folder.clone().or_else(|| std::env::current_dir().ok()).unwrap_or_default();
        let text =
            folder.join(request.save_as.as_deref().unwrap_or_default()).display().to_string();
        Self { request: request.clone(), text, is_warned: false, is_new: true }
    }

    fn path(&self) -> PathBuf {
        let text = self.text.trim();
        let in_home = text.strip_prefix("~/").zip(std::env::home_dir());
        let mut path = in_home.map_or_else(|| text.into(), |(rest, home)| home.join(rest));
        if self.request.save_as.is_some() && path.extension().is_none() && !path.is_dir() {
            path.set_extension(self.request.extensions[0]);
        }
        path
    }

    fn show(&mut self, ui: &mut Ui) -> Option<PathBuf> {
        question(ui, self.request.title, "This system has no file dialog, so type the path.");
        ui.add_space(GAP);
        let field = ui
            .add(TextEdit::singleline(&mut self.text).desired_width(f32::INFINITY))
            .accessible_name("Path");
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if std::mem::take(&mut self.is_new) || is_entered {
            field.request_focus();
        }
        self.is_warned &= !field.changed();
        if self.is_warned {
            widgets::callout(
                ui,
                Icon::Warning,
                theme::colors(ui).warning,
                "That file exists already.",
            );
        }
        let is_saving = self.request.save_as.is_some();
        let verb = match (is_saving, self.is_warned) {
            (false, _) if self.request.wants_folder => "Choose",
            (false, _) => "Open",
            (true, false) => "Save",
            (true, true) => "Replace",
        };
        let path = buttons(ui, "Cancel", |ui| {
            let is_confirmed = widgets::primary_button(ui, verb).clicked() || is_entered;
            (is_confirmed && !self.text.trim().is_empty()).then(|| self.path())
        })?;
        if is_saving && !self.is_warned && path.is_file() {
            self.is_warned = true;
            return None;
        }
        Some(path)
    }
}
