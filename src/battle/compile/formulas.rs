//! Compiles a formula for the use that it is put to: a cell, a condition, a weight or a local.

use std::sync::Arc;

use super::Compiler;
use super::bind::Binding;
use crate::battle::fast::{self, Amount, Int, MAX_SCALE, Value};
use crate::battle::rules::{
    Code, Condition, Local, Origin, Reading, Site, SiteId, Store, Wait, Watched, cell,
};
use crate::battle::time::{TICKS_PER_SECOND, Time};
use crate::formula::{ArithmeticError, Binary, Number, Term};
use crate::project::model::Formula;
use crate::project::resolve::{self, Reference, Resolved, Scope, Trait, Who};
use crate::project::{Id, Place, Problem};

const NEGATIVE: &str = "this can't be negative";

impl Compiler<'_> {
    /// The scope from which the routine, the shared brain or the table at `place` is reached.
    fn caller_of(&self, place: &Place) -> Option<Scope> {
        let is_shared_rule =
            place.is_within(&self.model.brains.place) || place.is_within(&self.model.tables.place);
        if place.is_within(&self.model.routines.place) {
            self.caller.clone()
        } else {
            (is_shared_rule && !self.has_found_target).then(Scope::user)
        }
    }

    pub(super) fn scope(&self, place: &Place) -> Scope {
        self.setting.values.resolver().scope(place, self.caller_of(place).as_ref())
    }

    fn resolved(&mut self, formula: &Formula) -> Option<Arc<Resolved>> {
        let resolver = self.setting.values.resolver();
        let resolved = match self.caller_of(&formula.place) {
            Some(_) => resolver.formula_in(formula, &self.scope(&formula.place)).map(Arc::new),
            None => resolver.formula(formula),
        };
        self.reported(resolved)
    }

    pub(super) fn reads_target(&mut self, formula: &Formula) -> bool {
        let resolved = self.resolved(formula);
        resolved.is_some_and(|it| it.term.readings().any(|(read, _)| read.is_about(&Who::Target)))
    }

    /// One with a problem becomes 1, which can set off no further problem.
    pub(super) fn bound(&mut self, term: &Term<Reference>, binding: Binding) -> Term<Reading> {
        let bound = self.bind(term, binding);
        self.reported(bound).unwrap_or(Term::number(1))
    }

    pub(super) fn term(&mut self, formula: &Formula) -> Term<Reading> {
        if let Ok(whole) = formula.text.parse::<i64>() {
            return Term::number(whole);
        }
        let Some(resolved) = self.resolved(formula) else { return Term::number(1) };
        self.bound(&resolved.term, Binding::at(&formula.place))
    }

    /// `term` for both executors. Folding it shows what is sure to go wrong.
    pub(super) fn code(&mut self, site: SiteId, term: Term<Reading>) -> Code<Value> {
        self.read_stats.extend(term.readings().filter_map(|(reading, _)| match reading {
            Reading::Stat(id) | Reading::Unmodified(id) => Some(*id),
            _ => None,
        }));
        let value =
            fast::fold(&self.rules, &term, self.is_unreachable).map_err(|(within, error)| {
                Problem::in_formula(&self.rules.sites[within.unwrap_or(site)].place, error)
            });
        Code {
            site,
            term: Arc::new(term),
            value: self.reported(value).unwrap_or(Value::Const(Number::ONE)),
        }
    }

    /// `term` times `scale`, which is its value in a cell.
    pub(super) fn scaled(&mut self, place: &Place, term: Term<Reading>, scale: i64) -> Code<Value> {
        let site = self.site(place);
        self.code(
            site,
            if scale == 1 { term } else { term.with(Binary::Multiply, Term::number(scale)) },
        )
    }

    pub(super) fn rounded(&mut self, code: Code<Value>) -> Code<Int> {
        let (place, rule) = (self.rules.sites[code.site].place.clone(), self.rules.rounding);
        code.map(|value| {
            let cell =
                value.into_whole(rule).map_err(|error| Problem::error(&place, error.to_string()));
            self.reported(cell).unwrap_or(Int::Const(1))
        })
    }

    /// A formula with a site that can show the values that it reads.
    fn explained(&mut self, formula: &Formula) -> Code<Value> {
        match self.resolved(formula) {
            Some(resolved) => self.explained_part(formula, &resolved.term),
            None => self.scaled(&formula.place, Term::number(1), 1),
        }
    }

    fn explained_part(&mut self, formula: &Formula, term: &Term<Reference>) -> Code<Value> {
        let binding = Binding::at(&formula.place);
        let (bound, mut watches) = (self.bound(term, binding), Vec::<Watched>::new());
        let mut unvisited = vec![term];
        while let Some(part) = unvisited.pop() {
            let name = formula.text[part.span.clone()].trim();
            match part.reading() {
                None | Some(Reference::Roll(_)) => unvisited.extend(part.arguments.iter().rev()),
                Some(Reference::Is(..)) => {}
                Some(_) if watches.iter().any(|known| &*known.name == name) => {}
                Some(_) if part.readings().any(|(it, _)| matches!(it, Reference::Roll(_))) => {}
                Some(reference) => {
                    if let Ok(term) = self.bind(part, binding) {
                        watches.push(Watched {
                            name: name.into(),
                            term,
                            origin: self.origin(reference, name),
                        });
                    }
                }
            }
        }
        let (place, text) = (formula.place.clone(), formula.text[term.span.clone()].into());
        let site = self.rules.sites.add(Site { place, text, watches });
        self.code(site, bound)
    }

    fn origin(&mut self, reference: &Reference, name: &str) -> Option<Origin> {
        let symbols = &self.setting.symbols.names;
        Some(Origin::Entry(match reference {
            Reference::Local(resolve::Local::Step(position)) => {
                self.model.hit.values().nth(*position)?.place.clone()
            }
            Reference::Curve(id) => self.model.curves.place.child(id),
            Reference::Chart(id) => self.model.charts.place.child(id),
            Reference::Constant(id) => self.model.constants.place.child(id),
            Reference::Of(who, Trait::Stat(id)) if !symbols.get(id)?.is_pool => {
                return Some(Origin::Stat(self.owner(who), self.declared_stat(id)));
            }
            Reference::Of(_, Trait::Stat(id) | Trait::Derived(id) | Trait::Status(id))
                if name != "tier" =>
            {
                symbols.get(id)?.place.clone()
            }
            _ => return None,
        }))
    }

    /// A value for a cell that holds it times `scale`.
    pub(super) fn cell_value(&mut self, formula: &Formula, scale: i64) -> Code<Int> {
        let term = self.term(formula);
        let code = self.scaled(&formula.place, term, scale);
        self.rounded(code)
    }

    /// A whole number whose working a replay shows.
    pub(super) fn explained_whole(&mut self, formula: &Formula) -> Code<Int> {
        let code = self.explained(formula);
        self.rounded(code)
    }

    /// As [`Compiler::cell_value`], for something that it makes no sense to have less than 0 of.
    pub(super) fn quantity(&mut self, formula: &Formula, scale: i64) -> Code<Int> {
        let code = self.cell_value(formula, scale);
        if matches!(code.value, Int::Const(..0)) && !self.is_unreachable {
            self.error(&formula.place, NEGATIVE);
        }
        code
    }

    /// Whole rounds, or exact seconds on a clock.
    pub(super) fn duration(&mut self, formula: &Formula) -> Wait {
        self.wait(formula, self.is_on_clock())
    }

    /// Exact seconds, which `rounding` has no part in, or else a whole count of rounds or actions.
    pub(super) fn wait(&mut self, formula: &Formula, is_seconds: bool) -> Wait {
        if !is_seconds {
            return Wait::Count(self.quantity(formula, 1));
        }
        let seconds = self.term(formula);
        let ticks = self.scaled(&formula.place, seconds, TICKS_PER_SECOND);
        match &ticks.value {
            Value::Const(ticks) if *ticks < Number::ZERO && !self.is_unreachable => {
                self.error(&formula.place, NEGATIVE)
            }
            Value::Const(ticks) if Time::of_ticks(ticks).is_none() => {
                self.error(&formula.place, ArithmeticError::TooLarge.to_string())
            }
            _ => {}
        }
        Wait::Ticks(ticks.map(Value::into_amount))
    }

    pub(super) fn exact(&mut self, formula: &Formula) -> Code<Amount> {
        let (place, text) = (formula.place.clone(), formula.text.trim().into());
        let (site, term) =
            (self.rules.sites.add(Site { place, text, watches: Vec::new() }), self.term(formula));
        self.code(site, term).map(Value::into_amount)
    }

    pub(super) fn weight(&mut self, formula: &Formula) -> Code<Amount> {
        let code = self.explained(formula);
        if let Value::Const(weight) = &code.value
            && *weight < Number::ZERO
        {
            self.error(
                &formula.place,
                format!("a weight can't be negative, and this one is {weight}"),
            );
        }
        code.map(Value::into_amount)
    }

    pub(super) fn condition(&mut self, formula: Option<&Formula>) -> Condition {
        let Some((formula, resolved)) = formula.and_then(|it| Some((it, self.resolved(it)?)))
        else {
            return Condition::default();
        };
        self.unless(false, |compiler| {
            let clause = |term| {
                let code = compiler.explained_part(formula, term).map(Value::into_truth);
                compiler.is_unreachable |= matches!(code.value, Int::Const(0));
                code
            };
            resolved.term.clauses().into_iter().map(clause).collect()
        })
    }

    /// Compiles what a constant condition may have ruled out, so that its arithmetic can't go wrong.
    pub(super) fn unless<T>(
        &mut self,
        is_ruled_out: bool,
        compile: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = self.is_unreachable;
        self.is_unreachable |= is_ruled_out;
        let compiled = compile(self);
        self.is_unreachable = outer;
        compiled
    }

    /// Keeps a formula's value in a new local.
    pub(super) fn store(&mut self, name: &Id, formula: &Formula) -> Store {
        let code = self.explained(formula).map(Value::into_amount);
        let scale = match code.value {
            Amount::Scaled(_, scale) if scale <= MAX_SCALE => Some(scale),
            _ => None,
        };
        Store { name: name.clone(), local: self.add_local(scale), code }
    }

    pub(super) fn add_local(&mut self, scale: Option<i64>) -> Local {
        let local = Local { offset: self.next_local, scale };
        self.next_local += if scale.is_some() { 1 } else { 2 };
        local
    }

    /// Keeps a formula's value as the `amount` of a hit or a heal.
    pub(super) fn store_amount(&mut self, name: &str, formula: &Formula) -> Store {
        let code = self.explained(formula);
        self.has_met_fraction |= !code.value.is_whole();
        Store {
            name: name.into(),
            local: self.rules.hit.local(cell::AMOUNT),
            code: code.map(Value::into_amount),
        }
    }
}
