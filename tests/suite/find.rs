//! Finding battles by a formula, held to what recordings of the same seeds show.

use std::num::NonZeroUsize;

use counterweight::analysis::{FindStopped, Finder, Keep, Progress, Ranking, Run, Stopped};
use counterweight::battle::{Outcome, Presence, Team};
use counterweight::project::Project;
use counterweight::replay::{Condition, Happening, Replay};
use serde_json::{Value, json};

use crate::support::{parse, sample};

/// The fox fells one rat in round 2 and the other in round 4, and takes 1 + 1 + 1 + 1 = 4.
const DEN: &str = r#"(
    format: 1,
    constants: { "won": 7, "power": 1 },
    curves: { "par": List([5, 6, 7, 8]) },
    derived: { "hurt": "hp < max_hp" },
    statuses: { "proud": (add: { "attack": 2 }) },
    actors: {
        "fox": (
            stats: { "hp": 10, "attack": 1 },
            counters: ["kills"],
            brain: Use("bite"),
            hooks: [(on: Kill, phase: "Proud", then: [Give("proud", 9, User)])],
        ),
        "rat": (stats: { "hp": 5 }, brain: Use("scratch")),
        "owl": (like: "rat"),
    },
    moves: { "bite": (damage: "power"), "scratch": (damage: 1) },
    encounters: {
        "den": (party: (members: ["fox"], pools: { "food": 3 }), enemies: ["rat", "rat"], constants: { "power": 3 }),
    },
)"#;

fn seeds(finder: &Finder, formula: &str, run: Run, keep: Keep) -> Vec<u64> {
    let query = finder.query(formula).unwrap_or_else(|error| panic!("{formula}: {error}"));
    let matches = query.find(&run, keep, &Progress::default()).unwrap();
    matches.kept().iter().map(|found| found.seed).collect()
}

/// The sum of `weigh` over all that happens in a recording.
fn total(replay: &Replay, weigh: impl Fn(&Happening) -> Option<i64>) -> i64 {
    let all = replay.frames().iter().flat_map(|frame| {
        frame.asides.iter().map(|aside| &aside.happening).chain([&frame.happening])
    });
    all.filter_map(weigh).sum()
}

fn is(replay: &Replay, actor: usize, who: &str) -> bool {
    let member = &replay.cast()[actor];
    *member.kind == *who || who == ["party", "enemies"][(member.team == Team::Enemies) as usize]
}

fn at_the_end(replay: &Replay, who: &str, read: impl Fn(&Condition) -> i64) -> i64 {
    let last = replay.conditions(replay.frames().len() - 1);
    last.filter(|(actor, _)| is(replay, *actor, who)).map(|(_, condition)| read(condition)).sum()
}

