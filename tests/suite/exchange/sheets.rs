//! The CSV and xlsx exports, as a spreadsheet reads them.

use std::collections::HashMap;
use std::io::{Cursor, Read};

use calamine::{Data, Range, Reader, Xlsx};
use counterweight::exchange::{Export, ExportFile, Format};
use counterweight::project::Project;

use crate::support::{parse, sample};

pub const AWKWARD: &str = r#"(
    format: 1,
    constants: {
        "big": "2^53 + 1", "third": "1/3", "long": "0.1234567890123456789", "low": -2.5, "007": 1,
    },
    curves: { "level": List([1, 2]), "id": Points({ 2: 0, 5: 1 }), "set": List([3]) },
    actors: {
        "+1+1": (name: "@home", stats: { "hp": 5, "name": 1, "id": 2, "table": 3, "weight": 4 }),
        "total": (name: "+1", description: " a \"b\", c;\r\nd\t_x0041_ e\u{301} ", like: "+1+1"),
        "Total": (name: "'-x", description: "{{hp}} is {hp}", like: "+1+1"),
        " spaced ": (name: "-5", like: "+1+1"),
    },
    moves: { "-": (name: "=SUM(A1)", damage: "-target.hp"), "2nd": (name: "2024-01-02") },
    tables: { "+1+1": { "-": 1, "2nd": "1/3" } },
)"#;

pub fn files(project: &Project, format: Format) -> Vec<ExportFile> {
    Export::of(project).unwrap().files(format, "game").unwrap()
}

type Row = HashMap<String, String>;

fn table(project: &Project, name: &str) -> Vec<Row> {
    let file = files(project, Format::Csv).into_iter().find(|file| file.name == name).unwrap();
    csv::Reader::from_reader(&file.bytes[..]).deserialize().map(Result::unwrap).collect()
}

fn row(project: &Project, name: &str, keys: &[(&str, &str)]) -> Row {
    let is_it = |row: &Row| keys.iter().all(|(column, text)| row[*column] == *text);
    table(project, name).into_iter().find(is_it).unwrap_or_else(|| panic!("no {keys:?} in {name}"))
}

fn sheets(project: &Project) -> Vec<(String, Range<Data>)> {
    Xlsx::new(Cursor::new(files(project, Format::Xlsx).remove(0).bytes)).unwrap().worksheets()
}

#[test]
fn stats_merges_and_curves_are_plain_numbers() {
    let snkrx = sample("snkrx");
    assert_eq!(row(&snkrx, "actors.csv", &[("id", "archer")])["damage"], "12");
    let merged = row(&snkrx, "merges.csv", &[("actor", "archer"), ("merge_level", "3")]);
    assert_eq!(merged["damage"], "48");
    assert_eq!(row(&snkrx, "curves.csv", &[("level", "25")])["seeker_hp"], "275");
    assert_eq!(row(&snkrx, "curves.csv", &[("level", "7")])["boss_hp"], "912.5");
    assert_eq!(row(&snkrx, "curves.csv", &[("level", "5")])["boss_hp"], "");
}

#[test]
fn the_tables_hold_behaviour_encounters_formulas_and_the_hash() {
    let stratos = sample("stratos");
    let boss = row(&stratos, "actors.csv", &[("id", "stratos")]);
    assert_eq!(boss["description"], "A swordsman with 75 HP who revives his partner.");
    assert_eq!(row(&stratos, "rules.csv", &[("rule", &boss["brain"])])["kind"], "First");
    let slash = row(&stratos, "weights.csv", &[("table", "stratos"), ("move", "slash")]);
    assert_eq!(slash["weight"], "3");
    let hook = row(&stratos, "hooks.csv", &[("owner", "statuses.regen.hooks")]);
    assert_eq!(row(&stratos, "effects.csv", &[("effect", &hook["then"])])["kind"], "Heal");
    let third = [("owner", "encounters.spread.party.members"), ("position", "3")];
    assert_eq!(row(&stratos, "members.csv", &third)["actor"], "moth");
    let root = row(&stratos, "formulas.csv", &[("formula", "3 - blocked"), ("node", "0")]);
    assert_eq!((&*root["op"], &*root["args"]), ("'-", "1, 2"));
    let project = row(&stratos, "project.csv", &[("version", "1")]);
    assert_eq!(project["hash"], Export::of(&stratos).unwrap().hash());
}

#[test]
fn every_project_has_the_same_files() {
    let names = |project: &Project| -> Vec<_> {
        files(project, Format::Csv).into_iter().map(|file| file.name).collect()
    };
    assert_eq!(names(&Project::empty()), names(&sample("stratos")));
}

#[test]
fn text_stays_text_and_numbers_stay_exact() {
    let project = parse(AWKWARD);
    assert_eq!(row(&project, "actors.csv", &[("id", "'+1+1")])["name"], "'@home");
    let values: Vec<_> =
        table(&project, "constants.csv").iter().map(|r| r["value"].clone()).collect();
    assert_eq!(values, ["9007199254740993", "'1/3", "0.1234567890123456789", "-2.5", "1"]);

    let sheets: HashMap<_, _> = sheets(&project).into_iter().collect();
    let text = |text: &str| Data::String(text.into());
    assert_eq!(sheets["actors"][1][..2], [text("+1+1"), text("@home")]);
    let values: Vec<_> = sheets["constants"].rows().skip(1).map(|row| row[1].clone()).collect();
    let long = ["9007199254740993", "1/3", "0.1234567890123456789"].map(text);
    assert_eq!(values, [&long[..], &[Data::Float(-2.5), Data::Float(1.0)]].concat());
}

#[test]
fn a_workbook_has_the_tables_of_the_csv_files() {
    let stratos = sample("stratos");
    let sheets = sheets(&stratos);
    assert_eq!(sheets[0].0, "actors");
    for (name, sheet) in sheets {
        let table = table(&stratos, &format!("{name}.csv"));
        assert_eq!(sheet.height(), table.len() + 1, "{name}");
        for (cells, row) in sheet.rows().skip(1).zip(table) {
            for (title, cell) in sheet[0].iter().zip(cells) {
                assert_eq!(row[&title.to_string()].trim_start_matches('\''), cell.to_string());
            }
        }
    }
}

#[test]
fn a_workbook_has_a_frozen_header_and_no_date_of_today() {
    let file = files(&sample("duel"), Format::Xlsx).remove(0);
    let mut archive = zip::ZipArchive::new(Cursor::new(file.bytes)).unwrap();
    let mut part = |name: &str| {
        let mut text = String::new();
        archive.by_name(name).unwrap().read_to_string(&mut text).unwrap();
        text
    };
    assert_eq!(part("docProps/core.xml").matches("2000-01-01T00:00:00Z").count(), 2);
    assert!(part("xl/worksheets/sheet1.xml").contains(r#"state="frozen""#));
}

#[test]
fn text_too_long_for_a_cell_is_refused_by_name() {
    let long = "a".repeat(40_000);
    let project = parse(&format!(r#"(format: 1, moves: {{ "bite": (description: "{long}") }})"#));
    let refusal = Export::of(&project).unwrap().files(Format::Xlsx, "game").unwrap_err();
    assert!(refusal.to_string().contains("`description` of `bite`"), "{refusal}");
}
