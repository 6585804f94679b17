//! The functions that a formula can call.

use std::ops::RangeInclusive;

use super::{ArithmeticError, Number, Round};

macro_rules! functions {
    ($($(#[doc = $help:literal])+ $case:ident $name:literal $usage:literal $arity:expr;)*) => {
        /// A function that a formula can call.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Function {
            $($(#[doc = $help])+ $case,)*
        }

        impl Function {
            /// Every function.
            pub const ALL: &[Self] = &[$(Self::$case),*];

            /// Its name in a formula.
            pub fn name(self) -> &'static str {
                match self { $(Self::$case => $name,)* }
            }

            /// How it is called, such as `clamp(value, low, high)`.
            pub fn usage(self) -> &'static str {
                match self { $(Self::$case => concat!($name, $usage),)* }
            }

            /// What it gives, with an example.
            pub fn help(self) -> &'static str {
                match self { $(Self::$case => concat!($($help),+).trim_ascii(),)* }
            }

            pub(super) fn arity(self) -> RangeInclusive<usize> {
                match self { $(Self::$case => $arity,)* }
            }
        }
    };
}

functions! {
    /// One of two values: `if(3 > 2, 10, 20)` is 10.
    If "if" "(condition, then, otherwise)" 3..=3;
    /// The lowest value: `min(4, 2, 7)` is 2.
    Min "min" "(a, b, …)" 2..=usize::MAX;
    /// The highest value: `max(1, -3)` is 1.
    Max "max" "(a, b, …)" 2..=usize::MAX;
    /// A value kept within a range: `clamp(12, 1, 10)` is 10.
    Clamp "clamp" "(value, low, high)" 3..=3;
    /// A value without its sign: `abs(-3)` is 3.
    Abs "abs" "(value)" 1..=1;
    /// The remainder, with the divisor's sign: `mod(7, 3)` is 1.
    Mod "mod" "(value, divisor)" 2..=2;
    /// The square root: `sqrt(16)` is 4.
    Sqrt "sqrt" "(value)" 1..=1;
    /// A power, as with `^`: `pow(4, 1.5)` is 8.
    Pow "pow" "(value, exponent)" 2..=2;
    /// The logarithm to a base: `log(1000, 10)` is 3. Without a base, the natural one.
    Log "log" "(value, base)" 1..=2;
    /// e to a power: `exp(0)` is 1.
    Exp "exp" "(exponent)" 1..=1;
    /// Rounds down: `floor(-2.5)` is -3.
    Floor "floor" "(value)" 1..=1;
    /// Rounds up: `ceil(2.1)` is 3.
    Ceil "ceil" "(value)" 1..=1;
    /// Rounds to the nearest, with halves away from zero: `round(2.5)` is 3.
    Round "round" "(value)" 1..=1;
    /// Rounds to the nearest, with halves to the even number: `round_even(2.5)` is 2.
    RoundEven "round_even" "(value)" 1..=1;
    /// Cuts the fraction off: `trunc(-2.5)` is -2.
    Trunc "trunc" "(value)" 1..=1;
    /// The sum of some dice: `dice(2, 6)`, or `2d6`, is from 2 to 12.
    Dice "dice" "(count, sides)" 2..=2;
    /// A whole number, all equally likely: `between(3, 18)` is from 3 to 18.
    Between "between" "(low, high)" 2..=2;
    /// True with a given chance: `chance(35%)`.
    Chance "chance" "(probability)" 1..=1;
    /// True exactly x times in each run of y, in shuffled order: `proc(1, 4)`.
    Proc "proc" "(x, y)" 2..=2;
    /// Whether a condition holds for anyone in a group: `any(foes, it.hp < 5)`.
    Any "any" "(group, condition)" 1..=2;
    /// Whether a condition holds for everyone in a group: `all(allies, it.hp > 5)`.
    All "all" "(group, condition)" 2..=2;
    /// How many in a group meet a condition: `count(foes, it.hp < 5)`, or `count(foes)`.
    Count "count" "(group, condition)" 1..=2;
    /// A value added up over a group: `sum(foes, it.hp)`, or `sum(foes, it.hp, it.hp < 5)`.
    Sum "sum" "(group, value, condition)" 2..=3;
    /// Whether an actor's last move was this one: `last_move(bite)`, `last_move(target.bite)`;
    /// `last_move(bite, 2)` looks one further back.
    LastMove "last_move" "(move, back)" 1..=2;
    /// How many times running an actor has just used a move: `streak(bite) < 2`.
    Streak "streak" "(move)" 1..=1;
    /// How often an actor has used a move in this battle: `used(bite)`.
    Used "used" "(move)" 1..=1;
    /// Asks about the move that an actor has chosen and not yet played: `planned(target.bite)`,
    /// or a tag or a value of it.
    Planned "planned" "(move)" 1..=1;
    /// In a brain, whether the user could use a move now: `available(bite)`.
    Available "available" "(move)" 1..=1;
    /// One value of a rolling window: `recent(rolls, 1)` is the newest.
    Recent "recent" "(window, back)" 2..=2;
    /// The sum of a rolling window, 0 while it is empty: `recent_sum(rolls)`.
    RecentSum "recent_sum" "(window)" 1..=1;
    /// How many values a rolling window holds: `recent_count(rolls)`.
    RecentCount "recent_count" "(window)" 1..=1;
}

