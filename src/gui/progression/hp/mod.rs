//! The plot of the enemy's real HP, with the formulas behind it.

mod write;

pub(super) use write::written_hp;

use std::collections::BTreeMap;

use egui::{Ui, vec2};

use super::Question;
use crate::analysis::{TableRequest, boss_arenas, enemy_hp};
use crate::battle::Values;
use crate::exchange::Chart;
use crate::gui::command::{Command, Commands};
use crate::gui::context::ViewContext;
use crate::gui::jobs::{Job, Outcome, Reporter};
use crate::gui::theme::{self, CONTROL_HEIGHT, Text};
use crate::gui::widgets::plot::{self, Mark, Scale};
use crate::gui::widgets::{self, Canvas, Field, Point, format, list};
use crate::project::model::{CurveShape, Formula};
use crate::project::{Id, Place};

type Line = Vec<[f64; 2]>;

#[derive(Default)]
pub(super) struct HpPlot {
    now: Job<Question, Hp>,
    baseline: Job<Question, Hp>,
}

struct Hp {
    /// The least and the most in each arena.
    ranges: Vec<(u32, [i64; 2])>,
    /// The curve that it follows in its first arena.
    curve: Option<Id>,
    /// Whether it is that curve's value in every arena, and nothing more.
    is_the_curve: bool,
    bosses: BTreeMap<u32, String>,
}

fn work_out(Question { project, request, .. }: &Question, _: &Reporter<Hp>) -> Outcome<Hp> {
    let ranges = enemy_hp(project, request, None).map_err(|stopped| stopped.to_string())?;
    let (values, enemy) = (Values::new(project), request.enemy.as_deref().unwrap_or_default());
    let curve =
        ranges.first().and_then(|(arena, _)| values.curve_behind_hp(enemy, *arena)).map(|it| it.0);
    let is_the_curve = curve.as_ref().and_then(|id| values.curve(id).ok()).is_some_and(|curve| {
        ranges.iter().all(|(arena, hp)| {
            curve.at(*arena).is_some_and(|it| (it.to_f64() - middle(*hp) as f64).abs() < 1.0)
        })
    });
    Ok(Hp { ranges, curve, is_the_curve, bosses: boss_arenas(&values, Some(enemy)) })
}

fn middle([least, most]: [i64; 2]) -> i64 {
    least.midpoint(most)
}

impl Hp {
    fn line(&self) -> Line {
        self.ranges.iter().map(|&(arena, hp)| [arena.into(), middle(hp) as f64]).collect()
    }

    fn band(&self) -> impl Iterator<Item = [f64; 3]> {
        let is_rolled = self.ranges.iter().any(|(_, [least, most])| least < most);
        let ranges = self.ranges.iter().filter(move |_| is_rolled);
        ranges.map(|&(arena, [least, most])| [arena.into(), least as f64, most as f64])
    }

    /// The reference of its curve, and that curve as it was last saved if it has changed.
    fn behind(&self, cx: &ViewContext) -> [Line; 2] {
        let id = self.curve.as_ref().filter(|_| self.is_the_curve);
        let Some((id, now)) = id.and_then(|id| Some((id, cx.live.facts()?.curves.get(id)?))) else {
            return Default::default();
        };
        let saved =
            cx.live.saved_curves().and_then(|it| it.get(id)).filter(|it| it.values != now.values);
        let is_own = |point: &&[f64; 2]| {
            self.ranges.binary_search_by_key(&(point[0] as u32), |it| it.0).is_ok()
        };
        [&now.reference[..], saved.map_or(&[], |it| &it.values)]
            .map(|line| line.iter().filter(is_own).copied().collect())
    }
}

