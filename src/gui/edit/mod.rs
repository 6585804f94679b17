//! The Edit tab: one page for whatever is picked in the outline.

mod actor;
mod curve;
pub mod moves;

use egui::Ui;

use super::behaviour::{BehaviourView, Reach};
use super::command::Commands;
use super::context::ViewContext;
use super::sheet::{Sheets, Subject};
use super::widgets;
use crate::project::model::Model;
use crate::project::{Id, Key, Place};

/// What the Edit tab can show.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Page {
    Actor(Id),
    Move(Id),
    Curve(Id),
    Actors,
    Moves,
    Constants,
}

impl Page {
    /// The page on which `place` is edited, if there is one.
    pub fn holding(place: &Place, model: &Model) -> Option<Self> {
        let name = |index| match place.keys().get(index) {
            Some(Key::Name(name)) => Some(name.clone()),
            _ => None,
        };
        match (&*name(0)?, name(1)) {
            ("actors", Some(id)) => Some(Self::Actor(id)),
            ("moves", Some(id)) => Some(Self::Move(id)),
            ("curves", Some(id)) => Some(Self::Curve(id)),
            ("actors", None) => Some(Self::Actors),
            ("moves", None) => Some(Self::Moves),
            ("constants", _) => Some(Self::Constants),
            ("tables", Some(id)) => {
                let draws_from_it = |actor: &&Id| Reach::of(model, actor).tables.contains_key(&id);
                model.actors.keys().find(draws_from_it).cloned().map(Self::Actor)
            }
            _ => None,
        }
    }

    pub fn place(&self) -> Place {
        match self {
            Self::Actor(id) => Place::of(["actors", id]),
            Self::Move(id) => Place::of(["moves", id]),
            Self::Curve(id) => Place::of(["curves", id]),
            Self::Actors => Place::of(["actors"]),
            Self::Moves => Place::of(["moves"]),
            Self::Constants => Place::of(["constants"]),
        }
    }
}

pub struct EditView {
    pub page: Page,
    /// The place that was last asked for, until it has been looked for.
    wanted: Option<Place>,
    behaviour: BehaviourView,
    sheets: Sheets,
}

impl EditView {
    /// Starts on the first enemy of the first encounter, which is what most projects are about.
    pub fn new(model: &Model) -> Self {
        let enemy =
            model.encounters.values().find_map(|encounter| encounter.enemies.members.first());
        let actor = enemy.map(|slot| &slot.actor.id).or(model.actors.keys().next());
        Self {
            page: actor.cloned().map_or(Page::Constants, Page::Actor),
            wanted: None,
            behaviour: BehaviourView::default(),
            sheets: Sheets::default(),
        }
    }

    /// Shows `page`, and points out `place` on it.
    pub fn turn_to(&mut self, page: Page, place: &Place) {
        (self.page, self.wanted) = (page, Some(place.clone()));
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &ViewContext, out: &mut Commands) {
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
        let model = cx.model;
        match &self.page {
            Page::Actor(id) if model.actors.contains_key(id) => {
                actor::show(ui, cx, id, &mut self.behaviour, out)
            }
            Page::Move(id) if model.moves.contains_key(id) => moves::show_one(ui, cx, id, out),
            Page::Curve(id) if model.curves.contains_key(id) => curve::show(ui, cx, id, out),
            page => widgets::empty_state(
                ui,
                &format!("There is no {}", page.place()),
                "Pick something in the outline.",
            ),
        }
    }
}
