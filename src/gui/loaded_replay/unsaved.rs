//! The what-ifs and notes that are in no file, and asking before they are lost.
//!
//! They are kept outside the tab's state, which any battle replaces.

use std::sync::Arc;

use egui::{Context, Id, Ui};

use super::LoadedReplay;
use crate::gui::command::{Command, Commands};
use crate::gui::files::{Destination, FileCommand, Purpose};
use crate::gui::widgets;
use crate::gui::widgets::prompt;
use crate::replay::{Note, Replay};

#[derive(Clone)]
struct UnsavedReplay {
    replay: Arc<Replay>,
    /// Its notes before they were changed.
    notes_before: Vec<Note>,
    /// Whether its last what-if is in no file.
    is_new_branch: bool,
}

impl UnsavedReplay {
    fn has_new_notes(&self) -> bool {
        self.replay.notes() != self.notes_before
    }

    /// Whether `other` holds all that is unsaved of it, as a branch of this branch does.
    fn is_part_of(&self, other: &Replay) -> bool {
        !self.has_new_notes()
            && has_same_start(&self.replay, other)
            && other.forks().starts_with(self.replay.forks())
    }

    fn is_shown_by(&self, open: &[&Replay]) -> bool {
        open.iter().any(|it| it.is_same_recording(&self.replay) || self.is_part_of(it))
    }
}

fn has_same_start(a: &Replay, b: &Replay) -> bool {
    (a.encounter(), a.variant(), a.seed()) == (b.encounter(), b.variant(), b.seed())
}

/// What the user has asked for, which waits for an answer.
#[derive(Clone)]
enum Waiting {
    Leave(Destination),
    Drop(Arc<Replay>),
}

#[derive(Clone, Default)]
struct UnsavedReplays {
    all: Vec<UnsavedReplay>,
    waiting: Option<Waiting>,
}

impl UnsavedReplays {
    fn take(&mut self, replay: &Replay) -> Option<UnsavedReplay> {
        self.all.extract_if(.., |it| it.replay.is_same_recording(replay)).next()
    }

    fn keep(&mut self, unsaved: UnsavedReplay) {
        self.all.extend((unsaved.is_new_branch || unsaved.has_new_notes()).then_some(unsaved));
    }

    fn has(&self, replay: &Replay) -> bool {
        self.all.iter().any(|it| it.replay.is_same_recording(replay))
    }

    /// Those that are about to be lost, the last branch first.
    fn at_risk(&self, open: &[&Replay]) -> Vec<UnsavedReplay> {
        let is_at_risk = |unsaved: &&UnsavedReplay| match &self.waiting {
            Some(Waiting::Leave(_)) => true,
            Some(Waiting::Drop(branch)) if branch.is_same_recording(&unsaved.replay) => true,
            _ => !unsaved.is_shown_by(open),
        };
        let mut found: Vec<_> = self.all.iter().filter(is_at_risk).cloned().collect();
        found.sort_by_key(|it| std::cmp::Reverse(it.replay.forks().len()));
        found
    }
}

fn with<R>(ctx: &Context, change: impl FnOnce(&mut UnsavedReplays) -> R) -> R {
    ctx.data_mut(|data| change(data.get_temp_mut_or_default(Id::NULL)))
}

pub fn has(ctx: &Context, replay: &Replay) -> bool {
    with(ctx, |unsaved| unsaved.has(replay))
}

pub fn mark_noted(ctx: &Context, before: &Replay, replay: Arc<Replay>) {
    with(ctx, |unsaved| {
        let (notes_before, is_new_branch) = match unsaved.take(before) {
            Some(known) => (known.notes_before, known.is_new_branch),
            None => (before.notes().to_vec(), false),
        };
        unsaved.keep(UnsavedReplay { replay, notes_before, is_new_branch });
    });
}

/// A branch takes the place of one at the same decision unasked, since that is how it is changed.
pub fn mark_branched(ctx: &Context, replay: Arc<Replay>) {
    let Some((fork, earlier)) = replay.forks().split_last() else { return };
    let is_replaced = |old: &UnsavedReplay| {
        let forks = old.replay.forks().split_last();
        !old.has_new_notes()
            && has_same_start(&old.replay, &replay)
            && forks.is_some_and(|(last, rest)| last.decision == fork.decision && rest == earlier)
    };
    with(ctx, |unsaved| {
        unsaved.all.retain(|old| !is_replaced(old));
        let notes_before = replay.notes().to_vec();
        unsaved.keep(UnsavedReplay { replay: replay.clone(), notes_before, is_new_branch: true });
    });
}

