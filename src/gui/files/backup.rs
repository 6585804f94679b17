//! The files that hold unsaved work.
//!
//! Each editor writes one, and holds a lock beside it for as long as it runs. The system frees the
//! lock however the editor ends, so a file whose lock is free was left behind.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

use crate::project::{Project, Source, write_atomically};

const EXTENSION: &str = "unsaved";

/// A project's edits, with all that is needed to go on with them.
#[derive(Clone)]
pub struct Unsaved {
    pub file_name: String,
    pub path: Option<PathBuf>,
    pub source: Source,
    pub saved: Project,
    pub edited: Project,
}

/// A backup's first line. The text as last saved follows it, and then the text as edited.
#[derive(Serialize, Deserialize)]
struct Header {
    file_name: String,
    path: Option<String>,
    saved_length: usize,
}

/// A backup's file, which no other editor touches while this is held.
pub struct Backup {
    file: PathBuf,
    _lock: File,
}

/// Work that an editor left behind.
pub struct Orphan {
    pub work: Unsaved,
    pub backup: Arc<Backup>,
    pub written: SystemTime,
}

impl Backup {
    pub fn create(folder: &Path) -> io::Result<Self> {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis();
        let (process, count) = (std::process::id(), COUNT.fetch_add(1, Ordering::SeqCst));
        fs::create_dir_all(folder)?;
        Self::claim(folder.join(format!("{now}-{process}-{count}.{EXTENSION}")))
    }

    fn claim(file: PathBuf) -> io::Result<Self> {
        let lock = File::options().append(true).read(true).create(true).open(lock_of(&file))?;
        lock.try_lock()?;
        Ok(Self { file, _lock: lock })
    }

    pub fn write(&self, work: &Unsaved) -> io::Result<()> {
        let (saved, edited) = (work.source.render(&work.saved), work.source.render(&work.edited));
        let header = serde_json::to_vec(&Header {
            file_name: work.file_name.clone(),
            path: work.path.as_deref().and_then(Path::to_str).map(Into::into),
            saved_length: saved.len(),
        })?;
        write_atomically(&self.file, [header, b"\n".into(), saved, edited].concat())
    }

    fn read(&self) -> Option<Unsaved> {
        let bytes = fs::read(&self.file).ok()?;
        let (header, texts) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n')? + 1);
        let Header { file_name, path, saved_length } = serde_json::from_slice(header).ok()?;
        let (saved, edited) = texts.split_at_checked(saved_length)?;
        let saved = Source::from_bytes(&file_name, saved).ok()?;
        let edited = Source::from_bytes(&file_name, edited).ok()?.project().clone();
        let path = path.map(PathBuf::from);
        Some(Unsaved { file_name, path, saved: saved.project().clone(), source: saved, edited })
    }

    /// At worst, work that is no longer wanted is offered once more.
    pub fn remove(&self) {
        fs::remove_file(&self.file).ok();
        fs::remove_file(lock_of(&self.file)).ok();
    }
}

fn lock_of(file: &Path) -> PathBuf {
    file.with_extension("lock")
}

/// The work that was left behind in `folder`, the newest last. A file that can't be read is left
/// as it is, since a newer release may have written it.
pub fn orphans(folder: &Path) -> Vec<Orphan> {
    let files = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut found: Vec<Orphan> = files
        .filter(|file| file.extension().is_some_and(|extension| extension == EXTENSION))
        .filter_map(|file| {
            let backup = Backup::claim(file).ok()?;
            let work = backup.read()?;
            let on_disk = work.path.as_deref().and_then(|path| Source::open(path).ok());
            if on_disk.is_some_and(|source| *source.project() == work.edited) {
                backup.remove();
                return None;
            }
            let written = fs::metadata(&backup.file).and_then(|file| file.modified()).ok()?;
            Some(Orphan { work, backup: Arc::new(backup), written })
        })
        .collect();
    found.sort_by_key(|orphan| orphan.written);
    found
}
