//! An open project: its file, its history, and whether it has been saved.

use std::path::{Path, PathBuf};

use crate::gui::history::History;
use crate::gui::jobs::Outcome;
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
}

impl Document {
    pub fn open(path: PathBuf) -> Outcome<Self> {
        let source = Source::open(&path).map_err(|error| error.to_string())?;
        Ok(Self::new(source, file_name(&path), Some(path)))
    }

    pub fn sample(sample: &Sample) -> Outcome<Self> {
        Self::bundled(sample.file_name, sample.text)
    }

    pub fn starter() -> Outcome<Self> {
        Self::bundled("untitled.ron", samples::STARTER)
    }

    fn bundled(file_name: &str, text: &str) -> Outcome<Self> {
        let source = Source::from_bytes(file_name, text.as_bytes());
        Ok(Self::new(source.map_err(|error| error.to_string())?, file_name.into(), None))
    }

    fn new(source: Source, file_name: String, path: Option<PathBuf>) -> Self {
        let saved = source.project().clone();
        Self { history: History::new(saved.clone()), source, path, file_name, saved }
    }

    pub fn project(&self) -> &Project {
        self.history.present()
    }

    pub fn saved(&self) -> &Project {
        &self.saved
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

    /// A way to write the project as it is now, from another thread. It refuses to overwrite what
    /// someone else has written to the project's file, unless `may_replace`.
    pub(super) fn saver(&self, may_replace: bool) -> impl FnOnce(&Path) -> Outcome<()> + use<> {
        let (source, project, saved) =
            (self.source.clone(), self.project().clone(), self.saved.clone());
        move |path| {
            if !may_replace && std::fs::read(path).is_ok_and(|found| found != source.render(&saved))
            {
                return Err(format!(
                    "{} has changed on disk, so it wasn't saved. Use Save as to replace it, or to keep both.",
                    path.display()
                ));
            }
            source.save(&project, path).map_err(|error| error.to_string())
        }
    }

    pub(super) fn mark_saved(&mut self, project: Project, path: PathBuf) {
        self.saved = project;
        self.file_name = file_name(&path);
        self.path = Some(path);
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}
