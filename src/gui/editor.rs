//! The editor's state, and one frame of its window.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{CentralPanel, Frame, Ui, ViewportCommand};

use super::command::{Commands, Notice, Tab};
use super::files::{Destination, Dialogs, FileCommand, Files, Preferences};
use super::files::{ExchangeCommand, SheetSource};
use super::jobs::Jobs;
use super::loaded_replay::unsaved;
use super::manual::Manual;
use super::replay::ReplayView;
use super::search::Search;
use super::widgets::draft::{self, RefusedDrafts};
use super::widgets::list;
use super::workspace::Workspace;
use super::{shell, theme};
use crate::project::Project;

/// The whole editor, as an [`eframe::App`].
pub struct Editor {
    pub(super) workspace: Option<Workspace>,
    pub(super) tab: Tab,
    pub(super) replay: ReplayView,
    pub(super) notice: Option<Notice>,
    pub(super) refused: RefusedDrafts,
    pub(super) search: Option<Search>,
    pub(super) files: Files,
    pub(super) jobs: Jobs,
    pub(super) preferences: Preferences,
    pub(super) shows_shortcuts: bool,
    pub(super) manual: Option<Manual>,
    pub(super) is_quitting: bool,
    start: shell::StartScreen,
    title: String,
}

impl Editor {
    /// An editor that asks `dialogs` for paths, and starts by opening `file`.
    ///
    /// It keeps its preferences and a backup of unsaved work in `data_folder`, if it is given one.
    pub fn new(
        ctx: &egui::Context,
        dialogs: impl Dialogs + 'static,
        data_folder: Option<&Path>,
        file: Option<PathBuf>,
    ) -> Self {
        theme::install(ctx);
        ctx.add_plugin(super::input::InputQueue::default());
        ctx.add_plugin(super::long_text::TrimLongLines);
        let (jobs, preferences) = (Jobs::new(ctx), Preferences::read(data_folder));
        preferences.theme().inspect(|theme| ctx.set_theme(*theme));
        let mut editor = Self {
            workspace: None,
            tab: Tab::Edit,
            replay: ReplayView::default(),
            notice: None,
            refused: RefusedDrafts::default(),
            search: None,
            files: Files::new(Arc::new(dialogs), data_folder, &jobs),
            jobs,
            preferences,
            shows_shortcuts: false,
            manual: None,
            is_quitting: false,
            start: shell::StartScreen::default(),
            title: String::new(),
        };
        if let Some(path) = file {
            editor.dispatch(ctx, vec![FileCommand::Leave(Destination::File(path)).into()]);
        }
        editor
    }

    /// The open project, as edited so far.
    pub fn project(&self) -> Option<&Project> {
        self.workspace.as_ref().map(|workspace| workspace.document.project())
    }

    /// Whether work is going on in the background, so that what is shown may yet change.
    pub fn is_busy(&self) -> bool {
        self.jobs.are_running()
    }

    /// How many pieces of background work have been started, finished or not.
    pub fn jobs_started(&self) -> usize {
        self.jobs.started()
    }

    /// How many battles of the project as it is now the live results rest on.
    pub fn battles_played(&self) -> u64 {
        self.workspace.as_ref().map_or(0, |workspace| workspace.live.battles_played())
    }

