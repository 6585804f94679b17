//! Importing a spreadsheet, with a preview.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use counterweight::exchange::{Export, Format};
use egui::{Key, Modifiers, Role};
use egui_kittest::kittest::NodeT;

use crate::designer::{Designer, small_project};
use crate::habits::Dropped;

fn drop_file(designer: &mut Designer, path: &Path) {
    designer.window.input_mut().dropped_files.push(Arc::new(Dropped(path.into())));
    designer.wait();
}

fn case(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/sheets").join(name)
}

fn shown(designer: &Designer, list: &str) -> String {
    designer.find(Role::ComboBox, list).value().unwrap()
}

fn can_apply(designer: &Designer) -> bool {
    !designer.find(Role::Button, "Apply").accesskit_node().is_disabled()
}

#[test]
fn an_import_is_previewed_and_then_applied_as_one_undo_step() {
    let (folder, path) = small_project();
    let (mut designer, sheet) = (Designer::with_file(&path), folder.path().join("moves.csv"));
    fs::write(&sheet, "id,damage,cooldown,my remarks\nbite,5,,ok\nscratch,2,,\nkick,9,1,\n")
        .unwrap();
    let before = designer.window.state().project().cloned();
    designer.will_choose(&sheet);
    designer.menu("File", "Import…");
    assert_eq!(designer.read("Change to Moves › Bite › Damage"), "From 3 to 5");
    assert_eq!(designer.read("Change to Moves › Kick"), "Added");
    assert!(designer.sees("my remarks"));
    designer.click("Cancel");
    assert_eq!(designer.window.state().project(), before.as_ref());

    drop_file(&mut designer, &sheet);
    designer.click("Apply");
    let damages =
        ["bite", "scratch", "kick"].map(|id| designer.value(&format!("moves.{id}.damage")));
    assert_eq!(damages, ["5", "2", "9"]);
    drop_file(&mut designer, &sheet);
    assert!(designer.sees("has all of these values already") && !can_apply(&designer));
    designer.click("Cancel");
    designer.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(designer.window.state().project(), before.as_ref());
}

#[test]
fn a_bad_cell_is_named_and_the_mended_file_is_read_again() {
    let (folder, path) = small_project();
    let (mut designer, sheet) = (Designer::with_file(&path), folder.path().join("MOVES.TSV"));
    fs::write(&sheet, "id\tdamage\nbite\t5\nscratch\t2 +\n").unwrap();
    drop_file(&mut designer, &sheet);
    assert!(designer.sees("row 3") && designer.sees("column B") && !can_apply(&designer));
    fs::write(&sheet, "id\tdamage\nbite\t5\nscratch\t2\n").unwrap();
    designer.click("Read again");
    designer.click("Apply");
    assert_eq!(designer.value("moves.scratch.damage"), "2");
}

#[test]
fn cells_changed_on_both_sides_show_both_values_and_wait_for_a_choice() {
    let (folder, path) = small_project();
    let (mut designer, sheet) = (Designer::with_file(&path), folder.path().join("moves.csv"));
    let earlier = designer.window.state().project().unwrap().with_value("moves.*.damage", "2");
    let files = Export::of(&earlier.unwrap()).unwrap().files(Format::Csv, "den").unwrap();
    let moves = str::from_utf8(&files[1].bytes).unwrap();
    fs::write(&sheet, moves.replace("Bite,2,", "Bite,5,").replace("Scratch,2,", "Scratch,6,"))
        .unwrap();
    drop_file(&mut designer, &sheet);
    assert!(designer.sees("Changed on both sides"));
    designer.click("Sheet: 5");
    assert!(!can_apply(&designer));
    designer.click("Project: 1");
    designer.click("Apply");
    let damages = ["bite", "scratch"].map(|id| designer.value(&format!("moves.{id}.damage")));
    assert_eq!(damages, ["5", "1"]);
}

#[test]
fn a_proposed_reading_can_be_changed_and_the_next_import_is_one_key() {
    let (folder, path) = small_project();
    let (mut designer, sheet) = (Designer::with_file(&path), folder.path().join("foes.csv"));
    fs::write(&sheet, "Foe,Vigor,ATK,Gold\nCave Bat,38,9,40\nLich,90,55,\"1,255\"\n").unwrap();
    drop_file(&mut designer, &sheet);
    let meanings = ["Foe", "Vigor", "Gold"].map(|it| shown(&designer, &format!("Meaning of {it}")));
    assert_eq!(meanings, ["Name", "+ Vigor", "+ Gold"]);
    assert!(designer.sees("no column is read as") && !can_apply(&designer));
    designer.find(Role::ComboBox, "Meaning of Vigor").click();
    designer.wait();
    designer.activate("HP");
    assert_eq!(designer.read("Change to Actors › Lich"), "Added, with hp 90, attack 55, gold 1255");
    designer.find(Role::ComboBox, "1,255 is").click();
    designer.wait();
    designer.activate("1.255");
    designer.click("Apply");
    assert_eq!(designer.value("actors.lich.gold"), "1.255");

    fs::write(&sheet, "Foe,Vigor,ATK,Gold\nCave Bat,44,9,40\nLich,90,55,\"1,755\"\n").unwrap();
    drop_file(&mut designer, &sheet);
    assert!(designer.sees("as it was last time"));
    designer.press(Modifiers::NONE, Key::Enter);
    let values = ["actors.cave_bat.hp", "actors.lich.gold"].map(|it| designer.value(it));
    assert_eq!(values, ["44", "1.755"]);
}

#[test]
fn another_encoding_can_be_picked() {
    let (folder, path) = small_project();
    let (mut designer, sheet) = (Designer::with_file(&path), folder.path().join("foes.csv"));
    fs::write(&sheet, b"id,name,hp\nelf,Caf\xe9,5\n").unwrap();
    drop_file(&mut designer, &sheet);
    assert!(designer.sees("Café"));
    designer.find(Role::ComboBox, "Encoding").click();
    designer.wait();
    designer.activate("Cyrillic (windows-1251)");
    designer.click("Apply");
    let model = designer.window.state().project().unwrap().model();
    assert_eq!([&model.actors["elf"].name, &model.imports[0].encoding], ["Cafй", "windows-1251"]);
}

#[test]
fn pasted_cells_are_previewed_as_a_sheet() {
    let (_folder, path) = small_project();
    let mut designer = Designer::with_file(&path);
    designer.paste("Skill\tPower\tCD\nBite\t8\t2\nTail Whip\t4\t1\n");
    assert_eq!(shown(&designer, "It lists"), "Moves");
    designer.click("Apply");
    let values = ["moves.bite.damage", "moves.tail_whip.cooldown"].map(|it| designer.value(it));
    assert_eq!(values, ["8", "1"]);
}

#[test]
fn a_bestiary_on_the_start_screen_becomes_a_project_with_a_plot() {
    let mut designer = Designer::at_start_screen();
    drop_file(&mut designer, &case("bestiary.csv"));
    designer.click("Cancel");
    assert!(designer.window.state().project().is_none());

    designer.will_choose(&case("bestiary.csv"));
    designer.click("Open a file…");
    designer.click("Create project");
    assert_eq!(designer.value("actors.lich_king.hp"), "1450");
    assert!(designer.sees("Hits to kill"));
    let project = designer.window.state().project().unwrap();
    assert_eq!(project.model().progression.as_ref().unwrap().enemies.len(), 15);
    assert!(counterweight::battle::check(project).iter().all(|problem| !problem.is_error()));
}
