//! Formulas, compiled: names are cells, constants are folded, and whole numbers stay whole.

use std::cmp::Ordering;
use std::sync::Arc;

use super::{CurveId, MoveId, Offset, SiteId, StatId, StatusId};
use crate::formula::{Binary, Function, Number, Round};
use crate::project::Place;
use crate::project::model::Group;

/// What a cell's offset counts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Base {
    User,
    Target,
    It,
    Locals,
    Globals,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub base: Base,
    pub offset: Offset,
}

/// A formula whose value is a whole number. A condition is 0 or 1, and an actor is its row.
#[derive(Clone, Debug, PartialEq)]
#[repr(u8)]
pub enum Int {
    Const(i64),
    Load(Cell),
    /// A constant plus multiples of cells.
    Linear(i64, Box<[(Cell, i64)]>),
    /// Whether a cell is in a range, ends included.
    CellWithin(Cell, i64, i64),
    /// A cell of the actor that another cell holds.
    LoadOf(Cell, Offset),
    /// A sum, kept within its bounds.
    Clamped(Box<Bounded>),
    /// Whether a sum is within its bounds.
    SumWithin(Box<Bounded>),
    Share(Box<Share>),
    Within(Box<Int>, i64, i64),
    Add(Box<[Int; 2]>),
    Multiply(Box<[Int; 2]>),
    Min(Box<[Int; 2]>),
    Max(Box<[Int; 2]>),
    Modulo(Box<[Int; 2]>),
    Abs(Box<Int>),
    Divide(Round, Box<[Int; 2]>),
    Round(Round, Box<Fraction>),
    /// Holds the result for less, equal and greater.
    Compare([bool; 3], Box<[Amount; 2]>),
    Not(Box<Int>),
    All(Box<[Int]>),
    Any(Box<[Int]>),
    If(Box<[Int; 3]>),
    Dice(Box<[Int; 2]>),
    Between(Box<[Int; 2]>),
    Chance(Box<Amount>),
    /// A constant chance: so many in a total.
    Flip(i64, i64),
    /// X in Y. The user's two cells count the attempts and the successes of the current run.
    Proc(Offset, Box<[Int; 2]>),
    /// A stat with its modifiers, or a pool.
    Stat(Base, StatId),
    Actor(Base),
    /// The second formula, with the first as the user.
    As(Box<[Int; 2]>),
    Over(Box<Over>),
    RoundNumber,
    Wave,
    MoveIs(MoveId),
    MoveHas(StatusId),
    LastMove(Base, MoveId, u32),
    Streak(Base, MoveId),
    /// A value of the window that starts at the cell and has that size.
    Recent(Cell, u32, Box<Int>),
}

/// A constant plus multiples of cells, and two bounds, ends included.
#[derive(Clone, Debug, PartialEq)]
pub struct Bounded {
    pub constant: i64,
    pub terms: Box<[(Cell, i64)]>,
    pub low: i64,
    pub high: i64,
}

/// Compares one cell over another, which counts as at least 1, with a constant fraction.
#[derive(Clone, Debug, PartialEq)]
pub struct Share {
    pub top: Cell,
    pub bottom: Cell,
    pub bound: (i64, i64),
    /// The result for less, equal and greater.
    pub accepts: [bool; 3],
}

impl Share {
    #[inline(always)]
    pub fn holds(&self, top: i64, bottom: i64) -> bool {
        self.accepts[(compare_ratios((top, bottom.max(1)), self.bound) as i8 + 1) as usize]
    }
}

/// Compares two fractions whose denominators are positive.
#[inline(always)]
pub fn compare_ratios((a, b): (i64, i64), (c, d): (i64, i64)) -> Ordering {
    (i128::from(a) * i128::from(d)).cmp(&(i128::from(c) * i128::from(b)))
}

/// A whole number gathered over a group, with each member as `it`.
#[derive(Clone, Debug, PartialEq)]
pub struct Over {
    pub seen_by: Base,
    pub group: Group,
    pub value: Int,
    /// Whether to stop at the first value that isn't 0, and not add them up.
    pub stops_at_first: bool,
}

/// A formula whose denominator is only known in the battle.
#[derive(Clone, Debug, PartialEq)]
pub enum Fraction {
    Const(Number),
    Seconds,
    Quotient(Box<[Int; 2]>),
    Binary(Binary, Box<[Fraction; 2]>),
    Call(Function, Box<[Fraction]>),
    If(Box<Int>, Box<[Fraction; 2]>),
    Curve(CurveId, Box<Fraction>),
    As(Box<Int>, Box<Fraction>),
    Sum(Base, Group, Box<Fraction>),
}

/// Any exact number.
#[derive(Clone, Debug, PartialEq)]
pub enum Amount {
    /// A whole number over a positive constant.
    Scaled(Int, i64),
    General(Fraction),
}

/// A formula with the place to blame if it goes wrong.
#[derive(Clone, Debug, PartialEq)]
pub struct Code<T> {
    pub site: SiteId,
    pub value: T,
}

/// A wait in ticks, which on a clock needn't be whole.
pub type Wait = Code<Amount>;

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
    pub value: Amount,
    pub meaning: Option<Meaning>,
}

/// What a name stands for in the project.
#[derive(Clone, Debug, PartialEq)]
pub enum Meaning {
    Entry(Place),
    /// A stat of this actor.
    Stat(Int, StatId),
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
