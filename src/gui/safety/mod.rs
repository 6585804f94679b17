//! What makes editing safe: renaming and deleting with every use in view, and the lists of
//! problems and of unsaved changes.

mod drawer;
mod entry;
mod names;
mod uses;

pub use drawer::{Drawer, change_in_words, problem_icon};
pub use entry::{EntryPrompt, Intent};
pub use names::{entry_name, place_name};
