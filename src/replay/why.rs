//! The engine's reasons, in terms that outlive the compiled rules.

use serde::{Deserialize, Serialize};

use super::{Exact, Site};
use crate::battle::{DrawOption, Reason, Rules, Working};
use crate::project::Id;

/// A formula, with the values that it read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Calculation {
    /// The field that holds it.
    pub place: Site,
    /// Its text. For a condition, only the part between two `and`.
    pub text: Id,
    /// Each name in it, with its value.
    pub values: Vec<(Id, Exact)>,
}

/// One option of a weighted draw.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Choice {
    /// An entry's id, an actor's label, or a branch's number.
    pub label: Id,
    /// The field that holds its weight.
    pub place: Site,
    /// Its weight, on a scale common to the draw. One that is left out has 0.
    pub weight: u64,
}

/// A recorded [`Reason`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each case's comment covers its fields")]
pub enum Why {
    /// The rule or entry at `place` is tried. The reasons up to its [`Why::Tried`] are inside it.
    Trying { place: Site },
    /// That rule has chosen something, or has failed.
    Tried { place: Site, chose: bool },
    /// A part of a condition was tested. A roll that it made comes just before.
    Checked { working: Calculation, passed: bool },
    /// The move `id` wasn't available, `because` of something said in words.
    Unavailable { id: Id, because: String },
    /// A weighted draw at `place` has `picked` an option. `roll` is the raw value, out of 2^64.
    Drew { place: Site, options: Vec<Choice>, picked: usize, roll: Option<u64> },
    /// A `chance` or a `proc` with these `odds` was rolled. `roll` is the raw value, out of 2^64.
    Chanced { odds: Exact, passed: bool, roll: Option<u64> },
    /// Dice were rolled, for a `result` from `low` to `high`.
    Rolled { low: i64, high: i64, result: i64 },
    /// A hit's base, a step of the damage rule or an amount was worked out.
    Worked { name: Id, working: Calculation, result: Exact },
}

impl Why {
    pub(super) fn of(reason: Reason, rules: &Rules) -> Self {
        match reason {
            Reason::Trying { place } => Self::Trying { place: Site(place) },
            Reason::Tried { place, chose } => Self::Tried { place: Site(place), chose },
            Reason::Checked { working, passed } => {
                Self::Checked { working: calculation(working), passed }
            }
            Reason::Unavailable { id, blocker } => Self::Unavailable {
                id: rules.move_label(id).id.clone(),
                because: rules.describe(blocker),
            },
            Reason::Drew { place, options, picked, roll } => {
                let options = options.into_iter().map(choice).collect();
                Self::Drew { place: Site(place), options, picked, roll }
            }
            Reason::Chanced { odds, passed, roll } => {
                Self::Chanced { odds: Exact(odds), passed, roll }
            }
            Reason::Rolled { low, high, result } => Self::Rolled { low, high, result },
            Reason::Worked { name, working, result } => {
                Self::Worked { name, working: calculation(working), result: Exact(result) }
            }
        }
    }
}

fn calculation(Working { place, text, values }: Working) -> Calculation {
    let values = values.into_iter().map(|(name, value)| (name, Exact(value))).collect();
    Calculation { place: Site(place), text, values }
}

fn choice(DrawOption { label, place, weight, .. }: DrawOption) -> Choice {
    Choice { label, place: Site(place), weight }
}
