//! A battle between two steps: a plain value, with no generator and no tallies.
//!
//! Every number lives in one array of cells: a row of zeros that stands for nobody, the locals,
//! the globals, and then a row for each actor in order of entry.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::rules::{Held, Offset, Status, cell};
use super::time::{TICKS_PER_SECOND, Time};
use super::{Cause, Decision, Effort, KindId, MoveId, Rules, StatusId};
use crate::formula::Number;

/// How a battle ended, for the party.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// No enemy is left standing.
    Win,
    /// No one in the party is left standing.
    Loss,
    /// The limit was reached, or both sides fell together.
    Draw,
}

/// One of the two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Team {
    /// The side whose wins are reported.
    Party,
    /// The other side.
    Enemies,
}

impl Team {
    /// Both, the party first.
    pub const BOTH: [Self; 2] = [Self::Party, Self::Enemies];

    /// The opposing side.
    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

/// An actor in one battle, for the whole of that battle. Ids sort in order of entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ActorId(pub(super) Offset);

impl ActorId {
    /// Reads as 0 in every stat, and ignores every effect.
    pub(super) const NOBODY: Self = Self(0);
}

/// Something due on the clock. The order of the fields is the order in which timers go off.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Timer {
    pub at: Time,
    pub alarm: Alarm,
    pub actor: ActorId,
}

/// A pulse comes before an expiry, so that a status of 3 seconds pulses at 1, 2 and 3.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Alarm {
    Pulse(u32),
    Delayed,
    /// With its rank, so that statuses run out in the order in which the project lists them.
    Expiry(u32, StatusId),
    ExtraTurn,
    Turn(Team),
    Departure,
}

/// Effects waiting for their round or their time.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Waiting {
    pub due: Time,
    pub delay: u32,
    pub user: ActorId,
    pub target: ActorId,
    pub it: ActorId,
    pub cause: Cause,
    pub current_move: Option<MoveId>,
    /// The values of the locals that the effects can read.
    pub captured: Vec<Number>,
}

/// What an actor will do with a turn that is yet to come.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Plan {
    pub actor: ActorId,
    pub decision: Decision,
    pub stage: Stage,
    /// Whether its target was in the fight. One who has since fallen or stood up is let go.
    pub was_fighting: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Stage {
    /// It is the decision of the turn that is open.
    Forced,
    /// It was chosen at the start of this round.
    Chosen,
    /// It is played from this round on. On a clock, its timer says when.
    Windup(u32),
    /// It has been played, and costs the turns up to the end of this round.
    Recovery(u32),
}

/// Stacks of a status that were given together, and have a timer of their own.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Layer {
    pub actor: ActorId,
    pub status: StatusId,
    /// As in the status's own cell.
    pub ends: Time,
    pub stacks: i64,
}

/// A battle between two steps.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub(super) cells: Vec<i64>,
    /// Those who haven't left, in listed order, the party first.
    pub(super) roster: Vec<ActorId>,
    pub(super) party_size: usize,
    /// How many on each side stand and can be aimed at.
    pub(super) fighting: [u32; 2],
    /// How many on each side wait on the bench.
    pub(super) benched: [u32; 2],
    /// How many waves each side has sent.
    pub(super) waves: [u32; 2],
    /// With the soonest last.
    pub(super) timers: Vec<Timer>,
    pub(super) waiting: Vec<Waiting>,
    pub(super) plans: Vec<Plan>,
    /// Whether the round's moves are still being chosen, before anyone acts.
    pub(super) is_choosing: bool,
    /// Sorted.
    pub(super) layers: Vec<Layer>,
    pub(super) round: u32,
    /// A battle in rounds stays at 0.
    pub(super) now: Time,
    /// The stage of a run, from 0, and the rounds or the time that the earlier ones took.
    pub(super) stage: usize,
    pub(super) past: (u32, Time),
    /// The fractions of a tick of the times that cells hold, sorted by cell.
    pub(super) fractions: Vec<(Offset, Arc<Number>)>,
    pub(crate) effort: Effort,
    /// The actor whose turn is open, and whose move is yet to be performed.
    pub(super) acting: ActorId,
    pub(super) outcome: Option<Outcome>,
}

