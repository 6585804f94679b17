//! The tests that need no window.

mod battle;
mod formula;
mod project;
mod samples;
mod support;
