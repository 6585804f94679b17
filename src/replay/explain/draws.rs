//! Lines for what chance has settled, and for how targets were picked.

use super::formulas::{self, figure};
use super::{Draw, Line};
use crate::battle::{Label, Picking};
use crate::formula::Number;
use crate::replay::{Aim, Choice, Replay};

/// More names than this are counted in a title, and listed under it.
const MAX_NAMED: usize = 3;

fn percent(share: f64) -> String {
    let tenths = (share * 1000.0).round();
    match tenths {
        0.0 if share > 0.0 => "<0.1%".to_owned(),
        1000.0 if share < 1.0 => ">99.9%".to_owned(),
        _ => format!("{}%", tenths / 10.0),
    }
}

/// A line that says where the roll fell among these odds.
fn rolled(shares: Vec<f64>, picked: usize, roll: Option<u64>, line: Line) -> Line {
    let roll = roll.map(|raw| raw as f64 / 2_f64.powi(64));
    let from: f64 = shares.iter().take(picked).fold(0.0, |sum, share| sum + share);
    let share = shares.get(picked).copied().unwrap_or(0.0);
    let remark = match roll {
        _ if share >= 1.0 => "There was no other outcome.".to_owned(),
        Some(roll) => {
            // Rounded down, so that a roll never reads as the start of the next option.
            let roll = (roll * 10_000.0).floor() / 100.0;
            let [from, to] = [from, from + share].map(|end| (end * 10_000.0).round() / 100.0);
            format!("Rolled {roll} of 100, which falls from {from} to {to}.")
        }
        None => String::new(),
    };
    Line { remark, draw: (share < 1.0).then_some(Draw { shares, picked, roll }), ..line }
}

pub(super) fn chance(odds: &Number, passed: bool, roll: Option<u64>) -> Line {
    let share = odds.to_f64();
    let line = Line {
        passed: Some(passed),
        is_minor: share <= 0.0,
        ..Line::new(format!("A chance of {}", percent(share)), None)
    };
    rolled(vec![share, 1.0 - share], usize::from(!passed), roll, line)
}

/// A weighted draw, with a line for each option, in order.
pub(super) fn weighted(
    replay: &Replay,
    mut line: Line,
    options: &[Choice],
    picked: usize,
    roll: Option<u64>,
) -> Line {
    let total: f64 = options.iter().map(|option| option.weight.0.to_f64()).sum();
    let share = |option: &Choice| option.weight.0.to_f64() / total.max(f64::MIN_POSITIVE);
    for (position, option) in options.iter().enumerate() {
        let name = option_name(replay, option);
        let weight = figure(&option.weight.0);
        let mut row = match &option.working {
            Some(working) if working.values.iter().any(|it| it.name == working.text) => {
                formulas::line(replay, name, working)
            }
            Some(working) => Line {
                remark: format!("Its weight is {}.", working.text),
                ..formulas::line(replay, name, working)
            },
            None => Line::new(name, Some(&option.place.0)),
        };
        if option.weight.0.is_zero() {
            (row.figure, row.passed) = ("0%".to_owned(), Some(false));
        } else {
            row.figure = format!("weight {weight} · {}", percent(share(option)));
        }
        if position == picked {
            row.passed = Some(true);
            line.figure.clone_from(&row.text);
        }
        line.lines.push(row);
    }
    rolled(options.iter().map(share).collect(), picked, roll, line)
}

fn option_name(replay: &Replay, option: &Choice) -> String {
    let label = &*option.label;
    let member = replay.cast().iter().find(|member| member.label == label);
    let is_entry = option.place.0.is_within(&crate::project::Place::of(["tables"]));
    match (replay.glossary().moves.get(label), member) {
        (Some(term), _) if is_entry => term.name.to_string(),
        (_, Some(member)) if !is_entry => member.name.clone(),
        _ if label.parse::<usize>().is_ok() => format!("Branch {label}"),
        _ => Label::display_name(label, ""),
    }
}

