//! Takes a project's exports to their destinations: all of them, or none.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, fs, io};

use indexmap::IndexSet;

use super::destinations::{home_of, resolve};
use super::overwrite::{self, Loss};
use super::{Destination, Export, ExportFile, Format, ImportLog, staging};
use crate::battle::Problems;
use crate::project::Project;

/// The files that some destinations should hold, and how the disk compares.
#[derive(Clone, Debug)]
pub struct Delivery {
    project: Project,
    log: ImportLog,
    home: Option<PathBuf>,
    /// Each destination's format and export.
    exports: Vec<(Format, Arc<Export>)>,
    files: Vec<DeliveryFile>,
}

/// One file of a [`Delivery`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DeliveryFile {
    /// The index of its destination.
    pub destination: usize,
    /// Where it really is, with every link followed.
    pub path: PathBuf,
    /// The [hash](Export::hash) of its export.
    pub hash: String,
    /// Whether the disk held this file when the delivery was planned.
    pub is_current: bool,
    /// Its name and its content.
    pub(super) file: ExportFile,
}

/// Why nothing was exported.
#[derive(Debug)]
#[non_exhaustive]
pub enum DeliveryError {
    /// The project has errors, or a format can't hold it.
    Invalid(Problems),
    /// This file of an export is the project's own.
    OwnFile(PathBuf),
    /// Two destinations need this one path.
    Twice(PathBuf),
    /// This folder is relative, and the project has no file for it to start from.
    NoHome(PathBuf),
    /// These folders are outside the project's, and the user hasn't named them.
    Outside(Vec<PathBuf>),
    /// These files hold work that the export would destroy.
    WouldLose(Vec<Loss>),
    /// The disk refused. The message names the path.
    Disk(io::Error),
}

impl Delivery {
    /// Works out every file for the project that is kept in `file`. It writes nothing.
    pub fn plan(
        project: &Project,
        file: &Path,
        destinations: &[Destination],
    ) -> Result<Self, DeliveryError> {
        let delivery = Self::plan_from(project, file, Some(home_of(file)?), destinations)?;
        // Where letter case doesn't matter, only the disk knows that two names are one file.
        let (own, on_disk) = (resolve(file)?, fs::canonicalize(file).ok());
        for DeliveryFile { path, .. } in &delivery.files {
            if *path == own || (on_disk.is_some() && fs::canonicalize(path).ok() == on_disk) {
                return Err(DeliveryError::OwnFile(path.clone()));
            }
        }
        Ok(delivery)
    }

    /// As [`Delivery::plan`], for a project that has a file's name but no file yet. Its folders
    /// must be absolute, and each counts as outside.
    pub fn plan_unsaved(
        project: &Project,
        file_name: &str,
        destinations: &[Destination],
    ) -> Result<Self, DeliveryError> {
        Self::plan_from(project, Path::new(file_name), None, destinations)
    }

