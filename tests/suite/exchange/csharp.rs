//! The C# export, as `mcs` compiles it and Mono runs it.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use counterweight::exchange::{Export, Format};
use counterweight::project::Project;
use tempfile::TempDir;

use super::consumers::{exported_to_folder, in_repository, run};
use super::typed::{assert_same_lines, awkward, changed_snkrx, leaves, table, write};
use super::{exported, sample};
use crate::support::parse;

fn printed(folder: &Path, sources: &[String]) -> String {
    let mut args =
        vec!["-langversion:6", "-warn:4", "-warnaserror", "-r:System.Numerics", "-out:game.exe"];
    args.extend(sources.iter().map(String::as_str));
    run(folder, "mcs", &args);
    run(folder, "mono", &["game.exe"])
}

/// What `body` prints as the `Main` of a program with these exports.
fn printed_by(exports: &[(&str, &Project)], usings: &str, body: &str) -> String {
    let folder = TempDir::new().unwrap();
    let main = format!("using System; {usings} class Game {{ static void Main() {{ {body} }} }}");
    fs::write(folder.path().join("Main.cs"), main).unwrap();
    let files =
        exports.iter().map(|(stem, project)| write(folder.path(), project, Format::CSharp, stem));
    let others = ["Main.cs".into(), in_repository("tests/suite/exchange/Dump.cs")];
    printed(folder.path(), &files.chain(others).collect::<Vec<_>>())
}

#[test]
fn the_example_prints_the_hits_to_kill_and_follows_a_change() {
    let tables = [sample("snkrx"), changed_snkrx()].map(|project| {
        let folder = exported_to_folder(&project, Format::CSharp, "snkrx");
        let example = |name| in_repository(&format!("examples/csharp/{name}.cs"));
        let sources =
            ["snkrx.cs".into(), example("HitsToKill"), example("Scope"), example("Fraction")];
        let found = printed(folder.path(), &sources);
        assert_same_lines(&found, &table(&project));
        found
    });
    assert!(tables[0] != tables[1]);
}

#[test]
fn all_samples_and_awkward_projects_live_in_one_game_and_equal_their_json() {
    let mut all: Vec<_> = (crate::support::bundled().map(|bundled| bundled.id))
        .map(|id| (id, format!("{}{}Data", id[..1].to_uppercase(), &id[1..]), sample(id)))
        .collect();
    all.push(("2nd boss", "Game2ndBossData".into(), awkward()));
    all.push(("竜", "U7adcData".into(), parse("(format: 1)")));
    let dump =
        |(_, name, _): &(_, String, _)| format!("Dump.Print({name}.Export.Create(), \"{name}\");");
    let exports: Vec<_> = all.iter().map(|(stem, _, project)| (*stem, project)).collect();
    let text = printed_by(&exports, "", &all.iter().map(dump).collect::<String>());

    let mut found: HashMap<_, _> = text.lines().map(|line| line.split_once(' ').unwrap()).collect();
    for (_, name, project) in &all {
        for (path, bits) in leaves(&exported(project), name) {
            assert_eq!(found.remove(&*path), Some(&*bits), "{path}");
        }
    }
    found.retain(|_, bits| !matches!(*bits, "" | "0"));
    assert_eq!(found, HashMap::new(), "what the JSON lacks is blank");
}

#[test]
fn a_large_project_is_found_by_id_and_has_no_large_method() {
    let actors: String = (1..=500)
        .map(|n| format!(r#""a{n}": (stats: {{ "hp": {n} }}, brain: Use("m{n}")),"#))
        .collect();
    let moves: String =
        (0..2000).map(|n| format!(r#""m{n}": (damage: "hp + {n}", then: [Heal({n})]),"#)).collect();
    let project = parse(&format!("(format: 1, actors: {{ {actors} }}, moves: {{ {moves} }})"));
    let body = r#"var data = LargeData.Export.Create();
        Console.WriteLine(data.actors.Find("a500").stats.Find("hp").value);
        Console.WriteLine(data.effects.Find(data.moves.Find("m1999").then[0]).amount);
        Console.WriteLine(data.moves.Find("M1") == null);
        Console.WriteLine(LargeData.Export.Version + " " + LargeData.Export.Hash);
        Console.WriteLine(Dump.LargestMethod() < 16384);"#;
    let exports = [("large", &project), ("other", &parse("(format: 1)"))];
    let found = printed_by(&exports, "using LargeData; using OtherData;", body);
    let hash = Export::of(&project).unwrap().hash().to_owned();
    assert_eq!(found, format!("500\n1999\nTrue\n1 {hash}\nTrue\n"));
}
