//! Nests a flat list of reasons: each inside the rule or the hook that it was part of.

use std::mem::take;

use super::{Line, draws, formulas};
use crate::battle::{Label, RuleKind};
use crate::project::{Id, Key, Place};
use crate::replay::{Choice, Happening, Replay, Why};

/// Rules nest no deeper than this in a battle, so only a forged file does.
const MAX_DEPTH: usize = 256;

/// A line, with the reason that it stands for.
type Part<'a> = (&'a Why, Line);

pub(super) fn grow(replay: &Replay, why: &[Why], happening: &Happening) -> Vec<Line> {
    let (mut parts, _) = Grower { replay, rest: why.iter() }.parts(0);
    // What comes before a brain's first rule is left over from things that came to nothing.
    let first_rule = parts.iter().position(|(why, _)| matches!(why, Why::Trying { .. }));
    let left_over = first_rule.filter(|_| happening.is_decision()).unwrap_or(0);
    parts[..left_over].iter_mut().for_each(|(_, line)| line.is_minor = true);
    let unwrapped = parts.into_iter().flat_map(|(why, line)| match why {
        Why::Trying { .. } if line.text == IN_ORDER => line.lines,
        _ => vec![line],
    });
    unwrapped.collect()
}

const IN_ORDER: &str = "The first that works";

struct Grower<'a> {
    replay: &'a Replay,
    rest: std::slice::Iter<'a, Why>,
}

impl<'a> Grower<'a> {
    /// The lines up to the end of the open rule or hook, and how that has ended, if it has.
    fn parts(&mut self, depth: usize) -> (Vec<Part<'a>>, Option<bool>) {
        let (replay, mut parts) = (self.replay, Vec::new());
        while let Some(why) = self.rest.next() {
            let line = match why {
                Why::Tried { chose: end } | Why::Hooked { ran: end } if depth > 0 => {
                    return (parts, Some(*end));
                }
                Why::Trying { place, rule } if depth < MAX_DEPTH => {
                    let (inside, chose) = self.parts(depth + 1);
                    self.rule(&place.0, rule, inside, chose)
                }
                Why::Hooking { place, holder, status, moment } if depth < MAX_DEPTH => {
                    let (inside, ran) = self.parts(depth + 1);
                    let holder = replay.name_of(*holder);
                    let whose = match status {
                        Some(id) => format!("{} on {holder}", replay.glossary().status_name(id)),
                        None => format!("{holder}'s hook"),
                    };
                    let is_behind_it = ran.is_none();
                    let has_worked =
                        inside.iter().any(|(why, _)| matches!(why, Why::Worked { .. }));
                    Line {
                        passed: Some(ran != Some(false)),
                        is_minor: !is_behind_it && !has_worked,
                        lines: lines_of(inside),
                        ..Line::new(
                            format!("{whose}: {}", moment.replace('_', " ")),
                            Some(&place.0),
                        )
                    }
                }
                Why::Trying { .. }
                | Why::Hooking { .. }
                | Why::Tried { .. }
                | Why::Hooked { .. } => continue,
                Why::Checked { working, passed } => {
                    let mut line = formulas::line(replay, working.text.to_string(), working);
                    line.lines.splice(0..0, take_last(&mut parts, |(why, _)| is_roll(why)));
                    Line { passed: Some(*passed), ..line }
                }
                Why::Worked { name, working, result } => {
                    let (name, figure) =
                        (Label::display_name(name, ""), formulas::figure(&result.0));
                    let text = if *working.text == figure {
                        name
                    } else {
                        format!("{name} = {}", working.text)
                    };
                    let mut line = formulas::line(replay, text, working);
                    line.lines.splice(0..0, take_last(&mut parts, |(why, _)| is_roll(why)));
                    Line { figure, ..line }
                }
                Why::Unavailable { id, because, place } => Line {
                    passed: Some(false),
                    remark: format!("Not available: {because}."),
                    lines: take_last(&mut parts, |(why, line)| {
                        matches!(why, Why::Checked { .. }) && line.is_within(&place.0)
                    }),
                    ..Line::new(replay.glossary().move_name(id), Some(&place.0))
                },
                Why::Drew { place, options, picked, roll } => {
                    let is_cast =
                        |it: &Choice| replay.cast().iter().any(|member| *member.label == *it.label);
                    let is_aim = place.0.keys().len() > 2 && options.iter().all(is_cast);
                    let title = if is_aim { "Target: by weight" } else { "Draw by weight" };
                    let title = Line::new(title, Some(&place.0));
                    let mut line = draws::weighted(replay, title, options, *picked, *roll);
                    give_causes(&mut line, options, &mut parts);
                    line
                }
                Why::Chanced { odds, passed, roll } => draws::chance(&odds.0, *passed, *roll),
                Why::Rolled { low, high, result } => Line {
                    figure: result.to_string(),
                    ..Line::new(format!("A roll from {low} to {high}"), None)
                },
                Why::Aimed(aim) => draws::aim(replay, aim),
                Why::Forced { status } => {
                    let text =
                        format!("{} forces the target", replay.glossary().status_name(status));
                    Line::new(text, replay.glossary().statuses.get(status).map(|it| &it.place.0))
                }
                Why::TakenOver { status } => {
                    let text =
                        format!("{} chooses for its holder", replay.glossary().status_name(status));
                    Line::new(text, replay.glossary().statuses.get(status).map(|it| &it.place.0))
                }
                Why::Weighed { player, options, picked } => {
                    draws::weighed(replay, player, options, *picked)
                }
                Why::Planned => Line::new("It was chosen earlier", None),
                Why::Applying { place } => {
                    Line::new(format!("An effect of {}", self.owner(&place.0)), Some(&place.0))
                }
            };
            match why {
                // A brain that borrows a list of rules reads as one list.
                Why::Trying { .. }
                    if line.text == IN_ORDER
                        && depth == 1
                        && !line.lines.is_empty()
                        && line.passed == Some(false) =>
                {
                    parts.extend(line.lines.into_iter().map(|line| (why, line)));
                }
                // Effects inside effects of one move are all its own, and the last says which.
                Why::Applying { .. } => {
                    parts.pop_if(|(earlier, it)| {
                        matches!(earlier, Why::Applying { .. }) && it.text == line.text
                    });
                    parts.push((why, line));
                }
                _ => parts.push((why, line)),
            }
        }
        (parts, None)
    }

