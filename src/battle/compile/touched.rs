//! The entries in which a change of values can cause a problem.

use foldhash::{HashMap, HashSet};

use crate::project::{Id, Key, Place, Project};

/// The sections whose entries matter only to those that name them. Any other holds for all.
const NAMED_SECTIONS: [&str; 16] = [
    "constants",
    "curves",
    "charts",
    "derived",
    "statuses",
    "tags",
    "items",
    "actors",
    "moves",
    "tables",
    "brains",
    "routines",
    "encounters",
    "progression",
    "variants",
    "targets",
];

/// By id, the entries that name something of that id, whatever its kind.
pub(super) struct Users(HashMap<Id, Vec<Place>>);

impl Users {
    pub fn of(project: &Project) -> Self {
        let (mut users, variants) = (HashMap::<_, Vec<_>>::default(), &project.model().variants);
        for link in project.links() {
            // A variant doesn't depend on the value that it replaces.
            if !(link.is_key && link.at.place.is_within(&variants.place)) {
                users.entry(link.id).or_default().push(entry_around(&link.at.place));
            }
        }
        Self(users)
    }

    /// The entries around `changed`, and all that name them, directly or through others.
    pub fn touched_by<'a>(&self, changed: impl IntoIterator<Item = &'a Place>) -> Touched {
        let mut unvisited = Vec::from_iter(changed.into_iter().map(entry_around));
        let mut touched = HashSet::default();
        while let Some(entry) = unvisited.pop() {
            match entry.keys() {
                [Key::Name(section), rest @ ..] if NAMED_SECTIONS.contains(&&**section) => {
                    if touched.insert(entry.clone())
                        && let [Key::Name(id)] = rest
                    {
                        unvisited.extend(self.0.get(id).into_iter().flatten().cloned());
                    }
                }
                _ => return Touched::Everything,
            }
        }
        Touched::Entries(touched)
    }
}

/// The progression counts as one entry.
fn entry_around(place: &Place) -> Place {
    let is_whole = place.keys().first().is_some_and(|it| *it == "progression".into());
    place.keys().iter().take(if is_whole { 1 } else { 2 }).cloned().collect()
}

pub(super) enum Touched {
    Everything,
    Entries(HashSet<Place>),
}

impl Touched {
    pub fn has(&self, entry: &Place) -> bool {
        match self {
            Self::Everything => true,
            Self::Entries(entries) => entries.contains(entry),
        }
    }
}
