//! Endless actions are named, however the battle is played.

use counterweight::analysis::{Progress, solve};
use counterweight::battle::{Battle, Outcome, Seeded, State};

use crate::support::{case, parse, rules};

const NAMED: &str = "actions are granted without end";

#[test]
fn an_exact_result_names_endless_actions() {
    let stopped = solve(&rules(&case("battles/endless"), "e"), &Progress::default()).unwrap_err();
    assert!(stopped.to_string().contains(NAMED), "{stopped}");
}

#[test]
fn a_game_that_makes_a_battle_on_each_frame_is_told_too() {
    let rules = rules(&case("battles/endless"), "e");
    let (mut state, mut chance) = (State::new(&rules), Seeded::new(0));
    let mut frames =
        (0..20_000).map(|_| Battle::new(&rules, &mut state, &mut chance, &mut ()).step());
    let fault = frames.find_map(Result::err).expect("a fault");
    assert!(fault.message.contains(NAMED), "{fault}");
}

#[test]
fn extra_actions_that_only_could_go_on_for_ever_are_solved() {
    let project = parse(
        r#"(format: 1, turns: (limit: 1),
        actors: { "fox": (stats: { "hp": 1 }, brain: Use("lunge")), "rat": (stats: { "hp": 1 }) },
        moves: { "lunge": (then: [Choose([(then: [Lose(1)]), (then: [GrantActions(1, User)]), ()])]) },
        encounters: { "e": (party: ["fox"], enemies: ["rat"]) })"#,
    );
    let exact = solve(&rules(&project, "e"), &Progress::default()).unwrap();
    assert!((exact.rate(Outcome::Win) - 0.5).abs() < 1e-12 && exact.states < 200, "{exact:?}");
}

#[test]
fn asking_on_every_frame_uses_up_no_limit() {
    let project = parse(
        r#"(format: 1,
        actors: { "fox": (stats: { "hp": 1 }, brain: Use("bite")), "rat": (stats: { "hp": 1 }) },
        moves: { "bite": (damage: 1, needs: "count(foes, it.hp) > 0") },
        encounters: { "e": (party: ["fox"], enemies: [(actor: "rat", count: 500)]) })"#,
    );
    let rules = rules(&project, "e");
    let (mut state, mut chance, mut nobody) = (State::new(&rules), Seeded::new(0), ());
    let mut battle = Battle::new(&rules, &mut state, &mut chance, &mut nobody);
    while battle.advance().unwrap().is_none() {}
    for _ in 0..2_100 {
        assert_eq!(battle.blocker(rules.find_move("bite").unwrap(), None), Ok(None));
    }
}
