//! A formula is completed, checked and worked out as it is typed.

use egui::{Key, Modifiers};

use crate::designer::{Designer, SMALL_PROJECT};

#[test]
fn a_name_is_completed_and_the_formula_then_finished() {
    let mut designer = Designer::with_text(SMALL_PROJECT);
    designer.start_typing("Bite damage", "2 * lu");
    designer.press(Modifiers::NONE, Key::Tab);
    assert_eq!(designer.field("Bite damage"), "2 * luck");
    assert_eq!(designer.value("moves.bite.damage"), "3");
    designer.press(Modifiers::NONE, Key::Enter);
    assert_eq!(designer.value("moves.bite.damage"), "2 * luck");
}

#[test]
fn a_draft_shows_its_problem_or_its_value_and_changes_nothing() {
    let mut designer = Designer::with_text(SMALL_PROJECT);
    for (typed, figure, expected) in [
        ("lukc + 1", "problem", "unknown name `lukc`; did you mean `luck`?"),
        ("1 && 2", "problem", "write `and` instead of `&&`"),
        ("luck * 1000", "value", "= 123.456789012"),
        ("hp * 10 + target.hp", "value", "= 79 for Rat against Fox at the start of Den"),
        ("d6 + luck", "value", "Depends on the battle; luck = 0.123456789012"),
    ] {
        designer.start_typing("Scratch damage", typed);
        assert_eq!(designer.read(&format!("Formula's {figure}")), expected);
        designer.press(Modifiers::NONE, Key::Escape);
        assert_eq!(designer.value("moves.scratch.damage"), "1");
    }
}
