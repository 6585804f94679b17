//! `import`: reads a spreadsheet into a project, and saves it in place.

use std::path::PathBuf;

use clap::Args;

use crate::cli::output::counted;
use crate::cli::table::Table;
use crate::cli::values::changes_json;
use crate::cli::{Answer, Failure, Output};
use crate::exchange;
use crate::json::json;
use crate::project::Source;

#[derive(Args)]
pub(in crate::cli) struct Import {
    /// The project's file
    project: PathBuf,
    /// A CSV, TSV or xlsx file of actors, moves, weights, curves or constants
    file: PathBuf,
    /// Show the changes, and save nothing
    #[arg(long)]
    dry_run: bool,
}

impl Import {
    pub fn run(self, output: &Output) -> Result<Answer, Failure> {
        let source = Source::open(&self.project)?;
        let import = exchange::Import::read(source.project(), &self.file)
            .map_err(|error| Failure(error.messages().to_vec()))?;
        let changes = import.changes();
        if !self.dry_run && !changes.is_empty() {
            source.save(import.project(), &self.project)?;
        }
        let json = || json!({ "changes": changes_json(changes), "notes": import.notes() });
        output.show(json, || {
            let mut table = Table::new(4);
            for change in changes {
                let [old, new] = change.in_brief().map(|side| side.unwrap_or("(not set)".into()));
                table.row([&change.place.to_string(), &old, "->", &new]);
            }
            let count = counted(changes.len() as u64, "change");
            let outcome = match (changes.is_empty(), self.dry_run) {
                (true, _) => "Nothing changes.".to_owned(),
                (false, true) => format!("{table}\n{count}, not saved."),
                (false, false) => format!("{table}\n{count} saved."),
            };
            format!("{}\n\n{outcome}", import.notes().join("\n"))
        })?;
        Ok(Answer::Yes)
    }
}
