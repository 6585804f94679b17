//! The GDScript export, as Godot 3 reads it.

use std::fs;

use counterweight::analysis::{self, Count, TableRequest};
use counterweight::exchange::Format;
use counterweight::project::Project;

use super::consumers::{HOSTILE_TEXT, exported_to_folder, hostile, in_repository, run};
use super::sample;
use crate::support::with;

/// What a script prints beside the project's export, `game.gd`, after Godot's own greeting.
fn printed(project: &Project, script: &str) -> Vec<String> {
    let folder = exported_to_folder(project, Format::GdScript, "game");
    fs::write(folder.path().join("main.gd"), script).unwrap();
    // Godot keeps its settings under the home folder, and goes on running after a script's error.
    let home = format!("HOME={}", folder.path().display());
    let text =
        run(folder.path(), "env", &[&home, "timeout", "120", "godot3-server", "-s", "main.gd"]);
    text.lines().skip(1).filter(|line| !line.trim().is_empty()).map(str::to_owned).collect()
}

#[test]
fn the_example_prints_every_cell_of_hits_of_snkrx_and_follows_a_change() {
    let script = fs::read_to_string(in_repository("examples/godot/hits_to_kill.gd")).unwrap();
    let changed =
        with(&sample("snkrx"), &[("curves.seeker_hp.1", "31"), ("actors.archer.damage", "7")]);
    for project in [sample("snkrx"), changed] {
        let table = analysis::hits_to_kill(&project, &TableRequest::default()).unwrap();
        let cells = table.cells().filter(|(_, cell)| !matches!(cell.count, Count::Seconds(_)));
        let lines = cells
            .map(|(row, it)| format!("{} {} {} {}", row.unit.id, it.merge, it.arena, it.count));
        let found = printed(&project, &script);
        assert_eq!(found.len(), 2100);
        found.iter().zip(lines).for_each(|(found, expected)| assert_eq!(*found, expected));
    }
}

#[test]
fn whole_numbers_stay_whole_and_text_stays_text() {
    let bytes = HOSTILE_TEXT
        .replace('\0', "\u{fffd}")
        .bytes()
        .map(|byte| format!("{byte:02x}"))
        .collect::<String>();
    let expected = [
        ("DATA.constants['nil'].value / 2", "-3"),
        ("DATA.constants.big.value", "9007199254740993"),
        ("typeof(DATA.constants.huge.value) == TYPE_REAL", "True"),
        ("DATA.constants.huge.value_exact", "1000000000000000000000000000001"),
        ("abs(DATA.constants.tiny.value * 1e30 + 1) < 1e-9", "True"),
        ("DATA.curves['for'].exact[3]", "1/3"),
        ("DATA.moves['end'].name.to_utf8().hex_encode()", &bytes),
    ];
    let lines: String = expected.iter().map(|(code, _)| format!("\tprint({code})\n")).collect();
    let script = format!(
        "extends SceneTree\nconst DATA = preload('game.gd').DATA\nfunc _init():\n{lines}\tquit()\n"
    );
    assert_eq!(printed(&hostile(), &script), expected.map(|(_, value)| value));
}
