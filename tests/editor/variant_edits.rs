//! Where an edit goes while a variant is picked, and how what it overrides is marked.

use counterweight::project::Project;
use egui::{Event, Key, Modifiers, Role, vec2};

use crate::designer::Designer;
use crate::variant_figures::{BARN, cell, go_to, in_hard};

fn written(designer: &Designer) -> Project {
    designer.window.state().project().unwrap().clone()
}

/// The value as written, and in Hard.
fn both(designer: &Designer, path: &str) -> [String; 2] {
    let hard = written(designer).with_variant("hard").unwrap();
    [designer.value(path), hard.values(Some(path)).unwrap()[0].text.clone()]
}

#[test]
fn what_is_typed_or_dragged_goes_to_the_variant_and_is_undone() {
    let mut designer = in_hard(BARN);
    designer.enter("Gnaw weight", "50%");
    assert_eq!(both(&designer, "tables.rat.gnaw"), ["1", "3"]);
    designer.click("Owl");
    designer.enter("Owl hp", "75");
    designer.drag(Role::TextInput, "Owl attack", vec2(24.0, 0.0));
    assert_eq!(both(&designer, "actors.owl.hp"), ["7", "75"]);
    assert_eq!(both(&designer, "actors.owl.attack"), ["1", "5"]);
    assert_eq!(designer.field("Owl attack"), "5");
    (0..3).for_each(|_| designer.click("Undo the last change"));
    assert_eq!(written(&designer), Project::parse(BARN).unwrap());
}

#[test]
fn an_override_shows_its_base_value_and_is_dropped_or_made_the_base() {
    let mut designer = in_hard(BARN);
    designer.click("Owl");
    assert!(!designer.sees("Override of Owl attack"));
    designer.click("Override of Owl hp");
    designer.click("Use the base value, 7");
    assert_eq!(designer.field("Owl hp"), "7");
    assert!(!designer.sees("Override of Owl hp"));
    designer.click("Undo the last change");

    designer.click("All actors");
    designer.click("Override of Owl hp");
    designer.click("Make 70 the base value");
    assert_eq!(both(&designer, "actors.owl.hp"), ["70", "70"]);
    assert!(!designer.sees("Override of Owl hp"));
}

#[test]
fn a_paste_outlasts_a_wildcard_and_its_new_rows_join_the_project() {
    let wild = r#""actors.owl.hp": 70, "actors.*.hp": 50"#;
    let mut designer = in_hard(&BARN.replace(r#""actors.owl.hp": 70"#, wild));
    designer.click("All actors");
    designer.find(Role::Cell, "Owl id").click();
    designer.wait();
    designer.window.event(Event::Paste("owl\t\t61\t1\nbat\t\t3\t2\n".into()));
    designer.wait();
    assert_eq!(["Owl hp", "Bat hp", "Fox hp"].map(|it| cell(&designer, it)), ["61", "3", "50"]);
    assert_eq!(["owl", "bat"].map(|it| designer.value(&format!("actors.{it}.hp"))), ["7", "3"]);
}

#[test]
fn copies_renames_and_reverts_bake_nothing_into_the_project() {
    let mut designer = in_hard(BARN);
    designer.click("Owl");
    designer.menu("Actions", "Duplicate");
    assert_eq!(both(&designer, "actors.owl_2.hp"), ["7", "70"]);
    designer.click("Undo the last change");

    go_to(&mut designer, "curves.life");
    designer.press(Modifiers::COMMAND, Key::R);
    designer.enter("New id", "bulk");
    assert_eq!(both(&designer, "actors.rat.hp"), ["bulk[level]"; 2]);
    assert_eq!(both(&designer, "curves.bulk.2"), ["20", "40"]);
    designer.click("1 unsaved change");
    designer.click("Revert Curves › Bulk");
    assert_eq!(written(&designer), Project::parse(BARN).unwrap());
}

#[test]
fn a_curve_is_scaled_in_the_variant_and_reshaped_in_the_project() {
    let mut designer = in_hard(&BARN.replace("life.2", "life.3"));
    designer.click("Life");
    designer.enter("Scale or shift by", "+1");
    let levels = |it: &Designer| [1, 2, 3].map(|level| both(it, &format!("curves.life.{level}")));
    assert_eq!(levels(&designer), [["10", "16"], ["20", "21"], ["30", "41"]]);
    designer.click("Add a level");
    assert_eq!(designer.value("curves.life.4"), "30");
    designer.pick("Given as", "A few points");
    assert_eq!(both(&designer, "curves.life.1"), ["10", "16"]);
    assert_eq!(both(&designer, "curves.life.3"), ["30", "41"]);
}

#[test]
fn an_import_of_base_values_goes_to_the_project() {
    let mut designer = in_hard(BARN);
    let sheet = designer.data.path().join("actors.csv");
    std::fs::write(&sheet, "id,hp\nowl,8\n").unwrap();
    designer.will_choose(&sheet);
    designer.menu("File", "Import…");
    assert_eq!(designer.read("Change to Actors › Owl › HP"), "From 7 to 8");
    designer.click("Apply");
    assert_eq!(both(&designer, "actors.owl.hp"), ["8", "70"]);
}

#[test]
fn a_mistake_in_a_hidden_base_value_is_not_blamed_on_the_variant_s() {
    let mut designer = in_hard(&BARN.replace(r#""fury": 2"#, r#""fury": "1 + lukc""#));
    go_to(&mut designer, "constants.fury");
    designer.start_typing("fury", "5");
    assert!(designer.sees("1 problem") && !designer.sees("Formula's problem"));
}

#[test]
fn another_variant_s_page_starts_from_base_values() {
    let mut designer = in_hard(BARN);
    go_to(&mut designer, "variants.easy");
    designer.activate("Add change to Easy set");
    designer.enter("Find or name", "actors.owl.hp");
    assert_eq!(designer.value("variants.easy.set.actors.owl.hp"), "7");
    designer.click("Show this variant");
    assert_eq!(designer.read("Variant in view"), "Easy");
}