impl Clone for State {
    fn clone(&self) -> Self {
        let mut copy = Self::EMPTY;
        copy.clone_from(self);
        copy
    }

    /// Keeps the memory, which a derived one wouldn't.
    fn clone_from(&mut self, source: &Self) {
        let Self {
            cells,
            roster,
            party_size,
            fighting,
            waves,
            timers,
            waiting,
            plans,
            is_choosing,
            layers,
            benched,
            round,
            now,
            stage,
            past,
            fractions,
            effort,
            acting,
            outcome,
        } = source;
        self.cells.clone_from(cells);
        self.roster.clone_from(roster);
        self.party_size = *party_size;
        self.timers.clone_from(timers);
        self.waiting.clone_from(waiting);
        self.plans.clone_from(plans);
        self.layers.clone_from(layers);
        (self.is_choosing, self.benched) = (*is_choosing, *benched);
        self.now.clone_from(now);
        (self.stage, self.past) = (*stage, past.clone());
        self.fractions.clone_from(fractions);
        (self.fighting, self.waves, self.round, self.effort) = (*fighting, *waves, *round, *effort);
        (self.acting, self.outcome) = (*acting, *outcome);
    }
}

impl State {
    pub(super) const EMPTY: Self = Self {
        cells: Vec::new(),
        roster: Vec::new(),
        party_size: 0,
        fighting: [0; 2],
        waves: [0; 2],
        timers: Vec::new(),
        waiting: Vec::new(),
        plans: Vec::new(),
        is_choosing: false,
        layers: Vec::new(),
        benched: [0; 2],
        round: 0,
        now: Time::ZERO,
        stage: 0,
        past: (0, Time::ZERO),
        fractions: Vec::new(),
        effort: Effort::NONE,
        acting: ActorId::NOBODY,
        outcome: None,
    };

    /// A battle before its first step, which brings in the starting line-ups.
    pub fn new(rules: &Rules) -> Self {
        Self { cells: rules.blank_cells.clone(), ..Self::EMPTY }
    }

    /// Goes back to before the first step, and keeps the memory.
    pub fn restart(&mut self, rules: &Rules) {
        self.cells.clone_from(&rules.blank_cells);
        (self.stage, self.past, self.effort) = (0, (0, Time::ZERO), Effort::NONE);
        self.clear_field();
    }

    /// Takes everyone off their sides, and turns the clock back. The cells stay.
    pub(super) fn clear_field(&mut self) {
        self.roster.clear();
        self.party_size = 0;
        self.timers.clear();
        self.waiting.clear();
        self.plans.clear();
        self.layers.clear();
        (self.is_choosing, self.benched) = (false, [0; 2]);
        self.fractions.clear();
        (self.fighting, self.waves, self.round) = ([0; 2], [0; 2], 0);
        self.now = Time::ZERO;
        (self.acting, self.outcome) = (ActorId::NOBODY, None);
    }

    /// How many numbers it holds.
    pub(crate) fn size(&self) -> usize {
        self.cells.len()
    }

    /// How the battle ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The round, from 1. On a clock, the second that is running, from 1. It counts on through the
    /// stages of a run, as the time does.
    pub fn round(&self) -> u32 {
        match self.past.1 == Time::ZERO {
            true => self.past.0 + self.round,
            false => (self.microseconds() / TICKS_PER_SECOND + 1) as u32,
        }
    }

    /// The stage of a run, from 0.
    pub fn stage(&self) -> usize {
        self.stage
    }

    /// A time of this stage, counted from the start of the run.
    pub(super) fn in_run(&self, time: &Time) -> Time {
        self.past.1.plus(time)
    }

