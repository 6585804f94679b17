//! The instructions of a program.

use std::sync::Arc;

use super::{Address, Routine};
use crate::battle::fast::code::{Bounded, Share};
use crate::battle::rules::{
    Aim, Base, Code, Hook, Int, Local, Moment, Odds, Offset, Primitive, RuleId, SiteId, Store,
    Strike, Summon, Weights, Write,
};
use crate::battle::{Cause, MoveId, StatId, StatusId};

#[derive(Clone, Debug)]
pub struct Instruction {
    pub op: Op,
    /// Where it jumps, if it does.
    pub to: Address,
    /// The rule that takes the blame for a fault.
    pub site: SiteId,
}

/// One whose name starts with `Need` jumps unless what it needs is so.
#[derive(Clone, Debug)]
#[repr(u8)]
pub enum Op {
    Jump,
    Return,

    NeedCell(Base, Offset, Span),
    /// The first is the global cell that holds the actor.
    NeedNamed([Offset; 2], Box<Span>),
    NeedRound(Span),
    NeedShare(Box<Share>),
    /// That a chance of so many in a total comes out this way.
    NeedFlip(bool, i64, i64),
    /// That the current move has a tag, or else that it hasn't.
    NeedTag(bool, StatusId),
    /// That any other formula has this truth.
    NeedFormula(bool, Box<Int>),

    /// Then jumps.
    SetLocal(Offset, i64),
    /// Keeps a sum in a local.
    Sum(Offset, Box<Bounded>),
    Store(Box<Store>),
    /// Writes a constant to a stat that has no limit, and that nothing follows from.
    Count {
        base: Base,
        how: Write,
        offset: Offset,
        stat: StatId,
        value: i64,
    },
    /// An effect that is one call on the battle, which is the same for both executors.
    Primitive(Box<Primitive>),
    /// Runs a routine, and then gives these locals their values back.
    Keeping(Box<(std::ops::Range<Offset>, Routine)>),
    /// With the routine for each who enters.
    Summon(Box<(Summon, Routine)>),
    Together(Routine),
    /// Runs a routine with the user and the target in each other's place.
    Turned(Routine),

    /// Pushes a number of repeats, and jumps to the loop's `Again`.
    Times(Box<Code<Int>>),
    /// Jumps back while repeats are left, each for this much work.
    Again(u32),
    /// Drops the repeats that are left.
    Break,
    /// Pushes the target, and takes the one that the aim finds. Jumps if there is none.
    AimAtOne(Box<Aim>),
    /// As `AimAtOne`, with no regard to statuses that force a target.
    FindTarget(Box<Aim>),
    RestoreTarget,
    /// Pushes the target and all whom the aim finds, and jumps to the loop's `NextTarget`.
    AimAtEach(Box<Aim>),
    /// As `AimAtEach`, with no regard to statuses that force a target.
    FindEach(Box<Aim>),
    /// Jumps back while targets are left, each for this much work.
    NextTarget(u32),
    /// Takes the user as the target if there is none, after pushing the target.
    AimAtUserByDefault,
    NeedTarget,
    /// Takes one of the jumps that follow it. If all weights are 0, jumps to `to` instead.
    Branch(Box<Odds>),

    /// Opens a hit and goes through the damage rule. Jumps if the hit doesn't land.
    Hit(Box<HitSpec>),
    /// Within the damage rule, tells the user of the first moment and the target of the second.
    Fire(Moment, Moment),
    Copy(Box<[Local; 2]>),
    /// Ends the damage rule with the damage in this local, and goes back to after the `Hit`.
    Land(Box<Local>),
    Drain(Box<Code<Int>>),
    CloseHit,
    /// Lands all the hits of a strike that isn't simple.
    Strike(Box<FullStrike>),
    /// The same, and pushes the target for the one whom it has reached. Jumps if there is none.
    StrikeAndFollow(Box<FullStrike>),
    /// Ends the routine of the damage rule's steps with a miss.
    Miss,

    /// Needs the user to hold a hook's status, and to stand unless it has just fallen.
    NeedHook {
        is_fall: bool,
        flag: Offset,
        cause: Cause,
        work: u32,
    },
    /// As `NeedHook`, with all that can keep a hook from running. The hook has no effects here.
    NeedDue(u32, Box<Hook>),
    SpendHook(Offset, Option<Arc<str>>),

    NeedGate(Box<Gate>),
    NeedAim(MoveId),
    /// Tries all that can keep a move from being used.
    NeedAvailable(MoveId),
    /// Ends the brain's routine with a move, or with a wait.
    Decide(Option<MoveId>),
    /// Ends the routine if this rule's does decide, and else jumps.
    Try(RuleId),
    /// As `Try`, for a table whose weights are worked out in the battle.
    Weigh(RuleId),
    /// Takes one of the jumps that follow it. If no foe stands, jumps to `to` instead.
    Draw(Box<Weights>),
    /// Takes the jump, of this many that follow it, whose turn it is by the user's cell, and moves
    /// the cell on. If the sequence plays once and is over, jumps to `to` instead.
    NextInSequence {
        once: bool,
        next: Offset,
        length: u32,
    },
}

/// A cell that has to be within a span for a move to be available.
#[derive(Clone, Debug)]
pub struct Gate {
    /// The user's own, or else the first of the two global cells of a pool.
    pub offset: Offset,
    pub is_pool: bool,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct HitSpec {
    pub base: Store,
    pub is_non_lethal: bool,
}

#[derive(Clone, Debug)]
pub struct FullStrike {
    pub strike: Strike,
    pub on_hit: Option<Routine>,
}

/// A range of numbers that may wrap round, so that what is outside one is one too.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    low: i64,
    width: u64,
}

impl Span {
    pub const ZERO: Self = Self { low: 0, width: 0 };

    /// With both ends. Gives nothing for a range that holds no number, or every one.
    pub fn new(low: i64, high: i64) -> Option<Self> {
        let width = high.abs_diff(low);
        (low <= high && width < u64::MAX).then_some(Self { low, width })
    }

    /// Itself, or else all the other numbers.
    pub fn if_wanted(self, is_wanted: bool) -> Self {
        let after = self.low.wrapping_add_unsigned(self.width + 1);
        if is_wanted { self } else { Self { low: after, width: !self.width - 1 } }
    }

    #[inline(always)]
    pub fn contains(self, value: i64) -> bool {
        value.wrapping_sub(self.low) as u64 <= self.width
    }
}

#[cfg(test)]
mod tests {
    use super::Span;

    #[test]
    fn a_span_and_its_opposite_part_the_numbers_at_its_ends() {
        let edges = [i64::MIN, i64::MIN + 1, -1, 0, 1, i64::MAX - 1, i64::MAX];
        for (low, high) in edges.into_iter().flat_map(|low| edges.map(|high| (low, high))) {
            let Some(span) = Span::new(low, high) else {
                assert!(low > high || (low, high) == (i64::MIN, i64::MAX));
                continue;
            };
            for value in edges {
                let is_inside = (low..=high).contains(&value);
                assert_eq!(span.contains(value), is_inside, "{value} in {low} to {high}");
                assert_eq!(span.if_wanted(false).contains(value), !is_inside, "{low} to {high}");
            }
        }
    }
}
