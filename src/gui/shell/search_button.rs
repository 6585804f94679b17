//! The two ways to open the search.

use egui::{Button, Key, KeyboardShortcut, Modifiers, Ui, vec2};

use crate::gui::command::{Command, Commands};
use crate::gui::theme::{self, Text};

pub const SHORTCUT: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::K);

/// The control in the menu bar.
pub fn show(ui: &mut Ui, out: &mut Commands) {
    let button = Button::new(Text::Body.of("Search").weak())
        .shortcut_text(Text::Caption.of(ui.ctx().format_shortcut(&SHORTCUT)))
        .fill(theme::colors(ui).control)
        .min_size(vec2(170.0, 0.0));
    if ui.add(button).accessible_name("Search").clicked() {
        out.push(Command::Search);
    }
}

pub fn read_shortcut(ui: &Ui, out: &mut Commands) {
    if ui.input_mut(|input| input.consume_shortcut(&SHORTCUT)) {
        out.push(Command::Search);
    }
}
