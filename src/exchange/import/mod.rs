//! Reads spreadsheets into a project: actors, moves, weights, curves and constants.

#[cfg(feature = "gui")]
mod bestiary;
mod columns;
mod compare;
mod curves;
mod delimited;
mod earlier;
mod header;
mod held;
mod json;
mod log;
mod naming;
mod number;
mod plan;
pub(crate) mod reading;
mod rows;
mod sheet;
mod tables;
mod three_way;
mod whole_workbook;
mod workbook;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, io};

pub(super) use earlier::EarlierExport;
pub use log::ImportLog;

use crate::battle;
use crate::project::{Change, Edit, Id, Place, Problem, Project, diff};
use log::Imported;
use plan::Plan;
use reading::{FileReading, ReadingChoices};
use rows::listed;
use sheet::Sheet;

/// How many faults one refusal lists.
const MAX_MESSAGES: usize = 20;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ImportOptions {
    pub log: ImportLog,
    pub on_conflict: OnConflict,
    /// Whether every cell of an exported sheet is taken, as from a hand-written one.
    pub takes_all: bool,
    pub reading: ReadingChoices,
    /// Cells from the clipboard, which stand in for the file's content.
    pub pasted: Option<Arc<str>>,
}

/// What becomes of the cells that the sheet and the project have both changed.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum OnConflict {
    #[default]
    Refuse,
    TakeAll,
    /// The project keeps its values at the other places.
    TakeOnly(Vec<Place>),
}

/// A value that the sheet and the project have both changed since the export.
#[derive(Clone, Debug)]
pub struct Conflict {
    pub place: Place,
    /// Its row and column.
    pub cell: String,
    pub in_sheet: String,
    pub in_project: Option<String>,
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { place, cell, in_sheet, in_project } = self;
        let in_project = in_project.as_ref().map_or("none".into(), |value| format!("`{value}`"));
        write!(
            f,
            "{cell}: `{place}` has changed on both sides: the sheet has `{in_sheet}`, and the \
             project has {in_project}"
        )
    }
}

/// What a spreadsheet would do to a project. Nothing is saved.
#[derive(Clone, Debug)]
pub struct Import {
    edits: Vec<Edit>,
    project: Project,
    changes: Vec<Change>,
    notes: Vec<String>,
    is_from_export: bool,
    variant: Option<Id>,
    conflicts: Vec<Conflict>,
    to_log: (ImportLog, PathBuf, Imported),
}

impl Import {
    /// Reads `file`, and works out its changes to `project`. Of an exported sheet, it takes only
    /// the cells that were edited since. It is refused as a whole if a cell is ambiguous or has
    /// changed in the project too, or if the project would have an error that it doesn't have now.
    pub fn read(project: &Project, file: &Path) -> Result<Self, ImportError> {
        Self::read_with(project, file, &ImportOptions::default())
    }

    /// The same, with a guess at whatever the project doesn't remember of the sheet.
    pub fn guess(project: &Project, file: &Path) -> Result<Self, ImportError> {
        let reading = ReadingChoices { guesses: true, ..Default::default() };
        Self::read_with(project, file, &ImportOptions { reading, ..Default::default() })
    }

    pub(crate) fn read_with(
        project: &Project,
        file: &Path,
        options: &ImportOptions,
    ) -> Result<Self, ImportError> {
        Self::read_into(project, file, options, &mut FileReading::default())
    }

    /// Also says in `reading` how the file was read, even if it is then refused.
    pub(crate) fn read_into(
        project: &Project,
        file: &Path,
        options: &ImportOptions,
        reading: &mut FileReading,
    ) -> Result<Self, ImportError> {
        let refusal = |faults| ImportError::new(file, faults);
        let sheets =
            reading::read(project, file, options, reading).map_err(|it| refusal(vec![it]))?;
        let mut import = Self::plan(project, file, &sheets, options).map_err(refusal)?;
        import.notes.extend(reading.notes());
        if let Some(edit) = reading.to_remember(project, file) {
            import.project =
                import.project.apply(&edit).map_err(|it| refusal(vec![it.to_string()]))?;
            import.edits.push(edit);
            import.notes.push("The project remembers this reading for the next import.".into());
        }
        if options.on_conflict != OnConflict::Refuse || import.conflicts.is_empty() {
            return Ok(import);
        }
        let faults = import.conflicts.iter().map(Conflict::to_string).collect();
        Err(ImportError { is_conflict: true, ..ImportError::new(file, faults) })
    }

