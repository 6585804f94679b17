//! Writes a file so that it is always whole.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use atomic_write_file::AtomicWriteFile;

const MAX_LINKS: usize = 40;
/// A save holds the lock only to compare and to rename, so a longer one is another program's.
const LOCK_PATIENCE: Duration = Duration::from_secs(30);

/// Replaces the file at `path` in one step: whatever happens, it holds the old bytes or the new.
///
/// A symbolic link is followed, permissions are kept, and a read-only file is refused. An error's
/// message names the path.
pub fn write_atomically(path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    let path = path.as_ref();
    let staged = stage(path, bytes.as_ref());
    staged.and_then(|file| file.map_or(Ok(()), AtomicWriteFile::commit)).map_err(naming(path))
}

/// The same, unless the file holds other bytes than `expected`. It then stays, and they are returned.
///
/// The file is locked from the comparison to the rename, so of two such saves one sees the other.
pub(super) fn replace_if(
    path: &Path,
    expected: &[u8],
    bytes: &[u8],
) -> io::Result<Option<Vec<u8>>> {
    let Some(staged) = stage(path, bytes).map_err(naming(path))? else { return Ok(None) };
    match read_locked(path).map_err(naming(path))? {
        Some((_, found)) if found != expected => Ok(Some(found)),
        _lock => staged.commit().map(|()| None).map_err(naming(path)),
    }
}

fn naming(path: &Path) -> impl Fn(io::Error) -> io::Error {
    move |error| io::Error::new(error.kind(), format!("can't write {}: {error}", path.display()))
}

/// Does the slow part of a write: the bytes are on the disk, in a file that is yet to be renamed.
fn stage(path: &Path, bytes: &[u8]) -> io::Result<Option<AtomicWriteFile>> {
    match fs::metadata(path) {
        Ok(found) if found.is_dir() => {
            return Err(io::Error::new(ErrorKind::IsADirectory, "it is a folder"));
        }
        Ok(found) if found.permissions().readonly() => {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
        }
        // A pipe or a device must be written to, not replaced.
        Ok(found) if !found.is_file() => return fs::write(path, bytes).map(|()| None),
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
    file.sync_all()?;
    Ok(Some(file))
}

/// Takes the lock on the file that is at `path`, if there is one, and reads it.
fn read_locked(path: &Path) -> io::Result<Option<(File, Vec<u8>)>> {
    let start = Instant::now();
    while start.elapsed() < LOCK_PATIENCE {
        match read_unless_locked(path) {
            Ok(None) => std::thread::sleep(Duration::from_millis(2)),
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            read => return read,
        }
    }
    Err(io::Error::new(ErrorKind::TimedOut, "another program keeps it locked"))
}

#[cfg(unix)]
fn read_unless_locked(path: &Path) -> io::Result<Option<(File, Vec<u8>)>> {
    use std::io::Read;
    use std::os::unix::fs::MetadataExt;

    let mut file = File::options().read(true).write(true).open(path)?;
    // A file system that has no locks still gets the comparison.
    if matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock)) {
        return Ok(None);
    }
    let stamp = |file: fs::Metadata| (file.ino(), file.len(), file.modified().ok());
    let (mut bytes, held) = (Vec::new(), stamp(file.metadata()?));
    file.read_to_end(&mut bytes)?;
    // The lock's last holder may have put another file in this one's place.
    Ok(fs::metadata(path).is_ok_and(|now| stamp(now) == held).then_some((file, bytes)))
}

/// Many Windows drives can't replace an open file, so the lock is another file beside it.
#[cfg(windows)]
fn read_unless_locked(path: &Path) -> io::Result<Option<(File, Vec<u8>)>> {
    use std::os::windows::fs::OpenOptionsExt;

    const FILE_FLAG_DELETE_ON_CLOSE: u32 = 0x0400_0000;
    /// What opening a file gives while it is being deleted.
    const ERROR_ACCESS_DENIED: i32 = 5;
    const ERROR_SHARING_VIOLATION: i32 = 32;

    let mut options = File::options();
    options.write(true).create(true).truncate(true);
    options.share_mode(0).custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
    match options.open(behind_links(path)?.with_added_extension("saving")) {
        Ok(lock) => Ok(Some((lock, fs::read(path)?))),
        Err(error) => match error.raw_os_error() {
            Some(ERROR_ACCESS_DENIED | ERROR_SHARING_VIOLATION) => Ok(None),
            _ => Err(error),
        },
    }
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
