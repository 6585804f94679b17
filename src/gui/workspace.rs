//! An open project, and the state of the views that need one. Opening another starts afresh.

use egui::Ui;

use super::balance::{BalanceView, Given};
use super::command::Drawer;
use super::command::{Commands, Notice, Tab};
use super::context::ViewContext;
use super::edit::{EditView, Page};
use super::exchange::Exchange;
use super::files::Document;
use super::history::Gesture;
use super::jobs::Jobs;
use super::live::Live;
use super::names::variant_name;
use super::progression::ProgressionView;
use super::refactor::EntryPrompt;
use super::results::ResultsView;
use super::shell::Outline;
use super::variant::banner::{self, Scope};
use crate::project::{Edit, Id, Key, Kind, Place, Project, Shape, diff};

pub struct Workspace {
    pub document: Document,
    pub live: Live,
    /// The project as it was written when it was pinned.
    pub baseline: Option<Project>,
    pub drawer: Option<Drawer>,
    pub prompt: Option<EntryPrompt>,
    outline: Outline,
    edit: EditView,
    progression: ProgressionView,
    pub balance: BalanceView,
    results: ResultsView,
    pub exchange: Exchange,
}

impl Workspace {
    pub fn new(document: Document) -> Self {
        Self {
            live: Live::new(document.project()),
            baseline: None,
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

    /// Brings what is known about the project up to date, before a frame is drawn.
    pub fn refresh(&mut self, jobs: &Jobs) {
        self.document.list_changes(jobs);
        let (written, saved) = (self.document.project(), self.document.saved());
        self.live.refresh(jobs, written, saved, self.baseline.as_ref());
        self.exchange.picked.clone_from(&self.live.variant);
        self.exchange.baseline.clone_from(&self.baseline);
    }

    /// The tab that says most about the project at a glance.
    pub fn first_tab(&self) -> Tab {
        let progression = self.document.project().model().progression.as_ref();
        if progression.is_some_and(|grid| grid.reference.is_some() || grid.usual_merge.is_some()) {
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
                self.progression.pick(model, id, current == Tab::Progression)
                    && place.keys().len() == 2
            }
            _ => false,
        };
        if is_plotted && current == Tab::Progression { current } else { Tab::Edit }
    }

    /// The page of the manual that is about what a tab shows.
    pub fn manual_page(&self, tab: Tab) -> &'static str {
        let (Page::Section(kind) | Page::Entry(kind, _)) = &self.edit.page else {
            return match (tab, &self.edit.page) {
                (Tab::Balance, _) => self.balance.manual_page(),
                (Tab::Edit, Page::Settings) => "format.md#turns",
                _ => "progression.md",
            };
        };
        match (tab, kind, matches!(self.edit.page, Page::Section(_))) {
            (Tab::Balance, ..) => self.balance.manual_page(),
            (Tab::Progression, ..) | (_, Kind::Curve, _) => "progression.md",
            (_, Kind::Actor | Kind::Move | Kind::Constant, true) => "building.md#tables",
            (_, Kind::Actor | Kind::Table | Kind::Brain, _) => "behaviour.md",
            (_, Kind::Move, _) => "format.md#moves",
            (_, Kind::Status | Kind::Tag | Kind::Item | Kind::Set, _) => {
                "format.md#statuses-tags-items-and-set-bonuses"
            }
            (_, Kind::Family | Kind::Chart, _) => "format.md#kinds-and-charts",
            (_, Kind::Step, _) => "format.md#the-damage-rule",
            (_, Kind::Encounter, _) => "format.md#encounters",
            (_, Kind::Target, _) => "balance.md",
            _ => "building.md",
        }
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
            && !before.model().variants.contains_key(&next)
        {
            *id = next;
        }
    }

    pub fn show_prompt(&mut self, ui: &Ui, jobs: &Jobs, out: &mut Commands) {
        self.prompt.take_if(|prompt| !prompt.show(ui, self.document.project(), jobs, out));
    }

    /// What an edit that was typed means on the page that is shown.
    pub fn interpret(&mut self, edit: Edit) -> Result<Edit, String> {
        self.live.follow(self.document.project());
        let Ok(project) = self.live.varied() else { return Ok(edit) };
        let page = self.edit.page.place();
        let actor = match page.keys() {
            [Key::Name(section), Key::Name(id)] if &**section == "actors" => Some(id),
            _ => None,
        };
        self.edit.behaviour.interpret(project, actor, edit)
    }

