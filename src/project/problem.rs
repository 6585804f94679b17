//! Something wrong in a project, at its place.

use std::ops::Range;

use super::Place;

/// How much a problem matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Severity {
    /// The project can't be played until it is mended.
    Error,
    /// The project plays, but probably not as meant.
    Warning,
}

/// Something wrong in a project.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Problem {
    /// How much it matters.
    pub severity: Severity,
    /// The node at fault. It may be a field that is absent.
    pub place: Place,
    /// The bytes at fault within that node's text, as for a name in a formula.
    pub span: Option<Range<usize>>,
    /// The cause, with a suggestion where there is one.
    pub message: String,
}

impl Problem {
    /// An error about the whole node at `place`.
    pub fn error(place: &Place, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            place: place.clone(),
            span: None,
            message: message.into(),
        }
    }

    /// A warning about the whole node at `place`.
    pub fn warning(place: &Place, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(place, message) }
    }

    /// An error in the formula at `place`.
    pub(crate) fn in_formula(place: &Place, error: crate::formula::Error) -> Self {
        Self { span: Some(error.span), ..Self::error(place, error.message) }
    }

    /// Whether it stops the project from being played.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl std::fmt::Display for Problem {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if self.place.keys().is_empty() {
            f.write_str(&self.message)
        } else {
            write!(f, "{}: {}", self.place, self.message)
        }
    }
}

impl std::error::Error for Problem {}
