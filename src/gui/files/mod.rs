//! Opening, saving and exporting: one step at a time, and never on the UI thread.

mod backup;
mod changes;
mod command;
mod conflicts;
mod dialogs;
mod document;
pub mod order;
mod picture;
mod plot;
mod preferences;
mod prompts;
mod purpose;
mod recovery;
mod watch;

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

pub(crate) use changes::Rename;
pub use command::{Destination, ExchangeCommand, FileCommand, FileEvent, SheetSource};
pub use dialogs::{Dialogs, FileAnswer, FileRequest, NativeDialogs};
pub use document::Document;
pub use plot::PlotFormat;
pub use preferences::Preferences;
pub use purpose::Purpose;

use backup::{Orphan, Work};
use command::Outside;
use conflicts::Conflicts;
use recovery::Recovery;
use watch::Watch;

use super::command::{Command, Commands};
use super::jobs::{Jobs, Outcome, Task};
use super::loaded_replay;
use super::loaded_replay::LoadedReplay;
use crate::analysis::thread_pool;
use crate::exchange::rpg_maker;
use crate::project::Project;

/// A question that the user must answer before going on.
enum Prompt {
    Unsaved(Destination),
    Conflict(Conflicts),
    Recover(Arc<Orphan>),
    Dialog(Purpose, FileRequest, Task<FileAnswer>),
    TypedPath(Purpose, prompts::TypedPath),
}

/// The work with files that is going on.
pub struct Files {
    dialogs: Arc<dyn Dialogs>,
    prompt: Option<Prompt>,
    /// The reading or writing in hand. It gives the commands that follow from it.
    work: Option<Task<Commands>>,
    /// What was asked for meanwhile, which waits so that quitting can't overtake a save. What
    /// follows from the work waits here too, while it would disturb the user's typing.
    waiting: Commands,
    /// Where the user last asked to go, and the project as it was given up.
    leaving: Option<(Destination, Project)>,
    watch: Option<Watch>,
    recovery: Option<Recovery>,
    /// The work that was left behind and is yet to be offered, the newest last.
    orphans: Vec<Orphan>,
}

impl Files {
    pub fn new(dialogs: Arc<dyn Dialogs>, data_folder: Option<&Path>, jobs: &Jobs) -> Self {
        Self {
            dialogs,
            prompt: None,
            work: None,
            waiting: Commands::new(),
            leaving: None,
            watch: None,
            recovery: data_folder.map(|folder| Recovery::new(folder.join("recovery"), jobs)),
            orphans: Vec::new(),
        }
    }

    /// Does what no one asks for: backs up unsaved work, offers what was left behind, and looks
    /// at a file that was touched. Says why there can be no backup, if there can't.
    pub fn look_after(
        &mut self,
        ctx: &egui::Context,
        document: Option<&Document>,
        is_typing: bool,
        jobs: &Jobs,
    ) -> Option<String> {
        let path = document.and_then(Document::path);
        if path != self.watch.as_ref().map(Watch::path) {
            self.watch = path.map(|path| Watch::new(ctx, path));
        }
        self.orphans.extend(self.recovery.iter().filter_map(Recovery::take_orphans).flatten());
        if self.work.is_none() && !self.waiting.is_empty() && !is_typing {
            ctx.request_repaint();
        }
        if !self.is_working() && self.prompt.is_none() {
            if let Some(orphan) = self.orphans.pop_if(|_| !is_typing) {
                self.prompt = Some(Prompt::Recover(Arc::new(orphan)));
                ctx.request_repaint();
            } else if let Some(document) = document
                && self.watch.as_ref().is_some_and(Watch::take_touch)
            {
                self.start(jobs, on_reading_thread(look_at_file(document)));
            }
        }
        // A drag is backed up when it ends.
        let is_dragging = ctx.input(|input| input.pointer.any_down());
        let replays = loaded_replay::unsaved::to_back_up(ctx).into_iter().map(Work::Replay);
        let work = document.and_then(Document::to_back_up).map(Work::Project).into_iter();
        self.recovery
            .as_mut()
            .filter(|_| !is_dragging)?
            .keep_up(work.chain(replays).collect(), jobs)
    }

    /// Removes the backups, since the editor is quitting with the user's consent.
    pub fn finish(&self) {
        self.recovery.as_ref().inspect(|recovery| recovery.finish());
    }

    fn is_working(&self) -> bool {
        self.work.is_some() || !self.waiting.is_empty()
    }

    pub fn is_prompting(&self) -> bool {
        self.prompt.is_some()
    }

