//! Fitting the hits-to-kill table to its reference.

use counterweight::analysis::{self, Fit, FitRequest, Progress, TableRequest};
use counterweight::project::Project;

use crate::support::{parse, sample, with};

const SMALL: &str = r#"(
    format: 1,
    constants: { "start": 14, "slope": 5, "unused": 3, "scale": 1 },
    curves: { "life": (shape: List([20, 31, 38])) },
    hit: { "dealt": "max(0, base - target.armor)" },
    actors: {
        "fox": (stats: { "hp": 9, "damage": 6, "armor": 0 }, brain: Use("bite"), measure: Hits("bite"), reference: { "blow": 3.3 }),
        "cub": (like: "fox", reference: { "blow": 5.2 }),
        "rat": (stats: { "hp": "life[level]", "damage": 1, "armor": 1 }, brain: Use("bite"), reference: { "bulk": "scale * (11 + 9.5 * level)" }),
    },
    moves: { "bite": (damage: "damage") },
    encounters: { "den": (party: ["fox"], enemies: ["rat"]) },
    progression: (enemies: { "rat": () }, arenas: 3, reference: (hp: "target.bulk", damage: "user.blow")),
    targets: { "gentle": (goal: Levels(rule: "life[level] <= life[level - 1] + 4", from: 2, to: 2)) },
)"#;

fn request(vary: &[&str]) -> FitRequest {
    let mut request = FitRequest::default();
    request.vary = vary.iter().map(|path| path.to_string()).collect();
    request
}

fn fit(project: &Project, request: &FitRequest) -> Fit {
    analysis::fit(project, request, &Progress::default()).unwrap()
}

fn value(project: &Project, path: &str) -> i64 {
    project.values(Some(path)).unwrap()[0].text.parse().unwrap()
}

#[test]
fn the_sample_reaches_each_known_optimum_in_few_tables() {
    let project = sample("snkrx");
    for (vary, step, differing, is_proven, most_tables) in [
        (&["constants.escorts"][..], 1, 165, true, 20),
        (&["actors.*.damage"], 1, 157, true, 200),
        (&["curves.seeker_hp.*"], 5, 109, true, 150),
        (&["curves.seeker_hp"], 1, 50, true, 150),
        (&["actors.*.damage", "curves.seeker_hp"], 1, 49, false, 600),
    ] {
        let mut request = request(vary);
        (request.step, request.hold) = (Some(step.into()), vec!["actors.vagrant.damage".into()]);
        let found = fit(&project, &request);
        assert_eq!((found.after.differing(), found.is_proven), (differing, is_proven), "{vary:?}");
        assert!(found.tables <= most_tables, "{vary:?} took {} tables", found.tables);
        assert_eq!(value(&found.project, "actors.vagrant.damage"), 10);
        assert_eq!(value(&found.project, "actors.cryomancer.damage"), 36);
    }
}

#[test]
fn a_curve_is_fitted_against_the_enemy_that_reads_it() {
    let project = with(&sample("snkrx"), &[("curves.boss_hp.6", "500")]);
    let found = fit(&project, &request(&["curves.boss_hp.6"]));
    assert_eq!(value(&found.project, "curves.boss_hp.6"), 800);
    assert_eq!((&*found.after.tables[0].enemy, found.is_proven), ("boss", true));
    assert!(found.after.differing() < found.before.differing());
}

/// The fewest differing cells and then the least distance, over two values from 0 to 35.
fn brute_force(project: &Project, paths: [&str; 2], allows: fn(i64, i64) -> bool) -> (usize, i64) {
    let pairs = (0..=35).flat_map(|a| (0..=35).map(move |b| (a, b)));
    let today = paths.map(|path| value(project, path));
    let scores = pairs.filter(|&(a, b)| allows(a, b)).filter_map(|(a, b)| {
        let tried = with(project, &[(paths[0], &a.to_string()), (paths[1], &b.to_string())]);
        let table = analysis::hits_to_kill(&tried, &TableRequest::default()).ok()?;
        Some((
            table.differing(analysis::Standard::Reference),
            (a - today[0]).abs() + (b - today[1]).abs(),
        ))
    });
    scores.min().unwrap()
}

fn score(project: &Project, found: &Fit, paths: [&str; 2]) -> (usize, i64) {
    let moved = paths.map(|path| (value(project, path) - value(&found.project, path)).abs());
    (found.after.differing(), moved.iter().sum())
}

#[test]
fn values_that_share_cells_agree_with_brute_force() {
    let constants = ["constants.start", "constants.slope"];
    for (hp, paths) in [
        ("life[level]", ["actors.cub.damage", "actors.rat.armor"]),
        ("start + slope * level", constants),
        ("10 + 2 * abs(start - 20) + slope * level", constants),
    ] {
        let project = with(&parse(SMALL), &[("actors.rat.hp", hp), ("actors.cub.damage", "9")]);
        let found = fit(&project, &request(&paths));
        assert_eq!(
            score(&project, &found, paths),
            brute_force(&project, paths, |_, _| true),
            "{hp}"
        );
    }
}

