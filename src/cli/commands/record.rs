//! `record`: saves one battle as a replay.

use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use crate::battle::Fault;
use crate::cli::battles::SeedArg;
use crate::cli::input::{Input, ProjectArgs, quoted};
use crate::cli::output::note;
use crate::cli::{Answer, Failure, Output};
use crate::project::{Problem, Project, Severity};
use crate::replay::{EXTENSION, Replay};

#[derive(Args)]
#[command(mut_arg("seed", |seed| seed.help("The battle's seed")))]
pub(in crate::cli) struct Record {
    /// The encounter to play
    #[arg(long, value_name = "ID")]
    encounter: String,
    #[command(flatten)]
    battle: SeedArg,
    /// The replay's file
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    source: ProjectArgs,
}

impl Record {
    pub fn run(self, output: &Output) -> Result<Answer, Failure> {
        let input = self.source.read()?.checked()?;
        input.require_encounter(&self.encounter)?;
        self.source.protect_from(&self.out)?;
        let (variant, seed) = (self.source.changes.variant.as_deref(), self.battle.seed);
        let replay = Replay::record(&input.project, &self.encounter, variant, seed)
            .map_err(|problems| input.stopped(problems))?;
        replay.save(&self.out)?;
        if let Some(fault) = replay.fault() {
            note(input.explain(&Problem { severity: Severity::Warning, ..fault.to_problem() }));
        }
        let file = self.out.to_string_lossy();
        output.show(
            || json!({ "file": file, "seed": seed, "frames": replay.frames().len() }),
            || format!("Recorded seed {seed} to {file}: {}", replay.summary()),
        )?;
        Ok(Answer::Yes)
    }
}

/// A run's fault, with the command that records the battle up to it, if its encounter is known.
pub(super) fn hint(
    input: &Input,
    source: &ProjectArgs,
    encounter: Option<&str>,
    fault: &Fault,
) -> Failure {
    match encounter {
        Some(encounter) => hint_in(input, source, encounter, None, fault),
        None => input.refuse(&[fault.to_problem()]),
    }
}

/// As [`hint`], for a run in a `variant` on top of the arguments' changes.
pub(super) fn hint_in(
    input: &Input,
    source: &ProjectArgs,
    encounter: &str,
    variant: Option<&str>,
    fault: &Fault,
) -> Failure {
    let failure = input.refuse(&[fault.to_problem()]);
    let Some(seed) = fault.seed else { return failure };
    let record = command(&input.project, source, encounter, variant, seed, "fault");
    failure.with_hint(format!("To watch that battle up to the fault, record it:\n  {record}"))
}

/// The command that records one battle, in a `variant` on top of the arguments' changes.
pub(super) fn command(
    project: &Project,
    source: &ProjectArgs,
    encounter: &str,
    variant: Option<&str>,
    seed: u64,
    file_stem: &str,
) -> String {
    let mut words = source.spelled();
    match variant {
        Some(id) if source.changes.variant.is_none() && source.changes.set.is_empty() => {
            words += &format!(" --variant {}", quoted(id));
        }
        // `--variant` can be given only once, and applies first.
        Some(id) => {
            for (path, value) in
                project.model().variants.get(id).iter().flat_map(|it| it.set.iter())
            {
                words += &format!(" --set {}", quoted(&format!("{path}={}", value.text)));
            }
        }
        None => {}
    }
    let encounter = quoted(encounter);
    format!(
        "counterweight record {words} --encounter {encounter} --seed {seed} --out {file_stem}.{EXTENSION}"
    )
}
