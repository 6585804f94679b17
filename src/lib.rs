//! Counterweight models a game's battles as data, plays them exactly, and answers questions of
//! balance about them.
//!
//! A game reads a [`project`], and plays a [`battle`] of it. [`replay`] has the types of a replay's
//! frames, and [`formula`] the exact number that both use. What these pages don't show serves the
//! program and its tests, and may change in any release.

#![warn(missing_docs, unnameable_types)]
// Some of the library serves only the editor. The default build reports what nothing uses.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]

#[doc(hidden)]
pub mod analysis;
pub mod battle;
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod exchange;
pub mod formula;
#[cfg(feature = "gui")]
#[doc(hidden)]
pub mod gui;
mod json;
pub mod project;
pub mod replay;
#[doc(hidden)]
pub mod samples;
