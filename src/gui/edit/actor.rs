//! An actor's page: its stats, how it chooses its moves, and all the rest.

use egui::{Align, Layout, Popup, Rect, Ui, UiBuilder, Vec2, vec2};

use crate::gui::behaviour::{self, BehaviourView};
use crate::gui::command::Commands;
use crate::gui::context::ViewContext;
use crate::gui::form;
use crate::gui::theme::CONTROL_HEIGHT;
use crate::gui::widgets::{self, spotlight};
use crate::project::{Id, Kind, Place};

pub fn show(ui: &mut Ui, cx: &ViewContext, id: &Id, view: &mut BehaviourView, out: &mut Commands) {
    let place = &cx.model.actors[id].place;
    let aside = super::entry::aside(Kind::Actor, id);
    widgets::title(ui, &cx.actor_name(id), &aside, cx.live.description(place));
    stats(ui, cx, id, &place.child("stats"), out);
    behaviour::show(ui, cx, id, view, out);
    widgets::section(ui, "Hooks and phases");
    form::show(ui, cx, &place.child("hooks"), out);
    widgets::section(ui, "Details");
    form::fields(ui, cx, place, &["stats", "hooks", "portrait"], out);
    widgets::section(ui, "Portrait");
    widgets::portrait::chooser(ui, cx, id, out);
}

/// Its own stats and those that it inherits, side by side.
fn stats(ui: &mut Ui, cx: &ViewContext, id: &Id, own: &Place, out: &mut Commands) {
    widgets::section_with(ui, "Stats", |ui| form::add_member(ui, cx, own, out));
    let shown = ui.horizontal_wrapped(|ui| {
        for (stat, formula) in cx.stats(id) {
            widgets::stat_field(ui, cx, id, (stat, formula), out);
            // The cursor is now just past the field, on its row.
            let right = ui.cursor().left() - ui.spacing().item_spacing.x;
            let corner = egui::pos2(right - CONTROL_HEIGHT, ui.cursor().top() - 4.0);
            let place = own.child(stat);
            if formula.place == place {
                menu(ui, cx, &place, Rect::from_min_size(corner, Vec2::splat(CONTROL_HEIGHT)), out);
            }
        }
    });
    spotlight::mark(ui, own, shown.response.rect.expand2(vec2(0.0, 2.0)));
}

fn menu(ui: &mut Ui, cx: &ViewContext, stat: &Place, rect: Rect, out: &mut Commands) {
    let cell = UiBuilder::new().id_salt(stat).max_rect(rect).layout(Layout::top_down(Align::Min));
    let name = format!("More for {}", form::control_name(cx.project, stat));
    Popup::menu(&form::more_button(&mut ui.new_child(cell), &name))
        .show(|ui| form::arrange(ui, cx.project, stat, |_| true, out));
}
