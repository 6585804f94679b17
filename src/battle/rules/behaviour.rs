//! Moves, effects, brains and hooks, compiled.

use std::ops::Range;
use std::sync::Arc;

use super::{
    Amount, BuildId, Code, Condition, Held, Int, Label, Local, MoveId, Offset, Owner, RuleId,
    SiteId, StatId, StatusId, Store, Wait, Weights,
};
use crate::project::model::{Group, Watch};

#[derive(Clone, Debug, PartialEq)]
pub struct Move {
    pub label: Label,
    pub site: SiteId,
    pub tags: Vec<StatusId>,
    pub aim: Aim,
    /// The user's cell that counts its cooldown, if it or its group has one.
    pub cooling: Option<Offset>,
    pub cooldown: Wait,
    pub windup: Option<Wait>,
    pub recovery: Option<Wait>,
    pub costs: Vec<(StatId, Code<Int>)>,
    /// The user's cell that counts its uses, if anything reads that.
    pub uses: Option<Offset>,
    pub use_limit: Option<Code<Int>>,
    pub forbidden_by: Vec<StatusId>,
    pub needs: Condition,
    pub outlasts_user: bool,
    /// Whether it never has more than one target.
    pub aims_at_one: bool,
    /// Whether it finds a target whenever a foe stands.
    pub aims_while_foes_stand: bool,
    /// Whether it is available whenever a foe stands.
    pub is_free: bool,
    pub locals: Range<Offset>,
    pub before: Effects,
    pub strike: Option<Strike>,
    pub then: Effects,
    pub after: Effects,
}

