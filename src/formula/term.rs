//! A formula whose names have been given a meaning, and the one plain way to work it out.

use super::{Arithmetic, ArithmeticError, Binary, Error, Expr, Family, Number, Over, Span, Syntax};
use super::{parse, unknown};

/// A formula as a tree. `R` is whatever it reads that isn't arithmetic: a name, a curve, a roll.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Term<R> {
    /// Its bytes in the formula's text.
    pub span: Span,
    pub operation: Operation<R>,
    pub arguments: Vec<Self>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Operation<R> {
    Number(Number),
    Binary(Binary),
    If,
    Arithmetic(Arithmetic),
    Read(R),
}

/// What gives a term's readings their values.
pub(crate) trait Reader<R> {
    type Error;

    /// The value of `term`, which reads `reading`. Its arguments aren't worked out yet.
    fn read(&mut self, reading: &R, term: &Term<R>) -> Result<Number, Self::Error>;

    fn fail(&mut self, error: ArithmeticError, term: &Term<R>) -> Self::Error;
}

impl<R> Term<R> {
    pub fn number(value: impl Into<Number>) -> Self {
        Self { span: 0..0, operation: Operation::Number(value.into()), arguments: Vec::new() }
    }

    pub fn read(reading: R, arguments: Vec<Self>) -> Self {
        Self { span: 0..0, operation: Operation::Read(reading), arguments }
    }

    /// `self`, the operator and `right`.
    pub fn with(self, operator: Binary, right: Self) -> Self {
        let span = self.span.clone();
        Self { span, operation: Operation::Binary(operator), arguments: vec![self, right] }
    }

    /// The tree of `expr`. `reading` gives each part that isn't arithmetic, and may give any other.
    pub fn of<E>(
        expr: &Expr,
        reading: &mut impl FnMut(&Expr) -> Option<Result<Self, E>>,
    ) -> Result<Self, E> {
        let span = expr.span.clone();
        if let Some(term) = reading(expr) {
            return Ok(Self { span, ..term? });
        }
        let (operation, first) = match &expr.syntax {
            Syntax::Number(value) => (Operation::Number(value.clone()), None),
            Syntax::Negate(_) => (Operation::Binary(Binary::Subtract), Some(Self::number(0))),
            Syntax::Not(_) => (Operation::Binary(Binary::Equal), Some(Self::number(0))),
            Syntax::Binary(operator, ..) => (Operation::Binary(*operator), None),
            Syntax::Call(function, _) => match function.family() {
                Family::If => (Operation::If, None),
                Family::Arithmetic(function) => (Operation::Arithmetic(function), None),
                Family::Roll(_) | Family::Over(_) | Family::History(_) | Family::Window(_) => {
                    unreachable!("`reading` gives `{}`", function.name())
                }
            },
            Syntax::Name(_) | Syntax::Member(..) | Syntax::Index(..) => {
                unreachable!("`reading` gives every name")
            }
        };
        let written = expr.children().into_iter().map(|child| Self::of(child, reading));
        let arguments = first.map(Ok).into_iter().chain(written).collect::<Result<_, E>>()?;
        Ok(Self { span, operation, arguments })
    }

    /// The same arithmetic, with each reading and all under it replaced.
    pub fn map<S, E>(
        &self,
        replace: &mut impl FnMut(&R, &Self) -> Result<Term<S>, E>,
    ) -> Result<Term<S>, E> {
        let span = self.span.clone();
        let operation = match &self.operation {
            Operation::Read(reading) => return Ok(Term { span, ..replace(reading, self)? }),
            Operation::Number(value) => Operation::Number(value.clone()),
            Operation::Binary(operator) => Operation::Binary(*operator),
            Operation::If => Operation::If,
            Operation::Arithmetic(function) => Operation::Arithmetic(*function),
        };
        let arguments =
            self.arguments.iter().map(|it| it.map(replace)).collect::<Result<_, E>>()?;
        Ok(Term { span, operation, arguments })
    }

    pub fn reading(&self) -> Option<&R> {
        if let Operation::Read(reading) = &self.operation { Some(reading) } else { None }
    }

    /// Every reading with its term, from left to right.
    pub fn readings(&self) -> impl Iterator<Item = (&R, &Self)> {
        let mut unvisited = vec![self];
        let terms = std::iter::from_fn(move || {
            unvisited.pop().inspect(|term| unvisited.extend(term.arguments.iter().rev()))
        });
        terms.filter_map(|term| Some((term.reading()?, term)))
    }

    /// How many parts it has.
    pub fn size(&self) -> usize {
        1 + self.arguments.iter().map(Self::size).sum::<usize>()
    }

    /// The parts of a chain of `and`, or else the term itself.
    pub fn clauses(&self) -> Vec<&Self> {
        match self.operation {
            Operation::Binary(Binary::And) => {
                self.arguments.iter().flat_map(Self::clauses).collect()
            }
            _ => vec![self],
        }
    }

