//! Runs of several fights, against figures worked out by hand.

use counterweight::analysis::{self, Progress};
use counterweight::battle::{self, Outcome};
use counterweight::project::Project;
use counterweight::replay::Replay;

use super::script::assert_plays;
use crate::support::{parse, rules, simulate};

/// The fox zaps for 4 while it has mana, and else bites for the round's number. The rat has 2 HP a level.
fn crypt(run: &str) -> String {
    format!(
        r#"constants: {{ "fangs": 1 }},
        statuses: {{ "rot": (hooks: [(on: RoundEnd, then: [Lose(1)])]) }},
        actors: {{
            "fox": (stats: {{ "hp": 20, "mana": 1 }}, brain: First([Use("zap"), Use("bite")])),
            "rat": (stats: {{ "hp": "2 * level" }}, brain: Use("nip")),
            "king": (stats: {{ "hp": 77 }}, brain: Wait),
        }},
        moves: {{
            "zap": (damage: 4, cost: {{ "mana": 1 }}), "bite": (damage: "round"),
            "nip": (damage: "2 * fangs", on_hit: [Give("rot")]),
        }},
        encounters: {{
            "small": (enemies: ["rat"], level: 3),
            "fierce": (enemies: ["rat"], level: 2, constants: {{ "fangs": 1.5 }}, turns: (order: Speed("not in_party"))),
            "secret": (party: ["fox"], enemies: ["king"]),
            "den": ({run}),
        }}"#
    )
}

const FIRST: &str = "1: rat -4, 1: fox -2, 1: fox -1, 2: rat -2, 2: rat falls";

#[test]
fn wounds_go_on_and_each_stage_has_its_own_level_constants_and_turns() {
    // The rot is gone, the mana is back, and the rat strikes first for 3.
    let afresh =
        crypt(r#"party: ["fox"], stages: ["small", (encounter: "fierce", before: [Heal(99)])]"#);
    assert_plays(
        &afresh,
        &[],
        &format!("{FIRST}, 3: fox +3, 3: fox -3, 3: rat#2 -4, 3: rat#2 falls"),
    );
    let carried = crypt(r#"party: ["fox"], stages: ["small", "fierce"], carry: ["mana"]"#);
    let second = "3: fox -3, 3: rat#2 -1, 3: fox -1, 4: fox -3, 4: rat#2 -2, 4: fox -1, 5: fox -3, 5: rat#2 -1";
    assert_plays(&carried, &[], &format!("{FIRST}, {second}, 5: rat#2 falls"));
}

#[test]
fn the_fallen_stay_down_unless_something_before_the_stage_revives_them() {
    let run = |before: &str| {
        format!(
            r#"actors: {{
                "kit": (stats: {{ "hp": 1 }}, brain: Wait), "fox": (stats: {{ "hp": 9 }}, brain: Use("bite")),
                "rat": (stats: {{ "hp": 1 }}, brain: Use("bite")),
            }},
            moves: {{ "bite": (damage: 1, target: First(Foes)) }},
            turns: (order: Speed("not in_party")),
            encounters: {{
                "one": (enemies: ["rat"]),
                "den": (party: ["kit", "fox"], stages: ["one", (encounter: "one", before: [{before}])]),
            }}"#
        )
    };
    let first = "1: kit -1, 1: kit falls, 1: rat -1, 1: rat falls";
    assert_plays(&run(""), &[], &format!("{first}, 2: fox -1, 2: rat#2 -1, 2: rat#2 falls"));
    assert_plays(
        &run("Revive(1)"),
        &[],
        &format!("{first}, 2: kit -1, 2: kit falls, 2: rat#2 -1, 2: rat#2 falls"),
    );
}

