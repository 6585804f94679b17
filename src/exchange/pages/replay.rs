//! A replay as a web page. All that it shows is worked out here, and its script only lays that out.

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use rayon::prelude::*;
use serde::Serialize;

use super::frames::{REEL, Reel};
use super::timeline::Timeline;
use super::{escaped, page};
use crate::analysis::Progress;
use crate::battle::{Label, Team};
use crate::project::Portrait;
use crate::replay::view::{self, View};
use crate::replay::{IN_PAGE, Note, Replay, WinChances};

const LAYOUT: &str = include_str!("../../../assets/pages/replay.html");
const STYLE: &str = include_str!("../../../assets/pages/replay.css");
const SCRIPT: &str = include_str!("../../../assets/pages/replay.js");

/// One of the battles on the page.
pub(super) struct Shown<'a> {
    pub replay: &'a Replay,
    pub view: View,
    pub chances: Result<WinChances, String>,
}

/// What the script reads first. `replay.js` has the same types.
#[derive(Serialize)]
struct Programme<'a> {
    reel: usize,
    battles: Vec<Battle<'a>>,
}

#[derive(Serialize)]
struct Battle<'a> {
    title: &'a str,
    summary: String,
    last: usize,
    seats: [usize; 2],
    cast: Vec<Member<'a>>,
    notes: &'a [Note],
    turns: Vec<usize>,
    rounds: Vec<usize>,
    timeline: Timeline,
}

#[derive(Serialize)]
struct Member<'a> {
    label: &'a str,
    name: &'a str,
    /// An SVG path.
    emblem: String,
    /// A PNG, as base64.
    portrait: Option<&'a str>,
}

/// A what-if gets its original beside it, if this release can play that.
pub fn replay_page(replay: &Replay, progress: &Progress) -> String {
    let original = replay.fork_frame().and_then(|_| replay.original().ok());
    let shown = Vec::from_iter(original.iter().chain([replay]).map(|replay| {
        let battles = view::chance_battles(replay).last().copied().unwrap_or(1);
        let chances = replay.win_chances(battles, progress).map_err(|cause| cause.to_string());
        Shown { replay, view: View::of(replay), chances }
    }));
    let titles = original.as_ref().map_or([""; 2], view::titles);
    let battles = shown.iter().zip(titles).map(|(it, title)| it.battle(title)).collect();
    let mut data = vec![block("programme", &Programme { reel: REEL, battles })];
    for (side, own) in shown.iter().enumerate() {
        let other =
            shown.get(1 - side).zip(replay.fork_frame()).map(|(it, parting)| (it.replay, parting));
        let reels = (0..own.replay.frames().len().div_ceil(REEL)).into_par_iter();
        data.par_extend(
            reels.map(|it| block(&format!("reel-{side}-{it}"), &Reel::of(own, it, other))),
        );
    }
    let variant = replay.variant().map(|id| {
        let name =
            replay.project().ok().and_then(|it| Some(it.model().variants.get(id)?.name.clone()));
        Label::display_name(id, &name.unwrap_or_default())
    });
    let [title, byline] = [replay.title(), &view::byline(replay, variant.as_deref())].map(escaped);
    let (data, file) = (data.concat(), BASE64_STANDARD.encode(replay.to_bytes()));
    let body = format!(
        "<header><h1>{title}</h1><p>{byline}</p></header>\n{LAYOUT}{data}\
         <script type=\"text/plain\" {IN_PAGE}{file}</script>\n<script type=\"module\">\n{SCRIPT}</script>\n"
    );
    page(&format!("{}, seed {}", replay.title(), replay.seed()), STYLE, &body)
}

/// JSON, gzipped and as base64, so that no text in it can be taken for markup.
fn block(id: &str, data: &impl Serialize) -> String {
    let mut packer = GzEncoder::new(Vec::new(), Compression::default());
    let packed = packer
        .write_all(&serde_json::to_vec(data).expect("plain data"))
        .and_then(|()| packer.finish());
    let text = BASE64_STANDARD.encode(packed.expect("it is written to memory"));
    format!("<script type=\"text/plain\" id=\"{id}\">{text}</script>\n")
}

impl Shown<'_> {
    fn battle<'a>(&'a self, title: &'a str) -> Battle<'a> {
        let (replay, frames) = (self.replay, self.replay.frames());
        let cast = replay.cast().iter().map(|member| Member {
            label: &member.label,
            name: &member.name,
            emblem: view::emblem(&member.kind).map(|[x, y]| format!("M{x} {y}h1v1h-1z")).collect(),
            portrait: replay.portrait(&member.kind).filter(|it| Portrait::parse(it).is_ok()),
        });
        Battle {
            title,
            summary: replay.summary(),
            last: frames.len() - 1,
            seats: Team::BOTH.map(|team| self.view.seating.count(team)),
            cast: cast.collect(),
            notes: replay.notes(),
            turns: (0..frames.len()).filter(|at| frames[*at].happening.is_turn()).collect(),
            rounds: (1..frames.len())
                .filter(|at| frames[*at].round > frames[at - 1].round)
                .collect(),
            timeline: Timeline::of(self),
        }
    }
}
