//! Hits to kill as lines: a plot for each unit, side by side.

use egui::{Rect, Ui, UiBuilder, vec2};

use super::chart::UnitPlot;
use super::{Merges, ProgressionView, Question, bands, marks, reference_name};
use crate::analysis::{Cell, HitsToKill, Row, RowKind, TableRequest};
use crate::exchange::Chart;
use crate::gui::command::Commands;
use crate::gui::context::ViewContext;
use crate::gui::theme::{self, GAP};
use crate::gui::widgets;
use crate::gui::widgets::plot::{self, Mark, Scale};
use crate::project::Id;

/// The least that one of several plots takes.
const SMALL_PLOT: egui::Vec2 = vec2(210.0, 132.0);

/// One line of a unit's plot.
pub(super) struct Series<'a> {
    /// Its merge level, unless it follows the one that players have.
    pub merge: Option<u32>,
    pub cells: Vec<&'a Cell>,
}

impl Merges {
    pub(super) fn series<'a>(self, table: &HitsToKill, row: &'a Row) -> Vec<Series<'a>> {
        let levels = Vec::from_iter(row.by_merge());
        if self == Self::Usual && !levels.is_empty() {
            let usual = table.usual_merges.iter().enumerate();
            let cells =
                usual.filter_map(|(column, &merge)| levels.get(merge as usize - 1)?.get(column));
            return vec![Series { merge: None, cells: cells.collect() }];
        }
        let kept = levels
            .into_iter()
            .filter(|cells| self == Self::All || self == Self::One(cells[0].merge));
        kept.map(|cells| Series { merge: Some(cells[0].merge), cells: cells.iter().collect() })
            .collect()
    }
}

impl ProgressionView {
    /// That of both plots.
    pub(super) fn scale(&self) -> Scale {
        // Many merge levels span so much that a plain scale would flatten all but the first.
        let spans_much = self.lines.now.value().is_some_and(|table| table.merges > 3);
        self.scale.unwrap_or(if spans_much { Scale::Log } else { Scale::Linear })
    }

