//! `export`: writes a project's data for a game's build.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use clap::Args;

use crate::cli::input::{Changes, Input, ProjectArgs, quoted};
use crate::cli::send_back;
use crate::cli::table::Table;
use crate::cli::{Answer, Failure, Output};
use crate::exchange::rpg_maker::{self, Sending};
use crate::exchange::{Delivery, DeliveryError, DeliveryFile, Destination, Format};
use crate::json::{Json, json};

#[derive(Args)]
pub(in crate::cli) struct Export {
    #[arg(long, requires = "out", help = format_help())]
    format: Option<Target>,
    /// The folder to write to, which is made if it is missing. Without it and --format, every
    /// destination that the project remembers is written
    #[arg(long, value_name = "DIR", requires = "format")]
    out: Option<PathBuf>,
    /// Let the project's destinations write inside this folder, outside its own; can be repeated
    #[arg(long, value_name = "DIR")]
    allow: Vec<PathBuf>,
    /// Write nothing, and exit with 1 if a file is stale or missing
    #[arg(long)]
    check: bool,
    /// Also replace files that aren't exports, sheets with edits that aren't imported, and values that were changed in RPG Maker
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    source: ProjectArgs,
}

#[derive(Clone, Copy)]
enum Target {
    Files(Format),
    RpgMaker,
}

impl FromStr for Target {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        if name.eq_ignore_ascii_case(rpg_maker::FORMAT) {
            Ok(Self::RpgMaker)
        } else {
            name.parse().map(Self::Files)
        }
    }
}

fn format_help() -> String {
    let names: Vec<_> = Format::ALL.iter().map(|format| format.name()).collect();
    format!(
        "The format: {}, or {} to send edits back to the game in --out",
        names.join(", "),
        rpg_maker::FORMAT
    )
}

impl Export {
    pub fn run(self, output: &Output) -> Result<Answer, Failure> {
        let input = self.source.read()?.checked()?;
        if let (Some(Target::RpgMaker), Some(out)) = (self.format, &self.out) {
            let sending = Sending::plan(&input.project, out, self.force).map_err(Failure::new)?;
            return send_back::run(
                &sending,
                (!self.check).then_some((&input, &*self.source.project)),
                output,
            );
        }
        let refuse = |error| self.refuse(&input, error);
        let destinations = self.destinations(&input)?;
        // A destination applies its own variant and values, so that its sheets can remember them.
        let saved = input.before_variants(&Changes { variant: None, set: Vec::new() })?;
        let delivery = Delivery::plan(&saved, &self.source.project, &destinations);
        let delivery = delivery.map_err(refuse)?;
        if !self.check {
            let named: Vec<_> = self.allow.iter().chain(&self.out).cloned().collect();
            delivery.write(&named, |_| self.force).map_err(refuse)?;
        }
        let files = delivery.files();
        let status = |file: &DeliveryFile| match (file.is_current, self.check) {
            (true, _) => "current",
            (false, true) => "stale",
            (false, false) => "written",
        };
        let json = || {
            let hash = files.first().map(|file| &file.hash);
            let hash = hash.filter(|hash| files.iter().all(|file| file.hash == **hash));
            let files = files.iter().map(|file| {
                json!({ "path": from_here(&file.path), "status": status(file), "hash": file.hash })
            });
            json!({ "hash": hash, "files": files.collect::<Json>() })
        };
        output.show(json, || {
            let mut table = Table::new(2);
            files.iter().for_each(|file| table.row([&*from_here(&file.path), status(file)]));
            table.to_string()
        })?;
        Ok((!self.check || files.iter().all(|file| file.is_current)).into())
    }

    fn destinations(&self, input: &Input) -> Result<Vec<Destination>, Failure> {
        let changes = &self.source.changes;
        if let Some((Target::Files(format), out)) = self.format.zip(self.out.as_ref()) {
            let mut destination = Destination::new(format, std::path::absolute(out)?);
            destination.variant = changes.variant.as_deref().map(Into::into);
            destination.set =
                changes.set.iter().map(|it| (it.key.clone(), it.value.clone())).collect();
            return Ok(vec![destination]);
        }
        let remembered = Destination::remembered(&input.project).map_err(|p| input.refuse(&[p]))?;
        let cause = if remembered.is_empty() {
            "the project remembers no destination in its `exports`"
        } else if changes.variant.is_some() || !changes.set.is_empty() {
            "--variant and --set don't apply to remembered destinations, which name their own variant"
        } else {
            return Ok(remembered);
        };
        Err(Failure::new(cause).with_hint("Name a destination with --format and --out."))
    }

    fn refuse(&self, input: &Input, error: DeliveryError) -> Failure {
        match (&error, &self.out) {
            (DeliveryError::Invalid(problems), _) => input.refuse(&problems.0),
            (DeliveryError::Outside(folders), _) => {
                let flag = |it: &PathBuf| format!(" --allow {}", quoted(&it.to_string_lossy()));
                let flags: String = folders.iter().map(flag).collect();
                Failure::new(&error)
                    .with_hint(format!("Nothing was written. To write there, add{flags}"))
            }
            (DeliveryError::WouldLose(losses), _) => {
                let each = losses.iter().map(|it| format!("{} {}", from_here(&it.path), it.cause));
                let way_out = match losses.iter().find(|loss| loss.can_be_imported) {
                    Some(loss) => format!(
                        "To keep the edits, first run: counterweight import {} {}",
                        quoted(&self.source.project.to_string_lossy()),
                        quoted(&from_here(&loss.path)),
                    ),
                    None => "To keep what is there, move it or export to another folder.".into(),
                };
                Failure(each.collect()).with_hint(format!(
                    "Nothing was written. {way_out}\nTo replace it all the same, add --force."
                ))
            }
            (_, Some(out)) => Failure::of_argument(format!("--out {}", out.display()), error),
            (_, None) => Failure::new(error),
        }
    }
}

/// A path without the working folder, if it is inside that.
fn from_here(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    path.strip_prefix(here).unwrap_or(path).display().to_string()
}
