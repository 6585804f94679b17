//! The values that are fixed before any battle: constants, curves, starting stats, descriptions.

mod chart;
mod curve;
mod levels;
mod lookup;
mod progression;
mod reference;
mod starting;

use std::cell::{Cell, RefCell};
use std::sync::Arc;

pub(crate) use chart::{ChartValues, common_scale};
pub use curve::CurveValues;
use foldhash::HashMap;
use lookup::Lookup;
pub use progression::Band;
pub(crate) use reference::ReferenceFigure;

use crate::formula::{self, Number, Piece, Round};
use crate::project::model::{Description, Formula, Model, Rounding};
use crate::project::resolve::{Resolver, Setup, refuse_cycle};
use crate::project::{Id, Place, Problem, Project};

/// Works out a project's fixed values exactly, each one once and only when asked.
///
/// A value that depends on a broken one gives that one's problem, so that a cause is listed once.
#[derive(Debug)]
pub struct Values {
    resolver: Arc<Resolver>,
    overrides: HashMap<Id, Formula>,
    constants: RefCell<HashMap<Id, Result<Number, Problem>>>,
    curves: RefCell<HashMap<Id, Result<Arc<CurveValues>, Problem>>>,
    charts: RefCell<HashMap<Id, Result<Arc<ChartValues>, Problem>>>,
    /// The definitions that are being worked out, the outermost first.
    chain: RefCell<Vec<Place>>,
    /// By [`reference::Axis`], whether it has been read since this was last cleared.
    axes_read: Cell<[bool; 3]>,
}

impl Values {
    /// The values of `project`.
    pub fn new(project: &Project) -> Self {
        Self::resolved_by(Arc::new(Resolver::new(project)), HashMap::default())
    }

    /// The values of `project`, with the constants of one encounter.
    pub(crate) fn in_encounter(project: &Project, id: &str) -> Result<Self, Problem> {
        Ok(Self::new(project).overriding(Setup::of(project.model(), id)?.constants()))
    }