    /// Carries out edits of the project in view, as one undo step or as part of a `gesture`.
    pub fn edit(&mut self, edits: &[Edit], gesture: Option<Gesture>) -> Option<Notice> {
        let written = self.document.project().clone();
        self.live.follow(&written);
        let next = match self.live.picked() {
            None => written.apply_all(edits),
            Some(Ok(varied)) => varied.edited(edits),
            // A number that was being typed when the variant broke wasn't meant for the base.
            Some(Err(problem)) if edits.iter().any(|edit| sets_a_value(&written, edit)) => {
                Err(problem.clone())
            }
            Some(Err(_)) => written.apply_all(edits),
        };
        let reaches_base = self.live.variant.is_some()
            && next.as_ref().is_ok_and(|next| {
                diff(&written, next).iter().any(|change| is_of_the_game(&change.place))
            });
        let words = "That changed the project itself, and so every variant.";
        self.record(next, gesture).or(reaches_base.then(|| Notice::Done(words.into())))
    }

    /// Moves on to the project as it is to be written, or says why not.
    pub fn record(
        &mut self,
        next: Result<Project, impl ToString>,
        gesture: Option<Gesture>,
    ) -> Option<Notice> {
        match next {
            Ok(next) => {
                self.document.history.record(next, gesture);
                None
            }
            Err(cause) => Some(Notice::Failed(cause.to_string())),
        }
    }

    /// Draws the panels around the middle of the window.
    pub fn show_panels(&mut self, ui: &mut Ui, jobs: &Jobs, tab: Tab, out: &mut Commands) {
        // With a broken variant, the outline and the results read nothing but names from this.
        let cx = ViewContext::in_view(&self.live, jobs)
            .unwrap_or_else(|_| ViewContext::new(self.document.project(), &self.live, jobs));
        if let Some(drawer) = self.drawer {
            drawer.show(ui, &self.document, self.live.all_problems(), out);
        }
        match tab {
            Tab::Edit => self.outline.show(ui, &cx, Some(&self.edit.page), out),
            Tab::Progression if self.live.varied().is_ok() => {
                self.progression.show_form(ui, &cx, out)
            }
            Tab::Progression => self.outline.show(ui, &cx, None, out),
            // The stage needs the room.
            Tab::Replay => {}
            Tab::Balance => self.balance.show_tools(ui),
        }
        self.results.show(ui, &cx, out);
    }

    pub fn show_tab(&mut self, ui: &mut Ui, jobs: &Jobs, tab: Tab, out: &mut Commands) {
        let (live, written) = (&self.live, self.document.project());
        let scope = match (tab, &self.edit.page) {
            (Tab::Edit, Page::Section(Kind::Variant) | Page::Entry(Kind::Variant, _)) => {
                Scope::Written
            }
            (Tab::Balance, _) => self.balance.scope(),
            _ => Scope::InView,
        };
        let name = variant_name(written, live.variant.as_ref());
        if let Some(id) = &live.variant {
            banner::show(ui, (id, &name), scope, out);
        }
        let cx = match (scope, ViewContext::in_view(live, jobs)) {
            (Scope::Written, _) => ViewContext::new(written, live, jobs),
            (Scope::InView, Ok(cx)) => cx,
            (Scope::InView, Err(problem)) => return banner::broken(ui, &name, problem, out),
        };
        match tab {
            Tab::Edit => self.edit.show(ui, &cx, out),
            Tab::Progression => self.progression.show(ui, &cx, out),
            Tab::Balance => {
                let (saved, baseline) = (self.document.saved(), self.baseline.as_ref());
                self.balance.show(ui, &cx, Given { project: written, saved, baseline }, out)
            }
            Tab::Replay => {}
        }
    }
}

fn is_of_the_game(place: &Place) -> bool {
    !place.is_within(&Place::of(["variants"])) && !crate::project::model::is_bookkeeping(place)
}

fn sets_a_value(project: &Project, edit: &Edit) -> bool {
    matches!(edit, Edit::Set { place, .. }
        if is_of_the_game(place) && matches!(project.shape_at(place), Some(Shape::Formula)))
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
