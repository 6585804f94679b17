//! Tables whose columns line up, from row to row and from table to table.

use egui::{Align, Label, Layout, Rect, Sense, Ui, UiBuilder, vec2};

use crate::gui::theme::{self, GAP, ROW_HEIGHT, Text};

/// A column's title, width and alignment.
#[derive(Clone, Copy)]
pub struct Column<'a> {
    title: &'a str,
    help: &'a str,
    width: Width,
}

#[derive(Clone, Copy)]
enum Width {
    Points(f32),
    Share(f32),
}

impl<'a> Column<'a> {
    /// A left-aligned column that takes a share of the width that the figures leave.
    pub const fn text(title: &'a str, share: f32) -> Self {
        Self { title, help: "", width: Width::Share(share) }
    }

    /// A right-aligned column of a fixed width.
    pub const fn figure(title: &'a str, width: f32) -> Self {
        Self { title, help: "", width: Width::Points(width) }
    }

    /// What its title says under the pointer.
    pub const fn help(self, help: &'a str) -> Self {
        Self { help, ..self }
    }
}

/// A table whose titles have been drawn, and to which rows can be added.
pub struct Table {
    cells: Vec<(f32, Layout)>,
}

impl Table {
    /// Shares out the available width, and draws the titles.
    pub fn new(ui: &mut Ui, columns: &[Column]) -> Self {
        let (mut spare, mut shares) = (ui.available_width() + GAP, 0.0);
        for column in columns {
            spare -= GAP;
            match column.width {
                Width::Points(points) => spare -= points,
                Width::Share(share) => shares += share,
            }
        }
        let cells = columns.iter().map(|column| match column.width {
            Width::Points(points) => (points, Layout::right_to_left(Align::Center)),
            Width::Share(share) => {
                ((spare.max(0.0) * share / shares).floor(), Layout::left_to_right(Align::Center))
            }
        });
        let table = Self { cells: cells.collect() };
        let mut row = table.row(ui);
        for column in columns {
            row.cell(|ui| {
                let title = ui.add(Label::new(Text::Caption.of(column.title)).truncate());
                if !column.help.is_empty() {
                    title.on_hover_text(column.help);
                }
            });
        }
        table
    }

    /// Adds a row, whose cells are then filled from the left.
    pub fn row<'a>(&'a self, ui: &'a mut Ui) -> Row<'a> {
        let gap = std::mem::take(&mut ui.spacing_mut().item_spacing.y);
        let (rect, _) =
            ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::hover());
        ui.spacing_mut().item_spacing.y = gap;
        ui.painter().hline(rect.x_range(), rect.bottom() - 0.5, (1.0, theme::colors(ui).line));
        Row { ui, rest: rect, cells: self.cells.iter() }
    }
}

/// The cells of a row that are still to be filled.
pub struct Row<'a> {
    ui: &'a mut Ui,
    rest: Rect,
    cells: std::slice::Iter<'a, (f32, Layout)>,
}

impl Row<'_> {
    /// Fills the next cell.
    pub fn cell(&mut self, contents: impl FnOnce(&mut Ui)) {
        let Some(&(width, layout)) = self.cells.next() else { return };
        let rect = self.rest.with_max_x(self.rest.left() + width);
        self.rest.min.x += width + GAP;
        contents(&mut self.ui.new_child(UiBuilder::new().max_rect(rect).layout(layout)));
    }
}
