//! What menus offer. Each action's name, shortcut and command are declared once.

use egui::{Button, Key, KeyboardShortcut, Modifiers, Ui};

use crate::gui::command::{Command, Commands, Tab};
use crate::gui::files::{Destination, Document, FileCommand, Purpose};

const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

/// An entry of a menu.
pub struct Action {
    name: &'static str,
    /// The first is the one that the menu shows.
    shortcuts: &'static [(Modifiers, Key)],
    is_enabled: fn(Option<&Document>) -> bool,
    command: fn() -> Command,
}

fn always(_: Option<&Document>) -> bool {
    true
}

fn with_project(document: Option<&Document>) -> bool {
    document.is_some()
}

pub const OPEN: Action = Action {
    name: "Open…",
    shortcuts: &[(CTRL, Key::O)],
    is_enabled: always,
    command: || FileCommand::Choose(Purpose::Open).into(),
};

pub const WRITE: &[Action] = &[
    Action {
        name: "Save",
        shortcuts: &[(CTRL, Key::S)],
        is_enabled: with_project,
        command: || FileCommand::Save { then: None }.into(),
    },
    Action {
        name: "Save as…",
        shortcuts: &[(CTRL_SHIFT, Key::S)],
        is_enabled: with_project,
        command: || FileCommand::Choose(Purpose::SaveProject { then: None }).into(),
    },
    Action {
        name: "Export as JSON…",
        shortcuts: &[(CTRL, Key::E)],
        is_enabled: with_project,
        command: || FileCommand::Choose(Purpose::ExportJson).into(),
    },
];

pub const LEAVE: &[Action] = &[
    Action {
        name: "Close",
        shortcuts: &[(CTRL, Key::W)],
        is_enabled: always,
        command: || FileCommand::Leave(Destination::StartScreen).into(),
    },
    Action {
        name: "Quit",
        shortcuts: &[(CTRL, Key::Q)],
        is_enabled: always,
        command: || FileCommand::Leave(Destination::Quit).into(),
    },
];

pub const EDIT: &[Action] = &[
    Action {
        name: "Undo",
        shortcuts: &[(CTRL, Key::Z)],
        is_enabled: |document| document.is_some_and(|document| document.history.can_undo()),
        command: || Command::Undo,
    },
    Action {
        name: "Redo",
        shortcuts: &[(CTRL_SHIFT, Key::Z), (CTRL, Key::Y)],
        is_enabled: |document| document.is_some_and(|document| document.history.can_redo()),
        command: || Command::Redo,
    },
];

pub const VIEW: &[Action] = &[
    Action {
        name: "Edit",
        shortcuts: &[(CTRL, Key::Num1)],
        is_enabled: with_project,
        command: || Command::ShowTab(Tab::Edit),
    },
    Action {
        name: "Progression",
        shortcuts: &[(CTRL, Key::Num2)],
        is_enabled: with_project,
        command: || Command::ShowTab(Tab::Progression),
    },
    Action {
        name: "Replay",
        shortcuts: &[(CTRL, Key::Num3)],
        is_enabled: always,
        command: || Command::ShowTab(Tab::Replay),
    },
    Action {
        name: "Problems",
        shortcuts: &[(CTRL_SHIFT, Key::M)],
        is_enabled: with_project,
        command: || Command::ToggleProblems,
    },
];

impl Action {
    /// Adds it to a menu.
    pub fn show(&self, ui: &mut Ui, document: Option<&Document>, out: &mut Commands) {
        let mut button = Button::new(self.name);
        if let Some(&(modifiers, key)) = self.shortcuts.first() {
            button = button
                .shortcut_text(ui.ctx().format_shortcut(&KeyboardShortcut::new(modifiers, key)));
        }
        if ui.add_enabled((self.is_enabled)(document), button).accessible_name(self.name).clicked()
        {
            out.push((self.command)());
        }
    }
}

/// Turns key presses into commands. It comes before the views, so that a field with the focus
/// never sees Undo and keeps no history of its own.
pub fn read_shortcuts(ui: &Ui, document: Option<&Document>, out: &mut Commands) {
    let actions = [&[OPEN], WRITE, LEAVE, EDIT, VIEW].into_iter().flatten();
    for action in actions {
        for &(modifiers, key) in action.shortcuts {
            let is_pressed = |event: &mut egui::Event| {
                matches!(event, egui::Event::Key { key: hit, modifiers: held, pressed: true, .. }
                    if *hit == key && held.matches_exact(modifiers))
            };
            let presses = ui.input_mut(|input| input.events.extract_if(.., is_pressed).count());
            // Undo takes back typing too, even with nothing in the history.
            let is_undo = || matches!((action.command)(), Command::Undo);
            if presses > 0 && ((action.is_enabled)(document) || is_undo()) {
                out.extend(std::iter::repeat_with(action.command).take(presses));
            }
        }
    }
}
