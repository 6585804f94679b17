//! The page of one entry, for the kinds that need nothing but forms.

use egui::{Align, Layout, Popup, Ui, UiBuilder};

use crate::gui::behaviour::{BehaviourView, shared};
use crate::gui::command::{Command, Commands};
use crate::gui::context::ViewContext;
use crate::gui::form;
use crate::gui::theme::{CONTROL_HEIGHT, GAP, Text};
use crate::gui::widgets::{self, Icon, spotlight};
use crate::project::model::Formula;
use crate::project::{Id, Kind, Node, Place};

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

/// What follows a title. A table, a brain and an actor can share a name, so it says which this is.
pub fn aside(kind: Kind, id: &str) -> String {
    format!("{} · {id}", kind.noun())
}

/// What a target's kind of goal measures, which a word such as Cells doesn't say.
fn goal_help(cx: &ViewContext, target: &Place) -> Option<String> {
    let goal = target.child("goal");
    Some(cx.project.shape_at(&goal)?.form(cx.project.get(&goal))?.help.replace('`', ""))
}

/// A field for each value that any move has. Gives whether there are any.
fn values(ui: &mut Ui, cx: &ViewContext, id: &Id, out: &mut Commands) -> bool {
    let (model, own) = (cx.model, &cx.model.moves[id].values);
    let given = model.moves.values().flat_map(|it| it.values.keys());
    let all: indexmap::IndexSet<_> = model.move_values.keys().chain(given).collect();
    if all.is_empty() {
        return false;
    }
    ui.horizontal_wrapped(|ui| {
        for value in all {
            let unset = Formula { text: "0".into(), place: model.move_values.place.child(value) };
            let usual = model.move_values.get(value).map_or(&unset, |rule| &rule.default);
            let formula = own.get(value).unwrap_or(usual);
            let field = widgets::Field::new(format!("{} {value}", cx.move_name(id)), formula);
            widgets::captioned(
                ui,
                &widgets::format::name("", value),
                widgets::width_for(formula),
                |ui| {
                    field.written_to(own.place.child(value)).show(ui, cx, out);
                },
            );
        }
        widgets::captioned(ui, "", 110.0, |ui| form::add_member(ui, cx, &own.place, out));
    });
    ui.add_space(GAP);
    true
}

pub fn show(
    ui: &mut Ui,
    cx: &ViewContext,
    (kind, id, place): (Kind, &Id, &Place),
    view: &mut BehaviourView,
    out: &mut Commands,
) {
    let name = form::label(cx.project, kind, id);
    let about = match kind {
        Kind::Target => goal_help(cx, place).unwrap_or_default(),
        _ => cx.live.description(place).into(),
    };
    widgets::title(ui, &name, &aside(kind, id), &about);
    ui.add_space(GAP);
    let mut part = |ui: &mut Ui, title: &str, field: &str| {
        widgets::section(ui, title);
        if let Some(like) = cx.project.get(&place.child("like")).and_then(Node::as_text) {
            let like = cx.encounter_name(like);
            ui.label(Text::Caption.of(format!("What is left empty here comes from {like}.")));
        }
        form::fields(ui, cx, &place.child(field), &[], out);
    };
    match kind {
        Kind::Encounter => {
            part(ui, "Party", "party");
            let is_run = !cx.model.encounters[id].stages.is_empty();
            if !is_run || cx.project.get(&place.child("enemies")).is_some() {
                part(ui, "Enemies", "enemies");
            }
            widgets::section(ui, if is_run { "The run" } else { "Details" });
            form::fields(ui, cx, place, &["party", "enemies"], out);
        }
        Kind::Family => {
            super::kinds::show(ui, cx, id, out);
            widgets::section(ui, "Details");
            form::fields(ui, cx, place, &["members"], out);
        }
        Kind::Chart => {
            super::kinds::cells(ui, cx, id, &cx.model.charts[id], out);
            widgets::section(ui, "Details");
            form::fields(ui, cx, place, &["cells"], out);
        }
        Kind::Move => {
            let has_values = values(ui, cx, id, out);
            form::fields(ui, cx, place, if has_values { &["values"] } else { &[] }, out);
            super::section::offer_accuracy(ui, cx, out);
        }
        Kind::Set => {
            form::fields(ui, cx, place, &["bonus"], out);
            widgets::section(ui, "Bonus");
            form::fields(ui, cx, &place.child("bonus"), &[], out);
        }
        Kind::Table | Kind::Brain if shared::show(ui, cx, (kind, id, place), view, out) => {
            if spotlight::is_open(ui.ctx(), place) {
                widgets::section(ui, "Every field");
                form::show(ui, cx, place, out);
            } else if form::add_button(ui, "Show every field", "Show every field").clicked() {
                spotlight::open(ui.ctx(), place);
            }
            // The tree has its constants under its lines.
            return;
        }
        Kind::Variant => {
            form::fields(ui, cx, place, &[], out);
            ui.add_space(GAP);
            if cx.live.variant.as_ref() != Some(id) && ui.button("Show this variant").clicked() {
                out.push(Command::PickVariant(Some(id.clone())));
            }
            // This page has base values, and an edit of a constant would go to the picked variant.
            if cx.live.variant.is_some() {
                return;
            }
        }
        Kind::Table | Kind::Brain | Kind::Routine => form::show(ui, cx, place, out),
        _ => form::fields(ui, cx, place, &[], out),
    }
    widgets::constants_read_by(ui, cx, place, out);
}
