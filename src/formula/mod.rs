//! Exact numbers, and the expression language: parsing and exact evaluation.
//!
//! Invariant: no float takes part in a result. `1.15` is 115/100.
//!
//! ```
//! use counterweight::formula;
//!
//! let hits = formula::constant("ceil(230 / (100 * 1.15))")?;
//! assert_eq!(hits.to_string(), "2");
//! # Ok::<(), formula::Error>(())
//! ```

mod error;
mod function;
mod number;
mod parse;
mod syntax;
mod template;
mod term;
mod token;
mod unreduced;

#[doc(hidden)]
pub use error::Error;
#[doc(hidden)]
pub use function::Function;
pub(crate) use function::{Arithmetic, Family, History, Over, Roll, Window};
pub use number::{ArithmeticError, Number, Round};
#[doc(hidden)]
pub use parse::parse;
#[doc(hidden)]
pub use syntax::{Binary, Expr, Span, Syntax, Word, quote_name};
#[doc(hidden)]
pub use template::{Piece, pieces};
pub(crate) use term::{Operation, Reader, Term};
#[doc(hidden)]
pub use term::{constant, evaluate};
pub(crate) use unreduced::{Unreduced, compare_ratios};

pub(crate) use error::{did_you_mean, unknown};
