//! `set`: changes values, and saves the project in place.

use std::path::PathBuf;

use clap::Args;
use indexmap::IndexMap;

use crate::cli::input::Assignment;
use crate::cli::table::Table;
use crate::cli::values::exact;
use crate::cli::{Answer, Failure, Output};
use crate::json::{Json, json};
use crate::project::Source;

#[derive(Args)]
pub(in crate::cli) struct Set {
    /// The project's file
    project: PathBuf,
    /// A value path, and its new number or formula
    #[arg(value_name = "PATH=VALUE", required = true)]
    values: Vec<Assignment>,
}

impl Set {
    pub fn run(self, output: &Output) -> Result<Answer, Failure> {
        let source = Source::open(&self.project)?;
        let mut project = source.project().clone();
        let mut written = IndexMap::new();
        for set in &self.values {
            let changed = project.with_value(&set.key, &set.value);
            project = changed.map_err(|problem| Failure::of_argument(set, problem.message))?;
            written.extend(project.values(Some(&set.key))?.into_iter().map(|v| (v.path, v.text)));
        }
        if project != *source.project() {
            source.save_in_place(&project, &self.project)?;
        }
        let old = |path: &str| Some(source.project().values(Some(path)).ok()?.pop()?.text);
        let json = || {
            let changes = written.iter().map(|(path, new)| {
                json!({ "path": path, "old": old(path).as_deref().map(exact), "new": exact(new) })
            });
            json!({ "changes": changes.collect::<Json>() })
        };
        output.show(json, || {
            let mut table = Table::new(4);
            for (path, new) in &written {
                table.row([path, old(path).as_deref().unwrap_or("(not set)"), "->", new]);
            }
            table.to_string()
        })?;
        Ok(Answer::Yes)
    }
}
