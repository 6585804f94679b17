//! Hand-written sheets: `--guess`, `--column`, and the reading that a project remembers.

use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use counterweight::project::{Project, Source};

use super::Folder;

/// A folder with each file of `tests/cases/sheets`.
fn sheets() -> Folder {
    let folder = Folder::new();
    let cases = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/sheets");
    for file in fs::read_dir(cases).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), folder.0.path().join(file.file_name())).unwrap();
    }
    folder
}

fn project(folder: &Folder) -> Project {
    Source::open(&folder.path("game.ron")).unwrap().project().clone()
}

/// The project after an import of a case, or of a `sheet.csv` that holds `text`.
#[track_caller]
fn imported(arguments: &str, text: &str) -> Project {
    let folder = sheets();
    folder.write("sheet.csv", text);
    folder.text(&format!("import game.ron {arguments}"), 0);
    project(&folder)
}

#[track_caller]
fn refusal(arguments: &str, text: &str) -> String {
    let folder = sheets();
    folder.write("sheet.csv", text);
    let before = folder.read("game.ron");
    let ran = folder.run(&format!("import game.ron {arguments}"));
    assert_eq!((ran.status, folder.read("game.ron")), (Some(2), before), "{}", ran.stdout);
    ran.stderr
}

fn stats(project: &Project, actor: &str) -> String {
    let stats = project.model().actors[actor].stats.iter();
    Vec::from_iter(stats.map(|(id, it)| format!("{id} {}", it.text))).join(", ")
}

fn tags(project: &Project, actor: &str) -> Vec<String> {
    project.model().actors[actor].tags.iter().map(|it| it.tag.id.to_string()).collect()
}

fn value(project: &Project, path: &str) -> String {
    project.values(Some(path)).unwrap().remove(0).text
}

#[test]
fn a_bestiary_is_read_alike_from_csv_ods_and_xls() {
    for file in ["bestiary.csv", "bestiary.ods", "bestiary.xls"] {
        let game = imported(&format!("{file} --guess"), "");
        assert_eq!(game.model().actors.len(), 5 + 15);
        let lich = "level 20, hp 1450, attack 55, defense 22, speed 13, xp 600, gold 900";
        assert_eq!(stats(&game, "lich_king"), lich);
        assert_eq!(tags(&game, "cave_bat"), ["zone_mines", "weak_to_ice"]);
        let shaman = &game.model().actors["kobold_shaman"];
        assert_eq!((&*shaman.name, &*shaman.description.text), ("Kobold Shaman", "casts, heals"));
    }
    let game = imported("bestiary.csv --guess --decimal-mark , --column Zone=skip", "");
    assert!(stats(&game, "lich_king").contains("hp 1.45"));
    assert_eq!(tags(&game, "cave_bat"), ["weak_to_ice"]);
    assert!(refusal("bestiary.csv", "").contains("`--guess`"));
}

#[test]
fn ods_and_xls_are_read_as_they_show() {
    for kind in ["ods", "xls"] {
        let [merged, as_xlsx] = [kind, "xlsx"].map(|it| imported(&format!("merged.{it}"), ""));
        assert_eq!(merged, as_xlsx);
        assert_eq!(value(&imported(&format!("hidden.{kind}"), ""), "actors.hero.hp"), "40");
    }
}

#[test]
fn a_damaged_xls_and_an_ods_that_repeats_a_cell_past_the_limit_are_refused() {
    assert!(refusal("damaged.xls", "").contains("can't be read as an xls workbook"));
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file("content.xml", zip::write::SimpleFileOptions::default()).unwrap();
    let content = r#"<table:table><table:table-row table:number-rows-repeated="9000"><table:table-cell
        table:number-columns-repeated="9000" office:value="1"/></table:table-row></table:table>"#;
    archive.write_all(content.as_bytes()).unwrap();
    let folder = sheets();
    fs::write(folder.path("wide.ods"), archive.finish().unwrap().into_inner()).unwrap();
    assert!(folder.run("import game.ron wide.ods").stderr.contains("over 1000000 cells"));
}

