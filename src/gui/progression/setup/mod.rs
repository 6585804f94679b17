//! The form that sets a progression up, and stays beside its plots.
//!
//! It keeps nothing of its own. Each field is read from the project, whoever wrote that.

mod edits;
mod growth;
mod roster;
mod sheet;

use egui::{Frame, Margin, Panel, ScrollArea, Ui};

pub(super) use edits::curve_for_hp;

use crate::gui::command::{Command, Commands};
use crate::gui::context::ViewContext;
use crate::gui::files::{Destination, FileCommand};
use crate::gui::theme::{self, PANEL_MARGIN, Text};
use crate::gui::{fresh, units, widgets};
use crate::project::{Edit, Id, Place};

#[derive(Default)]
pub(super) struct Form {
    sheet: Option<sheet::Sheet>,
    /// The shape that was last picked. A short or a flat curve fits several.
    growth: Option<growth::Growth>,
}

impl Form {
    pub fn show(&mut self, ui: &mut Ui, cx: &ViewContext, plotted: &[Id], out: &mut Commands) {
        let Some(sheet) = self
            .sheet
            .take()
            .filter(|it| it.project == *cx.project)
            .or_else(|| sheet::Sheet::of(cx))
        else {
            return;
        };
        let panel = Panel::left("set-up").frame(Frame::new().fill(theme::colors(ui).panel));
        panel.resizable(false).exact_size(244.0).show(ui, |ui| {
            widgets::header(ui, |ui| _ = ui.label(Text::Heading.of("Set up")));
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                Frame::new().inner_margin(Margin::symmetric(PANEL_MARGIN, 8)).show(ui, |ui| {
                    ui.spacing_mut().item_spacing.y = 4.0;
                    sheet.show(ui, cx, &mut self.growth, plotted, out);
                });
            });
        });
        self.sheet = Some(sheet);
    }
}

/// What a project with no progression shows.
pub(super) fn show_invitation(ui: &mut Ui, cx: &ViewContext, out: &mut Commands) {
    let edits = first_progression(cx);
    let advice = if edits.is_some() {
        "A progression shows how many hits each unit needs, in each arena and at each merge level. \
         It starts with your party's attacks against your first enemy."
    } else {
        "First add an encounter with a party and an enemy, or start a new game from a form."
    };
    widgets::empty_state(ui, "This project has no progression", advice);
    ui.vertical_centered(|ui| match edits {
        Some(edits) if widgets::primary_button(ui, "Set up a progression").clicked() => {
            out.push(Command::Edits(edits))
        }
        None if ui.button("New merge game").clicked() => {
            out.push(FileCommand::Leave(Destination::NewMergeGame).into())
        }
        Some(_) | None => {}
    });
}

/// The edits that give the project an enemy to measure against, and units if it has none.
fn first_progression(cx: &ViewContext) -> Option<Vec<Edit>> {
    let (model, enemies) = (cx.model, cx.enemies());
    let enemy = model.actors.keys().find(|id| enemies.contains(id))?;
    let mut edits = vec![Edit::Set {
        place: Place::of(["progression", "enemies", enemy]),
        node: fresh::record([]),
    }];
    if units::all(model).next().is_none() {
        let party = model.encounters.values().flat_map(|encounter| &encounter.party.members);
        let party: indexmap::IndexSet<_> = party.map(|slot| &slot.actor.id).collect();
        edits.extend(party.into_iter().filter_map(|id| units::measuring(cx.project, id)));
    }
    Some(edits)
}
