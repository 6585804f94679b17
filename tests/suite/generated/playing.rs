use std::collections::HashMap;

use counterweight::analysis::{Progress, Run, check_targets, odds, simulate, solve};
use counterweight::battle::{
    self, Battle, Decision, Detail, Event, Fault, Observer, Outcome, Paths, Rules, Seeded, State,
};
use counterweight::project::model::Order;

use super::VALID;
use crate::support::rules;

const SAMPLES: u64 = 600;

struct Log {
    detail: Detail,
    /// Each event, with whether it is a move, and the HP that it leaves.
    events: Vec<(bool, String)>,
}

impl Observer for Log {
    fn detail(&self) -> Detail {
        self.detail
    }

    fn event(&mut self, event: &Event<'_>, state: &State) {
        let is_move = matches!(
            event,
            Event::Used { .. }
                | Event::Planned { .. }
                | Event::Idled { .. }
                | Event::StageEntered { .. }
        );
        let hp = battle::Team::BOTH.map(|team| state.side_hp(team));
        self.events.push((is_move, format!("{event:?} {hp:?}")));
    }
}

pub fn play(
    rules: &Rules,
    seed: u64,
    observer: &mut dyn Observer,
) -> (Result<Outcome, Fault>, State) {
    let mut state = State::new(rules);
    let end = Battle::new(rules, &mut state, &mut Seeded::new(seed), observer).play();
    (end, state)
}

#[test]
fn each_plays_to_an_end_or_to_a_named_error() {
    let mut ends = HashMap::new();
    for (id, project) in &*VALID {
        let rules = rules(project, "brawl");
        for seed in 0..10 {
            let (end, state) = play(&rules, seed, &mut ());
            match &end {
                Ok(outcome) => assert_eq!(state.outcome(), Some(*outcome), "project {id}"),
                Err(fault) => {
                    let is_placed =
                        !fault.place.keys().is_empty() && project.shape_at(&fault.place).is_some();
                    assert!(is_placed && !fault.message.is_empty(), "project {id}: {fault}");
                }
            }
            *ends.entry((rules.is_on_clock(), end.ok())).or_insert(0) += 1;
        }
    }
    let faults = ends.iter().filter(|((_, end), _)| end.is_none()).map(|(_, count)| count);
    // Wins, losses, draws and faults all come up, in rounds and on a clock.
    assert!(ends.len() == 8 && faults.sum::<usize>() < VALID.len() * 10 / 4, "{ends:?}");
}

#[test]
fn watching_changes_no_event_and_no_final_state() {
    for (id, project) in &*VALID {
        let rules = rules(project, "brawl");
        for seed in 0..2 {
            let unwatched = play(&rules, seed, &mut ());
            let [moves, events, reasons] =
                [Detail::Moves, Detail::Events, Detail::Reasons].map(|detail| {
                    let mut log = Log { detail, events: Vec::new() };
                    let watched = play(&rules, seed, &mut log);
                    assert_eq!(watched, unwatched, "project {id}, seed {seed}, {detail:?}");
                    log.events
                });
            assert_eq!(events, reasons, "project {id}, seed {seed}");
            assert!(moves.iter().eq(events.iter().filter(|it| it.0)), "project {id}, seed {seed}");
        }
    }
}

#[test]
fn a_player_plays_the_same_watched_or_not_and_none_beats_the_best() {
    use counterweight::project::model::Player;
    let mut solved = 0;
    for (id, project) in &VALID[..60] {
        for player in [Player::Random, Player::Greedy] {
            let rules = rules(&project.with_player(player), "crawl");
            let mut log = Log { detail: Detail::Reasons, events: Vec::new() };
            assert_eq!(
                play(&rules, 0, &mut log),
                play(&rules, 0, &mut ()),
                "project {id}, {player:?}"
            );
        }
    }
    for (id, project) in VALID.iter().step_by(10) {
        let random = rules(&project.with_player(Player::Random), "duel");
        if let Ok(some) = solve(&random, &Progress::default())
            && some.states < 300
            && let Ok(best) = counterweight::analysis::solve_best(&random, &Progress::default())
        {
            assert!(best.rate(Outcome::Win) > some.rate(Outcome::Win) - 1e-12, "project {id}");
            solved += 1;
        }
    }
    assert!(solved >= 5, "{solved}");
}

