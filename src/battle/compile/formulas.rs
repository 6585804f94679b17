//! Compiles a formula for the use that it is put to: a cell, a condition, a weight or a local.

use std::sync::Arc;

use super::Compiler;
use super::algebra::{self, Value};
use super::fuse;
use super::scope::Scope;
use crate::battle::rules::{
    Amount, Code, Condition, Int, Local, Site, SiteId, Store, Wait, Watched, cell,
};
use crate::battle::time::{TICKS_PER_SECOND, Time};
use crate::formula::{self, ArithmeticError, Binary, Error, Expr, Number, Syntax};
use crate::project::model::Formula;
use crate::project::{Id, Place, Problem};

const NEGATIVE: &str = "this can't be negative";

/// A formula's place, with what it can see.
#[derive(Clone, Copy)]
pub(super) struct Spot<'s> {
    pub place: &'s Place,
    pub scope: &'s Scope,
}

pub(super) type Compiled = Result<Value, Problem>;

impl<'s> Spot<'s> {
    pub fn error(self, span: &formula::Span, message: impl ToString) -> Problem {
        Problem::in_formula(self.place, Error::new(span, message))
    }

    pub fn seeing<'t>(self, scope: &'t Scope) -> Spot<'t>
    where
        's: 't,
    {
        Spot { place: self.place, scope }
    }

    pub fn folded(self, expr: &Expr, result: Result<Value, impl ToString>) -> Compiled {
        match result {
            Ok(value) => Ok(value),
            Err(_) if self.scope.is_unreachable => Ok(Value::ZERO),
            Err(error) => Err(self.error(&expr.span, error)),
        }
    }
}

