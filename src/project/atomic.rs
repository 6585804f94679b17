//! Writes a file so that it is always whole.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

const MAX_LINKS: usize = 40;

/// Replaces the file at `path` in one step: whatever happens, it holds the old bytes or the new.
///
/// A symbolic link is followed, permissions are kept, and a read-only file is refused. An error's
/// message names the path.
pub fn write_atomically(path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    let path = path.as_ref();
    replace(path, bytes.as_ref()).map_err(|error| {
        io::Error::new(error.kind(), format!("can't write {}: {error}", path.display()))
    })
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    match fs::metadata(path) {
        Ok(found) if found.is_dir() => {
            return Err(io::Error::new(ErrorKind::IsADirectory, "it is a folder"));
        }
        Ok(found) if found.permissions().readonly() => {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
        }
        // A pipe or a device must be written to, not replaced.
        Ok(found) if !found.is_file() => return fs::write(path, bytes),
        // Replacing needs only the folder's permission, so ask for the file's as well.
        Ok(_) => drop(fs::OpenOptions::new().write(true).open(path)?),
        Err(error) if error.kind() == ErrorKind::NotFound => {}
        Err(error) => return Err(error),
    }
    let opened = AtomicWriteFile::open(behind_links(path)?);
    let mut file = opened.map_err(|error| match error.kind() {
        ErrorKind::NotFound => io::Error::new(error.kind(), "its folder isn't there"),
        _ => error,
    })?;
    file.write_all(bytes)?;
    file.commit()
}

/// Unlike `canonicalize`, this also follows a link to a file that doesn't exist yet.
fn behind_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("its symbolic links go round in a circle"))
}
