//! An exported sheet comes back with only its edits.

use std::fs;

use super::{
    Folder, assert_refused, cell, edit_actor, exported, import, read_csv, rework, rework_workbook,
};

const IMPORT: &str = "import game.ron out/actors.csv";
const NOTHING: [&str; 0] = [];

#[test]
fn only_edited_cells_are_taken_however_the_sheet_is_rearranged() {
    let rearrangements: [fn(&mut super::Grid); 5] = [
        |_| {},
        |grid| grid[1..].reverse(),
        |grid| drop(grid.pop()),
        |grid| grid.iter_mut().for_each(|row| row.reverse()),
        // A sort that leaves the last column behind.
        |grid| {
            let [_, hero, goblin, _] = &mut grid[..] else { panic!("three actors") };
            let last = hero.len() - 1;
            hero[..last].swap_with_slice(&mut goblin[..last]);
        },
    ];
    for rearrange in rearrangements {
        let folder = exported("csv");
        folder.text("set game.ron actors.hero.hp=77 actors.goblin.attack=2", 0);
        edit_actor(&folder, "goblin", "hp", "55");
        rework(&folder, "out/actors.csv", rearrange);
        fs::rename(folder.path("out/actors.csv"), folder.path("mailed.csv")).unwrap();
        fs::remove_dir_all(folder.path("out")).unwrap();
        assert_eq!(import(&folder, "mailed.csv"), ["actors.goblin.hp=55"]);
    }
}

#[test]
fn every_table_that_is_imported_remembers() {
    let folder = Folder::new();
    let curves = r#"format: 1, curves: { "xp": List([10, 20]) },"#;
    folder.write("game.ron", &super::DEN.replace("format: 1,", curves));
    folder.text("export game.ron --format xlsx --out out", 0);
    let newer =
        "constants.power=5 curves.xp.1=11 tables.fox.bite=2 moves.bite.hits=2 actors.fox.hp=7";
    folder.text(&format!("set game.ron {newer}"), 0);
    assert_eq!(import(&folder, "out/game.xlsx"), NOTHING);
    rework_workbook(&folder, |sheets| *cell(&mut sheets[3].1, "2", "xp") = "25".into());
    assert_eq!(import(&folder, "out/game.xlsx"), ["curves.xp.2=25"]);
}

#[test]
fn a_cell_changed_on_both_sides_is_refused_with_both_values() {
    for (side, changes) in [
        ("sheet", &["actors.hero.attack=9", "actors.goblin.hp=55"][..]),
        ("project", &["actors.hero.attack=9"]),
    ] {
        let folder = exported("csv");
        folder.text("set game.ron actors.goblin.hp=77 actors.hero.hp=50", 0);
        for (id, title, text) in
            [("goblin", "hp", "55"), ("hero", "hp", "50"), ("hero", "attack", "9")]
        {
            edit_actor(&folder, id, title, text);
        }
        let before = folder.read("game.ron");
        let words = "row 3, column C (`hp`): `actors.goblin.hp` has changed on both sides: the \
                     sheet has `55`, and the project has `77`\nNothing";
        assert_refused(&folder, IMPORT, words);
        assert_eq!(folder.read("game.ron"), before);
        assert_eq!(import(&folder, &format!("out/actors.csv --prefer {side}")), changes);
        assert_eq!(import(&folder, "out/actors.csv"), NOTHING);
        folder.text("export game.ron --format csv --out out", 0);
    }
}

