//! How an actor chooses its moves: its brain as a tree of sentences, with the odds of each rule in
//! a test state and its use over a run.

mod edits;
mod figures;
mod folds;
mod grid;
mod menu;
mod outline;
mod plot;
mod rows;
pub mod shared;
mod test_state;
mod words;

use std::collections::HashMap;

use egui::{Label, Ui};

use super::command::{Command, Commands};
use super::context::ViewContext;
use super::form;
use super::theme::{self, GAP, Text};
use super::widgets::{self, Icon};
use crate::analysis::weight_for_share;
use crate::formula::Number;
use crate::project::{Edit, Id, Key, Node, Place, Project};
use figures::{Figures, Known};
use outline::{Origin, Root};
use test_state::TestState;

#[derive(Default)]
pub struct BehaviourView {
    figures: Figures,
    /// By actor.
    test_states: HashMap<Id, TestState>,
    opened: rows::Opened,
    last_user: shared::LastUser,
    /// Whose odds are shown, while the page is a table's or a named brain's.
    pub stand_in: Option<Id>,
}

pub fn show(ui: &mut Ui, cx: &ViewContext, id: &Id, view: &mut BehaviourView, out: &mut Commands) {
    let Some(root) = Root::of(cx.model, id) else { return no_brain(ui, cx, id, out) };
    let test_state = view.test_states.entry(id.clone()).or_default();
    view.figures.refresh(cx, id, cx.live.encounter.as_ref(), test_state.changes());
    let figures = view.figures.of(id);

    heading(ui, cx, "Behaviour", &figures);
    ui.push_id("test state", |ui| test_state.show(ui, cx, id, figures.scene));
    ui.push_id("notes", |ui| {
        if let Some(why) = figures.why_no_odds(cx, id, Some(&root)) {
            widgets::callout(ui, Icon::Warning, theme::colors(ui).warning, &why);
        }
        if let Origin::Template(template) = root.origin {
            inherited(ui, cx, (id, template), &root, out);
        }
    });
    let lines = outline::lines(cx, &root.rule);
    rows::show(ui, cx, (id, &lines), &figures, &mut view.opened, out);
    let title = "A phase with its own table";
    let help =
        "From the first time that its condition holds, this table takes the place of the rest";
    if form::add_button(ui, title, title).on_hover_text(help).clicked() {
        out.push(Command::Edits(edits::new_phase(cx.project, id, &root.rule)));
    }
    plot::show(ui, cx, id, &figures, out);
    // The test state may have changed, and no further frame is sure to come.
    view.figures.refresh(cx, id, cx.live.encounter.as_ref(), test_state.changes());
}

fn heading(ui: &mut Ui, cx: &ViewContext, title: &str, figures: &Known) {
    widgets::section_with(ui, title, |ui| {
        if let Some(scene) = figures.scene {
            let encounter = cx.encounter_name(&scene.encounter);
            ui.add(Label::new(Text::Caption.of(format!("Figures from {encounter}"))).truncate());
        }
    });
}

fn no_brain(ui: &mut Ui, cx: &ViewContext, id: &Id, out: &mut Commands) {
    widgets::section(ui, "Behaviour");
    let name = cx.actor_name(id);
    let advice = if cx.model.actors[id].template {
        format!("{name} has no rules to pass on to those who are like it.")
    } else {
        format!("{name} has no way to choose a move yet, so it does nothing on its turn.")
    };
    ui.label(Text::Body.of(advice).weak());
    ui.add_space(GAP / 2.0);
    ui.horizontal(|ui| {
        if widgets::primary_button(ui, "Start with a weighted table").clicked() {
            out.push(Command::Edits(edits::start(cx.model, id)));
        }
        let help = "It uses the first move of a list that is available";
        if ui.button("Start with moves in order").on_hover_text(help).clicked() {
            let brain = Place::of(["actors", id, "brain"]);
            out.push(Command::Edit(edits::set(&brain, edits::list("First", Vec::new()))));
        }
    });
}

fn inherited(ui: &mut Ui, cx: &ViewContext, ids: (&Id, &Id), root: &Root, out: &mut Commands) {
    let (id, template) = ids;
    ui.horizontal_wrapped(|ui| {
        let template = cx.actor_name(template);
        ui.label(Text::Caption.of(format!(
            "These rules come from {template}. A change here reaches everyone who is like it."
        )));
        if ui.button("Give it its own rules").clicked() {
            let node = edits::node_of(cx.project, &root.rule);
            out.push(Command::Edit(Edit::Set { place: Place::of(["actors", id, "brain"]), node }));
        }
    });
}

impl BehaviourView {
    /// Turns a percentage that was typed into a weight into the weight that has that share, in
    /// the test state of the `actor` whose page is shown. Any other edit stays as it is.
    pub fn interpret(
        &self,
        project: &Project,
        actor: Option<&Id>,
        edit: Edit,
    ) -> Result<Edit, String> {
        let Edit::Set { place, node } = &edit else { return Ok(edit) };
        let [Key::Name(section), Key::Name(table), Key::Name(entry), Key::Name(field)] =
            place.keys()
        else {
            return Ok(edit);
        };
        let percentage = (node.as_text().and_then(|text| text.strip_suffix('%')))
            .and_then(|digits| digits.parse::<Number>().ok()?.over(&100.into()).ok());
        let Some(share) = percentage.filter(|_| (&**section, &**field) == ("tables", "weight"))
        else {
            return Ok(edit);
        };
        let actor = actor.or(self.stand_in.as_ref());
        let weight = (actor.map_or(Ok(None), |actor| self.figures.odds_for(project, actor)))
            .and_then(|odds| weight_for_share(project, odds, (table, entry), &share))
            .map_err(|cause| format!("The weight of {entry} wasn't changed: {cause}."))?;
        let text = match weight.decimal_places() {
            Some(places @ 0..=4) => weight.to_decimal(places),
            _ => weight.to_fraction(),
        };
        Ok(Edit::Set { place: place.clone(), node: Node::text(text) })
    }
}