impl Function {
    /// The function of that name.
    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|function| function.name() == name)
    }

    pub(crate) fn needs_a_battle(self) -> String {
        format!("`{}` works only in a battle, not in a fixed value", self.name())
    }

    /// What kind of function it is. Every match on a function starts here, so that a new one fails
    /// to compile until it is handled everywhere.
    pub(crate) fn family(self) -> Family {
        let rounding = |rule| Family::Arithmetic(Arithmetic::Round(rule));
        match self {
            Self::If => Family::If,
            Self::Min => Family::Arithmetic(Arithmetic::Min),
            Self::Max => Family::Arithmetic(Arithmetic::Max),
            Self::Clamp => Family::Arithmetic(Arithmetic::Clamp),
            Self::Abs => Family::Arithmetic(Arithmetic::Abs),
            Self::Mod => Family::Arithmetic(Arithmetic::Mod),
            Self::Sqrt => Family::Arithmetic(Arithmetic::Sqrt),
            Self::Pow => Family::Arithmetic(Arithmetic::Pow),
            Self::Log => Family::Arithmetic(Arithmetic::Log),
            Self::Exp => Family::Arithmetic(Arithmetic::Exp),
            Self::Floor => rounding(Round::Down),
            Self::Ceil => rounding(Round::Up),
            Self::Round => rounding(Round::Nearest),
            Self::RoundEven => rounding(Round::NearestEven),
            Self::Trunc => rounding(Round::TowardZero),
            Self::Dice => Family::Roll(Roll::Dice),
            Self::Between => Family::Roll(Roll::Between),
            Self::Chance => Family::Roll(Roll::Chance),
            Self::Proc => Family::Roll(Roll::Proc),
            Self::Any => Family::Over(Over::Any),
            Self::All => Family::Over(Over::All),
            Self::Count => Family::Over(Over::Count),
            Self::Sum => Family::Over(Over::Sum),
            Self::LastMove => Family::History(History::LastMove),
            Self::Streak => Family::History(History::Streak),
            Self::Used => Family::History(History::Used),
            Self::Planned => Family::History(History::Planned),
            Self::Available => Family::History(History::Available),
            Self::Recent => Family::Window(Window::Recent),
            Self::RecentSum => Family::Window(Window::Sum),
            Self::RecentCount => Family::Window(Window::Count),
        }
    }
}

/// The functions, by what they need to be worked out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Family {
    /// It works out only the branch that it takes.
    If,
    Arithmetic(Arithmetic),
    Roll(Roll),
    Over(Over),
    History(History),
    Window(Window),
}

impl Family {
    /// Whether it reads nothing but its arguments.
    pub fn is_arithmetic(self) -> bool {
        matches!(self, Self::If | Self::Arithmetic(_))
    }
}

/// A function whose result follows from its arguments' values alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Arithmetic {
    Min,
    Max,
    Clamp,
    Abs,
    Mod,
    Sqrt,
    Pow,
    Log,
    Exp,
    Round(Round),
}

/// A function whose result is left to chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Roll {
    Dice,
    Between,
    Chance,
    Proc,
}

/// A function whose first argument is a group of actors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Over {
    Any,
    All,
    Count,
    Sum,
}

/// A function whose first argument is a move's id, with or without an actor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum History {
    LastMove,
    Streak,
    Used,
    Planned,
    Available,
}

/// A function whose first argument is a rolling window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Window {
    Recent,
    Sum,
    Count,
}

impl Arithmetic {
    /// Applies it to as many values as it takes.
    pub(crate) fn apply(self, values: &[Number]) -> Result<Number, ArithmeticError> {
        let first = &values[0];
        match self {
            Self::Min => Ok(values.iter().fold(first, Ord::min).clone()),
            Self::Max => Ok(values.iter().fold(first, Ord::max).clone()),
            Self::Clamp => Ok(first.max(&values[1]).min(&values[2]).clone()),
            Self::Abs => first.abs(),
            Self::Mod => first.modulo(&values[1]),
            Self::Sqrt => first.square_root(),
            Self::Pow => first.power(&values[1]),
            Self::Log => first.log(values.get(1)),
            Self::Exp => first.exp(),
            Self::Round(rule) => Ok(first.round(rule)),
        }
    }
}
