//! The values that are fixed before any battle: constants, curves, starting stats, descriptions.

mod actor;
mod curve;
mod levels;
mod lineage;
mod lookup;
mod reference;

use std::cell::{Cell, RefCell};
use std::sync::Arc;

pub use curve::CurveValues;
use foldhash::HashMap;
pub use lineage::Lineage;
pub(super) use lineage::ancestry;
use lookup::Lookup;
pub(crate) use reference::ReferenceFigure;

use super::limits::MAX_CHAIN;
use crate::formula::{self, Expr, Number, Piece, Round};
use crate::project::model::{Description, Formula, Model, Rounding};
use crate::project::{Id, Key, Place, Problem, Project};

/// Works out a project's fixed values exactly, each one once and only when asked.
///
/// A value that depends on a broken one gives that one's problem, so that a cause is listed once.
#[derive(Debug)]
pub struct Values {
    project: Project,
    overrides: HashMap<Id, Formula>,
    constants: RefCell<HashMap<Id, Result<Number, Problem>>>,
    curves: RefCell<HashMap<Id, Result<Arc<CurveValues>, Problem>>>,
    /// By their text. Templates have the same few read again for every actor.
    formulas: RefCell<HashMap<Arc<str>, Arc<Expr>>>,
    /// The definitions that are being worked out, the outermost first.
    chain: RefCell<Vec<Place>>,
    /// By [`reference::Axis`], whether it has been read since this was last cleared.
    axes_read: Cell<[bool; 3]>,
}

impl Values {
    /// The values of `project`.
    pub fn new(project: &Project) -> Self {
        Self::with_overrides(project, [])
    }

    /// The values of `project`, with the constants of one encounter.
    pub(crate) fn in_encounter(project: &Project, id: &str) -> Result<Self, Problem> {
        let all = &project.model().encounters;
        let lineage = ancestry(all, "encounter", (id, &all.place), |e| e.like.as_ref())?;
        let overrides = lineage.into_iter().flat_map(|(_, encounter)| encounter.constants.iter());
        Ok(Self::with_overrides(project, overrides))
    }

    /// The values of `project` with other formulas for some constants. A later one wins.
    pub(crate) fn with_overrides<'a>(
        project: &Project,
        overrides: impl IntoIterator<Item = (&'a Id, &'a Formula)>,
    ) -> Self {
        Self {
            project: project.clone(),
            overrides: overrides.into_iter().map(|(id, to)| (id.clone(), to.clone())).collect(),
            constants: RefCell::default(),
            curves: RefCell::default(),
            formulas: RefCell::default(),
            chain: RefCell::default(),
            axes_read: Cell::default(),
        }
    }

    fn model(&self) -> &Model {
        self.project.model()
    }

    pub(super) fn parse(&self, formula: &Formula) -> Result<Arc<Expr>, Problem> {
        if let Some(known) = self.formulas.borrow().get(&formula.text) {
            return Ok(known.clone());
        }
        let parsed = formula::parse(&formula.text).map(Arc::new);
        let parsed = parsed.map_err(|error| Problem::in_formula(&formula.place, error))?;
        self.formulas.borrow_mut().insert(formula.text.clone(), parsed.clone());
        Ok(parsed)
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
        let mut lookup = Lookup::new(self, &[]);
        if let [Key::Name(section), Key::Name(id), _] = place.keys() {
            lookup.describing(section, id)?;
        }
        lookup.let_name_actors();
        let mut filled = String::new();
        for piece in formula::pieces(text).map_err(|error| Problem::in_formula(place, error))? {
            match piece {
                Piece::Words(words) => filled.push_str(words),
                Piece::Formula(span) => {
                    let value = lookup.part(text, span, place)?;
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

/// Refuses to go from the definitions of `chain` into the one at `next`, if that closes a cycle or
/// makes the chain too long.
pub(super) fn refuse_cycle(chain: &[Place], next: &Place) -> Result<(), Problem> {
    if let Some(start) = chain.iter().position(|place| place == next) {
        let cycle: Vec<String> =
            chain[start..].iter().chain([next]).map(Place::to_string).collect();
        let message = format!("this depends on itself, in a cycle: {}", cycle.join(" → "));
        return Err(Problem::error(next, message));
    }
    if chain.len() >= MAX_CHAIN {
        let message =
            format!("definitions can depend on each other in a chain of {MAX_CHAIN} at most");
        return Err(Problem::error(next, message));
    }
    Ok(())
}
