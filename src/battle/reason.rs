//! Why things happen in a battle, as an observer is told it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{MoveId, StatId, StatusId};
use crate::formula::Number;
use crate::project::{Id, Place};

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
    /// Where those names that the project defines get their values.
    pub sources: Vec<Source>,
}

/// Where a name in a formula gets its value.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Source {
    /// The name's position among the formula's values.
    pub value: usize,
    /// The constant, the actor's stat or the other entry that it stands for.
    pub place: Place,
    /// For a stat with modifiers, its value without them.
    pub plain: Option<Number>,
    /// Those modifiers, in the order in which they apply.
    pub modifiers: Vec<Modifier>,
}

/// What a status does to a stat.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Modifier {
    /// The status, tag, item or set bonus.
    pub status: StatusId,
    /// The field that holds it.
    pub place: Place,
    /// Whether it multiplies, and doesn't add.
    pub is_factor: bool,
    /// By how much.
    pub value: Number,
}

/// What a brain's rule does. A move is a [`MoveId`] in a battle, and an id in a replay.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum RuleKind<M> {
    /// Uses this move.
    Use(M),
    /// Draws from a table.
    Table,
    /// Is the entry with this id, which a table has drawn.
    Entry(Id),
    /// Tries rules in order, or leads to a named brain or table.
    First,
    /// Tests a condition.
    If,
    /// Is the phase of this name.
    Phase(Id),
    /// Takes the next of its rules.
    Sequence,
    /// Finds a target.
    With,
    /// Tries a rule on each of several targets.
    Each,
    /// Runs effects.
    Do,
    /// Spends the action on nothing.
    Wait,
}

/// How a target rule picks among those who pass its filter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Picking {
    /// All of them.
    All,
    /// In listed order.
    First,
    /// At random, with even odds.
    Evenly,
    /// By the lowest value.
    Lowest,
    /// By the highest value.
    Highest,
    /// At random, by weight. The draws come just before.
    Weighted,
}

/// How targets were picked. An actor is a position in order of entry.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Aiming {
    /// The target rule.
    pub place: Place,
    /// How it picks.
    pub picking: Picking,
    /// The formula that ranks the candidates, if one does.
    pub by: Arc<str>,
    /// Its filter, if it has one.
    pub filter: String,
    /// Those who failed the filter.
    pub refused: Vec<usize>,
    /// Those who passed it.
    pub candidates: Vec<usize>,
    /// The value by which each of those was ranked, if they were.
    pub values: Vec<Number>,
    /// The targets.
    pub picked: Vec<usize>,
    /// The raw value, out of 2^64, if one target was picked evenly.
    pub roll: Option<u64>,
}

/// The figures behind a [`Blocker`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shortfall {
    /// The field that holds the cost, the use limit or the cooldown.
    pub place: Place,
    /// What the user holds, the uses so far, or the cooldown that is left.
    pub figure: Number,
    /// The cost, the use limit, or the whole cooldown if that is fixed.
    pub bound: Option<Number>,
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
    /// Its weight's formula, if that reads anything.
    pub working: Option<Working>,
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
    Trying { place: Place, rule: RuleKind<MoveId> },
    /// That rule has chosen something, or has failed.
    Tried { place: Place, chose: bool },
    /// A part of a condition was tested. A roll that it made comes just before.
    Checked { working: Working, passed: bool },
    /// A move wasn't available.
    Unavailable { id: MoveId, blocker: Blocker, shortfall: Option<Shortfall> },
    /// A target rule has picked.
    Aimed(Box<Aiming>),
    /// `status` has forced the target.
    Forced { status: StatusId },
    /// `status` chooses for its holder, by the rules that follow.
    TakenOver { status: StatusId },
    /// The move was chosen earlier.
    Planned,
    /// A player has `picked` one of its `options`. Each has its figure, if the player weighs them: for
    /// the skilled one, the chance of winning in thousandths, and for the greedy one, the HP gained on
    /// the enemies. A target is a position in the order of entry.
    Weighed {
        player: crate::project::model::Player,
        options: Vec<(Option<MoveId>, Option<usize>, Option<i64>)>,
        picked: usize,
    },
    /// These two have the same speed, and the one who is listed first goes first.
    Tied { place: Place, first: usize, second: usize },
    /// The `moment`, such as `after_hit`, of the hook at `place` has come. `holder` is a position in order of entry, and
    /// has the hook from `status` or as its own. The reasons up to its [`Reason::Hooked`] are
    /// inside it.
    Hooking { place: Place, holder: usize, status: Option<StatusId>, moment: &'static str },
    /// That hook has run, or its condition has failed.
    Hooked { ran: bool },
    /// The effect at `place` is carried out. Hits, losses and heals give their amount instead.
    Applying { place: Place },
    /// A weighted draw at `place` has `picked` an option. `roll` is the raw value, out of 2^64.
    Drew { place: Place, options: Vec<DrawOption>, picked: usize, roll: Option<u64> },
    /// A `chance` or a `proc` with these `odds` was rolled. `roll` is the raw value, out of 2^64.
    Chanced { odds: Number, passed: bool, roll: Option<u64> },
    /// Dice were rolled, for a `result` from `low` to `high`.
    Rolled { low: i64, high: i64, result: i64 },
    /// A hit's base, a step of the damage rule, a `Let` or an amount was worked out.
    Worked { name: Arc<str>, working: Working, result: Number },
}
