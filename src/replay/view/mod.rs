//! What a viewer shows of a replay, in words and figures. The editor and the web page both draw this.

mod counterpart;
pub mod facts;
mod gauges;
mod seating;
pub mod tracks;

pub use counterpart::counterpart;

use super::{Frame, Happening, Replay};
use crate::analysis::grouped;
use crate::battle::{Label, Presence, Team};
use crate::project::model::Player;

/// How long a frame of a battle in rounds stays, at normal speed. No frame stays longer.
const FRAME_SECONDS: f64 = 0.7;
/// On a clock, how long a frame stays when the next one shares its instant.
const INSTANT_SECONDS: f64 = 0.02;
/// The battles played on from each point, in each of the ever sharper chances of winning.
const BATTLES: [u64; 4] = [4, 20, 100, 500];
/// The most that an answer after the first may take, in battles a point times recorded frames.
/// It is counted and not timed, so that two designers see the same turning point.
const BUDGET: u64 = 600_000;
pub const EMBLEM_CELLS: u8 = 5;

/// What is worked out once in order to show a replay.
pub struct View {
    pub seating: seating::Seating,
    pub facts: facts::Facts,
    pub gauges: gauges::Gauges,
    pub tracks: tracks::Tracks,
}

impl View {
    pub fn of(replay: &Replay) -> Self {
        Self {
            seating: seating::Seating::of(replay),
            facts: facts::Facts::of(replay),
            gauges: gauges::Gauges::of(replay),
            tracks: tracks::Tracks::of(replay),
        }
    }

    /// A side's pools, and how many of it stand.
    pub fn side_in_words(&self, replay: &Replay, team: Team, at: usize) -> String {
        let seated = self.seating.at(replay, team, at);
        let standing = seated.iter().filter(|it| it.condition.presence == Presence::Standing);
        let pools = (replay.pools(team, at).iter())
            .map(|(id, value)| format!("{} {value}", facts::stat_name(replay, id)));
        Vec::from_iter(pools.chain([format!("{} standing", standing.count())])).join(" · ")
    }
}

/// Whether a number on the stage is bad news, good news or neither.
#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Tone {
    Harm,
    Help,
    Nothing,
}

/// The size of the hit or the HP gained, as it stands beside its target.
pub fn number(happening: &Happening) -> Option<(String, Tone)> {
    Some(match *happening {
        Happening::Missed { .. } => ("Miss".into(), Tone::Nothing),
        Happening::Cancelled { .. } => ("Blocked".into(), Tone::Nothing),
        Happening::Hit { amount: 0, .. } => ("0".into(), Tone::Nothing),
        Happening::Hit { amount: lost, .. } | Happening::Drained { lost, .. } => {
            (format!("−{}", figure(lost)), Tone::Harm)
        }
        Happening::Healed { gained, .. } | Happening::Revived { hp: gained, .. } => {
            (format!("+{}", figure(gained)), Tone::Help)
        }
        _ => return None,
    })
}

pub fn figure(amount: i64) -> String {
    format!("{}{}", if amount < 0 { "−" } else { "" }, grouped(amount.unsigned_abs()))
}

/// In whole per cent, unless that would make a doubt read as a certainty.
pub fn percent(share: f64) -> String {
    if share > 0.005 && share < 0.995 {
        format!("{:.0}%", share * 100.0)
    } else {
        crate::analysis::percent(share)
    }
}

/// When a frame happens: `Round 3`, or `12.50 s`.
pub fn moment(replay: &Replay, frame: &Frame) -> String {
    if replay.is_on_clock() {
        format!("{:.2} s", frame.seconds.0.to_f64())
    } else {
        format!("Round {}", frame.round)
    }
}

/// Which battle it is, and how it ends. `variant` is the name of its variant.
pub fn byline(replay: &Replay, variant: Option<&str>) -> String {
    let player = Some(replay.player()).filter(|it| *it != Player::Script);
    let parts = [
        variant.map(str::to_owned),
        player.map(|it| format!("{} player", Label::display_name(it.id(), ""))),
        Some(format!("Seed {} · {}", replay.seed(), replay.summary())),
        (!replay.forks().is_empty()).then(|| "with a what-if".into()),
    ];
    Vec::from_iter(parts.into_iter().flatten()).join(" · ")
}

/// What a battle and its branch are called, side by side.
pub fn titles(original: &Replay) -> [&'static str; 2] {
    [if original.forks().is_empty() { "Original" } else { "Earlier branch" }, "Branch"]
}

/// The seconds for which a frame stays in playback, at normal speed.
pub fn stay(replay: &Replay, frame: &Frame, next: &Frame) -> f64 {
    let gap = next.seconds.0.to_f64() - frame.seconds.0.to_f64();
    if replay.is_on_clock() { gap.clamp(INSTANT_SECONDS, FRAME_SECONDS) } else { FRAME_SECONDS }
}

/// The battles to play on from each point, for each of the ever sharper chances of winning.
pub fn chance_battles(replay: &Replay) -> &'static [u64] {
    let affordable =
        BATTLES.partition_point(|battles| battles * replay.frames().len() as u64 <= BUDGET);
    &BATTLES[..affordable.max(1)]
}

/// The column and the row of each filled cell of the symmetrical picture for a kind of actor.
pub fn emblem(id: &str) -> impl Iterator<Item = [u8; 2]> {
    (0..EMBLEM_CELLS).zip(*blake3::hash(id.as_bytes()).as_bytes()).flat_map(|(row, byte)| {
        // No row is empty, so every emblem has the same height.
        let bits = byte % 7 + 1;
        let columns = (0..EMBLEM_CELLS)
            .filter(move |column| bits >> column.abs_diff(EMBLEM_CELLS / 2) & 1 == 1);
        columns.map(move |column| [column, row])
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_a_certainty_reads_as_one() {
        let shown = [0.0, 0.002, 0.426, 0.998, 1.0].map(super::percent);
        assert_eq!(shown, ["0%", "0.2%", "43%", "99.8%", "100%"]);
    }
}
