//! The export model's values, which know nothing of any format.
//!
//! No kind of record holds its own kind, so each format can give each kind a plain type.

use indexmap::IndexMap;

use crate::formula::Number;
use crate::project::Id;

/// Fields in the order of their declaration.
pub(super) type Record = IndexMap<&'static str, Datum>;

/// Records by id, in the project's order.
pub(super) type Entries = IndexMap<Id, Record>;

#[derive(Clone, Debug)]
pub(super) enum Datum {
    Flag(bool),
    /// Words, an id, or the name of a case.
    Text(String),
    Quantity(Quantity),
    Numbers(Vec<Number>),
    /// Texts or records.
    List(Vec<Datum>),
    Entries(Entries),
    Record(Record),
    /// A field whose absence has a meaning of its own.
    Optional(Option<Box<Datum>>),
}

impl Datum {
    pub fn text(text: &str) -> Self {
        Self::Text(text.to_owned())
    }

    pub fn as_number(&self) -> Option<&Number> {
        match self {
            Self::Quantity(quantity) => quantity.value.as_ref(),
            _ => None,
        }
    }

    pub fn number(value: Number) -> Self {
        Self::Quantity(Quantity { value: Some(value), formula: None })
    }
}

/// A number, a formula, or both where the number holds only by default.
#[derive(Clone, Debug)]
pub(super) struct Quantity {
    pub value: Option<Number>,
    /// A record of `text` and `tree`.
    pub formula: Option<Record>,
}
