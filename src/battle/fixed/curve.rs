//! A curve as plain numbers.

use std::collections::BTreeMap;

use super::Values;
use super::lookup::Lookup;
use crate::battle::limits::MAX_LEVEL;
use crate::formula::{ArithmeticError, Number};
use crate::project::Problem;
use crate::project::model::{Curve, CurveShape, Formula, Map, kind};

/// A curve's exact number at each of its levels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CurveValues {
    first_level: u32,
    values: Vec<Number>,
}

impl CurveValues {
    /// Each level with its number. A curve of points starts at its first point.
    pub fn points(&self) -> impl Iterator<Item = (u32, &Number)> {
        (self.first_level..).zip(&self.values)
    }

    /// The number at a level, if the curve reaches it.
    pub fn at(&self, level: u32) -> Option<&Number> {
        self.values.get(level.checked_sub(self.first_level)? as usize)
    }

    pub(crate) fn read(&self, id: &str, level: &Number) -> Result<Number, String> {
        let whole = level.to_integer().and_then(|level| u32::try_from(level).ok());
        whole.and_then(|level| self.at(level)).cloned().ok_or_else(|| {
            let (first, last) =
                (self.first_level, self.first_level as usize + self.values.len() - 1);
            format!("curve `{id}` has the levels {first} to {last}, and is read at {level}")
        })
    }

    pub(super) fn of(values: &Values, curve: &Curve) -> Result<Self, Problem> {
        let at_level = |formula, level: i64| values.evaluate(formula, &[("level", level.into())]);
        let from_one = |values| Self { first_level: 1, values };
        let found = match &curve.shape {
            CurveShape::List { values: list } => {
                let numbers = list.iter().zip(1..).map(|(formula, level)| at_level(formula, level));
                from_one(numbers.collect::<Result<_, _>>()?)
            }
            CurveShape::Formula { formula, levels } => {
                let term = &values.resolver.formula(formula)?.term;
                let numbers = (1..=values.whole(levels, &[], 1..=MAX_LEVEL)?).map(|level| {
                    Lookup::new(values, &[("level", level.into())]).term(term, &formula.place)
                });
                from_one(numbers.collect::<Result<_, _>>()?)
            }
            CurveShape::Points { values: points } => Self::through(points, at_level)?,
        };
        if found.values.is_empty() {
            return Err(Problem::error(&curve.place, "a curve needs at least one value"));
        }
        Ok(found)
    }

    fn through<'a>(
        points: &'a Map<kind::Level, Formula>,
        at_level: impl Fn(&'a Formula, i64) -> Result<Number, Problem>,
    ) -> Result<Self, Problem> {
        let mut known = BTreeMap::new();
        for (level, formula) in points.iter() {
            let level = level.parse().ok().filter(|level| (1..=MAX_LEVEL).contains(level));
            let level = level.ok_or_else(|| {
                Problem::error(&formula.place, format!("a level must be from 1 to {MAX_LEVEL}"))
            })?;
            known.insert(level, at_level(formula, level)?);
        }
        let mut values = Vec::new();
        for ((&from, start), (&to, end)) in known.iter().zip(known.iter().skip(1)) {
            let between = |level: i64| -> Result<Number, ArithmeticError> {
                start.plus(&end.minus(start)?.times(&Number::ratio(level - from, to - from)?)?)
            };
            for level in from..to {
                values.push(
                    between(level).map_err(|e| Problem::error(&points.place, e.to_string()))?,
                );
            }
        }
        values.extend(known.values().next_back().cloned());
        Ok(Self { first_level: known.keys().next().map_or(1, |&level| level as u32), values })
    }
}
