//! Draws the cells and the titles.

use egui::{
    Align, Align2, Color32, CursorIcon, Rect, Role, Sense, Shape, StrokeKind, Ui, UiBuilder,
    WidgetInfo, vec2,
};

use super::Sheet;
use super::grid::{Geometry, ROW};
use super::order::Sort;
use super::selection::{CellPosition, Selection};
use super::table::{Cell, Content};
use crate::formula::Number;
use crate::gui::command::{Command, Commands};
use crate::gui::context::ViewContext;
use crate::gui::theme::{self, Text};
use crate::gui::variant;
use crate::gui::widgets::{self, Icon, format, message};
use crate::project::Problem;

const PADDING: f32 = 7.0;
const NARROWEST: f32 = 36.0;

/// Writes one line in `rect`, and returns whether it had to be cut short.
fn write(ui: &Ui, rect: Rect, text: &str, (style, align, ink): (Text, Align, Color32)) -> bool {
    let inside = rect.shrink2(vec2(PADDING, 0.0));
    let mut job = egui::text::LayoutJob::simple_singleline(text.into(), style.font(), ink);
    job.wrap = egui::text::TextWrapping::truncate_at_width(inside.width());
    let galley = ui.painter().layout_job(job);
    let corner = Align2([align, Align::Center]).align_size_within_rect(galley.size(), inside).min;
    let is_cut = galley.elided;
    ui.painter().galley(corner, galley, ink);
    is_cut
}

fn clipped(ui: &mut Ui, rect: Rect) -> Ui {
    let mut ui = ui.new_child(UiBuilder::new().max_rect(rect));
    ui.shrink_clip_rect(rect);
    ui
}

impl Sheet {
    pub(super) fn paint(
        &mut self,
        ui: &mut Ui,
        cx: &ViewContext,
        at: &Geometry,
        has_focus: bool,
        out: &mut Commands,
    ) {
        for column in 0..self.table.columns.len() {
            let window = at.window(column);
            if !window.intersects(at.title(column)) {
                continue;
            }
            let mut body = clipped(ui, window.with_min_y(window.top() + ROW));
            for row in at.rows_in_view() {
                let spot = CellPosition { row, column };
                self.paint_cell(&mut body, cx, spot, at.cell(spot), has_focus, out);
            }
            self.title(&clipped(ui, window), column, at.title(column));
        }
    }

    fn paint_cell(
        &self,
        ui: &mut Ui,
        cx: &ViewContext,
        spot: CellPosition,
        rect: Rect,
        has_focus: bool,
        out: &mut Commands,
    ) {
        let (colors, id) = (theme::colors(ui), &self.rows[spot.row]);
        let (cell, column) = (self.table.cell(id, spot.column), &self.table.columns[spot.column]);
        let is_selected = self.selection.contains(spot);
        let is_active_row = spot.column == 0 && self.selection.rows().contains(&spot.row);
        if is_selected && self.selection.count() > 1 {
            ui.painter().rect_filled(rect, 0, colors.selected);
        } else if spot.column == 0 {
            ui.painter().rect_filled(
                rect,
                0,
                if is_active_row { colors.control } else { colors.panel },
            );
        }
        ui.painter().hline(rect.x_range(), rect.bottom() - 0.5, (1.0, colors.line));
        ui.painter().vline(rect.right() - 0.5, rect.y_range(), (1.0, colors.line));

        let is_last = spot.column == self.last().column;
        let usual_name = (cell.text.is_empty() && column.content == Content::Words && !is_last)
            .then(|| format::name("", id));
        let (text, ink) = match column.content {
            _ if let Some(name) = &usual_name => (name.as_str(), colors.muted),
            Content::Words if is_last && cell.text.contains('{') => {
                (cx.live.description(&self.table.entry(id)), colors.text)
            }
            Content::Formula if cell.is_own() => (cell.text, colors.strong),
            _ => (cell.text, if cell.is_own() { colors.text } else { colors.muted }),
        };
        let is_formula = column.content == Content::Formula && text.parse::<Number>().is_err();
        let align =
            if column.content == Content::Formula && !is_formula { Align::Max } else { Align::Min };
        let has_link = spot.column == 0 && self.table.subject.has_pages();
        let room = if has_link { rect.with_max_x(rect.right() - 14.0) } else { rect };
        let is_cut = write(ui, room, text, (Text::Body, align, ink));

        let problem = cx.live.problems().iter().find(|it| it.place.is_within(&cell.place));
        if let Some(problem) = problem {
            let corner = rect.left_top();
            let mark = vec![corner, corner + vec2(8.0, 0.0), corner + vec2(0.0, 8.0)];
            let ink = if problem.is_error() { colors.error } else { colors.warning };
            ui.painter().add(Shape::convex_polygon(mark, ink, egui::Stroke::NONE));
        }
        if spot == self.selection.active {
            let ink = if has_focus { colors.accent } else { colors.faint };
            ui.painter().rect_stroke(rect, 1, (1.5, ink), StrokeKind::Inside);
        }

        let response = ui.interact(rect, self.grid_id().with(spot), Sense::hover());
        response.widget_info(|| WidgetInfo {
            current_text_value: Some(cell.text.into()),
            ..WidgetInfo::selected(
                Role::Cell,
                true,
                is_selected,
                self.table.cell_name(id, spot.column),
            )
        });
        let is_formula = is_formula && !text.is_empty();
        let is_inherited = !cell.is_own() && cell.source.is_some();
        let is_overridden = cx.live.override_at(&cell.place).is_some();
        let has_more = is_cut || is_formula || is_inherited || is_overridden || problem.is_some();
        if self.typing.is_none() && has_more {
            response.on_hover_ui(|ui| tooltip(ui, cx, &cell, text, is_formula, problem));
        }
        if is_overridden {
            let name = self.table.cell_name(id, spot.column);
            variant::mark::show(ui, cx, &cell.place, &name, rect.shrink(1.5), out);
        }
        if has_link {
            let rect = rect.with_min_x(rect.right() - ROW);
            let link = ui.interact(rect, self.grid_id().with((spot, "open")), Sense::CLICK);
            link.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Open {id}")));
            let ink = if link.hovered() { colors.accent } else { colors.faint };
            Icon::Collapsed.paint(ui.painter(), rect.center(), ink);
            if link
                .on_hover_cursor(CursorIcon::PointingHand)
                .on_hover_text("Open its page")
                .clicked()
            {
                out.push(Command::Reveal(self.table.entry(id)));
            }
        }
    }

