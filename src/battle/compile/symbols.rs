//! The one namespace of the names that stand for numbers in formulas.

use foldhash::HashSet;
use foldhash::fast::RandomState;
use indexmap::IndexMap;

use crate::formula::unknown;
use crate::project::model::{self, Formula, Model};
pub(super) use crate::project::words::{BUILT_IN_STATS, CLOCKS, FACTS, ROLES};
use crate::project::{Place, Problem};

#[derive(Clone, Copy)]
pub(super) enum Symbol<'m> {
    Constant,
    Stat,
    Pool,
    Derived(&'m Formula),
    Status(&'m model::Status),
    /// A tag, an item or a set bonus.
    Mark(&'m model::Status),
}

pub(super) struct Symbols<'m> {
    pub names: IndexMap<&'m str, (Symbol<'m>, Place), RandomState>,
    /// The stats that any status, tag, item or set bonus modifies.
    pub modified: HashSet<&'m str>,
    pub problems: Vec<Problem>,
}

impl<'m> Symbols<'m> {
    pub fn of(model: &'m Model) -> Self {
        let mut symbols =
            Self { names: IndexMap::default(), modified: HashSet::default(), problems: Vec::new() };
        for name in BUILT_IN_STATS {
            symbols.declare(name, Symbol::Stat, &Place::root());
        }
        let sides = || model.encounters.values().flat_map(|e| [&e.party, &e.enemies]);
        for (id, start) in sides().flat_map(|side| side.pools.iter()) {
            symbols.declare(id, Symbol::Pool, &start.place);
        }
        for (id, rule) in model.stats.iter() {
            if !symbols.names.contains_key(&**id) {
                symbols.declare(id, Symbol::Stat, &rule.place);
            }
        }
        for actor in model.actors.values() {
            actor
                .stats
                .iter()
                .for_each(|(id, start)| symbols.declare(id, Symbol::Stat, &start.place));
            actor
                .counters
                .iter()
                .for_each(|name| symbols.declare(&name.id, Symbol::Stat, &name.place));
        }
        for (id, constant) in model.constants.iter() {
            symbols.declare(id, Symbol::Constant, &constant.place);
        }
        for (id, formula) in model.derived.iter() {
            symbols.declare(id, Symbol::Derived(formula), &formula.place);
        }
        let timed = model.statuses.iter().map(|(id, status)| (id, Symbol::Status(status), status));
        let marks = (model.tags.iter().chain(model.items.iter()))
            .chain(model.sets.iter().map(|(id, set)| (id, &set.bonus)))
            .map(|(id, status)| (id, Symbol::Mark(status), status));
        for (id, symbol, status) in timed.chain(marks) {
            symbols.declare(id, symbol, &status.place);
            symbols
                .modified
                .extend(status.add.keys().chain(status.multiply.keys()).map(|id| &**id));
        }
        for (id, actor) in model.actors.iter() {
            if ROLES.contains(&&**id) || &**id == "move" {
                symbols.refuse_reserved(id, &actor.place);
            }
        }
        symbols
    }

    pub fn get(&self, name: &str) -> Option<Symbol<'m>> {
        self.names.get(name).map(|(symbol, _)| *symbol)
    }

    /// The message for a name that isn't a stat, a counter or a pool.
    pub fn not_a_stat(&self, name: &str) -> String {
        if let Some((_, place)) = self.names.get(name) {
            return format!("`{name}` is {place}, and not a stat, a counter or a pool");
        }
        let stats =
            self.names.iter().filter(|(_, (s, _))| matches!(s, Symbol::Stat | Symbol::Pool));
        unknown("stat", name, stats.map(|(name, _)| *name))
    }

    fn refuse_reserved(&mut self, name: &str, place: &Place) {
        let message = format!("`{name}` already has a meaning in formulas; choose another id");
        self.problems.push(Problem::error(place, message));
    }

    fn declare(&mut self, name: &'m str, symbol: Symbol<'m>, place: &Place) {
        if name.is_empty() {
            self.problems.push(Problem::error(place, "a name is needed here"));
        } else if [&FACTS[..], &CLOCKS, &ROLES].iter().any(|words| words.contains(&name)) {
            self.refuse_reserved(name, place);
        } else {
            match (self.names.get(name), symbol) {
                (None, _) => drop(self.names.insert(name, (symbol, place.clone()))),
                (Some((Symbol::Stat, _)), Symbol::Stat)
                | (Some((Symbol::Pool, _)), Symbol::Pool) => {}
                (Some(_), _) if BUILT_IN_STATS.contains(&name) => self.refuse_reserved(name, place),
                (Some((_, first)), _) => {
                    let message =
                        format!("formulas couldn't tell this `{name}` from {first}; rename one");
                    self.problems.push(Problem::error(place, message));
                }
            }
        }
    }
}
