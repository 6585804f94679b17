//! How much of the limits on endless battles has been used up.

use super::limits::{MAX_ACTIONS_IN_ROUND, MAX_WORK_IN_BATTLE, MAX_WORK_IN_STEP};

/// No rule reads it, so states that differ only in their effort are equal.
#[derive(Clone, Copy, Debug, Eq)]
pub(crate) struct Effort {
    /// On a clock, in this instant.
    pub(super) actions_in_round: u32,
    pub(super) work_left_in_step: u64,
    pub(super) work_before_step: u64,
}

impl Effort {
    pub const NONE: Self =
        Self { actions_in_round: 0, work_left_in_step: MAX_WORK_IN_STEP, work_before_step: 0 };

    /// The operations played so far.
    pub fn work(self) -> u64 {
        self.work_before_step + MAX_WORK_IN_STEP - self.work_left_in_step
    }

    /// This and then a `step` that began with none.
    pub fn followed_by(self, step: Self, is_same_round: bool) -> Self {
        Self {
            actions_in_round: step.actions_in_round
                + u32::from(is_same_round) * self.actions_in_round,
            work_before_step: self.work() + step.work(),
            ..Self::NONE
        }
    }

    /// Whether the next step may pass a limit.
    pub fn is_spent(self) -> bool {
        self.actions_in_round >= MAX_ACTIONS_IN_ROUND || self.work() >= MAX_WORK_IN_BATTLE
    }

    /// Between two steps, whichever is nearer to each limit.
    pub fn most(self, other: Self) -> Self {
        Self {
            actions_in_round: self.actions_in_round.max(other.actions_in_round),
            work_before_step: self.work().max(other.work()),
            ..Self::NONE
        }
    }
}

impl PartialEq for Effort {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl std::hash::Hash for Effort {
    fn hash<H: std::hash::Hasher>(&self, _: &mut H) {}
}
