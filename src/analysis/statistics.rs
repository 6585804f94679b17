//! Intervals, and how rates and counts are shown.

/// The point of the normal distribution with 2.5% beyond it.
pub(super) const Z_95: f64 = 1.959_963_984_540_054;

/// The point of Student's t with 2.5% beyond it, which widens the interval of a mean of few values.
pub(super) fn t_95(degrees: u64) -> f64 {
    const FEWEST: [f64; 5] = [f64::INFINITY, 12.7062, 4.3027, 3.1824, 2.7764];
    // Beyond those, Fisher's expansion is right to 0.1%.
    let expansion = || {
        let step = 1.0 / degrees as f64;
        Z_95 + step * (2.372_27 + step * (2.822_50 + step * 2.555_85))
    };
    usize::try_from(degrees).ok().and_then(|at| FEWEST.get(at).copied()).unwrap_or_else(expansion)
}

/// A range that holds the true value with some confidence, 95% unless stated.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    /// The lower end.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

impl Interval {
    /// Whether `value` lies within it, ends included.
    pub fn contains(self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }

    /// The interval of a mean, from the count of values, their sum and the sum of their squares.
    pub(super) fn of_mean(count: u64, sum: f64, squares: f64, z: f64) -> Self {
        let count = count as f64;
        let mean = sum / count;
        let variance = (squares - sum * mean).max(0.0) / (count - 1.0).max(1.0);
        let margin = z * (variance / count).sqrt();
        Self { low: mean - margin, high: mean + margin }
    }
}

/// The 95% Wilson score interval of a rate, which stays sound at 0 and at 1.
///
/// ```
/// let none_in_10_000 = counterweight::analysis::wilson(0, 10_000);
/// assert_eq!(counterweight::analysis::percent(none_in_10_000.high), "0.04%");
/// ```
pub fn wilson(successes: u64, trials: u64) -> Interval {
    wilson_at(successes as f64, trials as f64, Z_95)
}

pub(super) fn wilson_at(hits: f64, count: f64, z: f64) -> Interval {
    if count == 0.0 {
        return Interval { low: 0.0, high: 1.0 };
    }
    let z2 = z * z;
    let centre = (hits + z2 / 2.0) / (count + z2);
    let margin = z * (hits * (count - hits) / count + z2 / 4.0).sqrt() / (count + z2);
    Interval {
        low: if hits == 0.0 { 0.0 } else { centre - margin },
        high: if hits == count { 1.0 } else { centre + margin },
    }
}

/// A rate as a percentage to one decimal place, or to as many as tell it from 0% and from 100%.
///
/// ```
/// use counterweight::analysis::percent;
///
/// assert_eq!([0.6938, 0.99976, 0.00004, 1.0].map(percent), ["69.4%", "99.98%", "0.004%", "100%"]);
/// ```
pub fn percent(rate: f64) -> String {
    if rate == 0.0 || rate == 1.0 {
        return format!("{}%", rate.abs() * 100.0);
    }
    // Formatting alone would round a half to the even digit, which no spreadsheet does.
    let shown = (1..=12).map(|places| {
        let scale = 10_f64.powi(places);
        format!("{:.*}", places as usize, (rate * 100.0 * scale).round() / scale)
    });
    let mut honest = shown.filter(|text| text.parse::<f64>().is_ok_and(|v| v != 0.0 && v != 100.0));
    match honest.next() {
        Some(text) => format!("{text}%"),
        None if rate < 0.5 => "just above 0%".to_owned(),
        None => "just below 100%".to_owned(),
    }
}

/// A count with marks between its thousands: `10,000`.
pub(crate) fn grouped(count: u64) -> String {
    match count / 1000 {
        0 => count.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), count % 1000),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn t_agrees_with_the_tables() {
        for (degrees, expected) in [(4, 2.776), (5, 2.571), (10, 2.228), (30, 2.042), (999, 1.962)]
        {
            assert!((t_95(degrees) / expected - 1.0).abs() < 0.0015, "{degrees} degrees");
        }
    }
}
