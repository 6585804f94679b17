//! Checks a project, compiles it into dense tables, and plays one battle.
//!
//! Invariant: the same rules and seed give the same events on every platform, under any observer.
//! Replays depend on this, so no battle reads a clock, a float or the order of a `HashMap`.
//!
//! ```
//! use counterweight::battle::{Battle, Outcome, Rules, Seeded, State};
//! use counterweight::project::Project;
//!
//! let project = Project::parse(r#"(
//!     format: 1,
//!     actors: { "fox": (stats: { "hp": 9 }, brain: Use("bite")), "rat": (like: "fox") },
//!     moves: { "bite": (damage: 3) },
//!     encounters: { "den": (party: ["fox"], enemies: ["rat"]) },
//! )"#)?;
//! let rules = Rules::compile(&project, "den")?;
//! let mut state = State::new(&rules);
//! let outcome = Battle::new(&rules, &mut state, &mut Seeded::new(7), &mut ()).play()?;
//! assert_eq!((outcome, state.round()), (Outcome::Win, 3));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod chance;
mod compile;
mod effort;
mod event;
mod fast;
mod fault;
mod fixed;
mod flow;
mod graph;
#[doc(hidden)]
pub mod limits;
mod merging;
mod packed;
mod plain;
mod players;
mod reading;
mod reads;
mod reason;
mod rules;
mod snapshot;
mod state;
mod time;

#[doc(hidden)]
pub use chance::Paths;
pub use chance::{Chance, Options, Seeded};
pub use compile::Problems;
#[doc(hidden)]
pub use compile::{Checked, check};
pub use event::{Cause, Detail, Event, Incoming, Observer};
pub use fault::Fault;
#[doc(hidden)]
pub use fixed::{Band, CurveValues, Values};
pub use flow::{Battle, Decision};
pub use reason::{
    Aiming, Blocker, DrawOption, Modifier, Picking, Reason, RuleKind, Shortfall, Source, Working,
};
pub use rules::{KindId, Label, MoveId, Rules, StatId, StatusId};
pub use snapshot::{ActorSnapshot, Presence, StatusSnapshot};
pub use state::{ActorId, Outcome, State, Team};

pub(crate) use compile::{
    Grid, GridMeasure, GridPart, GridUnit, LineUp, PerSecond, check_without_variants, opening_value,
};
pub(crate) use effort::Effort;
pub(crate) use fixed::ReferenceFigure;
pub(crate) use flow::{Adjustment, Pairing};
pub(crate) use graph::{Graph, Leads, Unsolved};
pub(crate) use merging::MergingPaths;
pub(crate) use packed::{Packed, Packer};
pub(crate) use players::BestPlay;
pub(crate) use reading::StateReader;
