//! Processor instructions for each battle and each move, by callgrind, which no load disturbs.

use std::path::Path;
use std::process::Command;

const PROGRAM: &str = env!("CARGO_BIN_EXE_counterweight");

/// The instructions of a whole run on one thread, and the moves that it has played.
fn counted(file: &Path, encounter: &str, battles: u64) -> [f64; 2] {
    let output = Command::new("valgrind")
        .args(["--tool=callgrind", "--callgrind-out-file=/dev/null", PROGRAM, "simulate"])
        .arg(file)
        .args(["--encounter", encounter, "--threads", "1", "--json", "--battles"])
        .arg(battles.to_string())
        .output()
        .expect("valgrind");
    let log = String::from_utf8_lossy(&output.stderr);
    let total = log.split("Collected : ").nth(1).and_then(|it| it.lines().next()?.parse().ok());
    let result: serde_json::Value = serde_json::from_slice(&output.stdout).expect(&log);
    let uses = result["move_uses"].as_object().unwrap().values();
    [total.expect(&log), uses.filter_map(|count| count.as_f64()).sum()]
}

pub fn by_game() {
    let (root, folder) = (Path::new(env!("CARGO_MANIFEST_DIR")), tempfile::tempdir().unwrap());
    let small = folder.path().join("small.ron");
    let mut new = Command::new(PROGRAM);
    new.arg("new").arg(&small).arg("--from").arg(root.join("tests/cases/rpg-maker/small"));
    assert!(new.output().unwrap().status.success());
    let bundled = [
        ("stratos", "focus_delilah"),
        ("snkrx", "late"),
        ("overflow", "skirmish"),
        ("duel", "duel"),
        ("cookbook", "wolf"),
        ("jrpg", "marsh"),
        ("gauge", "bridge"),
        ("tabletop", "owlbears"),
        ("ranks", "road"),
        ("autobattler", "swarm"),
        ("monsters", "mirror"),
    ];
    let bundled = bundled.map(|(id, fight)| (root.join(format!("projects/{id}.ron")), fight));
    for (file, encounter) in bundled.into_iter().chain([(small, "buffer")]) {
        // The difference of two runs leaves out reading and compiling.
        const BATTLES: u64 = 300;
        let [fewer, more] = [1, 2].map(|times| counted(&file, encounter, times * BATTLES));
        let [instructions, moves] = [0, 1].map(|figure| more[figure] - fewer[figure]);
        println!(
            "  {} {encounter}: {:.0} a battle, {:.0} a move",
            file.file_stem().unwrap().display(),
            instructions / BATTLES as f64,
            instructions / moves,
        );
    }
}
