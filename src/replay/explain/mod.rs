//! A frame's reasons as a tree, in a designer's words. It reads only what is recorded.

mod draws;
mod formulas;
mod tree;

use std::fmt::Write;

use super::{Happening, Origin, Replay, Term};
use crate::json::{Json, Object, json};
use crate::project::Place;

/// One line of the answer to "why?", with the lines inside it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Line {
    /// What it is about: a rule, a formula, an option.
    pub text: String,
    /// What came of it, in a word or a number. It may be empty.
    pub figure: String,
    /// A remark on it, such as why a move wasn't available. It may be empty.
    pub remark: String,
    /// Whether it has passed or failed, if it could do either.
    pub passed: Option<bool>,
    /// The rule or the number in the project.
    pub place: Option<Place>,
    /// The values that it read.
    pub values: Vec<Quote>,
    /// The odds and the roll, if chance has settled it.
    pub draw: Option<Draw>,
    /// Whether it made no difference to what happened.
    pub is_minor: bool,
    /// The lines inside it.
    pub lines: Vec<Line>,
}

/// A value that a formula read.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Quote {
    /// Its name and its value, such as `attack = 12`.
    pub text: String,
    /// Where the project sets it.
    pub place: Option<Place>,
}

/// Options laid end to end from 0 to 1, and the roll that fell among them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Draw {
    /// The odds of each option.
    pub shares: Vec<f64>,
    /// The option that came up.
    pub picked: usize,
    /// The roll, from 0 to 1.
    pub roll: Option<f64>,
}

impl Line {
    fn new(text: impl Into<String>, place: Option<&Place>) -> Self {
        Self { text: text.into(), place: place.cloned(), ..Self::default() }
    }

    /// Whether it says by itself why it failed, so that the lines inside it can be folded away.
    pub(crate) fn says_why_it_failed(&self) -> bool {
        self.passed == Some(false) && !(self.values.is_empty() && self.remark.is_empty())
    }

    fn is_within(&self, place: &Place) -> bool {
        self.place.as_ref().is_some_and(|own| own.is_within(place))
    }

    fn write(&self, depth: usize, text: &mut String) {
        let indent = "  ".repeat(depth);
        let mark = self.passed.map_or('·', |passed| if passed { '✓' } else { '✗' });
        let arrow = if self.figure.is_empty() { "" } else { "  → " };
        let _ = writeln!(text, "{indent}{mark} {}{arrow}{}", self.text, self.figure);
        let values: Vec<&str> = self.values.iter().map(|quote| &*quote.text).collect();
        for under in [&values.join(", "), &self.remark].into_iter().filter(|it| !it.is_empty()) {
            let _ = writeln!(text, "{indent}    {under}");
        }
        self.lines.iter().for_each(|line| line.write(depth + 1, text));
    }

    fn to_json(&self) -> Json {
        json!({
            "text": self.text,
            "figure": self.figure,
            "remark": self.remark,
            "passed": self.passed,
            "place": self.place.as_ref().map(Place::to_string),
            "values": self.values.iter().map(|quote| &quote.text).collect::<Vec<_>>(),
            "minor": self.is_minor,
            "lines": self.lines.iter().map(Self::to_json).collect::<Vec<_>>(),
        })
    }
}

impl Replay {
    /// Why a frame's event happened, and then a line for each of its asides.
    ///
    /// It is empty if nothing but the order of play is behind the frame, or there is no such frame.
    pub fn explain(&self, at: usize) -> Vec<Line> {
        let Some(frame) = self.frames().get(at) else { return Vec::new() };
        let mut lines = Vec::from_iter(self.origin_line(&frame.happening));
        lines.extend(tree::grow(self, &frame.why, &frame.happening));
        lines.extend(self.result_line(at));
        lines.extend(frame.asides.iter().map(|aside| Line {
            lines: tree::grow(self, &aside.why, &aside.happening),
            ..Line::new(format!("Also: {}", aside.text), None)
        }));
        lines
    }

