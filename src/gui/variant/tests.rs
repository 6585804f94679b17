//! Each kind of edit, against the whole project as it should be written afterwards.

use super::Varied;
use crate::gui::fresh;
use crate::project::{Edit, Node, Place, Project};

const ACTORS: &str = r#""rat": (stats: { "hp": 7, "armor": 1 }), "pup": (like: "rat")"#;
const BITE: &str = "damage: 3, on_hit: [Heal(1), Lose(2)]";

fn game(actors: &str, bite: &str, set: &str) -> Project {
    let set = if set.is_empty() { String::new() } else { format!("set: {{ {set} }}") };
    let text = format!(
        r#"(format: 1, actors: {{ {actors} }}, moves: {{ "bite": ({bite}), "nip": () }},
        tables: {{ "rat": {{ "bite": 1 }} }}, variants: {{ "hard": ({set}) }},
        targets: {{ "fair": (goal: Levels("1")) }})"#
    );
    Project::parse(&text).unwrap()
}

fn hard(set: &str) -> Varied {
    Varied::new(&game(ACTORS, BITE, set), &"hard".into()).unwrap()
}

fn at(path: &str) -> Place {
    game(ACTORS, BITE, "").resolve(path).unwrap()
}

fn put(path: &str, text: &str) -> Edit {
    Edit::Set { place: at(path), node: Node::text(text) }
}

#[test]
fn a_value_goes_to_the_variant_and_no_other_entry_undoes_it() {
    let clear = |path| Edit::Remove { place: at(path) };
    for (before, edit, after) in [
        ("", put("actors.rat.hp", "9"), r#""actors.rat.hp": 9"#),
        ("", put("actors.pup.hp", "9"), r#""actors.pup.hp": 9"#),
        ("", put("moves.bite.cooldown", "2"), r#""moves.bite.cooldown": 2"#),
        (r#""actors.rat.hp": 8"#, put("actors.rat.hp", "7"), ""),
        (r#""actors.rat.hp": 8"#, clear("actors.rat.hp"), ""),
        (r#""actors.pup.hp": 8"#, clear("actors.pup.hp"), ""),
        (
            r#""actors.rat.hp": 1, "actors.rat.stats.hp": 8, "actors.pup.hp": 2"#,
            put("actors.rat.hp", "9"),
            r#""actors.rat.hp": 1, "actors.rat.stats.hp": 9, "actors.pup.hp": 2"#,
        ),
        (
            r#""actors.rat.hp": 1, "actors.*.hp": 8"#,
            put("actors.rat.hp", "9"),
            r#""actors.*.hp": 8, "actors.rat.hp": 9"#,
        ),
        (
            r#""actors.*.hp": 8"#,
            put("actors.rat.hp", "7"),
            r#""actors.*.hp": 8, "actors.rat.hp": 7"#,
        ),
        (r#""actors.*.hp": 8"#, clear("actors.rat.hp"), r#""actors.*.hp": 8, "actors.rat.hp": 7"#),
    ] {
        let edited = hard(before).edited(std::slice::from_ref(&edit)).unwrap();
        assert_eq!(edited, game(ACTORS, BITE, after), "{before} and {edit:?}");
    }
}

#[test]
fn what_a_variant_cannot_hold_goes_to_the_project_and_leaves_its_values_alone() {
    let varied = hard(r#""actors.*.armor": 4, "actors.pup.hp": 7, "tables.rat.nip": 5"#);
    for edit in [
        put("actors.rat.name", "Sewer rat"),
        put("targets.fair.goal.to", "9"),
        put("variants.hard.set.tables.rat.nip", "6"),
        Edit::Set { place: at("actors.rat.stats").child("luck"), node: Node::text("1") },
        Edit::Move { place: at("actors.pup"), to: 0 },
        Edit::Remove { place: at("moves.bite.damage") },
        Edit::Remove { place: at("variants.hard") },
    ] {
        assert_eq!(varied.edited(std::slice::from_ref(&edit)), varied.written.apply(&edit));
    }
}

#[test]
fn an_override_follows_what_is_moved_copied_or_deleted() {
    let varied = hard(r#""moves.bite.on_hit.2.amount": 9"#);
    let (heal, lose) = (at("moves.bite.on_hit.1"), at("moves.bite.on_hit.2"));
    let first = r#""moves.bite.on_hit.1.amount": 9"#;
    for (edits, effects, set) in [
        (vec![Edit::Move { place: lose.clone(), to: 0 }], "Lose(2), Heal(1)", first),
        (vec![Edit::Remove { place: heal }], "Lose(2)", first),
        (vec![Edit::Remove { place: lose.clone() }], "Heal(1)", ""),
        (
            fresh::duplicate(varied.project(), &lose).unwrap().0,
            "Heal(1), Lose(2), Lose(2)",
            r#""moves.bite.on_hit.2.amount": 9, "moves.bite.on_hit.3.amount": 9"#,
        ),
    ] {
        let bite = format!("damage: 3, on_hit: [{effects}]");
        assert_eq!(varied.edited(&edits).unwrap(), game(ACTORS, &bite, set));
    }
}

#[test]
fn a_copy_of_an_actor_inherits_as_its_original_does() {
    let varied = hard(r#""actors.pup.hp": 9"#);
    let (edits, _) = fresh::duplicate(varied.project(), &at("actors.pup")).unwrap();
    let actors = format!(r#"{ACTORS}, "pup_2": (like: "rat")"#);
    let set = r#""actors.pup.hp": 9, "actors.pup_2.hp": 9"#;
    assert_eq!(varied.edited(&edits).unwrap(), game(&actors, BITE, set));
}

#[test]
fn a_move_that_only_the_variant_draws_stays_out_of_the_base_s_draw() {
    let varied = hard(r#""tables.rat.nip": 5"#);
    let (edits, _) =
        fresh::duplicate(varied.project(), &Place::of(["tables", "rat", "nip"])).unwrap();
    let written = varied.edited(&edits).unwrap();
    let weights = |project: &Project| -> Vec<_> {
        project.values(Some("tables.rat.*")).unwrap().into_iter().map(|it| it.text).collect()
    };
    assert_eq!(weights(&written), ["1", "0"]);
    assert_eq!(weights(&written.with_variant("hard").unwrap()), ["1", "5", "5"]);
}

#[test]
fn deleting_all_that_an_entry_sets_takes_the_entry_along() {
    let varied = hard(r#""moves.bite.on_hit.*.amount": 9, "moves.bite.cooldown": 0"#);
    let edited = varied.edited(&[Edit::Remove { place: at("moves.bite") }]).unwrap();
    assert!(edited.model().variants["hard"].set.is_empty());
}
