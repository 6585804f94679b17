//! The live results, which stay beside whatever is being edited.

mod lengths;
mod moves;
mod win_rate;

use egui::{Frame, Margin, Panel, ScrollArea, Ui};

use super::command::{Command, Commands};
use super::context::ViewContext;
use super::theme::{self, GAP, PANEL_MARGIN};
use super::widgets::{self, Icon, ListItem, format};
use crate::analysis::Summary;
use crate::battle::Outcome;
use crate::project::Id;

const RUN_SIZES: [u64; 4] = [200, 1_000, 10_000, 100_000];
const RUN_SIZE_WIDTH: f32 = 134.0;

pub fn show(ui: &mut Ui, cx: &ViewContext, out: &mut Commands) {
    let Some(encounter) = &cx.live.encounter else { return };
    let frame = Frame::new().fill(theme::colors(ui).panel);
    Panel::right("results").frame(frame).default_size(312.0).size_range(280.0..=460.0).show(
        ui,
        |ui| {
            widgets::header(ui, |ui| pickers(ui, cx, encounter, out));
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                Frame::new().inner_margin(Margin { top: 6, ..Margin::same(PANEL_MARGIN) }).show(
                    ui,
                    |ui| {
                        let Some(run) = cx.live.run() else {
                            ui.weak("Playing the first battles…");
                            return;
                        };
                        widgets::fade_if_stale(ui, run.is_stale, |ui| match run.outcome {
                            Ok(summary) => figures(ui, cx, &run.question.encounter, summary, out),
                            Err(message) => widgets::failure(ui, message),
                        });
                    },
                );
            });
        },
    );
}

/// Each way that a battle can end, with its word and its colour.
fn outcomes(ui: &Ui) -> [(Outcome, &'static str, egui::Color32); 3] {
    let colors = theme::colors(ui);
    [
        (Outcome::Win, "won", colors.party),
        (Outcome::Loss, "lost", colors.enemies),
        (Outcome::Draw, "drawn", colors.muted),
    ]
}

fn pickers(ui: &mut Ui, cx: &ViewContext, encounter: &Id, out: &mut Commands) {
    let encounters: Vec<_> =
        cx.model.encounters.keys().map(|id| (id.clone(), cx.encounter_name(id))).collect();
    let (mut encounter, mut battles) = (encounter.clone(), cx.live.battles);
    if widgets::picker(
        ui,
        "Encounter",
        ui.available_width() - RUN_SIZE_WIDTH - GAP,
        &mut encounter,
        &encounters,
    ) {
        out.push(Command::PickEncounter(encounter));
    }
    let sizes = RUN_SIZES.map(|size| (size, format::counted(size, "battle")));
    if widgets::picker(ui, "Battles to play", RUN_SIZE_WIDTH, &mut battles, &sizes) {
        out.push(Command::SetBattles(battles));
    }
}

fn figures(ui: &mut Ui, cx: &ViewContext, encounter: &Id, summary: &Summary, out: &mut Commands) {
    win_rate::show(ui, summary);
    let mut watched = lengths::show(ui, summary);
    widgets::section(ui, "Watch");
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (name, seed) in [
            ("A typical win", summary.typical(Outcome::Win)),
            ("A typical loss", summary.typical(Outcome::Loss)),
            ("A typical draw", summary.typical(Outcome::Draw)),
            ("The fastest loss", summary.shortest(Outcome::Loss)),
            ("The longest battle", summary.longest()),
        ] {
            let Some(seed) = seed else { continue };
            if ListItem::new(Icon::Play, name).detail(&format!("seed {seed}")).show(ui).clicked() {
                watched = Some(seed);
            }
        }
    });
    moves::show(ui, cx, summary);
    out.extend(watched.map(|seed| Command::Watch { encounter: encounter.clone(), seed }));
}
