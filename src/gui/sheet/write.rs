//! Turns typing, pasting and changes into edits. Each gives all of its edits, or else an error
//! that names the row and the column.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::table::{Content, Subject, Table};
use crate::exchange::Import;
use crate::formula::{Number, unknown};
use crate::gui::command::Command;
use crate::gui::widgets::Change;
use crate::project::{Edit, Id, Node, Place, typed_value};

pub type Edits = Result<Vec<Edit>, String>;

pub fn command(edits: Edits) -> Command {
    match edits {
        Ok(edits) => Command::Edits(edits),
        Err(cause) => Command::failed(format!("The table wasn't changed: {cause}")),
    }
}

/// Where a cell's new text comes from.
#[derive(Clone, Copy)]
enum Source<'a> {
    Typing,
    /// A paste, with what reads its numbers and the ids of its rows.
    Paste(&'a dyn Fn(&str) -> Result<String, String>, &'a [Id]),
}

/// The selected cells of a table.
#[derive(Clone)]
pub struct Block {
    pub table: Arc<Table>,
    pub rows: Vec<Id>,
    pub columns: RangeInclusive<usize>,
}

impl Block {
    /// The cells other than ids.
    fn cells(&self) -> impl Iterator<Item = (&Id, usize)> {
        let columns = || self.columns.clone().filter(|column| *column > 0);
        self.rows.iter().flat_map(move |id| columns().map(move |column| (id, column)))
    }

    /// Puts `text` in every cell.
    pub fn fill(&self, text: &str) -> Edits {
        self.fill_from(text, Source::Typing)
    }

    fn fill_from(&self, text: &str, source: Source) -> Edits {
        let edits = self.cells().map(|(id, column)| set(&self.table, id, column, text, source));
        edits.filter_map(Result::transpose).collect()
    }

    /// Changes every cell that has a value. One that inherits from another of them follows it.
    pub fn change(&self, typed: &str) -> Edits {
        let (change, table) = (Change::parse(typed)?, &self.table);
        let cells: Vec<_> = (self.cells())
            .filter(|(_, column)| table.columns[*column].content == Content::Formula)
            .map(|(id, column)| (id, column, table.cell(id, column)))
            .filter(|(.., cell)| !cell.text.is_empty())
            .collect();
        if cells.is_empty() {
            return Err("none of the selected cells has a number or a formula".into());
        }
        let own: HashSet<&Place> =
            cells.iter().filter(|(.., cell)| cell.is_own()).map(|(.., cell)| &cell.place).collect();
        let mut edits = Vec::new();
        for (id, column, cell) in &cells {
            if cell.is_own() || !cell.source.as_ref().is_some_and(|source| own.contains(source)) {
                let text =
                    change.applied_to(cell.text).map_err(|why| blame(table, id, *column, &why))?;
                edits.extend(set(table, id, *column, &text, Source::Typing)?);
            }
        }
        Ok(edits)
    }

