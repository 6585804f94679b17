//! Where an export goes, and where that really is once links are followed.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use super::Format;
use crate::project::model::ExportDestination;
use crate::project::{Edit, Entries, Id, Node, Place, Problem, Project};

const MAX_LINKS: usize = 40;

/// One format, written to one folder.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Destination {
    /// The format.
    pub format: Format,
    /// The folder. A relative one starts from the folder of the project's file.
    pub folder: PathBuf,
    /// The variant that is applied first.
    pub variant: Option<Id>,
    /// Values that are set after the variant, by path. No project remembers them.
    pub set: Vec<(String, String)>,
}

impl Destination {
    /// A destination with no variant.
    pub fn new(format: Format, folder: impl Into<PathBuf>) -> Self {
        Self { format, folder: folder.into(), variant: None, set: Vec::new() }
    }

    /// Those that a project remembers, in its order.
    pub fn remembered(project: &Project) -> Result<Vec<Self>, Problem> {
        let model = project.model();
        let read = |entry: &ExportDestination| {
            if let Some(variant) = &entry.variant {
                model.variants.find("variant", &variant.id, &variant.place)?;
            }
            let format = entry.format.parse::<Format>();
            Ok(Self {
                format: format.map_err(|why| Problem::error(&entry.place.child("format"), why))?,
                folder: folder_of(entry),
                variant: entry.variant.as_ref().map(|variant| variant.id.clone()),
                set: Vec::new(),
            })
        };
        model.exports.iter().map(read).collect()
    }

    /// The edit that makes the project in `file` remember this, unless it has a destination with the
    /// same format and folder. The folder is kept relative, so that it holds on other machines.
    pub fn remember(&self, project: &Project, file: &Path) -> io::Result<Option<Edit>> {
        let home = home_of(file)?;
        let real = resolve(&home.join(&self.folder))?;
        let folder =
            if self.folder.is_absolute() { way_from(&home, &real) } else { self.folder.clone() };
        let mut fields = Entries::from([
            ("format".into(), Node::text(self.format.name())),
            ("folder".into(), Node::text(spelt(&folder))),
        ]);
        fields.extend(self.variant.clone().map(|id| ("variant".into(), Node::Text(id))));
        let node = Node::Record(Arc::new(fields));
        let is_known = project.model().exports.iter().any(|entry| {
            entry.format.parse() == Ok(self.format)
                && resolve(&home.join(folder_of(entry))).is_ok_and(|folder| folder == real)
        });
        let place = Place::of(["exports"]);
        Ok((!is_known).then_some(Edit::Insert { place, index: usize::MAX, id: None, node }))
    }
}

/// How the project in `file` remembers `folder`, so that it holds on other machines.
pub(crate) fn remembered_folder(folder: &Path, file: &Path) -> io::Result<String> {
    Ok(spelt(&way_from(&home_of(file)?, &resolve(&std::path::absolute(folder)?)?)))
}

fn spelt(folder: &Path) -> String {
    let folder = folder.to_string_lossy().replace('\\', "/");
    if folder.is_empty() { ".".into() } else { folder }
}

/// A folder that was written on Windows means the same everywhere.
fn folder_of(entry: &ExportDestination) -> PathBuf {
    entry.folder.replace('\\', "/").into()
}

/// The real folder of a project's file.
pub(super) fn home_of(file: &Path) -> io::Result<PathBuf> {
    let file = std::path::absolute(file)?;
    resolve(file.parent().unwrap_or(&file))
}

/// The absolute path with no `..` and no link. Unlike `canonicalize`, it also follows a path or a
/// link to what doesn't exist yet.
pub(super) fn resolve(path: &Path) -> io::Result<PathBuf> {
    let (mut real, mut ahead, mut links) = (PathBuf::new(), std::path::absolute(path)?, 0);
    while links <= MAX_LINKS {
        let mut parts = ahead.components();
        match parts.next() {
            None => return Ok(real),
            Some(Component::CurDir) => {}
            Some(Component::ParentDir) => _ = real.pop(),
            Some(part) => real.push(part),
        }
        ahead = match fs::read_link(&real) {
            Ok(target) => {
                real.pop();
                links += 1;
                target.join(parts.as_path())
            }
            Err(_) => parts.as_path().to_owned(),
        };
    }
    Err(io::Error::other(format!("the symbolic links of {} go round in a circle", path.display())))
}

/// `to` as seen from `from`. On another drive it stays absolute.
pub(super) fn way_from(from: &Path, to: &Path) -> PathBuf {
    let way = from.ancestors().enumerate().find_map(|(steps_up, above)| {
        let down = to.strip_prefix(above).ok()?.components();
        Some(std::iter::repeat_n(Component::ParentDir, steps_up).chain(down).collect())
    });
    way.unwrap_or_else(|| to.to_owned())
}
