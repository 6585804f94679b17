//! What a column's title means in each kind of table.

use std::collections::{HashMap, HashSet};

use super::sheet::Input;
use crate::exchange::sheets::csv::unguarded;
use crate::exchange::sheets::names::{CURVE, FORMULA, STAT, curve_column, folded, stat_column};
use crate::project::model::{Actor, Constant, Data, Entry, Move};
use crate::project::resolve::words::BUILT_IN_STATS;
use crate::project::{Id, Kind, Project, Shape};

/// A kind of table that can be imported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    Actors,
    Moves,
    Weights,
    Constants,
    /// A row for each level.
    Curves,
    /// A row for each curve.
    CurveRows,
}

impl Subject {
    /// The exported table that holds the same values.
    pub fn table(self) -> &'static str {
        match self {
            Self::Actors => "actors",
            Self::Moves => "moves",
            Self::Weights => "weights",
            Self::Constants => "constants",
            Self::Curves | Self::CurveRows => "curves",
        }
    }

    /// The field of a project that its rows go into.
    pub fn section(self) -> &'static str {
        if self == Self::Weights { "tables" } else { self.table() }
    }

    fn shape(self) -> Option<Shape> {
        match self {
            Self::Actors => Some(Actor::shape()),
            Self::Moves => Some(Move::shape()),
            Self::Weights => Some(Entry::shape()),
            Self::Constants => Some(Constant::shape()),
            Self::Curves | Self::CurveRows => None,
        }
    }
}

#[derive(Clone, Debug)]
pub enum Meaning {
    /// A value at these steps below the row's entry.
    Field(Vec<String>, Shape),
    Curve(String),
    Level(u32),
    /// It is exported, but can't be imported.
    Shown,
}

#[derive(Clone, Debug)]
pub struct Column {
    /// Its title as an export spells it.
    pub name: String,
    pub meaning: Meaning,
}

/// Names to be found however they are spelt, as long as only one is meant.
#[derive(Default)]
pub struct Spellings {
    exact: HashSet<String>,
    loose: HashMap<String, Vec<String>>,
}

impl Spellings {
    pub fn of<T: AsRef<str>>(names: impl IntoIterator<Item = T>) -> Self {
        let mut spellings = Self::default();
        names.into_iter().for_each(|name| spellings.add(name.as_ref()));
        spellings
    }

    pub fn add(&mut self, name: &str) {
        if self.exact.insert(name.to_owned()) {
            self.loose.entry(folded(name)).or_default().push(name.to_owned());
        }
    }

    pub fn find(&self, cell: &Input) -> Result<Option<&str>, String> {
        let spelt = [&cell.raw, unguarded(&cell.raw), cell.text()];
        if let Some(name) = spelt.into_iter().find_map(|text| self.exact.get(text)) {
            return Ok(Some(name));
        }
        match self.loose.get(&folded(cell.text())).map(Vec::as_slice) {
            Some([one, other, ..]) => {
                Err(format!("`{}` could be `{one}` or `{other}`", cell.text()))
            }
            found => Ok(found.and_then(<[_]>::first).map(String::as_str)),
        }
    }
}

/// The columns that one kind of table can have in a project.
pub struct Columns {
    subject: Subject,
    titles: Spellings,
    known: HashMap<String, Column>,
}

impl Columns {
    /// `exported` are the titles that an export of the table has.
    pub fn new<'a>(
        subject: Subject,
        project: &Project,
        exported: impl Iterator<Item = &'a String>,
    ) -> Self {
        let mut columns = Self { subject, titles: Spellings::default(), known: HashMap::new() };
        let fields =
            subject.shape().and_then(|shape| shape.form(None)).map_or(&[][..], |f| f.fields);
        for field in fields.iter().filter(|field| field.name != "portrait") {
            let meaning = match (field.shape)() {
                shape @ (Shape::Flag
                | Shape::Text
                | Shape::Description
                | Shape::Formula
                | Shape::Name(_)) => Meaning::Field(vec![field.name.into()], shape),
                _ => Meaning::Shown,
            };
            columns.add(Column { name: field.name.into(), meaning });
        }
        match subject {
            Subject::Actors => stats(project).for_each(|id| columns.add(stat(id))),
            Subject::Curves => project.model().curves.keys().for_each(|id| columns.add(curve(id))),
            _ => {}
        }
        for name in exported.filter(|_| subject.shape().is_some()) {
            if !columns.known.contains_key(name) {
                let shown = || Column { name: name.clone(), meaning: Meaning::Shown };
                columns.add(columns.spelt_out(name).unwrap_or_else(shown));
            }
        }
        columns
    }

    fn add(&mut self, column: Column) {
        if let Meaning::Field(_, Shape::Formula) = column.meaning
            && !column.name.ends_with(FORMULA)
        {
            self.add(Column { name: column.name.clone() + FORMULA, ..column.clone() });
        }
        self.titles.add(&column.name);
        self.known.insert(column.name.clone(), column);
    }

    pub fn importable(&self) -> impl Iterator<Item = &str> {
        self.known.values().filter(|it| !matches!(it.meaning, Meaning::Shown)).map(|it| &*it.name)
    }

    pub fn find(&self, title: &Input) -> Option<Column> {
        if self.subject == Subject::CurveRows {
            let name = folded(title.text());
            let level = name.trim_start_matches("level").trim_start_matches('_').parse().ok()?;
            return Some(Column { name: format!("{level}"), meaning: Meaning::Level(level) });
        }
        match self.titles.find(title).ok()? {
            Some(name) => self.known.get(name).cloned(),
            None => self.spelt_out(title.text()),
        }
    }

    /// A title such as `cost.mp` or `stats.luck`, whose id may be a new one.
    fn spelt_out(&self, title: &str) -> Option<Column> {
        let (field, rest) = title.split_once('.')?;
        let (field, id) = (folded(field), rest.strip_suffix(FORMULA).unwrap_or(rest));
        Kind::Stat.check_id(id).ok()?;
        let mut column = match (self.subject, format!("{field}.").as_str()) {
            (Subject::Curves, CURVE) => curve(id),
            (Subject::Actors, STAT) => stat(id),
            _ => match self.subject.shape()?.child(None, &field.as_str().into())? {
                Shape::Map(_, inner) if matches!(inner(), Shape::Formula) => Column {
                    name: format!("{field}.{id}"),
                    meaning: Meaning::Field(vec![field, id.into()], Shape::Formula),
                },
                _ => return None,
            },
        };
        column.name.push_str(&rest[id.len()..]);
        Some(column)
    }
}

fn stats(project: &Project) -> impl Iterator<Item = &str> {
    let model = project.model();
    let of_actors = (model.actors.values())
        .flat_map(|actor| actor.stats.keys().chain(actor.counters.iter().map(|name| &name.id)));
    let ids: HashSet<&Id> = model.stats.keys().chain(of_actors).collect();
    let mut ids: Vec<&str> = ids.into_iter().map(|id| &**id).chain(BUILT_IN_STATS).collect();
    ids.sort_unstable();
    ids.into_iter()
}

fn stat(id: &str) -> Column {
    let meaning = Meaning::Field(vec!["stats".into(), id.into()], Shape::Formula);
    Column { name: stat_column(id), meaning }
}

fn curve(id: &str) -> Column {
    Column { name: curve_column(id), meaning: Meaning::Curve(id.into()) }
}
