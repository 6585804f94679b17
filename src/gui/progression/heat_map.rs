//! Every unit's counts at once, or their differences from the reference.

use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, Color32, CursorIcon, FontId, Rect, ScrollArea, Sense, StrokeKind, Ui, vec2};

use super::{Display, ProgressionView, Question, bands, marks, reference_name};
use crate::analysis::{Cell, Count, HitsToKill, Row, RowKind, Standard};
use crate::exchange::Chart;
use crate::exchange::drawing::thin;
use crate::exchange::scale::HeatScale;
use crate::gui::command::Commands;
use crate::gui::context::ViewContext;
use crate::gui::theme::{self, Text};
use crate::gui::widgets::plot::{self, Mark};
use crate::gui::widgets::{self, format};
use crate::project::Id;

const NAME_WIDTH: f32 = 136.0;
const LINE_HEIGHT: f32 = 18.0;
/// Narrower cells have no room for their figures.
const LEAST_LABELLED: f32 = 19.0;

fn colors_of(ui: &Ui, scale: HeatScale, value: f64) -> [Color32; 2] {
    scale.colors(value, ui.visuals().dark_mode).map(|[r, g, b]| Color32::from_rgb(r, g, b))
}

fn value_of(cell: &Cell, scale_is_diverging: bool) -> f64 {
    if scale_is_diverging { cell.difference() } else { cell.count.to_f64() }.unwrap_or(f64::NAN)
}

/// A cell in a few characters.
fn label(cell: &Cell, scale: HeatScale) -> String {
    let figure = scale.label(value_of(cell, scale.is_diverging));
    match &cell.count {
        Count::Never => "∞".into(),
        Count::Varies(spread) if spread.never > 0.0 => "∞?".into(),
        Count::Varies(spread) if spread.trials.is_some() => format!("≈{figure}"),
        Count::Over(bound, _) if !scale.is_diverging => format!(">{}", scale.label(*bound as f64)),
        Count::Failed(_) => "?".into(),
        Count::Hits(_)
        | Count::Rounds(_)
        | Count::Seconds(_)
        | Count::Varies(_)
        | Count::Over(..) => figure,
    }
}

impl ProgressionView {
    pub(super) fn show_map(
        &mut self,
        ui: &mut Ui,
        cx: &ViewContext,
        question: Question,
        plotted: &[Id],
        out: &mut Commands,
    ) {
        self.map.ask(cx, question);
        let baseline = self.map.baseline();
        let Some(answer) = self.map.now.answer() else {
            return widgets::empty_state(ui, "Playing every cell…", "");
        };
        let table = match answer.outcome {
            Ok(table) => table,
            Err(message) => return widgets::failure(ui, message),
        };
        let cells = || table.cells().map(|(_, cell)| cell);
        let has_reference = cells().any(|cell| cell.reference.is_some());
        let is_difference = self.shows_difference && has_reference;
        let scale =
            HeatScale::over(cells().map(|cell| value_of(cell, is_difference)), is_difference);
        widgets::section_with(
            ui,
            &format!("{} to kill {}", RowKind::measure_of(&table.rows), table.enemy_name),
            |ui| {
                plot::save_button(
                    ui,
                    "the heat map",
                    || Chart::kill_map(table, is_difference),
                    out,
                );
                key(ui, scale);
                if has_reference {
                    let name = format!("Difference from {}", reference_name(cx.model));
                    ui.checkbox(&mut self.shows_difference, name);
                }
                marks::against_reference(ui, cells());
            },
        );
        ui.horizontal_wrapped(|ui| {
            if cells().any(|cell| cell.band.is_some()) {
                plot::legend(ui, Mark::Block, theme::colors(ui).success, "Within the band");
            }
            marks::legend(
                ui,
                table.rows.iter().map(|row| (row, row.cells.iter().collect())),
                baseline,
                [Mark::Block, Mark::Corner],
            );
        });

        if answer.question.request.loadout.is_none() {
            bands::rows(ui, cx, table, out);
        }

        let is_shown = |cell: &Cell| !is_difference || cell.reference.is_some();
        let rows: Vec<_> = table.rows.iter().filter(|row| row.cells.iter().any(is_shown)).collect();
        let left_out = table.rows.iter().filter(|row| !row.cells.is_empty()).count() - rows.len();
        if left_out > 0 {
            let units = format::counted(left_out as u64, "unit");
            let note = format!("Left out: {units} with no such figure in the reference.");
            ui.label(Text::Caption.of(note));
        }
        let is_mixed =
            table.rows.iter().any(|row| matches!(row.kind, RowKind::Hits | RowKind::Rounds));
        let columns = table.arenas.len().max(1) as f32;
        let cell_width = ((ui.available_width() - NAME_WIDTH - 10.0) / columns).min(64.0);
        head(ui, table, cell_width);
        ui.spacing_mut().item_spacing.y = 4.0;
        let height = LINE_HEIGHT * table.merges as f32;
        widgets::fade_if_stale(ui, answer.is_stale, |ui| {
            let area = ScrollArea::vertical().id_salt("heat map").auto_shrink(false);
            area.show_rows(ui, height, rows.len(), |ui, visible| {
                for row in &rows[visible] {
                    let size = vec2(NAME_WIDTH + cell_width * columns, height);
                    let (_, rect) = ui.allocate_space(size);
                    let response =
                        ui.interact(rect, ui.scope_id().with(&row.unit.id), Sense::CLICK);
                    unit_name(
                        ui,
                        rect,
                        row,
                        is_mixed,
                        plotted == std::slice::from_ref(&row.unit.id),
                    );
                    let earlier = baseline.and_then(|table| table.row(&row.unit.id));
                    let pointed = block(ui, rect, (row, earlier), scale, response.hover_pos());
                    let response = response.on_hover_cursor(CursorIcon::PointingHand);
                    if let Some(cell) = pointed {
                        self.story.show(
                            &response,
                            cx,
                            answer.question,
                            row,
                            cell,
                            marks::earlier(earlier, cell),
                        );
                    }
                    if response.clicked() {
                        (self.unit, self.others) = (Some(row.unit.id.clone()), Some(Vec::new()));
                        self.display = Display::Lines;
                        ui.ctx().request_repaint();
                    }
                    let name = format!("{} in the heat map", row.unit.name);
                    response
                        .widget_info(|| egui::WidgetInfo::labeled(egui::Role::Figure, true, &name));
                    widgets::describe_with(response, &name, || in_words(row, scale));
                }
            });
        });
    }
}

