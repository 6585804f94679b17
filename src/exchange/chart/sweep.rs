//! The chart of a sweep.

use super::Chart;
use crate::analysis::{Plotted, Sweep, SweepPoint};

impl Plotted {
    /// The title of its axis, and what its figures are multiplied by there.
    pub(crate) fn axis(self, points: &[SweepPoint]) -> (&'static str, f64) {
        match (self, points.iter().take(1).any(|point| point.summary.is_on_clock())) {
            (Self::WinRate, _) => ("Win rate, %", 100.0),
            (Self::Length, false) => ("Mean length, rounds", 1.0),
            (Self::Length, true) => ("Mean length, seconds", 1.0),
        }
    }
}

impl Chart {
    /// A line with its band, or a heat map with a row for each number of the first range. `names`
    /// has one for each range.
    pub(crate) fn sweep(
        sweep: &Sweep,
        points: &[SweepPoint],
        plotted: Plotted,
        variant: Option<&str>,
        names: &[String],
    ) -> Self {
        let (measure, scale) = plotted.axis(points);
        let title = format!("{measure}, by {}", names.join(" and "));
        let figure = |point: &SweepPoint| plotted.of(&point.summary).0 * scale;
        if let [down, across] = &sweep.varied[..] {
            let chart = (Self::new(title, &names[1], &names[0]))
                .categories(across.values().map(|value| across.shown(&value)));
            return points.chunks(across.count() as usize).fold(chart, |chart, row| {
                chart.heat_row(down.shown(&row[0].values[0].1), row.iter().map(figure))
            });
        }
        let x = |point: &SweepPoint| point.values[0].1.to_f64();
        let band = points.iter().map(|point| {
            let interval = plotted.of(&point.summary).1;
            [x(point), interval.low * scale, interval.high * scale]
        });
        let today = sweep.varied[0].today(&sweep.project);
        let chart = Self::new(title, &names[0], measure)
            .line(measure, points.iter().map(|point| [x(point), figure(point)]))
            .band("95% interval", band)
            .marks(today.map(|today| (today.to_f64(), "Today".into())));
        let Some(wanted) = sweep.wanted(plotted, variant) else { return chart };
        let level = |y: f64| points.iter().map(move |point| [x(point), y * scale]);
        chart.dashes("Target, from", level(wanted.low)).dashes("Target, to", level(wanted.high))
    }
}
