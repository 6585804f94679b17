//! Value paths, such as `moves.bite.damage`: the names by which scripts reach a project's numbers.
//!
//! A path spells out a [`Place`](super::Place), less the steps that go without saying.

mod patterns;
mod resolve;
mod set;
mod spelling;
mod values;

pub(super) use patterns::Patterns;
#[cfg(feature = "gui")]
pub(crate) use set::VariantEntry;
pub use values::Value;
