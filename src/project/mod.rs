//! The data that a designer edits: types, value paths, differences, reading and saving.

pub mod model;
mod node;
mod place;
mod problem;
mod shape;

pub use node::{Entries, Id, Node};
pub use place::{Key, Place};
pub use problem::{Problem, Severity};
pub use shape::{Cases, Field, Form, Kind, Shape};
