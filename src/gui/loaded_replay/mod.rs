//! A replay that is ready to be shown, and the work on replays that is in no file yet.

pub mod unsaved;

use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use super::command::{Command, Commands};
use super::jobs::Outcome;
use super::names::{brief_name, entry_name};
use crate::project::{Kind, Project};
use crate::replay::view::View;
use crate::replay::{EXTENSION, Replay, is_replay};

/// A replay, with what is worked out once in order to show it.
pub struct LoadedReplay {
    pub replay: Arc<Replay>,
    /// The name of the variant that it was played in.
    pub variant: Option<String>,
    pub view: View,
    /// The open project as it was when this was recorded from it. A file has none.
    pub source: Option<Project>,
}

impl LoadedReplay {
    pub fn new(replay: Replay, source: Option<Project>) -> Self {
        let replay = replay.with_place_names(brief_name);
        let variant = replay.variant().map(|id| match replay.project() {
            Ok(project) => entry_name(&project, Kind::Variant, id),
            Err(_) => id.to_owned(),
        });
        let view = View::of(&replay);
        Self { replay: Arc::new(replay), variant, view, source }
    }

    /// Reads a replay's file, and gives the commands that show it.
    pub fn open(path: &Path) -> Outcome<Commands> {
        let replay = Replay::open(path).map_err(|error| error.to_string())?;
        Ok(vec![Command::ShowReplay(Self::new(replay, None).into())])
    }

    /// The commands that show a replay from a backup.
    pub fn recovered(replay: &Replay) -> Commands {
        let loaded = Self::new(replay.clone(), None);
        vec![Command::ReplayRecovered(loaded.replay.clone()), Command::ShowReplay(loaded.into())]
    }
}

/// Whether a file is named as a replay, or as its web page.
pub fn has_extension(path: &Path) -> bool {
    path.extension()
        .is_some_and(|ending| [EXTENSION, "html"].iter().any(|it| ending.eq_ignore_ascii_case(it)))
}

/// Whether a file is named as a replay, or starts as one.
pub fn is_file(path: &Path) -> bool {
    let mut start = [0; 8];
    let mut read = || std::fs::File::open(path)?.read_exact(&mut start);
    has_extension(path) || (path.is_file() && read().is_ok() && is_replay(&start))
}
