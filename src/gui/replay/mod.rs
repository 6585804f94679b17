//! The Replay tab: a stage, a timeline and a log, all on one cursor.
//!
//! It reads only the replay, so it works with no project open.

mod against;
mod beside;
mod bill;
mod card;
mod cursor;
mod data;
pub mod emblem;
mod facts;
mod heading;
mod inspector;
mod log;
mod notes;
mod plan;
mod seating;
mod stage;
mod timeline;
mod transport;
pub mod unsaved;
mod what_if;
mod why;

use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use egui::{Panel, Ui};

use super::command::{Command, Commands};
use super::files::{FileCommand, Purpose};
use super::jobs::{Jobs, Outcome, Task};
use super::live::vary;
use super::safety::entry_name;
use super::theme::{self, Text};
use super::widgets;
use crate::project::{Id, Kind, Project};
use crate::replay::{EXTENSION, Frame, Replay, is_replay};
use against::Against;
use bill::Bill;
use cursor::Cursor;
use heading::Request;
use inspector::Page;

/// A replay, with what is worked out once in order to show it.
pub struct Screening {
    replay: Arc<Replay>,
    /// The name of the variant that it was played in.
    variant: Option<String>,
    seating: seating::Seating,
    facts: facts::Facts,
    tracks: timeline::Tracks,
    /// The open project as it was when this was recorded from it. A file has none.
    source: Option<Project>,
}

impl Screening {
    fn new(replay: Replay, source: Option<Project>) -> Self {
        let replay = replay.with_place_names(data::brief_name);
        let variant = replay.variant().map(|id| match replay.project() {
            Ok(project) => entry_name(&project, Kind::Variant, id),
            Err(_) => id.to_owned(),
        });
        let (seating, facts) = (seating::Seating::of(&replay), facts::Facts::of(&replay));
        let tracks = timeline::Tracks::of(&replay);
        Self { replay: Arc::new(replay), variant, seating, facts, tracks, source }
    }

    /// Reads a replay's file, and gives the commands that show it.
    pub fn open(path: &Path) -> Outcome<Commands> {
        let replay = Replay::open(path).map_err(|error| error.to_string())?;
        Ok(vec![Command::Screen(Self::new(replay, None).into())])
    }

    /// The commands that show a replay from a backup.
    pub fn recovered(replay: &Replay) -> Commands {
        let screening = Self::new(replay.clone(), None);
        vec![Command::ReplayRecovered(screening.replay.clone()), Command::Screen(screening.into())]
    }
}

/// Whether a file is named as a replay.
pub fn has_extension(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(EXTENSION))
}

/// Whether a file is named as a replay, or starts as one.
pub fn is_file(path: &Path) -> bool {
    let mut start = [0; 8];
    let mut read = || std::fs::File::open(path)?.read_exact(&mut start);
    has_extension(path) || (path.is_file() && read().is_ok() && is_replay(&start))
}

/// The state of the tab.
#[derive(Default)]
pub struct ReplayView {
    bill: Option<Bill>,
    recording: Option<Task<Screening>>,
    cursor: Cursor,
    timeline: timeline::Timeline,
    log: log::Log,
    page: Page,
    what_if: what_if::WhatIfPage,
    against: Option<Against>,
    copying: Option<Task<String>>,
}

impl ReplayView {
    /// Records a battle in the background, and then shows it.
    pub fn watch(
        &mut self,
        jobs: &Jobs,
        project: Project,
        encounter: Id,
        variant: Option<Id>,
        seed: u64,
    ) {
        self.recording = Some(jobs.start(move |_| {
            let varied = vary(&project, variant.as_ref()).map_err(|problem| problem.to_string())?;
            let replay = Replay::record(&varied, &encounter, variant.as_deref(), seed);
            Ok(Screening::new(replay.map_err(|problems| problems.to_string())?, Some(project)))
        }));
    }

    /// The same for a project made from the open one, with `variant` set already. It always differs from that one, so it
    /// isn't kept as a source: the replay would be marked as edited from the start.
    pub fn watch_derived(
        &mut self,
        jobs: &Jobs,
        project: Project,
        encounter: Id,
        variant: Option<Id>,
        seed: u64,
    ) {
        self.recording = Some(jobs.start(move |_| {
            let replay = Replay::record(&project, &encounter, variant.as_deref(), seed);
            Ok(Screening::new(replay.map_err(|problems| problems.to_string())?, None))
        }));
    }

    /// The battles that are open.
    pub fn open_battles(&self) -> Vec<&Replay> {
        self.bill.iter().flat_map(Bill::battles).map(|screening| &*screening.replay).collect()
    }

