//! The levels that a target on levels covers.

use super::Values;
use super::lookup::Lookup;
use crate::battle::limits::MAX_LEVEL;
use crate::formula::{Number, Term};
use crate::project::Problem;
use crate::project::model::Formula;
use crate::project::resolve::Reference;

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
        let term = &self.resolver.formula(rule)?.term;
        let mut readings = Vec::new();
        for (reference, part) in term.readings().filter(|(_, part)| part.reads_given("level")) {
            if let Reference::Curve(id) = reference {
                let last = self.curve(id)?.points().last().map_or(1, |(level, _)| level.into());
                readings.push((&part.arguments[0], last));
            }
        }
        let last = match (readings.iter().map(|(_, last)| *last).max(), &self.model().progression) {
            _ if !term.reads_given("level") => from,
            (Some(last), _) => last.max(from),
            (None, Some(table)) => level(&table.arenas)?,
            (None, None) => return Ok(Vec::new()),
        };
        // `hp[level + 1] > hp[level]` ends a level before its curve does.
        let is_past_a_curve = |level: i64| {
            let given = [("level", Number::from(level))];
            let is_past = |&(index, last): &(&Term<Reference>, i64)| {
                Lookup::new(self, &given)
                    .term(index, &rule.place)
                    .is_ok_and(|read| read > Number::from(last))
            };
            readings.iter().any(is_past) && self.evaluate(rule, &given).is_err()
        };
        let levels = (from..=last).step_by(step);
        Ok(levels.take_while(|&level| level == from || !is_past_a_curve(level)).collect())
    }
}
