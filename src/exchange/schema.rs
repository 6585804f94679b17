//! The JSON Schema of the JSON format. It is the same for every project.
//!
//! It keeps to draft 7, which is the one that most validators and editors know.

use super::EXPORT_VERSION;
use super::types::{FORMULA, FieldType, RecordType, TYPES, Type};
use crate::json::{Json, Object, json};

pub(super) fn text() -> String {
    let mut properties = Object::default();
    properties.insert("version".into(), json!({ "type": "integer", "const": EXPORT_VERSION }));
    properties.insert("hash".into(), json!({ "type": "string", "pattern": "^[0-9a-f]{64}$" }));
    properties.extend(TYPES.sections.iter().flat_map(keys));
    let definitions: Object =
        TYPES.records.iter().map(|(name, kind)| (name.to_string(), record(kind))).collect();
    let schema = json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Counterweight export",
        "type": "object",
        "required": properties.keys().collect::<Vec<_>>(),
        "properties": properties,
        "additionalProperties": false,
        "definitions": definitions,
    });
    format!("{schema:#}\n")
}

fn record(kind: &RecordType) -> Json {
    let id = kind.has_id.then(|| ("id".to_owned(), json!({ "type": "string", "minLength": 1 })));
    let properties: Object = id.into_iter().chain(kind.fields.iter().flat_map(keys)).collect();
    let mut required = Vec::new();
    let mut rules = Vec::new();
    for field in &kind.fields {
        let in_case =
            || json!({ "properties": { (kind.fields[0].name): { "enum": field.cases } } });
        let flag = format!("has_{}", field.name);
        let is_set = json!({ "properties": { flag: { "const": true } }, "required": [&flag] });
        match (field.cases.is_empty(), field.is_optional) {
            _ if field.is_sparse => {}
            (true, true) => required.push(flag),
            (false, true) => rules.push(exactly_if(in_case(), json!({ "required": [flag] }))),
            (true, false) if field.holds == Type::Quantity => rules.push(presence(field)),
            (true, false) => required.push(field.name.to_owned()),
            (false, false) => rules.push(exactly_if(in_case(), presence(field))),
        }
        if field.is_optional {
            rules.push(exactly_if(is_set, presence(field)));
        }
    }
    let mut schema = json!({
        "description": kind.help,
        "type": "object",
        "properties": properties,
        "required": required,
        "additionalProperties": false,
    });
    if !rules.is_empty() {
        schema["allOf"] = json!(rules);
    }
    schema
}

fn exactly_if(condition: Json, rule: Json) -> Json {
    json!({ "if": condition, "then": rule, "else": { "not": rule } })
}

/// Holds where a record has this field.
fn presence(field: &FieldType) -> Json {
    let has = |suffix: &str| json!({ "required": [format!("{}{suffix}", field.name)] });
    match field.holds {
        Type::Quantity => json!({ "anyOf": [has(""), has("_formula")] }),
        _ => has(""),
    }
}

/// A field's own key, and those that may stand beside it.
fn keys(field: &FieldType) -> Vec<(String, Json)> {
    let name = field.name;
    let mut own = value(&field.holds);
    // Draft 7 ignores whatever stands beside a `$ref`, and cases differ in what a field is for.
    if own.get("$ref").is_none() && field.cases.len() <= 1 {
        own["description"] = json!(field.help);
    }
    let mut keys = vec![(name.to_owned(), own)];
    if field.is_optional {
        keys.insert(0, (format!("has_{name}"), value(&Type::Flag)));
    }
    let exact = json!({ "type": "string", "pattern": "^-?[0-9]+(/[1-9][0-9]*)?$" });
    match field.holds {
        Type::Number | Type::Quantity => keys.push((format!("{name}_exact"), exact)),
        Type::Numbers => keys.push((format!("{name}_exact"), array(exact))),
        _ => {}
    }
    if field.holds == Type::Quantity {
        keys.push((format!("{name}_formula"), reference(FORMULA)));
    }
    keys
}

fn value(holds: &Type) -> Json {
    match holds {
        Type::Flag => json!({ "type": "boolean" }),
        Type::Text => json!({ "type": "string" }),
        Type::Case { cases, .. } => json!({ "type": "string", "enum": cases }),
        Type::Count => json!({ "type": "integer", "minimum": 0, "maximum": u32::MAX }),
        Type::Number | Type::Quantity => json!({ "type": "number" }),
        Type::Counts => array(value(&Type::Count)),
        Type::Numbers => array(value(&Type::Number)),
        Type::Texts => array(value(&Type::Text)),
        Type::Record(name) => reference(name),
        Type::Records(name) => array(reference(name)),
        Type::Entries(name) => array(json!({ "allOf": [reference(name)], "required": ["id"] })),
    }
}

fn array(items: Json) -> Json {
    json!({ "type": "array", "items": items })
}

fn reference(name: &str) -> Json {
    json!({ "$ref": format!("#/definitions/{name}") })
}
