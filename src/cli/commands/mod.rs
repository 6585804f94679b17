//! The commands, one to a file.

mod arenas;
mod audit;
mod check;
mod compare;
mod completions;
mod export;
mod find;
mod fit;
mod get;
mod grid;
mod htk;
mod import;
mod new;
mod odds;
mod open;
mod rank;
mod record;
mod rename;
mod replay;
mod report;
mod sensitivity;
mod set;
mod simulate;
mod sweep;
mod tune;

use std::ffi::OsString;

use clap::Subcommand;

use super::help::examples;
use super::{Answer, Failure, Output};

#[derive(Subcommand)]
pub(super) enum Command {
    /// Start a small project that runs at once, or a copy of a sample
    #[command(after_help = examples("new"))]
    New(new::New),
    /// Print a project's numbers and formulas
    #[command(after_help = examples("get"))]
    Get(get::Get),
    /// Change numbers and formulas, and save the project in place
    #[command(after_help = examples("set"))]
    Set(set::Set),
    /// Give something another id everywhere, and save the project in place
    #[command(after_help = examples("rename"))]
    Rename(rename::Rename),
    /// Validate a project, and test its balance targets
    #[command(after_help = examples("check"))]
    Check(check::Check),
    /// Play many battles: the win rate, their length and the moves used
    #[command(after_help = examples("simulate"))]
    Simulate(simulate::Simulate),
    /// Play an encounter across the range of one value or two
    #[command(after_help = examples("sweep"))]
    Sweep(sweep::Sweep),
    /// Find the values that give a win rate, or that meet the targets
    #[command(after_help = examples("tune"))]
    Tune(tune::Tune),
    /// Give the exact odds of an actor's next move
    #[command(after_help = examples("odds"))]
    Odds(odds::Odds),
    /// Print hits to kill for each unit, merge level and arena
    #[command(after_help = examples("htk"))]
    Htk(htk::Htk),
    /// Find the values that bring hits to kill nearest to the reference
    #[command(after_help = examples("fit"))]
    Fit(fit::Fit),
    /// Play one army against every arena
    #[command(after_help = examples("arenas"))]
    Arenas(arenas::Arenas),
    /// Compare two projects or two variants: values, win rates, lengths and hits to kill
    #[command(after_help = examples("compare"))]
    Compare(compare::Compare),
    /// Play every encounter in every variant
    #[command(after_help = examples("grid"))]
    Grid(grid::Grid),
    /// Rank the numbers by what one step does to the win rate
    #[command(after_help = examples("sensitivity"))]
    Sensitivity(sensitivity::Sensitivity),
    /// Rank the party's moves, or the units or items for a slot, by the win rate
    #[command(after_help = examples("rank"))]
    Rank(rank::Rank),
    /// List the battles for which a formula holds
    #[command(after_help = examples("find"))]
    Find(find::Find),
    /// Find rules that do nothing, and battles that stall
    #[command(after_help = examples("audit"))]
    Audit(audit::Audit),
    /// Play one battle, and save it as a replay
    #[command(after_help = examples("record"))]
    Record(record::Record),
    /// Print a replay, write it as a web page, or verify that it still plays the same
    #[command(after_help = examples("replay"))]
    Replay(replay::Replay),
    /// Write the state of the balance as a web page
    #[command(after_help = examples("report"))]
    Report(report::Report),
    /// Write a project's data for a game's build
    #[command(after_help = examples("export"))]
    Export(export::Export),
    /// Read a spreadsheet into a project, and save it in place
    #[command(after_help = examples("import"))]
    Import(import::Import),
    /// Print a script that completes commands and options in a shell
    #[command(after_help = examples("completions"))]
    Completions(completions::Completions),
    #[command(external_subcommand)]
    Open(Vec<OsString>),
}

impl Command {
    pub fn run(self, output: &Output) -> Result<Answer, Failure> {
        match self {
            Self::New(command) => command.run(output),
            Self::Arenas(command) => command.run(output),
            Self::Compare(command) => command.run(output),
            Self::Grid(command) => command.run(output),
            Self::Sensitivity(command) => command.run(output),
            Self::Rank(command) => command.run(output),
            Self::Audit(command) => command.run(output),
            Self::Get(command) => command.run(output),
            Self::Set(command) => command.run(output),
            Self::Rename(command) => command.run(output),
            Self::Check(command) => command.run(output),
            Self::Simulate(command) => command.run(output),
            Self::Sweep(command) => command.run(output),
            Self::Tune(command) => command.run(output),
            Self::Odds(command) => command.run(output),
            Self::Htk(command) => command.run(output),
            Self::Fit(command) => command.run(output),
            Self::Find(command) => command.run(output),
            Self::Record(command) => command.run(output),
            Self::Replay(command) => command.run(output),
            Self::Report(command) => command.run(output),
            Self::Export(command) => command.run(output),
            Self::Import(command) => command.run(output),
            Self::Completions(command) => command.run(output),
            Self::Open(words) => open::run(&words),
        }
    }
}
