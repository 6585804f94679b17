//! The one namespace of the names that stand for numbers in formulas.

use foldhash::HashSet;
use foldhash::fast::RandomState;
use indexmap::IndexMap;

use super::Meaning;
use super::words::{self, BUILT_IN_STATS, ROLES};
use crate::formula::unknown;
use crate::project::model::{Model, Status};
use crate::project::{Id, Kind, Place, Problem};

#[derive(Clone, Debug)]
pub struct Symbol {
    pub kind: Kind,
    /// Whether it is a stat that a side shares.
    pub is_pool: bool,
    /// Where it is first declared.
    pub place: Place,
}

#[derive(Debug, Default)]
pub struct Symbols {
    pub names: IndexMap<Id, Symbol, RandomState>,
    /// The stats that any status, tag, item or set bonus modifies.
    pub modified: HashSet<Id>,
    /// The ids of all actors' reference figures.
    pub figures: HashSet<Id>,
    /// The names that are reserved or declared twice.
    pub problems: Vec<Problem>,
}

impl Symbols {
    pub(super) fn of(model: &Model) -> Self {
        let mut symbols = Self::default();
        let stat =
            |place: &Place| Symbol { kind: Kind::Stat, is_pool: false, place: place.clone() };
        symbols.names.extend(BUILT_IN_STATS.map(|name| (name.into(), stat(&Place::root()))));
        let sides = model.encounters.values().flat_map(|it| [&it.party, &it.enemies]);
        for (id, start) in sides.flat_map(|side| side.pools.iter()) {
            symbols.declare(id, Symbol { is_pool: true, ..stat(&start.place) });
        }
        for (id, rule) in model.stats.iter() {
            if !symbols.names.contains_key(id) {
                symbols.declare(id, stat(&rule.place));
            }
        }
        for actor in model.actors.values() {
            let given = actor.stats.iter().map(|(id, start)| (id, &start.place));
            let counters = actor.counters.iter().map(|name| (&name.id, &name.place));
            given.chain(counters).for_each(|(id, place)| symbols.declare(id, stat(place)));
            symbols.figures.extend(actor.reference.keys().cloned());
        }
        let constants = model.constants.iter().map(|(id, it)| (id, Kind::Constant, &it.place));
        let derived = model.derived.iter().map(|(id, it)| (id, Kind::Derived, &it.place));
        let statuses = statuses(model).map(|(id, kind, it)| (id, kind, &it.place));
        for (id, kind, place) in constants.chain(derived).chain(statuses) {
            symbols.declare(id, Symbol { kind, ..stat(place) });
        }
        for (.., status) in self::statuses(model) {
            symbols.modified.extend(status.add.keys().chain(status.multiply.keys()).cloned());
        }
        for (id, actor) in model.actors.iter() {
            if ROLES.contains(&&**id) || &**id == "move" {
                symbols.refuse_reserved(id, &actor.place);
            }
        }
        symbols
    }

    pub fn kind(&self, name: &str) -> Option<Kind> {
        self.names.get(name).map(|symbol| symbol.kind)
    }

    /// What `name` is where nothing hides it.
    pub fn meaning(&self, name: &str) -> Meaning {
        match self.kind(name) {
            Some(kind) => Meaning::Entry(kind),
            None if words::is_built_in(name) => Meaning::Fixed,
            None => Meaning::Unknown,
        }
    }

    /// The message for a name that isn't a stat, a counter or a pool.
    pub fn not_a_stat(&self, name: &str) -> String {
        if let Some(Symbol { place, .. }) = self.names.get(name) {
            return format!("`{name}` is {place}, and not a stat, a counter or a pool");
        }
        let stats = self.names.iter().filter(|(_, symbol)| symbol.kind == Kind::Stat);
        unknown("stat", name, stats.map(|(name, _)| &**name))
    }

    fn refuse_reserved(&mut self, name: &str, place: &Place) {
        let message = format!("`{name}` already has a meaning in formulas; choose another id");
        self.problems.push(Problem::error(place, message));
    }

    fn declare(&mut self, name: &Id, symbol: Symbol) {
        let is_again = |first: &Symbol| {
            (first.kind, symbol.kind, first.is_pool) == (Kind::Stat, Kind::Stat, symbol.is_pool)
        };
        let message = match self.names.get(name) {
            Some(first) if is_again(first) => return,
            _ if name.is_empty() => "a name is needed here".to_owned(),
            _ if words::is_built_in(name) => return self.refuse_reserved(name, &symbol.place),
            Some(Symbol { place, .. }) => {
                format!("formulas couldn't tell this `{name}` from {place}; rename one")
            }
            None => return drop(self.names.insert(name.clone(), symbol)),
        };
        self.problems.push(Problem::error(&symbol.place, message));
    }
}

/// Every status, tag, item and set bonus.
fn statuses(model: &Model) -> impl Iterator<Item = (&Id, Kind, &Status)> {
    (model.statuses.iter().map(|(id, it)| (id, Kind::Status, it)))
        .chain(model.tags.iter().map(|(id, it)| (id, Kind::Tag, it)))
        .chain(model.items.iter().map(|(id, it)| (id, Kind::Item, it)))
        .chain(model.sets.iter().map(|(id, it)| (id, Kind::Set, &it.bonus)))
}
