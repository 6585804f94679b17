//! `report`: writes the state of the balance as a web page.

use std::path::PathBuf;

use clap::Args;

use crate::cli::battles::{RunArgs, with_progress};
use crate::cli::input::{Input, ProjectArgs};
use crate::cli::{Answer, Failure, Output};
use crate::exchange::pages::{REPORT_BATTLES, Report as Page};
use crate::exchange::write_if_changed;
use crate::json::json;
use crate::project::model::Player;

/// [`REPORT_BATTLES`], as the option's default has to be given.
const BATTLES: &str = "2000";
const _: () = assert!(REPORT_BATTLES == 2000);

#[derive(Args)]
#[command(mut_arg("battles", |battles| battles
    .default_value(BATTLES)
    .help("How many battles to play of each encounter by its script; slower players and clocks get fewer")))]
pub(in crate::cli) struct Report {
    /// The web page to write
    #[arg(long, value_name = "OUT.html")]
    out: PathBuf,
    /// An older version of the project, so that the report starts with what has changed
    #[arg(long, value_name = "OLD")]
    against: Option<PathBuf>,
    /// The players who get a column [default: all four]
    #[arg(long, value_name = "NAME,NAME", value_delimiter = ',')]
    #[arg(value_parser = |name: &str| Player::find(name).ok_or("expected script, random, greedy or skilled"))]
    players: Vec<Player>,
    #[command(flatten)]
    source: ProjectArgs,
    #[command(flatten)]
    battles: RunArgs,
}

impl Report {
    pub fn run(self, output: &Output) -> Result<Answer, Failure> {
        let input = self.battles.read(&self.source)?;
        super::replay::require_page("--out", &self.out)?;
        let unchanged = crate::cli::input::Changes {
            variant: self.source.changes.variant.clone(),
            set: Vec::new(),
        };
        let old = self.against.as_ref().map(|file| Input::read(file, &unchanged)).transpose()?;
        let name =
            |file: &PathBuf| file.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let (file_name, old_name) = (name(&self.source.project), self.against.as_ref().map(name));
        let report = Page {
            project: &input.project,
            file_name: &file_name,
            against: old_name.as_deref().zip(old.as_ref().map(|it| &it.project)),
            players: if self.players.is_empty() { &Player::ALL } else { &self.players },
            run: self.battles.run(),
        };
        let page = with_progress(None, |progress| report.page(progress)).unwrap_or_default();
        write_if_changed(&self.out, page.as_bytes()).map_err(Failure::new)?;
        let shown = self.out.display().to_string();
        output.show(|| json!({ "file": shown }), || format!("Wrote {shown}."))?;
        Ok(Answer::Yes)
    }
}
