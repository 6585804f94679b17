//! The fast executor: formulas folded into whole numbers, and rules laid out as a flat program.
//!
//! It only plays, and gives no reasons. Whatever it has no shorter way for, it declines, and
//! [`Plain`](super::plain::Plain) runs. A property test holds it to that executor, step by step.

mod algebra;
mod code;
mod evaluate;
mod execute;
mod fold;
mod fractions;
mod fuse;
mod moves;
mod program;
mod shortcuts;
mod strike;
mod targets;

pub(super) use algebra::{MAX_SCALE, Value};
pub(super) use code::{Amount, Int};
pub(super) use execute::Stacks;
pub(super) use fold::fold;
pub(super) use program::{LazyProgram, Program};
