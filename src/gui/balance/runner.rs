//! Work that starts at a click: its button, its progress, and its last answer.

use std::time::Duration;

use egui::Ui;

use crate::gui::jobs::{Jobs, Outcome, Reporter, Task};
use crate::gui::theme::{self, Text};
use crate::gui::widgets::{self, format};

const REDRAW_EVERY: Duration = Duration::from_millis(100);
const BAR_WIDTH: f32 = 160.0;

/// What a tool asks. It holds all that the answer depends on, the project included.
pub trait Question: Clone + PartialEq + Send + 'static {
    type Answer: Send + 'static;

    /// What the progress counts.
    const UNIT: &'static str = "battle";

    /// How many of those it takes, if that is known beforehand.
    fn size(&self) -> Option<u64> {
        None
    }

    /// Runs on another thread. It may report rough answers on its way.
    fn answer(&self, reporter: &Reporter<Self::Answer>) -> Outcome<Self::Answer>;
}

pub struct Runner<Q: Question> {
    running: Option<(Q, Task<Q::Answer>)>,
    answered: Option<(Q, Outcome<Q::Answer>)>,
    has_started: bool,
}

impl<Q: Question> Default for Runner<Q> {
    fn default() -> Self {
        Self { running: None, answered: None, has_started: false }
    }
}

impl<Q: Question> Runner<Q> {
    /// Starts the work without a click, the first time that it is called.
    pub fn start_once(&mut self, jobs: &Jobs, question: &Q) {
        if !self.has_started {
            self.start(jobs, question);
        }
    }

    fn start(&mut self, jobs: &Jobs, question: &Q) {
        let asked = question.clone();
        self.running = Some((question.clone(), jobs.start(move |reporter| asked.answer(reporter))));
        self.has_started = true;
    }

    /// The button named `action`, or the progress and a button to cancel. A question that can't be
    /// asked yet gives the reason.
    pub fn controls(&mut self, ui: &mut Ui, jobs: &Jobs, action: &str, question: Result<&Q, &str>) {
        if let Some((asked, task)) = &self.running {
            let (newest, is_finished) = task.drain();
            if let Some(outcome) = newest {
                self.answered = Some((asked.clone(), outcome));
            }
            self.running.take_if(|_| is_finished);
        }
        ui.horizontal(|ui| {
            if let Some((asked, task)) = &self.running {
                let is_cancelled = ui.button("Cancel").clicked();
                progress(ui, task.done(), asked.size(), Q::UNIT);
                self.running.take_if(|_| is_cancelled);
                return ui.ctx().request_repaint_after(REDRAW_EVERY);
            }
            let button =
                ui.add_enabled_ui(question.is_ok(), |ui| widgets::primary_button(ui, action));
            match question {
                Ok(question) if button.inner.clicked() => {
                    self.start(jobs, question);
                    ui.ctx().request_repaint();
                }
                Ok(_) if self.is_stale(question) => {
                    ui.label(
                        Text::Caption
                            .of("Changed since this answer")
                            .color(theme::colors(ui).warning),
                    );
                }
                Ok(_) => {}
                Err(reason) => _ = ui.add(egui::Label::new(Text::Caption.of(reason)).wrap()),
            }
        });
    }

    fn is_stale(&self, question: Result<&Q, &str>) -> bool {
        self.answered.as_ref().is_some_and(|(asked, _)| Ok(asked) != question)
    }

    /// Draws the last answer with the question that it answers, faded if that isn't `question` any
    /// more. A failure is drawn as its message.
    pub fn show_answer(
        &self,
        ui: &mut Ui,
        question: Result<&Q, &str>,
        draw: impl FnOnce(&mut Ui, &Q, &Q::Answer),
    ) {
        let Some((asked, outcome)) = &self.answered else { return };
        ui.add_space(theme::GAP);
        widgets::fade_if_stale(ui, self.is_stale(question), |ui| match outcome {
            Ok(answer) => draw(ui, asked, answer),
            Err(message) => widgets::failure(ui, message),
        });
    }
}

fn progress(ui: &mut Ui, done: u64, size: Option<u64>, unit: &str) {
    let text = match size.filter(|&size| size > 0) {
        Some(size) => {
            widgets::bar(ui, BAR_WIDTH, done as f64 / size as f64, theme::colors(ui).accent);
            format!("{} of {}", format::count(done.min(size)), format::counted(size, unit))
        }
        None => format!("{} so far", format::counted(done, unit)),
    };
    widgets::reading(ui, "Progress", Text::Caption.of(text));
}
