//! Typing that can't become an edit. It goes back to its field, or to a prompt if it can't stay there.

use egui::{Context, Id, Key, TextEdit, Ui};

use super::Draft;
use crate::gui::command::{Command, Commands, Notice};
use crate::gui::files::{Destination, FileCommand};
use crate::gui::theme::{self, GAP, Text};
use crate::gui::widgets::{self, message, prompt};

/// A field takes a few frames to get the focus back from a prompt that has just closed.
const FRAMES_TO_RETURN: u8 = 4;

#[derive(Default)]
pub struct RefusedDrafts {
    returned: Option<Returned>,
    asked: Vec<Question>,
}

/// A draft that was given back to its field.
struct Returned {
    field: Id,
    cause: String,
    frames_away: u8,
}

struct Question {
    draft: Draft,
    cause: String,
    /// Where the user was going.
    then: Option<Destination>,
    is_new: bool,
}

impl RefusedDrafts {
    pub fn is_prompting(&self) -> bool {
        !self.asked.is_empty()
    }

    /// Keeps a draft that was refused for `cause`. The commands that came with it are `held_up`.
    pub fn keep(
        &mut self,
        ctx: &Context,
        draft: Draft,
        cause: String,
        held_up: Commands,
    ) -> Option<Notice> {
        let is_saving =
            held_up.iter().any(|it| matches!(it, Command::File(FileCommand::Save { .. })));
        let then = held_up.into_iter().find_map(|command| match command {
            Command::File(FileCommand::Leave(destination)) => Some(destination),
            _ => None,
        });
        if then.is_some() || self.is_prompting() || super::is_unfinished(ctx) {
            self.asked.push(Question { draft, cause, then, is_new: true });
            return None;
        }
        let start = if is_saving { "Nothing was saved. " } else { "" };
        let notice = format!("{start}{cause} (Esc drops what you typed)");
        self.give_back(ctx, draft, cause);
        Some(Notice::Failed(notice))
    }

    fn give_back(&mut self, ctx: &Context, draft: Draft, cause: String) {
        let earlier = self.returned.take().filter(|it| it.field == draft.field);
        let frames_away = earlier.map_or(0, |it| it.frames_away);
        self.returned = Some(Returned { field: draft.field, cause, frames_away });
        ctx.memory_mut(|memory| memory.request_focus(draft.field));
        draft.keep(ctx);
    }

    /// Looks after the draft that was given back, once the fields are drawn. Its notice ends with it.
    pub fn follow(&mut self, ctx: &Context, notice: &mut Option<Notice>) {
        let Some(mut returned) = self.returned.take() else { return };
        match Draft::take(ctx) {
            Some(draft) if draft.field == returned.field && draft.is_changed() => {
                let is_in_field = ctx.read_response(draft.field).is_some()
                    && ctx.memory(|memory| memory.has_focus(draft.field));
                returned.frames_away = if is_in_field { 0 } else { returned.frames_away + 1 };
                if returned.frames_away < FRAMES_TO_RETURN {
                    if !is_in_field {
                        ctx.request_repaint();
                    }
                    self.returned = Some(returned);
                    return draft.keep(ctx);
                }
                let cause = returned.cause.clone();
                self.asked.push(Question { draft, cause, then: None, is_new: true });
            }
            Some(other) => other.keep(ctx),
            None => {}
        }
        notice.take_if(|it| matches!(it, Notice::Failed(words) if words.contains(&returned.cause)));
        ctx.request_repaint();
    }

    pub fn show_prompt(&mut self, ui: &Ui, out: &mut Commands) {
        let Some(question) = self.asked.first_mut() else { return };
        let is_escaped = ui.input(|input| input.key_pressed(Key::Escape));
        let (answer, is_dismissed) =
            prompt::show(ui, "draft prompt", 420.0, |ui| question.show(ui));
        let answer = match (answer, &question.then) {
            (Some(answer), _) => answer,
            (None, Some(_)) if is_dismissed => Answer::Cancel,
            // A click beside the prompt doesn't drop the text.
            (None, None) if is_escaped => Answer::Discard,
            (None, _) => return,
        };
        let Question { draft, cause, then, .. } = self.asked.remove(0);
        ui.ctx().request_repaint();
        match answer {
            Answer::Cancel => return self.give_back(ui.ctx(), draft, cause),
            Answer::Apply => out.extend(draft.into_command()),
            Answer::Discard => {}
        }
        out.extend(then.map(|destination| FileCommand::Leave(destination).into()));
    }
}

enum Answer {
    Apply,
    Discard,
    Cancel,
}

impl Question {
    fn show(&mut self, ui: &mut Ui) -> Option<Answer> {
        prompt::question(ui, "Finish what you were typing?", "It is lost unless you correct it.");
        ui.add_space(GAP);
        let field = TextEdit::singleline(&mut self.draft.text).desired_width(f32::INFINITY);
        let field =
            ui.add(field.margin(egui::Margin::symmetric(7, 3))).accessible_name("What you typed");
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if std::mem::take(&mut self.is_new) {
            field.request_focus();
        }
        message::show(ui, &self.cause, Text::Body, theme::colors(ui).error);
        let is_leaving = self.then.is_some();
        let answer = prompt::buttons(ui, if is_leaving { "Cancel" } else { "Discard it" }, |ui| {
            let is_applied = widgets::primary_button(ui, "Apply").clicked() || is_entered;
            let is_discarded = is_leaving && ui.button("Discard it").clicked();
            is_applied.then_some(Answer::Apply).or(is_discarded.then_some(Answer::Discard))
        });
        answer.or((!is_leaving && ui.should_close()).then_some(Answer::Discard))
    }
}
