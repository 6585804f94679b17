//! The commands that write files.

use std::fs::{self, File};
use std::time::SystemTime;

use serde_json::json;

use super::{DEN, Folder};

#[test]
fn set_changes_only_what_it_names() {
    let folder = Folder::new();
    let answer = folder.json("set den.ron constants.power=7", 0);
    assert_eq!(answer, json!({ "changes": [{ "path": "constants.power", "old": 3, "new": 7 }] }));
    assert_eq!(folder.read("den.ron"), DEN.replace("\"power\": 3", "\"power\": 7"));
}

#[test]
fn get_and_set_work_on_a_half_finished_project() {
    let folder = Folder::new();
    folder.text("set den.ron moves.bite.damage=unwritten", 0);
    assert!(folder.text("get den.ron moves.bite.damage", 0).contains("unwritten"));
    folder.text("check den.ron", 2);
}

#[test]
fn a_recorded_battle_prints_and_verifies() {
    let folder = Folder::new();
    folder.text("record den.ron --encounter den --seed 7 --variant hard --out lost.replay", 0);
    let battle = folder.json("replay lost.replay", 0);
    assert_eq!((&battle["seed"], &battle["outcome"]), (&json!(7), &json!("loss")));
    let last = battle["frames"].as_array().unwrap().last().unwrap();
    assert_eq!((&last["round"], &last["actors"]["rat"]["hp"]), (&json!(3), &json!(18)));
    assert!(folder.text("replay lost.replay", 0).contains(last["text"].as_str().unwrap()));

    let same = json!({ "same": true, "first_difference": null, "changes": [] });
    assert_eq!(folder.json("replay lost.replay --verify --project den.ron", 0), same);
    folder.text("set den.ron moves.bite.damage=1", 0);
    assert_eq!(folder.json("replay lost.replay --verify", 0), same);
    let changed = folder.json("replay lost.replay --verify --project den.ron", 1);
    assert!(changed["same"] == false && changed["first_difference"].is_u64(), "{changed}");
}

#[test]
fn a_fault_says_how_to_record_its_battle() {
    let folder = Folder::new();
    let ran = folder
        .run("simulate den.ron --encounter den --seed 41 --set moves.bite.damage=3/(2-round)");
    assert_eq!(ran.status, Some(2));
    for part in ["moves.bite.damage", "division by zero", "actor `fox`", "seed 41"] {
        assert!(ran.stderr.contains(part), "no {part} in {}", ran.stderr);
    }
    let (_, advice) = ran.stderr.split_once("  counterweight ").unwrap();
    let recorded = folder.run(&advice.replace('\'', ""));
    assert_eq!(recorded.status, Some(0));
    assert!(recorded.stderr.contains("division by zero"), "{}", recorded.stderr);
}

#[test]
fn export_writes_only_when_the_file_is_stale() {
    let folder = Folder::new();
    let (line, path) = ("export den.ron --format json --out data", folder.path("data/den.json"));
    let status = |more: &str, code| {
        folder.json(&format!("{line} {more}"), code)["files"][0]["status"].clone()
    };
    assert_eq!(status("--check", 1), "stale");
    assert!(!folder.path("data").exists());
    assert_eq!(status("", 0), "written");

    let first = folder.read("data/den.json");
    File::options().write(true).open(&path).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    assert_eq!([status("", 0), status("--check", 0)], ["current"; 2]);
    assert_eq!(status("--check --variant hard", 1), "stale");
    folder.text(&format!("{line} --set moves.bite.damage=unwritten"), 2);
    assert_eq!(fs::metadata(&path).unwrap().modified().unwrap(), SystemTime::UNIX_EPOCH);

    assert_eq!(status("--variant hard", 0), "written");
    assert_ne!(folder.read("data/den.json"), first);
}

#[test]
fn rename_changes_every_use_or_nothing() {
    let folder = Folder::new();
    folder.text("rename den.ron constants.power round", 2);
    assert_eq!(folder.read("den.ron"), DEN);
    let answer = folder.json("rename den.ron constants.power might", 0);
    assert!(answer["uses"].as_array().unwrap().contains(&json!("moves.bite.damage")));
    assert_eq!(folder.read("den.ron"), DEN.replace("power", "might"));
}
