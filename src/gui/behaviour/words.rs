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
            Group::AnyAllies => "allies, standing or fallen",
            Group::AnyFoes => "foes, standing or fallen",
            Group::Ahead => "the allies ahead",
            Group::Behind => "the allies behind",
            Group::Adjacent => "the allies next to it",
            Group::Bench => "the bench",
        };
        let filter = when.as_ref().map_or(String::new(), |when| format!(" where {}", when.text));
        format!("{pick} {group}{filter}")
    };
    match target {
        Target::Usual => "its usual target".into(),
        Target::User => "itself".into(),
        Target::Current => "the current target".into(),
        Target::Actor { id } => cx.actor_name(&id.id),
        Target::All { among: group, when } => among("all".into(), group, when),
        Target::First { among: group, when, .. } => among("the first of".into(), group, when),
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

/// How a rule fared over a run. One that `has_test` of its own is allowed or not, and any other chooses.
pub fn record(uses: &RuleUse, place: &Place, has_test: bool) -> String {
    let Some(counts) = uses.rules.get(place) else {
        return format!("Never reached in {}", format::counted(uses.battles, "battle"));
    };
    let often = |count: u64| {
        let mean = uses.per_battle(count);
        match format::mean(mean).trim_end_matches('0').trim_end_matches('.') {
            _ if mean >= 10.0 => format!("{mean:.0} times a battle"),
            "1" => "once a battle".to_owned(),
            mean => format!("{mean} times a battle"),
        }
    };
    let outcome = match (has_test, counts.passed()) {
        (false, _) if counts.chose == 0 => return "Never picks the move".to_owned(),
        (false, _) => return format!("Picks the move {}", often(counts.chose)),
        (true, 0) => "never allowed".to_owned(),
        (true, passed) if passed == counts.reached => "always allowed".to_owned(),
        (true, passed) => {
            format!("allowed {} of the time", percent(passed as f64 / counts.reached as f64))
        }
    };
    let blocked = match counts.most_blocked_by() {
        Some((Obstacle::Condition(text), _)) => format!(". What stops it most is {text}"),
        Some((Obstacle::Other(why), _)) => format!(". Most often, {why}"),
        None => String::new(),
    };
    format!("Tried {}, and {outcome}{blocked}", often(counts.reached))
}