fn in_words(row: &Row, scale: HeatScale) -> String {
    let label = |cell| label(cell, scale) + if cell.differs(Standard::Bands) { "!" } else { "" };
    let lines = row.by_merge().map(|cells| cells.iter().map(label).collect::<Vec<_>>().join(", "));
    lines.collect::<Vec<_>>().join("\n")
}

/// The colour scale, laid out from right to left.
fn key(ui: &mut Ui, scale: HeatScale) {
    const SWATCHES: u8 = 15;
    let least = if scale.is_diverging { -1.0 } else { 0.0 };
    ui.label(Text::Caption.of(scale.label(scale.most)));
    let (_, rect) = ui.allocate_space(vec2(5.0 * f32::from(SWATCHES), 8.0));
    for index in 0..SWATCHES {
        let along = least + (1.0 - least) * f64::from(index) / f64::from(SWATCHES - 1);
        let value = (along.abs() * scale.most.ln_1p()).exp_m1().copysign(along);
        let swatch =
            Rect::from_min_size(rect.min + vec2(5.0 * f32::from(index), 0.0), vec2(5.0, 8.0));
        ui.painter().rect_filled(swatch, 0, colors_of(ui, scale, value)[0]);
    }
    ui.label(Text::Caption.of(scale.label(least * scale.most)));
    ui.add_space(theme::GAP);
}

/// The arenas' numbers, with the bosses' names over them.
fn head(ui: &mut Ui, table: &HitsToKill, cell_width: f32) {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), 26.0));
    let (colors, font, painter) = (theme::colors(ui), Text::Caption.font(), ui.painter());
    painter.text(rect.left_bottom(), Align2::LEFT_BOTTOM, "Unit", font.clone(), colors.muted);
    let merge = rect.left_bottom() + vec2(NAME_WIDTH - 6.0, 0.0);
    painter.text(merge, Align2::RIGHT_BOTTOM, "Merge", font.clone(), colors.muted);
    // It stands over the first column, unless a boss is named there.
    let is_taken = table.arenas.iter().take(3).any(|arena| table.bosses.contains_key(arena));
    if !is_taken {
        let corner = rect.left_bottom() + vec2(NAME_WIDTH + 2.0, -28.0);
        painter.text(corner, Align2::LEFT_TOP, "Arena", font.clone(), colors.muted);
    }
    let room = LEAST_LABELLED * (table.arenas.len() as f32).log10().max(2.0) / 2.0;
    let every = (plot::round_step((room / cell_width).max(1.0).into()) as usize).max(1);
    let foot = |column: f32| rect.left_bottom() + vec2(NAME_WIDTH + column * cell_width, 0.0);
    for (column, arena) in table.arenas.iter().enumerate().skip(every - 1).step_by(every) {
        let ink = if table.bosses.contains_key(arena) { colors.strong } else { colors.muted };
        painter.text(foot(column as f32 + 0.5), Align2::CENTER_BOTTOM, arena, font.clone(), ink);
    }
    let mut named_up_to = 0.0;
    for tile in thin::tiles(table.arenas.len(), cell_width.into()) {
        let [left, right] = [tile.start, tile.end].map(|column| foot(column as f32));
        if let Some(name) = table.arenas[tile].iter().find_map(|arena| table.bosses.get(arena)) {
            painter.hline(left.x..=right.x - 1.0, left.y + 2.0, (2.0, colors.enemies));
            plot::name_mark(ui, left.lerp(right, 0.5) - vec2(0.0, 28.0), name, &mut named_up_to);
        }
    }
}

