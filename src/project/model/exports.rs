//! Where a project's exports go.

use super::{Name, kind};

record! {
    /// A place that the project is exported to.
    pub struct ExportDestination {
        /// The format, by the name that the command line gives it, such as `json`.
        format: String = "json",
        /// The folder, from the one that holds the project's file.
        folder: String,
        /// The variant that is applied first.
        variant: Option<Name<kind::Variant>>,
    }
}