#[test]
fn rows_match_the_actors_of_their_names() {
    for file in ["by-name.csv", "numbered.csv"] {
        let game = imported(&format!("{file} --guess"), "");
        assert_eq!(game.model().actors.len(), 5);
        assert_eq!(stats(&game, "goblin"), "hp 50, attack 4");
        assert_eq!(stats(&game, "cave_troll"), "hp 91, attack 9");
    }
    assert_eq!(value(&imported("by-name.csv --guess", ""), "actors.hero.hp"), "41");
    let game = imported("sheet.csv --guess", "Name;HP\nBat+;9\nBat;6\nTarget;1\nTotal;16\n");
    let added =
        Vec::from_iter(game.model().actors.iter().skip(5).map(|(id, it)| (&**id, &*it.name)));
    assert_eq!(added, [("bat", "Bat+"), ("bat_2", "Bat"), ("target_2", "Target")]);
}

#[test]
fn usual_words_are_the_projects_stats_and_other_numbers_are_new_ones() {
    let own = "hp 9, attack 2, defense 1, agi 3, luck 1, mp 0, magic 0, ward 2, crit_stat 5, xp 4, gold 7";
    assert_eq!(stats(&imported("own-stats.csv --guess", ""), "crab"), own);
    assert_eq!(stats(&imported("max-health.csv --guess", ""), "crab"), "hp 9, attack 2");
}

#[test]
fn entries_can_run_across_the_top() {
    let game = imported("transposed.csv --guess", "");
    assert_eq!(
        (value(&game, "actors.hero.attack"), stats(&game, "goblin")),
        ("8".into(), "hp 50, attack 4".into())
    );
    let game = imported("levels.csv --guess", "");
    assert_eq!(
        ["enemy_hp.2", "gold.3"].map(|it| value(&game, &format!("curves.{it}"))),
        ["21", "4"]
    );
    let error = refusal("sheet.csv --guess", ",Crab,Bat\nHP,9,6\nATK,2,1-3\n");
    assert!(error.contains("column C, row 3 (`ATK`)"), "{error}");
}

