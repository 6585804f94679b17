//! The Edit tab: one page for whatever is picked in the outline.

mod actor;
mod create;
mod curve;
mod entry;
mod kinds;
pub mod page;
mod section;

use egui::Ui;

pub use create::Newcomer;
pub use curve::{Reshaper, curve_points};
pub use page::Page;

use super::behaviour::BehaviourView;
use super::command::Commands;
use super::context::ViewContext;
use super::sheet::{Sheets, Subject};
use super::widgets;
use crate::project::model::Model;
use crate::project::{Kind, Place};

pub struct EditView {
    pub page: Page,
    /// The place that was last asked for, until it has been looked for.
    wanted: Option<Place>,
    pub behaviour: BehaviourView,
    sheets: Sheets,
}

impl EditView {
    /// Starts on the first enemy of the first encounter, which is what most projects are about.
    pub fn new(model: &Model) -> Self {
        let enemy =
            model.encounters.values().find_map(|encounter| encounter.enemies.members.first());
        let actor = enemy.map(|slot| &slot.actor.id).or(model.actors.keys().next());
        Self {
            page: actor.map_or(Page::Settings, |id| Page::Entry(Kind::Actor, id.clone())),
            wanted: None,
            behaviour: BehaviourView::default(),
            sheets: Sheets::default(),
        }
    }

    /// Shows the page that holds `place`, and points that out.
    pub fn turn_to(&mut self, place: &Place) {
        (self.page, self.wanted) = (Page::holding(place), Some(place.clone()));
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &ViewContext, out: &mut Commands) {
        self.behaviour.stand_in = None;
        if let Some(place) = self.wanted.take() {
            self.sheets.reveal(&place);
            widgets::spotlight::aim(
                ui.ctx(),
                Some(place).filter(|place| *place != self.page.place()),
            );
        }
        if let Some(subject) = Subject::ALL.into_iter().find(|it| it.place() == self.page.place()) {
            return self.sheets.show(ui, cx, subject, out);
        }
        widgets::page(ui, self.page.clone(), |ui| {
            self.show_page(ui, cx, out);
            widgets::spotlight::shine(ui);
        });
    }

    fn show_page(&mut self, ui: &mut Ui, cx: &ViewContext, out: &mut Commands) {
        let place = self.page.place();
        if matches!(self.page, Page::Entry(..)) {
            if cx.project.get(&place).is_none() {
                let title = format!("There is no {place}");
                return widgets::empty_state(ui, &title, "Pick something in the outline.");
            }
            entry::actions(ui, cx, &place, out);
        }
        match &self.page {
            Page::Settings => section::settings(ui, cx, out),
            Page::Progression => section::progression(ui, cx, out),
            Page::Section(kind) => section::show(ui, cx, *kind, &place, out),
            Page::Entry(Kind::Actor, id) => actor::show(ui, cx, id, &mut self.behaviour, out),
            Page::Entry(Kind::Curve, id) => curve::show(ui, cx, id, out),
            Page::Entry(kind, id) => {
                entry::show(ui, cx, (*kind, id, &place), &mut self.behaviour, out)
            }
        }
    }
}
