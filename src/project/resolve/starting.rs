//! The stats that an actor enters a battle with, as formulas in the order in which they are worked out.

use foldhash::fast::RandomState;
use indexmap::IndexMap;

use super::{Lineage, Reference, Resolver, Trait, Who, refuse_cycle};
use crate::formula::{Binary, Term};
use crate::project::model::{Formula, Map, kind};
use crate::project::{Id, Place, Problem};

/// Where an actor's `level` or `merge` comes from.
#[derive(Clone, Copy, Default)]
pub struct Rank {
    /// Its value whatever the actor's own stats say, as from a slot.
    pub forced: Option<i64>,
    /// Its value if they say nothing.
    pub usual: Option<i64>,
}

#[derive(Default)]
pub struct Starting {
    /// Each stat with its place and its term, which reads only those before it.
    pub stats: IndexMap<Id, (Place, Term<Reference>), RandomState>,
    /// The stats that the actor or its slot gives, as written.
    pub given: IndexMap<Id, Formula, RandomState>,
    /// Whether it starts at its `max_hp`, whatever its `hp` comes to.
    pub is_full: bool,
    pub problems: Vec<Problem>,
}

impl Resolver {
    /// Each of these is rounded to its stat's decimals before the next reads it. `other` values
    /// come from a slot or a summons.
    pub fn starting(
        &self,
        lineage: &Lineage,
        other: Option<&Map<kind::Stat, Formula>>,
        level: Rank,
        merge: Rank,
    ) -> Starting {
        let own = lineage.own().1;
        let written =
            lineage.inherited(|actor| &actor.stats).chain(other.into_iter().flat_map(Map::iter));
        let given: IndexMap<_, _, _> = written.map(|(id, it)| (id.clone(), it.clone())).collect();
        let mut formulas = given.clone();
        let mut imply = |name: &str, text: &str| {
            let formula =
                Formula { text: text.into(), place: own.place.child("stats").child(name) };
            formulas.insert(name.into(), formula);
        };
        for (name, Rank { forced, usual }) in [("level", level), ("merge", merge)] {
            let value = forced.or(usual.filter(|_| !given.contains_key(name)));
            value.inspect(|value| imply(name, &value.to_string()));
        }
        let mut starting = Starting { is_full: true, ..Starting::default() };
        match (given.contains_key("hp"), given.contains_key("max_hp")) {
            (true, true) => starting.is_full = false,
            (true, false) => imply("max_hp", "hp"),
            (false, true) => imply("hp", "max_hp"),
            (false, false) => {
                if !lineage.is_untargetable() && !own.template {
                    starting
                        .problems
                        .push(Problem::error(&own.place.child("stats"), "an actor needs `hp`"));
                }
                ["hp", "max_hp"].into_iter().for_each(|name| imply(name, "1"));
            }
        }
        let factors = lineage.inherited(|actor| &actor.per_merge).collect();
        let mut order =
            Order { resolver: self, formulas: &formulas, factors, chain: Vec::new(), starting };
        for name in [&Id::from("merge")].into_iter().chain(formulas.keys()) {
            order.add(name);
        }
        Starting { given, ..order.starting }
    }
}

struct Order<'a> {
    resolver: &'a Resolver,
    formulas: &'a IndexMap<Id, Formula, RandomState>,
    factors: IndexMap<&'a Id, &'a Formula, RandomState>,
    chain: Vec<Place>,
    starting: Starting,
}

impl Order<'_> {
    /// Adds one stat, after those that it reads.
    fn add(&mut self, name: &Id) {
        let is_new = !self.starting.stats.contains_key(name);
        let Some(formula) = self.formulas.get(name).filter(|_| is_new) else { return };
        if let Err(problem) = refuse_cycle(&self.chain, &formula.place) {
            return self.starting.problems.push(problem);
        }
        let mut term = self.term(formula);
        self.chain.push(formula.place.clone());
        for (reference, _) in term.readings() {
            if let Reference::Of(Who::User, Trait::Stat(read)) = reference {
                self.add(read);
            }
        }
        self.chain.pop();
        if let Some(factor) = self.factors.get(name).copied() {
            let merge =
                Term::read(Reference::Of(Who::User, Trait::Stat("merge".into())), Vec::new());
            let steps = merge.with(Binary::Subtract, Term::number(1));
            term = term.with(Binary::Multiply, self.term(factor).with(Binary::Power, steps));
        }
        self.starting.stats.insert(name.clone(), (formula.place.clone(), term));
    }

    /// One with a problem becomes 1, which can set off no further problem.
    fn term(&mut self, formula: &Formula) -> Term<Reference> {
        if let Ok(whole) = formula.text.parse::<i64>() {
            return Term::number(whole);
        }
        // Nearly every actor implies one of these, and nothing can hide them.
        if let name @ ("hp" | "max_hp") = &*formula.text {
            let stat = Reference::Of(Who::User, Trait::Stat(name.into()));
            return Term { span: 0..name.len(), ..Term::read(stat, Vec::new()) };
        }
        let resolved = self.resolver.formula(formula);
        match resolved.and_then(|it| it.problem(&formula.place).map_or(Ok(it), Err)) {
            Ok(resolved) => resolved.term.clone(),
            Err(problem) => {
                self.starting.problems.push(problem);
                Term::number(1)
            }
        }
    }
}
