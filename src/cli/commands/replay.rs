//! `replay`: prints a recorded battle, or verifies it.

use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use crate::cli::input::{Changes, Input};
use crate::cli::{Answer, Failure, Output};
use crate::replay;

#[derive(Args)]
#[command(mut_arg("set", |set| set.requires("project")))]
#[command(mut_arg("variant", |variant| variant.requires("project")))]
pub(in crate::cli) struct Replay {
    /// The replay's file
    file: PathBuf,
    /// Play it again, and exit with 1 if it differs
    #[arg(long)]
    verify: bool,
    /// Verify it on this project, in the recorded variant, and not on its own data
    #[arg(long, requires = "verify")]
    project: Option<PathBuf>,
    #[command(flatten)]
    changes: Changes,
}

impl Replay {
    pub fn run(self, output: &Output) -> Result<Answer, Failure> {
        let replay = replay::Replay::open(&self.file)?;
        if !self.verify {
            output.show(|| replay.to_json(), || replay.to_text())?;
            return Ok(Answer::Yes);
        }
        let difference = self.first_difference(&replay)?;
        let text = || match difference.map(|index| (index, replay.frames().get(index))) {
            None => "It plays the same.".to_owned(),
            Some((index, Some(frame))) => {
                format!("It differs from frame {index}, which was recorded as: {}", frame.text)
            }
            Some((index, None)) => {
                format!("It differs from frame {index}, after the recording ends.")
            }
        };
        output.show(
            || json!({ "same": difference.is_none(), "first_difference": difference }),
            text,
        )?;
        Ok(difference.is_none().into())
    }

    fn first_difference(self, replay: &replay::Replay) -> Result<Option<usize>, Failure> {
        let Some(path) = &self.project else {
            return replay.verify(None).map_err(|p| Failure::of_argument(self.file.display(), p));
        };
        let variant = self.changes.variant.or(replay.variant().map(str::to_owned));
        let input = Input::read(path, &Changes { variant, ..self.changes })?.checked()?;
        replay.verify(Some(&input.project)).map_err(|problems| input.stopped(problems))
    }
}
