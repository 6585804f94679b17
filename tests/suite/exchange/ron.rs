//! The RON export, as plain `ron::from_str` reads it.

use counterweight::exchange::{Export, Format};
use counterweight::project::Project;
use serde::Deserialize;
use serde_json::Value as Json;

use super::consumers::{HOSTILE_TEXT, hostile};
use super::{exported, sample};

fn text_of(project: &Project) -> String {
    let files = Export::of(project).unwrap().files(Format::Ron, "game").unwrap();
    assert_eq!(files[0].name, "game.ron");
    String::from_utf8(files[0].bytes.clone()).unwrap()
}

fn assert_same(found: &ron::Value, expected: &Json) {
    match (found, expected) {
        (ron::Value::Bool(found), Json::Bool(expected)) => assert_eq!(found, expected),
        (ron::Value::String(found), Json::String(expected)) => assert_eq!(found, expected),
        (ron::Value::Number(found), Json::Number(expected)) => {
            assert_eq!(Some(found.into_f64()), expected.as_f64());
        }
        (ron::Value::Seq(found), Json::Array(expected)) => {
            assert_eq!(found.len(), expected.len());
            found.iter().zip(expected).for_each(|(found, expected)| assert_same(found, expected));
        }
        (ron::Value::Map(found), Json::Object(expected)) => {
            assert_eq!(found.len(), expected.len());
            for (name, expected) in expected {
                assert_same(&found[&ron::Value::String(name.clone())], expected);
            }
        }
        _ => panic!("{found:?} is not {expected}"),
    }
}

#[test]
fn a_ron_value_holds_all_that_the_json_does() {
    for project in crate::support::bundled().map(|bundled| sample(bundled.id)).chain([hostile()]) {
        assert_same(&ron::from_str(&text_of(&project)).unwrap(), &exported(&project));
    }
}

#[derive(Deserialize)]
struct Game {
    constants: Vec<Constant>,
    moves: Vec<Move>,
}

#[derive(Deserialize)]
struct Constant {
    value: f64,
    value_exact: Option<String>,
}

#[derive(Deserialize)]
struct Move {
    id: String,
    name: String,
    damage: Option<i64>,
    damage_formula: Option<Formula>,
    cooldown: u32,
}

#[derive(Deserialize)]
struct Formula {
    text: String,
}

#[test]
fn derived_structs_get_text_and_numbers_back_unchanged() {
    let game: Game = ron::from_str(&text_of(&hostile())).unwrap();
    let [end, _, second] = &game.moves[..] else { panic!("three moves") };
    assert_eq!((&*end.id, &*end.name, end.damage), ("end", HOSTILE_TEXT, None));
    assert_eq!(end.damage_formula.as_ref().unwrap().text, "`2nd` + target.hp * third");
    assert_eq!((&*second.id, second.damage, second.cooldown), ("2nd", Some(2), 0));
    let constant =
        |at: usize| (game.constants[at].value, game.constants[at].value_exact.as_deref());
    assert_eq!(constant(0).1, Some("9007199254740993"));
    assert_eq!(constant(2), (1.0 / 3.0, Some("1/3")));
    assert_eq!(constant(3), (1.15, None));
}
