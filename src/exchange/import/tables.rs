//! Finds the tables of a file, and says which sheets hold none.

use super::header::{Found, Recogniser};
use super::held::Held;
use super::rows::{Rows, listed};
use super::sheet::{Sheet, letters};
use crate::exchange::sheets::memory::MEMORY;
use crate::project::Project;

const NO_TABLE: &str = "no table was recognised; a header needs `id` beside stats, a move's \
    fields or `value`; or `table`, `move` and `weight`; or `level` beside the project's curves";

pub fn read_tables<'a>(
    project: &'a Project,
    held: &Held,
    sheets: &'a [Sheet],
) -> Result<Rows<'a>, Vec<String>> {
    let recogniser = Recogniser::new(project, held);
    let mut rows = Rows::new(project);
    let (mut only_exported, mut unknown) = (Vec::new(), Vec::new());
    for sheet in sheets {
        rows.faults.extend(sheet.damaged.iter().map(|(row, column)| {
            format!(
                "{}, column {} (`{MEMORY}`): this cell has been changed, so the row's edits can't \
                 be told; put it back, or empty it to import the whole row",
                sheet.row(*row),
                letters(*column),
            )
        }));
        match recogniser.find(sheet) {
            Ok(Found::Table(header)) => rows.read(&header),
            Ok(Found::OnlyExported) => only_exported.push(sheet),
            Ok(Found::Nothing) => unknown.push(sheet),
            Err(fault) => rows.faults.push(fault),
        }
    }
    if unknown.len() == sheets.len() {
        return Err(vec![NO_TABLE.into()]);
    }
    let reasons = [
        (only_exported, "only actors, moves, weights, curves and constants can be imported"),
        (unknown, "no header was recognised"),
    ];
    for (sheets, reason) in reasons.into_iter().filter(|(sheets, _)| !sheets.is_empty()) {
        let name =
            |sheet: &Sheet| sheet.name.as_ref().map_or("the file".into(), |n| format!("`{n}`"));
        rows.notes.push(format!("Passed over {}: {reason}.", listed(sheets.into_iter().map(name))));
    }
    Ok(rows)
}

/// The variant that the rows of `sheets` were exported from.
pub fn variant_of(sheets: &[Sheet]) -> Result<Option<&str>, String> {
    let mut variants = sheets.iter().flat_map(|it| &it.memories).map(|it| it.variant.as_deref());
    let first = variants.next().flatten();
    let Some(other) = variants.find(|other| *other != first) else { return Ok(first) };
    let [first, other] = [first, other]
        .map(|id| id.map_or("the project itself".into(), |id| format!("the variant `{id}`")));
    Err(format!(
        "some rows were exported from {first} and others from {other}; import each from a file \
         of its own"
    ))
}
