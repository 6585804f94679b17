//! The plots and pins of a replay's page. A path's x is a frame, and its y runs down from 0 to 1.

use serde::Serialize;

use super::replay::Shown;
use crate::analysis::grouped;
use crate::replay::view;
use crate::replay::{WinChance, WinChances};

/// A longer battle keeps the lowest and the highest point of each of this many stretches.
const STRETCHES: usize = 600;
const MOST_LABELS: usize = 6;
const MOST_PINS: usize = 200;

#[derive(Serialize)]
pub struct Timeline {
    /// Each side's HP, the band of the chance of winning, and that chance.
    paths: [String; 4],
    /// How that chance was found, or why it wasn't.
    method: String,
    labels: Vec<(usize, String)>,
    /// Each has a frame, a kind and its words.
    pins: Vec<(usize, &'static str, String)>,
}

fn path(points: impl IntoIterator<Item = (usize, f64)>) -> String {
    let points = Vec::from_iter(
        points.into_iter().map(|(frame, share)| format!("{frame} {:.3}", 1.0 - share)),
    );
    if points.is_empty() { String::new() } else { format!("M{}", points.join("L")) }
}

/// A chance holds until the next point.
fn steps(chances: &WinChances, last: usize, level: fn(&WinChance) -> f64) -> Vec<(usize, f64)> {
    let points = chances.points.iter().enumerate().flat_map(|(index, point)| {
        let to = chances.points.get(index + 1).map_or(last, |next| next.frame);
        [if index == 0 { 0 } else { point.frame }, to].map(|frame| (frame, level(point)))
    });
    points.collect()
}

impl Timeline {
    pub fn of(Shown { replay, view, chances }: &Shown) -> Self {
        let (frames, tracks) = (replay.frames(), &view.tracks);
        let (last, all) = (frames.len() - 1, Vec::from_iter(0..frames.len()));
        let [party, enemies] = [0, 1].map(|side| {
            let share = |at: usize| tracks.hp[at][side] / tracks.most_hp[side];
            let extremes = all.chunks(all.len().div_ceil(STRETCHES)).flat_map(|stretch| {
                let order = |a: &&usize, b: &&usize| share(**a).total_cmp(&share(**b));
                let mut both = Vec::from_iter(
                    stretch.iter().min_by(order).into_iter().chain(stretch.iter().max_by(order)),
                );
                both.sort();
                both.dedup();
                both
            });
            path(extremes.map(|&at| (at, share(at))))
        });
        let [band, chance] = chances.as_ref().map_or(Default::default(), |chances| {
            let [low, high] = [
                steps(chances, last, |it| it.interval.low),
                steps(chances, last, |it| it.interval.high),
            ];
            [
                path(high.into_iter().chain(low.into_iter().rev())),
                path(steps(chances, last, |it| it.rate)),
            ]
        });
        let method = match chances {
            Ok(it) => format!(
                "The share won of {} battles played on from here, with its 95% interval.",
                grouped(it.battles)
            ),
            Err(cause) => format!("Not known: {cause}."),
        };
        let starts =
            (0..frames.len()).filter(|&at| at == 0 || frames[at].round > frames[at - 1].round);
        let mut labels = Vec::from_iter(starts);
        labels.dedup_by(|next, kept| *next - *kept < last / MOST_LABELS);
        labels.retain(|at| last - at >= last / MOST_LABELS / 2);
        let turning = chances.as_ref().ok().and_then(|it| it.turning_point).map(|it| it.frame);
        let marked = [
            ("phase", "Phase", &tracks.phases[..]),
            ("turn", "The battle turns", turning.as_slice()),
            ("fork", "Fork", &tracks.forks),
        ];
        let pins = marked.into_iter().flat_map(|(kind, title, all)| {
            all.iter()
                .take(MOST_PINS)
                .map(move |&at| (at, kind, format!("{title}: {}", frames[at].text)))
        });
        let notes = replay
            .notes()
            .iter()
            .take(MOST_PINS)
            .map(|it| (it.frame, "note", format!("Note: {}", it.text)));
        Self {
            paths: [party, enemies, band, chance],
            method,
            labels: labels.into_iter().map(|at| (at, view::moment(replay, &frames[at]))).collect(),
            pins: pins.chain(notes).collect(),
        }
    }
}
