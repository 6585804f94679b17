//! What can be asked of the work with files, and what it reports.

use std::path::PathBuf;
use std::sync::Arc;

use super::backup::Orphan;
use super::order::Order;
use super::{Document, Purpose};
use crate::exchange::Loss;
use crate::exchange::rpg_maker::Sending;
use crate::gui::command::Command;
use crate::project::{Project, Side, Source};
use crate::samples::Sample;

/// What takes the place of the open project.
#[derive(Clone)]
pub enum Destination {
    NewProject,
    NewMergeGame,
    Sample(&'static Sample),
    File(PathBuf),
    /// A project that is made from the RPG Maker game in this folder.
    Game(PathBuf),
    Recovered(Arc<Orphan>),
    /// The data that a replay was played on.
    ReplayData(Arc<crate::replay::Replay>),
    StartScreen,
    Quit,
}

/// What someone else has written to the project's file.
#[derive(Clone)]
pub struct Outside {
    pub(super) source: Source,
    /// Whether a save has found it. That save goes on once it is merged, and then goes on to `then`.
    pub(super) is_saving: bool,
    pub(super) then: Option<Destination>,
}

/// A step in working with files.
pub enum FileCommand {
    /// Goes there, after asking about any unsaved work.
    Leave(Destination),
    /// Goes there, and drops any unsaved work.
    Discard(Destination),
    /// Saves the project, asking where if it has no file. If that works, it goes on to `then`.
    Save { then: Option<Destination> },
    /// Asks for a path.
    Choose(Purpose),
    /// Uses a path that was chosen.
    Use(Purpose, PathBuf),
    /// Writes an export. Outside the project's folder, it writes only in these folders.
    Export(Order, Vec<PathBuf>),
    /// Writes edits into an RPG Maker game.
    SendBack(Arc<Sending>),
    /// Reports that a project has been read.
    Opened(Box<Document>),
    /// Reports that this state of the project is now in this file.
    Saved(Project, PathBuf),
    /// Merges it with any edits. It asks about conflicts, unless it is told who wins each.
    Changed(Outside, Option<Vec<Side>>),
    /// Reports whether the project's file is missing.
    Gone(bool),
    /// Reports that work that was left behind is open again.
    Supersede(Arc<Orphan>),
    /// Throws away work that was left behind.
    Forget(Arc<Orphan>),
}

impl From<FileCommand> for Command {
    fn from(command: FileCommand) -> Self {
        Self::File(command)
    }
}

/// What the rest of the editor must follow.
pub enum FileEvent {
    Opened(Box<Document>),
    Reloaded,
    Merged,
    Closed,
    Quit,
}

/// A step in exporting or importing.
pub enum ExchangeCommand {
    ShowExport,
    /// Writes every remembered destination.
    ExportAll,
    /// Shows what would go back to the game: the one in this folder, or else the project's own.
    ShowSendBack(Option<PathBuf>),
    ShowReport,
    /// Reports the file that was picked for the report.
    WriteReport(PathBuf),
    /// Reports the folder that was picked for an export.
    FolderChosen(PathBuf),
    /// Reports that an export is waiting for the user to agree to these folders.
    NeedsConsent(Order, Vec<PathBuf>),
    /// Reports that an export is waiting for the user to agree to lose these.
    WouldLose(Order, Vec<Loss>),
    /// Reports how an export went, in words.
    Exported(Order, Result<String, String>),
    /// Shows what this spreadsheet would change. With no project open, it starts one.
    Preview(SheetSource),
}

/// Where the cells of an import come from.
pub enum SheetSource {
    File(PathBuf),
    Pasted(Arc<str>),
}

impl From<ExchangeCommand> for Command {
    fn from(command: ExchangeCommand) -> Self {
        Self::Exchange(command)
    }
}
