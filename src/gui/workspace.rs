//! An open project, and the state of the views that need one. Opening another starts afresh.

use egui::Ui;

use super::command::{Commands, Tab};
use super::context::ViewContext;
use super::edit::{EditView, Page};
use super::files::Document;
use super::jobs::Jobs;
use super::live::Live;
use super::progression::ProgressionView;
use super::results::ResultsView;
use super::shell::{self, Outline};
use crate::project::Place;

pub struct Workspace {
    pub document: Document,
    pub live: Live,
    pub shows_problems: bool,
    outline: Outline,
    edit: EditView,
    progression: ProgressionView,
    results: ResultsView,
}

impl Workspace {
    pub fn new(document: Document) -> Self {
        Self {
            live: Live::new(document.project()),
            shows_problems: false,
            outline: Outline::default(),
            edit: EditView::new(document.project().model()),
            progression: ProgressionView::default(),
            results: ResultsView::default(),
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

    /// Turns to `place`, and returns the tab that shows it. That is `current` if it can. A place
    /// that has no page gives none.
    pub fn reveal(&mut self, place: &Place, current: Tab) -> Option<Tab> {
        let model = self.document.project().model();
        self.edit.turn_to(Page::holding(place, model)?, place);
        let is_plotted = match &self.edit.page {
            Page::Actor(id) => self.progression.pick(model, id),
            _ => false,
        };
        Some(if is_plotted && current == Tab::Progression { current } else { Tab::Edit })
    }

    /// Draws the panels around the middle of the window.
    pub fn show_panels(&mut self, ui: &mut Ui, jobs: &Jobs, tab: Tab, out: &mut Commands) {
        let cx = ViewContext::new(self.document.project(), &self.live, jobs);
        if self.shows_problems {
            shell::problems_panel(ui, &cx, out);
        }
        let selected = match tab {
            Tab::Edit => Some(self.edit.page.clone()),
            Tab::Progression => self.progression.unit(cx.model).map(Page::Actor),
            Tab::Replay => None,
        };
        self.outline.show(ui, &cx, selected.as_ref(), out);
        self.results.show(ui, &cx, out);
    }

    pub fn show_tab(&mut self, ui: &mut Ui, jobs: &Jobs, tab: Tab, out: &mut Commands) {
        let cx = ViewContext::new(self.document.project(), &self.live, jobs);
        match tab {
            Tab::Edit => self.edit.show(ui, &cx, out),
            Tab::Progression => self.progression.show(ui, &cx, out),
            Tab::Replay => {}
        }
    }
}
