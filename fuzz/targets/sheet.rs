//! A spreadsheet's cells, as text in any encoding.

#![no_main]

use std::sync::LazyLock;

use counterweight::exchange::Import;
use counterweight::project::Project;

static PROJECT: LazyLock<Project> =
    LazyLock::new(|| Project::parse(include_str!("../../projects/starter.ron")).unwrap());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let path = std::env::temp_dir().join(format!("counterweight-fuzz-{}.csv", std::process::id()));
    std::fs::write(&path, bytes).unwrap();
    if let Ok(import) = Import::read(&PROJECT, &path) {
        assert_eq!(&PROJECT.apply_all(import.edits()).unwrap(), import.project());
        assert_eq!(&Project::parse(&import.project().to_ron()).unwrap(), import.project());
    }
});
