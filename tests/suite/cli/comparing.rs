//! `compare`, `grid` and `sensitivity`.

use serde_json::{Value, json};

use super::{DEN, Folder};

#[test]
fn no_change_gives_exactly_zero() {
    let found = Folder::new().json("compare stratos.ron --encounter spread --battles 30", 0);
    let spread = &found["encounters"]["spread"];
    assert_eq!((&spread["difference"], &spread["interval"]), (&json!(0.0), &json!([0.0, 0.0])));
    assert_eq!(spread["length"]["interval"], json!([0.0, 0.0]));
    assert_eq!(
        (&found["changes"], found["encounters"].as_object().unwrap().len()),
        (&json!([]), 1)
    );
}

#[test]
fn variants_compare_either_way_with_inherited_values() {
    let folder = Folder::new();
    let found = folder.json("compare den.ron --variant hard --battles 20", 0);
    assert_eq!(found["encounters"]["den"]["difference"], json!(-1.0));
    assert_eq!(found["changes"][1], json!({ "path": "actors.rat.hp", "old": 9, "new": 30 }));
    let back = folder.json("compare den.ron --old-variant hard --battles 20", 0);
    assert_eq!(back["encounters"]["den"]["difference"], json!(1.0));
    assert!(folder.run("compare den.ron --old-variant herd").stderr.contains("--old-variant herd"));
}

#[test]
fn lone_encounters_are_named_and_text_stays_short_and_plain() {
    let folder = Folder::new();
    let fields =
        format!(r#"format: 1, name: "a|b `@c`\n# d", description: "{}","#, "x".repeat(5000));
    let new = DEN.replace(r#""den""#, r#""nest""#).replace("format: 1,", &fields);
    folder.write("new.ron", &new);
    let found = folder.json("compare den.ron new.ron", 0);
    assert_eq!((&found["only_old"], &found["only_new"]), (&json!(["den"]), &json!(["nest"])));
    let page = folder.text("compare den.ron new.ron --markdown", 0);
    assert!(page.contains(r"| `name` | `(not set)` | `` a\|b `@c` # d `` |"), "{page}");
    for text in [page, found.to_string()] {
        assert!(text.len() < 2000 && text.contains("… (5000 characters)"), "{text}");
    }
}

#[test]
fn the_cells_that_moved_are_those_in_which_the_tables_differ() {
    let (folder, set) = (Folder::new(), "--set actors.rat.hp=10");
    let grid = r#"progression: (enemies: { "rat": () }, arenas: 2), moves:"#;
    let text =
        DEN.replace("moves:", grid).replace(r#""hp": 9 }"#, r#""hp": 9 }, measure: Hits("bite")"#);
    folder.write("grid.ron", &text);
    let cells = folder.json(&format!("compare grid.ron {set} --battles 1"), 0)["cells"].clone();
    let moved =
        json!({ "enemy": "rat", "unit": "fox", "merge": 1, "arena": 1, "old": 3, "new": 4 });
    assert_eq!(cells[0], moved);
    let same = folder.json("compare grid.ron --set actors.rat.hp=8 --battles 1", 0);
    assert_eq!(same["cells"], json!([]));
}

#[test]
fn the_grid_has_each_variant_with_its_own_targets() {
    let folder = Folder::new();
    let cells = folder.json("grid den.ron --battles 50", 0)["cells"].clone();
    assert_eq!([&cells[0]["win_rate"], &cells[1]["win_rate"]], [&json!(1.0), &json!(0.0)]);
    assert_eq!(cells[0]["targets"], json!([{ "id": "winnable", "met": true, "too_close": false }]));
    assert_eq!((&cells[1]["variant"], &cells[1]["targets"]), (&json!("hard"), &json!([])));
    let eased = folder.json("grid den.ron --variant hard --set actors.rat.hp=1 --battles 5", 0);
    assert_eq!(eased["cells"][0]["win_rate"], json!(1.0));
}

fn duel(constants: &str, damage: &str) -> Folder {
    let folder = Folder::new();
    let text = format!(
        r#"(format: 1, constants: {{ {constants} }},
        actors: {{ "fox": (stats: {{ "hp": 1 }}, brain: Use("lunge")), "rat": (stats: {{ "hp": 1 }}, brain: Use("bite")) }},
        moves: {{ "lunge": (damage: "{damage}"), "bite": (damage: 5), "unused": (damage: 2) }},
        encounters: {{ "den": (party: ["fox"], enemies: ["rat"]) }})"#
    );
    folder.write("coin.ron", &text);
    folder
}

#[test]
fn sensitivity_ranks_steps_and_reports_one_that_breaks_the_project() {
    let folder = duel(r#""luck": "50%", "gap": 1, "idle": 7"#, "chance(luck) / (2 - gap)");
    let found = folder.json("sensitivity coin.ron --encounter den --battles 1000", 0);
    let effects = found["effects"].as_array().unwrap();
    let ranked =
        effects.iter().map(|it| format!("{} {} {}", it["path"], it["new"], it["evidence"]));
    assert_eq!(
        ranked.collect::<Vec<_>>().join(", ").replace('"', ""),
        "actors.rat.hp 2 clear, constants.luck 0.55 clear, \
         actors.fox.hp 2 no_battle_changed, moves.bite.damage 6 no_battle_changed"
    );
    let compared = folder.json("compare coin.ron --set constants.luck=55% --battles 1000", 0);
    for key in ["difference", "interval"] {
        assert_eq!(effects[1][key], compared["encounters"]["den"][key]);
    }
    assert_eq!(found["refused"][0]["path"], "constants.gap");
    assert!(
        folder
            .run("sensitivity coin.ron --encounter den --vary constants.lock")
            .stderr
            .contains("--vary")
    );
}

#[test]
fn among_many_numbers_with_no_effect_none_is_called_one() {
    // Each step turns half of the battles round, and leaves the win rate at one half.
    let constants: String = (0..100).map(|at| format!(r#""k{at}": 2, "#)).collect();
    let group = |tens| (0..10).map(|at| format!("k{} * 1d2", tens * 10 + at)).collect::<Vec<_>>();
    let sum: String = (0..10).map(|tens| format!("({}) + ", group(tens).join(" + "))).collect();
    let folder = duel(&constants, &format!("mod({sum} 1d2, 2)"));
    let found =
        folder.json("sensitivity coin.ron --encounter den --vary constants.* --battles 100", 0);
    let effects = found["effects"].as_array().unwrap();
    let end = |effect: &Value, at: usize| effect["interval"][at].as_f64().unwrap();
    assert!(effects.iter().any(|it| end(it, 0) > 0.0 || end(it, 1) < 0.0), "some look real alone");
    assert_eq!(effects.iter().filter(|it| it["evidence"] == "noise").count(), 100);
}
