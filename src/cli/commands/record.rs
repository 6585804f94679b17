//! `record`: saves one battle as a replay.

use std::path::PathBuf;

use clap::Args;

use crate::cli::battles::{PlayerArg, SeedArg};
use crate::cli::input::ProjectArgs;
use crate::cli::output::{About, note};
use crate::cli::{Answer, Failure, Output};
use crate::json::json;
use crate::project::{Problem, Severity};
use crate::replay::Replay;

#[derive(Args)]
#[command(mut_arg("seed", |seed| seed.help("The battle's seed")))]
pub(in crate::cli) struct Record {
    /// The encounter to play [default: the only one]
    #[arg(long, value_name = "ID")]
    encounter: Option<String>,
    #[command(flatten)]
    battle: SeedArg,
    #[command(flatten)]
    player: PlayerArg,
    /// The replay's file
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    source: ProjectArgs,
}

impl Record {
    pub fn run(self, output: &Output) -> Result<Answer, Failure> {
        let input = self.player.playing(self.source.read()?.checked()?)?;
        let encounter = input.encounter(self.encounter.as_deref())?;
        self.source.protect_from(&self.out)?;
        let (variant, seed) = (self.source.changes.variant.as_deref(), self.battle.seed);
        let replay = Replay::record(&input.project, encounter, variant, seed)
            .map_err(|problems| input.stopped(problems))?;
        replay.save(&self.out)?;
        if let Some(fault) = replay.fault() {
            note(input.explain(&Problem { severity: Severity::Warning, ..fault.to_problem() }));
        }
        let file = self.out.to_string_lossy();
        output.marked(&input.project, About::Encounter(encounter.clone())).show(
            || json!({ "file": file, "seed": seed, "frames": replay.frames().len() }),
            || format!("Recorded seed {seed} to {file}: {}", replay.summary()),
        )?;
        Ok(Answer::Yes)
    }
}
