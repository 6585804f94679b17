//! Questions about many battles.
//!
//! Invariant: an answer depends on the project and the request alone, never on the number of
//! threads. Tallies are whole numbers, which add up the same in any order.

mod arenas;
mod audit;
mod breakdown;
mod cast;
mod cell_story;
mod compare;
mod count;
mod enemy_hp;
mod exact;
mod find;
mod fit;
mod grid;
mod hits_to_kill;
mod hp_bands;
mod hp_trace;
mod ledger;
mod measure;
mod odds;
mod paired;
mod play_on;
mod rule_odds;
mod rule_use;
mod run;
mod sensitivity;
mod simulate;
mod statistics;
mod sums;
mod sweep;
mod targets;
mod trial;
mod tune;
mod vary;

pub use arenas::{Arena, across_arenas};
pub use audit::{Audit, AuditStopped, Finding, FindingKind, Grounds, Scenario, audit};
pub use breakdown::{Breakdown, Total, break_down};
pub use cast::Member;
pub use cell_story::{CellAddress, CellStory, Lever, Step, TippingPoint, explain_cell};
pub use compare::{Comparison, EncounterChange, MovedCell, compare};
pub use count::{Count, Spread};
pub use exact::{Solution, solve};
pub use find::{FindStopped, Finder, Found, Keep, Matches, Query, Ranking};
pub use fit::{Fit, FitRequest, Misfit, fit};
pub use hits_to_kill::{Cell, HitsToKill, Row, RowKind, Standard, TableRequest, hits_to_kill};
pub use hp_bands::{HpBand, HpSample};
pub use measure::{Fighter, Flow, Measure, Source};
pub use odds::{Odds, Situation, odds};
pub use paired::{Change, PairStopped, Paired, play_paired};
pub use rule_odds::{RuleOdds, weight_for_share};
pub use rule_use::{Obstacle, RuleCounts, RuleUse, rule_use};
pub use run::{Progress, Run, Stopped};
pub(crate) use run::{STACK_BYTES, thread_pool};
pub use sensitivity::{Effect, Evidence, Nudge, Nudges, Sensitivity};
pub use simulate::{LengthBar, MoveUses, Summary, simulate};
pub use statistics::{Interval, percent, wilson};
pub use sweep::{Sweep, SweepPoint};
pub use targets::{TargetResult, Verdict, check_targets};
pub use tune::{Aim, Confirmed, Tried, Tune, Tuned};
pub use vary::{Vary, VaryStopped};

pub(crate) use arenas::{arena_by_arena, at_arena};
pub(crate) use audit::AUDIT_BATTLES;
pub(crate) use enemy_hp::enemy_hp;
pub(crate) use find::Hint;
pub(crate) use grid::{GridCell, grid_cell};
pub(crate) use hits_to_kill::{boss_arenas, hits_to_kill_unless_cancelled};
pub(crate) use play_on::Position;
pub(crate) use statistics::grouped;
pub(crate) use sweep::Plotted;
pub(crate) use targets::{Checker, with_targets_of};
pub(crate) use vary::{round_step, typed_number, with_values};
