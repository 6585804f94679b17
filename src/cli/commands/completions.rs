//! `completions`: prints a shell's completion script.

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::cli::{Answer, Arguments, Failure, Output};
use crate::json::json;

#[derive(Args)]
pub(in crate::cli) struct Completions {
    /// The shell that will read the script
    shell: Shell,
}

impl Completions {
    pub fn run(self, output: &Output) -> Result<Answer, Failure> {
        let mut program = Arguments::command();
        let name = program.get_name().to_owned();
        // Given standard output itself, `generate` would panic on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program, name, &mut script);
        let script = String::from_utf8(script)?;
        output.show(|| json!({ "script": script }), || script.clone())?;
        Ok(Answer::Yes)
    }
}