    /// It takes the same room whatever it shows, so that the plot under it never moves in a drag.
    pub(super) fn show_lines(
        &mut self,
        ui: &mut Ui,
        cx: &ViewContext,
        question: Question,
        plotted: &[Id],
        height: f32,
        out: &mut Commands,
    ) {
        let request =
            TableRequest { units: plotted.iter().map(Id::to_string).collect(), ..question.request };
        self.lines.ask(cx, Question { request, ..question });
        let scale = self.scale();
        let (answer, table, baseline) =
            (self.lines.now.answer(), self.lines.now.value(), self.lines.baseline());
        let rows = Vec::from_iter(
            table.iter().flat_map(|it| &it.rows).filter(|row| !row.cells.is_empty()),
        );
        let lines = Vec::from_iter(
            table.iter().flat_map(|it| rows.iter().map(|row| self.merges.series(it, row))),
        );
        let cells = || lines.iter().flatten().flat_map(|line| line.cells.iter().copied());
        let title = format!("{} to kill", RowKind::measure_of(rows.iter().copied()));
        widgets::section_with(ui, &title, |ui| {
            if let Some(table) = table.filter(|_| !rows.is_empty()) {
                let chart = || chart(table, &rows, self.merges).log_scale(scale == Scale::Log);
                plot::save_button(ui, "hits to kill", chart, out);
            }
            let mut is_log = scale == Scale::Log;
            if ui.checkbox(&mut is_log, "Log scale").changed() {
                self.scale = Some(if is_log { Scale::Log } else { Scale::Linear });
                ui.ctx().request_repaint();
            }
            marks::against_reference(ui, cells());
        });
        let legend = |ui: &mut Ui| {
            legend(
                ui,
                cx,
                lines.first().map_or(&[], Vec::as_slice),
                &Vec::from_iter(cells()),
                baseline.is_some(),
            );
            let own =
                lines.iter().map(|lines| lines.iter().flat_map(|it| it.cells.clone()).collect());
            marks::legend(ui, rows.iter().copied().zip(own), baseline, [Mark::Ring, Mark::Diamond]);
        };
        plot::steady_legend(ui, "hits to kill", legend);

        let most_columns =
            ((ui.available_width() / SMALL_PLOT.x) as usize).clamp(1, plotted.len().max(1));
        let lines_of_plots = plotted.len().div_ceil(most_columns).max(1);
        let columns = plotted.len().div_ceil(lines_of_plots).max(1);
        let size = vec2(
            ui.available_width() / columns as f32,
            (height / lines_of_plots as f32).max(SMALL_PLOT.y),
        )
        .floor();
        let (_, rect) =
            ui.allocate_space(vec2(ui.available_width(), size.y * lines_of_plots as f32));
        let mut plots = ui.new_child(UiBuilder::new().max_rect(rect));
        let Some(answer) = answer else { return bands::list(ui, cx, None, out) };
        widgets::fade_if_stale(&mut plots, answer.is_stale, |ui| {
            let table = match answer.outcome {
                Ok(table) if rows.is_empty() => return nothing_to_plot(ui, table),
                Ok(table) => table,
                Err(message) => return widgets::failure(ui, message),
            };
            let frame = UnitPlot::frame(table, baseline, &rows, self.merges, scale);
            for (index, (row, lines)) in rows.iter().zip(&lines).enumerate() {
                let corner =
                    rect.min + size * vec2((index % columns) as f32, (index / columns) as f32);
                let place = Rect::from_min_size(
                    corner,
                    size - vec2(if columns > 1 { GAP } else { 0.0 }, 0.0),
                );
                if !ui.is_rect_visible(place) {
                    continue;
                }
                let ui = &mut ui.new_child(UiBuilder::new().id_salt(&row.unit.id).max_rect(place));
                let plot = UnitPlot { row, lines, is_alone: rows.len() == 1, ..frame.clone() };
                let (response, canvas) = plot.show(ui, &title);
                if row.kind == RowKind::Hits && answer.question.request.loadout.is_none() {
                    bands::follow_drag(ui, cx, (&response, &canvas), table, self.merges, out);
                }
                if let Some(cell) = plot.hovered(ui, &response, &canvas) {
                    let earlier =
                        marks::earlier(baseline.and_then(|it| it.row(&row.unit.id)), cell);
                    self.story.show(&response, cx, answer.question, row, cell, earlier);
                }
            }
        });
        let takes_bands =
            !answer.question.request.is_timed && answer.question.request.loadout.is_none();
        bands::list(ui, cx, table.filter(|_| takes_bands), out);
    }
}

fn nothing_to_plot(ui: &mut Ui, table: &HitsToKill) {
    let (title, advice) = match table.rows.first() {
        None => (
            "There are no units yet".into(),
            "Type or paste their names and damage under Units, on the left.",
        ),
        Some(_) if table.arenas.is_empty() => (format!("{} is in no arena", table.enemy_name), ""),
        Some(row) => (
            format!("{} is a support unit", row.unit.name),
            "It deals no damage of its own, so it has no hits to kill.",
        ),
    };
    widgets::empty_state(ui, &title, advice);
}

fn chart(table: &HitsToKill, rows: &[&Row], merges: Merges) -> Chart {
    let lines = rows.iter().flat_map(|&row| {
        merges.series(table, row).into_iter().map(move |it| (row, it.merge, it.cells))
    });
    Chart::kill_series(table, lines)
}

fn legend(ui: &mut Ui, cx: &ViewContext, lines: &[Series], cells: &[&Cell], has_baseline: bool) {
    let colors = theme::colors(ui);
    for line in lines {
        let name = line.merge.map_or("At the merge level that players have".into(), |merge| {
            format!("Merge {merge}")
        });
        plot::legend(ui, Mark::Line, line.color(ui), &name);
    }
    if cells.iter().any(|cell| cell.reference.is_some()) {
        plot::legend(ui, Mark::Dashes, colors.muted, &reference_name(cx.model));
    }
    if cells.iter().any(|cell| cell.count.range().is_some()) {
        plot::legend(ui, Mark::Block, colors.faint, "Range, around the mean");
    }
    if has_baseline {
        plot::legend(ui, Mark::Line, colors.faint, "Baseline");
    }
}

impl Series<'_> {
    pub fn color(&self, ui: &Ui) -> egui::Color32 {
        theme::colors(ui).series(self.merge.map_or(0, |merge| merge as usize - 1))
    }
}
