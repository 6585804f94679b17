//! Building and rearranging a project with the forms and the outline.

use counterweight::project::Project;
use egui::{Key, Modifiers, Role};
use egui_kittest::kittest::Queryable;

use crate::designer::{Designer, small_project};

/// Opens a list of ids, and takes the first that `typed` finds, or else makes a new one.
pub fn choose(designer: &mut Designer, button: &str, typed: &str) {
    designer.activate(button);
    designer.find(Role::TextInput, "Find or name").type_text(typed);
    designer.wait();
    designer.press(Modifiers::NONE, Key::Enter);
}

pub fn create(designer: &mut Designer, noun: &str, name: &str) {
    designer.activate(&format!("New {noun}"));
    designer.find(Role::TextInput, &format!("Name of the new {noun}")).type_text(name);
    designer.wait();
    designer.press(Modifiers::NONE, Key::Enter);
}

fn from_menu(designer: &mut Designer, button: &str, entry: &str) {
    designer.activate(button);
    designer.activate(entry);
}

fn project(designer: &Designer) -> Project {
    designer.window.state().project().unwrap().clone()
}

#[test]
fn a_boss_with_a_second_phase_is_built_played_saved_and_reopened() {
    let mut designer = Designer::at_start_screen();
    designer.window.set_size(egui::vec2(1440.0, 1600.0));
    designer.menu("File", "New project");

    create(&mut designer, "encounter", "Lair");
    designer.pick("Encounter", "Lair");
    for name in ["Knight", "Mage"] {
        create(&mut designer, "party member", name);
        designer.enter(&format!("{name} hp"), "45");
        create(&mut designer, "table", name);
        designer.activate("Show every field");
        choose(&mut designer, &format!("Add move to Tables {}", name.to_lowercase()), "stab");
    }
    create(&mut designer, "enemy", "Old Dragon");
    designer.enter("Old Dragon hp", "90");
    create(&mut designer, "table", "Old Dragon");
    designer.activate("Show every field");
    for (id, weight) in [("claw", "3"), ("tail", "2"), ("breath", "1")] {
        choose(&mut designer, "Add move to Tables old_dragon", id);
        designer.enter(&format!("Tables old_dragon {id} weight"), weight);
    }
    from_menu(&mut designer, "Name of Tables old_dragon breath", "Go to Breath");
    designer.enter("Breath damage", "14");
    designer.enter("Breath cooldown", "2");
    let before_phase = designer.read("Mean length");

    create(&mut designer, "status", "Enraged");
    choose(&mut designer, "Add stat to Enraged add", "defense");
    designer.enter("Enraged add defense", "3");
    designer.click("Old Dragon");
    designer.activate("Add hook to Old Dragon hooks");
    from_menu(&mut designer, "Old Dragon hooks 1 on", "After hit");
    from_menu(&mut designer, "More for Old Dragon hooks 1", "When");
    designer.enter("Old Dragon hooks 1 when", "hp <= 45");
    from_menu(&mut designer, "More for Old Dragon hooks 1", "Phase");
    designer.enter("Old Dragon hooks 1 phase", "Second phase");
    from_menu(&mut designer, "Add effect to Old Dragon hooks 1 then", "Give a status");
    from_menu(&mut designer, "More for Old Dragon hooks 1 then 1", "To");
    from_menu(&mut designer, "Old Dragon hooks 1 then 1 to", "The user");
    let win_rate = designer.read("Win rate");
    assert_ne!(designer.read("Mean length"), before_phase);

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("dragon.ron");
    designer.will_choose(&path);
    designer.menu("File", "Save");
    let mut reopened = Designer::with_file(&path);
    assert_eq!(project(&reopened), project(&designer));
    assert_eq!(counterweight::battle::check(&project(&reopened)), []);
    for (path, expected) in [
        ("tables.old_dragon.tail", "2"),
        ("moves.breath.cooldown", "2"),
        ("actors.old_dragon.hooks.1.when", "hp <= 45"),
    ] {
        assert_eq!(reopened.value(path), expected);
    }
    let lair = &project(&reopened).model().encounters["lair"].clone();
    assert_eq!((lair.party.members.len(), lair.enemies.members.len()), (2, 1));
    reopened.pick("Encounter", "Lair");
    assert_eq!(reopened.read("Win rate"), win_rate);
}

#[test]
fn effects_are_changed_copied_moved_and_deleted_a_step_at_a_time() {
    let (_folder, path) = small_project();
    let mut designer = Designer::with_file(&path);
    let original = project(&designer);
    designer.click("Bite");
    from_menu(&mut designer, "Add effect to Bite then", "Deal damage");
    designer.enter("Bite then 1 amount", "7");
    from_menu(&mut designer, "More for Bite then 1", "Duplicate");
    from_menu(&mut designer, "Bite then 2", "Heal");
    assert_eq!(designer.field("Bite then 2 amount"), "7");
    from_menu(&mut designer, "More for Bite then 2", "Move up");
    from_menu(&mut designer, "More for Bite then 2", "Delete");
    let expected =
        crate::designer::SMALL_PROJECT.replace("damage: 3", "damage: 3, then: [Heal(7)]");
    assert_eq!(project(&designer), Project::parse(&expected).unwrap());

    (0..6).for_each(|_| designer.press(Modifiers::COMMAND, Key::Z));
    assert_eq!(project(&designer), original);
}

