//! What menus offer. Each action's name, shortcut and command are declared once.

use std::path::PathBuf;

use egui::{Button, Key, KeyboardShortcut, Modifiers, ThemePreference, Ui};

use crate::gui::command::Drawer;
use crate::gui::command::{Command, Commands, Tab};
use crate::gui::files::ExchangeCommand;
use crate::gui::files::{Destination, Document, FileCommand, Purpose};
use crate::gui::sheet::Subject;
use crate::project::{Place, Project};

const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

/// An entry of a menu.
pub struct Action {
    pub name: &'static str,
    /// The first is the one that the menu shows.
    shortcuts: &'static [(Modifiers, Key)],
    /// What it asks for. It gives nothing while it can't be done.
    command: fn(&Situation) -> Option<Command>,
}

/// What decides which actions can be done, and to what.
pub struct Situation<'a> {
    pub document: Option<&'a Document>,
    /// The project in view, unless the picked variant is broken.
    pub in_view: Option<&'a Project>,
    /// The entry whose page is in view.
    pub entry: Option<Place>,
    pub recent: &'a [PathBuf],
}

pub const OPEN: &[Action] = &[
    Action {
        name: "New project",
        shortcuts: &[(CTRL, Key::N)],
        command: |_| Some(FileCommand::Leave(Destination::NewProject).into()),
    },
    Action {
        name: "Open…",
        shortcuts: &[(CTRL, Key::O)],
        command: |_| Some(FileCommand::Choose(Purpose::Open).into()),
    },
    Action {
        name: "Open an RPG Maker game…",
        shortcuts: &[],
        command: |_| Some(FileCommand::Choose(Purpose::OpenGame).into()),
    },
];

pub const WRITE: &[Action] = &[
    Action {
        name: "Save",
        shortcuts: &[(CTRL, Key::S)],
        command: |now| now.document.map(|_| FileCommand::Save { then: None }.into()),
    },
    Action {
        name: "Save as…",
        shortcuts: &[(CTRL_SHIFT, Key::S)],
        command: |now| {
            now.document.map(|_| FileCommand::Choose(Purpose::SaveProject { then: None }).into())
        },
    },
    Action {
        name: "Import…",
        shortcuts: &[(CTRL, Key::I)],
        command: |_| Some(FileCommand::Choose(Purpose::Import).into()),
    },
    Action {
        name: "Export…",
        shortcuts: &[(CTRL, Key::E)],
        command: |now| now.document.map(|_| ExchangeCommand::ShowExport.into()),
    },
    Action {
        name: "Export all",
        shortcuts: &[(CTRL_SHIFT, Key::E)],
        command: |now| now.document.map(|_| ExchangeCommand::ExportAll.into()),
    },
    Action {
        name: "Save a report…",
        shortcuts: &[],
        command: |now| now.document.map(|_| ExchangeCommand::ShowReport.into()),
    },
    Action {
        name: "Send back to RPG Maker…",
        shortcuts: &[(CTRL, Key::B)],
        command: |now| {
            let origin = now.document?.project().model().origin.as_ref();
            origin.map(|_| ExchangeCommand::ShowSendBack(None).into())
        },
    },
];

pub const LEAVE: &[Action] = &[
    Action {
        name: "Close",
        shortcuts: &[(CTRL, Key::W)],
        command: |_| Some(FileCommand::Leave(Destination::StartScreen).into()),
    },
    Action {
        name: "Quit",
        shortcuts: &[(CTRL, Key::Q)],
        command: |_| Some(FileCommand::Leave(Destination::Quit).into()),
    },
];

pub const EDIT: &[Action] = &[
    Action {
        name: "Undo",
        shortcuts: &[(CTRL, Key::Z)],
        command: |now| now.document?.history.can_undo().then_some(Command::Undo),
    },
    Action {
        name: "Redo",
        shortcuts: &[(CTRL_SHIFT, Key::Z), (CTRL, Key::Y)],
        command: |now| now.document?.history.can_redo().then_some(Command::Redo),
    },
];

pub const ENTRY: &[Action] = &[
    Action {
        name: "Rename…",
        shortcuts: &[(CTRL, Key::R)],
        command: |now| now.entry.clone().map(Command::Rename),
    },
    Action {
        name: "Where it is used",
        shortcuts: &[(CTRL_SHIFT, Key::F)],
        command: |now| now.entry.clone().map(Command::ShowUses),
    },
    Action {
        name: "Delete",
        shortcuts: &[],
        command: |now| now.entry.clone().map(Command::Delete),
    },
];

