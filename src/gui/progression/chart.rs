//! The plot of hits to kill: a line for each merge level, over the reference's figures.

use egui::{Color32, Ui, vec2};
use egui_plot::{Line, LineStyle, PlotPoint, PlotResponse, PlotUi, Points};

use super::Question;
use crate::analysis::{Cell, Count, HitsToKill, Row, RowKind};
use crate::gui::context::ViewContext;
use crate::gui::jobs::Answer;
use crate::gui::theme::{self, Text};
use crate::gui::widgets::plot::{self, Mark};
use crate::gui::widgets::{self, format};

/// It takes the same room whatever it shows, so that the curve under it never moves during a drag.
pub(super) fn show(
    ui: &mut Ui,
    cx: &ViewContext,
    unit: &str,
    answer: Option<Answer<Question, HitsToKill>>,
    height: f32,
    out: &mut crate::gui::command::Commands,
) {
    let row = answer.as_ref().and_then(|answer| answer.outcome.as_ref().ok()?.row(unit));
    let title = if row.is_some_and(|row| row.kind == RowKind::Seconds) {
        "Seconds to kill"
    } else {
        "Hits to kill"
    };
    let reference = cx.model.progression.as_ref().and_then(|grid| grid.reference.as_ref());
    let reference = format::name(reference.map_or("", |model| &model.name), "reference");
    widgets::section_with(ui, title, |ui| {
        if let Some((row, Ok(table))) = row.zip(answer.as_ref().map(|answer| answer.outcome)) {
            plot::save_button(
                ui,
                "hits to kill",
                || crate::exchange::Chart::kill_lines(table, &[row]),
                out,
            );
        }
        row.into_iter().for_each(|row| legend(ui, row, &reference))
    });

    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), height));
    let ui = &mut ui.new_child(egui::UiBuilder::new().max_rect(rect));
    let Some(answer) = answer else { return };
    widgets::fade_if_stale(ui, answer.is_stale, |ui| match (answer.outcome, row) {
        (Err(message), _) => widgets::failure(ui, message),
        (_, Some(row)) if row.kind == RowKind::Support => {
            let title = format!("{} is a support unit", row.unit.name);
            widgets::empty_state(
                ui,
                &title,
                "It deals no damage of its own, so it has no hits to kill.",
            );
        }
        (_, Some(row)) => draw(ui, row, title, &reference, height),
        (_, None) => {}
    });
}

fn by_merge(row: &Row) -> Vec<&[Cell]> {
    row.cells.chunk_by(|a, b| a.merge == b.merge).collect()
}

fn color(ui: &Ui, cell: &Cell) -> Color32 {
    theme::colors(ui).series(cell.merge as usize - 1)
}

fn legend(ui: &mut Ui, row: &Row, reference: &str) {
    let compared = row.cells.iter().filter(|cell| cell.reference.is_some()).count();
    if compared > 0 {
        plot::legend(ui, Mark::Dashes, theme::colors(ui).muted, reference);
    }
    for cells in by_merge(row).into_iter().rev() {
        plot::legend(ui, Mark::Line, color(ui, &cells[0]), &format!("Merge {}", cells[0].merge));
    }
    if compared > 0 && row.kind == RowKind::Hits {
        let text = match row.cells.iter().filter(|cell| cell.differs()).count() {
            0 => format!("All {compared} match"),
            1 => format!("1 of {compared} differs"),
            differing => format!("{differing} of {compared} differ"),
        };
        ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
            widgets::reading(ui, "Against the reference", Text::Caption.of(text));
        });
    }
}

fn point(cell: &Cell, count: &Count) -> Option<[f64; 2]> {
    Some([cell.arena.into(), count.to_f64()?])
}

fn draw(ui: &mut Ui, row: &Row, title: &str, reference: &str, height: f32) {
    let last_arena = row.cells.iter().map(|cell| cell.arena).max().unwrap_or(1);
    let counts = row.cells.iter().flat_map(|cell| cell.reference.iter().chain([&cell.count]));
    let y_range = plot::range_from_zero(counts.filter_map(Count::to_f64));
    let lines: Vec<_> =
        by_merge(row).into_iter().map(|cells| (cells, color(ui, &cells[0]))).collect();
    let chart = plot::plot(ui, "hits to kill", "", 0.5..=f64::from(last_arena) + 0.5, y_range)
        .height(height);
    let shown = chart
        .show(ui, |plot| lines.iter().for_each(|(cells, color)| draw_line(plot, cells, *color)));

    let in_words = lines.iter().map(|(cells, _)| {
        cells.iter().map(|cell| cell.count.to_string()).collect::<Vec<_>>().join(", ")
    });
    widgets::describe(
        shown.response.clone(),
        &format!("{title} by arena"),
        in_words.collect::<Vec<_>>().join("\n"),
    );
    if row.cells.iter().any(|cell| cell.count == Count::Never) {
        let corner = shown.transform.frame().left_top() + vec2(8.0, 4.0);
        let text = "Where a line has no point, the enemy never falls.";
        ui.painter().text(
            corner,
            egui::Align2::LEFT_TOP,
            text,
            Text::Caption.font(),
            theme::colors(ui).warning,
        );
    }
    show_hovered_arena(ui, row, reference, &shown);
}

fn draw_line(plot: &mut PlotUi, cells: &[Cell], color: Color32) {
    let behind: Vec<_> =
        cells.iter().filter_map(|cell| point(cell, cell.reference.as_ref()?)).collect();
    plot.line(
        Line::new("", behind)
            .color(color.gamma_multiply(0.7))
            .width(1.3)
            .style(LineStyle::Dashed { length: 4.0 }),
    );
    for stretch in cells.split(|cell| cell.count == Count::Never) {
        let points: Vec<_> = stretch.iter().filter_map(|cell| point(cell, &cell.count)).collect();
        plot.line(Line::new("", points.clone()).color(color).width(1.8));
        plot.points(Points::new("", points).color(color).radius(2.6));
    }
}

fn show_hovered_arena(ui: &Ui, row: &Row, reference: &str, shown: &PlotResponse<()>) {
    let Some(pointer) = shown.response.hover_pos() else { return };
    let x = shown.transform.value_from_position(pointer).x;
    let distance = |arena: &u32| (f64::from(*arena) - x).abs();
    let arenas = row.cells.iter().map(|cell| cell.arena);
    let Some(arena) = arenas.min_by(|a, b| distance(a).total_cmp(&distance(b))) else { return };
    let line = shown.transform.position_from_point(&PlotPoint::new(arena, 0.0)).x;
    ui.painter().vline(line, shown.transform.frame().y_range(), (1.0, theme::colors(ui).faint));
    egui::Tooltip::for_widget(&shown.response).at_pointer().gap(14.0).show(|ui| {
        ui.label(Text::Heading.of(format!("Arena {arena}")));
        egui::Grid::new("cells").min_row_height(16.0).show(ui, |ui| {
            for cell in row.cells.iter().filter(|cell| cell.arena == arena) {
                ui.colored_label(color(ui, cell), format!("Merge {}", cell.merge));
                ui.strong(cell.count.to_string());
                if let Some(count) = &cell.reference {
                    ui.weak(format!("{reference} {count}"));
                }
                ui.end_row();
            }
        });
    });
}
