//! Ordinary sheets that are easy to read wrongly.

use std::path::Path;

use counterweight::exchange::Import;

use crate::support::case;

fn import(file: &str) -> Result<Import, String> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/sheets").join(file);
    Import::read(&case("sheets/game"), &path).map_err(|error| error.to_string())
}

fn changes(file: &str) -> Vec<String> {
    let import = import(file).unwrap_or_else(|error| panic!("{error}"));
    let spelt = |it: &counterweight::project::Change| {
        let new = import.project().text_at(&it.place);
        format!("{} {}", it.place, new.unwrap_or_default())
            .replace("actors.", "")
            .replace(".stats", "")
    };
    import.changes().iter().map(spelt).collect()
}

fn value(file: &str, path: &str) -> String {
    import(file).unwrap().project().values(Some(path)).unwrap().remove(0).text
}

#[test]
fn a_legacy_encoding_is_read_and_named() {
    for (file, encoding, name) in
        [("shift-jis.csv", "Shift_JIS", "ゴブリン"), ("windows-1251.csv", "windows-1251", "Гоблин")]
    {
        let import = import(file).unwrap();
        assert_eq!(import.project().model().actors["goblin"].name, name);
        assert!(import.notes()[0].contains(encoding), "{:?}", import.notes());
    }
}

#[test]
fn a_second_header_a_total_and_a_row_of_types_are_no_entries() {
    let two = ["goblin.hp 50", "goblin.attack 4", "cave_troll.hp 95", "cave_troll.defense 10"];
    assert_eq!(changes("two-tables.csv"), two);
    assert_eq!(changes("totals.csv"), two[..2]);
    assert_eq!(
        changes("marker-rows.csv"),
        ["goblin.hp 55", "goblin.attack 4", "cave_troll.hp 120", "cave_troll.attack 11"]
    );
}

#[test]
fn a_workbook_is_read_as_it_shows() {
    assert_eq!(changes("merged.xlsx").iter().filter(|it| it.ends_with(".hp 60")).count(), 3);
    assert_eq!(value("hidden.xlsx", "actors.hero.hp"), "40");
    assert!(import("hidden.xlsx").unwrap().notes().iter().any(|note| note.contains("hidden")));
}

#[test]
fn stats_play_as_their_cells_say() {
    let project = import("decimals.csv").unwrap().project().clone();
    assert_eq!(["dodge", "reload"].map(|stat| project.model().stats[stat].decimals), [2, 1]);
    assert_eq!(value("level.csv", "actors.crab.level"), "7");
    assert!(changes("max-hp.csv").contains(&"goblin.hp 200".to_owned()));
    assert!(
        !import("max-hp.csv").unwrap().project().model().actors["goblin"]
            .stats
            .contains_key("max_hp")
    );
}

#[test]
fn what_has_no_one_reading_is_refused_with_what_to_write() {
    for (file, advice) in [
        ("current-of-max.csv", "write one number"),
        ("ranges.csv", "`between(10, 14)`"),
        ("ranges.csv", "`List([10, 15, 20])`"),
        ("uncalculated.xlsx", "recalculate"),
        ("packed.csv", "a column for each stat"),
        ("transposed.csv", "a row for each actor"),
    ] {
        let error = import(file).err().unwrap_or_else(|| panic!("{file} was taken"));
        assert!(error.contains(advice), "{error}");
    }
}
