//! A replay that is ready to be shown, and the work on replays that is in no file yet.

pub mod facts;
pub mod seating;
pub mod tracks;
pub mod unsaved;

use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use super::command::{Command, Commands};
use super::jobs::Outcome;
use super::names::{brief_name, entry_name};
use crate::project::{Kind, Project};
use crate::replay::{EXTENSION, Replay, is_replay};

/// A replay, with what is worked out once in order to show it.
pub struct LoadedReplay {
    pub replay: Arc<Replay>,
    /// The name of the variant that it was played in.
    pub variant: Option<String>,
    pub seating: seating::Seating,
    pub facts: facts::Facts,
    pub tracks: tracks::Tracks,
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
        let (seating, facts) = (seating::Seating::of(&replay), facts::Facts::of(&replay));
        let tracks = tracks::Tracks::of(&replay);
        Self { replay: Arc::new(replay), variant, seating, facts, tracks, source }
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

/// Whether a file is named as a replay.
pub fn has_extension(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(EXTENSION))
}

/// Whether a file is named as a replay, or starts as one.
pub fn is_file(path: &Path) -> bool {
    let mut start = [0; 8];
    let mut read = || std::fs::File::open(path)?.read_exact(&mut start);
    has_extension(path) || (path.is_file() && read().is_ok() && is_replay(&start))
}
