//! The names that mean the same in every project.

/// The stats that every actor has, in the order of their cells.
pub const BUILT_IN_STATS: [&str; 4] = ["hp", "max_hp", "level", "merge"];
/// What can be asked of any actor.
pub const FACTS: [&str; 5] = ["hp_share", "standing", "fallen", "actions_left", "summoned"];
/// What can be asked of the battle.
pub const CLOCKS: [&str; 3] = ["round", "seconds", "wave"];
/// The ways to name an actor by the part that it plays.
pub const ROLES: [&str; 5] = ["user", "target", "it", "source", "summoner"];
/// What a hit knows, beside its steps.
pub const OF_A_HIT: [&str; 3] = ["base", "amount", "lost"];

/// Whether formulas give `name` a meaning of their own, wherever it stands.
pub fn is_built_in(name: &str) -> bool {
    [&BUILT_IN_STATS[..], &FACTS, &CLOCKS, &ROLES].iter().any(|words| words.contains(&name))
}
