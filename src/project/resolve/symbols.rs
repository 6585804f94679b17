//! The one namespace of the names that stand for numbers in formulas.

use foldhash::fast::RandomState;
use foldhash::{HashMap, HashSet};
use indexmap::{IndexMap, IndexSet};

use super::words::{self, BUILT_IN_STATS, FACTS, ROLES, YIELDING_FACTS};
use super::{Fact, Meaning};
use crate::formula::unknown;
use crate::project::model::{Model, Status, stat_for};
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
    /// Each name of a kind, with that kind and its number in it.
    pub members: HashMap<Id, (Id, i64)>,
    /// The values that moves have.
    pub move_values: IndexSet<Id, RandomState>,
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
            if let Some(kind) = &rule.for_each {
                let each = model.members(&kind.id).map(|member| stat_for(id, member));
                each.for_each(|id| symbols.declare(&id, stat(&rule.place)));
            } else if !symbols.names.contains_key(id) {
                symbols.declare(id, stat(&rule.place));
            }
        }
        for actor in model.actors.values() {
            let given = actor.stats.iter().map(|(id, start)| (id, &start.place));
            let counters = actor.counters.iter().map(|name| (&name.id, &name.place));
            for (id, place) in given.chain(counters) {
                let is_for_each = model.stat_rule(id).is_some_and(|rule| rule.for_each.is_some());
                if !is_for_each {
                    symbols.declare(id, stat(place));
                } else if !symbols.names.contains_key(id) {
                    symbols.problems.push(Problem::error(place, symbols.not_a_stat(id)));
                }
            }
            symbols.figures.extend(actor.reference.keys().cloned());
        }
        let constants = model.constants.iter().map(|(id, it)| (id, Kind::Constant, &it.place));
        let derived = model.derived.iter().map(|(id, it)| (id, Kind::Derived, &it.place));
        let statuses = statuses(model).map(|(id, kind, it)| (id, kind, &it.place));
        for (id, kind, place) in constants.chain(derived).chain(statuses) {
            symbols.declare(id, Symbol { kind, ..stat(place) });
        }
        symbols.declare_members(model);
        symbols.declare_move_values(model);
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

    fn declare_members(&mut self, model: &Model) {
        for (kind, family) in model.kinds.iter() {
            for (number, name) in (1..).zip(&family.members) {
                let place = name.place.clone();
                self.declare(&name.id, Symbol { kind: Kind::Member, is_pool: false, place });
                self.members.entry(name.id.clone()).or_insert((kind.clone(), number));
            }
        }
    }

    fn declare_move_values(&mut self, model: &Model) {
        let given = model.moves.values().flat_map(|it| it.values.iter());
        let ruled = model.move_values.iter().map(|(id, rule)| (id, &rule.place));
        for (id, place) in ruled.chain(given.map(|(id, value)| (id, &value.place))) {
            let other = model.moves.get(id).map(|it| &it.place);
            if self.move_values.insert(id.clone())
                && let Some(other) = other.or(model.tags.get(id).map(|it| &it.place))
            {
                let message = format!("`move.{id}` couldn't tell this from {other}; rename one");
                self.problems.push(Problem::error(place, message));
            }
        }
    }

    /// What any actor can be asked by this name, if the project doesn't declare it.
    pub fn fact(&self, name: &str) -> Option<Fact> {
        let yielding = || words::find(&YIELDING_FACTS, name).filter(|_| self.kind(name).is_none());
        words::find(&FACTS, name).or_else(yielding)
    }

    pub fn kind(&self, name: &str) -> Option<Kind> {
        self.names.get(name).map(|symbol| symbol.kind)
    }

    /// Whether declaring `name` would be an error, or would hide what formulas mean by it.
    pub fn is_taken(&self, name: &str) -> bool {
        self.meaning(name) != Meaning::Unknown
    }

    /// What `name` is where nothing hides it.
    pub fn meaning(&self, name: &str) -> Meaning {
        match self.kind(name) {
            Some(kind) => Meaning::Entry(kind),
            None if words::is_built_in(name) || self.fact(name).is_some() => Meaning::Fixed,
            None => Meaning::Unknown,
        }
    }

    /// The message for a name that isn't a stat, a counter or a pool.
    pub fn not_a_stat(&self, name: &str) -> String {
        if let Some(Symbol { place, .. }) = self.names.get(name) {
            return format!("`{name}` is {place}, and not a stat, a counter or a pool");
        }
        let is_one_of = |id: &&Id| id.strip_prefix(name).is_some_and(|rest| rest.starts_with('['));
        if let Some(first) = self.names.keys().find(is_one_of) {
            return format!("`{name}` is a stat for each of a kind; say which, as in `{first}`");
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
