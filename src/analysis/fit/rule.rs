//! The formula of an exact target, parsed once.

use crate::analysis::targets::reads_reference;
use crate::battle::Values;
use crate::formula::{self, Error, Expr, Names, Number, Word};
use crate::project::Problem;
use crate::project::model::Formula;

pub(super) struct Rule {
    expr: Expr,
    pub reads_reference: bool,
}

impl Rule {
    pub fn new(rule: &Formula) -> Result<Self, Problem> {
        let expr = formula::parse(&rule.text).map_err(|e| Problem::in_formula(&rule.place, e))?;
        Ok(Self { expr, reads_reference: reads_reference(rule) })
    }

    /// Whether it holds, and the project's numbers that it read. Those show what it depends on
    /// even while its verdict stays the same.
    pub fn test(&self, values: &Values, given: &[(&str, i64)]) -> (bool, Vec<Number>) {
        let mut reader = Reader { values, given, read: Vec::new() };
        (formula::evaluate(&self.expr, &mut reader).is_ok_and(|it| !it.is_zero()), reader.read)
    }
}

struct Reader<'a> {
    values: &'a Values,
    given: &'a [(&'a str, i64)],
    read: Vec<Number>,
}

impl Reader<'_> {
    fn note(&mut self, word: &Word, number: Option<Number>) -> Result<Number, Error> {
        self.read.extend(number.clone());
        number.ok_or_else(|| Error::new(&word.span, "this has no value"))
    }
}

impl Names for Reader<'_> {
    fn value(&mut self, _: Option<&Word>, name: &Word) -> Result<Number, Error> {
        match self.given.iter().find(|(given, _)| *given == name.text) {
            Some(&(_, value)) => Ok(value.into()),
            None => self.note(name, self.values.constant(&name.text).ok()),
        }
    }

    fn curve(&mut self, curve: &Word, level: &Number) -> Result<Number, Error> {
        let numbers = self.values.curve(&curve.text).ok();
        self.note(curve, numbers.and_then(|numbers| numbers.read(&curve.text, level).ok()))
    }
}
