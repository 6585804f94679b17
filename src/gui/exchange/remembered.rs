//! The destinations that a project remembers, each with the state of its files.

use egui::Ui;

use super::{cell, export::format_title, rows};
use crate::gui::command::{Command, Commands};
use crate::gui::files::Document;
use crate::gui::files::order::{ExportSubject, Order};
use crate::gui::jobs::{Job, Jobs};
use crate::gui::names::entry_name;
use crate::gui::theme::{self, CONTROL_HEIGHT, GAP, Text};
use crate::gui::widgets::{self, Icon};
use crate::project::model::ExportDestination;
use crate::project::{Edit, Kind, Place, Project};

const FORMAT_WIDTH: f32 = 110.0;
const VARIANT_WIDTH: f32 = 110.0;
const STATE_WIDTH: f32 = 76.0;

#[derive(Default)]
pub(super) struct Remembered {
    /// Whether each destination is current.
    states: Job<ExportSubject, Vec<bool>>,
}

impl Remembered {
    /// Returns whether all are to be exported.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        document: &Document,
        jobs: &Jobs,
        out: &mut Commands,
    ) -> bool {
        let (project, mut is_ordered) = (document.project(), false);
        let entries = &project.model().exports;
        widgets::section_with(ui, "Remembered destinations", |ui| {
            is_ordered = !entries.is_empty() && ui.button("Export all").clicked();
        });
        if entries.is_empty() {
            ui.weak("None yet. File › Export all writes every one that is listed here.");
            return false;
        }
        self.states.ask(jobs, ExportSubject::of(document), |subject, _| {
            let delivery = subject.plan(&Order::Remembered).map_err(|it| subject.explain(&it))?;
            let by_destination = delivery.files().chunk_by(|a, b| a.destination == b.destination);
            Ok(by_destination.map(|files| files.iter().all(|file| file.is_current)).collect())
        });
        let answer = self.states.answer().filter(|answer| !answer.is_stale).map(|it| it.outcome);
        rows(ui, "destinations", entries.len(), 5.5, |ui, index| {
            let is_current = answer.and_then(|states| states.as_ref().ok()?.get(index).copied());
            if row(ui, project, &entries[index], index + 1, is_current) {
                let only = (entries.len() == 1).then(|| Place::of(["exports"]));
                let place = only.unwrap_or_else(|| entries[index].place.clone());
                out.push(Command::Edit(Edit::Remove { place }));
            }
        });
        if let Some(Err(cause)) = answer {
            widgets::failure(ui, &format!("These can't be exported: {cause}."));
        }
        is_ordered
    }
}

/// Returns whether the destination is to be forgotten.
fn row(
    ui: &mut Ui,
    project: &Project,
    entry: &ExportDestination,
    number: usize,
    is_current: Option<bool>,
) -> bool {
    ui.spacing_mut().item_spacing.x = GAP;
    let title = entry.format.parse().map_or_else(|_| entry.format.clone(), format_title);
    cell(ui, FORMAT_WIDTH, |ui| _ = ui.label(title));
    let rest = VARIANT_WIDTH + STATE_WIDTH + CONTROL_HEIGHT + 3.0 * GAP;
    cell(ui, ui.available_width() - rest, |ui| match &*entry.folder {
        "" | "." => _ = ui.weak("Beside the project"),
        folder => _ = ui.label(folder),
    });
    cell(ui, VARIANT_WIDTH, |ui| match &entry.variant {
        Some(variant) => _ = ui.label(entry_name(project, Kind::Variant, &variant.id)),
        None => _ = ui.weak("No variant"),
    });
    cell(ui, STATE_WIDTH, |ui| {
        let colors = theme::colors(ui);
        let (icon, color, state) = match is_current {
            Some(true) => (Icon::Check, colors.success, "Current"),
            Some(false) => (Icon::Warning, colors.warning, "Stale"),
            None => return,
        };
        ui.spacing_mut().item_spacing.x = GAP / 2.0;
        icon.show(ui, color);
        widgets::reading(ui, &format!("State of destination {number}"), Text::Body.of(state));
    });
    widgets::icon_button(ui, Icon::Close, &format!("Forget destination {number}")).clicked()
}