pub const VIEW: &[Action] = &[
    Action {
        name: "Edit",
        shortcuts: &[(CTRL, Key::Num1)],
        command: |now| now.document.map(|_| Command::ShowTab(Tab::Edit)),
    },
    Action {
        name: "Progression",
        shortcuts: &[(CTRL, Key::Num2)],
        command: |now| now.document.map(|_| Command::ShowTab(Tab::Progression)),
    },
    Action {
        name: "Replay",
        shortcuts: &[(CTRL, Key::Num3)],
        command: |_| Some(Command::ShowTab(Tab::Replay)),
    },
    Action {
        name: "Balance",
        shortcuts: &[(CTRL, Key::Num4)],
        command: |now| now.document.map(|_| Command::ShowTab(Tab::Balance)),
    },
    Action {
        name: "Problems",
        shortcuts: &[(CTRL_SHIFT, Key::M)],
        command: |now| now.document.map(|_| Command::ToggleDrawer(Drawer::Problems)),
    },
    Action {
        name: "Unsaved changes",
        shortcuts: &[(CTRL_SHIFT, Key::G)],
        command: |now| now.document.map(|_| Command::ToggleDrawer(Drawer::Changes)),
    },
];

pub const THEMES: [(ThemePreference, &str); 3] = [
    (ThemePreference::System, "System theme"),
    (ThemePreference::Light, "Light theme"),
    (ThemePreference::Dark, "Dark theme"),
];

pub const HELP: &[Action] = &[
    Action {
        name: "Manual",
        shortcuts: &[(Modifiers::NONE, Key::F1)],
        command: |_| Some(Command::ShowManual),
    },
    Action {
        name: "Keyboard shortcuts",
        shortcuts: &[(Modifiers::COMMAND, Key::Slash)],
        command: |_| Some(Command::ShowShortcuts),
    },
];

impl Action {
    /// Its keys, as this system spells them.
    pub fn shortcut(&self, ctx: &egui::Context) -> Option<String> {
        let &(modifiers, key) = self.shortcuts.first()?;
        Some(ctx.format_shortcut(&KeyboardShortcut::new(modifiers, key)))
    }

    /// Adds it to a menu.
    pub fn show(&self, ui: &mut Ui, now: &Situation, out: &mut Commands) {
        let button =
            Button::new(self.name).shortcut_text(self.shortcut(ui.ctx()).unwrap_or_default());
        let command = (self.command)(now);
        if ui.add_enabled(command.is_some(), button).accessible_name(self.name).clicked() {
            out.extend(command);
        }
    }
}

fn all() -> impl Iterator<Item = &'static Action> {
    [OPEN, WRITE, LEAVE, EDIT, ENTRY, HELP, VIEW].into_iter().flatten()
}

/// Something other than a place that the search can lead to.
pub struct Offer {
    pub name: String,
    pub kind: &'static str,
    pub command: Command,
}

/// The tables, the themes, and every action that can be done now.
pub fn offers(now: &Situation) -> Vec<Offer> {
    let offer = |name: &str, kind, command| Offer { name: name.into(), kind, command };
    let tables = Subject::ALL.into_iter().filter(|_| now.document.is_some());
    let tables = tables.map(|it| offer(it.title(), "table", Command::Reveal(it.place())));
    let actions = all().filter_map(|action| {
        let command = (action.command)(now)?;
        let kind = if matches!(command, Command::ShowTab(_)) { "tab" } else { "action" };
        Some(offer(action.name, kind, command))
    });
    let themes = THEMES.map(|(theme, name)| offer(name, "action", Command::SetTheme(theme)));
    tables.chain(actions).chain(themes).collect()
}

/// Turns key presses into commands. It comes before the views, so that a field with the focus
/// never sees Undo and keeps no history of its own.
pub fn read_shortcuts(ui: &Ui, now: &Situation, out: &mut Commands) {
    for action in all() {
        for &(modifiers, key) in action.shortcuts {
            let is_pressed = |event: &mut egui::Event| {
                matches!(event, egui::Event::Key { key: hit, modifiers: held, pressed: true, .. }
                    if *hit == key && held.matches_exact(modifiers))
            };
            let presses = ui.input_mut(|input| input.events.extract_if(.., is_pressed).count());
            // Undo takes back typing too, even with nothing in the history.
            let undo = || (action.name == "Undo").then_some(Command::Undo);
            out.extend((0..presses).filter_map(|_| (action.command)(now).or_else(undo)));
        }
    }
}
