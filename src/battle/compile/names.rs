//! Resolves the names in a formula.

use super::Compiler;
use super::algebra::Value;
use super::formulas::{Compiled, Spot};
use super::fuse;
use super::scope::Scope;
use super::symbols::{CLOCKS, FACTS, ROLES, Symbol};
use crate::battle::rules::{Base, Cell, Fraction, Int, Meaning, StatusKind, cell};
use crate::formula::{Binary, Expr, Syntax, Word, unknown};
use crate::project::model::Formula;
use crate::project::{Place, Problem};

/// What a hit has, besides the steps of the damage rule.
pub(super) const HIT_VALUES: [&str; 3] = ["base", "amount", "lost"];

/// An actor that a formula names.
pub(super) enum Who {
    Bound(Base),
    /// The cell that holds it.
    Held(Cell),
}

impl Who {
    pub fn into_code(self) -> Int {
        match self {
            Self::Bound(base) => Int::Actor(base),
            Self::Held(cell) => Int::Load(cell),
        }
    }

    /// Reads something of this actor, given how to read it of a bound one.
    pub fn read(self, reading: impl FnOnce(Base) -> Compiled) -> Compiled {
        match self {
            Self::Bound(base) => reading(base),
            Self::Held(_) => Ok(reading(Base::User)?.read_as(self.into_code())),
        }
    }
}

