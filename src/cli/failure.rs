//! Why a command gave no answer.

use std::fmt::Display;

use super::output::note;

/// The messages for standard error.
#[derive(Debug)]
pub(super) struct Failure(pub Vec<String>);

impl Failure {
    pub fn new(message: impl Display) -> Self {
        Self(vec![message.to_string()])
    }

    /// A failure that an argument caused, such as `--encounter den`, and no line of a file.
    pub fn of_argument(argument: impl Display, cause: impl Display) -> Self {
        Self::new(format!("{argument}: {cause}"))
    }

    pub fn with_hint(mut self, hint: impl Display) -> Self {
        if let Some(last) = self.0.last_mut() {
            last.push_str(&format!("\n{hint}"));
        }
        self
    }

    pub fn report(&self) {
        self.0.iter().for_each(|message| note(format!("error: {message}")));
    }
}

impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::new(error)
    }
}
