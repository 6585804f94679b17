//! `htk`: the table of hits to kill.

use std::path::{Path, PathBuf};

use clap::Args;

use crate::analysis::{
    Cell, Count, HitsToKill, Row, RowKind, Standard, TableRequest, hits_to_kill,
};
use crate::cli::input::{ProjectArgs, require};
use crate::cli::output::{About, counted, grouped};
use crate::cli::table::Table;
use crate::cli::{Answer, Failure, Output};
use crate::exchange::{Chart, write_if_changed};
use crate::json::{Json, json};

#[derive(Args)]
pub(in crate::cli) struct Htk {
    /// The enemy to measure against [default: the progression's first]
    #[arg(long, value_name = "ID")]
    enemy: Option<String>,
    /// What each unit has, from the progression's loadouts [default: its bare move]
    #[arg(long, value_name = "ID")]
    loadout: Option<String>,
    /// Also writes a plot: a heat map, or lines for the units of `--unit`. FILE ends in .svg, or in .csv for its numbers
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    /// Keeps only this unit (repeatable) [default: every unit]
    #[arg(long, value_name = "ID")]
    unit: Vec<String>,
    #[command(flatten)]
    source: ProjectArgs,
}

impl Htk {
    pub fn run(self, output: &Output) -> Result<Answer, Failure> {
        let plot =
            self.plot.map(|path| Ok::<_, Failure>((plot_format(&path)?, path))).transpose()?;
        let input = self.source.read()?.checked()?;
        let Some(progression) = &input.project.model().progression else {
            let cause = "this project has no `progression`, so it has no table of hits to kill";
            return Err(Failure::of_argument(self.source.project.display(), cause));
        };
        if let Some(id) = &self.enemy {
            require("enemy", id, progression.enemies.keys())?;
        }
        if let Some(id) = &self.loadout {
            require("loadout", id, progression.loadouts.keys())?;
        }
        let request =
            TableRequest { enemy: self.enemy, loadout: self.loadout, ..Default::default() };
        let mut table = hits_to_kill(&input.project, &request).map_err(|s| input.stopped(s))?;
        for id in &self.unit {
            require("unit", id, table.rows.iter().map(|row| &row.unit.id))?;
        }
        let is_kept = |row: &Row| self.unit.iter().any(|id| *id == *row.unit.id);
        table.rows.retain(|row| self.unit.is_empty() || is_kept(row));
        if let Some((write, path)) = plot {
            if table.cells().next().is_none() {
                let cause =
                    "none of these units deals damage of its own, so there is nothing to plot";
                return Err(Failure::of_argument("--plot", cause));
            }
            let chart = if self.unit.is_empty() {
                Chart::kill_map(&table, false)
            } else {
                Chart::kill_lines(&table)
            };
            write_if_changed(&path, write(&chart).as_bytes()).map_err(Failure::new)?;
        }
        let json = || {
            let cells: Json = table.cells().map(|(row, cell)| cell_json(row, cell)).collect();
            json!({
                "cells": cells,
                "differing": table.differing(Standard::Reference),
                "worst": table.worst(Standard::Reference),
                "outside_bands": table.differing(Standard::Bands),
            })
        };
        output
            .marked(&input.project, About::Table(request.enemy.as_deref().map(Into::into)))
            .show(json, || to_text(&table))?;
        Ok(Answer::Yes)
    }
}

pub(super) fn plot_format(path: &Path) -> Result<fn(&Chart) -> String, Failure> {
    match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("svg") => Ok(Chart::to_svg),
        Some("csv") => Ok(Chart::to_csv),
        _ => Err(Failure::of_argument(path.display(), "a plot's name ends in .svg or .csv")),
    }
}

fn cell_json(row: &Row, cell: &Cell) -> Json {
    let figure = |count: &Count| match count {
        Count::Hits(hits) => json!(hits),
        other => json!(other.to_f64()),
    };
    let unit = if row.kind == RowKind::Seconds { "seconds" } else { "hits" };
    let mut json = json!({
        "unit": row.unit.id,
        "merge": cell.merge,
        "arena": cell.arena,
        unit: figure(&cell.count),
        (format!("reference_{unit}")): cell.reference.as_ref().map(figure),
    });
    if let Some(spread) = cell.count.spread() {
        json["hits_range"] = json!([Some(spread.least), spread.most]);
        json["exact"] = json!(spread.trials.is_none());
        json["chances"] =
            spread.chances.iter().map(|(hits, chance)| (hits, json!(chance))).collect();
        if spread.never > 0.0 {
            json["never"] = json!(spread.never);
        }
    }
    for (key, words) in [("error", cell.count.error()), ("remark", cell.remark())] {
        words.into_iter().for_each(|words| json[key] = json!(words));
    }
    if let Some(band) = cell.band {
        json["band"] = json!([band[0], band[1]]);
    }
    json
}

