//! Finding battles, and watching one after another.

use counterweight::analysis::{Finder, Found, Keep, Progress, Ranking, Run};
use counterweight::battle::Outcome;
use counterweight::project::Project;
use egui::{Key, Modifiers};

use crate::designer::Designer;

const DEN: &str = r#"(
    format: 1,
    actors: { "fox": (stats: { "hp": 12 }, brain: Use("bite")), "rat": (like: "fox") },
    moves: { "bite": (damage: "1d6") },
    encounters: { "den": (party: ["fox"], enemies: ["rat"]) },
)"#;

fn open() -> Designer {
    let mut designer = Designer::with_text(DEN);
    designer.pick("Battles to play", "200 battles");
    designer
}

fn expected(formula: &str, ranking: Ranking) -> Vec<Found> {
    let finder = Finder::new(&Project::parse(DEN).unwrap(), "den").unwrap();
    let (run, keep) = (Run::new(1, 200), Keep::first(200, ranking));
    finder.query(formula).unwrap().find(&run, keep, &Progress::default()).unwrap().kept().to_vec()
}

fn assert_watching(designer: &Designer, found: &Found) {
    let battle = designer.read("Battle");
    assert!(battle.contains(&format!("Seed {} ", found.seed)), "{battle}, not {found:?}");
}

fn watch(designer: &mut Designer, found: &Found) {
    let word = if found.outcome == Outcome::Win { "won" } else { "lost" };
    designer.click(&format!("Seed {}, {word} in {}", found.seed, found.length));
    assert_watching(designer, found);
}

#[test]
fn a_formula_is_checked_as_typed_and_its_matches_stay_beside_the_replay() {
    let mut designer = open();
    designer.activate("Find battles…");
    designer.start_typing("Formula to find", "lost and rta.hp < 4");
    assert_eq!(designer.read("Formula's problem"), "unknown actor `rta`; did you mean `rat`?");
    designer.enter("Formula to find", "lost and rat.hp < 4");
    let found = expected("lost and rat.hp < 4", Ranking::Seed);
    assert_eq!(designer.read("Matches"), format!("{} of 200 battles", found.len()));
    found[..2].iter().for_each(|found| watch(&mut designer, found));

    designer.enter("Formula to find", "1 / 0");
    assert!(designer.sees("division by zero (seed 1)"));
    designer.click("Back to the results");
    assert!(designer.sees("Party's win rate"));
}

#[test]
fn a_bar_and_the_closest_list_their_battles() {
    let mut designer = open();
    designer.click("List the battles of 3 rounds");
    let found = expected("rounds == 3", Ranking::Seed);
    assert_eq!(designer.read("Matches"), format!("{} of 200 battles", found.len()));
    watch(&mut designer, &found[1]);
    for (name, ranking) in [("The closest", Ranking::Closest), ("The longest", Ranking::Longest)] {
        designer.click("Back to the results");
        designer.activate(name);
        assert_watching(&designer, &expected("true", ranking)[0]);
    }
}

#[test]
fn names_are_completed_and_examples_run() {
    let mut designer = open();
    designer.activate("Find battles…");
    designer.start_typing("Formula to find", "fox.times_f");
    designer.press(Modifiers::NONE, Key::Tab);
    assert_eq!(designer.field("Formula to find"), "fox.times_fallen");
    designer.click("Won by the last one standing");
    let wins = expected("won", Ranking::Seed).len();
    assert_eq!(designer.read("Matches"), format!("{wins} of 200 battles"));
}