    /// The project's values with other formulas for some constants. A later one wins.
    pub(crate) fn overriding<'a>(
        &self,
        with: impl IntoIterator<Item = (&'a Id, &'a Formula)>,
    ) -> Self {
        let overrides = with.into_iter().map(|(id, to)| (id.clone(), to.clone())).collect();
        Self::resolved_by(self.resolver.clone(), overrides)
    }

    fn resolved_by(resolver: Arc<Resolver>, overrides: HashMap<Id, Formula>) -> Self {
        let (constants, curves, charts, chain, axes_read) = Default::default();
        Self { resolver, overrides, constants, curves, charts, chain, axes_read }
    }

    pub(crate) fn resolver(&self) -> &Resolver {
        &self.resolver
    }

    pub(crate) fn project(&self) -> &Project {
        self.resolver.project()
    }

    fn model(&self) -> &Model {
        self.project().model()
    }

    /// A constant's value.
    pub fn constant(&self, id: &str) -> Result<Number, Problem> {
        let constants = &self.model().constants;
        let (id, constant) = constants.find("constant", id, &constants.place)?;
        if let Some(known) = self.constants.borrow().get(id) {
            return known.clone();
        }
        let formula = self.overrides.get(id).unwrap_or(&constant.value);
        let value = self.defining(&formula.place, || self.evaluate(formula, &[]));
        self.constants.borrow_mut().insert(id.clone(), value.clone());
        value
    }

    /// A curve's numbers.
    pub fn curve(&self, id: &str) -> Result<Arc<CurveValues>, Problem> {
        let curves = &self.model().curves;
        let (id, curve) = curves.find("curve", id, &curves.place)?;
        if let Some(known) = self.curves.borrow().get(id) {
            return known.clone();
        }
        let values = self.defining(&curve.place, || CurveValues::of(self, curve).map(Arc::new));
        self.curves.borrow_mut().insert(id.clone(), values.clone());
        values
    }

    /// The value of a formula of constants, curves and the `given` names.
    pub fn evaluate(&self, formula: &Formula, given: &[(&str, Number)]) -> Result<Number, Problem> {
        Lookup::new(self, given).formula(formula)
    }

    /// The value of what someone has typed for a stat: a number, or a name such as `fire`.
    pub(crate) fn typed(&self, text: &str) -> Result<Number, String> {
        let formula = Formula { text: text.into(), place: Place::root() };
        self.evaluate(&formula, &[]).map_err(|problem| problem.message)
    }

    /// Whether a rule holds, and the project's numbers that it has read. Those show what it depends
    /// on even while its verdict stays the same.
    pub(crate) fn test(&self, rule: &Formula, given: &[(&str, Number)]) -> (bool, Vec<Number>) {
        let mut lookup = Lookup::new(self, given);
        (lookup.formula(rule).is_ok_and(|value| !value.is_zero()), lookup.read)
    }

    /// Whether a formula reads the number of this name that comes with the question.
    pub(crate) fn reads(&self, formula: &Formula, given: &str) -> bool {
        self.resolver.formula(formula).is_ok_and(|resolved| resolved.term.reads_given(given))
    }

    /// As [`Values::evaluate`], for a whole number within a range.
    pub(crate) fn whole(
        &self,
        formula: &Formula,
        given: &[(&str, Number)],
        range: std::ops::RangeInclusive<i64>,
    ) -> Result<i64, Problem> {
        let value = self.evaluate(formula, given)?;
        value.to_integer().filter(|whole| range.contains(whole)).ok_or_else(|| {
            let (low, high) = (range.start(), range.end());
            let message = format!("this must be a whole number from {low} to {high}, not {value}");
            Problem::error(&formula.place, message)
        })
    }

    /// A description with its numbers filled in. An actor's can read that actor's stats and
    /// reference figures, a move's its `damage`, `hits` and `cooldown`, and any `actor.stat`.
    pub fn describe(&self, description: &Description) -> Result<String, Problem> {
        let (text, place) = (&*description.text, &description.place);
        let (mut lookup, scope) = (Lookup::new(self, &[]), self.resolver.scope(place, None));
        lookup.is_describing = true;
        let mut filled = String::new();
        for piece in formula::pieces(text).map_err(|error| Problem::in_formula(place, error))? {
            match piece {
                Piece::Words(words) => filled.push_str(words),
                Piece::Formula(span) => {
                    let part = Formula { text: text[span.clone()].into(), place: place.clone() };
                    let resolved = self.resolver.formula_in(&part, &scope);
                    let value =
                        resolved.and_then(|it| lookup.term(&it.term, place)).map_err(|it| {
                            let shift = if it.place == *place { span.start } else { 0 };
                            Problem {
                                span: it.span.map(|at| at.start + shift..at.end + shift),
                                ..it
                            }
                        })?;
                    filled.push_str(&value.to_decimal(value.decimal_places().unwrap_or(2)));
                }
            }
        }
        Ok(filled)
    }

    /// What happens to a fraction that reaches a stat.
    pub(crate) fn rounding(&self) -> Round {
        match self.model().rounding {
            Rounding::Down => Round::Down,
            Rounding::Up => Round::Up,
            Rounding::Nearest => Round::Nearest,
            Rounding::NearestEven => Round::NearestEven,
            Rounding::TowardZero => Round::TowardZero,
        }
    }

    fn defining<T>(
        &self,
        place: &Place,
        work: impl FnOnce() -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        refuse_cycle(&self.chain.borrow(), place)?;
        self.chain.borrow_mut().push(place.clone());
        let result = work();
        self.chain.borrow_mut().pop();
        result
    }
}

fn level_and_merge(level: u32, merge: u32) -> [(&'static str, Number); 3] {
    let level = Number::from(i64::from(level));
    [("level", level.clone()), ("arena", level), ("merge", i64::from(merge).into())]
}
