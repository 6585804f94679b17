//! What hovering over a cell shows: its arithmetic, and the nearest numbers that would change it.

use egui::{Grid, Label, Response, Tooltip, Ui};

use super::{Question, reference_name};
use crate::analysis::{Cell, CellAddress, CellStory, Lever, Row, Standard, Step, explain_cell};
use crate::formula::Number;
use crate::gui::context::ViewContext;
use crate::gui::jobs::Job;
use crate::gui::theme::{self, Text};
use crate::gui::widgets::{self, format};

const WIDTH: f32 = 360.0;

#[derive(Default)]
pub(super) struct Story(Job<(Question, CellAddress), CellStory>);

impl Story {
    pub fn show(
        &mut self,
        over: &Response,
        cx: &ViewContext,
        question: &Question,
        row: &Row,
        cell: &Cell,
        earlier: Option<&Cell>,
    ) {
        // A pointer that rests on a plot still counts as hovering once a prompt has covered it.
        if !over.ctx.memory(|memory| memory.allows_interaction(over.layer_id)) {
            return;
        }
        let address =
            CellAddress { unit: row.unit.id.to_string(), merge: cell.merge, arena: cell.arena };
        self.0.ask(cx.jobs, (question.clone(), address), |(question, address), reporter| {
            explain_cell(&question.project, &question.request, address, reporter.progress())
                .map_err(|stopped| stopped.to_string())
        });
        let enemy = cx.actor_name(question.request.enemy.as_deref().unwrap_or_default());
        Tooltip::for_widget(over).at_pointer().gap(14.0).width(WIDTH).show(|ui| {
            ui.set_width(WIDTH);
            ui.spacing_mut().item_spacing.y = 3.0;
            ui.label(
                Text::Caption
                    .of(format!("{}, merge {}, arena {}", row.unit.name, cell.merge, cell.arena)),
            );
            widgets::reading(ui, "Cell", Text::Heading.of(format::capital(&cell.count.spelled())));
            remarks(ui, cell, earlier);
            match self.0.answer().filter(|answer| !answer.is_stale).map(|answer| answer.outcome) {
                None => drop(ui.label(Text::Caption.of("Working it out…"))),
                Some(Err(message)) => widgets::failure(ui, message),
                Some(Ok(story)) => {
                    arithmetic(ui, &enemy, story);
                    if let Some(count) = &cell.reference {
                        ui.separator();
                        ui.label(Text::Heading.of(format!(
                            "{}: {}",
                            reference_name(cx.model),
                            count.spelled()
                        )));
                        steps(ui, "Reference", &story.reference);
                    }
                    tipping_points(ui, [(&*row.unit.name, &story.damage), (&enemy, &story.hp)]);
                }
            }
        });
    }
}

/// The chances, the band, the baseline and whatever else there is to say of a cell's figure.
fn remarks(ui: &mut Ui, cell: &Cell, earlier: Option<&Cell>) {
    let colors = theme::colors(ui);
    if let Some(spread) = cell.count.spread() {
        widgets::reading(ui, "Chances", spread.in_words());
        let method = spread.trials.map_or("These chances are exact.".into(), |trials| {
            format!(
                "Sampled in {}, since it can go too many ways to work out.",
                format::counted(trials, "trial")
            )
        });
        ui.label(Text::Caption.of(method));
    }
    for words in cell.count.error().into_iter().chain(cell.remark()) {
        widgets::reading(
            ui,
            "Remark",
            Text::Body.of(format::sentence(&words)).color(colors.warning),
        );
    }
    if let Some([low, high]) = cell.band {
        let (place, ink) = if cell.differs(Standard::Bands) {
            ("Outside", colors.error)
        } else {
            ("Within", colors.success)
        };
        ui.label(Text::Body.of(format!("{place} its band of {low} to {high} hits")).color(ink));
    }
    if let Some(earlier) = earlier.filter(|it| it.count != cell.count) {
        widgets::reading(
            ui,
            "In the baseline",
            format!("In the baseline: {}", earlier.count.spelled()),
        );
    }
}

/// Exact if that is short, and marked if it is rounded.
fn shown(number: &Number) -> String {
    let is_exact = number.decimal_places().is_some_and(|places| places <= 4);
    format!("{}{}", if is_exact { "" } else { "≈" }, number.to_decimal(4))
}

fn arithmetic(ui: &mut Ui, enemy: &str, story: &CellStory) {
    steps(ui, "Step", &story.steps);
    let hp = story.enemy_hp;
    let text = match story.first_hit {
        Some(hit) => format!("The first hit deals {hit}, against {enemy}'s {hp} HP."),
        None if hp > 0 => format!("{enemy} has {hp} HP."),
        None => return,
    };
    widgets::reading(ui, "Arithmetic", text);
}

fn steps(ui: &mut Ui, kind: &str, steps: &[Step]) {
    for step in steps {
        let name = format::name("", &step.name);
        widgets::reading(
            ui,
            &format!("{kind} {}", step.name),
            format!("{name} = {}", shown(&step.result)),
        );
        let values = step.values.iter().map(|(name, value)| format!("{name} {}", shown(value)));
        let values = values.collect::<Vec<_>>().join(", ");
        let working = if values.is_empty() {
            step.formula.to_string()
        } else {
            format!("{}\nwith {values}", step.formula)
        };
        ui.horizontal_top(|ui| {
            ui.add_space(10.0);
            ui.add(Label::new(Text::Caption.of(working)).wrap());
        });
    }
}

fn tipping_points(ui: &mut Ui, levers: [(&str, &Option<Lever>); 2]) {
    if levers.iter().all(|(_, lever)| lever.is_none()) {
        return;
    }
    ui.separator();
    Grid::new("tipping points").min_row_height(16.0).spacing([14.0, 2.0]).show(ui, |ui| {
        for title in ["It changes at", "Lower", "Higher"] {
            ui.label(Text::Caption.of(title));
        }
        ui.end_row();
        for (owner, lever) in levers {
            let Some(lever) = lever else { continue };
            let stat =
                if &*lever.name == "hp" { "HP".into() } else { lever.name.replace('_', " ") };
            ui.label(format!("{owner} {stat} {}", shown(&lever.value)));
            for (way, point) in [("Lower", &lever.down), ("Higher", &lever.up)] {
                let text = (point.as_ref()).map_or("–".into(), |point| {
                    format!("{}: {}", shown(&point.value), point.count.spelled())
                });
                widgets::reading(ui, &format!("{way} {stat}"), text);
            }
            ui.end_row();
        }
    });
}
