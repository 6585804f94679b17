//! Keeps backups of unsaved work, and finds what earlier runs left behind.

use std::io;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use super::backup::{self, Backup, Orphan, Work};
use crate::gui::jobs::{Jobs, Task};

pub struct Recovery {
    store: Arc<Mutex<Store>>,
    /// What the backups hold, or soon will.
    kept: Option<Vec<Work>>,
    /// The backups whose work has been recovered. They go once it is in a new one.
    superseded: Vec<Arc<Backup>>,
    writing: Option<Task<()>>,
    has_warned: bool,
    search: Task<Vec<Orphan>>,
}

struct Store {
    /// There is none once the editor is quitting.
    folder: Option<PathBuf>,
    backups: Vec<(Work, Backup)>,
}

impl Recovery {
    pub fn new(folder: PathBuf, jobs: &Jobs) -> Self {
        let store =
            Arc::new(Mutex::new(Store { folder: Some(folder.clone()), backups: Vec::new() }));
        let search = jobs.start(move |_| Ok(backup::orphans(&folder)));
        let (kept, superseded) = (Some(Vec::new()), Vec::new());
        Self { store, kept, superseded, writing: None, has_warned: false, search }
    }

    /// The work that was left behind. It is given once.
    pub fn take_orphans(&self) -> Option<Vec<Orphan>> {
        self.search.poll()?.ok().filter(|orphans| !orphans.is_empty())
    }

    /// Says that this work is open in the editor again.
    pub fn supersede(&mut self, orphan: &Orphan) {
        self.superseded.push(orphan.backup.clone());
        self.kept = None;
    }

    /// Brings the backups up to date, one write at a time. Says why it can't, the first time.
    pub fn keep_up(&mut self, wanted: Vec<Work>, jobs: &Jobs) -> Option<String> {
        let failure = match &self.writing {
            Some(task) => task.poll()?.err(),
            None => None,
        };
        self.writing = None;
        if self.kept.as_ref() != Some(&wanted) {
            self.kept = Some(wanted.clone());
            let (store, superseded) = (self.store.clone(), self.superseded.clone());
            self.writing = Some(jobs.start(move |_| {
                let mut store = store.lock().unwrap_or_else(PoisonError::into_inner);
                store.keep(&wanted).map_err(|error| {
                    format!("Unsaved work can't be backed up, so save often: {error}")
                })?;
                superseded.iter().for_each(|backup| backup.remove());
                Ok(())
            }));
        }
        failure.filter(|_| !std::mem::replace(&mut self.has_warned, true))
    }

    /// Removes the backups for good. The user has saved the work, or chosen not to.
    pub fn finish(&self) {
        let mut store = self.store.lock().unwrap_or_else(PoisonError::into_inner);
        store.folder = None;
        store.backups.drain(..).for_each(|(_, backup)| backup.remove());
        self.superseded.iter().for_each(|backup| backup.remove());
    }
}

impl Store {
    /// Nothing is removed until all that is wanted has been written.
    fn keep(&mut self, wanted: &[Work]) -> io::Result<()> {
        let Some(folder) = &self.folder else { return Ok(()) };
        for work in wanted {
            match self.backups.iter_mut().find(|(held, _)| held.is_version_of(work)) {
                Some((held, _)) if held == work => {}
                Some((held, backup)) => {
                    backup.write(work)?;
                    *held = work.clone();
                }
                None => {
                    let backup = Backup::create(folder, work)?;
                    backup.write(work).inspect_err(|_| backup.remove())?;
                    self.backups.push((work.clone(), backup));
                }
            }
        }
        let unwanted = self.backups.extract_if(.., |(held, _)| !wanted.contains(held));
        unwanted.for_each(|(_, backup)| backup.remove());
        Ok(())
    }
}
