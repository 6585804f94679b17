//! The What if page: changes at the decision under the cursor, and the branch that they make.

mod effect;
mod settings;
mod values;

use std::sync::Arc;

use egui::{Label, RadioButton, ScrollArea, Ui};

use super::cursor::Cursor;
use super::inspector;
use super::open_replays::OpenReplays;
use crate::gui::command::Commands;
use crate::gui::jobs::{Job, Jobs, Outcome, Reporter, Task};
use crate::gui::loaded_replay::{LoadedReplay, unsaved};
use crate::gui::theme::{self, Text};
use crate::gui::widgets::{self, Icon};
use crate::project::Id;
use crate::replay::{MoveOption, Replay, Unplayable, WhatIf};
use settings::Setting;
use values::Catalogue;

/// A decision of a battle, by its frame.
#[derive(Clone)]
struct Decision {
    replay: Arc<Replay>,
    frame: usize,
}

impl PartialEq for Decision {
    fn eq(&self, other: &Self) -> bool {
        self.frame == other.frame && self.replay.is_same_recording(&other.replay)
    }
}

#[derive(Default)]
pub struct WhatIfPage {
    /// The decision that the form is for, and the what-if that has been played there.
    subject: Option<(Decision, Option<WhatIf>)>,
    forced_move: Option<Id>,
    forced_target: Option<String>,
    settings: Vec<Setting>,
    query: String,
    catalogue: Job<Arc<Replay>, Catalogue>,
    options: Job<(Decision, WhatIf), Result<Vec<MoveOption>, Unplayable>>,
    branching: Option<Task<LoadedReplay>>,
    refusal: Option<String>,
    effect: effect::Effect,
}

fn find_options(
    (decision, what_if): &(Decision, WhatIf),
    _: &Reporter<Result<Vec<MoveOption>, Unplayable>>,
) -> Outcome<Result<Vec<MoveOption>, Unplayable>> {
    Ok(decision.replay.options(decision.frame, what_if))
}

impl WhatIfPage {
    /// Shows a branch that has been played, from its fork. Returns whether there was one.
    pub fn take_branch(
        &mut self,
        ui: &Ui,
        open_replays: &mut OpenReplays,
        cursor: &mut Cursor,
    ) -> bool {
        let Some(outcome) = self.branching.as_ref().and_then(Task::poll) else { return false };
        self.branching = None;
        self.refusal = outcome.as_ref().err().cloned();
        let Ok(branch) = outcome else { return false };
        cursor.seek(ui.ctx(), &branch.replay, branch.replay.fork_frame().unwrap_or(0));
        unsaved::mark_branched(ui.ctx(), branch.replay.clone());
        open_replays.add_branch(branch);
        true
    }

    /// Forgets a branch that is being played, since its battle is no longer the one in view.
    pub fn cancel(&mut self) {
        self.branching = None;
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        jobs: &Jobs,
        open_replays: &mut OpenReplays,
        cursor: &mut Cursor,
        out: &mut Commands,
    ) {
        let Some((decision, played)) = subject(open_replays, cursor.frame()) else {
            return widgets::empty_state(
                ui,
                "Nothing to change",
                "Nobody decides anything in this battle.",
            );
        };
        self.catalogue.ask(jobs, decision.replay.clone(), Catalogue::of);
        self.turn_to(&decision, played.as_ref());
        let mut what_if = self.settings.iter().fold(WhatIf::default(), |sum, it| it.add_to(sum));
        self.options.ask(jobs, (decision.clone(), what_if.clone()), find_options);
        if let Some(Err(Unplayable::Differs(frame))) = self.options.value() {
            return inspector::margins(ui, |ui| differs(ui, &decision.replay, *frame));
        }
        if let Some(id) = &self.forced_move {
            what_if = what_if.forcing(id, self.forced_target.as_deref());
        }
        inspector::footer(ui, |ui| self.play_on(ui, jobs, &decision, what_if, played.as_ref()));
        if let Some(message) = self.options_at(&decision).err().or(self.refusal.clone()) {
            let panel = egui::Panel::bottom("trouble").resizable(false).frame(egui::Frame::new());
            panel.show(ui, |ui| inspector::margins(ui, |ui| widgets::failure(ui, &message)));
        }
        ScrollArea::vertical().id_salt("what if").auto_shrink(false).show(ui, |ui| {
            inspector::margins(ui, |ui| {
                self.effect.show(ui, jobs, open_replays, cursor, out);
                ui.push_id("form", |ui| self.form(ui, &decision));
            });
        });
    }

    /// Values that are yet to be played come along to another decision. A forced move can't.
    fn turn_to(&mut self, decision: &Decision, played: Option<&WhatIf>) {
        let subject = (decision.clone(), played.cloned());
        if self.subject.as_ref() == Some(&subject) {
            return;
        }
        if played.is_some() || matches!(self.subject, Some((_, Some(_)))) {
            self.settings = played.map(Setting::all_of).unwrap_or_default();
        }
        self.forced_move = played.and_then(|it| it.forced_move.clone());
        self.forced_target = played.and_then(|it| it.forced_target.clone());
        (self.subject, self.refusal) = (Some(subject), None);
    }

