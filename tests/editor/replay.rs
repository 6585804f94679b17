//! Opening replays, branching them, and playing them on the open project.

use std::fs;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use counterweight::project::Project;
use counterweight::replay::{Replay, WhatIf};
use egui::{Key, Modifiers, Role};
use egui_kittest::kittest::{NodeT, Queryable};

use crate::designer::Designer;
use crate::habits::Dropped;

/// Nothing is rolled. The fox bites for 3 and the rat for 4, so the fox falls in round 2.
const DEN: &str = r#"(
    format: 1,
    actors: {
        "fox": (stats: { "hp": 8 }, brain: First([Use("pounce"), Use("bite"), Use("maul")])),
        "rat": (stats: { "hp": 9 }, brain: Use("nip")),
    },
    moves: {
        "pounce": (damage: 1, needs: "round > 50", on_hit: [Give("dazed", 1)]),
        "bite": (damage: 3),
        "maul": (damage: 6),
        "nip": (damage: 4),
    },
    statuses: { "dazed": (skips_turn: true) },
    encounters: { "den": (party: ["fox"], enemies: ["rat"]) },
)"#;

fn recorded() -> Replay {
    Replay::record(&Project::parse(DEN).unwrap(), "den", None, 5).unwrap()
}

fn file_of(bytes: &[u8]) -> (tempfile::TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("den.cwreplay");
    fs::write(&path, bytes).unwrap();
    (folder, path)
}

fn watching(bytes: &[u8]) -> Designer {
    Designer::with_file(&file_of(bytes).1)
}

fn drop_file(designer: &mut Designer, path: &Path) {
    designer.window.input_mut().dropped_files.push(std::sync::Arc::new(Dropped(path.into())));
    designer.wait();
}

fn choose(designer: &mut Designer, name: &str) {
    designer.find(Role::RadioButton, name).click_accesskit();
    designer.wait();
}

fn set(designer: &mut Designer, actor: &str, what: &str, text: &str) {
    designer.activate("Change an actor");
    designer.click(actor);
    designer.click(&format!("Set {what}"));
    designer.enter(&format!("What if {actor}: {what}"), text);
}

fn both(designer: &Designer, figure: &str) -> Vec<String> {
    designer.window.get_all_by_label(figure).map(|node| node.value().unwrap()).collect()
}

fn outcomes(designer: &Designer, left: &str, right: &str) -> [String; 2] {
    [left, right].map(|side| designer.read(&format!("{side}: outcome")))
}

fn chances(designer: &Designer) -> [String; 3] {
    ["Chance without the what-if", "Chance with the what-if", "Change in the chance"]
        .map(|name| designer.read(name))
}

#[test]
fn a_forced_move_plays_on_beside_the_original_and_is_shared() {
    let mut designer = watching(&recorded().to_bytes());
    designer.open_tab("What if");
    assert_eq!(designer.read("Decision to change"), "Fox's move · Round 1");
    assert!(designer.find(Role::RadioButton, "Pounce").accesskit_node().is_disabled());
    assert_eq!(designer.read("What blocks Pounce"), "its condition doesn't hold");
    choose(&mut designer, "Maul");
    designer.click("Play on");
    assert_eq!(designer.read("The what-if"), "What if Fox uses Maul?");
    assert_eq!(chances(&designer), ["0%", "100%", "+100.0 points"]);
    let ends = ["Loss in 2 rounds", "Win in 2 rounds"];
    assert_eq!(outcomes(&designer, "Original", "Branch"), ends);

    designer.click("Next frame");
    assert_eq!(both(&designer, "What happens"), ["Fox uses Bite on Rat.", "Fox uses Maul on Rat."]);
    designer.click("Next frame");
    let hits = ["Fox hits Rat for 3.", "Fox hits Rat for 6."];
    assert_eq!(both(&designer, "What happens"), hits);
    designer.open_tab("Original");
    assert_eq!(both(&designer, "What happens"), hits);
    designer.click("Go to the end");
    assert_eq!(both(&designer, "What happens")[1], "The party wins.");

    let (_folder, path) = file_of(b"");
    designer.will_choose(&path);
    designer.click("Save the branch…");
    let colleague = Designer::with_file(&path);
    assert_eq!(outcomes(&colleague, "Original", "Branch"), ends);
    assert_eq!(chances(&colleague), chances(&designer));
}