fn to_text(all: &HitsToKill) -> String {
    let mut text = format!("Hits to kill `{}`, by arena\n", all.enemy);
    text += &grid(all, RowKind::Hits).to_string();
    if all.rows.iter().any(|row| row.kind == RowKind::Seconds) {
        text += &format!("\nSeconds of damage over time\n{}", grid(all, RowKind::Seconds));
    }
    let support = all.rows.iter().filter(|row| row.kind == RowKind::Support);
    let support: Vec<&str> = support.map(|row| &*row.unit.id).collect();
    if !support.is_empty() {
        text += &format!("\nNo damage of their own: {}\n", support.join(", "));
    }
    let compared = all.cells().filter(|(row, _)| row.kind == RowKind::Hits);
    let compared = compared.filter(|(_, cell)| cell.reference.is_some()).count() as u64;
    if compared > 0 {
        let (differing, cells) =
            (grouped(all.differing(Standard::Reference) as u64), counted(compared, "cell"));
        text += &format!("\nDiffering from the reference, shown in [ ]: {differing} of {cells}");
        text += &format!(", by {} at most.", counted(all.worst(Standard::Reference), "hit"));
        text.push('\n');
    }
    let banded = all.cells().filter(|(_, cell)| cell.band.is_some()).count() as u64;
    if banded > 0 {
        let outside = grouped(all.differing(Standard::Bands) as u64);
        text += &format!(
            "\nOutside their band, marked with !: {outside} of {}.\n",
            counted(banded, "cell")
        );
    }
    let has = |is_so: fn(&Cell) -> bool| all.cells().filter(move |(_, cell)| is_so(cell));
    let spread = |cell: &Cell| {
        let spread = cell.count.spread()?;
        let trials =
            spread.trials.map(|trials| format!(" (sampled, in {})", counted(trials, "trial")));
        Some(spread.in_words() + &trials.unwrap_or_default())
    };
    let by_chance = has(|cell| cell.count.spread().is_some());
    let (failed, falling) =
        (has(|it| it.count.error().is_some()), has(|it| it.unit_falls_at.is_some()));
    text + &notes("Left to chance, with ≈ where only sampled", by_chance, spread)
        + &notes("With no figure", failed, |cell| cell.count.error())
        + &notes("Counted as if the attacker kept standing", falling, Cell::remark)
}

/// A line for each of the first few `cells`.
fn notes<'a>(
    title: &str,
    mut cells: impl Iterator<Item = (&'a Row, &'a Cell)>,
    note: impl Fn(&Cell) -> Option<String>,
) -> String {
    const MOST_LINES: usize = 10;
    let line = |(row, cell): (&Row, &Cell)| {
        let (unit, Cell { merge, arena, .. }) = (&row.unit.id, cell);
        Some(format!("  {unit}, merge {merge}, arena {arena}: {}\n", note(cell)?))
    };
    let shown: String = cells.by_ref().take(MOST_LINES).filter_map(line).collect();
    match cells.count() as u64 {
        _ if shown.is_empty() => shown,
        0 => format!("\n{title}:\n{shown}"),
        more => format!("\n{title}:\n{shown}  and {} more, which --json lists\n", grouped(more)),
    }
}

fn grid(all: &HitsToKill, kind: RowKind) -> Table {
    let shown = |cell: &Cell| match (&cell.count, &cell.reference) {
        (Count::Seconds(seconds), _) => format!("{:.2}", seconds.to_f64()),
        (count, Some(reference)) if cell.differs(Standard::Reference) => {
            format!("{count}[{reference}]")
        }
        (count, _) => count.to_string(),
    };
    let shown = |cell: &Cell| shown(cell) + if cell.differs(Standard::Bands) { "!" } else { "" };
    let mut table = Table::new(1);
    let arenas = all.arenas.iter().map(u32::to_string);
    table.row(["Unit".to_owned(), "Merge".to_owned()].into_iter().chain(arenas));
    for row in all.rows.iter().filter(|row| row.kind == kind) {
        for cells in row.by_merge() {
            let head = [row.unit.id.to_string(), cells[0].merge.to_string()];
            table.row(head.into_iter().chain(cells.iter().map(shown)));
        }
    }
    table
}
