//! RON as it is written: values and where they stand, with no meaning given to them yet.

use super::Span;
use crate::project::{Form, Id, Shape};

/// One value in the text.
#[derive(Debug)]
pub(super) struct Term {
    pub span: Span,
    pub body: Body,
}

#[derive(Debug)]
pub(super) enum Body {
    /// A number, as written.
    Number(Id),
    /// A string, decoded.
    Quoted(Id),
    /// A bare word, such as `true` or a case with no fields.
    Word(Id),
    Group(Box<Group>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Bracket {
    Round,
    Square,
    Curly,
}

/// Items in brackets.
#[derive(Debug)]
pub(super) struct Group {
    /// The word before a round bracket.
    pub name: Option<Id>,
    pub bracket: Bracket,
    /// What lies between the brackets.
    pub inside: Span,
    pub items: Vec<Item>,
}

#[derive(Debug)]
pub(super) struct Item {
    /// The field's name or the entry's id.
    pub label: Option<Term>,
    pub value: Term,
    pub comma: Option<usize>,
}

impl Bracket {
    pub fn marks(self) -> (char, char) {
        match self {
            Self::Round => ('(', ')'),
            Self::Square => ('[', ']'),
            Self::Curly => ('{', '}'),
        }
    }
}

impl Term {
    pub fn word(&self) -> Option<&str> {
        match &self.body {
            Body::Word(word) => Some(word),
            _ => None,
        }
    }

    pub fn group(&self) -> Option<&Group> {
        match &self.body {
            Body::Group(group) => Some(group),
            _ => None,
        }
    }

    pub fn is_none(&self) -> bool {
        self.word() == Some("None")
    }

    /// The value inside `Some( )`, or else this one.
    pub fn without_some(&self) -> &Term {
        match self.group().map(|group| (group.name.as_deref(), &group.items[..])) {
            Some((Some("Some"), [Item { label: None, value, .. }])) => value,
            _ => self,
        }
    }

    /// The form of the record that this stands for, if it is written as its first field alone.
    pub fn short_form(&self, shape: Shape) -> Option<&'static Form> {
        match shape {
            Shape::Record(form) if form.has_short_form && self.fields_of(form).is_none() => {
                Some(form)
            }
            _ => None,
        }
    }

    /// The round brackets of a record of this form, with or without its name.
    pub fn fields_of(&self, form: &Form) -> Option<&Group> {
        self.group().filter(|group| {
            group.bracket == Bracket::Round
                && group.name.as_deref().is_none_or(|name| name == form.name)
        })
    }
}

impl Group {
    pub fn is_positional(&self) -> bool {
        self.items.first().is_some_and(|item| item.label.is_none())
    }

    /// The field of `form` that the item at `index` sets, by its name or by its position.
    pub fn field_index(&self, index: usize, form: &Form) -> Option<usize> {
        match &self.items[index].label {
            Some(label) => form.names().position(|name| label.word() == Some(name)),
            None => (index < form.fields.len()).then_some(index),
        }
    }
}

impl Item {
    /// Its label if it has one, and otherwise its value.
    pub fn head(&self) -> &Span {
        &self.label.as_ref().unwrap_or(&self.value).span
    }
}
