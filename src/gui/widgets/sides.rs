//! The words and colours of the two sides, and of the ways that a battle can end.

use egui::Ui;

use crate::battle::{Outcome, Team};
use crate::gui::theme;

/// Each way that a battle can end, with its word and its colour.
pub fn outcomes(ui: &Ui) -> [(Outcome, &'static str, egui::Color32); 3] {
    let colors = theme::colors(ui);
    [
        (Outcome::Win, "won", colors.party),
        (Outcome::Loss, "lost", colors.enemies),
        (Outcome::Draw, "drawn", colors.muted),
    ]
}

pub fn side_color(ui: &Ui, team: Team) -> egui::Color32 {
    match team {
        Team::Party => theme::colors(ui).party,
        Team::Enemies => theme::colors(ui).enemies,
    }
}

pub fn side_name(team: Team) -> &'static str {
    match team {
        Team::Party => "Party",
        Team::Enemies => "Enemies",
    }
}
