//! The entries in which a change of values can cause a problem.

use foldhash::{HashMap, HashSet};

use crate::project::resolve::Resolver;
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

/// Which entries name which ids, whatever their kind.
#[derive(Default)]
pub(super) struct Users {
    /// By id, the entries that name it.
    users: HashMap<Id, Vec<Place>>,
    /// By entry, the ids that it names. Those of the rules that hold for all are under the root.
    named: HashMap<Place, Vec<Id>>,
    /// By id, the entries that have it, and the first that declares it as a stat or a value.
    homes: HashMap<Id, Vec<Place>>,
}

impl Users {
    pub fn of(project: &Project) -> Self {
        let (mut all, model) = (Self::default(), project.model());
        for link in project.links() {
            let entry = entry_around(&link.at.place);
            // A variant doesn't depend on the value that it replaces.
            if !(link.is_key && entry.is_within(&model.variants.place)) {
                all.users.entry(link.id.clone()).or_default().push(entry.clone());
            }
            if link.is_key && link.at.place == entry {
                all.homes.entry(link.id.clone()).or_default().push(entry.clone());
            }
            let holder = if is_named(&entry) { entry } else { Place::root() };
            all.named.entry(holder).or_default().push(link.id);
        }
        let resolver = Resolver::new(project);
        let stats = resolver.symbols().names.iter().map(|(id, symbol)| (id, &symbol.place));
        let values = model.moves.values().flat_map(|it| it.values.iter());
        let figures = model.actors.values().flat_map(|it| it.reference.iter());
        let mut seen = HashSet::default();
        let others = values.chain(figures).map(|(id, it)| (id, &it.place));
        for (id, place) in stats.chain(others.filter(|(id, _)| seen.insert(*id))) {
            all.homes.entry(id.clone()).or_default().push(entry_around(place));
        }
        all
    }

    /// The part of `project` that is enough to apply `variant` and check what is `touched`, so that
    /// many variants needn't each cost as much as the whole.
    pub fn part(&self, project: &Project, variant: &Place, touched: &Touched) -> Option<Project> {
        let Touched::Entries(touched) = touched else { return None };
        let model = project.model();
        // These are checked together with entries that they don't name.
        let conditions = [&model.statuses.place, &model.tags.place, &model.items.place];
        let needs_all =
            |it: &Place| !is_named(it) || conditions.iter().any(|all| it.is_within(all));
        if touched.len() > self.named.len() / 2 || touched.iter().any(needs_all) {
            return None;
        }
        let (root, mut kept) = (Place::root(), HashSet::default());
        let mut unvisited = Vec::from_iter(touched.iter().chain([variant, &root]));
        while let Some(entry) = unvisited.pop() {
            if kept.insert(entry) {
                let named = self.named.get(entry).into_iter().flatten();
                unvisited.extend(named.filter_map(|id| self.homes.get(id)).flatten());
            }
        }
        Some(project.part(&NAMED_SECTIONS, kept))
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
                        unvisited.extend(self.users.get(id).into_iter().flatten().cloned());
                    }
                }
                _ => return Touched::Everything,
            }
        }
        Touched::Entries(touched)
    }
}

/// Whether it is an entry with an id, in one of the [`NAMED_SECTIONS`].
fn is_named(entry: &Place) -> bool {
    matches!(entry.keys(), [Key::Name(section), _] if NAMED_SECTIONS.contains(&&**section))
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
