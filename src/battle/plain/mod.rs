//! The plain executor: it walks the rules as `docs/order-of-play.md` tells them, and alone gives reasons.
//!
//! It plays whole battles for an observer who wants reasons, and single rules that the fast executor
//! declines. It reads nothing that was worked out ahead for speed.

mod brains;
mod effects;
mod explain;
mod formulas;
mod hooks;
mod moves;
mod targets;

use std::ops::{Deref, DerefMut};

use super::flow::Battle;

/// A battle, played plainly. Its formulas, hooks and moves go through the battle's own executor.
pub(super) struct Plain<'b, 'a>(pub &'b mut Battle<'a>);

impl<'a> Deref for Plain<'_, 'a> {
    type Target = Battle<'a>;

    fn deref(&self) -> &Battle<'a> {
        self.0
    }
}

impl DerefMut for Plain<'_, '_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.0
    }
}
