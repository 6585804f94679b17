//! Formulas, folded for the fast executor: names are cells, constants are folded, and whole numbers stay whole.

use crate::battle::fixed::ChartValues;
use crate::battle::rules::{Base, CurveId, MoveId, Offset, Reading, StatId, StatusId, ValueId};
use crate::formula::{Arithmetic, Binary, Number, Round, Term, compare_ratios};
use crate::project::model::Group;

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
    /// A constant plus multiples of any formulas, which are worked out in order.
    Sum(i64, Box<[(Int, i64)]>),
    Multiply(Box<[Int; 2]>),
    Min(Box<[Int; 2]>),
    Max(Box<[Int; 2]>),
    Modulo(Box<[Int; 2]>),
    Abs(Box<Int>),
    Divide(Round, Box<[Int; 2]>),
    /// By a positive constant.
    Shrink(Round, Box<Int>, i64),
    Round(Round, Box<Fraction>),
    /// Holds the result for less, equal and greater.
    CompareWhole([bool; 3], Box<[Int; 2]>),
    Compare([bool; 3], Box<[Amount; 2]>),
    Not(Box<Int>),
    All(Box<[Int]>),
    Any(Box<[Int]>),
    If(Box<[Int; 3]>),
    /// The second constant if the condition holds, and else the first.
    Either(Box<Int>, [i64; 2]),
    Dice(Box<[Int; 2]>),
    Between(Box<[Int; 2]>),
    Chance(Box<Amount>),
    /// A constant chance: so many in a total.
    Flip(i64, i64),
    /// X in Y. The user's two cells count the attempts and the successes of the current run.
    Proc(Offset, Box<[Int; 2]>),
    /// An actor's own stat, with any modifiers that it has.
    Modified(Cell, StatId),
    /// Any other stat, such as a pool.
    Stat(Base, StatId),
    Actor(Base),
    /// The second formula, with the first as the user.
    As(Box<[Int; 2]>),
    Over(Box<Over>),
    /// How many fight on an actor's own side, or else on the other.
    Fighting(Base, bool),
    RoundNumber,
    Wave,
    MoveIs(MoveId),
    MoveHas(StatusId),
    MoveValue(ValueId),
    Chart(Box<(ChartValues<i64>, [Int; 2])>),
    /// As [`Reading::Pick`].
    Pick(Box<[Int]>),
    Position(Base),
    LastMove(Base, MoveId, u32),
    Streak(Base, MoveId),
    /// A formula with the move that an actor has chosen as the one under way.
    Planned(Base, Box<Int>),
    /// Whether the user can use a move.
    Available(MoveId),
    /// Of an actor's rolling window, at this cell and of this size, the value so many back.
    Recent(Offset, Offset, Box<[Int; 2]>),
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
    /// A whole number over a positive constant.
    Scaled(Box<Int>, i64),
    /// The two cells of a local. A hook can run with no hit under way, and then both are 0.
    Local(Offset),
    Seconds,
    Quotient(Box<[Int; 2]>),
    Binary(Binary, Box<[Fraction; 2]>),
    Call(Arithmetic, Box<[Fraction]>),
    If(Box<Int>, Box<[Fraction; 2]>),
    Curve(CurveId, Box<Fraction>),
    As(Box<Int>, Box<Fraction>),
    /// What the fast executor declines, and leaves to the plain one.
    Plain(Box<Term<Reading>>),
}

/// Any exact number.
#[derive(Clone, Debug, PartialEq)]
pub enum Amount {
    /// A whole number over a positive constant.
    Scaled(Int, i64),
    General(Fraction),
}
