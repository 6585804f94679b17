//! Works out folded formulas.

use std::cmp::Ordering;

use super::code::{Amount, Bounded, Cell, Fraction, Int, Over, Share, compare_ratios};
use crate::battle::ActorId;
use crate::battle::flow::{Battle, Flow};
use crate::battle::plain::Plain;
use crate::battle::rules::{Base, Offset, scaled};
use crate::formula::{ArithmeticError, Number};

impl Battle<'_> {
    #[inline(always)]
    fn load(&self, cell: Cell) -> i64 {
        self.state.get(self.actor(cell.base), cell.offset)
    }

    /// Takes the commonest forms without a call.
    #[inline(always)]
    pub(in crate::battle) fn int(&mut self, code: &Int) -> Flow<i64> {
        match code {
            Int::Const(value) => Ok(*value),
            Int::Load(cell) => Ok(self.load(*cell)),
            Int::CellWithin(cell, low, high) => {
                Ok((*low..=*high).contains(&self.load(*cell)).into())
            }
            _ => self.compound(code),
        }
    }

    #[inline(always)]
    fn pair(&mut self, [left, right]: &[Int; 2]) -> Flow<(i64, i64)> {
        Ok((self.int(left)?, self.int(right)?))
    }

    /// Each case ends in a call of its own, so that none pays for the registers of another.
    #[inline(never)]
    fn compound(&mut self, code: &Int) -> Flow<i64> {
        match code {
            Int::Linear(constant, terms) => self.linear(*constant, terms),
            Int::Stat(base, id) => self.stat(self.actor(*base), *id),
            Int::LoadOf(holder, offset) => {
                Ok(self.state.get(ActorId(self.load(*holder) as Offset), *offset))
            }
            Int::All(parts) => self.all(parts),
            Int::Any(parts) => self.any(parts),
            Int::Flip(hits, total) => Ok(self.flip(*hits, *total).into()),
            Int::RoundNumber => Ok(self.state.round.into()),
            Int::Actor(base) => Ok(self.actor(*base).0.into()),
            Int::MoveIs(id) => Ok((self.context.current_move == Some(*id)).into()),
            _ => self.uncommon(code),
        }
    }

    #[inline(always)]
    fn sum(&self, constant: i64, terms: &[(Cell, i64)]) -> Option<i64> {
        let add = |sum: i64, &(cell, factor)| sum.checked_add(self.load(cell).checked_mul(factor)?);
        terms.iter().try_fold(constant, add)
    }

    #[inline(never)]
    fn linear(&mut self, constant: i64, terms: &[(Cell, i64)]) -> Flow<i64> {
        self.checked(self.sum(constant, terms))
    }

    #[inline(always)]
    pub(super) fn clamped(&mut self, sum: &Bounded) -> Flow<i64> {
        Ok(self.checked(self.sum(sum.constant, &sum.terms))?.max(sum.low).min(sum.high))
    }

    #[inline(always)]
    pub(super) fn share(&self, share: &Share) -> bool {
        share.holds(self.load(share.top), self.load(share.bottom))
    }

    #[inline(never)]
    fn all(&mut self, parts: &[Int]) -> Flow<i64> {
        for part in parts {
            if self.int(part)? == 0 {
                return Ok(0);
            }
        }
        Ok(1)
    }

    #[inline(never)]
    fn any(&mut self, parts: &[Int]) -> Flow<i64> {
        for part in parts {
            if self.int(part)? != 0 {
                return Ok(1);
            }
        }
        Ok(0)
    }

    /// Kept apart, so that the common forms need only a small stack frame.
    #[inline(never)]
    fn uncommon(&mut self, code: &Int) -> Flow<i64> {
        match code {
            Int::Clamped(sum) => self.clamped(sum),
            Int::Share(share) => Ok(self.share(share).into()),
            Int::SumWithin(sum) => {
                Ok((sum.low..=sum.high).contains(&self.linear(sum.constant, &sum.terms)?).into())
            }
            Int::Within(value, low, high) => Ok((*low..=*high).contains(&self.int(value)?).into()),
            Int::Add(pair) => self.pair(pair).and_then(|(a, b)| self.checked(a.checked_add(b))),
            Int::Min(pair) => self.pair(pair).map(|(a, b)| a.min(b)),
            Int::Max(pair) => self.pair(pair).map(|(a, b)| a.max(b)),
            Int::Not(inner) => Ok((self.int(inner)? == 0).into()),
            Int::If(parts) => {
                let branch = if self.int(&parts[0])? != 0 { &parts[1] } else { &parts[2] };
                self.int(branch)
            }
            Int::Multiply(pair) => {
                self.pair(pair).and_then(|(a, b)| self.checked(a.checked_mul(b)))
            }
            Int::Modulo(pair) => {
                let (value, divisor) = self.pair(pair)?;
                let rest = self.calculated(Number::from(value).modulo(&divisor.into()))?;
                self.checked(rest.to_integer())
            }
            Int::Abs(inner) => self.int(inner).and_then(|value| self.checked(value.checked_abs())),
            Int::Divide(rule, pair) => self.quotient(pair).map(|(a, b)| rule.divide(a, b)),
            Int::Round(rule, inner) => {
                let rounded = self.fraction(inner)?.round(*rule);
                self.checked(rounded.to_integer())
            }
            Int::Compare(accepts, pair) => {
                Ok(accepts[(self.compare(&pair[0], &pair[1])? as i8 + 1) as usize].into())
            }
            Int::Dice(pair) => self.pair(pair).and_then(|(count, sides)| self.dice(count, sides)),
            Int::Between(pair) => self.pair(pair).and_then(|(low, high)| self.between(low, high)),
            Int::Chance(odds) => {
                self.ratio(odds).map(|(hits, total)| self.flip(hits, total).into())
            }
            Int::Proc(run, pair) => self
                .pair(pair)
                .and_then(|(x, y)| self.proc(*run, x, y))
                .map(|(fires, _)| fires.into()),
            Int::As(parts) => {
                let actor = ActorId(self.int(&parts[0])? as Offset);
                self.with(Base::User, actor, |battle| battle.int(&parts[1]))
            }
            Int::Over(over) => self.over(over),
            Int::Wave => Ok(self.state.wave().into()),
            Int::MoveHas(tag) => Ok(self.move_has(*tag).into()),
            Int::MoveValue(id) => Ok(self.move_value(*id)),
            Int::Chart(chart) => {
                self.pair(&chart.1).map(|(row, column)| *chart.0.cell(row, column))
            }
            Int::Pick(parts) => {
                let key = usize::try_from(self.int(&parts[0])?).unwrap_or(0);
                self.int(parts[1..].get(key).unwrap_or(&parts[1]))
            }
            Int::Position(base) => Ok(self.state.place(self.actor(*base))),
            Int::LastMove(base, id, back) => {
                Ok(self.was_last_move(self.actor(*base), *id, *back).into())
            }
            Int::Streak(base, id) => Ok(self.streak(self.actor(*base), *id)),
            // The callers have shorter ways for these.
            Int::Const(_)
            | Int::Load(_)
            | Int::CellWithin(..)
            | Int::Linear(..)
            | Int::Stat(..)
            | Int::LoadOf(..)
            | Int::All(_)
            | Int::Any(_)
            | Int::Flip(..)
            | Int::RoundNumber
            | Int::Actor(_)
            | Int::MoveIs(_) => self.int(code),
        }
    }

    #[inline(never)]
    fn over(&mut self, over: &Over) -> Flow<i64> {
        let mut sum = 0_i64;
        for member in self.group(self.actor(over.seen_by), over.group) {
            self.spend(1)?;
            let value = self.with(Base::It, member, |battle| battle.int(&over.value))?;
            if over.stops_at_first && value != 0 {
                return Ok(1);
            }
            sum = self.checked(sum.checked_add(value))?;
        }
        Ok(sum)
    }

    fn quotient(&mut self, pair: &[Int; 2]) -> Flow<(i64, i64)> {
        match self.pair(pair)? {
            (_, 0) => Err(self.fail(ArithmeticError::DivisionByZero)),
            (top, bottom) if bottom > 0 => Ok((top, bottom)),
            (top, bottom) => {
                Ok((self.checked(top.checked_neg())?, self.checked(bottom.checked_neg())?))
            }
        }
    }

    #[inline(always)]
    pub(in crate::battle) fn ratio(&mut self, amount: &Amount) -> Flow<(i64, i64)> {
        match amount {
            Amount::Scaled(value, scale) => Ok((self.int(value)?, *scale)),
            Amount::General(fraction) => self.general_ratio(fraction),
        }
    }

    #[inline(never)]
    fn general_ratio(&mut self, fraction: &Fraction) -> Flow<(i64, i64)> {
        match fraction {
            Fraction::Quotient(pair) => self.quotient(pair),
            _ => self.fraction(fraction).and_then(|value| self.as_ratio(&value)),
        }
    }

    pub(in crate::battle) fn amount(&mut self, amount: &Amount) -> Flow<Number> {
        match amount {
            Amount::Scaled(value, scale) => Ok(scaled(self.int(value)?, *scale)),
            Amount::General(fraction) => self.fraction(fraction),
        }
    }

    #[inline(never)]
    fn compare(&mut self, left: &Amount, right: &Amount) -> Flow<Ordering> {
        let is_small = |amount: &Amount| {
            matches!(amount, Amount::Scaled(..) | Amount::General(Fraction::Quotient(_)))
        };
        if is_small(left) && is_small(right) {
            Ok(compare_ratios(self.ratio(left)?, self.ratio(right)?))
        } else {
            Ok(self.amount(left)?.cmp(&self.amount(right)?))
        }
    }

    fn fraction(&mut self, code: &Fraction) -> Flow<Number> {
        match code {
            Fraction::Const(value) => Ok(value.clone()),
            Fraction::Quotient(pair) => {
                self.quotient(pair).map(|(top, bottom)| scaled(top, bottom))
            }
            Fraction::Binary(operator, pair) => {
                let (left, right) = (self.fraction(&pair[0])?, self.fraction(&pair[1])?);
                self.calculated(operator.apply(&left, &right))
            }
            Fraction::Call(function, arguments) => {
                let values: Flow<Vec<Number>> =
                    arguments.iter().map(|a| self.fraction(a)).collect();
                self.calculated(function.apply(&values?))
            }
            Fraction::If(condition, branches) => {
                let branch = usize::from(self.int(condition)? == 0);
                self.fraction(&branches[branch])
            }
            Fraction::Curve(id, level) => {
                let (name, curve) = &self.rules.curves[*id];
                let level = self.fraction(level)?;
                curve.read(name, &level).map_err(|message| self.fail(message))
            }
            Fraction::As(actor, inner) => {
                let actor = ActorId(self.int(actor)? as Offset);
                self.with(Base::User, actor, |battle| battle.fraction(inner))
            }
            Fraction::Plain(term) => term.evaluate(&mut Plain(self)),
        }
    }
}
