//! `fit`: finds the values that bring the hits-to-kill table nearest to its reference or its bands.

use clap::Args;

use crate::analysis::{self, FitRequest, Standard};
use crate::cli::battles::with_progress;
use crate::cli::input::{ProjectArgs, require};
use crate::cli::output::{About, counted, grouped, note};
use crate::cli::table::Table;
use crate::cli::values::values_json;
use crate::cli::{Answer, Failure, Output};
use crate::formula::Number;
use crate::json::{Json, json};
use crate::project::Project;

#[derive(Args)]
pub(in crate::cli) struct Fit {
    /// Values that may change, such as `actors.*.damage` or a whole curve; can be repeated
    #[arg(long, value_name = "PATH", required = true)]
    vary: Vec<String>,
    /// Values that stay as they are; can be repeated
    #[arg(long, value_name = "PATH")]
    hold: Vec<String>,
    /// Make each value a multiple of this [default: the last digit of today's value]
    #[arg(long, value_name = "N", value_parser = step, allow_negative_numbers = true)]
    step: Option<Number>,
    /// Aim at the targets that are bands [default: only if there is no reference]
    #[arg(long)]
    bands: bool,
    /// The enemy [default: all that have bands, or the first whose cells the values move]
    #[arg(long, value_name = "ID")]
    enemy: Option<String>,
    /// Take only values that keep the balance targets
    #[arg(long)]
    keep_targets: bool,
    /// Save the values in the project, or with --variant in that variant
    #[arg(long, conflicts_with = "set")]
    write: bool,
    #[command(flatten)]
    source: ProjectArgs,
}

fn step(text: &str) -> Result<Number, &'static str> {
    text.parse().ok().filter(|step| *step > Number::ZERO).ok_or("expected a number above 0")
}

impl Fit {
    pub fn run(self, output: &Output) -> Result<Answer, Failure> {
        let input = self.source.read()?.checked()?;
        let today = &match &self.source.changes.variant {
            Some(id) => analysis::with_targets_of(&input.project, id)?,
            None => input.before_variants(&self.source.changes)?,
        };
        for (option, paths) in [("--vary", &self.vary), ("--hold", &self.hold)] {
            for path in paths {
                (today.values(Some(path)))
                    .map_err(|it| Failure::of_argument(format!("{option} {path}"), it.message))?;
            }
        }
        if let Some((id, grid)) = self.enemy.as_ref().zip(today.model().progression.as_ref()) {
            require("enemy", id, grid.enemies.keys())?;
        }
        let request = FitRequest {
            vary: self.vary,
            hold: self.hold,
            step: self.step,
            standard: self.bands.then_some(Standard::Bands),
            enemy: self.enemy,
            keeps_targets: self.keep_targets,
        };
        let fit = with_progress(None, |progress| analysis::fit(today, &request, progress))
            .map_err(|stopped| input.stopped(stopped))?;
        let (changes, is_kept) = (fit.changes(today), fit.missed.is_empty());
        let is_written = self.write && is_kept && !changes.is_empty();
        if is_written {
            input.save(&changes, &self.source)?;
        }
        if !fit.in_reference.is_empty() {
            note(format!("left alone, as part of the reference: {}", fit.in_reference.join(", ")));
        }
        output
            .marked(&input.project, About::Table(None))
            .show(|| to_json(&fit, is_written), || to_text(&fit, today, is_written))?;
        Ok(if is_kept { Answer::Yes } else { Answer::No })
    }
}

fn to_json(fit: &analysis::Fit, is_written: bool) -> Json {
    json!({
        "values": values_json(fit.values.iter().chain(&fit.pinned)),
        "differing": fit.after.differing(),
        "worst": fit.after.worst(),
        "before": { "differing": fit.before.differing(), "worst": fit.before.worst() },
        "enemy": fit.after.tables[0].enemy,
        "proven": fit.is_proven,
        "missed_targets": fit.missed.iter().map(|target| &*target.id).collect::<Vec<_>>(),
        "tables": fit.tables,
        "written": is_written,
    })
}

fn to_text(fit: &analysis::Fit, today: &Project, is_written: bool) -> String {
    let (changes, mut table) = (fit.changes(today), Table::new(1));
    for (path, new) in &changes {
        let old = today.values(Some(path)).ok().and_then(|mut all| all.pop());
        table.row([
            path.as_str(),
            old.as_ref().map_or("", |old| &old.text),
            "->",
            &new.to_string(),
        ]);
    }
    let mut text = match (fit.values.is_empty(), changes.is_empty()) {
        (true, _) => "No cell depends on these values.\n".to_owned(),
        (false, true) => "Today's values are the answer.\n".to_owned(),
        (false, false) => table.to_string(),
    };
    let [before, after] = [&fit.before, &fit.after].map(|table| {
        format!(
            "{}, by {} at most",
            grouped(table.differing() as u64),
            counted(table.worst(), "hit")
        )
    });
    let enemies = Vec::from_iter(fit.after.tables.iter().map(|table| format!("`{}`", table.enemy)));
    let cells = if fit.after.standard == Standard::Bands {
        "Cells outside their band"
    } else {
        "Differing cells"
    };
    text += &format!("\n{cells} against {}\n", enemies.join(" and "));
    text += &format!("  today:  {before}\n  fitted: {after}\n");
    text += if fit.is_proven { "Proven best.\n" } else { "The best found, not proven best.\n" };
    for target in &fit.missed {
        text += &format!("Found no values that keep `{}`: {}.\n", target.id, target.finding);
    }
    if is_written {
        text += &format!("Saved {}.\n", counted(changes.len() as u64, "value"));
    }
    text
}
