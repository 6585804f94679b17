//! The numbers behind the plot, found through the formulas that read them.

use egui::Ui;

use super::measure;
use crate::gui::command::Commands;
use crate::gui::context::ViewContext;
use crate::gui::widgets::{self, Field, mentions};
use crate::project::Id;
use crate::project::model::Measure;

/// The stats that the unit's damage is worked out from, or that damage itself if it reads none.
pub fn unit_fields(ui: &mut Ui, cx: &ViewContext, unit: &Id, out: &mut Commands) {
    let damage = match measure(cx.model, unit) {
        Some(Measure::Hits { of }) => {
            cx.model.moves.get(&of.id).and_then(|found| found.damage.as_ref())
        }
        Some(Measure::Seconds { damage }) => Some(damage),
        Some(Measure::Support) => return,
        None => None,
    };
    // A move whose effects deal its damage has no formula of its own for it.
    let is_read = |stat: &str| damage.map_or(stat == "damage", |damage| mentions(damage, stat));
    let stats: Vec<_> = cx.stats(unit).into_iter().filter(|(stat, _)| is_read(stat)).collect();
    if let Some(damage) = damage.filter(|_| stats.is_empty()) {
        widgets::captioned(ui, "Damage", widgets::width_for(damage), |ui| {
            Field::new(format!("{} damage", cx.actor_name(unit)), damage).show(ui, cx, out);
        });
    }
    for stat in stats {
        widgets::stat_field(ui, cx, unit, stat, out);
    }
}

/// The curve that the enemy's HP follows, or its HP itself if it follows none.
pub fn enemy_hp(ui: &mut Ui, cx: &ViewContext, enemy: &Id, height: f32, out: &mut Commands) {
    let Some((stat, hp)) = cx.stats(enemy).into_iter().find(|(stat, _)| &***stat == "hp") else {
        return;
    };
    let title = format!("{} HP", cx.actor_name(enemy));
    if let Some(id) = cx.model.curves.keys().find(|id| mentions(hp, id)) {
        widgets::section_with(ui, &title, |ui| widgets::curve_legend(ui, cx, id, out));
        widgets::curve_plot(ui, cx, id, "Arena", height, out);
    } else {
        widgets::section(ui, &title);
        widgets::stat_field(ui, cx, enemy, (stat, hp), out);
    }
}
