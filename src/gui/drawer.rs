//! The panel at the bottom of the window: the project's problems, or its unsaved changes.

use egui::{Align, Frame, Layout, Margin, Panel, ScrollArea, Ui, UiBuilder, vec2};

use crate::gui::command::{Command, Commands, Drawer};
use crate::gui::files::{Document, Rename};
use crate::gui::names::change_in_words;
use crate::gui::names::place_name;
use crate::gui::theme::{self, PANEL_MARGIN, Text};
use crate::gui::widgets::message::problem_icon;
use crate::gui::widgets::{self, Icon};
use crate::project::{Change, Place, Problem, Project};

const ROW_HEIGHT: f32 = 24.0;

impl Drawer {
    pub fn show(self, ui: &mut Ui, document: &Document, problems: &[Problem], out: &mut Commands) {
        let frame = Frame::new().fill(theme::colors(ui).panel);
        let panel = Panel::bottom("drawer").frame(frame).resizable(true);
        panel.default_size(180.0).size_range(90.0..=420.0).show(ui, |ui| {
            widgets::header(ui, |ui| self.header(ui, document, out));
            Frame::new().inner_margin(Margin::symmetric(PANEL_MARGIN + 8, 0)).show(ui, |ui| {
                match self {
                    Self::Problems => {
                        rows(ui, problems.len(), "The project has no problems.", |ui, row| {
                            problem_row(ui, document.project(), &problems[row], out)
                        })
                    }
                    Self::Changes => change_rows(ui, document, out),
                }
            });
        });
    }

    fn header(self, ui: &mut Ui, document: &Document, out: &mut Commands) {
        for (drawer, name) in [(Self::Problems, "Problems"), (Self::Changes, "Unsaved changes")] {
            if widgets::tab(ui, name, drawer == self).clicked() && drawer != self {
                out.push(Command::ToggleDrawer(drawer));
            }
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if widgets::icon_button(ui, Icon::Close, "Hide the list").clicked() {
                out.push(Command::ToggleDrawer(self));
            }
            if self == Self::Changes && document.is_modified() && ui.button("Revert all").clicked()
            {
                out.push(Command::RevertAll);
            }
        });
    }
}

fn rows(ui: &mut Ui, count: usize, if_none: &str, mut row: impl FnMut(&mut Ui, usize)) {
    ui.spacing_mut().item_spacing.y = 0.0;
    let area = ScrollArea::vertical().id_salt(if_none).auto_shrink(false).min_scrolled_height(0.0);
    area.show_rows(ui, ROW_HEIGHT, count, |ui, visible| {
        if count == 0 {
            ui.weak(if_none);
        }
        for index in visible {
            cell(ui, ui.available_width(), |ui| row(ui, index));
        }
    });
}

fn cell(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui)) {
    let (_, rect) = ui.allocate_space(vec2(width, ROW_HEIGHT));
    let layout = Layout::left_to_right(Align::Center);
    let mut ui = ui.new_child(UiBuilder::new().max_rect(rect).layout(layout));
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
    contents(&mut ui);
}

fn place_cell(ui: &mut Ui, project: &Project, place: &Place, out: &mut Commands) {
    cell(ui, (ui.available_width() * 0.35).min(480.0), |ui| {
        let path = place.to_string();
        if path.is_empty() {
            return;
        }
        let link = ui.link(place_name(project, place)).accessible_name(&path);
        if link.on_hover_text(path).clicked() {
            out.push(Command::Reveal(place.clone()));
        }
    });
}

fn problem_row(ui: &mut Ui, project: &Project, problem: &Problem, out: &mut Commands) {
    problem_icon(ui, problem.is_error());
    place_cell(ui, project, &problem.place, out);
    widgets::message::selectable(ui, &problem.message);
}

fn change_rows(ui: &mut Ui, document: &Document, out: &mut Commands) {
    let changes = document.changes();
    rows(ui, changes.count(), "Nothing has changed since the last save.", |ui, row| {
        match row.checked_sub(changes.renames.len()) {
            Some(other) => change_row(ui, document, &changes.others[other], out),
            None => rename_row(ui, document.project(), &changes.renames[row], out),
        }
    });
}

/// The start of a change's row. Returns whether it is to be reverted.
fn row_start(ui: &mut Ui, project: &Project, place: &Place, out: &mut Commands) -> bool {
    let name = format!("Revert {}", place_name(project, place));
    let is_reverted = widgets::icon_button(ui, Icon::Undo, &name).clicked();
    place_cell(ui, project, place, out);
    is_reverted
}

fn rename_row(ui: &mut Ui, project: &Project, rename: &Rename, out: &mut Commands) {
    if row_start(ui, project, &rename.place(), out) {
        out.push(match rename.revert(project) {
            Ok(edits) => Command::as_written(edits),
            Err(refusal) => Command::failed(format!("It can't be renamed back: {refusal}.")),
        });
    }
    let summary = format!("Renamed from “{}” to “{}”", rename.old, rename.new);
    widgets::reading(ui, &format!("Change to {}", rename.place()), Text::Body.of(summary));
}

fn change_row(ui: &mut Ui, document: &Document, change: &Change, out: &mut Commands) {
    let (saved, now) = (document.saved(), document.project());
    // Only the saved project knows the name of what has been deleted.
    if row_start(ui, if change.new.is_some() { now } else { saved }, &change.place, out) {
        out.push(Command::as_written(document.changes().revert(change, saved, now)));
    }
    let summary = change_in_words(now, change);
    widgets::reading(ui, &format!("Change to {}", change.place), Text::Body.of(summary));
}
