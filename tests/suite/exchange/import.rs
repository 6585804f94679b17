//! Importing spreadsheets, as people really save them.

use std::fs;
use std::io::{Cursor, Write};

use counterweight::exchange::{ExportFile, Format, Import};
use counterweight::project::Project;
use rust_xlsxwriter::{Formula, Workbook, Worksheet};
use serde_json::{Value, json};
use tempfile::TempDir;

use super::consumers::hostile;
use super::sheets::{AWKWARD, files};
use crate::support::{parse, sample, with};

const DEN: &str = r#"(
    format: 1,
    constants: { "power": 3, "luck": "50%", "third": "1/3", "rate": 1.125 },
    curves: { "xp": List([1, 2]), "gold": Points({ 1: 10, 3: 30 }), "ramp": Formula("level * 2", 2) },
    actors: {
        "fox": (description: "Has {hp} HP.", stats: { "hp": "power * 3", "speed": 2 }),
        "rat": (like: "fox"),
    },
    moves: { "bite": (damage: "power"), "lick": () }, // a comment
    tables: { "fox": { "bite": 1 } },
)
"#;

fn read(project: &Project, bytes: impl AsRef<[u8]>) -> Result<Import, String> {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("sheet");
    fs::write(&file, bytes).unwrap();
    Import::read(project, &file).map_err(|error| error.to_string())
}

#[track_caller]
fn imported(bytes: impl AsRef<[u8]>) -> Import {
    let den = parse(DEN);
    let import = read(&den, bytes).unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(den.apply_all(import.edits()).unwrap(), *import.project());
    import
}

#[track_caller]
fn assert_sets(bytes: impl AsRef<[u8]>, values: &[(&str, &str)]) {
    let shown = String::from_utf8_lossy(bytes.as_ref()).chars().take(200).collect::<String>();
    let import = read(&parse(DEN), &bytes).unwrap_or_else(|error| panic!("{shown}\n{error}"));
    assert_eq!(*import.project(), with(&parse(DEN), values), "{shown}");
}

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, words: &[&str]) {
    let error = read(&parse(DEN), bytes).map(|import| import.changes().to_vec()).unwrap_err();
    assert!(words.iter().all(|word| error.contains(word)), "{words:?} in {error}");
}

fn value(import: &Import, path: &str) -> String {
    import.project().values(Some(path)).unwrap().remove(0).text
}

/// A workbook of constants, whose second row is `power` and what `fill` writes.
fn workbook(fill: impl FnOnce(&mut Worksheet)) -> Vec<u8> {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.write_row(0, 0, ["id", "value"]).unwrap().write(1, 0, "power").unwrap();
    fill(sheet);
    workbook.save_to_buffer().unwrap()
}

/// An exported file as a hand-written one, all of whose cells count.
fn without_memory(file: &ExportFile) -> Vec<u8> {
    let forget = |text: &str| text.replace("cw1~", "old~");
    if file.name.ends_with(".csv") {
        return forget(str::from_utf8(&file.bytes).unwrap()).into();
    }
    let mut from = zip::ZipArchive::new(Cursor::new(&file.bytes)).unwrap();
    let mut to = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..from.len() {
        let part = from.by_index(index).unwrap();
        to.start_file(part.name().unwrap(), zip::write::SimpleFileOptions::default()).unwrap();
        to.write_all(forget(&std::io::read_to_string(part).unwrap()).as_bytes()).unwrap();
    }
    to.finish().unwrap().into_inner()
}

#[test]
fn export_then_import_changes_nothing() {
    let others = [hostile(), parse(AWKWARD), parse(DEN), Project::empty()];
    for project in crate::support::bundled().map(|bundled| sample(bundled.id)).chain(others) {
        for file in [Format::Csv, Format::Xlsx].into_iter().flat_map(|f| files(&project, f)) {
            let import =
                read(&project, &file.bytes).unwrap_or_else(|e| panic!("{}: {e}", file.name));
            assert_eq!(import.edits(), [], "{}", file.name);
            let notes = import.notes().join("\n");
            assert!(!notes.to_lowercase().contains("ignored"), "{}: {notes}", file.name);
            assert!(!notes.contains("no header"), "{}: {notes}", file.name);
            if notes.contains(" holds ") {
                assert_eq!(read(&project, without_memory(&file)).unwrap().edits(), []);
            }
        }
    }
}