impl Compiler<'_> {
    pub(super) fn name(&mut self, word: &Word, spot: Spot<'_>) -> Compiled {
        let name = word.text.as_str();
        if let Some(local) = spot.scope.local(name) {
            return Ok(Value::of_local(local));
        }
        let set_bonus = spot.scope.status.map(|id| &self.rules.statuses[id]);
        match (name, self.setting.symbols.get(name), set_bonus) {
            ("tier", _, Some(bonus)) if bonus.label.place.is_within(&self.model.sets.place) => {
                Ok(Value::load(spot.scope.user, bonus.flag))
            }
            ("round", ..) => Ok(Value::whole(Int::RoundNumber)),
            ("seconds", ..) => Ok(Value::General(Fraction::Seconds)),
            ("wave", ..) => Ok(Value::whole(Int::Wave)),
            (_, Some(Symbol::Constant), _) => self.setting.values.constant(name).map(Value::Const),
            (_, None, _) if !FACTS.contains(&name) => Err(self.not_a_number(word, spot)),
            _ => self.of_actor(spot.scope.user, word, spot),
        }
    }

    /// What a name that has compiled stands for in the project.
    pub(super) fn meaning(&mut self, expr: &Expr, spot: Spot<'_>) -> Option<Meaning> {
        let entry = |place: &Place| Some(Meaning::Entry(place.clone()));
        let (who, name) = match &expr.syntax {
            Syntax::Name(word) if spot.scope.local(&word.text).is_some() => {
                let name = word.text.as_str();
                let steps = &self.model.hit;
                return steps.contains_key(name).then(|| Meaning::Entry(steps.place.child(name)));
            }
            Syntax::Name(word) => (Who::Bound(spot.scope.user), word.text.as_str()),
            Syntax::Member(owner, word) => (self.who(owner, spot).ok()?, word.text.as_str()),
            Syntax::Index(curve, _) => return entry(&self.model.curves.place.child(&*curve.text)),
            _ => return None,
        };
        match self.setting.symbols.get(name)? {
            Symbol::Constant => entry(&self.model.constants.place.child(name)),
            Symbol::Stat => Some(Meaning::Stat(who.into_code(), *self.stats.get(name)?)),
            Symbol::Pool => entry(&self.rules.stats[*self.stats.get(name)?].label.place),
            Symbol::Derived(formula) => entry(&formula.place),
            Symbol::Status(source) | Symbol::Mark(source) => entry(&source.place),
        }
    }

    fn not_a_number(&self, word: &Word, spot: Spot<'_>) -> Problem {
        let name = word.text.as_str();
        let message = if ROLES.contains(&name) || self.model.actors.contains_key(name) {
            format!("`{name}` is an actor, not a number; read a stat, as in `{name}.hp`")
        } else if self.model.curves.contains_key(name) {
            format!("`{name}` is a curve, not a number; read a level, as in `{name}[level]`")
        } else if self.model.moves.contains_key(name) {
            format!("`{name}` is a move, not a number; ask `move.{name}` or `last_move({name})`")
        } else if super::calls::group_named(name).is_some() {
            format!("`{name}` is a group, not a number; ask `count({name})` or `any({name}, …)`")
        } else if self.model.hit.contains_key(name) || HIT_VALUES.contains(&name) {
            format!("`{name}` has no value here; it belongs to a hit, from the step that sets it")
        } else {
            let known = (spot.scope.locals.iter().map(|(local, _)| &**local))
                .chain(self.setting.symbols.names.keys().copied())
                .chain(FACTS)
                .chain(CLOCKS);
            unknown("name", name, known)
        };
        spot.error(&word.span, message)
    }

    pub(super) fn member(&mut self, owner: &Word, word: &Word, spot: Spot<'_>) -> Compiled {
        if owner.text == "move" {
            return self.about_move(word, spot);
        }
        match self.who(owner, spot)? {
            Who::Bound(base) => self.of_actor(base, word, spot),
            // The starting values that are known beforehand are someone else's.
            held => {
                let scope = Scope { starting: None, ..spot.scope.clone() };
                held.read(|base| self.of_actor(base, word, spot.seeing(&scope)))
            }
        }
    }

    fn about_move(&mut self, word: &Word, spot: Spot<'_>) -> Compiled {
        let (name, model) = (word.text.as_str(), self.model);
        if let Some((id, source)) = model.moves.get_key_value(name) {
            Ok(Value::whole(Int::MoveIs(self.move_id(id, source))))
        } else if let Some((id, tag)) = model.tags.get_key_value(name) {
            Ok(Value::whole(Int::MoveHas(self.status_id(id, tag, StatusKind::Mark))))
        } else {
            let known = model.moves.keys().chain(model.tags.keys()).map(|id| &**id);
            Err(spot.error(&word.span, unknown("move or tag", name, known)))
        }
    }

    pub(super) fn who(&mut self, word: &Word, spot: Spot<'_>) -> Result<Who, Problem> {
        let (name, scope) = (word.text.as_str(), spot.scope);
        let timed = (scope.status.map(|id| &self.rules.statuses[id]))
            .filter(|s| s.kind == StatusKind::Timed);
        let refuse = |message: &str| Err(spot.error(&word.span, message));
        match (name, timed) {
            ("user", _) => Ok(Who::Bound(scope.user)),
            ("target", _) if scope.has_target => Ok(Who::Bound(Base::Target)),
            ("target", _) => refuse(
                "there is no `target` here yet; ask about `it` in a target rule, or find one with `With`",
            ),
            ("it", _) if scope.has_it => Ok(Who::Bound(Base::It)),
            ("it", _) => {
                refuse("there is no `it` here; it is the candidate in a filter or a group")
            }
            ("source", Some(status)) => {
                Ok(Who::Held(Cell { base: scope.user, offset: status.source() }))
            }
            ("source", None) => refuse("only a status's hooks and modifiers have a `source`"),
            ("summoner", _) => Ok(Who::Held(Cell { base: scope.user, offset: cell::SUMMONER })),
            _ => match self.model.actors.get_key_value(name) {
                Some((id, actor)) if !actor.template => {
                    let kind = self.kind_id(id, actor);
                    Ok(Who::Held(Cell {
                        base: Base::Globals,
                        offset: self.rules.kinds[kind].named,
                    }))
                }
                Some(_) => refuse(&format!(
                    "`{name}` is a template, which is in no battle; ask about a tag"
                )),
                None => refuse(&unknown(
                    "actor",
                    name,
                    self.model.actors.keys().map(|id| &**id).chain(ROLES),
                )),
            },
        }
    }

    /// Compiles `it == user` or `target != rat`. Gives nothing for any other comparison.
    pub(super) fn identity(
        &mut self,
        operator: Binary,
        left: &Expr,
        right: &Expr,
        spot: Spot<'_>,
    ) -> Result<Option<Value>, Problem> {
        let is_role = |word: &Word| ROLES.contains(&word.text.as_str());
        let (role, other) = match (operator, left.as_name(), right.as_name()) {
            (Binary::Equal | Binary::NotEqual, Some(a), Some(b)) if is_role(a) => (a, b),
            (Binary::Equal | Binary::NotEqual, Some(a), Some(b)) if is_role(b) => (b, a),
            _ => return Ok(None),
        };
        let (first, second) = (self.who(role, spot)?, self.who(other, spot)?);
        // An id stands for all of its kind, so that it also fits the second and third.
        let (first, second) = match self.kinds.get(other.text.as_str()) {
            Some(kind) => (
                first.read(|base| Ok(Value::load(base, cell::KIND)))?,
                Value::Const(kind.to_cell().into()),
            ),
            None => (Value::whole(first.into_code()), Value::whole(second.into_code())),
        };
        spot.folded(left, Value::binary(operator, first, second)).map(Some)
    }

    fn of_actor(&mut self, base: Base, word: &Word, spot: Spot<'_>) -> Compiled {
        let name = word.text.as_str();
        let load = |offset| Int::Load(Cell { base, offset });
        match (name, self.setting.symbols.get(name)) {
            ("standing", _) => Ok(Value::load(base, cell::STANDING)),
            ("fallen", _) => Ok(Value::load(base, cell::FALLEN)),
            ("actions_left", _) => Ok(Value::load(base, cell::ACTIONS_LEFT)),
            ("summoned", _) => Ok(Value::whole(fuse::not(fuse::not(load(cell::SUMMONER))))),
            ("hp_share", _) => {
                // An actor who isn't in the battle has 0 of 0.
                let max_hp = self.stat_code(base, crate::battle::StatId::MAX_HP);
                let max_hp = Int::Max(Box::new([max_hp, Int::Const(1)]));
                Ok(Value::General(Fraction::Quotient(Box::new([load(cell::HP), max_hp]))))
            }
            (_, Some(Symbol::Stat | Symbol::Pool)) => self.stat_reading(base, word, spot),
            (_, Some(Symbol::Derived(_)))
                if spot.scope.starting.is_some() && base == Base::User =>
            {
                Err(spot.error(
                    &word.span,
                    format!("a starting value can't read the derived stat `{name}`"),
                ))
            }
            (_, Some(Symbol::Derived(formula))) => self.derived(base, formula),
            (_, Some(Symbol::Status(source))) => {
                let id = self.status_id(&name.into(), source, StatusKind::Timed);
                Ok(Value::load(base, self.rules.statuses[id].flag))
            }
            (_, Some(Symbol::Mark(source))) => {
                let id = self.status_id(&name.into(), source, StatusKind::Mark);
                Ok(Value::load(base, self.rules.statuses[id].flag))
            }
            (_, Some(Symbol::Constant)) => Err(spot
                .error(&word.span, format!("`{name}` is a constant, so write it with no actor"))),
            (_, None) => {
                let known = self.setting.symbols.names.keys().copied().chain(FACTS);
                Err(spot.error(&word.span, unknown("stat or status", name, known)))
            }
        }
    }

    pub(super) fn derived(&mut self, base: Base, formula: &Formula) -> Compiled {
        // A group inside the formula rebinds `it`, so `it` can't stand in for its user.
        let user = if base == Base::It { Base::User } else { base };
        let scope = Scope { user, ..Scope::user().without_dice("a derived stat") };
        let expr = self.parse(formula)?;
        let spot = Spot { place: &formula.place, scope: &scope };
        let value = self.expanding(&formula.place, |compiler| compiler.expr(&expr, spot))??;
        Ok(if user == base { value } else { value.read_as(Int::Actor(base)) })
    }

    pub(super) fn curve_reading(
        &mut self,
        expr: &Expr,
        word: &Word,
        level: &Expr,
        spot: Spot<'_>,
    ) -> Compiled {
        let found = self.model.curves.find("curve", &word.text, spot.place);
        let (id, _) = found.map_err(|problem| spot.error(&word.span, problem.message))?;
        let values = self.setting.values.curve(id)?;
        let level = match self.expr(level, spot)? {
            Value::Const(level) => {
                return spot.folded(expr, values.read(id, &level).map(Value::Const));
            }
            level => Box::new(level.into_fraction()),
        };
        let is_whole = values.points().all(|(_, value)| value.to_integer().is_some());
        let curves = &mut self.rules.curves;
        let curve =
            *self.curves.entry(id.clone()).or_insert_with(|| curves.add((id.clone(), values)));
        let reading = Value::General(Fraction::Curve(curve, level));
        Ok(if is_whole { reading.rounded(self.rules.rounding) } else { reading })
    }
}
