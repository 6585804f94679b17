//! The list of keyboard shortcuts, and the hint while a file is held over the window.

use egui::{Align, Align2, LayerId, Layout, Order, StrokeKind, Ui};

use super::actions;
use crate::gui::theme::{self, GAP, RADIUS, SECTION_GAP, Text};
use crate::gui::widgets::{self, prompt};

const IN_A_FIELD: &[(&str, &str)] =
    &[("Keep what was typed", "Enter"), ("Give it up", "Esc"), ("Next field", "Tab")];

const IN_A_REPLAY: &[(&str, &str)] = &[
    ("Play or pause", "Space"),
    ("Step by a frame", "Left, Right"),
    ("Step by a turn", "Shift+Left, Right"),
    ("Step by a round", "Page Up, Down"),
    ("Go to the start or the end", "Home, End"),
    ("Zoom the timeline", "Scroll"),
    ("Loop a range", "Shift+drag"),
];

/// Returns whether the list stays open.
pub fn shortcuts(ui: &Ui) -> bool {
    let ((), is_dismissed) = prompt::show(ui, "shortcuts", 760.0, |ui| {
        ui.label(Text::Title.of("Keyboard shortcuts"));
        ui.spacing_mut().item_spacing = egui::vec2(1.5 * SECTION_GAP, 0.0);
        ui.columns_const(|[first, second, third]| {
            let menu = |ui: &mut Ui, title, groups: &[&[actions::Action]]| {
                widgets::section(ui, title);
                for action in groups.iter().copied().flatten() {
                    action.shortcut(ui.ctx()).inspect(|keys| row(ui, action.name, keys));
                }
            };
            menu(first, "File", &[actions::OPEN, actions::WRITE, actions::LEAVE]);
            menu(second, "Edit", &[actions::EDIT, actions::ENTRY]);
            row(second, "Search", &second.ctx().format_shortcut(&super::search_button::SHORTCUT));
            menu(second, "View", &[actions::VIEW, actions::HELP]);
            for (title, keys) in [("In a field", IN_A_FIELD), ("In a replay", IN_A_REPLAY)] {
                widgets::section(third, title);
                keys.iter().for_each(|(name, keys)| row(third, name, keys));
            }
        });
        prompt::buttons(ui, "Close", |_| ());
    });
    !is_dismissed
}

fn row(ui: &mut Ui, name: &str, keys: &str) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = GAP;
        ui.label(name.trim_end_matches('…'));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            widgets::reading(ui, &format!("Keys for {name}"), Text::Caption.of(keys));
        });
    });
}

pub fn drop_hint(ui: &Ui) {
    if ui.input(|input| input.raw.hovered_files.is_empty()) {
        return;
    }
    let (colors, window) = (theme::colors(ui), ui.ctx().content_rect());
    let painter = ui.ctx().layer_painter(LayerId::new(Order::Tooltip, egui::Id::unique("drop")));
    painter.rect_filled(window, 0, colors.page.gamma_multiply(0.85));
    let edge = window.shrink(SECTION_GAP);
    painter.rect_stroke(edge, 2 * RADIUS, (2.0, colors.accent), StrokeKind::Inside);
    let words = "Drop a project or a replay to open it, or a spreadsheet to import it";
    painter.text(window.center(), Align2::CENTER_CENTER, words, Text::Title.font(), colors.strong);
}
