//! Sends edits of the project in view to where they belong: numbers and formulas to the variant,
//! and whatever a variant can't hold to the project itself.

use super::Varied;
use crate::formula;
use crate::project::{Edit, Key, Kind, Node, Place, Problem, Project, Shape, diff};

/// Numbers and formulas, by place.
pub(super) type Values = Vec<(Place, Node)>;

/// The section of the project that holds `place`.
fn section(place: &Place) -> &str {
    match place.keys().first() {
        Some(Key::Name(name)) => name,
        _ => "",
    }
}

impl Varied {
    /// The project as it is written once `edits`, which were made of the project in view, show in it.
    pub fn edited(&self, edits: &[Edit]) -> Result<Project, Problem> {
        let (mut values, mut cleared, mut structural) = (Values::new(), Vec::new(), Vec::new());
        for edit in edits {
            match edit {
                Edit::Set { place, node } if let Some(held) = self.as_values(place, node) => {
                    values.extend(held)
                }
                Edit::Remove { place } if self.is_cleared_in_variant(place) => cleared.push(place),
                _ => structural.push(edit),
            }
        }
        let restructured;
        let mut varied = self;
        if !structural.is_empty() {
            let written = self.restructured(&structural)?;
            restructured = match Self::new(&written, &self.id) {
                Ok(varied) => varied,
                Err(_) if values.is_empty() && cleared.is_empty() => return Ok(written),
                Err(problem) => return Err(problem),
            };
            varied = &restructured;
            values.extend(structural.into_iter().filter_map(|edit| varied.hidden(edit)));
        }
        let mut edits: Vec<_> = cleared.into_iter().flat_map(|it| varied.dropping(it)).collect();
        edits.extend(values.iter().flat_map(|(place, node)| varied.setting(place, node)));
        varied.tidied(varied.written.apply_all(&edits)?)
    }

    /// The project as it is written, with the variant no longer changing the value at `place`.
    pub(super) fn without_override(&self, place: &Place) -> Result<Project, Problem> {
        self.tidied(self.written.apply_all(&self.dropping(place))?)
    }

    /// The project as it is written, with the variant's value at `place` moved into it.
    pub(super) fn with_override_as_base(&self, place: &Place) -> Result<Project, Problem> {
        let node = Node::text(self.project.value_at(place).unwrap_or_default());
        let written = self.written.apply(&Edit::Set { place: place.clone(), node })?;
        let varied = Self::new(&written, &self.id)?;
        match varied.entries_at(place).any(|entry| entry.is_pattern()) {
            true => Ok(written),
            false => varied.without_override(place),
        }
    }

    /// A `set` that has lost its last entry goes too, so that setting a value back leaves no trace.
    pub(super) fn tidied(&self, written: Project) -> Result<Project, Problem> {
        match written.get(&self.set()).and_then(Node::entries) {
            Some(set) if set.is_empty() && !self.entries.is_empty() => {
                written.apply(&Edit::Remove { place: self.set() })
            }
            _ => Ok(written),
        }
    }

    /// What putting `node` at `place` changes, if that is nothing but values that the variant can hold.
    fn as_values(&self, place: &Place, node: &Node) -> Option<Values> {
        if node.as_text().is_some() {
            return self.can_hold(place, node).then(|| vec![(place.clone(), node.clone())]);
        }
        let set = Edit::Set { place: place.clone(), node: node.clone() };
        let changes = diff(&self.project, &self.project.apply(&set).ok()?).into_iter();
        changes
            .map(|it| it.new.filter(|new| self.can_hold(&it.place, new)).map(|new| (it.place, new)))
            .collect()
    }

    /// A value that `edit` gave to something new, if a pattern of the variant hides it.
    fn hidden(&self, edit: &Edit) -> Option<(Place, Node)> {
        let Edit::Set { place, node } = edit else { return None };
        let is_hidden =
            self.override_at(place).is_some_and(|it| Some(it.value()) != node.as_text());
        (is_hidden && self.can_hold(place, node)).then(|| (place.clone(), node.clone()))
    }

    fn can_hold(&self, place: &Place, node: &Node) -> bool {
        // A target says what is wanted of the game, and is no figure of it.
        let is_of_the_game = !["variants", "targets"].contains(&section(place));
        (is_of_the_game || self.setters.contains_key(place))
            && matches!(self.project.shape_at(place), Some(Shape::Formula | Shape::Count))
            && node.as_text().is_some_and(|text| formula::parse(text).is_ok())
            && self.written.resolve(&place.to_string()).is_ok_and(|found| found == *place)
    }

    /// Whether removing what stands at `place` takes back only the variant's value. It would
    /// otherwise delete a base value that isn't in view.
    fn is_cleared_in_variant(&self, place: &Place) -> bool {
        let Some(found) = self.override_at(place) else { return false };
        let holder = place.parent().and_then(|parent| self.project.shape_at(&parent));
        let is_member = matches!(holder, Some(Shape::List(_) | Shape::Map(Kind::Level, _)))
            || place.keys().len() == 2;
        !is_member && found.base() != Some(found.value())
    }

    /// The edits of the variant after which `node` is its value at `place`.
    pub(super) fn setting(&self, place: &Place, node: &Node) -> Vec<Edit> {
        let is_base = self.written.text_at(place) == node.as_text()
            && self.written.value_at(place) == node.as_text();
        if is_base && !self.entries_at(place).any(|entry| entry.is_pattern()) {
            return self.removing(place).collect();
        }
        let set = |path: &str| Edit::Set { place: self.set().child(path), node: node.clone() };
        match self.entries_at(place).last() {
            Some(entry) if !entry.is_pattern() => vec![set(&entry.path)],
            // A new entry goes last, where no pattern comes after it.
            _ => self.removing(place).chain([set(&place.to_string())]).collect(),
        }
    }

    /// A pattern stays for its other matches, so an entry after it has to give the base value.
    fn dropping(&self, place: &Place) -> Vec<Edit> {
        match self.written.value_at(place) {
            Some(base) if self.entries_at(place).any(|entry| entry.is_pattern()) => {
                self.setting(place, &Node::text(base))
            }
            _ => self.removing(place).collect(),
        }
    }

    /// Removes the entries that set `place` alone, however each spells it.
    pub(super) fn removing(&self, place: &Place) -> impl Iterator<Item = Edit> {
        let own = self.entries_at(place).filter(|entry| !entry.is_pattern());
        own.map(|entry| Edit::Remove { place: self.set().child(&entry.path) })
    }
}
