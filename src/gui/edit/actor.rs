//! An actor's page: its stats, and every move that it can choose.

use egui::Ui;

use crate::gui::behaviour::{self, BehaviourView};
use crate::gui::command::Commands;
use crate::gui::context::ViewContext;
use crate::gui::{form, widgets};
use crate::project::Id;

pub fn show(ui: &mut Ui, cx: &ViewContext, id: &Id, view: &mut BehaviourView, out: &mut Commands) {
    let (actor, name) = (&cx.model.actors[id], cx.actor_name(id));
    widgets::title(ui, &name, id, cx.live.description(&actor.place));

    let stats = cx.stats(id);
    if !stats.is_empty() {
        widgets::section(ui, "Stats");
        ui.horizontal_wrapped(|ui| {
            for stat in stats {
                widgets::stat_field(ui, cx, id, stat, out);
            }
        });
    }

    behaviour::show(ui, cx, id, view, out);
    widgets::section(ui, "Hooks and phases");
    form::show(ui, cx, &actor.place.child("hooks"), out);
    widgets::section(ui, "Details");
    form::fields(ui, cx, &actor.place, &["stats", "hooks"], out);
}