    fn play_on(
        &mut self,
        ui: &mut Ui,
        jobs: &Jobs,
        decision: &Decision,
        what_if: WhatIf,
        played: Option<&WhatIf>,
    ) {
        let is_new = what_if != WhatIf::default() && played != Some(&what_if);
        let is_ready =
            is_new && self.branching.is_none() && self.settings.iter().all(Setting::is_readable);
        let button = ui.add_enabled_ui(is_ready, |ui| widgets::primary_button(ui, "Play on"));
        if button.inner.clicked() {
            let Decision { replay, frame } = decision.clone();
            self.branching = Some(jobs.start(move |_| {
                let branch = replay.branch(frame, &what_if).map_err(|why| why.to_string())?;
                Ok(LoadedReplay::new(branch, None))
            }));
        }
        let hint = match (is_new, played) {
            _ if self.branching.is_some() => "Playing…",
            (true, Some(_)) => "Replaces the branch made here.",
            (true, None) => "The seed stays the same.",
            (false, Some(_)) => "Change this branch, or go on to a later move.",
            (false, None) => "Pick a move, or change a value.",
        };
        ui.add(Label::new(Text::Caption.of(hint)).truncate());
    }

    fn form(&mut self, ui: &mut Ui, decision: &Decision) {
        let (replay, frame) = (&decision.replay, &decision.replay.frames()[decision.frame]);
        let name = frame.happening.agent().map_or("", |actor| &replay.cast()[actor].name);
        let title = format!("{name}'s move · {}", super::moment(replay, frame));
        widgets::reading(ui, "Decision to change", Text::Heading.of(title));
        let (mut picked, options) = (None, self.options_at(decision).unwrap_or_default().to_vec());
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.horizontal(|ui| {
                if ui.radio(self.forced_move.is_none(), "Its own choice").clicked() {
                    picked = Some(None);
                }
                ui.add(Label::new(Text::Caption.of(&frame.text)).truncate());
            });
            for option in &options {
                let is_forced = self.forced_move.as_ref() == Some(&option.id);
                if move_row(ui, replay, option, is_forced, &mut self.forced_target) {
                    picked = Some(Some(option.id.clone()));
                }
            }
        });
        if let Some(id) = picked {
            (self.forced_move, self.forced_target, self.refusal) = (id, None, None);
        }
        let (before, catalogue) = (self.settings.clone(), self.catalogue.value());
        settings::state(ui, decision, catalogue, &mut self.settings);
        values::show(ui, decision, catalogue, &mut self.query, &mut self.settings);
        if self.settings != before {
            self.refusal = None;
        }
    }

    /// The moves at `decision`, or why the changes can't be made. Another decision's would be
    /// another actor's.
    fn options_at(&self, decision: &Decision) -> Outcome<&[MoveOption]> {
        match self.options.answer().filter(|it| it.question.0 == *decision).map(|it| it.outcome) {
            Some(Ok(Ok(options))) => Ok(options),
            Some(Ok(Err(why))) => Err(why.to_string()),
            Some(Err(message)) => Err(message.clone()),
            None => Ok(&[]),
        }
    }
}

/// The decision that a what-if at `frame` changes, and the what-if that is there already.
fn subject(open_replays: &OpenReplays, frame: usize) -> Option<(Decision, Option<WhatIf>)> {
    if let Some([original, branch]) = open_replays.fork_at(frame)
        && let Some(fork) = branch.forks().last()
        && let Some(&frame) = original.decisions().get(fork.decision)
    {
        return Some((Decision { replay: original.clone(), frame }, Some(fork.what_if.clone())));
    }
    let replay = open_replays.current().replay.clone();
    Some((Decision { frame: replay.decision_at(frame)?, replay }, None))
}

/// Returns whether the move was picked.
fn move_row(
    ui: &mut Ui,
    replay: &Replay,
    option: &MoveOption,
    is_forced: bool,
    target: &mut Option<String>,
) -> bool {
    let name = replay.glossary().move_name(&option.id);
    let row = ui.horizontal(|ui| {
        let radio = ui.add_enabled(option.blocked.is_none(), RadioButton::new(is_forced, name));
        if let Some(reason) = &option.blocked {
            let label = ui.add(Label::new(Text::Caption.of(reason)).truncate());
            widgets::describe(label, &format!("What blocks {name}"), reason.clone());
        } else if is_forced && option.targets.len() > 1 {
            let members = option.targets.iter().filter_map(|&actor| replay.cast().get(actor));
            let mut targets = vec![(None, "on its usual target".to_owned())];
            targets.extend(members.map(|it| (Some(it.label.clone()), format!("on {}", it.name))));
            widgets::picker(ui, "Target", ui.available_width().min(160.0), target, &targets);
        }
        radio.clicked()
    });
    row.inner && !is_forced
}

fn differs(ui: &mut Ui, replay: &Replay, frame: usize) {
    let message = format!(
        "This battle can be watched, but not changed. It was recorded by Counterweight {}, and \
         this release ({}) plays the same data differently from frame {frame} on.",
        replay.release(),
        env!("CARGO_PKG_VERSION"),
    );
    widgets::callout(ui, Icon::Warning, theme::colors(ui).warning, &message);
}
