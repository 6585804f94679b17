//! A formula with its names resolved, and its value for a finished battle.

use std::sync::Arc;

use super::records::{Counted, Records};
use crate::battle::{
    ActorId, CurveValues, Detail, KindId, MoveId, Outcome, StatId, StateReader, StatusId, Team,
};
use crate::formula::{ArithmeticError, Error, Number, Over, Reader, Term};
use crate::project::Id;

/// What a search reads of a finished battle.
#[derive(Debug)]
pub(super) enum Form {
    Battle(Fact),
    /// How many entered the phase at this position.
    Phase(usize),
    Of(Who, Trait),
    /// At the level that is its argument.
    Curve(Id, Arc<CurveValues>),
    /// Its arguments are those that follow the group.
    Over(Over, Who),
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
    Did(Counted),
    Used(MoveId),
}

/// How closely a battle has to be watched.
pub(super) fn detail(term: &Term<Form>) -> Detail {
    let needed = term.readings().map(|(form, _)| match form {
        Form::Phase(_) | Form::Of(_, Trait::Did(_)) => Detail::Events,
        Form::Of(_, Trait::Used(_)) => Detail::Moves,
        Form::Battle(_) | Form::Of(..) | Form::Curve(..) | Form::Over(..) => Detail::Nothing,
    });
    needed.max().unwrap_or(Detail::Nothing)
}

/// A battle that is over.
pub(super) struct Ending<'a> {
    pub reading: StateReader<'a>,
    pub records: &'a Records<'a>,
    pub outcome: Outcome,
    /// The member of the group that is being gone through.
    pub it: Option<ActorId>,
}

impl Reader<Form> for Ending<'_> {
    type Error = Error;

    fn read(&mut self, form: &Form, term: &Term<Form>) -> Result<Number, Error> {
        let state = self.reading.state;
        match form {
            Form::Battle(Fact::Ended(outcome)) => Ok((self.outcome == *outcome).into()),
            Form::Battle(Fact::Rounds) => Ok(i64::from(state.round()).into()),
            Form::Battle(Fact::Seconds) => Ok(state.seconds()),
            Form::Phase(phase) => Ok(self.records.entered[*phase].into()),
            Form::Of(who, asked) => {
                self.of(*who, *asked, self.it).map_err(|it| self.fail(it, term))
            }
            Form::Curve(id, values) => {
                let level = term.arguments[0].evaluate(self)?;
                values.read(id, &level).map_err(|cause| Error::new(&term.span, cause))
            }
            Form::Over(function, who) => {
                let members = self.actors(*who, None, false);
                term.over(*function, members, self, |ending, member, part| {
                    ending.it = Some(member);
                    part.evaluate(ending)
                })
            }
        }
    }

    fn fail(&mut self, error: ArithmeticError, term: &Term<Form>) -> Error {
        Error::new(&term.span, error)
    }
}

impl Ending<'_> {
    /// A side's counts include those of members who have left or can't be aimed at.
    fn actors(&self, who: Who, it: Option<ActorId>, is_for_deeds: bool) -> Vec<ActorId> {
        let StateReader { rules, state, .. } = self.reading;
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
        let StateReader { rules, state, .. } = self.reading;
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
                Trait::Did(counted) => self.records.count(state.position(actor), counted).into(),
                Trait::Used(id) => self.records.uses(state.position(actor), id).into(),
                Trait::HpShare => {
                    max_hp = max_hp.plus(&self.reading.max_hp(actor).into())?;
                    state.hp(actor).max(0).into()
                }
            })?;
        }
        total.over(&max_hp.max(Number::ONE))
    }
}
