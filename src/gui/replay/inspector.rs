//! The panel beside the stage, and which of its pages is open.

use egui::{Frame, Margin, Panel, Ui};

use crate::gui::theme::{self, GAP, PANEL_MARGIN};
use crate::gui::widgets;

/// From this size of the tab, the log has a place of its own under the other pages.
const ROOMY: egui::Vec2 = egui::vec2(1300.0, 800.0);

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Page {
    #[default]
    Why,
    Log,
    WhatIf,
    Differences,
}

/// Sets a page's contents in from the panel's edges.
pub fn margins<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    Frame::new().inner_margin(PANEL_MARGIN).show(ui, contents).inner
}

/// A row that stays at the bottom of a page. It comes before the rest.
pub fn footer<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = Frame::new().inner_margin(Margin::symmetric(PANEL_MARGIN, GAP as i8));
    let panel = Panel::bottom("inspector footer").resizable(false).frame(frame);
    panel.show(ui, |ui| ui.horizontal(contents).inner).inner
}

impl Page {
    fn name(self) -> &'static str {
        match self {
            Self::Why => "Why",
            Self::Log => "Log",
            Self::WhatIf => "What if",
            Self::Differences => "Differences",
        }
    }
}

/// Draws the panel, and has `contents` fill each page that is in view.
pub fn show(
    ui: &mut Ui,
    open: &mut Page,
    is_comparing: bool,
    mut contents: impl FnMut(&mut Ui, Page),
) {
    let (room, fill) = (ui.available_size(), Frame::new().fill(theme::colors(ui).panel));
    let is_roomy = room.x >= ROOMY.x && room.y >= ROOMY.y;
    let mut pages = vec![Page::Why, Page::Log, Page::WhatIf];
    pages.retain(|&page| !(is_roomy && page == Page::Log));
    pages.extend(is_comparing.then_some(Page::Differences));
    if !pages.contains(open) {
        *open = Page::Why;
    }
    let panel = Panel::right(if is_roomy { "roomy inspector" } else { "inspector" })
        .default_size(if is_roomy { 420.0 } else { 340.0 })
        .size_range(300.0..=(room.x * 0.5).max(300.0));
    panel.resizable(true).frame(fill).show(ui, |ui| {
        ui.take_available_space();
        if is_roomy {
            let log = Panel::bottom("log").default_size(room.y * 0.4);
            (log.size_range(120.0..=room.y * 0.7).resizable(true).frame(fill))
                .show(ui, |ui| contents(ui, Page::Log));
        }
        widgets::header(ui, |ui| {
            ui.add_space(-GAP);
            ui.spacing_mut().item_spacing.x = 0.0;
            for page in pages {
                if widgets::tab(ui, page.name(), page == *open).clicked() {
                    *open = page;
                }
            }
        });
        ui.add_space(-ui.spacing().item_spacing.y);
        ui.push_id(open.name(), |ui| contents(ui, *open));
    });
}
