//! The levels that a target on levels covers.

use super::Values;
use crate::battle::limits::MAX_LEVEL;
use crate::formula::{Expr, Number, Syntax};
use crate::project::Problem;
use crate::project::model::Formula;

impl Values {
    /// The levels at which `rule` has to hold. There are none if nothing says where they end.
    pub(crate) fn levels(
        &self,
        rule: &Formula,
        from: &Formula,
        to: Option<&Formula>,
        step: &Formula,
    ) -> Result<Vec<i64>, Problem> {
        let level = |formula| self.whole(formula, &[], 1..=MAX_LEVEL);
        let (from, step) = (level(from)?, level(step)? as usize);
        if let Some(to) = to.map(level).transpose()? {
            if from > to {
                let message = format!("there is no level from {from} up to {to}");
                return Err(Problem::error(&rule.place, message));
            }
            return Ok((from..=to).step_by(step).collect());
        }
        let expr = self.parse(rule)?;
        let readings = self.curve_readings(rule, &expr)?;
        let last = match (readings.iter().map(|(_, last)| *last).max(), &self.model().progression) {
            _ if !reads_level(&expr) => from,
            (Some(last), _) => last.max(from),
            (None, Some(table)) => level(&table.arenas)?,
            (None, None) => return Ok(Vec::new()),
        };
        // `hp[level + 1] > hp[level]` ends a level before its curve does.
        let is_past_a_curve = |level: i64| {
            let given = [("level", Number::from(level))];
            let is_past = |(index, last): &(Formula, i64)| {
                self.evaluate(index, &given).is_ok_and(|read| read > Number::from(*last))
            };
            readings.iter().any(is_past) && self.evaluate(rule, &given).is_err()
        };
        let levels = (from..=last).step_by(step);
        Ok(levels.take_while(|&level| level == from || !is_past_a_curve(level)).collect())
    }

    /// For each curve that is read at a formula of `level`: that formula, and the curve's last level.
    fn curve_readings(&self, rule: &Formula, expr: &Expr) -> Result<Vec<(Formula, i64)>, Problem> {
        let mut found = Vec::new();
        expr.walk(&mut |part| match &part.syntax {
            Syntax::Index(curve, index) if reads_level(index) => {
                found.push((curve.text.clone(), index.span.clone()));
            }
            _ => {}
        });
        let reading = |(curve, span): (String, std::ops::Range<usize>)| {
            self.model().curves.find("curve", &curve, &rule.place)?;
            let last = self.curve(&curve)?.points().last().map_or(1, |(level, _)| level.into());
            Ok((Formula { text: rule.text[span].into(), place: rule.place.clone() }, last))
        };
        found.into_iter().map(reading).collect()
    }
}

fn reads_level(expr: &Expr) -> bool {
    let mut reads = false;
    expr.walk(&mut |part| reads |= part.as_name().is_some_and(|name| name.text == "level"));
    reads
}
