//! Checking only what a change touches, held to checking everything.

use std::collections::BTreeSet;

use counterweight::analysis::{TableRequest, hits_to_kill};
use counterweight::battle::{Checked, Rules, check};
use counterweight::project::{Edit, Node, Place, Problem, Project};

use super::VALID;

fn listed(problems: &[Problem]) -> BTreeSet<String> {
    problems.iter().map(|it| format!("{}: {}", it.place, it.message)).collect()
}

fn errors(mut problems: Vec<Problem>) -> BTreeSet<String> {
    problems.retain(Problem::is_error);
    listed(&problems)
}

/// A few values of each project, and for each a number that may well be wrong there.
fn changes() -> impl Iterator<Item = (&'static Project, String, &'static str)> {
    VALID.iter().take(100).flat_map(|(seed, project)| {
        let mut values = project.values(None).unwrap();
        values.retain(|it| !it.path.starts_with("variants") && project.get(&it.place).is_some());
        let picks = (0..4).map(|pick| (*seed as usize * 31 + pick * 997) % values.len());
        let mut paths = Vec::from_iter(picks.map(|pick| values[pick].path.clone()));
        paths.push("constants.power".into());
        let numbers = ["-1", "0", "0.5", "2000000"].into_iter().cycle().skip(*seed as usize % 4);
        let changes = paths.into_iter().zip(numbers);
        // The file's shape refuses some, such as a window of half a roll.
        changes
            .filter(|(path, number)| project.with_value(path, number).is_ok())
            .map(move |(path, number)| (project, path, number))
    })
}

#[test]
fn an_edit_has_the_problems_that_a_whole_check_finds() {
    let mut broken = 0;
    for (project, path, number) in changes() {
        let edited = project.with_value(&path, number).unwrap();
        let again = Checked::of(project).again(&edited).problems;
        assert_eq!(listed(&again), listed(&check(&edited)), "{path} = {number}");
        broken += u32::from(again.iter().any(Problem::is_error));
    }
    assert!(broken > 40, "only {broken} edits were wrong");
}

#[test]
fn a_variant_has_the_errors_that_its_values_have_in_the_project_itself() {
    let mut broken = 0;
    for (project, path, number) in changes() {
        let clear = Edit::Remove { place: Place::of(["variants", "hard", "set"]) };
        let plain = project.apply(&clear).unwrap();
        let place = Place::of(["variants", "hard", "set", &path]);
        let varied = plain.apply(&Edit::Set { place, node: Node::text(number) }).unwrap();
        let edited = plain.with_value(&path, number).unwrap();
        let found =
            errors(check(&varied)).into_iter().map(|it| it.replace("in variant `hard`: ", ""));
        let whole = errors(check(&edited));
        assert_eq!(BTreeSet::from_iter(found), whole, "{path} = {number}");
        broken += u32::from(!whole.is_empty());
        for id in edited.model().encounters.keys() {
            let own = Rules::compile(&edited, id).err().map(|it| listed(&it.0)).unwrap_or_default();
            assert!(own.is_subset(&whole), "{path} = {number} in {id}: {own:?}");
        }
    }
    assert!(broken > 40, "only {broken} variants were wrong");
}

#[test]
fn an_error_is_found_at_the_end_of_a_chain_of_names() {
    let project = Project::parse(
        r#"(
        format: 1,
        constants: { "gap": 1, "span": "gap + 1", "edge": 0 },
        actors: {
            "beast": (template: true, stats: { "hp": "60 / (size - level)", "size": 9 }),
            "fox": (like: "beast", brain: Use("bite"), measure: Hits("bite")),
            "rat": (like: "beast", brain: Wait),
        },
        moves: { "bite": (damage: "6 / (span - edge)") },
        encounters: {
            "den": (party: ["fox"], enemies: ["rat"], level: 7),
            "cliff": (party: ["fox"], enemies: ["rat"], constants: { "edge": 5 }),
        },
        progression: (enemies: { "rat": () }, arenas: 3),
    )"#,
    )
    .unwrap();
    assert!(hits_to_kill(&project, &TableRequest::default()).is_ok());
    for (path, number, place) in [
        ("constants.gap", "4", "moves.bite.damage"),
        ("actors.beast.size", "7", "actors.beast.hp"),
        ("actors.beast.size", "3", "actors.beast.hp"),
    ] {
        let again = Checked::of(&project).again(&project.with_value(path, number).unwrap());
        let expected = BTreeSet::from([format!("{place}: division by zero")]);
        assert_eq!(errors(again.problems), expected, "{path} = {number}");
    }
}

#[test]
fn a_variant_that_touches_little_has_the_errors_that_lie_outside_it() {
    let extras = String::from_iter((0..40).map(|n| format!(r#""extra_{n}": (damage: {n}),"#)));
    let with = |path: &str, value: &str| {
        let text = format!(
            r#"(
            format: 1,
            constants: {{ "gap": 1, "span": "gap + 1", "edge": 2 }},
            actors: {{
                "beast": (template: true, stats: {{ "hp": "60 / (size - level)", "size": 9 }}),
                "fox": (like: "beast"),
                "rat": (stats: {{ "hp": 5 }}, brain: Wait),
                "owl": (stats: {{ "hp": 5, "sight": 3 }}, brain: Wait),
            }},
            moves: {{ {extras} "bite": (damage: "6 / span") }},
            tables: {{ "fox": {{ "bite": 1 }} }},
            encounters: {{
                "den": (party: ["fox"], enemies: ["rat"], level: 7),
                "barn": (party: (members: ["owl"], pools: {{ "gold": 3 }}), enemies: ["owl"]),
            }},
            variants: {{ "hard": (set: {{ "{path}": "{value}" }}) }},
        )"#
        );
        Vec::from_iter(errors(check(&Project::parse(&text).unwrap())))
    };
    assert_eq!(with("actors.rat.sight", "edge"), [""; 0]);
    for (path, value, place, cause) in [
        ("constants.gap", "-1", "moves.bite.damage", "division by zero"),
        ("actors.fox.size", "7", "actors.beast.hp", "division by zero"),
        ("moves.bite.damage", "1 / (span - edge)", "moves.bite.damage", "division by zero"),
        ("moves.bite.damage", "sihgt", "moves.bite.damage", "did you mean `sight`?"),
        ("actors.rat.gold", "1", "actors.rat.gold", "`gold`"),
    ] {
        let found = with(path, value);
        let is_it = |it: &String| it.starts_with(place) && it.contains(cause);
        assert!(found.iter().any(is_it), "{path} = {value}: {found:?}");
    }
}