    fn rule(
        &self,
        place: &Place,
        rule: &RuleKind<Id>,
        mut inside: Vec<Part<'a>>,
        chose: Option<bool>,
    ) -> Line {
        let glossary = self.replay.glossary();
        let mut line = Line { passed: chose, ..Line::new("", Some(place)) };
        let is_rule = |(why, _): &Part| matches!(why, Why::Trying { .. });
        line.text = match rule {
            RuleKind::First if inside.len() == 1 => return inside.remove(0).1,
            RuleKind::Entry(_) if inside.len() == 1 && is_rule(&inside[0]) => {
                return inside.remove(0).1;
            }
            RuleKind::Use(id) | RuleKind::Entry(id)
                if glossary.moves.contains_key(id) && !inside.iter().any(is_rule) =>
            {
                if let Some((_, blocked)) =
                    inside.pop_if(|(why, _)| matches!(why, Why::Unavailable { .. }))
                {
                    line = blocked;
                }
                format!("Use {}", glossary.move_name(id))
            }
            RuleKind::Use(id) | RuleKind::Entry(id) => Label::display_name(id, ""),
            RuleKind::First => IN_ORDER.to_owned(),
            RuleKind::If => absorb_condition(&mut line, &mut inside),
            RuleKind::Phase(name) => format!("In the phase {name}"),
            RuleKind::Table => {
                for (_, check) in
                    inside.iter_mut().filter(|(why, _)| matches!(why, Why::Checked { .. }))
                {
                    check.is_minor = check.passed == Some(true);
                }
                let draws =
                    inside.iter().filter(|(why, _)| matches!(why, Why::Drew { .. })).count();
                if draws == 0 {
                    line.remark = "No entry is left to draw.".to_owned();
                }
                format!("Table {}", self.owner(place))
            }
            RuleKind::Sequence => {
                for (_, step) in &mut inside {
                    if let Some(Key::Index(index)) = step.place.as_ref().and_then(|it| {
                        it.keys().get(place.keys().len() + 1).filter(|_| it.is_within(place))
                    }) {
                        step.text = format!("Step {}: {}", index + 1, step.text);
                    }
                }
                if inside.is_empty() {
                    line.remark = "It has run through its steps.".to_owned();
                }
                "The next in a sequence".to_owned()
            }
            RuleKind::With => "Find a target".to_owned(),
            RuleKind::Each => "Try each target".to_owned(),
            RuleKind::Do => "Run effects".to_owned(),
            RuleKind::Wait => "Wait".to_owned(),
        };
        line.lines.extend(lines_of(inside));
        line
    }

