//! The question of which side wins each value that was changed both here and on disk.

use egui::{Align, Label, Layout, RadioButton, ScrollArea, Ui, vec2};

use super::{Document, FileCommand, Outside};
use crate::gui::names::place_name;
use crate::gui::theme::{self, GAP, Text};
use crate::gui::widgets::prompt::{buttons, question};
use crate::gui::widgets::{self, format};
use crate::project::{Conflict, Side};

pub const WIDTH: f32 = 680.0;
/// Any further conflicts go the way of the columns' headings.
const MAX_LISTED: usize = 100;
const SIDES: [(Side, &str); 2] = [(Side::Ours, "Yours"), (Side::Theirs, "On disk")];

pub struct Conflicts {
    outside: Outside,
    conflicts: Vec<Conflict>,
    winners: Vec<Side>,
}

impl Conflicts {
    pub fn new(outside: Outside, conflicts: Vec<Conflict>) -> Self {
        Self { outside, winners: vec![Side::Ours; conflicts.len()], conflicts }
    }

    pub fn show(&mut self, ui: &mut Ui, document: &Document) -> Option<FileCommand> {
        let count = self.conflicts.len();
        let detail = format!(
            "You have both changed {}. Pick what to keep; Undo then gives the other. All other \
             changes are kept, from both sides.",
            format::counted(count as u64, "value"),
        );
        question(ui, &format!("{} has changed on disk", document.file_name()), &detail);
        ui.add_space(GAP);
        row(ui, "", |ui, side, title| {
            let is_all = self.winners.iter().all(|winner| *winner == side);
            if count == 1 {
                ui.label(Text::Caption.of(title));
            } else if ui
                .radio(is_all, Text::Caption.of(title))
                .accessible_name(format!("{title}: all"))
                .clicked()
            {
                self.winners.fill(side);
            }
        });
        ui.separator();
        let height = ui.ctx().content_rect().height() * 0.45;
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            for (conflict, winner) in self.conflicts.iter().zip(&mut self.winners).take(MAX_LISTED)
            {
                row(ui, &place_name(document.saved(), &conflict.place), |ui, side, title| {
                    let value = if side == Side::Ours { &conflict.ours } else { &conflict.theirs };
                    let radio = ui.add(RadioButton::new(*winner == side, value));
                    if radio.accessible_name(format!("{title}: {value}")).clicked() {
                        *winner = side;
                    }
                });
            }
            if count > MAX_LISTED {
                let more = format::count((count - MAX_LISTED) as u64);
                ui.weak(format!("{more} more follow the choice at the head of the columns."));
            }
        });
        let verb = if self.outside.is_saving { "Merge and save" } else { "Merge" };
        buttons(ui, "Decide later", |ui| widgets::primary_button(ui, verb).clicked())
            .then(|| FileCommand::Changed(self.outside.clone(), Some(self.winners.clone())))
    }
}

/// A name, and a cell for each side.
fn row(ui: &mut Ui, name: &str, mut cell: impl FnMut(&mut Ui, Side, &str)) {
    let width = (WIDTH - 4.0 * GAP) / 3.0;
    let column = |ui: &mut Ui, contents: &mut dyn FnMut(&mut Ui)| {
        ui.allocate_ui_with_layout(vec2(width, 0.0), Layout::top_down(Align::Min), |ui| {
            ui.set_width(width);
            // A radio button that isn't picked would be lost against the prompt.
            ui.visuals_mut().widgets.inactive.bg_stroke = (1.0, theme::colors(ui).muted).into();
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
            contents(ui);
        });
    };
    ui.horizontal_top(|ui| {
        column(ui, &mut |ui| {
            ui.add_space(3.0);
            ui.add(Label::new(name));
        });
        for (side, title) in SIDES {
            column(ui, &mut |ui| cell(ui, side, title));
        }
    });
}
