//! The shapes in which a curve grows, and where its trend leads.

use crate::gui::jobs::Outcome;

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Growth {
    Linear,
    Quadratic,
    Exponential,
    /// None of the others.
    ByHand,
}

/// A curve's values from level 1, and how many decimal places they have.
#[derive(Clone)]
pub struct Numbers {
    pub values: Vec<f64>,
    pub places: usize,
}

impl Growth {
    pub const NAMED: [Self; 3] = [Self::Linear, Self::Quadratic, Self::Exponential];

    pub fn name(self) -> &'static str {
        match self {
            Self::Linear => "Linear",
            Self::Quadratic => "Quadratic",
            Self::Exponential => "Exponential",
            Self::ByHand => "By hand",
        }
    }

    /// The value at `along` of the way from the first to the last, which may be past it.
    fn at(self, [first, last]: [f64; 2], along: f64) -> f64 {
        match self {
            Self::Linear | Self::ByHand => first + (last - first) * along,
            Self::Quadratic => first + (last - first) * along * along,
            Self::Exponential => first * (last / first).powf(along),
        }
    }
}

/// How far the value at `index` is along the first `count`.
fn along(index: usize, count: usize) -> f64 {
    index as f64 / (count - 1).max(1) as f64
}

impl Numbers {
    fn written(&self, value: f64) -> String {
        let is_signed = self.values.iter().any(|value| *value < 0.0);
        let least = if self.values.iter().all(|value| *value > 0.0) { self.step() } else { 0.0 };
        let scale = 1.0 / self.step();
        format!(
            "{:.*}",
            self.places,
            (if is_signed { value } else { value.max(least) } * scale).round() / scale
        )
    }

    fn step(&self) -> f64 {
        0.1_f64.powi(self.places as i32)
    }

    pub fn ends(&self, count: usize) -> [f64; 2] {
        [self.values[0], self.values[count - 1]]
    }

    /// The shape of the first `count` values, but for rounding. Of several that fit, `preferred`.
    pub fn growth(&self, count: usize, preferred: Option<Growth>) -> Growth {
        let error = |growth: Growth| {
            let errors = self.values[..count].iter().enumerate().map(|(index, value)| {
                let expected = growth.at(self.ends(count), along(index, count));
                // The rounding of the first value grows with the rest.
                let slack = if growth == Growth::Exponential { 0.002 * expected } else { 0.0 };
                ((value - expected).abs() - slack).max(0.0)
            });
            errors.fold(
                0.0,
                |most: f64, error| if error.is_nan() { f64::INFINITY } else { most.max(error) },
            )
        };
        let is_possible = |it: &Growth| {
            *it != Growth::Exponential || self.ends(count).iter().all(|end| *end > 0.0)
        };
        let fitting = Growth::NAMED
            .into_iter()
            .filter(is_possible)
            .filter(|&it| error(it) <= 1.01 * self.step());
        let fitting = Vec::from_iter(fitting);
        let best = fitting.iter().copied().min_by(|&a, &b| error(a).total_cmp(&error(b)));
        preferred.filter(|it| fitting.contains(it)).or(best).unwrap_or(Growth::ByHand)
    }

    /// All the values, with other ends to the first `count`. One made by hand keeps its bumps.
    pub fn reshaped(&self, count: usize, growth: Growth, ends: [f64; 2]) -> Outcome<Vec<String>> {
        if growth == Growth::Exponential && ends.iter().any(|end| *end <= 0.0) {
            return Err("exponential growth needs a first and a last HP above 0".into());
        }
        let old = self.ends(count);
        let value = |(index, value): (usize, &f64)| match (growth, along(index, count)) {
            (Growth::ByHand, along) if old.iter().chain(&ends).all(|end| *end > 0.0) => {
                value * Growth::Exponential.at([ends[0] / old[0], ends[1] / old[1]], along.min(1.0))
            }
            (Growth::ByHand, along) => {
                value + growth.at([ends[0] - old[0], ends[1] - old[1]], along.min(1.0))
            }
            (_, along) => growth.at(ends, along),
        };
        self.values.iter().enumerate().map(value).map(|value| self.finite(value)).collect()
    }

    fn finite(&self, value: f64) -> Outcome<String> {
        (value.abs() < 1e300)
            .then(|| self.written(value))
            .ok_or_else(|| "the curve would grow too large".into())
    }

    /// The next `more` values along the trend.
    pub fn extended(&self, more: usize) -> Outcome<Vec<String>> {
        let count = self.values.len();
        let growth = self.growth(count, None);
        let lines = [false, true].map(|is_log| Trend::through(&self.values, is_log));
        let trend = lines.into_iter().flatten().min_by(|a, b| a.error.total_cmp(&b.error));
        let value = |index: usize| match &trend {
            Some(trend) if growth == Growth::ByHand => trend.at(index),
            _ => growth.at(self.ends(count), along(index, count)),
        };
        (count..count + more).map(|index| self.finite(value(index))).collect()
    }
}

/// The straight line that is nearest to some values, or to their logarithms.
struct Trend {
    is_log: bool,
    start: f64,
    slope: f64,
    error: f64,
}

impl Trend {
    fn through(values: &[f64], is_log: bool) -> Option<Self> {
        const RECENT: usize = 3;
        let heights =
            Vec::from_iter(values.iter().map(|value| if is_log { value.ln() } else { *value }));
        let (middle, points) =
            ((values.len() - 1) as f64 / 2.0, || (0..).map(f64::from).zip(&heights));
        let slope = points().map(|(x, y)| (x - middle) * y).sum::<f64>()
            / points().map(|(x, _)| (x - middle).powi(2)).sum::<f64>();
        let start_from = |skipped: usize| {
            points().skip(skipped).map(|(x, y)| y - slope * x).sum::<f64>()
                / (values.len() - skipped) as f64
        };
        let fitted = Self { is_log, start: start_from(0), slope, error: 0.0 };
        let error: f64 = values
            .iter()
            .enumerate()
            .map(|(index, value)| (value - fitted.at(index)).powi(2))
            .sum();
        // It goes on from where the curve has come to.
        error.is_finite().then(|| Self {
            start: start_from(values.len().saturating_sub(RECENT)),
            error,
            ..fitted
        })
    }

    fn at(&self, index: usize) -> f64 {
        let height = self.start + self.slope * index as f64;
        if self.is_log { height.exp() } else { height }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_curve_goes_on_as_it_has_grown() {
        for (values, growth, next) in [
            (&[10.0, 20.0, 30.0][..], Growth::Linear, "40 50"),
            (&[5.0, 8.0, 17.0, 32.0], Growth::Quadratic, "53 80"),
            (&[16.0, 32.0, 64.0, 128.0, 256.0], Growth::Exponential, "512 1024"),
            (&[7.0], Growth::Linear, "7 7"),
            (&[9.0, 6.0, 3.0], Growth::Linear, "1 1"),
            // The nearest line rises by 10, and the last three values lie 10/3 below it.
            (&[10.0, 30.0, 10.0, 50.0, 50.0], Growth::ByHand, "57 67"),
        ] {
            let numbers = Numbers { values: values.into(), places: 0 };
            assert_eq!(
                (numbers.growth(values.len(), None), &*numbers.extended(2).unwrap().join(" ")),
                (growth, next)
            );
        }
    }
}