    /// The time on the clock, or else the round.
    pub(super) fn moment(&self, rules: &Rules) -> Time {
        if rules.is_on_clock() { self.now.clone() } else { Time::whole(self.round.into()) }
    }

    /// The wave of the side that has sent more, from 1.
    pub(super) fn wave(&self) -> u32 {
        self.waves[0].max(self.waves[1])
    }

    /// The time on the clock. A battle in rounds stays at 0.
    pub fn seconds(&self) -> Number {
        self.in_run(&self.now).in_units(TICKS_PER_SECOND)
    }

    /// The time on the clock, in millionths of a second, rounded down.
    pub fn microseconds(&self) -> i64 {
        self.in_run(&self.now).ticks
    }

    /// Those on a side who haven't left, standing or fallen, in listed order.
    #[inline]
    pub fn members(&self, team: Team) -> &[ActorId] {
        let (party, enemies) = self.roster.split_at(self.party_size);
        if team == Team::Party { party } else { enemies }
    }

    /// Everyone who has entered so far, in order of entry.
    pub fn actors(&self, rules: &Rules) -> impl Iterator<Item = ActorId> + use<> {
        let rows = rules.blank_cells.len()..self.cells.len();
        rows.step_by(rules.row_size).map(|row| ActorId(row as Offset))
    }

    /// An actor's position in [`State::actors`].
    pub fn position(&self, actor: ActorId) -> usize {
        self.get(actor, cell::POSITION) as usize
    }

    /// An actor's HP.
    pub fn hp(&self, actor: ActorId) -> i64 {
        self.get(actor, cell::HP)
    }

    /// Whether an actor has neither fallen nor left.
    #[inline]
    pub fn is_standing(&self, actor: ActorId) -> bool {
        self.get(actor, cell::STANDING) != 0
    }

    /// The HP of those on a side who stand and can be aimed at, or wait on its bench.
    pub fn side_hp(&self, team: Team) -> u64 {
        let counts = |it: &&ActorId| self.is_fighting(**it) || self.is_benched(**it);
        let fighting = self.members(team).iter().filter(counts);
        fighting.fold(0, |sum, &actor| sum.saturating_add(self.hp(actor).max(0) as u64))
    }

    /// Whether a side has no one standing and no wave to come.
    pub(crate) fn is_out(&self, rules: &Rules, team: Team) -> bool {
        let side = team as usize;
        self.is_beaten(team) && self.waves[side] as usize >= rules.at(self).sides[side].waves.len()
    }

    #[inline]
    pub(super) fn is_beaten(&self, team: Team) -> bool {
        self.fighting[team as usize] == 0 && self.benched[team as usize] == 0
    }

    #[inline]
    pub(super) fn is_fighting(&self, actor: ActorId) -> bool {
        self.get(actor, cell::FIGHTING) != 0
    }

    #[inline]
    pub(super) fn is_fallen(&self, actor: ActorId) -> bool {
        self.get(actor, cell::FALLEN) != 0
    }

    #[inline]
    pub(super) fn is_benched(&self, actor: ActorId) -> bool {
        self.get(actor, cell::BENCHED) != 0
    }

    /// An actor's side.
    #[inline]
    pub fn team(&self, actor: ActorId) -> Team {
        if self.get(actor, cell::TEAM) == 0 { Team::Party } else { Team::Enemies }
    }

    /// Which of the project's actors this is one of.
    #[inline]
    pub fn kind(&self, actor: ActorId) -> KindId {
        KindId::from_cell(self.get(actor, cell::KIND))
    }

    /// An actor's id in the project, with its number if it isn't the first: `rat`, `rat#2`.
    pub fn label(&self, rules: &Rules, actor: ActorId) -> String {
        let id = &rules.kind(self.kind(actor)).id;
        match self.get(actor, cell::NUMBER) {
            1 => id.to_string(),
            number => format!("{id}#{number}"),
        }
    }

