//! The battles of a run that are worth watching.

use egui::Ui;

use crate::analysis::{Ranking, Summary};
use crate::battle::Outcome;
use crate::gui::find::{FindView, Opening};
use crate::gui::widgets::{Icon, ListItem};

const RANKED: [(&str, Ranking, &str); 3] = [
    ("The shortest", Ranking::Shortest, "Lists the run from its shortest battle."),
    ("The longest", Ranking::Longest, "Lists the run from its longest battle."),
    ("The closest", Ranking::Closest, "Lists the run by the share of HP left to the winner."),
];

/// Returns the seed of a battle to watch. What takes a search opens `find`.
pub fn show(ui: &mut Ui, summary: &Summary, find: &mut FindView) -> Option<u64> {
    let known = [
        ("A typical win", summary.typical(Outcome::Win)),
        ("A typical loss", summary.typical(Outcome::Loss)),
        ("A typical draw", summary.typical(Outcome::Draw)),
        ("The fastest loss", summary.shortest(Outcome::Loss)),
    ];
    let (mut watched, mut shown) = (None, 0);
    ui.columns(2, |columns| {
        let mut item = |name: &str, help: &str| {
            let ui = &mut columns[shown % 2];
            shown += 1;
            ui.spacing_mut().item_spacing.y = 0.0;
            ListItem::new(Icon::Play, name).show(ui).on_hover_text(help).clicked()
        };
        for (name, seed) in known.into_iter().filter_map(|(name, seed)| Some((name, seed?))) {
            if item(name, &format!("Seed {seed}")) {
                watched = Some(seed);
            }
        }
        for (name, ranking, help) in RANKED {
            if item(name, help) {
                find.open(Opening::Ranked(ranking), None);
            }
        }
    });
    watched
}
