//! The cells of an import that the sheet and the project have both changed, and the choice for each.

use std::collections::BTreeMap;

use egui::{Button, Ui, vec2};

use super::{cell, rows};
use crate::exchange::{Import, OnConflict};
use crate::gui::names::place_name;
use crate::gui::theme::{CONTROL_HEIGHT, GAP};
use crate::gui::widgets;
use crate::project::Place;

const VALUE_WIDTH: f32 = 150.0;

#[derive(Default)]
pub(super) struct Conflicts {
    /// Whether the sheet's value is taken, at each place that has been decided.
    takes_sheet: BTreeMap<Place, bool>,
}

impl Conflicts {
    pub fn choices(&self) -> OnConflict {
        let taken = self.takes_sheet.iter().filter(|(_, is_taken)| **is_taken);
        OnConflict::TakeOnly(taken.map(|(place, _)| place.clone()).collect())
    }

    pub fn are_settled(&self, import: &Import) -> bool {
        import.conflicts().iter().all(|conflict| self.takes_sheet.contains_key(&conflict.place))
    }

    pub fn show(&mut self, ui: &mut Ui, import: &Import) {
        let conflicts = import.conflicts();
        if conflicts.is_empty() {
            return;
        }
        widgets::section_with(ui, "Changed on both sides", |ui| {
            for (words, takes_sheet) in [("All the sheet's", true), ("All the project's", false)] {
                if conflicts.len() > 1 && ui.button(words).clicked() {
                    let all = conflicts.iter().map(|it| (it.place.clone(), takes_sheet));
                    self.takes_sheet.extend(all);
                }
            }
        });
        ui.weak("The project has changed these too since the export. Pick a value for each.");
        rows(ui, "conflicts", conflicts.len(), 4.5, |ui, index| {
            let conflict = &conflicts[index];
            ui.spacing_mut().item_spacing.x = GAP;
            cell(ui, ui.available_width() - 2.0 * (VALUE_WIDTH + GAP), |ui| {
                ui.label(place_name(import.project(), &conflict.place))
                    .on_hover_text(&conflict.cell);
            });
            let in_project = conflict.in_project.as_deref().unwrap_or("none");
            for (side, value, takes_sheet) in
                [("Project", in_project, false), ("Sheet", &conflict.in_sheet, true)]
            {
                let is_picked = self.takes_sheet.get(&conflict.place) == Some(&takes_sheet);
                let words = format!("{side}: {}", value.replace('\n', " "));
                let button = Button::new(words).selected(is_picked).truncate();
                cell(ui, VALUE_WIDTH, |ui| {
                    let button = ui.add_sized(vec2(VALUE_WIDTH, CONTROL_HEIGHT), button);
                    if button.on_hover_text(value).clicked() {
                        self.takes_sheet.insert(conflict.place.clone(), takes_sheet);
                    }
                });
            }
        });
    }
}
