//! The page of one entry, for the kinds that need nothing but forms.

use egui::{Align, Layout, Popup, Ui, UiBuilder};

use crate::gui::command::{Command, Commands};
use crate::gui::context::ViewContext;
use crate::gui::form;
use crate::gui::theme::{CONTROL_HEIGHT, GAP};
use crate::gui::widgets::{self, Icon};
use crate::project::{Kind, Place};

/// What can be done to the entry as a whole. It stands at the far end of the title that follows.
pub fn actions(ui: &mut Ui, cx: &ViewContext, place: &Place, out: &mut Commands) {
    let room = ui.available_rect_before_wrap();
    let strip = UiBuilder::new().max_rect(room.with_max_y(room.top() + CONTROL_HEIGHT));
    let mut ui = ui.new_child(strip.layout(Layout::right_to_left(Align::Center)));
    ui.spacing_mut().item_spacing.x = 2.0;
    Popup::menu(&widgets::icon_button(&mut ui, Icon::More, "Actions")).show(|ui| {
        form::arrange(ui, cx.project, place, |_| true, out);
    });
    let link = |text| egui::Button::new(text).frame_when_inactive(false);
    if ui.add(link("Where used")).clicked() {
        out.push(Command::ShowUses(place.clone()));
    }
}

pub fn show(
    ui: &mut Ui,
    cx: &ViewContext,
    kind: Kind,
    id: &str,
    place: &Place,
    out: &mut Commands,
) {
    let name = form::label(cx.project, kind, id);
    widgets::title(ui, &name, if name == id { "" } else { id }, cx.live.description(place));
    ui.add_space(GAP);
    let mut part = |ui: &mut Ui, title: &str, field: &str| {
        widgets::section(ui, title);
        form::fields(ui, cx, &place.child(field), &[], out);
    };
    match kind {
        Kind::Encounter => {
            part(ui, "Party", "party");
            part(ui, "Enemies", "enemies");
            widgets::section(ui, "Details");
            form::fields(ui, cx, place, &["party", "enemies"], out);
        }
        Kind::Set => {
            form::fields(ui, cx, place, &["bonus"], out);
            widgets::section(ui, "Bonus");
            form::fields(ui, cx, &place.child("bonus"), &[], out);
        }
        Kind::Table | Kind::Brain | Kind::Routine => form::show(ui, cx, place, out),
        _ => form::fields(ui, cx, place, &[], out),
    }
    widgets::constants_read_by(ui, cx, place, out);
}