pub fn mark_recovered(ctx: &Context, replay: Arc<Replay>) {
    let is_new_branch = !replay.forks().is_empty();
    with(ctx, |it| it.keep(UnsavedReplay { replay, notes_before: Vec::new(), is_new_branch }));
}

/// Says that `saved` is now in a file.
pub fn mark_saved(ctx: &Context, saved: &Replay) {
    with(ctx, |unsaved| {
        if let Some(UnsavedReplay { replay, .. }) = unsaved.take(saved) {
            let notes_before = saved.notes().to_vec();
            unsaved.keep(UnsavedReplay { replay, notes_before, is_new_branch: false });
        }
        unsaved.all.retain(|it| !it.is_part_of(saved));
    });
}

/// The fewest replays that hold all that is unsaved.
pub fn to_back_up(ctx: &Context) -> Vec<Arc<Replay>> {
    with(ctx, |UnsavedReplays { all, .. }| {
        let is_covered = |it: &UnsavedReplay| {
            let mut later =
                all.iter().filter(|other| other.replay.forks().len() > it.replay.forks().len());
            later.any(|other| it.is_part_of(&other.replay))
        };
        all.iter().filter(|it| !is_covered(it)).map(|it| it.replay.clone()).collect()
    })
}

/// Whether leaving has to wait for an answer. If so, [`ask`] takes it from there.
pub fn holds_up(ctx: &Context, destination: Destination) -> bool {
    with(ctx, |unsaved| {
        unsaved.waiting = (!unsaved.all.is_empty()).then_some(Waiting::Leave(destination));
        unsaved.waiting.is_some()
    })
}

pub fn is_waiting(ctx: &Context) -> bool {
    with(ctx, |unsaved| unsaved.waiting.is_some())
}

/// Whether to drop `branch` now: it has been asked for, now or earlier, and nothing is lost unasked.
pub fn may_drop(ctx: &Context, branch: &Arc<Replay>, is_asked_for: bool) -> bool {
    with(ctx, |unsaved| {
        if is_asked_for {
            unsaved.waiting = Some(Waiting::Drop(branch.clone()));
        }
        let is_free = !unsaved.has(branch);
        unsaved.waiting.take_if(|it| is_free && matches!(it, Waiting::Drop(_))).is_some()
    })
}

/// Words such as `what-if on Den, seed 5`.
pub fn in_words(replay: &Replay, is_what_if: bool) -> String {
    let work = if is_what_if { "what-if" } else { "notes" };
    format!("{work} on {}, seed {}", replay.title(), replay.seed())
}

/// Asks about an unsaved replay that is about to go, or is no longer `open`.
pub fn ask(ui: &Ui, open: &[&Replay], out: &mut Commands) {
    let at_risk = with(ui.ctx(), |unsaved| unsaved.at_risk(open));
    let Some(first @ UnsavedReplay { replay, is_new_branch, .. }) = at_risk.first() else {
        let is_leaving = |waiting: &mut Waiting| matches!(waiting, Waiting::Leave(_));
        if let Some(Waiting::Leave(to)) = with(ui.ctx(), |it| it.waiting.take_if(is_leaving)) {
            // The project has been asked about already.
            out.push(FileCommand::Discard(to).into());
        }
        return;
    };
    let is_shown = first.is_shown_by(open);
    let ((), is_dismissed) = prompt::show(ui, "replay prompt", 420.0, |ui| {
        let title = format!("Save your {}?", in_words(replay, *is_new_branch));
        let subject = if *is_new_branch { "It is" } else { "They are" };
        prompt::question(ui, &title, &format!("{subject} lost unless you save that replay."));
        prompt::buttons(ui, if is_shown { "Cancel" } else { "Go back to it" }, |ui| {
            if widgets::primary_button(ui, "Save…").clicked() {
                out.push(FileCommand::Choose(Purpose::SaveReplay(replay.clone())).into());
            }
            if ui.button("Don't save").clicked() {
                with(ui.ctx(), |unsaved| {
                    unsaved.take(replay);
                    for part in at_risk.iter().filter(|it| it.is_part_of(replay)) {
                        unsaved.take(&part.replay);
                    }
                });
                ui.ctx().request_repaint();
            }
        });
    });
    if is_dismissed {
        with(ui.ctx(), |unsaved| unsaved.waiting = None);
        if !is_shown {
            let loaded = LoadedReplay::new(Replay::clone(replay), None);
            // Naming its places can make another recording of it.
            with(ui.ctx(), |unsaved| {
                let known = unsaved.take(replay);
                unsaved
                    .all
                    .extend(known.map(|it| UnsavedReplay { replay: loaded.replay.clone(), ..it }));
            });
            out.push(Command::ShowReplay(loaded.into()));
        }
    }
}
