//! One unit's plot: a line for each merge level, over the reference, the baseline and the bands.

use std::ops::RangeInclusive;

use egui::{Align2, Color32, Response, Sense, Ui, vec2};

use super::lines::Series;
use super::{Merges, marks};
use crate::analysis::{Cell, Count, HitsToKill, Row, RowKind, Standard};
use crate::gui::theme::{self, Text};
use crate::gui::widgets::plot::{self, Scale};
use crate::gui::widgets::{self, Canvas};

/// Cells that are closer than this have no room for their marks.
const LEAST_MARKED: f32 = 2.0;
const NAME_HEIGHT: f32 = 18.0;

#[derive(Clone)]
pub(super) struct UnitPlot<'a> {
    pub row: &'a Row,
    pub lines: &'a [Series<'a>],
    pub is_alone: bool,
    pub table: &'a HitsToKill,
    pub baseline: Option<&'a HitsToKill>,
    pub merges: Merges,
    pub scale: Scale,
    /// All plots share it, so that they can be compared by eye.
    pub heights: RangeInclusive<f64>,
}

fn point(cell: &Cell, count: Option<&Count>) -> [f64; 2] {
    [cell.arena.into(), count.and_then(Count::to_f64).unwrap_or(f64::NAN)]
}

impl<'a> UnitPlot<'a> {
    /// What the plots of all of `rows` have in common. There is at least one.
    pub fn frame(
        table: &'a HitsToKill,
        baseline: Option<&'a HitsToKill>,
        rows: &[&'a Row],
        merges: Merges,
        scale: Scale,
    ) -> Self {
        let earlier = baseline.into_iter().flat_map(|it| it.rows.iter().map(move |row| (it, row)));
        let lines = rows
            .iter()
            .map(|&row| (table, row))
            .chain(earlier)
            .flat_map(|(it, row)| merges.series(it, row));
        let values = lines.flat_map(|line| line.cells).flat_map(|cell| {
            let [low, high] = cell.band.map_or([None; 2], |ends| ends.map(|it| Some(it as f64)));
            let least = cell.count.range().map(|[least, _]| least);
            [cell.count.top(), least, cell.reference.as_ref().and_then(Count::to_f64), low, high]
        });
        let heights = scale.range(values.flatten());
        Self { row: rows[0], lines: &[], is_alone: true, table, baseline, merges, scale, heights }
    }

    /// Fills `ui`.
    pub fn show(&self, ui: &mut Ui, title: &str) -> (Response, Canvas) {
        let Self { row, table, .. } = *self;
        let (colors, mut height) = (theme::colors(ui), ui.max_rect().height());
        let mut name = format!("{title} by arena");
        if !self.is_alone {
            let unit = if row.kind == RowKind::Seconds && !title.starts_with("Seconds") {
                " (seconds)"
            } else {
                ""
            };
            let corner = ui.max_rect().min + vec2(44.0, 2.0);
            ui.painter_at(ui.max_rect()).text(
                corner,
                Align2::LEFT_TOP,
                format!("{}{unit}", row.unit.name),
                Text::Heading.font(),
                colors.strong,
            );
            ui.add_space(NAME_HEIGHT);
            (height, name) = (height - NAME_HEIGHT, format!("{} by arena", row.unit.name));
        }
        let arenas = 0.5..=f64::from(table.arenas.last().copied().unwrap_or(1)) + 0.5;
        let heights = plot::held_in_drag(ui, "hits to kill", self.heights.clone());
        let heights =
            if ui.ctx().dragged_id() == Some(self.id()) { heights } else { self.heights.clone() };
        let x_title = if self.is_alone { "Arena" } else { "" };
        let shown = plot::scaled_plot(ui, &name, x_title, arenas, heights, self.scale)
            .id(self.id())
            .sense(Sense::DRAG)
            .height(height)
            .show(ui, |_| {});
        let canvas = Canvas::of(ui, &shown.transform).with_scale(self.scale);
        let mut bosses = table.bosses.clone();
        bosses.values_mut().filter(|_| !self.is_alone).for_each(String::clear);
        plot::mark_arenas(ui, &shown.transform, &bosses);
        self.draw_bands(&canvas, colors.success);
        let earlier = self.baseline.and_then(|it| Some((it, it.row(&row.unit.id)?)));
        for line in earlier.into_iter().flat_map(|(table, row)| self.merges.series(table, row)) {
            canvas
                .line(line.cells.iter().map(|it| point(it, Some(&it.count))), (1.6, colors.faint));
        }
        for line in self.lines {
            self.draw_line(&canvas, line, line.color(ui));
        }
        self.mark_cells(ui, &canvas, earlier.map(|(_, row)| row));
        let words = || {
            let line = |line: &Series| {
                Vec::from_iter(line.cells.iter().map(|it| it.count.to_string())).join(", ")
            };
            Vec::from_iter(self.lines.iter().map(line)).join("\n")
        };
        (widgets::describe_with(shown.response, &name, words), canvas)
    }

    fn id(&self) -> egui::Id {
        egui::Id::unique(("hits to kill", &self.row.unit.id))
    }

    fn draw_bands(&self, canvas: &Canvas, color: Color32) {
        let bands = self
            .table
            .bands
            .iter()
            .filter(|it| self.row.kind == RowKind::Hits && it.has_unit(&self.row.unit.id));
        for band in bands {
            let ends = band.merges.keys().next().zip(band.merges.keys().next_back());
            let is_shown = self
                .lines
                .iter()
                .flat_map(|it| &it.cells)
                .any(|it| band.merges.get(&it.arena) == Some(&it.merge));
            if let Some((&first, &last)) = ends.filter(|_| is_shown) {
                let ([low, high], sides) = (
                    band.hits.map(|it| it as f64),
                    [f64::from(first) - 0.5, f64::from(last) + 0.5],
                );
                canvas.fill(sides.map(|x| [x, low, high]), color.gamma_multiply(0.13));
                [low, high].into_iter().for_each(|y| {
                    canvas.line(sides.map(|x| [x, y]), (1.0, color.gamma_multiply(0.5)))
                });
            }
        }
    }

    fn draw_line(&self, canvas: &Canvas, line: &Series, color: Color32) {
        let own = |cell: &&Cell| point(cell, Some(&cell.count));
        canvas.dashes(
            line.cells.iter().map(|it| point(it, it.reference.as_ref())),
            (1.3, color.gamma_multiply(0.7)),
        );
        canvas.band(Cell::ranges(&line.cells), color);
        // With a band on some of its cells, a line is drawn strongly only there.
        let has_band = self.lines.iter().flat_map(|it| &it.cells).any(|cell| cell.band.is_some());
        if has_band {
            canvas.line(line.cells.iter().map(own), (1.3, color.gamma_multiply(0.55)));
        }
        let strong = line
            .cells
            .iter()
            .map(|it| if has_band && it.band.is_none() { point(it, None) } else { own(it) });
        if self.is_alone {
            canvas.dotted_line(strong, (1.8, color))
        } else {
            canvas.line(strong, (2.0, color))
        }
    }

    fn mark_cells(&self, ui: &Ui, canvas: &Canvas, earlier: Option<&Row>) {
        let colors = theme::colors(ui);
        for line in self.lines {
            let mut marked_up_to = [f32::MIN; 2];
            for cell in &line.cells {
                let at = place(canvas, cell);
                let mut has_room = |kind: usize| {
                    at.x - marked_up_to[kind] >= LEAST_MARKED
                        && std::mem::replace(&mut marked_up_to[kind], at.x) < at.x
                };
                if marks::has_moved(earlier, cell) && has_room(0) {
                    let mut diamond = plot::diamond(at, line.color(ui));
                    if !self.is_alone {
                        diamond.transform(egui::emath::TSTransform::new(at.to_vec2() * 0.3, 0.7));
                    }
                    ui.painter().add(diamond);
                }
                if cell.differs(Standard::Bands) && has_room(1) {
                    ui.painter().add(plot::ring(at, colors.error));
                }
            }
        }
    }

    /// Finds and rings the point nearest to the pointer, in the nearest arena.
    pub fn hovered(&self, ui: &Ui, response: &Response, canvas: &Canvas) -> Option<&'a Cell> {
        let pointer = response.hover_pos().filter(|_| ui.ctx().dragged_id().is_none())?;
        let distance = |cell| (place(canvas, cell) - pointer).abs().dot(vec2(1000.0, 1.0));
        let [x, _] = canvas.value_at(pointer);
        let cells = self.lines.iter().flat_map(|line| {
            let next = line.cells.partition_point(|cell| f64::from(cell.arena) < x);
            line.cells[next.saturating_sub(1)..].iter().take(2).map(move |&cell| (line, cell))
        });
        let (line, cell) = cells.min_by(|a, b| distance(a.1).total_cmp(&distance(b.1)))?;
        ui.painter().circle_stroke(place(canvas, cell), 6.5, (1.5, line.color(ui)));
        Some(cell)
    }
}

/// A cell with no figure stands at the top.
fn place(canvas: &Canvas, cell: &Cell) -> egui::Pos2 {
    canvas.position([cell.arena.into(), cell.count.to_f64().unwrap_or(1e30)])
}
