//! The grid's layout, its scrolling, and what the pointer does in it.
//!
//! The titles and the ids stay in view, and only the cells in view are drawn.

use std::ops::Range;

use egui::{
    EventFilter, Pos2, Rect, Response, Role, ScrollArea, Sense, Ui, Vec2, WidgetInfo, vec2,
};

use super::Sheet;
use super::selection::{CellPosition, Selection};
use super::table::Content;
use super::typing::Mode;
use crate::gui::command::Commands;
use crate::gui::context::ViewContext;
use crate::gui::theme::{CONTROL_HEIGHT, Text};

pub const ROW: f32 = CONTROL_HEIGHT + 2.0;
/// How many rows a column's width is fitted to.
const MEASURED_ROWS: usize = 200;

/// Where the cells are on the screen, in this frame.
pub struct Geometry {
    pub view: Rect,
    scrolled: Vec2,
    /// Each column's left edge within the whole grid, and then the right edge of the last.
    edges: Vec<f32>,
    rows: usize,
}

impl Geometry {
    pub fn title(&self, column: usize) -> Rect {
        let left = self.view.left() - if column == 0 { 0.0 } else { self.scrolled.x };
        let across = left + self.edges[column]..=left + self.edges[column + 1];
        Rect::from_x_y_ranges(across, self.view.top()..=self.view.top() + ROW)
    }

    pub fn cell(&self, spot: CellPosition) -> Rect {
        self.title(spot.column).translate(vec2(0.0, (spot.row + 1) as f32 * ROW - self.scrolled.y))
    }

    /// The part of the view in which a column can be seen.
    pub fn window(&self, column: usize) -> Rect {
        self.view.with_min_x(self.view.left() + self.edges[column.min(1)])
    }

    pub fn rows_in_view(&self) -> Range<usize> {
        let end = ((self.scrolled.y + self.view.height()) / ROW) as usize;
        (self.scrolled.y / ROW) as usize..end.min(self.rows)
    }

    fn nearest(&self, pos: Pos2) -> CellPosition {
        let at = pos - self.view.min;
        let x = if at.x < self.edges[1] { 0.0 } else { at.x + self.scrolled.x };
        let column = self.edges[1..].partition_point(|edge| *edge <= x).min(self.edges.len() - 2);
        let row = (((at.y + self.scrolled.y) / ROW) as usize).saturating_sub(1);
        CellPosition { row: row.min(self.rows - 1), column }
    }

    /// How far the cells must move for `spot` to be clear of the titles, the ids and the edges.
    fn shift_to_show(&self, spot: CellPosition) -> Vec2 {
        let (cell, window) = (self.cell(spot), self.window(spot.column));
        let along = |before: f32, after: f32| {
            if before > 0.0 { before } else { after.min(0.0).max(before) }
        };
        vec2(
            along(window.left() - cell.left(), window.right() - cell.right()),
            along(window.top() + ROW - cell.top(), window.bottom() - cell.bottom()),
        )
    }
}

impl Sheet {
    pub(super) fn grid(&mut self, ui: &mut Ui, cx: &ViewContext, out: &mut Commands) {
        if self.widths.len() != self.table.columns.len() {
            self.widths =
                (0..self.table.columns.len()).map(|it| self.fitted_width(ui, it)).collect();
        }
        let id = self.grid_id();
        if ui.memory(|memory| memory.has_focus(id)) {
            self.read_keys(ui, ((ui.available_height() / ROW) as usize).max(3) - 2, out);
        }
        ScrollArea::both().auto_shrink(false).animated(false).show_viewport(ui, |ui, viewport| {
            let mut edges = vec![0.0];
            for width in &self.widths {
                edges.push(edges[edges.len() - 1] + width);
            }
            let width = edges[self.widths.len()].max(viewport.width());
            edges[self.widths.len()] = width;
            let view = viewport.translate(ui.max_rect().min.to_vec2());
            let (_, whole) = ui.allocate_space(vec2(width, (self.rows.len() + 1) as f32 * ROW));
            let scrolled = viewport.min.to_vec2();
            let at = Geometry { view, scrolled, edges, rows: self.rows.len() };

            let body = whole.intersect(view).with_min_y(view.top() + ROW);
            let response = ui.interact(body, id, Sense::click_and_drag());
            response
                .widget_info(|| WidgetInfo::labeled(Role::Grid, true, self.table.subject.title()));
            let filter = EventFilter {
                tab: true,
                horizontal_arrows: true,
                vertical_arrows: true,
                escape: false,
            };
            ui.memory_mut(|memory| memory.set_focus_lock_filter(id, filter));
            if response.gained_focus() {
                // The filter takes hold only on the frame after.
                ui.ctx().request_repaint();
            }
            self.point(ui, &at, &response, out);
            self.paint(ui, cx, &at, response.has_focus(), out);
            if response.has_focus() {
                // An input method has to be on before the first key, or that one is typed as it is.
                let (rect, purpose) = (at.cell(self.selection.active), egui::IMEPurpose::Normal);
                let ime = egui::output::IMEOutput {
                    purpose,
                    rect,
                    cursor_rect: rect,
                    should_interrupt_composition: false,
                };
                ui.output_mut(|output| output.ime = Some(ime));
            }
            response.context_menu(|ui| self.menu(ui, out));
            self.show_typing(ui, cx, at.cell(self.selection.active), out);
            if std::mem::take(&mut self.must_scroll) {
                ui.scroll_with_delta(at.shift_to_show(self.selection.far));
            }
        });
    }

    fn point(&mut self, ui: &Ui, at: &Geometry, response: &Response, out: &mut Commands) {
        let Some(pos) = response.interact_pointer_pos() else { return };
        let spot = at.nearest(pos);
        let (is_pressed, stretches) =
            ui.input(|input| (input.pointer.primary_pressed(), input.modifiers.shift));
        if response.double_clicked() && spot == self.selection.active {
            return match spot.column {
                0 if self.table.subject.has_pages() => self.open(out),
                _ => self.start_typing(ui, Mode::Amending, out),
            };
        }
        if is_pressed {
            self.selection.reach(spot, stretches);
        } else if response.dragged_by(egui::PointerButton::Primary) {
            self.selection.reach(spot, true);
            self.must_scroll |= !at.view.contains(pos - vec2(0.0, ROW)) || !at.view.contains(pos);
        } else if response.secondary_clicked() && !self.selection.contains(spot) {
            self.selection = Selection::at(spot);
        }
        self.take_focus(ui);
    }

    pub(super) fn fitted_width(&self, ui: &Ui, column: usize) -> f32 {
        let measure = |text: &str, style: Text| {
            let galley = ui.painter().layout_no_wrap(text.into(), style.font(), Default::default());
            galley.size().x.ceil()
        };
        let (least, most, spare) = match self.table.columns[column].content {
            Content::Id => (110.0, 240.0, 40.0),
            Content::Formula => (56.0, 190.0, 20.0),
            Content::Words => (124.0, 220.0, 20.0),
            Content::Actor => (72.0, 220.0, 20.0),
        };
        let texts =
            self.table.ids.iter().take(MEASURED_ROWS).map(|id| self.table.cell(id, column).text);
        let longest = texts.max_by_key(|text| text.len()).unwrap_or("");
        let title = measure(&self.table.columns[column].title, Text::Caption) + 30.0;
        (measure(longest, Text::Body) + spare).clamp(least, most).max(title)
    }
}
