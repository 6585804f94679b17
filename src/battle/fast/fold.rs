//! Folds a bound formula: works its constants out, and keeps it in whole numbers where it can.

use super::algebra::{MAX_SCALE, Value};
use super::code::{self, Cell, Fraction, Int};
use super::fuse;
use crate::battle::rules::{Base, Owner, Reading, SiteId, StatHome, cell, past_window};
use crate::battle::{Rules, StatId};
use crate::formula::{Binary, Error, Number, Operation, Over, Term};
use crate::project::model::Group;
use crate::project::resolve::Clock;

type Bound = Term<Reading>;

/// What is sure to go wrong, and the site of the derived stat that it lies in, if it does.
type Folded<T = Value> = Result<T, (Option<SiteId>, Error)>;

/// In a formula that `is_unreachable`, nothing can go wrong.
pub fn fold(rules: &Rules, term: &Bound, is_unreachable: bool) -> Folded {
    Folder { rules, user: Base::User, is_unreachable }.fold(term)
}

#[derive(Clone, Copy)]
struct Folder<'a> {
    rules: &'a Rules,
    /// Who stands in for the user. That spares binding it anew in the battle.
    user: Base,
    is_unreachable: bool,
}

impl Folder<'_> {
    fn checked(self, term: &Bound, result: Result<Value, impl ToString>) -> Folded {
        match result {
            Ok(value) => Ok(value),
            Err(_) if self.is_unreachable => Ok(Value::ZERO),
            Err(error) => Err((None, Error::new(&term.span, error))),
        }
    }

    /// For what is reached only if `condition` is `wanted`.
    fn only_if(self, condition: &Value, wanted: bool) -> Self {
        let is_ruled_out = matches!(condition, Value::Const(value) if value.is_zero() == wanted);
        Self { is_unreachable: self.is_unreachable || is_ruled_out, ..self }
    }

    fn fold(self, term: &Bound) -> Folded {
        let arguments = &term.arguments;
        match &term.operation {
            Operation::Number(value) => Ok(Value::Const(value.clone())),
            Operation::Read(reading) => self.reading(reading, term),
            Operation::Binary(operator) => match (operator, self.fold(&arguments[0])?) {
                (Binary::Equal, Value::Const(left)) if left.is_zero() => {
                    Ok(Value::whole(fuse::not(self.fold(&arguments[1])?.into_truth())))
                }
                (_, left) => {
                    let is_logic = matches!(operator, Binary::And | Binary::Or);
                    let folder =
                        if is_logic { self.only_if(&left, *operator == Binary::And) } else { self };
                    self.checked(term, Value::binary(*operator, left, folder.fold(&arguments[1])?))
                }
            },
            Operation::If => {
                let test = self.fold(&arguments[0])?;
                let then = self.only_if(&test, true).fold(&arguments[1])?;
                let otherwise = self.only_if(&test, false).fold(&arguments[2])?;
                Ok(Value::either(test, then, otherwise))
            }
            Operation::Arithmetic(function) => {
                let values = arguments.iter().map(|it| self.fold(it)).collect::<Folded<_>>()?;
                self.checked(term, Value::call(*function, values))
            }
        }
    }

    fn reading(self, reading: &Reading, term: &Bound) -> Folded {
        let (Self { rules, user, .. }, arguments) = (self, &term.arguments);
        let load = |offset| Int::Load(Cell { base: user, offset });
        Ok(Value::whole(match *reading {
            Reading::As(owner) => return self.of(owner, &arguments[0]),
            Reading::Derived(site) => {
                let folded = Self { is_unreachable: false, ..self }.fold(&arguments[0]);
                return folded.map_err(|(inner, error)| (inner.or(Some(site)), error));
            }
            Reading::Local(local) => return Ok(Value::of_local(local)),
            Reading::Clock(Clock::Round) => Int::RoundNumber,
            Reading::Clock(Clock::Wave) => Int::Wave,
            Reading::Clock(Clock::Seconds) => return Ok(Value::General(Fraction::Seconds)),
            Reading::Curve(id) => {
                let (name, values) = &rules.curves[id];
                let level = match self.fold(&arguments[0])? {
                    Value::Const(level) => {
                        return self.checked(term, values.read(name, &level).map(Value::Const));
                    }
                    level => Box::new(level.into_fraction()),
                };
                let value = Value::General(Fraction::Curve(id, level));
                let is_whole = values.points().all(|(_, value)| value.to_integer().is_some());
                return Ok(if is_whole { value.rounded(rules.rounding) } else { value });
            }
            Reading::Chart(ref chart) => {
                let keys = [self.whole(&arguments[0])?, self.whole(&arguments[1])?];
                return Ok(match (keys, chart.scaled()) {
                    ([Int::Const(row), Int::Const(column)], _) => {
                        Value::Const(chart.cell(row, column).clone())
                    }
                    (keys, Some((cells, scale @ ..=MAX_SCALE))) => {
                        Value::Scaled(Int::Chart(Box::new((cells, keys))), scale)
                    }
                    _ => self.declined(term),
                });
            }
            Reading::Pick => return self.pick(term),
            Reading::Position => Int::Position(user),
            Reading::MoveValue(id) => {
                return Ok(match rules.move_values[id].scale {
                    scale @ ..=MAX_SCALE => Value::Scaled(Int::MoveValue(id), scale),
                    _ => self.declined(term),
                });
            }
            Reading::Planned => {
                return Ok(match self.fold(&arguments[0])? {
                    Value::Scaled(asked, scale) => {
                        Value::Scaled(Int::Planned(user, Box::new(asked)), scale)
                    }
                    Value::Const(_) | Value::General(_) => self.declined(term),
                });
            }
            Reading::Available(id) => return Ok(self.as_user(Value::whole(Int::Available(id)))),
            Reading::Cell(offset) => load(offset),
            Reading::Stat(id) => {
                return Ok(Value::Scaled(
                    self.stat(id, rules.stats[id].is_modified),
                    rules.stats[id].scale,
                ));
            }
            Reading::Unmodified(id) => {
                return Ok(Value::Scaled(self.stat(id, false), rules.stats[id].scale));
            }
            Reading::HpShare => {
                // An actor who isn't in the battle has 0 of 0.
                let max_hp = self.stat(StatId::MAX_HP, rules.stats[StatId::MAX_HP].is_modified);
                let max_hp = Int::Max(Box::new([max_hp, Int::Const(1)]));
                return Ok(Value::General(Fraction::Quotient(Box::new([load(cell::HP), max_hp]))));
            }
            Reading::IsSummoned => fuse::not(fuse::not(load(cell::SUMMONER))),
            Reading::Is(one, other) => {
                let [one, other] = [one, other].map(|it| Value::whole(self.actor(it)));
                return self.checked(term, Value::binary(Binary::Equal, one, other));
            }
            Reading::IsKind(kind) => fuse::within(load(cell::KIND), kind.to_cell(), kind.to_cell()),
            Reading::MoveIs(id) => Int::MoveIs(id),
            Reading::MoveHas(tag) => Int::MoveHas(tag),
            Reading::Chance => match self.fold(&arguments[0])? {
                Value::Const(odds) if odds < Number::ZERO || odds > Number::ONE => {
                    let message =
                        format!("a chance must be from 0% to 100%, that is 0 to 1, not {odds}");
                    return self.checked(&arguments[0], Err(message));
                }
                odds => fuse::chance(odds.into_amount()),
            },
            Reading::Dice => match self.pair(arguments)? {
                [Int::Const(..0), _] => {
                    return self.checked(term, Err("the number of dice can't be negative"));
                }
                [_, Int::Const(..1)] => {
                    return self.checked(term, Err("a die needs at least one side"));
                }
                pair => Int::Dice(Box::new(pair)),
            },
            Reading::Between => match self.pair(arguments)? {
                [Int::Const(low), Int::Const(high)] if low > high => {
                    return self.checked(term, Err("the low end comes first"));
                }
                pair => Int::Between(Box::new(pair)),
            },
            Reading::Proc(run) => match self.pair(arguments)? {
                [_, Int::Const(..1)] => {
                    return self.checked(term, Err("a proc's run needs at least one attempt"));
                }
                pair => Int::Proc(run, Box::new(pair)),
            },
            Reading::Over(function, group) => {
                let argument = |position| {
                    arguments
                        .get(position)
                        .map_or(Ok(Value::Const(Number::ONE)), |it| self.fold(it))
                };
                let over = |value, stops_at_first| {
                    Int::Over(Box::new(code::Over { seen_by: user, group, value, stops_at_first }))
                };
                match function {
                    Over::Any => over(argument(0)?.into_truth(), true),
                    Over::All => fuse::not(over(fuse::not(argument(0)?.into_truth()), true)),
                    Over::Count
                        if arguments.is_empty() && matches!(group, Group::Foes | Group::Allies) =>
                    {
                        Int::Fighting(user, group == Group::Allies)
                    }
                    Over::Count => over(fuse::not(fuse::not(argument(0)?.into_truth())), false),
                    Over::Sum => {
                        return Ok(match Value::either(argument(1)?, argument(0)?, Value::ZERO) {
                            Value::Scaled(each, scale) => Value::Scaled(over(each, false), scale),
                            Value::Const(_) | Value::General(_) => self.declined(term),
                        });
                    }
                }
            }
            Reading::LastMove(id, back) => Int::LastMove(user, id, back),
            Reading::Streak(id) => Int::Streak(user, id),
            Reading::Recent(owner, id) => {
                let StatHome::Window { offset, size } = rules.stats[id].home else {
                    return Ok(Value::ZERO);
                };
                let back = self.whole(&arguments[0])?;
                if let Int::Const(back) = back
                    && !(1..=size.into()).contains(&back)
                {
                    return Err((None, Error::new(&arguments[0].span, past_window(size, back))));
                }
                let recent = Int::Recent(offset, size, Box::new([self.actor(owner), back]));
                return Ok(Value::Scaled(recent, rules.stats[id].scale));
            }
            Reading::RecentSum(id) => {
                let StatHome::Window { offset, size } = rules.stats[id].home else {
                    return Ok(Value::ZERO);
                };
                let sum = (1..=size).map(|back| load(offset + back)).fold(Int::Const(0), fuse::add);
                return Ok(Value::Scaled(sum, rules.stats[id].scale));
            }
        }))
    }

    /// The options are one stat for each of a kind, so they share a scale, which suits the default.
    fn pick(self, term: &Bound) -> Folded {
        let (mut parts, mut scale) = (vec![self.whole(&term.arguments[0])?], 1);
        for option in &term.arguments[2..] {
            let Value::Scaled(cell, own) = self.fold(option)? else {
                return Ok(self.declined(term));
            };
            parts.push(cell);
            scale = own;
        }
        let default = term.arguments[1].clone().with(Binary::Multiply, Term::number(scale));
        let Ok(default) = self.whole(&default) else { return Ok(self.declined(term)) };
        parts.insert(1, default);
        Ok(match parts[0] {
            Int::Const(key @ 1..) if key < parts.len() as i64 - 1 => {
                Value::Scaled(parts.swap_remove(key as usize + 1), scale)
            }
            _ => Value::Scaled(Int::Pick(parts.into()), scale),
        })
    }

    /// Leaves `term` to the plain executor.
    fn declined(self, term: &Bound) -> Value {
        self.as_user(Value::General(Fraction::Plain(Box::new(term.clone()))))
    }

    /// For what needs the user bound in the battle.
    fn as_user(self, value: Value) -> Value {
        if self.user == Base::User { value } else { value.read_as(Int::Actor(self.user)) }
    }

    fn of(self, owner: Owner, term: &Bound) -> Folded {
        // A group rebinds `it`, so within one `it` can't stand in for the user.
        let has_group = || term.readings().any(|(reading, _)| matches!(reading, Reading::Over(..)));
        match owner {
            Owner::Bound(Base::User) => self.fold(term),
            Owner::Bound(user) if user != Base::It || !has_group() => {
                Self { user, ..self }.fold(term)
            }
            _ => Ok(Self { user: Base::User, ..self }.fold(term)?.read_as(self.actor(owner))),
        }
    }

    fn actor(self, owner: Owner) -> Int {
        match owner {
            Owner::Bound(Base::User) => Int::Actor(self.user),
            Owner::Bound(base) => Int::Actor(base),
            Owner::Held(offset) => Int::Load(Cell { base: self.user, offset }),
            Owner::Named(offset) => Int::Load(Cell { base: Base::Globals, offset }),
        }
    }

    fn stat(self, id: StatId, is_modified: bool) -> Int {
        match self.rules.stats[id].home {
            StatHome::Own(offset) if !is_modified => Int::Load(Cell { base: self.user, offset }),
            StatHome::Own(offset) => Int::Modified(Cell { base: self.user, offset }, id),
            StatHome::Pool(_) | StatHome::Window { .. } => Int::Stat(self.user, id),
        }
    }

    fn whole(self, term: &Bound) -> Folded<Int> {
        let refuse = |message: String| (None, Error::new(&term.span, message));
        match self.fold(term)? {
            Value::Const(value) if !value.is_integer() => {
                Err(refuse(format!("this must be a whole number, not {value}")))
            }
            value => {
                value.into_whole(self.rules.rounding).map_err(|error| refuse(error.to_string()))
            }
        }
    }

    fn pair(self, arguments: &[Bound]) -> Folded<[Int; 2]> {
        Ok([self.whole(&arguments[0])?, self.whole(&arguments[1])?])
    }
}
