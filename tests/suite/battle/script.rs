//! Plays a battle with scripted dice, and tells what befell whom.

use std::collections::VecDeque;

use counterweight::battle::{Battle, Chance, Detail, Event, Observer, Options, Rules, State};

use crate::support::{parse, rules};

/// Each choice to come: how many options it must have, and the one to take.
struct Script(VecDeque<(u64, u64)>);

impl Chance for Script {
    fn choose(&mut self, options: Options<'_>) -> u64 {
        let count = match options {
            Options::Even(count) => count,
            Options::Weighted { weights, .. } => weights.len() as u64,
        };
        // A choice among one option decides nothing.
        if count == 1 {
            return 0;
        }
        let (expected, option) = self.0.pop_front().expect("a roll past the end of the script");
        assert_eq!(count, expected, "the options of a roll, with {} to come", self.0.len());
        option
    }
}

pub const YES: (u64, u64) = (2, 0);
pub const NO: (u64, u64) = (2, 1);

pub fn die(sides: u64, face: u64) -> (u64, u64) {
    (sides, face - 1)
}

struct Log<'a> {
    rules: &'a Rules,
    detail: Detail,
    lines: Vec<String>,
}

impl Observer for Log<'_> {
    fn detail(&self) -> Detail {
        self.detail
    }

    fn event(&mut self, event: &Event<'_>, state: &State) {
        let (actor, what) = match *event {
            Event::Hit { actor, lost, .. } | Event::Drained { actor, lost, .. } => {
                (actor, format!("-{lost}"))
            }
            Event::Healed { actor, gained, .. } => (actor, format!("+{gained}")),
            Event::Fell { actor, .. } => (actor, "falls".into()),
            Event::Missed { actor, .. } => (actor, "is missed".into()),
            Event::Cancelled { actor, .. } => (actor, "is spared".into()),
            Event::Redirected { actor, .. } => (actor, "gets it instead".into()),
            Event::Abandoned { actor, .. } => (actor, "gives up".into()),
            Event::Moved { actor, position } => (actor, format!("to {position}")),
            Event::SteppedIn { actor, .. } => (actor, "steps in".into()),
            _ => return,
        };
        let when = match self.rules.is_on_clock() {
            true => state.seconds().to_fraction(),
            false => state.round().to_string(),
        };
        self.lines.push(format!("{when}: {} {what}", state.label(self.rules, actor)));
    }
}

/// Plays the encounter `den` on both executors. Unless `sections` has one, `fox` meets `rat`.
#[track_caller]
pub fn assert_plays(sections: &str, rolls: &[(u64, u64)], expected: &str) {
    let has_encounter = sections.contains("encounters:");
    let text =
        if has_encounter { format!("(format: 2, {sections})") } else { super::den_text(sections) };
    let rules = rules(&parse(&text), "den");
    for detail in [Detail::Events, Detail::Reasons] {
        let mut script = Script(rolls.iter().copied().collect());
        let mut log = Log { rules: &rules, detail, lines: Vec::new() };
        Battle::new(&rules, &mut State::new(&rules), &mut script, &mut log).play().unwrap();
        assert!(script.0.is_empty(), "rolls left over: {:?}", script.0);
        assert_eq!(log.lines.join(", "), expected, "{detail:?}");
    }
}
