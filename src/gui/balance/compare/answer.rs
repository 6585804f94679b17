//! What a comparison has found.

use egui::Ui;

use super::Versions;
use crate::analysis::{Change, Comparison, EncounterChange, Summary};
use crate::gui::balance::rows::{Axis, link, row, text};
use crate::gui::command::{Command, Commands};
use crate::gui::context::ViewContext;
use crate::gui::names::{change_in_words, entry_name, place_name};
use crate::gui::results::change::Scale;
use crate::gui::theme::{GAP, Text};
use crate::gui::widgets::{self, format};
use crate::project::{Kind, Place};

const FIGURES_WIDTH: f32 = 130.0;

pub(super) fn show(
    ui: &mut Ui,
    cx: &ViewContext,
    asked: &Versions,
    found: &Comparison,
    out: &mut Commands,
) {
    ui.set_max_width(ui.available_width().min(1100.0));
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.separator();
    widgets::section_with(ui, &format!("{} → {}", asked.old.title, asked.new.title), |ui| {
        if ui.button("Copy as Markdown").on_hover_text("For a pull request").clicked() {
            ui.ctx().copy_text(found.to_markdown(&asked.old.title, &asked.new.title));
            out.push(Command::done("Copied the comparison as Markdown"));
        }
    });
    if found.changes.is_empty() {
        ui.label(Text::Body.of("No value differs, so every battle is the same.").weak());
    }
    if let Some(first) = found.encounters.first() {
        let unit = if first.new.is_on_clock() { "seconds" } else { "rounds" };
        let rates = Plot {
            name: "Win rate",
            unit: "points",
            scale: Scale::Share,
            figure: Summary::win_rate,
            change: |it| Some(&it.win_rate),
        };
        let lengths = Plot {
            name: "Length",
            unit,
            scale: Scale::Amount,
            figure: Summary::mean_length,
            change: |it| it.length.as_ref(),
        };
        for plot in [rates, lengths] {
            ui.push_id(plot.name, |ui| plot.show(ui, asked, found, out));
        }
    }
    for (side, ids) in [(&asked.old, &found.only_old), (&asked.new, &found.only_new)] {
        let names: Vec<_> =
            ids.iter().map(|id| entry_name(&side.project, Kind::Encounter, id)).collect();
        if !names.is_empty() {
            ui.add_space(GAP);
            ui.label(format!("Only in {}, so not compared: {}", side.title, names.join(", ")));
        }
    }
    values(ui, asked, found, out);
    cells(ui, cx, found, out);
}

/// One figure's change in each encounter.
struct Plot {
    name: &'static str,
    unit: &'static str,
    scale: Scale,
    figure: fn(&Summary) -> f64,
    change: fn(&EncounterChange) -> Option<&Change>,
}

impl Plot {
    fn show(&self, ui: &mut Ui, asked: &Versions, found: &Comparison, out: &mut Commands) {
        widgets::section_with(ui, self.name, |ui| {
            ui.label(Text::Caption.of(format!("Change in {}, with its 95% interval", self.unit)));
        });
        let name_width = ui.available_width() * 0.25;
        let rest = ui.available_width() - name_width - FIGURES_WIDTH - 2.0 * GAP;
        let axis = Axis::over(self.scale, rest, found.encounters.iter().filter_map(self.change));
        row(ui, "marks", |ui| {
            ui.add_space(name_width + FIGURES_WIDTH + 2.0 * GAP);
            axis.show_marks(ui);
        });
        for played in &found.encounters {
            let label = &played.encounter;
            row(ui, &label.id, |ui| {
                if link(ui, name_width, &label.name).clicked() {
                    out.push(Command::PickEncounter(label.id.clone()));
                }
                let [old, new] =
                    [&played.old, &played.new].map(|it| self.scale.figure((self.figure)(it)));
                text(ui, FIGURES_WIDTH, format!("{old} → {new}"));
                let Some(change) = (self.change)(played) else {
                    ui.weak("One is in rounds, and the other in seconds");
                    return;
                };
                let name = format!("{} change in {}", self.name, label.name);
                let plot = axis.show(ui, &name, change, !change.interval.contains(0.0));
                if let Some(seed) = change.seed
                    && plot.on_hover_text("Click to watch a battle that changed").clicked()
                {
                    let (project, encounter) = (asked.new.project.clone(), label.id.clone());
                    out.push(Command::PickVariant(asked.new.variant.clone()));
                    out.push(Command::WatchIn { project, encounter, seed });
                }
            });
        }
    }
}

fn heading(ui: &mut Ui, title: &str, count: usize, noun: &str) {
    widgets::section_with(ui, title, |ui| {
        widgets::reading(ui, title, Text::Caption.of(format::counted(count as u64, noun)));
    });
}

fn values(ui: &mut Ui, asked: &Versions, found: &Comparison, out: &mut Commands) {
    if !found.changes.is_empty() {
        heading(ui, "Changed values", found.changes.len(), "value");
    }
    let name_width = ui.available_width() * 0.25 + FIGURES_WIDTH + GAP;
    for (index, change) in found.changes.iter().enumerate() {
        row(ui, ("value", index), |ui| {
            let side = if change.new.is_some() { &asked.new } else { &asked.old };
            if link(ui, name_width, &place_name(&side.project, &change.place)).clicked() {
                out.push(Command::Reveal(change.place.clone()));
            }
            text(ui, ui.available_width(), change_in_words(&asked.new.project, change));
        });
    }
}

fn cells(ui: &mut Ui, cx: &ViewContext, found: &Comparison, out: &mut Commands) {
    if cx.model.progression.is_some() {
        heading(ui, "Hits to kill that moved", found.cells.len(), "cell");
    }
    let name_width = ui.available_width() * 0.25;
    for (index, cell) in found.cells.iter().enumerate() {
        row(ui, ("cell", index), |ui| {
            if link(ui, name_width, &cell.unit.name).clicked() {
                out.push(Command::Reveal(Place::of(["actors", &cell.unit.id])));
            }
            text(ui, FIGURES_WIDTH, format!("{} → {}", cell.old, cell.new));
            let enemy = cx.actor_name(&cell.enemy);
            ui.weak(format!("{enemy}, merge {}, arena {}", cell.merge, cell.arena));
        });
    }
}
