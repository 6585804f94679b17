//! The JSON Schema, as a real validator reads it.

use std::fs;

use counterweight::exchange::Format;
use serde_json::{Value, json};

use super::consumers::{HOSTILE_TEXT, exported_to_folder, hostile, in_repository, run};
use super::{exported, find, sample};

/// The validator's verdict on each document: `valid`, or where it is at fault.
fn verdicts(documents: &[Value]) -> Vec<String> {
    let folder = exported_to_folder(&sample("duel"), Format::Json, "duel");
    let mut args = vec![in_repository("examples/json/validate.py"), "duel.schema.json".into()];
    for (index, document) in documents.iter().enumerate() {
        args.push(format!("{index}.json"));
        fs::write(folder.path().join(format!("{index}.json")), document.to_string()).unwrap();
    }
    // The script's status tells of the verdicts, which are read here from what it prints.
    let args: Vec<_> = ["-c", "/usr/bin/python3 \"$@\" || [ $? = 1 ]", "-"]
        .into_iter()
        .chain(args.iter().map(String::as_str))
        .collect();
    let printed = run(folder.path(), "sh", &args);
    let found: Vec<_> =
        printed.lines().map(|line| line.split(": ").nth(1).unwrap().into()).collect();
    assert_eq!(found.len(), documents.len(), "{printed}");
    found
}

#[test]
fn the_schema_accepts_every_sample_and_generated_projects() {
    let generated = crate::generated::VALID.iter().take(20).map(|(_, project)| project.clone());
    let projects = crate::support::bundled().map(|bundled| sample(bundled.id)).chain([hostile()]);
    let documents: Vec<_> = projects.chain(generated).map(|project| exported(&project)).collect();
    assert_eq!(verdicts(&documents), vec!["valid"; documents.len()]);
}

#[test]
fn the_schema_rejects_a_damaged_copy_at_the_damage() {
    let whole = exported(&hostile());
    assert_eq!(find(&whole["moves"], "end")["name"], HOSTILE_TEXT);
    let damages = [
        ("", "version", Some(json!(2)), "/version"),
        ("", "hash", Some(json!("abc")), "/hash"),
        ("", "actors", None, "/"),
        ("/actors/0", "id", None, "/actors/0"),
        ("/actors/0", "nmae", Some(json!("")), "/actors/0"),
        ("/actors/0", "brain", None, "/actors/0"),
        ("/actors/0", "has_brain", Some(json!(false)), "/actors/0"),
        ("/actors/0/stats/0", "value", Some(json!("10")), "/actors/0/stats/0/value"),
        ("/actors/0/stats/0", "value", None, "/actors/0/stats/0"),
        ("/constants/0", "value_exact", Some(json!("1/0")), "/constants/0/value_exact"),
        ("/curves/0", "first_level", Some(json!(1.5)), "/curves/0/first_level"),
        ("/project/0", "rounding", Some(json!("Sideways")), "/project/0/rounding"),
        ("/rules/0", "move", None, "/rules/0"),
        ("/rules/0", "table", Some(json!("class")), "/rules/0"),
        ("/moves/0/damage_formula/tree/1", "name", None, "/moves/0/damage_formula/tree/1"),
    ];
    let copies = damages.clone().map(|(record, key, value, _)| {
        let mut copy = whole.clone();
        let record = copy.pointer_mut(record).unwrap().as_object_mut().unwrap();
        match value {
            Some(value) => drop(record.insert(key.into(), value)),
            None => drop(record.remove(key).unwrap()),
        }
        copy
    });
    assert_eq!(verdicts(&copies), damages.map(|(.., place)| place));
}

/// How many levels of objects a schema allows, once it is seen to keep to `JsonUtility`'s limits.
fn depth_in_unity(schema: &Value, root: &Value) -> usize {
    if let Some(path) = schema["$ref"].as_str().or(schema["allOf"][0]["$ref"].as_str()) {
        return depth_in_unity(root.pointer(&path[1..]).unwrap(), root);
    }
    match schema["type"].as_str().unwrap_or_else(|| panic!("{schema} has no single type")) {
        "array" => {
            assert_ne!(schema["items"]["type"], "array", "a nested array");
            depth_in_unity(&schema["items"], root)
        }
        "object" => {
            assert_eq!(schema["additionalProperties"], false, "a dictionary");
            let fields = schema["properties"].as_object().unwrap().values();
            1 + fields.map(|field| depth_in_unity(field, root)).max().unwrap()
        }
        plain => {
            assert_ne!(plain, "null");
            0
        }
    }
}

#[test]
fn no_project_can_pass_the_limits_of_unity() {
    let folder = exported_to_folder(&hostile(), Format::Json, "a");
    let schema: Value =
        serde_json::from_slice(&fs::read(folder.path().join("a.schema.json")).unwrap()).unwrap();
    assert_eq!(schema["type"], "object");
    let depth = depth_in_unity(&schema, &schema);
    assert!((5..=10).contains(&depth), "{depth} levels");
}
