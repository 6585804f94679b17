//! The tests that need no window.

mod project;
mod samples;
mod support;
