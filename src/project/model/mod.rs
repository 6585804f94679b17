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
mod imports;
mod kinds;
mod leaves;
mod map;
mod moves;
mod origin;
mod statuses;
mod values;

pub use actors::{Actor, Measure, TagUse};
pub use balance::{
    BalanceTarget, Battles, Goal, Loadout, Opponent, Player, Progression, ReferenceModel, Variant,
};
pub use brains::{Brain, Entry, Otherwise, Table};
pub use effects::{Branch, Effect, Effects};
pub use encounters::{
    Choosing, CooldownUnit, Encounter, Order, Side, Slot, Stage, Ties, TurnChanges, Turns, Wave,
};
pub use exports::ExportDestination;
pub use imports::{ColumnReading, SheetReading};
pub use kinds::{Chart, Family, ValueRule};
pub(crate) use leaves::Data;
pub use leaves::{At, Description, Formula, Name, StatOf, kind};
pub use map::Map;
pub use moves::{Group, Move, Target};
pub use origin::{Caveat, Origin};
pub use statuses::{
    Again, Counts, Hook, Moment, Reach, Redirect, SetBonus, Stacking, Status, Watch,
};
pub use values::{Constant, Curve, CurveShape, Limit, Overflow, Rounding, StatRule, Width};

use super::{Id, Place};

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
        /// Sets of names, such as the elements.
        kinds: Map<kind::Family, Family>,
        /// Numbers for each pair of two kinds, such as how well one element does against another.
        charts: Map<kind::Chart, Chart>,
        /// Rules for stats that need them. Any other stat is a whole number that starts at 0.
        stats: Map<kind::Stat, StatRule>,
        /// Rules for the values of moves that need them. Any other is 0 for a move without it.
        move_values: Map<kind::Value, ValueRule>,
        /// Formulas that read like stats of any actor.
        derived: Map<kind::Derived, Formula>,
        /// The damage rule, as named steps from `base`. The last step is the damage.
        hit: Map<kind::Step, Formula>,
        /// The step of the damage rule that makes a hit miss, if it holds.
        miss: Option<Name<kind::Step>>,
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
        /// How the spreadsheets that were imported are read.
        imports: Vec<SheetReading>,
        /// What the real game does that this project doesn't.
        caveats: Vec<Caveat>,
        /// The game that the project was made from.
        origin: Option<Origin>,
    }
}

/// Whether a section says where data comes from or goes to, and nothing of the game.
pub(crate) fn is_bookkeeping(place: &Place) -> bool {
    let section = place.keys().first();
    ["exports", "imports", "caveats", "origin"].into_iter().any(|it| section == Some(&it.into()))
}

impl Model {
    /// The rule of a stat. One such as `rate[fire]` has that of `rate`.
    pub(crate) fn stat_rule(&self, id: &str) -> Option<&StatRule> {
        self.stats.get(id).or_else(|| self.stats.get(self.split_stat(id)?.0))
    }

    /// `rate` and `fire` of `rate[fire]`, if `rate` is a stat for each of a kind.
    pub(crate) fn split_stat<'a>(&self, id: &'a str) -> Option<(&'a str, &'a str)> {
        let (stat, member) = id.strip_suffix(']')?.split_once('[')?;
        self.stats.get(stat)?.for_each.as_ref().map(|_| (stat, member))
    }

    /// The names of a kind, in order. An unknown kind has none.
    pub(crate) fn members(&self, kind: &str) -> impl ExactSizeIterator<Item = &Id> + Clone {
        self.kinds.get(kind).map_or(&[][..], |it| &it.members).iter().map(|name| &name.id)
    }
}

/// The id of one of the stats that `stat` stands for: `rate[fire]`.
pub(crate) fn stat_for(stat: &str, member: &str) -> Id {
    format!("{stat}[{member}]").into()
}
