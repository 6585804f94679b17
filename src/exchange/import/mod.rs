//! Reads spreadsheets into a project: actors, moves, weights, curves and constants.

mod columns;
mod curves;
mod delimited;
mod header;
mod held;
mod number;
mod plan;
mod rows;
mod sheet;
mod workbook;

use std::collections::HashSet;
use std::fmt;
use std::path::Path;

use crate::battle;
use crate::project::{Change, Edit, Problem, Project, diff};
use plan::Plan;

/// How many faults one refusal lists.
const MAX_MESSAGES: usize = 20;

/// What a CSV, TSV or xlsx file would do to a project. Nothing is saved.
#[derive(Clone, Debug)]
pub struct Import {
    edits: Vec<Edit>,
    project: Project,
    changes: Vec<Change>,
    notes: Vec<String>,
}

impl Import {
    /// Reads `file`, and works out its changes to `project`. It is refused as a whole if a cell is
    /// ambiguous, or if the project would have an error that it doesn't have now.
    pub fn read(project: &Project, file: &Path) -> Result<Self, ImportError> {
        Self::plan(project, file).map_err(|faults| ImportError::new(file, faults))
    }

    fn plan(project: &Project, file: &Path) -> Result<Self, Vec<String>> {
        let sheets = sheet::read(file).map_err(|fault| vec![fault])?;
        let mut plan = Plan::of(project, &sheets)?;
        let changed = project.apply_all(&plan.edits).map_err(|p| vec![plan.explain(&p)])?;
        if changed != *project {
            let faults: Vec<_> =
                new_errors(project, &changed).iter().map(|error| plan.explain(error)).collect();
            if !faults.is_empty() {
                return Err(faults);
            }
            plan.note_what_follows(&changed);
        }
        let changes = diff(project, &changed);
        Ok(Self { edits: plan.edits, project: changed, changes, notes: plan.notes })
    }

    /// The edits that make the changes, to be applied together.
    pub fn edits(&self) -> &[Edit] {
        &self.edits
    }

    /// The project after the import.
    pub fn project(&self) -> &Project {
        &self.project
    }

    /// How that project differs from the one before.
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// Sentences that say which tables were recognised, and what was ignored.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}

fn new_errors(old: &Project, new: &Project) -> Vec<Problem> {
    let known: HashSet<_> = battle::check(old).into_iter().map(|p| (p.place, p.message)).collect();
    let is_new = |p: &Problem| !known.contains(&(p.place.clone(), p.message.clone()));
    battle::check(new).into_iter().filter(|problem| problem.is_error() && is_new(problem)).collect()
}

/// Why a file can't be imported. It displays as one line for each fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ImportError(Vec<String>);

impl ImportError {
    fn new(file: &Path, mut faults: Vec<String>) -> Self {
        let more = faults.len().saturating_sub(MAX_MESSAGES);
        faults.truncate(MAX_MESSAGES);
        faults.extend((more > 0).then(|| format!("and {more} more")));
        let name = file.file_name().unwrap_or(file.as_os_str()).display();
        Self(faults.into_iter().map(|fault| format!("{name}: {fault}")).collect())
    }

    /// Each fault, with the file's name and, where it lies in a cell, the row and the column.
    pub(crate) fn messages(&self) -> &[String] {
        &self.0
    }
}

impl fmt::Display for ImportError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.join("\n"))
    }
}

impl std::error::Error for ImportError {}
