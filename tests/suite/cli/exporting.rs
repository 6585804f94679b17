//! Remembered destinations, and what an export may and may not write.

mod overwriting;
mod round_trip;

use std::fs;

use super::{DEN, Folder};

const EXPORT: &str = "export game/den.ron";

/// A folder whose `game/den.ron` remembers these destinations.
fn remembering(destinations: &str) -> Folder {
    let folder = Folder::new();
    fs::create_dir(folder.path("game")).unwrap();
    let section = format!("format: 1, exports: [{destinations}],");
    folder.write("game/den.ron", &DEN.replace("format: 1,", &section));
    folder
}

#[track_caller]
fn assert_refused(folder: &Folder, line: &str, words: &str) {
    let ran = folder.run(line);
    assert!(ran.status == Some(2) && ran.stderr.contains(words), "{line}: {}", ran.stderr);
}

fn names_in(folder: &Folder, name: &str) -> Vec<String> {
    let entries = fs::read_dir(folder.path(name)).unwrap();
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn one_command_writes_or_checks_every_destination() {
    let folder = remembering(r#"(folder: "easy"), (folder: "data\\hard", variant: "hard")"#);
    let statuses = |more: &str, code| {
        let answer = folder.json(&format!("{EXPORT} {more}"), code);
        ["easy/den.json", "hard/den.json"].map(|end| {
            let mut files = answer["files"].as_array().unwrap().iter();
            files.find(|it| it["path"].as_str().unwrap().ends_with(end)).unwrap()["status"].clone()
        })
    };
    assert_eq!(statuses("--check", 1), ["stale"; 2]);
    assert_eq!(names_in(&folder, "game"), ["den.ron"]);
    assert_eq!(statuses("", 0), ["written"; 2]);
    assert_eq!(statuses("--check", 0), ["current"; 2]);

    // A project without the destinations gives the same bytes, and so the same hash.
    folder.text("export den.ron --format json --out game/easy --check", 0);
    folder.text("export den.ron --format json --out game/data/hard --variant hard --check", 0);

    fs::remove_file(folder.path("game/data/hard/den.json")).unwrap();
    assert_eq!(statuses("--check", 1), ["current", "stale"]);
    assert_eq!(statuses("", 0), ["current", "written"]);

    folder.text("rename game/den.ron variants.hard brutal", 0);
    assert_eq!(statuses("--check", 0), ["current"; 2]);
}

#[test]
fn a_failure_at_one_destination_leaves_the_others_as_they_were() {
    let folder = remembering(r#"(folder: "old"), (folder: "new/er"), (folder: "blocked")"#);
    fs::create_dir_all(folder.path("game/blocked/den.json")).unwrap();
    fs::create_dir(folder.path("game/old")).unwrap();
    folder.write("game/old/den.json", "the last export");
    assert_refused(&folder, EXPORT, "blocked/den.json: it is a folder");
    assert_eq!(folder.read("game/old/den.json"), "the last export");
    assert_eq!(names_in(&folder, "game/old"), ["den.json"]);
    assert_eq!(names_in(&folder, "game"), ["blocked", "den.ron", "old"]);
}

#[test]
fn bad_destinations_are_refused_with_nothing_written() {
    for (destinations, more, words) in [
        ("", "", "remembers no destination"),
        (r#"(folder: "a"), (format: "jsn")"#, "", "did you mean `json`?"),
        (r#"(folder: "a"), (variant: "hrad")"#, "", "did you mean `hard`?"),
        (r#"(folder: "a"), (folder: "b/../A", variant: "hard")"#, "", "two destinations"),
        (r#"(folder: "a"), (folder: "a/den.json/b")"#, "", "two destinations"),
        (r#"(folder: "a")"#, "--variant hard", "name their own variant"),
        (r#"(folder: "a")"#, "--format json", "--out"),
    ] {
        let folder = remembering(destinations);
        assert_refused(&folder, &format!("{EXPORT} {more}"), words);
        assert_eq!(names_in(&folder, "game"), ["den.ron"], "{destinations}");
    }
}

#[test]
fn the_projects_own_file_is_never_written() {
    let folder = Folder::new();
    assert_refused(&folder, "export den.ron --format ron --out x/..", "is the project itself");
    assert_eq!(folder.read("den.ron"), DEN);
    assert_refused(&remembering(r#"(format: "ron")"#), EXPORT, "is the project itself");
}

#[cfg(unix)]
#[test]
fn nothing_is_written_outside_the_projects_folder_until_the_place_is_named() {
    let elsewhere = tempfile::tempdir().unwrap();
    let absolute = elsewhere.path().to_str().unwrap();
    // The destination, a link and its target, and the folder that they lead to.
    for (destination, link, real) in [
        ("../game2", None, "game2"),
        ("new/../../away", None, "away"),
        (absolute, None, absolute),
        ("link/data", Some(("game/link", "../away")), "away/data"),
        ("link/..", Some(("game/link", "../away/data")), "away"),
        (".", Some(("game/den.json", "../away/den.json")), "away"),
    ] {
        let folder = remembering(&format!(r#"(folder: "inside"), (folder: "{destination}")"#));
        if let Some((link, target)) = link {
            std::os::unix::fs::symlink(target, folder.path(link)).unwrap();
        }
        let written = folder.path(real).join("den.json");
        assert_refused(&folder, EXPORT, &format!("{real} is outside the project's folder"));
        assert_refused(&folder, &format!("{EXPORT} --allow other"), "add --allow /");
        assert!(!written.exists() && !folder.path("game/inside").exists(), "{destination}");
        folder.text(&format!("{EXPORT} --allow {real}"), 0);
        assert!(written.is_file(), "{destination}");
    }
}

#[cfg(unix)]
#[test]
fn a_link_in_a_named_folder_leads_no_further() {
    for (target, words) in [
        ("../duel.ron", "is outside the project's folder"),
        ("den.ron", "is the project itself"),
        ("den.json", "go round in a circle"),
    ] {
        let folder = remembering("");
        std::os::unix::fs::symlink(target, folder.path("game/den.json")).unwrap();
        assert_refused(&folder, &format!("{EXPORT} --format json --out game"), words);
    }
}

/// A folder with `game.ron`, which has two variants, exported to `out` with these arguments.
fn exported(arguments: &str) -> Folder {
    let folder = Folder::new();
    folder.write("game.ron", include_str!("../../cases/two-variants.ron"));
    folder.text(&format!("export game.ron --out out --format {arguments}"), 0);
    folder
}

/// A table's rows, with its titles first.
type Grid = Vec<Vec<String>>;

fn read_csv(folder: &Folder, name: &str) -> Grid {
    let reader = csv::ReaderBuilder::new().has_headers(false).from_path(folder.path(name));
    reader.unwrap().deserialize().map(Result::unwrap).collect()
}

/// Changes a CSV file, and saves it with a spreadsheet's line ends and flags.
fn rework(folder: &Folder, name: &str, change: impl FnOnce(&mut Grid)) {
    let mut grid = read_csv(folder, name);
    change(&mut grid);
    let mut builder = csv::WriterBuilder::new();
    let mut writer =
        builder.terminator(csv::Terminator::CRLF).from_path(folder.path(name)).unwrap();
    for row in grid {
        writer.write_record(row.iter().map(|it| if it == "false" { "FALSE" } else { it })).unwrap();
    }
}

/// The cell under `title`, in the first row that holds `id`.
fn cell<'a>(grid: &'a mut Grid, id: &str, title: &str) -> &'a mut String {
    let column = grid[0].iter().position(|it| it == title).unwrap();
    &mut grid.iter_mut().find(|row| row.iter().any(|it| it == id)).unwrap()[column]
}

fn edit_actor(folder: &Folder, id: &str, title: &str, text: &str) {
    rework(folder, "out/actors.csv", |grid| *cell(grid, id, title) = text.into());
}

/// Changes the sheets of `out/game.xlsx`, and saves it as another program would.
fn rework_workbook(folder: &Folder, change: impl FnOnce(&mut Vec<(String, Grid)>)) {
    use calamine::Reader;
    let path = folder.path("out/game.xlsx");
    let sheets = calamine::open_workbook_auto(&path).unwrap().worksheets().into_iter();
    let texts = |row: &[calamine::Data]| row.iter().map(ToString::to_string).collect();
    let mut sheets = sheets.map(|(name, it)| (name, it.rows().map(texts).collect())).collect();
    change(&mut sheets);
    let mut workbook = rust_xlsxwriter::Workbook::new();
    for (name, grid) in sheets {
        workbook.add_worksheet().set_name(name).unwrap().write_row_matrix(0, 0, grid).unwrap();
    }
    workbook.save(path).unwrap();
}

/// Imports into `game.ron`, and gives each change as `path=value`.
#[track_caller]
fn import(folder: &Folder, arguments: &str) -> Vec<String> {
    let answer = folder.json(&format!("import game.ron {arguments}"), 0);
    let changes = answer["changes"].as_array().unwrap().iter();
    changes.map(|it| format!("{}={}", it["path"].as_str().unwrap(), it["new"])).collect()
}
