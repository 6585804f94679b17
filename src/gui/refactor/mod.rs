//! Renaming and deleting an entry, with every use of it in view.

mod entry;
mod uses;

pub use entry::{EntryPrompt, Intent};
