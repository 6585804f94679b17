//! The pages that are about a whole section of the project.

use egui::Ui;

use super::create::Newcomer;
use super::page;
use crate::gui::command::{Command, Commands};
use crate::gui::context::ViewContext;
use crate::gui::names::section_title;
use crate::gui::theme::{GAP, Text};
use crate::gui::widgets::{self, ListItem};
use crate::gui::{form, fresh, recipes};
use crate::project::{Edit, Kind, Node, Place, Shape};

fn help(cx: &ViewContext, place: &Place) -> String {
    cx.project.field_at(place).map_or_else(String::new, |field| field.help.replace('`', ""))
}

pub fn settings(ui: &mut Ui, cx: &ViewContext, out: &mut Commands) {
    widgets::title(ui, "Settings", "", "");
    ui.add_space(GAP);
    let root = Place::root();
    let fields = cx.project.shape_at(&root).and_then(|shape| shape.form(None));
    let sections = (fields.into_iter().flat_map(|form| form.fields)).filter(|field| {
        matches!((field.shape)(), Shape::Map(..) | Shape::Record(_) | Shape::Count | Shape::Name(_))
    });
    form::fields(ui, cx, &root, &sections.map(|field| field.name).collect::<Vec<_>>(), out);
    widgets::section(ui, "Turns");
    form::fields(ui, cx, &Place::of(["turns"]), &[], out);
}

pub fn progression(ui: &mut Ui, cx: &ViewContext, out: &mut Commands) {
    let place = Place::of(["progression"]);
    if cx.model.progression.is_none() {
        widgets::empty_state(ui, "No progression grid", &help(cx, &place));
        if ui.vertical_centered(|ui| widgets::primary_button(ui, "Add a grid")).inner.clicked() {
            out.push(Command::Edit(Edit::Set { place, node: Node::Record(Default::default()) }));
        }
        return;
    }
    widgets::title(ui, "Progression grid", "", &help(cx, &place));
    ui.add_space(GAP);
    form::fields(ui, cx, &place, &["reference"], out);
    let reference = place.child("reference");
    widgets::section(ui, "Reference");
    ui.label(Text::Caption.of(help(cx, &reference)));
    let has_reference = cx.project.get(&reference).is_some();
    if has_reference {
        form::fields(ui, cx, &reference, &[], out);
    } else if form::add_button(ui, "Add a reference", "Add a reference").clicked()
        && let Some(shape) = cx.project.shape_at(&reference)
    {
        let node = fresh::node(cx.project, shape);
        out.push(Command::Edit(Edit::Set { place: reference.clone(), node }));
    }
    ui.add_space(GAP);
    ui.horizontal(|ui| {
        if has_reference && ui.button("Delete the reference").clicked() {
            out.push(Command::Edit(Edit::Remove { place: reference }));
        }
        if ui.button("Delete the grid").clicked() {
            out.push(Command::Edit(Edit::Remove { place }));
        }
    });
}

pub fn offer_accuracy(ui: &mut Ui, cx: &ViewContext, out: &mut Commands) {
    let (title, help) =
        ("Add accuracy", "Gives every move an accuracy, and has its hits miss by it");
    if cx.model.miss.is_none() && form::add_button(ui, title, title).on_hover_text(help).clicked() {
        out.push(Command::Edits(recipes::accuracy(cx.project)));
    }
}

/// The steps that most games have, and that this one lacks.
fn usual_steps(ui: &mut Ui, cx: &ViewContext, out: &mut Commands) {
    ui.add_space(GAP);
    if cx.model.miss.is_some() {
        let root = cx.project.shape_at(&Place::root()).and_then(|shape| shape.form(None));
        let others = root.into_iter().flat_map(|form| form.names()).filter(|it| *it != "miss");
        form::fields(ui, cx, &Place::root(), &Vec::from_iter(others), out);
    }
    ui.horizontal(|ui| {
        offer_accuracy(ui, cx, out);
        if cx.model.kinds.is_empty()
            && form::add_button(ui, "Add elements…", "Add elements…").clicked()
        {
            out.push(Command::Reveal(cx.model.kinds.place.clone()));
        }
    });
}

pub fn show(ui: &mut Ui, cx: &ViewContext, kind: Kind, place: &Place, out: &mut Commands) {
    let (title, new) = (section_title(kind), format!("New {}…", kind.noun()));
    if !page::has_pages(kind) {
        widgets::title(ui, &title, "", &help(cx, place));
        ui.add_space(GAP);
        form::show(ui, cx, place, out);
        if kind == Kind::Step {
            usual_steps(ui, cx, out);
        }
        return widgets::constants_read_by(ui, cx, place, out);
    }
    if kind == Kind::Family && cx.model.kinds.is_empty() {
        let advice = "Give each move an element, and fill in how much each actor takes from each.";
        widgets::empty_state(ui, "No elements yet", advice);
        return drop(ui.vertical_centered(|ui| super::kinds::invitation(ui, cx, out)));
    }
    if fresh::ids(cx.project, place).next().is_none() {
        widgets::empty_state(ui, &format!("No {} yet", title.to_lowercase()), &help(cx, place));
        let button = ui.vertical_centered(|ui| widgets::primary_button(ui, &new)).inner;
        return Newcomer::Entry(kind).prompt(&button, cx, out);
    }
    widgets::title(ui, &title, "", &help(cx, place));
    ui.add_space(GAP);
    for id in fresh::ids(cx.project, place) {
        let name = form::label(cx.project, kind, id);
        let row = ListItem::new(page::icon(kind), &name).detail(id).show(ui);
        row.context_menu(|ui| form::arrange(ui, cx.project, &place.child(id), |_| true, out));
        if row.clicked() {
            out.push(Command::Reveal(place.child(id)));
        }
    }
    ui.add_space(GAP);
    Newcomer::Entry(kind).prompt(&ui.button(new), cx, out);
}
