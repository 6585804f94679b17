//! `replay`: prints a recorded battle, or verifies it.

use std::path::{Path, PathBuf};

use clap::Args;

use crate::cli::battles::with_progress;
use crate::cli::input::{Changes, Input};
use crate::cli::values::changes_json;
use crate::cli::{Answer, Failure, Output};
use crate::exchange::pages::replay_page;
use crate::exchange::write_if_changed;
use crate::json::json;
use crate::project::Change;
use crate::replay;

#[derive(Args)]
#[command(mut_arg("set", |set| set.requires("project")))]
#[command(mut_arg("variant", |variant| variant.requires("project")))]
pub(in crate::cli) struct Replay {
    /// The replay's file
    file: PathBuf,
    /// Say why each thing happened, or only the thing at this frame
    #[arg(long, value_name = "FRAME", conflicts_with = "verify")]
    why: Option<Option<usize>>,
    /// Write it as a web page, which needs no network and opens as a replay too
    #[arg(long, value_name = "OUT.html", conflicts_with_all = ["verify", "why"])]
    html: Option<PathBuf>,
    /// Play it again, and exit with 1 if it differs
    #[arg(long)]
    verify: bool,
    /// Verify it on this project, in the recorded variant, and not on its own data
    #[arg(long, requires = "verify")]
    project: Option<PathBuf>,
    #[command(flatten)]
    changes: Changes,
}

/// A browser needs the ending, and a slip then can't replace a project or a replay.
pub(super) fn require_page(flag: &str, path: &Path) -> Result<(), Failure> {
    let ending = path.extension().unwrap_or_default();
    match ["html", "htm"].iter().any(|it| ending.eq_ignore_ascii_case(it)) {
        true => Ok(()),
        false => Err(Failure::of_argument(
            format!("{flag} {}", path.display()),
            "a web page's name ends in .html",
        )),
    }
}

impl Replay {
    pub fn run(self, output: &Output) -> Result<Answer, Failure> {
        let replay = replay::Replay::open(&self.file)?;
        if let Some(out) = &self.html {
            require_page("--html", out)?;
            let page = with_progress(None, |progress| replay_page(&replay, progress));
            write_if_changed(out, page.as_bytes()).map_err(Failure::new)?;
            let shown = out.display().to_string();
            output.show(|| json!({ "file": shown }), || format!("Wrote {shown}."))?;
            return Ok(Answer::Yes);
        }
        if let Some(frame) = self.why {
            let count = replay.frames().len();
            if let Some(frame) = frame.filter(|&frame| frame >= count) {
                let cause = format!("there is no frame {frame}: they run from 0 to {}", count - 1);
                return Err(Failure::of_argument("--why", cause));
            }
            let frames = || frame.map_or(0..count, |frame| frame..frame + 1);
            output.show(|| replay.why_json(frames()), || replay.why_text(frames()))?;
            return Ok(Answer::Yes);
        }
        if !self.verify {
            output.show(|| replay.json(), || replay.to_text())?;
            return Ok(Answer::Yes);
        }
        let (difference, changes) = self.play_again(&replay)?;
        let verdict = match difference.map(|index| (index, replay.frames().get(index))) {
            None => "It plays the same.".to_owned(),
            Some((index, Some(frame))) => {
                format!("It differs from frame {index}, which was recorded as: {}", frame.text)
            }
            Some((index, None)) => {
                format!("It differs from frame {index}, after the recording ends.")
            }
        };
        let same = difference.is_none();
        output.show(
            || json!({ "same": same, "first_difference": difference, "changes": changes_json(&changes) }),
            || changes.iter().fold(verdict, |text, change| format!("{text}\n  {change}")),
        )?;
        Ok(difference.is_none().into())
    }

    /// The first frame that differs, and the values that do.
    fn play_again(self, replay: &replay::Replay) -> Result<(Option<usize>, Vec<Change>), Failure> {
        let Some(path) = &self.project else {
            let refuse = |problems| Failure::of_argument(self.file.display(), problems);
            return Ok((replay.verify(None).map_err(refuse)?, Vec::new()));
        };
        let variant = self.changes.variant.or(replay.variant().map(str::to_owned));
        let input = Input::read(path, &Changes { variant, ..self.changes })?.checked()?;
        let compared =
            replay.compare(&input.project).map_err(|problems| input.stopped(problems))?;
        Ok((compared.first_difference, compared.changes))
    }
}
