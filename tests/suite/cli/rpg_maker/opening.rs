//! `new --from FOLDER`.

use std::fs;

use serde_json::{Value, json};

use super::{CASES, with_game, with_small};

#[test]
fn the_fights_of_small_agree_with_rpg_maker_s_own_engine() {
    const BATTLES: f64 = 2_000.0;
    let fights: Vec<Value> =
        serde_json::from_str(&fs::read_to_string(format!("{CASES}/expected.json")).unwrap())
            .unwrap();
    let folder = with_small();
    assert_eq!(fights.len(), 14);
    for fight in fights {
        let (troop, level) = (fight["troop"].to_string(), &fight["level"]);
        let made =
            folder.json(&format!("new {troop}.ron --from game --party 1,2 --level {level}"), 0);
        let encounter = made["troops"][&troop].as_str().unwrap();
        let found = folder
            .json(&format!("simulate {troop}.ron --encounter {encounter} --battles {BATTLES}"), 0);
        let number = |value: &Value| value.as_f64().unwrap();
        let assert_near = |what: &str, found: f64, expected: f64, error: f64| {
            let both = error * (1.0 + number(&fight["battles"]) / BATTLES).sqrt();
            assert!(
                (found - expected).abs() <= 4.0 * both,
                "troop {troop}, {what}: {found}, not {expected} ± {both}"
            );
        };
        for (ours, theirs) in [("win_rate", "win_rate"), ("mean_rounds", "mean_turns")] {
            assert_near(
                ours,
                number(&found[ours]),
                number(&fight[theirs]),
                number(&fight[format!("{theirs}_se")]),
            );
        }
        for (skill, uses) in fight["skill_uses"].as_object().unwrap() {
            let found =
                number(&found["move_uses"][made["skills"][skill].as_str().unwrap()]) / BATTLES;
            // Uses are counted over both sides, and each of the two heroes attacks once a turn.
            let (of_party, error) = match fight["party_skill_uses"].get(skill) {
                Some(uses) => (number(uses), 2.0 * number(&fight["mean_turns_se"])),
                None => (0.0, 0.0),
            };
            assert_near(
                skill,
                found,
                number(uses) + of_party,
                number(&fight["skill_uses_se"][skill]) + error,
            );
        }
    }
}

#[test]
fn hits_to_kill_go_by_level_with_the_starting_gear() {
    let attack = Vec::from_iter(9..109);
    let params = json!([
        vec![100; 100],
        vec![0; 100],
        attack,
        vec![1; 100],
        vec![1; 100],
        vec![1; 100],
        vec![1; 100],
        vec![1; 100]
    ]);
    let folder = with_game(json!({
        "Classes": { "1": { "params": params, "traits": [[22, 0, 1], [51, 1]] } },
        "Actors": { "1": { "equips": [1] } },
        "Weapons": { "1": { "name": "Axe", "params": [0, 0, 13, 0, 0, 0, 0, 0] } },
        // TP is rolled and gained, and decides nothing here.
        "Skills": { "1": { "tpGain": 5 }, "2": { "name": "Rush", "tpCost": 5 } },
    }));
    folder.made();
    let table = folder.json("htk made.ron", 0);
    let hits = |unit: &str, arena: u32| {
        let mut cells = table["cells"].as_array().unwrap().iter();
        cells.find(|it| it["unit"] == unit && it["arena"] == arena).unwrap()["hits"]
            .as_f64()
            .unwrap()
    };
    // 100 HP over 20 and 25, and over 7 and 12.
    assert_eq!(
        [hits("ada", 1), hits("ada", 6), hits("bo", 1), hits("bo", 6)],
        [5.0, 4.0, 15.0, 9.0]
    );
}