    /// The commands that follow from dialogs that were answered, and from work that has ended.
    /// While the user `is_typing`, only those that leave the page alone are given.
    pub fn poll(&mut self, is_typing: bool) -> Commands {
        let mut commands = Commands::new();
        if let Some(outcome) = self.work.as_ref().and_then(Task::poll) {
            self.work = None;
            let following = outcome.unwrap_or_else(|message| vec![Command::failed(message)]);
            let is_change = |it: &Command| matches!(it, Command::File(FileCommand::Changed(..)));
            if is_typing && following.iter().any(is_change) {
                let words = "The file has changed on disk. That is merged when you finish typing.";
                commands.push(Command::done(words));
            }
            self.waiting.splice(0..0, following);
        }
        if self.work.is_none() {
            let ready = self.waiting.iter().take_while(|it| !is_typing || it.leaves_typing_alone());
            commands.extend(self.waiting.drain(..ready.count()));
        }
        if let Some(Prompt::Dialog(purpose, request, task)) = &self.prompt
            && let Some(answer) = task.poll()
        {
            self.prompt = match answer {
                Ok(FileAnswer::Chosen(path)) => {
                    commands.push(FileCommand::Use(purpose.clone(), path).into());
                    None
                }
                Ok(FileAnswer::Cancelled) => None,
                Ok(FileAnswer::Unavailable) | Err(_) => {
                    Some(Prompt::TypedPath(purpose.clone(), prompts::TypedPath::new(request)))
                }
            };
        }
        commands
    }

    pub fn carry_out(
        &mut self,
        command: FileCommand,
        document: Option<&mut Document>,
        jobs: &Jobs,
    ) -> Option<FileEvent> {
        let is_report = matches!(command, FileCommand::Saved(..) | FileCommand::Gone(_));
        if self.is_working() && !is_report {
            self.waiting.push(command.into());
            return None;
        }
        match (command, document) {
            (FileCommand::Leave(Destination::File(path)), document)
                if purpose::is_spreadsheet(&path) =>
            {
                self.start(jobs, Purpose::Import.work(path, document.as_deref()))
            }
            // A replay opens beside the project, so there is no unsaved work to ask about.
            (FileCommand::Leave(Destination::File(path)), _)
                if loaded_replay::has_extension(&path) =>
            {
                self.start(jobs, move || LoadedReplay::open(&path))
            }
            (FileCommand::Leave(Destination::Recovered(ref orphan)), _)
                if let Work::Replay(replay) = &orphan.work =>
            {
                let (replay, orphan) = (replay.clone(), orphan.clone());
                self.start(jobs, move || {
                    let mut commands = LoadedReplay::recovered(&replay);
                    commands.push(FileCommand::Supersede(orphan).into());
                    Ok(commands)
                })
            }
            (FileCommand::Leave(destination), Some(document)) if document.is_at_risk() => {
                self.prompt = Some(Prompt::Unsaved(destination));
            }
            (FileCommand::Leave(destination) | FileCommand::Discard(destination), document) => {
                self.leaving = document.map(|left| (destination.clone(), left.project().clone()));
                return self.go_to(destination, jobs);
            }
            (FileCommand::Save { then }, Some(document)) => match document.path() {
                Some(path) => {
                    let save = purpose::save(document, path.to_owned(), false, then);
                    self.start(jobs, on_reading_thread(save))
                }
                None => self.choose(Purpose::SaveProject { then }, Some(document), jobs),
            },
            (FileCommand::Choose(purpose), document) => {
                self.choose(purpose, document.as_deref(), jobs)
            }
            (FileCommand::Use(purpose, path), document) => {
                self.start(jobs, purpose.work(path, document.as_deref()))
            }
            (FileCommand::Export(order, named), Some(document)) => {
                self.start(jobs, order.work(document, named))
            }
            (FileCommand::SendBack(sending), _) => {
                self.start(jobs, move || purpose::send_back(&sending))
            }
            (FileCommand::Opened(opened), document) => match self.leaving.take().zip(document) {
                // It was edited while the other one was being read.
                Some(((destination, left), document))
                    if *document.project() != left && document.is_at_risk() =>
                {
                    self.prompt = Some(Prompt::Unsaved(destination));
                }
                _ => return Some(self.open(*opened)),
            },
            (FileCommand::Saved(project, path), Some(document)) => {
                document.mark_saved(project, path)
            }
            (FileCommand::Changed(outside, winners), Some(document)) => {
                let event =
                    if document.is_modified() { FileEvent::Merged } else { FileEvent::Reloaded };
                if let Err(conflicts) = document.take_in(&outside.source, winners.as_deref()) {
                    self.prompt = Some(Prompt::Conflict(Conflicts::new(outside, conflicts)));
                    return None;
                }
                if outside.is_saving {
                    self.carry_out(FileCommand::Save { then: outside.then }, Some(document), jobs);
                }
                return Some(event);
            }
            (FileCommand::Gone(is_gone), Some(document)) => document.is_file_gone = is_gone,
            (FileCommand::Supersede(orphan), _) => self.recovery.as_mut()?.supersede(&orphan),
            (FileCommand::Forget(orphan), _) => self.start(jobs, move || {
                orphan.backup.remove();
                Ok(Commands::new())
            }),
            (
                FileCommand::Save { .. }
                | FileCommand::Export(..)
                | FileCommand::Saved(..)
                | FileCommand::Changed(..)
                | FileCommand::Gone(_),
                None,
            ) => {}
        }
        None
    }

