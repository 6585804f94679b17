//! How often each actor uses each move.

use egui::{Align, Label, Layout, Ui, UiBuilder, vec2};

use crate::analysis::Summary;
use crate::gui::context::ViewContext;
use crate::gui::theme::{self, GAP, Text};
use crate::gui::widgets::{self, Icon, format};

const LINE_HEIGHT: f32 = 16.0;
const FIGURE_WIDTH: f32 = 44.0;

pub fn show(ui: &mut Ui, cx: &ViewContext, summary: &Summary) {
    let colors = theme::colors(ui);
    widgets::section_with(ui, "Moves used", |ui| drop(ui.label(Text::Caption.of("per battle"))));
    for (actor, count) in summary.stuck() {
        let text = format!(
            "{} had no move to choose in {}.",
            actor.name,
            format::counted(count, "action")
        );
        widgets::callout(ui, Icon::Warning, colors.warning, &text);
    }
    let enemies = cx.enemies();
    let mut all: Vec<_> = summary.move_uses().collect();
    all.sort_by_key(|uses| {
        let (actor, used) = (&uses.actor.id, &uses.used.id);
        (
            !enemies.contains(actor),
            cx.model.actors.get_index_of(actor),
            cx.model.moves.get_index_of(used),
        )
    });
    let most = all.iter().map(|uses| uses.total).max().unwrap_or(1);
    for of_one_actor in all.chunk_by(|a, b| a.actor == b.actor) {
        let actor = of_one_actor[0].actor;
        let color = if enemies.contains(&actor.id) { colors.enemies } else { colors.party };
        ui.label(Text::Caption.of(&*actor.name));
        for uses in of_one_actor {
            let (_, line) = ui.allocate_space(vec2(ui.available_width(), LINE_HEIGHT));
            let (left, right) = line.split_left_right_at_fraction(0.46);
            ui.new_child(UiBuilder::new().max_rect(left))
                .add(Label::new(&*uses.used.name).truncate());
            let (bar, figure) = right.split_left_right_at_x(right.right() - FIGURE_WIDTH);
            let from_the_right = Layout::right_to_left(Align::Center);
            let [mut bar, mut figure] = [bar, figure]
                .map(|rect| ui.new_child(UiBuilder::new().max_rect(rect).layout(from_the_right)));
            widgets::bar(
                &mut bar,
                right.width() - FIGURE_WIDTH - GAP,
                uses.total as f64 / most as f64,
                color,
            );
            let name = format!("{} uses {}", actor.name, uses.used.name);
            widgets::reading(&mut figure, &name, format::mean(summary.per_battle(uses.total)));
        }
        ui.add_space(GAP / 2.0);
    }
}
