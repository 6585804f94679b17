//! A section of the project as rows, columns and cells.

use std::cmp::Reverse;
use std::collections::HashMap;

use indexmap::IndexSet;

use crate::gui::widgets::format;
use crate::project::model::Model;
use crate::project::resolve::Lineage;
use crate::project::{Id, Key, Kind, Node, Place, Project};

/// What a sheet lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    Actors,
    Moves,
    Constants,
}

impl Subject {
    pub const ALL: [Self; 3] = [Self::Actors, Self::Moves, Self::Constants];

    pub fn place(self) -> Place {
        Place::of([match self {
            Self::Actors => "actors",
            Self::Moves => "moves",
            Self::Constants => "constants",
        }])
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Actors => "All actors",
            Self::Moves => "All moves",
            Self::Constants => "Constants",
        }
    }

    pub fn kind(self) -> Kind {
        match self {
            Self::Actors => Kind::Actor,
            Self::Moves => Kind::Move,
            Self::Constants => Kind::Constant,
        }
    }

    /// A constant has nothing but its row.
    pub fn has_pages(self) -> bool {
        self != Self::Constants
    }

    pub fn blank_row(self) -> Node {
        let record =
            |name: &str, node| Node::Record(std::sync::Arc::new([(name.into(), node)].into()));
        match self {
            Self::Constants => record("value", Node::text("0")),
            Self::Actors | Self::Moves => Node::Record(Default::default()),
        }
    }
}

/// What the cells of a column hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Content {
    Id,
    Words,
    Actor,
    Formula,
}

#[derive(Clone)]
pub struct Column {
    pub title: String,
    pub content: Content,
    /// The way from a row's entry to this column's cell.
    pub path: Vec<Id>,
}

pub struct Cell<'a> {
    /// Where an edit goes.
    pub place: Place,
    pub text: &'a str,
    /// Where the text is written. A default is written nowhere.
    pub source: Option<Place>,
}

impl Cell<'_> {
    pub fn is_own(&self) -> bool {
        self.source.as_ref() == Some(&self.place)
    }
}

/// One version of the project, as a table. Rows are counted in the project's order.
pub struct Table {
    pub subject: Subject,
    pub project: Project,
    pub ids: Vec<Id>,
    pub columns: Vec<Column>,
}

impl Table {
    /// The columns of an `earlier` one keep their order, so that none jumps away from the typing.
    pub fn new(subject: Subject, project: &Project, earlier: &[Column]) -> Self {
        let entries = project.get(&subject.place()).and_then(Node::entries);
        let ids = entries.into_iter().flatten().map(|(id, _)| id.clone()).collect();
        Self { subject, project: project.clone(), ids, columns: columns(subject, project, earlier) }
    }

    pub fn entry(&self, id: &str) -> Place {
        self.subject.place().child(id)
    }

    pub fn has(&self, id: &str) -> bool {
        self.project.get(&self.entry(id)).is_some()
    }

    /// The cell of the row `id`, which needn't exist yet.
    pub fn cell<'a>(&'a self, id: &'a str, column: usize) -> Cell<'a> {
        let (entry, path) = (self.entry(id), &self.columns[column].path);
        let place: Place = entry.keys().iter().cloned().chain(path.iter().map(Key::from)).collect();
        if path.is_empty() {
            return Cell { source: Some(place.clone()), place, text: id };
        }
        if let Some(text) = self.project.get(&place).and_then(Node::as_text) {
            return Cell { source: Some(place.clone()), place, text };
        }
        let model = self.project.model();
        let inherited = match &path[..] {
            [_, stat] if self.subject == Subject::Actors => (Lineage::of(model, id).ok())
                .and_then(|lineage| lineage.nearest(|actor| actor.stats.get(stat)))
                .or_else(|| model.stat_rule(stat).map(|rule| &rule.default)),
            [map, value] if &**map == "values" => {
                model.move_values.get(value).map(|it| &it.default)
            }
            _ => None,
        };
        match inherited {
            Some(found) => Cell { place, text: &found.text, source: Some(found.place.clone()) },
            None => Cell { text: self.project.text_at(&place).unwrap_or(""), place, source: None },
        }
    }

    /// What people call a row. A constant is known by its id.
    pub fn row_name(&self, id: &str) -> String {
        let given = self.project.get(&self.entry(id).child("name")).and_then(Node::as_text);
        if self.subject.has_pages() { format::name(given.unwrap_or(""), id) } else { id.into() }
    }

    /// What screen readers and tests know a cell by, such as `Bite damage`.
    pub fn cell_name(&self, id: &str, column: usize) -> String {
        let title = self.columns[column].title.to_lowercase();
        match self.subject {
            Subject::Constants if self.columns[column].content == Content::Formula => id.into(),
            _ => format!("{} {title}", self.row_name(id)),
        }
    }
}

/// How many actors give a stat a value other than the commonest.
fn spread(model: &Model, stat: &Id) -> usize {
    let mut counts = HashMap::<_, usize>::new();
    let lineages = model.actors.keys().filter_map(|id| Lineage::so_far(model, id));
    for lineage in lineages.filter(|it| !it.own().1.template) {
        *counts.entry(lineage.nearest(|it| it.stats.get(stat)).map(|it| &it.text)).or_default() +=
            1;
    }
    counts.values().sum::<usize>() - counts.values().max().unwrap_or(&0)
}

fn columns(subject: Subject, project: &Project, earlier: &[Column]) -> Vec<Column> {
    let model = project.model();
    let field = |name: &str, content| Column {
        title: format::name("", name),
        content,
        path: vec![name.into()],
    };
    let entry = |map: &str, stat: &Id, title| Column {
        title,
        content: Content::Formula,
        path: vec![map.into(), stat.clone()],
    };
    let mut columns = vec![Column { title: "Id".into(), content: Content::Id, path: Vec::new() }];
    match subject {
        Subject::Actors => {
            columns.push(field("name", Content::Words));
            let hp = Id::from("hp");
            let given = model.actors.values().flat_map(|actor| actor.stats.keys());
            let mut stats: IndexSet<&Id> = [&hp].into_iter().chain(given).collect();
            stats.sort_by_cached_key(|stat| {
                let position = earlier.iter().position(|it| it.path.get(1) == Some(*stat));
                let is_first = earlier.is_empty() && **stat != hp;
                let rank = if is_first { spread(model, stat) } else { usize::MAX };
                (position.unwrap_or(usize::MAX), Reverse(rank))
            });
            columns.extend(stats.iter().map(|stat| entry("stats", stat, format::name("", stat))));
            columns.push(field("like", Content::Actor));
        }
        Subject::Moves => {
            columns.push(field("name", Content::Words));
            columns
                .extend(["damage", "hits", "cooldown"].map(|name| field(name, Content::Formula)));
            let given = model.moves.values().flat_map(|it| it.values.keys());
            let values: IndexSet<&Id> = model.move_values.keys().chain(given).collect();
            columns.extend(values.iter().map(|id| entry("values", id, format::name("", id))));
            let paid: IndexSet<&Id> = model.moves.values().flat_map(|it| it.cost.keys()).collect();
            let title = |stat: &Id| format!("{} cost", format::name("", stat));
            columns.extend(paid.iter().map(|stat| entry("cost", stat, title(stat))));
            columns.extend(["use_limit", "needs"].map(|name| field(name, Content::Formula)));
        }
        Subject::Constants => columns.push(field("value", Content::Formula)),
    }
    columns.push(field("description", Content::Words));
    columns
}
