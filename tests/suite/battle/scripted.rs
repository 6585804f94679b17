//! What both executors share, played with scripted dice against figures worked out by hand.

use super::script::{NO, YES, assert_plays, die};

const ONE_BITE: &str = r#"
    actors: { "fox": (stats: { "hp": 9 }, brain: Use("bite")), "rat": (stats: { "hp": 5 }, brain: Wait) },
    moves: { "bite": (damage: "d6") }"#;

#[test]
#[should_panic = "rolls left over"]
fn a_roll_left_over_fails() {
    assert_plays(ONE_BITE, &[die(6, 5), die(6, 1)], "1: rat -5, 1: rat falls");
}

#[test]
#[should_panic = "past the end of the script"]
fn a_roll_too_few_fails() {
    assert_plays(ONE_BITE, &[die(6, 2)], "1: rat -2");
}

#[test]
fn stats_are_rolled_once_on_entering_and_speeds_in_each_round() {
    assert_plays(
        r#"turns: (order: Speed("d4")),
        actors: { "fox": (stats: { "hp": "d8" }, brain: Use("bite")), "rat": (like: "fox") },
        moves: { "bite": (damage: 3) }"#,
        &[die(8, 7), die(8, 5), die(4, 1), die(4, 3), die(4, 2), die(4, 2)],
        "1: fox -3, 1: rat -3, 2: rat -2, 2: rat falls",
    );
}

#[test]
fn each_hit_is_rolled_afresh_and_none_after_the_fall() {
    assert_plays(
        r#"hit: { "damage": "base * if(chance(25%), 2, 1)" },
        actors: { "fox": (stats: { "hp": 9 }, brain: Use("claw")), "rat": (stats: { "hp": 8 }, brain: Wait) },
        moves: { "claw": (damage: "2d3", hits: "d4") }"#,
        &[die(4, 4), die(3, 1), die(3, 2), NO, die(3, 2), die(3, 1), YES],
        "1: rat -3, 1: rat -5, 1: rat falls",
    );
}

#[test]
fn a_status_ticks_for_its_rolled_length_and_a_lost_turn_rolls_nothing() {
    assert_plays(
        r#"turns: (limit: 3),
        statuses: { "stun": (skips_turn: true, hooks: [(on: RoundEnd, then: [Lose("d2")])]) },
        actors: {
            "fox": (stats: { "hp": 9 }, brain: First([Use("bash"), Wait])),
            "rat": (stats: { "hp": 9 }, brain: Use("bite")),
        },
        moves: { "bash": (use_limit: 1, then: [Give("stun", "d3")]), "bite": (damage: "d6") }"#,
        &[die(3, 2), die(2, 2), die(2, 1), die(6, 4)],
        "1: rat -2, 2: rat -1, 3: fox -4",
    );
}

#[test]
fn a_delay_keeps_the_roll_that_it_was_set_off_with() {
    assert_plays(
        r#"turns: (order: Clock("d3 / 3"), limit: 2),
        actors: {
            "fox": (stats: { "hp": 9 }, brain: First([Use("fuse"), Wait])),
            "rat": (stats: { "hp": 4 }, brain: Wait),
        },
        moves: { "fuse": (use_limit: 1, then: [Let("blast", "d6"), Delay("1 / 3", [Damage("blast")])]) }"#,
        // Both first intervals, the fox's next one, and the blast.
        &[die(3, 1), die(3, 3), die(3, 3), die(6, 6)],
        "2/3: rat -4, 2/3: rat falls",
    );
}

#[test]
fn a_revival_comes_before_the_end_and_a_drain_after_the_thorns() {
    assert_plays(
        r#"actors: {
            "fox": (stats: { "hp": 9 }, brain: Use("suck")),
            "rat": (stats: { "hp": 4 }, brain: Wait, hooks: [
                (on: Fall, when: "chance(50%)", then: [Revive("d2", User)]),
                (on: AfterHit, then: [Lose("d4")]),
            ]),
        },
        moves: { "suck": (then: [Damage(amount: 4, drain: "50%")]) }"#,
        &[YES, die(2, 2), die(4, 3), NO],
        "1: rat -4, 1: rat falls, 1: fox -3, 1: fox +2, 2: rat -2, 2: rat falls",
    );
}