    /// Pastes from the first selected cell on, over the rows `below`, which start with its row.
    ///
    /// One cell fills the selection. Rows that start with ids go to those ids, and add the new ones.
    /// Under a row of titles, each cell goes to the column of its title.
    pub fn paste(&self, mut pasted: &[Vec<String>], below: &[Id]) -> Edits {
        let (table, first) = (&*self.table, *self.columns.start());
        if let [row] = pasted
            && let [text] = &row[..]
            && first > 0
        {
            return self.fill_from(text, Source::Paste(&Import::paste_reader([&**text]), &[]));
        }
        let titled = |cell: &String| {
            table.columns.iter().position(|it| it.title.eq_ignore_ascii_case(cell.trim()))
        };
        let mut columns = Vec::from_iter(first..table.columns.len());
        if let [head, rest @ ..] = pasted
            && let Some(named) = head.iter().map(titled).collect()
        {
            (columns, pasted) = (named, rest);
        }
        let id_in = |row: &Vec<String>, at: usize| row.get(at).map_or("", |it| it.trim()).into();
        let ids: Vec<Id> = match columns.iter().position(|&column| column == 0) {
            Some(at) => pasted.iter().map(|row| id_in(row, at)).collect(),
            _ if pasted.len() <= below.len() => below[..pasted.len()].to_vec(),
            _ => {
                let (wanted, room) = (pasted.len(), below.len());
                return Err(format!(
                    "{wanted} rows don't fit in the {room} from here down; to add rows, paste them with their ids"
                ));
            }
        };
        let cells = pasted.iter().flat_map(|row| row.iter().zip(&columns));
        let formulas =
            cells.filter(|(_, column)| table.columns[**column].content == Content::Formula);
        let read = Import::paste_reader(formulas.map(|(text, _)| &**text));
        let source = Source::Paste(&read, &ids);
        let (mut edits, mut seen) = (Vec::new(), HashSet::new());
        for (number, (id, row)) in (1..).zip(ids.iter().zip(pasted)) {
            let refuse = |why: &str| format!("pasted row {number}, column Id: {why}");
            if id.is_empty() && row.iter().all(|text| text.trim().is_empty()) {
                continue;
            }
            if !seen.insert(id) {
                return Err(refuse(&format!("`{id}` is in an earlier row too")));
            }
            if !table.has(id) {
                edits.push(add(table, id).map_err(|why| refuse(&why))?);
            }
            for (&column, text) in columns.iter().zip(row).filter(|(column, _)| **column > 0) {
                edits.extend(set(table, id, column, text, source)?);
            }
            if let Some(text) = row.iter().skip(columns.len()).find(|it| !it.trim().is_empty()) {
                return Err(format!("row `{id}`: `{text}` lies past the last column"));
            }
        }
        Ok(edits)
    }
}

/// Adds a blank row at the end.
pub fn add(table: &Table, id: &Id) -> Result<Edit, String> {
    table.subject.kind().check_id(id)?;
    if typed_value(id).is_ok_and(|text| text.parse::<Number>().is_ok()) {
        return Err(format!("`{id}` is a number, not an id"));
    }
    let (place, node) = (table.subject.place(), table.subject.blank_row());
    Ok(Edit::Insert { place, index: usize::MAX, id: Some(id.clone()), node })
}

fn blame(table: &Table, id: &str, column: usize, why: &str) -> String {
    format!("row `{id}`, column {}: {why}", table.columns[column].title)
}

/// A cell that shows this value already is left alone, so that what it inherits stays inherited.
fn set(
    table: &Table,
    id: &str,
    column: usize,
    typed: &str,
    source: Source,
) -> Result<Option<Edit>, String> {
    let (cell, content) = (table.cell(id, column), table.columns[column].content);
    let refuse = |why: &str| blame(table, id, column, why);
    if typed == cell.text {
        return Ok(None);
    }
    if typed.trim().is_empty() {
        if table.subject == Subject::Constants && content == Content::Formula {
            return Err(refuse("a constant needs a value"));
        }
        return Ok(cell.is_own().then_some(Edit::Remove { place: cell.place }));
    }
    let text = match (content, source) {
        (Content::Formula, Source::Typing) => typed_value(typed).map_err(|why| refuse(&why))?,
        (Content::Formula, Source::Paste(read, _)) => read(typed).map_err(|why| refuse(&why))?,
        (Content::Actor, _) => typed.trim().to_owned(),
        (Content::Id | Content::Words, _) => typed.to_owned(),
    };
    let is_pasted_id =
        || matches!(source, Source::Paste(_, ids) if ids.iter().any(|id| **id == text));
    if content == Content::Actor && !table.has(&text) && !is_pasted_id() {
        return Err(refuse(&unknown("actor", &text, table.ids.iter().map(|id| &**id))));
    }
    let number = |text: &str| text.parse::<Number>().ok().filter(|_| content == Content::Formula);
    let is_same =
        text == cell.text || number(&text).is_some_and(|new| Some(new) == number(cell.text));
    Ok((!is_same).then(|| Edit::Set { place: cell.place, node: Node::text(text) }))
}
