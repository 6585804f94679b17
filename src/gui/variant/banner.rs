//! Says which variant is in view and where an edit goes, or why the variant can't be shown.

use egui::{Align, Button, Label, Layout, Sense, Ui, UiBuilder, vec2};

use crate::gui::command::{Command, Commands};
use crate::gui::theme::{self, CONTROL_HEIGHT, GAP, PANEL_MARGIN, SECTION_GAP, Text};
use crate::gui::widgets::{self, Icon, format};
use crate::project::{Id, Place, Problem};

/// What the view under the banner is about.
#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    /// The project with the picked variant set.
    InView,
    /// The project as it is written, with all its variants.
    Written,
}

/// The strip under the tabs.
pub fn show(ui: &mut Ui, (id, name): (&Id, &str), scope: Scope, out: &mut Commands) {
    let colors = theme::colors(ui);
    let top = ui.cursor().top() - ui.spacing().item_spacing.y;
    let size = vec2(ui.available_width(), CONTROL_HEIGHT + GAP - ui.spacing().item_spacing.y);
    let rect = ui.allocate_exact_size(size, Sense::hover()).0.with_min_y(top);
    ui.painter().rect_filled(rect, 0, colors.variant.gamma_multiply(0.13));
    let inside = rect.shrink2(vec2(PANEL_MARGIN.into(), 0.0)).with_min_x(rect.left() + SECTION_GAP);
    let strip = UiBuilder::new().max_rect(inside).layout(Layout::right_to_left(Align::Center));
    let ui = &mut ui.new_child(strip);
    if widgets::icon_button(ui, Icon::Close, "Show the project with no variant").clicked() {
        out.push(Command::PickVariant(None));
    }
    if ui.add(Button::new("Its changes").frame_when_inactive(false)).clicked() {
        out.push(Command::Reveal(Place::of(["variants", id])));
    }
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        let title = ui.add(Label::new(Text::Heading.of(name).color(colors.variant)).truncate());
        widgets::describe(title, "Variant in view", name.into());
        let words = match scope {
            Scope::InView => "Every figure is this variant's, and numbers that you edit go to it.",
            Scope::Written => "is picked. This page is about the project with all its variants.",
        };
        ui.add(Label::new(Text::Caption.of(words).color(colors.text)).truncate());
    });
}

/// Stands in for a view while the picked variant can't be applied.
pub fn broken(ui: &mut Ui, name: &str, problem: &Problem, out: &mut Commands) {
    let title = format!("{name} can't be applied");
    widgets::empty_state(ui, &title, &format::sentence(&problem.message.replace('`', "")));
    if ui.vertical_centered(|ui| widgets::primary_button(ui, "Go to the problem")).inner.clicked() {
        out.push(Command::Reveal(problem.place.clone()));
    }
}
