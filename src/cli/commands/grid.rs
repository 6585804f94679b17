//! `grid`: every encounter in every variant.

use clap::Args;

use super::simulate::length_unit;
use crate::analysis::{GridCell, Interval, Verdict, grid_cell, percent};
use crate::cli::battles::{RunArgs, with_progress};
use crate::cli::input::{Changes, Input, ProjectArgs};
use crate::cli::output::{About, counted};
use crate::cli::table::Table;
use crate::cli::{Answer, Failure, Output};
use crate::json::{Json, json};
use crate::project::Id;

#[derive(Args)]
pub(in crate::cli) struct Grid {
    #[command(flatten)]
    source: ProjectArgs,
    #[command(flatten)]
    battles: RunArgs,
}

struct Played<'a> {
    encounter: &'a Id,
    variant: Option<&'a str>,
    cell: Result<GridCell, Failure>,
}

impl Grid {
    pub fn run(self, output: &Output) -> Result<Answer, Failure> {
        let (input, run) = (self.battles.read(&self.source)?, self.battles.run());
        let (model, asked) = (input.project.model(), &self.source.changes);
        let variants: Vec<Option<&str>> = match &asked.variant {
            Some(id) => vec![Some(id)],
            None => [None].into_iter().chain(model.variants.keys().map(|id| Some(&**id))).collect(),
        };
        let read = |variant: &Option<&str>| {
            let changes = Changes { variant: variant.map(str::to_owned), set: asked.set.clone() };
            self.battles.player.playing(Input::read(&self.source.project, &changes)?)
        };
        let columns = variants.iter().map(read).collect::<Result<Vec<_>, _>>()?;
        let mut all = Vec::new();
        with_progress(None, |progress| {
            for encounter in model.encounters.keys() {
                for (&variant, input) in variants.iter().zip(&columns) {
                    let cell = grid_cell(&input.project, variant, encounter, &run, progress);
                    all.push(Played {
                        encounter,
                        variant,
                        cell: cell.map_err(|s| input.stopped(s)),
                    });
                }
            }
        });
        let text = || {
            let mut table = Table::new(6);
            table.row(["Encounter", "Variant", "Win rate", "95% interval", "Length", "Targets"]);
            all.iter().for_each(|played| table.row(played.row()));
            format!("{} each, from seed {}\n\n{table}", counted(run.battles, "battle"), run.seed)
        };
        output
            .marked(&input.project, About::Everything)
            .show(|| json!({ "cells": all.iter().map(Played::to_json).collect::<Json>() }), text)?;
        let faults: Vec<_> =
            all.into_iter().filter_map(|it| it.cell.err()).flat_map(|f| f.0).collect();
        if faults.is_empty() { Ok(Answer::Yes) } else { Err(Failure(faults)) }
    }
}

impl Played<'_> {
    fn row(&self) -> Vec<String> {
        let mut row = vec![self.encounter.to_string(), self.variant.unwrap_or("(none)").to_owned()];
        let Ok(GridCell { summary, targets }) = &self.cell else {
            row.push("failed".to_owned());
            return row;
        };
        let Interval { low, high } = summary.win_rate_interval();
        let targets = targets.iter().map(|target| match target.verdict {
            Verdict::Met => format!("{} met", target.id),
            Verdict::Missed => format!("{} MISSED", target.id),
            Verdict::TooClose => format!("{} too close to tell", target.id),
        });
        row.extend([
            percent(summary.win_rate()),
            format!("{} to {}", percent(low), percent(high)),
            format!("{:.2} {}", summary.mean_length(), length_unit(summary)),
            targets.collect::<Vec<_>>().join(", "),
        ]);
        row
    }

    fn to_json(&self) -> Json {
        let mut entry = json!({ "encounter": self.encounter, "variant": self.variant });
        match &self.cell {
            Err(failure) => entry["error"] = json!(failure.0.join("\n")),
            Ok(GridCell { summary, targets }) => {
                let Interval { low, high } = summary.win_rate_interval();
                let targets = targets.iter().map(|target| {
                    let is_close = target.verdict == Verdict::TooClose;
                    json!({ "id": target.id, "met": target.is_met, "too_close": is_close })
                });
                entry["win_rate"] = json!(summary.win_rate());
                entry["win_rate_interval"] = json!([low, high]);
                entry[format!("mean_{}", length_unit(summary))] = json!(summary.mean_length());
                entry["targets"] = targets.collect();
            }
        }
        entry
    }
}
