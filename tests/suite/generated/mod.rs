//! What holds for any project, tried on projects drawn from `grammar.txt`.

mod playing;

use std::collections::HashMap;
use std::sync::LazyLock;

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

struct Writer {
    random: blake3::OutputReader,
    is_on_clock: bool,
    text: String,
}

impl Writer {
    fn fill(&mut self, rule: &str, depth: usize) {
        let on_clock = GRAMMAR.get(&*format!("clock {rule}")).filter(|_| self.is_on_clock);
        let options = on_clock.unwrap_or_else(|| &GRAMMAR[rule]);
        let mut roll = [0];
        if depth <= FREE_DEPTH {
            self.random.fill(&mut roll);
        }
        let mut rest = options[usize::from(roll[0]) % options.len()].as_str();
        while let Some((before, hole)) = rest.split_once('$') {
            self.text += before;
            rest = hole.trim_start_matches(|c: char| c.is_ascii_lowercase() || c == '_');
            self.fill(&hole[..hole.len() - rest.len()], depth + 1);
        }
        self.text += rest;
    }
}