    /// The actor with that [label](State::label).
    pub fn find(&self, rules: &Rules, label: &str) -> Option<ActorId> {
        let label = label.strip_suffix("#1").unwrap_or(label);
        self.actors(rules).find(|&actor| self.label(rules, actor) == label)
    }

    /// False only if the actor surely has none of these statuses.
    #[inline(always)]
    pub(super) fn may_hold(&self, actor: ActorId, statuses: Held) -> bool {
        !statuses.is_empty() && self.get(actor, cell::HELD) & statuses.0 != 0
    }

    /// Sets a status's flag, which is 0 for one that isn't held.
    #[inline]
    pub(super) fn set_flag(&mut self, actor: ActorId, status: &Status, value: i64) {
        *self.at(actor, status.flag) = value;
        let held = self.at(actor, cell::HELD);
        *held =
            if value == 0 { *held & !status.bit.0 | Held::ALWAYS.0 } else { *held | status.bit.0 };
    }

    #[inline(always)]
    pub(super) fn get(&self, actor: ActorId, offset: Offset) -> i64 {
        self.cells[actor.0 as usize + offset as usize]
    }

    #[inline(always)]
    pub(super) fn at(&mut self, actor: ActorId, offset: Offset) -> &mut i64 {
        &mut self.cells[actor.0 as usize + offset as usize]
    }

    /// Reads a cell that holds a time.
    #[inline(always)]
    pub(super) fn time_in(&self, actor: ActorId, offset: Offset) -> Time {
        let found = self.fractions.binary_search_by_key(&(actor.0 + offset), |(cell, _)| *cell);
        let fraction = found.ok().map(|position| self.fractions[position].1.clone());
        Time { ticks: self.get(actor, offset), fraction }
    }

    #[inline(always)]
    pub(super) fn set_time_in(&mut self, actor: ActorId, offset: Offset, time: &Time) {
        *self.at(actor, offset) = time.ticks;
        if time.fraction.is_some() || !self.fractions.is_empty() {
            self.set_fraction(actor.0 + offset, time.fraction.clone());
        }
    }

    #[inline(never)]
    fn set_fraction(&mut self, cell: Offset, fraction: Option<Arc<Number>>) {
        let first = self.fractions.partition_point(|(other, _)| *other < cell);
        let end = self.fractions.partition_point(|(other, _)| *other <= cell);
        self.fractions.splice(first..end, fraction.map(|fraction| (cell, fraction)));
    }

    /// The cells that every actor has.
    #[inline(always)]
    pub(super) fn row_mut(&mut self, actor: ActorId) -> &mut [i64] {
        &mut self.cells[actor.0 as usize..actor.0 as usize + cell::FIXED_IN_ROW as usize]
    }

    /// Adds an actor at the end of its side.
    pub(super) fn enlist(&mut self, actor: ActorId, team: Team) {
        if team == Team::Party {
            self.roster.insert(self.party_size, actor);
            self.party_size += 1;
        } else {
            self.roster.push(actor);
        }
    }

    pub(super) fn strike_off(&mut self, actor: ActorId) {
        if let Some(position) = self.roster.iter().position(|&member| member == actor) {
            self.roster.remove(position);
            self.party_size -= usize::from(position < self.party_size);
        }
    }

    /// Reads a cell that holds an actor.
    pub(super) fn actor_in(&self, actor: ActorId, offset: Offset) -> ActorId {
        ActorId(self.get(actor, offset) as Offset)
    }

    pub(super) fn schedule(&mut self, timer: Timer) {
        let is_later = |other: &Timer| match other.at.ticks == timer.at.ticks {
            true => *other > timer,
            false => other.at.ticks > timer.at.ticks,
        };
        let position = self.timers.iter().position(|it| !is_later(it)).unwrap_or(self.timers.len());
        self.timers.insert(position, timer);
    }
}
