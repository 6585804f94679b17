//! Gives the names in a fixed formula their values.

use foldhash::HashMap;
use indexmap::IndexMap;

use super::Values;
use super::reference::Axis;
use crate::formula::{ArithmeticError, Error, Number, Reader, Term, unknown};
use crate::project::model::Formula;
use crate::project::resolve::{Lineage, Reference, Trait, Who};
use crate::project::{Id, Place, Problem};

pub(super) type Stats = IndexMap<Id, Result<Number, Problem>>;

pub(super) struct Lookup<'a> {
    values: &'a Values,
    given: &'a [(&'a str, Number)],
    /// The formula that is being worked out.
    place: Place,
    /// Whose reference figures `user` and `target` read.
    pub roles: [Option<&'a Lineage<'a>>; 2],
    /// For a starting value, the user's stats so far.
    stats: Option<&'a Stats>,
    /// The constants and the levels of curves that have been read, in order.
    pub read: Vec<Number>,
    /// The first curve that has been read, and at which level.
    pub first_curve: Option<(Id, Number)>,
    /// Whether an actor's id stands for its starting stats, and not for one in a battle.
    pub is_describing: bool,
    /// The user's figures so far.
    figures: HashMap<Id, Number>,
}

impl<'a> Lookup<'a> {
    pub fn new(values: &'a Values, given: &'a [(&'a str, Number)]) -> Self {
        let (place, read, figures) = Default::default();
        Self {
            values,
            given,
            place,
            roles: [None; 2],
            stats: None,
            is_describing: false,
            read,
            first_curve: None,
            figures,
        }
    }

    pub fn with_stats(self, stats: &'a Stats) -> Self {
        Self { stats: Some(stats), ..self }
    }

    pub fn formula(&mut self, formula: &Formula) -> Result<Number, Problem> {
        match formula.text.parse::<i64>() {
            Ok(whole) => Ok(whole.into()),
            Err(_) => self.term(&self.values.resolver.formula(formula)?.term, &formula.place),
        }
    }

    pub fn term(&mut self, term: &Term<Reference>, place: &Place) -> Result<Number, Problem> {
        let outer = std::mem::replace(&mut self.place, place.clone());
        let value = term.evaluate(self);
        self.place = outer;
        value
    }

    fn problem(&self, term: &Term<Reference>, message: impl ToString) -> Problem {
        Problem::in_formula(&self.place, Error::new(&term.span, message))
    }

    fn given(&self, name: &str) -> Option<Number> {
        let (_, value) = self.given.iter().find(|(given, _)| *given == name)?;
        self.values.note_read(if name == "merge" { Axis::Merge } else { Axis::Level });
        Some(value.clone())
    }

    /// One of an actor's reference figures, if it has it.
    fn figure(&mut self, actor: &Lineage, id: &Id) -> Option<Result<Number, Problem>> {
        let formula = actor.nearest(|actor| actor.reference.get(id))?;
        let is_own = self.roles[1].is_none() && self.roles[0].is_some();
        if let Some(known) = self.figures.get(id).filter(|_| is_own) {
            return Some(Ok(known.clone()));
        }
        Some(self.values.defining(&formula.place, || {
            match is_own {
                true => self
                    .formula(formula)
                    .inspect(|it| _ = self.figures.insert(id.clone(), it.clone())),
                false => {
                    Lookup { roles: [Some(actor), None], ..Lookup::new(self.values, self.given) }
                        .formula(formula)
                }
            }
        }))
    }
}

impl Reader<Reference> for Lookup<'_> {
    type Error = Problem;

    fn read(&mut self, reference: &Reference, term: &Term<Reference>) -> Result<Number, Problem> {
        let (values, model) = (self.values, self.values.model());
        let not_fixed = "this can be read only in a battle, not in a fixed value";
        match reference {
            Reference::Constant(id) => values.constant(id).inspect(|it| self.read.push(it.clone())),
            Reference::Curve(id) => {
                let level = term.arguments[0].evaluate(self)?;
                let value =
                    values.curve(id)?.read(id, &level).map_err(|why| self.problem(term, why))?;
                self.read.push(value.clone());
                self.first_curve.get_or_insert_with(|| (id.clone(), level));
                Ok(value)
            }
            Reference::Chart(id) => {
                let mut key = |position: usize| -> Result<_, Problem> {
                    let key = term.arguments[position].evaluate(self)?;
                    Ok(key.round(values.rounding()).to_integer().unwrap_or(0))
                };
                let value = values.chart(id)?.cell(key(0)?, key(1)?).clone();
                self.read.push(value.clone());
                Ok(value)
            }
            Reference::Given(name) => self
                .given(name)
                .ok_or_else(|| self.problem(term, format!("`{name}` has no value here"))),
            Reference::Figure(Who::Actor(actor), id) => {
                let (lineage, first) = (Lineage::of(model, actor)?, super::level_and_merge(1, 1));
                let found = Lookup::new(values, &first).figure(&lineage, id);
                found.unwrap_or_else(|| Err(self.problem(term, not_fixed)))
            }
            Reference::Figure(who, id) => {
                let actor = self.roles[usize::from(*who == Who::Target)];
                if *who == Who::User && self.roles[1].is_some() {
                    values.note_read(Axis::Unit);
                }
                match actor.map(|actor| (actor, self.figure(actor, id))) {
                    Some((_, Some(value))) => value,
                    None | Some(_)
                        if self.roles[1].is_none() && model.constants.contains_key(id) =>
                    {
                        values.constant(id)
                    }
                    Some((actor, None)) => {
                        let known = actor.inherited(|it| &it.reference).map(|(id, _)| &**id);
                        self.given(id)
                            .ok_or_else(|| self.problem(term, unknown("figure", id, known)))
                    }
                    None => Err(self.problem(term, "this depends on whose figure it is")),
                }
            }
            Reference::MoveField(place) => {
                let text = values.project().text_at(place).unwrap_or_default().into();
                // The move itself may be fine, so the blame stays with the description.
                values.evaluate(&Formula { text, place: place.clone() }, &[]).map_err(|_| {
                    let field = place.keys().last().map(ToString::to_string).unwrap_or_default();
                    self.problem(
                        term,
                        format!("`{field}` isn't a fixed number, so a description can't show it"),
                    )
                })
            }
            Reference::Of(Who::Actor(actor), Trait::Stat(id)) if self.is_describing => {
                let stats = values.starting_stats(actor, None, None)?;
                stats.get(id).cloned().unwrap_or_else(|| values.default_of(id))
            }
            Reference::Of(Who::User, Trait::Stat(id)) => match self.stats {
                Some(stats) => stats.get(id).cloned().unwrap_or_else(|| values.default_of(id)),
                None => self.given(id).ok_or_else(|| self.problem(term, not_fixed)),
            },
            Reference::Error(span, why) => {
                Err(Problem::in_formula(&self.place, Error::new(span, why)))
            }
            Reference::Of(..)
            | Reference::Local(_)
            | Reference::Clock(_)
            | Reference::Is(..)
            | Reference::MoveIs(_)
            | Reference::MoveHas(_)
            | Reference::MoveValue(_)
            | Reference::Planned(_)
            | Reference::StatFor(..)
            | Reference::Roll(_)
            | Reference::Over(..)
            | Reference::History(..)
            | Reference::Window(..) => Err(self.problem(term, not_fixed)),
        }
    }

    fn fail(&mut self, error: ArithmeticError, term: &Term<Reference>) -> Problem {
        self.problem(term, error)
    }
}
