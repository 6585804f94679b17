//! Keeps a backup of unsaved work, and finds what earlier runs left behind.

use std::io;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use super::Document;
use super::backup::{self, Backup, Orphan, Unsaved};
use crate::gui::jobs::{Jobs, Task};
use crate::project::Project;

pub struct Recovery {
    store: Arc<Mutex<Store>>,
    /// The project as saved and as edited, and its path, that the backup holds or soon will.
    kept: Option<(Project, Project, Option<PathBuf>)>,
    writing: Option<Task<()>>,
    has_warned: bool,
    search: Task<Vec<Orphan>>,
}

struct Store {
    /// There is none once the editor is quitting.
    folder: Option<PathBuf>,
    backup: Option<Backup>,
}

impl Recovery {
    pub fn new(folder: PathBuf, jobs: &Jobs) -> Self {
        let store = Arc::new(Mutex::new(Store { folder: Some(folder.clone()), backup: None }));
        let search = jobs.start(move |_| Ok(backup::orphans(&folder)));
        Self { store, kept: None, writing: None, has_warned: false, search }
    }

    /// The work that was left behind. It is given once.
    pub fn take_orphans(&self) -> Option<Vec<Orphan>> {
        self.search.poll()?.ok().filter(|orphans| !orphans.is_empty())
    }

    /// Brings the backup up to date, one write at a time. Says why it can't, the first time.
    pub fn keep_up(&mut self, document: Option<&Document>, jobs: &Jobs) -> Option<String> {
        let failure = match &self.writing {
            Some(task) => task.poll()?.err(),
            None => None,
        };
        self.writing = None;
        let document = document.filter(|document| document.is_at_risk());
        let work = document.map(Document::unsaved);
        let wanted = work.clone().map(|work| (work.saved, work.edited, work.path));
        if wanted != self.kept {
            self.kept = wanted;
            let (store, superseded) = (self.store.clone(), document.and_then(Document::backup));
            self.writing = Some(jobs.start(move |_| {
                let mut store = store.lock().unwrap_or_else(PoisonError::into_inner);
                store.keep(work.as_ref()).map_err(|error| {
                    format!("Unsaved work can't be backed up, so save often: {error}")
                })?;
                superseded.inspect(|backup| backup.remove());
                Ok(())
            }));
        }
        failure.filter(|_| !std::mem::replace(&mut self.has_warned, true))
    }

    /// Removes the backup for good. The user has saved the work, or chosen not to.
    pub fn finish(&self) {
        let mut store = self.store.lock().unwrap_or_else(PoisonError::into_inner);
        store.folder = None;
        store.clear();
    }
}

impl Store {
    fn keep(&mut self, work: Option<&Unsaved>) -> io::Result<()> {
        let (Some(work), Some(folder)) = (work, &self.folder) else {
            self.clear();
            return Ok(());
        };
        let backup = self.backup.take().map_or_else(|| Backup::create(folder), Ok)?;
        self.backup.insert(backup).write(work)
    }

    fn clear(&mut self) {
        self.backup.take().inspect(Backup::remove);
    }
}
