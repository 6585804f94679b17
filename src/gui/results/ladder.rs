//! Every player's win rate, filling in as the battles are played.

use std::time::{Duration, Instant};

use egui::{Align, Layout, Ui, vec2};

use crate::analysis::{Interval, Run, Summary, percent, simulate};
use crate::battle::Rules;
use crate::gui::command::{Command, Commands};
use crate::gui::context::ViewContext;
use crate::gui::jobs::{Job, Outcome, Reporter};
use crate::gui::live::{FIRST_SEED, SKILLED_BATTLES, next_part};
use crate::gui::theme::{self, Text};
use crate::gui::widgets::{self, format};
use crate::project::model::Player;
use crate::project::{Id, Problem, Project};

const BATTLES: u64 = 1_000;
const BETWEEN_ANSWERS: Duration = Duration::from_millis(300);
const NAME_WIDTH: f32 = 70.0;
const FIGURE_WIDTH: f32 = 104.0;

#[derive(Default)]
pub struct Ladder(Job<(Result<Project, Problem>, Id, u64), Rungs>);

#[derive(Clone, Default)]
struct Rungs {
    /// In the order of [`Player::ALL`].
    played: Vec<Summary>,
    /// The win rate of perfect play, if the fight is small enough to solve.
    best: Option<f64>,
}

fn climb(
    (project, encounter, most): &(Result<Project, Problem>, Id, u64),
    reporter: &Reporter<Rungs>,
) -> Outcome<Rungs> {
    let (project, mut rungs) = (project.as_ref().map_err(ToString::to_string)?, Rungs::default());
    for player in Player::ALL {
        let rules =
            Rules::compile(&project.with_player(player), encounter).map_err(|it| it.to_string())?;
        if player == Player::Skilled {
            rungs.best = rules.best_play().map(|best| best.win_rate());
        }
        let battles = (*most).min(if rules.is_slow_to_play() { SKILLED_BATTLES } else { BATTLES });
        let part =
            |run: &Run| simulate(&rules, run, reporter.progress()).map_err(|it| it.to_string());
        let (start, threads) = (Instant::now(), std::thread::available_parallelism().ok());
        let mut run = Run::new(FIRST_SEED, 1).on_threads(threads);
        rungs.played.push(part(&run)?);
        while let played = rungs.played[player as usize].battles()
            && played < battles
        {
            reporter.so_far(|| rungs.clone());
            run = run.followed_by(
                next_part(played, start.elapsed(), BETWEEN_ANSWERS).max(2).min(battles - played),
            );
            rungs.played[player as usize].merge(part(&run)?);
        }
    }
    Ok(rungs)
}

impl Ladder {
    pub fn show(&mut self, ui: &mut Ui, cx: &ViewContext, out: &mut Commands) {
        let Some(encounter) = cx.live.encounter.clone() else { return };
        let project = cx.live.varied().cloned().map_err(Clone::clone);
        let most = if cx.live.player == Player::Skilled { BATTLES } else { cx.live.battles };
        self.0.ask(cx.jobs, (project, encounter, most), climb);
        let (none, answer) = (Rungs::default(), self.0.answer());
        let is_stale = answer.as_ref().is_some_and(|it| it.is_stale);
        let rungs = match answer.map_or(Ok(&none), |it| it.outcome.as_ref()) {
            Ok(rungs) => rungs,
            Err(message) => return widgets::failure(ui, message),
        };
        ui.spacing_mut().item_spacing.y = 0.0;
        widgets::fade_if_stale(ui, is_stale, |ui| {
            for player in Player::ALL {
                let summary = rungs.played.get(player as usize);
                let figures =
                    summary.map(|it| (it.win_rate(), Some((it.win_rate_interval(), it.battles()))));
                if rung(ui, player.id(), player == cx.live.player, figures) {
                    out.push(Command::PickPlayer(player));
                }
            }
            if let Some(rate) = rungs.best {
                rung(ui, "best", false, Some((rate, None)));
            }
        });
        if self.0.is_running() {
            ui.label(Text::Caption.of("Still playing. Fold this away to stop."));
        }
    }
}

/// A rate comes with its interval and its battles, unless it is exact. Gives whether it was picked.
fn rung(
    ui: &mut Ui,
    id: &str,
    is_picked: bool,
    figures: Option<(f64, Option<(Interval, u64)>)>,
) -> bool {
    let (name, colors) = (format::capital(id), theme::colors(ui));
    let row = ui.horizontal(|ui| {
        let button = egui::Button::selectable(is_picked, &name).min_size(vec2(NAME_WIDTH, 0.0));
        let is_clicked = ui.add(button).accessible_name(format!("Play as {id}")).clicked();
        let Some((rate, sample)) = figures else { return is_clicked };
        widgets::bar(ui, ui.available_width() - FIGURE_WIDTH, rate, colors.party);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let doubt = sample.map_or("exact".to_owned(), |(it, _)| {
                format!("±{:.0}", ((it.high - it.low) * 50.0).ceil())
            });
            let doubt = ui.add_sized([32.0, 16.0], egui::Label::new(Text::Caption.of(doubt)));
            if let Some((Interval { low, high }, battles)) = sample {
                let battles = format::counted(battles, "battle");
                doubt.on_hover_text(format!(
                    "{} to {}, over {battles}",
                    percent(low),
                    percent(high)
                ));
            }
            widgets::reading(ui, &format!("{name} wins"), Text::Body.of(percent(rate)));
        });
        is_clicked
    });
    row.inner
}
