use counterweight::battle::{Battle, Rules, Seeded, State};
use counterweight::project::Project;
use counterweight::replay::{Happening, Line, Replay};

use super::{DEN, record, tampered};

const WARREN: &str = include_str!("warren.ron");

fn all(lines: Vec<Line>) -> Vec<Line> {
    let with_inner = |line: Line| [vec![line.clone()], all(line.lines)].concat();
    lines.into_iter().flat_map(with_inner).collect()
}

/// Every line that explains the first frame with these words.
fn why(replay: &Replay, words: &str) -> Vec<Line> {
    let at = replay.frames().iter().position(|frame| frame.text.contains(words));
    all(replay.explain(at.unwrap_or_else(|| panic!("no `{words}` in {}", replay.to_text()))))
}

fn line<'a>(lines: &'a [Line], text: &str) -> &'a Line {
    lines.iter().find(|line| line.text == text).unwrap_or_else(|| panic!("{text} in {lines:#?}"))
}

fn place(line: &Line) -> String {
    line.place.as_ref().unwrap().to_string()
}

#[test]
fn a_decision_gives_its_rules_its_odds_and_its_target() {
    let replay = Replay::from_bytes(&record(WARREN).to_bytes()).unwrap();
    let lines = why(&replay, "Fox uses");
    let blocked = line(&lines, "If hp < panic");
    let values: Vec<&str> = blocked.values.iter().map(|quote| &*quote.text).collect();
    assert_eq!((blocked.passed, values), (Some(false), vec!["hp = 9", "panic = 4"]));
    assert_eq!(blocked.values[1].place.as_ref().unwrap().to_string(), "constants.panic");

    let draw = line(&lines, "Draw by weight");
    let odds: Vec<&str> = draw.lines.iter().map(|option| &*option.figure).collect();
    assert_eq!(odds, ["weight 1.5 · 75%", "weight 0.5 · 25%", "0%"]);
    assert_eq!(draw.lines[2].remark, "Not available: it costs 5 Mana, and its user has 2.");

    let target = line(&lines, "Target: the lowest it.hp");
    let ranks: Vec<_> = target.lines.iter().map(|it| (&*it.text, &*it.figure)).collect();
    assert_eq!((&*target.figure, ranks), ("Mole", vec![("Rat", "30"), ("Mole", "20")]));
}

#[test]
fn a_hit_keeps_its_arithmetic_when_a_hook_interrupts_it() {
    let replay = record(WARREN);
    let lines = why(&replay, "Fox hits Mole");
    assert_eq!(line(&lines, "Base = attack").figure, "8");
    let modified = &line(&lines, "attack, with modifiers").lines;
    let steps: Vec<_> = modified.iter().map(|it| (&*it.text, &*it.figure)).collect();
    assert_eq!(steps, [("Its own", "3"), ("Keen", "+1"), ("Keen", "×2")]);
    assert_eq!(place(&modified[0]), "actors.fox.attack");
    assert_eq!(line(&lines, "Amount = amount - 2").figure, "6");
    assert_eq!(line(&lines, "The hit").remark, "Mole goes from 20 to 14 HP.");

    let interruption = why(&replay, "Mole gets Wary");
    assert_eq!(place(line(&interruption, "Mole's hook: while hit")), "actors.mole.hooks.1");
    assert!(!interruption.iter().any(|line| line.text.starts_with("Base")));
}

#[test]
fn reasons_come_from_the_recording_and_not_from_its_project() {
    let replay = record(DEN);
    let other = tampered(&replay, "format: 1", "nonsense");
    assert!(other.project().is_err());
    assert!(replay.why_text(0..99).contains("Base  → 3"));
    assert_eq!(other.why_text(0..99), replay.why_text(0..99));
}

#[test]
fn every_sample_explains_its_hits_and_rolls_and_plays_as_it_does_unwatched() {
    for sample in crate::support::bundled() {
        let project = Project::parse(sample.text).unwrap();
        for encounter in project.model().encounters.keys().take(3) {
            let replay = Replay::record(&project, encounter, None, 3).unwrap();
            let rules = Rules::compile(&project, encounter).unwrap();
            let mut state = State::new(&rules);
            let outcome = Battle::new(&rules, &mut state, &mut Seeded::new(3), &mut ()).play();
            assert_eq!(replay.outcome(), outcome.ok());
            let hp = replay.conditions(replay.frames().len() - 1).map(|(_, it)| it.hp);
            assert!(hp.eq(state.actors(&rules).map(|actor| state.hp(actor))));

            for (at, frame) in replay.frames().iter().enumerate() {
                let (lines, seen) = (all(replay.explain(at)), (sample.id, encounter, at));
                if let Happening::Hit { .. } = frame.happening {
                    assert!(lines.iter().any(|line| line.text.starts_with("Base")), "{seen:?}");
                }
                for draw in lines.iter().filter_map(|line| line.draw.as_ref()) {
                    let from: f64 = draw.shares[..draw.picked].iter().sum();
                    let span = from..from + draw.shares[draw.picked];
                    assert!(span.contains(&draw.roll.unwrap()), "{seen:?}: {draw:?}");
                }
            }
        }
    }
}