/// One value of every move, times `scale`.
#[derive(Clone, Debug, PartialEq)]
pub struct MoveValue {
    pub id: Arc<str>,
    pub scale: i64,
    pub default: i64,
    pub by_move: Vec<i64>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Strike {
    pub base: Store,
    /// Whether `base` depends on who is hit.
    pub reads_target: bool,
    pub hits: Code<Int>,
    pub drain: Option<Code<Int>>,
    pub is_non_lethal: bool,
    pub on_hit: Effects,
    pub heals: bool,
    /// What it lands on, if that isn't HP.
    pub stat: Option<StatId>,
}

impl Strike {
    pub fn takes_hp(&self) -> bool {
        !self.heals && self.stat.is_none()
    }
}

#[derive(Clone, Debug, PartialEq)]
#[repr(u8)]
pub enum Aim {
    Usual,
    User,
    Current,
    /// The global cell that holds the actor.
    Named(Offset),
    Among(Box<Among>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Among {
    pub site: SiteId,
    pub group: Group,
    pub when: Condition,
    pub pick: Pick,
    /// `None` picks exactly one.
    pub count: Option<Code<Int>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Pick {
    All,
    First,
    Evenly,
    Lowest(Code<Amount>),
    Highest(Code<Amount>),
    Weighted(Code<Amount>),
}

impl Aim {
    /// Whether it chooses one actor, so that a brain's find or a status can stand in.
    pub fn chooses_one(&self) -> bool {
        match self {
            Self::Usual | Self::Current | Self::Named(_) => true,
            Self::User => false,
            Self::Among(among) => among.count.is_none() && !matches!(among.pick, Pick::All),
        }
    }
}

pub type Effects = Box<[Effect]>;

#[derive(Clone, Debug, PartialEq)]
pub struct Effect {
    pub site: SiteId,
    pub kind: EffectKind,
}

/// What an effect does. One that names whom it affects is compiled inside a `ForEach`.
#[derive(Clone, Debug, PartialEq)]
#[repr(u8)]
pub enum EffectKind {
    Strike(Box<Strike>),
    Primitive(Primitive),
    If(Condition, Effects, Effects),
    Repeat(Code<Int>, Effects),
    ForEach(Aim, Effects),
    Choose(Box<Branches>),
    /// Keeps these locals safe, in case the effects set themselves off again.
    Scope(Range<Offset>, Effects),
    Store(Store),
    Summon(Box<Summon>),
    Together(Effects),
    As(Aim, Effects),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Summon {
    pub build: BuildId,
    pub count: Code<Int>,
    pub duration: Option<Wait>,
    pub on_entry: Effects,
}

/// An effect with no others inside it.
#[derive(Clone, Debug, PartialEq)]
#[repr(u8)]
pub enum Primitive {
    Lose {
        amount: Code<Int>,
        is_non_lethal: bool,
    },
    Heal(Store),
    Revive(Code<Int>),
    Give {
        status: StatusId,
        duration: Option<Wait>,
        stacks: Option<Code<Int>>,
    },
    Remove(StatusId),
    Clear,
    Write {
        owner: Owner,
        stat: StatId,
        how: Write,
        value: Code<Int>,
    },
    GrantActions {
        count: Code<Int>,
        next_round: bool,
    },
    Flee,
    Use {
        id: MoveId,
        at_target: bool,
    },
    Delay(u32, Wait),
    Cancel,
    Redirect,
    Shift(Code<Int>),
    Swap,
    /// By this many ticks.
    Hasten(Code<Amount>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Branches {
    pub odds: Odds,
    pub effects: Box<[Effects]>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Odds {
    pub weights: Box<[Code<Amount>]>,
    /// Those weights, if they are constant.
    pub steady: Option<Box<Weights>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Write {
    Set,
    Add,
    Remember,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Delay {
    /// The locals that its effects can read.
    pub captures: Vec<Local>,
    pub then: Effects,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    pub site: SiteId,
    pub choice: Choice,
}

#[derive(Clone, Debug, PartialEq)]
#[repr(u8)]
pub enum Choice {
    Use(MoveId),
    /// It has weights if they are constant, and every entry is in the draw while a foe stands.
    Table(Box<[Entry]>, Option<Box<Weights>>),
    Reweighed(Box<[Entry]>, Box<Reweigh>),
    First(Box<[RuleId]>),
    If(Condition, RuleId, Option<RuleId>),
    /// `entered` is the user's cell that says whether the condition has held.
    Phase {
        name: Arc<str>,
        entered: Offset,
        when: Condition,
        then: RuleId,
        otherwise: Option<RuleId>,
    },
    /// `next` is the user's cell that holds its position.
    Sequence {
        next: Offset,
        rules: Box<[RuleId]>,
        once: bool,
    },
    With(Aim, RuleId),
    Each(Aim, RuleId),
    Do(Effects, Option<RuleId>),
    Wait,
}

impl Choice {
    /// The rules right inside it, in listed order.
    pub fn inner(&self) -> Vec<RuleId> {
        match self {
            Self::Use(_) | Self::Wait => Vec::new(),
            Self::Table(entries, _) | Self::Reweighed(entries, _) => (entries.iter())
                .flat_map(|entry| {
                    let fallback = match entry.otherwise {
                        Otherwise::Instead(fallback) => Some(fallback),
                        Otherwise::Redraw(_, fallback) => fallback,
                        Otherwise::LeaveOut | Otherwise::FallThrough => None,
                    };
                    [entry.then].into_iter().chain(fallback)
                })
                .collect(),
            Self::First(rules) | Self::Sequence { rules, .. } => rules.to_vec(),
            Self::If(_, then, otherwise) | Self::Phase { then, otherwise, .. } => {
                [*then].into_iter().chain(*otherwise).collect()
            }
            Self::With(_, then) | Self::Each(_, then) => vec![*then],
            Self::Do(_, then) => then.iter().copied().collect(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub id: Arc<str>,
    pub site: SiteId,
    pub weight: Code<Amount>,
    pub needs: Condition,
    pub then: RuleId,
    pub otherwise: Otherwise,
}

/// An entry's share of a draw, from two locals: its own weight, and the top one in the draw.
#[derive(Clone, Debug, PartialEq)]
pub struct Reweigh {
    pub weight: Local,
    pub top: Local,
    pub share: Code<Amount>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Otherwise {
    LeaveOut,
    Instead(RuleId),
    FallThrough,
    Redraw(Code<Int>, Option<RuleId>),
}

/// When a hook runs, apart from on a pulse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moment {
    BattleStart,
    RoundStart,
    RoundEnd,
    BeforeTurn,
    BeforeAction,
    AfterAction,
    LostTurn,
    BeforeHitting,
    BeforeHit,
    WhileHitting,
    WhileHit,
    AfterHitting,
    AfterHit,
    WhileHealed,
    AfterHealed,
    Missed,
    BeforeStatus,
    Fall,
    Kill,
}

impl Moment {
    /// Whether its hooks can cancel what is about to land.
    pub fn can_divert(self) -> bool {
        use Moment::{BeforeHit, BeforeHitting, BeforeStatus, WhileHealed, WhileHit, WhileHitting};
        matches!(
            self,
            BeforeHitting | BeforeHit | WhileHitting | WhileHit | WhileHealed | BeforeStatus
        )
    }

    /// Its name in snake case.
    pub fn id(self) -> &'static str {
        match self {
            Self::BattleStart => "battle_start",
            Self::RoundStart => "round_start",
            Self::RoundEnd => "round_end",
            Self::BeforeTurn => "before_turn",
            Self::BeforeAction => "before_action",
            Self::AfterAction => "after_action",
            Self::LostTurn => "lost_turn",
            Self::BeforeHitting => "before_hitting",
            Self::BeforeHit => "before_hit",
            Self::WhileHitting => "while_hitting",
            Self::WhileHit => "while_hit",
            Self::AfterHitting => "after_hitting",
            Self::AfterHit => "after_hit",
            Self::WhileHealed => "while_healed",
            Self::AfterHealed => "after_healed",
            Self::Missed => "missed",
            Self::BeforeStatus => "before_status",
            Self::Fall => "fall",
            Self::Kill => "kill",
        }
    }
}

pub const MOMENTS: usize = Moment::Kill as usize + 1;

#[derive(Clone, Debug, PartialEq)]
pub struct Hook {
    pub site: SiteId,
    pub status: StatusId,
    /// The holder's cell that says whether it has the status.
    pub flag: Offset,
    /// `None` runs at an interval.
    pub moment: Option<Moment>,
    /// Before a status, the only one that it runs for.
    pub about: Option<StatusId>,
    pub watch: Watch,
    pub runs_while_fallen: bool,
    pub when: Condition,
    /// For a hook that runs once, the holder's cell that says whether it has.
    pub spent: Option<Offset>,
    pub phase: Option<Arc<str>>,
    pub then: Effects,
}

/// The hooks of one moment, in the order in which they run.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Hooks {
    pub own: Vec<Hook>,
    pub watching: Vec<Hook>,
    /// None of them runs for a subject who has none of these.
    pub wanted: Held,
    /// Those of the hooks in `own`, and those in `watching`.
    pub held: [Held; 2],
    /// Whether standing with the status isn't all that it takes for one of `own` to run.
    pub are_unusual: bool,
}

/// A hook that runs at a steady pace on the clock.
#[derive(Clone, Debug, PartialEq)]
pub struct Pulse {
    pub hook: Hook,
    pub interval: Wait,
    /// The holder's cell with the time of its next pulse.
    pub due: Offset,
}
