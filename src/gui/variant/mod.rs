//! The picked variant: the project with its values set, where edits of that project go, and how
//! the window shows both.

pub mod banner;
mod follow;
pub mod mark;
mod restructure;
mod route;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use super::names::entry_name;
use crate::project::{Id, Kind, Place, Problem, Project, VariantEntry};

/// A variant, applied.
pub struct Varied {
    written: Project,
    id: Id,
    project: Project,
    entries: Vec<VariantEntry>,
    /// For each place that the variant sets, the indexes of the entries that set it. The last wins.
    setters: HashMap<Place, Vec<usize>>,
}

/// A value that the picked variant sets.
pub struct Override<'a> {
    varied: &'a Varied,
    place: &'a Place,
    entry: &'a VariantEntry,
}

impl Varied {
    pub fn new(written: &Project, id: &Id) -> Result<Self, Problem> {
        let (project, entries) = written.apply_variant(id)?;
        let mut setters = HashMap::<_, Vec<_>>::new();
        for (index, entry) in entries.iter().enumerate() {
            entry.places.iter().for_each(|it| setters.entry(it.clone()).or_default().push(index));
        }
        Ok(Self { written: written.clone(), id: id.clone(), project, entries, setters })
    }

    /// The project with the variant's values set.
    pub fn project(&self) -> &Project {
        &self.project
    }

    pub fn name(&self) -> String {
        entry_name(&self.written, Kind::Variant, &self.id)
    }

    pub fn override_at(&self, place: &Place) -> Option<Override<'_>> {
        let (place, setters) = self.setters.get_key_value(place)?;
        Some(Override { varied: self, place, entry: &self.entries[*setters.last()?] })
    }

    /// The variant's map of paths to values.
    fn set(&self) -> Place {
        Place::of(["variants", &self.id, "set"])
    }

    /// The entries that set `place`, in order.
    fn entries_at(&self, place: &Place) -> impl Iterator<Item = &VariantEntry> + Clone {
        self.setters.get(place).into_iter().flatten().map(|index| &self.entries[*index])
    }
}

impl Override<'_> {
    fn value(&self) -> &str {
        self.varied.project.value_at(self.place).unwrap_or_default()
    }

    /// The value with no variant, if there is one.
    fn base(&self) -> Option<&str> {
        self.varied.written.value_at(self.place)
    }
}
