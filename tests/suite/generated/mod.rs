//! What holds for any project, tried on projects drawn from `grammar.txt`.

mod cells;
mod checking;
mod coverage;
mod executors;
mod exporting;
mod playing;
mod recording;

use std::collections::HashMap;
use std::sync::LazyLock;

use counterweight::battle;
use counterweight::project::Project;

const PROJECTS: u64 = 200;

/// Holes deeper than this take their rule's first option, so that a project ends.
const FREE_DEPTH: usize = 7;

static GRAMMAR: LazyLock<HashMap<&str, Vec<String>>> = LazyLock::new(|| {
    let mut rules: Vec<(&str, Vec<String>)> = Vec::new();
    let lines = include_str!("grammar.txt").lines();
    for line in lines.filter(|line| !line.is_empty() && !line.starts_with('#')) {
        if line.starts_with('[') {
            rules.push((line.trim_matches(['[', ']']), Vec::new()));
            continue;
        }
        let options = &mut rules.last_mut().expect("a rule's name").1;
        match options.last_mut() {
            Some(option) if line.starts_with(' ') => *option += &format!("\n{line}"),
            _ => options.push(line.to_owned()),
        }
    }
    rules.into_iter().collect()
});

/// The text of a project with the encounters `brawl` and `duel`. An odd seed's is on a clock.
pub fn text(seed: u64) -> String {
    let random = blake3::Hasher::new().update(&seed.to_le_bytes()).finalize_xof();
    let mut writer = Writer { random, is_on_clock: seed % 2 == 1, text: String::new() };
    writer.fill("project", 0);
    writer.text
}

/// Those that have no error, with their seeds.
pub static VALID: LazyLock<Vec<(u64, Project)>> = LazyLock::new(|| {
    let (mut valid, mut errors) = (Vec::new(), Vec::new());
    for seed in 0..PROJECTS {
        let project = Project::parse(&text(seed)).unwrap_or_else(|it| panic!("{seed}: {it}"));
        match battle::check(&project).into_iter().find(|it| it.is_error()) {
            Some(error) => errors.push(format!("{seed}: {error}")),
            None => valid.push((seed, project)),
        }
    }
    assert!(errors.len() as u64 <= PROJECTS / 10, "too few are valid:\n{}", errors.join("\n"));
    valid
});

struct Writer {
    random: blake3::OutputReader,
    is_on_clock: bool,
    text: String,
}

impl Writer {
    fn fill(&mut self, rule: &str, depth: usize) {
        let on_clock = GRAMMAR.get(&*format!("clock {rule}")).filter(|_| self.is_on_clock);
        let options = on_clock.unwrap_or_else(|| &GRAMMAR[rule]);
        let option = self.roll(depth) % options.len();
        self.write(&options[option], depth);
    }

    fn roll(&mut self, depth: usize) -> usize {
        let mut roll = [0];
        if depth <= FREE_DEPTH {
            self.random.fill(&mut roll);
        }
        roll[0].into()
    }

    fn write(&mut self, mut rest: &str, depth: usize) {
        while let Some(start) = rest.find(['$', '«']) {
            self.text += &rest[..start];
            if let Some(hole) = rest[start..].strip_prefix('$') {
                rest = hole.trim_start_matches(|c: char| c.is_ascii_lowercase() || c == '_');
                self.fill(&hole[..hole.len() - rest.len()], depth + 1);
                continue;
            }
            let (optional, after) = rest[start + '«'.len_utf8()..].split_once('»').expect("a »");
            if self.roll(depth) % 3 == 2 {
                self.write(optional, depth);
            }
            rest = after;
        }
        self.text += rest;
    }
}
