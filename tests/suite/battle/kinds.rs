//! Values on moves, kinds and charts, against figures worked out by hand.

use counterweight::battle;
use counterweight::project::Project;

use super::den_text;
use super::script::assert_plays;

const ELEMENTS: &str = r#"
    turns: (limit: 3),
    kinds: { "element": ["fire", "ice"] },
    charts: { "matchup": (rows: "element", columns: "element", cells: { "fire": { "ice": 2, "fire": 0.5 } }) },
    stats: { "nature": (holds: "element"), "rate": (for_each: "element", default: 1, decimals: 2) },
    move_values: { "element": (holds: "element"), "boost": (default: 0.5) },
    moves: {
        "ember": (values: { "element": "fire" }, damage: 10),
        "frost": (values: { "element": "ice", "boost": 3 }, damage: 10),
        "kick": (damage: 10),
    },"#;

fn game(damage: &str, rat: &str) -> String {
    format!(
        r#"{ELEMENTS} hit: {{ "damage": "{damage}" }},
        actors: {{
            "fox": (stats: {{ "hp": 9 }}, brain: Sequence([Use("ember"), Use("frost"), Use("kick")])),
            "rat": (stats: {{ "hp": 99, {rat} }}, brain: Wait),
        }}"#
    )
}

#[test]
fn a_move_without_a_value_has_the_default() {
    assert_plays(&game("base * move.boost", ""), &[], "1: rat -5, 2: rat -30, 3: rat -5");
}

#[test]
fn a_chart_gives_its_cell_and_else_its_default() {
    let rule = "base * matchup[move.element, target.nature]";
    assert_plays(&game(rule, r#""nature": "ice""#), &[], "1: rat -20, 2: rat -10, 3: rat -10");
    assert_plays(&game(rule, r#""nature": "fire""#), &[], "1: rat -5, 2: rat -10, 3: rat -10");
    assert_plays(&game(rule, ""), &[], "1: rat -10, 2: rat -10, 3: rat -10");
}

#[test]
fn a_stat_for_each_element_has_its_default_for_a_move_with_none() {
    let rat = r#""rate[fire]": 1.75, "rate[ice]": 0"#;
    let project = game("base * target.rate[move.element]", rat);
    assert_plays(&project, &[], "1: rat -17, 2: rat -0, 3: rat -10");
}

#[test]
fn a_status_modifies_the_stat_of_one_element() {
    let project = game("base * target.rate[move.element]", "").replace(
        "brain: Wait",
        r#"brain: Wait, hooks: [(on: BattleStart, then: [Give(status: "wet", to: User)])]"#,
    );
    let wet = r#"statuses: { "wet": (multiply: { "rate[fire]": 0.5, "rate[ice]": 2 }) }"#;
    assert_plays(&format!("{project}, {wet}"), &[], "1: rat -5, 2: rat -20, 3: rat -10");
}

#[test]
fn a_misspelt_element_is_an_error_that_names_the_right_one() {
    for (damage, rat) in [("base * target.rate[fier]", ""), ("base", r#""rate[fier]": 2"#)] {
        let project = Project::parse(&den_text(&game(damage, rat))).unwrap();
        let problems = battle::check(&project);
        let is_named =
            |it: &&counterweight::project::Problem| it.to_string().contains("did you mean");
        assert!(problems.iter().filter(is_named).any(|it| it.is_error()), "{problems:?}");
    }
}
