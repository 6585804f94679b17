//! The names that formulas can use, from the tables that compiling resolves them by.

use super::calls::GROUPS;
use super::symbols::{CLOCKS, FACTS, ROLES, Symbol, Symbols};
use crate::project::Id;
use crate::project::model::Model;

/// What a name in a formula stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Meaning {
    /// A constant.
    Constant,
    /// A curve, read as `curve[level]`.
    Curve,
    /// A stat, a counter, a pool or a derived stat.
    Stat,
    /// A status.
    Status,
    /// A tag, an item or a set bonus.
    Mark,
    /// Something that can be asked of any actor, such as `hp_share`.
    Fact,
    /// Something that can be asked of the battle, such as `round`.
    Clock,
    /// A value of a hit: `base`, a step of the damage rule, `amount` or `lost`.
    Step,
    /// An actor by the part that it plays, such as `target`.
    Role,
    /// An actor by its id.
    Actor,
    /// A group, such as `foes`.
    Group,
    /// A move.
    Move,
}

/// Every name that some formula of the project could use. Which of them one formula can see
/// depends on where it stands.
pub fn vocabulary(model: &Model) -> Vec<(Id, Meaning)> {
    let symbols = Symbols::of(model);
    let declared = symbols.names.iter().map(|(name, (symbol, _))| {
        let meaning = match symbol {
            Symbol::Constant => Meaning::Constant,
            Symbol::Stat | Symbol::Pool | Symbol::Derived(_) => Meaning::Stat,
            Symbol::Status(_) => Meaning::Status,
            Symbol::Mark(_) => Meaning::Mark,
        };
        (*name, meaning)
    });
    let fighters = model.actors.iter().filter(|(_, actor)| !actor.template);
    let steps = super::names::HIT_VALUES.into_iter().chain(model.hit.keys().map(|id| &**id));
    declared
        .chain(model.curves.keys().map(|id| (&**id, Meaning::Curve)))
        .chain(ROLES.map(|name| (name, Meaning::Role)))
        .chain(FACTS.map(|name| (name, Meaning::Fact)))
        .chain(CLOCKS.map(|name| (name, Meaning::Clock)))
        .chain(steps.map(|name| (name, Meaning::Step)))
        .chain(fighters.map(|(id, _)| (&**id, Meaning::Actor)))
        .chain(GROUPS.map(|(name, _)| (name, Meaning::Group)))
        .chain(model.moves.keys().map(|id| (&**id, Meaning::Move)))
        .map(|(name, meaning)| (name.into(), meaning))
        .collect()
}
