//! An open project, and the state of the views that need one. Opening another starts afresh.

use egui::Ui;

use super::balance::BalanceView;
use super::command::{Commands, Tab};
use super::context::ViewContext;
use super::edit::{EditView, Page};
use super::exchange::Exchange;
use super::files::Document;
use super::jobs::Jobs;
use super::live::Live;
use super::progression::ProgressionView;
use super::results::ResultsView;
use super::safety::{Drawer, EntryPrompt};
use super::shell::Outline;
use crate::project::{Edit, Id, Key, Kind, Place, Project};

pub struct Workspace {
    pub document: Document,
    pub live: Live,
    pub drawer: Option<Drawer>,
    pub prompt: Option<EntryPrompt>,
    outline: Outline,
    edit: EditView,
    progression: ProgressionView,
    balance: BalanceView,
    results: ResultsView,
    pub exchange: Exchange,
}

impl Workspace {
    pub fn new(document: Document) -> Self {
        Self {
            live: Live::new(document.project()),
            drawer: None,
            prompt: None,
            outline: Outline::default(),
            edit: EditView::new(document.project().model()),
            progression: ProgressionView::default(),
            balance: BalanceView::default(),
            results: ResultsView::default(),
            exchange: Exchange::default(),
            document,
        }
    }

    /// The tab that says most about the project at a glance.
    pub fn first_tab(&self) -> Tab {
        let progression = self.document.project().model().progression.as_ref();
        if progression.is_some_and(|grid| grid.reference.is_some()) {
            Tab::Progression
        } else {
            Tab::Edit
        }
    }

    /// Turns to `place`, and returns the tab that shows it. That is `current` if it can.
    pub fn reveal(&mut self, place: &Place, current: Tab) -> Tab {
        let model = self.document.project().model();
        self.edit.turn_to(place);
        let is_plotted = match &self.edit.page {
            Page::Entry(Kind::Actor, id) => {
                self.progression.pick(model, id) && place.keys().len() == 2
            }
            _ => false,
        };
        if is_plotted && current == Tab::Progression { current } else { Tab::Edit }
    }

    /// The entry whose page is open in the Edit tab.
    pub fn open_entry(&self) -> Option<Place> {
        let (project, place) = (self.document.project(), self.edit.page.place());
        (project.get(&place).is_some() && project.named_at(&place).is_some()).then_some(place)
    }

    /// Keeps the page and the live results on an entry whose id has changed since `before`, or
    /// moves them to the neighbour of one that is gone.
    pub fn follow_entries(&mut self, before: &Project) {
        let now = self.document.project();
        let page = self.edit.page.place();
        if let Some((map, id)) = page.parent().zip(successor(&page, before, now)) {
            self.edit.page = Page::holding(&map.child(&id));
        }
        if let Some(id) = &mut self.live.encounter
            && let Some(next) = successor(&Place::of(["encounters", id]), before, now)
        {
            *id = next;
        }
        if let Some(id) = &mut self.live.variant
            && now.model().variants.len() == before.model().variants.len()
            && let Some(next) = successor(&Place::of(["variants", id]), before, now)
        {
            *id = next;
        }
    }

    pub fn show_prompt(&mut self, ui: &Ui, jobs: &Jobs, out: &mut Commands) {
        self.prompt.take_if(|prompt| !prompt.show(ui, self.document.project(), jobs, out));
    }

    /// What an edit that was typed means on the page that is shown.
    pub fn interpret(&self, edit: Edit) -> Result<Edit, String> {
        let page = self.edit.page.place();
        let actor = match page.keys() {
            [Key::Name(section), Key::Name(id)] if &**section == "actors" => Some(id),
            _ => None,
        };
        self.edit.behaviour.interpret(self.document.project(), actor, edit)
    }

    /// Draws the panels around the middle of the window.
    pub fn show_panels(&mut self, ui: &mut Ui, jobs: &Jobs, tab: Tab, out: &mut Commands) {
        let cx = ViewContext::new(self.document.project(), &self.live, jobs);
        if let Some(drawer) = self.drawer {
            drawer.show(ui, &self.document, self.live.problems(), out);
        }
        match tab {
            Tab::Edit => self.outline.show(ui, &cx, Some(&self.edit.page), out),
            Tab::Progression => {
                let unit = self.progression.unit(cx.model).map(|id| Page::Entry(Kind::Actor, id));
                self.outline.show(ui, &cx, unit.as_ref(), out);
            }
            // The stage needs the room.
            Tab::Replay => {}
            Tab::Balance => self.balance.show_tools(ui),
        }
        self.results.show(ui, &cx, out);
    }

    pub fn show_tab(&mut self, ui: &mut Ui, jobs: &Jobs, tab: Tab, out: &mut Commands) {
        let cx = ViewContext::new(self.document.project(), &self.live, jobs);
        match tab {
            Tab::Edit => self.edit.show(ui, &cx, out),
            Tab::Progression => self.progression.show(ui, &cx, out),
            Tab::Balance => self.balance.show(ui, &cx, self.document.saved(), out),
            Tab::Replay => {}
        }
    }
}

/// The id that stands where the entry at `place` stood, if that entry is no longer there.
fn successor(place: &Place, before: &Project, now: &Project) -> Option<Id> {
    let (map, Some(Key::Name(id)), None) = (place.parent()?, place.keys().last(), now.get(place))
    else {
        return None;
    };
    let index = before.get(&map)?.entries()?.get_index_of(id)?;
    let entries = now.get(&map)?.entries()?;
    entries.get_index(index).or(entries.last()).map(|(id, _)| id.clone())
}