    /// A click sorts, Ctrl and a click selects the column, and its right edge sets its width.
    fn title(&mut self, ui: &Ui, column: usize, rect: Rect) {
        let (colors, table) = (theme::colors(ui), self.table.clone());
        let (title, id) = (&table.columns[column].title, self.grid_id().with(("title", column)));
        let response = ui.interact(rect, id, Sense::CLICK);
        response
            .widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Sort by {title}")));
        let is_lit = response.hovered() || self.selection.columns().contains(&column);
        ui.painter().rect_filled(rect, 0, if is_lit { colors.control } else { colors.panel });
        ui.painter().hline(rect.x_range(), rect.bottom() - 0.5, (1.0, colors.hovered));
        ui.painter().vline(rect.right() - 0.5, rect.y_range(), (1.0, colors.line));

        let sort = self.sort.filter(|sort| sort.column == column);
        let is_figure = table.columns[column].content == Content::Formula;
        let align = if is_figure { Align::Max } else { Align::Min };
        let ink = if sort.is_some() { colors.strong } else { colors.muted };
        write(ui, rect, title, (Text::Caption, align, ink));
        if let Some(sort) = sort {
            let x = if is_figure { rect.left() + 11.0 } else { rect.right() - 11.0 };
            let (middle, up) =
                (egui::pos2(x, rect.center().y), if sort.is_descending { 2.5 } else { -2.5 });
            let arrow = [vec2(-4.0, -up), vec2(0.0, up), vec2(4.0, -up)].map(|to| middle + to);
            ui.painter().add(Shape::line(arrow.into(), (1.5, colors.accent)));
        }
        if response.clicked() && ui.input(|input| input.modifiers.command) {
            let (active, far) =
                (CellPosition { row: 0, column }, CellPosition { column, ..self.last() });
            self.selection = Selection { active, far };
            self.take_focus(ui);
        } else if response.clicked() {
            self.sort = Sort::after_click(self.sort, column);
            self.must_arrange = true;
            ui.ctx().request_repaint();
        }
        response.on_hover_ui(|ui| {
            let place = table.cell(self.active_id(), column).place;
            if let Some(field) = table.project.field_at(&place) {
                message::help(ui, field.help);
            }
            let cells = format::counted(self.rows.len() as u64, "cell");
            let key = if cfg!(target_os = "macos") { "Cmd" } else { "Ctrl" };
            ui.label(Text::Caption.of(format!("Click to sort. {key}+click selects its {cells}.")));
        });

        let edge = ui.interact(rect.with_min_x(rect.right() - 5.0), id.with("edge"), Sense::DRAG);
        edge.widget_info(|| WidgetInfo::labeled(Role::Splitter, true, format!("Width of {title}")));
        let moved = edge.on_hover_and_drag_cursor(CursorIcon::ResizeColumn).drag_delta().x;
        self.widths[column] = (self.widths[column] + moved).max(NARROWEST);
    }
}

fn tooltip(
    ui: &mut Ui,
    cx: &ViewContext,
    cell: &Cell,
    text: &str,
    is_formula: bool,
    problem: Option<&Problem>,
) {
    ui.label(text);
    if is_formula {
        widgets::formula_value(ui, cx, &cell.place, cell.text);
    }
    if let Some(problem) = problem {
        message::problem(ui, problem, Text::Body);
    }
    variant::mark::explain(ui, cx, &cell.place);
    if let Some(source) = cell.source.as_ref().filter(|_| !cell.is_own()) {
        ui.label(Text::Caption.of(format!("Inherited from {source}. Type to give it its own.")));
    }
}
