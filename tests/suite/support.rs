//! What the tests of the engine share.

use counterweight::analysis::{self, Progress, Run, Summary};
use counterweight::battle::{self, Rules};
use counterweight::project::Project;
use counterweight::samples;

pub fn sample(id: &str) -> Project {
    parse(samples::find(id).expect("a bundled sample").text)
}

/// The samples and the starters.
pub fn bundled() -> impl Iterator<Item = &'static samples::Sample> {
    samples::ALL.iter().chain(samples::STARTERS)
}

/// A project of `tests/cases`, by its path there without `.ron`.
pub fn case(name: &str) -> Project {
    parse(&case_text(name))
}

pub fn case_text(name: &str) -> String {
    let path = format!("{}/tests/cases/{name}.ron", env!("CARGO_MANIFEST_DIR"));
    std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path}: {error}"))
}

/// Reads a project that has to be free of errors.
pub fn parse(text: &str) -> Project {
    let project = Project::parse(text).unwrap_or_else(|error| panic!("{error}"));
    let errors: Vec<_> = battle::check(&project).into_iter().filter(|p| p.is_error()).collect();
    assert!(errors.is_empty(), "{}", battle::Problems(errors));
    project
}

pub fn with(project: &Project, changes: &[(&str, &str)]) -> Project {
    changes
        .iter()
        .fold(project.clone(), |so_far, (path, value)| so_far.with_value(path, value).unwrap())
}

pub fn rules(project: &Project, encounter: &str) -> Rules {
    Rules::compile(project, encounter).unwrap_or_else(|problems| panic!("{problems}"))
}

pub fn simulate(project: &Project, encounter: &str, battles: u64) -> Summary {
    analysis::simulate(&rules(project, encounter), &Run::new(0, battles), &Progress::default())
        .unwrap_or_else(|stopped| panic!("{stopped}"))
}

/// An actor's exact odds, as `bite 3/4, (none) 1/4`, with the state as `round=3 rat.hp=0`.
pub fn odds(project: &Project, encounter: &str, actor: &str, state: &str) -> String {
    let state: Vec<_> = (state.split_whitespace())
        .map(|pair| pair.split_once('=').expect("key=value"))
        .map(|(key, value)| (key.to_owned(), value.parse().expect("a number")))
        .collect();
    let odds = analysis::odds(project, encounter, actor, &state, &Progress::default())
        .unwrap_or_else(|stopped| panic!("{stopped}"));
    let none = (!odds.none.is_zero()).then(|| ("(none)".into(), odds.none.clone()));
    let all = odds.moves.into_iter().chain(none);
    all.map(|(id, chance)| format!("{id} {}", chance.to_fraction())).collect::<Vec<_>>().join(", ")
}

/// Allows four standard errors of the run, plus one unit in the last digit of `expected`.
#[track_caller]
pub fn assert_near(what: &str, found: f64, standard_error: f64, expected: &str) {
    let places = expected.split_once('.').map_or(0, |(_, digits)| digits.len());
    let tolerance = 4.0 * standard_error + 0.1_f64.powi(places as i32);
    let gap = (found - expected.parse::<f64>().expect("a number")).abs();
    assert!(gap <= tolerance, "{what}: found {found}, expected {expected} ± {tolerance}");
}

#[track_caller]
pub fn assert_rate(what: &str, count: u64, battles: u64, expected: &str) {
    let rate = count as f64 / battles as f64;
    assert_near(what, rate, (rate * (1.0 - rate) / battles as f64).sqrt(), expected);
}

#[track_caller]
pub fn assert_figures(what: &str, summary: &Summary, win_rate: &str, mean_length: &str) {
    assert_rate(what, summary.count(battle::Outcome::Win), summary.battles(), win_rate);
    let standard_error = (summary.mean_length_interval().high - summary.mean_length()) / 1.96;
    assert_near(what, summary.mean_length(), standard_error, mean_length);
}
