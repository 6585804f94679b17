//! `sweep`, on a project whose exact win rate is known.

use super::Folder;
use crate::support::assert_rate;

/// The fox gets one try, and wins if it lands: with a chance of `aim * luck`.
pub const COIN: &str = r#"(
    format: 1,
    constants: { "aim": 0.5, "luck": 1, "unused": 7, "x": 4 }, // kept
    actors: { "fox": (stats: { "hp": 1 }, brain: Use("lunge")), "rat": (stats: { "hp": 1 }, brain: Use("bite")) },
    moves: { "lunge": (damage: "chance(aim * luck)"), "bite": (damage: 1) },
    encounters: { "den": (party: ["fox"], enemies: ["rat"]) },
    variants: { "hard": (set: { "constants.luck": 0.5 }) },
    targets: {
        "easy": (goal: WinRate("den", "75%", "95%")),
        "hard_is_hard": (goal: WinRate("den", "30%", "42%"), variant: "hard"),
    },
)"#;

pub fn with_coin() -> Folder {
    let folder = Folder::new();
    folder.write("coin.ron", COIN);
    folder
}

const SWEEP: &str = "sweep coin.ron --encounter den";

#[test]
fn ranges_are_exact_and_hold_both_ends() {
    let folder = with_coin();
    for (range, expected) in [
        ("1..4", "1 2 3 4"),
        ("0.1..0.3:0.1", "0.1 0.2 0.3"),
        ("-2..2:3", "-2 1 2"),
        ("10%..30%:10%", "0.1 0.2 0.3"),
        ("5..5", "5"),
        ("0%..11%", "0 0.01 0.02 0.03 0.04 0.05 0.06 0.07 0.08 0.09 0.1 0.11"),
    ] {
        let json = folder.json(&format!("{SWEEP} --battles 50 --vary constants.unused={range}"), 0);
        let points = json["points"].as_array().unwrap();
        let values: Vec<_> =
            points.iter().map(|it| it["values"]["constants.unused"].to_string()).collect();
        assert_eq!(values.join(" "), expected);
        assert!(points.iter().all(|it| it["win_rate"] == points[0]["win_rate"]), "same seeds");
    }
}

#[test]
fn two_values_give_the_exact_rates_on_any_threads() {
    let folder = with_coin();
    let line = format!(
        "{SWEEP} --battles 2000 --vary constants.aim=0.4..0.8:0.4 --vary constants.luck=0.5..1:0.5"
    );
    let json = folder.json(&format!("{line} --threads 1 --plot map.csv"), 0);
    assert_eq!(json, folder.json(&format!("{line} --threads 3"), 0));
    for (at, exact) in ["0.2", "0.4", "0.4", "0.8"].into_iter().enumerate() {
        let wins = json["points"][at]["win_rate"].as_f64().unwrap() * 2000.0;
        assert_rate(exact, wins.round() as u64, 2000, exact);
    }
    assert!(folder.read("map.csv").contains("constants.luck 0.5,constants.luck 1\r\n0.4,"));
    let text = folder.text(&line, 0);
    assert_eq!(text.matches("on target").count(), 1, "{text}");
}

#[test]
fn a_bad_request_is_refused_with_its_cause() {
    let folder = with_coin();
    for (arguments, cause) in [
        ("constants.aym=1..2", "`aim`"),
        ("constants.x=3..1", "the range is empty"),
        ("constants.x=1..3:0", "above 0"),
        ("constants.x=1..b", "`b` isn't a number"),
        ("constants.x=1", "expected PATH=FROM..TO"),
        ("actors.rat.hp=1..2 --vary actors.*.hp=1..2", "varied twice"),
        (
            "constants.x=1..2 --vary constants.aim=0..1 --vary constants.luck=0..1",
            "one value or two",
        ),
        ("constants.x=1..1000000", "too large"),
        ("constants.x=1..1e30", "too large"),
        ("constants.x=1..100 --battles 1000000000", "at most 2000000 battles"),
        ("constants.x=-1..1 --set moves.bite.damage=1/x", "with constants.x=0: "),
    ] {
        let ran = folder.run(&format!("{SWEEP} --vary {arguments}"));
        assert_eq!((ran.status, &*ran.stdout), (Some(2), ""), "{arguments}");
        assert!(ran.stderr.contains(cause), "{arguments}: {}", ran.stderr);
    }
}

#[test]
fn the_most_battles_follow_the_turns_of_the_encounter() {
    let folder = with_coin();
    let more =
        r#"encounters: { "timed": (like: "den", turns: (order: Clock)), "heir": (like: "timed"),"#;
    folder.write("coin.ron", &COIN.replace("encounters: {", more));
    for (encounter, most) in [("den", "200"), ("timed", "10"), ("heir", "10")] {
        let range = "--vary constants.x=1..100 --battles 1000000000";
        let said = folder.run(&format!("sweep coin.ron --encounter {encounter} {range}")).stderr;
        assert!(said.contains(&format!("the most is {most} million")), "{encounter}: {said}");
    }
}