    fn show(&mut self, ui: &mut Ui, out: &mut Commands) {
        if let Some(workspace) = &mut self.workspace {
            workspace.refresh(&self.jobs);
        }
        let situation = shell::Situation {
            recent: self.preferences.recent(),
            document: self.workspace.as_ref().map(|workspace| &workspace.document),
            in_view: self.workspace.as_ref().and_then(|workspace| workspace.live.varied().ok()),
            entry: (self.workspace.as_ref().filter(|_| self.tab == Tab::Edit))
                .and_then(Workspace::open_entry),
        };
        if !self.is_prompting() && !unsaved::is_waiting(ui.ctx()) {
            shell::read_shortcuts(ui, &situation, out);
            shell::search_button::read_shortcut(ui, out);
        }
        if let Some(closed) = self.search.take_if(|it| !it.show(ui, &self.jobs, &situation, out)) {
            super::jobs::discard(closed);
        }
        shell::menu_bar(ui, &situation, out);
        shell::failure_banner(ui, self.notice.as_ref(), out);
        shell::status_bar(
            ui,
            self.workspace.as_ref().map(|workspace| (&workspace.live, &workspace.document)),
            self.notice.as_ref(),
            out,
        );
        if let Some(workspace) = &mut self.workspace {
            workspace.show_panels(ui, &self.jobs, self.tab, out);
        }
        CentralPanel::no_frame()
            .frame(Frame::new().fill(theme::colors(ui).page))
            .show(ui, |ui| self.show_middle(ui, out));
        if let Some(workspace) = &mut self.workspace {
            workspace.show_prompt(ui, &self.jobs, out);
            if !self.files.is_prompting() {
                workspace.exchange.show(ui, &workspace.document, &self.jobs, out);
            }
        }
        self.shows_shortcuts = self.shows_shortcuts && shell::shortcuts(ui);
        self.manual.take_if(|manual| !manual.show(ui));
        shell::drop_hint(ui);
        self.refused.follow(ui.ctx(), &mut self.notice);
        self.refused.show_prompt(ui, out);
        if !self.files.is_prompting() {
            unsaved::ask(ui, &self.replay.open_battles(), out);
        }
        self.files.show_prompt(
            ui,
            self.workspace.as_ref().map(|workspace| &workspace.document),
            out,
        );
    }

    /// Whether something has been typed that is neither an edit yet nor given up.
    pub(super) fn is_typing(&self, ctx: &egui::Context) -> bool {
        draft::is_unfinished(ctx) || self.refused.is_prompting()
    }

    fn is_prompting(&self) -> bool {
        self.files.is_prompting()
            || self.refused.is_prompting()
            || self.search.is_some()
            || self.shows_shortcuts
            || self.workspace.as_ref().is_some_and(|workspace| workspace.exchange.is_prompting())
            || self.workspace.as_ref().is_some_and(|workspace| workspace.prompt.is_some())
    }

    fn show_middle(&mut self, ui: &mut Ui, out: &mut Commands) {
        if self.workspace.is_none() && self.tab.needs_project() {
            return self.start.show(ui, &self.jobs, self.preferences.recent(), out);
        }
        shell::tabs(ui, self.tab, self.workspace.is_some(), out);
        let has_keys = !self.is_prompting();
        match (self.tab, &mut self.workspace) {
            (Tab::Replay, workspace) => {
                let project = workspace.as_ref().map(|workspace| workspace.document.project());
                self.replay.show(ui, &self.jobs, project, has_keys, out);
            }
            (tab, Some(workspace)) => workspace.show_tab(ui, &self.jobs, tab, out),
            (_, None) => {}
        }
    }

    fn update_title(&mut self, ctx: &egui::Context) {
        let title =
            shell::window_title(self.workspace.as_ref().map(|workspace| &workspace.document));
        if title != self.title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}

impl eframe::App for Editor {
    /// This runs for a hidden window too, which must not be closed on unsaved work either.
    fn logic(&mut self, ctx: &egui::Context, _: &mut eframe::Frame) {
        self.follow_files(ctx);
        #[cfg(target_os = "macos")]
        if let Some(path) = super::macos::take_opened(ctx) {
            self.dispatch(ctx, vec![FileCommand::Leave(Destination::File(path)).into()]);
        }
        if ctx.input(|input| input.viewport().close_requested()) && !self.is_quitting {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            if !self.refused.is_prompting() {
                self.dispatch(ctx, vec![FileCommand::Leave(Destination::Quit).into()]);
            }
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let mut commands = Commands::new();
        if let Some(path) =
            ui.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()))
        {
            commands.push(FileCommand::Leave(Destination::File(path)).into());
        }
        let has_focus = ui.memory(|memory| memory.focused().is_some());
        self.show(ui, &mut commands);
        // Cells that no field or table has taken are a sheet.
        if !has_focus
            && !self.is_prompting()
            && let Some(cells) = list::take_pasted(ui).filter(|it| it.trim().lines().count() > 1)
        {
            commands.push(ExchangeCommand::Preview(SheetSource::Pasted(cells.into())).into());
        }
        self.dispatch(ui.ctx(), commands);
        let document = self.workspace.as_ref().map(|workspace| &workspace.document);
        let is_typing = self.is_typing(ui.ctx());
        if let Some(failure) = self.files.look_after(ui.ctx(), document, is_typing, &self.jobs) {
            self.notice = Some(Notice::Failed(failure));
            ui.ctx().request_repaint();
        }
        self.update_title(ui.ctx());
    }
}
