//! A chart's numbers, by the numbers of its two kinds' names.

use std::sync::Arc;

use super::Values;
use crate::formula::{Number, unknown};
use crate::project::model::{Chart, Name, kind};
use crate::project::{Place, Problem};

/// The most cells of one chart.
const MAX_CELLS: usize = 250_000;

/// Row 0 and column 0 hold the default, for whatever has no such kind.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ChartValues<T = Number> {
    width: usize,
    cells: Vec<T>,
}

impl<T> ChartValues<T> {
    #[inline]
    pub fn cell(&self, row: i64, column: i64) -> &T {
        let within = |key: i64, count| usize::try_from(key).ok().filter(|&key| key < count);
        let keys = within(row, self.cells.len() / self.width).zip(within(column, self.width));
        &self.cells[keys.map_or(0, |(row, column)| row * self.width + column)]
    }
}

impl ChartValues {
    /// The same as whole numbers over one denominator, if they fit.
    pub fn scaled(&self) -> Option<(ChartValues<i64>, i64)> {
        let scale = common_scale(&self.cells)?;
        let cells = self.cells.iter().map(|cell| cell.times(&scale.into()).ok()?.to_integer());
        Some((ChartValues { width: self.width, cells: cells.collect::<Option<_>>()? }, scale))
    }
}

/// The least number that makes all of these whole, if it fits in 64 bits.
pub(crate) fn common_scale<'a>(values: impl IntoIterator<Item = &'a Number>) -> Option<i64> {
    values.into_iter().try_fold(1_i64, |scale, value| {
        let (_, bottom) = value.to_ratio()?;
        scale.checked_mul(bottom / num_integer::gcd(scale, bottom))
    })
}

impl Values {
    /// A chart's numbers.
    pub(crate) fn chart(&self, id: &str) -> Result<Arc<ChartValues>, Problem> {
        let charts = &self.model().charts;
        let (id, chart) = charts.find("chart", id, &charts.place)?;
        if let Some(known) = self.charts.borrow().get(id) {
            return known.clone();
        }
        let values = self.defining(&chart.place, || self.fill(chart).map(Arc::new));
        self.charts.borrow_mut().insert(id.clone(), values.clone());
        values
    }

    fn fill(&self, chart: &Chart) -> Result<ChartValues, Problem> {
        let size = |kind: &Name<kind::Family>| {
            let found = self.model().kinds.find("kind", &kind.id, &kind.place);
            found.map(|(_, family)| family.members.len() + 1)
        };
        let (height, width) = (size(&chart.rows)?, size(&chart.columns)?);
        if (height - 1) * (width - 1) > MAX_CELLS {
            let message = format!("a chart can have {MAX_CELLS} cells at most");
            return Err(Problem::error(&chart.place, message));
        }
        let mut cells = vec![self.evaluate(&chart.default, &[])?; height * width];
        for (row, columns) in chart.cells.iter() {
            let row = self.number_in(&chart.rows.id, row, &columns.place)?;
            for (column, cell) in columns.iter() {
                let column = self.number_in(&chart.columns.id, column, &cell.place)?;
                cells[row * width + column] = self.evaluate(cell, &[])?;
            }
        }
        Ok(ChartValues { width, cells })
    }

    fn number_in(&self, kind: &str, name: &str, place: &Place) -> Result<usize, Problem> {
        let mut members = self.model().members(kind).map(|id| &**id);
        let message = || unknown(kind, name, self.model().members(kind).map(|id| &**id));
        let position = members.position(|member| member == name);
        position.map(|it| it + 1).ok_or_else(|| Problem::error(place, message()))
    }
}
