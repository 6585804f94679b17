//! The stages of a run. Each different fight has rules of its own, all with the same ids and cells.

use super::{Effects, Label, Rules, StatId};
use crate::battle::{State, Team};

/// It is empty for a single fight.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Run {
    pub stages: Vec<Stage>,
    pub carried: Vec<StatId>,
    /// The rules of each fight after the first. Only the first one's hold them.
    pub later_fights: Vec<Rules>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Stage {
    pub label: Label,
    pub fight: usize,
    pub before: Effects,
}

impl Rules {
    /// The rules of the stage that `state` is in.
    #[inline]
    pub(in crate::battle) fn at(&self, state: &State) -> &Self {
        let fight = self.run.stages.get(state.stage).and_then(|it| it.fight.checked_sub(1));
        fight.and_then(|fight| self.run.later_fights.get(fight)).unwrap_or(self)
    }

    /// The encounter of each stage, if these are the rules of a run.
    pub fn stages(&self) -> impl ExactSizeIterator<Item = &Label> {
        self.run.stages.iter().map(|stage| &stage.label)
    }

    /// What the party takes from stage to stage: HP, the carried stats, and its pools.
    pub(in crate::battle) fn supplies(&self) -> impl Iterator<Item = StatId> {
        let pools = self.sides[Team::Party as usize].pools.iter().map(|pool| pool.0);
        let own = self.run.carried.iter().copied().filter(|&id| !self.is_pool(id));
        [StatId::HP].into_iter().chain(own.filter(|&id| id != StatId::HP)).chain(pools)
    }

    /// The supplies that [`Event::StageEntered`](crate::battle::Event) counts, each with its scale.
    pub(crate) fn supply_labels(&self) -> impl Iterator<Item = (&Label, i64)> {
        self.supplies().map(|id| (self.stat(id), self.stats[id].scale))
    }
}
