//! The text being typed into a field, which isn't part of the project until it is finished.
//!
//! Only one field has the focus, so there is one draft. It is kept outside the field, so that it
//! still counts when the field is gone by the next frame.

mod refused;

use std::sync::Arc;

use egui::{Context, Id};

pub use refused::RefusedDrafts;

use crate::gui::command::{Command, Notice};

#[derive(Clone)]
pub struct Draft {
    pub field: Id,
    /// The project's text when the typing began.
    pub original: String,
    pub text: String,
    finish: Arc<dyn Fn(&str) -> Command + Send + Sync>,
}

impl Draft {
    /// `finish` turns the text into an edit, or says why it isn't one.
    pub fn new(
        field: Id,
        original: &str,
        finish: impl Fn(&str) -> Command + Send + Sync + 'static,
    ) -> Self {
        Self { field, original: original.into(), text: original.into(), finish: Arc::new(finish) }
    }

    /// The same typing with a newer `finish`, since the project may have changed under the last.
    pub fn finished_by(self, finish: impl Fn(&str) -> Command + Send + Sync + 'static) -> Self {
        Self { finish: Arc::new(finish), ..self }
    }

    pub fn take(ctx: &Context) -> Option<Self> {
        ctx.data_mut(|data| std::mem::take(data.get_temp_mut_or_default::<Option<Self>>(Id::NULL)))
    }

    pub fn keep(self, ctx: &Context) {
        ctx.data_mut(|data| data.insert_temp(Id::NULL, Some(self)));
    }

    /// Space that is typed around the text doesn't count.
    pub fn is_changed(&self) -> bool {
        self.text != self.original && self.text.trim() != self.original
    }

    /// The edit that was typed, or why it isn't one.
    pub fn edit(&self) -> Command {
        (self.finish)(&self.text)
    }

    /// Whether the text is no edit, so that it will stay in its field.
    pub fn is_unreadable(&self) -> bool {
        self.is_changed() && matches!(self.edit(), Command::Notify(Some(Notice::Failed(_))))
    }

    /// Ends the typing. Text that was left alone gives no command.
    pub fn into_command(self) -> Option<Command> {
        self.is_changed().then_some(Command::Typed(self))
    }
}

/// Whether something has been typed that isn't an edit yet.
pub fn is_unfinished(ctx: &Context) -> bool {
    ctx.data_mut(|data| {
        let draft = data.get_temp_mut_or_default::<Option<Draft>>(Id::NULL);
        draft.as_ref().is_some_and(Draft::is_changed)
    })
}

/// What is being typed, if it is a change.
pub fn peek(ctx: &Context) -> Option<Draft> {
    ctx.data(|data| data.get_temp::<Option<Draft>>(Id::NULL)).flatten().filter(Draft::is_changed)
}

/// Ends the typing if its field has lost the focus, or in any case if `now`.
pub fn finish(ctx: &Context, now: bool) -> Option<Command> {
    let draft = Draft::take(ctx)?;
    if now || !ctx.memory(|memory| memory.has_focus(draft.field)) {
        return draft.into_command();
    }
    draft.keep(ctx);
    None
}

/// Drops the typing, and returns whether there was any.
pub fn discard(ctx: &Context) -> bool {
    Draft::take(ctx).is_some_and(|draft| draft.is_changed())
}
