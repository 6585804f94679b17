//! Draws the lines of a brain.

mod numbers;

use std::collections::HashSet;

use egui::{Button, CursorIcon, Frame, Label, Sense, Shape, Ui, UiBuilder};

use super::figures::Known;
use super::folds::{self, Folds};
use super::grid::{self, Column, Grid, GridRow};
use super::menu::Menus;
use super::outline::{Line, Part, TableEntry};
use super::{edits, words};
use crate::gui::command::{Command, Commands};
use crate::gui::context::ViewContext;
use crate::gui::form;
use crate::gui::theme::{self, GAP, RADIUS, Text};
use crate::gui::widgets::message::problem_icon;
use crate::gui::widgets::{self, Field, Icon, format, spotlight};
use crate::project::model::{At, Brain, Entry, Formula, Otherwise};
use crate::project::{Id, Place};

/// How much of the tree is shown.
#[derive(Default)]
pub struct Opened {
    /// The targets and lists of effects whose forms are open.
    forms: HashSet<Place>,
    folds: Folds,
}

pub fn show(
    ui: &mut Ui,
    cx: &ViewContext,
    (actor, lines): (&Id, &[Line]),
    known: &Known,
    opened: &mut Opened,
    out: &mut Commands,
) {
    opened.folds.start(actor, lines);
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let grid = &Grid::new(ui, formula_widths(ui, cx, lines));
        let mut deepest_shown = usize::MAX;
        for (index, line) in lines.iter().enumerate() {
            if line.depth > deepest_shown {
                continue;
            }
            let has_more = lines.get(index + 1).is_some_and(|next| next.depth > line.depth);
            let foldable = match line.part {
                Part::Rule { rule, .. } if has_more => Some(&rule.place),
                _ => None,
            };
            if let Some(place) = foldable.filter(|place| spotlight::is_open(ui.ctx(), place)) {
                opened.folds.reveal(place);
            }
            let is_folded = foldable.is_some_and(|place| opened.folds.has(place));
            deepest_shown = if is_folded { line.depth } else { usize::MAX };
            let background = ui.painter().add(Shape::Noop);
            // Small print comes and goes with the figures, and mustn't change the fields' ids.
            let scope = UiBuilder::new().scope_id(egui::Id::unique(("brain line", actor, index)));
            let drawn = ui.scope_builder(scope, |ui| {
                if let Some(place) = foldable
                    && grid::fold_button(ui, line.depth, is_folded, &line.name).clicked()
                {
                    opened.folds.toggle(place);
                }
                LineView { cx, actor, known, grid, line, opened, out, overflow: Vec::new() }
                    .line(ui);
                if let Some(place) = foldable.filter(|_| is_folded) {
                    grid.below(ui, line.depth + 1, |ui| {
                        let words = words::hidden(cx, folds::under(lines, index));
                        let text = Text::Body.of(words).color(theme::colors(ui).accent);
                        let link = ui.add(Button::new(text).frame(false).truncate());
                        if link.on_hover_cursor(CursorIcon::PointingHand).clicked() {
                            opened.folds.toggle(place);
                        }
                    });
                }
            });
            let rect = drawn.response.rect;
            if ui.rect_contains_pointer(rect) {
                let fill = theme::colors(ui).panel;
                ui.painter().set(background, Shape::rect_filled(rect, RADIUS, fill));
            }
            grid::guides(ui, rect, line.depth);
        }
    });
}

/// How wide the weights, the damages and the hits are.
fn formula_widths(ui: &Ui, cx: &ViewContext, lines: &[Line]) -> [Vec<f32>; 3] {
    let weights = lines.iter().filter_map(|line| match line.part {
        Part::Entry(drawn) => Some(&drawn.entry.weight),
        _ => None,
    });
    let moves = lines.iter().filter_map(|line| cx.model.moves.get(line.move_id()?));
    let damages = moves.clone().filter_map(|found| found.damage.as_ref());
    let hits = moves.filter(|found| found.damage.is_some()).map(|found| &found.hits);
    let width = |formula: &Formula| form::text_width(ui, &formula.text);
    [weights.map(width).collect(), damages.map(width).collect(), hits.map(width).collect()]
}

/// Draws one line.
struct LineView<'a> {
    cx: &'a ViewContext<'a>,
    actor: &'a Id,
    known: &'a Known<'a>,
    grid: &'a Grid,
    line: &'a Line<'a>,
    opened: &'a mut Opened,
    out: &'a mut Commands,
    /// The formulas that are too long for their columns, and what each is.
    overflow: Vec<(&'static str, Formula)>,
}

/// The words that join a sentence's parts.
fn glue(ui: &mut Ui, words: impl Into<String>) {
    ui.add(Label::new(Text::Body.of(words).weak()).truncate());
}

fn subject(ui: &mut Ui, words: &str) {
    ui.add(Label::new(Text::Body.of(words).strong()).truncate());
}

