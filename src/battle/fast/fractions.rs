//! Works out folded formulas whose value needn't be whole.

use super::code::{Amount, Fraction, Int};
use crate::battle::ActorId;
use crate::battle::flow::{Battle, Flow};
use crate::battle::plain::Plain;
use crate::battle::rules::{Base, Offset};
use crate::formula::{Arithmetic, ArithmeticError, Number, Unreduced};

impl Battle<'_> {
    #[inline(always)]
    pub(super) fn quotient(&mut self, pair: &[Int; 2]) -> Flow<(i64, i64)> {
        match self.pair(pair)? {
            (top, bottom) if bottom > 0 => Ok((top, bottom)),
            (_, 0) => Err(self.fail(ArithmeticError::DivisionByZero)),
            (top, bottom) => {
                Ok((self.checked(top.checked_neg())?, self.checked(bottom.checked_neg())?))
            }
        }
    }

    #[inline(always)]
    pub(in crate::battle) fn ratio(&mut self, amount: &Amount) -> Flow<(i64, i64)> {
        match amount {
            Amount::Scaled(value, scale) => Ok((self.int(value)?, *scale)),
            Amount::General(fraction) => self.apart(|it| match it.fraction(fraction)? {
                Unreduced::Small(top, bottom) => Ok((top, bottom)),
                Unreduced::Big(value) => it.as_ratio(&value),
            }),
        }
    }

    #[inline(always)]
    pub(in crate::battle) fn unreduced(&mut self, amount: &Amount) -> Flow<Unreduced> {
        match amount {
            Amount::Scaled(value, scale) => Ok(Unreduced::Small(self.int(value)?, *scale)),
            Amount::General(fraction) => self.fraction(fraction),
        }
    }

    /// Takes the commonest forms without a call.
    #[inline(always)]
    pub(super) fn fraction(&mut self, code: &Fraction) -> Flow<Unreduced> {
        match code {
            Fraction::Scaled(value, scale) => Ok(Unreduced::Small(self.int(value)?, *scale)),
            Fraction::Local(offset) => {
                Ok(Unreduced::Small(*self.local(*offset), (*self.local(offset + 1)).max(1)))
            }
            _ => self.compound_fraction(code),
        }
    }

    #[inline(never)]
    fn compound_fraction(&mut self, code: &Fraction) -> Flow<Unreduced> {
        match code {
            Fraction::Scaled(..) | Fraction::Local(_) => self.apart(|it| it.fraction(code)),
            Fraction::Const(value) => Ok(value.clone().into()),
            Fraction::Seconds => self.apart(|it| Ok(it.state.now.as_read().into())),
            Fraction::Quotient(pair) => self
                .apart(|it| it.quotient(pair).map(|(top, bottom)| Unreduced::Small(top, bottom))),
            Fraction::Binary(operator, pair) => self.apart(|it| {
                let (left, right) = (it.fraction(&pair[0])?, it.fraction(&pair[1])?);
                it.calculated(left.with(*operator, right))
            }),
            Fraction::Call(function, arguments) => self.call(*function, arguments),
            Fraction::If(condition, branches) => self.apart(|it| {
                let branch = usize::from(it.int(condition)? == 0);
                it.fraction(&branches[branch])
            }),
            Fraction::Curve(id, level) => self.apart(|it| {
                let (name, curve) = &it.rules.curves[*id];
                let level = it.fraction(level)?.reduced();
                curve.read(name, &level).map(Unreduced::from).map_err(|message| it.fail(message))
            }),
            Fraction::As(actor, inner) => self.apart(|it| {
                let actor = ActorId(it.int(actor)? as Offset);
                it.with(Base::User, actor, |battle| battle.fraction(inner))
            }),
            Fraction::Plain(term) => self.apart(|it| term.evaluate(&mut Plain(it)).map(Into::into)),
        }
    }

    #[inline(never)]
    fn call(&mut self, function: Arithmetic, arguments: &[Fraction]) -> Flow<Unreduced> {
        if !matches!(function, Arithmetic::Min | Arithmetic::Max | Arithmetic::Clamp) {
            let values = arguments.iter().map(|it| self.fraction(it).map(Unreduced::reduced));
            let values = values.collect::<Flow<Vec<Number>>>()?;
            return self.calculated(function.apply(&values)).map(Unreduced::from);
        }
        let mut kept = None::<Unreduced>;
        for (position, argument) in arguments.iter().enumerate() {
            let value = self.fraction(argument)?;
            let is_floor =
                function == Arithmetic::Max || function == Arithmetic::Clamp && position == 1;
            if kept.as_ref().is_none_or(|kept| value.compare(kept).is_gt() == is_floor) {
                kept = Some(value);
            }
        }
        Ok(kept.unwrap_or(Unreduced::Small(0, 1)))
    }
}
