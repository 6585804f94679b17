//! What makes editing safe: renaming and deleting with every use in view.

mod entry;
mod uses;

pub use entry::{EntryPrompt, Intent};
