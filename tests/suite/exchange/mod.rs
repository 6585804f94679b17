//! The JSON export, as a game reads it.

mod charts;
mod consumers;
mod cpp;
mod csharp;
mod gdscript;
mod import;
mod lua;
mod misreadings;
mod ron;
mod schema;
mod sheets;
mod typed;

use std::collections::HashMap;
use std::mem::{Discriminant, discriminant};

use counterweight::battle::Problems;
use counterweight::exchange::{Export, Format};
use counterweight::project::Project;
use counterweight::samples;
use serde_json::{Value, json};

fn sample(id: &str) -> Project {
    Project::parse(samples::find(id).unwrap().text).unwrap()
}

fn to_json(project: &Project) -> Result<String, Problems> {
    let file = Export::of(project)?.files(Format::Json, "game")?.remove(0);
    Ok(String::from_utf8(file.bytes).unwrap())
}

pub fn exported(project: &Project) -> Value {
    serde_json::from_str(&to_json(project).unwrap()).unwrap()
}

fn export_of(fields: &str) -> Value {
    exported(&Project::parse(&format!("(format: 1, {fields})")).unwrap())
}

pub fn find<'a>(records: &'a Value, id: &str) -> &'a Value {
    let found = records.as_array().unwrap().iter().find(|record| record["id"] == id);
    found.unwrap_or_else(|| panic!("no `{id}` in {records}"))
}

fn assert_unity_reads(value: &Value, path: &str, types: &mut HashMap<String, Discriminant<Value>>) {
    assert!(!value.is_null(), "{path} is null");
    assert!(path.matches('.').count() <= 10, "{path} is too deep");
    let known = types.entry(path.to_owned()).or_insert(discriminant(value));
    assert_eq!(*known, discriminant(value), "{path} has two types");
    for item in value.as_array().into_iter().flatten() {
        assert!(!item.is_array(), "{path} is a nested array");
        assert_unity_reads(item, &format!("{path}[]"), types);
    }
    for (name, field) in value.as_object().into_iter().flatten() {
        assert_unity_reads(field, &format!("{path}.{name}"), types);
    }
}

#[test]
fn each_sample_is_arrays_of_records_that_unity_reads() {
    let mut types = HashMap::new();
    for bundled in crate::support::bundled() {
        let export = exported(&sample(bundled.id));
        assert_unity_reads(&export, "", &mut types);
        let is_section = |(name, _): &(&String, _)| !["version", "hash"].contains(&name.as_str());
        for (name, section) in export.as_object().unwrap().iter().filter(is_section) {
            let records = section.as_array().unwrap();
            assert!(records.iter().all(|record| record["id"].is_string()), "{name}");
        }
    }
}

#[test]
fn stats_come_by_merge_level_and_curves_as_plain_numbers() {
    let export = exported(&sample("snkrx"));
    let damage = find(&find(&export["actors"], "archer")["stats"], "damage");
    assert_eq!(*damage, json!({ "id": "damage", "value": 12, "by_merge": [12, 24, 48] }));
    assert_eq!(find(&export["curves"], "seeker_hp")["values"][24], 275);
    let boss = find(&export["curves"], "boss_hp");
    assert_eq!((&boss["first_level"], &boss["values"][1]), (&json!(6), &json!(912.5)));
}

#[test]
fn inheritance_is_resolved_and_descriptions_are_filled_in() {
    let export = exported(&sample("stratos"));
    let boss = find(&export["actors"], "stratos");
    assert_eq!(boss["description"], "A swordsman with 75 HP who revives his partner.");
    assert_eq!((&boss["template"], &boss["hooks"][0]["phase"]), (&json!(false), &json!("Enraged")));
    assert_eq!(find(&export["rules"], boss["brain"].as_str().unwrap())["kind"], "First");
    assert_eq!(find(&find(&export["tables"], "stratos")["entries"], "slash")["weight"], 3);
    let party = &find(&export["encounters"], "spread")["party"];
    assert_eq!(party["members"][2]["actor"], "moth");
    assert_eq!(find(&party["pools"], "tp")["value"], 24);
    assert_eq!(party["target"]["by_formula"]["text"], "it.hp");
}

#[test]
fn an_actor_without_a_brain_gets_its_templates_table() {
    let export = export_of(
        r#"actors: { "rat": (stats: { "hp": 5 }), "pup": (like: "rat") },
           moves: { "bite": () }, tables: { "rat": { "bite": 1 } }"#,
    );
    let rule = find(&export["rules"], find(&export["actors"], "pup")["brain"].as_str().unwrap());
    assert_eq!((&rule["kind"], &rule["table"]), (&json!("Table"), &json!("rat")));
}

