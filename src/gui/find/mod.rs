//! Finds battles in the live run. It stands in the results panel, so that its list stays beside
//! the replay.

mod field;
mod help;
mod list;
mod search;

use std::ops::RangeInclusive;

use egui::text::{CCursor, CCursorRange};
use egui::{Align, Button, Frame, Layout, Margin, TextEdit, Ui};

use super::command::{Command, Commands};
use super::context::ViewContext;
use super::jobs::Job;
use super::theme::{self, GAP, PANEL_MARGIN, Text};
use super::widgets::settings;
use super::widgets::{self, Icon};
use crate::analysis::{Contrast, Finder, Ranking};
use help::Picked;
use search::{Listing, Request, SearchSubject};

const RANKINGS: [(Ranking, &str); 4] = [
    (Ranking::Seed, "By seed"),
    (Ranking::Closest, "Closest first"),
    (Ranking::Shortest, "Shortest first"),
    (Ranking::Longest, "Longest first"),
];

/// What the view is opened on.
pub enum Opening {
    /// Whatever was last typed.
    Typed,
    /// The whole run. Its first battle is watched.
    Ranked(Ranking),
    /// The battles of a histogram's bar.
    Lasting(RangeInclusive<u32>),
}

#[derive(Default)]
pub struct FindView {
    is_open: bool,
    /// It waits for the encounter's names.
    opening: Option<Opening>,
    typed: String,
    /// The formula whose matches are listed, once there is one.
    sought: Option<String>,
    ranking: Ranking,
    shows_help: bool,
    finder: Job<SearchSubject, Finder>,
    search: Job<Request, Listing>,
    /// While it is shown, in place of the list: what sets the matches apart.
    contrast: Option<Job<Request, Contrast>>,
    /// A search that was cancelled, with what it had found.
    cancelled: Option<(Request, Option<Listing>)>,
    watched: Option<u64>,
    /// Whether to watch the first match once the search is over.
    watches_first: bool,
}

impl FindView {
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// `watched` is the battle that the caller shows meanwhile.
    pub fn open(&mut self, opening: Opening, watched: Option<u64>) {
        (self.is_open, self.opening, self.watched) = (true, Some(opening), watched);
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &ViewContext, out: &mut Commands) {
        let Some(encounter) = cx.live.encounter.clone() else { return };
        let subject = SearchSubject { project: cx.live.played(), encounter };
        let known = self.finder.answer().filter(|_| self.opening.is_none());
        if known.is_some_and(|known| known.question.encounter != subject.encounter) {
            // The same seed is another battle now.
            self.watched = None;
        }
        self.finder.ask(cx.jobs, subject.clone(), |subject, _| search::prepare(subject));
        if self.finder.answer().is_some_and(|answer| !answer.is_stale) {
            self.follow_opening(ui);
        }
        widgets::header(ui, |ui| {
            self.is_open = !widgets::icon_button(ui, Icon::Rewind, "Back to the results").clicked();
            ui.label(Text::Heading.of("Find in"));
            settings::encounter(ui, cx, ui.available_width(), out);
        });
        Frame::new().inner_margin(Margin { top: 2, ..Margin::same(PANEL_MARGIN) }).show(ui, |ui| {
            settings::run(ui, cx, out);
            self.controls(ui);
            let request = self.sought.clone().filter(|_| self.opening.is_none()).map(|formula| {
                Request { subject, formula, ranking: self.ranking, battles: cx.live.battles }
            });
            if let Some(request) = &request {
                self.cancelled.take_if(|(cancelled, _)| cancelled != request);
                if self.cancelled.is_none() {
                    self.search.ask(cx.jobs, request.clone(), search::play);
                }
            }
            match request.filter(|_| !self.shows_help) {
                Some(request) => self.matches(ui, cx, request, out),
                None => self.help(ui),
            }
        });
        if !self.is_open {
            // Nothing goes on being played out of sight.
            (self.search, self.contrast) = (Job::default(), None);
            ui.ctx().request_repaint();
        }
    }

    fn follow_opening(&mut self, ui: &Ui) {
        match (self.opening.take(), self.finder.value()) {
            (None, _) | (_, None) => {}
            (Some(Opening::Typed), _) => self.focus(ui),
            (Some(Opening::Ranked(ranking)), _) => {
                (self.typed, self.ranking) = (String::new(), ranking);
                self.start();
                self.watches_first = true;
            }
            (Some(Opening::Lasting(lengths)), Some(finder)) => {
                (self.typed, self.ranking) = (finder.lasting(&lengths), Ranking::Seed);
                self.start();
            }
        }
    }

    fn start(&mut self) {
        self.sought = Some(self.typed.trim().to_owned());
        (self.cancelled, self.shows_help, self.watches_first) = (None, false, false);
    }

    /// Puts the caret at the end of the formula.
    fn focus(&self, ui: &Ui) {
        let mut state = TextEdit::load_state(ui.ctx(), field::id()).unwrap_or_default();
        let end = CCursor::new(self.typed.chars().count());
        state.cursor.set_char_range(Some(CCursorRange::one(end)));
        state.store(ui.ctx(), field::id());
        ui.memory_mut(|memory| memory.request_focus(field::id()));
    }

