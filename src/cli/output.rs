//! Prints for a person or for a script. `println!` would panic on a closed pipe.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Write};

use super::Failure;
use crate::analysis::caveats;
pub(super) use crate::analysis::{About, grouped};
use crate::json::{Json, json};
use crate::project::Project;

pub(super) struct Output {
    is_json: bool,
}

impl Output {
    pub fn new(is_json: bool) -> Self {
        Self { is_json }
    }

    /// Prints a command's answer in the form that was asked for.
    pub fn show<J: Display>(
        &self,
        json: impl FnOnce() -> J,
        text: impl FnOnce() -> String,
    ) -> Result<(), Failure> {
        let mut stdout = BufWriter::new(io::stdout().lock());
        let written = match self.is_json {
            true => writeln!(stdout, "{:#}", json()),
            false => writeln!(stdout, "{}", text().trim_end()),
        };
        written.and_then(|()| stdout.flush()).map_err(|error| match error.kind() {
            // The reader has left on purpose, as `head` does.
            ErrorKind::BrokenPipe => Failure(Vec::new()),
            _ => Failure::new(format!("can't write to standard output: {error}")),
        })
    }
}

/// Prints a result, with what touches it that the project doesn't model.
pub(super) struct Marked<'a>(&'a Output, Vec<String>);

impl Output {
    pub fn marked(&self, project: &Project, about: About) -> Marked<'_> {
        Marked(self, caveats(project, &about))
    }
}

impl Marked<'_> {
    pub fn show(
        self,
        json: impl FnOnce() -> Json,
        text: impl FnOnce() -> String,
    ) -> Result<(), Failure> {
        let Self(output, caveats) = self;
        let json = || {
            let mut json = json();
            if let Json::Object(fields) = &mut json
                && !caveats.is_empty()
            {
                fields.insert("caveats".into(), json!(caveats));
            }
            json
        };
        let lines: String = caveats.iter().map(|it| format!("\ncaveat: {it}")).collect();
        output.show(json, || format!("{}\n{lines}", text().trim_end()))
    }
}

/// Prints a line to standard error. If that fails, there is nowhere left to say so.
pub(super) fn note(message: impl Display) {
    _ = writeln!(io::stderr(), "{message}");
}

/// A count with its unit: `1 battle`, `10,000 battles`.
pub(super) fn counted(count: u64, unit: &str) -> String {
    format!("{} {unit}{}", grouped(count), if count == 1 { "" } else { "s" })
}