    /// The name of the entry that holds a place.
    fn owner(&self, place: &Place) -> String {
        let glossary = self.replay.glossary();
        let mut terms = glossary.moves.values().chain(glossary.statuses.values());
        match terms.find(|term| term.place.0.keys().len() > 1 && place.is_within(&term.place.0)) {
            Some(term) => term.name.to_string(),
            None => match place.keys() {
                [_, Key::Name(id), ..] => Label::display_name(id, ""),
                _ => "the project".to_owned(),
            },
        }
    }
}

fn lines_of(parts: Vec<Part<'_>>) -> Vec<Line> {
    parts.into_iter().map(|(_, line)| line).collect()
}

fn is_roll(why: &Why) -> bool {
    matches!(why, Why::Chanced { .. } | Why::Rolled { .. })
}

/// Takes the parts at the end that are all `wanted`.
fn take_last(parts: &mut Vec<Part<'_>>, wanted: impl Fn(&Part<'_>) -> bool) -> Vec<Line> {
    let start = parts.iter().rposition(|part| !wanted(part)).map_or(0, |other| other + 1);
    lines_of(parts.split_off(start))
}

/// Makes an `If` and the parts of its condition one line, and gives that line's text.
fn absorb_condition(line: &mut Line, inside: &mut Vec<Part<'_>>) -> String {
    let count = inside.iter().take_while(|(why, _)| matches!(why, Why::Checked { .. })).count();
    let (mut clauses, mut failed) = (Vec::new(), None);
    for (_, clause) in inside.drain(..count) {
        for quote in clause.values {
            if !line.values.contains(&quote) {
                line.values.push(quote);
            }
        }
        line.lines.extend(clause.lines);
        failed = (clause.passed == Some(false)).then(|| clause.text.clone());
        clauses.push(clause.text);
    }
    line.figure = if failed.is_some() { "no" } else { "yes" }.to_owned();
    match (failed, inside.first_mut()) {
        (Some(_), Some((_, otherwise))) => {
            otherwise.text = format!("Otherwise: {}", otherwise.text)
        }
        (Some(failed), None) if count > 1 => line.remark = format!("It fails on {failed}."),
        _ => {}
    }
    if clauses.is_empty() { "Always".to_owned() } else { format!("If {}", clauses.join(" and ")) }
}

/// Moves what left an option out of a draw from before the draw to that option's line.
fn give_causes(draw: &mut Line, options: &[Choice], earlier: &mut Vec<Part<'_>>) {
    for (option, row) in options.iter().zip(&mut draw.lines).filter(|(it, _)| it.weight.0.is_zero())
    {
        let entry: Place = option.place.0.keys().iter().take(3).cloned().collect();
        let is_cause = |(why, line): &mut Part| match why {
            Why::Unavailable { id, .. } => *id == option.label,
            Why::Checked { .. } => {
                entry.is_within(&Place::of(["tables"])) && line.is_within(&entry)
            }
            _ => false,
        };
        for (why, mut cause) in earlier.extract_if(.., is_cause) {
            match why {
                Why::Unavailable { .. } => {
                    (row.remark, row.place) = (take(&mut cause.remark), cause.place);
                    row.lines.extend(cause.lines);
                }
                _ if cause.passed == Some(false) => {
                    row.remark = format!("Left out: it needs {}.", cause.text);
                    (row.values, row.place) = (cause.values, cause.place);
                    row.lines.extend(cause.lines);
                }
                _ => row.lines.push(Line { is_minor: true, ..cause }),
            }
        }
    }
}
