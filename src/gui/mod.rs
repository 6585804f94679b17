//! The desktop editor.
//!
//! Each view is a folder with its own state. Once a frame it borrows a read-only `ViewContext`,
//! draws itself with `theme` and `widgets`, and asks for changes by pushing a `Command`, as menus
//! and shortcuts do. `dispatch` carries those out after the frame. Whatever could be slow is a job
//! on another thread, and no view holds a rule or a statistic.

mod balance;
mod behaviour;
mod command;
mod context;
mod dispatch;
mod drawer;
mod edit;
mod editor;
mod exchange;
mod files;
mod find;
mod form;
mod fresh;
mod graphics;
mod history;
mod input;
mod jobs;
mod live;
mod loaded_replay;
mod long_text;
#[cfg(target_os = "macos")]
mod macos;
mod manual;
mod names;
mod progression;
mod recipes;
mod refactor;
mod replay;
mod results;
mod search;
mod sheet;
mod shell;
mod theme;
#[cfg(test)]
mod undo_tests;
mod units;
mod variant;
mod widgets;
mod window;
mod workspace;

pub use editor::Editor;
pub use files::{Dialogs, FileAnswer, FileRequest};
pub use form::in_menu;
pub use graphics::device;
pub use window::run;
