//! The frames of a replay's page, in reels that are unpacked one at a time, so that a seek costs the
//! same in any battle.

use std::collections::HashMap;

use serde::Serialize;

use super::replay::Shown;
use crate::analysis::grouped;
use crate::battle::{Presence, Team};
use crate::replay::view::facts::Fact;
use crate::replay::view::{self, Tone};
use crate::replay::{Condition, Line, Replay};

/// The frames in a reel.
pub const REEL: usize = 500;

#[derive(Serialize)]
pub struct Reel<'a> {
    cards: Vec<Card>,
    frames: Vec<Frame<'a>>,
}

#[derive(Serialize)]
struct Card {
    actor: usize,
    stands: bool,
    /// Empty for a turret or the like.
    hp: String,
    share: f32,
    gauge: Option<f32>,
    facts: Vec<Fact>,
}

#[derive(Serialize)]
struct Frame<'a> {
    text: &'a str,
    when: String,
    asides: Vec<&'a str>,
    agent: Option<usize>,
    targets: &'a [usize],
    number: Option<(String, Tone)>,
    /// In playback, in seconds.
    stay: f32,
    sides: [String; 2],
    /// For each side, each seat's card.
    seats: [Vec<Option<usize>>; 2],
    /// Each side's HP, and the chance of winning.
    readings: [String; 3],
    why: Vec<Reason>,
    /// The frame that stands for it in the other battle.
    other: Option<usize>,
}

#[derive(Serialize)]
struct Reason {
    text: String,
    figure: String,
    notes: Vec<String>,
    passed: Option<bool>,
    minor: bool,
    lines: Vec<Self>,
}

impl Reason {
    fn all(lines: Vec<Line>, are_folded: bool) -> Vec<Self> {
        let one = |line: Line| {
            let (folds, values) = (
                line.says_why_it_failed(),
                Vec::from_iter(line.values.into_iter().map(|it| it.text)),
            );
            Self {
                text: line.text,
                figure: line.figure,
                notes: [values.join(" · "), line.remark]
                    .into_iter()
                    .filter(|it| !it.is_empty())
                    .collect(),
                passed: line.passed,
                minor: line.is_minor || are_folded,
                lines: Self::all(line.lines, folds),
            }
        };
        lines.into_iter().map(one).collect()
    }
}

impl<'a> Reel<'a> {
    /// `other` is the battle beside it, and the frame at which the two part.
    pub fn of(shown: &'a Shown, number: usize, other: Option<(&Replay, usize)>) -> Self {
        let (replay, view) = (shown.replay, &shown.view);
        let (mut reel, mut known) =
            (Self { cards: Vec::new(), frames: Vec::new() }, HashMap::new());
        for (at, frame) in replay.frames().iter().enumerate().skip(number * REEL).take(REEL) {
            let seats = Team::BOTH.map(|team| {
                let mut seats = vec![None; view.seating.count(team)];
                for it in view.seating.at(replay, team, at) {
                    // A card stays the same while its condition does, unless it counts down.
                    let now = it.condition;
                    let is_timed = !now.statuses.is_empty()
                        || !now.cooldowns.is_empty()
                        || now.next_turn.is_some();
                    let key = (
                        std::ptr::from_ref(now),
                        is_timed.then(|| frame.seconds.0.to_f64().to_bits()),
                    );
                    seats[it.seat] = Some(*known.entry(key).or_insert_with(|| {
                        reel.cards.push(Card::of(shown, it.actor, now, at));
                        reel.cards.len() - 1
                    }));
                }
                seats
            });
            let [party, enemies] = view.tracks.hp[at].map(|hp| grouped(hp as u64));
            let chance = shown.chances.as_ref().ok().and_then(|it| it.at(at));
            reel.frames.push(Frame {
                text: &frame.text,
                when: view::moment(replay, frame),
                asides: frame.asides.iter().map(|it| &*it.text).collect(),
                agent: frame.happening.agent(),
                targets: frame.happening.targets(),
                number: view::number(&frame.happening),
                stay: replay
                    .frames()
                    .get(at + 1)
                    .map_or(0.0, |next| view::stay(replay, frame, next) as f32),
                sides: Team::BOTH.map(|team| view.side_in_words(replay, team, at)),
                seats,
                readings: [party, enemies, chance.map_or("–".into(), |it| view::percent(it.rate))],
                why: Reason::all(replay.explain(at), false),
                other: other.map(|(other, parting)| {
                    view::counterpart(replay.frames(), other.frames(), at, parting)
                }),
            });
        }
        reel
    }
}

impl Card {
    fn of(shown: &Shown, actor: usize, now: &Condition, at: usize) -> Self {
        let (replay, has_hp) = (shown.replay, now.max_hp > 0 && !now.is_untargetable);
        let [hp, most] = [now.hp, now.max_hp].map(view::figure);
        Self {
            actor,
            stands: now.presence == Presence::Standing,
            hp: if has_hp { format!("{hp} / {most}") } else { String::new() },
            share: (now.hp as f32 / now.max_hp.max(1) as f32).clamp(0.0, 1.0),
            gauge: shown.view.gauges.at(replay, actor, at).map(|it| it as f32),
            facts: shown.view.facts.at(replay, actor, now, &replay.frames()[at]),
        }
    }
}