#[test]
fn a_branch_is_changed_branched_again_and_dropped() {
    let mut designer = watching(&recorded().to_bytes());
    designer.open_tab("What if");
    set(&mut designer, "Rat", "HP", "some");
    assert!(designer.find(Role::Button, "Play on").accesskit_node().is_disabled());
    // A what-if that ends the battle has no decision after it, and can still be changed.
    for (hp, end) in [("0", "Win in 1 round"), ("7", "Loss in 2 rounds")] {
        designer.enter("What if Rat: HP", hp);
        designer.click("Play on");
        assert_eq!(outcomes(&designer, "Original", "Branch"), ["Loss in 2 rounds", end]);
    }
    assert_eq!(chances(&designer)[2], "No change");

    designer.click("Next turn");
    designer.click("Next turn");
    assert_eq!(designer.read("Decision to change"), "Rat's move · Round 1");
    designer.start_typing("Find a value to change", "rat hp");
    assert!(designer.sees("No value has these words"));
    designer.enter("Find a value to change", "nip damage");
    designer.enter("What if Nip › Damage", "1");
    designer.click("Play on");
    assert_eq!(designer.read("The what-if"), "What if Nip › Damage is 1?");
    assert_eq!(both(&designer, "What happens")[1], "What if Nip › Damage is 1?");
    assert_eq!(
        outcomes(&designer, "Earlier branch", "Branch"),
        ["Loss in 2 rounds", "Win in 3 rounds"]
    );

    designer.click("Drop the branch");
    designer.click("Don't save");
    assert_eq!(designer.read("The what-if"), "What if Rat's HP is 7?");
    designer.click("Drop the branch");
    designer.click("Don't save");
    assert_eq!(designer.read("Battle"), "Seed 5 · Loss in 2 rounds");

    designer.click("Go to the start");
    set(&mut designer, "Rat", "Dazed", "5");
    designer.click("Play on");
    assert_eq!(designer.read("Branch: outcome"), "Win in 3 rounds");
    set(&mut designer, "Fox", "HP", "1.5");
    assert!(designer.sees("can't hold"));
}

/// A file of `release`, with its checksum.
fn sealed(format: u8, release: &str, packed: &[u8]) -> Vec<u8> {
    let head = [format, 0, release.len() as u8];
    let size = (packed.len() as u64).to_le_bytes();
    let mut bytes = [b"\x89CWRPLY\n", &head[..], release.as_bytes(), &size, packed].concat();
    bytes.extend(*blake3::hash(&bytes).as_bytes());
    bytes
}

#[test]
fn a_battle_that_this_release_plays_differently_says_so() {
    let (bytes, mut json) = (recorded().to_bytes(), String::new());
    let packed = &bytes[19 + usize::from(bytes[10])..];
    flate2::read::DeflateDecoder::new(packed).read_to_string(&mut json).unwrap();
    let mut encoder = flate2::write::DeflateEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(json.replace("damage: 3", "damage: 2").as_bytes()).unwrap();
    let mut designer = watching(&sealed(1, "0.0.1", &encoder.finish().unwrap()));
    designer.open_tab("What if");
    assert!(
        designer.sees("can be watched, but not changed. It was recorded by Counterweight 0.0.1")
    );
    assert!(designer.sees("from frame 3 on") && !designer.sees("Play on"));
}

#[test]
fn a_replay_plays_as_recorded_on_changed_data_and_shows_what_differs() {
    let mut designer = Designer::with_text(&DEN.replace("damage: 4", "damage: 2"));
    drop_file(&mut designer, &file_of(&recorded().to_bytes()).1);
    assert_eq!(designer.read("Battle"), "Seed 5 · Loss in 2 rounds");
    designer.click("Play on this project");
    assert_eq!(
        outcomes(&designer, "As recorded", "On this project"),
        ["Loss in 2 rounds", "Win in 3 rounds"]
    );
    assert_eq!(designer.read("Differences"), "1 change");
    assert_eq!(designer.read("Change to moves.nip.damage"), "From 4 to 2");
    designer.click("Go to the first difference");
    assert_eq!(both(&designer, "What happens"), ["Rat hits Fox for 4.", "Rat hits Fox for 2."]);

    designer.find(Role::Link, "Moves › Nip › Damage").click();
    designer.wait();
    designer.enter("Nip damage", "4");
    designer.open_tab("Replay");
    assert_eq!(designer.read("Parting"), "The battle is the same");
    assert_eq!(designer.read("Differences"), "0 changes");
    designer.click("Stop comparing");
    assert_eq!(both(&designer, "What happens"), ["Rat hits Fox for 4."]);
}

#[test]
fn watching_twice_or_backwards_shows_the_same_frames() {
    let replay = recorded();
    let mut designer = watching(&replay.to_bytes());
    let mut watch = |key| {
        let frames = replay.frames().iter().map(|_| {
            let seen = ["What happens", "Fox on stage", "Rat on stage"].map(|it| designer.read(it));
            designer.press(Modifiers::NONE, key);
            seen
        });
        frames.collect::<Vec<_>>()
    };
    let (first, mut back, second) =
        (watch(Key::ArrowRight), watch(Key::ArrowLeft), watch(Key::ArrowRight));
    back.reverse();
    assert!(first.iter().map(|seen| &seen[0]).eq(replay.frames().iter().map(|it| &it.text)));
    assert_eq!((&back, &second), (&first, &first));
}

