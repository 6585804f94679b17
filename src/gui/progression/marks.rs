//! What the lines and the heat map both say of their cells.

use egui::Ui;

use crate::analysis::{Cell, Count, HitsToKill, Row, Standard};
use crate::gui::theme::{self, Text};
use crate::gui::widgets::plot::{self, Mark};
use crate::gui::widgets::{self, format};

type Test = fn(&Cell) -> bool;

/// The same cell in the baseline, if it has one.
pub(super) fn earlier<'a>(baseline: Option<&'a Row>, cell: &Cell) -> Option<&'a Cell> {
    let cells = &baseline?.cells;
    let at =
        cells.binary_search_by_key(&(cell.merge, cell.arena), |it| (it.merge, it.arena)).ok()?;
    Some(&cells[at])
}

pub(super) fn has_moved(baseline: Option<&Row>, cell: &Cell) -> bool {
    earlier(baseline, cell).is_some_and(|earlier| earlier.count != cell.count)
}

/// Says how many of the cells that count hits differ from the reference.
pub(super) fn against_reference<'a>(ui: &mut Ui, cells: impl Iterator<Item = &'a Cell>) {
    let differs = |cell: &&Cell| cell.differs(Standard::Reference);
    let compared = Vec::from_iter(
        cells.filter(|it| matches!(it.reference, Some(Count::Hits(_))) || differs(it)),
    );
    let text = match (compared.iter().copied().filter(differs).count(), compared.len()) {
        (_, 0) => return,
        (0, all) => format!("All {all} match"),
        (1, all) => format!("1 of {all} differs"),
        (differing, all) => format!("{differing} of {all} differ"),
    };
    widgets::reading(ui, "Against the reference", Text::Caption.of(text))
        .on_hover_text("How many of these counts are not what the reference model gives");
}

/// The legend of the marks on some cells, and what those with no plain figure mean.
pub(super) fn legend<'a>(
    ui: &mut Ui,
    rows: impl Iterator<Item = (&'a Row, Vec<&'a Cell>)>,
    baseline: Option<&HitsToKill>,
    [outside_mark, moved_mark]: [Mark; 2],
) {
    let (colors, mut moved, mut cells) = (theme::colors(ui), 0, Vec::new());
    for (row, own) in rows {
        let earlier = baseline.and_then(|table| table.row(&row.unit.id));
        moved += own.iter().filter(|cell| has_moved(earlier, cell)).count() as u64;
        cells.extend(own);
    }
    let count = |test: Test| cells.iter().filter(|cell| test(cell)).count() as u64;
    let outside = count(|cell| cell.differs(Standard::Bands));
    if outside > 0 {
        plot::legend(
            ui,
            outside_mark,
            colors.error,
            &format!("{} outside the band", format::count(outside)),
        );
    }
    if baseline.is_some() {
        plot::legend(
            ui,
            moved_mark,
            colors.strong,
            &format!("{} moved", format::counted(moved, "cell")),
        );
    }
    let notes: [(Test, &str); 5] = [
        (|it| it.count.spread().is_some_and(|it| it.trials.is_some()), "only sampled"),
        (|it| it.count == Count::Never, "where the enemy never falls"),
        (|it| it.count.spread().is_some_and(|it| it.never > 0.0), "where it may never fall"),
        (|it| it.count.error().is_some(), "with no figure"),
        (|it| it.unit_falls_at.is_some(), "where the attacker can fall first"),
    ];
    for (cells, words) in
        notes.map(|(test, words)| (count(test), words)).into_iter().filter(|it| it.0 > 0)
    {
        ui.label(
            Text::Caption
                .of(format!("{} {words}.", format::counted(cells, "cell")))
                .color(colors.warning),
        );
    }
}
