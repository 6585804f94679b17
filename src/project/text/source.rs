//! A project's file as it was opened.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use super::decode;
use super::error::{Fault, ReadError};
use super::locate::locate;
use super::read::read;
use super::splice::splice;
use super::term::Term;
use crate::project::{Problem, Project, write_atomically};

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
const MAX_FILE_MEBIBYTES: usize = 16;
const MAX_FILE_BYTES: usize = MAX_FILE_MEBIBYTES << 20;

/// A project's text as it was opened. Clones are cheap.
///
/// It never changes, not even when it is saved: every save starts from the opened text, so that
/// undoing an edit and saving again restores every byte.
#[derive(Clone, Debug)]
pub struct Source(Arc<Opened>);

#[derive(Debug)]
struct Opened {
    name: String,
    bytes: Vec<u8>,
    text: String,
    root: Term,
    project: Project,
}

impl Project {
    /// Reads a project from RON text. Errors call the file `project`.
    pub fn parse(text: &str) -> Result<Project, ReadError> {
        Ok(Source::from_bytes("project", text.as_bytes())?.project().clone())
    }
}

impl Source {
    /// Reads the project file at `path`.
    pub fn open(path: &Path) -> Result<Self, ReadError> {
        let name = path.display().to_string();
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes))
            .map_err(|error| ReadError::of_whole_file(&name, format!("can't read it: {error}")))?;
        Self::from_bytes(name, &bytes)
    }

    /// Reads a project in UTF-8 or UTF-16, with or without a byte order mark. Errors call the file
    /// `name`.
    pub fn from_bytes(name: impl Into<String>, bytes: &[u8]) -> Result<Self, ReadError> {
        Self::read(name.into(), bytes, None)
    }

    /// Reads what a file has become. The project shares with `earlier` all that is unchanged.
    pub(crate) fn read_again(
        name: String,
        bytes: &[u8],
        earlier: &Project,
    ) -> Result<Self, ReadError> {
        Self::read(name, bytes, Some(earlier))
    }

    fn read(name: String, bytes: &[u8], earlier: Option<&Project>) -> Result<Self, ReadError> {
        if bytes.len() > MAX_FILE_BYTES {
            let cause = format!("a project's file can have {MAX_FILE_MEBIBYTES} MiB at most");
            return Err(ReadError::of_whole_file(&name, cause));
        }
        // A guess that was wrong would be saved as UTF-8, and so for good.
        let (text, _, is_damaged) = decode(bytes, Some(encoding_rs::UTF_8));
        let text = text.into_owned();
        if let Some(at) = text.find(['\u{fffd}', '\0']).filter(|&at| is_damaged || at < 2) {
            let cause =
                "the bytes here aren't Unicode text; if this is a project, save it as UTF-8";
            return Err(Fault::new(&(at..at), cause).in_file(&name, &text[..at]));
        }
        let (project, root) = read(&text).map_err(|fault| fault.in_file(&name, &text))?;
        let project = earlier.map(|earlier| project.sharing(earlier)).unwrap_or(project);
        Ok(Self(Arc::new(Opened { name, bytes: bytes.to_vec(), text, root, project })))
    }

    /// What messages call the file.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The project as it was opened.
    pub fn project(&self) -> &Project {
        &self.0.project
    }

    /// The file's bytes for `project`: the opened text, with only what differs written anew. A file
    /// that changes is in UTF-8.
    pub fn render(&self, project: &Project) -> Vec<u8> {
        let Opened { bytes, text, root, project: opened, .. } = &*self.0;
        if project == opened {
            return bytes.clone();
        }
        let mark = bytes.get(..BYTE_ORDER_MARK.len()).filter(|start| *start == BYTE_ORDER_MARK);
        [mark.unwrap_or_default(), splice(text, root, opened, project).as_bytes()].concat()
    }

    /// Writes what [`render`](Self::render) gives to `path`, in one step.
    ///
    /// Nothing is written unless those bytes read back as `project`. An error's message names the
    /// path. To keep what others have written there, use [`save_in_place`](Self::save_in_place).
    pub fn save(&self, project: &Project, path: &Path) -> io::Result<()> {
        write_atomically(path, self.render_checked(project, path)?)
    }

    pub(in crate::project) fn render_checked(
        &self,
        project: &Project,
        path: &Path,
    ) -> io::Result<Vec<u8>> {
        let bytes = self.render(project);
        let cause = match Self::from_bytes(self.name(), &bytes) {
            Ok(written) if written.project() == project => return Ok(bytes),
            Ok(_) => "it would read back as a different project".to_owned(),
            Err(error) => format!("it would not open again: {}", error.cause),
        };
        let message = format!("can't write {}: {cause}", path.display());
        Err(io::Error::new(io::ErrorKind::InvalidData, message))
    }

    /// A problem as `file:line:column: cause`, then its value path, then the line with a caret.
    pub fn explain(&self, problem: &Problem) -> String {
        let Opened { name, text, root, project, .. } = &*self.0;
        let severity = if problem.is_error() { "" } else { "warning: " };
        let mut cause = format!("{severity}{}", problem.message);
        if !problem.place.keys().is_empty() {
            cause = format!("{cause}\n  in {}", problem.place);
        }
        Fault::new(&locate(text, root, project, problem), cause).in_file(name, text).to_string()
    }
}
