//! `new` and `arenas`.

use super::{DEN, Folder};

#[test]
fn a_new_project_runs_at_once() {
    let folder = Folder::new();
    folder.text("new mine.ron", 0);
    assert_eq!(
        folder.json("simulate mine.ron --encounter first_fight --battles 50", 0)["battles"],
        50
    );
    folder.text("new copy.ron --from Duel", 0);
    assert_eq!(folder.read("copy.ron"), folder.read("duel.ron"));
}

#[test]
fn new_overwrites_nothing_and_suggests_a_sample() {
    let folder = Folder::new();
    for (line, cause) in [
        ("new den.ron", "den.ron exists already"),
        ("new mine.ron --from stratus", "did you mean `stratos`?"),
        ("new nowhere/mine.ron", "can't be created"),
    ] {
        let ran = folder.run(line);
        assert!(ran.status == Some(2) && ran.stderr.contains(cause), "{line}: {}", ran.stderr);
    }
    assert!(folder.read("den.ron") == DEN && !folder.path("mine.ron").exists());
}

#[test]
fn arenas_gives_a_win_rate_and_a_clear_time_for_each() {
    let folder = Folder::new();
    let found = folder.json("arenas snkrx.ron --encounter early --battles 4", 0);
    let arenas = found["arenas"].as_array().unwrap();
    assert_eq!(
        (arenas.len(), arenas[0]["win_rate"].as_f64(), arenas[24]["win_rate"].as_f64()),
        (25, Some(1.0), Some(0.0))
    );
    assert!(
        arenas[0]["clear_seconds"].as_f64().unwrap() > 0.0 && arenas[24]["clear_seconds"].is_null()
    );
    assert!(folder.run("arenas den.ron --encounter den").stderr.contains("no `progression`"));
}
