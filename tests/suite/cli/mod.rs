//! The command line, through the real binary.

mod answers;
mod auditing;
mod bad_input;
mod comparing;
mod exporting;
mod files;
mod guessing;
mod hits;
#[cfg(unix)]
mod interrupted;
#[cfg(target_os = "linux")]
mod long_replay;
mod pages;
mod plots;
mod rpg_maker;
mod starting;
mod sweep;
mod targets;
mod together;
mod tune;

use std::fs;
use std::path::PathBuf;

use counterweight::samples;
use serde_json::Value;
use tempfile::TempDir;

/// The fox always wins, with its third bite in round 3.
const DEN: &str = r#"(
    format: 1,
    constants: { "power": 3, "luck": "50%" },
    actors: {
        "fox": (stats: { "hp": 9 }),
        "rat": (like: "fox"),
    },
    moves: { "bite": (damage: "power") }, // the only move
    tables: { "fox": { "bite": 1 } },
    encounters: { "den": (party: ["fox"], enemies: ["rat"]) },
    variants: { "hard": (set: { "actors.rat.hp": 30, "constants.power": 4 }) },
    targets: { "winnable": WinRate(encounter: "den", min: 0.5) },
)
"#;

/// A folder that holds `den.ron` and each sample.
struct Folder(TempDir);

struct Ran {
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("den.ron", DEN);
        samples::ALL.iter().for_each(|sample| folder.write(sample.file_name, sample.text));
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, line: &str) -> std::process::Command {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_counterweight"));
        command.current_dir(self.0.path()).args(line.split_whitespace());
        command
    }

    fn run(&self, line: &str) -> Ran {
        let output = assert_cmd::Command::from_std(self.command(line)).output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|o| String::from_utf8(o).unwrap());
        Ran { status: output.status.code(), stdout, stderr }
    }

    #[track_caller]
    fn text(&self, line: &str, status: i32) -> String {
        let ran = self.run(line);
        assert_eq!(ran.status, Some(status), "{line}\n{}", ran.stderr);
        ran.stdout
    }

    #[track_caller]
    fn json(&self, line: &str, status: i32) -> Value {
        serde_json::from_str(&self.text(&format!("{line} --json"), status)).unwrap()
    }
}
