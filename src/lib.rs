//! Counterweight models a game's battles as data, plays them exactly, and answers questions of
//! balance about them.
//!
//! Each module uses only those listed before it: [`formula`], [`project`], [`battle`],
//! [`analysis`], [`replay`], [`exchange`].

#![warn(missing_docs)]

pub mod analysis;
pub mod battle;
pub mod cli;
pub mod exchange;
pub mod formula;
#[cfg(feature = "gui")]
pub mod gui;
pub mod project;
pub mod replay;
pub mod samples;
