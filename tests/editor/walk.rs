//! The product's main job from end to end, on the bundled samples.

use std::fs;
use std::path::Path;

use egui::{Key, Modifiers, Role, vec2};

use crate::designer::Designer;

#[test]
fn a_designer_opens_edits_simulates_replays_saves_and_exports() {
    let folder = tempfile::tempdir().unwrap();
    let mut designer = Designer::at_start_screen();
    sees_hits_to_kill(&mut designer);
    changes_damage_and_the_hp_curve(&mut designer);
    changes_a_move_and_sees_the_results_follow(&mut designer);
    plays_steps_and_scrubs_a_battle(&mut designer);
    shares_the_replay(&mut designer, folder.path());
    undoes_saves_and_exports(&mut designer, folder.path());
}

/// The plotted hits to kill at a merge level and an arena.
fn hits(designer: &Designer, merge: usize, arena: usize) -> u32 {
    let plot = designer.read("Hits to kill by arena");
    plot.lines().nth(merge - 1).unwrap().split(", ").nth(arena - 1).unwrap().parse().unwrap()
}

fn sees_hits_to_kill(designer: &mut Designer) {
    designer.click("Open snkrx.ron");
    designer.pick("Unit", "Elementor");
    assert_eq!(hits(designer, 3, 25), 2);
    assert_eq!(designer.read("Against the reference"), "3 of 75 differ");
    designer.pick("Unit", "Plague doctor");
    assert_eq!(designer.read("Seconds to kill by arena").lines().count(), 3);
    designer.pick("Unit", "Cleric");
    assert!(designer.sees("Cleric is a support unit"));
    designer.pick("Unit", "Vagrant");
    assert_eq!((hits(designer, 1, 1), hits(designer, 1, 25)), (2, 28));
    assert_eq!(designer.read("Against the reference"), "All 75 match");
}

fn changes_damage_and_the_hp_curve(designer: &mut Designer) {
    designer.enter("Vagrant damage", "20");
    assert_eq!((hits(designer, 1, 1), hits(designer, 1, 25)), (1, 14));

    designer.drag(Role::Slider, "Seeker HP point 10", vec2(0.0, -60.0));
    let hp: u32 = designer.value("curves.seeker_hp.10").parse().unwrap();
    assert!(hp > 120, "the point is at {hp}");
    assert_eq!(hits(designer, 1, 10), hp.div_ceil(20));
    designer.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(hits(designer, 1, 10), 5);
}

fn changes_a_move_and_sees_the_results_follow(designer: &mut Designer) {
    designer.menu("File", "Close");
    designer.click("Don't save");
    designer.click("Open stratos.ron");
    designer.activate("Moves used");
    designer.pick("Battles to play", "1,000 battles");
    assert_eq!(designer.read("Slash odds"), "3/10");

    let results = |designer: &Designer| {
        ["Win rate", "Interval", "Lengths", "Slash uses"].map(|figure| designer.read(figure))
    };
    for (field, value) in [("Slash weight", "13"), ("Slash cooldown", "2"), ("Slash damage", "12")]
    {
        let before = results(designer);
        designer.enter(field, value);
        for (before, after) in before.iter().zip(results(designer)) {
            assert_ne!(*before, after, "after changing {field}");
        }
    }
    assert_eq!(designer.read("Slash odds"), "13/20");
    assert_eq!(designer.read("Stratos uses Slash"), designer.read("Slash uses"));
}

fn frame(designer: &Designer) -> usize {
    designer.read("Frame").split(' ').nth(1).unwrap().parse().unwrap()
}

fn plays_steps_and_scrubs_a_battle(designer: &mut Designer) {
    designer.click("A typical win");
    assert!(designer.read("Battle").contains("Win in"));
    assert_eq!(designer.read("Stratos on stage"), "75 / 75 HP");

    designer.click("Next frame");
    designer.press(Modifiers::NONE, Key::ArrowRight);
    designer.press(Modifiers::NONE, Key::ArrowRight);
    designer.click("Previous frame");
    assert_eq!(frame(designer), 2);
    designer.open_tab("Log");
    designer.click("The battle begins.");
    assert_eq!(frame(designer), 0);

    designer.find(Role::Button, "Play").click();
    designer.window.run_steps(12);
    designer.click("Pause");
    let paused = frame(designer);
    designer.window.run_steps(12);
    assert!(paused > 0 && frame(designer) == paused);

    designer.drag(Role::Slider, "Timeline", vec2(40.0, 0.0));
    let scrubbed = (frame(designer), designer.read("Stratos on stage"));
    assert!(scrubbed.0 > paused);
    designer.press(Modifiers::NONE, Key::End);
    assert_eq!(designer.read("What happens"), "The party wins.");
    assert!(designer.read("Stratos on stage").starts_with("0 / 75 HP, Fallen"));
    designer.drag(Role::Slider, "Timeline", vec2(40.0, 0.0));
    assert_eq!((frame(designer), designer.read("Stratos on stage")), scrubbed);
}

fn shares_the_replay(designer: &mut Designer, folder: &Path) {
    let file = folder.join("win.cwreplay");
    designer.will_choose(&file);
    designer.click("Save replay…");

    let mut by_dialog = Designer::at_start_screen();
    by_dialog.will_choose(&file);
    by_dialog.click("Open a file…");
    let seen = |designer: &mut Designer| {
        designer.press(Modifiers::NONE, Key::Home);
        (0..3).for_each(|_| designer.press(Modifiers::NONE, Key::PageDown));
        designer.press(Modifiers::SHIFT, Key::ArrowLeft);
        ["Battle", "Frame", "What happens", "Stratos on stage"].map(|figure| designer.read(figure))
    };
    for mut colleague in [by_dialog, Designer::with_file(&file)] {
        assert!(colleague.window.state().project().is_none());
        assert_eq!(seen(&mut colleague), seen(designer));
        assert!(frame(&colleague) > 0);
    }
}

fn undoes_saves_and_exports(designer: &mut Designer, folder: &Path) {
    designer.open_tab("Edit");
    designer.click("Undo the last change");
    assert_eq!(designer.field("Slash damage"), "7");

    let (project, export) = (folder.join("boss.ron"), folder.join("boss.json"));
    designer.will_choose(&project);
    designer.menu("File", "Save");
    let (saved, sample) =
        (fs::read_to_string(&project).unwrap(), include_str!("../../projects/stratos.ron"));
    let changed: Vec<_> =
        saved.lines().filter(|line| !sample.lines().any(|old| old == *line)).collect();
    assert_eq!(changed.len(), 2, "{changed:#?}");
    assert_eq!(
        counterweight::project::Project::parse(&saved).ok().as_ref(),
        designer.window.state().project()
    );

    designer.menu("File", "Export…");
    designer.will_choose(folder);
    designer.click("Choose…");
    designer.click("Export");
    let json: serde_json::Value = serde_json::from_slice(&fs::read(&export).unwrap()).unwrap();
    let slash =
        json["moves"].as_array().unwrap().iter().find(|found| found["id"] == "slash").unwrap();
    assert_eq!((slash["damage"].as_i64(), slash["cooldown"].as_i64()), (Some(7), Some(2)));
}
