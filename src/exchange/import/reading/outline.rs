//! Finds where a hand-written table starts and ends, and which way it runs.

use std::collections::{BTreeMap, HashSet};

use super::words::{self, is_number};
use crate::exchange::import::header::{SEARCHED_ROWS, is_key};
use crate::exchange::import::sheet::{Axes, Input, Line, Sheet};
use crate::exchange::sheets::names::folded;

/// The title of a first column that has none.
const UNTITLED: &str = "(untitled)";
/// How many rows are looked at under a header.
const NEAR_ROWS: usize = 4;

pub struct Outline {
    /// The index of the header among the sheet's lines.
    pub header: usize,
    /// The first column.
    left: u32,
    across: HashSet<String>,
    down: HashSet<String>,
    pub seems_transposed: bool,
}

impl Outline {
    /// `is_title` says whether a text is known as the title of a column.
    pub fn of(sheet: &Sheet, is_title: impl Fn(&str) -> bool) -> Option<Self> {
        let known = |cells: &mut dyn Iterator<Item = &Input>| {
            cells.filter(|cell| is_title(cell.text())).count()
        };
        let score = |line: &Line| known(&mut line.cells.iter());
        let lines = &sheet.lines;
        let first = (0..lines.len().min(SEARCHED_ROWS)).find(|&index| {
            let (line, below) = (&lines[index], lines[index + 1..].iter().take(NEAR_ROWS));
            let is_wide = below.clone().all(|it| it.cells.len() <= line.cells.len() + 1);
            let heads_numbers = is_wide && !has_numbers(line) && below.clone().any(has_numbers);
            line.cells.len() > 1 && (heads_numbers || is_levels(line) || score(line) > 1)
        });
        let first = if sheet.axes == Axes::Records { lines.first().map(|_| 0) } else { first }?;
        // A title, or a row that groups the columns, can stand above the header.
        let rivals = (first + 1..lines.len()).take(NEAR_ROWS);
        let rivals = rivals.take_while(|&it| !has_numbers(&lines[it]) || is_levels(&lines[it]));
        let header = rivals.fold(first, |best, index| {
            if score(&lines[index]) > score(&lines[best]).max(1) { index } else { best }
        });

        let (line, rows) = (&lines[header], &lines[header + 1..]);
        let titled = line.cells[0].column;
        let is_filled = |column: &u32| {
            2 * rows.iter().filter(|row| !is_remark(row) && row.at(*column).is_some()).count()
                > rows.len()
        };
        let left = titled.checked_sub(1).filter(is_filled).unwrap_or(titled);
        let side = || lines[header..].iter().filter_map(|row| row.at(left));
        let known_across = known(&mut line.cells.iter().filter(|cell| cell.column > left));
        let known_down = known(&mut rows.iter().take(SEARCHED_ROWS).filter_map(|it| it.at(left)));
        Some(Self {
            header,
            left,
            across: line.cells.iter().map(|cell| folded(cell.text())).collect(),
            down: side().map(|cell| folded(cell.text())).collect(),
            seems_transposed: sheet.axes == Axes::Rows
                && (is_levels(line) || (known_across == 0 && 2 * known_down >= rows.len().min(4)))
                && !rows.is_empty(),
        })
    }

    /// The folded titles that the table has, if it runs that way.
    pub fn titles(&self, is_transposed: bool) -> &HashSet<String> {
        if is_transposed { &self.down } else { &self.across }
    }

    /// Leaves `sheet` with this one table, in rows. Returns its header's index, and the next table.
    pub fn apply(&self, sheet: &mut Sheet, is_transposed: bool) -> (usize, Option<Sheet>) {
        let line = &mut sheet.lines[self.header];
        if line.at(self.left).is_none() {
            line.cells.insert(0, Input { column: self.left, ..Input::typed(UNTITLED) });
        }
        let rest = self.end(sheet, is_transposed).map(|end| Sheet {
            name: sheet.name.clone(),
            delimiter: sheet.delimiter,
            lines: sheet.lines.split_off(end),
            ..Sheet::default()
        });
        if !is_transposed || sheet.axes != Axes::Rows {
            return (self.header, rest);
        }
        let mut columns = BTreeMap::<u32, Vec<Input>>::new();
        for line in sheet.lines.drain(..).skip(self.header) {
            for cell in line.cells.into_iter().filter(|cell| cell.column >= self.left) {
                let column = line.number - 1;
                columns.entry(cell.column + 1).or_default().push(Input { column, ..cell });
            }
        }
        let line = |(number, cells)| Line { number, cells, width: None, memory: None };
        (sheet.lines, sheet.axes) = (columns.into_iter().map(line).collect(), Axes::Transposed);
        (0, rest)
    }

    /// The index of the next line that is another table's header.
    fn end(&self, sheet: &Sheet, is_transposed: bool) -> Option<usize> {
        let titles = |line: &Line| Vec::from_iter(line.cells.iter().map(|it| folded(it.text())));
        let (own, mut has_data) = (titles(&sheet.lines[self.header]), false);
        (self.header + 1..sheet.lines.len()).filter(|_| sheet.axes == Axes::Rows).find(|&index| {
            let line = &sheet.lines[index];
            let is_apart = line.number > sheet.lines[index - 1].number + 1;
            if is_levels(line) {
                return is_apart;
            }
            let has_key = || titles(line).iter().any(|it| is_key(it) || words::is_name(it));
            let above = &sheet.lines[index - 1];
            has_data |= has_numbers(above);
            let is_fresh = is_apart || above.cells.len() == 1;
            line.cells.len() > 1
                && (if is_transposed { is_apart } else { has_data || is_fresh })
                && !has_numbers(line)
                && !is_remark(line)
                && has_key()
                && titles(line) != own
        })
    }
}

fn has_numbers(line: &Line) -> bool {
    line.cells.iter().any(is_number)
}

pub fn is_remark(line: &Line) -> bool {
    line.cells[0].text().starts_with('#') && !is_number(&line.cells[0])
}

/// Whether a line is a header such as `level, 1, 2, 3`.
fn is_levels(line: &Line) -> bool {
    let starts = |first: &Input| {
        let title = folded(first.text());
        words::is_level(&title) || ["id", "curve", "name", "stat"].contains(&&*title)
    };
    let levels = line.cells[1..].iter().map(|cell| words::level_in(cell.text()));
    line.cells.len() > 2
        && starts(&line.cells[0])
        && levels.collect::<Option<Vec<_>>>().is_some_and(|it| it.is_sorted_by(|a, b| a < b))
}
