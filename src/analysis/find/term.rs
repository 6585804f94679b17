//! A formula with its names resolved, and its value for a finished battle.

use std::sync::Arc;

use super::deeds::{Deed, Deeds};
use crate::battle::{
    ActorId, CurveValues, Detail, KindId, MoveId, Outcome, Reading, StatId, StatusId, Team,
};
use crate::formula::{ArithmeticError, Binary, Error, Function, Number, Span};
use crate::project::Id;

#[derive(Debug)]
pub(super) struct Term {
    pub span: Span,
    pub form: Form,
}

#[derive(Debug)]
pub(super) enum Form {
    Number(Number),
    Battle(Fact),
    /// How many entered the phase at this position.
    Phase(usize),
    Of(Who, Trait),
    Curve(Id, Arc<CurveValues>, Box<Term>),
    Binary(Binary, Box<[Term; 2]>),
    Call(Function, Vec<Term>),
    /// A function of a group, with the arguments that follow the group.
    Over(Function, Who, Vec<Term>),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Fact {
    Ended(Outcome),
    Rounds,
    Seconds,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Who {
    Everyone,
    Side(Team),
    Kind(KindId),
    Numbered(KindId, i64),
    It,
}

/// What can be asked of actors. Of several, it is the sum, except for a share and a pool.
#[derive(Clone, Copy, Debug)]
pub(super) enum Trait {
    Stat(StatId),
    Status(StatusId),
    Standing,
    Fallen,
    Summoned,
    HpShare,
    Did(Deed),
    Used(MoveId),
}

impl Term {
    /// How closely a battle has to be watched.
    pub fn detail(&self) -> Detail {
        let parts: &[Term] = match &self.form {
            Form::Phase(_) | Form::Of(_, Trait::Did(_)) => return Detail::Events,
            Form::Of(_, Trait::Used(_)) => return Detail::Moves,
            Form::Number(_) | Form::Battle(_) | Form::Of(..) => &[],
            Form::Curve(.., level) => std::slice::from_ref(level),
            Form::Binary(_, parts) => &**parts,
            Form::Call(_, parts) | Form::Over(.., parts) => parts,
        };
        parts.iter().map(Self::detail).max().unwrap_or(Detail::Nothing)
    }
}

/// A battle that is over.
pub(super) struct Ending<'a> {
    pub reading: Reading<'a>,
    pub deeds: &'a Deeds<'a>,
    pub outcome: Outcome,
}

impl Ending<'_> {
    pub fn value(&mut self, term: &Term, it: Option<ActorId>) -> Result<Number, Error> {
        let (state, here) = (self.reading.state, |error| Error::new(&term.span, error));
        match &term.form {
            Form::Number(value) => Ok(value.clone()),
            Form::Battle(Fact::Ended(outcome)) => Ok((self.outcome == *outcome).into()),
            Form::Battle(Fact::Rounds) => Ok(i64::from(state.round()).into()),
            Form::Battle(Fact::Seconds) => Ok(state.seconds()),
            Form::Phase(phase) => Ok(self.deeds.entered[*phase].into()),
            Form::Of(who, asked) => self.of(*who, *asked, it).map_err(here),
            Form::Curve(id, values, level) => {
                let level = self.value(level, it)?;
                values.read(id, &level).map_err(|cause| Error::new(&term.span, cause))
            }
            Form::Binary(operator, parts) => match (operator, self.value(&parts[0], it)?) {
                (Binary::And, left) if left.is_zero() => Ok(Number::ZERO),
                (Binary::Or, left) if !left.is_zero() => Ok(Number::ONE),
                (_, left) => operator.apply(&left, &self.value(&parts[1], it)?).map_err(here),
            },
            Form::Call(Function::If, parts) => {
                let is_false = self.value(&parts[0], it)?.is_zero();
                self.value(&parts[if is_false { 2 } else { 1 }], it)
            }
            Form::Call(function, parts) => {
                let values: Result<Vec<_>, _> = parts.iter().map(|p| self.value(p, it)).collect();
                function.apply(&values?).map_err(here)
            }
            Form::Over(function, who, parts) => self.over(*function, *who, parts, &term.span),
        }
    }

    fn over(
        &mut self,
        function: Function,
        who: Who,
        parts: &[Term],
        span: &Span,
    ) -> Result<Number, Error> {
        let (added, condition) = match function {
            Function::Sum => (parts.first(), parts.get(1)),
            _ => (None, parts.first()),
        };
        let mut total = Number::ZERO;
        for actor in self.actors(who, None, false) {
            let value = |term| self.value(term, Some(actor));
            let holds = condition.map(value).transpose()?.is_none_or(|value| !value.is_zero());
            match (function, holds) {
                (Function::Any, true) | (Function::All, false) => return Ok(holds.into()),
                (_, false) => {}
                (_, true) => {
                    let more = added.map_or(Ok(Number::ONE), |t| self.value(t, Some(actor)))?;
                    total = total.plus(&more).map_err(|error| Error::new(span, error))?;
                }
            }
        }
        Ok(if function == Function::All { Number::ONE } else { total })
    }

    /// A side's deeds include those of members who have left or can't be aimed at.
    fn actors(&self, who: Who, it: Option<ActorId>, is_for_deeds: bool) -> Vec<ActorId> {
        let Reading { rules, state, .. } = self.reading;
        let counts = |actor| is_for_deeds || self.reading.is_in_group(actor);
        let fits = |&actor: &ActorId| match who {
            Who::Everyone => counts(actor),
            Who::Side(team) => state.team(actor) == team && counts(actor),
            Who::Kind(kind) => state.kind(actor) == kind,
            Who::Numbered(kind, n) => state.kind(actor) == kind && self.reading.number(actor) == n,
            Who::It => Some(actor) == it,
        };
        state.actors(rules).filter(fits).collect()
    }

    pub fn of(
        &mut self,
        who: Who,
        asked: Trait,
        it: Option<ActorId>,
    ) -> Result<Number, ArithmeticError> {
        let Reading { rules, state, .. } = self.reading;
        let mut actors = self.actors(who, it, matches!(asked, Trait::Did(_) | Trait::Used(_)));
        if matches!(asked, Trait::Stat(id) if rules.is_pool(id)) {
            actors.sort_by_key(|&actor| state.team(actor));
            actors.dedup_by_key(|actor| state.team(*actor));
        }
        let (mut total, mut max_hp) = (Number::ZERO, Number::ZERO);
        for actor in actors {
            total = total.plus(&match asked {
                Trait::Stat(id) => self.reading.stat(actor, id),
                Trait::Status(id) => self.reading.status(actor, id).into(),
                Trait::Standing => state.is_standing(actor).into(),
                Trait::Fallen => self.reading.is_fallen(actor).into(),
                Trait::Summoned => self.reading.is_summoned(actor).into(),
                Trait::Did(deed) => self.deeds.count(state.position(actor), deed).into(),
                Trait::Used(id) => self.deeds.uses(state.position(actor), id).into(),
                Trait::HpShare => {
                    max_hp = max_hp.plus(&self.reading.max_hp(actor).into())?;
                    state.hp(actor).max(0).into()
                }
            })?;
        }
        total.over(&max_hp.max(Number::ONE))
    }
}
