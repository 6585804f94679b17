//! Why things happen in a battle, as an observer is told it.

use std::sync::Arc;

use super::{MoveId, StatId, StatusId};
use crate::formula::Number;
use crate::project::Place;

/// A formula, with the values that it read.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Working {
    /// The field that holds it.
    pub place: Place,
    /// Its text. For a condition, only the part between two `and`.
    pub text: Arc<str>,
    /// Each name in it, with its value.
    pub values: Vec<(Arc<str>, Number)>,
}

/// One option of a weighted draw.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DrawOption {
    /// An entry's id, an actor's label, or a branch's number.
    pub label: Arc<str>,
    /// The field that holds its weight.
    pub place: Place,
    /// Its weight, on a scale common to the draw. One that is left out has 0.
    pub weight: u64,
    pub(super) scale: i64,
}

impl DrawOption {
    /// Its weight as its formula gave it, or 0 if it is left out.
    pub fn value(&self) -> Number {
        super::rules::scaled(self.weight as i64, self.scale)
    }
}

/// What makes a move unavailable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Blocker {
    /// It is cooling down.
    Cooldown,
    /// Its user has reached its use limit.
    UseLimit,
    /// Its user can't pay this.
    Cost(StatId),
    /// This status forbids it.
    Forbidden(StatusId),
    /// Its `needs` doesn't hold.
    Needs,
    /// There is no one to aim at.
    NoTarget,
}

/// A part of the explanation of what happens next.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each case's comment covers its fields")]
pub enum Reason {
    /// The brain's rule or table's entry at `place` is tried. The reasons up to its
    /// [`Reason::Tried`] are inside it.
    Trying { place: Place },
    /// That rule has chosen something, or has failed.
    Tried { place: Place, chose: bool },
    /// A part of a condition was tested. A roll that it made comes just before.
    Checked { working: Working, passed: bool },
    /// A move wasn't available.
    Unavailable { id: MoveId, blocker: Blocker },
    /// A weighted draw at `place` has `picked` an option. `roll` is the raw value, out of 2^64.
    Drew { place: Place, options: Vec<DrawOption>, picked: usize, roll: Option<u64> },
    /// A `chance` or a `proc` with these `odds` was rolled. `roll` is the raw value, out of 2^64.
    Chanced { odds: Number, passed: bool, roll: Option<u64> },
    /// Dice were rolled, for a `result` from `low` to `high`.
    Rolled { low: i64, high: i64, result: i64 },
    /// A hit's base, a step of the damage rule, a `Let` or an amount was worked out.
    Worked { name: Arc<str>, working: Working, result: Number },
}