    fn go_to(&mut self, destination: Destination, jobs: &Jobs) -> Option<FileEvent> {
        let opened = |document| vec![FileCommand::Opened(Box::new(document)).into()];
        let with_notes = move |(document, notes): (_, String)| {
            let mut commands = opened(document);
            commands.extend((!notes.is_empty()).then(|| Command::done(notes)));
            commands
        };
        match destination {
            Destination::NewProject => self.start(jobs, move || Document::starter().map(opened)),
            Destination::NewMergeGame => {
                self.start(jobs, move || Document::merge_game().map(opened))
            }
            Destination::Sample(sample) => {
                self.start(jobs, move || Document::sample(sample).map(opened))
            }
            Destination::File(path) => self.start(jobs, move || {
                if loaded_replay::is_file(&path) {
                    LoadedReplay::open(&path)
                } else if rpg_maker::data_folder(&path).is_some() {
                    Document::of_game(&path).map(with_notes)
                } else {
                    Document::open(path).map(opened)
                }
            }),
            Destination::Game(folder) => {
                self.start(jobs, move || Document::of_game(&folder).map(with_notes))
            }
            Destination::ReplayData(replay) => self.start(jobs, move || {
                let mut commands = Document::of_replay(&replay).map(opened)?;
                commands.push(Command::PickEncounter(replay.encounter().into()));
                Ok(commands)
            }),
            Destination::StartScreen => return Some(FileEvent::Closed),
            Destination::Recovered(orphan) => {
                let Work::Project(work) = &orphan.work else { return None };
                // Any other projects wait for the next start.
                self.orphans.retain(|other| !other.work.is_project());
                self.recovery.as_mut()?.supersede(&orphan);
                return Some(self.open(Document::recovered(work)));
            }
            Destination::Quit => return Some(FileEvent::Quit),
        }
        None
    }

    /// The watch starts afresh, since the file may have changed since the document was read from it.
    fn open(&mut self, document: Document) -> FileEvent {
        self.watch = None;
        FileEvent::Opened(Box::new(document))
    }

    fn choose(&mut self, purpose: Purpose, document: Option<&Document>, jobs: &Jobs) {
        let request = purpose.request(document);
        let (dialogs, asked) = (self.dialogs.clone(), request.clone());
        let answer = jobs.start(move |_| Ok(self::dialogs::ask(&*dialogs, asked)));
        self.prompt = Some(Prompt::Dialog(purpose, request, answer));
    }

    fn start(&mut self, jobs: &Jobs, work: impl FnOnce() -> Outcome<Commands> + Send + 'static) {
        self.work = Some(jobs.start(move |_| work()));
    }
}

/// Moves work that reads a whole project to a thread that is kept for that. The allocator keeps what
/// a thread has freed for that thread, so a new one for each reload would cost a project each time.
fn on_reading_thread(
    work: impl FnOnce() -> Outcome<Commands> + Send,
) -> impl FnOnce() -> Outcome<Commands> + Send {
    static THREAD: LazyLock<Outcome<rayon::ThreadPool>> = LazyLock::new(|| {
        let built = thread_pool().num_threads(1).build();
        built.map_err(|error| format!("The work couldn't be started: {error}"))
    });
    || THREAD.as_ref()?.install(work)
}

/// The work of finding what has become of a document's file.
fn look_at_file(document: &Document) -> impl FnOnce() -> Outcome<Commands> + use<> {
    let (inspect, path) = (document.inspector(), document.path().map(PathBuf::from));
    let (name, was_gone) = (document.file_name().to_owned(), document.is_file_gone);
    move || {
        let is_gone = path.is_some_and(|path| !path.is_file());
        let mut found: Commands =
            (is_gone != was_gone).then(|| FileCommand::Gone(is_gone).into()).into_iter().collect();
        if is_gone && !was_gone {
            found.push(Command::failed(format!(
                "{name} has been deleted or moved. Save to write it again."
            )));
        }
        let outside = inspect()?.map(|source| Outside { source, is_saving: false, then: None });
        found.extend(outside.map(|outside| FileCommand::Changed(outside, None).into()));
        Ok(found)
    }
}