    fn plan_from(
        project: &Project,
        file: &Path,
        home: Option<PathBuf>,
        destinations: &[Destination],
    ) -> Result<Self, DeliveryError> {
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        let (mut known, mut exports, mut files) = (HashMap::new(), Vec::new(), Vec::new());
        for (index, Destination { format, folder, variant, set }) in destinations.iter().enumerate()
        {
            let export = match known.entry((variant, set)) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => {
                    new.insert(Arc::new(Export::with(project, variant.as_ref(), set)?))
                }
            };
            exports.push((*format, export.clone()));
            let folder = match &home {
                Some(home) => resolve(&home.join(folder))?,
                None if folder.is_absolute() => resolve(folder)?,
                None => return Err(DeliveryError::NoHome(folder.clone())),
            };
            for file in export.files(*format, &stem)? {
                files.push(DeliveryFile {
                    destination: index,
                    path: resolve(&folder.join(&file.name))?,
                    hash: export.hash().into(),
                    is_current: file.is_current(&folder),
                    file,
                });
            }
        }
        refuse_overlaps(&files)?;
        let log = ImportLog::of(home.is_some().then_some(file));
        Ok(Self { project: project.clone(), log, home, exports, files })
    }

    /// Every file, in the order of the destinations.
    pub fn files(&self) -> &[DeliveryFile] {
        &self.files
    }

    /// Writes the files that aren't current. If any can't be written, all stay as they were.
    ///
    /// A project may come from anyone, so it writes only inside the project's folder and inside
    /// `named`, the folders that the user has named. It replaces only earlier exports that hold no
    /// one's work, and the files whose loss `is_agreed`.
    pub fn write(
        &self,
        named: &[PathBuf],
        is_agreed: impl Fn(&Loss) -> bool,
    ) -> Result<(), DeliveryError> {
        let mut allowed: Vec<_> = named.iter().map(|it| resolve(it)).collect::<Result<_, _>>()?;
        allowed.extend(self.home.clone());
        let outside: IndexSet<_> = (self.files.iter().filter_map(|file| file.path.parent()))
            .filter(|folder| !allowed.iter().any(|allowed| folder.starts_with(allowed)))
            .collect();
        if !outside.is_empty() {
            return Err(DeliveryError::Outside(outside.into_iter().map(PathBuf::from).collect()));
        }
        let mut losses = Vec::new();
        for files in self.files.chunk_by(|one, other| one.destination == other.destination) {
            let (format, export) = &self.exports[files[0].destination];
            losses.extend(overwrite::losses(&self.project, &self.log, export, *format, files)?);
        }
        if !losses.iter().all(is_agreed) {
            return Err(DeliveryError::WouldLose(losses));
        }
        let stale = self.files.iter().filter(|file| !file.is_current);
        staging::write_all(stale.map(|it| (&*it.path, &*it.file.bytes)))?;
        // The export is written, so a log that can't be tidied is no reason to report a failure.
        _ = self.log.forget(self.files.iter().map(|file| &*file.path));
        Ok(())
    }
}

/// Refuses a file that is also another file, or another's folder. Letter case is ignored, as it
/// is on most colleagues' disks.
fn refuse_overlaps(files: &[DeliveryFile]) -> Result<(), DeliveryError> {
    let key = |path: &Path| path.to_string_lossy().to_lowercase();
    let owners: HashMap<_, _> = files.iter().enumerate().map(|(i, f)| (key(&f.path), i)).collect();
    for (index, file) in files.iter().enumerate() {
        let is_taken = |path: &&Path| owners.get(&key(path)).is_some_and(|owner| *owner != index);
        if let Some(path) = file.path.ancestors().find(is_taken) {
            return Err(DeliveryError::Twice(path.into()));
        }
    }
    Ok(())
}

impl From<Problems> for DeliveryError {
    fn from(problems: Problems) -> Self {
        Self::Invalid(problems)
    }
}

impl From<io::Error> for DeliveryError {
    fn from(error: io::Error) -> Self {
        Self::Disk(error)
    }
}

impl fmt::Display for DeliveryError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Invalid(problems) => problems.fmt(f),
            Self::OwnFile(path) => {
                write!(f, "{} is the project itself, so export to another folder", path.display())
            }
            Self::Twice(path) => write!(f, "two destinations would write {}", path.display()),
            Self::NoHome(folder) => write!(
                f,
                "the project has no file yet, so `{}` has no folder to start from",
                folder.display()
            ),
            Self::Outside(folders) => {
                let verb = if folders.len() == 1 { "is" } else { "are" };
                let folders: Vec<_> = folders.iter().map(|it| it.to_string_lossy()).collect();
                write!(f, "{} {verb} outside the project's folder", folders.join(" and "))
            }
            Self::WouldLose(losses) => {
                let each = losses.iter().map(|it| format!("{} {}", it.path.display(), it.cause));
                f.write_str(&each.collect::<Vec<_>>().join("; "))
            }
            Self::Disk(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for DeliveryError {}
