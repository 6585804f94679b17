//! Counterweight models a game's battles as data, plays them exactly, and answers questions of
//! balance about them.
//!
//! Each module uses only those listed before it: [`formula`], [`project`], [`battle`],
//! [`analysis`], [`replay`], [`exchange`]. The modules `cli` and `gui` serve the program and its
//! tests, and may change in any release.
//!
//! [`project::Entries`] is the `IndexMap` of `indexmap` 2, so a move to another major version of that
//! crate is a breaking release of this one. Using it needs no dependency on it.

#![warn(missing_docs, unnameable_types)]
// Some of the library serves only the editor. The default build reports what nothing uses.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]

pub mod analysis;
pub mod battle;
#[doc(hidden)]
pub mod cli;
pub mod exchange;
pub mod formula;
#[cfg(feature = "gui")]
#[doc(hidden)]
pub mod gui;
mod json;
pub mod project;
pub mod replay;
pub mod samples;
