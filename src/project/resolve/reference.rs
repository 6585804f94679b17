//! What a name in a formula can stand for.

use crate::formula::{History, Over, Roll, Span, Term, Window};
use crate::project::model::Group;
use crate::project::{Id, Kind, Place, Problem};

/// A formula with a meaning for each of its names.
#[derive(Clone, Debug)]
pub struct Resolved {
    pub term: Term<Reference>,
    /// Each id that it spells, from left to right, also within what is wrong.
    pub mentions: Vec<Mention>,
}

/// What a formula reads.
#[derive(Clone, Debug, PartialEq)]
pub enum Reference {
    Constant(Id),
    /// At the level that is its argument.
    Curve(Id),
    /// At the row and the column that are its arguments.
    Chart(Id),
    /// The stat for the member of a kind that is its argument.
    StatFor(Who, Id),
    /// A number that comes with the question, such as a curve's `level`.
    Given(&'static str),
    /// A figure of the reference model. An actor without it reads the constant of that name.
    Figure(Who, Id),
    /// A field of the move that a description is about.
    MoveField(Place),
    Local(Local),
    Clock(Clock),
    Of(Who, Trait),
    /// Whether two are the same actor. An id stands for every actor of its kind.
    Is(Who, Who),
    MoveIs(Id),
    MoveHas(Id),
    MoveValue(Id),
    /// Its argument, of the move that this actor has chosen.
    Planned(Who),
    Roll(Roll),
    /// Its arguments see each member as `it`.
    Over(Over, Group),
    History(History, Who, Id),
    Window(Window, Who, Id),
    /// Why this part can't be read here.
    Error(Span, String),
}

impl Reference {
    pub fn is_about(&self, actor: &Who) -> bool {
        match self {
            Self::StatFor(who, _)
            | Self::Figure(who, _)
            | Self::Of(who, _)
            | Self::Planned(who)
            | Self::History(_, who, _)
            | Self::Window(_, who, _) => who == actor,
            Self::Is(one, other) => one == actor || other == actor,
            Self::Constant(_)
            | Self::Curve(_)
            | Self::Chart(_)
            | Self::Given(_)
            | Self::MoveField(_)
            | Self::Local(_)
            | Self::Clock(_)
            | Self::MoveIs(_)
            | Self::MoveHas(_)
            | Self::MoveValue(_)
            | Self::Roll(_)
            | Self::Over(..)
            | Self::Error(..) => false,
        }
    }
}

/// A value that a hit or a `Let` names.
#[derive(Clone, Debug, PartialEq)]
pub enum Local {
    Base,
    Amount,
    /// The `amount` of a hit that has landed, which is whole.
    SettledAmount,
    Lost,
    /// The step of the damage rule at this position.
    Step(usize),
    /// A value that is named at this place.
    Let(Place),
}

/// What can be asked of the battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clock {
    Round,
    Seconds,
    Wave,
}

/// An actor that a formula names.
#[derive(Clone, Debug, PartialEq)]
pub enum Who {
    User,
    Target,
    It,
    /// Who gave the user this status.
    Source(Id),
    Summoner,
    Actor(Id),
}

/// What can be asked of an actor.
#[derive(Clone, Debug, PartialEq)]
pub enum Trait {
    /// A stat, a counter or a pool.
    Stat(Id),
    Derived(Id),
    /// A status, a tag, an item or a set bonus.
    Status(Id),
    Fact(Fact),
}

/// What every actor can be asked without a declaration.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    HpShare,
    Standing,
    Fallen,
    ActionsLeft,
    Summoned,
    Position,
    Benched,
    InParty,
}

/// One id in a formula's text.
#[derive(Clone, Debug, PartialEq)]
pub struct Mention {
    pub span: Span,
    pub id: Id,
    pub meaning: Meaning,
}

/// What an id stands for where it is written.
#[derive(Clone, Debug, PartialEq)]
pub enum Meaning {
    Entry(Kind),
    /// A row of this table that has a rule of its own, so that its id names no move.
    Label(Place),
    /// Something that can't be renamed: a built-in name, or a value that `Let` names.
    Fixed,
    /// Nothing, so far.
    Unknown,
    /// It can't be told: the formula can't be read, or its routine is run where the name differs.
    Unclear,
}

impl Resolved {
    /// The first part that can't be read, as a problem of the formula at `place`.
    pub fn problem(&self, place: &Place) -> Option<Problem> {
        self.term.readings().find_map(|(reference, _)| reference.problem(place))
    }
}

impl Term<Reference> {
    pub fn reads_given(&self, name: &str) -> bool {
        self.readings().any(|(it, _)| matches!(it, Reference::Given(given) if *given == name))
    }
}

impl Reference {
    pub fn problem(&self, place: &Place) -> Option<Problem> {
        let Self::Error(span, message) = self else { return None };
        Some(Problem { span: Some(span.clone()), ..Problem::error(place, message) })
    }
}
