//! An open project: its file, its history, and whether it has been saved.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::backup::{Backup, Orphan, Unsaved};
use super::changes::Changes;
use crate::gui::history::History;
use crate::gui::jobs::{Jobs, Outcome};
use crate::project::{Project, Source};
use crate::samples::{self, Sample};

pub struct Document {
    pub history: History<Project>,
    source: Source,
    /// A sample has none until it is saved.
    path: Option<PathBuf>,
    file_name: String,
    /// What the file holds.
    saved: Project,
    changes: Changes,
    /// The backup that the edits were recovered from.
    backup: Option<Arc<Backup>>,
    /// Whether its file has been deleted or moved, so that the editor holds the only copy.
    pub(super) is_file_gone: bool,
}

impl Document {
    pub fn open(path: PathBuf) -> Outcome<Self> {
        let source = Source::open(&path).map_err(|error| error.to_string())?;
        Ok(Self::new(source, file_name(&path), Some(absolute(path))))
    }

    pub fn sample(sample: &Sample) -> Outcome<Self> {
        Self::bundled(sample.file_name, sample.text)
    }

    pub fn starter() -> Outcome<Self> {
        Self::bundled("untitled.ron", samples::STARTER)
    }

    pub fn of_replay(replay: &crate::replay::Replay) -> Outcome<Self> {
        let project = replay.project();
        let project =
            project.map_err(|error| format!("The replay's data can't be read: {error}"))?;
        Self::bundled("untitled.ron", &project.to_ron())
    }

    fn bundled(file_name: &str, text: &str) -> Outcome<Self> {
        let source = Source::from_bytes(file_name, text.as_bytes());
        Ok(Self::new(source.map_err(|error| error.to_string())?, file_name.into(), None))
    }

    fn new(source: Source, file_name: String, path: Option<PathBuf>) -> Self {
        let saved = source.project().clone();
        Self {
            history: History::new(saved.clone()),
            source,
            path,
            file_name,
            saved,
            changes: Changes::default(),
            backup: None,
            is_file_gone: false,
        }
    }

    /// Goes on where another editor left off. Undo leads back to what it had last saved.
    pub(super) fn recovered(orphan: &Orphan) -> Self {
        let Unsaved { file_name, path, source, edited, .. } = orphan.work.clone();
        let mut document = Self::new(source, file_name, path);
        document.history.record(edited, None);
        Self { backup: Some(orphan.backup.clone()), ..document }
    }

    pub(super) fn unsaved(&self) -> Unsaved {
        Unsaved {
            file_name: self.file_name.clone(),
            path: self.path.clone(),
            source: self.source.clone(),
            saved: self.saved.clone(),
            edited: self.project().clone(),
        }
    }

    pub(super) fn backup(&self) -> Option<Arc<Backup>> {
        self.backup.clone()
    }

    pub fn saved(&self) -> &Project {
        &self.saved
    }

    /// What differs from the file, as of the last [`Self::list_changes`].
    pub fn changes(&self) -> &Changes {
        &self.changes
    }

    pub fn list_changes(&mut self, jobs: &Jobs) {
        self.changes.refresh(&self.saved, self.history.present(), jobs);
    }

    pub fn project(&self) -> &Project {
        self.history.present()
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn file_name(&self) -> &str {
        &self.file_name
    }

    pub fn is_modified(&self) -> bool {
        *self.project() != self.saved
    }

    /// Whether closing it would lose anything.
    pub(super) fn is_at_risk(&self) -> bool {
        self.is_modified() || self.is_file_gone
    }

    /// A way to write the project as it is now, from another thread.
    pub(super) fn saver(&self) -> impl FnOnce(&Path) -> Outcome<()> + use<> {
        let (source, project) = (self.source.clone(), self.project().clone());
        move |path| source.save(&project, path).map_err(|error| error.to_string())
    }

    /// A way to find, from another thread, what someone else has written to the project's file.
    pub(super) fn inspector(&self) -> impl FnOnce() -> Outcome<Option<Source>> + use<> {
        let Unsaved { path, source, saved, file_name, .. } = self.unsaved();
        move || {
            let Some(path) = path.filter(|path| path.is_file()) else { return Ok(None) };
            if std::fs::read(&path).is_ok_and(|found| found == source.render(&saved)) {
                return Ok(None);
            }
            Source::open(&path).map(Some).map_err(|error| {
                format!(
                    "{file_name} has changed on disk, and can't be read. Only Save as will replace it. {error}"
                )
            })
        }
    }

    /// Takes `source` for what the file holds. The project stays as it is edited.
    pub(super) fn rebase(&mut self, source: Source) {
        self.saved = source.project().clone();
        self.source = source;
    }

    /// Goes back to what the file holds, as one undo step.
    pub fn revert(&mut self) {
        self.history.record(self.saved.clone(), None);
    }

    pub(super) fn mark_saved(&mut self, project: Project, path: PathBuf) {
        self.saved = project;
        self.is_file_gone = false;
        self.file_name = file_name(&path);
        self.path = Some(absolute(path));
    }
}

fn absolute(path: PathBuf) -> PathBuf {
    std::path::absolute(&path).unwrap_or(path)
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}
