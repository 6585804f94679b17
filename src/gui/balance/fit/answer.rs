//! A fit's figures and plots, before and after.

use std::collections::BTreeMap;

use egui::Ui;

use crate::analysis::{Fit, Misfit, Standard};
use crate::battle::Values;
use crate::formula::Number;
use crate::gui::balance::rows::headline;
use crate::gui::balance::{proposal, readout};
use crate::gui::command::Commands;
use crate::gui::context::ViewContext;
use crate::gui::names::place_name;
use crate::gui::theme::{self, SECTION_GAP, Text};
use crate::gui::widgets::plot::{self, Mark};
use crate::gui::widgets::{self, Canvas, Icon, format};
use crate::project::Project;

const PLOT_HEIGHT: f32 = 170.0;

type Series = Vec<[f64; 2]>;

pub struct Answer {
    fit: Fit,
    changes: Vec<(String, Number)>,
    /// Today's project, but with pinned values as they would be inherited, so that they are listed.
    from: Project,
    /// Each curve that changes: its name, then today's, the fitted and the reference's points.
    curves: Vec<(String, [Series; 3])>,
    /// Differing cells in each arena, today and fitted.
    arenas: [Series; 2],
}

impl Answer {
    pub fn new(today: &Project, fit: Fit) -> Self {
        let (old, new) = (Values::new(today), Values::new(&fit.project));
        let curves = today.model().curves.iter().filter_map(|(id, curve)| {
            let both = [old.curve(id).ok()?, new.curve(id).ok()?];
            let wanted = |(level, _): (u32, &Number)| {
                let given = [("level", i64::from(level).into())];
                Some([level.into(), old.evaluate(curve.reference.as_ref()?, &given).ok()?.to_f64()])
            };
            let reference = both[0].points().filter_map(wanted).collect();
            let [old, new] =
                both.map(|it| it.points().map(|(x, y)| [x.into(), y.to_f64()]).collect::<Series>());
            (old != new).then(|| (format::name("", id), [old, new, reference]))
        });
        let arenas = [&fit.before, &fit.after].map(by_arena);
        let from = inheriting(today, &fit).unwrap_or_else(|| today.clone());
        Self { curves: curves.collect(), arenas, changes: fit.changes(today), from, fit }
    }

    pub fn show(&self, ui: &mut Ui, cx: &ViewContext, out: &mut Commands) {
        self.figures(ui);
        let (fit, warning) = (&self.fit, theme::colors(ui).warning);
        let mut warn = |text: &str| widgets::callout(ui, Icon::Warning, warning, text);
        for target in &fit.missed {
            let name = format::name("", &target.id);
            warn(&format!("Found no values that keep {name}. With these: {}.", target.finding));
        }
        let places = fit.in_reference.iter().filter_map(|path| self.from.resolve(path).ok());
        let names: Vec<_> = places.map(|place| place_name(&self.from, &place)).collect();
        if !names.is_empty() {
            warn(&format!("Left alone, as part of the reference: {}", names.join(", ")));
        } else if fit.values.is_empty() {
            warn("No cell depends on the ticked values.");
        }
        if fit.after.standard == Standard::Bands && fit.after.differing() > 0 {
            warn(
                "Some cells stay outside their band. If the units' damages differ by more than the \
                 band is wide, no HP suits them all: widen it, or give units bands of their own.",
            );
        }
        let is_wide = ui.available_width() > 640.0 && !self.curves.is_empty();
        // Or one plot's legend would run into the next one's title.
        let gap = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 2.0 * SECTION_GAP);
        ui.columns(if is_wide { 2 } else { 1 }, |columns| {
            columns.iter_mut().for_each(|ui| ui.spacing_mut().item_spacing.x = gap);
            for (name, series) in &self.curves {
                curve_plot(&mut columns[0], name, series);
            }
            self.arena_plot(&mut columns[usize::from(is_wide)]);
        });
        ui.spacing_mut().item_spacing.x = gap;
        proposal::show(ui, cx, &self.from, &self.changes, out);
    }

    fn figures(&self, ui: &mut Ui) {
        let tables = [&self.fit.before, &self.fit.after];
        let pair =
            |[old, new]: [u64; 2]| format!("{} → {}", format::count(old), format::count(new));
        let differing = pair(tables.map(|table| table.differing() as u64));
        let (verdict, meaning) = if self.fit.is_proven {
            ("Proven best", "No values of those ticked do better, up to 16 times today's")
        } else {
            ("Best found", "Other values may do better")
        };
        let worst = pair(tables.map(Misfit::worst));
        let enemies = Vec::from_iter(self.fit.after.tables.iter().map(|table| &*table.enemy_name));
        widgets::section(ui, &format!("Today → fitted, against {}", enemies.join(" and ")));
        ui.horizontal_top(|ui| {
            headline(ui, "Differing cells", Text::Title.of(differing), self.caption());
            headline(ui, "Worst", Text::Title.of(worst), "Worst cell, in hits off")
                .on_hover_text("The most that a cell is off by");
            headline(ui, "Verdict", Text::Title.of(verdict), meaning);
        });
    }

    fn caption(&self) -> &'static str {
        if self.fit.after.standard == Standard::Bands {
            "Cells outside their band"
        } else {
            "Differing cells"
        }
    }

    fn arena_plot(&self, ui: &mut Ui) {
        let inks = [theme::colors(ui).faint, theme::colors(ui).accent];
        widgets::section_with(ui, &format!("{} by arena", self.caption()), |ui| {
            plot::legend(ui, Mark::Block, inks[1], "Fitted");
            plot::legend(ui, Mark::Block, inks[0], "Today");
        });
        let shown = frame(ui, "fit by arena", "Arena", &self.arenas).show(ui, |_| {});
        let canvas = Canvas::of(ui, &shown.transform);
        for ((series, ink), shift) in self.arenas.iter().zip(inks).zip([-0.2, 0.2]) {
            canvas.bars(series.iter().map(|&[x, y]| [x + shift, 0.0, y]), 0.38, ink);
        }
        readout::show(ui, &shown, |arena| {
            (format!("Arena {arena}"), figures_at(&self.arenas, arena))
        });
    }
}