#[test]
fn on_a_clock_the_time_counts_on_and_each_stage_starts_its_own() {
    assert_plays(
        r#"turns: (order: Clock(1.5), limit: 3),
        actors: { "fox": (stats: { "hp": 9 }, brain: Use("bite")), "rat": (stats: { "hp": 9 }, brain: Wait) },
        moves: { "bite": (damage: "2 * seconds") },
        encounters: { "one": (enemies: ["rat"]), "den": (party: ["fox"], stages: ["one", "one"]) }"#,
        &[],
        "3/2: rat -3, 3: rat -6, 3: rat falls, 9/2: rat#2 -3, 6: rat#2 -6, 6: rat#2 falls",
    );
}

#[test]
fn results_say_where_runs_end_and_what_is_left() {
    // In each stage the rat's one blow lands half the time, and the second to land fells the fox.
    let project = parse(
        r#"(format: 2, turns: (order: Speed("not in_party")),
        actors: { "fox": (stats: { "hp": 2 }, brain: Use("bite")), "rat": (stats: { "hp": 1 }, brain: Use("nip")) },
        moves: { "bite": (damage: 1, cost: { "gold": 2 }), "nip": (damage: "chance(50%)") },
        encounters: { "one": (enemies: ["rat"]), "den": (party: (members: ["fox"], pools: { "gold": 7 }), stages: ["one", "one", "one"]) })"#,
    );
    let exact = analysis::solve(&rules(&project, "den"), &Progress::default()).unwrap();
    assert_eq!((exact.rate(Outcome::Win), exact.mean_length), (0.5, 2.75));
    let summary = simulate(&project, "den", 10_000);
    let expected = [[1.0, 1.0, 2.0, 7.0], [1.0, 0.75, 1.5, 5.0], [0.75, 0.5, 4.0 / 3.0, 3.0]];
    for (stage, expected) in summary.stages().iter().zip(expected) {
        let [reached, won] = [stage.reached, stage.won].map(|it| summary.per_battle(it));
        let found = [reached, won, stage.supplies[0].1, stage.supplies[1].1];
        assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 0.025), "{found:?}");
    }
    assert_eq!(simulate(&project, "one", 100).win_rate(), 1.0);
}

#[test]
fn a_replay_of_a_run_or_of_one_stage_holds_no_other_fight() {
    let project =
        parse(&format!("(format: 2, {})", crypt(r#"party: ["fox"], stages: ["small", "fierce"]"#)));
    for (encounter, kept) in [("den", &["small", "fierce", "den"][..]), ("small", &["small"])] {
        let replay =
            Replay::from_bytes(&Replay::record(&project, encounter, None, 0).unwrap().to_bytes())
                .unwrap();
        let own = replay.project().unwrap();
        assert_eq!(Vec::from_iter(own.model().encounters.keys().map(|id| &**id)), kept);
        assert_eq!(replay.to_text().contains("Stage 2 begins: Fierce."), encounter == "den");
        assert_eq!(replay.win_chances(2, &Progress::default()).unwrap().points[0].rate, 1.0);
    }
}

#[test]
fn a_run_that_cant_be_played_says_where_and_why() {
    for (run, expected) in [
        (
            r#"party: ["fox"], stages: ["small", "fierce", "smal"]"#,
            "stages.3.encounter: unknown encounter `smal`",
        ),
        (r#"party: ["fox"], stages: ["small", "fierce", "den"]"#, "`den` is a run itself"),
        (
            r#"party: ["fox"], enemies: ["rat"], stages: ["small", "fierce"]"#,
            "den.enemies: a run's enemies",
        ),
        (
            r#"party: [(actor: "fox", count: "level")], stages: ["small", "fierce"]"#,
            "who is in the party",
        ),
        (r#"party: ["fox"], turns: (order: Clock), stages: ["small", "fierce"]"#, "all in rounds"),
        (r#"party: ["fox"], stages: ["small", "fierce"], carry: ["manna"]"#, "`mana`"),
    ] {
        let project = Project::parse(&format!("(format: 2, {})", crypt(run))).unwrap();
        let problems = battle::Problems(battle::check(&project)).to_string();
        assert!(problems.contains(expected), "{problems}");
    }
}
