//! The menu bar, and the tabs under it.

use std::path::{Path, PathBuf};

use egui::{Align, Align2, Frame, Layout, Margin, MenuBar, Panel, Ui};

use super::PRODUCT;
use super::actions::{self, Action, Situation};
use crate::gui::command::{Command, Commands, Tab};
use crate::gui::files::{Destination, Document, FileCommand};
use crate::gui::theme::{self, GAP, Text};
use crate::gui::widgets::{self, Icon};
use crate::samples;

const MENU_WIDTH: f32 = 220.0;

pub fn window_title(document: Option<&Document>) -> String {
    document.map_or(PRODUCT.into(), |document| format!("{} – {PRODUCT}", document_title(document)))
}

fn document_title(document: &Document) -> String {
    format!("{}{}", document.file_name(), if document.is_modified() { " •" } else { "" })
}

pub fn menu_bar(ui: &mut Ui, now: &Situation, out: &mut Commands) {
    let frame = Frame::new().fill(theme::colors(ui).panel).inner_margin(Margin::symmetric(6, 5));
    Panel::top("menu").frame(frame).show(ui, |ui| {
        let bar = MenuBar::new()
            .style(menu_style)
            .config(egui::containers::menu::MenuConfig::new().style(menu_style));
        bar.ui(ui, |ui| {
            let middle = ui.max_rect().center();
            ui.spacing_mut().item_spacing.x = 2.0;
            menus(ui, now, out);
            let Some(document) = now.document else { return };
            ui.painter().text(
                middle,
                Align2::CENTER_CENTER,
                document_title(document),
                Text::Body.font(),
                theme::colors(ui).muted,
            );
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                for (icon, name, is_enabled, command) in [
                    (Icon::Redo, "Redo the change", document.history.can_redo(), Command::Redo),
                    (
                        Icon::Undo,
                        "Undo the last change",
                        document.history.can_undo(),
                        Command::Undo,
                    ),
                ] {
                    if ui
                        .add_enabled_ui(is_enabled, |ui| widgets::icon_button(ui, icon, name))
                        .inner
                        .clicked()
                    {
                        out.push(command);
                    }
                }
                ui.add_space(GAP);
                super::search_button::show(ui, out);
            });
        });
    });
}

fn menu_style(style: &mut egui::Style) {
    egui::containers::menu::menu_style(style);
    style.spacing.button_padding = egui::vec2(GAP, 3.0);
    style.spacing.item_spacing.y = 2.0;
}

fn menus(ui: &mut Ui, now: &Situation, out: &mut Commands) {
    let list = |ui: &mut Ui, actions: &[Action], out: &mut Commands| {
        ui.set_min_width(MENU_WIDTH);
        actions.iter().for_each(|action| action.show(ui, now, out));
    };
    ui.menu_button("File", |ui| {
        list(ui, actions::OPEN, out);
        ui.add_enabled_ui(!now.recent.is_empty(), |ui| {
            ui.menu_button("Open recent", |ui| recent_files(ui, now.recent, out));
        });
        for (title, bundled) in
            [("Open a starter", samples::STARTERS), ("Open a sample", samples::ALL)]
        {
            ui.menu_button(title, |ui| {
                for sample in bundled {
                    if ui.button(sample.file_name).clicked() {
                        out.push(FileCommand::Leave(Destination::Sample(sample)).into());
                    }
                }
            });
        }
        ui.separator();
        list(ui, actions::WRITE, out);
        ui.separator();
        list(ui, actions::LEAVE, out);
    });
    ui.menu_button("Edit", |ui| {
        list(ui, actions::EDIT, out);
        ui.separator();
        list(ui, actions::ENTRY, out);
    });
    ui.menu_button("View", |ui| {
        list(ui, actions::VIEW, out);
        ui.separator();
        let current = ui.ctx().options(|options| options.theme_preference);
        for (theme, name) in actions::THEMES {
            if ui.selectable_label(theme == current, name).clicked() {
                out.push(Command::SetTheme(theme));
            }
        }
    });
    ui.menu_button("Help", |ui| list(ui, actions::HELP, out));
}

fn recent_files(ui: &mut Ui, recent: &[PathBuf], out: &mut Commands) {
    for path in recent {
        let (name, folder) = name_and_folder(path);
        if ui
            .add(egui::Button::new(&name).right_text(Text::Caption.of(folder)))
            .accessible_name(&name)
            .clicked()
        {
            out.push(FileCommand::Leave(Destination::File(path.clone())).into());
        }
    }
    ui.separator();
    if ui.button("Clear this list").clicked() {
        out.push(Command::ClearRecentFiles);
    }
}

/// A file's name, and the end of its folder's path.
pub(super) fn name_and_folder(path: &Path) -> (String, String) {
    const MAX_FOLDER: usize = 48;
    let folder = path.parent().unwrap_or(path).display().to_string();
    let cut = folder.char_indices().rev().nth(MAX_FOLDER).map(|(start, _)| start);
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    (name, cut.map(|start| format!("…{}", &folder[start..])).unwrap_or(folder))
}

pub fn tabs(ui: &mut Ui, current: Tab, has_project: bool, out: &mut Commands) {
    const TABS_WIDTH: f32 = 284.0;
    widgets::header(ui, |ui| {
        // They go by the window, since the panel on their left differs from tab to tab.
        let start = ui.ctx().content_rect().center().x - TABS_WIDTH / 2.0;
        ui.add_space(
            (start.min(ui.max_rect().right() - TABS_WIDTH) - ui.cursor().left()).max(0.0).round(),
        );
        for tab in Tab::ALL.into_iter().filter(|tab| has_project || !tab.needs_project()) {
            if widgets::tab(ui, tab.name(), tab == current).clicked() {
                out.push(Command::ShowTab(tab));
            }
        }
    });
}
