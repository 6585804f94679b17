//! A plot as plain data, which can be written as a picture or as a table.

mod csv;
pub(crate) mod drawing;
mod hits_to_kill;
pub(crate) mod scale;
pub(super) mod svg;
mod sweep;

/// A plot of lines, bands and bars, or a heat map. A value that isn't finite is a gap.
///
/// ```
/// use counterweight::exchange::Chart;
///
/// let chart = Chart::new("Growth", "Level", "HP").line("Rat", [[1.0, 7.0], [2.0, 9.5]]);
/// assert_eq!(chart.to_csv(), "\u{feff}Level,Rat\r\n1,7\r\n2,9.5\r\n");
/// assert!(chart.to_svg().contains(">Growth</text>"));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Chart {
    title: String,
    x_title: String,
    y_title: String,
    series: Vec<Series>,
    rows: Vec<HeatRow>,
    categories: Vec<String>,
    marks: Vec<(f64, String)>,
    is_diverging: bool,
    is_log: bool,
}

#[derive(Clone, Debug, PartialEq)]
struct Series {
    name: String,
    style: Style,
    /// Each x with its low and its high end, which differ only in a band.
    points: Vec<[f64; 3]>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Style {
    Line,
    Dashes,
    Band,
    Bars,
}

#[derive(Clone, Debug, PartialEq)]
struct HeatRow {
    name: String,
    values: Vec<f64>,
}

impl Chart {
    /// An empty plot, with the titles of its axes.
    pub fn new(
        title: impl Into<String>,
        x_title: impl Into<String>,
        y_title: impl Into<String>,
    ) -> Self {
        Self {
            title: title.into(),
            x_title: x_title.into(),
            y_title: y_title.into(),
            series: Vec::new(),
            rows: Vec::new(),
            categories: Vec::new(),
            marks: Vec::new(),
            is_diverging: false,
            is_log: false,
        }
    }

    /// Its title.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// Adds a line through points of x and y, in a new colour.
    pub fn line(self, name: impl Into<String>, points: impl IntoIterator<Item = [f64; 2]>) -> Self {
        self.with(name.into(), Style::Line, points.into_iter().map(|[x, y]| [x, y, y]))
    }

    /// Adds a dashed line, in the colour of the series before it.
    pub(crate) fn dashes(
        self,
        name: impl Into<String>,
        points: impl IntoIterator<Item = [f64; 2]>,
    ) -> Self {
        self.with(name.into(), Style::Dashes, points.into_iter().map(|[x, y]| [x, y, y]))
    }

    /// Adds a band through points of x, low and high, in the colour of the series before it.
    pub fn band(self, name: impl Into<String>, points: impl IntoIterator<Item = [f64; 3]>) -> Self {
        self.with(name.into(), Style::Band, points.into_iter())
    }

    /// Adds bars at points of x and height, in a new colour, stacked on any earlier bars.
    pub fn bars(self, name: impl Into<String>, points: impl IntoIterator<Item = [f64; 2]>) -> Self {
        self.with(name.into(), Style::Bars, points.into_iter().map(|[x, y]| [x, y, y]))
    }

    /// Makes it a heat map, and adds a row with a value for each of the [`Chart::categories`].
    pub fn heat_row(
        mut self,
        name: impl Into<String>,
        values: impl IntoIterator<Item = f64>,
    ) -> Self {
        self.rows.push(HeatRow { name: name.into(), values: values.into_iter().collect() });
        self
    }

    /// Colours a heat map by sign as well as by size, as differences need.
    pub(crate) fn diverging(self) -> Self {
        Self { is_diverging: true, ..self }
    }

    /// Gives its pictures a log scale up the y axis, or not.
    pub(crate) fn log_scale(self, is_log: bool) -> Self {
        Self { is_log, ..self }
    }

    /// Names the places 0, 1, 2 and so on of the x axis, which are a heat map's columns.
    pub fn categories(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { categories: names.into_iter().map(Into::into).collect(), ..self }
    }

    /// Marks places on the x axis, such as the arenas of a boss.
    pub(crate) fn marks(mut self, marks: impl IntoIterator<Item = (f64, String)>) -> Self {
        self.marks.extend(marks);
        self
    }

    fn with(mut self, name: String, style: Style, points: impl Iterator<Item = [f64; 3]>) -> Self {
        let points: Vec<_> = points.filter(|point| point[0].is_finite()).collect();
        if !points.is_empty() {
            self.series.push(Series { name, style, points });
        }
        self
    }

    /// Every x that has a point, in order.
    fn xs(&self) -> Vec<f64> {
        let points = self.series.iter().flat_map(|series| &series.points);
        let mut xs: Vec<_> = points.map(|point| point[0] + 0.0).collect();
        xs.sort_by(f64::total_cmp);
        xs.dedup();
        xs
    }

    fn category(&self, x: f64) -> Option<&String> {
        self.categories.get(x as usize).filter(|_| x >= 0.0 && x.fract() == 0.0)
    }
}
