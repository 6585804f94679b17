//! The preview of what would go back to an RPG Maker game.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Align, Label, Layout, Ui};

use super::{cell, rows};
use crate::exchange::remembered_folder;
use crate::exchange::rpg_maker::{Difference, Fate, REMINDER, Sending};
use crate::gui::command::Commands;
use crate::gui::files::{Document, FileCommand, Purpose};
use crate::gui::jobs::{Job, Jobs};
use crate::gui::names::place_name;
use crate::gui::theme::{self, GAP, Text};
use crate::gui::widgets::{self, Icon, format, prompt};
use crate::project::{Edit, Node, Place, Project};

/// The share of a row that names its value.
const NAME_SHARE: f32 = 0.4;

pub(super) struct SendBackDialog {
    folder: PathBuf,
    overrules: bool,
    preview: Job<(Project, PathBuf, bool), Sending>,
}

impl SendBackDialog {
    pub fn new(document: &Document, chosen: Option<PathBuf>) -> Self {
        let origin = document.project().model().origin.as_ref();
        let home = document.path().and_then(Path::parent).unwrap_or(Path::new(""));
        let folder = chosen.unwrap_or_else(|| home.join(origin.map_or("", |it| &it.folder)));
        Self {
            folder: folder.canonicalize().unwrap_or(folder),
            overrules: false,
            preview: Job::default(),
        }
    }

    /// Returns whether it stays open.
    pub fn show(&mut self, ui: &Ui, document: &Document, jobs: &Jobs, out: &mut Commands) -> bool {
        let project = document.project();
        self.preview.ask(
            jobs,
            (project.clone(), self.folder.clone(), self.overrules),
            |(project, folder, overrules), _| Sending::plan(project, folder, *overrules),
        );
        let answer = self.preview.answer();
        let outcome = answer.as_ref().map(|it| it.outcome);
        let ready = answer.filter(|it| !it.is_stale).and_then(|it| it.outcome.as_ref().ok());
        let ready = ready.filter(|it| it.count(Fate::Sent) > 0);
        let (sends, is_dismissed) = prompt::show(ui, "send back", 680.0, |ui| {
            ui.label(Text::Title.of("Send back to RPG Maker"));
            ui.horizontal(|ui| {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    if ui.button("Another folder…").clicked() {
                        out.push(FileCommand::Choose(Purpose::SendBack).into());
                    }
                    let folder = Text::Body.of(self.folder.display().to_string()).weak();
                    cell(ui, ui.available_width(), |ui| _ = ui.add(Label::new(folder)));
                });
            });
            match outcome {
                None => _ = ui.weak("Reading the game…"),
                Some(Ok(sending)) => preview(ui, project, sending, &mut self.overrules),
                Some(Err(cause)) => widgets::failure(ui, cause),
            }
            let send = |ui: &mut Ui| widgets::primary_button(ui, "Send back").clicked();
            prompt::buttons(ui, "Cancel", |ui| ui.add_enabled_ui(ready.is_some(), send).inner)
        });
        if let Some(mut sending) = ready.filter(|_| sends).cloned() {
            let relative =
                document.path().and_then(|file| remembered_folder(&self.folder, file).ok());
            let node = Node::text(relative.unwrap_or_else(|| self.folder.display().to_string()));
            sending.edits.push(Edit::Set { place: Place::of(["origin", "folder"]), node });
            out.push(FileCommand::SendBack(Arc::new(sending)).into());
        }
        !sends && !is_dismissed
    }
}

fn preview(ui: &mut Ui, project: &Project, sending: &Sending, overrules: &mut bool) {
    let with_fate = |fate| Vec::from_iter(sending.differences.iter().filter(|it| it.fate == fate));
    let [sent, conflicts, behind] = [Fate::Sent, Fate::Conflict, Fate::Behind].map(with_fate);
    if sent.is_empty() {
        ui.add_space(GAP);
        ui.label("There is no edit to send back.");
    }
    let goes_back = format!("{} to write", format::counted(sent.len() as u64, "value"));
    list(ui, project, (&goes_back, 6.5), &sent);
    list(ui, project, ("Changed in RPG Maker too", 3.5), &conflicts);
    if *overrules || !conflicts.is_empty() {
        ui.checkbox(overrules, "Overwrite what was changed on both sides");
    }
    list(ui, project, ("Changed only in RPG Maker, and left as it is", 2.5), &behind);
    if !sending.kept.is_empty() {
        widgets::section(ui, "Can't go back");
        rows(ui, "kept", sending.kept.len(), 3.5, |ui, index| {
            let (place, cause) = &sending.kept[index];
            cell(ui, ui.available_width() * NAME_SHARE, |ui| {
                _ = ui.label(place_name(project, place))
            });
            ui.label(Text::Body.of(cause.replace('`', "")).weak());
        });
    }
    if !sent.is_empty() {
        ui.add_space(GAP);
        widgets::callout(ui, Icon::Warning, theme::colors(ui).warning, REMINDER);
    }
}

fn list(ui: &mut Ui, project: &Project, (title, most): (&str, f32), differences: &[&Difference]) {
    if differences.is_empty() {
        return;
    }
    widgets::section(ui, title);
    rows(ui, title, differences.len(), most, |ui, index| {
        let Difference { place, in_game, in_project, fate, .. } = differences[index];
        let name = place_name(project, place);
        cell(ui, ui.available_width() * NAME_SHARE, |ui| _ = ui.label(&name));
        let words = match fate {
            Fate::Sent => Text::Body.of(format!("{in_game} → {in_project}")).strong(),
            Fate::Conflict | Fate::Behind => {
                Text::Body.of(format!("{in_game} in the game, {in_project} here"))
            }
        };
        widgets::reading(ui, &format!("Change to {name}"), words);
    });
}
