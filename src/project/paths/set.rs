//! Sets values by their paths, singly or as a variant.

use super::values::{Extent, is_pattern};
use crate::formula::{self, Number};
use crate::project::{Edit, Node, Place, Problem, Project, Shape, typed_value};

impl Project {
    /// The project with `text`, read as [`typed_value`] reads it, at `path` or at each match of it.
    ///
    /// Setting a stat that an actor inherits gives the actor one of its own.
    pub fn with_value(&self, path: &str, text: &str) -> Result<Project, Problem> {
        let places = self.places_to_set(path)?;
        let text = typed_value(text).map_err(|message| Problem::error(&places[0], message))?;
        self.with_formula(places, &Node::text(text))
    }

    /// The project with each value of the variant `id` set, in the variant's order.
    pub fn with_variant(&self, id: &str) -> Result<Project, Problem> {
        let variants = Place::of(["variants"]);
        let entries = |place: &Place| self.get(place).and_then(Node::entries).into_iter().flatten();
        if self.get(&variants.child(id)).is_none() {
            let known = entries(&variants).map(|(id, _)| &**id);
            return Err(Problem::error(&variants, formula::unknown("variant", id, known)));
        }
        let set = variants.child(id).child("set");
        entries(&set).try_fold(self.clone(), |project, (path, value)| {
            let entry = set.child(path);
            formula::parse(value.as_text().unwrap_or_default())
                .map_err(|error| Problem::in_formula(&entry, error))?;
            (project.places_to_set(path).and_then(|places| project.with_formula(places, value)))
                .map_err(|problem| Problem::error(&entry, problem.message))
        })
    }

    /// Those of `values`, by path, that the project doesn't have already.
    pub(crate) fn differing(&self, values: &[(String, Number)]) -> Vec<(String, Number)> {
        let written = |path: &str| self.values(Some(path)).ok()?.pop()?.text.parse::<Number>().ok();
        values.iter().filter(|(path, new)| written(path).as_ref() != Some(new)).cloned().collect()
    }

    /// The edits that write `values`, by path: into the project itself, or into one of its variants.
    pub(crate) fn edits_to_set(
        &self,
        values: &[(String, Number)],
        variant: Option<&str>,
    ) -> Result<Vec<Edit>, Problem> {
        let mut edits = Vec::new();
        for (path, value) in values {
            let (places, node) = (self.places_to_set(path)?, Node::text(value.to_string()));
            let set = |place| Edit::Set { place, node: node.clone() };
            let Some(id) = variant else {
                edits.extend(places.into_iter().map(set));
                continue;
            };
            let (place, is_overridden) = self.place_in_variant(id, path, &places);
            edits.push(set(place.clone()));
            edits.extend(is_overridden.then_some(Edit::Move { place, to: usize::MAX }));
        }
        Ok(edits)
    }

    /// The variant's entry for `path`, under whichever spelling it has, or else a new one. With it
    /// comes whether a later entry, such as a pattern, sets any of the same `places`.
    fn place_in_variant(&self, id: &str, path: &str, places: &[Place]) -> (Place, bool) {
        let set = Place::of(["variants", id, "set"]);
        let keys = self.get(&set).and_then(Node::entries).into_iter().flat_map(|map| map.keys());
        let mut is_overridden = false;
        for key in keys.rev() {
            let own = self.places_to_set(key).unwrap_or_default();
            if own == places {
                return (set.child(key), is_overridden);
            }
            is_overridden |= own.iter().any(|place| places.contains(place));
        }
        (set.child(path), false)
    }

    /// There is at least one.
    fn places_to_set(&self, path: &str) -> Result<Vec<Place>, Problem> {
        if is_pattern(path) {
            let values = self.matching(path, Extent::Whole)?;
            return Ok(values.into_iter().map(|value| value.place).collect());
        }
        let place = self.resolve(path)?;
        if matches!(self.shape_at(&place), Some(Shape::Formula | Shape::Count)) {
            return Ok(vec![place]);
        }
        let example = self.values(Some(path)).ok().and_then(|values| values.into_iter().next());
        let hint = example.map(|value| format!("; name one, such as `{}`", value.path));
        let message = format!("this isn't a number or a formula{}", hint.unwrap_or_default());
        Err(Problem::error(&place, message))
    }

    fn with_formula(&self, places: Vec<Place>, formula: &Node) -> Result<Project, Problem> {
        let edits: Vec<Edit> =
            places.into_iter().map(|place| Edit::Set { place, node: formula.clone() }).collect();
        self.apply_all(&edits)
    }
}
