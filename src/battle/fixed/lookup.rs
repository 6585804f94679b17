//! What the names in a fixed formula stand for.

use foldhash::HashMap;

use super::reference::Axis;
use super::{Lineage, Values};
use crate::formula::{self, Error, Expr, Names, Number, Span, Word, unknown};
use crate::project::model::{Formula, Move};
use crate::project::{Id, Place, Problem};

/// Which of an actor's figures a bare name reads, where it has both.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Figures {
    Stats,
    Reference,
}

pub(super) struct Lookup<'a> {
    pub values: &'a Values,
    pub given: &'a [(&'a str, Number)],
    pub actor: Option<(Lineage<'a>, Figures)>,
    /// The actors that `user.` and `target.` read, in the reference model.
    pub roles: &'a [(&'a str, &'a Lineage<'a>)],
    described_move: Option<&'a Move>,
    can_name_actors: bool,
    pub known: HashMap<Place, Number>,
    /// The problem behind the error that is on its way out, if it lies in another formula.
    cause: Option<Problem>,
}

impl<'a> Lookup<'a> {
    pub fn new(values: &'a Values, given: &'a [(&'a str, Number)]) -> Self {
        Self {
            values,
            given,
            actor: None,
            roles: &[],
            described_move: None,
            can_name_actors: false,
            known: HashMap::default(),
            cause: None,
        }
    }

    pub fn describing(&mut self, section: &str, id: &Id) -> Result<(), Problem> {
        let model = self.values.model();
        match section {
            "actors" => self.actor = Some((Lineage::of(model, id)?, Figures::Stats)),
            "moves" => self.described_move = model.moves.get(id),
            _ => {}
        }
        Ok(())
    }

    pub fn let_name_actors(&mut self) {
        self.can_name_actors = true;
    }

    pub fn formula(&mut self, formula: &Formula) -> Result<Number, Problem> {
        match formula.text.parse::<i64>() {
            Ok(whole) => Ok(whole.into()),
            Err(_) => self.parsed(&*self.values.parse(formula)?, &formula.place),
        }
    }

    pub fn parsed(&mut self, expr: &Expr, place: &Place) -> Result<Number, Problem> {
        formula::evaluate(expr, self)
            .map_err(|error| self.cause.take().unwrap_or_else(|| Problem::in_formula(place, error)))
    }

    /// Evaluates a formula that stands within a longer text.
    pub fn part(&mut self, text: &str, span: Span, place: &Place) -> Result<Number, Problem> {
        let formula = Formula { text: text[span.clone()].into(), place: place.clone() };
        self.formula(&formula).map_err(|mut problem| {
            if problem.place == *place {
                problem.span = problem.span.map(|at| at.start + span.start..at.end + span.start);
            }
            problem
        })
    }

    fn passing_on(
        &mut self,
        word: &Word,
        result: Result<Number, Problem>,
    ) -> Result<Number, Error> {
        result.map_err(|cause| {
            self.cause = Some(cause);
            Error::new(&word.span, "")
        })
    }

    fn move_field(&mut self, name: &Word) -> Option<Result<Number, Error>> {
        let described = self.described_move?;
        let formula = match name.text.as_str() {
            "damage" => described.damage.as_ref()?,
            "hits" => &described.hits,
            "cooldown" => &described.cooldown,
            _ => return None,
        };
        // The move itself may be fine, so the blame stays with the description.
        let message =
            format!("`{}` isn't a fixed number, so a description can't show it", name.text);
        Some(self.values.evaluate(formula, &[]).map_err(|_| Error::new(&name.span, message)))
    }

    fn member(&mut self, owner: &Word, name: &Word) -> Result<Number, Error> {
        let model = self.values.model();
        let role = self.roles.iter().find(|(role, _)| *role == owner.text);
        if owner.text == "user" {
            self.values.note_read(Axis::Unit);
        }
        let (lineage, figures) = match role {
            Some((_, lineage)) => ((*lineage).clone(), Figures::Reference),
            None if owner.text == "user" && self.actor.is_some() => return self.value(None, name),
            None if self.can_name_actors => {
                let lineage = Lineage::of(model, &owner.text);
                (
                    lineage.map_err(|problem| Error::new(&owner.span, problem.message))?,
                    Figures::Stats,
                )
            }
            None => {
                let message =
                    format!("`{}.` can be read only in a battle, not in a fixed value", owner.text);
                return Err(Error::new(&owner.span, message));
            }
        };
        let mut inner = Lookup::new(self.values, self.given);
        inner.actor = Some((lineage, figures));
        match inner.figure(&name.text) {
            Some(result) => self.passing_on(name, result),
            None => {
                Err(Error::new(&name.span, unknown("figure", &name.text, inner.figure_names())))
            }
        }
    }
}

impl Names for Lookup<'_> {
    fn value(&mut self, owner: Option<&Word>, name: &Word) -> Result<Number, Error> {
        if let Some(owner) = owner {
            return self.member(owner, name);
        }
        if let Some((_, value)) = self.given.iter().find(|(given, _)| *given == name.text) {
            self.values.note_read(if name.text == "merge" { Axis::Merge } else { Axis::Level });
            return Ok(value.clone());
        }
        if let Some(result) = self.move_field(name) {
            return result;
        }
        if let Some(result) = self.figure(&name.text) {
            return self.passing_on(name, result);
        }
        let constants = &self.values.model().constants;
        if constants.contains_key(name.text.as_str()) {
            return self.passing_on(name, self.values.constant(&name.text));
        }
        let known = (self.given.iter().map(|(given, _)| *given))
            .chain(constants.keys().map(|id| &**id))
            .chain(self.figure_names());
        let what = if self.actor.is_some() { "name" } else { "constant" };
        Err(Error::new(&name.span, unknown(what, &name.text, known)))
    }

    fn curve(&mut self, curve: &Word, level: &Number) -> Result<Number, Error> {
        let curves = &self.values.model().curves;
        if let Err(problem) = curves.find("curve", &curve.text, &curves.place) {
            return Err(Error::new(&curve.span, problem.message));
        }
        match self.values.curve(&curve.text) {
            Ok(values) => {
                values.read(&curve.text, level).map_err(|why| Error::new(&curve.span, why))
            }
            Err(cause) => self.passing_on(curve, Err(cause)),
        }
    }
}
