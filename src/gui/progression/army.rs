//! The army's win rate and clear time in each arena.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use egui::{CursorIcon, Sense, Ui};
use egui_plot::PlotPoint;

use super::controls::pick;
use crate::analysis::{Arena, Run, Summary, arena_by_arena, at_arena, percent};
use crate::battle::Outcome as Ending;
use crate::exchange::Chart;
use crate::gui::command::{Command, Commands};
use crate::gui::context::ViewContext;
use crate::gui::jobs::{Job, Outcome, Reporter};
use crate::gui::theme::{self, Text};
use crate::gui::widgets::plot::{self, Mark};
use crate::gui::widgets::{self, Canvas, format};
use crate::project::model::Battles;
use crate::project::{Id, Project};

mod line_ups;

pub(super) use line_ups::line_ups;

pub(super) struct Army {
    battles: u64,
    /// The arena whose battles are offered, from 1.
    arena: usize,
    results: Job<Request, Arenas>,
}

impl Default for Army {
    fn default() -> Self {
        // A debug build, as in tests, is far slower.
        Self {
            battles: if cfg!(debug_assertions) { 5 } else { 200 },
            arena: 1,
            results: Job::default(),
        }
    }
}

#[derive(Clone, PartialEq)]
struct Request {
    project: Project,
    /// Without one, the progression's line-ups.
    encounter: Option<Id>,
    battles: u64,
}

/// The arenas that have been played so far, and how many there are.
struct Arenas {
    played: Vec<Arena>,
    count: usize,
}

impl Arenas {
    /// The arenas whose battles have a boss in them.
    fn bosses(&self) -> BTreeMap<u32, String> {
        let fought = (1..).zip(&self.played).filter(|(_, arena)| !arena.bosses.is_empty());
        fought.map(|(number, arena)| (number, arena.bosses.join(", "))).collect()
    }
}

fn play(request: &Request, reporter: &Reporter<Arenas>) -> Outcome<Arenas> {
    let Request { project, encounter, battles } = request;
    let report =
        |played: &[Arena], count| reporter.so_far(|| Arenas { played: played.into(), count });
    let played = arena_by_arena(
        project,
        encounter.as_deref(),
        &Run::new(0, *battles),
        reporter.progress(),
        report,
    )
    .map_err(|stopped| stopped.to_string())?;
    Ok(Arenas { count: played.len(), played })
}

/// One of the two plots.
struct Figure {
    title: &'static str,
    unit: &'static str,
    points: Vec<[f64; 2]>,
    band: Vec<[f64; 3]>,
    range: RangeInclusive<f64>,
}

fn figures(played: &[Arena]) -> [Figure; 2] {
    let arenas = || (1..).map(f64::from).zip(played.iter().map(|arena| &arena.summary));
    let band = arenas().map(|(x, summary)| (x, summary.win_rate_interval()));
    let times: Vec<_> =
        arenas().map(|(x, s)| [x, s.mean_length_of(Battles::Wins).unwrap_or(f64::NAN)]).collect();
    [
        Figure {
            title: "Win rate",
            unit: "percent",
            points: arenas().map(|(x, summary)| [x, 100.0 * summary.win_rate()]).collect(),
            band: band
                .map(|(x, interval)| [x, 100.0 * interval.low, 100.0 * interval.high])
                .collect(),
            range: -4.0..=109.0,
        },
        Figure {
            title: "Clear time",
            unit: played.first().map_or("", |arena| length_unit(&arena.summary)),
            range: plot::range_from_zero(times.iter().map(|point| point[1])),
            points: times,
            band: Vec::new(),
        },
    ]
}

fn length_unit(summary: &Summary) -> &'static str {
    if summary.is_on_clock() { "seconds" } else { "rounds" }
}

fn in_words(summary: &Summary) -> String {
    let interval = summary.win_rate_interval();
    let time = (summary.mean_length_of(Battles::Wins)).map_or(String::new(), |time| {
        format!(", in {} {}", format::figure(time), length_unit(summary))
    });
    format!(
        "{} wins ({} to {}){time}",
        percent(summary.win_rate()),
        percent(interval.low),
        percent(interval.high)
    )
}

fn has_line_ups(cx: &ViewContext) -> bool {
    cx.model.progression.as_ref().is_some_and(|table| !table.line_ups.is_empty())
}

impl Army {
    pub fn controls(&mut self, ui: &mut Ui, cx: &ViewContext, out: &mut Commands) {
        let Some(encounter) = &cx.live.encounter else { return };
        if !has_line_ups(cx) {
            let encounters =
                cx.model.encounters.keys().map(|id| (id.clone(), cx.encounter_name(id)));
            out.extend(pick(ui, "Army", encounter, encounters).map(Command::PickEncounter));
        }
        let counts =
            [5, 50, 200, 1000, 10_000].map(|count| (count, format::counted(count, "battle")));
        self.battles = pick(ui, "In each arena", &self.battles, counts).unwrap_or(self.battles);
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &ViewContext, room: f32, out: &mut Commands) {
        let Some(encounter) = cx.live.encounter.clone() else {
            let advice = "Add an encounter. Its party then fights at each arena's level.";
            return widgets::empty_state(ui, "There is no army yet", advice);
        };
        let encounter = Some(encounter).filter(|_| !has_line_ups(cx));
        let request = Request { project: cx.project.clone(), encounter, battles: self.battles };
        self.results.ask(cx.jobs, request, play);
        let Some(answer) = self.results.answer() else {
            return widgets::empty_state(ui, "Playing the first arena…", "");
        };
        let arenas = match answer.outcome {
            Ok(arenas) => arenas,
            Err(message) => return widgets::failure(ui, message),
        };
        widgets::fade_if_stale(ui, answer.is_stale, |ui| {
            for (figure, share) in figures(&arenas.played).iter().zip([0.55, 0.45]) {
                let height = ((room - 30.0) * share).round();
                figure.show(ui, answer.question, arenas, &mut self.arena, height, out);
            }
            battles(ui, answer.question, arenas, &mut self.arena, out);
            let bosses = Vec::from_iter(arenas.bosses().keys().map(u32::to_string)).join(", ");
            let words = if bosses.is_empty() {
                "No boss is lined up in these battles.".into()
            } else {
                format!("A boss fights in arenas {bosses}.")
            };
            widgets::reading(ui, "Bosses fought", Text::Caption.of(words));
        });
    }
}

