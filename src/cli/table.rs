//! Aligned columns of text.

use std::fmt;

use unicode_width::UnicodeWidthStr;

pub(super) struct Table {
    /// How many columns, from the first, hold words. The rest hold figures, aligned on the right.
    word_columns: usize,
    rows: Vec<Vec<String>>,
}

impl Table {
    pub fn new(word_columns: usize) -> Self {
        Self { word_columns, rows: Vec::new() }
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = impl ToString>) {
        self.rows.push(cells.into_iter().map(|cell| cell.to_string()).collect());
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut widths = vec![0; self.rows.iter().map(Vec::len).max().unwrap_or(0)];
        for row in &self.rows {
            widths.iter_mut().zip(row).for_each(|(width, cell)| *width = cell.width().max(*width));
        }
        for row in &self.rows {
            let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, width))| {
                let gap = " ".repeat(width - cell.width());
                if column < self.word_columns { format!("{cell}{gap}") } else { gap + cell }
            });
            writeln!(f, "{}", cells.collect::<Vec<_>>().join("  ").trim_end())?;
        }
        Ok(())
    }
}
