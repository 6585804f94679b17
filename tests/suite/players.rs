//! Players, against dynamic programs that share nothing with the engine, and figures by hand.

use std::collections::HashMap;

use counterweight::analysis::{self, Progress, Run, Solution};
use counterweight::battle::{Battle, Outcome, Seeded, State};
use counterweight::project::Project;
use counterweight::project::model::Player;
use counterweight::replay::Replay;

use crate::support::{assert_rate, case, case_text, parse, rules, sample, simulate};

fn solve(project: &Project, encounter: &str) -> Solution {
    analysis::solve(&rules(project, encounter), &Progress::default()).unwrap()
}

fn best(project: &Project, encounter: &str) -> f64 {
    analysis::solve_best(&rules(project, encounter), &Progress::default())
        .unwrap()
        .rate(Outcome::Win)
}

/// The mage's best chance in `small-fight.ron`, at the start of a round.
#[derive(Default)]
struct SmallFight(HashMap<(i32, i32, i32, bool, u32), f64>);

impl SmallFight {
    fn mage(&mut self, hp: i32, golem: i32, mana: i32, rumbled: bool, rounds: u32) -> f64 {
        if hp <= 0 || rounds == 0 {
            return 0.0;
        }
        let key = (hp, golem, mana, rumbled, rounds);
        if let Some(&known) = self.0.get(&key) {
            return known;
        }
        let mut then =
            |damage, mana, warded| self.golem(hp, golem - damage, mana, rumbled, warded, rounds);
        let staff = (3..=6).map(|damage| then(damage, mana, false)).sum::<f64>() / 4.0;
        let ward = then(0, (mana + 1).min(6), true);
        let bolts = (15..=20).filter(|_| mana >= 3).map(|damage| then(damage, mana - 3, false));
        let chance = (bolts.sum::<f64>() / 6.0).max(staff).max(ward);
        *self.0.entry(key).or_insert(chance)
    }

    fn golem(
        &mut self,
        hp: i32,
        golem: i32,
        mana: i32,
        rumbled: bool,
        warded: bool,
        rounds: u32,
    ) -> f64 {
        let mut hit = |damage: i32, rumbles| {
            self.mage(
                hp - if warded { damage / 3 } else { damage },
                golem,
                mana,
                rumbles,
                rounds - 1,
            )
        };
        match (golem, rumbled) {
            (..=0, _) => 1.0,
            (_, true) => hit(21, false),
            (_, false) => (4..=9).map(|it| hit(it, false)).sum::<f64>() / 8.0 + hit(0, true) / 4.0,
        }
    }
}

#[test]
fn perfect_play_equals_a_dynamic_program_whether_or_not_the_limit_binds() {
    for limit in [100, 13] {
        let text = case_text("battles/small-fight")
            .replace("hit:", &format!("turns: (limit: {limit}), hit:"));
        let (found, expected) =
            (best(&parse(&text), "e"), SmallFight::default().mage(50, 90, 6, false, limit));
        assert!((found - expected).abs() < 1e-10, "{limit}: {found}, {expected}");
        assert!(
            if limit == 100 {
                (found - 0.428_998).abs() < 1e-6
            } else {
                (0.01..0.42).contains(&found)
            },
            "{found}"
        );
    }
}

#[test]
fn states_that_differ_in_nothing_that_a_rule_reads_are_one() {
    let solution = solve(&case("battles/small-fight"), "e");
    assert!(
        (solution.rate(Outcome::Win) - 0.001_299_17).abs() < 1e-8 && solution.states < 200_000,
        "{solution:?}"
    );
}

#[test]
fn the_skilled_player_is_as_good_as_the_best_in_a_small_fight() {
    let summary = simulate(&case("battles/small-fight").with_player(Player::Skilled), "e", 2_000);
    assert_rate("skilled", summary.count(Outcome::Win), 2_000, "0.428998");
}

#[test]
fn the_skilled_player_finds_the_overflow_and_beats_a_script() {
    let wins =
        |id, encounter, player| simulate(&sample(id).with_player(player), encounter, 24).win_rate();
    assert!(wins("overflow", "trial_and_error", Player::Skilled) > 0.9);
    let [script, skilled] =
        [Player::Script, Player::Skilled].map(|it| wins("stratos", "spread", it));
    assert!(skilled > script + 0.25, "{script}, {skilled}");
}

/// The fox calls a coin that the rat then tosses. With `extra` rolls, it is too large to solve.
fn coin(extra: &str) -> Project {
    parse(&format!(
        r#"(format: 1, turns: (limit: 1),
        actors: {{
            "fox": (stats: {{ "hp": 1, "call": 0 }}, brain: First([Use("heads"), Use("tails")])),
            "rat": (stats: {{ "hp": 1 }}, brain: Use("toss")),
        }},
        moves: {{
            "heads": (target: User, then: [Set("call", 1)]),
            "tails": (target: User, then: [Set("call", 2)]),
            "toss": (then: [Set("call", "{extra}"), If("d2 == target.call", [Lose(1, User)], [Lose(1)])]),
        }},
        encounters: {{ "den": (party: ["fox"], enemies: ["rat"]) }})"#
    ))
}

