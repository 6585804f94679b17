//! The plot of hits to kill: a line for each unit and merge level, over the reference's figures.

use egui::{Color32, Ui, vec2};
use egui_plot::{PlotPoint, PlotResponse};

use super::{ProgressionView, reference_name, work_out};
use crate::analysis::{Cell, Count, HitsToKill, Row, RowKind};
use crate::exchange::Chart;
use crate::gui::command::Commands;
use crate::gui::context::ViewContext;
use crate::gui::theme::{self, Text};
use crate::gui::widgets::plot::{self, Mark};
use crate::gui::widgets::{self, Canvas};
use crate::project::Id;

struct Series<'a> {
    row: &'a Row,
    cells: &'a [Cell],
    color: Color32,
    width: f32,
}

/// One unit's merge levels differ in colour. Of several, the units do, and the levels in width.
fn series<'a>(ui: &Ui, rows: &[&'a Row], merge: Option<u32>) -> Vec<Series<'a>> {
    let colors = theme::colors(ui);
    let lines = rows.iter().enumerate().flat_map(|(index, &row)| {
        row.by_merge().enumerate().map(move |(level, cells)| match (rows.len(), merge) {
            (1, _) => Series { row, cells, color: colors.series(level), width: 1.8 },
            (_, Some(_)) => Series { row, cells, color: colors.series(index), width: 1.8 },
            _ => Series {
                row,
                cells,
                color: colors.series(index),
                width: (1.0 + 0.8 * level as f32).min(4.0),
            },
        })
    });
    lines.filter(|line| merge.is_none_or(|merge| line.cells[0].merge == merge)).collect()
}

impl ProgressionView {
    /// It takes the same room whatever it shows, so that the curve under it never moves in a drag.
    pub(super) fn show_lines(
        &mut self,
        ui: &mut Ui,
        cx: &ViewContext,
        unit: &Id,
        enemy: &Id,
        height: f32,
        out: &mut Commands,
    ) {
        let units = [unit].into_iter().chain(&self.others).map(Id::to_string).collect();
        let question = self.question(cx, enemy, units);
        self.lines.ask(cx.jobs, question, work_out);
        let (answer, table) = (self.lines.answer(), self.lines.value());
        let units = answer.iter().flat_map(|answer| &answer.question.request.units);
        let rows: Vec<_> = units.filter_map(|id| table?.row(id)).collect();
        let lines = series(ui, &rows, self.merge);
        let title = format!("{} to kill", RowKind::measure_of(rows.iter().copied()));
        widgets::section_with(ui, &title, |ui| {
            if let Some(table) = table.filter(|_| !lines.is_empty()) {
                plot::save_button(ui, "hits to kill", || chart(table, &rows, self.merge), out);
            }
            against_reference(ui, lines.iter().flat_map(|line| line.cells));
        });
        ui.horizontal_wrapped(|ui| legend(ui, cx, &lines, rows.len() > 1));

        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), height));
        let ui = &mut ui.new_child(egui::UiBuilder::new().max_rect(rect));
        let Some(answer) = answer else { return };
        widgets::fade_if_stale(ui, answer.is_stale, |ui| match (answer.outcome, rows.first()) {
            (Err(message), _) => widgets::failure(ui, message),
            (_, Some(row)) if lines.is_empty() => {
                let title = format!("{} is a support unit", row.unit.name);
                let advice = "It deals no damage of its own, so it has no hits to kill.";
                widgets::empty_state(ui, &title, advice);
            }
            (Ok(table), _) => {
                let shown = draw(ui, table, &lines, &title, height);
                if let Some((line, cell)) = hovered(ui, &lines, &shown) {
                    self.story.show(&shown.response, cx, answer.question, line.row, cell);
                }
            }
        });
    }
}

fn chart(table: &HitsToKill, rows: &[&Row], merge: Option<u32>) -> Chart {
    let mut rows: Vec<_> = rows.iter().copied().cloned().collect();
    for row in &mut rows {
        row.cells.retain(|cell| merge.is_none_or(|merge| cell.merge == merge));
    }
    Chart::kill_lines(table, &rows.iter().collect::<Vec<_>>())
}

/// Says how many of the cells that count hits differ from the reference.
pub(super) fn against_reference<'a>(ui: &mut Ui, cells: impl Iterator<Item = &'a Cell>) {
    let compared: Vec<_> = cells
        .filter(|cell| matches!(cell.reference, Some(Count::Hits(_))) || cell.differs())
        .collect();
    let text = match (compared.iter().filter(|cell| cell.differs()).count(), compared.len()) {
        (_, 0) => return,
        (0, all) => format!("All {all} match"),
        (1, all) => format!("1 of {all} differs"),
        (differing, all) => format!("{differing} of {all} differ"),
    };
    widgets::reading(ui, "Against the reference", Text::Caption.of(text))
        .on_hover_text("How many of these counts are not what the reference model gives");
}

