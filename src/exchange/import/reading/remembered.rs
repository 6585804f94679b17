//! The readings that a project keeps in its `imports`.

use std::path::Path;
use std::sync::Arc;

use encoding_rs::Encoding;

use super::outline::Outline;
use super::propose::Settled;
use super::{ColumnChoice, FileReading, SKIP, SUBJECTS, TAGS, TableReading};
use crate::exchange::sheets::names::folded;
use crate::project::model::SheetReading;
use crate::project::{Edit, Node, Place, Project};

/// A file is known by its name alone, so that a colleague's copy or a new download is too.
fn name_of(file: &Path) -> String {
    file.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn of<'a>(project: &'a Project, file: &Path) -> Vec<&'a SheetReading> {
    let name = name_of(file);
    project.model().imports.iter().filter(|it| it.file == name).collect()
}

pub fn encoding(known: &[&SheetReading]) -> Result<Option<&'static Encoding>, String> {
    let Some(it) = known.iter().find(|it| !it.encoding.is_empty()) else { return Ok(None) };
    let found = Encoding::for_label_no_replacement(it.encoding.as_bytes());
    found.map(Some).ok_or_else(|| format!("{}: no encoding is called `{}`", it.place, it.encoding))
}

pub fn decimal_mark(known: &[&SheetReading]) -> Result<Option<char>, String> {
    let Some(it) = known.iter().find(|it| !it.decimal_mark.is_empty()) else { return Ok(None) };
    match &*it.decimal_mark {
        mark @ ("." | ",") => Ok(mark.chars().next()),
        other => Err(format!("{}: a decimal mark is `.` or `,`, not `{other}`", it.place)),
    }
}

pub fn table(known: &SheetReading) -> Result<&'static str, String> {
    let mut tables = SUBJECTS.into_iter().map(|it| it.table()).chain([SKIP]);
    tables.find(|table| *table == known.table).ok_or_else(|| {
        format!(
            "{}: a table is `actors`, `moves`, `constants`, `curves` or `skip`, not `{}`",
            known.place, known.table
        )
    })
}

/// The reading that shares most titles with a table, if that is over half of its own.
pub fn best_fit<'a>(
    known: impl Iterator<Item = &'a SheetReading>,
    outline: &Outline,
) -> Option<&'a SheetReading> {
    let fits = known.map(|it| {
        let titles = outline.titles(it.transposed);
        (it.columns.iter().filter(|column| titles.contains(&folded(&column.title))).count(), it)
    });
    let fits = fits.filter(|(shared, it)| 2 * shared > it.columns.len() || it.columns.len() == 1);
    let fits = fits.filter(|(shared, _)| *shared > 0);
    fits.max_by_key(|(shared, it)| (*shared, usize::MAX - it.columns.len())).map(|(_, it)| it)
}

/// The meanings that are chosen, and those remembered that no choice has given to another column.
pub fn settled(known: Option<&SheetReading>, chosen: &[&ColumnChoice]) -> Settled {
    let is_free = |meaning: &str| {
        [SKIP, TAGS].contains(&meaning) || chosen.iter().all(|choice| choice.meaning != meaning)
    };
    let known = known.into_iter().flat_map(|it| &it.columns).filter(|it| is_free(&it.meaning));
    let known = known.map(|it| (folded(&it.title), it.meaning.clone()));
    known.chain(chosen.iter().map(|it| (folded(&it.title), it.meaning.clone()))).collect()
}

pub fn edit(project: &Project, file: &Path, reading: &FileReading) -> Option<Edit> {
    let name = name_of(file);
    let mut tables = Vec::from_iter(reading.tables.iter().map(Some));
    // A table that is split from one with a reading needs one too, so it is all or none.
    if reading.tables.iter().all(|table| table.is_plain) {
        if reading.named_encoding.is_none() && reading.decimal_mark.is_none() {
            return None;
        }
        tables = vec![None];
    }
    let place = Place::of(["imports"]);
    let old = project.get(&place).map_or(&[][..], Node::items);
    let is_its = |node: &Node| node.field("file").and_then(Node::as_text) == Some(&name);
    let at = old.iter().position(is_its).unwrap_or(old.len());
    let mut new = Vec::from_iter(old.iter().filter(|node| !is_its(node)).cloned());
    new.splice(at..at, tables.into_iter().map(|table| entry(&name, reading, table)));
    (new != old).then(|| Edit::Set { place, node: Node::List(Arc::new(new)) })
}

fn entry(file: &str, reading: &FileReading, table: Option<&TableReading>) -> Node {
    let record = |fields: Vec<(&str, Option<Node>)>| {
        let set = fields.into_iter().filter_map(|(name, node)| Some((name.into(), node?)));
        Node::Record(Arc::new(set.collect()))
    };
    let columns = table.into_iter().flat_map(|it| &it.columns).filter_map(|column| {
        let (title, meaning) = (Node::text(&*column.title), Node::text(column.meaning.as_deref()?));
        Some(record(vec![("title", Some(title)), ("meaning", Some(meaning))]))
    });
    let columns = Some(Vec::from_iter(columns)).filter(|it| !it.is_empty());
    record(vec![
        ("file", Some(Node::text(file))),
        ("sheet", table.and_then(|it| it.sheet.as_deref()).map(Node::text)),
        ("table", table.map(|it| it.table).filter(|it| *it != "actors").map(Node::text)),
        ("transposed", table.filter(|it| it.is_transposed).map(|_| Node::Flag(true))),
        ("encoding", reading.named_encoding.map(|it| Node::text(it.name()))),
        ("decimal_mark", reading.decimal_mark.map(|mark| Node::text(mark.to_string()))),
        ("columns", columns.map(|it| Node::List(Arc::new(it)))),
    ])
}
