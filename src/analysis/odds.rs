//! The exact odds of an actor's next move.

use super::Stopped;
use crate::battle::{Adjustment, Battle, Decision, Paths, Rules, State};
use crate::formula::{ArithmeticError, Number};
use crate::project::{Id, Place, Problem, Project};

/// Sequences of rolls that one question may walk.
const MAX_PATHS: u32 = 2_000_000;

/// The exact chance of each move. Together with `none`, they sum to 1.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Odds {
    /// Each move that can come up, in the project's order.
    pub moves: Vec<(Id, Number)>,
    /// The chance that the action is lost, or spent on nothing.
    pub none: Number,
}

impl Odds {
    /// The chance of one move.
    pub fn of(&self, id: &str) -> Number {
        let found = self.moves.iter().find(|(known, _)| &**known == id);
        found.map_or(Number::ZERO, |(_, chance)| chance.clone())
    }
}

/// The odds of `actor`'s first action of a round, after its own hooks and with no one else having
/// acted, averaged over rolled stats.
///
/// `state` changes the start of the battle. Its keys are those of [`Adjustment::new`].
pub fn odds(
    project: &Project,
    encounter: &str,
    actor: &str,
    state: &[(String, Number)],
) -> Result<Odds, Stopped> {
    let rules = Rules::compile_whole(project, encounter)?;
    let refuse = |message: String| Problem::error(&Place::root(), message);
    let changes =
        state.iter().map(|(key, value)| Adjustment::new(&rules, key, value).map_err(refuse));
    let changes = changes.collect::<Result<Vec<_>, _>>()?;
    let (mut by_move, mut none) = (vec![Number::ZERO; rules.move_ids().len()], Number::ZERO);
    let (mut paths, mut battle) = (Paths::default(), State::new(&rules));
    for _ in 0..MAX_PATHS {
        battle.restart(&rules);
        let sum = match Battle::new(&rules, &mut battle, &mut paths, &mut ())
            .first_decision(actor, &changes)?
        {
            Some(Decision::Use { id, .. }) => &mut by_move[id.index()],
            _ => &mut none,
        };
        let added: Result<_, ArithmeticError> =
            paths.probability().and_then(|chance| sum.plus(&chance));
        *sum = added.map_err(|error| refuse(error.to_string()))?;
        if !paths.turn() {
            let named = rules.move_ids().map(|id| rules.move_label(id).id.clone()).zip(by_move);
            let mut moves: Vec<_> = named.filter(|(_, chance)| !chance.is_zero()).collect();
            moves.sort_by_key(|(id, _)| project.model().moves.get_index_of(id));
            return Ok(Odds { moves, none });
        }
    }
    let message = format!(
        "the rolls before this decision can fall in more than {MAX_PATHS} ways; fix the rolled stats in the state"
    );
    Err(Problem::error(&rules.encounter().place, message).into())
}
