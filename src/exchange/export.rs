//! Everything that a game needs of a project.

use indexmap::IndexMap;

use super::datum::Entries;
use super::{ExportFile, Format, gather, json};
use crate::battle::{self, Problems};
use crate::project::{Problem, Project};

/// The version of the export model. It goes up when a field is removed or changes its meaning.
pub const EXPORT_VERSION: u32 = 1;

/// A project with inheritance resolved and every fixed value worked out.
#[derive(Clone, Debug)]
pub struct Export {
    pub(super) sections: IndexMap<&'static str, Entries>,
    hash: String,
}

impl Export {
    /// The export of a project, unless it has errors. For a variant's, pass what
    /// [`Project::with_variant`] gives.
    pub fn of(project: &Project) -> Result<Self, Problems> {
        let errors: Vec<_> = battle::check(project).into_iter().filter(Problem::is_error).collect();
        if !errors.is_empty() {
            return Err(Problems(errors));
        }
        let sections = gather::sections(project)?;
        let hash = blake3::hash(json::content(&sections).as_bytes()).to_string();
        Ok(Self { sections, hash })
    }

    /// The BLAKE3 hash of the content, in hexadecimal. It is the same in every format.
    pub fn hash(&self) -> &str {
        &self.hash
    }

    /// The files of one format, for a project whose file is called `stem` before its extension.
    /// A format refuses what it can't hold exactly.
    pub fn files(&self, format: Format, stem: &str) -> Result<Vec<ExportFile>, Problems> {
        let file = |ending: &str, text: String| ExportFile {
            name: format!("{stem}.{ending}"),
            bytes: text.into(),
        };
        Ok(match format {
            Format::Json => {
                vec![file("json", json::text(self)), file("schema.json", super::schema::text())]
            }
            Format::Ron => vec![file("ron", super::ron::text(self))],
            Format::Lua => vec![file("lua", super::lua::text(self))],
            Format::CSharp => vec![file("cs", super::csharp::text(self, stem))],
            Format::Cpp => vec![file("hpp", super::cpp::text(self, stem))],
            Format::Csv => super::sheets::csv::files(self)?,
            Format::Xlsx => vec![super::sheets::xlsx::file(self, stem)?],
        })
    }
}