#[test]
fn each_target_gets_a_verdict_or_a_placed_error() {
    let mut verdicts = [0; 2];
    for (id, project) in &VALID[..40] {
        match check_targets(project, &Run::new(0, 2), &Progress::default()) {
            Ok(results) => results.iter().for_each(|it| verdicts[usize::from(it.is_met)] += 1),
            Err(stopped) => {
                let is_placed = stopped.problems().iter().all(|it| !it.place.keys().is_empty());
                assert!(is_placed, "project {id}: {stopped}");
            }
        }
    }
    assert!(verdicts.iter().all(|&count| count >= 5), "{verdicts:?}");
}

/// Allows four and a half standard errors and two battles, and nothing where there is no doubt.
#[track_caller]
fn assert_sampled(what: &str, count: u64, chance: f64) {
    let expected = chance * SAMPLES as f64;
    let spread = (expected * (1.0 - chance)).max(0.0).sqrt();
    let allowed = if spread == 0.0 { 0.0 } else { 4.5 * spread + 2.0 };
    assert!((count as f64 - expected).abs() <= allowed, "{what}: {count}, not {expected:.1}");
}

/// Whether its battles can go only a few ways, none of them to a fault.
fn is_quick_to_solve(rules: &Rules) -> bool {
    let mut paths = Paths::default();
    for _ in 0..1_000 {
        if Battle::new(rules, &mut State::new(rules), &mut paths, &mut ()).play().is_err() {
            return false;
        }
        if !paths.turn() {
            return true;
        }
    }
    false
}

#[test]
fn exact_outcomes_agree_with_sampled_ones() {
    let mut uncertain = 0;
    for (id, project) in &*VALID {
        let rules = rules(project, "duel");
        if !is_quick_to_solve(&rules) {
            continue;
        }
        let exact = solve(&rules, &Progress::default()).unwrap();
        let sampled = simulate(&rules, &Run::new(0, SAMPLES), &Progress::default()).unwrap();
        for outcome in [Outcome::Win, Outcome::Loss, Outcome::Draw] {
            let what = format!("project {id}, {outcome:?}");
            assert_sampled(&what, sampled.count(outcome), exact.rate(outcome));
        }
        uncertain += usize::from((0.1..0.9).contains(&exact.rate(Outcome::Win)));
    }
    assert!(uncertain >= 20, "only {uncertain} were in doubt");
}

/// The fox's move, if it has the first turn. `None` is a fault.
fn first_move(rules: &Rules, seed: u64) -> Option<Option<String>> {
    let (mut state, mut chance, mut unwatched) = (State::new(rules), Seeded::new(seed), ());
    let mut battle = Battle::new(rules, &mut state, &mut chance, &mut unwatched);
    while battle.state().outcome().is_none() && battle.state().round() < 2 {
        if let Some(actor) = battle.advance().ok()? {
            let is_fox = battle.state().label(rules, actor) == "fox";
            return Some(match battle.decide().ok()? {
                Decision::Use { id, .. } if is_fox => Some(rules.move_label(id).id.to_string()),
                _ => None,
            });
        }
    }
    Some(None)
}

#[test]
fn exact_odds_of_moves_agree_with_sampled_ones() {
    let mut uncertain = 0;
    for (id, project) in VALID.iter().filter(|it| matches!(it.1.model().turns.order, Order::Sides))
    {
        let rules = rules(project, "duel");
        let sampled: Option<Vec<_>> = (0..SAMPLES).map(|seed| first_move(&rules, seed)).collect();
        let Some(sampled) = sampled else { continue };
        let exact = match odds(project, "duel", "fox", &[], &Progress::default()) {
            // A chance to strike again has paths with no end, which no sample takes.
            Err(stopped) if stopped.to_string().contains("without end") => continue,
            exact => exact.unwrap(),
        };
        for name in project.model().moves.keys() {
            let count = sampled.iter().filter(|it| it.as_deref() == Some(&**name)).count();
            assert_sampled(&format!("project {id}, {name}"), count as u64, exact.of(name).to_f64());
        }
        uncertain += usize::from(exact.moves.len() > 1);
    }
    assert!(uncertain >= 5, "only {uncertain} were in doubt");
}
