//! Exporting the project for a game, and importing a spreadsheet into it.

mod conflicts;
mod consent;
mod export;
mod import;
mod import_reading;
mod remembered;
mod report;
mod send_back;

use std::path::PathBuf;

use egui::{Align, Layout, Ui, UiBuilder, vec2};

use export::ExportDialog;
use import::ImportDialog;
use send_back::SendBackDialog;

use super::command::Commands;
use super::files::order::Order;
use super::files::{Document, ExchangeCommand, FileCommand, SheetSource};
use super::jobs::Jobs;
use super::theme::ROW_HEIGHT;
use crate::exchange::Loss;
use crate::project::{Id, Project};

/// The exports and imports of one open project.
#[derive(Default)]
pub struct Exchange {
    /// The variant in view, which the Export dialog opens with.
    pub picked: Option<Id>,
    pub baseline: Option<Project>,
    report: Option<report::ReportDialog>,
    export: ExportDialog,
    import: Option<ImportDialog>,
    send_back: Option<SendBackDialog>,
    consent: Option<(Order, Vec<PathBuf>)>,
    losses: Option<(Order, Vec<Loss>)>,
    /// The folders that the user has named or agreed to. No project's file can add to them.
    named: Vec<PathBuf>,
}

impl Exchange {
    pub fn is_prompting(&self) -> bool {
        self.export.is_open
            || self.import.is_some()
            || self.send_back.is_some()
            || self.report.is_some()
            || self.consent.is_some()
            || self.losses.is_some()
    }

    /// Returns the commands that follow.
    pub fn carry_out(&mut self, command: ExchangeCommand, document: &Document) -> Commands {
        match command {
            ExchangeCommand::ExportAll if !document.project().model().exports.is_empty() => {
                return vec![FileCommand::Export(Order::Remembered, self.named.clone()).into()];
            }
            ExchangeCommand::ShowExport | ExchangeCommand::ExportAll => {
                self.export.open(document, self.picked.as_ref())
            }
            ExchangeCommand::ShowSendBack(folder) => {
                self.send_back = Some(SendBackDialog::new(document, folder))
            }
            ExchangeCommand::ShowReport => {
                self.report = Some(report::ReportDialog::new(self.baseline.clone()))
            }
            ExchangeCommand::WriteReport(file) => {
                self.report.iter_mut().for_each(|it| it.file = Some(file.clone()))
            }
            ExchangeCommand::FolderChosen(folder) => self.export.set_folder(&folder),
            ExchangeCommand::NeedsConsent(order, folders) => self.consent = Some((order, folders)),
            ExchangeCommand::WouldLose(order, losses) => self.losses = Some((order, losses)),
            ExchangeCommand::Exported(order, outcome) => {
                return self.export.ended(order.as_asked(), outcome);
            }
            ExchangeCommand::Preview(source) => {
                let starts_project = self.import.as_ref().is_some_and(|it| it.starts_project);
                self.preview(source, document, starts_project)
            }
        }
        Commands::new()
    }

    /// Shows what a sheet would change. If it `starts_project`, `document` was made for it.
    pub fn preview(&mut self, source: SheetSource, document: &Document, starts_project: bool) {
        self.import =
            Some(ImportDialog::new(source, document, self.picked.is_some(), starts_project));
    }

    pub fn show(&mut self, ui: &Ui, document: &Document, jobs: &Jobs, out: &mut Commands) {
        let mut ordered = None;
        if let Some((order, folders)) = &self.consent {
            let (agrees, is_dismissed) = consent::ask(ui, folders);
            if agrees {
                self.named.extend_from_slice(folders);
                ordered = Some(order.clone());
            }
            self.consent.take_if(|_| agrees || is_dismissed);
        } else if let Some((order, losses)) = &self.losses {
            let (agrees, is_dismissed) = consent::ask_to_replace(ui, losses, out);
            ordered = agrees.then(|| Order::Replacing(order.clone().into(), losses.clone()));
            self.losses.take_if(|_| agrees || is_dismissed);
        } else if self.import.is_some() {
            self.import.take_if(|dialog| !dialog.show(ui, document, jobs, out));
        } else if self.report.is_some() {
            self.report.take_if(|dialog| !dialog.show(ui, document, jobs, out));
        } else if self.send_back.is_some() {
            self.send_back.take_if(|dialog| !dialog.show(ui, document, jobs, out));
        } else if self.export.is_open {
            ordered = self.export.show(ui, document, jobs, out);
            self.named.extend(ordered.as_ref().and_then(Order::named_folder));
        }
        out.extend(ordered.map(|order| FileCommand::Export(order, self.named.clone()).into()));
    }
}

/// One cell of a row, which cuts off text that doesn't fit.
fn cell(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui)) {
    let (_, rect) = ui.allocate_space(vec2(width, ROW_HEIGHT));
    let layout = Layout::left_to_right(Align::Center);
    let mut ui = ui.new_child(UiBuilder::new().max_rect(rect).layout(layout));
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
    contents(&mut ui);
}

/// A scrolling list that draws only the rows in view, and shows about `most` of them.
fn rows(ui: &mut Ui, name: &str, count: usize, most: f32, mut row: impl FnMut(&mut Ui, usize)) {
    let height = ROW_HEIGHT * (count as f32).min(most);
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = egui::ScrollArea::vertical().id_salt(name).auto_shrink([false, true]);
        let area = area.min_scrolled_height(height).max_height(height);
        area.show_rows(ui, ROW_HEIGHT, count, |ui, visible| {
            for index in visible {
                cell(ui, ui.available_width(), |ui| row(ui, index));
            }
        });
    });
}
