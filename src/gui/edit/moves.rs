//! A move's page, and its cells in a table.

use egui::{Label, Sense, Ui};

use crate::gui::command::{Command, Commands};
use crate::gui::context::ViewContext;
use crate::gui::theme;
use crate::gui::widgets::{self, Column, Field, Row, Table, format};
use crate::project::{Id, Place, Shape};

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

pub fn show_one(ui: &mut Ui, cx: &ViewContext, id: &Id, out: &mut Commands) {
    let (found, name) = (&cx.model.moves[id], cx.move_name(id));
    widgets::title(ui, &name, id, cx.live.description(&found.place));

    widgets::section(ui, "Numbers");
    let hits = found.damage.as_ref().map(|_| &found.hits);
    let own = [found.damage.as_ref(), hits, Some(&found.cooldown)];
    ui.horizontal_wrapped(|ui| {
        for (what, formula) in ["damage", "hits", "cooldown"].into_iter().zip(own) {
            let Some(formula) = formula else { continue };
            widgets::captioned(ui, &format::name("", what), widgets::width_for(formula), |ui| {
                Field::new(format!("{name} {what}"), formula).show(ui, cx, out);
            });
        }
    });

    widgets::constants_read_by(ui, cx, &found.place, out);

    let mut others = Vec::new();
    cx.project.walk(&mut |place, shape, node| {
        let is_shown = own.iter().flatten().any(|formula| formula.place == *place);
        if matches!(shape, Shape::Formula) && place.is_within(&found.place) && !is_shown {
            others.extend(node.as_text().map(|text| (place.clone(), text)));
        }
    });
    if others.is_empty() {
        return;
    }
    widgets::section(ui, "Conditions, costs and effects");
    let table = Table::new(ui, &[Column::text("Where", 1.0), Column::text("Value", 1.0)]);
    for (place, text) in others {
        let whereabouts = whereabouts(cx, &found.place, &place);
        let mut row = table.row(ui);
        row.cell(|ui| drop(ui.add(Label::new(&whereabouts).truncate())));
        row.cell(|ui| Field::at(format!("{name} {whereabouts}"), place, text).show(ui, cx, out));
    }
}

/// The way from `start` down to `place` in words, such as `On hit › Give burning › Duration`.
fn whereabouts(cx: &ViewContext, start: &Place, place: &Place) -> String {
    use crate::project::{Key, Node};
    let mut here = start.clone();
    let steps = place.keys()[start.keys().len()..].iter().map(|key| {
        here = here.child(key.clone());
        match (key, cx.project.get(&here)) {
            (Key::Name(name), _) => format::name("", name),
            (Key::Index(_), Some(node @ Node::Choice(case, _))) => {
                let subject = ["status", "stat", "actor", "name"]
                    .into_iter()
                    .find_map(|field| node.field(field)?.as_text());
                subject.map_or(case.to_string(), |subject| format!("{case} {subject}"))
            }
            (Key::Index(index), _) => (index + 1).to_string(),
        }
    });
    steps.collect::<Vec<_>>().join(" › ")
}
