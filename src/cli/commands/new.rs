//! `new`: starts a project.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;

use crate::cli::input::quoted;
use crate::cli::{Answer, Failure, Output};
use crate::json::json;
use crate::{formula, samples};

#[derive(Args)]
pub(in crate::cli) struct New {
    /// The file to create, which must not exist
    file: PathBuf,
    /// Start from a copy of a bundled starter or sample
    #[arg(long, value_name = "SAMPLE")]
    from: Option<String>,
}

impl New {
    pub fn run(self, output: &Output) -> Result<Answer, Failure> {
        let text = self.from.as_deref().map_or(Ok(samples::STARTER), sample_text)?;
        let shown = self.file.display().to_string();
        let refuse = |error: std::io::Error| match error.kind() {
            std::io::ErrorKind::AlreadyExists => {
                Failure::new(format!("{shown} exists already; choose another name"))
            }
            _ => Failure::new(format!("{shown}: can't be created: {error}")),
        };
        let mut file = std::fs::File::create_new(&self.file).map_err(refuse)?;
        if let Err(error) = file.write_all(text.as_bytes()) {
            // Half a project would only stand in the way of another try.
            _ = std::fs::remove_file(&self.file);
            return Err(refuse(error));
        }
        let hint = || format!("Created {shown}. Open it with: counterweight {}\n", quoted(&shown));
        output.show(|| json!({ "file": shown }), hint)?;
        Ok(Answer::Yes)
    }
}

fn sample_text(name: &str) -> Result<&'static str, Failure> {
    let id = name.strip_suffix(".ron").unwrap_or(name).to_lowercase();
    samples::find(&id).map(|sample| sample.text).ok_or_else(|| {
        let known: Vec<&str> =
            samples::STARTERS.iter().chain(samples::ALL).map(|sample| sample.id).collect();
        Failure::of_argument(
            format!("--from {name}"),
            formula::unknown("sample", &id, known.clone()),
        )
        .with_hint(format!("the samples: {}", known.join(", ")))
    })
}
