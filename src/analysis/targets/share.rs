//! One move's share of an actor's moves, with an interval for that ratio.

use super::sampled::Estimate;
use crate::analysis::run::Tally;
use crate::analysis::statistics::wilson_at;
use crate::battle::{Detail, Event, KindId, MoveId, Observer, Outcome, State};

/// Fewer battles than this say too little about how the share varies among them.
const ENOUGH_BATTLES: u128 = 30;

pub(super) struct MoveShare {
    actor: KindId,
    /// `None` if the encounter can't reach the move.
    of: Option<MoveId>,
    /// In the battle being played: the uses of the move, and all the actor's moves.
    uses: u128,
    moves: u128,
    /// Over the battles in which the actor moved: 1, uses, moves, uses², uses × moves, moves².
    sums: [u128; 6],
}

impl MoveShare {
    pub fn new(actor: KindId, of: Option<MoveId>) -> Self {
        Self { actor, of, uses: 0, moves: 0, sums: [0; 6] }
    }

    /// Gives nothing if the actor never moved.
    ///
    /// Moves within a battle aren't independent. So the interval is Wilson's for the number of
    /// independent moves that would vary as much as this ratio does from battle to battle.
    pub fn estimate(&self, z: f64) -> Option<Estimate> {
        let [battles, uses, moves, uses_squared, products, moves_squared] = self.sums;
        if battles == 0 {
            return None;
        }
        // By Cauchy and Schwarz, these are equal only if every battle has the same share.
        let is_unanimous = (products.checked_pow(2))
            .is_some_and(|square| Some(square) == uses_squared.checked_mul(moves_squared));
        let (count, share) = (battles as f64, uses as f64 / moves as f64);
        let residuals = uses_squared as f64 - 2.0 * share * products as f64
            + share * share * moves_squared as f64;
        let variance = residuals.max(0.0) / (moves as f64).powi(2) * count / (count - 1.0);
        let trials = if battles < ENOUGH_BATTLES || uses % moves == 0 {
            count
        } else {
            (share * (1.0 - share) / variance).min(moves as f64)
        };
        Some(Estimate {
            value: share,
            interval: wilson_at(share * trials, trials, z),
            is_unanimous,
        })
    }

    fn add(&mut self, more: [u128; 6]) {
        self.sums.iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
    }
}

impl Observer for MoveShare {
    fn detail(&self) -> Detail {
        Detail::Moves
    }

    fn event(&mut self, event: &Event<'_>, state: &State) {
        if let Event::Used { actor, id, .. } = *event
            && state.kind(actor) == self.actor
        {
            self.uses += u128::from(Some(id) == self.of);
            self.moves += 1;
        }
    }
}

impl Tally for MoveShare {
    fn finish(&mut self, _: u64, _: Outcome, _: &State) {
        let (uses, moves) = (std::mem::take(&mut self.uses), std::mem::take(&mut self.moves));
        self.add([(moves > 0).into(), uses, moves, uses * uses, uses * moves, moves * moves]);
    }

    fn merge(&mut self, later: Self) {
        self.add(later.sums);
    }
}
