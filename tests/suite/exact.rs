//! Solving over every branch.

use counterweight::analysis::{Progress, Solution, solve};
use counterweight::battle::Outcome;
use counterweight::project::Project;

use crate::support::{parse, rules, sample};

fn solved(project: &Project, encounter: &str) -> Solution {
    solve(&rules(project, encounter), &Progress::default()).unwrap_or_else(|it| panic!("{it}"))
}

#[test]
fn overflow_gives_its_sheets_figures() {
    let project = sample("overflow");
    // The sheet's decimals are rounded, so each is held to half of its last digit.
    for (encounter, win_rate, rate_within, rounds, rounds_within) in [
        ("attack_only", 0.0, 0.0, 4.0, 0.0),
        ("heal_the_boss", 1.0, 0.0, 3.0, 0.0),
        ("immutable", 0.0, 0.0, 4.0, 0.0),
        ("trial_and_error", 122_107.0 / 3_359_232.0, 1e-12, 5.9358, 5e-5),
        ("skirmish", 0.536_286, 5e-7, 6.3837, 5e-5),
    ] {
        let solution = solved(&project, encounter);
        assert!(
            (solution.rate(Outcome::Win) - win_rate).abs() <= rate_within,
            "{encounter}: {solution:?}"
        );
        assert!(
            (solution.mean_length - rounds).abs() <= rounds_within,
            "{encounter}: {solution:?}"
        );
    }
}

fn duel(turns: &str, damage: &str) -> Project {
    parse(&format!(
        r#"(
            format: 1,
            turns: ({turns}),
            actors: {{ "fox": (stats: {{ "hp": 1 }}, brain: Use("lunge")), "rat": (like: "fox") }},
            moves: {{ "lunge": (damage: "{damage}") }},
            encounters: {{ "den": (party: ["fox"], enemies: ["rat"]) }},
        )"#
    ))
}

#[test]
fn endless_battles_draws_and_clocks_have_their_closed_forms() {
    for (turns, win, draw, length) in [
        ("limit: 1000000", 2.0 / 3.0, 0.0, 4.0 / 3.0),
        ("limit: 2", 5.0 / 8.0, 1.0 / 16.0, 5.0 / 4.0),
        ("order: Clock(interval: 0.5)", 2.0 / 3.0, 0.0, 2.0 / 3.0),
    ] {
        let solution = solved(&duel(turns, "chance(50%)"), "den");
        let found =
            [solution.rate(Outcome::Win), solution.rate(Outcome::Draw), solution.mean_length];
        let is_close = found.iter().zip([win, draw, length]).all(|(a, b)| (a - b).abs() < 1e-12);
        assert!(is_close, "{turns}: {found:?}");
    }
}

#[test]
fn too_many_paths_and_faults_are_told() {
    for (damage, words) in [
        ("d100 + d100 + d100", ["too many paths", "Sample it"]),
        ("1 / between(0, 9)", ["moves.lunge.damage", "division by zero"]),
    ] {
        let stopped = solve(&rules(&duel("", damage), "den"), &Progress::default()).unwrap_err();
        assert!(words.iter().all(|it| stopped.to_string().contains(it)), "{stopped}");
    }
}
