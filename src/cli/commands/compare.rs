//! `compare`: what differs between two projects or two variants, and what that does.

use std::path::{Path, PathBuf};

use clap::Args;

use super::simulate::length_unit;
use crate::analysis::{Change, Comparison, EncounterChange, compare};
use crate::cli::battles::{RunArgs, with_progress};
use crate::cli::input::{Assignment, Changes, Input, require};
use crate::cli::output::About;
use crate::cli::table::Table;
use crate::cli::values::changes_json;
use crate::cli::{Answer, Failure, Output};
use crate::json::{Json, json};

#[derive(Args)]
pub(in crate::cli) struct Compare {
    /// The project as it was
    old: PathBuf,
    /// The project as it is [default: OLD]
    new: Option<PathBuf>,
    /// Compare this encounter alone [default: all]
    #[arg(long, value_name = "ID")]
    encounter: Option<String>,
    /// Apply a variant to OLD
    #[arg(long, value_name = "ID")]
    old_variant: Option<String>,
    /// Apply a variant to NEW, before any --set
    #[arg(long, value_name = "ID")]
    variant: Option<String>,
    /// Use another value in NEW, and leave the file alone; can be repeated
    #[arg(long, value_name = "PATH=VALUE")]
    set: Vec<Assignment>,
    /// Print Markdown for a pull request
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
    #[command(flatten)]
    battles: RunArgs,
}

impl Compare {
    pub fn run(self, output: &Output) -> Result<Answer, Failure> {
        let was = Changes { variant: self.old_variant, set: Vec::new() };
        let is = Changes { variant: self.variant, set: self.set };
        let new_file = self.new.as_ref().unwrap_or(&self.old);
        let old = Input::read(&self.old, &was).map_err(|Failure(messages)| {
            let renamed = |message: String| match message.strip_prefix("--variant") {
                Some(rest) => format!("--old-variant{rest}"),
                None => message,
            };
            Failure(messages.into_iter().map(renamed).collect())
        })?;
        // One file's warnings are printed once.
        let old = if self.new.is_some() { old.checked()? } else { old };
        let new = self.battles.player.playing(Input::read(new_file, &is)?.checked()?)?;
        let (only, run) = (self.encounter.as_deref(), self.battles.run());
        let [had, has] = [&old, &new].map(|side| &side.project.model().encounters);
        if let Some(id) = only {
            let gone = had.keys().filter(|id| !has.contains_key(id));
            require("encounter", id, has.keys().chain(gone))?;
        }
        let shared = only.map_or(has.keys().filter(|id| had.contains_key(id)).count(), |_| 1);
        let found = with_progress(Some(run.battles.saturating_mul(shared as u64)), |progress| {
            compare(&old.project, &new.project, only, &run, progress)
        })
        .map_err(|stopped| match stopped.is_before {
            true => old.stopped(stopped.cause).with_hint("That is in OLD."),
            false => new.stopped(stopped.cause),
        })?;
        let output = output
            .marked(&new.project, only.map_or(About::Everything, |id| About::Encounter(id.into())));
        let (old, new) = (title(&self.old, &was), title(new_file, &is));
        let text = || match self.markdown {
            true => found.to_markdown(&old, &new),
            false => format!("Old: {old}\nNew: {new}\n\n{}", to_text(&found)),
        };
        output.show(|| to_json(&found), text)?;
        Ok(Answer::Yes)
    }
}

fn title(file: &Path, changes: &Changes) -> String {
    let variant = changes.variant.iter().map(|id| format!(", variant {id}"));
    let set = changes.set.iter().map(|set| format!(", {set}"));
    file.display().to_string() + &variant.chain(set).collect::<String>()
}

fn to_text(found: &Comparison) -> String {
    let mut text =
        String::from(if found.changes.is_empty() { "No value differs.\n\n" } else { "" });
    for listing in found.listings() {
        let mut table = Table::new(listing.own_columns);
        table.row(listing.header);
        for row in &listing.rows {
            table.row(row.iter().map(|cell| cell.replace(char::is_control, " ")));
        }
        text += &format!("{}\n{table}\n", listing.title);
    }
    text + &found.method()
}

fn to_json(found: &Comparison) -> Json {
    let encounters = found.encounters.iter().map(|it| (it.encounter.id.to_string(), encounter(it)));
    let cells = found.cells.iter().map(|cell| {
        json!({
            "enemy": cell.enemy,
            "unit": cell.unit.id,
            "merge": cell.merge,
            "arena": cell.arena,
            "old": cell.old.to_f64().map(whole_if_it_is),
            "new": cell.new.to_f64().map(whole_if_it_is),
        })
    });
    json!({
        "changes": changes_json(&found.changes),
        "encounters": encounters.collect::<Json>(),
        "only_old": found.only_old,
        "only_new": found.only_new,
        "cells": cells.collect::<Json>(),
    })
}

fn whole_if_it_is(count: f64) -> Json {
    if count.fract() == 0.0 { json!(count as u64) } else { json!(count) }
}

fn encounter(found: &EncounterChange) -> Json {
    let ends = |change: Change| [change.interval.low, change.interval.high];
    let length = found.length.map(|change| {
        json!({
            "unit": length_unit(&found.new),
            "old": found.old.mean_length(),
            "new": found.new.mean_length(),
            "difference": change.mean,
            "interval": ends(change),
        })
    });
    json!({
        "difference": found.win_rate.mean,
        "interval": ends(found.win_rate),
        "old_win_rate": found.old.win_rate(),
        "new_win_rate": found.new.win_rate(),
        "length": length,
    })
}
