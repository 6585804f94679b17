//! The latest branch: what it supposes, and what that does to the chance of winning.

use std::sync::Arc;

use egui::{Label, Ui};

use crate::analysis::percent;
use crate::gui::command::Commands;
use crate::gui::files::{FileCommand, Purpose};
use crate::gui::jobs::{Job, Jobs, Outcome, Reporter};
use crate::gui::loaded_replay::unsaved;
use crate::gui::replay::cursor::Cursor;
use crate::gui::replay::open_replays::{OpenReplays, Side};
use crate::gui::results::change::{Scale, ink};
use crate::gui::theme::{GAP, Text};
use crate::gui::widgets::{self, format};
use crate::replay::{ForkEffect, Replay};

/// An effect, and how many pairs of battles it was measured on.
type Measured = (ForkEffect, u64);

#[derive(Default)]
pub struct Effect(Job<Arc<Replay>, Measured>);

fn measure(branch: &Arc<Replay>, reporter: &Reporter<Measured>) -> Outcome<Measured> {
    // A battle on a clock has tens of times the events of one in rounds.
    let battles = if branch.is_on_clock() { 200 } else { 4000 };
    let on = |battles| match branch.fork_effect(battles, reporter.progress()) {
        Ok(effect) => Ok((effect, battles)),
        Err(why) => Err(why.to_string()),
    };
    reporter.rough(on(battles / 10)?);
    on(battles)
}

impl Effect {
    /// With no branch, it takes no room.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        jobs: &Jobs,
        open_replays: &mut OpenReplays,
        cursor: &mut Cursor,
        out: &mut Commands,
    ) {
        let branch = open_replays.latest().replay.clone();
        let Some(fork) = branch.fork_frame().filter(|_| open_replays.can_drop_branch()) else {
            return;
        };
        self.0.ask(jobs, branch.clone(), measure);
        let question = &branch.frames()[fork].text;
        let label = ui.add(Label::new(Text::Heading.of(question)).wrap());
        widgets::describe(label, "The what-if", question.clone());
        match self
            .0
            .answer()
            .filter(|it| it.question.is_same_recording(&branch))
            .map(|it| it.outcome)
        {
            Some(Ok((effect, battles))) => figures(ui, effect, *battles),
            Some(Err(message)) => widgets::failure(ui, message),
            None => drop(ui.weak("Finding the chance of winning…")),
        }
        ui.horizontal(|ui| {
            if ui.button("Go to the fork").on_hover_text("It can be changed there.").clicked() {
                open_replays.followed = Side::Right;
                cursor.seek(ui.ctx(), &branch, fork);
            }
            if ui.button("Save…").accessible_name("Save the branch…").clicked() {
                out.push(FileCommand::Choose(Purpose::SaveReplay(branch.clone())).into());
            }
            let is_clicked = ui.button("Drop").accessible_name("Drop the branch").clicked();
            if unsaved::may_drop(ui.ctx(), &branch, is_clicked) {
                let frame = open_replays.drop_branch(cursor.frame());
                cursor.seek(ui.ctx(), &open_replays.current().replay, frame);
                ui.ctx().request_repaint();
            }
        });
        ui.add_space(GAP / 2.0);
        ui.separator();
    }
}

fn figures(ui: &mut Ui, ForkEffect { without, with, change, .. }: &ForkEffect, battles: u64) {
    let moved = Scale::Share.headline(change);
    ui.horizontal(|ui| {
        let ink = ink(ui, change);
        for (caption, name, text) in [
            ("Wins without", "Chance without the what-if", Text::Title.of(percent(*without))),
            ("Wins with", "Chance with the what-if", Text::Title.of(percent(*with))),
            ("Change", "Change in the chance", Text::Title.of(moved).color(ink)),
        ] {
            let width = if caption == "Change" { ui.available_width() } else { 84.0 };
            widgets::captioned(ui, caption, width, |ui| drop(widgets::reading(ui, name, text)));
        }
    });
    let span = Scale::Share.span(change.interval);
    let battles = format::counted(battles, "paired battle");
    let doubt = match change.seed {
        None => format!("The same in all {battles}"),
        Some(_) if change.is_noise() => format!("Only noise: {span}, in {battles}"),
        Some(_) => format!("{span} (95%), in {battles}"),
    };
    widgets::reading(ui, "Interval of the change", Text::Caption.of(doubt)).on_hover_text(
        "Battles are played on from this decision, on the same seeds with and without.",
    );
}
