//! Asks what a report is to hold, and writes it.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use egui::Ui;

use crate::analysis::Run;
use crate::exchange::pages::{REPORT_BATTLES, Report};
use crate::gui::command::{Command, Commands};
use crate::gui::files::{Document, FileCommand, Purpose};
use crate::gui::jobs::{Jobs, Task};
use crate::gui::theme::{GAP, Text};
use crate::gui::widgets::{self, format, prompt};
use crate::project::model::Player;
use crate::project::{Project, write_atomically};

#[derive(Clone, Copy, PartialEq)]
enum Against {
    Nothing,
    Baseline,
    File,
    AnotherFile,
}

pub(super) struct ReportDialog {
    /// Where to write it, once that has been picked.
    pub file: Option<PathBuf>,
    baseline: Option<Project>,
    older: Arc<OnceLock<(String, Project)>>,
    against: Against,
    /// For each of [`Player::ALL`], whether it gets a column.
    plays: [bool; Player::ALL.len()],
    writing: Option<Task<String>>,
}

impl ReportDialog {
    pub fn new(baseline: Option<Project>) -> Self {
        let against = if baseline.is_some() { Against::Baseline } else { Against::Nothing };
        Self {
            file: None,
            baseline,
            older: Arc::default(),
            against,
            plays: Player::ALL.map(|_| true),
            writing: None,
        }
    }

    /// Returns whether it stays open. Closing it stops the work.
    pub fn show(&mut self, ui: &Ui, document: &Document, jobs: &Jobs, out: &mut Commands) -> bool {
        if let Some(file) = self.file.take() {
            self.write(file, document, jobs);
        }
        if let Some(outcome) = self.writing.as_ref().and_then(Task::poll) {
            out.push(outcome.map_or_else(Command::failed, Command::done));
            return false;
        }
        let ((), is_dismissed) = prompt::show(ui, "report", 440.0, |ui| {
            ui.label(Text::Title.of("Save a report"));
            ui.weak("One web page with the targets, each encounter by variant and player, hits to kill and the audit.");
            ui.add_space(GAP);
            ui.add_enabled_ui(self.writing.is_none(), |ui| self.settings(ui, out));
            prompt::buttons(ui, "Cancel", |ui| match &self.writing {
                Some(task) => {
                    ui.weak(format!("{} played…", format::counted(task.done(), "battle")));
                    ui.ctx().request_repaint_after_secs(0.2);
                }
                None if widgets::primary_button(ui, "Save…").clicked() => {
                    out.push(FileCommand::Choose(Purpose::Report).into())
                }
                None => {}
            })
        });
        !is_dismissed
    }

    fn settings(&mut self, ui: &mut Ui, out: &mut Commands) {
        let mut options = vec![(Against::Nothing, "Nothing".to_owned())];
        options.extend(
            self.baseline.iter().map(|_| (Against::Baseline, "The pinned baseline".into())),
        );
        options.extend(self.older.get().map(|(name, _)| (Against::File, name.clone())));
        options.push((Against::AnotherFile, "An older file…".into()));
        let mut picked = if options.iter().any(|it| it.0 == self.against) {
            self.against
        } else {
            Against::Nothing
        };
        widgets::captioned(ui, "Start with what has changed since", 240.0, |ui| {
            if widgets::picker(ui, "Against", 240.0, &mut picked, &options) {
                self.against = picked;
            }
        });
        if self.against == Against::AnotherFile {
            (self.against, self.older) = (Against::File, Arc::default());
            out.push(FileCommand::Choose(Purpose::Compare(self.older.clone())).into());
        }
        ui.add_space(GAP);
        ui.label(Text::Caption.of("Players. The skilled one takes the longest."));
        ui.horizontal(|ui| {
            for (player, plays) in Player::ALL.into_iter().zip(&mut self.plays) {
                ui.add_enabled(
                    player != Player::Script,
                    egui::Checkbox::new(plays, format::capital(player.id())),
                );
            }
        });
    }

    fn write(&mut self, file: PathBuf, document: &Document, jobs: &Jobs) {
        let against = match self.against {
            Against::Baseline => {
                self.baseline.clone().map(|it| ("the pinned baseline".to_owned(), it))
            }
            Against::File => self.older.get().cloned(),
            Against::Nothing | Against::AnotherFile => None,
        };
        let players = Vec::from_iter(
            Player::ALL.into_iter().zip(self.plays).filter(|it| it.1).map(|it| it.0),
        );
        let (project, file_name) = (document.project().clone(), document.file_name().to_owned());
        self.writing = Some(jobs.start(move |reporter| {
            let against = against.as_ref().map(|(name, old)| (&**name, old));
            let run =
                Run::new(0, REPORT_BATTLES).on_threads(std::thread::available_parallelism().ok());
            let report = Report {
                project: &project,
                file_name: &file_name,
                against,
                players: &players,
                run,
            };
            let page = report.page(reporter.progress()).ok_or("The report was cancelled.")?;
            write_atomically(&file, page).map_err(|error| error.to_string())?;
            Ok(format!("Saved {}", file.display()))
        }));
    }
}
