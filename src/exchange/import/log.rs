//! What has been imported from each exported sheet.
//!
//! A sheet remembers only its export, and stays open in a spreadsheet while it is edited and
//! imported again and again. Without this log, the second edit of a cell would clash with the first.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::exchange::destinations::{home_of, resolve, way_from};
use crate::exchange::sheets::memory::Memory;
use crate::project::write_atomically;

/// The cells that an import took from one file, by row.
pub type Imported = BTreeMap<String, Memory>;

/// Each sheet's path from the project's folder, and its rows' encoded memories.
type Stored = BTreeMap<String, BTreeMap<String, String>>;

/// A hidden file beside a project's. A project that has no file has no log.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ImportLog(Option<PathBuf>);

impl ImportLog {
    pub fn of(project: Option<&Path>) -> Self {
        Self(project.and_then(|file| {
            Some(home_of(file).ok()?.join(format!(".{}.imports", file.file_name()?.display())))
        }))
    }

    pub(super) fn read(&self, sheet: &Path) -> Imported {
        let rows = self.key(sheet).and_then(|key| self.stored().remove(&key)).unwrap_or_default();
        rows.into_iter().filter_map(|(row, text)| Some((row, Memory::decode([&*text])?))).collect()
    }

    pub(super) fn write(&self, sheet: &Path, imported: &Imported) -> io::Result<()> {
        let rows = imported.iter().map(|(row, memory)| (row.clone(), memory.encode())).collect();
        self.change(|stored| stored.extend(self.key(sheet).map(|key| (key, rows))))
    }

    /// Drops the sheets that have been exported afresh.
    pub(in crate::exchange) fn forget<'a>(
        &self,
        sheets: impl Iterator<Item = &'a Path>,
    ) -> io::Result<()> {
        self.change(|stored| {
            sheets.filter_map(|it| self.key(it)).for_each(|it| _ = stored.remove(&it))
        })
    }

    fn key(&self, sheet: &Path) -> Option<String> {
        let way = way_from(self.0.as_ref()?.parent()?, &resolve(sheet).ok()?);
        Some(way.to_string_lossy().replace('\\', "/"))
    }

    /// Without a log that can be read, an import asks about more cells, and loses none.
    fn stored(&self) -> Stored {
        let bytes = self.0.as_ref().filter(|it| it.is_file()).and_then(|it| fs::read(it).ok());
        bytes.and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default()
    }

    fn change(&self, change: impl FnOnce(&mut Stored)) -> io::Result<()> {
        let Some(file) = &self.0 else { return Ok(()) };
        let before = self.stored();
        let mut after = before.clone();
        change(&mut after);
        after.retain(|sheet, rows| !rows.is_empty() && file.with_file_name(sheet).exists());
        if after == before {
            Ok(())
        } else if after.is_empty() {
            fs::remove_file(file)
        } else {
            write_atomically(file, serde_json::to_string_pretty(&after)? + "\n")
        }
    }
}
