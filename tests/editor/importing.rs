//! Importing a spreadsheet, with a preview.

use std::fs;
use std::path::Path;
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
    let (mut designer, sheet) = (Designer::at_start_screen(), folder.path().join("MOVES.TSV"));
    fs::write(&sheet, "id\tdamage\nbite\t5\nscratch\t2 +\n").unwrap();
    drop_file(&mut designer, &sheet);
    assert!(designer.sees("Open a project first"));
    drop_file(&mut designer, &path);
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
