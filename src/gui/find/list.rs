//! The matches of a search.

use egui::{Align2, Rect, Role, ScrollArea, Sense, Ui, WidgetInfo, pos2, vec2};

use super::search::Listing;
use crate::analysis::{Found, Interval, Matches, percent};
use crate::gui::theme::{self, CONTROL_HEIGHT, RADIUS, Text};
use crate::gui::widgets::sides::outcomes;
use crate::gui::widgets::{self, Icon, format};

/// Where each column stands along a row, and which of its ends is there.
const COLUMNS: [(f32, Align2); 4] = [
    (0.085, Align2::LEFT_CENTER),
    (0.30, Align2::LEFT_CENTER),
    (0.68, Align2::RIGHT_CENTER),
    (0.96, Align2::RIGHT_CENTER),
];

pub fn share(ui: &mut Ui, matches: &Matches) {
    let Interval { low, high } = matches.share_interval();
    let [share, low, high] = [matches.share(), low, high].map(percent);
    let (count, all) = (matches.count(), format::counted(matches.battles(), "battle"));
    ui.spacing_mut().item_spacing.y = 2.0;
    widgets::reading(ui, "Matches", Text::Heading.of(format!("{} of {all}", format::count(count))));
    let text = match count {
        0 => format!("None match: below {high}, with 95% confidence"),
        _ => format!("{share} ({low} to {high}, with 95% confidence)"),
    };
    widgets::reading(ui, "Share that match", Text::Caption.of(text));
    let listed = matches.kept().len() as u64;
    if listed < count {
        ui.label(Text::Caption.of(format!("The first {} are listed.", format::count(listed))));
    }
}

/// Returns the seed of the row that was clicked.
pub fn rows(ui: &mut Ui, listing: &Listing, watched: Option<u64>) -> Option<u64> {
    let (kept, mut clicked) = (listing.matches.kept(), None);
    if kept.is_empty() {
        return None;
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    let size = vec2(ui.available_width(), CONTROL_HEIGHT);
    let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
    let unit = if listing.is_on_clock { "Seconds" } else { "Rounds" };
    for (column, title) in ["Seed", "Party", unit, "Winner's HP"].into_iter().enumerate() {
        cell(ui, rect, column, title, Text::Caption, theme::colors(ui).muted);
    }
    ui.painter().hline(rect.x_range(), rect.bottom() - 0.5, (1.0, theme::colors(ui).line));
    let area = ScrollArea::vertical().id_salt("matches").auto_shrink(false);
    area.show_rows(ui, CONTROL_HEIGHT, kept.len(), |ui, shown| {
        for found in &kept[shown] {
            if row(ui, size, found, listing.is_on_clock, watched == Some(found.seed)) {
                clicked = Some(found.seed);
            }
        }
    });
    clicked
}

fn row(ui: &mut Ui, size: egui::Vec2, found: &Found, is_on_clock: bool, is_watched: bool) -> bool {
    let colors = theme::colors(ui);
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    let (_, word, ink) = outcomes(ui)[found.outcome as usize];
    let length = if is_on_clock { format::mean(found.length) } else { found.length.to_string() };
    response.widget_info(|| {
        let name = format!("Seed {}, {word} in {length}", found.seed);
        WidgetInfo::selected(Role::Button, true, is_watched, name)
    });
    if is_watched || response.hovered() {
        let fill = if is_watched { colors.selected } else { colors.control };
        ui.painter().rect_filled(rect, RADIUS, fill);
    }
    let mark = if is_watched { colors.accent } else { colors.muted };
    Icon::Play.paint(ui.painter(), rect.left_center() + vec2(10.0, 0.0), mark);
    let (seed, hp) = (found.seed.to_string(), found.hp_left.map(percent).unwrap_or_default());
    let cells = [(&*seed, colors.text), (word, ink), (&length, colors.text), (&hp, colors.text)];
    for (column, (text, ink)) in cells.into_iter().enumerate() {
        cell(ui, rect, column, text, Text::Body, ink);
    }
    widgets::focus_ring(ui, &response);
    response.clicked()
}

fn cell(ui: &Ui, row: Rect, column: usize, text: &str, style: Text, ink: egui::Color32) {
    let (along, anchor) = COLUMNS[column];
    let at = pos2(egui::lerp(row.x_range(), along), row.center().y);
    ui.painter().text(at, anchor, text, style.font(), ink);
}
