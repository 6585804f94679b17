//! The ways to decide an action other than by a brain.

use counterweight::battle::{Battle, Decision, Outcome, Rules, Seeded, State};

use crate::support::{parse, rules};

/// By its brain the knight only pokes, and loses in round 3.
fn tower() -> Rules {
    let text = r#"(format: 1,
        actors: {
            "knight": (stats: { "hp": 6 }, brain: First([Use("poke"), Use("smite"), Use("pray")])),
            "imp": (stats: { "hp": 1 }, brain: Wait),
            "ogre": (stats: { "hp": 10 }, brain: Use("club")),
        },
        moves: {
            "poke": (damage: 1, target: First(Foes)),
            "smite": (damage: 10),
            "pray": (target: First(Allies), then: [Heal(1)]),
            "club": (damage: 2),
        },
        encounters: { "tower": (party: ["knight"], enemies: ["imp", "ogre"]) })"#;
    rules(&parse(text), "tower")
}

fn use_of(rules: &Rules, state: &State, id: &str, target: Option<&str>) -> Decision {
    let target = target.map(|label| state.find(rules, label).unwrap());
    Decision::Use { id: rules.find_move(id).unwrap(), target }
}

#[test]
fn a_target_that_the_move_cant_reach_is_refused_and_the_turn_stays_open() {
    let rules = tower();
    let (mut state, mut chance, mut unwatched) = (State::new(&rules), Seeded::new(0), ());
    let mut battle = Battle::new(&rules, &mut state, &mut chance, &mut unwatched);
    while battle.state().round() < 2 {
        battle.step().unwrap();
    }
    let (knight, before) = (battle.advance().unwrap(), battle.state().clone());
    for (id, target) in [("smite", "imp"), ("poke", "knight"), ("pray", "ogre")] {
        let fault = battle.perform(use_of(&rules, &before, id, Some(target))).unwrap_err();
        assert_eq!(fault.message, format!("`{id}` isn't available: it can't reach `{target}`"));
        assert_eq!((battle.advance().unwrap(), battle.state()), (knight, &before));
    }
    battle.perform(use_of(&rules, &before, "smite", Some("ogre"))).unwrap();
    assert_eq!(battle.state().outcome(), Some(Outcome::Win));
}
