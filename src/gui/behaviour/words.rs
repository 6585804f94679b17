//! Rules and their figures in plain words.

use indexmap::IndexSet;

use super::outline::Line;
use crate::analysis::{Obstacle, RuleUse, percent};
use crate::gui::context::ViewContext;
use crate::gui::widgets::format;
use crate::project::model::{Formula, Group, Target};
use crate::project::{Node, Place};

/// `words` after `lead`, or else with a capital.
pub fn sentence(lead: &str, words: &str) -> String {
    if lead.is_empty() { format::name("", words) } else { format!("{lead} {words}") }
}

pub fn target(cx: &ViewContext, target: &Target) -> String {
    let among = |pick: String, group: &Group, when: &Option<Formula>| {
        let group = match group {
            Group::Foes => "foes",
            Group::Allies => "allies",
            Group::OtherAllies => "other allies",
            Group::Everyone => "everyone",
            Group::FallenAllies => "fallen allies",
            Group::FallenFoes => "fallen foes",
        };
        let filter = when.as_ref().map_or(String::new(), |when| format!(" where {}", when.text));
        format!("{pick} {group}{filter}")
    };
    match target {
        Target::Usual => "its usual target".into(),
        Target::User => "itself".into(),
        Target::Current => "the current target".into(),
        Target::Actor { id } => cx.actor_name(&id.id),
        Target::All { among: group, when } | Target::First { among: group, when, .. } => {
            among("the first of".into(), group, when)
        }
        Target::Evenly { among: group, when, .. } => among("any of".into(), group, when),
        Target::Lowest { among: group, by, when, .. } => {
            among(format!("the lowest {} among", by.text), group, when)
        }
        Target::Highest { among: group, by, when, .. } => {
            among(format!("the highest {} among", by.text), group, when)
        }
        Target::Weighted { among: group, by, when, .. } => {
            among(format!("one, weighted by {}, of", by.text), group, when)
        }
    }
}

/// The effects at `place` in short, such as `Add rage, Heal`.
pub fn effects(cx: &ViewContext, place: &Place) -> String {
    let each = cx.project.get(place).map_or(&[][..], Node::items).iter().filter_map(|effect| {
        let Node::Choice(case, _) = effect else { return None };
        let subject = ["status", "stat", "actor", "routine", "name", "id"]
            .into_iter()
            .find_map(|field| effect.field(field)?.as_text());
        Some(subject.map_or(case.to_string(), |subject| format!("{case} {subject}")))
    });
    let all = each.collect::<Vec<_>>().join(", ");
    if all.is_empty() { "no effects yet".into() } else { all }
}

/// What stands in for the `lines` of a folded rule.
pub fn hidden(cx: &ViewContext, lines: &[Line]) -> String {
    let moves: IndexSet<_> = lines.iter().filter_map(Line::move_id).collect();
    let names: Vec<_> = moves.into_iter().map(|id| cx.move_name(id)).collect();
    if names.is_empty() {
        return "Show its rules".into();
    }
    format!("Show the rules for {}", names.join(", "))
}

/// How a rule fared over a run. One that `has_test` of its own passes, and any other chooses.
pub fn record(uses: &RuleUse, place: &Place, has_test: bool) -> String {
    let Some(counts) = uses.rules.get(place) else {
        return format!("Never reached in {}", format::counted(uses.battles, "battle"));
    };
    let share = |count: u64| percent(count as f64 / counts.reached as f64);
    let reached = format!("Reached {} a battle", format::mean(uses.per_battle(counts.reached)));
    if !has_test {
        return format!("{reached} · chose {}", share(counts.chose));
    }
    let blocked = match counts.most_blocked_by() {
        Some((Obstacle::Condition(text), count)) => {
            format!(" · {} stopped at {text}", share(count))
        }
        Some((Obstacle::Other(why), count)) => format!(" · {} stopped as {why}", share(count)),
        None => String::new(),
    };
    format!("{reached} · passed {}{blocked}", share(counts.passed()))
}
