//! A curve's page.

use egui::Ui;

use crate::gui::command::Commands;
use crate::gui::context::ViewContext;
use crate::gui::widgets::{self, Field, format};
use crate::project::Id;
use crate::project::model::CurveShape;

pub fn show(ui: &mut Ui, cx: &ViewContext, id: &Id, out: &mut Commands) {
    let curve = &cx.model.curves[id];
    widgets::title(ui, &format::name("", id), id, cx.live.description(&curve.place));
    widgets::section_with(ui, "Value by level", |ui| widgets::curve_legend(ui, id, curve));
    widgets::curve_plot(ui, cx, id, "Level", 340.0, out);

    widgets::section(ui, "Values");
    ui.horizontal_wrapped(|ui| {
        for (level, value) in widgets::curve_points(curve) {
            widgets::captioned(ui, &format!("Level {level}"), 64.0, |ui| {
                Field::new(format!("{id} at level {level}"), value).show(ui, cx, out);
            });
        }
    });
    let mut formulas = Vec::new();
    if let CurveShape::Formula { formula, levels } = &curve.shape {
        formulas = vec![("Formula", formula), ("Levels", levels)];
    }
    formulas.extend(curve.reference.as_ref().map(|reference| ("Reference", reference)));
    for (caption, formula) in formulas {
        widgets::captioned(ui, caption, widgets::width_for(formula), |ui| {
            Field::new(format!("{id} {}", caption.to_lowercase()), formula).show(ui, cx, out);
        });
    }
}
