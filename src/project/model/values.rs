//! Constants, curves and the rules of stats.

use super::{Description, Formula, Map, Name, kind};

record! {
    /// A named number.
    #[short]
    pub struct Constant {
        /// A number, or a formula of other constants and curves.
        value: Formula,
        /// What it is for.
        description: Description,
    }
}

record! {
    /// Numbers by level, read as `curve[level]`.
    #[short]
    pub struct Curve {
        /// How the numbers are given.
        shape: CurveShape,
        /// What it is for.
        description: Description,
        /// A formula of `level` that plots draw behind the curve.
        reference: Option<Formula>,
    }
}

choice! {
    /// How a curve's numbers are given.
    pub enum CurveShape {
        /// One number for each level.
        List {
            /// The numbers, from level 1.
            values: Vec<Formula>,
        },
        /// A few levels, with straight lines between them.
        Points {
            /// The numbers by level.
            values: Map<kind::Level, Formula>,
        },
        /// One formula for all levels.
        Formula {
            /// A formula of `level`.
            formula: Formula,
            /// The last level.
            levels: Formula = "100",
        },
    }
}

record! {
    /// How one stat behaves, for every actor.
    pub struct StatRule {
        /// What it is for.
        description: Description,
        /// Its value for an actor that doesn't give one.
        default: Formula = "0",
        /// How many decimal places it keeps, up to 6.
        decimals: u32 = "0",
        /// Makes it a rolling window that remembers this many past values.
        window: Option<u32>,
        /// The range that it stays in.
        limit: Option<Limit>,
        /// The kind that it holds one of, such as an element.
        holds: Option<Name<kind::Family>>,
        /// Makes it one stat for each of a kind: `rate[fire]`, `rate[ice]`.
        for_each: Option<Name<kind::Family>>,
    }
}

record! {
    /// The range that a stat stays in. For HP, an end that is left open stays at 0 or `max_hp`,
    /// unless there is a width.
    pub struct Limit {
        /// The lowest value.
        min: Option<Formula>,
        /// The highest value.
        max: Option<Formula>,
        /// The integer type that the game stores it in.
        width: Option<Width>,
        /// What happens to a value outside the range.
        overflow: Overflow,
    }
}

choice! {
    /// An integer type.
    #[derive(Copy, PartialEq, Eq)]
    pub enum Width {
        /// From −2,147,483,648 to 2,147,483,647.
        Signed32,
        /// From −32,768 to 32,767.
        Signed16,
        /// From −128 to 127.
        Signed8,
        /// From 0 to 4,294,967,295.
        Unsigned32,
        /// From 0 to 65,535.
        Unsigned16,
        /// From 0 to 255.
        Unsigned8,
    }
}

choice! {
    /// What happens to a value outside its range.
    #[derive(Copy, PartialEq, Eq)]
    pub enum Overflow {
        /// It stops at the end of the range.
        Saturate,
        /// It comes round from the other end.
        Wrap,
        /// The battle stops with an error.
        Error,
    }
}

choice! {
    /// What happens to a fraction that reaches a stat.
    #[derive(Copy, PartialEq, Eq)]
    pub enum Rounding {
        /// To the number below.
        Down,
        /// To the number above.
        Up,
        /// To the nearest, with halves away from zero.
        Nearest,
        /// To the nearest, with halves to the even number.
        NearestEven,
        /// The fraction is cut off.
        TowardZero,
    }
}
