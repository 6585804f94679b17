//! The Replay tab: a stage, a timeline and a log, all on one cursor.
//!
//! It reads only the replay, so it works with no project open.

mod action;
mod against;
mod beside;
mod card;
mod cursor;
mod data;
mod heading;
mod inspector;
mod log;
mod notes;
mod open_replays;
mod plan;
mod stage;
mod timeline;
mod transport;
mod what_if;
mod why;

use std::sync::Arc;

use egui::{Panel, Ui};

use super::command::{Command, Commands};
use super::files::{FileCommand, Purpose};
use super::jobs::{Jobs, Task};
use super::live::vary;
use super::loaded_replay::LoadedReplay;
use super::theme::{self, Text};
use super::widgets;
use crate::project::{Id, Project};
use crate::replay::Replay;
use crate::replay::view::moment;
use against::Against;
use cursor::Cursor;
use heading::Request;
use inspector::Page;
use open_replays::OpenReplays;

/// The state of the tab.
#[derive(Default)]
pub struct ReplayView {
    open_replays: Option<OpenReplays>,
    recording: Option<Task<LoadedReplay>>,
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
            Ok(LoadedReplay::new(replay.map_err(|problems| problems.to_string())?, Some(project)))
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
            Ok(LoadedReplay::new(replay.map_err(|problems| problems.to_string())?, None))
        }));
    }

    /// The battles that are open.
    pub fn open_battles(&self) -> Vec<&Replay> {
        self.open_replays
            .iter()
            .flat_map(OpenReplays::battles)
            .map(|loaded| &*loaded.replay)
            .collect()
    }

    /// Shows a battle from its first note, or else from its start.
    pub fn screen(&mut self, loaded: Box<LoadedReplay>) {
        let mut cursor = Cursor::at(loaded.replay.notes().first().map_or(0, |note| note.frame));
        cursor.speed = self.cursor.speed;
        let page = match (loaded.replay.notes(), loaded.replay.forks()) {
            ([_, ..], _) => Page::Why,
            (_, [_, ..]) => Page::WhatIf,
            _ => self.page,
        };
        *self =
            Self { open_replays: Some(OpenReplays::new(*loaded)), cursor, page, ..Self::default() };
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
            Some(Ok(loaded)) => self.screen(loaded.into()),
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
        let Some(open_replays) = &mut self.open_replays else {
            return nothing_to_watch(ui, project, out);
        };
        let (replay, cursor) = (&*open_replays.current().replay, &mut self.cursor);
        if has_keyboard {
            transport::read_keys(ui, replay, cursor);
        }
        cursor.play_on(ui.ctx(), replay);

        let mut request = None;
        ui.add_space(-ui.spacing().item_spacing.y);
        widgets::header(ui, |ui| {
            let project = project.filter(|_| self.against.is_none());
            request = heading::show(ui, open_replays.current(), project, out);
        });
        ui.add_space(-ui.spacing().item_spacing.y);
        inspector::show(ui, &mut self.page, self.against.is_some(), |ui, page| match page {
            Page::Log => self.log.show(ui, &open_replays.current().replay, cursor),
            Page::Why => {
                if let Some(noted) = notes::show(ui, &open_replays.current().replay, cursor) {
                    open_replays.current_mut().replay = noted;
                }
                why::show(ui, &open_replays.current().replay, cursor.frame(), project, out);
            }
            Page::WhatIf => self.what_if.show(ui, jobs, open_replays, cursor, out),
            Page::Differences => {
                if self
                    .against
                    .take_if(|against| !against.show(ui, open_replays, cursor, out))
                    .is_some()
                {
                    let frame = open_replays.set_retake(None, cursor.frame());
                    cursor.seek(ui.ctx(), &open_replays.current().replay, frame);
                    ui.ctx().request_repaint();
                }
            }
        });
        let loaded = open_replays.current();
        let fill = egui::Frame::new().fill(theme::colors(ui).panel);
        Panel::bottom("timeline")
            .resizable(false)
            .frame(fill.inner_margin(theme::PANEL_MARGIN))
            .show(ui, |ui| self.timeline.show(ui, jobs, loaded, cursor));
        match open_replays.pair().map(|pair| beside::show(ui, &pair, open_replays.followed, cursor))
        {
            None => stage::show(ui, loaded, cursor.frame(), cursor.lately()),
            Some(None) => {}
            Some(Some(side)) => {
                let frame = open_replays.follow(side, cursor.frame());
                cursor.seek(ui.ctx(), &open_replays.current().replay, frame);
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
                let replay = open_replays.current().replay.clone();
                self.copying = Some(jobs.start(move |_| Ok(replay.to_text())));
            }
            None => {}
        }
    }

    /// Takes in what has been worked out in the background.
    fn keep_up(&mut self, ui: &Ui, jobs: &Jobs, project: Option<&Project>, out: &mut Commands) {
        let Some(open_replays) = &mut self.open_replays else { return };
        if self.what_if.take_branch(ui, open_replays, &mut self.cursor) {
            self.against = None;
        }
        open_replays.find_original(jobs);
        if let Some((against, project)) = self.against.as_mut().zip(project) {
            against.keep_up(ui, jobs, project, open_replays, &mut self.cursor);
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
