//! The player who takes what is best after this one action.

use super::{Daydream, Verdict, highest};
use crate::battle::rules::cell;
use crate::battle::{Decision, Outcome, State, Team};

/// How often each option is tried, since its rolls differ.
pub(super) const SAMPLES: u64 = 16;
/// How long it waits for a move that is chosen ahead, or winds up.
const MOST_STEPS: usize = 200;
/// Outweighs any HP.
const END: f64 = 1e18;

pub(super) fn weigh(dream: &Daydream, options: &[Decision]) -> Verdict {
    let (actor, mut scratch) = (dream.state.acting, State::EMPTY);
    let lead =
        |state: &State| state.side_hp(Team::Party) as f64 - state.side_hp(Team::Enemies) as f64;
    let tried = Vec::from_iter(options.iter().map(|&option| {
        let (mut ends, mut worth, mut gain) = (0.0, 0.0, 0.0);
        for sample in 0..SAMPLES {
            let is_sound = dream.play(&mut scratch, (option, sample), |battle| {
                for _ in 0..MOST_STEPS {
                    let state = battle.state();
                    if state.planned_move(actor).is_none()
                        || state.outcome().is_some()
                        || state.waves[0] == 0
                    {
                        break;
                    }
                    battle.step()?;
                }
                Ok(())
            });
            ends += match scratch.outcome() {
                Some(Outcome::Win) => 1.0,
                None if is_sound => 0.0,
                _ => -1.0,
            };
            worth += standing(&scratch, Team::Party) - standing(&scratch, Team::Enemies);
            gain += lead(&scratch) - lead(&dream.state);
        }
        (ends * END + worth, (gain / SAMPLES as f64).round() as i64)
    }));
    Verdict {
        picked: highest(tried.iter().map(|it| it.0)),
        figures: tried.iter().map(|it| it.1).collect(),
    }
}

/// A side's HP. An actor's last points count for more, so it finishes off the weak and heals the hurt.
fn standing(state: &State, team: Team) -> f64 {
    let counted =
        state.members(team).iter().filter(|&&it| state.is_fighting(it) || state.is_benched(it));
    let worth = |&actor| {
        let [hp, most] = [cell::HP, cell::MAX_HP].map(|at| state.get(actor, at).max(0) as f64);
        hp + (hp * most).sqrt() / 2.0
    };
    counted.map(worth).sum()
}
