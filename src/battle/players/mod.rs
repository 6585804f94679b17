//! Players, who decide for the party in place of its brains, and know no game.
//!
//! Invariant: what a player imagines depends on the state alone. It never touches the battle's
//! [`Chance`](super::Chance), so it can't see a coming roll, and it counts steps and not time.

mod best;
mod greedy;
mod skilled;

pub(crate) use best::BestPlay;
pub(super) use best::LazyBestPlay;

use super::chance::mix;
use super::flow::Flow;
use super::rules::cell;
use super::{Battle, Decision, Detail, Effort, Options, Reason, Rules, Seeded, State};
use crate::project::model::Player;

/// The option that a player takes, and its figure for each, as in [`Reason::Weighed`].
struct Verdict {
    picked: usize,
    figures: Vec<i64>,
}

impl Rules {
    /// Who plays the party.
    pub fn player(&self) -> Player {
        self.player
    }

    /// Whether the player plays its options out, which takes thousands of times as long.
    pub(crate) fn is_slow_to_play(&self) -> bool {
        self.player == Player::Skilled && self.best_play().is_none()
    }

    /// About how many steps the player imagines for one decision.
    pub(super) fn thought_per_turn(&self) -> u64 {
        match self.player {
            Player::Script | Player::Random => 0,
            Player::Skilled if self.is_slow_to_play() => skilled::steps_per_turn(self),
            Player::Greedy | Player::Skilled => greedy::SAMPLES,
        }
    }
}

impl Battle<'_> {
    pub(super) fn ask_player(&mut self) -> Flow<Decision> {
        let (options, player) = (self.options()?, self.player);
        let Verdict { picked, figures } = match player {
            _ if options.len() == 1 => Verdict { picked: 0, figures: Vec::new() },
            Player::Script | Player::Random => {
                Verdict { picked: self.pick_at_random(&options), figures: Vec::new() }
            }
            Player::Greedy => greedy::weigh(&Daydream::of(self), &options),
            Player::Skilled => skilled::weigh(&Daydream::of(self), &options),
        };
        if self.detail == Detail::Reasons {
            let told = options.iter().enumerate().map(|(at, option)| match *option {
                Decision::Use { id, target } => {
                    (Some(id), target.map(|it| self.state.position(it)), figures.get(at).copied())
                }
                Decision::Wait | Decision::Stuck => (None, None, figures.get(at).copied()),
            });
            self.observer.reason(Reason::Weighed { player, options: told.collect(), picked });
        }
        Ok(options[picked])
    }

    /// A move evenly, and then a target. The draws are on the stream that the brain would have had.
    fn pick_at_random(&mut self, options: &[Decision]) -> usize {
        let move_of = |option: &Decision| match option {
            Decision::Use { id, .. } => Some(*id),
            Decision::Wait | Decision::Stuck => None,
        };
        let sizes =
            Vec::from_iter(options.chunk_by(|a, b| move_of(a) == move_of(b)).map(<[_]>::len));
        let drawn = self.chance().choose(Options::Even(sizes.len() as u64)) as usize;
        let target = self.chance().choose(Options::Even(sizes[drawn] as u64)) as usize;
        sizes[..drawn].iter().sum::<usize>() + target
    }
}

/// An open turn, to play on from in a player's head.
struct Daydream<'a> {
    rules: &'a Rules,
    state: State,
    /// So that each turn is judged on other rolls.
    salt: u64,
}

impl<'a> Daydream<'a> {
    fn of(battle: &Battle<'a>) -> Self {
        let (rules, mut state) = (battle.all_rules, battle.state.clone());
        state.cells[rules.locals as usize..rules.globals as usize].fill(0);
        state.reduce_to_key(rules);
        state.effort = Effort::NONE;
        for (position, actor) in (0..).zip(state.actors(rules)) {
            *state.at(actor, cell::KEY) = mix(position, 0) as i64;
        }
        let hp = state.roster.iter().map(|&actor| state.hp(actor) as u64);
        Self { rules, salt: hp.fold(mix(state.round.into(), 1), mix), state }
    }

    /// What the actor's brain might do, and to whom.
    fn scripted(&self) -> Option<Decision> {
        let (mut state, mut chance, mut nobody) = (self.state.clone(), Seeded::new(self.salt), ());
        let mut battle = Battle::new(self.rules, &mut state, &mut chance, &mut nobody);
        battle.player = Player::Script;
        let decision = battle.decide().ok()?;
        battle.asking(|battle| battle.with_its_target(decision)).ok()?
    }

    /// Plays `option` in `scratch`, and then `more`, with the party back on its brains. Each option
    /// meets the same rolls in the same `sample`. Gives false after a fault.
    fn play(
        &self,
        scratch: &mut State,
        (option, sample): (Decision, u64),
        more: impl FnOnce(&mut Battle<'_>) -> Result<(), super::Fault>,
    ) -> bool {
        scratch.clone_from(&self.state);
        let (mut chance, mut nobody) = (Seeded::new(mix(self.salt, sample)), ());
        let mut battle = Battle::new(self.rules, scratch, &mut chance, &mut nobody);
        battle.player = Player::Script;
        battle.play_option(option).and_then(|()| more(&mut battle)).is_ok()
    }
}

/// The position of the first of the highest.
fn highest(values: impl IntoIterator<Item = f64>) -> usize {
    let better = |best: (usize, f64), next: (usize, f64)| if next.1 > best.1 { next } else { best };
    values.into_iter().enumerate().reduce(better).map_or(0, |(position, _)| position)
}
