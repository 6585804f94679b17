//! What each node of a project may hold.
//!
//! The shapes come from the declarations in [`model`](super::model). Reading, saving, value paths
//! and the editor's forms all follow them, so a new field needs no code in any of those.

use super::{Key, Node};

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
    /// An entry of `kinds`.
    Family,
    /// One of the names of a kind.
    Member,
    /// An entry of `charts`.
    Chart,
    /// A value of moves. Giving it to a move declares it.
    Value,
}

/// What a node holds.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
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
#[non_exhaustive]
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
#[non_exhaustive]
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
#[non_exhaustive]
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
    /// The fields' names, in order.
    pub fn names(&self) -> impl Iterator<Item = &'static str> + Clone {
        self.fields.iter().map(|field| field.name)
    }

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

impl Shape {
    /// A node of this shape with nothing in it: a formula is 0, and a choice takes its first case.
    pub fn blank(self) -> Node {
        match self {
            Self::Flag => Node::Flag(false),
            Self::Count | Self::Formula => Node::text("0"),
            Self::Text | Self::Description | Self::StatOf | Self::Name(_) => Node::text(""),
            Self::List(_) => Node::List(Default::default()),
            Self::Map(..) => Node::Map(Default::default()),
            Self::Record(_) => Node::Record(Default::default()),
            Self::Choice(cases) => Node::Choice(cases.cases[0].name, Default::default()),
        }
    }

    /// The fields of a record, or of the case that `node` holds. An absent choice holds its first.
    pub fn form(self, node: Option<&Node>) -> Option<&'static Form> {
        match (self, node) {
            (Self::Record(form), _) => Some(form),
            (Self::Choice(cases), Some(Node::Choice(case, _))) => cases.case(case),
            (Self::Choice(cases), _) => cases.cases.first(),
            _ => None,
        }
    }

    /// The shape of what `node`, which has this shape, can hold under `key`.
    pub fn child(self, node: Option<&Node>, key: &Key) -> Option<Shape> {
        match (self, key) {
            (Self::List(item), Key::Index(_)) | (Self::Map(_, item), Key::Name(_)) => Some(item()),
            (_, Key::Name(name)) => Some((self.form(node)?.field(name)?.shape)()),
            (_, Key::Index(_)) => None,
        }
    }

    /// Whether both hold the same kind of value.
    pub(super) fn is_same(self, other: Self) -> bool {
        match (self, other) {
            (Self::List(a), Self::List(b)) | (Self::Map(_, a), Self::Map(_, b)) => a().is_same(b()),
            (Self::Record(a), Self::Record(b)) => a.name == b.name,
            (Self::Choice(a), Self::Choice(b)) => a.name == b.name,
            _ => std::mem::discriminant(&self) == std::mem::discriminant(&other),
        }
    }

    /// What a message calls a value of this shape.
    pub(super) fn expectation(self) -> String {
        match self {
            Self::Flag => "`true` or `false`".into(),
            Self::Text | Self::Description => "text in quotes".into(),
            Self::Count => format!("a whole number from 0 to {}", u32::MAX),
            Self::Formula => "a number, or a formula in quotes".into(),
            Self::StatOf => "a stat's name in quotes".into(),
            Self::Name(kind) => format!("the {}'s id in quotes", kind.noun()),
            Self::List(_) => "a list in `[ ]`".into(),
            Self::Map(..) => "entries in `{ }`".into(),
            Self::Record(form) if form.has_short_form => {
                format!("{}, or named fields in `( )`", (form.fields[0].shape)().expectation())
            }
            Self::Record(_) => "named fields in `( )`".into(),
            Self::Choice(cases) => {
                format!("one of {}", listed(cases.cases.iter().map(|case| case.name)))
            }
        }
    }
}

impl Field {
    /// A node to start from when the field is first set: its default, if it has one.
    pub fn blank(&self) -> Node {
        self.default.map_or_else(|| (self.shape)().blank(), Node::text)
    }

    /// Whether writing `node` here says the same as leaving the field out.
    pub(crate) fn is_default(&self, node: &Node) -> bool {
        match (self.default, (self.shape)()) {
            _ if self.is_optional => false,
            (None, Shape::Formula) => node.as_text() == Some(""),
            _ => *node == self.blank(),
        }
    }
}

impl Kind {
    /// The section of a project that holds entries of this kind, if one does.
    pub(crate) fn section(self) -> &'static str {
        let sections = <super::model::Model as super::model::Data>::shape().form(None);
        let holds = |field: &&Field| matches!((field.shape)(), Shape::Map(kind, _) if kind == self);
        sections.and_then(|form| form.fields.iter().find(holds)).map_or("", |field| field.name)
    }

    /// What a message calls one of this kind.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Constant => "constant",
            Self::Curve => "curve",
            Self::Stat => "stat",
            Self::Derived => "derived stat",
            Self::Step => "step",
            Self::Actor => "actor",
            Self::Move => "move",
            Self::Table => "table",
            Self::Brain => "brain",
            Self::Routine => "routine",
            Self::Status => "status",
            Self::Tag => "tag",
            Self::Item => "item",
            Self::Set => "set bonus",
            Self::Encounter => "encounter",
            Self::Loadout => "loadout",
            Self::Variant => "variant",
            Self::Target => "balance target",
            Self::Reference => "reference figure",
            Self::Level => "level",
            Self::Path => "value path",
            Self::Family => "kind",
            Self::Member => "member",
            Self::Chart => "chart",
            Self::Value => "move value",
        }
    }

    /// Says why `id` can't name an entry of this kind, if it can't.
    pub(crate) fn check_id(self, id: &str) -> Result<(), String> {
        let reserved: &[char] = match self {
            Self::Level if is_count(id) && id != "0" => return Ok(()),
            Self::Level => {
                return Err(format!(
                    "a level is a whole number from 1, not `{}`",
                    id.escape_debug()
                ));
            }
            Self::Path => &['=', '#', '`'],
            _ => &['.', '*', '=', '#', '`'],
        };
        let what = if self == Self::Path { "a value path" } else { "an id" };
        match id.chars().find(|c| c.is_control() || reserved.contains(c)) {
            Some('`') => Err(format!("{what} can't contain a backtick")),
            Some(c) => Err(format!("{what} can't contain `{}`", c.escape_debug())),
            None if id.is_empty() => Err(format!("{what} can't be empty")),
            None => Ok(()),
        }
    }
}

/// Whether `text` is a count in its one spelling, so that equal counts have equal text.
pub(super) fn is_count(text: &str) -> bool {
    text.parse::<u32>().is_ok_and(|count| count.to_string() == text)
}

/// The message for a name outside a fixed set: a suggestion, or else the whole set.
pub(super) fn unknown_among<'a>(
    what: &str,
    name: &str,
    known: impl Iterator<Item = &'a str> + Clone,
) -> String {
    let message = crate::formula::unknown(what, name, known.clone());
    if crate::formula::did_you_mean(name, known.clone()).is_some() || known.clone().count() == 0 {
        return message;
    }
    format!("{message}; expected one of {}", listed(known))
}

fn listed<'a>(names: impl Iterator<Item = &'a str>) -> String {
    names.map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ")
}