fn legend(ui: &mut Ui, cx: &ViewContext, lines: &[Series], is_by_unit: bool) {
    let colors = theme::colors(ui);
    let is_mixed = lines.iter().any(|line| line.row.kind != RowKind::Seconds);
    for group in lines.chunk_by(|a, b| is_by_unit && a.row.unit.id == b.row.unit.id) {
        let Series { row, cells, color, .. } = group[0];
        let name = match (is_by_unit, row.kind) {
            (false, _) => format!("Merge {}", cells[0].merge),
            (true, RowKind::Seconds) if is_mixed => format!("{} (seconds)", row.unit.name),
            (true, _) => row.unit.name.to_string(),
        };
        plot::legend(ui, Mark::Line, color, &name);
    }
    let cells = || lines.iter().flat_map(|line| line.cells);
    if cells().any(|cell| cell.reference.is_some()) {
        plot::legend(ui, Mark::Dashes, colors.muted, &reference_name(cx.model));
    }
    if cells().any(|cell| cell.count.range().is_some()) {
        plot::legend(ui, Mark::Block, colors.faint, "Range, around the mean");
    }
    if lines.iter().any(|line| line.width != lines[0].width) {
        ui.label(Text::Caption.of("Thicker lines are higher merge levels."));
    }
    if cells().any(|cell| cell.count == Count::Never) {
        ui.label(Text::Caption.of("No point: the enemy never falls.").color(colors.warning));
    }
}

fn point(cell: &Cell, count: Option<&Count>) -> [f64; 2] {
    [cell.arena.into(), count.and_then(Count::to_f64).unwrap_or(f64::NAN)]
}

fn draw(
    ui: &mut Ui,
    table: &HitsToKill,
    lines: &[Series],
    title: &str,
    height: f32,
) -> PlotResponse<()> {
    let last_arena = table.arenas.last().copied().unwrap_or(1);
    let cells = lines.iter().flat_map(|line| line.cells);
    let counts = cells.flat_map(|cell| cell.reference.iter().chain([&cell.count]));
    let tops = counts.filter_map(|count| count.range().map(|[_, most]| most).or(count.to_f64()));
    let x_range = 0.5..=f64::from(last_arena) + 0.5;
    let shown = plot::plot(ui, "hits to kill", "Arena", x_range, plot::range_from_zero(tops))
        .height(height)
        .show(ui, |_| {});
    let canvas = Canvas::of(ui, &shown.transform);
    for &Series { cells, color, width, .. } in lines {
        let reference = cells.iter().map(|cell| point(cell, cell.reference.as_ref()));
        canvas.dashes(reference, (1.3, color.gamma_multiply(0.7)));
        canvas.dotted_line(cells.iter().map(|cell| point(cell, Some(&cell.count))), (width, color));
        canvas.band(Cell::band(cells), color);
    }
    plot::mark_arenas(ui, &shown.transform, &table.bosses);
    widgets::describe_with(shown.response.clone(), &format!("{title} by arena"), || {
        lines.iter().map(|line| in_words(line.cells)).collect::<Vec<_>>().join("\n")
    });
    shown
}

fn in_words(cells: &[Cell]) -> String {
    cells.iter().map(|cell| cell.count.to_string()).collect::<Vec<_>>().join(", ")
}

/// Finds and rings the point nearest to the pointer, in the nearest arena.
fn hovered<'a>(
    ui: &Ui,
    lines: &'a [Series],
    shown: &PlotResponse<()>,
) -> Option<(&'a Series<'a>, &'a Cell)> {
    let (pointer, frame) = (shown.response.hover_pos()?, shown.transform.frame());
    let place = |cell: &Cell| {
        let point = PlotPoint::new(cell.arena, cell.count.to_f64().unwrap_or(f64::from(f32::MAX)));
        frame.clamp(shown.transform.position_from_point(&point))
    };
    let distance = |cell| (place(cell) - pointer).abs().dot(vec2(1000.0, 1.0));
    let x = shown.transform.value_from_position(pointer).x;
    let cells = lines.iter().flat_map(|line| {
        let next = line.cells.partition_point(|cell| f64::from(cell.arena) < x);
        line.cells[next.saturating_sub(1)..].iter().take(2).map(move |cell| (line, cell))
    });
    let (line, cell) = cells.min_by(|a, b| distance(a.1).total_cmp(&distance(b.1)))?;
    ui.painter().circle_stroke(place(cell), 6.0, (1.5, line.color));
    Some((line, cell))
}
