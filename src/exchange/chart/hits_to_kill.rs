//! The charts of a table of hits to kill.

use super::Chart;
use crate::analysis::{Cell, Count, HitsToKill, Row, RowKind};

fn points<'a>(
    cells: &'a [&Cell],
    count: fn(&Cell) -> Option<&Count>,
) -> impl Iterator<Item = [f64; 2]> + 'a {
    let point = move |cell: &&Cell| {
        Some([f64::from(cell.arena), count(cell)?.to_f64().unwrap_or(f64::NAN)])
    };
    cells.iter().filter_map(point)
}

fn line_name(row: &Row, merge: Option<u32>, is_mixed: bool) -> String {
    let unit = if is_mixed && row.kind == RowKind::Seconds { " (seconds)" } else { "" };
    let merge = merge.map_or("as players have it".into(), |merge| format!("merge {merge}"));
    format!("{}, {merge}{unit}", row.unit.name)
}

impl Chart {
    /// A line for each merge level of each unit, over the reference's.
    pub(crate) fn kill_lines(table: &HitsToKill) -> Self {
        let lines = table.rows.iter().flat_map(|row| {
            row.by_merge().map(move |cells| (row, Some(cells[0].merge), cells.iter().collect()))
        });
        Self::kill_series(table, lines)
    }

    /// A line through each of these sets of cells, which has a merge level or follows the usual one.
    pub(crate) fn kill_series<'a>(
        table: &HitsToKill,
        lines: impl Iterator<Item = (&'a Row, Option<u32>, Vec<&'a Cell>)>,
    ) -> Self {
        let measure = RowKind::measure_of(&table.rows);
        let title = format!("{measure} to kill {}", table.enemy_name);
        let is_mixed =
            table.rows.iter().any(|row| matches!(row.kind, RowKind::Hits | RowKind::Rounds));
        let bosses = table.bosses.iter().map(|(arena, name)| (f64::from(*arena), name.clone()));
        let mut chart = Self::new(title, "Arena", measure).marks(bosses);
        for (row, merge, cells) in lines {
            let name = line_name(row, merge, is_mixed);
            let is_sampled =
                cells.iter().any(|it| it.count.spread().is_some_and(|it| it.trials.is_some()));
            let range = if is_sampled { "sampled range" } else { "range" };
            chart = (chart.line(&name, points(&cells, |cell| Some(&cell.count))))
                .band(format!("{name}, {range}"), Cell::ranges(&cells))
                .dashes(
                    format!("{name}, reference"),
                    points(&cells, |cell| cell.reference.as_ref()),
                );
        }
        chart
    }

    /// A heat map of every unit's counts, or of their differences from the reference.
    pub(crate) fn kill_map(table: &HitsToKill, shows_difference: bool) -> Self {
        let less = if shows_difference { ", minus the reference" } else { "" };
        let title =
            format!("{} to kill {}{less}", RowKind::measure_of(&table.rows), table.enemy_name);
        let is_mixed =
            table.rows.iter().any(|row| matches!(row.kind, RowKind::Hits | RowKind::Rounds));
        let bosses = (table.arenas.iter().zip(0..)).filter_map(|(arena, column)| {
            Some((f64::from(column), table.bosses.get(arena)?.clone()))
        });
        let mut chart = (Self::new(title, "Arena", "Unit").marks(bosses))
            .categories(table.arenas.iter().map(u32::to_string));
        let value =
            |cell: &Cell| if shows_difference { cell.difference() } else { cell.count.to_f64() };
        for row in &table.rows {
            for cells in row.by_merge() {
                let values = cells.iter().map(|cell| value(cell).unwrap_or(f64::NAN));
                chart = chart.heat_row(line_name(row, Some(cells[0].merge), is_mixed), values);
            }
        }
        if shows_difference { chart.diverging() } else { chart }
    }
}