#[test]
fn a_replay_opens_by_dialog_and_by_a_drop_and_leaves_the_project_alone() {
    let (_folder, path) = file_of(&recorded().to_bytes());
    let by_dialog = |designer: &mut Designer, path: &Path| {
        designer.will_choose(path);
        designer.press(Modifiers::COMMAND, Key::O);
    };
    for open in [by_dialog, drop_file] {
        let (mut alone, mut editing) = (Designer::at_start_screen(), Designer::with_text(DEN));
        editing.enter("Rat hp", "30");
        for designer in [&mut alone, &mut editing] {
            open(designer, &path);
            assert_eq!(designer.read("Battle"), "Seed 5 · Loss in 2 rounds");
        }
        assert!(alone.window.state().project().is_none());
        assert_eq!(editing.value("actors.rat.hp"), "30");
    }
}

#[test]
fn a_cut_or_newer_file_says_why_and_the_open_replay_stays() {
    let bytes = recorded().to_bytes();
    let cut = &bytes[..bytes.len() / 2];
    assert!(watching(cut).sees("den.cwreplay: the replay is cut short"));
    let mut designer = watching(&bytes);
    drop_file(&mut designer, &file_of(&sealed(7, "9.1.0", b"")).1);
    let message = designer.window.get_by_label_contains("9.1.0").value().unwrap();
    assert!(message.contains(env!("CARGO_PKG_VERSION")), "{message}");
    assert_eq!(designer.read("Battle"), "Seed 5 · Loss in 2 rounds");
}

#[test]
fn a_replays_data_opens_as_a_project_once_unsaved_work_is_given_up() {
    let mut designer = Designer::with_text(DEN);
    designer.enter("Rat hp", "30");
    drop_file(&mut designer, &file_of(&recorded().to_bytes()).1);
    for (answer, hp) in [("Cancel", "30"), ("Don't save", "9")] {
        designer.menu("More for this replay", "Open its data as a project");
        designer.click(answer);
        assert_eq!(designer.value("actors.rat.hp"), hp);
    }
    assert!(designer.window.state().project() == Some(&recorded().project().unwrap()));
    designer.open_tab("Replay");
    assert_eq!(designer.read("Battle"), "Seed 5 · Loss in 2 rounds");
}

#[test]
fn a_battle_is_copied_as_text() {
    let branch = recorded().branch(0, &WhatIf::default().forcing("maul", None)).unwrap();
    let mut designer = watching(&branch.to_bytes());
    designer.click("More for this replay");
    designer.find(Role::Button, "Copy as text").click_accesskit();
    let copied = (0..30_000).find_map(|_| {
        std::thread::sleep(std::time::Duration::from_millis(2));
        designer.window.step();
        designer.window.output().platform_output.commands.iter().find_map(|command| match command {
            egui::OutputCommand::CopyText(text) => Some(text.clone()),
            _ => None,
        })
    });
    assert_eq!(copied, Some(branch.to_text()));
}

#[test]
fn from_a_run_to_a_wipe_to_its_turning_point_to_the_rule_to_a_what_if() {
    let mut designer = Designer::at_start_screen();
    designer.click("Open stratos.ron");
    designer.activate("A typical loss");
    assert_eq!(designer.read("Battle"), "Seed 30 · Loss in 14 rounds");
    designer.click("Turning point");
    assert_eq!(designer.read("Explained"), "Delilah uses Picnic on Stratos and Delilah.");

    let rule = "stratos.standing and hp_share < 30% and stratos.hp_share < 30% and chance(35%)";
    designer.window.get_by_label(&format!("If {rule}")).click();
    designer.wait();
    assert_eq!(designer.field("Delilah hp"), "60");
    let mut fields = designer.window.get_all_by_role(Role::TextInput);
    assert!(fields.any(|field| field.value().as_deref() == Some(rule)));
    drop(fields);

    designer.open_tab("Replay");
    designer.open_tab("What if");
    assert_eq!(designer.read("Decision to change"), "Delilah's move · Round 13");
    choose(&mut designer, "Revive Stratos");
    designer.click("Play on");
    assert_eq!(
        outcomes(&designer, "Original", "Branch"),
        ["Loss in 14 rounds", "Win in 14 rounds"]
    );
    assert_eq!(chances(&designer), ["0%", "79.5%", "+79.5 points"]);
    assert!(designer.read("Interval of the change").starts_with("+78.2 to +80.7"));
    assert!(!designer.sees("Play on this project"), "the project is as it was");
}
