//! Finds the place that a value path names.

use indexmap::IndexSet;

use super::spelling::{unspoken_value, unspoken_way_to_entries};
use crate::formula::unknown;
use crate::project::shape::unknown_among;
use crate::project::{Id, Key, Kind, Node, Place, Problem, Project, Shape};

/// Stats that a path can name, whether or not the project mentions them.
const HP_STATS: [&str; 2] = ["hp", "max_hp"];

impl Project {
    /// The place that a value path names, in its short form or its long one.
    ///
    /// Nothing need be written there yet, as long as it can be set: a field at its default, a stat
    /// that only others have, or a new point of a curve.
    pub fn resolve(&self, path: &str) -> Result<Place, Problem> {
        let place = self.follow(&path.split('.').collect::<Vec<_>>())?;
        Ok(match self.shape_at(&place).and_then(unspoken_value) {
            Some(field) => place.child(field),
            None => place,
        })
    }

    pub(in crate::project) fn follow(&self, parts: &[&str]) -> Result<Place, Problem> {
        let mut place = Place::root();
        for (index, part) in parts.iter().enumerate() {
            if let Some(Shape::Map(Kind::Path, _)) = self.shape_at(&place) {
                return self.step(&place, &parts[index..].join("."));
            }
            place = self.step(&place, part)?;
        }
        Ok(place)
    }

    fn step(&self, place: &Place, part: &str) -> Result<Place, Problem> {
        let node = self.get(place);
        match self.shape_at(place) {
            _ if part.is_empty() => Err(Problem::error(
                place,
                "a part of the path is missing; a path reads like `moves.<id>.damage`",
            )),
            Some(Shape::List(_)) => item(place, node.map_or(0, |list| list.items().len()), part),
            Some(Shape::Map(kind, entry)) => self.entry(place, kind, entry(), part),
            Some(shape @ (Shape::Record(_) | Shape::Choice(_))) => self.field(place, shape, part),
            _ => Err(Problem::error(place, format!("this is one value, with no part `{part}`"))),
        }
    }

    fn field(&self, place: &Place, shape: Shape, part: &str) -> Result<Place, Problem> {
        let fields = shape.form(self.get(place)).into_iter().flat_map(|form| form.names());
        if fields.clone().any(|field| field == part) {
            return Ok(place.child(part));
        }
        let unknown_field = || Problem::error(place, unknown_among("field", part, fields.clone()));
        let Shape::Record(form) = shape else { return Err(unknown_field()) };
        let way = unspoken_way_to_entries(form).ok_or_else(unknown_field)?;
        let entries = way.iter().fold(place.clone(), |place, field| place.child(*field));
        let message = match self.shape_at(&entries) {
            Some(Shape::Map(Kind::Stat, _)) => match self.step(&entries, part) {
                Ok(stat) => return Ok(stat),
                Err(_) => {
                    let mut known = self.ids_of(Kind::Stat);
                    known.extend(form.fields.iter().map(|field| field.name));
                    unknown("stat", part, known)
                }
            },
            _ if part.parse::<f64>().is_err() => return Err(unknown_field()),
            Some(_) => match self.step(&entries, part) {
                Ok(level) => return Ok(level),
                Err(problem) => problem.message,
            },
            None => format!(
                "this curve is one formula, so level {part} has no value of its own; use \
                 `{place}.shape.formula`, or make the curve a list"
            ),
        };
        Err(Problem::error(place, message))
    }

    fn entry(&self, place: &Place, kind: Kind, entry: Shape, id: &str) -> Result<Place, Problem> {
        let written = self.get(place).and_then(Node::entries);
        // An inherited stat is known without a search of the whole project.
        if written.is_some_and(|entries| entries.contains_key(id))
            || self.implied_stat(&place.child(id)).is_some()
        {
            return Ok(place.child(id));
        }
        if matches!(kind, Kind::Level | Kind::Path) {
            kind.check_id(id).map_err(|message| Problem::error(place, message))?;
            return Ok(place.child(id));
        }
        // A path may give a number to something that exists. It never declares anything, since a
        // slip of the finger would then pass unnoticed.
        let is_number = matches!(entry, Shape::Formula) || unspoken_value(entry).is_some();
        let can_be_new = is_number && place.keys().len() > 1;
        if can_be_new && self.declares(kind, id) {
            return Ok(place.child(id));
        }
        let known = if can_be_new {
            self.ids_of(kind)
        } else {
            written.into_iter().flatten().map(|(id, _)| &**id).collect()
        };
        if known.contains(id) {
            return Ok(place.child(id));
        }
        Err(Problem::error(place, unknown(kind.noun(), id, known)))
    }

    /// Whether `id` is in the section of its kind, or is an actor's stat. That covers most of
    /// [`Self::ids_of`], without its walk through the whole project.
    fn declares(&self, kind: Kind, id: &str) -> bool {
        let is_its_section = |name: &Id| matches!(self.shape_at(&Place::of([name])), Some(Shape::Map(of, _)) if of == kind);
        let mut sections = self.root().entries().into_iter().flatten();
        let actors = self.root().field("actors").and_then(Node::entries).into_iter().flatten();
        let mut stats = actors.filter_map(|(_, actor)| actor.field("stats"));
        sections.any(|(name, section)| section.field(id).is_some() && is_its_section(name))
            || kind == Kind::Stat && stats.any(|stats| stats.field(id).is_some())
    }

    /// Every id that the project uses for something of this kind.
    fn ids_of(&self, kind: Kind) -> IndexSet<&str> {
        let mut ids = IndexSet::new();
        self.walk(&mut |_, shape, node| match (shape, node) {
            (Shape::Map(of, _), Node::Map(entries)) if of == kind => {
                ids.extend(entries.keys().map(|id| &**id));
            }
            (Shape::Name(of), Node::Text(id)) if of == kind => ids.extend([&**id]),
            _ => {}
        });
        if kind == Kind::Stat {
            ids.extend(HP_STATS);
        }
        ids
    }
}

fn item(list: &Place, length: usize, part: &str) -> Result<Place, Problem> {
    let is_curve = list.keys().first() == Some(&Key::from("curves"));
    let noun = if is_curve { "level" } else { "item" };
    let message = match part.parse::<usize>() {
        Ok(number) if (1..=length).contains(&number) => return Ok(list.child(number - 1)),
        _ if length == 0 => format!("there is no {noun} `{part}`, since the list is empty"),
        _ => format!("there is no {noun} `{part}`; the {noun}s run from 1 to {length}"),
    };
    Err(Problem::error(list, message))
}
