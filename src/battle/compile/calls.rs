//! Compiles calls of functions.

use super::Compiler;
use super::algebra::Value;
use super::formulas::{Compiled, Spot};
use super::fuse;
use super::names::Who;
use crate::battle::limits::MAX_WINDOW;
use crate::battle::rules::{Cell, Fraction, Int, Over, StatHome};
use crate::formula::{Expr, Function, Number, Syntax, unknown};
use crate::project::Problem;
use crate::project::model::Group;

pub(super) const GROUPS: [(&str, Group); 6] = [
    ("foes", Group::Foes),
    ("allies", Group::Allies),
    ("other_allies", Group::OtherAllies),
    ("everyone", Group::Everyone),
    ("fallen_allies", Group::FallenAllies),
    ("fallen_foes", Group::FallenFoes),
];

pub(super) fn group_named(name: &str) -> Option<Group> {
    GROUPS.iter().find(|(known, _)| *known == name).map(|(_, group)| *group)
}

impl Compiler<'_> {
    pub(super) fn call(
        &mut self,
        expr: &Expr,
        function: Function,
        arguments: &[Expr],
        spot: Spot<'_>,
    ) -> Compiled {
        if function.is_random() {
            self.roll(expr, function, arguments, spot)
        } else if function.takes_group() {
            self.over_group(function, arguments, spot)
        } else if function.takes_move() {
            self.history(function, arguments, spot)
        } else if function.takes_window() {
            self.window(function, arguments, spot)
        } else if function == Function::If {
            let test = self.expr(&arguments[0], spot)?;
            let then = self.expr(&arguments[1], spot.seeing(&spot.scope.only_if(&test, true)))?;
            let otherwise =
                self.expr(&arguments[2], spot.seeing(&spot.scope.only_if(&test, false)))?;
            Ok(Value::either(test, then, otherwise))
        } else {
            let values = arguments.iter().map(|argument| self.expr(argument, spot));
            spot.folded(expr, Value::call(function, values.collect::<Result<_, _>>()?))
        }
    }

    fn whole_argument(&mut self, argument: &Expr, spot: Spot<'_>) -> Result<Int, Problem> {
        match self.expr(argument, spot)? {
            Value::Const(value) if !value.is_integer() => {
                Err(spot.error(&argument.span, format!("this must be a whole number, not {value}")))
            }
            value => {
                value.into_cell(1, self.rules.rounding).map_err(|e| spot.error(&argument.span, e))
            }
        }
    }

    fn roll(
        &mut self,
        expr: &Expr,
        function: Function,
        arguments: &[Expr],
        spot: Spot<'_>,
    ) -> Compiled {
        if let Some(kind_of_formula) = spot.scope.without_dice {
            return Err(spot.error(&expr.span, format!("{kind_of_formula} can't roll dice")));
        }
        if function == Function::Chance {
            return match self.expr(&arguments[0], spot)? {
                Value::Const(odds) if odds < Number::ZERO || odds > Number::ONE => {
                    let message =
                        format!("a chance must be from 0% to 100%, that is 0 to 1, not {odds}");
                    spot.folded(&arguments[0], Err(message))
                }
                odds => Ok(Value::whole(fuse::chance(odds.into_amount()))),
            };
        }
        let pair = Box::new([
            self.whole_argument(&arguments[0], spot)?,
            self.whole_argument(&arguments[1], spot)?,
        ]);
        let refusal = match (function, &*pair) {
            (Function::Dice, [Int::Const(..0), _]) => "the number of dice can't be negative",
            (Function::Dice, [_, Int::Const(..1)]) => "a die needs at least one side",
            (Function::Dice, _) => return Ok(Value::whole(Int::Dice(pair))),
            (Function::Between, [Int::Const(low), Int::Const(high)]) if low > high => {
                "the low end comes first"
            }
            (Function::Between, _) => return Ok(Value::whole(Int::Between(pair))),
            (_, [_, Int::Const(..1)]) => "a proc's run needs at least one attempt",
            _ => {
                // A routine is written out for each use, and all of those share one run.
                let key = (spot.place.clone(), expr.span.start);
                let run = self.procs.get(&key).copied().unwrap_or_else(|| self.add_cells(2));
                self.procs.insert(key, run);
                return Ok(Value::whole(Int::Proc(run, pair)));
            }
        };
        spot.folded(expr, Err(refusal))
    }

    fn over_group(&mut self, function: Function, arguments: &[Expr], spot: Spot<'_>) -> Compiled {
        let name = arguments[0].as_name().map_or("", |word| &word.text);
        let group = group_named(name).ok_or_else(|| {
            let known = GROUPS.map(|(known, _)| known);
            let message =
                format!("{} (the groups: {})", unknown("group", name, known), known.join(", "));
            spot.error(&arguments[0].span, message)
        })?;
        let scope = spot.scope.with_it();
        let mut argument = |position: usize| match arguments.get(position) {
            Some(argument) => self.expr(argument, spot.seeing(&scope)),
            None => Ok(Value::Const(Number::ONE)),
        };
        let seen_by = spot.scope.user;
        let over = |value, stops_at_first| {
            Int::Over(Box::new(Over { seen_by, group, value, stops_at_first }))
        };
        Ok(match function {
            Function::Any => Value::whole(over(argument(1)?.into_truth(), true)),
            Function::All => {
                Value::whole(fuse::not(over(fuse::not(argument(1)?.into_truth()), true)))
            }
            Function::Count => {
                Value::whole(over(fuse::not(fuse::not(argument(1)?.into_truth())), false))
            }
            _ => match Value::either(argument(2)?, argument(1)?, Value::ZERO) {
                Value::Scaled(term, scale) => Value::Scaled(over(term, false), scale),
                term => {
                    Value::General(Fraction::Sum(seen_by, group, Box::new(term.into_fraction())))
                }
            },
        })
    }

    fn history(&mut self, function: Function, arguments: &[Expr], spot: Spot<'_>) -> Compiled {
        let name = arguments[0].as_name().map_or("", |word| &word.text);
        let found = self.model.moves.find("move", name, spot.place);
        let (name, source) =
            found.map_err(|problem| spot.error(&arguments[0].span, problem.message))?;
        let (id, user) = (self.move_id(name, source), spot.scope.user);
        if function == Function::Used {
            return Ok(Value::load(user, self.use_counter(id)));
        }
        let back = match arguments.get(1) {
            None => 1,
            Some(back) => match self.whole_argument(back, spot)? {
                Int::Const(count) if (1..=MAX_WINDOW.into()).contains(&count) => count as usize,
                _ => {
                    return Err(spot.error(
                        &back.span,
                        format!("this must be a fixed number from 1 to {MAX_WINDOW}"),
                    ));
                }
            },
        };
        while self.rules.history.len() < back {
            let cell = self.add_cells(1);
            self.rules.history.push(cell);
        }
        if function == Function::LastMove {
            return Ok(Value::whole(Int::LastMove(user, id, back as u32 - 1)));
        }
        self.rules.streak = self.rules.streak.or_else(|| Some(self.add_cells(1)));
        Ok(Value::whole(Int::Streak(user, id)))
    }

    fn window(&mut self, function: Function, arguments: &[Expr], spot: Spot<'_>) -> Compiled {
        let not_a_window = || {
            spot.error(
                &arguments[0].span,
                "this must be a rolling window: a stat with a `window` in `stats`",
            )
        };
        let (who, word) = match &arguments[0].syntax {
            Syntax::Name(word) => (Who::Bound(spot.scope.user), word),
            Syntax::Member(owner, word) => (self.who(owner, spot)?, word),
            _ => return Err(not_a_window()),
        };
        let id = self.stat_id(&word.text).map_err(|message| spot.error(&word.span, message))?;
        let stat = &self.rules.stats[id];
        let (StatHome::Window { offset, size }, scale) = (stat.home, stat.scale) else {
            return Err(not_a_window());
        };
        let back = arguments.get(1).map(|back| self.whole_argument(back, spot)).transpose()?;
        who.read(|base| {
            let past = |back| Int::Load(Cell { base, offset: offset + back });
            Ok(match back {
                Some(Int::Const(back)) if !(1..=size.into()).contains(&back) => {
                    let message = format!("the window holds values 1 to {size}, not {back}");
                    return Err(spot.error(&arguments[1].span, message));
                }
                Some(back) => {
                    Value::Scaled(Int::Recent(Cell { base, offset }, size, Box::new(back)), scale)
                }
                None if function == Function::RecentCount => Value::load(base, offset),
                None => Value::Scaled((1..=size).map(past).fold(Int::Const(0), fuse::add), scale),
            })
        })
    }
}