#[test]
fn opening_a_field_changes_nothing_and_clearing_it_leaves_no_trace() {
    let (_folder, path) = small_project();
    let mut designer = Designer::with_file(&path);
    let original = project(&designer);
    designer.click("Bite");
    from_menu(&mut designer, "More fields of Bite", "Use limit");
    assert_eq!(project(&designer), original);
    designer.enter("Bite use limit", "2");
    assert_eq!(designer.value("moves.bite.use_limit"), "2");
    from_menu(&mut designer, "More for Bite use limit", "Clear use limit");
    assert_eq!(project(&designer), original);
}

#[test]
fn typed_words_count_on_saving_but_not_after_escape() {
    let (_folder, path) = small_project();
    let mut designer = Designer::with_file(&path);
    designer.click("Bite");
    designer.start_typing("Bite name", "Nibble");
    designer.press(Modifiers::NONE, Key::Escape);
    assert_eq!(project(&designer).model().moves["bite"].name, "");
    designer.start_typing("Bite name", "Chomp");
    designer.press(Modifiers::COMMAND, Key::S);
    assert!(std::fs::read_to_string(&path).unwrap().contains("\"Chomp\""));
}

#[test]
fn a_copied_actor_keeps_its_moves() {
    let (_folder, path) = small_project();
    let mut designer = Designer::with_file(&path);
    from_menu(&mut designer, "Actions", "Duplicate");
    assert_eq!(designer.field("Rat 2 hp"), "7");
    assert_eq!(designer.value("tables.rat_2.scratch"), "3");
}

#[test]
fn a_problem_leads_to_its_very_field() {
    let (_folder, path) = small_project();
    let hook = r#"hooks: [(on: Fall, then: [If("true", [Heal("lukc")])])], stats: { "hp": 9 }"#;
    let text = crate::designer::SMALL_PROJECT.replace(r#"stats: { "hp": 9 }"#, hook);
    std::fs::write(&path, text).unwrap();
    let mut designer = Designer::with_file(&path);
    designer.click("1 problem");
    let place = "actors.fox.hooks.1.then.1.then.1.amount";
    designer.window.get_all_by_label(place).next().unwrap().click();
    designer.wait();
    assert_eq!(designer.read("Highlighted"), place);
}

#[test]
fn a_template_is_offered_to_be_like_but_not_to_line_up() {
    let (_folder, path) = small_project();
    let text = r#"(
        format: 1,
        actors: {
            "beast": (template: true, stats: { "hp": 5 }),
            "bear": (like: "beast"),
            "fox": (like: "bear"),
        },
        encounters: { "den": (party: ["fox"], enemies: ["bear"]) },
    )"#;
    std::fs::write(&path, text).unwrap();
    let mut designer = Designer::with_file(&path);
    designer.click("Fox");
    choose(&mut designer, "Fox like", "bea");
    assert_eq!(&*project(&designer).model().actors["fox"].like.as_ref().unwrap().id, "beast");
    designer.click("Den");
    choose(&mut designer, "Add actor to Den party members", "bea");
    assert_eq!(&*project(&designer).model().encounters["den"].party.members[1].actor.id, "bear");
}

const DEN: &str = r#"(
    format: 1,
    actors: { "cave_rat": (stats: { "hp": 7 }), "fox": (stats: { "hp": 9 }) },
    variants: { "hard_mode": (set: { "actors.fox.hp": 5 }) },
    progression: (enemies: { "cave_rat": () }),
    targets: { "few_hits": (goal: Cells(rule: "hits < 9")) },
)"#;

fn den_at(page: &str) -> Designer {
    let mut designer = Designer::with_text(DEN);
    designer.press(Modifiers::COMMAND, Key::K);
    designer.window.event(egui::Event::Text(page.into()));
    designer.wait();
    designer.press(Modifiers::NONE, Key::Enter);
    designer
}

#[test]
fn a_variant_s_values_are_found_by_their_names() {
    let mut designer = den_at("variants.hard_mode");
    assert!(designer.sees("variant · hard_mode"));
    designer.activate("Add change to Hard mode set");
    designer.find(Role::TextInput, "Find or name").type_text("rat hp");
    designer.wait();
    designer.activate("Actors › Cave rat › HP");
    assert_eq!(designer.field("Hard mode set actors.cave rat.hp"), "7");
}

#[test]
fn a_target_s_page_says_what_its_goal_measures() {
    assert!(den_at("targets.few_hits").sees("holds in each cell"));
}

#[test]
fn a_grid_s_reference_is_added_edited_and_deleted() {
    let mut designer = den_at("progression grid");
    let before = project(&designer);
    designer.activate("Add a reference");
    designer.enter("Project progression reference hp", "12");
    assert_eq!(designer.value("progression.reference.hp"), "12");
    designer.activate("Delete the reference");
    assert!(project(&designer) == before);
}

#[test]
fn undo_gives_up_typed_words_and_keeps_what_can_be_redone() {
    let (_folder, path) = small_project();
    let mut designer = Designer::with_file(&path);
    designer.click("Bite");
    designer.enter("Bite damage", "4");
    designer.press(Modifiers::COMMAND, Key::Z);
    designer.start_typing("Bite name", "Nibble");
    designer.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(designer.field("Bite name"), "");
    designer.press(Modifiers::COMMAND, Key::Y);
    assert_eq!(designer.value("moves.bite.damage"), "4");
}
