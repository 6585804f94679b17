//! A rectangle of cells, counted as they are shown.

use std::ops::RangeInclusive;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct CellPosition {
    pub row: usize,
    pub column: usize,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Selection {
    /// The cell that typing goes to.
    pub active: CellPosition,
    /// The opposite corner, which Shift moves.
    pub far: CellPosition,
}

impl Selection {
    pub fn at(spot: CellPosition) -> Self {
        Self { active: spot, far: spot }
    }

    pub fn rows(self) -> RangeInclusive<usize> {
        self.active.row.min(self.far.row)..=self.active.row.max(self.far.row)
    }

    pub fn columns(self) -> RangeInclusive<usize> {
        self.active.column.min(self.far.column)..=self.active.column.max(self.far.column)
    }

    pub fn count(self) -> usize {
        self.rows().count() * self.columns().count()
    }

    pub fn contains(self, spot: CellPosition) -> bool {
        self.rows().contains(&spot.row) && self.columns().contains(&spot.column)
    }

    /// Goes to `spot`, or stretches to it.
    pub fn reach(&mut self, spot: CellPosition, stretches: bool) {
        *self = if stretches { Self { far: spot, ..*self } } else { Self::at(spot) };
    }

    pub fn keep_within(&mut self, last: CellPosition) {
        for spot in [&mut self.active, &mut self.far] {
            *spot =
                CellPosition { row: spot.row.min(last.row), column: spot.column.min(last.column) };
        }
    }
}
