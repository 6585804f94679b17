//! What a project with no progression shows, and how it gets one.

use std::sync::Arc;

use egui::Ui;

use super::units;
use crate::gui::command::{Command, Commands};
use crate::gui::context::ViewContext;
use crate::gui::widgets;
use crate::project::model::Model;
use crate::project::resolve::Lineage;
use crate::project::{Edit, Id, Node, Place};

pub(super) fn show(ui: &mut Ui, cx: &ViewContext, out: &mut Commands) {
    let edits = first_progression(cx);
    let advice = if edits.is_some() {
        "A progression shows how many hits each unit needs, in each arena and at each merge level. \
         It starts with your party's attacks against your first enemy."
    } else if cx.enemies().is_empty() {
        "First add an encounter with a party and an enemy."
    } else {
        "No one in a party uses a move with its Damage filled in. Give someone such a move, or set \
         an actor's Measure to the move whose hits are to be counted."
    };
    widgets::empty_state(ui, "This project has no progression", advice);
    ui.vertical_centered(|ui| {
        if let Some(edits) = edits
            && widgets::primary_button(ui, "Set up a progression").clicked()
        {
            out.push(Command::Edits(edits));
        }
    });
}

/// The edits that give the project whichever it lacks of an enemy to measure against and of units.
fn first_progression(cx: &ViewContext) -> Option<Vec<Edit>> {
    let (model, mut edits) = (cx.model, Vec::new());
    if model.progression.as_ref().is_none_or(|grid| grid.enemies.is_empty()) {
        let enemies = cx.enemies();
        let enemy = model.actors.keys().find(|id| enemies.contains(id))?;
        let place = Place::of(["progression", "enemies", enemy]);
        edits.push(Edit::Set { place, node: Node::Record(Arc::default()) });
    }
    if units(model).next().is_some() {
        return Some(edits);
    }
    let party = model.encounters.values().flat_map(|encounter| &encounter.party.members);
    let party: indexmap::IndexSet<_> = party.map(|slot| &slot.actor.id).collect();
    let measures = party.into_iter().filter_map(|id| {
        let fields = [("of".into(), Node::text(attack_of(cx, id)?))].into();
        let node = Node::Choice("Hits", Arc::new(fields));
        Some(Edit::Set { place: Place::of(["actors", id, "measure"]), node })
    });
    let before = edits.len();
    edits.extend(measures);
    (edits.len() > before).then_some(edits)
}

/// The first move with damage that the actor's table or brain names.
fn attack_of(cx: &ViewContext, actor: &str) -> Option<Id> {
    let lineage = Lineage::of(cx.model, actor).ok()?;
    let places = lineage
        .members()
        .iter()
        .flat_map(|(id, _)| [Place::of(["actors", id, "brain"]), Place::of(["tables", id])]);
    places.filter_map(|place| cx.project.root().at(&place)).find_map(|node| attack_in(cx, node, 2))
}

/// `hops` bounds how many named brains and tables are followed, since they may name each other.
fn attack_in(cx: &ViewContext, node: &Node, hops: u8) -> Option<Id> {
    let is_attack =
        |model: &Model, id: &str| model.moves.get(id).is_some_and(|found| found.damage.is_some());
    let keys = node
        .entries()
        .filter(|_| matches!(node, Node::Map(_)))
        .into_iter()
        .flat_map(|map| map.keys());
    if let Some(id) = keys.map(|id| &**id).chain(node.as_text()).find(|id| is_attack(cx.model, id))
    {
        return Some(id.into());
    }
    let named = ["brains", "tables"].into_iter().filter(|_| hops > 0);
    let mut named =
        named.filter_map(|section| cx.project.root().field(section)?.field(node.as_text()?));
    (named.find_map(|node| attack_in(cx, node, hops - 1)))
        .or_else(|| node.children().find_map(|(_, child)| attack_in(cx, child, hops)))
}
