//! Lists a project's numbers and formulas by their paths.

use indexmap::IndexMap;

use super::patterns::{Extent, Patterns, is_pattern};
use crate::project::resolve::Lineage;
use crate::project::{Id, Key, Node, Place, Problem, Project, Shape};

/// A number or a formula of a project.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Value {
    /// Its value path.
    pub path: String,
    /// Where it is written, or would be if it were set.
    pub place: Place,
    /// The number or the formula: as written, as inherited, or the default.
    pub text: String,
}

impl Value {
    fn new(place: Place, text: &str) -> Self {
        Self { path: place.to_string(), place, text: text.to_owned() }
    }
}

impl Project {
    /// The numbers and formulas that `pattern` names, or all of them. `*` matches any one part.
    ///
    /// Defaults are included, and so are the stats that an actor inherits. A pattern that names
    /// no value itself, such as `moves.bite`, gives the values inside what it names.
    pub fn values(&self, pattern: Option<&str>) -> Result<Vec<Value>, Problem> {
        let Some(pattern) = pattern else { return Ok(self.values_within(&Place::root())) };
        if is_pattern(pattern) {
            return Patterns::default().matching(self, pattern, Extent::WholeOrStart);
        }
        let place = self.resolve(pattern)?;
        if let Some(text) = self.implied_stat(&place) {
            return Ok(vec![Value::new(place.clone(), text)]);
        }
        let found = self.values_within(&place);
        let message = match self.shape_at(&place) {
            _ if !found.is_empty() => return Ok(found),
            Some(Shape::Formula | Shape::Count) if self.get(&place).is_none() => "this isn't set",
            _ => "there is no number or formula here",
        };
        Err(Problem::error(&place, message))
    }

    /// The number or the formula at `place`: as written, as inherited, or the default.
    pub fn value_at<'a>(&'a self, place: &'a Place) -> Option<&'a str> {
        self.implied_stat(place)
            .or_else(|| self.text_at(place).filter(|_| self.is_in_effect(place)))
    }

    pub(super) fn values_within(&self, place: &Place) -> Vec<Value> {
        let mut found = Vec::new();
        let default = self.field_at(place).and_then(|field| field.default);
        if let Some(shape) = self.shape_at(place).filter(|_| self.is_in_effect(place)) {
            self.collect(place, shape, self.get(place), default, &mut found);
        }
        found
    }

    /// Whether the defaults at `place` apply: they don't inside an absent entry or optional field.
    fn is_in_effect(&self, place: &Place) -> bool {
        self.get(place).is_some()
            || self.field_at(place).is_some_and(|field| !field.is_optional)
                && place.parent().is_some_and(|parent| self.is_in_effect(&parent))
    }

    fn collect(
        &self,
        place: &Place,
        shape: Shape,
        node: Option<&Node>,
        default: Option<&str>,
        found: &mut Vec<Value>,
    ) {
        match shape {
            Shape::Count if *place == Place::of(["format"]) => {}
            Shape::Formula | Shape::Count => {
                let text = node.and_then(Node::as_text).or(default);
                found.extend(text.map(|text| Value::new(place.clone(), text)));
            }
            Shape::Map(..) if let Some(actor) = owner_of_stats(place.keys()) => {
                let stats = self.stats_of(actor).into_iter();
                found.extend(stats.map(|(stat, text)| Value::new(place.child(stat), text)));
            }
            Shape::List(inner) | Shape::Map(_, inner) => {
                for (key, child) in node.into_iter().flat_map(Node::children) {
                    self.collect(&place.child(key), inner(), Some(child), None, found);
                }
            }
            _ => {
                for field in shape.form(node).into_iter().flat_map(|form| form.fields) {
                    let child = node.and_then(|node| node.field(field.name));
                    if child.is_some() || !field.is_optional {
                        let place = place.child(field.name);
                        self.collect(&place, (field.shape)(), child, field.default, found);
                    }
                }
            }
        }
    }

    /// An actor, then the one that it is like, and so on.
    fn lineage(&self, actor: &str) -> impl Iterator<Item = &Node> {
        let lineage = Lineage::so_far(self.model(), actor);
        let members = lineage.map_or(Vec::new(), |lineage| lineage.members().to_vec());
        members.into_iter().rev().filter_map(|(_, actor)| self.get(&actor.place))
    }

    /// An actor's own stats, then those that it inherits.
    fn stats_of<'a>(&'a self, actor: &'a str) -> IndexMap<&'a Id, &'a str> {
        let mut stats = IndexMap::new();
        let written = self.lineage(actor).filter_map(|actor| actor.field("stats")?.entries());
        for (stat, value) in written.flatten() {
            stats.entry(stat).or_insert(value.as_text().unwrap_or_default());
        }
        stats
    }

    /// What an actor's stat starts at, if `place` is one and the project says.
    pub(super) fn implied_stat<'a>(&'a self, place: &'a Place) -> Option<&'a str> {
        let (Key::Name(stat), above) = place.keys().split_last()? else { return None };
        let actor = owner_of_stats(above)?;
        let rule = Place::of(["stats", stat]);
        let mut counters =
            (self.lineage(actor).filter_map(|actor| actor.field("counters"))).flat_map(Node::items);
        (self.stats_of(actor).get(stat).copied())
            .or_else(|| self.get(&rule).and_then(|_| self.text_at(&rule.child("default"))))
            .or_else(|| counters.any(|counter| counter.as_text() == Some(stat)).then_some("0"))
    }
}

fn owner_of_stats(keys: &[Key]) -> Option<&str> {
    match keys {
        [Key::Name(section), Key::Name(actor), Key::Name(field)] => {
            (&**section == "actors" && &**field == "stats").then_some(actor)
        }
        _ => None,
    }
}
