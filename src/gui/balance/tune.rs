//! Tune: the values that give a win rate, or that meet the project's targets.

use egui::Ui;

use super::range_plot::RangePlot;
use super::runner::{Question, Runner};
use super::vary::{self, Ranges};
use super::{About, Given, Tool, proposal};
use crate::analysis::{
    self, Aim, Confirmed, Interval, Run, Tried, Tuned, Vary, percent, typed_number,
};
use crate::exchange::Chart;
use crate::gui::command::Commands;
use crate::gui::context::ViewContext;
use crate::gui::jobs::{Outcome, Reporter};
use crate::gui::live::FIRST_SEED;
use crate::gui::names::variant_name;
use crate::gui::theme::{self, Text};
use crate::gui::variant::banner::Scope;
use crate::gui::widgets::{self, Icon, format, plot};
use crate::project::{Id, Project};

const PLOTS_IN_A_ROW: usize = 2;

pub struct Tune {
    ranges: Ranges,
    runner: Runner<Asked>,
    aims_at_targets: bool,
    /// In percent, as typed.
    rate: String,
    /// In percentage points, as typed.
    tolerance: String,
}

impl Default for Tune {
    fn default() -> Self {
        let (ranges, runner) = (Ranges::new(12, 100), Runner::default());
        Self { ranges, runner, aims_at_targets: false, rate: "60".into(), tolerance: "2".into() }
    }
}

#[derive(Clone, PartialEq)]
struct Asked {
    tune: analysis::Tune,
    /// The project with the variant applied.
    varied: Project,
    variant: Option<Id>,
    battles: u64,
}

enum Answer {
    Searching(Vec<Tried>),
    Found(Box<Tuned>),
}

impl Question for Asked {
    type Answer = Answer;

    fn answer(&self, reporter: &Reporter<Answer>) -> Outcome<Answer> {
        let so_far = |tried| reporter.rough(Answer::Searching(tried));
        Ok(Answer::Found(
            self.tune.play(reporter.progress(), so_far).map_err(vary::sentence)?.into(),
        ))
    }
}

impl Tool for Tune {
    fn about(&self) -> About {
        About {
            name: "Tune",
            icon: Icon::Mark,
            purpose: "Which values give the result that you want?",
        }
    }

    fn scope(&self) -> Scope {
        Scope::InView
    }

    fn show(&mut self, ui: &mut Ui, cx: &ViewContext, given: Given, out: &mut Commands) {
        let played = match (self.aims_at_targets, &cx.live.variant) {
            (false, _) => format!("Plays {}", vary::picked(cx)),
            (true, None) => "Plays each target's own encounter and variant".into(),
            (true, Some(id)) => format!("Tunes the variant {}", variant_name(cx.project, Some(id))),
        };
        let battles = format::counted(cx.live.battles, "battle");
        ui.label(
            Text::Caption
                .of(format!("{played}, up to {battles} for a candidate, as picked in Results.")),
        );
        ui.add_space(theme::GAP);
        self.show_aim(ui);
        let asked =
            self.ranges.show(ui, cx, out).and_then(|varied| self.question(cx, given, &varied));
        let asked = asked.as_ref().map_err(String::as_str);
        self.runner.controls(ui, cx.jobs, "Find values", asked);
        self.runner.show_answer(ui, asked, |ui, asked, answer| match answer {
            _ if !vary::is_in_view(ui, cx, asked.variant.as_ref()) => {}
            Answer::Searching(tried) => asked.show_tried(ui, tried, None, out),
            Answer::Found(tuned) => {
                confirmation(ui, &asked.tune, tuned);
                proposal::show(ui, cx, &asked.varied, &tuned.values, out);
                asked.show_tried(ui, &tuned.tried, Some(tuned), out);
            }
        });
    }
}

impl Tune {
    fn show_aim(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            let aims = [(false, "To a win rate".into()), (true, "To the project's targets".into())];
            widgets::picker(ui, "Aim", 180.0, &mut self.aims_at_targets, &aims);
            if !self.aims_at_targets {
                ui.weak("of");
                vary::number_field(ui, "Wanted win rate", &mut self.rate);
                ui.weak("%, give or take");
                vary::number_field(ui, "Tolerance", &mut self.tolerance);
                ui.weak("points");
            }
        });
    }

    fn question(&self, cx: &ViewContext, given: Given, ranges: &[Vary]) -> Result<Asked, String> {
        let (varied, variant) = (cx.project, cx.live.variant.clone());
        let share = |what: &str, text: &str| {
            let number = typed_number(text.trim().trim_end_matches('%')).ok();
            (number.map(|it| it.to_f64() / 100.0).filter(|it| (0.0..=1.0).contains(it)))
                .ok_or(format!("The {what} has to be a number from 0 to 100"))
        };
        let (project, aim) = if self.aims_at_targets {
            (
                &given.project.with_player(crate::project::model::Player::Script),
                Aim::Targets { variant: variant.clone() },
            )
        } else {
            let encounter = cx.live.encounter.clone().ok_or("The project has no encounter")?;
            let (rate, tolerance) =
                (share("win rate", &self.rate)?, share("tolerance", &self.tolerance)?);
            (varied, Aim::WinRate { encounter, rate, tolerance })
        };
        let battles = cx.live.battles;
        let tune = analysis::Tune::new(project, ranges, aim, Run::new(FIRST_SEED, battles));
        Ok(Asked { tune: tune.map_err(vary::sentence)?, varied: varied.clone(), variant, battles })
    }
}

