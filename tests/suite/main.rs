//! The tests that need no window.

mod project;
