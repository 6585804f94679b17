//! Actors, moves and constants as spreadsheets.

mod bar;
mod grid;
mod keys;
mod menu;
mod order;
mod paint;
mod selection;
mod table;
mod typing;
mod write;

use std::sync::Arc;

use egui::{Frame, Ui};

use super::command::Commands;
use super::context::ViewContext;
use super::theme::{GAP, SECTION_GAP};
use super::widgets;
use crate::project::{Id, Key, Place, Project};
use order::Sort;
use selection::{CellPosition, Selection};
pub use table::Subject;
use table::{Content, Table};
use write::Block;

/// The state of each sheet that has been shown.
#[derive(Default)]
pub struct Sheets {
    sheets: Vec<Sheet>,
    wanted: Option<Place>,
}

impl Sheets {
    /// Selects the row or the cell at `place`, when its sheet is next shown.
    pub fn reveal(&mut self, place: &Place) {
        let is_in_row = place.is_within(&Subject::Constants.place()) && place.keys().len() > 1;
        self.wanted = is_in_row.then(|| place.clone());
    }

    /// Fills `ui` with a sheet, which scrolls by itself.
    pub fn show(&mut self, ui: &mut Ui, cx: &ViewContext, subject: Subject, out: &mut Commands) {
        let known = self.sheets.iter().position(|sheet| sheet.table.subject == subject);
        let index = known.unwrap_or_else(|| {
            self.sheets.push(Sheet::new(subject, cx.project));
            self.sheets.len() - 1
        });
        let sheet = &mut self.sheets[index];
        if let Some(place) = self.wanted.take() {
            sheet.wanted = Some(place);
        }
        let frame = Frame::new().inner_margin(SECTION_GAP);
        ui.push_id(subject, |ui| frame.show(ui, |ui| sheet.show(ui, cx, out)));
    }
}

struct Sheet {
    table: Arc<Table>,
    /// The rows that are shown. An edit leaves them as they are, so that a row never jumps away.
    rows: Vec<Id>,
    widths: Vec<f32>,
    filter: String,
    sort: Option<Sort>,
    selection: Selection,
    /// What is typed in the box for one change to many cells.
    change: String,
    typing: Option<typing::Mode>,
    /// A row or a cell to select on the next frame.
    wanted: Option<Place>,
    /// Arranging can drop rows, so a click in the grid leaves it to the next frame.
    must_arrange: bool,
    must_scroll: bool,
}

impl Sheet {
    fn new(subject: Subject, project: &Project) -> Self {
        let table = Table::new(subject, project, &[]);
        let column = table.columns.iter().position(|column| column.content == Content::Formula);
        Self {
            rows: table.ids.clone(),
            widths: Vec::new(),
            table: Arc::new(table),
            filter: String::new(),
            sort: None,
            selection: Selection::at(CellPosition { row: 0, column: column.unwrap_or(0) }),
            change: String::new(),
            typing: None,
            wanted: None,
            must_arrange: false,
            must_scroll: false,
        }
    }

    fn show(&mut self, ui: &mut Ui, cx: &ViewContext, out: &mut Commands) {
        self.catch_up(cx.project);
        if std::mem::take(&mut self.must_arrange) {
            self.arrange();
        }
        // A prompt that has just closed keeps the focus from the grid for one frame more.
        let is_covered = ui.memory(|memory| memory.top_modal_layer().is_some());
        if let Some(place) = self.wanted.take_if(|_| !is_covered) {
            self.select(ui, &place);
        }
        self.title_bar(ui, out);
        let noun = self.table.subject.kind().noun();
        if self.table.ids.is_empty() {
            let advice = format!("Choose “Add {noun}” to make the first.");
            return widgets::empty_state(ui, &format!("No {noun}s yet"), &advice);
        }
        if self.rows.is_empty() {
            return widgets::empty_state(ui, "Nothing matches", "Change or clear the filter.");
        }
        ui.add_space(GAP);
        self.formula_bar(ui, cx, out);
        ui.add_space(GAP / 2.0);
        self.grid(ui, cx, out);
    }

    fn grid_id(&self) -> egui::Id {
        egui::Id::unique(("sheet", self.table.subject))
    }

    fn take_focus(&self, ui: &Ui) {
        ui.memory_mut(|memory| memory.request_focus(self.grid_id()));
        ui.ctx().request_repaint();
    }

    fn last(&self) -> CellPosition {
        CellPosition {
            row: self.rows.len().saturating_sub(1),
            column: self.table.columns.len() - 1,
        }
    }

    fn active_id(&self) -> &Id {
        &self.rows[self.selection.active.row]
    }

    fn block(&self) -> Block {
        let rows = self.rows[self.selection.rows()].to_vec();
        Block { table: self.table.clone(), rows, columns: self.selection.columns() }
    }

    fn catch_up(&mut self, project: &Project) {
        if self.table.project == *project {
            return;
        }
        let table = Arc::new(Table::new(self.table.subject, project, &self.table.columns));
        let old = std::mem::replace(&mut self.table, table);
        let column_now = |column: usize| {
            self.table.columns.iter().position(|it| it.path == old.columns[column].path)
        };
        self.sort =
            self.sort.and_then(|sort| Some(Sort { column: column_now(sort.column)?, ..sort }));
        if old.ids != self.table.ids || old.columns.len() != self.table.columns.len() {
            self.widths.clear();
            self.arrange();
        }
    }

    /// Filters and sorts afresh. The active row stays active if it is still shown.
    fn arrange(&mut self) {
        let CellPosition { row, column } = self.selection.active;
        let active = self.rows.get(row).cloned();
        self.rows = order::rows(&self.table, &self.filter, self.sort);
        let row = self.rows.iter().position(|id| Some(id) == active.as_ref()).unwrap_or(row);
        self.selection = Selection::at(CellPosition { row, column });
        self.selection.keep_within(self.last());
    }

    fn select(&mut self, ui: &Ui, place: &Place) {
        let Some(Key::Name(id)) = place.keys().get(1) else { return };
        if !place.is_within(&self.table.subject.place()) || !self.table.has(id) {
            return;
        }
        if !self.rows.contains(id) {
            self.filter.clear();
            self.arrange();
        }
        let columns = || 0..self.table.columns.len();
        let column = (columns()
            .skip(1)
            .find(|column| self.table.cell(id, *column).place == *place))
        .or_else(|| columns().find(|it| self.table.columns[*it].content == Content::Formula));
        let row = self.rows.iter().position(|shown| shown == id).unwrap_or(0);
        self.selection = Selection::at(CellPosition { row, column: column.unwrap_or(0) });
        self.must_scroll = true;
        self.take_focus(ui);
    }
}
