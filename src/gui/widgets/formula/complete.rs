//! What could be meant by the start of a name.

use egui::Suggestion;

use crate::formula::{self, Family, Function, quote_name};
use crate::project::model::Model;
use crate::project::resolve::{NameKind, Resolver, Scope};
use crate::project::{Place, Project};

const MOST_SUGGESTIONS: usize = 40;

pub fn is_name_part(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn last_word(text: &str) -> &str {
    &text[text.trim_end_matches(is_name_part).len()..]
}

/// The function between whose brackets `ahead` ends.
pub fn open_call(ahead: &str) -> Option<Function> {
    open_calls(ahead).next_back()
}

/// All the functions whose brackets are open, from the outermost.
fn open_calls(ahead: &str) -> impl DoubleEndedIterator<Item = Function> {
    let mut open = Vec::new();
    for (index, c) in ahead.char_indices() {
        match c {
            '(' => open.push(Function::named(&last_word(&ahead[..index]).to_lowercase())),
            ')' => drop(open.pop()),
            _ => {}
        }
    }
    open.into_iter().flatten()
}

/// What the text ahead of a name lets it be.
#[derive(Clone, Copy, PartialEq)]
enum Expected {
    Value,
    OfActor,
    OfMove,
    Group,
    Move,
}

impl Expected {
    fn after(ahead: &str) -> Self {
        let called = ahead.trim_end().strip_suffix('(').map(last_word);
        let called =
            called.and_then(|name| Function::named(&name.to_lowercase())).map(Function::family);
        match (ahead.strip_suffix('.').map(last_word), called) {
            (Some("move"), _) => Self::OfMove,
            (Some(owner), _)
                if !owner.starts_with(|c: char| c.is_ascii_digit()) && ahead != "." =>
            {
                Self::OfActor
            }
            (_, Some(Family::Over(_))) => Self::Group,
            (_, Some(Family::History(_))) => Self::Move,
            _ => Self::Value,
        }
    }

    fn admits(self, meaning: NameKind) -> bool {
        use NameKind::{Fact, Group, Mark, Move, Stat, Status};
        match self {
            Self::Value => !matches!(meaning, Group | Move),
            Self::OfActor => matches!(meaning, Stat | Status | Mark | Fact),
            Self::OfMove => matches!(meaning, Move | Mark),
            Self::Group => meaning == Group,
            Self::Move => meaning == Move,
        }
    }
}

/// The names that `word` begins, and then those with a part that it begins. A word that is
/// complete has none, so that Enter and Tab finish the formula.
pub fn suggestions(project: &Project, place: &Place, ahead: &str, word: &str) -> Vec<Suggestion> {
    let expected = Expected::after(ahead);
    let is_no_name = || !formula::parse(word).is_ok_and(|expr| expr.as_name().is_some());
    let is_in_backticks = ahead.matches('`').count() % 2 == 1;
    if is_in_backticks || if word.is_empty() { expected == Expected::Value } else { is_no_name() } {
        return Vec::new();
    }
    let (model, resolver) = (project.model(), Resolver::new(project));
    // A variant's value is read at the place that it sets.
    let set = place.keys().last().filter(|_| place.is_within(&model.variants.place));
    let read_at = set.and_then(|path| project.values(Some(&path.to_string())).ok()?.pop());
    let mut scope = match expected {
        // What stands ahead has settled whose it is.
        Expected::OfActor => Scope::user(),
        _ => resolver.scope(read_at.as_ref().map_or(place, |value| &value.place), None),
    };
    scope.has_it |= open_calls(ahead).any(|function| matches!(function.family(), Family::Over(_)));
    let typed = word.to_lowercase();
    let rank = |name: &str| {
        let name = name.to_lowercase();
        let is_inside = || name.contains(&format!("_{typed}")).then_some(1);
        name.starts_with(&typed).then_some(0).or_else(is_inside)
    };
    let names =
        resolver.visible(&scope, |name, kind| expected.admits(kind) && rank(name).is_some());
    if names.iter().any(|(name, kind)| &**name == word && *kind != NameKind::Curve) {
        return Vec::new();
    }
    let named = names.iter().filter_map(|(name, meaning)| {
        let rank = rank(name)?;
        let mark = if *meaning == NameKind::Curve { "[" } else { "" };
        let suggestion = Suggestion::new(quote_name(name) + mark).content(name.to_string());
        Some((rank, suggestion.description(caption(model, name, *meaning))))
    });
    let functions = Function::ALL.iter().filter(|_| expected == Expected::Value);
    let functions = functions.filter_map(|function| {
        let suggestion = Suggestion::new(format!("{}(", function.name())).content(function.usage());
        Some((rank(function.name())?, suggestion.description("function")))
    });
    let mut found: Vec<_> = named.chain(functions).collect();
    found.sort_by_key(|(rank, _)| *rank);
    found.into_iter().take(MOST_SUGGESTIONS).map(|(_, suggestion)| suggestion).collect()
}

fn caption(model: &Model, name: &str, meaning: NameKind) -> String {
    let short = model.constants.get(name).filter(|constant| constant.value.text.len() <= 12);
    let noun = match (meaning, short) {
        (NameKind::Constant, Some(constant)) => {
            return format!("constant, {}", constant.value.text);
        }
        (NameKind::Constant, None) => "constant",
        (NameKind::Curve, _) => "curve",
        (NameKind::Stat, _) => "stat",
        (NameKind::Status, _) => "status",
        (NameKind::Mark, _) => "tag, item or set",
        (NameKind::Fact, _) => "of an actor",
        (NameKind::Clock, _) => "of the battle",
        (NameKind::Local, _) => "named here",
        (NameKind::Role, _) => "role",
        (NameKind::Actor, _) => "actor",
        (NameKind::Group, _) => "group",
        (NameKind::Move, _) => "move",
        (NameKind::Member, _) => "one of a kind",
        (NameKind::Chart, _) => "chart",
        (NameKind::Value, _) => "value of a move",
    };
    noun.into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::project::Project;

    #[test]
    fn suggestions_fit_what_stands_ahead() {
        let text = r#"(format: 1, constants: { "big luck": 2, "fang_bonus": 1 },
            curves: { "growth": List([1]) }, moves: { "bite": (damage: 1) })"#;
        let project = Project::parse(text).unwrap();
        for (ahead, word, expected) in [
            ("", "bi", "`big luck`"),
            ("2 * ", "bon", "fang_bonus"),
            ("", "gro", "growth["),
            ("", "cl", "clamp("),
            ("target.", "fa", "fallen"),
            ("count(", "fo", "foes fallen_foes any_foes"),
            ("used(", "", "bite"),
            ("move.", "b", "bite"),
            ("", "hp", ""),
            ("1 ", "or", ""),
            ("1.", "", ""),
        ] {
            assert_eq!(
                offered(&project, "moves.bite.damage", ahead, word),
                expected,
                "{ahead}{word}"
            );
        }
    }

    #[test]
    fn suggestions_fit_the_place() {
        let text = r#"(format: 1, constants: { "hp_bonus": 1 },
            hit: { "step_one": "base", "step_two": "step_one" })"#;
        let project = Project::parse(text).unwrap();
        for (path, ahead, word, expected) in [
            ("constants.luck.value", "", "hp_", "hp_bonus"),
            ("derived.luck", "", "hp_", "hp_bonus hp_share"),
            ("derived.luck", "", "targ", ""),
            ("moves.bite.damage", "", "targ", "target"),
            ("moves.bite.damage", "", "step_", ""),
            ("moves.bite.on_hit", "", "step_", "step_one step_two"),
            ("hit.step_two", "", "step_", "step_one"),
            ("moves.bite.damage", "", "sou", ""),
            ("statuses.burn.add.attack", "", "sou", "source"),
        ] {
            assert_eq!(offered(&project, path, ahead, word), expected, "{path}: {word}");
        }
        let offers_it = |ahead| {
            offered(&project, "derived.luck", ahead, "i").split(' ').any(|name| name == "it")
        };
        assert_eq!(["", "any(foes, max("].map(offers_it), [false, true]);
    }

    fn offered(project: &Project, path: &str, ahead: &str, word: &str) -> String {
        let place = path.split('.').fold(Place::root(), |place, key| place.child(key));
        let found = suggestions(project, &place, ahead, word);
        found.into_iter().map(|suggestion| suggestion.insert).collect::<Vec<_>>().join(" ")
    }
}
