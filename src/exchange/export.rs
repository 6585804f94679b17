//! Everything that a game needs of a project.

use indexmap::IndexMap;

use super::datum::Entries;
use super::{ExportFile, Format, gather, json};
use crate::battle::{self, Problems};
use crate::json::Json;
use crate::project::{Id, Project};

/// The version of the export model. It goes up when a field is removed or changes its meaning.
pub const EXPORT_VERSION: u32 = 1;

/// A project with inheritance resolved and every fixed value worked out.
#[derive(Clone, Debug)]
pub struct Export {
    pub(super) sections: IndexMap<&'static str, Entries>,
    /// The same as JSON has it, which the typed formats follow too.
    pub(super) json: Json,
    hash: String,
    /// The variant that a sheet's edits go back to.
    pub(super) variant: Option<Id>,
    /// The export without the values that were set for this one alone.
    pub(super) saved: Option<Box<Export>>,
}

impl Export {
    /// The export of a project, unless it has errors.
    pub fn of(project: &Project) -> Result<Self, Problems> {
        let problems = battle::check_without_variants(project).iter();
        let errors: Vec<_> = problems.filter(|it| it.is_error()).cloned().collect();
        if !errors.is_empty() {
            return Err(Problems(errors));
        }
        let sections = gather::sections(project)?;
        let (json, hash) = json::with_hash(&sections);
        Ok(Self { sections, json, hash, variant: None, saved: None })
    }

    /// The export of one of a project's variants. Its sheets remember the variant, so that their
    /// edits are imported into it.
    pub fn of_variant(project: &Project, id: &str) -> Result<Self, Problems> {
        Ok(Self { variant: Some(id.into()), ..Self::of(&project.with_variant(id)?)? })
    }

    /// The export with `variant` applied, and then each of `set`, by path.
    pub(super) fn with(
        project: &Project,
        variant: Option<&Id>,
        set: &[(String, String)],
    ) -> Result<Self, Problems> {
        let saved = variant.map_or_else(|| Self::of(project), |id| Self::of_variant(project, id));
        if set.is_empty() {
            return saved;
        }
        let start = variant.map_or(Ok(project.clone()), |id| project.with_variant(id))?;
        let changed = set.iter().try_fold(start, |it, (path, text)| it.with_value(path, text))?;
        Ok(Self {
            variant: variant.cloned(),
            saved: saved.ok().map(Box::new),
            ..Self::of(&changed)?
        })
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
            Format::GdScript => vec![file("gd", super::gdscript::text(self))],
            Format::CSharp => vec![file("cs", super::csharp::text(self, stem))],
            Format::Cpp => vec![file("hpp", super::cpp::text(self, stem))],
            Format::Csv => super::sheets::csv::files(self)?,
            Format::Xlsx => vec![super::sheets::xlsx::file(self, stem)?],
        })
    }
}
