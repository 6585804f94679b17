//! The bounds on a project and on a battle. Reaching one is an error that names it, never a hang.

/// The highest limit on a battle's rounds, or its seconds on a clock.
pub const MAX_LENGTH: i64 = 1_000_000;
/// Actions in one round, or in one instant on a clock.
pub const MAX_ACTIONS_IN_ROUND: u32 = 10_000;
/// Hooks and moves running inside each other, as when they set each other off.
pub const MAX_DEPTH: u32 = 128;
/// Effects, rules, hits and dice in one step.
pub const MAX_WORK_IN_STEP: u64 = 1_000_000;
/// Effects, rules, hits and dice in one battle.
pub const MAX_WORK_IN_BATTLE: u64 = 50_000_000;
/// Actors on one side at once.
pub const MAX_ACTORS_ON_SIDE: usize = 500;
/// Actors that enter one battle.
pub const MAX_ACTORS_IN_BATTLE: usize = 20_000;
/// Delayed effects waiting at once.
pub const MAX_DELAYED: usize = 10_000;
/// Stacks of one status.
pub const MAX_STACKS: i64 = 1_000_000;
/// Stages of a run.
pub const MAX_STAGES: usize = 100;
/// Waves on one side.
pub const MAX_WAVES: usize = 1_000;
/// The highest level of a curve, and the most arenas.
pub const MAX_LEVEL: i64 = 10_000;
/// The highest merge level.
pub const MAX_MERGE: i64 = 30;
/// Values in a rolling window, and moves that `last_move` looks back.
pub const MAX_WINDOW: u32 = 100;
/// Decimal places of a stat.
pub const MAX_DECIMALS: u32 = 6;
/// Parts of formulas and effects that come from writing out routines, brains and derived stats.
pub const MAX_COMPILED_PARTS: usize = 1_000_000;
