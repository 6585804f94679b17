//! The tree of a parsed formula.

use super::{Function, Number};

/// A range of bytes in a formula's text.
pub type Span = std::ops::Range<usize>;

/// A formula, or a part of one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Expr {
    /// Where it stands in the text.
    pub span: Span,
    /// What it is.
    pub syntax: Syntax,
}

/// A name, with its place in the text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Word {
    /// The name, without any backticks.
    pub text: String,
    /// Where it stands, backticks included.
    pub span: Span,
}

/// The forms of a formula.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Syntax {
    /// `12`, `1.15`, `35%`, `true` or `false`.
    Number(Number),
    /// `attack`.
    Name(Word),
    /// `target.defense`.
    Member(Word, Word),
    /// `enemy_hp[level]`, `chart[fire, ice]`, or with an owner `target.rate[fire]`.
    Index(Option<Word>, Word, Vec<Expr>),
    /// `max(1, attack)`. `2d6` is a call of `dice`.
    Call(Function, Vec<Expr>),
    /// `-x`.
    Negate(Box<Expr>),
    /// `not x`.
    Not(Box<Expr>),
    /// `a + b`, and the like.
    Binary(Binary, Box<Expr>, Box<Expr>),
}

/// An operator between two values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Binary {
    /// `or`.
    Or,
    /// `and`.
    And,
    /// `==`.
    Equal,
    /// `!=`.
    NotEqual,
    /// `<`.
    Less,
    /// `<=`.
    AtMost,
    /// `>`.
    Greater,
    /// `>=`.
    AtLeast,
    /// `+`.
    Add,
    /// `-`.
    Subtract,
    /// `*`.
    Multiply,
    /// `/`.
    Divide,
    /// `^`.
    Power,
}

impl Binary {
    /// For a comparison, whether it holds when the left is less than, equal to, and greater than
    /// the right.
    pub(crate) fn accepts(self) -> Option<[bool; 3]> {
        match self {
            Self::Equal => Some([false, true, false]),
            Self::NotEqual => Some([true, false, true]),
            Self::Less => Some([true, false, false]),
            Self::AtMost => Some([true, true, false]),
            Self::Greater => Some([false, false, true]),
            Self::AtLeast => Some([false, true, true]),
            Self::Or
            | Self::And
            | Self::Add
            | Self::Subtract
            | Self::Multiply
            | Self::Divide
            | Self::Power => None,
        }
    }
}

impl Expr {
    /// The formulas directly inside this one.
    pub(crate) fn children(&self) -> Vec<&Expr> {
        match &self.syntax {
            Syntax::Number(_) | Syntax::Name(_) | Syntax::Member(..) => Vec::new(),
            Syntax::Negate(inner) | Syntax::Not(inner) => vec![inner],
            Syntax::Index(.., arguments) | Syntax::Call(_, arguments) => arguments.iter().collect(),
            Syntax::Binary(_, left, right) => vec![left, right],
        }
    }

    /// Calls `visit` on this formula and on everything inside it, from left to right.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Expr)) {
        visit(self);
        for child in self.children() {
            child.walk(visit);
        }
    }

    /// The name, if the formula is nothing else.
    pub(crate) fn as_name(&self) -> Option<&Word> {
        match &self.syntax {
            Syntax::Name(word) => Some(word),
            _ => None,
        }
    }
}

/// An id as a formula has to spell it: in backticks, unless it reads as one plain name.
///
/// ```
/// use counterweight::formula::quote_name;
///
/// assert_eq!(quote_name("fire_2"), "fire_2");
/// assert_eq!(quote_name("2nd wind"), "`2nd wind`");
/// ```
pub fn quote_name(id: &str) -> String {
    let reads_back =
        super::parse(id).is_ok_and(|expr| expr.as_name().is_some_and(|w| w.text == id));
    if reads_back { id.to_owned() } else { format!("`{id}`") }
}
