//! Saves a project into the file that it came from, which others may be saving too.

use std::path::Path;
use std::{fmt, io};

use super::{Conflict, Project, ReadError, Side, Source, merge};

/// Each further try means that someone else's save has gone through.
const MAX_TRIES: usize = 200;
const MAX_LISTED: usize = 20;

/// Why a project wasn't saved in place. Its file is as it was found.
#[derive(Debug)]
#[non_exhaustive]
pub enum SaveError {
    /// The file can't be written. The message names it.
    Io(io::Error),
    /// Someone else has written to the file, and it can't be read any more.
    Unreadable(ReadError),
    /// Someone else has given other values to these places of the file of that name.
    Conflicts(String, Vec<Conflict>),
}

impl fmt::Display for SaveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io(error) => error.fmt(f),
            Self::Unreadable(error) => {
                write!(
                    f,
                    "nothing was saved: the file changed meanwhile, and can't be read. {error}"
                )
            }
            Self::Conflicts(file, conflicts) => {
                write!(
                    f,
                    "nothing was saved: someone else changed the same values in {file} meanwhile"
                )?;
                conflicts.iter().take(MAX_LISTED).try_for_each(|it| write!(f, "\n  {it}"))?;
                match conflicts.len().saturating_sub(MAX_LISTED) {
                    0 => Ok(()),
                    more => write!(f, "\n  and {more} more"),
                }
            }
        }
    }
}

impl std::error::Error for SaveError {}

impl From<io::Error> for SaveError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl Source {
    /// Saves `project`, which was edited from this source, into its file at `path`. Whatever has
    /// been written there since it was opened is [merged](merge), with its comments and layout.
    ///
    /// Returns whether the file had such changes to the project.
    pub fn save_in_place(&self, project: &Project, path: &Path) -> Result<bool, SaveError> {
        let (mut source, mut merged) = (self.clone(), project.clone());
        for _ in 0..MAX_TRIES {
            let Some(found) = source.save_unless_changed(source.project(), &merged, path)? else {
                return Ok(source.project() != self.project());
            };
            let conflicts;
            (merged, conflicts) = merge(self.project(), project, found.project(), |_| Side::Ours);
            if !conflicts.is_empty() {
                return Err(SaveError::Conflicts(self.name().into(), conflicts));
            }
            source = found;
        }
        Err(io::Error::other(format!("can't write {}: it keeps changing", path.display())).into())
    }

    /// Saves `project` if the file still holds `saved` just before it is replaced, or is gone.
    /// Otherwise it writes nothing, and returns what the file holds.
    pub(crate) fn save_unless_changed(
        &self,
        saved: &Project,
        project: &Project,
        path: &Path,
    ) -> Result<Option<Source>, SaveError> {
        let (expected, bytes) = (self.render(saved), self.render_checked(project, path)?);
        let found = super::atomic::replace_if(path, &expected, &bytes)?;
        found
            .map(|found| Source::read_again(path.display().to_string(), &found, saved))
            .transpose()
            .map_err(SaveError::Unreadable)
    }
}
