//! `export --format rpgmaker`.

use std::collections::BTreeMap;
use std::fs;

use serde_json::{Value, json};

use super::{Folder, with_small};

const SEND: &str = "export made.ron --format rpgmaker --out game";

impl Folder {
    fn game_files(&self) -> BTreeMap<String, String> {
        let files = fs::read_dir(self.path("game/data")).unwrap().map(Result::unwrap);
        files
            .map(|it| {
                (it.file_name().into_string().unwrap(), fs::read_to_string(it.path()).unwrap())
            })
            .collect()
    }

    /// Changes the first match in a file of the game.
    fn change(&self, file: &str, old: &str, new: &str) {
        let name = format!("game/data/{file}.json");
        assert!(self.read(&name).contains(old));
        self.write(&name, &self.read(&name).replacen(old, new, 1));
    }
}

fn paths(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|it| it["path"].as_str().unwrap()).collect()
}

#[test]
fn with_no_edit_nothing_is_written() {
    let folder = with_small();
    folder.made();
    let before = (folder.game_files(), folder.read("made.ron"));
    let empty = json!({ "files": [], "changes": [], "conflicts": [], "changed_in_game": [], "not_sent": [], "notes": [] });
    assert_eq!(folder.json(SEND, 0), empty);
    assert_eq!(folder.json(&format!("{SEND} --check --set constants.party_level=9"), 0), empty);
    assert_eq!((folder.game_files(), folder.read("made.ron")), before);
}

#[test]
fn edits_go_back_and_every_other_byte_stays() {
    let [folder, wanted] = [(); 2].map(|()| {
        let folder = with_small();
        folder.change("Enemies", "[\n", "\u{feff}[\r\n");
        folder
    });
    folder.made();
    for (edit, file, old, new) in [
        ("actors.buffer.hp=650", "Enemies", "[700,", "[650,"),
        ("actors.buffer.eva=0.1", "Enemies", "0.05", "0.1"),
        (
            "tables.buffer.rally=7",
            "Enemies",
            r#""skillId": 3, "rating": 5"#,
            r#""skillId": 3, "rating": 7"#,
        ),
        ("moves.blaze.cost.mp=12", "Skills", r#""mpCost": 10"#, r#""mpCost": 12"#),
        ("moves.volley.damage=atk*3", "Skills", "a.atk * 2 - b.def", "a.atk * 3"),
        ("moves.smash.hits=3", "Skills", r#""repeats": 2"#, r#""repeats": 3"#),
        ("items.brand.add.atk=11", "Weapons", "0, 8,", "0, 11,"),
        ("curves.guard_hp.2=410", "Classes", "402", "410"),
        ("statuses.venom.add.hrg=-0.1", "States", "-0.07", "-0.1"),
    ] {
        folder.text(&format!("set made.ron {edit}"), 0);
        wanted.change(file, old, new);
    }
    folder.text("rename made.ron actors.buffer brute", 0);
    folder.text("rename made.ron moves.rally cheer", 0);
    let before = folder.game_files();
    assert_eq!(paths(&folder.json(&format!("{SEND} --check"), 1)["changes"]).len(), 9);
    assert_eq!(folder.game_files(), before);
    let said = folder.text(SEND, 0);
    assert!(
        said.contains("9 values written")
            && said.contains("open it again")
            && !said.contains("can't"),
        "{said}"
    );
    assert_eq!(folder.game_files(), wanted.game_files());
    folder.text(&format!("{SEND} --check"), 0);

    // What was sent counts as the project's own, so it can be edited again.
    folder.text("set made.ron actors.brute.hp=700", 0);
    assert_eq!(paths(&folder.json(SEND, 0)["changes"]), ["actors.brute.hp"]);
}

#[test]
fn a_value_that_was_changed_in_rpg_maker_is_not_overwritten() {
    let folder = with_small();
    folder.made();
    folder.text("set made.ron actors.buffer.hp=650 actors.buffer.def=25 tables.buffer.rally=7", 0);
    folder.change("Enemies", "[700, 0, 34,", "[800, 0, 40,");
    // An action is known by its skill, wherever it has been moved to.
    folder.change("Enemies", r#""skillId": 1,"#, r#""skillId": 33,"#);
    folder.change("Enemies", r#""skillId": 3,"#, r#""skillId": 1,"#);
    folder.change("Enemies", r#""skillId": 33,"#, r#""skillId": 3,"#);
    let sent = folder.json(SEND, 1);
    assert_eq!(
        sent["conflicts"],
        json!([{ "path": "actors.buffer.hp", "record": "Enemies 1", "game": "800", "project": "650" }])
    );
    assert_eq!(paths(&sent["changed_in_game"]), ["actors.buffer.atk"]);
    let enemies = folder.read("game/data/Enemies.json");
    assert!(
        enemies.contains("[800, 0, 40, 25,") && enemies.contains(r#""skillId": 3, "rating": 7"#)
    );
    folder.text(&format!("{SEND} --force"), 0);
    assert!(folder.read("game/data/Enemies.json").contains("[650, 0, 40, 25,"));
}

#[test]
fn an_edit_that_cannot_go_back_is_listed() {
    let folder = with_small();
    folder.made();
    let before = folder.game_files();
    let edits = "actors.buffer.hp=70*level tables.buffer.rally=12 moves.blaze.damage=2d6 moves.blaze.cooldown=2 actors.ada.atk=9";
    folder.text(&format!("set made.ron {edits}"), 0);
    let sent = folder.json(SEND, 0);
    let causes = Vec::from_iter(
        sent["not_sent"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| format!("{}: {}", it["path"], it["cause"]).replace('"', "")),
    );
    let elsewhere = "it isn't one of the values that can be sent";
    assert_eq!(
        causes,
        [
            "actors.buffer.hp: RPG Maker holds a plain number here",
            "tables.buffer.rally: RPG Maker holds a whole number from 1 to 9 here, not 12",
            "moves.blaze.damage: RPG Maker's formulas can't say `2d6`",
            &format!("actors.ada.atk: {elsewhere}"),
            &format!("moves.blaze.cooldown: {elsewhere}"),
        ]
    );
    assert_eq!(folder.game_files(), before);
    assert!(
        folder
            .run("export den.ron --format rpgmaker --out game")
            .stderr
            .contains("wasn't made from an RPG Maker game")
    );
}
