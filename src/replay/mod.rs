//! One battle, recorded: its frames, its file, seeking and verifying.
//!
//! Invariant: a replay holds everything that it shows. Viewing one never compiles the project
//! inside it, so a later change to the data or to the engine can't alter it.
//!
//! ```
//! use counterweight::project::Project;
//! use counterweight::replay::Replay;
//!
//! let project = Project::parse(r#"(
//!     format: 1,
//!     actors: { "fox": (stats: { "hp": 9 }, brain: Use("bite")), "rat": (like: "fox") },
//!     moves: { "bite": (damage: 3) },
//!     encounters: { "den": (party: ["fox"], enemies: ["rat"]) },
//! )"#)?;
//! let sent = Replay::record(&project, "den", None, 7)?.to_bytes();
//! let replay = Replay::from_bytes(&sent)?;
//! assert_eq!(replay.frames()[3].text, "Fox hits Rat for 3.");
//! assert_eq!(replay.condition(1, 3).map(|rat| rat.hp), Some(6));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod condition;
mod file;
mod frame;
mod happening;
mod narrate;
mod print;
mod record;
mod seek;
mod stored;
mod verify;
mod why;

use serde::{Deserialize, Serialize};

pub use condition::{Condition, Figures, HeldStatus, Member};
pub use file::{EXTENSION, FORMAT_VERSION, OpenError, is_replay};
pub use frame::{Aside, Frame, Glossary, Note, Term};
pub use happening::{Happening, Origin};
pub use stored::{Exact, Site};
pub use why::{Calculation, Choice, Why};

use crate::battle::{Fault, Outcome};
use crate::project::{Id, Project, ReadError};

/// One battle, recorded.
#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    release: String,
    body: Body,
    index: seek::Index,
}

/// What a file holds. Its JSON form is the format, so a new field needs a default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Body {
    encounter: Id,
    title: Id,
    variant: Option<String>,
    seed: u64,
    timing: Timing,
    outcome: Option<Outcome>,
    stop: Option<Stop>,
    notes: Vec<Note>,
    project: String,
    glossary: Glossary,
    cast: Vec<Member>,
    frames: Vec<Frame>,
}

/// How a battle counts time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Timing {
    is_on_clock: bool,
    cooldowns_are_on_clock: bool,
}

/// A [`Fault`], as stored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Stop {
    place: Site,
    actor: Option<String>,
    message: String,
}

impl Replay {
    fn new(release: String, body: Body) -> Self {
        Self { release, index: seek::Index::of(&body), body }
    }

    /// The release of Counterweight whose engine played it.
    pub fn release(&self) -> &str {
        &self.release
    }

    /// The encounter's id.
    pub fn encounter(&self) -> &str {
        &self.body.encounter
    }

    /// The encounter's name.
    pub fn title(&self) -> &str {
        &self.body.title
    }

    /// The id of the variant that its project already has applied.
    pub fn variant(&self) -> Option<&str> {
        self.body.variant.as_deref()
    }

    /// The battle's seed.
    pub fn seed(&self) -> u64 {
        self.body.seed
    }

    /// Whether it ran on a clock, and not in rounds.
    pub fn is_on_clock(&self) -> bool {
        self.body.timing.is_on_clock
    }

    /// How it ended. One that stopped at a [fault](Self::fault) has no outcome.
    pub fn outcome(&self) -> Option<Outcome> {
        self.body.outcome
    }

    /// The rule that stopped it short, if one did.
    pub fn fault(&self) -> Option<Fault> {
        let Stop { place, actor, message } = self.body.stop.clone()?;
        Some(Fault { place: place.0, actor, seed: Some(self.seed()), message })
    }

    /// Every visible event, in order. There is always at least one.
    pub fn frames(&self) -> &[Frame] {
        &self.body.frames
    }

    /// Everyone who took part, in order of entry. Frames refer to actors by their position here.
    pub fn cast(&self) -> &[Member] {
        &self.body.cast
    }

    /// The names and places of the moves, stats and statuses.
    pub fn glossary(&self) -> &Glossary {
        &self.body.glossary
    }

    /// The notes pinned to its frames.
    pub fn notes(&self) -> &[Note] {
        &self.body.notes
    }

    /// The data that it was played on.
    pub fn project(&self) -> Result<Project, ReadError> {
        Project::parse(&self.body.project)
    }
}