#[test]
fn json_records_are_rows() {
    for flags in ["", "--guess"] {
        let game = imported(&format!("actors.json {flags}"), "");
        assert_eq!(
            ["crab", "bat"].map(|it| stats(&game, it)),
            ["hp 9, attack 2", "hp 6, attack 3"]
        );
    }
    let nested =
        r#"{"foes": [null, {"name": "Imp", "stats": {"hp": 7}, "tags": ["small", "red"]}]}"#;
    let game = imported("sheet.csv --guess", nested);
    assert_eq!(
        (stats(&game, "imp"), tags(&game, "imp").join(" ")),
        ("hp 7".into(), "small red".into())
    );
    assert!(
        refusal("sheet.csv", r#"[{"id": "imp", "hp": "1-3"}]"#)
            .contains("record 1, field 2 (`hp`)")
    );
    assert!(refusal("sheet.csv", "[{\"id\": 1},\n 5]").contains("line 2"));
}

#[test]
fn cards_and_packed_cells_are_refused_with_the_shape_that_is_needed() {
    for file in ["cards.csv", "packed.csv"] {
        let error = refusal(&format!("{file} --guess"), "");
        assert!(error.contains("a row for each enemy and a column for each stat"), "{error}");
    }
}

#[test]
fn a_guess_leaves_alone_what_imports_without_one() {
    let files = "two-tables.csv totals.csv marker-rows.csv level.csv decimals.csv \
        shift-jis.csv merged.xlsx hidden.xlsx";
    for file in files.split_whitespace() {
        let changes = |flags| {
            sheets().json(&format!("import game.ron {file} {flags}"), 0)["changes"].to_string()
        };
        assert_eq!(changes("--guess"), changes(""), "{file}");
    }
    let folder = Folder::new();
    folder.text("export stratos.ron --format xlsx --out out", 0);
    assert!(
        folder.text("import stratos.ron out/stratos.xlsx --guess", 0).contains("Nothing changes")
    );
    assert!(imported("sheet.csv --guess", "id,hp\ngoblin,7\n").model().imports.is_empty());
}

#[test]
fn each_table_of_a_sheet_has_its_own_reading() {
    let text = "Foes, draft 2\n\nEnemy,Health\nImp,7\n\nSkill,Power,CD\nLunge,14,3\n";
    let game = imported("sheet.csv --guess", text);
    assert_eq!(["actors.imp.hp", "moves.lunge.damage"].map(|it| value(&game, it)), ["7", "14"]);
}

#[test]
fn a_column_can_be_settled_without_a_guess() {
    let text = "Who,Vigor,Gold\nGoblin,70,3\n";
    let game = imported("sheet.csv --column who=name --column Vigor=hp", text);
    assert_eq!(stats(&game, "goblin"), "hp 70, attack 3");
    for (flags, cause) in [
        ("--column Vigour=hp", "has the title `Vigour`"),
        ("--column Vigor=hp", "no column is read as `name` or `id`"),
        ("--guess --column Gold=brain", "`brain` is nothing of actors that can be imported"),
        ("--guess --column Gold=hp --column Vigor=hp", "column B has this meaning too"),
        ("--column Vigor", "a title and its meaning"),
    ] {
        let error = refusal(&format!("sheet.csv {flags}"), text);
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn the_next_import_needs_no_flag_and_no_export_shows_the_reading() {
    let folder = sheets();
    folder.write("foes.csv", "Foe,Zone,Vigor\nImp,Mines,70\nLich,Mines,\"1,450\"\n");
    folder.text("import game.ron foes.csv --guess --column Vigor=hp", 0);
    let saved = folder.read("game.ron");
    assert!(folder.text("import game.ron foes.csv", 0).contains("Nothing changes"));
    assert_eq!((folder.read("game.ron"), project(&folder).model().format), (saved, 2));

    folder.write("foes.csv", "Vigor,Foe,Zone\n\"2,500\",Lich,Crypt\n");
    folder.text("import game.ron foes.csv", 0);
    let game = project(&folder);
    assert_eq!(
        (stats(&game, "lich"), tags(&game, "lich")),
        ("hp 2500".into(), vec!["zone_crypt".into()])
    );
    folder.text("export game.ron --format json --out out", 0);
    assert!(!folder.read("out/game.json").contains("Vigor"));
}

#[test]
fn a_remembered_encoding_holds_until_the_file_is_unicode() {
    let folder = sheets();
    let import = |bytes: &[u8], flags| {
        fs::write(folder.path("names.csv"), bytes).unwrap();
        folder.text(&format!("import game.ron names.csv {flags}"), 0);
        project(&folder).model().actors["wolf"].name.clone()
    };
    assert_eq!(import(b"id,name\nwolf,Caf\xe9\n", "--encoding windows-1251"), "Cafй");
    assert_eq!(import(b"id,name\nwolf,Th\xe9\n", ""), "Thй");
    assert_eq!(import("id,name\nwolf,Thé\n".as_bytes(), ""), "Thé");
}

#[test]
fn other_ordinary_sheets_are_read_as_actors() {
    for (text, imp) in [
        (",,Stats,,Drops\nName,Type,HP,ATK,Gold\nImp,Demon,5,2,3\n", "hp 5, attack 2, gold 3"),
        ("Name,Imp,Orc\nLevel,1,2\nHP,5,9\n", "level 1, hp 5"),
        ("Level,Creature kind,HP\n2,Imp,4\n3,Orc,9\n", "level 2, hp 4"),
        ("#\tMonster\tHP\tDrop %\n#1\tImp\t5\t12%\n", "hp 5, drop 12%"),
        ("Name,HP\nImp,1.450\nOrc,900\n", "hp 1450"),
        ("Name,HP,Checked\nImp,5,done\nOrc,9,done\n", "hp 5"),
    ] {
        let game = imported("sheet.csv --guess", text);
        assert_eq!(stats(&game, "imp"), imp, "{text}");
        assert!(!game.model().tags.contains_key("checked_done"));
    }
}

#[test]
fn a_list_of_items_beside_a_bestiary_is_passed_over() {
    let text = r#"{"foes": [{"name": "Imp", "hp": 7}], "weapons": [{"name": "Axe", "atk": 5}]}"#;
    let folder = sheets();
    folder.write("all.json", text);
    assert!(folder.text("import game.ron all.json --guess", 0).contains("Passed over `weapons`"));
    assert_eq!(project(&folder).model().actors.len(), 6);
    assert!(folder.text("import game.ron all.json", 0).contains("Nothing changes"));
}