pub(super) fn aim(replay: &Replay, aim: &Aim) -> Line {
    let names = |actors: &[usize]| {
        actors.iter().map(|&actor| replay.name_of(actor)).collect::<Vec<_>>().join(", ")
    };
    let how = match aim.picking {
        Picking::All => "Target: all".to_owned(),
        Picking::First => "Target: the first".to_owned(),
        Picking::Evenly if aim.candidates.len() == 1 => "Target: the only one".to_owned(),
        Picking::Evenly => format!("Target: at random among {}", aim.candidates.len()),
        Picking::Lowest => format!("Target: the lowest {}", aim.by),
        Picking::Highest => format!("Target: the highest {}", aim.by),
        Picking::Weighted => "Target: by weight".to_owned(),
    };
    let filter = if aim.filter.is_empty() { "" } else { ", where " };
    let mut line = Line::new(format!("{how}{filter}{}", aim.filter), Some(&aim.place.0));
    line.passed = aim.picked.is_empty().then_some(false);
    line.figure = match aim.picked.len() {
        0 => "no one".to_owned(),
        1 => names(&aim.picked),
        count => format!("{count} targets"),
    };
    let count = aim.candidates.len();
    let odds = aim.picked.len() as f64 / count as f64;
    for (position, &actor) in aim.candidates.iter().enumerate() {
        let is_picked = aim.picked.contains(&actor);
        line.lines.push(Line {
            figure: match aim.values.get(position) {
                Some(value) => figure(&value.0),
                None if aim.picking == Picking::Evenly => percent(odds),
                None => String::new(),
            },
            passed: is_picked.then_some(true),
            is_minor: count > 2 * MAX_NAMED && !is_picked,
            ..Line::new(replay.name_of(actor), None)
        });
    }
    if !aim.refused.is_empty() {
        let text = format!("Ruled out: {}", names(&aim.refused));
        let is_minor = aim.refused.len() > MAX_NAMED;
        line.lines.push(Line { passed: Some(false), is_minor, ..Line::new(text, None) });
    }
    if count == 1 && aim.refused.is_empty() && aim.values.is_empty() {
        line.lines.clear();
    }
    match aim.candidates.iter().position(|actor| Some(actor) == aim.picked.first()) {
        Some(picked) if aim.roll.is_some() && count > 1 => {
            rolled(vec![odds; count], picked, aim.roll, line)
        }
        _ => line,
    }
}

/// A player's options, with the one that it took first.
pub(super) fn weighed(
    replay: &Replay,
    player: &str,
    options: &[crate::replay::Prospect],
    picked: usize,
) -> Line {
    let is_chance = player == crate::project::model::Player::Skilled.id();
    let mut sorted = Vec::from_iter(options.iter().enumerate());
    sorted.sort_by_key(|(position, it)| (*position != picked, std::cmp::Reverse(it.figure)));
    let lines = sorted.into_iter().map(|(position, option)| {
        let used = option.id.as_ref().and_then(|id| replay.glossary().moves.get(id));
        let target = option.target.and_then(|it| replay.cast().get(it));
        let text = used.map_or("Wait".to_owned(), |it| it.name.to_string())
            + &target.map(|it| format!(" on {}", it.name)).unwrap_or_default();
        let figure = option.figure.map(|figure| match is_chance {
            true => format!("wins {}%", (figure + 5) / 10),
            false => format!("{figure:+} HP"),
        });
        Line {
            figure: figure.unwrap_or_default(),
            passed: (position == picked).then_some(true),
            ..Line::new(text, used.map(|it| &it.place.0))
        }
    });
    let remark = match options {
        [_] => "It had no other.",
        _ if is_chance => {
            "Its own estimates. It also weighs the HP that is left, and tries poor options less."
        }
        [first, ..] if first.figure.is_some() => {
            "The HP that the party gains on the enemies. Low HP counts for more."
        }
        _ => "A move at random, and then a target.",
    };
    let title = format!("The {player} player's options");
    Line { lines: lines.collect(), remark: remark.to_owned(), ..Line::new(title, None) }
}