impl LineView<'_> {
    fn menus(&mut self) -> Menus<'_> {
        Menus { cx: self.cx, actor: self.actor, out: self.out }
    }

    fn line(&mut self, ui: &mut Ui) {
        let name = &self.line.name;
        match self.line.part {
            Part::Rule { rule, lead, is_repeat } => self.rule(ui, rule, lead, is_repeat),
            Part::Entry(drawn) => self.entry(ui, drawn),
            Part::Needs(needs) => {
                self.grid.row(ui, self.line.depth).span(Column::Rule, Column::Uses, |ui| {
                    glue(ui, "only if");
                    Field::new(format!("{name} condition"), needs).show(ui, self.cx, self.out);
                });
                if let Some(entry) = needs.place.parent() {
                    self.small_print(ui, Some(&entry), &[&needs.place]);
                }
            }
            Part::Otherwise(entry) => self.otherwise(ui, entry),
            Part::NewEntry(table) => {
                self.adder(ui, "Add a move", |ui, mut menus| menus.new_entry(ui, table));
            }
            Part::NewRule(list) => self.adder(ui, "Add a rule", |ui, mut menus| {
                menus.new_rule(ui, |node| edits::add_inside(list, node));
            }),
        }
    }

    fn adder(&mut self, ui: &mut Ui, title: &str, menu: impl FnOnce(&mut Ui, Menus)) {
        self.grid.row(ui, self.line.depth).cell(Column::Rule, |ui| {
            let text = Text::Body.of(format!("+ {title}")).color(theme::colors(ui).accent);
            let button = (ui.add(Button::new(text).frame(false)))
                .on_hover_cursor(CursorIcon::PointingHand)
                .accessible_name(format!("{title} to {}", self.line.name));
            self.menus().show(&button, menu);
        });
    }

    fn rule(&mut self, ui: &mut Ui, rule: &At<Brain>, lead: &str, is_repeat: bool) {
        let (cx, place, name) = (self.cx, &rule.place, &self.line.name);
        let start = |ui: &mut Ui, words: &str| glue(ui, words::sentence(lead, words));
        let mut row = self.grid.row(ui, self.line.depth);
        // The rule whose record goes under it, the parts that read constants, and its form.
        let (mut tested, mut reads, mut details) = (None, Vec::new(), None);
        match &*rule.value {
            Brain::Use { id } => {
                row.cell(Column::Rule, |ui| {
                    start(ui, "use");
                    self.move_link(ui, &id.id, &id.place);
                });
                self.odds(&mut row, place);
                self.move_cells(&mut row, &id.id, place);
                tested = Some(place).filter(|place| self.was_blocked(place));
                reads.push(cx.model.moves.place.child(&id.id));
            }
            Brain::If { when, phase, .. } => {
                row.span(Column::Rule, Column::Uses, |ui| {
                    if phase.is_empty() {
                        start(ui, "if");
                    } else {
                        start(ui, "in");
                        self.opener(ui, phase, &place.child("phase"));
                        glue(ui, "from when");
                    }
                    Field::new(format!("{name} condition"), when).show(ui, cx, self.out);
                });
                (tested, details) = (phase.is_empty().then_some(place), Some(place.child("phase")));
                reads.push(when.place.clone());
            }
            Brain::With { target, .. } | Brain::Each { target, .. } => {
                row.span(Column::Rule, Column::Uses, |ui| {
                    start(
                        ui,
                        if matches!(*rule.value, Brain::Each { .. }) {
                            "for each of"
                        } else {
                            "find"
                        },
                    );
                    self.opener(ui, &words::target(cx, &target.value), &target.place);
                });
                (tested, details) = (Some(place), Some(target.place.clone()));
                reads.push(target.place.clone());
            }
            Brain::Do { .. } => {
                let effects = place.child("effects");
                row.span(Column::Rule, Column::Bar, |ui| {
                    start(ui, "run");
                    self.opener(ui, &words::effects(cx, &effects), &effects);
                });
                self.record_beside(&mut row, place);
                reads.push(effects.clone());
                details = Some(effects);
            }
            Brain::Wait => {
                row.cell(Column::Rule, |ui| start(ui, "wait"));
                self.odds(&mut row, place);
                self.record_beside(&mut row, place);
            }
            Brain::Table { id, reweigh, unavailable } => {
                details = Some(place.clone());
                row.span(Column::Rule, Column::Bar, |ui| {
                    start(ui, "draw from the table");
                    self.named(ui, &format::name("", &id.id), &id.place, is_repeat);
                    if reweigh.is_some() || unavailable.is_some() {
                        let words = if reweigh.is_some() { "reweighed" } else { "with a fallback" };
                        self.opener(ui, words, place);
                    }
                });
                let is_implied = cx.project.get(place).is_none();
                let table = cx.model.tables.place.child(&id.id);
                self.record_beside(&mut row, if is_implied { &table } else { place });
            }
            Brain::Brain { id } => {
                row.span(Column::Rule, Column::Bar, |ui| {
                    start(ui, "follow the brain");
                    self.named(ui, &format::name("", &id.id), &id.place, is_repeat);
                });
                self.record_beside(&mut row, place);
            }
            Brain::First { .. } | Brain::Sequence { .. } => {
                let words = match *rule.value {
                    Brain::Sequence { once: true, .. } => "take these in turn, once",
                    Brain::Sequence { .. } => "take these in turn, again and again",
                    _ => "try these in order",
                };
                row.span(Column::Rule, Column::Bar, |ui| start(ui, words));
                self.record_beside(&mut row, place);
            }
        }
        self.menu(&mut row, |ui, mut menus| menus.rule(ui, rule));
        self.small_print(ui, tested, &reads.iter().collect::<Vec<_>>());
        if let Some(place) = details.filter(|place| self.opened.forms.contains(place)) {
            self.grid.below(ui, self.line.depth + 1, |ui| {
                let frame = Frame::new().stroke((1.0, theme::colors(ui).line));
                frame.corner_radius(RADIUS).inner_margin(GAP).show(ui, |ui| {
                    form::show(ui, cx, &place, self.out);
                });
            });
        }
    }

    fn entry(&mut self, ui: &mut Ui, drawn: TableEntry) {
        let entry = drawn.entry;
        let mut row = self.grid.row(ui, self.line.depth);
        row.cell(Column::Rule, |ui| match drawn.move_id() {
            Some(id) => self.move_link(ui, id, &entry.place),
            None => subject(ui, &format::name("", drawn.id)),
        });
        row.cell(Column::Weight, |ui| self.formula(ui, Column::Weight, "weight", &entry.weight));
        self.odds(&mut row, &entry.place);
        match drawn.move_id() {
            Some(id) => self.move_cells(&mut row, id, &entry.place),
            None => self.record_beside(&mut row, &entry.place),
        }
        self.menu(&mut row, |ui, mut menus| menus.entry(ui, drawn));
        // An entry with a condition has its record under that.
        let tested = Some(&entry.place).filter(|it| entry.needs.is_none() && self.was_blocked(it));
        let used = drawn.move_id().map(|id| self.cx.model.moves.place.child(id));
        let reads: Vec<_> = [&entry.weight.place].into_iter().chain(&used).collect();
        self.small_print(ui, tested, &reads);
    }

    fn otherwise(&mut self, ui: &mut Ui, entry: &Entry) {
        self.grid.row(ui, self.line.depth).span(Column::Rule, Column::Uses, |ui| {
            let Otherwise::Redraw { limit, .. } = &entry.otherwise else {
                return glue(ui, "or else go on to the next rule");
            };
            glue(ui, "or else draw again, up to");
            ui.allocate_ui(egui::vec2(48.0, theme::CONTROL_HEIGHT), |ui| {
                let name = format!("{} redraws", self.line.name);
                Field::new(name, limit).show(ui, self.cx, self.out);
            });
            glue(ui, "times");
        });
    }

    fn menu(&mut self, row: &mut GridRow, menu: impl FnOnce(&mut Ui, Menus)) {
        row.cell(Column::Menu, |ui| {
            let button =
                widgets::icon_button(ui, Icon::More, &format!("Change {}", self.line.name));
            self.menus().show(&button, menu);
        });
    }

    /// Words that open and close the form of what they describe.
    fn opener(&mut self, ui: &mut Ui, words: &str, place: &Place) {
        let text = Text::Body.of(words).color(theme::colors(ui).accent);
        let button = (ui.add(Button::new(text).frame(false).truncate()))
            .on_hover_cursor(CursorIcon::PointingHand)
            .accessible_name(format!("{} details", self.line.name));
        if button.clicked() && !self.opened.forms.remove(place) {
            self.opened.forms.insert(place.clone());
        }
    }

    fn named(&self, ui: &mut Ui, id: &str, place: &Place, is_repeat: bool) {
        self.flag_problem(ui, place);
        subject(ui, id);
        if is_repeat {
            glue(ui, "(shown above)");
        }
    }

    fn flag_problem(&self, ui: &mut Ui, place: &Place) {
        if let Some(problem) = self.cx.live.problems().iter().find(|it| it.place == *place) {
            let icon = ui.scope(|ui| problem_icon(ui, problem.is_error()));
            icon.response
                .on_hover_ui(|ui| drop(widgets::message::problem(ui, problem, Text::Body)));
        }
    }

    /// A move's name, which leads to its page. `place` is where it is named.
    fn move_link(&mut self, ui: &mut Ui, id: &Id, place: &Place) {
        self.flag_problem(ui, place);
        let page = self.cx.model.moves.place.child(id);
        let name = Label::new(Text::Body.of(self.cx.move_name(id)).strong());
        let mut link =
            ui.add(name.truncate().sense(Sense::CLICK)).on_hover_cursor(CursorIcon::PointingHand);
        let description = self.cx.live.description(&page);
        if !description.is_empty() {
            link = link.on_hover_text(description);
        }
        if link.clicked() {
            self.out.push(Command::Reveal(page));
        }
    }
}
