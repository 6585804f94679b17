//! The files that hold unsaved work.
//!
//! Each editor writes its own, and holds a lock beside each for as long as it runs. The system frees the
//! lock however the editor ends, so a file whose lock is free was left behind.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

use crate::project::{Project, Source, write_atomically};
use crate::replay::Replay;

const PROJECT_EXTENSION: &str = "unsaved";
const REPLAY_EXTENSION: &str = "unsaved-replay";

/// A project's edits, with all that is needed to go on with them.
#[derive(Clone)]
pub struct Unsaved {
    pub file_name: String,
    pub path: Option<PathBuf>,
    pub source: Source,
    pub saved: Project,
    pub edited: Project,
}

/// What one backup holds.
#[derive(Clone)]
pub enum Work {
    Project(Unsaved),
    /// A replay with a what-if or notes. Its backup is an ordinary replay's file.
    Replay(Arc<Replay>),
}

impl Work {
    pub fn is_project(&self) -> bool {
        matches!(self, Self::Project(_))
    }

    /// Whether one takes the other's place, in the same backup.
    pub fn is_version_of(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Replay(a), Self::Replay(b)) => a.is_same_recording(b),
            _ => self.is_project() && other.is_project(),
        }
    }
}

impl PartialEq for Work {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Project(a), Self::Project(b)) => {
                (&a.saved, &a.edited, &a.path) == (&b.saved, &b.edited, &b.path)
            }
            (Self::Replay(a), Self::Replay(b)) => Arc::ptr_eq(a, b),
            _ => false,
        }
    }
}

/// The first line of a project's backup. The text as last saved follows it, and then the text as edited.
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
    pub work: Work,
    pub backup: Arc<Backup>,
    pub written: SystemTime,
}

impl Backup {
    pub fn create(folder: &Path, work: &Work) -> io::Result<Self> {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis();
        let (process, count) = (std::process::id(), COUNT.fetch_add(1, Ordering::SeqCst));
        let extension = if work.is_project() { PROJECT_EXTENSION } else { REPLAY_EXTENSION };
        fs::create_dir_all(folder)?;
        Self::claim(folder.join(format!("{now}-{process}-{count}.{extension}")))
    }

    fn claim(file: PathBuf) -> io::Result<Self> {
        let lock = File::options().append(true).read(true).create(true).open(lock_of(&file))?;
        lock.try_lock()?;
        Ok(Self { file, _lock: lock })
    }

    pub fn write(&self, work: &Work) -> io::Result<()> {
        let work = match work {
            Work::Project(work) => work,
            Work::Replay(replay) => return replay.save(&self.file),
        };
        let (saved, edited) = (work.source.render(&work.saved), work.source.render(&work.edited));
        let header = serde_json::to_vec(&Header {
            file_name: work.file_name.clone(),
            path: work.path.as_deref().and_then(Path::to_str).map(Into::into),
            saved_length: saved.len(),
        })?;
        write_atomically(&self.file, [header, b"\n".into(), saved, edited].concat())
    }

    fn read(&self) -> Option<Work> {
        if self.file.extension()? == REPLAY_EXTENSION {
            return Some(Work::Replay(Replay::open(&self.file).ok()?.into()));
        }
        let bytes = fs::read(&self.file).ok()?;
        let (header, texts) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n')? + 1);
        let Header { file_name, path, saved_length } = serde_json::from_slice(header).ok()?;
        let (saved, edited) = texts.split_at_checked(saved_length)?;
        let saved = Source::from_bytes(&file_name, saved).ok()?;
        let edited =
            Source::from_bytes(&file_name, edited).ok()?.project().sharing(saved.project());
        let path = path.map(PathBuf::from);
        Some(Work::Project(Unsaved {
            file_name,
            path,
            saved: saved.project().clone(),
            source: saved,
            edited,
        }))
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

/// The work that was left behind in `folder`, replays and then projects, the newest last. A file
/// that can't be read is left as it is, since a newer release may have written it.
pub fn orphans(folder: &Path) -> Vec<Orphan> {
    let files = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut found: Vec<Orphan> = files
        .filter(|file| {
            file.extension().is_some_and(|it| it == PROJECT_EXTENSION || it == REPLAY_EXTENSION)
        })
        .filter_map(|file| {
            let backup = Backup::claim(file).ok()?;
            let work = backup.read()?;
            if let Work::Project(Unsaved { path: Some(path), edited, .. }) = &work
                && Source::open(path).is_ok_and(|on_disk| on_disk.project() == edited)
            {
                backup.remove();
                return None;
            }
            let written = fs::metadata(&backup.file).and_then(|file| file.modified()).ok()?;
            Some(Orphan { work, backup: Arc::new(backup), written })
        })
        .collect();
    found.sort_by_key(|orphan| (orphan.work.is_project(), orphan.written));
    found
}
