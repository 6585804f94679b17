//! Everything that a view, a menu or a shortcut can ask for.

use super::files::ExchangeCommand;
use super::files::FileCommand;
use super::jobs::Outcome;
use super::loaded_replay::LoadedReplay;
use super::widgets::draft::Draft;
use crate::project::{Edit, Id, Place, Project};

/// What was asked for during one frame, in order.
pub type Commands = Vec<Command>;

/// Gives the project as it is to be written, from how it is written now.
type Rewrite = Box<dyn FnOnce(&Project) -> Outcome<Project> + Send>;

/// A request to change something outside the view that makes it.
pub enum Command {
    /// Changes the project in view, as one undo step. A picked variant takes what it can hold.
    Edit(Edit),
    /// Makes all these changes or none, as one undo step.
    Edits(Vec<Edit>),
    /// Changes the project. All such changes of one press of the pointer are one undo step.
    Drag(Vec<Edit>),
    /// Changes the project as it is written, whichever variant is picked, as one undo step.
    Rewrite(Rewrite),
    /// Makes the edit that was typed. If that fails, the text is kept, and what follows is held up.
    Typed(Draft),
    /// Asks for a new id for the entry or the stat at this place. Every use of it follows.
    Rename(Place),
    /// Deletes the entry or the stat at this place. If it is in use, it says where, and asks first.
    Delete(Place),
    /// Lists where the entry or the stat at this place is used.
    ShowUses(Place),
    Undo,
    Redo,
    /// Goes back to the project as it was last saved, as one undo step.
    RevertAll,
    /// Shows the page that holds this place.
    Reveal(Place),
    ShowTab(Tab),
    /// Shows the tool of the Balance tab that has this name.
    ShowTool(&'static str),
    /// Opens the search.
    Search,
    /// Shows this list at the bottom of the window, or hides it if it is shown.
    ToggleDrawer(Drawer),
    ShowShortcuts,
    /// Opens the manual at the page for the view.
    ShowManual,
    /// Picks the encounter of the live results.
    PickEncounter(Id),
    /// Picks the variant in view, or with `None` the project as it is written.
    PickVariant(Option<Id>),
    /// Holds the live results against the project as it is now.
    PinBaseline,
    UnpinBaseline,
    /// Sets how many battles the live results play.
    SetBattles(u64),
    PickPlayer(crate::project::model::Player),
    /// Shows one battle of the open project, in the picked variant, in the Replay tab.
    Watch {
        encounter: Id,
        seed: u64,
    },
    /// Shows a replay's battle on the project as it is now, whichever variant is picked.
    WatchAgain {
        encounter: Id,
        variant: Option<Id>,
        player: crate::project::model::Player,
        seed: u64,
    },
    /// Shows one battle of a project made from the one in view, as for another arena.
    WatchIn {
        project: Project,
        encounter: Id,
        seed: u64,
    },
    /// Shows a replay that has been read from a file.
    ShowReplay(Box<LoadedReplay>),
    /// Reports that this replay, with its notes, is now in a file.
    ReplaySaved(std::sync::Arc<crate::replay::Replay>),
    /// Reports that this replay has come from a backup, and so is in no file.
    ReplayRecovered(std::sync::Arc<crate::replay::Replay>),
    File(FileCommand),
    Exchange(ExchangeCommand),
    ClearRecentFiles,
    SetTheme(egui::ThemePreference),
    /// Tells the user something, or with `None` takes the last message away.
    Notify(Option<Notice>),
}

impl Command {
    /// Whether it can be carried out while a field holds unfinished typing.
    pub fn leaves_typing_alone(&self) -> bool {
        matches!(
            self,
            Self::Typed(_)
                | Self::Notify(_)
                | Self::ReplaySaved(_)
                | Self::File(FileCommand::Saved(..) | FileCommand::Gone(_))
        )
    }

    pub fn rewrite<E: ToString>(
        change: impl FnOnce(&Project) -> Result<Project, E> + Send + 'static,
    ) -> Self {
        Self::Rewrite(Box::new(|written| change(written).map_err(|cause| cause.to_string())))
    }

    /// Makes edits that were worked out from the project as it is written.
    pub fn as_written(edits: Vec<Edit>) -> Self {
        Self::rewrite(move |written| written.apply_all(&edits))
    }

    /// Says that something was done.
    pub fn done(message: impl Into<String>) -> Self {
        Self::Notify(Some(Notice::Done(message.into())))
    }

    /// Says why something wasn't done.
    pub fn failed(message: impl ToString) -> Self {
        Self::Notify(Some(Notice::Failed(message.to_string())))
    }
}

/// A view in the middle of the window.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tab {
    Edit,
    Progression,
    Replay,
    Balance,
}

impl Tab {
    pub const ALL: [Self; 4] = [Self::Edit, Self::Progression, Self::Replay, Self::Balance];

    pub fn name(self) -> &'static str {
        match self {
            Self::Edit => "Edit",
            Self::Progression => "Progression",
            Self::Replay => "Replay",
            Self::Balance => "Balance",
        }
    }

    pub fn needs_project(self) -> bool {
        self != Self::Replay
    }
}

/// A message about the last thing that the user did.
pub enum Notice {
    /// Shown quietly, in the status bar.
    Done(String),
    /// Shown across the window until it is dismissed, or something else succeeds.
    Failed(String),
}

/// What the panel at the bottom of the window lists.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Drawer {
    Problems,
    Changes,
}
