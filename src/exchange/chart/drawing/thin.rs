//! Thins a plot's data out to what its pixels can show, and keeps the peaks.
//!
//! The window and the saved pictures both draw through this. Points are already placed on the
//! picture, from left to right, and one that isn't finite is a gap.

use std::ops::Range;

/// The least width and height of a heat map's tile.
const LEAST_TILE: f64 = 2.0;

/// The upright strips of a plot. The points in one strip can't be told apart.
#[derive(Clone, Copy)]
pub struct Columns {
    pub left: f64,
    pub right: f64,
    pub width: f64,
}

impl Columns {
    /// All that lies off one side of the plot shares a column.
    fn of(self, x: f64) -> i64 {
        ((x.clamp(self.left - self.width, self.right + self.width) - self.left) / self.width)
            .floor() as i64
    }

    /// Calls `keep` with the finite points of each column. A column without any ends a stretch.
    fn stretches<const N: usize>(
        self,
        points: impl IntoIterator<Item = [f64; N]>,
        mut keep: impl FnMut(&[[f64; N]], &mut Vec<[f64; N]>),
    ) -> Vec<Vec<[f64; N]>> {
        let mut points = points.into_iter().peekable();
        let (mut stretches, mut stretch, mut column) = (Vec::new(), Vec::new(), Vec::new());
        while let Some(first) = points.next() {
            let at = self.of(first[0]);
            column.push(first);
            column.extend(std::iter::from_fn(|| points.next_if(|next| self.of(next[0]) == at)));
            column.retain(|point| point.iter().all(|part| part.is_finite()));
            if column.is_empty() {
                stretches.push(std::mem::take(&mut stretch));
            } else {
                keep(&column, &mut stretch);
            }
            column.clear();
        }
        stretches.push(stretch);
        stretches.retain(|stretch| !stretch.is_empty());
        stretches
    }

    /// The stretches of a line, with the highest and the lowest point of each column.
    pub fn line(self, points: impl IntoIterator<Item = [f64; 2]>) -> Vec<Vec<[f64; 2]>> {
        self.stretches(points, |column, kept| {
            let by_height = |a: &usize, b: &usize| column[*a][1].total_cmp(&column[*b][1]);
            let all = || 0..column.len();
            let mut ends = [all().min_by(by_height), all().max_by(by_height)];
            ends.sort_unstable();
            let count = if ends[0] == ends[1] { 1 } else { 2 };
            kept.extend(ends.into_iter().flatten().take(count).map(|index| column[index]));
        })
    }

    /// The stretches of a band or of bars, as an x with two ends. Each column keeps its widest span.
    pub fn spans(self, points: impl IntoIterator<Item = [f64; 3]>) -> Vec<Vec<[f64; 3]>> {
        self.stretches(points, |column, kept| {
            let ends = || column.iter().flat_map(|point| [point[1], point[2]]);
            let x = f64::midpoint(column[0][0], column[column.len() - 1][0]);
            kept.push([x, ends().fold(f64::MAX, f64::min), ends().fold(f64::MIN, f64::max)]);
        })
    }

    /// The first of `marks` in each column.
    pub fn marks<T>(self, marks: impl Iterator<Item = (f64, T)>) -> impl Iterator<Item = (f64, T)> {
        let mut last = None;
        marks.filter(move |(x, _)| last.replace(self.of(*x)) != Some(self.of(*x)))
    }
}

/// Whether a line is straight enough to be dashed in a plot of this size. The dashes of one that
/// keeps doubling back would blur together, and be as many as the plot has pixels.
pub fn can_be_dashed(line: &[Vec<[f64; 2]>], [width, height]: [f64; 2]) -> bool {
    const MOST_CROSSINGS: f64 = 8.0;
    let steps = line.iter().flat_map(|stretch| stretch.windows(2));
    let length: f64 = steps.map(|it| (it[1][0] - it[0][0]).hypot(it[1][1] - it[0][1])).sum();
    length <= MOST_CROSSINGS * (width + height)
}

/// How strongly a line is drawn that can't be dashed.
pub const UNDASHED_OPACITY: f32 = 0.45;

/// Shares `count` cells of a heat map, each of this `size`, among tiles that are large enough to see.
pub fn tiles(count: usize, size: f64) -> impl Iterator<Item = Range<usize>> + Clone {
    let each = ((LEAST_TILE / size).ceil() as usize).clamp(1, count.max(1));
    (0..count).step_by(each).map(move |first| first..(first + each).min(count))
}

/// The cell that a tile shows: the one whose value is farthest from `usual`.
pub fn peak(
    cells: impl Iterator<Item = usize>,
    usual: f64,
    value: impl Fn(usize) -> f64,
) -> Option<usize> {
    // A cell with no value loses to any other.
    let distances = cells.map(|cell| (cell, (value(cell) - usual).abs().max(-1.0)));
    distances.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(cell, _)| cell)
}

#[cfg(test)]
mod tests {
    use super::*;

    const COLUMNS: Columns = Columns { left: 0.0, right: 30.0, width: 10.0 };

    #[test]
    fn a_line_keeps_each_columns_extremes_in_order_and_its_wide_gaps() {
        let nan = f64::NAN;
        let points =
            [[0.0, 5.0], [2.0, 9.0], [4.0, nan], [6.0, 1.0], [8.0, 5.0], [15.0, nan], [25.0, 3.0]];
        assert_eq!(COLUMNS.line(points), [vec![[2.0, 9.0], [6.0, 1.0]], vec![[25.0, 3.0]]]);
    }

    #[test]
    fn what_lies_off_the_plot_costs_one_column_a_side() {
        let line = COLUMNS.line((-10_000..10_000).map(|x| [f64::from(x); 2]));
        let xs: Vec<_> = line[0].iter().map(|point| point[0] as i32).collect();
        assert_eq!(xs, [-10_000, -1, 0, 9, 10, 19, 20, 29, 30, 39, 40, 9_999]);
    }

    #[test]
    fn spans_and_tiles_keep_their_peaks() {
        let spans = COLUMNS.spans([[1.0, 4.0, 5.0], [3.0, 7.0, 2.0], [12.0, 0.0, 1.0]]);
        assert_eq!(spans, [[[2.0, 2.0, 7.0], [12.0, 0.0, 1.0]]]);
        let values = [1.0, -8.0, f64::NAN, 2.0, 3.0];
        let peaks = tiles(5, 0.7).map(|tile| peak(tile, 0.0, |cell| values[cell]));
        assert_eq!(peaks.collect::<Vec<_>>(), [Some(1), Some(4)]);
    }
}
