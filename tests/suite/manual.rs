//! The commands of the manual and of the help run, and the manual's links lead somewhere.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use counterweight::samples;
use tempfile::TempDir;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Commands that play 1,000 battles or more unless they are told otherwise.
const SAMPLING: &str = "simulate arenas check audit find compare grid sweep tune sensitivity";

/// Every page, with its text.
fn pages() -> Vec<(PathBuf, String)> {
    let root = Path::new(ROOT);
    let folders = ["docs", "docs/editor"].map(|folder| fs::read_dir(root.join(folder)).unwrap());
    let files = folders.into_iter().flatten().map(|entry| entry.unwrap().path());
    let pages = files.filter(|file| file.extension().is_some_and(|it| it == "md"));
    pages.chain([root.join("README.md")]).map(|page| (page.clone(), read(&page))).collect()
}

fn read(page: &Path) -> String {
    fs::read_to_string(page).unwrap().replace('\r', "")
}

/// A folder with the samples both in it and in its `projects`.
fn beside_the_samples() -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("projects")).unwrap();
    for sample in samples::ALL.iter() {
        for place in ["", "projects"] {
            fs::write(folder.path().join(place).join(sample.file_name), sample.text).unwrap();
        }
    }
    folder
}

/// The arguments of each line that runs a command, up to a comment or a redirection.
fn commands(text: &str) -> Vec<Vec<&str>> {
    let lines = text.lines().filter_map(|line| line.trim().strip_prefix("counterweight "));
    let lines = lines.map(|line| {
        let parts = line.split('"').enumerate();
        let words = parts.flat_map(|(index, part)| match index % 2 {
            0 => part.split_whitespace().collect(),
            _ => vec![part],
        });
        words.take_while(|word| !["#", ">", ">>", "|"].contains(word)).collect::<Vec<_>>()
    });
    // A file in place of a command would open the editor.
    lines.filter(|words| words.first().is_some_and(|word| !word.contains('.'))).collect()
}

/// What the program prints. It has to succeed, unless `may_say_no`.
fn run(folder: &TempDir, words: &[&str], may_say_no: bool) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_counterweight"));
    let ran = command.current_dir(folder).args(words).output().unwrap();
    let is_accepted = ran.status.success() || (may_say_no && ran.status.code() == Some(1));
    assert!(is_accepted, "{}\n{}", words.join(" "), String::from_utf8_lossy(&ran.stderr));
    String::from_utf8(ran.stdout).unwrap()
}

fn run_with_few_battles(folder: &TempDir, mut words: Vec<&str>) {
    let is_sampling = SAMPLING.split(' ').any(|name| name == words[0]);
    if is_sampling && !words.iter().any(|word| ["--battles", "--exact"].contains(word)) {
        words.extend(["--battles", "10"]);
    }
    // So few battles can miss a target or an aim.
    run(folder, &words, ["check", "tune"].contains(&words[0]));
}

fn fenced(page: &str) -> impl Iterator<Item = &str> {
    page.split("```").skip(1).step_by(2)
}

#[test]
fn the_commands_of_every_page_run() {
    let mut count = 0;
    for (_, page) in pages().iter().filter(|(path, _)| !path.ends_with("tutorial.md")) {
        let folder = beside_the_samples();
        for words in fenced(page).filter_map(|block| block.strip_prefix("sh\n")).flat_map(commands)
        {
            run_with_few_battles(&folder, words);
            count += 1;
        }
    }
    assert!(count > 30, "only {count} commands were found");
}

#[test]
fn the_tutorial_prints_what_it_says() {
    let (folder, page) = (TempDir::new().unwrap(), read(&Path::new(ROOT).join("docs/tutorial.md")));
    let (mut printed, mut quotations) = (String::new(), 0);
    for block in fenced(&page) {
        if let Some(lines) = block.strip_prefix("sh\n") {
            printed = commands(lines).iter().map(|words| run(&folder, words, false)).collect();
        } else if let Some(quoted) = block.strip_prefix("text\n") {
            assert!(printed.contains(quoted), "{quoted}\nisn't in\n{printed}");
            quotations += 1;
        }
    }
    assert!(quotations > 0);
}

#[test]
fn every_command_has_examples_that_run_a_row_in_the_manual_and_completions() {
    let folder = beside_the_samples();
    let help = run(&folder, &["--help"], false);
    let (_, examples) = help.split_once("Examples:").unwrap();
    let empty = TempDir::new().unwrap();
    commands(examples).into_iter().for_each(|words| run_with_few_battles(&empty, words));

    let reference = read(&Path::new(ROOT).join("docs/command-line.md"));
    let completions = run(&folder, &["completions", "fish"], false);
    let list = help.split_once("Commands:\n").unwrap().1.split_once("\n\n").unwrap().0;
    let names = list.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let names: Vec<_> = names.filter(|name| !["", "help"].contains(name)).collect();
    assert!(names.contains(&"simulate"));
    for name in names {
        assert!(reference.contains(&format!("| `{name} ")), "{name} has no row");
        assert!(completions.contains(&format!("-a \"{name}\"")), "{name} isn't completed");
        let help = run(&folder, &[name, "--help"], false);
        let examples = commands(help.split_once("Examples:").expect(name).1);
        assert!(!examples.is_empty() && examples.iter().all(|words| words[0] == name), "{name}");
        examples.into_iter().for_each(|words| run_with_few_battles(&folder, words));
        // `set` and `rename` change the sample that later examples read.
        fs::write(folder.path().join("stratos.ron"), samples::find("stratos").unwrap().text)
            .unwrap();
    }
    let version = format!("counterweight {}\n", env!("CARGO_PKG_VERSION"));
    assert_eq!(run(&folder, &["--version"], false), version);
}

/// The anchors that GitHub gives a page's headings.
fn anchors(page: &str) -> Vec<String> {
    let headings = page.lines().filter(|line| line.starts_with('#'));
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.chars().filter(|c| c.is_alphanumeric() || "-_".contains(*c)).collect()
    };
    headings.map(anchor).collect()
}

#[test]
fn every_link_leads_somewhere_and_the_readme_lists_every_page() {
    let (pages, mut broken, mut listed) = (pages(), Vec::new(), BTreeSet::new());
    for (path, page) in &pages {
        let prose: String = page.split("```").step_by(2).collect();
        let links = prose.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in links.filter(|link| !link.starts_with("https://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_anchor = || anchors(&read(&target)).iter().any(|it| it == anchor);
            if !target.exists() || !(anchor.is_empty() || has_anchor()) {
                broken.push(format!("{}: {link}", path.display()));
            }
            if path.ends_with("README.md") {
                listed.extend([path.clone(), target]);
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
    for (path, _) in &pages {
        assert!(listed.contains(path), "the README doesn't list {}", path.display());
    }
}
