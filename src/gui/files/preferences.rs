//! What the editor remembers from one run to the next.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use egui::ThemePreference;
use serde::{Deserialize, Serialize};

use crate::gui::jobs::Jobs;
use crate::project::write_atomically;

const MAX_RECENT: usize = 8;

pub struct Preferences {
    file: Option<PathBuf>,
    stored: Stored,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Stored {
    /// Without it, the theme follows the system's.
    is_dark: Option<bool>,
    /// The newest first.
    recent: Vec<PathBuf>,
}

impl Stored {
    /// A file that is missing or damaged is as good as an empty one.
    fn read(file: &Path) -> Self {
        serde_json::from_slice(&std::fs::read(file).unwrap_or_default()).unwrap_or_default()
    }

    fn write(&self, file: &Path) -> std::io::Result<()> {
        file.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        write_atomically(file, serde_json::to_vec_pretty(self)?)
    }
}

impl Preferences {
    pub fn read(folder: Option<&Path>) -> Self {
        let file = folder.map(|folder| folder.join("preferences.json"));
        Self { stored: file.as_deref().map(Stored::read).unwrap_or_default(), file }
    }

    pub fn theme(&self) -> Option<egui::Theme> {
        self.stored.is_dark.map(egui::Theme::from_dark_mode)
    }

    pub fn recent(&self) -> &[PathBuf] {
        &self.stored.recent
    }

    pub fn set_theme(&mut self, theme: ThemePreference, jobs: &Jobs) {
        let is_dark = (theme != ThemePreference::System).then_some(theme == ThemePreference::Dark);
        self.change(jobs, move |stored| stored.is_dark = is_dark);
    }

    pub fn add_recent(&mut self, path: &Path, jobs: &Jobs) {
        // JSON can't hold a path that isn't Unicode.
        if path.to_str().is_none() || self.recent().first().is_some_and(|first| first == path) {
            return;
        }
        let path = path.to_owned();
        self.change(jobs, move |stored| {
            stored.recent.retain(|other| *other != path);
            stored.recent.insert(0, path.clone());
            stored.recent.truncate(MAX_RECENT);
        });
    }

    pub fn clear_recent(&mut self, jobs: &Jobs) {
        self.change(jobs, |stored| stored.recent.clear());
    }

    /// The file is read afresh, to keep what another editor has written to it meanwhile.
    fn change(&mut self, jobs: &Jobs, change: impl Fn(&mut Stored) + Send + 'static) {
        static WRITING: Mutex<()> = Mutex::new(());
        change(&mut self.stored);
        let Some(file) = self.file.clone() else { return };
        // A preference that can't be kept isn't worth an interruption.
        drop(jobs.start(move |_| {
            let _turn = WRITING.lock();
            let mut stored = Stored::read(&file);
            change(&mut stored);
            stored.write(&file).map_err(|error| error.to_string())
        }));
    }
}