#[test]
fn any_name_gives_an_id_and_blank_rows_are_left_out() {
    let names =
        ["Rat", "Rat", "スライム", "2nd Wind.*", "HP", "Ada", "-----Bosses", "", "", "\"{x}\\\n"];
    let enemies = Value::from_iter(
        (1..).zip(names).map(|(number, name)| (format!("{number}"), json!({ "name": name }))),
    );
    let folder = with_game(json!({
        "Enemies": enemies,
        "Skills": { "1": { "description": "{a.atk} \\C[2]" } },
        "Troops": { "2": { "name": "", "members": [[8, false], [77, false]] }, "3": { "members": [] } },
    }));
    let made = folder.json("new made.ron --from game", 0);
    let ids = json!({
        "1": "rat", "2": "rat_2", "3": "スライム", "4": "enemies_4", "5": "hp_5", "6": "ada_6", "8": "enemies_8", "10": "x",
    });
    assert_eq!(
        (&made["enemies"], &made["troops"]),
        (&ids, &json!({ "1": "den", "2": "troops_2" }))
    );
    assert_eq!(folder.run("check made.ron").stderr, "");
    assert_eq!(
        &*crate::support::parse(&folder.read("made.ron")).model().actors["x"].name,
        names[9]
    );
}

#[test]
fn what_is_not_modelled_is_listed_and_marks_the_results_that_it_touches() {
    let event = |is_due| json!([{ "conditions": { "turnValid": is_due, "turnA": 1 }, "list": [{ "code": 101 }, { "code": 0 }] }]);
    let folder = with_game(json!({
        "Enemies": { "2": { "name": "Imp", "actions": [[3, 5]] } },
        "Skills": { "3": { "name": "Hex", "damage": { "type": 1, "formula": "b.addState(2); 5" }, "effects": [[44, 3]] } },
        "Troops": {
            "1": { "pages": event(false) },
            "2": { "name": "Pit", "members": [[2, false]] },
            "3": { "name": "Trap", "members": [[1, false], [2, true]], "pages": event(true) },
        },
    }));
    assert_eq!(folder.json("new made.ron --from game", 0)["notes"].as_array().unwrap().len(), 4);
    let caveats = |line: &str| folder.json(line, 0)["caveats"].clone();
    let of = |encounter| caveats(&format!("simulate made.ron --encounter {encounter} --battles 1"));
    assert_eq!((of("den"), caveats("htk made.ron")), (Value::Null, Value::Null));
    let formula = "The formula of Hex, `b.addState(2); 5`, does more than give a number, and that part isn't modelled.";
    assert_eq!(of("pit"), json!([formula, "Hex runs common event 3, which isn't modelled."]));
    assert_eq!(
        of("trap"),
        json!([
            "The troop's battle events aren't modelled.",
            "The troop's hidden members never appear."
        ])
    );
    assert!(
        folder
            .text("simulate made.ron --encounter trap --battles 1", 0)
            .contains("\ncaveat: The troop's battle")
    );

    let folder = with_game(json!({ "System": { "battleSystem": 1 } }));
    fs::create_dir(folder.path("js")).unwrap();
    let plugins =
        r#"[{"name":"Combo","status":true,"parameters":{}},{"name":"Off","status":false}]"#;
    folder.write("js/plugins.js", &format!("// Generated.\nvar $plugins =\n{plugins};\n"));
    folder.made();
    let everywhere = json!([
        "The game's time gauge isn't modelled: battles are played in turns.",
        "Plugins aren't modelled: Combo."
    ]);
    assert_eq!(folder.json("htk made.ron", 0)["caveats"], everywhere);
}

#[test]
fn a_missing_or_broken_file_is_named_and_nothing_is_written() {
    let folder = with_small();
    let assert_refused = |arguments: &str, words: &str| {
        let ran = folder.run(&format!("new made.ron --from {arguments}"));
        assert!(ran.status == Some(2) && ran.stderr.contains(words), "{}", ran.stderr);
        assert!(!folder.path("made.ron").exists());
    };
    assert_refused("game --party 1,9", "no actor 9");
    assert_refused("game --level 100", "from 1 to 99");
    assert_refused("./nowhere", "no RPG Maker MV or MZ game");
    assert_refused("duel --level 3", "only apply to an RPG Maker game");
    let troops = folder.read("game/data/Troops.json");
    folder.write("game/data/Troops.json", &troops[..200]);
    assert_refused("game", "Troops.json: this isn't as RPG Maker writes it: EOF while parsing");
    folder.write("game/data/Troops.json", &troops.replace("members", "folk"));
    assert_refused("game/data", "missing field `members` at line 3");
    fs::remove_file(folder.path("game/data/Skills.json")).unwrap();
    assert_refused("game", "Skills.json: can't read it");
}
