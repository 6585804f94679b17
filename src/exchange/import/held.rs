//! What an export of the project would hold, so that a cell that says the same changes nothing.

use std::collections::HashMap;

use super::columns::Subject;
use crate::battle::{Label, Values};
use crate::exchange::Export;
use crate::exchange::sheets::names::as_seen;
use crate::exchange::sheets::{self, Cell, Table};
use crate::formula::{Piece, pieces};
use crate::project::model::Formula;
use crate::project::resolve::Lineage;
use crate::project::{Key, Node, Place, Project, Shape};

/// A cell of an exported table.
pub struct Address {
    pub subject: Subject,
    /// The row's keys.
    pub row: Vec<String>,
    pub column: String,
}

pub struct Held {
    /// Each with the indices of its rows. A project with errors has none.
    tables: HashMap<&'static str, (Table, HashMap<Vec<String>, usize>)>,
    project: Project,
    values: Values,
}

impl Held {
    pub fn of(project: &Project) -> Self {
        let tables = Export::of(project).map(|export| sheets::tables(&export)).unwrap_or_default();
        let indexed = tables.into_iter().map(|table| {
            let rows = table.rows.iter().map(|row| table.keys(row)).zip(0..).collect();
            (table.name, (table, rows))
        });
        Self { tables: indexed.collect(), project: project.clone(), values: Values::new(project) }
    }

    pub fn columns(&self, subject: Subject) -> impl Iterator<Item = &String> {
        self.tables.get(subject.table()).into_iter().flat_map(|(table, _)| &table.columns)
    }

    /// Whether a row could be the header of one of an export's tables.
    pub fn is_header(&self, line: &super::sheet::Line) -> bool {
        let has_all = |table: &Table| {
            line.cells.iter().all(|cell| table.columns.iter().any(|it| it == cell.text()))
        };
        self.tables.values().any(|(table, _)| has_all(table))
    }

    pub fn is_exported(&self) -> bool {
        !self.tables.is_empty()
    }

    pub fn at(&self, address: &Address) -> Option<&Cell> {
        self.beside(address, &address.column)
    }

    /// The cell under `column`, in the row of `address`.
    pub fn beside(&self, address: &Address, column: &str) -> Option<&Cell> {
        let (table, rows) = self.tables.get(address.subject.table())?;
        table.rows[*rows.get(&address.row)?].get(column)
    }

    /// What can still be worked out of a value, in a project whose errors keep it from exporting.
    pub fn worked_out(&self, place: &Place, shape: Shape) -> Option<Cell> {
        let keys: Vec<_> = place.keys().iter().map(Key::to_string).collect();
        let keys: Vec<_> = keys.iter().map(String::as_str).collect();
        let formula = match (&keys[..], shape) {
            (["curves", id, .., level], _) => {
                return self
                    .values
                    .curve(id)
                    .ok()?
                    .at(level.parse().ok()?)
                    .cloned()
                    .map(Cell::Number);
            }
            ([_, id, "name"], _) => {
                return Some(Cell::Text(Label::display_name(
                    id,
                    self.project.text_at(place).unwrap_or(""),
                )));
            }
            (&["actors", actor, field, id], _) => {
                let lineage = Lineage::of(self.project.model(), actor).ok()?;
                let formula = lineage.nearest(|actor| match field {
                    "stats" => actor.stats.get(id),
                    "per_merge" => actor.per_merge.get(id),
                    _ => actor.reference.get(id),
                })?;
                if let ("stats", Ok(value)) = (field, self.values.stat(actor, id, 1, 1)) {
                    return Some(Cell::Number(value));
                }
                formula.clone()
            }
            (_, Shape::Flag) => {
                return Some(Cell::Flag(self.project.get(place) == Some(&Node::Flag(true))));
            }
            (_, Shape::Formula) => {
                Formula { text: self.project.text_at(place)?.into(), place: place.clone() }
            }
            _ => return None,
        };
        let value = self.values.evaluate(&formula, &[]);
        Some(value.map_or_else(|_| Cell::Text(formula.text.to_string()), Cell::Number))
    }
}

/// Whether `text` is the description `template` with any numbers filled in. A sheet that is
/// imported twice still shows the old numbers, and must not cost the placeholders.
pub fn fills_in(template: &str, text: &str) -> bool {
    let (template, text) = (as_seen(template), as_seen(text));
    let Ok(pieces) = pieces(&template) else { return false };
    // Where the text may go on after the pieces so far.
    let mut rests = vec![text.as_str()];
    for piece in pieces {
        rests = match piece {
            Piece::Words(words) => {
                rests.iter().filter_map(|rest| rest.strip_prefix(words)).collect()
            }
            Piece::Formula(_) => rests.into_iter().flat_map(after_a_number).collect(),
        };
        rests.sort_by_key(|rest| rest.len());
        rests.dedup_by_key(|rest| rest.len());
    }
    rests.contains(&"")
}

fn after_a_number(text: &str) -> impl Iterator<Item = &str> {
    const LONGEST: usize = 40;
    let is_in_number = |byte: &u8| byte.is_ascii_digit() || b".-/%".contains(byte);
    (1..=text.bytes().take(LONGEST).take_while(is_in_number).count()).map(|end| &text[end..])
}