#[test]
fn awkward_text_and_long_numbers_come_back_in_another_project() {
    let project = parse(AWKWARD);
    let other = AWKWARD.replace("@home", "a").replace("=SUM(A1)", "b").replace("'-x", "c");
    let other = parse(&other.replace("0.1234567890123456789", "1").replace("1/3", "2"));
    for format in [Format::Csv, Format::Xlsx] {
        let import = |so_far: Project, bytes| read(&so_far, bytes).unwrap().project().clone();
        let files = files(&project, format).into_iter().map(|file| without_memory(&file));
        assert_eq!(files.fold(other.clone(), import), project);
    }
}

#[test]
fn each_table_is_known_by_its_columns() {
    assert_sets("id,hp,speed\nrat,12,\n", &[("actors.rat.hp", "12")]);
    assert_sets("id,cooldown\nbite,power - 1\n", &[("moves.bite.cooldown", "power - 1")]);
    assert_sets(
        "id,value\nluck,35%\npower,=4\n",
        &[("constants.luck", "35%"), ("constants.power", "4")],
    );
    assert_sets("table,move,weight\nfox,bite,4\n", &[("tables.fox.bite", "4")]);
    let points = [("curves.xp.2", "5"), ("curves.gold.2", "25")];
    assert_sets("level,xp,gold\n1,1,10\n2,5,25\n", &points);
    assert_sets("id,1,2\nxp,1,5\ngold,,25\n", &points);
    assert_refused("id,name\nnew,New\n", &["row 1", "both actors and moves"]);
    assert_refused("a,b\n1,2\n", &["no table was recognised"]);
    assert_refused("", &["no table was recognised"]);
}

#[test]
fn new_rows_are_added() {
    let actor = imported("id,like,hp,stats.luck_2\nWolf,FOX,20,1\n");
    assert_eq!([value(&actor, "actors.Wolf.hp"), value(&actor, "actors.Wolf.luck_2")], ["20", "1"]);
    assert_eq!(
        &*actor.project().model().actors.get("Wolf").unwrap().like.as_ref().unwrap().id,
        "fox"
    );
    assert_eq!(value(&imported("id,damage\nclaw,4\n"), "moves.claw.damage"), "4");
    assert_eq!(value(&imported("id,value\ntax,0\n"), "constants.tax"), "0");
    assert_eq!(value(&imported("table,move,weight\nRat,Lick,1\n"), "tables.rat.lick"), "1");
    let curves = imported("level,xp,ramp,curves.mana\n4,8,,6\n3,4,,\n2,,5,1\n");
    let paths = ["xp.3", "xp.4", "ramp.1", "ramp.2", "mana.4"];
    assert_eq!(
        paths.map(|path| value(&curves, &format!("curves.{path}"))),
        ["4", "8", "2", "5", "6"]
    );
    assert_refused("level,xp\n4,8\n", &["row 2, column B", "no number for level 3"]);
}

#[test]
fn an_equal_cell_leaves_formulas_inheritance_and_placeholders_alone() {
    assert_sets("id,hp,description\nfox,9.0,Has 9 HP.\nrat,9,\n", &[]);
    assert_sets("id,value\nluck,\"0,50\"\nthird,0.333333333333333\n", &[]);
    assert_sets("id,hp,description\nfox,12,Has 7 HP.\n", &[("actors.fox.hp", "12")]);
    let notes = imported("id,hp\nfox,12\nrat,9\n").notes().join("\n");
    assert!(notes.contains("actors.rat.hp is 12"), "{notes}");
}

#[test]
fn a_project_with_errors_can_be_mended_and_keeps_its_formulas() {
    let broken = with(&parse(DEN), &[("moves.lick.damage", "powr")]);
    for file in files(&parse(DEN), Format::Csv) {
        assert_eq!(read(&broken, &file.bytes).unwrap().edits(), [], "{}", file.name);
    }
    let mended = read(&broken, "id,damage\nlick,1\n").unwrap();
    assert_eq!(*mended.project(), with(&parse(DEN), &[("moves.lick.damage", "1")]));
}