    /// Its exact value. A condition is 1 if it holds, and 0 if not.
    pub fn evaluate<T: Reader<R>>(&self, reader: &mut T) -> Result<Number, T::Error> {
        let arguments = &self.arguments;
        let result = match &self.operation {
            Operation::Number(value) => return Ok(value.clone()),
            Operation::Read(reading) => return reader.read(reading, self),
            Operation::If => {
                let is_false = arguments[0].evaluate(reader)?.is_zero();
                return arguments[if is_false { 2 } else { 1 }].evaluate(reader);
            }
            Operation::Binary(operator) => match (operator, arguments[0].evaluate(reader)?) {
                (Binary::And, left) if left.is_zero() => Ok(Number::ZERO),
                (Binary::Or, left) if !left.is_zero() => Ok(Number::ONE),
                (_, left) => operator.apply(&left, &arguments[1].evaluate(reader)?),
            },
            Operation::Arithmetic(function) => {
                let values: Result<Vec<_>, _> =
                    arguments.iter().map(|it| it.evaluate(reader)).collect();
                function.apply(&values?)
            }
        };
        result.map_err(|error| reader.fail(error, self))
    }

    /// The value of this call of a function over a group. `of` works a part out for one member.
    pub fn over<T: Reader<R>, M: Copy>(
        &self,
        function: Over,
        members: impl IntoIterator<Item = M>,
        reader: &mut T,
        of: impl Fn(&mut T, M, &Self) -> Result<Number, T::Error>,
    ) -> Result<Number, T::Error> {
        let (added, condition) = match function {
            Over::Sum => (self.arguments.first(), self.arguments.get(1)),
            Over::Any | Over::All | Over::Count => (None, self.arguments.first()),
        };
        let mut total = Number::ZERO;
        for member in members {
            let mut value =
                |part: Option<&Self>| part.map_or(Ok(Number::ONE), |it| of(reader, member, it));
            match (function, !value(condition)?.is_zero()) {
                (Over::Any, true) => return Ok(Number::ONE),
                (Over::All, false) => return Ok(Number::ZERO),
                (Over::Count | Over::Sum, true) => {
                    total = total.plus(&value(added)?).map_err(|error| reader.fail(error, self))?;
                }
                (Over::All, true) | (Over::Any | Over::Count | Over::Sum, false) => {}
            }
        }
        Ok(if function == Over::All { Number::ONE } else { total })
    }
}

/// The value of a formula that mentions no names.
pub fn constant(text: &str) -> Result<Number, Error> {
    evaluate(&parse(text)?, &[])
}

/// The value of a formula of arithmetic and of these names.
pub fn evaluate(expr: &Expr, names: &[(&str, Number)]) -> Result<Number, Error> {
    struct Refusing;

    impl Reader<Error> for Refusing {
        type Error = Error;

        fn read(&mut self, refusal: &Error, _: &Term<Error>) -> Result<Number, Error> {
            Err(refusal.clone())
        }

        fn fail(&mut self, error: ArithmeticError, term: &Term<Error>) -> Error {
            Error::new(&term.span, error)
        }
    }

    let missing = |what, word: &super::Word| {
        Error::new(&word.span, unknown(what, &word.text, names.iter().map(|(name, _)| *name)))
    };
    let term = Term::of::<Error>(expr, &mut |part| {
        let refusal = match &part.syntax {
            Syntax::Name(word) => match names.iter().find(|(name, _)| *name == word.text) {
                Some((_, value)) => return Some(Ok(Term::number(value.clone()))),
                None => missing("name", word),
            },
            Syntax::Member(owner, _) => missing("name", owner),
            Syntax::Index(_, curve, _) => missing("curve", curve),
            Syntax::Call(function, _) if !function.family().is_arithmetic() => {
                Error::new(&part.span, function.needs_a_battle())
            }
            _ => return None,
        };
        Some(Ok(Term::read(refusal, Vec::new())))
    });
    term?.evaluate(&mut Refusing)
}

type Calculated = Result<Number, ArithmeticError>;

impl Binary {
    pub(crate) fn apply(self, left: &Number, right: &Number) -> Calculated {
        match self {
            Self::Or => Ok((!left.is_zero() || !right.is_zero()).into()),
            Self::And => Ok((!left.is_zero() && !right.is_zero()).into()),
            Self::Equal => Ok((left == right).into()),
            Self::NotEqual => Ok((left != right).into()),
            Self::Less => Ok((left < right).into()),
            Self::AtMost => Ok((left <= right).into()),
            Self::Greater => Ok((left > right).into()),
            Self::AtLeast => Ok((left >= right).into()),
            Self::Add => left.plus(right),
            Self::Subtract => left.minus(right),
            Self::Multiply => left.times(right),
            Self::Divide => left.over(right),
            Self::Power => left.power(right),
        }
    }
}
