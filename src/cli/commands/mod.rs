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
mod record;
mod rename;
mod replay;
mod sensitivity;
mod set;
mod simulate;
mod sweep;
mod tune;

use std::ffi::OsString;

use clap::Subcommand;

use super::{Answer, Failure, Output};

/// The end of a command's help. A test runs every line, in this file's order, beside the samples.
macro_rules! examples {
    ($($line:literal),+ $(,)?) => { concat!("Examples:", $("\n  counterweight ", $line),+) };
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Start a small project that runs at once, or a copy of a sample
    #[command(after_help = examples!["new game.ron", "new my-duel.ron --from duel"])]
    New(new::New),
    /// Print a project's numbers and formulas
    #[command(after_help = examples!["get stratos.ron", "get stratos.ron \"actors.*.hp\""])]
    Get(get::Get),
    /// Change numbers and formulas, and save the project in place
    #[command(after_help = examples!["set stratos.ron actors.stratos.hp=90 moves.slash.damage=5"])]
    Set(set::Set),
    /// Give something another id everywhere, and save the project in place
    #[command(after_help = examples!["rename stratos.ron moves.slash cleave"])]
    Rename(rename::Rename),
    /// Validate a project, and test its balance targets
    #[command(after_help = examples!["check stratos.ron"])]
    Check(check::Check),
    /// Play many battles: the win rate, their length and the moves used
    #[command(after_help = examples![
        "simulate stratos.ron --encounter spread",
        "simulate stratos.ron --encounter spread --variant hard --json",
    ])]
    Simulate(simulate::Simulate),
    /// Play an encounter across the range of one value or two
    #[command(after_help = examples![
        "sweep stratos.ron --encounter spread --vary actors.stratos.hp=60..90:10",
    ])]
    Sweep(sweep::Sweep),
    /// Find the values that give a win rate, or that meet the targets
    #[command(after_help = examples![
        "tune stratos.ron --encounter spread --vary actors.stratos.hp=60..90 --win-rate 60%",
    ])]
    Tune(tune::Tune),
    /// Give the exact odds of an actor's next move
    #[command(after_help = examples![
        "odds stratos.ron --encounter spread --actor stratos --state round=3",
    ])]
    Odds(odds::Odds),
    /// Print hits to kill for each unit, merge level and arena
    #[command(after_help = examples![
        "htk snkrx.ron --enemy boss",
        "htk snkrx.ron --unit vagrant --plot vagrant.svg",
    ])]
    Htk(htk::Htk),
    /// Find the values that bring hits to kill nearest to the reference
    #[command(after_help = examples!["fit snkrx.ron --vary actors.vagrant.damage"])]
    Fit(fit::Fit),
    /// Play one army against every arena
    #[command(after_help = examples!["arenas snkrx.ron --encounter early --battles 4"])]
    Arenas(arenas::Arenas),
    /// Compare two projects or two variants: values, win rates, lengths and hits to kill
    #[command(after_help = examples![
        "compare stratos.ron --variant hard",
        "compare stratos.ron --set moves.slash.damage=8 --markdown",
    ])]
    Compare(compare::Compare),
    /// Play every encounter in every variant
    #[command(after_help = examples!["grid stratos.ron"])]
    Grid(grid::Grid),
    /// Rank the numbers by what one step does to the win rate
    #[command(after_help = examples![
        "sensitivity stratos.ron --encounter spread --vary \"actors.*.hp\"",
    ])]
    Sensitivity(sensitivity::Sensitivity),
    /// List the battles for which a formula holds
    #[command(after_help = examples![
        "find stratos.ron --encounter spread --where \"won and rounds < 12\"",
    ])]
    Find(find::Find),
    /// Find rules that do nothing, and battles that stall
    #[command(after_help = examples!["audit stratos.ron"])]
    Audit(audit::Audit),
    /// Play one battle, and save it as a replay
    #[command(after_help = examples![
        "record stratos.ron --encounter spread --seed 7 --out battle.cwreplay",
    ])]
    Record(record::Record),
    /// Print a replay, or verify that it still plays the same
    #[command(after_help = examples![
        "replay battle.cwreplay",
        "replay battle.cwreplay --verify --project stratos.ron",
    ])]
    Replay(replay::Replay),
    /// Write a project's data for a game's build
    #[command(after_help = examples![
        "export stratos.ron --format lua --out build",
        "export stratos.ron --format xlsx --out sheets",
    ])]
    Export(export::Export),
    /// Read a spreadsheet into a project, and save it in place
    #[command(after_help = examples!["import stratos.ron sheets/stratos.xlsx --dry-run"])]
    Import(import::Import),
    /// Print a script that completes commands and options in a shell
    #[command(after_help = examples!["completions bash > counterweight.bash"])]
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
            Self::Export(command) => command.run(output),
            Self::Import(command) => command.run(output),
            Self::Completions(command) => command.run(output),
            Self::Open(words) => open::run(&words),
        }
    }
}
