//! The names that mean the same in every project.

use super::{Clock, Fact};
use crate::project::model::Group;

/// The stats that every actor has, in the order of their cells.
pub const BUILT_IN_STATS: [&str; 4] = ["hp", "max_hp", "level", "merge"];
pub const FACTS: [(&str, Fact); 5] = [
    ("hp_share", Fact::HpShare),
    ("standing", Fact::Standing),
    ("fallen", Fact::Fallen),
    ("actions_left", Fact::ActionsLeft),
    ("summoned", Fact::Summoned),
];
/// Facts that give way to a project's own names, since a format 1 project may use those.
pub const YIELDING_FACTS: [(&str, Fact); 3] =
    [("position", Fact::Position), ("benched", Fact::Benched), ("in_party", Fact::InParty)];
pub const CLOCKS: [(&str, Clock); 3] =
    [("round", Clock::Round), ("seconds", Clock::Seconds), ("wave", Clock::Wave)];
pub const GROUPS: [(&str, Group); 12] = [
    ("foes", Group::Foes),
    ("allies", Group::Allies),
    ("other_allies", Group::OtherAllies),
    ("everyone", Group::Everyone),
    ("fallen_allies", Group::FallenAllies),
    ("fallen_foes", Group::FallenFoes),
    ("any_allies", Group::AnyAllies),
    ("any_foes", Group::AnyFoes),
    ("ahead", Group::Ahead),
    ("behind", Group::Behind),
    ("adjacent", Group::Adjacent),
    ("bench", Group::Bench),
];
/// The ways to name an actor by the part that it plays.
pub const ROLES: [&str; 5] = ["user", "target", "it", "source", "summoner"];
/// What a hit knows, beside its steps.
pub const OF_A_HIT: [&str; 3] = ["base", "amount", "lost"];

/// What `name` stands for in one of these lists.
pub fn find<T: Copy>(words: &[(&str, T)], name: &str) -> Option<T> {
    words.iter().find(|(word, _)| *word == name).map(|(_, meaning)| *meaning)
}

/// Whether formulas give `name` a meaning of their own, wherever it stands.
pub fn is_built_in(name: &str) -> bool {
    BUILT_IN_STATS.contains(&name)
        || ROLES.contains(&name)
        || find(&FACTS, name).is_some()
        || find(&CLOCKS, name).is_some()
}
