//! The numbers on a line: its odds, its move's, its record over a run, and its constants.

use egui::{Label, Ui};

use super::LineView;
use crate::analysis::percent;
use crate::formula::Number;
use crate::gui::behaviour::grid::{Column, GridRow};
use crate::gui::behaviour::words;
use crate::gui::form;
use crate::gui::theme::{self, Text};
use crate::gui::widgets::{self, Field, format};
use crate::project::model::Formula;
use crate::project::{Id, Place};

/// The room for an exact fraction, beside a bar that is long enough to spare it.
const FRACTION_WIDTH: f32 = 40.0;

impl LineView<'_> {
    pub(super) fn odds(&self, row: &mut GridRow, place: &Place) {
        let Some((odds, is_stale)) = self.known.odds else { return };
        let chance = odds.of(place);
        let (share, fraction) = (chance.to_f64(), chance.to_fraction());
        row.cell(Column::Odds, |ui| {
            let colors = theme::colors(ui);
            let ink = if chance.is_zero() { colors.muted } else { colors.strong };
            widgets::fade_if_stale(ui, is_stale, |ui| ui.colored_label(ink, percent(share)))
                .on_hover_text(format!("Exactly {fraction}"));
        });
        row.cell(Column::Bar, |ui| {
            widgets::fade_if_stale(ui, is_stale, |ui| {
                let is_wide = ui.available_width() > 2.5 * FRACTION_WIDTH;
                let width = ui.available_width() - if is_wide { FRACTION_WIDTH } else { 0.0 };
                let bar = widgets::bar(ui, width, share, theme::colors(ui).accent);
                widgets::describe(bar, &format!("{} odds", self.line.name), fraction.clone());
                if is_wide && !chance.is_integer() {
                    ui.add(Label::new(Text::Caption.of(&fraction)).truncate());
                }
            });
        });
    }

    /// A formula in its column, or else a pointer to the line below, where it has room.
    pub(super) fn formula(
        &mut self,
        ui: &mut Ui,
        column: Column,
        what: &'static str,
        formula: &Formula,
    ) {
        // A number stays where it is, or it would move away in the middle of a drag.
        let is_number = formula.text.parse::<Number>().is_ok();
        if is_number || self.grid.fits(column, form::text_width(ui, &formula.text)) {
            let name = format!("{} {what}", self.line.name);
            Field::new(name, formula).show(ui, self.cx, self.out);
            return;
        }
        ui.add_space(7.0);
        ui.add(Label::new(Text::Caption.of("below")).extend());
        self.overflow.push((what, formula.clone()));
    }

    /// The move's own numbers and its uses. `rule` is the one that chooses it on this line.
    pub(super) fn move_cells(&mut self, row: &mut GridRow, id: &Id, rule: &Place) {
        let (cx, name) = (self.cx, &self.line.name);
        let Some(found) = cx.model.moves.get(id) else { return };
        let damage = found.damage.as_ref();
        for (column, what, formula) in [
            (Column::Cooldown, "cooldown", Some(&found.cooldown)),
            (Column::Damage, "damage", damage.filter(|_| !found.heals)),
            (Column::Hits, "hits", damage.and(Some(&found.hits))),
        ] {
            row.cell(column, |ui| match formula {
                Some(formula) => self.formula(ui, column, what, formula),
                None => {
                    ui.add_space(7.0);
                    ui.colored_label(theme::colors(ui).faint, "–");
                }
            });
        }
        // The live results play more battles, but only of the picked encounter.
        let own_run = self.known.uses.map(|(uses, is_stale)| {
            (uses.per_battle(uses.moves.get(id).copied().unwrap_or(0)), is_stale)
        });
        let is_picked =
            (self.known.scene).is_none_or(|it| cx.live.encounter.as_ref() == Some(&it.encounter));
        let live = cx.live.uses_per_battle(self.actor, id).filter(|_| is_picked);
        let Some((mean, is_stale)) = live.or(own_run) else {
            return;
        };
        row.cell(Column::Uses, |ui| {
            let figure = widgets::fade_if_stale(ui, is_stale, |ui| {
                widgets::reading(ui, &format!("{name} uses"), format::mean(mean))
            });
            if let Some((uses, _)) = self.known.uses {
                figure.on_hover_text(words::record(uses, rule, true));
            }
        });
    }

    pub(super) fn was_blocked(&self, place: &Place) -> bool {
        let counts = self.known.uses.and_then(|(uses, _)| uses.rules.get(place));
        counts.is_some_and(|counts| counts.passed() < counts.reached)
    }

    fn record(&self, ui: &mut Ui, place: &Place, has_test: bool) {
        let Some((uses, is_stale)) = self.known.uses else { return };
        let record = words::record(uses, place, has_test);
        widgets::fade_if_stale(ui, is_stale, |ui| {
            let label = ui.add(Label::new(Text::Caption.of(&record)).truncate());
            let label =
                label.on_hover_text(format!("Over {}", format::counted(uses.battles, "battle")));
            widgets::describe(label, &format!("{} record", self.line.name), record);
        });
    }

    /// The record of a rule that has no test of its own, where a move's numbers would be.
    pub(super) fn record_beside(&self, row: &mut GridRow, place: &Place) {
        row.span(Column::Cooldown, Column::Uses, |ui| self.record(ui, place, false));
    }

    /// Under the line: its long formulas, the constants that its parts read, and the record of a
    /// rule that is `tested`.
    pub(super) fn small_print(&mut self, ui: &mut Ui, tested: Option<&Place>, reads: &[&Place]) {
        for (what, formula) in std::mem::take(&mut self.overflow) {
            ui.push_id(what, |ui| {
                self.grid.row(ui, self.line.depth + 1).span(Column::Rule, Column::Uses, |ui| {
                    super::glue(ui, what);
                    let name = format!("{} {what}", self.line.name);
                    Field::new(name, &formula).show(ui, self.cx, self.out);
                });
            });
        }
        let constants = widgets::constants_in(self.cx.project, reads.iter().copied());
        if !constants.is_empty() {
            self.grid.below(ui, self.line.depth + 1, |ui| {
                ui.horizontal_wrapped(|ui| {
                    widgets::constant_fields(ui, self.cx, &constants, self.out);
                });
            });
        }
        if let Some(place) = tested.filter(|_| self.known.uses.is_some()) {
            self.grid.below(ui, self.line.depth + 1, |ui| self.record(ui, place, true));
        }
    }
}
