//! The cells that every actor's row starts with, and those that the locals start with.

use super::Offset;

pub const HP: Offset = 0;
pub const MAX_HP: Offset = 1;
pub const LEVEL: Offset = 2;
// The next cell holds `merge`, which only formulas read.
pub const STANDING: Offset = 4;
/// Standing, and neither untargetable nor on the bench.
pub const FIGHTING: Offset = 5;
pub const FALLEN: Offset = 6;
pub const TEAM: Offset = 7;
pub const ACTIONS_LEFT: Offset = 8;
/// Actions for the next round. On a clock, it goes below 0 for turns to lose.
pub const PROMISED: Offset = 9;
/// Its place in this round's order by speed, from 0.
pub const INITIATIVE: Offset = 10;
pub const KIND: Offset = 11;
pub const BUILD: Offset = 12;
/// Which row it is, from 0.
pub const POSITION: Offset = 13;
/// Which of its kind it is, from 1.
pub const NUMBER: Offset = 14;
/// What its streams of chance are made from.
pub const KEY: Offset = 15;
pub const STREAMS_USED: Offset = 16;
pub const SUMMONER: Offset = 17;
pub const SUMMONS_MADE: Offset = 18;
/// The last round of a summon, or 0.
pub const LAST_ROUND: Offset = 19;
/// On a clock, whether it has no next turn since its interval is 0.
pub const DORMANT: Offset = 20;
/// Its statuses, as a [`Held`](super::Held).
pub const HELD: Offset = 21;
/// Sorts a side's line from the front.
pub const LINE: Offset = 22;
/// Standing, and waiting on the bench.
pub const BENCHED: Offset = 23;
pub const FIXED_IN_ROW: Offset = 24;

/// A numerator and a denominator, as is `AMOUNT`.
pub const BASE: Offset = 0;
pub const AMOUNT: Offset = 2;
pub const LOST: Offset = 4;
pub const FIXED_LOCALS: Offset = 5;
