//! The text being typed into a field, which isn't part of the project until it is finished.
//!
//! Only one field has the focus, so there is one draft. It is kept outside the field, so that it
//! still counts when the field is gone by the next frame.

use std::sync::Arc;

use egui::{Context, Id};

use crate::gui::command::Command;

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

    /// The edit that was typed, or why it isn't one. Text that was left alone gives neither.
    pub fn into_command(self) -> Option<Command> {
        self.is_changed().then(|| (self.finish)(&self.text))
    }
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
