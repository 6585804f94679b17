//! Which tables an export has, and what their rows and columns are.

use std::collections::BTreeMap;

use indexmap::IndexSet;

use super::flatten::{Flattener, PARTS, as_text};
use super::names::{KEYS, curve_column, stat_column};
use super::{Cell, LONGEST_CELL, Row, Table};
use crate::exchange::datum::{Datum, Entries, Record};
use crate::exchange::{EXPORT_VERSION, Export};

/// The same tables for every project, so that an export leaves no file of an earlier one behind.
/// Those that can be imported come first.
pub fn tables(export: &Export) -> Vec<Table> {
    const LAID_OUT: [&str; 6] = ["actors", "moves", "tables", "curves", "constants", "project"];
    let section = |name: &str| &export.sections[name];
    let flat = &mut Flattener::default();
    let move_columns = ["id", "name", "damage", "hits", "cooldown", "description"];
    let mut tables = vec![
        actors(flat, section("actors")),
        plain(flat, "moves", &move_columns, section("moves")),
        weights(flat, section("tables")),
        curves(section("curves")),
        plain(flat, "constants", &["id", "value", "description"], section("constants")),
        merges(section("actors")),
        curve_notes(flat, section("curves")),
    ];
    for (name, entries) in export.sections.iter().filter(|(name, _)| !LAID_OUT.contains(name)) {
        let key = KEYS.iter().find(|(section, _)| section == name).map_or("entry", |(_, key)| key);
        tables.push(plain(flat, name, &[key], entries));
    }
    let project = project(flat, export);
    tables.extend(PARTS.map(|part| {
        Table::new(part, &["owner", "position"], flat.parts.swap_remove(part).unwrap_or_default())
    }));
    tables.extend([formulas(flat), portraits(section("actors")), project]);
    tables
}

fn keyed<const N: usize>(keys: [(&str, &str); N]) -> Row {
    keys.into_iter().map(|(column, id)| (column.to_owned(), Cell::Text(id.to_owned()))).collect()
}

fn count(count: usize) -> Cell {
    Cell::Number((count as i64).into())
}

fn entries_in<'a>(record: &'a Record, field: &str) -> impl Iterator<Item = (&'a str, &'a Record)> {
    let entries = match record.get(field) {
        Some(Datum::Entries(entries)) => Some(entries),
        _ => None,
    };
    entries.into_iter().flatten().map(|(id, record)| (&**id, record))
}

/// A row for each entry, with its id in the first of `leading`.
fn plain<'a>(
    flat: &mut Flattener<'a>,
    name: &'static str,
    leading: &[&str],
    entries: &'a Entries,
) -> Table {
    let rows = entries.iter().map(|(id, record)| {
        let mut row = keyed([(leading[0], id)]);
        flat.fill(&mut row, &format!("{name}.{id}"), record);
        row
    });
    Table::new(name, leading, rows.collect())
}

fn actors<'a>(flat: &mut Flattener<'a>, actors: &'a Entries) -> Table {
    let mut stats = IndexSet::new();
    let mut rows = Vec::new();
    for (id, actor) in actors {
        let (mut row, owner) = (keyed([("id", id)]), format!("actors.{id}"));
        for (name, datum) in actor.iter().filter(|(name, _)| !["stats", "portrait"].contains(name))
        {
            flat.put(&mut row, &owner, name, datum);
        }
        for (stat, fields) in entries_in(actor, "stats") {
            let column = stat_column(stat);
            flat.put(&mut row, &owner, &column, &fields["value"]);
            stats.insert(column);
        }
        rows.push(row);
    }
    let stats = stats.iter().map(String::as_str);
    let leading =
        ["id", "name"].into_iter().chain(stats).chain(["like", "template", "description"]);
    Table::new("actors", &leading.collect::<Vec<_>>(), rows)
}

