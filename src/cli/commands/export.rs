//! `export`: writes a project's data for a game's build.

use std::fs;
use std::path::PathBuf;

use clap::Args;
use serde_json::{Value, json};

use crate::cli::input::ProjectArgs;
use crate::cli::table::Table;
use crate::cli::{Answer, Failure, Output};
use crate::exchange::{self, ExportFile, Format, Written, write_if_changed};

#[derive(Args)]
pub(in crate::cli) struct Export {
    /// The format: json
    #[arg(long)]
    format: Format,
    /// The folder to write to, which is made if it is missing
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Write nothing, and exit with 1 if the files there are stale
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    source: ProjectArgs,
}

const STALE: &str = "stale";

impl Export {
    pub fn run(self, output: &Output) -> Result<Answer, Failure> {
        let input = self.source.read()?.checked()?;
        let export = exchange::Export::of(&input.project).map_err(|p| input.stopped(p))?;
        let stem = self.source.project.file_stem().unwrap_or_default().to_string_lossy();
        let mut files = Vec::new();
        for file in export.files(self.format, &stem).map_err(|p| input.stopped(p))? {
            files.push((self.out.join(&file.name).display().to_string(), self.deliver(&file)?));
        }
        let json = || {
            let files =
                files.iter().map(|(path, status)| json!({ "path": path, "status": status }));
            json!({ "hash": export.hash(), "files": files.collect::<Value>() })
        };
        output.show(json, || {
            let mut table = Table::new(2);
            files.iter().for_each(|(path, status)| table.row([path, *status]));
            table.to_string()
        })?;
        Ok(files.iter().all(|(_, status)| *status != STALE).into())
    }

    /// Writes or checks one file, and gives its status.
    fn deliver(&self, file: &ExportFile) -> Result<&'static str, Failure> {
        if self.check {
            return Ok(if file.is_current(&self.out) { "current" } else { STALE });
        }
        let path = self.out.join(&file.name);
        self.source.protect_from(&path)?;
        fs::create_dir_all(&self.out).map_err(|error| {
            let argument = format!("--out {}", self.out.display());
            Failure::of_argument(argument, format!("can't make this folder: {error}"))
        })?;
        Ok(match write_if_changed(&path, &file.bytes)? {
            Written::Anew => "written",
            Written::Unchanged => "current",
        })
    }
}
