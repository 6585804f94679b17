//! Brains, moves and hooks laid out as one flat list of instructions, which is what a battle runs.
//!
//! There are two layouts of the same rules. The one for an observer who wants reasons has more
//! instructions that tell them, and works every formula out from its tree.

mod brains;
mod effects;
mod formulas;
mod op;
mod writer;

use std::sync::OnceLock;

pub(super) use op::{Blow, Instruction, Op, Span};

use super::Detail;
use super::rules::{MOMENTS, Rules};

/// A position among the instructions.
pub(super) type Address = u32;

/// Instructions that end in a return.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Routine {
    pub start: Address,
    /// What running it counts against the limits, apart from its loops and hooks.
    pub work: u32,
}

/// The routines of one moment's hooks.
#[derive(Clone, Debug, Default)]
pub(super) struct HookRoutines {
    /// All the hooks that the subject itself may hold, in one.
    pub own: Routine,
    pub watching: Vec<Routine>,
}

/// Each list is in the order of the rules' own.
#[derive(Clone, Debug, Default)]
pub(super) struct Program {
    pub instructions: Vec<Instruction>,
    /// Only a rule that is a brain, is shared or is in a table has one.
    pub brain_rules: Vec<Routine>,
    pub moves: Vec<Routine>,
    pub hooks: [HookRoutines; MOMENTS],
    pub pulses: Vec<Routine>,
    pub delays: Vec<Routine>,
    /// The damage rule, which every hit goes through.
    pub hit: Address,
}

/// Both layouts, each written when it is first played.
#[derive(Clone, Debug, Default)]
pub(super) struct Programs([OnceLock<Program>; 2]);

/// They follow from the rest of the rules.
impl PartialEq for Programs {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Rules {
    /// Writes the program now. Written by a worker, it would lie among what that one keeps
    /// changing, and every other worker would wait for those lines of memory.
    pub(crate) fn prepare_for(&self, detail: Detail) {
        self.program(detail);
    }

    pub(super) fn program(&self, detail: Detail) -> &Program {
        let is_explaining = detail == Detail::Reasons;
        self.programs.0[usize::from(is_explaining)]
            .get_or_init(|| writer::write(self, is_explaining))
    }
}
