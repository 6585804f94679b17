//! Stats, statuses, actors and sides, compiled.

use super::{
    Aim, Amount, BuildId, Code, Condition, Held, Int, KindId, Label, Offset, RuleId, SiteId,
    StatId, StatusId, Wait,
};
use crate::project::model::{Again, Choosing, CooldownUnit, Counts, Overflow, Reach, Ties};

#[derive(Clone, Debug, PartialEq)]
pub struct Stat {
    pub label: Label,
    pub home: StatHome,
    /// Its cell holds its value times this.
    pub scale: i64,
    pub default: i64,
    pub limit: Option<Limit>,
    /// Whether the project or any actor gives it a limit.
    pub is_limited: bool,
    /// Each with the holder's cell that turns it on.
    pub additions: Vec<(Offset, Code<Amount>)>,
    pub factors: Vec<(Offset, Code<Amount>)>,
    /// Whether anything in the project modifies it.
    pub is_modified: bool,
    pub modified_by: Held,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StatHome {
    Own(Offset),
    /// Two global cells, one for each side.
    Pool(Offset),
    /// A count, and then the values from the newest.
    Window {
        offset: Offset,
        size: u32,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Limit {
    pub site: SiteId,
    pub min: Code<Int>,
    pub max: Code<Int>,
    pub overflow: Overflow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StatusKind {
    /// Comes and goes.
    Timed,
    /// A tag, an item or a set bonus.
    Mark,
    /// Carries an actor's own hooks, and is never shown.
    Own,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Status {
    pub label: Label,
    pub kind: StatusKind,
    /// Orders hooks as the project lists them, whatever order they were compiled in.
    pub rank: (u8, usize),
    /// The holder's cell that is 1 while it has the status, or its stacks, or a set bonus's tier.
    pub flag: Offset,
    /// None, if nothing searches for it.
    pub bit: Held,
    pub again: Again,
    pub stacking: Option<Stacking>,
    pub counts: Counts,
    pub pulses: Vec<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stacking {
    pub min: i64,
    pub max: i64,
    pub given: i64,
    pub has_own_timers: bool,
}

impl Status {
    /// A timed status's cell with the rounds or turns left, or the time at which it ends.
    pub fn ends(&self) -> Offset {
        self.flag + 1
    }

    /// A timed status's cell with the actor who gave it.
    pub fn source(&self) -> Offset {
        self.flag + 2
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Redirect {
    pub status: StatusId,
    pub when: Condition,
    pub to: Aim,
}

/// One of the project's actors.
#[derive(Clone, Debug, PartialEq)]
pub struct Kind {
    pub label: Label,
    /// The global cell with the actor that its id stands for. The next counts those who entered.
    pub named: Offset,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StatRole {
    Given,
    Counter,
}

/// An actor as one slot sets it up.
#[derive(Clone, Debug, PartialEq)]
pub struct Build {
    pub kind: KindId,
    /// The cells that its own data fills.
    pub fixed: Vec<(Offset, i64)>,
    /// Its row on entering, as far as that is known beforehand.
    pub row: Vec<i64>,
    /// The starting values that aren't, in an order in which each reads only those before it.
    pub rolled: Vec<(StatId, Code<Int>)>,
    /// The flags of tags whose condition is only known on entering.
    pub rolled_marks: Vec<(Offset, Code<Int>)>,
    pub starts_full: bool,
    pub roles: Vec<(StatId, StatRole)>,
    pub limits: Vec<(StatId, Limit)>,
    pub brain: RuleId,
    pub aim: Aim,
    pub is_untargetable: bool,
    /// Whether it gets no turns on a clock, as the enemy in the hits-to-kill table doesn't.
    pub is_passive: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Side {
    /// Each actor with its key, which only its own slot decides.
    pub waves: Vec<Vec<(BuildId, u64)>>,
    pub pools: Vec<(StatId, i64)>,
    pub bonuses: Vec<Bonus>,
    /// How many fight at once, if the rest wait on a bench.
    pub active: Option<u32>,
}

/// A set bonus that a side has earned.
#[derive(Clone, Debug, PartialEq)]
pub struct Bonus {
    pub status: StatusId,
    pub tag: StatusId,
    pub tier: i64,
    pub reach: Reach,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Turns {
    pub site: SiteId,
    pub order: Order,
    pub actions: Code<Int>,
    /// In rounds, or in ticks.
    pub limit: i64,
    pub cooldowns: CooldownUnit,
    pub choose: Choosing,
    /// Whether a turn is only its hooks, a decision and a move: nothing is planned, takes time,
    /// takes over or counts turns, and no one is benched or has a turn while fallen.
    pub are_simple: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Order {
    Sides,
    Speed(Code<Amount>, Ties),
    Clock { interval: Wait, first: Option<Wait>, rate: Option<Rate> },
}

/// How fast an actor's wait for its turn runs down.
#[derive(Clone, Debug, PartialEq)]
pub struct Rate {
    pub code: Code<Amount>,
    /// The first of an actor's three cells: the numerator and the denominator that its timer is set
    /// by, and the wait that is left while the rate is 0.
    pub cells: Offset,
}
