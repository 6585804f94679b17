//! The columns of the tree, and its indentation.

use egui::{
    Align, Label, Layout, Rangef, Rect, Response, Role, Sense, Ui, UiBuilder, WidgetInfo, vec2,
};

use crate::gui::theme::{self, CONTROL_HEIGHT, GAP, ROW_HEIGHT, Text};
use crate::gui::widgets::Icon;

const INDENT: f32 = 14.0;
/// Deeper lines are set in no further, so that they keep room for their words.
const MAX_INDENTS: usize = 9;
const CELL_GAP: f32 = 6.0;
const LEAST_RULE_WIDTH: f32 = 200.0;
const MOST_FORMULA_WIDTH: f32 = 300.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Column {
    Rule,
    Weight,
    Odds,
    Bar,
    Cooldown,
    Damage,
    Hits,
    Uses,
    Menu,
}

/// Where each [`Column`] stands.
pub struct Grid([Rangef; 9]);

impl Grid {
    /// Shares out the available width, and draws the titles. Weights, damages and hits come as
    /// their formulas' widths. Each column fits the longest that the rules' words can spare.
    pub fn new(ui: &mut Ui, [weights, damages, hits]: [Vec<f32>; 3]) -> Self {
        let room = ui.available_rect_before_wrap().x_range();
        let bar = ((room.span() - 560.0) * 0.4).clamp(24.0, 170.0).floor();
        let mut widths = [0.0, 48.0, 44.0, bar, 54.0, 68.0, 34.0, 38.0, CONTROL_HEIGHT];
        widths[0] = (room.span() - widths.iter().sum::<f32>() - 8.0 * CELL_GAP).max(0.0);
        for (column, wanted) in
            [(Column::Weight, weights), (Column::Damage, damages), (Column::Hits, hits)]
        {
            let spare = (widths[0] - LEAST_RULE_WIDTH).max(0.0);
            let wanted = wanted.into_iter().filter(|width| *width <= MOST_FORMULA_WIDTH);
            let more = wanted.map(|width| width.ceil() - widths[column as usize]);
            let more = more.filter(|more| *more <= spare).fold(0.0, f32::max);
            widths[column as usize] += more;
            widths[0] -= more;
        }
        let mut left = room.min;
        let grid = Self(widths.map(|width| {
            left += width + CELL_GAP;
            Rangef::new(left - CELL_GAP - width, left - CELL_GAP)
        }));
        let mut row = grid.row(ui, 0);
        for (column, title, help) in [
            (Column::Rule, "Rule", "Rules are tried from the top, until one chooses a move."),
            (
                Column::Weight,
                "Weight",
                "Its share of the draw. Type a percentage, such as 25%, for the weight that gives it.",
            ),
            (
                Column::Odds,
                "Odds",
                "The exact chance that this line makes the choice, in the test state.",
            ),
            (Column::Cooldown, "Cooldown", "How long the move can't be chosen after it is used."),
            (Column::Damage, "Damage", "The base of each hit, before the damage rule."),
            (Column::Hits, "Hits", "How many hits each target takes."),
            (Column::Uses, "Uses", "How often this actor uses the move in a battle, by any rule."),
        ] {
            row.cell(column, |ui| {
                ui.add(Label::new(Text::Caption.of(title)).extend()).on_hover_text(help)
            });
        }
        let rect = row.rect;
        ui.painter().hline(rect.x_range(), rect.bottom() - 0.5, (1.0, theme::colors(ui).line));
        grid
    }

    pub fn fits(&self, column: Column, width: f32) -> bool {
        width <= self.0[column as usize].span() + 0.5
    }

    pub fn row<'a>(&'a self, ui: &'a mut Ui, depth: usize) -> GridRow<'a> {
        let (rect, _) =
            ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::hover());
        GridRow { grid: self, ui, rect, depth }
    }

    /// Adds something of any height under a line's words, such as small print or a form.
    pub fn below(&self, ui: &mut Ui, depth: usize, contents: impl FnOnce(&mut Ui)) {
        let mut rect = ui.available_rect_before_wrap();
        rect.min.x += indent(depth);
        rect.max.x = self.0[Column::Uses as usize].max;
        ui.scope_builder(UiBuilder::new().max_rect(rect), |ui| {
            ui.spacing_mut().item_spacing.y = GAP / 2.0;
            contents(ui);
        });
        ui.add_space(2.0);
    }
}

/// Where a line's words start. The step before that is for its fold button.
fn indent(depth: usize) -> f32 {
    INDENT * (depth.min(MAX_INDENTS) + 1) as f32
}

/// The chevron before the next row's words.
pub fn fold_button(ui: &Ui, depth: usize, is_folded: bool, name: &str) -> Response {
    let corner = ui.cursor().min + vec2(indent(depth) - INDENT - 2.0, 0.0);
    let rect = Rect::from_min_size(corner, vec2(INDENT, ROW_HEIGHT));
    let response = ui.interact(rect, ui.scope_id().with("fold"), Sense::click());
    let (icon, verb) =
        if is_folded { (Icon::Collapsed, "Unfold") } else { (Icon::Expanded, "Fold") };
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("{verb} {name}")));
    let colors = theme::colors(ui);
    let is_active = response.hovered() || response.has_focus();
    let ink = if is_active { colors.accent } else { colors.muted };
    icon.paint(ui.painter(), rect.center(), ink);
    response
}

/// Draws the upright lines that tie a line to those that it stands under.
pub fn guides(ui: &Ui, rect: Rect, depth: usize) {
    for level in 0..depth.min(MAX_INDENTS) {
        let x = (rect.left() + indent(level) - INDENT + 4.0).floor() + 0.5;
        ui.painter().vline(x, rect.y_range(), (1.0, theme::colors(ui).hovered));
    }
}

pub struct GridRow<'a> {
    grid: &'a Grid,
    ui: &'a mut Ui,
    rect: Rect,
    depth: usize,
}

impl GridRow<'_> {
    pub fn cell<R>(&mut self, column: Column, contents: impl FnOnce(&mut Ui) -> R) {
        self.span(column, column, contents);
    }

    /// Fills the columns from `first` to `last` as one cell.
    pub fn span<R>(&mut self, first: Column, last: Column, contents: impl FnOnce(&mut Ui) -> R) {
        let mut x = Rangef::new(self.grid.0[first as usize].min, self.grid.0[last as usize].max);
        if first == Column::Rule {
            x.min = (x.min + indent(self.depth)).min(x.max);
        }
        let layout = match first {
            Column::Rule | Column::Bar => Layout::left_to_right(Align::Center),
            _ => Layout::right_to_left(Align::Center),
        };
        // A cell's id doesn't depend on which others are filled, so its field keeps the focus.
        let cell = (UiBuilder::new().scope_id(self.ui.scope_id().with(first as usize)))
            .max_rect(Rect::from_x_y_ranges(x, self.rect.y_range()))
            .layout(layout);
        let mut ui = self.ui.new_child(cell);
        ui.spacing_mut().item_spacing.x = 4.0;
        contents(&mut ui);
    }
}