impl HpPlot {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        cx: &ViewContext,
        question: Question,
        scale: Scale,
        height: f32,
        out: &mut Commands,
    ) {
        let request = TableRequest { is_timed: false, ..question.request };
        let question = Question { request: request.clone(), ..question };
        match cx.live.baseline() {
            Some(pinned) => self.baseline.ask(
                cx.jobs,
                Question { project: pinned.clone(), ..question.clone() },
                work_out,
            ),
            None => self.baseline = Job::default(),
        }
        self.now.ask(cx.jobs, question, work_out);
        let enemy = request.enemy.clone().unwrap_or_default();
        let (colors, title) = (theme::colors(ui), format!("{} HP", cx.actor_name(&enemy)));
        // The last enemy's figures must not stand under this one's name.
        let [hp, baseline] = [&self.now, &self.baseline].map(|job| {
            job.value().filter(|_| job.answer().is_some_and(|it| it.question.request == request))
        });
        let [reference, saved] = hp.map(|it| it.behind(cx)).unwrap_or_default();
        let (ghost_name, ghost) =
            baseline.map_or(("Last saved", saved), |it| ("Baseline", it.line()));
        let line = hp.map(Hp::line).unwrap_or_default();
        widgets::section_with(ui, &title, |ui| {
            let chart = || {
                let chart = Chart::new(&title, "Arena", "HP").line(&title, line.clone());
                let bosses = hp
                    .iter()
                    .flat_map(|it| &it.bosses)
                    .map(|(arena, name)| ((*arena).into(), name.clone()));
                (chart
                    .band("Range", hp.iter().flat_map(|it| it.band()))
                    .dashes("Reference", reference.clone()))
                .line(ghost_name, ghost.clone())
                .marks(bosses)
                .log_scale(scale == Scale::Log)
            };
            plot::save_button(ui, &title, chart, out);
            widgets::snap_picker(ui, &title);
            if !reference.is_empty() {
                plot::legend(ui, Mark::Dashes, colors.muted, "Reference");
            }
            if !ghost.is_empty() {
                plot::legend(ui, Mark::Line, colors.faint, ghost_name);
            }
        });
        let ends = hp.iter().flat_map(|it| it.band()).flat_map(|[_, least, most]| [least, most]);
        let heights = scale
            .range(line.iter().chain(&reference).chain(&ghost).map(|it| it[1] * 1.05).chain(ends));
        let heights = plot::held_in_drag(ui, "enemy hp", heights);
        // A low plot has no room for a title under its axis.
        let x_title = if height < 200.0 { "" } else { "Arena" };
        let arenas = 0.5..=line.last().map_or(1.0, |it| it[0]) + 0.5;
        let shown = plot::scaled_plot(ui, "enemy hp", x_title, arenas, heights, scale)
            .height(height)
            .show(ui, |_| {});
        let canvas = Canvas::of(ui, &shown.transform).with_scale(scale);
        canvas.dashes(reference, (1.2, colors.muted));
        canvas.line(ghost, (1.5, colors.faint));
        canvas.line(line.iter().copied(), (1.8, colors.text));
        let words = || Vec::from_iter(line.iter().map(|it| it[1].to_string())).join(", ");
        let response = widgets::describe_with(shown.response, &format!("{title} by arena"), words);
        let Some(hp) = hp else { return };
        canvas.band(hp.band(), colors.text);
        plot::mark_arenas(ui, &shown.transform, &hp.bosses);
        let writer = |arena| write::writer(cx.project, &request, arena);
        for &(x, range) in hp.ranges.iter().filter(|_| Point::have_room(hp.ranges.len(), &canvas)) {
            let note =
                (range[0] < range[1]).then(|| format!("Rolled, from {} to {}", range[0], range[1]));
            let (text, writer) = (&middle(range).to_string(), writer(x));
            Point { plot: &title, x_title: "Arena", x, text, note, writer }
                .show(ui, cx, &canvas, out);
        }
        if response.contains_pointer()
            && ui.memory(|memory| memory.focused().is_none())
            && let Some(cells) = list::take_pasted(ui)
        {
            let failed = |cause| Command::failed(format!("{title} wasn't changed: {cause}"));
            out.push(writer(0)(&cells).map_or_else(failed, Command::Edits));
        }
        formulas(ui, cx, &enemy, hp, out);
    }
}

/// The enemy's HP as it is written, unless that only names a curve, and that curve's formula.
fn formulas(ui: &mut Ui, cx: &ViewContext, enemy: &str, hp: &Hp, out: &mut Commands) {
    if let Some((stat, formula)) = written_hp(cx.model, enemy).filter(|_| !hp.is_the_curve) {
        let field = Field::new(format!("{} {stat}", cx.actor_name(enemy)), formula);
        let field = field.written_to(Place::of(["actors", enemy, "stats", stat]));
        formula_row(ui, cx, &format::name("", stat), formula, field, out);
    }
    if let Some((id, curve)) = hp.curve.as_ref().and_then(|id| cx.model.curves.get_key_value(id))
        && let CurveShape::Formula { formula, .. } = &curve.shape
    {
        formula_row(ui, cx, id, formula, Field::new(format!("{id} formula"), formula), out);
    }
}

fn formula_row(
    ui: &mut Ui,
    cx: &ViewContext,
    name: &str,
    formula: &Formula,
    field: Field,
    out: &mut Commands,
) {
    ui.horizontal_wrapped(|ui| {
        ui.label(Text::Caption.of(name));
        ui.allocate_ui(vec2(widgets::width_for(formula), CONTROL_HEIGHT), |ui| {
            field.show(ui, cx, out)
        });
    });
    if formula.text.parse::<crate::formula::Number>().is_err() {
        widgets::formula_with_numbers(ui, cx, &format!("{name} formula"), formula, out);
    }
}
