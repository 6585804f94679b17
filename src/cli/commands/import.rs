//! `import`: reads a spreadsheet into a project, and saves it in place.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use encoding_rs::Encoding;

use crate::cli::output::{counted, note};
use crate::cli::table::Table;
use crate::cli::values::changes_json;
use crate::cli::{Answer, Failure, Output};
use crate::exchange::reading::{ColumnChoice, ReadingChoices};
use crate::exchange::{self, ImportLog, ImportOptions, OnConflict};
use crate::json::json;
use crate::project::Source;

#[derive(Args)]
pub(in crate::cli) struct Import {
    /// The project's file
    project: PathBuf,
    /// A CSV, TSV, JSON, xlsx, ods or xls file of actors, moves, weights, curves or constants
    file: PathBuf,
    /// Show the changes, and save nothing
    #[arg(long)]
    dry_run: bool,
    /// Whose value stays, where a cell has changed in both since the export
    #[arg(long, value_name = "SIDE")]
    prefer: Option<Side>,
    /// Take every cell of an exported sheet, edited or not
    #[arg(long, conflicts_with = "prefer")]
    all: bool,
    /// Take the reading that the editor would propose: which column is the name, which is HP, and so on
    #[arg(long)]
    guess: bool,
    /// Settle one column: `id`, `name`, a field, a stat, `tags` or `skip`. It can be repeated.
    #[arg(long = "column", value_name = "TITLE=MEANING", value_parser = column)]
    columns: Vec<ColumnChoice>,
    /// `.` if `1,450` is 1450, and `,` if it is 1.45
    #[arg(long, value_name = "MARK", value_parser = [".", ","])]
    decimal_mark: Option<String>,
    /// The encoding of a text file, such as `shift_jis` or `windows-1251`, in place of a guess
    #[arg(long, value_name = "NAME")]
    #[arg(value_parser = |name: &str| Encoding::for_label_no_replacement(name.as_bytes()).ok_or("no encoding has that name"))]
    encoding: Option<&'static Encoding>,
}

fn column(text: &str) -> Result<ColumnChoice, &'static str> {
    match text.rsplit_once('=').map(|(title, meaning)| (title.trim(), meaning.trim())) {
        Some((title, meaning)) if !title.is_empty() && !meaning.is_empty() => {
            Ok(ColumnChoice { table: None, title: title.into(), meaning: meaning.into() })
        }
        _ => Err("give a title and its meaning, such as `Life=hp`"),
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum Side {
    Sheet,
    Project,
}

impl Import {
    pub fn run(self, output: &Output) -> Result<Answer, Failure> {
        let source = Source::open(&self.project)?;
        let options = ImportOptions {
            log: ImportLog::of(Some(&self.project)),
            on_conflict: match self.prefer {
                None => OnConflict::Refuse,
                Some(Side::Sheet) => OnConflict::TakeAll,
                Some(Side::Project) => OnConflict::TakeOnly(Vec::new()),
            },
            takes_all: self.all,
            reading: ReadingChoices {
                guesses: self.guess,
                encoding: self.encoding,
                decimal_mark: self.decimal_mark.and_then(|mark| mark.chars().next()),
                columns: self.columns,
                ..ReadingChoices::default()
            },
            pasted: None,
        };
        let import = exchange::Import::read_with(source.project(), &self.file, &options);
        let import = import.map_err(|error| {
            let failure = Failure(error.messages().to_vec());
            let hint = "Nothing was imported. Make the two agree, or add --prefer sheet or \
                        --prefer project.";
            if error.is_conflict { failure.with_hint(hint) } else { failure }
        })?;
        let changes = import.changes();
        if !self.dry_run && import.project() != source.project() {
            source.save_in_place(import.project(), &self.project)?;
        }
        if !self.dry_run
            && let Err(error) = import.log()
        {
            note(format!("warning: {error}"));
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