    /// Shows a battle from its first note, or else from its start.
    pub fn screen(&mut self, screening: Box<Screening>) {
        let mut cursor = Cursor::at(screening.replay.notes().first().map_or(0, |note| note.frame));
        cursor.speed = self.cursor.speed;
        let page = match (screening.replay.notes(), screening.replay.forks()) {
            ([_, ..], _) => Page::Why,
            (_, [_, ..]) => Page::WhatIf,
            _ => self.page,
        };
        *self = Self { bill: Some(Bill::new(*screening)), cursor, page, ..Self::default() };
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        jobs: &Jobs,
        project: Option<&Project>,
        has_keyboard: bool,
        out: &mut Commands,
    ) {
        match self.recording.as_ref().and_then(Task::poll) {
            Some(Ok(screening)) => self.screen(screening.into()),
            Some(Err(message)) => {
                self.recording = None;
                out.push(Command::failed(message));
            }
            None if self.recording.is_some() => {
                return widgets::empty_state(ui, "Recording the battle…", "");
            }
            None => {}
        }
        self.keep_up(ui, jobs, project, out);
        let Some(bill) = &mut self.bill else { return nothing_to_watch(ui, project, out) };
        let (replay, cursor) = (&*bill.current().replay, &mut self.cursor);
        if has_keyboard {
            transport::read_keys(ui, replay, cursor);
        }
        cursor.play_on(ui.ctx(), replay);

        let mut request = None;
        ui.add_space(-ui.spacing().item_spacing.y);
        widgets::header(ui, |ui| {
            let project = project.filter(|_| self.against.is_none());
            request = heading::show(ui, bill.current(), project, out);
        });
        ui.add_space(-ui.spacing().item_spacing.y);
        inspector::show(ui, &mut self.page, self.against.is_some(), |ui, page| match page {
            Page::Log => self.log.show(ui, &bill.current().replay, cursor),
            Page::Why => {
                if let Some(noted) = notes::show(ui, &bill.current().replay, cursor) {
                    bill.current_mut().replay = noted;
                }
                why::show(ui, &bill.current().replay, cursor.frame(), project, out);
            }
            Page::WhatIf => self.what_if.show(ui, jobs, bill, cursor, out),
            Page::Differences => {
                if self.against.take_if(|against| !against.show(ui, bill, cursor, out)).is_some() {
                    let frame = bill.set_retake(None, cursor.frame());
                    cursor.seek(ui.ctx(), &bill.current().replay, frame);
                    ui.ctx().request_repaint();
                }
            }
        });
        let screening = bill.current();
        let fill = egui::Frame::new().fill(theme::colors(ui).panel);
        Panel::bottom("timeline")
            .resizable(false)
            .frame(fill.inner_margin(theme::PANEL_MARGIN))
            .show(ui, |ui| self.timeline.show(ui, jobs, screening, cursor));
        match bill.pair().map(|pair| beside::show(ui, &pair, bill.followed, cursor.frame())) {
            None => stage::show(ui, screening, cursor.frame()),
            Some(None) => {}
            Some(Some(side)) => {
                let frame = bill.follow(side, cursor.frame());
                cursor.seek(ui.ctx(), &bill.current().replay, frame);
                ui.ctx().request_repaint();
            }
        }
        match request {
            Some(Request::PlayOnProject) => {
                self.what_if.cancel();
                (self.against, self.page) = (Some(Against::default()), Page::Differences);
                ui.ctx().request_repaint();
            }
            Some(Request::CopyAsText) => {
                let replay = bill.current().replay.clone();
                self.copying = Some(jobs.start(move |_| Ok(replay.to_text())));
            }
            None => {}
        }
    }

    /// Takes in what has been worked out in the background.
    fn keep_up(&mut self, ui: &Ui, jobs: &Jobs, project: Option<&Project>, out: &mut Commands) {
        let Some(bill) = &mut self.bill else { return };
        if self.what_if.take_branch(ui, bill, &mut self.cursor) {
            self.against = None;
        }
        bill.find_original(jobs);
        if let Some((against, project)) = self.against.as_mut().zip(project) {
            against.keep_up(ui, jobs, project, bill, &mut self.cursor);
        }
        if let Some(outcome) = self.copying.as_ref().and_then(Task::poll) {
            self.copying = None;
            out.push(outcome.map_or_else(Command::failed, |text| {
                ui.ctx().copy_text(text);
                Command::done("Copied the battle as text")
            }));
        }
    }
}

fn nothing_to_watch(ui: &mut Ui, project: Option<&Project>, out: &mut Commands) {
    let advice = match project {
        Some(_) => "Pick one under Watch, in the results, or open a replay's file.",
        None => "Open a replay's file, or drop one on this window.",
    };
    widgets::empty_state(ui, "No battle to watch yet", advice);
    if ui.vertical_centered(|ui| ui.button("Open a replay…")).inner.clicked() {
        out.push(FileCommand::Choose(Purpose::Open).into());
    }
}

/// When a frame happens: `Round 3`, or `12.50 s`.
fn moment(replay: &Replay, frame: &Frame) -> String {
    if replay.is_on_clock() {
        format!("{:.2} s", frame.seconds.0.to_f64())
    } else {
        format!("Round {}", frame.round)
    }
}

/// One line of text, cut short to fit `width`.
fn line(ui: &Ui, text: &str, style: Text, width: f32) -> Arc<egui::Galley> {
    let ink = egui::Color32::PLACEHOLDER;
    let mut job = egui::text::LayoutJob::simple_singleline(text.into(), style.font(), ink);
    job.wrap = egui::text::TextWrapping::truncate_at_width(width.max(0.0));
    ui.painter().layout_job(job)
}

/// Paints a [`line`] from the middle of its left edge, and gives the x at which it ends.
fn paint_line(ui: &Ui, at: egui::Pos2, line: Arc<egui::Galley>, ink: egui::Color32) -> f32 {
    let size = line.size();
    ui.painter().galley(at - egui::vec2(0.0, size.y / 2.0), line, ink);
    at.x + size.x
}
