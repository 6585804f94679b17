//! The page of constants.

use egui::{Label, Ui};

use crate::gui::command::Commands;
use crate::gui::context::ViewContext;
use crate::gui::theme::Text;
use crate::gui::widgets::{self, Column, Field, Table};

pub fn show(ui: &mut Ui, cx: &ViewContext, out: &mut Commands) {
    if cx.model.constants.is_empty() {
        return widgets::empty_state(
            ui,
            "No constants",
            "Add some under `constants` in the project's file.",
        );
    }
    widgets::title(ui, "Constants", "", "Named numbers that any formula can read.");
    let table = Table::new(
        ui,
        &[
            Column::text("Name", 1.0),
            Column::figure("Value", 120.0),
            Column::text("Description", 2.4),
        ],
    );
    for (id, constant) in cx.model.constants.iter() {
        let mut row = table.row(ui);
        row.cell(|ui| drop(ui.add(Label::new(&**id).truncate())));
        row.cell(|ui| Field::new(&**id, &constant.value).show(ui, cx, out));
        row.cell(|ui| {
            drop(ui.add(
                Label::new(Text::Body.of(cx.live.description(&constant.place)).weak()).truncate(),
            ))
        });
    }
}
