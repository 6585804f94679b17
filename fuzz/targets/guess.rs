//! A hand-made sheet whose columns are guessed. The first byte picks the kind of file.

#![no_main]

use std::sync::LazyLock;

use counterweight::exchange::Import;
use counterweight::project::Project;

static PROJECT: LazyLock<Project> =
    LazyLock::new(|| Project::parse(include_str!("../../tests/cases/sheets/game.ron")).unwrap());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((kind, bytes)) = bytes.split_first() else { return };
    let extension = ["csv", "json", "ods", "xls"][usize::from(kind % 4)];
    let name = format!("counterweight-fuzz-{}.{extension}", std::process::id());
    let path = std::env::temp_dir().join(name);
    std::fs::write(&path, bytes).unwrap();
    if let Ok(import) = Import::guess(&PROJECT, &path) {
        assert_eq!(&PROJECT.apply_all(import.edits()).unwrap(), import.project());
        assert_eq!(&Project::parse(&import.project().to_ron()).unwrap(), import.project());
    }
});
