//! A field changes the project when the user means it to, and only then.

use egui::{Key, Modifiers, Role, vec2};
use egui_kittest::kittest::Queryable;

use crate::designer::{Designer, SMALL_PROJECT};

fn at_the_rat() -> Designer {
    Designer::with_text(SMALL_PROJECT)
}

#[test]
fn tabbing_through_every_field_changes_nothing() {
    let mut designer = at_the_rat();
    let opened = designer.window.state().project().cloned();
    for (page, field) in [("Rat", "Scratch hits"), ("Constants", "luck")] {
        designer.click(page);
        let mut was_reached = false;
        for _ in 0..120 {
            designer.press(Modifiers::NONE, Key::Tab);
            was_reached |= (designer.window.query_by_role_and_label(Role::TextInput, field))
                .is_some_and(|field| field.is_focused());
        }
        assert!(was_reached, "{field}");
    }
    assert_eq!(designer.window.state().project().cloned(), opened);
}

#[test]
fn typed_numbers_are_read_as_meant_or_refused() {
    let mut designer = at_the_rat();
    for (typed, stored, is_refused) in [
        ("1,5", "1.5", false),
        ("1,500", "1.5", true),
        ("nan", "1.5", true),
        ("2 *", "1.5", true),
        ("=2 * 3", "2 * 3", false),
    ] {
        designer.enter("Bite damage", typed);
        assert_eq!(designer.value("moves.bite.damage"), stored, "{typed}");
        assert_eq!(designer.sees("wasn't changed"), is_refused, "{typed}");
    }
}

#[test]
fn typing_counts_on_leaving_the_field_unless_by_escape() {
    let mut designer = at_the_rat();
    designer.start_typing("Bite damage", "8");
    designer.press(Modifiers::NONE, Key::Escape);
    assert_eq!(designer.value("moves.bite.damage"), "3");
    designer.start_typing("Bite damage", "4");
    designer.press(Modifiers::NONE, Key::Tab);
    assert_eq!(designer.value("moves.bite.damage"), "4");
    designer.start_typing("Bite damage", "5");
    designer.click("Constants");
    assert_eq!(designer.value("moves.bite.damage"), "5");
}

#[test]
fn a_value_stays_undone_while_its_field_has_the_focus() {
    let mut designer = at_the_rat();
    designer.enter("Bite damage", "4");
    designer.start_typing("Bite damage", "5");
    designer.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(designer.field("Bite damage"), "4");
    designer.press(Modifiers::COMMAND, Key::Z);
    assert!(designer.find(Role::TextInput, "Bite damage").is_focused());
    designer.press(Modifiers::NONE, Key::Enter);
    assert_eq!(designer.value("moves.bite.damage"), "3");
    designer.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    assert_eq!(designer.value("moves.bite.damage"), "4");
}

#[test]
fn a_drag_is_one_undo_step() {
    let mut designer = at_the_rat();
    designer.drag(Role::TextInput, "Bite damage", vec2(48.0, 0.0));
    assert_eq!(designer.value("moves.bite.damage"), "11");
    designer.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(designer.value("moves.bite.damage"), "3");
}

#[test]
fn a_problem_is_listed_and_leads_to_its_page() {
    let mut designer = at_the_rat();
    designer.enter("Bite damage", "lukc");
    designer.click("1 problem");
    designer.window.get_all_by_label("moves.bite.damage").next().unwrap().click();
    designer.wait();
    assert!(!designer.sees("Bite weight"));
    designer.enter("Bite damage", "2");
    assert!(designer.sees("No problems"));
}
