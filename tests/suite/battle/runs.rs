//! Seeds, threads, observers and steps: none of them may change a battle.

use std::num::NonZeroUsize;

use counterweight::analysis::{Progress, Run, Stopped, simulate};
use counterweight::battle::{
    Battle, Chance, Decision, Detail, Observer, Options, Rules, Seeded, State,
};
use counterweight::samples;

use super::den;
use crate::support::{rules, sample};

#[test]
fn the_generator_and_its_sampling_are_pinned() {
    let mut chance = Seeded::new(7);
    chance.begin(11);
    let rolls: Vec<u64> = (0..4).map(|_| chance.choose(Options::Even(1_000))).collect();
    let draws: Vec<u64> = (0..8)
        .map(|_| chance.choose(Options::Weighted { weights: &[3, 0, 1, 4], total: 8 }))
        .collect();
    assert_eq!((rolls, draws), (vec![46, 921, 600, 333], vec![3, 3, 3, 3, 0, 3, 3, 3]));
}

#[test]
fn a_run_is_the_same_on_any_threads_and_in_any_parts() {
    let (rules, progress) = (rules(&sample("stratos"), "focus_delilah"), Progress::default());
    let play = |seed, battles, threads| {
        simulate(&rules, &Run::new(seed, battles).on_threads(NonZeroUsize::new(threads)), &progress)
            .unwrap()
    };
    let whole = play(40, 1_500, 1);
    assert_eq!(whole, play(40, 1_500, 8));
    let mut parts = play(40, 333, 3);
    parts.merge(play(373, 1_167, 2));
    assert_eq!(whole, parts);
    assert_eq!(progress.done(), 4_500);
    progress.cancel();
    assert_eq!(simulate(&rules, &Run::new(0, u64::MAX), &progress), Err(Stopped::Cancelled));
}

struct Curious;

impl Observer for Curious {
    fn detail(&self) -> Detail {
        Detail::Reasons
    }
}

/// Plays with a new `Battle` for every call, as a game's loop would.
fn play_in_calls(rules: &Rules, seed: u64) -> State {
    let mut state = State::new(rules);
    while state.outcome().is_none() {
        let chance = &mut Seeded::new(seed);
        if Battle::new(rules, &mut state, chance, &mut Curious).advance().unwrap().is_some() {
            let decision = Battle::new(rules, &mut state, chance, &mut Curious).decide().unwrap();
            Battle::new(rules, &mut state, &mut Seeded::new(seed), &mut Curious)
                .perform(decision)
                .unwrap();
        }
    }
    state
}

#[test]
fn a_battle_is_the_same_whoever_watches_and_however_it_is_stepped() {
    for bundled in samples::ALL {
        let project = sample(bundled.id);
        for encounter in project.model().encounters.keys() {
            let (rules, whole) =
                (rules(&project, encounter), Rules::compile_whole(&project, encounter).unwrap());
            for seed in 0..if rules.is_on_clock() { 1 } else { 20 } {
                let mut state = State::new(&rules);
                Battle::new(&rules, &mut state, &mut Seeded::new(seed), &mut ()).play().unwrap();
                assert!(state == play_in_calls(&rules, seed), "{encounter}, seed {seed}");
                let hp = |rules, state: &State| {
                    state.actors(rules).map(|actor| state.hp(actor)).collect::<Vec<_>>()
                };
                assert_eq!(
                    hp(&rules, &state),
                    hp(&whole, &play_in_calls(&whole, seed)),
                    "{encounter}, seed {seed}"
                );
            }
        }
    }
}

#[test]
fn a_caller_can_supply_the_decision_but_not_an_unavailable_move() {
    let rules = rules(
        &den(
            r#"actors: { "fox": (stats: { "hp": 9 }, brain: First([Wait, Use("bite")])), "rat": (stats: { "hp": 9 }) },
                moves: { "bite": (damage: 4, cooldown: 1) }"#,
        ),
        "den",
    );
    let (mut state, mut chance, mut nobody) = (State::new(&rules), Seeded::new(0), ());
    let mut battle = Battle::new(&rules, &mut state, &mut chance, &mut nobody);
    let bite = Decision::Use { id: rules.find_move("bite").unwrap(), target: None };
    let mut results = Vec::new();
    while results.len() < 3 {
        if let Some(actor) = battle.advance().unwrap() {
            let is_fox = battle.state().label(&rules, actor) == "fox";
            if is_fox {
                results.push(battle.perform(bite).map_err(|fault| fault.message));
            }
            battle.perform(Decision::Wait).unwrap();
        }
    }
    assert_eq!(results, [Ok(()), Err("`bite` isn't available: it is cooling down".into()), Ok(())]);
    assert_eq!(state.hp(state.find(&rules, "rat").unwrap()), 1);
}