    fn plan(
        project: &Project,
        file: &Path,
        sheets: &[Sheet],
        options: &ImportOptions,
    ) -> Result<Self, Vec<String>> {
        let variant = tables::variant_of(sheets).map_err(|fault| vec![fault])?;
        let in_view = |it: &Project| variant.map_or(Ok(it.clone()), |id| it.with_variant(id));
        // A sheet with no edits needs nothing of its variant.
        let before = in_view(project).unwrap_or_else(|_| project.clone());
        let imported = options.log.read(file);
        let mut plan = Plan::of(&before, variant.is_some(), sheets, &imported, options)?;
        if let (Some(id), Err(problem)) = (variant, in_view(project))
            && !(plan.in_variant.is_empty() && plan.conflicts.is_empty())
        {
            return Err(vec![format!("its edits belong to the variant `{id}`: {problem}")]);
        }
        if !plan.faults.is_empty() {
            return Err(plan.faults);
        }
        let mut edits = plan.edits.clone();
        let mut changed = project.apply_all(&edits).map_err(|p| vec![plan.explain(&p)])?;
        if let Some(id) = variant {
            let shared = listed(diff(project, &changed).iter().map(|it| it.place.to_string()));
            plan.notes
                .push(format!("It was exported from the variant `{id}`, which gets its edits."));
            plan.notes.extend((!shared.is_empty()).then(|| {
                format!("A variant holds no text and no new entry, so the project itself gets: {shared}.")
            }));
            let (mut overrides, mut faults) = (Vec::new(), Vec::new());
            for place in &plan.in_variant {
                let (spot, node) = &plan.written[place];
                match changed.edits_in_variant(id, &place.to_string(), node) {
                    Ok(edits) => overrides.extend(edits),
                    Err(Problem { message, .. }) => faults.push(format!(
                        "{spot}: the variant `{id}` can only change what the project has: {message}"
                    )),
                }
            }
            if !faults.is_empty() {
                return Err(faults);
            }
            changed = changed.apply_all(&overrides).map_err(|p| vec![plan.explain(&p)])?;
            edits.extend(overrides);
        }
        let after = in_view(&changed).unwrap_or_else(|_| changed.clone());
        let mut errors = new_errors(&before, &after);
        if errors.is_empty() && variant.is_some() {
            errors = new_errors(project, &changed);
        }
        if !errors.is_empty() {
            return Err(errors.iter().map(|error| plan.explain(error)).collect());
        }
        let to_log = (options.log.clone(), file.to_owned(), plan.conclude(&after));
        let (changes, variant) = (diff(project, &changed), variant.map(Id::from));
        let is_from_export = sheets.iter().any(|sheet| !sheet.memories.is_empty());
        let Plan { notes, conflicts, .. } = plan;
        Ok(Self {
            edits,
            project: changed,
            changes,
            notes,
            is_from_export,
            variant,
            conflicts,
            to_log,
        })
    }

    /// Notes that the edits have been made, for the next import of the file or export over it.
    pub(crate) fn log(&self) -> io::Result<()> {
        let (log, file, imported) = &self.to_log;
        log.write(file, imported)
    }

    /// Whether the file remembers what it was exported with, so that only its edits count.
    pub fn is_from_export(&self) -> bool {
        self.is_from_export
    }

    /// The variant that the sheet was exported from, which gets its edited numbers.
    pub fn variant(&self) -> Option<&Id> {
        self.variant.as_ref()
    }

    /// The cells that had changed on both sides, however the options settled them.
    #[cfg(feature = "gui")]
    pub(crate) fn conflicts(&self) -> &[Conflict] {
        &self.conflicts
    }

    /// The edits that make the changes, to be applied together.
    pub fn edits(&self) -> &[Edit] {
        &self.edits
    }

    /// The project after the import.
    pub fn project(&self) -> &Project {
        &self.project
    }

    /// How that project differs from the one before, but for the reading that it remembers.
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// Sentences that say which tables were recognised, and what was ignored.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}

fn new_errors(old: &Project, new: &Project) -> Vec<Problem> {
    if old == new {
        return Vec::new();
    }
    let known: HashSet<_> = battle::check(old).into_iter().map(|p| (p.place, p.message)).collect();
    let is_new = |p: &Problem| !known.contains(&(p.place.clone(), p.message.clone()));
    battle::check(new).into_iter().filter(|problem| problem.is_error() && is_new(problem)).collect()
}

/// Why a file can't be imported. It displays as one line for each fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ImportError {
    messages: Vec<String>,
    /// Whether all that is wrong is that cells have changed on both sides.
    pub(crate) is_conflict: bool,
}

impl ImportError {
    fn new(file: &Path, mut faults: Vec<String>) -> Self {
        let more = faults.len().saturating_sub(MAX_MESSAGES);
        faults.truncate(MAX_MESSAGES);
        faults.extend((more > 0).then(|| format!("and {more} more")));
        let name = file.file_name().unwrap_or(file.as_os_str()).display();
        let messages = faults.into_iter().map(|fault| format!("{name}: {fault}")).collect();
        Self { messages, is_conflict: false }
    }

    /// Each fault, with the file's name and, where it lies in a cell, the row and the column.
    pub(crate) fn messages(&self) -> &[String] {
        &self.messages
    }
}

impl fmt::Display for ImportError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.messages.join("\n"))
    }
}

impl std::error::Error for ImportError {}
