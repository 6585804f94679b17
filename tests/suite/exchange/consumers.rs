//! What the tests of all formats share: a hostile project, and real programs that read exports.

use std::fs;
use std::path::Path;
use std::process::Command;

use counterweight::exchange::{Export, Format};
use counterweight::project::Project;
use tempfile::TempDir;

/// The name of the hostile project, and of its move `end`.
pub const HOSTILE_TEXT: &str = "=\"a\\b\" ]] ]=] */ /* )\" ??/ --\n\r\t\u{0}1\u{1a}\u{7f}\u{85}\u{2028} \
                                e\u{301} 竜🐉 %s \\u0041\\";

pub fn hostile() -> Project {
    crate::support::parse(include_str!("hostile.ron"))
}

/// A new folder that holds a project's export.
pub fn exported_to_folder(project: &Project, format: Format, stem: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    for file in Export::of(project).unwrap().files(format, stem).unwrap() {
        fs::write(folder.path().join(file.name), file.bytes).unwrap();
    }
    folder
}

/// The whole path of a file in the repository, such as `examples/lua/odds.lua`.
pub fn in_repository(path: &str) -> String {
    format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))
}

/// What a program prints when it is run in `folder`. It has to succeed.
#[track_caller]
pub fn run(folder: &Path, program: &str, args: &[&str]) -> String {
    let output = Command::new(program).args(args).current_dir(folder).output();
    let output = output.unwrap_or_else(|error| panic!("{program}: {error}; run scripts/test"));
    let [out, errors] = [&output.stdout, &output.stderr].map(|text| String::from_utf8_lossy(text));
    assert!(output.status.success(), "{program} {args:?}: {}\n{out}\n{errors}", output.status);
    out.into_owned()
}
