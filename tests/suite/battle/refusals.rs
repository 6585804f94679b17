//! Rules that can't be right are refused when compiling, and those that go wrong stop the run.

use counterweight::analysis::{Progress, Run, simulate};
use counterweight::battle;
use counterweight::project::Project;
use counterweight::replay::Replay;

use super::den_text;
use crate::support::{parse, rules};

fn text(fox: &str, act: &str, sections: &str) -> String {
    den_text(&format!(
        r#"{sections}
        actors: {{
            "fox": (stats: {{ "hp": 20, "power": 4 }}, brain: Use("act"), {fox}),
            "rat": (like: "fox", stats: {{ "hp": 1000000 }}),
        }},
        moves: {{ "act": ({act}) }}"#
    ))
}

#[test]
fn a_rule_that_cannot_be_right_is_refused_once_at_its_place() {
    let curve = r#"curves: { "growth": List([1, 2]) },"#;
    for (fox, act, sections, expected) in [
        (
            "",
            r#"damage: "pwoer""#,
            "",
            "moves.act.damage: unknown name `pwoer`; did you mean `power`?",
        ),
        (
            "",
            r#"damage: "rta.hp""#,
            "",
            "moves.act.damage: unknown actor `rta`; did you mean `rat`?",
        ),
        (
            "",
            r#"then: [Give("stun")]"#,
            r#"statuses: { "stung": () },"#,
            "moves.act.then.1.status: unknown status `stun`; did you mean `stung`?",
        ),
        (
            "",
            r#"then: [Set("limit", 1)]"#,
            r#"constants: { "limit": 1 },"#,
            "moves.act.then.1.stat: `limit` is constants.limit, and not a stat",
        ),
        (r#"tags: ["fly"]"#, "", "", "actors.fox.tags.1.tag: unknown tag `fly`"),
        ("", r#"damage: "target + 1""#, "", "moves.act.damage: `target` is an actor, not a number"),
        ("", r#"damage: "growth""#, curve, "moves.act.damage: `growth` is a curve, not a number"),
        ("", r#"damage: "count(power)""#, "", "moves.act.damage: unknown group `power`"),
        ("", r#"damage: "it.hp""#, "", "moves.act.damage: there is no `it` here"),
        ("", r#"needs: "target.hp < 5""#, "", "moves.act.needs: there is no `target` here"),
        (
            r#"hooks: [(on: RoundEnd, then: [Lose("lost")])]"#,
            "",
            "",
            "actors.fox.hooks.1.then.1.amount: `lost` has no value here",
        ),
        ("", r#"damage: "lost""#, "", "moves.act.damage: `lost` has no value here"),
        (
            "",
            r#"damage: "growth[3]""#,
            curve,
            "moves.act.damage: curve `growth` has the levels 1 to 2, and is read at 3",
        ),
        ("", r#"damage: "power / (2 - 2)""#, "", "moves.act.damage: division by zero"),
        ("", r#"damage: "chance(35)""#, "", "moves.act.damage: a chance must be from 0% to 100%"),
        (
            "",
            r#"needs: "chance(35%)""#,
            "",
            "moves.act.needs: what makes a move available can't roll dice",
        ),
        ("", "cooldown: -1", "", "moves.act.cooldown: this can't be negative"),
        ("", "then: [SetAmount(1)]", "", "moves.act.then.1: `SetAmount` works only in a hook"),
        ("", "", r#"tables: { "t": { "act": "d6" } },"#, "tables.t.act: a weight can't roll dice"),
        (
            "",
            "",
            r#"tags: { "t": (add: { "power": "d6" }) },"#,
            "tags.t.add.power: a modifier can't roll dice",
        ),
        (
            "",
            r#"damage: "a""#,
            r#"constants: { "a": "b", "b": "a + 1" },"#,
            "constants.a: this depends on itself, in a cycle: constants.a → constants.b → constants.a",
        ),
        ("", "", r#"derived: { "a": "a + 1" },"#, "derived.a: this depends on itself"),
        ("", "", r#"routines: { "a": [Run("a")] },"#, "routines.a: this depends on itself"),
        ("", "", r#"brains: { "a": First([Brain("a")]) },"#, "brains.a: this depends on itself"),
        (
            "",
            "",
            r#"tags: { "t": (add: { "power": "power / 2" }) },"#,
            "tags.t.add.power: this modifier of `power` depends on `power` itself",
        ),
        (
            "",
            "",
            r#"constants: { "power": 1 },"#,
            "constants.power: formulas couldn't tell this `power` from actors.fox.power",
        ),
        ("", "", r#"constants: { "round": 1 },"#, "constants.round: `round` already has a meaning"),
        (
            r#"description: "Has {hpp} HP""#,
            "",
            "",
            "actors.fox.description: unknown name `hpp`; did you mean `hp`?",
        ),
        (
            "",
            "",
            r#"variants: { "hard": (set: { "moves.act.hits": -1 }) },"#,
            "moves.act.hits: in variant `hard`: this can't be negative",
        ),
        (
            "",
            "",
            r#"targets: { "t": WinRate("dne") },"#,
            "targets.t.goal.encounter: unknown encounter `dne`; did you mean `den`?",
        ),
    ] {
        let act = if sections.contains("variants") { "damage: 1" } else { act };
        let problems = battle::check(&Project::parse(&text(fox, act, sections)).unwrap());
        let found: Vec<String> = problems.iter().map(ToString::to_string).collect();
        assert!(
            found.len() == 1 && found[0].starts_with(expected),
            "expected {expected}, found {found:?}"
        );
    }
}

#[test]
fn a_cycle_of_templates_or_of_starting_values_is_refused() {
    for (actors, expected) in [
        (r#""fox": (like: "rat"), "rat": (like: "fox")"#, "this depends on itself"),
        (
            r#""fox": (stats: { "hp": "a", "a": "hp" }), "rat": (stats: { "hp": 1 })"#,
            "actors.fox.hp → actors.fox.a → actors.fox.hp",
        ),
        (r#""fox": (), "rat": (stats: { "hp": 1 })"#, "an actor needs `hp`"),
    ] {
        let problems =
            battle::check(&Project::parse(&den_text(&format!("actors: {{ {actors} }}"))).unwrap());
        assert!(problems.iter().any(|problem| problem.message.contains(expected)), "{problems:?}");
    }
}

#[test]
fn a_rule_that_goes_wrong_stops_the_run_and_can_be_replayed_up_to_there() {
    let curve = r#"curves: { "growth": List([1, 2]) },"#;
    for (fox, act, sections, expected) in [
        ("", r#"damage: "6 / (3 - round)""#, "", "moves.act.damage: division by zero"),
        (
            "",
            r#"damage: "growth[round]""#,
            curve,
            "moves.act.damage: curve `growth` has the levels 1 to 2, and is read at 3",
        ),
        ("", r#"then: [Set("power", "power * power")]"#, "", "moves.act.then.1.value: overflow"),
        (
            "hooks: [(on: AfterHit, then: [Damage(0)])]",
            "damage: 1",
            "",
            "actors.fox.hooks.1.then.1: hooks or moves set each other off without end",
        ),
        (
            "",
            r#"then: [Use("act")]"#,
            "",
            "moves.act: hooks or moves set each other off without end",
        ),
        ("", r#"then: [Summon("fox", 30)]"#, "", "moves.act.then.1: actors enter without end"),
        ("", "then: [GrantActions(1, User)]", "", "turns: actions are granted without end"),
        (
            "",
            "then: [GrantActions(1, User)]",
            "turns: (order: Clock),",
            "turns: actions are granted without end",
        ),
        (
            "",
            r#"then: [Repeat(99999, [Repeat(99999, [])])]"#,
            "",
            "moves.act.then.1.then.1: one step can take 1000000 operations at most",
        ),
    ] {
        let project = parse(&text(fox, act, sections));
        let stopped = simulate(&rules(&project, "den"), &Run::new(3, 1), &Progress::default())
            .unwrap_err()
            .to_string();
        assert!(
            stopped.starts_with(expected)
                && stopped.contains("(actor `")
                && stopped.ends_with("seed 3)"),
            "expected {expected}, found {stopped}"
        );
        let replay = Replay::record(&project, "den", None, 3).unwrap();
        assert!(
            replay.fault().is_some() && replay.outcome().is_none() && replay.frames().len() > 2,
            "{expected}"
        );
    }
}

#[test]
fn a_brain_reads_target_only_where_one_has_been_found() {
    let problems = |brain: &str| {
        let text = den_text(&format!(
            r#"actors: {{ "fox": (stats: {{ "hp": 9 }}, brain: {brain}), "rat": (stats: {{ "hp": 9 }}) }},
               brains: {{ "finish": If("target.hp < 5", Wait) }}"#
        ));
        battle::check(&Project::parse(&text).unwrap())
            .iter()
            .map(|p| p.place.to_string())
            .collect::<Vec<_>>()
    };
    assert_eq!(problems(r#"Brain("finish")"#), ["brains.finish.when"]);
    assert_eq!(problems(r#"With(First(Foes), Brain("finish"))"#), [""; 0]);
}

#[test]
fn routines_that_double_without_end_are_refused_at_their_limit() {
    let doubling = |at| format!(r#""r{at}": [Run("r{0}"), Run("r{0}")],"#, at + 1);
    let routines: String = (0..28).map(doubling).collect();
    let text =
        text("", r#"then: [Run("r0")]"#, &format!(r#"routines: {{ {routines} "r28": [] }},"#));
    let refusal = battle::Rules::compile(&Project::parse(&text).unwrap(), "den").err().unwrap();
    assert!(refusal.to_string().contains("expand to more than 1000000 parts"), "{refusal}");
}
