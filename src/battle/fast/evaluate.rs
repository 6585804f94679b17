//! Works out folded formulas whose value is whole.

use super::code::{Bounded, Cell, Int, Over, Share};
use crate::battle::ActorId;
use crate::battle::flow::{Battle, Flow};
use crate::battle::rules::{Base, Offset, past_window};
use crate::formula::Number;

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
            _ => self.compound(code),
        }
    }

    #[inline(always)]
    pub(super) fn pair(&mut self, [left, right]: &[Int; 2]) -> Flow<(i64, i64)> {
        Ok((self.int(left)?, self.int(right)?))
    }

    /// Each case ends in a call of its own, so that none pays for the registers of another.
    #[inline(never)]
    fn compound(&mut self, code: &Int) -> Flow<i64> {
        macro_rules! apart {
            ($it:ident => $work:expr) => {
                self.apart(move |$it| $work)
            };
        }
        match code {
            Int::Const(value) => Ok(*value),
            Int::Load(cell) => Ok(self.load(*cell)),
            Int::CellWithin(cell, low, high) => {
                Ok((*low..=*high).contains(&self.load(*cell)).into())
            }
            Int::Linear(constant, terms) => self.linear(*constant, terms),
            Int::Stat(base, id) => apart!(it => it.stat(it.actor(*base), *id)),
            Int::Modified(cell, id) => {
                match self.state.may_hold(self.actor(cell.base), self.rules.stats[*id].modified_by)
                {
                    true => apart!(it => it.stat(it.actor(cell.base), *id)),
                    false => Ok(self.load(*cell)),
                }
            }
            Int::Either(test, values) => apart!(it => Ok(values[usize::from(it.int(test)? != 0)])),
            Int::LoadOf(holder, offset) => {
                Ok(self.state.get(ActorId(self.load(*holder) as Offset), *offset))
            }
            Int::All(parts) => self.all(parts),
            Int::Any(parts) => self.any(parts),
            Int::Flip(hits, total) => apart!(it => Ok(it.flip(*hits, *total).into())),
            Int::RoundNumber => Ok(self.state.round.into()),
            Int::Actor(base) => Ok(self.actor(*base).0.into()),
            Int::MoveIs(id) => Ok((self.context.current_move == Some(*id)).into()),
            Int::Clamped(sum) => apart!(it => it.clamped(sum)),
            Int::Share(share) => apart!(it => Ok(it.share(share).into())),
            Int::SumWithin(sum) => apart!(it => {
                let value = it.checked(it.sum(sum.constant, &sum.terms))?;
                Ok((sum.low..=sum.high).contains(&value).into())
            }),
            Int::Within(value, low, high) => {
                apart!(it => Ok((*low..=*high).contains(&it.int(value)?).into()))
            }
            Int::Sum(constant, parts) => apart!(it => {
                parts.iter().try_fold(*constant, |sum, (part, factor)| {
                    let product = it.int(part)?.checked_mul(*factor);
                    it.checked(product.and_then(|product| sum.checked_add(product)))
                })
            }),
            Int::Min(pair) => apart!(it => it.pair(pair).map(|(a, b)| a.min(b))),
            Int::Max(pair) => apart!(it => it.pair(pair).map(|(a, b)| a.max(b))),
            Int::Not(inner) => apart!(it => Ok((it.int(inner)? == 0).into())),
            Int::If(parts) => apart!(it => {
                let branch = if it.int(&parts[0])? != 0 { &parts[1] } else { &parts[2] };
                it.int(branch)
            }),
            Int::Multiply(pair) => {
                apart!(it => it.pair(pair).and_then(|(a, b)| it.checked(a.checked_mul(b))))
            }
            Int::Modulo(pair) => apart!(it => {
                let (value, divisor) = it.pair(pair)?;
                if divisor > 0 {
                    return Ok(value.rem_euclid(divisor));
                }
                let rest = it.calculated(Number::from(value).modulo(&divisor.into()))?;
                it.checked(rest.to_integer())
            }),
            Int::Abs(inner) => {
                apart!(it => it.int(inner).and_then(|value| it.checked(value.checked_abs())))
            }
            Int::Divide(rule, pair) => {
                apart!(it => it.quotient(pair).map(|(a, b)| rule.divide_small(a, b)))
            }
            Int::Shrink(rule, value, by) => {
                apart!(it => Ok(rule.divide_small(it.int(value)?, *by)))
            }
            Int::Round(rule, inner) => apart!(it => {
                let rounded = it.fraction(inner)?.round(*rule);
                it.checked(rounded)
            }),
            Int::CompareWhole(accepts, pair) => apart!(it => {
                it.pair(pair).map(|(a, b)| accepts[(a.cmp(&b) as i8 + 1) as usize].into())
            }),
            Int::Compare(accepts, pair) => apart!(it => {
                let order = it.unreduced(&pair[0])?.compare(&it.unreduced(&pair[1])?);
                Ok(accepts[(order as i8 + 1) as usize].into())
            }),
            Int::Dice(pair) => {
                apart!(it => it.pair(pair).and_then(|(count, sides)| it.dice(count, sides)))
            }
            Int::Between(pair) => {
                apart!(it => it.pair(pair).and_then(|(low, high)| it.between(low, high)))
            }
            Int::Chance(odds) => {
                apart!(it => it.ratio(odds).map(|(hits, total)| it.flip(hits, total).into()))
            }
            Int::Proc(run, pair) => apart!(it => {
                let (x, y) = it.pair(pair)?;
                Ok(it.proc(*run, x, y)?.0.into())
            }),
            Int::As(parts) => apart!(it => {
                let actor = ActorId(it.int(&parts[0])? as Offset);
                it.with(Base::User, actor, |battle| battle.int(&parts[1]))
            }),
            Int::Over(over) => self.over(over),
            Int::Fighting(base, is_own) => {
                let own = self.state.team(self.actor(*base));
                Ok(self.state.fighting[if *is_own { own } else { own.other() } as usize].into())
            }
            Int::Wave => Ok(self.state.wave().into()),
            Int::MoveHas(tag) => Ok(self.move_has(*tag).into()),
            Int::MoveValue(id) => Ok(self.move_value(*id)),
            Int::Chart(chart) => {
                apart!(it => it.pair(&chart.1).map(|(row, column)| *chart.0.cell(row, column)))
            }
            Int::Pick(parts) => apart!(it => {
                let key = usize::try_from(it.int(&parts[0])?).unwrap_or(0);
                it.int(parts[1..].get(key).unwrap_or(&parts[1]))
            }),
            Int::Position(base) => apart!(it => Ok(it.state.place(it.actor(*base)))),
            Int::LastMove(base, id, back) => {
                apart!(it => Ok(it.was_last_move(it.actor(*base), *id, *back).into()))
            }
            Int::Streak(base, id) => apart!(it => Ok(it.streak(it.actor(*base), *id))),
            Int::Planned(base, asked) => apart!(it => {
                let planned = it.state.planned_move(it.actor(*base));
                let outer = std::mem::replace(&mut it.context.current_move, planned);
                let answer = it.int(asked);
                it.context.current_move = outer;
                answer
            }),
            Int::Available(id) => apart!(it => {
                it.with(Base::Target, ActorId::NOBODY, |it| it.is_available_by_shortcut(*id))
                    .map(i64::from)
            }),
            Int::Recent(offset, size, pair) => apart!(it => match it.pair(pair)? {
                (actor, back) if (1..=i64::from(*size)).contains(&back) => {
                    Ok(it.state.get(ActorId(actor as Offset), offset + back as Offset))
                }
                (_, back) => Err(it.fail(past_window(*size, back))),
            }),
        }
    }

    #[inline(never)]
    pub(super) fn apart<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        work(self)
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

    #[inline(never)]
    fn over(&mut self, over: &Over) -> Flow<i64> {
        let (mut sum, outer) = (0_i64, self.actor(Base::It));
        self.each_member(self.actor(over.seen_by), over.group, |battle, member| {
            battle.bind(Base::It, member);
            battle.spend(1)?;
            let value = battle.int(&over.value)?;
            sum = battle.checked(sum.checked_add(value))?;
            Ok(!over.stops_at_first || value == 0)
        })?;
        self.bind(Base::It, outer);
        Ok(if over.stops_at_first { (sum != 0).into() } else { sum })
    }
}
