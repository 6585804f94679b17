//! Each part of the rule language, in a battle that can go only one way.

use super::den;
use crate::story::story;
use crate::support::{odds, parse};

/// The events that mention `words`, when a fox of 20 HP has these `fields` and the project these
/// `sections`. The rat has 12 HP, and bites for 2.
fn told(fields: &str, moves: &str, sections: &str, words: &[&str]) -> String {
    let project = den(&format!(
        r#"{sections}
        actors: {{
            "fox": (stats: {{ "hp": 20, "power": 4, "mana": 5 }}, counters: ["tally"], {fields}),
            "rat": (stats: {{ "hp": 12 }}, brain: Use("bite")),
            "cub": (stats: {{ "hp": 9, "power": "summoner.power + 1" }}, brain: Use("claw")),
        }},
        moves: {{ "bite": (damage: 2), "claw": (damage: "power"), {moves} }}"#
    ));
    story(&project, "den", words)
}

/// As [`told`], for a fox who uses the move `act` when he can, and otherwise waits.
fn acted(act: &str, sections: &str, words: &[&str]) -> String {
    told(r#"brain: First([Use("act"), Wait])"#, &format!(r#""act": ({act})"#), sections, words)
}

const SHORT: &str = "turns: (limit: 4),";

#[test]
fn moves_are_held_back_by_cost_cooldown_and_limit() {
    for (act, sections, expected) in [
        (
            r#"cost: { "mana": 2 }"#,
            SHORT,
            "round 1, fox uses act, round 2, fox uses act, round 3, round 4",
        ),
        ("use_limit: 1", SHORT, "round 1, fox uses act, round 2, round 3, round 4"),
        ("cooldown: 2", SHORT, "round 1, fox uses act, round 2, round 3, round 4, fox uses act"),
        (r#"needs: "round == 2""#, SHORT, "round 1, round 2, fox uses act, round 3, round 4"),
        (
            r#"needs: "used(act) < 1 or last_move(act, 3)""#,
            SHORT,
            "round 1, fox uses act, round 2, round 3, round 4, fox uses act",
        ),
        (
            "cooldown: 1",
            "turns: (limit: 2, actions: 2),",
            "round 1, fox uses act, round 2, fox uses act",
        ),
        (
            "cooldown: 1",
            "turns: (limit: 3, actions: 2, cooldowns: Rounds),",
            "round 1, fox uses act, round 2, round 3, fox uses act",
        ),
        (
            "cooldown: 2.5",
            "turns: (limit: 7, order: Clock, cooldowns: Seconds),",
            "fox uses act @1, fox uses act @4, fox uses act @7",
        ),
    ] {
        assert_eq!(acted(act, sections, &["round", "fox uses"]), expected, "{act} with {sections}");
    }
}

#[test]
fn a_lost_turn_takes_nothing_off_a_cooldown() {
    let sections = r#"turns: (limit: 5), statuses: { "dazed": (skips_turn: true) },"#;
    assert_eq!(
        acted(
            r#"cooldown: 1, then: [Give("dazed", 3, User)]"#,
            sections,
            &["round", "fox uses", "skips"]
        ),
        "round 1, fox uses act, round 2, fox skips, round 3, fox skips, round 4, round 5, fox uses act"
    );
}

#[test]
fn moves_share_a_cooldown_and_it_holds_however_a_move_is_reached() {
    let shared = r#""a": (cooldown: 2, cooldown_group: "g"), "b": (cooldown_group: "g")"#;
    assert_eq!(
        told(
            r#"brain: First([Use("a"), Use("b"), Use("claw")])"#,
            shared,
            "turns: (limit: 3),",
            &["fox uses"]
        ),
        "fox uses a, fox uses claw, fox uses claw"
    );
    let nested = r#""act": (then: [Use("a")]), "a": (cooldown: 1)"#;
    assert_eq!(
        told(r#"brain: Use("act")"#, nested, SHORT, &["uses a"]).replace("fox uses ", ""),
        "act, a, act, act, a, act"
    );
}

#[test]
fn effects_do_what_they_say() {
    for (effects, expected) in [
        ("Damage(5, 9)", "fox hits rat 5, fox hits rat 5, fox hits rat 2, rat falls"),
        ("Damage(amount: 50, non_lethal: true)", "fox hits rat 11"),
        (
            r#"Lose(9, User), Damage(amount: 7, drain: "50%")"#,
            "fox drains fox 9, fox hits rat 7, fox heals fox 3",
        ),
        ("Lose(3), Heal(9)", "fox drains rat 3, fox heals rat 3"),
        (r#"Set("target.hp", 0), Lose(1, User)"#, "rat.hp = 0, rat falls"),
        (r#"Add("rat.tally", 2.9), Set("tally", "rat.tally * 3")"#, "rat.tally = 2, fox.tally = 6"),
        (
            r#"Let("third", "power / 3"), Repeat("third * 3 - 2", [Add("tally")])"#,
            "fox.tally = 1, fox.tally = 2",
        ),
        (
            r#"ForEach(All(Everyone), [Set("target.tally", "target.hp")])"#,
            "fox.tally = 20, rat.tally = 12",
        ),
        (
            r#"Choose([(weight: 0, then: [Lose(1)]), (weight: "power", then: [Lose(2)])])"#,
            "fox drains rat 2",
        ),
        (
            r#"If("all(foes, it.hp > 12)", [Lose(1)], [Lose("sum(everyone, it.hp / 8)")])"#,
            "fox drains rat 4",
        ),
        (
            r#"Let("kept", "power"), Set("power", 0), Delay(1, [Lose("kept")])"#,
            "fox.power = 0, fox drains rat 4",
        ),
        (r#"Summon("cub", 1, 2)"#, "fox summons cub, cub hits rat 5, cub leaves"),
        ("Flee(Current)", "rat leaves"),
    ] {
        let act = format!("use_limit: 1, then: [{effects}]");
        let words = ["fox hits", "cub hits", "drains", "heals", "falls", "=", "summons", "leaves"];
        let told = acted(&act, SHORT, &words);
        assert_eq!(told, expected, "{effects}");
    }
}

#[test]
fn actions_can_be_granted_promised_and_taken() {
    let uses = |effect: &str| {
        acted(
            &format!("use_limit: 1, then: [{effect}]"),
            "turns: (limit: 2),",
            &["round", "rat uses"],
        )
        .replace("rat uses ", "")
    };
    assert_eq!(uses("GrantActions(1)"), "round 1, bite, bite, round 2, bite");
    assert_eq!(uses("GrantActions(-1)"), "round 1, round 2, bite");
    assert_eq!(
        uses("GrantActions(count: 1, next_round: true)"),
        "round 1, bite, round 2, bite, bite"
    );
}

#[test]
fn modifiers_add_and_then_multiply_for_as_long_as_the_status_lasts() {
    let sections = r#"turns: (limit: 4), statuses: { "keen": (add: { "power": "round - 4" }, multiply: { "power": 1.5 }) },"#;
    assert_eq!(
        told(
            r#"brain: Use("claw"), hooks: [(on: BattleStart, then: [Give("keen", 2)])]"#,
            "",
            sections,
            &["fox hits", "ends"]
        ),
        "fox hits rat 1, fox hits rat 3, fox ends keen, fox hits rat 4, fox hits rat 4"
    );
}

#[test]
fn giving_a_status_again_keeps_replaces_or_extends_its_time() {
    for (again, rounds) in [("KeepLonger", 3), ("Replace", 2), ("Extend", 5)] {
        let sections = format!(
            r#"statuses: {{ "sore": (again: {again}, hooks: [(on: RoundEnd, then: [Lose(1)])]) }},"#
        );
        let told = acted(
            r#"use_limit: 1, then: [Give("sore", 3), Give("sore", 2)]"#,
            &sections,
            &["drains"],
        );
        assert_eq!(told, vec!["fox drains rat 1"; rounds].join(", "), "{again}");
    }
}

#[test]
fn hooks_run_in_the_documented_order_and_know_how_much() {
    let moments = [
        "BattleStart",
        "RoundStart",
        "BeforeTurn",
        "BeforeAction",
        "BeforeHitting",
        "WhileHitting",
        "AfterHitting",
        "AfterAction",
        "BeforeHit",
        "WhileHit",
        "AfterHit",
        "RoundEnd",
    ];
    let hooks: String = moments
        .iter()
        .zip(1..)
        .collect::<Vec<_>>()
        .iter()
        .rev()
        .map(|(on, number)| format!(r#"(on: {on}, then: [Set("tally", {number})]),"#))
        .collect();
    let told_in_order = told(
        &format!(r#"brain: Use("claw"), hooks: [{hooks}]"#),
        "",
        "turns: (limit: 1),",
        &["=", "hits"],
    );
    assert_eq!(
        told_in_order.replace("fox.tally = ", ""),
        "1, 2, 3, 4, 5, 6, fox hits rat 4, 7, 8, 9, 10, rat hits fox 2, 11, 12"
    );
    for (hook, expected) in [
        (r#"on: WhileHit, then: [SetAmount("amount * 2.5")]"#, "rat hits fox 5"),
        (
            r#"on: AfterHit, then: [Set("tally", "lost * 100 + target.hp")]"#,
            "rat hits fox 2, fox.tally = 212",
        ),
        (
            r#"on: AfterHitting, watch: Foes, then: [Lose("amount", First(Foes, "it == rat"))]"#,
            "rat hits fox 2, fox drains rat 2",
        ),
        (r#"on: AfterHit, phase: "Angry""#, "rat hits fox 2, fox enters Angry"),
    ] {
        assert_eq!(
            told(
                &format!("hooks: [({hook})]"),
                "",
                "turns: (limit: 1),",
                &["hits", "=", "drains", "enters"]
            ),
            expected,
            "{hook}"
        );
    }
    let healed = r#"hooks: [(on: RoundEnd, then: [Heal(1)]), (on: WhileHealed, then: [SetAmount(9)]), (on: AfterHealed, then: [Set("tally", "amount")])]"#;
    assert_eq!(
        told(healed, "", "turns: (limit: 1),", &["heals", "="]),
        "fox heals fox 2, fox.tally = 2"
    );
}

#[test]
fn a_hit_inside_a_hit_leaves_the_outer_ones_numbers_alone() {
    let sections = r#"turns: (limit: 1), hit: { "doubled": "base * 2" },"#;
    let act = r#"damage: 3, on_hit: [Damage(1), Set("tally", "doubled * 10 + lost")]"#;
    assert_eq!(
        acted(act, sections, &["fox hits", "="]),
        "fox hits rat 6, fox hits rat 2, fox.tally = 66"
    );
}

#[test]
fn a_fall_can_be_undone_by_its_hooks_and_both_sides_can_fall_together() {
    let phoenix = r#"hooks: [(on: Fall, once: true, then: [Revive(3, User)])]"#;
    assert_eq!(
        told(phoenix, "", "", &["falls", "stands", "Loss"]),
        "fox falls, fox stands 3, fox falls, Loss"
    );
    assert_eq!(
        told("hooks: [(on: Fall, then: [Damage(99)])]", "", "", &["falls", "Draw"]),
        "fox falls, rat falls, Draw"
    );
}

#[test]
fn a_stat_is_capped_wrapped_or_reported() {
    let limited = |limit: &str| {
        let sections = format!(r#"turns: (limit: 1), stats: {{ "mana": (limit: ({limit})) }},"#);
        acted(r#"then: [Add("mana", 125)]"#, &sections, &["mana"])
    };
    assert_eq!(limited(r#"max: "power * 2""#), "fox.mana = 8");
    assert_eq!(limited("width: Signed8"), "fox.mana = 127");
    assert_eq!(
        limited("width: Signed8, overflow: Wrap"),
        "fox.mana wraps 130 to -126, fox.mana = -126"
    );
    assert_eq!(
        limited("width: Signed8, overflow: Error"),
        "stats.mana.limit: overflow: `mana` would be 130, outside its limit (actor `fox`)"
    );
}

#[test]
fn a_proc_fires_exactly_x_times_in_each_run_of_y_in_shuffled_order() {
    let told = acted(
        r#"then: [Repeat(200, [If("proc(2, 5)", [Heal(0, User)], [Lose(0, User)])])]"#,
        "turns: (limit: 1),",
        &["heals", "drains"],
    );
    let fired: Vec<bool> = told.split(", ").map(|line| line.contains("heals")).collect();
    assert!(
        fired.len() == 200
            && fired.chunks(5).all(|run| run.iter().filter(|&&fires| fires).count() == 2)
    );
    assert!(fired.chunks(5).collect::<std::collections::HashSet<_>>().len() >= 8);
}

#[test]
fn a_clock_runs_turns_pulses_expiries_and_delays_at_their_times() {
    let sections = r#"turns: (order: Clock("power / 8"), limit: 4),
        statuses: { "sore": (hooks: [(on: Every(0.75), then: [Lose("source.power")])]) },"#;
    assert_eq!(
        acted(
            r#"use_limit: 1, then: [Give("sore", 1.5), Delay(0.125, [Damage(1)])]"#,
            sections,
            &[]
        ),
        "fox uses act @0.5, fox gives rat sore @0.5, fox hits rat 1 @0.625, fox drains rat 4 @1.25, \
         fox drains rat 4 @2, rat ends sore @2, Draw @4"
    );
}

#[test]
fn targets_are_filtered_and_then_picked() {
    for (target, expected) in [
        ("First(Foes)", "rat"),
        (r#"First(Foes, "it.hp < 9")"#, "rat#2"),
        ("Lowest(Foes)", "rat#2"),
        (r#"Highest(among: Foes, count: 2)"#, "rat#4 rat"),
        (r#"Weighted(Foes, "it.hp == 20")"#, "rat#4"),
        (r#"Evenly(Everyone, "it != rat", 5)"#, "fox"),
        (r#"All(Foes, "it.hp == 5")"#, "rat#2 rat#3"),
        ("All(FallenFoes)", ""),
    ] {
        let project = parse(&format!(
            r#"(format: 1, turns: (limit: 1),
                actors: {{ "fox": (stats: {{ "hp": 9 }}, brain: Use("act")), "rat": (stats: {{ "hp": 9 }}) }},
                moves: {{ "act": (target: {target}, damage: 1) }},
                encounters: {{ "den": (party: ["fox"], enemies: [
                    "rat", (actor: "rat", count: 2, stats: {{ "hp": 5 }}), (actor: "rat", stats: {{ "hp": 20 }}),
                ]) }})"#
        ));
        let hit = story(&project, "den", &["hits"])
            .replace("fox hits ", "")
            .replace(" 1", "")
            .replace(',', "");
        assert_eq!(hit, expected, "{target}");
    }
}

#[test]
fn an_entry_that_is_not_available_is_left_out_or_handled_as_it_says() {
    for (otherwise, expected) in [
        ("LeaveOut", "a 1"),
        (r#"Instead(Use("c"))"#, "a 1/4, c 3/4"),
        (r#"Instead(Use("b"))"#, "a 1"),
        ("FallThrough", "a 1/4, d 3/4"),
        ("Redraw(1)", "a 7/16, d 9/16"),
        (r#"Redraw(0, Use("c"))"#, "a 1/4, c 3/4"),
    ] {
        let project = den(&format!(
            r#"actors: {{ "fox": (stats: {{ "hp": 9 }}, brain: First([Table("t"), Use("d")])), "rat": (stats: {{ "hp": 9 }}) }},
               moves: {{ "a": (), "b": (cost: {{ "hp": 10 }}), "c": (), "d": () }},
               tables: {{ "t": {{ "a": 1, "b": (weight: 3, otherwise: {otherwise}) }} }}"#
        ));
        assert_eq!(odds(&project, "den", "fox", ""), expected, "{otherwise}");
    }
}

#[test]
fn a_sequence_cycles_and_a_rule_can_run_effects_as_it_is_passed() {
    let brain = r#"brain: First([Do([Add("tally", 2)]), Sequence([Use("a"), If("tally > 4", Use("b")), Use("c")])])"#;
    let moves = r#""a": (), "b": (), "c": ()"#;
    assert_eq!(
        told(brain, moves, "turns: (limit: 5),", &["fox uses"]).replace("fox uses ", ""),
        "a, c, a, b, c"
    );
}

#[test]
fn an_interval_of_0_stops_an_actor_only_for_as_long_as_it_lasts() {
    let sections = r#"turns: (order: Clock("power / 4"), limit: 5),
        statuses: { "frozen": (multiply: { "power": 0 }) },"#;
    let act = r#"then: [If("seconds == 1", [Give("frozen", 2.5, User)])]"#;
    assert_eq!(acted(act, sections, &["fox uses"]), "fox uses act @1, fox uses act @4.5");
}

#[test]
fn a_modifier_stops_at_the_limit_and_pays_no_cost() {
    let sections = r#"turns: (limit: 2), stats: { "power": (limit: (max: 6)) },
        tags: { "rich": (add: { "mana": 50, "power": 50 }) },"#;
    let moves = r#""act": (cost: { "mana": 4 }, damage: "power")"#;
    assert_eq!(
        told(r#"tags: ["rich"], brain: Use("act")"#, moves, sections, &["fox hits"]),
        "fox hits rat 6"
    );
}

#[test]
fn a_falls_hooks_read_no_stale_amount_and_can_give_a_status_anew() {
    let fox = r#"brain: Use("act"), hooks: [
        (on: Fall, once: true, then: [Set("tally", "lost + 1"), Revive(9, User), Give("sore", 1, User)]),
    ]"#;
    let act = r#""act": (damage: 7, then: [Give("sore", 5, User), Set("hp", 0)])"#;
    let sections = r#"turns: (limit: 1), statuses: { "sore": () },"#;
    assert_eq!(told(fox, act, sections, &["tally", "ends"]), "fox.tally = 1, fox ends sore");
}

#[test]
fn an_encounter_changes_only_the_turns_fields_that_it_names() {
    let project = den(r#"turns: (order: Clock(2), limit: 9),
        actors: { "fox": (stats: { "hp": 9 }, brain: Use("act")), "rat": (stats: { "hp": 9 }) },
        moves: { "act": () }"#);
    let shorter = crate::support::with(&project, &[("encounters.den.turns.limit", "3")]);
    assert_eq!(story(&shorter, "den", &[]), "fox uses act @2, Draw @3");
}