#[test]
fn one_sheet_is_edited_and_imported_again_and_again() {
    let folder = Folder::new();
    folder.write("game.ron", super::DEN);
    folder.text("export game.ron --format csv --out out", 0);
    folder.write("other.csv", &folder.read("out/actors.csv"));
    // The rat is like the fox, so its HP follows until it gets its own.
    for (id, hp) in [("fox", "12"), ("fox", "14"), ("rat", "3")] {
        edit_actor(&folder, id, "hp", hp);
        assert_eq!(import(&folder, "out/actors.csv"), [format!("actors.{id}.hp={hp}")]);
    }
    folder.text("set game.ron actors.fox.hp=20", 0);
    assert_eq!(import(&folder, "out/actors.csv"), NOTHING);
    // An import that was taken back is made again.
    folder.text("set game.ron actors.fox.hp=9", 0);
    assert_eq!(import(&folder, "out/actors.csv"), ["actors.fox.hp=14"]);

    // Someone else's copy of the export undoes nothing, wherever it is put.
    assert_eq!(import(&folder, "other.csv"), NOTHING);
    folder.write("out/actors.csv", &folder.read("other.csv"));
    assert_refused(&folder, IMPORT, "the sheet has `9`, and the project has `14`");
    rework(&folder, "other.csv", |grid| *cell(grid, "fox", "hp") = "30".into());
    assert_refused(&folder, "import game.ron other.csv", "has `30`, and the project has `14`");
}

