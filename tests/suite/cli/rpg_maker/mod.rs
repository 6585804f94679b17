//! RPG Maker games as projects, and edits sent back.

mod formulas;
mod opening;
mod rules;
mod sending;

use std::fs;
use std::path::Path;

use counterweight::project::Project;
use serde_json::{Value, json};

use super::Folder;

const CASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/rpg-maker");

/// A folder with the game `small` under `game/data`.
fn with_small() -> Folder {
    let folder = Folder::new();
    fs::create_dir_all(folder.path("game/data")).unwrap();
    for file in fs::read_dir(Path::new(CASES).join("small")).unwrap().map(Result::unwrap) {
        fs::write(folder.path("game/data").join(file.file_name()), fs::read(file.path()).unwrap())
            .unwrap();
    }
    folder
}

fn lay_over(base: &mut Value, patch: &Value) {
    match (base, patch) {
        (Value::Object(base), Value::Object(patch)) => {
            patch.iter().for_each(|(key, it)| lay_over(base.entry(key).or_insert(Value::Null), it))
        }
        (base, _) => *base = patch.clone(),
    }
}

/// A row of each file, in which nothing is left to chance.
fn usual_rows() -> Value {
    let params = [100, 20, 10, 2, 5, 1, 20, 10].map(|it| vec![it; 100]);
    json!({
        "Actors": { "name": "", "classId": 1, "initialLevel": 1, "maxLevel": 99, "equips": [] },
        "Classes": { "name": "Fighter", "params": params, "learnings": [], "traits": [[22, 0, 1]] },
        "Weapons": { "name": "", "params": [0, 0, 0, 0, 0, 0, 0, 0], "etypeId": 1, "wtypeId": 1 },
        "Armors": { "name": "", "params": [0, 0, 0, 0, 0, 0, 0, 0], "etypeId": 2, "atypeId": 1 },
        "Enemies": { "name": "", "params": [100, 20, 8, 3, 4, 1, 4, 10], "actions": [[1, 5]], "traits": [[22, 0, 1]] },
        "Skills": {
            "name": "", "scope": 1, "hitType": 0, "effects": [], "speed": 0, "mpCost": 0, "tpCost": 0, "tpGain": 0,
            "damage": { "type": 0, "formula": "0", "elementId": 0, "variance": 0, "critical": false },
            "repeats": 1, "successRate": 100, "occasion": 1, "stypeId": 0, "requiredWtypeId1": 0, "requiredWtypeId2": 0,
        },
        "States": {
            "name": "", "restriction": 0, "autoRemovalTiming": 0, "minTurns": 1, "maxTurns": 1,
            "removeByDamage": false, "chanceByDamage": 100, "removeByRestriction": false,
        },
        "Troops": { "name": "Den", "members": [[1, false]], "pages": [] },
    })
}

/// The fields of the lists that tests write as short arrays. One that is left out is 0.
const SHORT: [(&str, &[&str]); 5] = [
    ("traits", &["code", "dataId", "value"]),
    ("effects", &["code", "dataId", "value1", "value2"]),
    ("actions", &["skillId", "rating", "conditionType", "conditionParam1", "conditionParam2"]),
    ("members", &["enemyId", "hidden"]),
    ("learnings", &["level", "skillId"]),
];

/// An MV game in `game`, in which Ada deals 7 and then Rat deals 6. `patch` has rows by their numbers.
fn with_game(patch: Value) -> Folder {
    let mut game = json!({
        "System": {
            "gameTitle": "Den", "partyMembers": [1], "elements": ["", "Blunt", "Fire"], "skillTypes": ["", "Magic"],
            "weaponTypes": ["", "Sword", "Bow"], "switches": ["", "Alarm"], "variables": ["", "Fame"],
        },
        "Actors": { "1": { "name": "Ada" }, "2": { "name": "Bo" } },
        "Classes": { "1": {} }, "Weapons": {}, "Armors": {}, "Troops": { "1": {} },
        "Enemies": { "1": { "name": "Rat" } },
        "Skills": { "1": { "name": "Attack", "hitType": 1, "damage": { "type": 1, "formula": "a.atk - b.def", "elementId": -1 } } },
        "States": { "1": { "name": "Down" } },
    });
    lay_over(&mut game, &patch);
    let folder = Folder::new();
    fs::create_dir(folder.path("game")).unwrap();
    folder.write("game/System.json", &game["System"].to_string());
    for (file, usual) in usual_rows().as_object().unwrap() {
        let mut rows = vec![Value::Null; 100];
        for (number, own) in game[file].as_object().unwrap() {
            let mut row = usual.clone();
            lay_over(&mut row, own);
            for (list, fields) in SHORT {
                for item in row.get_mut(list).and_then(Value::as_array_mut).into_iter().flatten() {
                    let named = fields
                        .iter()
                        .enumerate()
                        .map(|(at, name)| (*name, item.get(at).cloned().unwrap_or(json!(0))));
                    *item = Value::from_iter(Vec::from_iter(named));
                }
            }
            rows[number.parse::<usize>().unwrap()] = row;
        }
        folder.write(&format!("game/{file}.json"), &Value::from(rows).to_string());
    }
    folder
}

impl Folder {
    /// Makes `made.ron` out of `game`.
    #[track_caller]
    fn made(&self) -> Project {
        self.text("new made.ron --from game", 0);
        crate::support::parse(&self.read("made.ron"))
    }
}
