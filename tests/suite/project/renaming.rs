//! Finding an id's uses, and renaming it.

use std::collections::HashMap;

use counterweight::battle;
use counterweight::project::{Id, Kind, Place, Problem, Project, Shape, Source};

/// The ids that end in `@` are those that a case is about. The same names without it are others.
fn spelt(template: &str, suffix: &str) -> String {
    format!("(format: 1, {})", template.replace('@', suffix))
}

fn rename(project: &Project, path: &str, id: &str) -> Result<Project, Problem> {
    project.apply_all(&project.rename(&project.resolve_entry(path)?, id)?)
}

#[test]
fn a_rename_follows_what_a_name_means_and_not_how_it_is_spelt() {
    for (path, template) in [
        (
            "moves.x",
            r#"constants: { "x": 1 }, tags: { "x": () },
            moves: { "x@": (needs: "streak(x@) + used(x@) + last_move(x@, x) + move.x@ + x") },
            tables: { "a": { "x@": 1 }, "b": { "x": (then: Use("x@")) } },
            variants: { "v": (set: { "moves.x@.damage": "x", "tables.a.x@": 2, "tables.b.x": 2 }) }"#,
        ),
        (
            "tables.b.x",
            r#"moves: { "x": () }, tables: { "a": { "x": 1 }, "b": { "x@": (then: Use("x")) } },
            variants: { "v": (set: { "tables.a.x": 2, "tables.b.x@": 2 }) }"#,
        ),
        (
            "actors.x",
            r#"tags: { "x": () }, actors: { "x@": (tags: ["x"]), "b": (like: "x@") },
            description: "{x@.hp} {{x.hp}} x", tables: { "x@": {} },
            moves: { "m": (needs: "x@.x and target == x@ and x@ != it and x == 1",
                then: [Add("x@.hp")]) }"#,
        ),
        ("actors.x", r#"actors: { "x@": (brain: Table("x")) }, tables: { "x": {} }"#),
        (
            "tags.x",
            r#"tags: { "x@": () }, actors: { "x": (tags: ["x@"]) },
            derived: { "d": "x.x@ + move.x@ + x@ + (it == x)" }"#,
        ),
        (
            "stats.x",
            r#"actors: { "x": (stats: { "x@": 1 }) }, moves: { "x": (cost: { "x@": 1 }) },
            variants: { "v": (set: { "actors.*.x@": "x@ + 1", "actors.*.stats.x@": 2,
                "moves.*.cost.x@": 3, "moves.x.cost.*": 4 }) }"#,
        ),
        (
            "moves.x",
            r#"moves: { "x@": () }, tables: { "x": { "x@": 1 } },
            variants: { "v": (set: { "tables.*.x@": 2, "*.x@.cooldown": 1 }) }"#,
        ),
        ("curves.x", r#"constants: { "x": "x@[x]" }, curves: { "x@": List([1]) }"#),
        (
            "stats.damage",
            r#"actors: { "a": (stats: { "damage@": 1 }, description: "{damage@}"),
                "b": (counters: ["damage@"], reference: { "damage": 2, "twice": "damage * 2" }) },
            moves: { "m": (damage: "damage@", description: "{damage} {a.damage@} {b.damage}",
                cost: { "damage@": 1 }, then: [Let("damage", "damage@"), Set("damage@", "damage"),
                    Add("target.damage@", "user.damage@")]) },
            variants: { "v": (set: { "actors.a.damage@": "damage@", "moves.m.damage": 1 }) }"#,
        ),
        (
            "stats.x",
            r#"encounters: { "e": (party: (pools: { "x@": 3 })) }, derived: { "d": "x@" }"#,
        ),
        (
            "constants.x",
            r#"constants: { "x@": 1 }, hit: { "first": "x@", "x": "x@", "last": "x" },
            moves: { "m": (damage: "x@", on_hit: [Heal("x"), Run("r")], then: [Heal("x@")]),
                "n": (before: [Let("x", "x@")], damage: "x", cooldown: "x@") },
            routines: { "r": [Heal("x")], "unused": [Heal("x@")] }"#,
        ),
        (
            "hit.x",
            r#"constants: { "x": 1 }, hit: { "x@": "x", "last": "x@" },
            tags: { "t": (hooks: [(on: AfterHit, when: "x@"), (on: Fall, when: "x")]) }"#,
        ),
        (
            "constants.amount",
            r#"constants: { "amount@": 1 },
            tags: { "t": (hooks: [(on: Fall, when: "amount"), (on: RoundEnd, when: "amount@")]) }"#,
        ),
        ("constants.foes", r#"constants: { "foes@": 1 }, derived: { "d": "sum(foes, foes@)" }"#),
    ] {
        let source = Source::from_bytes(path, spelt(template, "").as_bytes()).unwrap();
        let id = format!("{}2", path.rsplit('.').next().unwrap());
        let renamed = rename(source.project(), path, &id).unwrap();
        assert_eq!(String::from_utf8(source.render(&renamed)).unwrap(), spelt(template, "2"));
    }
}

#[test]
fn what_went_without_saying_is_said_once_the_id_differs() {
    for (path, before, after) in [
        (
            "tables.a",
            r#"actors: { "a": () }, tables: { "a": {} }"#,
            r#"actors: { "a": (brain: Table("new")) }, tables: { "new": {} }"#,
        ),
        (
            "stats.speed",
            r#"stats: { "speed": () }, turns: (order: Speed)"#,
            r#"stats: { "new": () }, turns: (order: Speed("new"))"#,
        ),
    ] {
        let [before, after] = [before, after].map(|text| Project::parse(&spelt(text, "")).unwrap());
        assert_eq!(rename(&before, path, "new").unwrap(), after);
        let (section, id) = path.split_once('.').unwrap();
        assert_eq!(rename(&after, &format!("{section}.new"), id).unwrap(), before);
    }
}

const CROWDED: &str = r#"(format: 1,
    constants: { "luck": 1, "half": 2, "either": 3 }, tags: { "fire": () }, hit: { "raw": "base * luck" },
    actors: { "rat": (stats: { "hp": 1, "grit": 2 }, description: "{grit}"), "fox": () },
    moves: {
        "bite": (needs: "move.fire", then: [Let("roll", 1), Heal("roll + luck"), Run("r")]),
        "claw": (damage: "half +", then: [Let("either", 1), Run("r")]),
    },
    routines: { "r": [Heal("either")] }, tables: { "den": { "bite": 1 } },
)"#;

#[test]
fn an_id_that_is_taken_reserved_or_would_be_captured_is_refused() {
    let project = Project::parse(CROWDED).unwrap();
    for (path, id, cause) in [
        ("moves.bite", "claw", "the move `claw` has that id"),
        ("constants.luck", "grit", "the stat `grit` has that id"),
        ("stats.grit", "fire", "the tag `fire` has that id"),
        ("constants.luck", "round", "already has a meaning"),
        ("actors.rat", "target", "already has a meaning"),
        ("hit.raw", "amount", "already has a meaning"),
        ("stats.hp", "life", "every actor has `hp`"),
        ("moves.bite", "a.b", "can't contain `.`"),
        ("moves.bite", "", "can't be empty"),
        ("constants.luck", "roll", "two things in moves.bite.then.2.amount"),
        ("constants.luck", "base", "two things in hit.raw"),
        ("moves.claw", "fire", "two things in moves.bite.needs"),
        ("stats.grit", "a}b", "two things in actors.rat.description"),
        ("tables.den", "fox", "would start to draw"),
        ("actors.rat", "den", "would start to draw"),
        ("constants.half", "third", "in moves.claw.damage; mend that formula"),
        ("constants.either", "both", "in routines.r.1.amount"),
        ("moves.bite.damage", "harm", "has no id"),
    ] {
        let refusal = rename(&project, path, id).unwrap_err().message;
        assert!(refusal.contains(cause), "{path} to {id}: {refusal}");
    }
}

#[test]
fn uses_are_listed_with_the_name_marked() {
    let project = Project::parse(CROWDED).unwrap();
    for (path, expected) in [
        ("constants.luck", &["hit.raw: 7", "moves.bite.then.2.amount: 7"][..]),
        ("constants.half", &["moves.claw.damage: 0"]),
        ("actors.rat.grit", &["actors.rat.description: 1"]),
        ("moves.bite", &["tables.den.bite: 0"]),
        ("moves.claw", &[]),
    ] {
        let uses = project.uses(&project.resolve_entry(path).unwrap());
        let found: Vec<_> = uses.iter().map(|u| format!("{}: {}", u.place, u.span.start)).collect();
        assert_eq!(found, expected, "{path}");
    }
}

/// A few ids of each kind, spread over the project.
fn some_ids(project: &Project) -> Vec<(Kind, Id)> {
    let mut by_kind = HashMap::<Kind, Vec<Id>>::new();
    project.walk(&mut |place, _, _| match project.named_at(place) {
        Some((_, id)) if ["hp", "max_hp", "level", "merge"].contains(&&*id) => {}
        Some((kind, id)) if !by_kind.entry(kind).or_default().contains(&id) => {
            by_kind.entry(kind).or_default().push(id)
        }
        _ => {}
    });
    let mut sampled = Vec::new();
    for (kind, ids) in by_kind {
        sampled.extend(ids.iter().step_by(ids.len().div_ceil(4)).map(|id| (kind, id.clone())));
    }
    sampled.sort_by_key(|(kind, id)| (kind.noun(), id.clone()));
    sampled
}

fn rename_id(project: &Project, kind: Kind, old: &str, new: &str) -> Project {
    let mut found: Option<Place> = None;
    project.walk(&mut |place, shape, node| match shape {
        _ if found.is_some() => {}
        Shape::Map(of, _) if of == kind && node.field(old).is_some() => {
            found = Some(place.child(old)).filter(|entry| project.named_at(entry).is_some())
        }
        Shape::Name(of) if of == kind && node.as_text() == Some(old) => found = Some(place.clone()),
        _ => {}
    });
    // A table is gone once its actor has taken it along.
    let Some(place) = found else { return project.clone() };
    let edits = project.rename(&place, new).unwrap_or_else(|problem| panic!("{problem}"));
    project.apply_all(&edits).unwrap()
}

#[test]
fn a_renamed_sample_has_no_problems_and_renaming_back_restores_its_bytes() {
    for sample in crate::support::bundled() {
        let source = Source::from_bytes(sample.id, sample.text.as_bytes()).unwrap();
        let ids = some_ids(source.project());
        let new = |kind: &Kind, id| format!("1st {} {id}", kind.noun());
        let renamed = ids.iter().fold(source.project().clone(), |project, (kind, id)| {
            rename_id(&project, *kind, id, &new(kind, id))
        });
        assert_ne!(renamed, *source.project());
        assert_eq!(battle::check(&renamed), [], "{}", sample.id);

        let reopened = Source::from_bytes(sample.id, &source.render(&renamed)).unwrap();
        let back = ids.iter().rev().fold(reopened.project().clone(), |project, (kind, id)| {
            rename_id(&project, *kind, &new(kind, id), id)
        });
        let text = String::from_utf8(source.render(&back)).unwrap();
        let differing = text.lines().zip(sample.text.lines()).find(|(new, old)| new != old);
        assert!(text == sample.text, "{}: {differing:?}", sample.id);
    }
}