impl Compiler<'_> {
    pub(super) fn parse(&self, formula: &Formula) -> Result<Arc<Expr>, Problem> {
        self.setting.values.parse(formula)
    }

    pub(super) fn expr(&mut self, expr: &Expr, spot: Spot<'_>) -> Compiled {
        self.count_part();
        match &expr.syntax {
            Syntax::Number(value) => Ok(Value::Const(value.clone())),
            Syntax::Name(name) => self.name(name, spot),
            Syntax::Member(owner, name) => self.member(owner, name, spot),
            Syntax::Index(curve, level) => self.curve_reading(expr, curve, level, spot),
            Syntax::Call(function, arguments) => self.call(expr, *function, arguments, spot),
            Syntax::Not(inner) => Ok(Value::whole(fuse::not(self.expr(inner, spot)?.into_truth()))),
            Syntax::Negate(inner) => {
                let inner = self.expr(inner, spot)?;
                spot.folded(expr, Value::binary(Binary::Subtract, Value::ZERO, inner))
            }
            Syntax::Binary(operator, left, right) => {
                if let Some(identity) = self.identity(*operator, left, right, spot)? {
                    return Ok(identity);
                }
                let left = self.expr(left, spot)?;
                let right = match operator {
                    Binary::And | Binary::Or => self.expr(
                        right,
                        spot.seeing(&spot.scope.only_if(&left, *operator == Binary::And)),
                    )?,
                    _ => self.expr(right, spot)?,
                };
                spot.folded(expr, Value::binary(*operator, left, right))
            }
        }
    }

    /// Compiles a formula. One with a problem becomes 1, which can set off no further problem.
    pub(super) fn value(&mut self, formula: &Formula, scope: &Scope) -> Value {
        if formula.text.starts_with(|c: char| c.is_ascii_digit())
            && let Ok(whole) = formula.text.parse::<i64>()
        {
            return Value::Const(whole.into());
        }
        let result = self
            .parse(formula)
            .and_then(|expr| self.expr(&expr, Spot { place: &formula.place, scope }));
        self.reported(result).unwrap_or(Value::Const(Number::ONE))
    }

    /// A site that can show the values that `expr` reads.
    fn explained_site(&mut self, formula: &Formula, expr: &Expr, scope: &Scope) -> SiteId {
        let mut watches: Vec<Watched> = Vec::new();
        let mut unvisited = vec![expr];
        while let Some(part) = unvisited.pop() {
            let is_reading = match &part.syntax {
                Syntax::Name(_) | Syntax::Member(..) | Syntax::Index(..) => true,
                Syntax::Call(f, _) => f.takes_group() || f.takes_move() || f.takes_window(),
                _ => false,
            };
            if !is_reading {
                unvisited.extend(part.children().into_iter().rev());
                continue;
            }
            let text = formula.text[part.span.clone()].trim();
            let quiet = scope.without_dice("an explanation");
            let spot = Spot { place: &formula.place, scope: &quiet };
            if !watches.iter().any(|known| &*known.name == text)
                && let Ok(value) = self.expr(part, spot)
            {
                let meaning = self.meaning(part, spot);
                watches.push(Watched { name: text.into(), value: value.into_amount(), meaning });
            }
        }
        let text = formula.text[expr.span.clone()].into();
        self.rules.sites.add(Site { place: formula.place.clone(), text, watches })
    }

    fn formula_site(&mut self, formula: &Formula, scope: &Scope) -> SiteId {
        match self.parse(formula) {
            Ok(expr) => self.explained_site(formula, &expr, scope),
            Err(_) => self.site(&formula.place),
        }
    }

    fn explained(&mut self, formula: &Formula, scope: &Scope) -> Code<Value> {
        Code { site: self.formula_site(formula, scope), value: self.value(formula, scope) }
    }

    pub(super) fn in_cell(&mut self, place: &Place, value: Value, scale: i64) -> Int {
        let cell = value.into_cell(scale, self.rules.rounding);
        let too_large = |error: ArithmeticError| Problem::error(place, error.to_string());
        self.reported(cell.map_err(too_large)).unwrap_or(Int::Const(1))
    }

    /// A value for a cell that holds it times `scale`.
    pub(super) fn cell_value(&mut self, formula: &Formula, scope: &Scope, scale: i64) -> Code<Int> {
        let value = self.value(formula, scope);
        Code { site: self.site(&formula.place), value: self.in_cell(&formula.place, value, scale) }
    }

    pub(super) fn whole(&mut self, formula: &Formula, scope: &Scope) -> Code<Int> {
        self.cell_value(formula, scope, 1)
    }

    /// A whole number whose working a replay shows.
    pub(super) fn explained_whole(&mut self, formula: &Formula, scope: &Scope) -> Code<Int> {
        let Code { site, value } = self.explained(formula, scope);
        Code { site, value: self.in_cell(&formula.place, value, 1) }
    }

    /// As [`Compiler::cell_value`], for something that it makes no sense to have less than 0 of.
    pub(super) fn quantity(&mut self, formula: &Formula, scope: &Scope, scale: i64) -> Code<Int> {
        let code = self.cell_value(formula, scope, scale);
        if matches!(code.value, Int::Const(..0)) && !scope.is_unreachable {
            self.error(&formula.place, NEGATIVE);
        }
        code
    }

    /// Whole rounds, or exact seconds on a clock.
    pub(super) fn duration(&mut self, formula: &Formula, scope: &Scope) -> Wait {
        self.wait(formula, scope, self.is_on_clock())
    }

    /// Exact seconds, which `rounding` has no part in, or else a whole count of rounds or actions.
    pub(super) fn wait(&mut self, formula: &Formula, scope: &Scope, is_seconds: bool) -> Wait {
        if !is_seconds {
            let Code { site, value } = self.quantity(formula, scope, 1);
            return Code { site, value: Amount::Scaled(value, 1) };
        }
        let seconds = self.value(formula, scope);
        let ticks = Value::binary(Binary::Multiply, seconds, Value::Const(TICKS_PER_SECOND.into()));
        let refusal = match &ticks {
            Ok(Value::Const(ticks)) if *ticks < Number::ZERO && !scope.is_unreachable => {
                Some(NEGATIVE.to_owned())
            }
            Ok(Value::Const(ticks)) if Time::of_ticks(ticks).is_none() => {
                Some(ArithmeticError::TooLarge.to_string())
            }
            Ok(_) => None,
            Err(error) => Some(error.to_string()),
        };
        refusal.into_iter().for_each(|message| self.error(&formula.place, message));
        Code { site: self.site(&formula.place), value: ticks.unwrap_or(Value::ZERO).into_amount() }
    }

    pub(super) fn exact(&mut self, formula: &Formula, scope: &Scope) -> Code<Amount> {
        let site = Site {
            place: formula.place.clone(),
            text: formula.text.trim().into(),
            watches: Vec::new(),
        };
        Code { site: self.rules.sites.add(site), value: self.value(formula, scope).into_amount() }
    }

    pub(super) fn weight(&mut self, formula: &Formula, scope: &Scope) -> Code<Amount> {
        let value = self.value(formula, &scope.without_dice("a weight"));
        if let Value::Const(weight) = &value
            && *weight < Number::ZERO
        {
            self.error(
                &formula.place,
                format!("a weight can't be negative, and this one is {weight}"),
            );
        }
        Code { site: self.formula_site(formula, scope), value: value.into_amount() }
    }

    pub(super) fn condition(&mut self, formula: Option<&Formula>, scope: &Scope) -> Condition {
        let Some(formula) = formula else { return Condition::default() };
        let Some(expr) = self.reported(self.parse(formula)) else { return Condition::default() };
        let mut scope = scope.clone();
        let mut clauses = Vec::new();
        for clause in expr.clauses() {
            let value = self.expr(clause, Spot { place: &formula.place, scope: &scope });
            let value = self.reported(value).unwrap_or(Value::ZERO).into_truth();
            let site = self.explained_site(formula, clause, &scope);
            scope.is_unreachable |= matches!(value, Int::Const(0));
            clauses.push(Code { site, value });
        }
        clauses.into()
    }

    /// Keeps a formula's value in a new local.
    pub(super) fn store(&mut self, name: &Id, formula: &Formula, scope: &Scope) -> Store {
        let Code { site, value } = self.explained(formula, scope);
        let value = value.into_amount();
        let scale = match value {
            Amount::Scaled(_, scale) if scale <= algebra::MAX_SCALE => Some(scale),
            _ => None,
        };
        let local = Local { offset: self.next_local, scale };
        self.next_local += if scale.is_some() { 1 } else { 2 };
        Store { name: name.clone(), local, code: Code { site, value } }
    }

    /// Keeps a formula's value as the `amount` of a hit or a heal.
    pub(super) fn store_amount(&mut self, name: &str, formula: &Formula, scope: &Scope) -> Store {
        let Code { site, value } = self.explained(formula, scope);
        self.has_met_fraction |= !value.is_whole();
        let code = Code { site, value: value.into_amount() };
        Store { name: name.into(), local: self.rules.hit.local(cell::AMOUNT), code }
    }
}
