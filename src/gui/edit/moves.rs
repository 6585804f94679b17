//! A move's cells in a table.

use egui::{Label, Sense, Ui};

use crate::gui::command::{Command, Commands};
use crate::gui::context::ViewContext;
use crate::gui::theme;
use crate::gui::widgets::{Column, Field, Row};
use crate::project::{Id, Place};

pub const COOLDOWN: Column =
    Column::figure("Cooldown", 60.0).help("How long it can't be chosen after it is used.");
pub const DAMAGE: Column =
    Column::figure("Damage", 88.0).help("The base of each hit, before the damage rule.");
pub const HITS: Column = Column::figure("Hits", 40.0).help("How many hits each target takes.");

/// A move's name, which leads to its page.
pub fn link(ui: &mut Ui, cx: &ViewContext, id: &Id, out: &mut Commands) {
    let place = Place::of(["moves", id]);
    let name = Label::new(cx.move_name(id)).truncate().sense(Sense::CLICK);
    let mut response = ui.add(name).on_hover_cursor(egui::CursorIcon::PointingHand);
    let description = cx.live.description(&place);
    if !description.is_empty() {
        response = response.on_hover_text(description);
    }
    if response.clicked() {
        out.push(Command::Reveal(place));
    }
}

/// Fills the cells under [`COOLDOWN`], [`DAMAGE`] and [`HITS`].
pub fn number_cells(row: &mut Row, cx: &ViewContext, id: &Id, out: &mut Commands) {
    let (found, name) = (cx.model.moves.get(id), cx.move_name(id));
    let damage = found.and_then(|found| found.damage.as_ref());
    let hits = damage.and(found).map(|found| &found.hits);
    for (what, formula) in
        [("cooldown", found.map(|found| &found.cooldown)), ("damage", damage), ("hits", hits)]
    {
        row.cell(|ui| match formula {
            Some(formula) => Field::new(format!("{name} {what}"), formula).show(ui, cx, out),
            None => {
                ui.add_space(7.0);
                ui.colored_label(theme::colors(ui).faint, "–");
            }
        });
    }
}
