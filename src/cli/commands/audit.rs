//! `audit`: finds the parts of a project that do nothing, and the battles that stall.

use clap::Args;

use crate::analysis::{self, AUDIT_BATTLES, Finding, Grounds, Stopped};
use crate::cli::battles::{RunArgs, with_progress};
use crate::cli::input::ProjectArgs;
use crate::cli::output::{About, counted};
use crate::cli::{Answer, Failure, Output, watch};
use crate::json::{Json, json};
use crate::project::Id;

/// [`AUDIT_BATTLES`], as the option's default has to be given.
const BATTLES: &str = "1000";
const _: () = assert!(AUDIT_BATTLES == 1000);

#[derive(Args)]
#[command(mut_arg("battles", |battles| battles
    .default_value(BATTLES)
    .help("How many battles to play of each encounter, in each variant")))]
pub(in crate::cli) struct Audit {
    #[command(flatten)]
    source: ProjectArgs,
    #[command(flatten)]
    battles: RunArgs,
}

impl Audit {
    pub fn run(self, output: &Output) -> Result<Answer, Failure> {
        let (input, run) = (self.battles.read(&self.source)?, self.battles.run());
        let (changes, model) = (&self.source.changes, input.project.model());
        let (project, variants): (_, Vec<Id>) = match changes.variant {
            Some(_) => (input.project.clone(), Vec::new()),
            None => (input.before_variants(changes)?, model.variants.keys().cloned().collect()),
        };
        let total = run.battles.checked_mul((model.encounters.len() * (variants.len() + 1)) as u64);
        let audit =
            with_progress(total, |progress| analysis::audit(&project, &variants, &run, progress))
                .map_err(|stopped| match (&stopped.cause, &stopped.scenario) {
                (Stopped::Fault(fault), Some(at)) => {
                    watch::fault(&input, &self.source, &at.encounter, at.variant.as_deref(), fault)
                }
                _ => input.stopped(stopped.cause),
            })?;
        let findings = || audit.findings.iter().map(to_json).collect::<Json>();
        output.marked(&input.project, About::Everything).show(
            || json!({ "findings": findings(), "battles": audit.battles }),
            || self.to_text(&audit, project.player()),
        )?;
        Ok(Answer::Yes)
    }

    fn to_text(&self, audit: &analysis::Audit, player: crate::project::model::Player) -> String {
        let mut text = String::new();
        for group in audit.findings.chunk_by(|one, other| one.kind == other.kind) {
            text += &format!("{}\n", group[0].kind.title());
            for Finding { place, message, evidence, .. } in group {
                text += &format!("  {place}  ({evidence})\n    {message}\n");
                if let Grounds::Seen { scenario, seed, .. } = evidence {
                    let arguments =
                        self.source.spelled(scenario.variant.as_deref()) + &watch::player(player);
                    let record = watch::command(&arguments, &scenario.encounter, *seed, "stall");
                    text += &format!("    To watch it: {record}\n");
                }
            }
            text.push('\n');
        }
        let found = match audit.findings.len() {
            0 => "No findings".to_owned(),
            count => counted(count as u64, "finding"),
        };
        text += &format!("{found} in {}.", counted(audit.battles, "battle"));
        if audit.is_too_short() {
            text += " That is too few battles to call anything unseen.";
        }
        text
    }
}

fn to_json(finding: &Finding) -> Json {
    let mut record = json!({
        "kind": finding.kind.id(),
        "where": finding.place.to_string(),
        "message": finding.message,
        "proven": !matches!(finding.evidence, Grounds::Unseen { .. }),
        "battles": Json::Null,
    });
    match &finding.evidence {
        Grounds::Proven => {}
        Grounds::Unseen { battles } => record["battles"] = json!(battles),
        Grounds::Seen { scenario, seed, battles } => {
            record["battles"] = json!(battles);
            record["encounter"] = json!(scenario.encounter);
            record["variant"] = json!(scenario.variant);
            record["seed"] = json!(seed);
        }
    }
    record
}
