//! Remembered destinations, and what an export may and may not write.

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
