//! `get`: prints values by their paths.

use clap::Args;

use crate::cli::input::ProjectArgs;
use crate::cli::table::Table;
use crate::cli::values::exact;
use crate::cli::{Answer, Failure, Output};
use crate::json::{Json, json};

#[derive(Args)]
pub(in crate::cli) struct Get {
    #[command(flatten)]
    source: ProjectArgs,
    /// A value path, in which `*` matches any one part [default: every value]
    path: Option<String>,
}

impl Get {
    pub fn run(self, output: &Output) -> Result<Answer, Failure> {
        let path = self.path.as_deref();
        let values = (self.source.read()?.project.values(path))
            .map_err(|problem| Failure::of_argument(path.unwrap_or_default(), problem.message))?;
        let json = || {
            let values = values.iter().map(|value| (value.path.clone(), exact(&value.text)));
            json!({ "values": values.collect::<Json>() })
        };
        output.show(json, || {
            let mut table = Table::new(2);
            values.iter().for_each(|value| table.row([&value.path, &value.text]));
            table.to_string()
        })?;
        Ok(Answer::Yes)
    }
}