#[test]
fn a_formula_of_the_battle_is_its_text_and_a_tree() {
    let export = export_of(r#"moves: { "bite": (damage: "target.hp / 2") }"#);
    let bite = find(&export["moves"], "bite");
    let tree = json!([
        { "op": "/", "args": [1, 2] },
        { "op": "member", "owner": "target", "name": "hp", "args": [] },
        { "op": "number", "value": 2, "args": [] },
    ]);
    assert_eq!(bite["damage_formula"], json!({ "text": "target.hp / 2", "tree": tree }));
    assert_eq!(bite.get("damage"), None);
}

#[test]
fn a_constant_that_an_encounter_changes_stays_a_formula() {
    let export = export_of(
        r#"constants: { "power": 3, "pause": 2 },
           actors: { "rat": (stats: { "hp": 5 }, brain: Use("bite")) },
           moves: { "bite": (damage: "power * 2", cooldown: "pause") },
           encounters: { "den": (party: ["rat"], enemies: ["rat"], constants: { "power": 9 }) }"#,
    );
    let bite = find(&export["moves"], "bite");
    assert_eq!(
        (&bite["damage"], &bite["damage_formula"]["text"]),
        (&json!(6), &json!("power * 2"))
    );
    assert_eq!((&bite["cooldown"], bite.get("cooldown_formula")), (&json!(2), None));
}

#[test]
fn numbers_are_exact_or_refused() {
    let export = export_of(r#"constants: { "big": "2^53 + 1", "third": "1/3", "rate": "115%" }"#);
    for (id, value, exact) in [
        ("big", "9007199254740993", Some("9007199254740993")),
        ("third", "0.3333333333333333", Some("1/3")),
        ("rate", "1.15", None),
    ] {
        let constant = find(&export["constants"], id);
        assert_eq!(constant["value"].to_string(), value);
        assert_eq!(constant["value_exact"].as_str(), exact);
    }
    let huge = Project::parse(r#"(format: 1, constants: { "huge": "10^309" })"#).unwrap();
    assert!(to_json(&huge).unwrap_err().to_string().starts_with("constants.huge: "));
}

#[test]
fn awkward_ids_and_text_come_back_unchanged() {
    let export = export_of(r#"moves: { "2nd": (name: "=\"a\\b\"\n]] */ e\u{301}") }"#);
    assert_eq!(find(&export["moves"], "2nd")["name"], "=\"a\\b\"\n]] */ e\u{301}");
}

#[test]
fn the_hash_follows_the_content_and_not_the_spelling() {
    let hash =
        |value: &str| export_of(&format!(r#"constants: {{ "a": {value} }}"#))["hash"].clone();
    assert_eq!(hash("0.5"), hash("\"50%\" /* half */"));
    assert_ne!(hash("0.5"), hash("0.6"));
}

#[test]
fn an_invalid_project_exports_nothing() {
    let broken = sample("stratos").with_value("moves.slash.damage", "atack").unwrap();
    assert!(to_json(&broken).unwrap_err().to_string().contains("did you mean `attack`"));
}

#[test]
fn a_curve_is_given_again_where_a_constant_changes_it() {
    let export = export_of(
        r#"constants: { "growth": 2 },
           curves: { "hp": Formula("growth * level", 2), "flat": List([1]) },
           actors: { "rat": (stats: { "hp": 5 }) },
           encounters: { "den": (party: ["rat"], enemies: ["rat"], constants: { "growth": 9 }) }"#,
    );
    assert_eq!(find(&export["curves"], "hp")["values"], json!([2, 4]));
    let changed = json!([{ "id": "hp", "description": "", "first_level": 1, "values": [9, 18] }]);
    assert_eq!(find(&export["encounters"], "den")["curves"], changed);
}

#[test]
fn a_stat_that_is_rounded_keeps_the_number_as_written() {
    let export = export_of(r#"actors: { "rat": (stats: { "hp": 5.5 }, per_merge: { "hp": 2 }) }"#);
    let hp = find(&find(&export["actors"], "rat")["stats"], "hp");
    assert_eq!((&hp["value"], &hp["value_formula"]["text"]), (&json!(5), &json!("5.5")));
}

#[test]
fn a_portrait_is_inherited_as_base64() {
    let png = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==";
    let export = export_of(&format!(
        r#"actors: {{ "rat": (portrait: "{png}", stats: {{ "hp": 5 }}), "pup": (like: "rat", portrait: "") }}"#
    ));
    assert_eq!(find(&export["actors"], "pup")["portrait"], png);
}
