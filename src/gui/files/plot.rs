//! A plot as a file.

use std::path::Path;

use super::picture;
use crate::exchange::{self, Chart};
use crate::gui::jobs::Outcome;

#[derive(Clone, Copy)]
pub enum PlotFormat {
    Png,
    Svg,
    Csv,
}

impl PlotFormat {
    /// What such files are called, and their extension.
    pub(super) fn file_type(self) -> (&'static str, &'static [&'static str]) {
        match self {
            Self::Png => ("PNG pictures", &["png"]),
            Self::Svg => ("SVG pictures", &["svg"]),
            Self::Csv => ("CSV tables", &["csv"]),
        }
    }

    pub(super) fn save(self, chart: &Chart, path: &Path) -> Outcome<()> {
        let bytes = match self {
            Self::Png => picture::to_png(chart)?,
            Self::Svg => chart.to_svg().into_bytes(),
            Self::Csv => chart.to_csv().into_bytes(),
        };
        exchange::write_if_changed(path, &bytes).map_err(|error| error.to_string())
    }
}