#[test]
fn a_file_as_people_save_it_gives_the_same_as_a_clean_one() {
    let values = [("constants.power", "1234.5"), ("constants.luck", "35%")];
    for text in [
        "\u{feff}id,value\r\npower,1234.5\r\nluck,35%",
        "id,value\rpower,\"1,234.5\"\rluck,35 %\r\u{1a}",
        "sep=;\nStatus,draft\nid;value\npower;1.234,5\nluck;35%\n",
        "id\tvalue\npower\t1\u{a0}234,5\nluck\t+35%\n",
        "id|value\npower|1'234.5\nluck|35%\n",
        "Balance, v2\nStatus,draft\n\n,,\nid,value\n\npower,1234.5\n,\nChances\nluck,35%\nTotal,9\n",
        " Value , Who , ID \n \"1,234.5\" , me , POWER\u{a0}\n 35% ,, Luck \n",
        ",id,value,\n,power,1234.5,\n,id,value,\n# a remark, with commas,1\n,luck,35%,\n",
    ] {
        assert_sets(text, &values);
    }
    let text = "id;description\npower;Café – fort\n";
    let wide = |mark: &str, unit: fn(u16) -> [u8; 2]| -> Vec<u8> {
        format!("{mark}{text}").encode_utf16().flat_map(unit).collect()
    };
    let clean = imported(text);
    assert_eq!(clean.changes().len(), 1);
    for bytes in [
        wide("\u{feff}", u16::to_le_bytes),
        wide("\u{feff}", u16::to_be_bytes),
        b"id;description\npower;Caf\xe9 \x96 fort\n".to_vec(),
    ] {
        assert_eq!(imported(bytes).project(), clean.project());
    }
    assert_refused(wide("", u16::to_le_bytes), &["`--encoding`", "utf-16le"]);
}