/// Seconds are marked only where other rows count something else.
fn unit_name(ui: &Ui, rect: Rect, row: &Row, is_mixed: bool, is_selected: bool) {
    let colors = theme::colors(ui);
    let ink = if is_selected { colors.accent } else { colors.text };
    let unit = if is_mixed && row.kind == RowKind::Seconds { " (s)" } else { "" };
    let mut job =
        LayoutJob::simple_singleline(format!("{}{unit}", row.unit.name), Text::Body.font(), ink);
    job.wrap = TextWrapping::truncate_at_width(NAME_WIDTH - 20.0);
    let name = ui.painter().layout_job(job);
    ui.painter().galley(
        rect.left_top() + vec2(0.0, (LINE_HEIGHT - name.size().y) / 2.0),
        name,
        ink,
    );
}

/// The font in which the longest of a unit's figures stays clear of its neighbours.
fn figure_font(ui: &Ui, row: &Row, scale: HeatScale, cell_width: f32) -> FontId {
    let usual = (cell_width * 0.45).min(Text::Caption.font().size).floor().max(1.0);
    let width = |cell| {
        ui.painter()
            .layout_no_wrap(label(cell, scale), FontId::proportional(usual), Color32::WHITE)
            .size()
            .x
    };
    let widest = row.cells.iter().map(width).fold(1.0, f32::max);
    FontId::proportional((usual * (cell_width - 3.0) / widest).floor().clamp(1.0, usual))
}

/// Draws a unit's cells, and gives the one under the pointer. Of cells too narrow to see, the
/// largest stands for its neighbours.
fn block<'a>(
    ui: &Ui,
    rect: Rect,
    (row, earlier): (&'a Row, Option<&Row>),
    scale: HeatScale,
    pointer: Option<egui::Pos2>,
) -> Option<&'a Cell> {
    let (colors, painter) = (theme::colors(ui), ui.painter());
    let columns = row.by_merge().next().map_or(1, <[Cell]>::len);
    let size = vec2((rect.width() - NAME_WIDTH) / columns as f32, LINE_HEIGHT);
    let font = (size.x >= LEAST_LABELLED).then(|| figure_font(ui, row, scale, size.x));
    let mut pointed = None;
    for (line, cells) in row.by_merge().enumerate() {
        let start = rect.left_top() + vec2(NAME_WIDTH, line as f32 * LINE_HEIGHT);
        let merge = start + vec2(-6.0, LINE_HEIGHT / 2.0);
        painter.text(
            merge,
            Align2::RIGHT_CENTER,
            cells[0].merge,
            Text::Caption.font(),
            colors.muted,
        );
        if !ui.is_rect_visible(Rect::from_min_size(start, vec2(rect.width(), LINE_HEIGHT))) {
            continue;
        }
        let (under, mut tiles) = (painter.add(egui::Shape::Noop), egui::Mesh::default());
        let value_at = |column: usize| value_of(&cells[column], scale.is_diverging);
        for columns in thin::tiles(cells.len(), size.x.into()) {
            let corner = start + vec2(columns.start as f32 * size.x, 0.0);
            let place = Rect::from_min_size(corner, vec2(columns.len() as f32 * size.x, size.y));
            let column = thin::peak(columns.clone(), 0.0, value_at).unwrap_or(columns.start);
            let (cell, value) = (&cells[column], value_at(column));
            let [fill, ink] = colors_of(ui, scale, value);
            let tile =
                Rect::from_min_max(place.min, place.max - vec2(f32::from(size.x > 6.0), 1.0));
            tiles.add_colored_rect(tile, fill);
            let covered = &cells[columns];
            if covered.iter().any(|cell| cell.differs(Standard::Bands)) {
                painter.rect_stroke(tile, 0, (1.6, colors.error), StrokeKind::Inside);
            } else if covered.iter().any(|cell| cell.band.is_some()) {
                tiles.add_colored_rect(tile.with_min_y(tile.bottom() - 2.0), colors.success);
            }
            if covered.iter().any(|cell| marks::has_moved(earlier, cell)) {
                let (first, side) = (tiles.vertices.len() as u32, tile.width().min(6.0));
                for corner in [vec2(0.0, 0.0), vec2(-side, 0.0), vec2(0.0, 6.0)] {
                    tiles.colored_vertex(tile.right_top() + corner, ink);
                }
                tiles.add_triangle(first, first + 1, first + 2);
            }
            if let Some(font) = font.clone() {
                let ink = if value == 0.0 { colors.faint } else { ink };
                painter.text(tile.center(), Align2::CENTER_CENTER, label(cell, scale), font, ink);
            }
            if pointed.is_none() && pointer.is_some_and(|pointer| place.contains(pointer)) {
                painter.rect_stroke(tile, 0, (1.5, colors.strong), StrokeKind::Inside);
                pointed = Some(cell);
            }
        }
        painter.set(under, tiles);
    }
    pointed
}
