//! Exports for games, spreadsheets out and in, and plots as files.
//!
//! Invariant: every export format is written from one [`Export`], and the same project gives the
//! same bytes.
//!
//! ```
//! use counterweight::exchange::{Export, Format};
//! use counterweight::project::Project;
//!
//! let project = Project::parse(r#"(format: 1, moves: { "bite": (damage: "2 + 1") })"#)?;
//! let files = Export::of(&project)?.files(Format::Json, "den")?;
//! assert_eq!(files[0].name, "den.json");
//! assert!(str::from_utf8(&files[0].bytes)?.contains(r#""damage": 3,"#));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod chart;
mod cpp;
mod csharp;
mod datum;
mod deliver;
mod destinations;
mod export;
mod files;
mod gather;
mod gdscript;
mod import;
mod inherit;
mod json;
mod keyed;
mod lua;
mod overwrite;
pub(crate) mod pages;
mod quantity;
mod ron;
pub(crate) mod rpg_maker;
mod schema;
mod sheets;
mod staging;
mod typed;
mod types;

pub use chart::Chart;
pub use export::{EXPORT_VERSION, Export};
pub use files::{ExportFile, Format};
pub use import::{Import, ImportError};
pub use rpg_maker::{Made, Party, make_project};

pub(crate) use chart::{drawing, scale};
pub(crate) use deliver::{Delivery, DeliveryError, DeliveryFile};
pub(crate) use destinations::{Destination, remembered_folder};
pub(crate) use files::write_if_changed;
pub(crate) use import::{ImportLog, ImportOptions, OnConflict, reading};
pub(crate) use overwrite::Loss;
pub(crate) use sheets::csv::needs_guard;
#[cfg(feature = "gui")]
pub(crate) use sheets::names::id_for;