    fn controls(&mut self, ui: &mut Ui) {
        let mistake = |typed: &str| {
            self.finder.value().filter(|_| !typed.trim().is_empty())?.query(typed).err()
        };
        let wrong = mistake(&self.typed).map(|error| error.span);
        let is_entered = field::show(ui, &mut self.typed, self.finder.value(), wrong);
        let mistake = mistake(&self.typed);
        if let Some(error) = &mistake {
            let label =
                widgets::message::show(ui, &error.message, Text::Body, theme::colors(ui).error);
            widgets::describe(label, "Formula's problem", error.message.clone());
            if is_entered {
                self.focus(ui);
            }
        }
        ui.horizontal(|ui| {
            let rankings = RANKINGS.map(|(ranking, name)| (ranking, name.to_owned()));
            widgets::picker(ui, "Order", 122.0, &mut self.ranking, &rankings);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let find = ui.add_enabled_ui(mistake.is_none(), |ui| {
                    widgets::primary_button(ui, "Find").clicked()
                });
                if find.inner || is_entered && mistake.is_none() {
                    self.start();
                }
                if self.sought.is_some() {
                    let names = ui.add(Button::new("Names").selected(self.shows_help));
                    self.shows_help ^= names.on_hover_text("Examples, and every name").clicked();
                }
            });
        });
    }

    fn help(&mut self, ui: &mut Ui) {
        let picked = match self.finder.answer().map(|answer| answer.outcome) {
            None => return,
            Some(Err(message)) => return widgets::failure(ui, message),
            Some(Ok(finder)) => help::show(ui, finder),
        };
        match picked {
            None => return,
            Some(Picked::Example(formula)) => {
                self.typed = formula;
                self.start();
            }
            Some(Picked::Name(name)) => {
                if self.typed.ends_with(|c| !matches!(c, '.' | '(' | ' ')) {
                    self.typed.push(' ');
                }
                self.typed.push_str(&name);
                self.focus(ui);
            }
        }
        ui.ctx().request_repaint();
    }

    fn matches(&mut self, ui: &mut Ui, cx: &ViewContext, request: Request, out: &mut Commands) {
        let is_running = self.search.is_running();
        let (listing, is_stale) = match (&self.cancelled, self.search.answer()) {
            (Some((_, listing)), _) => (listing.as_ref(), false),
            (None, None) => (None, false),
            (None, Some(answer)) => match answer.outcome {
                Err(message) if !answer.is_stale => return widgets::failure(ui, message),
                outcome => (outcome.as_ref().ok(), answer.is_stale),
            },
        };
        let fresh = listing.filter(|_| !is_stale);
        let played = fresh.map_or(0, |listing| listing.matches.battles());
        let is_complete = played == request.battles;
        let mut watched = None;
        if is_complete && std::mem::take(&mut self.watches_first) {
            watched = fresh.and_then(|listing| Some(listing.matches.kept().first()?.seed));
        }
        ui.add_space(GAP / 2.0);
        let is_cancelled =
            is_running && !is_complete && progress(ui, played as f64 / request.battles as f64);
        if self.cancelled.is_some() {
            ui.label(Text::Caption.of("Cancelled. Find starts it again."));
        }
        if let Some(listing) = listing {
            let clicked = widgets::fade_if_stale(ui, is_stale, |ui| {
                ui.scope(|ui| list::share(ui, &listing.matches));
                let mut is_contrasted = self.contrast.is_some();
                ui.horizontal(|ui| {
                    ui.selectable_value(&mut is_contrasted, false, "The battles");
                    ui.selectable_value(&mut is_contrasted, true, "What sets them apart");
                });
                self.contrast.take_if(|_| !is_contrasted);
                if !is_contrasted {
                    return list::rows(ui, listing, self.watched);
                }
                let job = self.contrast.get_or_insert_default();
                job.ask(
                    cx.jobs,
                    Request { ranking: Ranking::Seed, ..request.clone() },
                    search::contrast,
                );
                egui::ScrollArea::vertical().show(ui, |ui| widgets::contrast::follow(ui, job)).inner
            });
            watched = clicked.or(watched);
        }
        if let Some(seed) = watched {
            (self.watched, self.watches_first) = (watched, false);
            out.push(Command::Watch { encounter: request.subject.encounter.clone(), seed });
        }
        if is_cancelled {
            self.cancelled = Some((request, fresh.cloned()));
            (self.search, self.watches_first) = (Job::default(), false);
            ui.ctx().request_repaint();
        }
    }
}

/// Returns whether the user has cancelled.
fn progress(ui: &mut Ui, share: f64) -> bool {
    let row = ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let is_cancelled = ui.button("Cancel").clicked();
            widgets::bar(ui, ui.available_width(), share, theme::colors(ui).accent);
            is_cancelled
        })
    });
    row.inner.inner
}
