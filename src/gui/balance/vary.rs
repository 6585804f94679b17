//! The values that a tool varies, picked by words, each with its range.

use egui::{Align2, Button, Grid, Margin, TextEdit, Ui};

use crate::analysis::{Vary, round_step};
use crate::formula::{ArithmeticError, Number, Round};
use crate::gui::command::Commands;
use crate::gui::context::ViewContext;
use crate::gui::form::{Chooser, label};
use crate::gui::names::variant_name;
use crate::gui::theme::{CONTROL_HEIGHT, GAP, Text};
use crate::gui::widgets::{self, Icon};
use crate::project::{Id, Kind, Project};

const NAME_WIDTH: f32 = 260.0;
const NUMBER_WIDTH: f32 = 64.0;
const PARTS: [&str; 3] = ["From", "To", "Step"];

pub struct Ranges {
    rows: Vec<RangeRow>,
    most: usize,
    /// About how many steps a range is given at first.
    steps: i64,
}

struct RangeRow {
    path: String,
    /// As typed, in the order of `PARTS`.
    range: [String; 3],
    /// The step that it was given at first.
    proposed_step: String,
}

impl Ranges {
    pub fn new(most: usize, steps: i64) -> Self {
        Self { rows: Vec::new(), most, steps }
    }

    /// Draws the rows, and gives the ranges, or why they can't be used.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        cx: &ViewContext,
        out: &mut Commands,
    ) -> Result<Vec<Vary>, String> {
        let project = cx.project;
        ui.add_space(GAP);
        if !self.rows.is_empty() {
            let grid = Grid::new("ranges").min_col_width(0.0).spacing([GAP, 4.0]);
            grid.show(ui, |ui| self.show_rows(ui, project, out));
        }
        if self.rows.len() < self.most {
            let button = ui.button("Add a value…");
            if let Some(chosen) = chooser(project, "").show(&button, out) {
                self.rows.push(RangeRow::around(project, &chosen.id, self.steps));
                ui.ctx().request_repaint();
            }
        }
        ui.add_space(GAP);
        if self.rows.is_empty() {
            return Err("Add a value to vary, such as an enemy's HP".into());
        }
        let read = |RangeRow { path, range: [from, to, step], proposed_step }: &RangeRow| {
            Vary::new(path, from, to, Some(step.trim()).filter(|step| !step.is_empty()))
                .map(|vary| if step == proposed_step { vary.with_open_step() } else { vary })
                .map_err(|cause| format!("{}: {cause}", name(project, path)))
        };
        self.rows.iter().map(read).collect()
    }

    fn show_rows(&mut self, ui: &mut Ui, project: &Project, out: &mut Commands) {
        for title in ["Value"].into_iter().chain(PARTS).chain(["Today"]) {
            ui.label(Text::Caption.of(title));
        }
        ui.end_row();
        self.rows.retain_mut(|row| {
            let name = name(project, &row.path);
            let button = Button::new(&name).right_text("").truncate();
            let button = ui.add_sized([NAME_WIDTH, CONTROL_HEIGHT], button);
            if let Some(chosen) = chooser(project, &row.path).show(&button, out) {
                *row = RangeRow::around(project, &chosen.id, self.steps);
            }
            for (part, text) in PARTS.iter().zip(&mut row.range) {
                number_field(ui, &format!("{part}, for {name}"), text);
            }
            let today = written(project, &row.path);
            if today.parse::<Number>().is_ok() {
                ui.weak(today);
            } else {
                ui.weak("A formula")
                    .on_hover_text(format!("Each number takes the place of {today}"));
            }
            let is_removed =
                widgets::icon_button(ui, Icon::Close, &format!("Remove {name}")).clicked();
            ui.end_row();
            !is_removed
        });
    }
}

/// A number that belongs to a tool. It is kept as typed.
pub fn number_field(ui: &mut Ui, name: &str, text: &mut String) {
    let field =
        TextEdit::singleline(text).align(Align2::RIGHT_CENTER).margin(Margin::symmetric(6, 3));
    let field = ui.add_sized([NUMBER_WIDTH, CONTROL_HEIGHT], field).accessible_name(name);
    widgets::select_on_focus(ui, &field, text);
}

/// A value's name, without its section where the rest says enough.
pub fn name(project: &Project, path: &str) -> String {
    let whole = label(project, Kind::Path, path);
    whole.split_once(" › ").map_or(&*whole, |(_, rest)| rest).to_owned()
}

/// The encounter and the variant that the live results have picked, in words.
pub fn picked(cx: &ViewContext) -> String {
    let encounter = cx.live.encounter.as_ref().map_or("nothing".into(), |id| cx.encounter_name(id));
    let variant = cx
        .live
        .variant
        .as_ref()
        .map(|id| format!(" in the variant {}", variant_name(cx.project, Some(id))));
    encounter + &variant.unwrap_or_default()
}

/// Whether an answer that was found for `variant` may be shown. If not, it says whose it is.
pub fn is_in_view(ui: &mut Ui, cx: &ViewContext, variant: Option<&Id>) -> bool {
    let is_picked = variant == cx.live.variant.as_ref();
    if !is_picked {
        let name = variant_name(cx.project, variant);
        ui.label(format!("The last answer is for another variant. Pick “{name}” to see it again."));
    }
    is_picked
}

/// A message as the start of a sentence.
pub fn sentence(message: impl ToString) -> String {
    widgets::format::capital(&message.to_string())
}

fn chooser<'a>(project: &'a Project, current: &'a str) -> Chooser<'a> {
    Chooser {
        project,
        kind: Kind::Path,
        current,
        key_of: None,
        has_owner: false,
        offers_templates: true,
    }
}

fn written(project: &Project, path: &str) -> String {
    project
        .values(Some(path))
        .ok()
        .and_then(|mut all| all.pop())
        .map(|it| it.text)
        .unwrap_or_default()
}

impl RangeRow {
    fn around(project: &Project, path: &str, steps: i64) -> Self {
        let text = written(project, path);
        let range =
            text.parse().ok().and_then(|today| around(&today, text.contains('%'), steps).ok());
        let range: [String; 3] = range.unwrap_or_else(|| ["1", "10", "1"].map(Into::into));
        Self { path: path.into(), proposed_step: range[2].clone(), range }
    }
}

/// About half of `today` to each side, in steps that land on it. What is above 0 stays so, and what
/// may be a chance stays at 1 or below.
fn around(today: &Number, is_percentage: bool, steps: i64) -> Result<[String; 3], ArithmeticError> {
    let is_whole = today.is_integer() && !is_percentage;
    let span = match today.abs()? {
        size if is_whole => size.max(6.into()),
        size if size.is_zero() => Number::ratio(1, 2)?,
        size => size,
    };
    let step = round_step(&span, steps)?;
    let step = if is_whole { step.max(Number::ONE) } else { step };
    let reach = span.over(&step)?.over(&2.into())?.round(Round::Up).times(&step)?;
    let (mut from, mut to) = (today.minus(&reach)?, today.plus(&reach)?);
    if *today >= Number::ZERO && from <= Number::ZERO {
        from = step.clone().min(today.clone());
    }
    if !is_whole && *today <= Number::ONE {
        to = to.min(Number::ONE);
    }
    let (unit, sign) = if is_percentage { (100.into(), "%") } else { (Number::ONE, "") };
    let shown = |number: Number| Ok(format!("{}{sign}", number.times(&unit)?));
    Ok([shown(from)?, shown(to)?, shown(step)?])
}
