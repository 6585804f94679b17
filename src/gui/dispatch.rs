//! The one place where commands are carried out.

use egui::{Context, ViewportCommand};

use super::command::{Command, Commands, Notice, Tab};
use super::editor::Editor;
use super::files::{Destination, Document, ExchangeCommand, FileCommand, FileEvent};
use super::history::Gesture;
use super::loaded_replay::unsaved;
use super::refactor::{EntryPrompt, Intent};
use super::widgets::draft;
use super::workspace::Workspace;
use crate::project::{Edit, Place};

impl Editor {
    /// Carries out a frame's commands. What has been typed into a field comes first, so that saving
    /// or turning to another page never loses it.
    pub(super) fn dispatch(&mut self, ctx: &Context, mut commands: Commands) {
        if matches!(commands.first(), Some(Command::Undo)) && draft::discard(ctx) {
            commands.remove(0);
            ctx.request_repaint();
        } else if let Some(typed) =
            draft::finish(ctx, !commands.iter().all(Command::leaves_typing_alone))
        {
            commands.insert(0, typed);
        }
        self.carry_out_all(ctx, commands);
    }

    /// Carries out what has come of the work with files. It never ends the typing in a field.
    pub(super) fn follow_files(&mut self, ctx: &Context) {
        let commands = self.files.poll(self.is_typing(ctx));
        self.carry_out_all(ctx, commands);
    }

    fn carry_out_all(&mut self, ctx: &Context, mut commands: Commands) {
        while !commands.is_empty() {
            let (before, command) = (self.project().cloned(), commands.remove(0));
            let typed =
                if let Command::Typed(draft) = &command { Some(draft.clone()) } else { None };
            self.carry_out(ctx, command);
            if let (Some(draft), Some(Notice::Failed(cause))) = (typed, &self.notice) {
                let held_up = commands.extract_if(.., |it| !it.leaves_typing_alone()).collect();
                self.notice = self.refused.keep(ctx, draft, cause.clone(), held_up);
            }
            if let Some((workspace, before)) = self.workspace.as_mut().zip(before) {
                workspace.follow_entries(&before);
            }
            ctx.request_repaint();
        }
    }

