//! A project as precise types: the one declaration of the format.
//!
//! Formulas and references are still text here, each with its place. The comments on fields are
//! also the editor's help, so they speak to designers.

#[macro_use]
mod declare;

mod actors;
mod balance;
mod brains;
mod effects;
mod encounters;
mod exports;
mod leaves;
mod map;
mod moves;
mod statuses;
mod values;

pub use actors::{Actor, Measure, TagUse};
pub use balance::{BalanceTarget, Goal, Loadout, Opponent, Progression, ReferenceModel, Variant};
pub use brains::{Brain, Entry, Otherwise, Table};
pub use effects::{Branch, Effect, Effects};
pub use encounters::{CooldownUnit, Encounter, Order, Side, Slot, TurnChanges, Turns, Wave};
pub use exports::ExportDestination;
pub(crate) use leaves::Data;
pub use leaves::{At, Description, Formula, Name, StatOf, kind};
pub use map::Map;
pub use moves::{Group, Move, Target};
pub use statuses::{Again, Hook, Moment, Reach, Redirect, SetBonus, Status, Watch};
pub use values::{Constant, Curve, CurveShape, Limit, Overflow, Rounding, StatRule, Width};

record! {
    /// Everything that a project says.
    pub struct Model {
        /// The version of the file format.
        format: u32,
        /// The project's title.
        name: String,
        /// What the project models, and where its figures come from.
        description: Description,
        /// What happens to a fraction that reaches a stat.
        rounding: Rounding,
        /// Who acts when, and how long a battle may last.
        turns: Turns,
        /// Named numbers that any formula can read.
        constants: Map<kind::Constant, Constant>,
        /// Numbers by level.
        curves: Map<kind::Curve, Curve>,
        /// Rules for stats that need them. Any other stat is a whole number that starts at 0.
        stats: Map<kind::Stat, StatRule>,
        /// Formulas that read like stats of any actor.
        derived: Map<kind::Derived, Formula>,
        /// The damage rule, as named steps from `base`. The last step is the damage.
        hit: Map<kind::Step, Formula>,
        /// Conditions that come and go in a battle.
        statuses: Map<kind::Status, Status>,
        /// Lasting marks on actors and moves.
        tags: Map<kind::Tag, Status>,
        /// Things that one actor holds.
        items: Map<kind::Item, Status>,
        /// Bonuses for fielding enough different actors with one tag.
        sets: Map<kind::Set, SetBonus>,
        /// Everyone who can fight.
        actors: Map<kind::Actor, Actor>,
        /// Everything that an actor can do with an action.
        moves: Map<kind::Move, Move>,
        /// Weighted tables of moves.
        tables: Map<kind::Table, Table>,
        /// Ways of choosing a move that several actors or rules share.
        brains: Map<kind::Brain, At<Brain>>,
        /// Lists of effects that several moves or hooks share.
        routines: Map<kind::Routine, Effects>,
        /// The battles to play.
        encounters: Map<kind::Encounter, Encounter>,
        /// The grid of units, merge levels and arenas for hits to kill.
        progression: Option<Progression>,
        /// Named layers of other values, such as a hard mode.
        variants: Map<kind::Variant, Variant>,
        /// What must hold for the game to count as balanced.
        targets: Map<kind::Target, BalanceTarget>,
        /// The places that the project is exported to.
        exports: Vec<ExportDestination>,
    }
}