#[test]
fn a_variants_sheet_edits_that_variant() {
    let folder = exported("xlsx --variant hard");
    assert_eq!(import(&folder, "out/game.xlsx"), NOTHING);
    rework_workbook(&folder, |sheets| {
        *cell(&mut sheets[0].1, "goblin", "hp") = "90".into();
        *cell(&mut sheets[0].1, "goblin", "name") = "Gob".into();
        *cell(&mut sheets[0].1, "hero", "attack") = "5".into();
        *cell(&mut sheets[2].1, "lunge", "weight") = "4".into();
    });
    import(&folder, "out/game.xlsx");
    let expected = include_str!("../../../cases/two-variants.ron")
        .replace(
            r#"80, "tables.goblin.lunge": 9"#,
            r#"90, "tables.goblin.lunge": 4, "actors.hero.attack": 5"#,
        )
        .replace(r#""goblin": (stats"#, r#""goblin": (name: "Gob", stats"#);
    assert_eq!(crate::support::parse(&folder.read("game.ron")), crate::support::parse(&expected));

    let folder = exported("csv --variant hard");
    edit_actor(&folder, "goblin", "hp", "90");
    folder.text("set game.ron actors.goblin.hp=45", 0);
    assert_eq!(
        import(&folder, "out/actors.csv --dry-run"),
        ["variants.hard.set.actors.goblin.hp=90"]
    );
    folder.text("rename game.ron variants.hard brutal", 0);
    assert_refused(&folder, IMPORT, "its edits belong to the variant `hard`");
    assert_eq!(import(&folder, "out/weights.csv"), NOTHING);
}

#[test]
fn a_value_that_was_set_for_the_export_stays_out_of_the_project() {
    let folder = exported("csv --set actors.goblin.hp=5000 --set actors.hero.hp=1");
    assert_eq!(import(&folder, "out/actors.csv"), NOTHING);
    edit_actor(&folder, "goblin", "hp", "4000");
    assert_eq!(import(&folder, "out/actors.csv"), ["actors.goblin.hp=4000"]);
}

#[test]
fn what_the_project_has_renamed_doesnt_come_back() {
    let folder = exported("csv");
    folder.text("rename game.ron actors.goblin orc", 0);
    folder.text("set game.ron actors.orc.attack=8", 0);
    assert_eq!(import(&folder, "out/actors.csv"), NOTHING);
    edit_actor(&folder, "goblin", "hp", "55");
    assert_refused(&folder, IMPORT, "no longer has `goblin`");
    edit_actor(&folder, "goblin", "id", "orc");
    assert_eq!(import(&folder, "out/actors.csv"), ["actors.orc.hp=55"]);

    folder.write("game.ron", &folder.read("game.ron").replace("attack", "might"));
    assert_eq!(import(&folder, "out/actors.csv"), NOTHING);
    edit_actor(&folder, "hero", "attack", "7");
    assert_refused(&folder, IMPORT, "no longer has `attack`");
}

#[test]
fn a_copied_row_is_a_new_entry_and_all_takes_every_cell() {
    let folder = exported("csv");
    rework(&folder, "out/moves.csv", |grid| {
        grid.push([&["stab".to_owned()], &grid[2][1..]].concat())
    });
    folder.text("set game.ron moves.lunge.damage=2", 0);
    import(&folder, "out/moves.csv");
    assert!(
        folder
            .read("game.ron")
            .contains(r#""lunge": (damage: 2), "stab": (name: "Lunge", damage: 9"#)
    );
    assert_eq!(import(&folder, "out/moves.csv --all"), ["moves.lunge.damage=9"]);
}

#[test]
fn a_damaged_memory_is_refused_and_rows_of_two_variants_are() {
    let folder = exported("csv");
    let plain = read_csv(&folder, "out/actors.csv");
    rework(&folder, "out/actors.csv", |grid| cell(grid, "hero", "#exported").truncate(30));
    assert_refused(&folder, IMPORT, "row 2, column L (`#exported`): this cell has been changed");
    folder.text("export game.ron --format csv --out out --variant hard --force", 0);
    rework(&folder, "out/actors.csv", |grid| grid[1].clone_from(&plain[1]));
    assert_refused(&folder, IMPORT, "from the project itself and others from the variant `hard`");
}

fn with_ids_like_numbers() -> Folder {
    let folder = Folder::new();
    folder.write("game.ron", include_str!("../../../cases/exports/ids-like-numbers.ron"));
    folder.text("export game.ron --format csv --out out", 0);
    folder
}

#[test]
fn text_that_looks_like_a_value_is_guarded_and_accents_are_marked() {
    let folder = with_ids_like_numbers();
    let grid = read_csv(&folder, "out/actors.csv");
    let texts: Vec<_> = grid[1..].iter().map(|row| [&*row[0], &*row[1], &*row[5]]).collect();
    assert_eq!(
        texts,
        [
            ["'007", "Bond", ""],
            ["'1e3", "'TRUE", ""],
            ["'SEPT1", "'March 1", ""],
            ["'1-2", "Stage 1-2", "'50%"],
            ["boss", "Épéiste 竜", "'10:30"],
        ]
    );
    assert!(folder.read("out/actors.csv").starts_with("\u{feff}id,"));
    assert!(folder.read("out/moves.csv").starts_with("id,"));
}

#[test]
fn numbers_as_excel_saves_them_are_no_edits() {
    let folder = with_ids_like_numbers();
    edit_actor(&folder, "boss", "hp", "1.23457E+15");
    edit_actor(&folder, "'007", "id", "7");
    edit_actor(&folder, "'1e3", "id", "1.00E+03");
    rework(&folder, "out/constants.csv", |grid| {
        *cell(grid, "tiny", "value") = "1.2345E-10".into();
        *cell(grid, "big", "value") = "1,23457E+11".into();
    });
    assert_eq!(
        [import(&folder, "out/actors.csv"), import(&folder, "out/constants.csv")],
        [NOTHING; 2]
    );
    for (cell, changes) in [
        ("1234567890123450", &NOTHING[..]),
        ("1234567890123457", &["actors.boss.hp=1234567890123457"]),
        ("1.2E+15", &["actors.boss.hp=1200000000000000"]),
    ] {
        edit_actor(&folder, "boss", "hp", cell);
        assert_eq!(import(&folder, "out/actors.csv --dry-run"), changes);
    }
}

#[test]
fn what_libreoffice_saved_of_an_export_changes_nothing() {
    for (name, format, bytes) in [
        ("actors.csv", "csv", &include_bytes!("libreoffice/actors.csv")[..]),
        ("constants.csv", "csv", include_bytes!("libreoffice/constants.csv")),
        ("game.xlsx", "xlsx", include_bytes!("libreoffice/game.xlsx")),
    ] {
        let folder = with_ids_like_numbers();
        fs::write(folder.path("out").join(name), bytes).unwrap();
        folder.text("set game.ron actors.007.hp=11 constants.big=1", 0);
        assert_eq!(import(&folder, &format!("out/{name}")), NOTHING, "{name}");
        folder.text(&format!("export game.ron --format {format} --out out"), 0);
    }
}
