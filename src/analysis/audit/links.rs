//! Who names what in a project, indexed both ways.

use std::collections::{HashMap, HashSet};

use crate::project::{Id, Key, Kind, Link, Place, Project};

/// The kinds of entry that run for whoever names them, each with its section.
const CONDUCT: [(Kind, &str); 4] = [
    (Kind::Move, "moves"),
    (Kind::Table, "tables"),
    (Kind::Brain, "brains"),
    (Kind::Routine, "routines"),
];

pub(super) struct Links<'a> {
    pub project: &'a Project,
    /// The project in each of its variants, played or not.
    variants: Vec<Project>,
    all: Vec<Link>,
    by_id: HashMap<Id, Vec<usize>>,
    by_entry: HashMap<Place, Vec<usize>>,
}

impl<'a> Links<'a> {
    pub fn new(project: &'a Project) -> Self {
        let all = project.links();
        let (mut by_id, mut by_entry) = (HashMap::<_, Vec<_>>::new(), HashMap::<_, Vec<_>>::new());
        for (index, link) in all.iter().enumerate() {
            by_id.entry(link.id.clone()).or_default().push(index);
            by_entry.entry(entry_of(&link.at.place)).or_default().push(index);
        }
        let variants = project.model().variants.keys();
        let variants = variants.filter_map(|id| project.with_variant(id).ok()).collect();
        Self { project, variants, all, by_id, by_entry }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Link> {
        self.all.iter()
    }

    /// Every mention that may be of this entry, its own key among them.
    pub fn to(&self, kind: Kind, id: &str) -> impl Iterator<Item = &Link> + use<'_> {
        let named = self.by_id.get(id).into_iter().flatten().map(|&index| &self.all[index]);
        named.filter(move |link| link.kind.is_none_or(|known| known == kind))
    }

    /// The mentions at or inside `place`, which lies in one entry.
    pub fn within(&self, place: &Place) -> Vec<&Link> {
        let near = self.by_entry.get(&entry_of(place)).into_iter().flatten();
        near.map(|&index| &self.all[index]).filter(|it| it.at.place.is_within(place)).collect()
    }

    /// The moves, tables, brains and routines that `roots` can set running, at any remove.
    pub fn run_from(&self, roots: impl IntoIterator<Item = Place>) -> HashSet<Place> {
        let (mut unread, mut found) = (Vec::from_iter(roots), HashSet::new());
        while let Some(place) = unread.pop() {
            for link in self.within(&place).into_iter().filter(|link| !link.is_in_formula) {
                let section = CONDUCT.iter().find(|(kind, _)| link.kind == Some(*kind));
                let entry = section.map(|(_, section)| Place::of([*section, &*link.id]));
                unread.extend(entry.filter(|entry| found.insert(entry.clone())));
            }
        }
        found
    }

    /// The text at `place`, unless a variant changes it.
    pub fn settled_text(&self, place: &Place) -> Option<&'a str> {
        let text = self.project.text_at(place)?;
        self.variants.iter().all(|it| it.text_at(place) == Some(text)).then_some(text)
    }
}

/// The entry of a section in which `place` lies.
pub(super) fn entry_of(place: &Place) -> Place {
    place.keys().iter().take(2).cloned().collect()
}

pub(super) fn section_of(place: &Place) -> &str {
    place.keys().first().map_or("", word)
}

/// The key that lies `back` steps before the last.
pub(super) fn key_from_end(place: &Place, back: usize) -> &str {
    place.keys().iter().rev().nth(back).map_or("", word)
}

/// The kind of the move, table, brain or routine in which `place` lies.
pub(super) fn conduct_at(place: &Place) -> Option<Kind> {
    CONDUCT.iter().find(|(_, section)| *section == section_of(place)).map(|(kind, _)| *kind)
}

fn word(key: &Key) -> &str {
    match key {
        Key::Name(name) => name,
        Key::Index(_) => "",
    }
}