#[test]
fn a_target_that_binds_is_kept_and_one_out_of_reach_is_named() {
    let project = with(&parse(SMALL), &[("actors.fox.damage", "4"), ("actors.cub.damage", "6")]);
    let paths = ["curves.life.1", "curves.life.2"];
    let mut request = request(&paths);
    let unbound = fit(&project, &request).after.differing();
    request.keeps_targets = true;
    let found = fit(&project, &request);
    assert!(found.missed.is_empty() && found.after.differing() > unbound);
    assert_eq!(score(&project, &found, paths), brute_force(&project, paths, |a, b| b <= a + 4));

    request.vary = vec!["actors.cub.damage".into()];
    assert_eq!(&*fit(&project, &request).missed[0].id, "gentle");
}

#[test]
fn held_unused_and_reference_values_stay() {
    let mut request = request(&["actors.*.damage", "constants.unused", "constants.scale"]);
    (request.hold, request.step) = (vec!["actors.cub.damage".into()], Some(2.into()));
    let found = fit(&parse(SMALL), &request);
    let paths = ["actors.fox.damage", "actors.cub.damage", "constants.unused", "constants.scale"];
    assert_eq!(paths.map(|path| value(&found.project, path)), [4, 6, 3, 1]);
    assert_eq!(found.in_reference, ["constants.scale"]);
}

#[test]
fn bad_requests_are_refused_before_any_cell_is_played() {
    let mut no_step = request(&["curves.life"]);
    no_step.step = Some(0.into());
    for (project, request, words) in [
        (parse(SMALL), request(&["curves.lief"]), "life"),
        (parse(SMALL), request(&["actors.rat.hp"]), "no number that can be fitted"),
        (parse(SMALL), no_step, "above 0"),
        (sample("duel"), request(&["actors.*.hp"]), "nothing to fit to"),
    ] {
        let progress = Progress::default();
        let error = analysis::fit(&project, &request, &progress).unwrap_err().to_string();
        assert!(error.contains(words) && progress.done() == 0, "{error}");
    }
}

#[test]
fn the_command_saves_only_when_asked_and_only_if_targets_are_kept() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("small.ron");
    std::fs::write(&file, SMALL).unwrap();
    let run = |more: &[&str]| {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_counterweight"));
        command.arg("fit").arg(&file).args(["--json", "--vary", "actors.fox.damage"]).args(more);
        let output = command.args(["--step", "4"]).output().unwrap();
        let json: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        let saved = value(&parse(&std::fs::read_to_string(&file).unwrap()), "actors.fox.damage");
        (output.status.code(), json["values"]["actors.fox.damage"].as_i64().unwrap(), saved)
    };
    let (status, fitted, saved) = run(&[]);
    assert!((status, saved) == (Some(0), 6) && fitted != 6);
    assert_eq!(run(&["--write", "--keep-targets"]), (Some(1), fitted, 6));
    assert_eq!(run(&["--write"]), (Some(0), fitted, fitted));
}

/// The cub has no reference here.
fn with_cell_target(rule: &str) -> Project {
    let own_stats = r#""cub": (stats: { "hp": 9, "damage": 6, "armor": 0 }, brain: Use("bite"), measure: Hits("bite"))"#;
    parse(
        &SMALL
            .replace(r#""cub": (like: "fox", reference: { "blow": 5.2 })"#, own_stats)
            .replace(r#""unused": 3"#, r#""most_reference_hits": 99"#)
            .replace("targets: {", &format!(r#"targets: {{ "short": Cells("{rule}"),"#)),
    )
}

#[test]
fn only_a_rule_that_reads_the_reference_passes_over_cells_without_one() {
    for (rule, expected) in [
        ("hits <= reference_hits + 99", "holds in all 3 cells against `rat`"),
        ("hits <= most_reference_hits", "holds in all 6 cells against `rat`"),
    ] {
        let (run, progress) = (analysis::Run::new(0, 1), Progress::default());
        let results = analysis::check_targets(&with_cell_target(rule), &run, &progress).unwrap();
        assert_eq!(results[0].finding, expected, "{rule}");
    }
}

#[test]
fn testing_a_target_on_cells_can_be_cancelled() {
    let (run, progress) = (analysis::Run::new(0, 1), Progress::default());
    progress.cancel();
    let results = analysis::check_targets(&with_cell_target("hits > 0"), &run, &progress);
    assert_eq!(results, Err(analysis::Stopped::Cancelled));
}

#[test]
fn a_game_with_no_reference_is_fitted_to_its_bands() {
    let project = parse(
        r#"(
        format: 2,
        curves: { "life": List([10, 45, 200]) },
        actors: {
            "fox": (stats: { "hp": 9, "damage": 10 }, per_merge: { "damage": 2 }, measure: Hits("bite")),
            "rat": (stats: { "hp": "life[level]" }),
            "king": (stats: { "hp": "life[level] * 3" }),
        },
        moves: { "bite": (damage: "damage") },
        progression: (enemies: { "rat": (), "king": (every: 3) }, merges: 2, arenas: 3, usual_merge: "1 + (level > 2)"),
        targets: { "rats": Band(3, 6), "kings": Band(min: 5, max: 15, enemy: "king") },
    )"#,
    );
    // The fox deals 10, 10 and 20. Three hits need 21 HP, and the king's 15 allow 300.
    let found = fit(&project, &request(&["curves.life"]));
    let life = [1, 2, 3].map(|level| value(&found.project, &format!("curves.life.{level}")));
    assert_eq!((life, found.is_proven), ([21, 45, 100], true));
    assert_eq!([found.before.differing(), found.after.differing()], [3, 0]);
}
