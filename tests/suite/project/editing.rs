use std::sync::Arc;

use counterweight::project::{Edit, Node, Project, diff};

use super::{at, cave, insert, remove, rename, set, shift};

fn changes(edit: &Edit) -> Vec<String> {
    let old = cave();
    diff(&old, &old.apply(edit).unwrap()).iter().map(ToString::to_string).collect()
}

#[test]
fn an_edit_shows_as_its_smallest_changes() {
    for (edit, expected) in [
        (set("moves.bite.damage", "2 *"), &[r#"moves.bite.damage: 3 -> "2 *""#][..]),
        (set("moves.bite.cost.mp", "2"), &["moves.bite.cost.mp: (not set) -> 2"]),
        (set("curves.hp.shape.values.#1", "21"), &["curves.hp.2: 20 -> 21"]),
        (remove("tables.bat.swoop"), &["tables.bat.swoop: (weight: 1, needs: true) -> (not set)"]),
        (
            remove("moves.bite.on_hit.#0"),
            &[r#"moves.bite.on_hit: [Give("stun", 2), Clear] -> [Clear]"#],
        ),
        (shift("moves.bite", 9), &["moves: reordered"]),
        (set("moves.bite.damage", "3"), &[]),
        (set("moves.bite.cooldown", "0"), &[]),
        (set("turns.limit", "100"), &[]),
        (remove("moves.bite.needs"), &[]),
    ] {
        assert_eq!(changes(&edit), expected);
    }
}

#[test]
fn edits_that_would_spoil_the_file_are_refused() {
    let one = || Node::text("1");
    for (edit, expected) in [
        (set("moves.bite.damag", "1"), "unknown field `damag`; did you mean `damage`?"),
        (set("moves.bite.on_hit", "1"), "expected a list"),
        (set("stats.armor.decimals", "1.5"), "expected a whole number"),
        (set("curves.hp.shape.values.#5", "1"), "the list has no such item"),
        (set("format", "2"), "can't be set"),
        (remove("format"), "can't be set"),
        (remove("moves.kick"), "there is nothing here"),
        (rename("moves.bite", "swoop"), "the move `swoop` is already here"),
        (rename("moves.bite", ""), "an id can't be empty"),
        (insert("actors.bat.stats", 0, Some("speed"), one()), "the stat `speed` is already here"),
        (insert("derived", 0, Some("a#2"), one()), "an id can't contain `#`"),
        (insert("derived", 0, Some("a\n"), one()), "an id can't contain `\\n`"),
        (insert("derived", 0, None, one()), "a new entry needs an id"),
        (insert("curves.boss.shape.values", 0, Some("02"), one()), "a level is a whole number"),
    ] {
        let message = cave().apply(&edit).unwrap_err().message;
        assert!(message.contains(expected), "{edit:?}: {message}");
    }
}

#[test]
fn an_edit_shares_what_it_leaves_alone() {
    let old = cave();
    let new = old.apply(&set("moves.bite.damage", "4")).unwrap();
    let swoop = |project: &Project| match project.get(&at("moves.swoop")) {
        Some(Node::Record(fields)) => fields.clone(),
        other => panic!("{other:?}"),
    };
    assert!(Arc::ptr_eq(&swoop(&old), &swoop(&new)));
    assert_eq!(old.text_at(&at("moves.bite.damage")), Some("3"));
    assert_eq!(new.text_at(&at("moves.bite.damage")), Some("4"));
    assert_eq!(new.text_at(&at("moves.bite.hits")), Some("1"));
}

#[test]
fn reverting_each_change_in_any_order_leads_back() {
    let parse = |text: &str| Project::parse(&format!("(format: 1, {text})")).unwrap();
    let old = parse(
        r#"moves: { "a": (cooldown: 0), "b": (then: [Clear]), "c": (), "d": () }, actors: { "x": () },
        derived: { "gone": 1 }"#,
    );
    let new = parse(
        r#"moves: { "d": (), "a": (damage: 2), "e": (), "b": (then: [Clear, Clear]) },
        actors: { "x": (stats: { "hp": 1 }) }"#,
    );
    let changes = diff(&old, &new).len();
    for first in 0..changes {
        let mut project = new.clone();
        for left in (1..=changes).rev() {
            let found = diff(&old, &project);
            assert_eq!(found.len(), left);
            project = project.apply_all(&found[first % left].revert(&old, &project)).unwrap();
        }
        assert_eq!(project, old);
    }
}

#[test]
fn the_model_after_edits_is_the_model_of_the_saved_file() {
    let project = crate::support::sample("stratos");
    let jump = at("moves.jump");
    let reordered = project.apply_all(&[Edit::Move { place: jump, to: 0 }]);
    let edited = crate::support::with(
        &reordered.unwrap(),
        &[("moves.slash.damage", "9"), ("tables.bee.needle", "4")],
    );
    let read_afresh = Project::parse(&edited.to_ron()).unwrap();
    let told = |project: &Project| {
        let (moves, tables) = (&project.model().moves, &project.model().tables);
        let damages: Vec<_> =
            moves.values().map(|it| format!("{:?} {:?}", it.place, it.damage)).collect();
        (damages, format!("{:?}", tables["bee"]["needle"].weight))
    };
    assert_eq!(told(&edited), told(&read_afresh));
    assert_ne!(told(&edited), told(&project));
}
