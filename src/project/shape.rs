//! What each node of a project may hold.
//!
//! The shapes come from the declarations in [`model`](super::model). Reading, saving, value paths
//! and the editor's forms all follow them, so a new field needs no code in any of those.

/// The kind of thing that an id names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// An entry of `constants`.
    Constant,
    /// An entry of `curves`.
    Curve,
    /// A stat, a counter or a pool. Giving it to an actor or a side declares it.
    Stat,
    /// An entry of `derived`.
    Derived,
    /// A step of `hit`.
    Step,
    /// An entry of `actors`.
    Actor,
    /// An entry of `moves`.
    Move,
    /// An entry of `tables`.
    Table,
    /// An entry of `brains`.
    Brain,
    /// An entry of `routines`.
    Routine,
    /// An entry of `statuses`.
    Status,
    /// An entry of `tags`.
    Tag,
    /// An entry of `items`.
    Item,
    /// An entry of `sets`.
    Set,
    /// An entry of `encounters`.
    Encounter,
    /// An entry of `progression.loadouts`.
    Loadout,
    /// An entry of `variants`.
    Variant,
    /// An entry of `targets`.
    Target,
    /// A value of the reference model.
    Reference,
    /// A level of a curve: a whole number from 1, written without quotes.
    Level,
    /// A value path, such as `moves.bite.damage`.
    Path,
}

/// What a node holds.
#[derive(Clone, Copy, Debug)]
pub enum Shape {
    /// A [`Node::Flag`](super::Node::Flag).
    Flag,
    /// Plain words.
    Text,
    /// Words in which `{formula}` stands for that formula's value.
    Description,
    /// A whole number from 0 that can't be a formula.
    Count,
    /// A number or a formula.
    Formula,
    /// A stat to write to: `charge`, or `target.charge`.
    StatOf,
    /// The id of something of this kind.
    Name(Kind),
    /// A list of this shape.
    List(fn() -> Shape),
    /// Entries of this shape, keyed by ids of this kind.
    Map(Kind, fn() -> Shape),
    /// Named fields.
    Record(&'static Form),
    /// One of several cases. The first is the default.
    Choice(&'static Cases),
}

/// The fields of a record, or of one case of a choice.
#[derive(Debug)]
pub struct Form {
    /// The record's or the case's name.
    pub name: &'static str,
    /// What it is for, in a designer's words.
    pub help: &'static str,
    /// Whether a record that sets only its first field may be written as that field alone.
    pub has_short_form: bool,
    /// The fields, in the order in which a case takes them without names.
    pub fields: &'static [Field],
}

/// The cases of a choice.
#[derive(Debug)]
pub struct Cases {
    /// The choice's name, such as `Effect`.
    pub name: &'static str,
    /// What it is for.
    pub help: &'static str,
    /// Each case.
    pub cases: &'static [Form],
}

/// One field of a [`Form`].
#[derive(Debug)]
pub struct Field {
    /// Its key in the file.
    pub name: &'static str,
    /// What it is for, with its unit.
    pub help: &'static str,
    /// What it holds.
    pub shape: fn() -> Shape,
    /// The text that stands in when it is absent.
    pub default: Option<&'static str>,
    /// Whether being absent has a meaning of its own, unlike being empty.
    pub is_optional: bool,
}

impl Form {
    /// The field of that name.
    pub fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.name == name)
    }
}

impl Cases {
    /// The case of that name.
    pub fn case(&self, name: &str) -> Option<&Form> {
        self.cases.iter().find(|case| case.name == name)
    }
}
