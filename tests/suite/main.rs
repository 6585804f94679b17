//! The tests that need no window.

mod battle;
mod formula;
mod project;
mod replay;
mod samples;
mod support;
