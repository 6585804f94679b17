//! The command line: a thin face on the library.
//!
//! Invariant: answers go to standard output and all else to standard error. JSON holds no timings,
//! so the same arguments give the same bytes.

mod battles;
mod commands;
mod contrast;
mod failure;
mod help;
mod input;
mod output;
mod send_back;
mod table;
mod values;
mod watch;

use std::process::ExitCode;
use std::{panic, thread};

use clap::Parser;

use commands::Command;
use failure::Failure;
use output::Output;

use crate::analysis::{STACK_BYTES, thread_pool};

/// Edit, simulate, plot, replay and export a game's balance.
///
/// With a project, a replay or nothing in place of a command, it opens the editor.
#[derive(Parser)]
#[command(
    name = "counterweight",
    version,
    override_usage = "counterweight [FILE]\n       counterweight <COMMAND> [OPTIONS]",
    after_help = help::overview()
)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// Print JSON for a script
    #[arg(long, global = true, display_order = 100)]
    json: bool,
}

/// What a command that worked has found.
#[derive(Clone, Copy)]
enum Answer {
    Yes,
    No,
}

impl From<bool> for Answer {
    fn from(is_yes: bool) -> Self {
        if is_yes { Self::Yes } else { Self::No }
    }
}

/// Does what the process's arguments ask for, and gives its exit status.
pub fn main() -> ExitCode {
    let Arguments { command, json } = Arguments::parse();
    match run(command.unwrap_or(Command::Open(Vec::new())), &Output::new(json)) {
        Ok(Answer::Yes) => ExitCode::SUCCESS,
        Ok(Answer::No) => ExitCode::from(1),
        Err(failure) => {
            failure.report();
            ExitCode::from(2)
        }
    }
}

fn run(command: Command, output: &Output) -> Result<Answer, Failure> {
    // A window has to be on the main thread.
    if matches!(command, Command::Open(_)) {
        return command.run(output);
    }
    _ = thread_pool().build_global();
    thread::scope(|scope| {
        let builder = thread::Builder::new().stack_size(STACK_BYTES);
        let running = builder.spawn_scoped(scope, || command.run(output))?;
        running.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
    })
}
