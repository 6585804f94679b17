//! Sets values by their paths, singly or as a variant.

use super::patterns::{Extent, Patterns, is_pattern};
use crate::formula::{self, Number};
use crate::project::{Edit, Id, Node, Place, Problem, Project, Shape, typed_value};

/// One entry of a variant's `set`, and the places that it reaches. There is at least one.
pub(crate) struct VariantEntry {
    pub path: Id,
    pub places: Vec<Place>,
}

impl VariantEntry {
    pub fn is_pattern(&self) -> bool {
        is_pattern(&self.path)
    }
}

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
        Ok(self.apply_variant(id)?.0)
    }

    /// The same, and what each entry has set. Each place gets a copy of the text, so that the editor
    /// can tell the variant's values apart wherever an edit takes them.
    pub(crate) fn apply_variant(&self, id: &str) -> Result<(Project, Vec<VariantEntry>), Problem> {
        let variants = Place::of(["variants"]);
        let entries = |place: &Place| self.get(place).and_then(Node::entries).into_iter().flatten();
        if self.get(&variants.child(id)).is_none() {
            let known = entries(&variants).map(|(id, _)| &**id);
            return Err(Problem::error(&variants, formula::unknown("variant", id, known)));
        }
        let set = variants.child(id).child("set");
        let (mut project, mut applied) = (self.clone(), Vec::<VariantEntry>::new());
        // Applying each entry by itself would copy its section each time.
        let (mut waiting, mut patterns, mut has_added) = (Vec::new(), Patterns::default(), false);
        let catch_up = |project: &Project, waiting: &[Edit], applied: &[VariantEntry]| {
            project.apply_all(waiting).map_err(|problem| {
                let culprit = applied.iter().find(|it| it.places.contains(&problem.place));
                Problem::error(
                    &culprit.map_or(set.clone(), |it| set.child(&it.path)),
                    problem.message,
                )
            })
        };
        let has_patterns = entries(&set).any(|(path, _)| is_pattern(path));
        for (path, value) in entries(&set) {
            let (entry, text) = (set.child(path), value.as_text().unwrap_or_default());
            formula::parse(text).map_err(|error| Problem::in_formula(&entry, error))?;
            let mut applying = VariantEntry { path: path.clone(), places: Vec::new() };
            // A pattern also matches what the entries before it have added.
            if applying.is_pattern() && std::mem::take(&mut has_added) {
                project = catch_up(&project, &std::mem::take(&mut waiting), &applied)?;
                patterns = Patterns::default();
            }
            applying.places = (project.places_among(path, &mut patterns))
                .map_err(|it| Problem::error(&entry, it.message))?;
            has_added |= has_patterns
                && !applying.is_pattern()
                && project.get(&applying.places[0]).is_none();
            waiting.extend(
                applying
                    .places
                    .iter()
                    .map(|place| Edit::Set { place: place.clone(), node: Node::text(text) }),
            );
            applied.push(applying);
        }
        Ok((catch_up(&project, &waiting, &applied)?, applied))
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
            let node = Node::text(value.to_string());
            if let Some(id) = variant {
                edits.extend(self.edits_in_variant(id, path, &node)?);
            } else {
                let set = |place| Edit::Set { place, node: node.clone() };
                edits.extend(self.places_to_set(path)?.into_iter().map(set));
            }
        }
        Ok(edits)
    }

    /// The edits that make the variant `id` set `path` to `formula`.
    pub(crate) fn edits_in_variant(
        &self,
        id: &str,
        path: &str,
        formula: &Node,
    ) -> Result<Vec<Edit>, Problem> {
        let (place, is_overridden) = self.place_in_variant(id, path, &self.places_to_set(path)?);
        let set = Edit::Set { place: place.clone(), node: formula.clone() };
        let to_the_end = is_overridden.then_some(Edit::Move { place, to: usize::MAX });
        Ok([set].into_iter().chain(to_the_end).collect())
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
    pub(crate) fn places_to_set(&self, path: &str) -> Result<Vec<Place>, Problem> {
        self.places_among(path, &mut Patterns::default())
    }

    fn places_among(&self, path: &str, patterns: &mut Patterns) -> Result<Vec<Place>, Problem> {
        if is_pattern(path) {
            let values = patterns.matching(self, path, Extent::Whole)?;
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
