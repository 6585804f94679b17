//! Sweep: the win rate or the length across the range of one value or two.

mod line;
mod map;

use egui::{CursorIcon, Rect, Role, Sense, Ui, WidgetInfo};

use super::runner::{Question, Runner};
use super::vary::{self, Ranges};
use super::{About, ViewTool, proposal};
use crate::analysis::{self, Interval, Plotted, Run, SweepPoint, percent, with_values};
use crate::battle::Outcome as Ending;
use crate::exchange::Chart;
use crate::formula::Number;
use crate::gui::command::{Command, Commands};
use crate::gui::context::ViewContext;
use crate::gui::jobs::{Outcome, Reporter};
use crate::gui::live::FIRST_SEED;
use crate::gui::theme::Text;
use crate::gui::widgets::{self, Icon, format, plot};
use crate::project::Id;

pub struct Sweep {
    ranges: Ranges,
    runner: Runner<Asked>,
    plotted: Plotted,
    /// The values of the point that was clicked.
    selected: Vec<(String, Number)>,
}

impl Default for Sweep {
    fn default() -> Self {
        let (ranges, runner) = (Ranges::new(2, 20), Runner::default());
        Self { ranges, runner, plotted: Plotted::default(), selected: Vec::new() }
    }
}

#[derive(Clone, PartialEq)]
struct Asked {
    sweep: analysis::Sweep,
    variant: Option<Id>,
}

struct Swept {
    points: Vec<SweepPoint>,
    /// The targets' range, for the win rate and for the length.
    wanted: [Option<Interval>; 2],
}

impl Question for Asked {
    type Answer = Swept;

    fn size(&self) -> Option<u64> {
        Some(self.sweep.battles())
    }

    fn answer(&self, reporter: &Reporter<Swept>) -> Outcome<Swept> {
        let wanted = [Plotted::WinRate, Plotted::Length]
            .map(|plotted| self.sweep.wanted(plotted, self.variant.as_deref()));
        let points = self.sweep.play(reporter.progress(), |points| {
            reporter.so_far(|| Swept { points: points.to_vec(), wanted });
        });
        Ok(Swept { points: points.map_err(vary::sentence)?, wanted })
    }
}

impl ViewTool for Sweep {
    fn about(&self) -> About {
        About {
            name: "Sweep",
            icon: Icon::Curve,
            purpose: "What happens across a range of values?",
        }
    }

    fn show(&mut self, ui: &mut Ui, cx: &ViewContext, out: &mut Commands) {
        let battles = format::counted(cx.live.battles, "battle");
        let note =
            format!("Plays {}, {battles} at each point, as picked in Results.", vary::picked(cx));
        ui.label(Text::Caption.of(note));
        let asked = self.ranges.show(ui, cx, out).and_then(|varied| {
            let encounter = cx.live.encounter.as_ref().ok_or("The project has no encounter")?;
            let run = Run::new(FIRST_SEED, cx.live.battles);
            let sweep = analysis::Sweep::new(cx.project, encounter, &varied, run);
            Ok(Asked { sweep: sweep.map_err(vary::sentence)?, variant: cx.live.variant.clone() })
        });
        let asked = asked.as_ref().map_err(String::as_str);
        self.runner.controls(ui, cx.jobs, "Run the sweep", asked);
        self.runner.show_answer(ui, asked, |ui, asked, Swept { points, wanted }| {
            if !vary::is_in_view(ui, cx, asked.variant.as_ref()) {
                return;
            }
            let (sweep, plotted) = (&asked.sweep, self.plotted);
            let names: Vec<_> =
                sweep.varied.iter().map(|it| vary::name(&sweep.project, it.path())).collect();
            widgets::section_with(ui, plotted.axis(points).0, |ui| {
                let chart =
                    || Chart::sweep(sweep, points, plotted, asked.variant.as_deref(), &names);
                plot::save_button(ui, "the sweep", chart, out);
                let options =
                    [(Plotted::WinRate, "Win rate".into()), (Plotted::Length, "Length".into())];
                widgets::picker(ui, "What to plot", 100.0, &mut self.plotted, &options);
            });
            let (wanted, selected) = (wanted[plotted as usize], &mut self.selected);
            let mut view = View { sweep, points, plotted, wanted, names: &names, selected };
            if names.len() == 1 {
                view.line(ui)
            } else {
                view.map(ui)
            }
            match points.iter().find(|point| point.values == *view.selected) {
                Some(point) => view.offer(ui, cx, point, out),
                None => {
                    _ = ui.label(
                        Text::Caption
                            .of("Click a point to use its values, or to watch one of its battles."),
                    )
                }
            }
        });
    }
}

/// An answer, as it is drawn.
struct View<'a> {
    sweep: &'a analysis::Sweep,
    points: &'a [SweepPoint],
    plotted: Plotted,
    wanted: Option<Interval>,
    names: &'a [String],
    selected: &'a mut Vec<(String, Number)>,
}

impl View<'_> {
    /// Room is left under the plot for what a click offers.
    fn height(&self, ui: &Ui) -> f32 {
        (ui.clip_rect().height() - 400.0).clamp(200.0, 520.0)
    }

    fn shown(&self, figure: f64) -> String {
        if self.plotted == Plotted::WinRate { percent(figure) } else { format::mean(figure) }
    }

    fn target_name(&self, wanted: Interval) -> String {
        format!("Target, {} to {}", self.shown(wanted.low), self.shown(wanted.high))
    }

    fn place(&self, point: &SweepPoint) -> String {
        let parts = self.names.iter().zip(&self.sweep.varied).zip(&point.values);
        let parts =
            parts.map(|((name, vary), (_, value))| format!("{name} at {}", vary.shown(value)));
        parts.collect::<Vec<_>>().join(", ")
    }

    fn figures(&self, point: &SweepPoint) -> String {
        let (figure, Interval { low, high }) = self.plotted.of(&point.summary);
        format!(
            "{} (95% interval: {} to {})",
            self.shown(figure),
            self.shown(low),
            self.shown(high)
        )
    }

    /// Lets `area` select a point. Returns whether that is selected or pointed at.
    fn sense(&mut self, ui: &Ui, area: Rect, number: usize) -> bool {
        let point = &self.points[number];
        let response = ui.interact(area, ui.scope_id().with(("point", number)), Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, self.place(point)));
        let response =
            response.on_hover_cursor(CursorIcon::PointingHand).on_hover_ui_at_pointer(|ui| {
                ui.label(Text::Caption.of(self.place(point)));
                ui.label(self.figures(point));
            });
        if response.clicked() {
            self.selected.clone_from(&point.values);
        }
        response.hovered() || *self.selected == point.values
    }

    fn offer(&self, ui: &mut Ui, cx: &ViewContext, point: &SweepPoint, out: &mut Commands) {
        let analysis::Sweep { project, encounter, .. } = self.sweep;
        ui.horizontal_wrapped(|ui| {
            widgets::reading(ui, "At this point", self.figures(point));
            let endings = [("win", Ending::Win), ("loss", Ending::Loss), ("draw", Ending::Draw)];
            for (name, ending) in endings {
                if let Some(seed) = point.summary.typical(ending)
                    && ui.button(format!("Watch a {name}")).clicked()
                {
                    let watch = |project| {
                        Ok(Command::WatchIn { project, encounter: encounter.clone(), seed })
                    };
                    out.push(
                        with_values(project, None, &point.values, watch)
                            .unwrap_or_else(Command::failed),
                    );
                }
            }
        });
        proposal::show(ui, cx, project, &point.values, out);
    }
}
