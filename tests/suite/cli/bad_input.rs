//! Bad input gets its place and its cause, exit status 2, and changes no file.

use std::{fs, io};

use super::{DEN, Folder};

const CASES: &[(&str, &str)] = &[
    ("get absent.ron", "absent.ron: can't read it"),
    ("absent.ron", "absent.ron: can't read it"),
    ("simulat den.ron", "unknown command `simulat`; did you mean `simulate`?"),
    ("get key.ron", "key.ron:8:23: unknown field `damge`; did you mean `damage`?"),
    ("check name.ron", "name.ron:8:32: unknown name `powr`; did you mean `power`?"),
    ("export name.ron --format json --out data", "name.ron:8:32: "),
    ("record name.ron --encounter den --out a.replay", "name.ron:8:32: "),
    ("get den.ron moves.bit.damage", "moves.bit.damage: unknown move `bit`; did you mean `bite`?"),
    ("set den.ron constants.power=1 constants.luk=1", "constants.luk=1: unknown constant `luk`"),
    ("set den.ron constants.power=1,500", "can be read in two ways"),
    ("set den.ron constants.power", "expected a name, `=` and a value"),
    ("check den.ron --set moves.bite.damage=powr", "error: --set moves.bite.damage=powr: unknown"),
    ("check den.ron --set tables.fox.bite=-1", "error: --set tables.fox.bite=-1: "),
    (
        "check den.ron --variant hart",
        "--variant hart: unknown variant `hart`; did you mean `hard`?",
    ),
    (
        "simulate den.ron --encounter castle",
        "--encounter castle: unknown encounter `castle`; the project has `den`",
    ),
    (
        "simulate den.ron --encounter den --battles 0",
        "'--battles <N>': expected a whole number from 1",
    ),
    (
        "simulate den.ron --encounter den --threads 0",
        "'--threads <N>': expected a whole number from 1",
    ),
    ("simulate den.ron --encounter den --seed -1", "'--seed <S>': expected a whole number from 0"),
    ("odds den.ron --encounter den --actor fax", "error: --actor fax: unknown actor"),
    (
        "odds den.ron --encounter den --actor fox --state rot.hp=1",
        "error: --state rot.hp=1: unknown actor",
    ),
    ("odds den.ron --encounter den --actor fox --state round=0", "error: --state round=0: "),
    ("htk den.ron", "den.ron: this project has no `progression`"),
    ("htk snkrx.ron --enemy bos", "--enemy bos: unknown enemy `bos`; did you mean `boss`?"),
    ("htk snkrx.ron --loadout absent", "--loadout absent: unknown loadout"),
    ("record den.ron --encounter den --out absent/a.replay", "can't write absent/a.replay"),
    ("record den.ron --encounter den --out ./den.ron", "is the project itself"),
    ("replay den.ron", "den.ron"),
    ("replay absent.replay --verify", "absent.replay"),
    ("export den.ron --format jsn --out data", "did you mean `json`?"),
    ("export den.ron --format json --out den.ron", "--out den.ron: can't make the folder"),
];

#[test]
fn each_mistake_is_explained_and_changes_nothing() {
    let folder = Folder::new();
    folder.write("key.ron", &DEN.replace("damage:", "damge:"));
    folder.write("name.ron", &DEN.replace("damage: \"power\"", "damage: \"powr\""));
    let files = || fs::read_dir(folder.path("")).unwrap().count();
    let (before, mut wrong) = (files(), Vec::new());
    for (line, expected) in CASES {
        let ran = folder.run(line);
        if ran.status != Some(2) || !ran.stdout.is_empty() || !ran.stderr.contains(expected) {
            wrong.push(format!("{line}: status {:?}\n{}{}", ran.status, ran.stdout, ran.stderr));
        }
        assert_eq!((files(), folder.read("den.ron")), (before, DEN.to_owned()), "{line}");
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let (folder, (reader, writer)) = (Folder::new(), io::pipe().unwrap());
    drop(reader);
    // More than a pipe holds, in case a process that another test is starting still has the reader.
    let output = folder.command("htk snkrx.ron --json").stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(2), &b""[..]));
}

#[test]
fn a_closed_pipe_ends_every_command_quietly() {
    let folder = Folder::new();
    folder.write("sheet.csv", "actor,hp\nfox,12\n");
    for line in [
        "--help",
        "arenas snkrx.ron --encounter early --battles 1",
        "audit den.ron",
        "check den.ron",
        "compare den.ron den.ron --battles 4",
        "completions bash",
        "export den.ron --format json --out data",
        "find den.ron --encounter den --where won --battles 4",
        "fit snkrx.ron --vary actors.vagrant.damage",
        "get den.ron",
        "grid den.ron --battles 4",
        "import den.ron sheet.csv --dry-run",
        "new mine.ron",
        "odds den.ron --encounter den --actor fox",
        "record den.ron --encounter den --out a.cwreplay",
        "replay a.cwreplay",
        "sensitivity den.ron --encounter den --battles 4",
        "simulate den.ron --encounter den --battles 4",
        "sweep den.ron --encounter den --vary constants.power=1..3 --battles 4",
        "tune den.ron --encounter den --vary constants.power=1..3 --win-rate 50% --battles 4",
        "set den.ron constants.power=7",
        "rename den.ron constants.power might",
    ] {
        let (reader, writer) = io::pipe().unwrap();
        drop(reader);
        let output = folder.command(line).stdout(writer).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr).to_lowercase();
        let is_quiet = !["error", "pipe", "panic"].iter().any(|word| said.contains(word));
        assert!(is_quiet && matches!(output.status.code(), Some(0..=2)), "{line}: {output:?}");
    }
}

#[test]
fn errors_past_the_hundredth_are_only_counted() {
    let folder = Folder::new();
    let moves: String = (0..130).map(|at| format!("\"m{at}\": (damage: \"absent\"),")).collect();
    folder.write("many.ron", &DEN.replace("moves: {", &format!("moves: {{ {moves}")));
    let said = folder.run("check many.ron").stderr;
    assert_eq!(said.matches("unknown name").count(), 100);
    assert!(said.ends_with("error: and 30 more errors\n"), "{said}");
}

#[test]
fn a_long_chain_of_long_formulas_compiles_on_any_thread() {
    let folder = Folder::new();
    let link = |at: u32| format!(r#""k{at}": "k{}{}","#, at - 1, " + hp".repeat(95));
    let derived =
        format!(r#"derived: {{ "k0": "hp", {} }},"#, String::from_iter((1..30).map(link)));
    let text = DEN.replace("moves: {", &format!("{derived} moves: {{"));
    folder.write("deep.ron", &text.replace(r#"damage: "power""#, r#"damage: "k29 + power""#));
    // It compiles the project again for each number, on the workers.
    assert_eq!(folder.json("sensitivity deep.ron --encounter den --battles 4", 0)["win_rate"], 1.0);
}
