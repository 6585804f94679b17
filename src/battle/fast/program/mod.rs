//! Brains, moves and hooks laid out as one flat list of instructions.

mod brains;
mod effects;
mod formulas;
mod op;
mod writer;

use std::sync::OnceLock;

pub(super) use op::{FullStrike, Gate, HitSpec, Instruction, Op, Span};

use crate::battle::rules::{MOMENTS, Rules};

/// A position among the instructions.
pub(super) type Address = u32;

/// Instructions that end in a return.
#[derive(Clone, Copy, Debug, Default)]
pub struct Routine {
    pub start: Address,
    /// What running it counts against the limits, apart from its loops and hooks.
    pub work: u32,
}

/// Each list is in the order of the rules' own.
#[derive(Clone, Debug, Default)]
pub struct Program {
    pub(super) instructions: Vec<Instruction>,
    /// Only a rule that is a brain, is shared or is in a table has one.
    pub(super) brain_rules: Vec<Routine>,
    pub(super) moves: Vec<Routine>,
    /// By move, its [gates](Rules::cell_gates), if they are only cells.
    pub(super) gates: Vec<Option<Vec<Gate>>>,
    /// By moment, all the hooks that its subject may hold itself, and all that watch.
    pub(super) hooks: [[Routine; 2]; MOMENTS],
    pub(in crate::battle) pulses: Vec<Routine>,
    pub(in crate::battle) delays: Vec<Routine>,
    /// The damage rule with its hooks and its landing, for a strike that is simple.
    pub(super) hit: Address,
    /// Its steps alone, for any other. It gives whether the hit misses.
    pub(super) steps: Routine,
}

/// A program that is written when it is first played.
#[derive(Clone, Debug, Default)]
pub struct LazyProgram(OnceLock<Program>);

/// It follows from the rest of the rules.
impl PartialEq for LazyProgram {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Rules {
    /// Writes the program before the workers start, to avoid false sharing.
    pub(crate) fn prepare(&self) {
        self.program();
    }

    pub(in crate::battle) fn program(&self) -> &Program {
        self.program.0.get_or_init(|| writer::write(self))
    }
}
