//! Figures and their changes against the baseline, in words.

use egui::{Color32, Ui};

use crate::analysis::{Change, Interval, percent};
use crate::gui::theme;
use crate::gui::widgets::format;

/// How a figure is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scale {
    /// As a percentage, which changes by points.
    Share,
    /// As a mean for each battle.
    Amount,
}

impl Scale {
    pub fn figure(self, value: f64) -> String {
        match self {
            Self::Share => percent(value),
            Self::Amount if value >= 1e7 => format!("{value:.1e}"),
            Self::Amount if value >= 1000.0 => format::count(value.round() as u64),
            Self::Amount if value >= 100.0 => format!("{value:.1}"),
            Self::Amount => format::mean(value),
        }
    }

    fn signed(self, value: f64) -> String {
        let size = match (self, value.abs()) {
            (_, 0.0) => return "0".into(),
            (_, size) if size.is_infinite() => "any".into(),
            (Self::Share, size @ 0.001..) => format!("{:.1}", size * 100.0),
            (Self::Share, size) => format::figure(size * 100.0),
            (Self::Amount, size @ ..0.005) => format::figure(size),
            (Self::Amount, size) => self.figure(size),
        };
        format!("{}{size}", if value < 0.0 { '−' } else { '+' })
    }

    /// A change in a column. Noise stands in brackets, so that colour isn't its only mark.
    pub fn brief(self, change: &Change) -> String {
        let signed = self.signed(change.mean);
        if change.is_noise() { format!("({signed})") } else { signed }
    }

    /// A change with its unit, such as `−4.1 points`.
    pub fn headline(self, change: &Change) -> String {
        match change.seed {
            None => "No change".into(),
            Some(_) if self == Self::Share => format!("{} points", self.signed(change.mean)),
            Some(_) => self.signed(change.mean),
        }
    }

    /// The ends of a change's interval, such as `−5.3 to −2.9`.
    pub fn span(self, Interval { low, high }: Interval) -> String {
        format!("{} to {}", self.signed(low), self.signed(high))
    }

    /// How sure a change is: its span, and whether that is only noise.
    pub fn doubt(self, change: &Change) -> String {
        let noise = if change.is_noise() { "only noise: " } else { "" };
        format!("{noise}{}", self.span(change.interval))
    }

    /// All that there is to say of a change.
    pub fn in_full(self, change: &Change) -> String {
        match change.seed {
            None => self.headline(change),
            Some(_) => format!("{} ({})", self.headline(change), self.doubt(change)),
        }
    }
}

/// A real change stands out. Whether it is for the better is the designer's to say.
pub fn ink(ui: &Ui, change: &Change) -> Color32 {
    let colors = theme::colors(ui);
    if change.interval.contains(0.0) { colors.muted } else { colors.accent }
}
