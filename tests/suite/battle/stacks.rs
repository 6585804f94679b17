//! Stacks, and whose turns a duration counts, against figures worked out by hand.

use super::script::assert_plays;

/// The fox does one thing in each round, and the rat loses 10 and its stacks at each round's end.
fn stacking(status: &str, deeds: &[&str], losses: &[i64]) {
    let rules = deeds.iter().map(|deed| format!("With(First(Foes), Do([{deed}], Wait))"));
    let sections = format!(
        r#"turns: (limit: {}),
        statuses: {{ "rot": ({status}) }},
        actors: {{
            "fox": (stats: {{ "hp": 9 }}, brain: Sequence([{}], true)),
            "rat": (stats: {{ "hp": 999 }}, brain: Wait, hooks: [(on: RoundEnd, then: [Lose("10 + rot")])]),
        }}"#,
        losses.len(),
        Vec::from_iter(rules).join(", "),
    );
    let lines = (1..).zip(losses).map(|(round, stacks)| format!("{round}: rat -{}", 10 + stacks));
    assert_plays(&sections, &[], &Vec::from_iter(lines).join(", "));
}

const FOR_TWO: &str = r#"Give("rot", 2)"#;

#[test]
fn stacks_stop_at_the_most_and_end_together() {
    stacking("stacks: (max: 5, given: 2)", &[FOR_TWO; 3], &[2, 4, 5, 5, 0]);
}

#[test]
fn stacks_with_their_own_timers_end_one_by_one() {
    let for_three = r#"Give("rot", 3)"#;
    stacking("stacks: (own_timers: true)", &[for_three; 3], &[1, 2, 3, 2, 1, 0]);
}

#[test]
fn the_stack_nearest_to_its_end_makes_room() {
    let deeds = [r#"Give("rot", 3)"#, r#"Give("rot", 5)"#, r#"Give("rot", 3)"#];
    stacking("stacks: (max: 2, own_timers: true)", &deeds, &[1, 2, 2, 2, 2, 1, 0]);
}

#[test]
fn signed_stacks_cancel_out_and_go_below_zero() {
    let by = |stacks: i64| format!(r#"Give(status: "rot", stacks: {stacks})"#);
    let deeds = [&*by(1), &by(-1), &by(-3), &by(1)];
    stacking("stacks: (min: -2, max: 2)", &deeds, &[1, 0, -2, -1, -1]);
}

#[test]
fn a_status_that_doesnt_stack_counts_once() {
    stacking("", &[FOR_TWO; 2], &[1, 1, 1, 0]);
}

/// The fox marks the rat on its first turn. Each bite is 1, or 2 while the rat is marked.
fn counting(counts: &str, expected: [u8; 5]) {
    let sections = format!(
        r#"turns: (limit: 3),
        statuses: {{ "mark": (counts: {counts}) }},
        actors: {{
            "fox": (stats: {{ "hp": 99 }}, brain: First([Use("point"), Use("bite")])),
            "rat": (stats: {{ "hp": 99 }}, brain: Use("bite")),
        }},
        moves: {{ "point": (use_limit: 1, then: [Give("mark", 2)]), "bite": (damage: "1 + rat.mark") }}"#
    );
    let bitten = ["1: fox", "2: rat", "2: fox", "3: rat", "3: fox"];
    let lines = bitten.iter().zip(expected).map(|(who, lost)| format!("{who} -{lost}"));
    assert_plays(&sections, &[], &Vec::from_iter(lines).join(", "));
}

#[test]
fn a_duration_counts_rounds_or_the_turns_of_either_actor() {
    counting("Time", [2, 2, 2, 1, 1]);
    counting("HolderTurns", [2, 2, 2, 1, 1]);
    counting("HolderTurnStarts", [2, 2, 1, 1, 1]);
    counting("SourceTurns", [2, 2, 2, 2, 1]);
    counting("SourceTurnStarts", [2, 2, 2, 1, 1]);
}

#[test]
fn a_stun_of_one_turn_costs_one_who_has_already_acted_its_next() {
    let stun = |counts: &str| {
        format!(
            r#"turns: (limit: 3),
            statuses: {{ "stun": (skips_turn: true, counts: {counts}) }},
            actors: {{ "fox": (stats: {{ "hp": 9 }}, brain: Use("bite")), "rat": (stats: {{ "hp": 9 }}, brain: Use("bash")) }},
            moves: {{ "bite": (damage: 1), "bash": (use_limit: 1, then: [Give("stun", 1)]) }}"#
        )
    };
    assert_plays(&stun("HolderTurns"), &[], "1: rat -1, 3: rat -1");
    assert_plays(&stun("Time"), &[], "1: rat -1, 2: rat -1, 3: rat -1");
}

#[test]
fn a_status_of_rounds_and_a_turn_outlasts_all_the_holder_s_actions_in_the_next_round() {
    assert_plays(
        r#"turns: (limit: 3, actions: 2),
        statuses: { "fury": (counts: RoundsThenTurn, add: { "attack": 1 }) },
        items: { "fang": (add: { "attack": 10 }) },
        actors: {
            "fox": (stats: { "hp": 9, "attack": 1 }, items: ["fang"], brain: Use("bite"), hooks: [(on: BattleStart, then: [Give("fury", 1)])]),
            "rat": (stats: { "hp": 99 }, brain: Wait),
        },
        moves: { "bite": (damage: "attack") }"#,
        &[],
        "1: rat -12, 1: rat -12, 2: rat -12, 2: rat -12, 3: rat -11, 3: rat -11",
    );
}
