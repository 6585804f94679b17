//! Fields that stand by themselves, under a caption.

use egui::Ui;

use super::{Field, captioned, format};
use crate::gui::command::Commands;
use crate::gui::context::ViewContext;
use crate::project::model::Formula;
use crate::project::{Id, Place};

/// A width that shows most of a formula. It comes in whole columns, so that rows of fields line up.
pub fn width_for(formula: &Formula) -> f32 {
    const COLUMN: f32 = 96.0;
    let columns = (formula.text.chars().count() + 1).div_ceil(12).min(4) as f32;
    columns * COLUMN - crate::gui::theme::GAP
}

/// One of an actor's stats. Editing one that it inherits gives it a value of its own.
pub fn stat_field(
    ui: &mut Ui,
    cx: &ViewContext,
    actor: &str,
    (stat, formula): (&Id, &Formula),
    out: &mut Commands,
) {
    let words = cx.model.split_stat(stat).map(|(stat, member)| format!("{member} {stat}"));
    captioned(ui, &format::name("", words.as_deref().unwrap_or(stat)), width_for(formula), |ui| {
        let field = Field::new(format!("{} {stat}", cx.actor_name(actor)), formula);
        field.written_to(Place::of(["actors", actor, "stats", stat])).show(ui, cx, out);
    });
}