/// The chosen arena's figures, and the battles behind them.
fn battles(ui: &mut Ui, request: &Request, arenas: &Arenas, arena: &mut usize, out: &mut Commands) {
    *arena = (*arena).min(arenas.count);
    ui.horizontal_wrapped(|ui| {
        let options: Vec<_> =
            (1..=arenas.count).map(|arena| (arena, format!("Arena {arena}"))).collect();
        widgets::picker(ui, "Arena to watch", 104.0, arena, &options);
        let Some(Arena { encounter, summary, .. }) = arenas.played.get(*arena - 1) else { return };
        widgets::reading(ui, "In this arena", in_words(summary));
        for (name, ending) in [("win", Ending::Win), ("loss", Ending::Loss), ("draw", Ending::Draw)]
        {
            if let Some(seed) = summary.typical(ending)
                && ui.button(format!("Watch a {name}")).clicked()
            {
                let encounter = encounter.clone();
                out.push(match at_arena(&request.project, &encounter, *arena as u32) {
                    Ok(project) => Command::WatchIn { project, encounter, seed },
                    Err(problem) => Command::failed(problem),
                });
            }
        }
    });
}

impl Figure {
    fn show(
        &self,
        ui: &mut Ui,
        request: &Request,
        arenas: &Arenas,
        arena: &mut usize,
        height: f32,
        out: &mut Commands,
    ) {
        let (colors, bosses) = (theme::colors(ui), arenas.bosses());
        let name = format!("{} by arena", self.title);
        widgets::section_with(ui, &format!("{}, in {}", self.title, self.unit), |ui| {
            let chart = || {
                Chart::new(
                    request.encounter.as_ref().map_or(name.clone(), |id| format!("{name}: {id}")),
                    "Arena",
                    format::name("", self.unit),
                )
                .line(self.title, self.points.clone())
                .band("95% interval", self.band.clone())
                .marks(bosses.iter().map(|(arena, name)| (f64::from(*arena), name.clone())))
            };
            plot::save_button(ui, &name.to_lowercase(), chart, out);
            if self.band.is_empty() {
                ui.label(Text::Caption.of("The mean of the battles that were won"));
            } else {
                plot::legend(ui, Mark::Block, colors.party.gamma_multiply(0.4), "95% interval");
            }
        });
        let x_title = if self.band.is_empty() { "Arena" } else { "" };
        let chart =
            plot::plot(ui, &name, x_title, 0.5..=arenas.count as f64 + 0.5, self.range.clone());
        let shown = chart.height(height).sense(Sense::CLICK).show(ui, |_| {});
        let canvas = Canvas::of(ui, &shown.transform);
        canvas.dotted_line(self.points.iter().copied(), (1.8, colors.party));
        canvas.band(self.band.iter().copied(), colors.party);
        plot::mark_arenas(ui, &shown.transform, &bosses);
        let rule = |arena: usize, color| {
            let x = shown.transform.position_from_point(&PlotPoint::new(arena as f64, 0.0)).x;
            ui.painter().vline(x, shown.transform.frame().y_range(), (1.0, color));
        };
        for (number, pair) in
            (1..).zip(arenas.played.windows(2)).filter(|it| it.1[0].encounter != it.1[1].encounter)
        {
            let foot = canvas.position([f64::from(number) + 0.5, -1e9]);
            ui.painter().vline(foot.x, canvas.frame().y_range(), (1.0, colors.faint));
            let name = format::name("", &pair[1].encounter);
            ui.painter().text(
                foot + egui::vec2(4.0, -14.0),
                egui::Align2::LEFT_BOTTOM,
                name,
                Text::Caption.font(),
                colors.muted,
            );
        }
        rule(*arena, colors.accent);
        if let Some(pointer) = shown.response.hover_pos()
            && let pointed =
                shown.transform.value_from_position(pointer).x.round().max(1.0) as usize
            && let Some(Arena { encounter, summary, .. }) = arenas.played.get(pointed - 1)
        {
            rule(pointed, colors.faint);
            egui::Tooltip::for_widget(&shown.response).at_pointer().gap(14.0).show(|ui| {
                ui.label(
                    Text::Heading.of(format!("Arena {pointed}: {}", format::name("", encounter))),
                );
                ui.label(in_words(summary));
                ui.label(Text::Caption.of("Click for its battles."));
            });
            if shown.response.clicked() {
                *arena = pointed;
            }
        }
        let figure =
            |&[_, y]: &[f64; 2]| if y.is_nan() { "none".into() } else { format::figure(y) };
        let values = || self.points.iter().map(figure).collect::<Vec<_>>().join(", ");
        widgets::describe_with(
            shown.response.on_hover_cursor(CursorIcon::PointingHand),
            &name,
            values,
        );
    }
}