type Oracle = (&'static str, fn(&Replay) -> i64);

/// For each value that a formula has in the recordings, a search finds just those that have it.
fn assert_agree(project: &Project, encounter: &str, battles: u64, oracles: &[Oracle]) {
    let finder = Finder::new(project, encounter).unwrap();
    let record = |seed| Replay::record(project, encounter, None, seed).unwrap();
    let replays: Vec<_> = (5..5 + battles).map(record).collect();
    for (formula, oracle) in oracles {
        let mut values: Vec<_> = replays.iter().map(oracle).collect();
        values.sort_unstable();
        values.dedup();
        assert_ne!(values, [0], "{formula} never comes up");
        for value in values {
            let having = replays.iter().filter(|replay| oracle(replay) == value);
            let formula = format!("({formula}) == {value}");
            let found = seeds(&finder, &formula, Run::new(5, battles), Keep::ALL);
            assert_eq!(found, having.map(Replay::seed).collect::<Vec<_>>(), "{formula}");
        }
    }
}

fn revivals(replay: &Replay) -> i64 {
    total(replay, |happening| match happening {
        Happening::Revived { actor, .. } => is(replay, *actor, "delilah").then_some(1),
        _ => None,
    })
}

fn party_damage(replay: &Replay) -> i64 {
    total(replay, |happening| match *happening {
        Happening::Hit { by, lost, .. } | Happening::Drained { by, lost, .. } => {
            is(replay, by?, "party").then_some(lost)
        }
        _ => None,
    })
}

#[test]
fn matches_are_the_battles_whose_recordings_show_it() {
    let stratos: [Oracle; 9] = [
        ("delilah.times_revived", revivals),
        ("lost and delilah.times_revived >= 3", |replay| {
            (replay.outcome() == Some(Outcome::Loss) && revivals(replay) >= 3).into()
        }),
        ("rounds", |replay| replay.frames().last().unwrap().round.into()),
        ("party.damage_dealt", party_damage),
        ("beetle.hp", |replay| at_the_end(replay, "beetle", |it| it.hp)),
        ("count(party, it.fallen)", |replay| {
            at_the_end(replay, "party", |it| (it.presence == Presence::Fallen).into())
        }),
        ("party.times_fallen", |replay| {
            total(replay, |happening| match happening {
                Happening::Fell { actor, .. } => is(replay, *actor, "party").then_some(1),
                _ => None,
            })
        }),
        ("used(stratos.slash)", |replay| {
            total(replay, |happening| match happening {
                Happening::Used { id, .. } => (**id == *"slash").then_some(1),
                _ => None,
            })
        }),
        ("phase.enraged", |replay| {
            total(replay, |happening| matches!(happening, Happening::Phase { .. }).then_some(1))
        }),
    ];
    assert_agree(&sample("stratos"), "focus_delilah", 40, &stratos);
    assert_agree(&sample("snkrx"), "early", 3, &[("party.damage_dealt", party_damage)]);
    let overflows: Oracle = ("overflows", |replay| {
        total(replay, |happening| matches!(happening, Happening::Overflowed { .. }).then_some(1))
    });
    assert_agree(&sample("overflow"), "heal_the_boss", 5, &[overflows]);
}

#[test]
fn names_have_the_values_worked_out_on_paper() {
    let finder = Finder::new(&parse(DEN), "den").unwrap();
    for formula in [
        "won == 7 and won_ == 1 and not lost and not drawn",
        "fox.kills == 0 and fox.kills_ == 2",
        "power == 3 and par[rounds] == 8",
        "fox.hp == 6 and party.hp_share == 60% and party.food == 3",
        "fox.proud and fox.attack == 3 and phase.Proud == 1 and fox.phases == 1",
        "rat.fallen == 2 and rat.damage_taken == 10 and damage_dealt == 14",
        "used(scratch) == 4 and used(`rat#1`.scratch) + used(`rat#2`.scratch) == 4",
        "used(party.scratch) == 0 and `rat#3`.max_hp == 0",
        "all(enemies, it.fallen) and not all(everyone, it.fallen) and not any(rat, it.standing)",
        "count(everyone) == 3 and sum(everyone, it.max_hp, it.fallen) == 10",
        "if(lost, 1 / 0, max(-1, -2)) == -1",
    ] {
        assert_eq!(seeds(&finder, formula, Run::new(0, 1), Keep::ALL), [0], "{formula}");
    }
}

#[test]
fn a_mistake_is_placed_and_explained_before_any_battle() {
    let finder = Finder::new(&parse(DEN), "den").unwrap();
    for (formula, wrong, expected) in [
        ("0 and fix.hp", "fix", "did you mean `fox`?"),
        ("fox.atack", "atack", "did you mean `attack`?"),
        ("rat.deaths", "deaths", "did you mean `times_fallen`?"),
        ("used(bight)", "bight", "unknown move"),
        ("fox.bite", "bite", "`used(fox.bite)`"),
        ("owl.hp", "owl", "no part in this encounter"),
        ("hp > 1", "hp", "`party.hp`"),
        ("seconds > 1", "seconds", "`rounds`"),
        ("fox.hurt", "hurt", "hp < max_hp"),
        ("it.hp", "it", "no `it` here"),
        ("any(foes)", "foes", "`party` or `enemies`"),
        ("1 + 2d6", "2d6", "no value once the battle is over"),
        ("any(party, any(rat))", "any(rat)", "inside another group"),
    ] {
        let error = finder.query(formula).unwrap_err();
        assert_eq!(&formula[error.span.clone()], wrong, "{formula}");
        assert!(error.message.contains(expected), "{formula}: {error}");
    }
}

#[test]
fn what_is_kept_is_the_top_of_the_ranking_on_any_number_of_threads() {
    let project = sample("stratos");
    let (finder, run) = (Finder::new(&project, "spread").unwrap(), Run::new(u64::MAX - 99, 400));
    let all = finder.query("true").unwrap().find(&run, Keep::ALL, &Progress::default()).unwrap();
    for ranking in [Ranking::Seed, Ranking::Closest, Ranking::Shortest, Ranking::Longest] {
        let mut expected = all.kept().to_vec();
        expected.sort_by(|a, b| match ranking {
            Ranking::Closest => a.hp_left.unwrap().total_cmp(&b.hp_left.unwrap()),
            Ranking::Shortest => a.length.total_cmp(&b.length),
            Ranking::Longest => b.length.total_cmp(&a.length),
            _ => std::cmp::Ordering::Equal,
        });
        let expected: Vec<_> = expected[..4].iter().map(|found| found.seed).collect();
        for threads in [1, 3] {
            let run = run.on_threads(NonZeroUsize::new(threads));
            assert_eq!(seeds(&finder, "true", run, Keep::first(4, ranking)), expected);
        }
    }
    for found in &all.kept()[..8] {
        let replay = Replay::record(&project, "spread", None, found.seed).unwrap();
        let winner = if found.outcome == Outcome::Win { "party" } else { "enemies" };
        let hp = at_the_end(&replay, winner, |it| it.hp) as f64;
        assert_eq!(found.hp_left, Some(hp / at_the_end(&replay, winner, |it| it.max_hp) as f64));
    }
}

#[test]
fn a_search_stops_when_cancelled_or_at_the_first_battle_with_no_value() {
    let (finder, progress) = (Finder::new(&parse(DEN), "den").unwrap(), Progress::default());
    let find = |text| finder.query(text).unwrap().find(&Run::new(9, 999), Keep::ALL, &progress);
    assert_eq!(find("1 / rat.hp").unwrap_err().to_string(), "division by zero (seed 9)");
    progress.cancel();
    assert_eq!(find("lost"), Err(FindStopped::Run(Stopped::Cancelled)));
}

#[test]
fn the_command_lists_seeds_and_points_at_a_mistake() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("den.ron"), DEN).unwrap();
    let run = |formula: &str, more: &str| {
        let line = format!("find den.ron --encounter den --battles 3 --seed 4 --json {more}");
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_counterweight"));
        command.current_dir(&folder).args(line.split_whitespace()).args(["--where", formula]);
        command.output().unwrap()
    };
    for (more, matches, seeds) in [
        ("", 3, json!([4, 5, 6])),
        ("--limit 2", 3, json!([4, 5])),
        ("--set actors.rat.hp=3", 0, json!([])),
    ] {
        let answer: Value = serde_json::from_slice(&run("rounds == 4", more).stdout).unwrap();
        assert_eq!((&answer["matches"], &answer["seeds"]), (&json!(matches), &seeds), "{more}");
    }
    let refused = run("1 ≤ fox.hpp", "");
    let said = String::from_utf8(refused.stderr).unwrap();
    assert_eq!(refused.status.code(), Some(2));
    assert!(said.contains("--where, column 9") && said.contains("did you mean `hp`?"), "{said}");
}