    fn carry_out(&mut self, ctx: &Context, command: Command) {
        match (command, &mut self.workspace) {
            (Command::ShowTab(tab), _) => self.tab = tab,
            (Command::ShowReplay(loaded), _) => {
                self.replay.screen(loaded);
                (self.tab, self.notice) = (Tab::Replay, None);
            }
            (Command::ReplaySaved(replay), _) => unsaved::mark_saved(ctx, &replay),
            (Command::ReplayRecovered(replay), _) => unsaved::mark_recovered(ctx, replay),
            (Command::Typed(draft), _) => {
                self.notice = None;
                self.carry_out(ctx, draft.edit());
            }
            (Command::Search, _) => self.search = Some(Default::default()),
            (Command::WatchIn { project, encounter, seed }, workspace) => {
                let variant = workspace.as_ref().and_then(|it| it.live.variant.clone());
                self.tab = Tab::Replay;
                self.replay.watch_derived(&self.jobs, project, encounter, variant, seed);
            }
            (Command::SetTheme(theme), _) => {
                ctx.set_theme(theme);
                self.preferences.set_theme(theme, &self.jobs);
            }
            (Command::ClearRecentFiles, _) => self.preferences.clear_recent(&self.jobs),
            (Command::ShowShortcuts, _) => self.shows_shortcuts = true,
            (Command::ShowManual, workspace) => {
                let page = match (self.tab, workspace) {
                    (Tab::Replay, _) => "replays.md",
                    (tab, Some(workspace)) => workspace.manual_page(tab),
                    (_, None) => "tutorial.md",
                };
                self.manual = Some(super::manual::Manual::at(page));
            }
            (Command::Notify(notice), _) => self.notice = notice,
            (Command::File(command), workspace) => {
                let document = workspace.as_mut().map(|workspace| &mut workspace.document);
                let is_used = matches!(command, FileCommand::Opened(_) | FileCommand::Saved(..));
                if let Some(event) = self.files.carry_out(command, document, &self.jobs) {
                    self.follow(ctx, event);
                }
                let path = self.workspace.as_ref().and_then(|workspace| workspace.document.path());
                if let Some(path) = path.filter(|_| is_used) {
                    self.preferences.add_recent(path, &self.jobs);
                }
            }
            (Command::Exchange(ExchangeCommand::Preview(source)), None) => {
                match Document::for_a_sheet() {
                    Ok(document) => self.follow(ctx, FileEvent::Opened(Box::new(document))),
                    Err(cause) => self.notice = Some(Notice::Failed(cause)),
                }
                if let Some(workspace) = &mut self.workspace {
                    workspace.exchange.preview(source, &workspace.document, true);
                }
            }
            (_, None) => {}
            (Command::Exchange(command), Some(workspace)) => {
                for next in workspace.exchange.carry_out(command, &workspace.document) {
                    self.carry_out(ctx, next);
                }
            }
            (Command::Edit(edit), Some(workspace)) => {
                self.notice = match workspace.interpret(edit) {
                    Ok(edit) => workspace.edit(&[edit], None),
                    Err(cause) => Some(Notice::Failed(cause)),
                }
            }
            (Command::Edits(edits), Some(workspace)) => self.notice = workspace.edit(&edits, None),
            (Command::ShowTool(name), Some(workspace)) => {
                workspace.balance.pick(name);
                self.tab = Tab::Balance;
            }
            (Command::Drag(edits), Some(workspace)) => {
                self.notice = workspace.edit(&edits, Gesture::current(ctx))
            }
            (Command::Rewrite(change), Some(workspace)) => {
                self.notice = workspace.record(change(workspace.document.project()), None)
            }
            (Command::Rename(place), Some(workspace)) => {
                self.notice = ask(workspace, Intent::Rename, place)
            }
            (Command::Delete(place), Some(workspace)) => {
                self.notice = ask(workspace, Intent::Delete, place)
            }
            (Command::ShowUses(place), Some(workspace)) => {
                self.notice = ask(workspace, Intent::ShowUses, place)
            }
            (Command::Undo, Some(workspace)) => {
                workspace.document.history.undo();
                self.notice = undo_warning(workspace);
            }
            (Command::Redo, Some(workspace)) => {
                workspace.document.history.redo();
                self.notice = undo_warning(workspace);
            }
            (Command::Reveal(place), Some(workspace)) => {
                self.tab = workspace.reveal(&place, self.tab)
            }
            (Command::RevertAll, Some(workspace)) => workspace.document.revert(),
            (Command::ToggleDrawer(drawer), Some(workspace)) => {
                workspace.drawer = Some(drawer).filter(|_| workspace.drawer != Some(drawer))
            }
            (Command::PickEncounter(id), Some(workspace)) => workspace.live.encounter = Some(id),
            (Command::PickVariant(id), Some(workspace)) => workspace.live.variant = id,
            (Command::PinBaseline, Some(workspace)) => {
                workspace.baseline = Some(workspace.document.project().clone());
            }
            (Command::UnpinBaseline, Some(workspace)) => workspace.baseline = None,
            (Command::SetBattles(battles), Some(workspace)) => workspace.live.battles = battles,
            (Command::PickPlayer(player), Some(workspace)) => workspace.live.pick_player(player),
            (Command::WatchAgain { encounter, variant, player, seed }, Some(workspace)) => {
                let project = workspace.document.project().with_player(player);
                self.replay.watch(&self.jobs, project, encounter, variant, seed);
            }
            (Command::Watch { encounter, seed }, Some(workspace)) => {
                self.tab = Tab::Replay;
                self.replay.watch(
                    &self.jobs,
                    workspace.document.project().with_player(workspace.live.player),
                    encounter,
                    workspace.live.variant.clone(),
                    seed,
                );
            }
        }
    }

    fn follow(&mut self, ctx: &Context, event: FileEvent) {
        match event {
            FileEvent::Opened(document) => {
                let workspace = Workspace::new(*document);
                self.tab = workspace.first_tab();
                self.workspace = Some(workspace);
                self.notice = None;
            }
            FileEvent::Reloaded => {
                self.notice = Some(Notice::Done("Reloaded the file, which changed on disk.".into()))
            }
            FileEvent::Merged => {
                let words = "Merged your edits with the file, which changed on disk.";
                self.notice = Some(Notice::Done(words.into()))
            }
            FileEvent::Closed if unsaved::holds_up(ctx, Destination::StartScreen) => {}
            FileEvent::Quit if unsaved::holds_up(ctx, Destination::Quit) => {}
            FileEvent::Closed => {
                self.workspace = None;
                self.replay = Default::default();
                self.tab = Tab::Edit;
                self.notice = None;
            }
            FileEvent::Quit => {
                self.files.finish();
                self.is_quitting = true;
                ctx.send_viewport_cmd(ViewportCommand::Close);
            }
        }
    }
}

fn undo_warning(workspace: &Workspace) -> Option<Notice> {
    let words = "You have undone a change that was made on disk. Redo it, or a save takes it out of the file.";
    workspace.document.history.has_undone_outside_change().then(|| Notice::Failed(words.into()))
}

fn ask(workspace: &mut Workspace, intent: Intent, place: Place) -> Option<Notice> {
    workspace.prompt = EntryPrompt::new(intent, workspace.document.project(), place.clone());
    match (&workspace.prompt, intent) {
        (Some(_), _) => None,
        // Nothing can use what has no id.
        (None, Intent::Delete) => workspace.edit(&[Edit::Remove { place }], None),
        (None, _) => Some(Notice::Failed(format!("{place} has no id of its own."))),
    }
}
