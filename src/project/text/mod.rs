//! A project as RON text: reading it, pointing into it, and writing changes back.

mod carry;
mod decode;
mod error;
mod layout;
mod locate;
mod pairing;
mod read;
mod regroup;
mod scan;
mod source;
mod spacing;
mod splice;
mod term;

pub(crate) use decode::decode;
pub use error::ReadError;
pub(super) use pairing::{identity, pair_items};
pub use source::Source;

/// Bytes of a project's text.
type Span = std::ops::Range<usize>;