fn confirmation(ui: &mut Ui, tune: &analysis::Tune, tuned: &Tuned) {
    let colors = theme::colors(ui);
    let look = |is_good| {
        if is_good { (Icon::Check, colors.success) } else { (Icon::Warning, colors.warning) }
    };
    let (icon, color) = look(tuned.is_reached);
    widgets::callout(ui, icon, color, &tune.verdict(tuned));
    match &tuned.confirmed {
        Confirmed::WinRate(summary) => {
            let Interval { low, high } = summary.win_rate_interval();
            let [rate, low, high] = [summary.win_rate(), low, high].map(percent);
            let battles = format::counted(summary.battles(), "battle");
            ui.horizontal(|ui| {
                widgets::reading(ui, "Confirmed win rate", Text::Title.of(rate));
                ui.label(Text::Caption.of(format!(
                    "95% interval: {low} to {high}, in {battles} that the search didn't use"
                )));
            });
        }
        Confirmed::Targets(results) => {
            ui.label(Text::Caption.of("In battles that the search didn't use:"));
            for result in results {
                let ((icon, color), name) = (look(result.is_met), format::name("", &result.id));
                ui.horizontal(|ui| {
                    icon.show(ui, color);
                    ui.label(&name);
                    widgets::reading(
                        ui,
                        &format!("Confirmed {name}"),
                        Text::Body.of(&result.finding).weak(),
                    );
                    if let Some((_, Interval { low, high }, _)) = result.sample {
                        let [low, high] = [low, high].map(|end| result.shown(end));
                        ui.label(Text::Caption.of(format!("99.9% interval: {low} to {high}")));
                    }
                });
            }
        }
    }
}

impl Asked {
    /// Every candidate, against each value in turn.
    fn show_tried(&self, ui: &mut Ui, tried: &[Tried], tuned: Option<&Tuned>, out: &mut Commands) {
        let (colors, ranges) = (theme::colors(ui), &self.tune.varied);
        let names: Vec<_> = ranges.iter().map(|it| vary::name(&self.varied, it.path())).collect();
        let (measure, wanted, top) = match self.tune.aim {
            Aim::WinRate { rate, tolerance, .. } => {
                ("Win rate, %", [rate - tolerance, rate + tolerance], 100.0)
            }
            Aim::Targets { .. } => ("Distance from the targets, %", [0.0; 2], 0.0),
        };
        widgets::section_with(ui, "What was tried", |ui| {
            plot::save_button(ui, "what was tried", || chart(tried, &names, measure), out);
            let count = format::counted(tried.len() as u64, "candidate");
            ui.label(
                Text::Caption.of(format!("{measure}, of {count}. Larger dots had more battles.")),
            );
        });
        let height = (ui.clip_rect().height() - 500.0).clamp(180.0, 360.0);
        let show = |ui: &mut Ui, axis: usize| {
            let frame = RangePlot {
                vary: &ranges[axis],
                name: &names[axis],
                today: self.tune.today[axis].as_ref(),
                y: plot::range_from_zero(tried.iter().map(|it| it.figure * 100.0).chain([top])),
                wanted: Some(wanted.map(|end| end * 100.0)),
            };
            let transform = frame.show(ui, height);
            let mut answer = None;
            for Tried { values, battles, figure } in tried {
                let at = transform
                    .position_from_point(&[values[axis].1.to_f64(), figure * 100.0].into());
                let weight = (*battles as f32 / self.battles as f32).sqrt();
                ui.painter().circle_filled(
                    at,
                    1.6 + 2.0 * weight,
                    colors.accent.gamma_multiply(0.45 + 0.55 * weight),
                );
                if tuned.is_some_and(|tuned| tuned.values == *values) {
                    answer = Some(at);
                }
            }
            if let Some(at) = answer {
                ui.painter().circle_stroke(at, 7.0, (1.5, colors.strong));
            }
        };
        for first in (0..ranges.len()).step_by(PLOTS_IN_A_ROW) {
            ui.columns(ranges.len().min(PLOTS_IN_A_ROW), |columns| {
                columns.iter_mut().zip(first..ranges.len()).for_each(|(ui, axis)| show(ui, axis));
            });
        }
    }
}

/// The figure against the one value, or for several against each candidate in turn.
fn chart(tried: &[Tried], names: &[String], measure: &str) -> Chart {
    if let [name] = names {
        let points = tried.iter().map(|it| [it.values[0].1.to_f64(), it.figure * 100.0]);
        return Chart::new("What was tried", name, measure).line(measure, points);
    }
    let label = |it: &Tried| {
        it.values.iter().map(|(_, value)| value.to_string()).collect::<Vec<_>>().join(", ")
    };
    Chart::new("What was tried", names.join(", "), measure)
        .categories(tried.iter().map(label))
        .bars(
            measure,
            tried.iter().zip(0..).map(|(it, number)| [f64::from(number), it.figure * 100.0]),
        )
}
