//! The example that plays a battle inside a game loop.

#[path = "../../examples/game_loop.rs"]
#[expect(dead_code, reason = "its `main` is for the example's own binary")]
mod example;

use counterweight::battle::{Outcome, Rules};

use crate::support::parse;

/// Left to its brain, the fox would only bite.
const DEN: &str = r#"(
    format: 1,
    actors: {
        "fox": (stats: { "hp": 20 }, brain: First([Use("bite"), Use("pounce")])),
        "rat": (stats: { "hp": 3 }, brain: Use("nip")),
        "bat": (like: "rat", stats: { "hp": 7 }),
    },
    moves: { "bite": (damage: 3), "pounce": (damage: 7, cooldown: 9), "nip": (damage: 1) },
    encounters: { "den": (party: ["fox"], enemies: ["rat", "bat"]) },
)"#;

#[test]
fn the_party_plays_what_is_chosen_from_outside() {
    let (rules, mut screen) = (Rules::compile(&parse(DEN), "den").unwrap(), Vec::new());
    // Pounce on the bat; a number that is no longer offered; wait; bite the rat.
    let outcome = example::play(&rules, 0, &mut &b"4\n3\n2\n1\n"[..], &mut screen).unwrap();
    let expected = "  [1] fox: Bite on rat
  [2] fox: Bite on bat
  [3] fox: Pounce on rat
  [4] fox: Pounce on bat
  [5] fox: wait
fox uses Pounce
bat loses 7 HP, and has 0
bat falls
rat uses Nip
fox loses 1 HP, and has 19
  [1] fox: Bite on rat
  [2] fox: wait
  Type a number from 1 to 2.
fox waits
rat uses Nip
fox loses 1 HP, and has 18
  [1] fox: Bite on rat
  [2] fox: wait
fox uses Bite
rat loses 3 HP, and has 0
rat falls
Win in round 3
";
    assert_eq!((outcome, str::from_utf8(&screen).unwrap()), (Outcome::Win, expected));
}

/// Cargo gives this test every feature of serde_json that the crate asks for, as it would a game.
#[test]
fn a_game_reads_json_as_it_would_without_this_crate() {
    #[derive(Debug, PartialEq, serde::Deserialize)]
    #[serde(untagged)]
    enum Setting {
        Point { x: f64 },
    }
    assert_eq!(
        serde_json::from_str::<Setting>(r#"{"x": 1.5}"#).unwrap(),
        Setting::Point { x: 1.5 }
    );
    assert_eq!(serde_json::json!({ "b": 1, "a": 2 }).to_string(), r#"{"a":2,"b":1}"#);
}
