//! Steps for axes, and colours for heat maps.

/// Red, green and blue.
pub type Rgb = [u8; 3];

/// The smallest of 1, 2, 5, 10, 20 and so on, fractions too, that is at least `least`.
pub fn round_step(least: f64) -> f64 {
    let power = 10f64.powf(least.log10().floor());
    [1.0, 2.0, 5.0]
        .map(|factor| factor * power)
        .into_iter()
        .find(|step| *step >= least)
        .unwrap_or(10.0 * power)
}

/// The logarithms between which all of `values` lie that are above 0, with a little air.
pub fn log_range(values: impl IntoIterator<Item = f64>) -> [f64; 2] {
    let heights = values.into_iter().map(f64::log10).filter(|height| height.is_finite());
    let [low, high] = heights
        .map(|it| [it; 2])
        .reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
        .unwrap_or([0.0; 2]);
    let air = (high - low).max(1.0) * 0.06;
    [low - air, high.max(low + 0.5) + 2.0 * air]
}

/// The logarithms of round values between two others, at least `least_gap` apart.
pub fn log_ticks([low, high]: [f64; 2], least_gap: f64) -> Vec<f64> {
    let factors: &[f64] = if least_gap <= 0.3 {
        &[1.0, 2.0, 5.0]
    } else if least_gap <= 0.47 {
        &[1.0, 3.0]
    } else {
        &[1.0]
    };
    let decades =
        (low.floor() as i32..=high as i32).filter(|it| it % (least_gap.ceil() as i32).max(1) == 0);
    let all =
        decades.flat_map(|decade| factors.iter().map(move |it| f64::from(decade) + it.log10()));
    all.filter(|height| (low..=high).contains(height)).collect()
}

/// The colours of a heat map. Size shows as lightness and sign as blue against orange, so neither
/// needs red told from green.
#[derive(Clone, Copy)]
pub struct HeatScale {
    /// The size that gets the strongest colour.
    pub most: f64,
    pub is_diverging: bool,
}

impl HeatScale {
    pub fn over(values: impl Iterator<Item = f64>, is_diverging: bool) -> Self {
        let sizes = values.filter(|value| value.is_finite()).map(f64::abs);
        Self { most: sizes.fold(1.0, f64::max), is_diverging }
    }

    /// The colour of a cell, and of the figure on it, on dark or on light paper.
    pub fn colors(self, value: f64, is_dark: bool) -> [Rgb; 2] {
        let stops: [u32; 3] = match (self.is_diverging && value > 0.0, is_dark) {
            (false, false) => [0xf3f5f8, 0x8cc0e4, 0x0a4680],
            (true, false) => [0xf3f5f8, 0xf5be78, 0x963f00],
            (false, true) => [0x181c21, 0x1c5688, 0xa5dcff],
            (true, true) => [0x181c21, 0x84500c, 0xffcc70],
        };
        // Counts span several powers of ten, and the small ones matter most.
        let share = if value.is_finite() { value.abs().ln_1p() / self.most.ln_1p() } else { 0.0 };
        let along = 2.0 * share.min(1.0);
        let first = usize::from(along > 1.0);
        let [from, to] = [stops[first], stops[first + 1]].map(u32::to_be_bytes);
        let mix = |channel: usize| {
            let [from, to] = [from[channel], to[channel]].map(f64::from);
            (from + (to - from) * (along - first as f64)).round() as u8
        };
        let fill = [mix(1), mix(2), mix(3)];
        let light = |channel: usize| (f64::from(fill[channel]) / 255.0).powf(2.2);
        let is_light = 0.2126 * light(0) + 0.7152 * light(1) + 0.0722 * light(2) > 0.19;
        [fill, if is_light { [0x0b, 0x0e, 0x12] } else { [0xf4, 0xf6, 0xf8] }]
    }

    /// A value in the few characters that a cell has room for.
    pub fn label(self, value: f64) -> String {
        let size = value.abs();
        let digits = match size {
            0.0 => return "0".into(),
            ..0.05 => return "≈0".into(),
            ..9.95 if size.fract() != 0.0 => format!("{size:.1}"),
            ..999.5 => format!("{size:.0}"),
            ..9_950.0 => format!("{:.1}k", size / 1e3),
            ..999_500.0 => format!("{:.0}k", size / 1e3),
            _ if size.is_finite() => format!("{size:.0e}"),
            _ => return "–".into(),
        };
        match (value < 0.0, self.is_diverging) {
            (true, _) => format!("−{digits}"),
            (false, true) => format!("+{digits}"),
            (false, false) => digits,
        }
    }
}
