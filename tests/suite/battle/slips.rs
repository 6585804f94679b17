//! Rules that play, but hardly as they were meant, are pointed out.

use counterweight::analysis::{self, Progress, Run};
use counterweight::battle;
use counterweight::project::Project;

use crate::support::{case, case_text, parse};

#[track_caller]
fn assert_warns(project: &Project, expected: &[(&str, &str)]) {
    let mut found = battle::check(project);
    found.sort_by_key(|problem| problem.place.to_string());
    let places = Vec::from_iter(found.iter().map(|problem| problem.place.to_string()));
    assert_eq!(places, Vec::from_iter(expected.iter().map(|it| it.0)));
    for (problem, (_, advice)) in found.iter().zip(expected) {
        assert!(problem.message.contains(advice), "{problem}");
    }
}

#[test]
fn each_slip_of_a_newcomer_has_a_warning_that_says_what_was_meant() {
    assert_warns(
        &case("battles/mistakes"),
        &[
            ("hit.damage", "`move.fire`"),
            ("moves.mend.then.1", "heals a foe"),
            ("moves.pray.damage", "leave `damage` out"),
            ("statuses.poison.hooks.1.on", "`RoundEnd`"),
            ("turns.order.by", "`choose: RoundStart`"),
        ],
    );
}

#[test]
fn the_same_game_with_the_advice_taken_has_no_warning() {
    let mended = [
        ("move.quick\")", "move.quick\"), choose: RoundStart"),
        ("if(fire", "if(move.fire"),
        ("on: BattleStart", "on: RoundEnd"),
        ("\"mend\": (", "\"mend\": (target: User, "),
        ("damage: 0, ", ""),
    ];
    let text = mended.iter().fold(case_text("battles/mistakes"), |text, (a, b)| text.replace(a, b));
    assert_warns(&parse(&text), &[]);
}

#[test]
fn a_heal_among_foes_and_a_value_that_nothing_reads_are_pointed_out() {
    let game = |mend: &str| {
        super::den(&format!(
            r#"actors: {{ "fox": (stats: {{ "hp": 9 }}, brain: Use("mend")), "rat": (like: "fox") }},
            moves: {{ "mend": (heals: true, {mend}) }}"#
        ))
    };
    assert_warns(
        &game(r#"damage: 3, target: Lowest(), values: { "accuracy": "90%" }"#),
        &[("moves.mend.target", "`Allies`"), ("moves.mend.values.accuracy", "Add accuracy")],
    );
    assert_warns(&game(r#"damage: "move.might", target: User, values: { "might": 3 }"#), &[]);
}

#[test]
fn an_intent_that_no_one_has_points_to_choosing_ahead() {
    let game = |turns: &str| {
        super::den(&format!(
            r#"turns: ({turns}), moves: {{ "bite": (damage: 1) }}, actors: {{
                "fox": (stats: {{ "hp": 9 }}, brain: If("planned(rat.bite)", Wait, Use("bite"))),
                "rat": (stats: {{ "hp": 9 }}, brain: Use("bite")),
            }}"#
        ))
    };
    assert_warns(&game(""), &[("actors.fox.brain.when", "`EnemiesAtRoundStart`")]);
    assert_warns(&game("choose: EnemiesAtRoundStart"), &[]);
}

#[test]
fn an_interval_that_changes_points_to_the_gauge() {
    assert_warns(&case("rules/gauge-first-try"), &[("turns.order.interval", "`rate`")]);
}

#[test]
fn a_tie_in_speed_is_a_finding_until_ties_are_random() {
    let kinds = |project: &Project| {
        let audit = analysis::audit(project, &[], &Run::new(0, 200), &Progress::default()).unwrap();
        Vec::from_iter(audit.findings.iter().map(|finding| finding.kind.id()))
    };
    assert_eq!(kinds(&case("battles/mirror")), ["speed_tie"]);
    let fair = parse(&case_text("battles/mirror").replace("Speed()", "Speed(ties: Random)"));
    assert_eq!(kinds(&fair), [""; 0]);
    let solved = analysis::solve(&crate::support::rules(&fair, "x"), &Progress::default()).unwrap();
    assert!((solved.rate(battle::Outcome::Win) - 0.5).abs() < 1e-12);
}
