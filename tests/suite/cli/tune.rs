//! `tune`, on a project whose exact win rate is known, and on a sample.

use serde_json::Value;

use super::sweep::{COIN, with_coin};

const TUNE: &str = "tune coin.ron --encounter den --battles 4000";

fn value(json: &Value, constant: &str) -> f64 {
    json["values"][format!("constants.{constant}")].as_f64().unwrap()
}

#[test]
fn it_reaches_the_rate_on_fresh_seeds_and_leaves_alone_what_does_not_matter() {
    let folder = with_coin();
    let line = format!(
        "{TUNE} --vary constants.aim=0..1:0.001 --vary constants.unused=0..100 --win-rate 80%"
    );
    let json = folder.json(&format!("{line} --threads 1"), 0);
    assert_eq!(json, folder.json(&format!("{line} --threads 3"), 0));
    assert!((value(&json, "aim") - 0.8).abs() < 0.02 && value(&json, "unused") == 7.0, "{json}");
    let again = format!(
        "simulate coin.ron --encounter den --seed 4000 --battles {} --set constants.aim={}",
        json["battles"],
        value(&json, "aim")
    );
    assert_eq!(folder.json(&again, 0)["win_rate"], json["win_rate"]);
    assert_eq!(folder.read("coin.ron"), COIN);
}

#[test]
fn of_two_slopes_it_takes_the_one_nearer_to_today() {
    let folder = with_coin();
    // The rate is 60% at 6 and at 14.
    let hill = "--set constants.aim=1-abs(x-10)/10 --vary constants.x=0..20 --win-rate 0.6";
    for (today, expected) in [(4, 6.0), (19, 14.0)] {
        let json = folder.json(&format!("{TUNE} {hill} --set constants.x={today}"), 0);
        assert_eq!(value(&json, "x"), expected);
    }
}

#[test]
fn out_of_reach_gives_the_nearest_and_saves_nothing() {
    let folder = with_coin();
    let line = format!("{TUNE} --vary constants.aim=0.1..0.4:0.1 --win-rate 0.5");
    let json = folder.json(&format!("{line} --write"), 1);
    assert_eq!((value(&json, "aim"), &json["reached"]), (0.4, &false.into()));
    assert_eq!(folder.read("coin.ron"), COIN);
    assert!(folder.text(&line, 1).contains("A wider range"));
    folder.text(&format!("{line} --tolerance 15%"), 0);
    let steps = folder.text(&format!("{TUNE} --vary constants.aim=0..1:1 --win-rate 0.5"), 1);
    assert!(steps.contains("steps past"), "{steps}");
    let ran = folder.run(&format!("{TUNE} --vary constants.aim=0..1 --win-rate 60"));
    assert!(ran.status == Some(2) && ran.stderr.contains("0.6 or 60%"), "{}", ran.stderr);
}

#[test]
fn targets_are_met_each_on_its_variant_and_writing_changes_one_number() {
    let folder = with_coin();
    let line = "tune coin.ron --battles 4000 --targets --write --vary";
    folder.json(&format!("{line} constants.aim=0..1:0.1"), 0);
    let tuned = COIN.replace(r#""aim": 0.5"#, r#""aim": 0.8"#);
    assert_eq!(folder.read("coin.ron"), tuned);

    folder.write("coin.ron", &tuned.replace(r#"luck": 0.5"#, r#"luck": 0.9"#));
    folder.json(&format!("{line} constants.luck=0.2..1:0.25 --variant hard"), 0);
    assert_eq!(folder.read("coin.ron"), tuned.replace(r#"luck": 0.5"#, r#"luck": 0.45"#));
}

#[test]
fn a_boss_is_tuned_to_an_even_fight() {
    let (folder, fight) = (with_coin(), "stratos.ron --encounter focus_delilah --battles 800");
    let aim = "--vary actors.stratos.hp=60..120:3 --win-rate 50% --tolerance 5%";
    folder.json(&format!("tune {fight} {aim} --write"), 0);
    let rate =
        folder.json(&format!("simulate {fight} --seed 99000"), 0)["win_rate"].as_f64().unwrap();
    assert!((rate - 0.5).abs() < 0.08, "{rate}");
}

#[test]
fn a_value_saved_in_a_variant_is_not_overridden_by_a_later_pattern() {
    let folder = with_coin();
    let hard = r#""constants.aim": 0.1, "constants.*": 1"#;
    folder.write("coin.ron", &COIN.replace(r#""constants.luck": 0.5"#, hard));
    let tune = "tune coin.ron --encounter den --variant hard --vary constants.aim=0..1:0.5";
    assert_eq!(folder.json(&format!("{tune} --win-rate 50% --write"), 0)["written"], true);
    let values = &folder.json("get coin.ron constants --variant hard", 0)["values"];
    assert_eq!(["constants.aim", "constants.x"].map(|path| values[path].to_string()), ["0.5", "1"]);
}

#[test]
fn it_refines_a_step_of_its_own_but_not_one_that_was_asked_for() {
    let folder = with_coin();
    let line = format!(
        "{TUNE} --set constants.aim=x/2 --set constants.x=1 --win-rate 83% --vary constants.x=0..2"
    );
    assert!((value(&folder.json(&line, 0), "x") - 1.66).abs() < 0.06);
    assert_eq!(value(&folder.json(&format!("{line}:1"), 1), "x"), 2.0);
}
