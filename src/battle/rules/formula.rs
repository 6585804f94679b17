//! Formulas whose names are bound to the cells and tables of one encounter.

use std::sync::Arc;

use super::{CurveId, KindId, MoveId, Offset, SiteId, StatId, StatusId, ValueId};
use crate::battle::fast::{Amount, Int};
use crate::battle::fixed::ChartValues;
use crate::formula::{Over, Term};
use crate::project::Place;
use crate::project::model::Group;
use crate::project::resolve::Clock;

/// What a cell's offset counts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Base {
    User,
    Target,
    It,
    Locals,
    Globals,
}

/// How to find an actor that a formula names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Bound(Base),
    /// The user's cell that holds it.
    Held(Offset),
    /// The global cell that holds it.
    Named(Offset),
}

/// What a formula reads in a battle. Whatever belongs to an actor is the user's.
#[derive(Clone, Debug, PartialEq)]
pub enum Reading {
    /// Its argument, with this actor as the user.
    As(Owner),
    /// Its argument, which is the formula of the derived stat at this site.
    Derived(SiteId),
    Local(Local),
    Clock(Clock),
    /// At the level that is its argument.
    Curve(CurveId),
    /// At the row and the column that are its arguments.
    Chart(Arc<ChartValues>),
    /// The argument that its first one counts to, from 1, after the second. With none, the second.
    Pick,
    /// A whole number that is kept as it is: a status's flag, a count of uses.
    Cell(Offset),
    Stat(StatId),
    /// A stat as a starting value reads it.
    Unmodified(StatId),
    HpShare,
    IsSummoned,
    Position,
    Is(Owner, Owner),
    IsKind(KindId),
    MoveIs(MoveId),
    MoveHas(StatusId),
    MoveValue(ValueId),
    /// Its argument, with the move that the user has chosen as the one under way.
    Planned,
    Available(MoveId),
    Dice,
    Between,
    Chance,
    /// The first of two cells, which count the attempts and the successes of the current run.
    Proc(Offset),
    /// Its arguments see each member as `it`.
    Over(Over, Group),
    /// Whether the action this many before the last was that move.
    LastMove(MoveId, u32),
    Streak(MoveId),
    /// The value of a rolling window that its argument counts back to.
    Recent(Owner, StatId),
    RecentSum(StatId),
}

/// The message for a [`Reading::Recent`] that counts back too far.
pub fn past_window(size: Offset, back: i64) -> String {
    format!("the window holds values 1 to {size}, not {back}")
}

/// A formula, with the place to blame if it goes wrong.
#[derive(Clone, Debug, PartialEq)]
pub struct Code<T> {
    pub site: SiteId,
    /// What the plain executor works out.
    pub term: Arc<Term<Reading>>,
    /// The same, folded for the fast executor.
    pub value: T,
}

impl<T> Code<T> {
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Code<U> {
        Code { site: self.site, term: self.term, value: convert(self.value) }
    }
}

impl Code<Int> {
    pub fn constant(site: SiteId, value: i64) -> Self {
        Self { site, term: Arc::new(Term::number(value)), value: Int::Const(value) }
    }
}

/// A wait in rounds or actions, which is whole, or in ticks of the clock, which needn't be.
#[derive(Clone, Debug, PartialEq)]
pub enum Wait {
    Count(Code<Int>),
    Ticks(Code<Amount>),
}

impl Wait {
    pub fn site(&self) -> SiteId {
        match self {
            Self::Count(code) => code.site,
            Self::Ticks(code) => code.site,
        }
    }

    /// Its numerator and denominator, if it is the same every time.
    pub fn fixed(&self) -> Option<(i64, i64)> {
        match self {
            Self::Count(Code { value: Int::Const(count), .. }) => Some((*count, 1)),
            Self::Ticks(Code { value: Amount::Scaled(Int::Const(top), bottom), .. }) => {
                Some((*top, *bottom))
            }
            Self::Count(_) | Self::Ticks(_) => None,
        }
    }
}

/// The parts of a condition between its `and`. None at all always holds.
pub type Condition = Box<[Code<Int>]>;

/// A place in the project, with what it takes to explain the formula there.
#[derive(Clone, Debug, PartialEq)]
pub struct Site {
    pub place: Place,
    pub text: Arc<str>,
    pub watches: Vec<Watched>,
}

/// A name in a formula.
#[derive(Clone, Debug, PartialEq)]
pub struct Watched {
    pub name: Arc<str>,
    pub term: Term<Reading>,
    pub origin: Option<Origin>,
}

/// Where in the project a name's value comes from.
#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    Entry(Place),
    Stat(Owner, StatId),
}

/// Where a named value is kept: one cell over a constant, or two for a numerator and denominator.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Local {
    pub offset: Offset,
    pub scale: Option<i64>,
}

/// Works a value out and keeps it in a local.
#[derive(Clone, Debug, PartialEq)]
pub struct Store {
    pub name: Arc<str>,
    pub local: Local,
    pub code: Code<Amount>,
}
