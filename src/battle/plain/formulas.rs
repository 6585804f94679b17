//! Gives a formula's readings their values, in exact numbers.

use super::Plain;
use crate::battle::flow::{Flow, Halt};
use crate::battle::rules::{Base, Offset, Reading, StatHome, cell, past_window, scaled};
use crate::battle::{ActorId, Detail, Reason, StatId};
use crate::formula::{ArithmeticError, Number, Reader, Term};
use crate::project::resolve::Clock;

type Bound = Term<Reading>;

impl Reader<Reading> for Plain<'_, '_> {
    type Error = Halt;

    fn read(&mut self, reading: &Reading, term: &Bound) -> Flow<Number> {
        let (user, rules, arguments) = (self.user(), self.rules, &term.arguments);
        if let Reading::HpShare | Reading::Stat(StatId::HP) | Reading::Unmodified(StatId::HP) =
            reading
        {
            self.note_hp_read(user);
        }
        Ok(match *reading {
            Reading::As(owner) => self.as_user(self.owner(owner), &arguments[0])?,
            Reading::Derived(_) => arguments[0].evaluate(self)?,
            Reading::Local(local) => {
                // A hook can run with no hit under way, and then the denominator is 0.
                let (top, bottom) = self.stored(local);
                scaled(top, bottom.max(1))
            }
            Reading::Clock(Clock::Round) => i64::from(self.state.round).into(),
            Reading::Clock(Clock::Seconds) => self.state.now.as_read(),
            Reading::Clock(Clock::Wave) => i64::from(self.state.wave()).into(),
            Reading::Curve(id) => {
                let ((name, curve), level) = (&rules.curves[id], arguments[0].evaluate(self)?);
                curve.read(name, &level).map_err(|message| self.0.fail(message))?
            }
            Reading::Chart(ref chart) => {
                chart.cell(self.rounded(&arguments[0])?, self.rounded(&arguments[1])?).clone()
            }
            Reading::Pick => {
                let key = usize::try_from(self.rounded(&arguments[0])?).unwrap_or(0);
                arguments[1..].get(key).unwrap_or(&arguments[1]).evaluate(self)?
            }
            Reading::Position => self.state.place(user).into(),
            Reading::MoveValue(id) => scaled(self.move_value(id), rules.move_values[id].scale),
            Reading::Planned => {
                let planned = self.state.planned_move(user);
                let outer = std::mem::replace(&mut self.context.current_move, planned);
                let asked = arguments[0].evaluate(self);
                self.context.current_move = outer;
                asked?
            }
            Reading::Available(id) => {
                let detail = std::mem::replace(&mut self.detail, Detail::Nothing);
                let blocker = self.with(Base::Target, ActorId::NOBODY, |it| Plain(it).blocker(id));
                self.detail = detail;
                blocker?.is_none().into()
            }
            Reading::Cell(offset) => self.state.get(user, offset).into(),
            Reading::Stat(id) => scaled(self.stat(user, id)?, rules.stats[id].scale),
            Reading::Unmodified(id) => scaled(
                self.state.cells[rules.address(&self.state, user, id)],
                rules.stats[id].scale,
            ),
            Reading::HpShare => {
                scaled(self.state.hp(user), self.stat(user, StatId::MAX_HP)?.max(1))
            }
            Reading::IsSummoned => (self.state.get(user, cell::SUMMONER) != 0).into(),
            Reading::Is(one, other) => (self.owner(one) == self.owner(other)).into(),
            Reading::IsKind(kind) => (self.state.get(user, cell::KIND) == kind.to_cell()).into(),
            Reading::MoveIs(id) => (self.context.current_move == Some(id)).into(),
            Reading::MoveHas(tag) => self.move_has(tag).into(),
            Reading::Dice => {
                let (count, sides) = (self.rounded(&arguments[0])?, self.rounded(&arguments[1])?);
                let result = self.dice(count, sides)?;
                self.explain(|_| Reason::Rolled { low: count, high: count * sides, result });
                result.into()
            }
            Reading::Between => {
                let (low, high) = (self.rounded(&arguments[0])?, self.rounded(&arguments[1])?);
                let result = self.between(low, high)?;
                self.explain(|_| Reason::Rolled { low, high, result });
                result.into()
            }
            Reading::Chance => {
                let odds = arguments[0].evaluate(self)?;
                let (hits, total) = self.as_ratio(&odds)?;
                let passed = self.flip(hits, total);
                self.tell_chance(passed, (hits, total))
            }
            Reading::Proc(run) => {
                let (x, y) = (self.rounded(&arguments[0])?, self.rounded(&arguments[1])?);
                let (passed, odds) = self.proc(run, x, y)?;
                self.tell_chance(passed, odds)
            }
            Reading::Over(function, group) => {
                let members = self.group(user, group);
                self.spend(members.len() as u64)?;
                term.over(function, members, self, |plain, member, part| {
                    plain.with(Base::It, member, |battle| part.evaluate(&mut Plain(battle)))
                })?
            }
            Reading::LastMove(id, back) => self.was_last_move(user, id, back).into(),
            Reading::Streak(id) => self.streak(user, id).into(),
            Reading::Recent(owner, id) => {
                let (back, window) =
                    (self.rounded(&arguments[0])?, self.window(self.owner(owner), id));
                let value =
                    back.checked_sub(1).and_then(|it| window.get(usize::try_from(it).ok()?));
                value
                    .cloned()
                    .ok_or_else(|| self.0.fail(past_window(window.len() as Offset, back)))?
            }
            Reading::RecentSum(id) => {
                let sum =
                    self.window(user, id).iter().try_fold(Number::ZERO, |sum, it| sum.plus(it));
                self.calculated(sum)?
            }
        })
    }

    fn fail(&mut self, error: ArithmeticError, _: &Bound) -> Halt {
        self.0.fail(error)
    }
}

impl Plain<'_, '_> {
    /// A whole number, by the project's rounding.
    pub fn rounded(&mut self, term: &Bound) -> Flow<i64> {
        let whole = term.evaluate(self)?.round(self.rules.rounding).to_integer();
        self.checked(whole)
    }

    fn as_user(&mut self, actor: ActorId, term: &Bound) -> Flow<Number> {
        self.with(Base::User, actor, |battle| term.evaluate(&mut Plain(battle)))
    }

    fn tell_chance(&mut self, passed: bool, (hits, total): (i64, i64)) -> Number {
        let odds = scaled(hits.clamp(0, total), total);
        self.explain(|it| Reason::Chanced { odds, passed, roll: it.last_roll() });
        passed.into()
    }

    /// A rolling window's values, from the newest.
    fn window(&self, actor: ActorId, id: StatId) -> Vec<Number> {
        let stat = &self.rules.stats[id];
        let StatHome::Window { offset, size } = stat.home else { return Vec::new() };
        (1..=size)
            .map(|back: Offset| scaled(self.state.get(actor, offset + back), stat.scale))
            .collect()
    }
}