#[test]
fn other_spellings_of_a_number_or_a_name_mean_the_same() {
    for (cell, number) in [("1.5E+03", "1500"), ("１２．５", "12.5"), ("12-", "-12")] {
        assert_sets(format!("id,value\npower,{cell}\n"), &[("constants.power", number)]);
    }
    assert_sets("id,hp\n,points\nｆｏｘ,4\n", &[("actors.fox.hp", "4")]);
    assert_sets("level,xp\n-,-\n1,4\n", &[("curves.xp.1", "4")]);
    let accented = parse(r#"(format: 1, moves: { "épée": (name: "Épée fine") })"#);
    let decomposed = "id,name\ne\u{301}pe\u{301}e,E\u{301}pe\u{301}e\u{a0}fine\n";
    assert_eq!(*read(&accented, decomposed).unwrap().project(), accented);
    assert_refused("id,value\npower,n/a\n", &["row 2, column B", "isn't a number"]);
    assert_refused("id\tvalue\npower\t22.000\n", &["two ways"]);
    assert_refused(workbook(|sheet| _ = sheet.write(1, 1, "1.500").unwrap()), &["two ways"]);
}

#[test]
fn a_mark_before_three_digits_follows_the_rest_of_the_file() {
    for (power, luck, expected) in [
        ("1,500", "0,25", "1.500"),
        ("1,500", "0.25", "1500"),
        ("1.500", "0,25", "1500"),
        ("1.500", "0.25", "1.500"),
    ] {
        let text = format!("id;value\npower;{power}\nluck;{luck}\n");
        assert_sets(text, &[("constants.power", expected), ("constants.luck", "0.25")]);
    }
    assert_sets("id;value\npower;1,5\nrate;1.125\n", &[("constants.power", "1.5")]);
    assert_sets("id,value\npower,1.125\n", &[("constants.power", "1.125")]);
    assert_refused("id;value\n\npower;1,500\n", &["row 3, column B (`value`)", "`1500` or `1.5`"]);
    assert_refused("id;value\npower;1.125\n", &["row 2", "`1125` or `1.1250`"]);
    assert_refused("id;value\npower;1,500\nluck;0,5\nrate;0.5\n", &["row 2", "two ways"]);
}

#[test]
fn what_is_ambiguous_is_refused_with_its_row_column_and_cause() {
    for date in ["2024-01-03", "1/3/2024", "03.01.2024", "3-Jan", "1-3", "2024-01-03 10:00", "1:30"]
    {
        assert_refused(format!("id,value\npower,{date}\n"), &["row 2, column B", "date"]);
    }
    assert_refused("id,value\npower,(5)\n", &["row 2, column B", "`5` or `-5`"]);
    assert_refused("id,name\nfox,#REF!\n", &["row 2, column B", "error `#REF!`"]);
    assert_refused("id,value\n#N/A,1\n", &["row 2, column A", "error `#N/A`"]);
    assert_refused("id,hp\nfox,1\nFox,2\n", &["row 3, column A", "also in row 2"]);
    assert_refused("id,hp,HP\nfox,1,2\n", &["row 1, column C", "column B has this title"]);
    assert_refused("id,hp\n,2\n", &["row 2, column A", "empty"]);
    assert_refused("id,value\npower,1,5\n", &["row 2, column C", "needs quotes"]);
    assert_refused("id,hp,speed\nfox,1,5,\nrat,2,\n", &["row 2", "needs quotes"]);
    assert_refused("id,name\nfox,\"Fox\nrat,Rat\n", &["row 2", "never closed"]);
    assert_refused("id,template\nfox,maybe\n", &["row 2, column B", "`true` or `false`"]);
    assert_refused("id,hp,hp.formula\nfox,1,2\n", &["row 2, column C", "another value"]);
}

#[test]
fn an_import_that_would_add_an_error_is_refused() {
    assert_refused("id,damage\nbite,4\nlick,powr\n", &["row 3, column B", "did you mean `power`"]);
    assert_refused("table,move,weight\nfox,bit,1\n", &["row 2", "`bit`"]);
}

#[test]
fn a_workbook_gives_the_numbers_that_it_shows() {
    for (double, shown) in [(0.1, "0.1"), (0.1 + 0.2, "0.3"), (1.125, "1.125"), (1e-7, "0.0000001")]
    {
        let bytes = workbook(|sheet| _ = sheet.write(1, 1, double).unwrap());
        assert_sets(bytes, &[("constants.power", shown)]);
    }
    let formula = |text, result| {
        workbook(|s| _ = s.write(1, 1, Formula::new(text).set_result(result)).unwrap())
    };
    assert_sets(formula("=2*4", "8"), &[("constants.power", "8")]);
    assert_refused(formula("=1/0", "#DIV/0!"), &["sheet `Sheet1`, row 2, column B", "#DIV/0!"]);
    let date = rust_xlsxwriter::Format::new().set_num_format("d-mmm");
    let dated = workbook(|sheet| _ = sheet.write_with_format(1, 1, 45_000, &date).unwrap());
    assert_refused(dated, &["row 2, column B", "date"]);
}

#[test]
fn a_workbook_that_libreoffice_saved_is_read() {
    let values = [
        ("actors.rat.hp", "1500"),
        ("actors.rat.speed", "3"),
        ("constants.luck", "0.35"),
        ("constants.rate", "0.3"),
    ];
    assert_sets(include_bytes!("libreoffice.xlsx"), &values);
}

#[test]
fn what_is_too_large_or_damaged_is_refused() {
    let sparse = workbook(|sheet| _ = sheet.write(1_048_575, 16_383, 1).unwrap());
    assert_refused(&sparse, &["row 1048576, column XFD", "1000000 cells"]);
    assert_refused(&sparse[..sparse.len() / 2], &["can't be read as an xlsx workbook"]);
    assert_refused(vec![b'a'; (16 << 20) + 1], &["over 16 MiB"]);
    assert_refused(b"\xd0\xcf\x11\xe0", &["save it as plain xlsx"]);

    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file("xl/workbook.xml", zip::write::SimpleFileOptions::default()).unwrap();
    archive.write_all(b"<workbook/>").unwrap();
    let mut bytes = archive.finish().unwrap().into_inner();
    // The unpacked size stands 24 bytes into the part's entry in the directory.
    let size = bytes.windows(4).rposition(|mark| mark == b"PK\x01\x02").unwrap() + 24;
    bytes[size..size + 4].copy_from_slice(&(65_u32 << 20).to_le_bytes());
    assert_refused(bytes, &["over 64 MiB"]);
}

#[test]
fn the_command_saves_one_line_or_nothing() {
    let folder = TempDir::new().unwrap();
    let project = folder.path().join("den.ron");
    fs::write(&project, DEN).unwrap();
    let run = |sheet: &str, options: &[&str]| {
        fs::write(folder.path().join("in.csv"), sheet).unwrap();
        let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_counterweight"));
        command.current_dir(folder.path()).args(["import", "den.ron", "in.csv"]).args(options);
        (command.output().unwrap(), fs::read_to_string(&project).unwrap())
    };
    let (output, text) = run("id,speed\nfox,4\n", &["--dry-run", "--json"]);
    let answer: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(answer["changes"], json!([{ "path": "actors.fox.speed", "old": 2, "new": 4 }]));
    assert_eq!(text, DEN);
    let (output, text) = run("id,speed\nfox,4\nrat,fast\n", &[]);
    assert_eq!((output.status.code(), &*text), (Some(2), DEN));
    assert!(String::from_utf8_lossy(&output.stderr).starts_with("error: in.csv: row 3, column B"));
    assert_eq!(run("id,speed\nfox,4\n", &[]).1, DEN.replace(r#""speed": 2"#, r#""speed": 4"#));
}