fn merges(actors: &Entries) -> Table {
    let mut rows = Vec::new();
    for (id, actor) in actors {
        let mut by_level = BTreeMap::new();
        for (stat, fields) in entries_in(actor, "stats") {
            let Some(Datum::Numbers(values)) = fields.get("by_merge") else { continue };
            for (value, level) in values.iter().zip(1..) {
                let row = by_level.entry(level).or_insert_with(|| keyed([("actor", id)]));
                row.insert("merge_level".into(), count(level));
                row.insert(stat_column(stat), Cell::Number(value.clone()));
            }
        }
        rows.extend(by_level.into_values());
    }
    Table::new("merges", &["actor", "merge_level"], rows)
}

fn weights<'a>(flat: &mut Flattener<'a>, tables: &'a Entries) -> Table {
    let mut rows = Vec::new();
    for (table, record) in tables {
        if entries_in(record, "entries").next().is_none() {
            rows.push(keyed([("table", table)]));
        }
        for (id, entry) in entries_in(record, "entries") {
            let mut row = keyed([("table", table), ("move", id)]);
            flat.fill(&mut row, &format!("tables.{table}.{id}"), entry);
            rows.push(row);
        }
    }
    Table::new("weights", &["table", "move", "weight", "needs"], rows)
}

/// A row for each level and a column for each curve, ready to be charted.
fn curves(curves: &Entries) -> Table {
    let mut columns = vec!["level".to_owned()];
    let mut by_level = BTreeMap::new();
    for (id, curve) in curves {
        let (Datum::Quantity(first), Datum::Numbers(values)) =
            (&curve["first_level"], &curve["values"])
        else {
            continue;
        };
        let first = first.value.as_ref().and_then(|level| level.to_integer()).unwrap_or(1);
        let column = curve_column(id);
        for (value, level) in values.iter().zip(first..) {
            let start = || Row::from([("level".to_owned(), Cell::Number(level.into()))]);
            let row = by_level.entry(level).or_insert_with(start);
            row.insert(column.clone(), Cell::Number(value.clone()));
        }
        columns.push(column);
    }
    let columns: Vec<_> = columns.iter().map(String::as_str).collect();
    Table::new("curves", &columns, by_level.into_values().collect())
}

fn curve_notes<'a>(flat: &mut Flattener<'a>, curves: &'a Entries) -> Table {
    let rows = curves.iter().map(|(id, curve)| {
        let mut row = keyed([("curve", id)]);
        for (name, datum) in curve.iter().filter(|(name, _)| **name != "values") {
            flat.put(&mut row, &format!("curves.{id}"), name, datum);
        }
        row
    });
    Table::new("curve_notes", &["curve", "first_level"], rows.collect())
}

fn formulas(flat: &mut Flattener<'_>) -> Table {
    let mut rows = Vec::new();
    for (text, nodes) in std::mem::take(&mut flat.trees) {
        for (index, node) in nodes.iter().enumerate() {
            let Datum::Record(node) = node else { continue };
            let mut row = keyed([("formula", text)]);
            row.insert("node".into(), count(index));
            flat.fill(&mut row, "", node);
            rows.push(row);
        }
    }
    Table::new("formulas", &["formula", "node", "op", "args"], rows)
}

fn portraits(actors: &Entries) -> Table {
    let mut rows = Vec::new();
    for (id, actor) in actors {
        let letters: Vec<_> =
            actor.get("portrait").and_then(as_text).unwrap_or_default().chars().collect();
        for (piece, position) in letters.chunks(LONGEST_CELL).zip(1..) {
            let mut row = keyed([("owner", id), ("base64", &String::from_iter(piece))]);
            row.insert("position".into(), count(position));
            rows.push(row);
        }
    }
    Table::new("portraits", &["owner", "position", "base64"], rows)
}

fn project<'a>(flat: &mut Flattener<'a>, export: &'a Export) -> Table {
    let mut row = keyed([("hash", export.hash())]);
    row.insert("version".into(), count(EXPORT_VERSION as usize));
    for settings in export.sections["project"].values() {
        flat.fill(&mut row, "project", settings);
    }
    Table::new("project", &["version", "hash"], vec![row])
}