fn inheriting(today: &Project, fit: &Fit) -> Option<Project> {
    let write = |values: &[_]| today.apply_all(&today.edits_to_set(values, None).ok()?).ok();
    let unpinned = write(&today.differing(&fit.values))?;
    let inherited = |(path, _): &(String, Number)| {
        Some((path.clone(), unpinned.values(Some(path)).ok()?.pop()?.text.parse().ok()?))
    };
    write(&fit.pinned.iter().filter_map(inherited).collect::<Vec<_>>())
}

fn by_arena(misfit: &Misfit) -> Series {
    let mut counts = BTreeMap::<u32, f64>::new();
    for (_, cell) in misfit.tables.iter().flat_map(|table| table.cells()) {
        *counts.entry(cell.arena).or_default() +=
            f64::from(u8::from(cell.differs(misfit.standard)));
    }
    counts.into_iter().map(|(arena, count)| [arena.into(), count]).collect()
}

/// A line for each series that has a point at `x`. They can lie too close to tell apart by eye.
fn figures_at(series: &[Series], x: u32) -> Vec<String> {
    let lines = series.iter().zip(["Today", "Fitted", "Reference"]).filter_map(|(series, name)| {
        let [_, y] = series.iter().find(|point| point[0] == f64::from(x))?;
        Some(format!("{name}: {}", format::figure(*y)))
    });
    lines.collect()
}

fn frame<'a>(ui: &Ui, name: &str, x_title: &str, series: &[Series]) -> egui_plot::Plot<'a> {
    let [first, last] = [series[0].first(), series[0].last()].map(|it| it.map_or(1.0, |it| it[0]));
    let y = plot::range_from_zero(series.iter().flatten().map(|point| point[1]));
    plot::plot(ui, name, x_title, first - 0.6..=last + 0.6, y).height(PLOT_HEIGHT)
}

fn curve_plot(ui: &mut Ui, name: &str, series: &[Series; 3]) {
    let (colors, [today, fitted, reference]) = (theme::colors(ui), series);
    widgets::section_with(ui, name, |ui| {
        if !reference.is_empty() {
            plot::legend(ui, Mark::Dashes, colors.strong, "Reference");
        }
        plot::legend(ui, Mark::Line, colors.accent, "Fitted");
        plot::legend(ui, Mark::Line, colors.faint, "Today");
    });
    let shown = frame(ui, &format!("fit of {name}"), "Level", series).show(ui, |_| {});
    let canvas = Canvas::of(ui, &shown.transform);
    canvas.line(today.iter().copied(), (2.0, colors.faint));
    canvas.dotted_line(fitted.iter().copied(), (2.0, colors.accent));
    canvas.dashes(reference.iter().copied(), (1.0, colors.strong));
    readout::show(ui, &shown, |level| (format!("Level {level}"), figures_at(series, level)));
}
