//! The data that a designer edits: types, value paths, differences, reading and saving.
//!
//! ```
//! use counterweight::project::Project;
//!
//! let project = Project::parse(r#"(format: 1, moves: { "bite": (damage: 3) })"#)?;
//! let slower = project.with_value("moves.bite.cooldown", "2")?;
//! assert_eq!(project.values(Some("moves.*.cooldown"))?[0].text, "0");
//! assert_eq!(slower.values(Some("moves.*.cooldown"))?[0].text, "2");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod atomic;
mod conform;
mod diff;
mod edit;
mod merge;
#[doc(hidden)]
pub mod model;
mod node;
mod paths;
mod place;
mod portrait;
mod problem;
mod references;
pub(crate) mod resolve;
mod save;
mod shape;
mod sharing;
mod text;
mod tree;
mod user_input;
mod version;

#[doc(hidden)]
pub use atomic::write_atomically;
pub(crate) use diff::diff_of_formulas;
#[doc(hidden)]
pub use diff::{Change, diff};
#[doc(hidden)]
pub use edit::Edit;
#[doc(hidden)]
pub use merge::{Conflict, Side, merge};
pub use node::Id;
#[doc(hidden)]
pub use node::{Entries, Node};
#[doc(hidden)]
pub use paths::Value;
#[cfg(feature = "gui")]
pub(crate) use paths::VariantEntry;
pub use place::{Key, Place};
#[doc(hidden)]
pub use portrait::Portrait;
pub use problem::{Problem, Severity};
#[doc(hidden)]
pub use references::Use;
pub(crate) use references::{Link, Rename};
#[doc(hidden)]
pub use save::SaveError;
#[doc(hidden)]
pub use shape::{Cases, Field, Form, Kind, Shape};
pub(crate) use text::decode;
pub use text::{ReadError, Source};
pub use tree::Project;
#[doc(hidden)]
pub use user_input::typed_value;
#[doc(hidden)]
pub use version::{ADDED_IN_FORMAT_2, FORMAT_VERSION};
