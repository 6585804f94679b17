//! Which lines of the log are shown.

use crate::battle::Incoming;
use crate::replay::{Frame, Happening, Note, Replay};

/// A kind of event.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Any,
    Decisions,
    Damage,
    Healing,
    Statuses,
    Stats,
    ComingsAndGoings,
    Course,
    Notes,
}

impl Kind {
    pub const NAMED: [(Self, &str); 9] = [
        (Self::Any, "All events"),
        (Self::Decisions, "Decisions"),
        (Self::Damage, "Damage"),
        (Self::Healing, "Healing"),
        (Self::Statuses, "Statuses"),
        (Self::Stats, "Stats and counters"),
        (Self::ComingsAndGoings, "Falls and arrivals"),
        (Self::Course, "Rounds and phases"),
        (Self::Notes, "Notes and what-ifs"),
    ];

    fn of(happening: &Happening) -> Self {
        use Happening as H;
        match happening {
            H::Used { .. } | H::Idled { .. } | H::TurnLost { .. } | H::Delayed { .. } => {
                Self::Decisions
            }
            H::Planned { .. } | H::Abandoned { .. } | H::Busy { .. } => Self::Decisions,
            H::Cancelled { what: Incoming::Status(_), .. }
            | H::Redirected { what: Incoming::Status(_), .. }
            | H::StacksFell { .. } => Self::Statuses,
            H::Cancelled { what: Incoming::Heal, .. } => Self::Healing,
            H::Hit { .. } | H::Drained { .. } | H::Missed { .. } => Self::Damage,
            H::Cancelled { .. } | H::Redirected { .. } => Self::Damage,
            H::Hastened { .. } => Self::Stats,
            H::Moved { .. } | H::SteppedIn { .. } => Self::ComingsAndGoings,
            H::Healed { .. } | H::Revived { .. } => Self::Healing,
            H::StatusGiven { .. } | H::StatusEnded { .. } => Self::Statuses,
            H::StatChanged { .. } | H::Overflowed { .. } | H::ActionsGranted { .. } => Self::Stats,
            H::Fell { .. } | H::Left { .. } | H::Summoned { .. } | H::WaveEntered { .. } => {
                Self::ComingsAndGoings
            }
            H::Forked => Self::Notes,
            _ => Self::Course,
        }
    }
}

#[derive(Clone, Default, PartialEq, Eq)]
pub struct Filter {
    /// A position in the cast.
    pub actor: Option<usize>,
    pub kind: Kind,
    /// Words that must all be there, in any order and any case.
    pub search: String,
}

/// A line of the log: a frame, or the note under it.
#[derive(Clone, Copy)]
pub struct LogRow {
    pub frame: usize,
    /// A position among the replay's notes.
    pub note: Option<usize>,
}

impl Filter {
    pub fn is_on(&self) -> bool {
        self.actor.is_some() || self.kind != Kind::Any || !self.search.trim().is_empty()
    }

    /// The lines that pass, in order.
    pub fn rows(&self, replay: &Replay) -> Vec<LogRow> {
        let search = self.search.to_lowercase();
        let words: Vec<&str> = search.split_whitespace().collect();
        let (mut rows, notes) = (Vec::new(), replay.notes());
        for (at, frame) in replay.frames().iter().enumerate() {
            let note = notes.binary_search_by_key(&at, |note| note.frame).ok();
            if self.passes(frame, note.map(|note| &notes[note]), &words) {
                rows.push(LogRow { frame: at, note: None });
                rows.extend(note.map(|note| LogRow { frame: at, note: Some(note) }));
            }
        }
        rows
    }

    fn passes(&self, frame: &Frame, note: Option<&Note>, words: &[&str]) -> bool {
        let has_words = |text: &str| {
            words.is_empty() || {
                let text = text.to_lowercase();
                words.iter().all(|word| text.contains(word))
            }
        };
        let fits = |kind: Kind, happening: &Happening, text: &str| {
            let takes_part =
                |actor| happening.agent() == Some(actor) || happening.targets().contains(&actor);
            [Kind::Any, kind].contains(&self.kind)
                && self.actor.is_none_or(takes_part)
                && has_words(text)
        };
        fits(Kind::of(&frame.happening), &frame.happening, &frame.text)
            || frame.asides.iter().any(|it| fits(Kind::of(&it.happening), &it.happening, &it.text))
            || note.is_some_and(|note| fits(Kind::Notes, &frame.happening, &note.text))
    }
}
