//! Choosing ahead, windups, recoveries and gauges, against figures worked out by hand.

use super::script::{assert_plays, die};

#[test]
fn a_move_with_priority_goes_before_a_faster_actor() {
    assert_plays(
        r#"turns: (order: Speed("10 * move.priority + speed"), choose: RoundStart, limit: 2),
        actors: {
            "fox": (stats: { "hp": 9, "speed": 1 }, brain: Sequence([Use("jab"), Use("bite")])),
            "rat": (stats: { "hp": 9, "speed": 5 }, brain: Use("bite")),
        },
        moves: { "jab": (values: { "priority": 1 }, damage: 1), "bite": (damage: 2) }"#,
        &[],
        "1: rat -1, 1: fox -2, 2: fox -2, 2: rat -2",
    );
}

#[test]
fn a_choice_that_is_no_longer_available_is_lost() {
    assert_plays(
        r#"turns: (choose: RoundStart, limit: 2),
        actors: {
            "fox": (stats: { "hp": 9 }, brain: Use("sap")),
            "rat": (stats: { "hp": 9, "mana": 3 }, brain: First([Use("zap"), Use("nip")])),
        },
        moves: { "sap": (then: [Set("target.mana", 0)]), "zap": (damage: 5, cost: { "mana": 3 }), "nip": (damage: 1) }"#,
        &[],
        "1: rat gives up, 2: fox -1",
    );
}

#[test]
fn the_party_sees_what_the_enemies_intend() {
    assert_plays(
        r#"turns: (choose: EnemiesAtRoundStart, limit: 3),
        actors: {
            "fox": (stats: { "hp": 20 }, brain: If("planned(rat.threat) > 3", Use("parry"), Use("nip"))),
            "rat": (stats: { "hp": 20 }, brain: Sequence([Use("nip"), Use("maul")])),
        },
        moves: { "nip": (damage: 1), "maul": (values: { "threat": 5 }, damage: 5), "parry": (damage: 7) }"#,
        &[],
        "1: rat -1, 1: fox -1, 2: rat -7, 2: fox -5, 3: rat -1, 3: fox -1",
    );
}

#[test]
fn random_ties_draw_lots_in_each_round() {
    assert_plays(
        r#"turns: (order: Speed(3, Random), limit: 2),
        actors: { "fox": (stats: { "hp": 9 }, brain: Use("bite")), "rat": (like: "fox") },
        moves: { "bite": (damage: 1) }"#,
        &[die(2, 2), die(2, 1)],
        "1: fox -1, 1: rat -1, 2: rat -1, 2: fox -1",
    );
}

fn slow_blow(turns: &str, timing: &str, rat: &str) -> String {
    format!(
        r#"turns: ({turns}),
        statuses: {{ "stun": (skips_turn: true) }},
        actors: {{ "fox": (stats: {{ "hp": 9 }}, brain: Use("blow")), "rat": (stats: {{ "hp": 99 }}, brain: {rat}) }},
        moves: {{ "blow": (damage: 4, {timing}), "bash": (use_limit: 1, then: [Give("stun", 2)]) }}"#
    )
}

#[test]
fn a_windup_and_a_recovery_cost_rounds() {
    assert_plays(&slow_blow("limit: 6", "windup: 2", "Wait"), &[], "3: rat -4, 6: rat -4");
    assert_plays(&slow_blow("limit: 6", "recovery: 2", "Wait"), &[], "1: rat -4, 4: rat -4");
    let both = slow_blow("limit: 6", "windup: 1, recovery: 1", "Wait");
    assert_plays(&both, &[], "2: rat -4, 5: rat -4");
}

#[test]
fn a_lost_turn_breaks_a_windup() {
    // It winds up in round 1, is stunned in round 2, and starts afresh in round 3.
    assert_plays(&slow_blow("limit: 4", "windup: 1", r#"Use("bash")"#), &[], "4: rat -4");
}

#[test]
fn on_a_clock_the_next_wait_starts_when_the_move_lands() {
    let clock = "order: Clock(2), limit: 8";
    assert_plays(
        &slow_blow(clock, "windup: 0.5", "Wait"),
        &[],
        "5/2: rat -4, 5: rat -4, 15/2: rat -4",
    );
    assert_plays(&slow_blow(clock, "recovery: 1", "Wait"), &[], "2: rat -4, 5: rat -4, 8: rat -4");
}

#[test]
fn a_windup_keeps_its_target() {
    // The second rat is the weakest when the blow is aimed, and the first when it lands.
    assert_plays(
        r#"turns: (limit: 2),
        actors: {
            "fox": (stats: { "hp": 9 }, brain: Use("blow")),
            "rat": (stats: { "hp": 9 }, brain: Use("bleed")),
        },
        moves: { "blow": (target: Lowest(Foes), damage: 1, windup: 1), "bleed": (use_limit: 1, then: [Lose(5, User)]) },
        encounters: { "den": (party: ["fox"], enemies: ["rat", (actor: "rat", stats: { "hp": 8 }, brain: Wait)]) }"#,
        &[],
        "1: rat -5, 2: rat#2 -1",
    );
}

fn gauge(at_four_seconds: &str) -> String {
    format!(
        r#"turns: (order: Clock(interval: 10, rate: "pace"), limit: 20),
        statuses: {{ "haste": (multiply: {{ "pace": 3 }}), "stop": (multiply: {{ "pace": 0 }}) }},
        actors: {{
            "fox": (stats: {{ "hp": 9, "pace": 1 }}, brain: Use("bite"), hooks: [(on: BattleStart, then: [Delay(4, [{at_four_seconds}])])]),
            "rat": (stats: {{ "hp": 99 }}),
        }},
        moves: {{ "bite": (damage: 1) }}"#
    )
}

#[test]
fn a_change_of_rate_reaches_the_wait_under_way() {
    // The 6 left take 2 seconds. The last second of haste fills 3, which leaves 7.
    assert_plays(&gauge(r#"Give("haste", 3)"#), &[], "6: rat -1, 14: rat -1");
    assert_plays(&gauge(r#"Give("stop", 5)"#), &[], "15: rat -1");
}

#[test]
fn a_gauge_is_moved_either_way_and_no_further_than_full() {
    assert_plays(&gauge("Hasten(2.5)"), &[], "15/2: rat -1, 35/2: rat -1");
    assert_plays(&gauge("Hasten(-3)"), &[], "13: rat -1");
    assert_plays(&gauge("Hasten(50)"), &[], "4: rat -1, 14: rat -1");
}