    /// Those frames with all their reasons, as indented text.
    pub fn why_text(&self, frames: std::ops::Range<usize>) -> String {
        let mut text = String::new();
        for (at, frame) in self.frames().iter().enumerate().take(frames.end).skip(frames.start) {
            let _ = writeln!(text, "{at}  {}", frame.text);
            self.explain(at).iter().for_each(|line| line.write(2, &mut text));
        }
        text
    }

    /// The same as JSON.
    pub(crate) fn why_json(&self, frames: std::ops::Range<usize>) -> impl std::fmt::Display {
        Json::Object(Object::default()).with_streamed("frames", move || {
            frames.clone().map(|at| {
                let why: Json = self.explain(at).iter().map(Line::to_json).collect();
                json!({ "frame": at, "text": self.frames()[at].text, "why": why })
            })
        })
    }

    fn origin_line(&self, happening: &Happening) -> Option<Line> {
        let glossary = self.glossary();
        let line = |term: &Term, rest: &str| {
            Line::new(format!("{}{rest}", term.name), Some(&term.place.0))
        };
        match happening {
            Happening::Hit { origin: Origin::Move(id), .. }
            | Happening::Missed { origin: Origin::Move(id), .. }
            | Happening::Drained { origin: Origin::Move(id), .. }
            | Happening::Healed { origin: Origin::Move(id), .. }
            | Happening::Revived { origin: Origin::Move(id), .. } => {
                let term = glossary.moves.get(id)?;
                Some(Line::new(format!("From {}", term.name), Some(&term.place.0)))
            }
            Happening::Busy { id, is_recovering, .. } => {
                let field = if *is_recovering { "recovery" } else { "windup" };
                let term = glossary.moves.get(id)?;
                Some(Line::new(
                    format!("The {field} of {}", term.name),
                    Some(&term.place.0.child(field)),
                ))
            }
            Happening::TurnLost { status, .. } => {
                Some(line(glossary.statuses.get(status)?, " takes its holder's turn"))
            }
            Happening::StatusEnded { status, ran_out: true, .. }
            | Happening::StacksFell { status, ran_out: true, .. } => {
                Some(line(glossary.statuses.get(status)?, " has lasted its time"))
            }
            Happening::Overflowed { stat, .. } => {
                Some(line(glossary.stats.get(stat)?, " has a limit that wraps round"))
            }
            Happening::Faulted => self.fault().map(|fault| Line {
                passed: Some(false),
                ..Line::new(fault.message, Some(&fault.place))
            }),
            _ => None,
        }
    }

    /// The last step of the arithmetic: what it did to HP.
    fn result_line(&self, at: usize) -> Option<Line> {
        let (name, actor, amount, change) = match self.frames()[at].happening {
            Happening::Hit { actor, amount, lost, .. } => ("The hit", actor, amount, lost),
            Happening::Drained { actor, lost, .. } => ("HP lost", actor, lost, lost),
            Happening::Healed { actor, amount, gained, .. } => ("The heal", actor, amount, gained),
            Happening::Fell { actor, .. } => {
                let text = format!("{} has no HP left", self.name_of(actor));
                return Some(Line::new(text, None));
            }
            _ => return None,
        };
        let hp = |at| self.condition(actor, at).map(|condition| condition.hp);
        let mut remark = match (at.checked_sub(1).and_then(hp), hp(at)) {
            (Some(before), Some(after)) => {
                format!("{} goes from {before} to {after} HP.", self.name_of(actor))
            }
            _ => String::new(),
        };
        if change != amount {
            remark += &format!(" Only {change} of it counts.");
        }
        Some(Line { figure: amount.to_string(), remark, ..Line::new(name, None) })
    }

    fn name_of(&self, actor: usize) -> &str {
        self.cast().get(actor).map_or("Nobody", |member| &member.name)
    }
}
