//! Finds the tables of a file, and says which sheets hold none.

use super::header::{Found, Recogniser};
use super::held::Held;
use super::rows::{Rows, listed};
use super::sheet::{Sheet, letters};
use crate::exchange::sheets::memory::MEMORY;
use crate::project::Project;

const NO_TABLE: &str = "no table was recognised; it needs a row for each enemy and a column for each \
    stat, or the same for moves, constants or levels of curves";

/// Follows a refusal that a guess might have spared.
const TRY_GUESS: &str = "titles are known only as an export spells them, with `id` for the entries; \
    `--guess` proposes a meaning for each column, and `--column TITLE=MEANING` settles one";

const NOTHING_TAKEN: &str = "no cell of this can be imported; it needs a row for each actor or move, \
    and a column for each stat";

pub fn read_tables<'a>(
    project: &'a Project,
    held: &Held,
    sheets: &'a [Sheet],
    has_guessed: bool,
) -> Result<Rows<'a>, Vec<String>> {
    let advice = (!has_guessed).then(|| TRY_GUESS.to_owned());
    let recogniser = Recogniser::new(project, held);
    let mut rows = Rows::new(project);
    let (mut only_exported, mut skipped, mut unknown) = (Vec::new(), Vec::new(), Vec::new());
    let (hidden, sheets): (Vec<_>, Vec<_>) = sheets.iter().partition(|sheet| sheet.is_hidden);
    for &sheet in &sheets {
        rows.notes.extend(sheet.legacy_encoding().map(|it| {
            format!(
                "Read as {}. If names look wrong, save the file as UTF-8, or give `--encoding`.",
                it.name()
            )
        }));
        rows.faults.extend(sheet.damaged.iter().map(|(row, column)| {
            format!(
                "{}, column {} (`{MEMORY}`): this cell has been changed, so the row's edits can't \
                 be told; put it back, or empty it to import the whole row",
                sheet.row(*row),
                letters(*column),
            )
        }));
        match recogniser.find(sheet) {
            Ok(Found::Table(first)) => {
                let mut next = Some(first);
                while let Some(mut header) = next {
                    next = recogniser.split(&mut header).unwrap_or_else(|fault| {
                        rows.faults.push(fault);
                        None
                    });
                    rows.read(&header);
                }
            }
            Ok(Found::OnlyExported) => only_exported.push(sheet),
            Ok(Found::Skipped) => skipped.push(sheet),
            Ok(Found::Nothing) => unknown.push(sheet),
            Err(fault) => rows.faults.push(fault),
        }
    }
    if unknown.len() == sheets.len() {
        return Err([NO_TABLE.to_owned()].into_iter().chain(advice).collect());
    }
    // A project with errors has no export to know an old one's tables by.
    let may_be_ours = !held.is_exported() && rows.readings.is_empty();
    let is_ours = |sheet: &&Sheet| {
        may_be_ours || sheet.is_export || sheet.lines.first().is_some_and(|it| held.is_header(it))
    };
    if rows.faults.is_empty()
        && rows.readings.iter().all(|it| it.place().is_none())
        && rows.tagged.is_empty()
        && !sheets.iter().any(is_ours)
    {
        return Err([NOTHING_TAKEN.to_owned()]
            .into_iter()
            .chain(rows.notes)
            .chain(advice)
            .collect());
    }
    let reasons = [
        (hidden, "it is hidden"),
        (only_exported, "only actors, moves, weights, curves and constants can be imported"),
        (skipped, "it isn't read as actors, moves, constants or curves"),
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
