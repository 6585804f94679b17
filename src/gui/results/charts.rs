//! The plots as they are saved.

use super::unit;
use crate::analysis::{HpBand, Measure};
use crate::battle::{Outcome, Team};
use crate::exchange::Chart;
use crate::gui::live::{Figures, HpOverTime};
use crate::gui::widgets::format;
use crate::gui::widgets::sides::side_name;

fn time_title(figures: &Figures) -> String {
    format::name("", &format!("{}s", unit(figures.summary())))
}

pub fn lengths(figures: &Figures, title: String) -> Chart {
    let summary = figures.summary();
    let mut chart = Chart::new(title, time_title(figures), "Battles");
    for (outcome, name) in
        [(Outcome::Win, "Won"), (Outcome::Loss, "Lost"), (Outcome::Draw, "Drawn")]
    {
        let bars = summary.lengths().iter();
        chart =
            chart.bars(name, bars.map(|(&length, bar)| [length.into(), bar.count(outcome) as f64]));
    }
    let before = figures.change(&Measure::Length).and(figures.before());
    let bars = before.into_iter().flat_map(|before| before.summary().lengths());
    chart.dashes("Baseline", bars.map(|(&length, bar)| [length.into(), bar.total() as f64]))
}

pub fn hp(figures: &Figures, title: String) -> Chart {
    let median = |band: &HpBand| [band.time, band.median().hp as f64];
    let between = |low: usize, high: usize| {
        move |band: &HpBand| {
            [band.time, band.percentiles[low].hp as f64, band.percentiles[high].hp as f64]
        }
    };
    Team::BOTH.into_iter().fold(Chart::new(title, time_title(figures), "HP"), |chart, team| {
        let (name, HpOverTime { bands, baseline, .. }) =
            (side_name(team), &figures.hp[team as usize]);
        chart
            .line(format!("{name} median"), bands.iter().map(median))
            .band(format!("{name} 50%"), bands.iter().map(between(1, 3)))
            .band(format!("{name} 90%"), bands.iter().map(between(0, 4)))
            .dashes(format!("{name} baseline"), baseline.iter().map(median))
    })
}
