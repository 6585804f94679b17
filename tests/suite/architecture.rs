//! The source keeps to what `docs/architecture.md` says of it.

use std::fs;
use std::path::{Path, PathBuf};

use counterweight::samples;

const ARCHITECTURE: &str = include_str!("../../docs/architecture.md");

/// Each source file's path within `src/`, and its text.
fn sources() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (mut pending, mut found) = (vec![root.clone()], Vec::new());
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let text = fs::read_to_string(&path).unwrap();
            found.push((path.strip_prefix(&root).unwrap().to_owned(), text));
        }
    }
    assert!(found.len() > 100);
    found
}

/// The first name of each path that `code` starts with `root`, those in braces too.
fn names_after(root: &str, code: &str) -> Vec<String> {
    let mut names = Vec::new();
    for rest in code.split(root).skip(1) {
        let (mut depth, mut starts) = (0, vec![0]);
        for (at, letter) in rest.char_indices() {
            depth += i32::from(letter == '{') - i32::from(letter == '}');
            match (depth, letter) {
                (..=0, _) => break,
                (1, '{' | ',') => starts.push(at + 1),
                _ => {}
            }
        }
        names.extend(starts.into_iter().map(|at| {
            rest[at..]
                .trim_start()
                .chars()
                .take_while(|&c| c.is_alphanumeric() || c == '_')
                .collect()
        }));
    }
    names.retain(|name: &String| !name.is_empty());
    names
}

#[test]
fn each_module_uses_only_those_above_it_in_the_table() {
    let nested = "use crate::{a::{x, y}, b}; crate::c::z();";
    assert_eq!(names_after("crate::", nested), ["a", "b", "c"]);

    let modules = ARCHITECTURE.split("\n## ").next().unwrap();
    let rows = modules.lines().filter_map(|line| line.strip_prefix("| `")?.split('`').next());
    let order: Vec<_> = rows.collect();
    for (path, text) in sources() {
        let module = path.iter().next().unwrap().to_str().unwrap().trim_end_matches(".rs");
        if ["lib", "main"].contains(&module) {
            continue;
        }
        let rank = order.iter().position(|row| *row == module);
        let allowed = &order[..=rank.unwrap_or_else(|| panic!("`{module}` is not in the table"))];
        let code: String = text.lines().filter(|line| !line.trim().starts_with("//")).collect();
        for used in names_after("crate::", &code) {
            assert!(allowed.contains(&&*used), "{} uses `{used}`", path.display());
        }
    }
}

#[test]
fn a_view_uses_only_the_views_before_it_and_what_is_shared_uses_none() {
    let list = ARCHITECTURE.split("- Views: ").nth(1).unwrap().split("\n\n").next().unwrap();
    let views: Vec<_> = list.split('`').skip(1).step_by(2).collect();
    let rank = |name: &str| views.iter().position(|view| *view == name);
    let mut imports = 0;
    for (path, text) in sources().iter().filter(|(path, _)| path.starts_with("gui")) {
        let module = path.to_str().unwrap().trim_end_matches(".rs").trim_end_matches("/mod");
        let [_, part, inner @ ..] = &Vec::from_iter(module.split('/'))[..] else { continue };
        let code: String = text.lines().filter(|line| !line.trim().starts_with("//")).collect();
        let up = format!(" {}", "super::".repeat(1 + inner.len()));
        for used in [names_after("crate::gui::", &code), names_after(&up, &code)].concat() {
            assert!(rank(&used) <= rank(part), "{} uses `{used}`", path.display());
            imports += usize::from(rank(&used).is_some() && used != *part);
        }
    }
    assert!(imports > 20, "{imports}");
}

#[test]
fn each_file_that_the_page_names_exists() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let quoted = ARCHITECTURE.split('`').skip(1).step_by(2);
    let paths = Vec::from_iter(quoted.filter(|text| text.contains('/') && !text.contains(' ')));
    assert!(paths.len() > 30);
    for path in paths {
        let homes = ["", "src", "src/battle", "tests/suite"];
        assert!(homes.iter().any(|home| root.join(home).join(path).exists()), "{path}");
    }
}

#[test]
fn only_the_list_of_samples_names_one() {
    // The engine has its own use for these, so they count only as a whole string or a file's name.
    const PLAIN_WORDS: [&str; 3] = ["cookbook", "duel", "overflow"];
    for (path, text) in sources().iter().filter(|(path, _)| path != Path::new("samples.rs")) {
        // The help shows commands that can be run as they stand, on a sample's file.
        let is_example = |line: &str| path.starts_with("cli") && line.contains(".ron");
        let text = text.lines().filter(|line| !is_example(line)).collect::<String>().to_lowercase();
        for sample in samples::ALL {
            let is_named = if PLAIN_WORDS.contains(&sample.id) {
                text.contains(&format!("\"{}\"", sample.id)) || text.contains(sample.file_name)
            } else {
                text.contains(sample.id)
            };
            assert!(!is_named, "{} names `{}`", path.display(), sample.id);
        }
    }
}
