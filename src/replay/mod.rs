//! One battle, recorded: its frames, its file, seeking, verifying and branching.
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

mod chances;
mod condition;
mod excerpt;
mod explain;
mod file;
mod frame;
mod happening;
mod narrate;
mod pending;
mod print;
mod record;
mod script;
mod seek;
mod stored;
mod verify;
pub(crate) mod view;
mod what_if;
mod why;

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

#[doc(hidden)]
pub use chances::{ForkEffect, TurningPoint, WinChance, WinChances};
#[doc(hidden)]
pub use condition::Member;
pub use condition::{Condition, Figures, HeldStatus};
pub use explain::Draw;
#[doc(hidden)]
pub use explain::{Line, Quote};
pub(crate) use file::IN_PAGE;
#[doc(hidden)]
pub use file::{EXTENSION, FORMAT_VERSION, OpenError, is_replay};
#[doc(hidden)]
pub use frame::{Aside, Frame, Glossary, Note, Term};
pub use happening::{Happening, Origin};
pub use stored::{Exact, Site};
#[doc(hidden)]
pub use verify::{Comparison, Unplayable};
#[doc(hidden)]
pub use what_if::{Fork, MoveOption, WhatIf};
pub use why::{Aim, Calculation, Choice, Modifier, Prospect, Reading, Why};

use crate::battle::{Fault, Outcome};
use crate::project::model::Player;
use crate::project::{Id, Project, ReadError};

/// One battle, recorded. Clones are cheap, and share their frames.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Replay {
    release: String,
    notes: Vec<Note>,
    body: Arc<Body>,
    index: Arc<seek::Index>,
    /// The whole project, if it was recorded here. A what-if can then bring in any status of it.
    whole: Option<Project>,
    /// Its data, once the battle has been seen to play the same on it.
    verified: Arc<OnceLock<Result<Project, Unplayable>>>,
}

impl PartialEq for Replay {
    fn eq(&self, other: &Self) -> bool {
        (&self.release, &self.notes) == (&other.release, &other.notes)
            && (self.is_same_recording(other) || self.body == other.body)
    }
}

/// The battle in a file. Its JSON form is the format, so a new field needs a default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Body {
    encounter: Id,
    title: Id,
    variant: Option<String>,
    seed: u64,
    /// Its id, unless the party played by its script.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    player: Option<String>,
    timing: Timing,
    outcome: Option<Outcome>,
    stop: Option<Stop>,
    forks: Vec<Fork>,
    project: String,
    glossary: Glossary,
    cast: Vec<Member>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    portraits: BTreeMap<Id, String>,
    frames: Vec<Frame>,
}

/// How a battle counts time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Timing {
    is_on_clock: bool,
    cooldowns_are_on_clock: bool,
    /// False in the files of a release that rounded each wait to a microsecond.
    #[serde(default)]
    is_exact: bool,
}

/// A [`Fault`], as stored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Stop {
    place: Site,
    actor: Option<String>,
    message: String,
}

impl Replay {
    fn new(release: String, notes: Vec<Note>, body: Body) -> Self {
        let index = Arc::new(seek::Index::of(&body));
        Self { release, notes, index, body: Arc::new(body), whole: None, verified: Arc::default() }
    }

    /// Whether one is a clone of the other, whatever their notes. It takes no time to tell.
    pub(crate) fn is_same_recording(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.body, &other.body)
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

    /// The portrait of a [kind](Member::kind) of actor, as text for
    /// [`Portrait::parse`](crate::project::Portrait::parse).
    pub fn portrait(&self, kind: &str) -> Option<&str> {
        self.body.portraits.get(kind).map(String::as_str)
    }

    /// The names and places of the moves, stats and statuses.
    pub fn glossary(&self) -> &Glossary {
        &self.body.glossary
    }

    /// The notes pinned to its frames, in order.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// The same battle with this as the note at `frame`. A blank text takes the note away.
    pub fn with_note(&self, frame: usize, text: &str) -> Self {
        let (frame, mut notes) = (frame.min(self.frames().len() - 1), self.notes.clone());
        notes.retain(|note| note.frame != frame);
        if !text.trim().is_empty() {
            let position = notes.partition_point(|note| note.frame < frame);
            notes.insert(position, Note { frame, text: text.to_owned() });
        }
        Self { notes, ..self.clone() }
    }

    /// As much of the project that it was played on as its battle can reach.
    pub fn project(&self) -> Result<Project, ReadError> {
        Ok(Project::parse(&self.body.project)?.with_player(self.player()))
    }

    /// Who played the party.
    #[doc(hidden)]
    pub fn player(&self) -> Player {
        self.body.player.as_deref().and_then(Player::find).unwrap_or(Player::Script)
    }
}