#[test]
fn no_player_gains_from_the_battles_seed() {
    for (extra, player) in ["0", "d100 + d100 + d100"]
        .into_iter()
        .flat_map(|it| Player::ALL.map(|player| (it, player)))
    {
        let project = coin(extra).with_player(player);
        assert_rate(player.id(), simulate(&project, "den", 200).count(Outcome::Win), 200, "0.5000");

        let rules = rules(&project, "den");
        let calls = std::collections::HashSet::<_>::from_iter((0..20).map(|seed| {
            let (mut state, mut chance, mut nobody) = (State::new(&rules), Seeded::new(seed), ());
            let mut battle = Battle::new(&rules, &mut state, &mut chance, &mut nobody);
            while battle.advance().unwrap().is_none() {}
            battle.decide().unwrap()
        }));
        assert_eq!(calls.len(), if player == Player::Random { 2 } else { 1 }, "{player:?}");
    }
}

/// Only a bite at the imp wins: the ogre falls with it. The script pokes.
fn tower(waits: &str) -> Project {
    parse(&format!(
        r#"(format: 1, turns: (limit: 1),
        actors: {{
            "fox": (stats: {{ "hp": 9 }}, brain: First([Use("poke"), If("hp > 99", Use("bite")), Use("nova"), {waits}])),
            "ogre": (stats: {{ "hp": 9 }}, brain: Wait),
            "imp": (stats: {{ "hp": 3 }}, brain: Wait, hooks: [(on: Fall, then: [Lose(9, All(Allies))])]),
        }},
        moves: {{
            "poke": (target: All(Foes), damage: 1),
            "bite": (target: First(Foes), damage: 3),
            "nova": (damage: 99, cost: {{ "hp": 10 }}),
            "unlisted": (target: All(Foes), damage: 99),
        }},
        encounters: {{ "den": (party: ["fox"], enemies: ["ogre", "imp"]) }})"#
    ))
}

#[test]
fn a_player_has_the_available_moves_of_its_brain_and_their_targets() {
    let wins = |waits, player| solve(&tower(waits).with_player(player), "den").rate(Outcome::Win);
    assert_eq!(Player::ALL.map(|player| wins("", player)), [0.0, 0.25, 1.0, 1.0]);
    assert!((wins("Wait", Player::Random) - 1.0 / 6.0).abs() < 1e-12);
    assert_eq!(best(&tower(""), "den"), 1.0);
}

#[test]
fn a_replay_keeps_its_player_and_lists_the_options() {
    let recorded = Replay::record(&tower("").with_player(Player::Skilled), "den", None, 0).unwrap();
    let replay = Replay::from_bytes(&recorded.to_bytes()).unwrap();
    assert_eq!((replay.player(), replay.outcome()), (Player::Skilled, Some(Outcome::Win)));
    assert_eq!(replay.win_chances(10, &Progress::default()).unwrap().points[0].rate, 1.0);
    let used = replay.frames().iter().position(|frame| frame.text.contains("uses Bite")).unwrap();
    let lines = replay.explain(used);
    let options =
        Vec::from_iter(lines[0].lines.iter().map(|it| format!("{} {}", it.text, it.figure)));
    assert_eq!(options, ["Bite on Imp wins 100%", "Poke wins 0%", "Bite on Ogre wins 0%"]);
}

#[test]
fn targets_name_their_players_and_the_lengths_that_they_mean() {
    let met = |text: &str| {
        let results =
            analysis::check_targets(&parse(text), &Run::new(0, 2_000), &Progress::default());
        Vec::from_iter(results.unwrap().iter().map(|it| it.is_met))
    };
    let tower = tower("").to_ron().replacen(
        '(',
        r#"(targets: {
        "novices": (goal: WinRate("den", "20%", "30%"), player: Random),
        "experts": (goal: WinRate("den", "90%"), player: Skilled),
        "script": WinRate("den", "90%") },"#,
        1,
    );
    assert_eq!(met(&tower), [true, true, false]);

    // A win takes ten rounds, and a loss comes with the first blow that lands.
    let both = r#"Length("x", 0, 5), "wins": Length("x", 0, 5, Wins), "losses": Length("x", 2.8, 3.2, Losses)"#;
    assert_eq!(
        met(&case_text("battles/short-losses").replace(r#"Length("x", 0, 5)"#, both)),
        [true, false, true]
    );
    let exact = solve(&case("battles/short-losses"), "x");
    let lost = (1..=9).map(|round| f64::from(round) * 0.3 * 0.7_f64.powi(round - 1)).sum::<f64>();
    assert!((exact.mean_length_of(Outcome::Win).unwrap() - 10.0).abs() < 1e-9);
    assert!(
        (exact.mean_length_of(Outcome::Loss).unwrap() - lost / (1.0 - 0.7_f64.powi(9))).abs()
            < 1e-9
    );
}

#[test]
fn a_comparison_has_one_player_on_both_sides() {
    let (old, new) = (tower(""), tower("").with_player(Player::Greedy));
    let found = analysis::compare(&old, &new, None, &Run::new(0, 20), &Progress::default());
    let change = found.unwrap().encounters.remove(0);
    assert_eq!([change.old, change.new].map(|it| it.win_rate()), [1.0; 2]);
}
