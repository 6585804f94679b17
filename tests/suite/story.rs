//! A battle told in a few words for each event, for tests to compare.

use counterweight::battle::{Battle, Detail, Event, Observer, Rules, Seeded, State};
use counterweight::project::Project;

use crate::support::rules;

struct Teller<'a> {
    rules: &'a Rules,
    lines: Vec<String>,
}

impl Observer for Teller<'_> {
    fn detail(&self) -> Detail {
        Detail::Events
    }

    fn event(&mut self, event: &Event<'_>, state: &State) {
        let (rules, who) = (self.rules, |actor| state.label(self.rules, actor));
        let line = match event.clone() {
            Event::RoundBegan => format!("round {}", state.round()),
            Event::WaveEntered { wave, .. } => format!("wave {wave}"),
            Event::Summoned { actor, by } => format!("{} summons {}", who(by), who(actor)),
            Event::TurnLost { actor, .. } => format!("{} skips", who(actor)),
            Event::Used { actor, id, .. } => {
                format!("{} uses {}", who(actor), rules.move_label(id).id)
            }
            Event::Hit { actor, by, lost, .. } => format!("{} hits {} {lost}", who(by), who(actor)),
            Event::Drained { actor, by, lost, .. } => {
                format!("{} drains {} {lost}", who(by), who(actor))
            }
            Event::Healed { actor, by, gained, .. } => {
                format!("{} heals {} {gained}", who(by), who(actor))
            }
            Event::Revived { actor, hp, .. } => format!("{} stands {hp}", who(actor)),
            Event::Fell { actor, .. } => format!("{} falls", who(actor)),
            Event::Left { actor, .. } => format!("{} leaves", who(actor)),
            Event::StatusGiven { actor, by, status } => {
                format!("{} gives {} {}", who(by), who(actor), rules.status(status).id)
            }
            Event::StatusEnded { actor, status, .. } => {
                format!("{} ends {}", who(actor), rules.status(status).id)
            }
            Event::StatChanged { actor, stat, to, .. } => {
                format!("{}.{} = {to}", who(actor), rules.stat(stat).id)
            }
            Event::Overflowed { actor, stat, wanted, got } => {
                format!("{}.{} wraps {wanted} to {got}", who(actor), rules.stat(stat).id)
            }
            Event::ActionsGranted { actor, count, .. } => {
                format!("{} gets {count} actions", who(actor))
            }
            Event::Phase { actor, name, .. } => format!("{} enters {name}", who(actor)),
            Event::Ended { outcome } => format!("{outcome:?}"),
            _ => return,
        };
        self.lines.push(if rules.is_on_clock() {
            format!("{line} @{}", state.seconds())
        } else {
            line
        });
    }
}

/// The events of one battle. A fault is the last line.
pub fn story_of(rules: &Rules, seed: u64) -> Vec<String> {
    let mut teller = Teller { rules, lines: Vec::new() };
    let played =
        Battle::new(rules, &mut State::new(rules), &mut Seeded::new(seed), &mut teller).play();
    teller.lines.extend(played.err().map(|fault| fault.to_string()));
    teller.lines
}

/// The events of the battle with seed 0 that mention any of `words`, joined by commas.
pub fn story(project: &Project, encounter: &str, words: &[&str]) -> String {
    let mut lines = story_of(&rules(project, encounter), 0);
    lines.retain(|line| words.is_empty() || words.iter().any(|word| line.contains(word)));
    lines.join(", ")
}
