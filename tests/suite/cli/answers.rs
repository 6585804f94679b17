//! The commands that only answer.

use serde_json::json;

use super::{DEN, Folder};

#[test]
fn get_gives_numbers_exactly_and_formulas_as_text() {
    let folder = Folder::new();
    for (path, set, expected) in [
        ("constants.luck", "", "0.5"),
        ("moves.bite.damage", "", "\"power\""),
        ("constants.luck", "--set constants.luck=1/3", "\"1/3\""),
        ("constants.luck", "--set constants.luck=1,15", "1.15"),
        ("constants.luck", "--set constants.luck=9007199254740993", "9007199254740993"),
        ("constants.power", "--variant hard", "4"),
        ("constants.power", "--set constants.power=5 --variant hard", "5"),
    ] {
        let answer = folder.json(&format!("get den.ron {path} {set}"), 0);
        assert_eq!(answer["values"][path].to_string(), expected, "{path} {set}");
    }
    assert_eq!(
        folder.text("get den.ron constants.*", 0),
        "constants.power  3\nconstants.luck   50%\n"
    );
    assert_eq!(folder.read("den.ron"), DEN);
}

#[test]
fn check_exits_with_1_for_a_missed_target() {
    let folder = Folder::new();
    for (set, status) in [("", 0), ("--variant hard", 1)] {
        let target =
            &folder.json(&format!("check den.ron --battles 100 {set}"), status)["targets"][0];
        assert_eq!((&target["id"], &target["met"]), (&json!("winnable"), &json!(status == 0)));
    }
}

#[test]
fn simulate_gives_its_figures() {
    let answer = Folder::new().json("simulate den.ron --encounter den --battles 10", 0);
    for (key, expected) in [
        ("battles", json!(10)),
        ("wins", json!(10)),
        ("losses", json!(0)),
        ("draws", json!(0)),
        ("win_rate", json!(1.0)),
        ("mean_rounds", json!(3.0)),
        ("move_uses", json!({ "bite": 50 })),
    ] {
        assert_eq!(answer[key], expected, "{key}");
    }
    assert!((answer["win_rate_interval"][0].as_f64().unwrap() - 0.7225).abs() < 1e-4);
}

#[test]
fn a_clock_gives_seconds_in_place_of_rounds() {
    let folder = Folder::new();
    folder.write("clock.ron", &DEN.replace("format: 1,", "format: 1, turns: (order: Clock(2)),"));
    let answer = folder.json("simulate clock.ron --encounter den --battles 1", 0);
    assert_eq!((&answer["mean_seconds"], answer.get("mean_rounds")), (&json!(6.0), None));
}

#[test]
fn the_bytes_depend_on_the_seed_and_not_on_the_threads() {
    let folder = Folder::new();
    let line = "simulate stratos.ron --encounter spread --battles 2000 --json";
    let run = |more: &str| folder.text(&format!("{line} {more}"), 0);
    assert_eq!(run("--threads 1"), run("--threads 8"));
    assert_ne!(run("--seed 0"), run("--seed 5000"));
}

#[test]
fn no_wins_is_shown_with_its_upper_bound() {
    let text = Folder::new().text("simulate den.ron --encounter den --variant hard", 0);
    assert!(text.contains("no wins: below 0.04%"), "{text}");
}

#[test]
fn actions_lost_for_want_of_a_move_get_a_warning() {
    let ran =
        Folder::new().run("simulate den.ron --encounter den --battles 2 --set tables.fox.bite=0");
    assert_eq!(ran.status, Some(0));
    assert!(ran.stderr.contains("warning: `rat` lost 200 actions"), "{}", ran.stderr);
}

#[test]
fn odds_lists_only_what_can_come_up() {
    let folder = Folder::new();
    let odds = |more| folder.json(&format!("odds den.ron --encounter den --actor fox {more}"), 0);
    assert_eq!(odds(""), json!({ "odds": { "bite": "1" } }));
    assert_eq!(odds("--set tables.fox.bite=0"), json!({ "odds": { "(none)": "1" } }));
    let line = "odds stratos.ron --encounter spread --actor stratos";
    assert_eq!(folder.json(line, 0)["odds"]["slash"], "3/10");
    let mourning = folder.json(&format!("{line} --state round=3 --state delilah.hp=0"), 0);
    assert_eq!(mourning["odds"]["revive_delilah"], "7/10");
}

#[test]
fn htk_gives_hits_or_seconds_beside_the_reference() {
    let folder = Folder::new();
    let answer = folder.json("htk snkrx.ron", 0);
    let cells = answer["cells"].as_array().unwrap();
    let first =
        json!({ "unit": "vagrant", "merge": 1, "arena": 1, "hits": 2, "reference_hits": 2 });
    assert_eq!(cells[0], first);
    let (hits, seconds): (Vec<_>, Vec<_>) = cells.iter().partition(|c| c.get("hits").is_some());
    let differing = hits.iter().filter(|cell| cell["hits"] != cell["reference_hits"]).count();
    assert_eq!((&answer["differing"], &answer["worst"]), (&json!(differing), &json!(1)));
    assert!(seconds[0]["seconds"].is_number() && seconds[0]["reference_seconds"].is_number());
    assert_eq!(folder.json("htk snkrx.ron --enemy boss", 0)["cells"][0]["arena"], 6);
}

#[test]
fn it_knows_its_version() {
    let expected = format!("counterweight {}\n", env!("CARGO_PKG_VERSION"));
    assert_eq!(Folder::new().text("--version", 0), expected);
}

#[test]
fn an_enemy_that_summons_help_still_has_its_hits_to_kill() {
    let folder = Folder::new();
    folder.write(
        "help.ron",
        r#"(
            format: 1,
            actors: {
                "fox": (stats: { "hp": 9 }, brain: Use("bite"), measure: Hits("bite")),
                "rat": (stats: { "hp": 50 }, brain: Wait, hooks: [(on: AfterHit, once: true, then: [Summon("fox")])]),
            },
            moves: { "bite": (damage: 3) },
            progression: (enemies: { "rat": () }, arenas: 1),
        )"#,
    );
    let table = folder.text("htk help.ron", 0);
    assert!(table.lines().any(|row| row.starts_with("fox") && row.ends_with(" 17")), "{table}");
}

#[test]
fn the_only_encounter_needs_no_naming() {
    let folder = Folder::new();
    assert_eq!(folder.json("simulate den.ron --battles 5", 0)["wins"], 5);
    assert_eq!(folder.json("odds den.ron --actor fox", 0)["odds"]["bite"], "1");
    let refused = folder.run("simulate stratos.ron");
    assert_eq!(refused.status, Some(2));
    assert!(refused.stderr.contains("--encounter: name one of the"), "{}", refused.stderr);
}

#[test]
fn a_variant_s_pattern_matches_what_the_entries_before_it_have_added() {
    let folder = Folder::new();
    let set = r#""actors.*.hp": 5, "actors.rat.armor": 1, "actors.*.armor": 7, "constants.power""#;
    let text = DEN.replace(r#""actors.rat.hp": 30, "constants.power""#, set);
    folder.write(
        "den.ron",
        &text.replace("format: 1,", r#"format: 1, stats: { "armor": (default: 2) },"#),
    );
    let expected = json!({ "actors.fox.hp": 5, "actors.rat.hp": 5, "actors.rat.armor": 7 });
    assert_eq!(folder.json("get den.ron actors.*.* --variant hard", 0)["values"], expected);
}
