//! Times that are equal in exact arithmetic are one instant.

use counterweight::formula::Number;
use counterweight::project::Project;
use counterweight::replay::{Happening, Replay};

use crate::support::{case, case_text, parse, simulate};

const ROUNDINGS: [&str; 5] = ["Down", "Up", "Nearest", "NearestEven", "TowardZero"];

/// When each frame that `is_wanted` happens, in seconds.
fn times(project: &Project, encounter: &str, is_wanted: fn(&Happening) -> bool) -> String {
    let replay = Replay::record(project, encounter, None, 0).unwrap();
    let replay = Replay::from_bytes(&replay.to_bytes()).unwrap();
    let frames = replay.frames().iter().filter(|frame| is_wanted(&frame.happening));
    frames.map(|frame| frame.seconds.0.to_fraction()).collect::<Vec<_>>().join(" ")
}

/// The hero acts every `interval`, against a dummy that never does.
fn drill(interval: &str, limit: u32, moves: &str, more: &str) -> Project {
    parse(&format!(
        r#"(format: 1, turns: (order: Clock("if(hp == 999, 0, {interval})"), limit: {limit}, cooldowns: Seconds),
        actors: {{
            "hero": (stats: {{ "hp": 9 }}, brain: Use("m")),
            "dummy": (stats: {{ "hp": 999 }}),
            "imp": (stats: {{ "hp": 5 }}, brain: Use("poke")),
        }},
        moves: {{ "poke": (damage: 0), "m": {moves} }}, {more}
        encounters: {{ "x": (party: ["hero"], enemies: ["dummy"]) }})"#
    ))
}

fn is_hit(happening: &Happening) -> bool {
    matches!(happening, Happening::Hit { .. })
}

fn is_drain(happening: &Happening) -> bool {
    matches!(happening, Happening::Drained { .. })
}

#[test]
fn three_thirds_of_a_second_end_a_cooldown_of_one() {
    for rounding in ROUNDINGS {
        let text = case_text("battles/cooldown-drift");
        let project =
            parse(&text.replace("format: 1,", &format!("format: 1, rounding: {rounding},")));
        let summary = simulate(&project, "x", 1);
        let uses = Vec::from_iter(summary.move_totals().map(|(used, total)| (&*used.id, total)));
        assert_eq!(uses, [("heavy", 30), ("jab", 60)], "{rounding}");
    }
}

#[test]
fn a_status_gets_its_last_tick_under_any_rounding() {
    for rounding in ROUNDINGS {
        let project = parse(&case_text("battles/last-tick").replace("Nearest", rounding));
        assert_eq!(times(&project, "x", is_drain), "5/3 7/3 3 11/3 13/3 5", "{rounding}");
    }
}

#[test]
fn every_kind_of_wait_is_exact() {
    // At the limit, and after a cooldown that is itself a fraction.
    let sevenths = drill("1 / 7", 1, r#"(damage: 0, cooldown: "3 / 7")"#, "");
    assert_eq!(times(&sevenths, "x", is_hit), "1/7 4/7 1");
    let delayed = drill("2 / 3", 1, r#"(then: [Delay("1 / 3", [Damage(0)])])"#, "");
    assert_eq!(times(&delayed, "x", is_hit), "1");
    // The imp's last turn comes in the instant that it leaves.
    let summon = drill("1 / 3", 3, r#"(use_limit: 1, then: [Summon("imp", 1, 1)])"#, "");
    assert_eq!(times(&summon, "x", is_hit), "2/3 1 4/3");
    let burn =
        r#"statuses: { "burn": (again: Extend, hooks: [(on: Every(1), then: [Lose(0)])]) },"#;
    let thrice = r#"(use_limit: 1, then: [Repeat(3, [Give("burn", "1 / 3")])])"#;
    assert_eq!(times(&drill("1 / 7", 3, thrice, burn), "x", is_drain), "8/7");
    let read = drill("1 / 3", 1, r#"(needs: "seconds == 2 / 3", damage: 0)"#, "");
    assert_eq!(times(&read, "x", is_hit), "2/3");
}

#[test]
fn waits_with_ever_new_denominators_play_on_and_can_be_saved() {
    let project = drill("1000 / (1000 + used(m))", 900, r#"(damage: "0 * seconds")"#, "");
    let times = times(&project, "x", is_hit);
    // Each wait is worked out before the turn that it follows.
    let expected = 1.0 + (1000..2456).map(|n| 1000.0 / f64::from(n)).sum::<f64>();
    let last: Number = times.rsplit(' ').next().unwrap().parse().unwrap();
    assert_eq!(times.split(' ').count(), 1457);
    assert!((last.to_f64() - expected).abs() < 1e-9, "{last} against {expected}");
}

#[test]
fn a_revival_starts_the_timers_afresh() {
    let is_heal = |it: &Happening| matches!(it, Happening::Healed { .. });
    assert_eq!(times(&case("battles/every-after-revive"), "e", is_heal), "3 5");
    let manual = include_str!("../../../docs/order-of-play.md").replace('\n', " ");
    assert!(manual.contains("A revival starts them afresh"));
}
