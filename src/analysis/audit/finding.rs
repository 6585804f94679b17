//! One thing that an audit has found, and the words that findings share.

use crate::analysis::grouped;
use crate::battle::Label;
use crate::project::{Id, Node, Place, Project};

/// A longer list is cut off, with a count of the rest.
const MOST_LISTED: usize = 8;

/// What is wrong. An audit lists its findings in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum FindingKind {
    /// Battles reach the limit with both sides standing.
    Stall,
    /// Two on different sides always tie in speed, and the party always wins that tie.
    Tie,
    /// An actor's counter is read, and nothing raises it.
    CounterNeverRaised,
    /// Nothing reads an actor's counter.
    CounterNeverRead,
    /// A part of a condition never held.
    NeverHeld,
    /// A part of a condition always held.
    AlwaysHeld,
    /// No one uses a move.
    MoveNeverUsed,
    /// Nothing uses a constant, a stat or another entry.
    Unused,
}

impl FindingKind {
    /// Its name for scripts.
    pub fn id(self) -> &'static str {
        match self {
            Self::Stall => "stall",
            Self::Tie => "speed_tie",
            Self::CounterNeverRaised => "counter_never_raised",
            Self::CounterNeverRead => "counter_never_read",
            Self::NeverHeld => "condition_never_held",
            Self::AlwaysHeld => "condition_always_held",
            Self::MoveNeverUsed => "move_never_used",
            Self::Unused => "unused_value",
        }
    }

    /// The heading over its findings.
    pub fn title(self) -> &'static str {
        match self {
            Self::Stall => "Battles that stall",
            Self::Tie => "Ties that favour the party",
            Self::CounterNeverRaised => "Counters never raised",
            Self::CounterNeverRead => "Counters never read",
            Self::NeverHeld => "Conditions that never held",
            Self::AlwaysHeld => "Conditions that always held",
            Self::MoveNeverUsed => "Moves never used",
            Self::Unused => "Values that nothing uses",
        }
    }
}

/// An encounter in one version of the project.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scenario {
    /// The encounter.
    pub encounter: Id,
    /// The variant. Without one, the project as it is written.
    pub variant: Option<Id>,
}

impl std::fmt::Display for Scenario {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "encounter `{}`", self.encounter)?;
        self.variant.iter().try_for_each(|variant| write!(f, ", variant `{variant}`"))
    }
}

/// What a finding rests on.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Grounds {
    /// It follows from the data, for every battle.
    Proven,
    /// No battle showed otherwise, though another might.
    Unseen {
        /// How many battles got far enough to.
        battles: u64,
    },
    /// A battle shows it.
    Seen {
        /// Where it was played.
        scenario: Scenario,
        /// Its seed.
        seed: u64,
        /// How many battles were played there.
        battles: u64,
    },
}

impl std::fmt::Display for Grounds {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Proven => f.write_str("Proven from the data"),
            Self::Unseen { battles } => write!(f, "Unseen in {} battles", grouped(*battles)),
            Self::Seen { seed, .. } => write!(f, "Proven by seed {seed}"),
        }
    }
}

/// One thing that does nothing, or one encounter that stalls.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// What is wrong.
    pub kind: FindingKind,
    /// Where to look.
    pub place: Place,
    /// What was found, in sentences. Ids and formulas are in backticks.
    pub message: String,
    /// What it rests on.
    pub evidence: Grounds,
}

/// The name that people see of the entry `id` of a section.
pub(super) fn name(project: &Project, section: &str, id: &str) -> String {
    let given = project.get(&Place::of([section, id, "name"])).and_then(Node::as_text);
    Label::display_name(id, given.unwrap_or_default())
}

/// `a`, `a and b`, or `a, b and c`.
pub(super) fn listed(items: impl IntoIterator<Item = String>) -> String {
    let mut items: Vec<String> = items.into_iter().collect();
    if items.len() > MOST_LISTED + 1 {
        let rest = items.split_off(MOST_LISTED).len();
        items.push(format!("{rest} more"));
    }
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

pub(super) fn listed_ids<'a>(ids: impl IntoIterator<Item = &'a Id>) -> String {
    listed(ids.into_iter().map(|id| format!("`{id}`")))
}
