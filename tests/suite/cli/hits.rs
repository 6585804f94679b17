//! `htk` and `arenas`, on small games whose figures are worked out by hand.

use serde_json::{Value, json};

use super::Folder;
use crate::support::case_text;

fn with_case(name: &str) -> Folder {
    let folder = Folder::new();
    folder.write("game.ron", &case_text(&format!("hits/{name}")));
    folder
}

fn cells(name: &str) -> Value {
    with_case(name).json("htk game.ron", 0)["cells"].take()
}

#[test]
fn shields_second_lives_falls_and_misses_are_counted_out() {
    for (name, hits) in [
        ("shield", 334.0),
        ("second-life", 500.0),
        ("low-accuracy", 2000.0 / 3.0),
        ("attacker-falls", 30.0),
        ("both-fall", 3.0),
        ("misses", 8.0),
        ("zero-hits", 4.0),
        ("coin", 1.5),
        ("rare-critical", 3.994_003_999),
    ] {
        let cell = &cells(name)[0];
        assert!((cell["hits"].as_f64().unwrap() - hits).abs() < 1e-8, "{name}: {}", cell["hits"]);
        let remark = (name == "attacker-falls").then_some("the attacker would fall at hit 20");
        assert_eq!(cell["remark"].as_str(), remark, "{name}");
    }
}

#[test]
fn a_cell_left_to_chance_has_each_counts_chance_and_a_target_tests_them_all() {
    let coin = &cells("coin")[0];
    assert_eq!((&coin["exact"], &coin["chances"]), (&json!(true), &json!({ "1": 0.5, "2": 0.5 })));
    assert_eq!(cells("misses")[0]["hits_range"], json!([4, null]));
    let folder = with_case("rare-critical");
    assert!(
        folder
            .text("htk game.ron", 0)
            .contains("1 hit 0.1%, 2 hits 0.1%, 3 hits 0.1%, 4 hits 99.7%")
    );
    assert!(folder.text("check game.ron", 1).contains("1–4 hits"));
    folder.text("check game.ron --set targets.no_oneshot.goal.rule=hits!=2", 1);
    folder.text("check game.ron --set targets.no_oneshot.goal.rule=hits<=4", 0);
}

#[test]
fn a_cell_past_a_limit_has_its_reason_and_the_others_their_figures() {
    assert_eq!(cells("many-hits")[6]["hits"], 10_000_000, "hits that are alike have no limit");
    let many = cells("many-unlike-hits");
    assert_eq!((&many[5]["hits"], &many[6]["hits"]), (&json!(1_000_000), &Value::Null));
    assert!(many[6]["error"].as_str().unwrap().contains("over 1,000,000 hits"));
    // 10 × 1.5^102 is the last that fits in 64 bits.
    let huge = cells("huge-hp");
    assert_eq!((huge[102]["hits"].as_u64().is_some(), &huge[103]["hits"]), (true, &Value::Null));
    assert!(huge[119]["error"].as_str().unwrap().contains("64 bits"));
}

#[test]
fn curves_take_fractional_and_very_long_powers() {
    let curve = |name: &str| {
        let curve =
            counterweight::battle::Values::new(&crate::support::case(name)).curve("c").unwrap();
        Vec::from_iter(curve.points().map(|(_, value)| value.to_integer().unwrap()))
    };
    assert_eq!(curve("hits/power")[..5], [30, 85, 156, 240, 335]);
    assert_eq!(curve("hits/long-curve")[1999], 14_749);
}

#[test]
fn a_band_covers_the_merge_level_that_players_have() {
    let folder = Folder::new();
    folder.text("new merge.ron --from merge", 0);
    let table = folder.json("htk merge.ron --unit archer --set targets.steady_pace.goal.max=5", 0);
    let banded = table["cells"].as_array().unwrap().iter().filter(|cell| !cell["band"].is_null());
    let merges = Vec::from_iter(banded.map(|cell| cell["merge"].as_u64().unwrap()));
    assert_eq!(merges, Vec::from_iter((0..20).map(|arena| 1 + arena / 4)));
    // The last arena of each merge level takes 6 hits: 66 HP at 12 a hit, and so on.
    assert_eq!(table["outside_bands"], 5);
    assert!(
        folder
            .text("check merge.ron --set actors.archer.damage=70", 1)
            .contains("`archer`, merge 1, arena 1 (1 hit)")
    );
}

#[test]
fn the_army_changes_its_line_up_by_arena() {
    let folder = Folder::new();
    folder.text("new merge.ron --from merge", 0);
    let arenas = folder.json("arenas merge.ron --battles 20", 0)["arenas"].take();
    assert_eq!(
        [6, 7, 19].map(|at| arenas[at]["encounter"].as_str().unwrap()),
        ["early", "late", "late"]
    );
    assert_eq!(
        arenas[7],
        folder.json("arenas merge.ron --battles 20 --encounter late", 0)["arenas"][7]
    );
    assert!(folder.run("arenas snkrx.ron").stderr.contains("has no `line_ups`"));
}
