//! Replaces several files together: each is written beside its place, and then all are renamed.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

use crate::project::write_atomically;

/// Writes each file, whose path holds no link. After a failure, the files and folders are as they
/// were, and the message names the path. Only a rename that fails can leave a hidden file behind.
pub(super) fn write_all<'a>(files: impl Iterator<Item = (&'a Path, &'a [u8])>) -> io::Result<()> {
    let mut undo = Undo::default();
    let written = stage_and_commit(files, &mut undo);
    written.map_err(|error| undo.after(error))
}

fn stage_and_commit<'a>(
    files: impl Iterator<Item = (&'a Path, &'a [u8])>,
    undo: &mut Undo<'a>,
) -> io::Result<()> {
    let mut staged = Vec::new();
    for (path, bytes) in files {
        let missing: Vec<_> = path.ancestors().skip(1).take_while(|it| !it.is_dir()).collect();
        for folder in missing.into_iter().rev() {
            fs::create_dir(folder).map_err(failed("make the folder", folder))?;
            undo.folders.push(folder);
        }
        let old = old_content(path)?;
        staged.push((path, old, stage(path, bytes).map_err(failed("write", path))?));
    }
    for (path, old, file) in staged {
        file.commit().map_err(failed("write", path))?;
        undo.files.push((path, old));
    }
    Ok(())
}

/// What the file holds, if there is one. It is an error if the file can't be replaced.
pub(super) fn old_content(path: &Path) -> io::Result<Option<Vec<u8>>> {
    replaceable(path).map_err(failed("write", path))
}

fn replaceable(path: &Path) -> io::Result<Option<Vec<u8>>> {
    match fs::metadata(path) {
        Ok(found) if found.is_dir() => Err(io::Error::other("it is a folder")),
        Ok(found) if !found.is_file() => Err(io::Error::other("it isn't an ordinary file")),
        Ok(found) if found.permissions().readonly() => Err(io::Error::other("it is read-only")),
        // Replacing needs only the folder's permission, so ask for the file's as well.
        Ok(_) => fs::OpenOptions::new().write(true).open(path).and(fs::read(path)).map(Some),
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(None)
        }
        Err(error) => Err(error),
    }
}

fn stage(path: &Path, bytes: &[u8]) -> io::Result<AtomicWriteFile> {
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(bytes)?;
    // A full disk may say so only now.
    file.sync_all()?;
    Ok(file)
}

fn failed(verb: &str, path: &Path) -> impl FnOnce(io::Error) -> io::Error {
    move |error| io::Error::new(error.kind(), format!("can't {verb} {}: {error}", path.display()))
}

/// The folders that were made, and the files that were put in place, with what they held.
#[derive(Default)]
struct Undo<'a> {
    folders: Vec<&'a Path>,
    files: Vec<(&'a Path, Option<Vec<u8>>)>,
}

impl Undo<'_> {
    fn after(self, mut error: io::Error) -> io::Error {
        for (path, old) in self.files {
            let restored = match old {
                Some(bytes) => write_atomically(path, bytes),
                None => fs::remove_file(path),
            };
            if restored.is_err() {
                let message = format!("{error}; {} is already the new one", path.display());
                error = io::Error::new(error.kind(), message);
            }
        }
        self.folders.into_iter().rev().for_each(|folder| _ = fs::remove_dir(folder));
        error
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_rename_takes_back_those_before_it() {
        let home = tempfile::tempdir().unwrap();
        let paths = ["old", "made/new", "blocked"].map(|name| home.path().join(name));
        let [old, _, blocked] = &paths;
        fs::write(old, "before").unwrap();

        // A folder takes the last file's place once all are staged, and before any is renamed.
        let obstacle = std::iter::from_fn(|| {
            fs::create_dir(blocked).unwrap();
            None
        });
        let files = paths.iter().map(|path| (&**path, &b"after"[..])).chain(obstacle);
        let message = write_all(files).unwrap_err().to_string();

        assert!(message.starts_with(&format!("can't write {}", blocked.display())), "{message}");
        assert_eq!(fs::read_to_string(old).unwrap(), "before");
        assert!(!home.path().join("made").exists());
    }
}
