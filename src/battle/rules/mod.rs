//! One encounter, compiled into dense tables. It holds only what that encounter can reach.

mod behaviour;
mod cast;
pub(super) mod cell;
mod formula;
mod held;
mod layout;
mod range;
mod run;
mod weights;

use std::ops::{Index, IndexMut};
use std::sync::Arc;

pub(super) use behaviour::*;
pub(super) use cast::*;
pub(super) use formula::*;
pub(super) use held::Held;
pub(super) use weights::Weights;

use super::fast::LazyProgram;
pub(super) use super::fast::{Amount, Int};
use super::players::LazyBestPlay;
pub(super) use super::time::TICKS_PER_SECOND;
use super::{ActorId, Cause, CurveValues, State};
use crate::formula::{Number, Round};
use crate::project::model::CooldownUnit;
use crate::project::model::Player;
use crate::project::{Id, Place};
pub(super) use run::{Run, Stage};

/// A position among the cells of a state, or within a row.
pub(super) type Offset = u32;

/// The number that a cell stands for, where `scale` is positive.
pub(super) fn scaled(value: i64, scale: i64) -> Number {
    Number::ratio(value, scale).unwrap_or(Number::ZERO)
}

macro_rules! ids {
    ($($(#[doc = $help:literal])* $visibility:vis $name:ident indexes $entry:ty;)*) => {$(
        $(#[doc = $help])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        $visibility struct $name(pub(in crate::battle) u32);

        impl Index<$name> for Entries<$entry> {
            type Output = $entry;

            #[inline]
            fn index(&self, id: $name) -> &$entry {
                &self.0[id.0 as usize]
            }
        }

        impl IndexMut<$name> for Entries<$entry> {
            fn index_mut(&mut self, id: $name) -> &mut $entry {
                &mut self.0[id.0 as usize]
            }
        }

        impl Entries<$entry> {
            pub fn add(&mut self, entry: $entry) -> $name {
                self.0.push(entry);
                $name(self.0.len() as u32 - 1)
            }
        }
    )*};
}

/// A table that only its own kind of id can index.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Entries<T>(pub Vec<T>);

impl<T> Default for Entries<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

ids! {
    /// A move of one [`Rules`].
    pub MoveId indexes Move;
    /// A stat, a counter or a pool of one [`Rules`].
    pub StatId indexes Stat;
    /// A status, a tag, an item or a set bonus of one [`Rules`].
    pub StatusId indexes Status;
    /// One of the project's actors, in one [`Rules`]. A battle can hold many of a kind.
    pub KindId indexes Kind;
    pub(crate) BuildId indexes Build;
    pub(super) RuleId indexes Rule;
    pub(super) SiteId indexes Site;
    pub(super) ValueId indexes MoveValue;
    pub(super) CurveId indexes (Id, Arc<CurveValues>);
}

impl StatId {
    pub(super) const HP: Self = Self(cell::HP);
    pub(super) const MAX_HP: Self = Self(cell::MAX_HP);
}

impl MoveId {
    /// Its position in [`Rules::move_ids`].
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// In a cell, 0 is left for no move.
    pub(super) fn to_cell(self) -> i64 {
        i64::from(self.0) + 1
    }
}

impl KindId {
    /// Its position in [`Rules::kind_ids`].
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// In a cell, 0 is left for nobody.
    pub(super) fn to_cell(self) -> i64 {
        i64::from(self.0) + 1
    }

    pub(super) fn from_cell(value: i64) -> Self {
        Self((value - 1).max(0) as u32)
    }
}

/// What something is called, and where it is defined.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Label {
    /// Its id.
    pub id: Id,
    /// The name that people see: its own, or else one made from its id.
    pub name: Arc<str>,
    /// Where it is defined.
    pub place: Place,
}

impl Label {
    /// `name`, or if that is empty, `id` as words: `fire_ball` gives `Fire ball`.
    pub(crate) fn display_name(id: &str, name: &str) -> String {
        if !name.is_empty() {
            return name.to_owned();
        }
        const INITIALS: [&str; 5] = ["HP", "MP", "SP", "TP", "XP"];
        let initials = |word: &str| INITIALS.into_iter().find(|it| it.eq_ignore_ascii_case(word));
        let words: Vec<&str> = id.split('_').map(|word| initials(word).unwrap_or(word)).collect();
        let words = words.join(" ");
        let mut letters = words.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
    }

    pub(crate) fn new(id: &Id, name: &str, place: &Place) -> Self {
        Self { id: id.clone(), name: Self::display_name(id, name).into(), place: place.clone() }
    }
}

/// One encounter of a project, ready to play. Equal rules give the same battle on every seed.
#[derive(Clone, Debug, PartialEq)]
pub struct Rules {
    pub(super) encounter: Label,
    pub(super) rounding: Round,
    pub(super) turns: Turns,
    pub(super) sides: [Side; 2],
    pub(super) kinds: Entries<Kind>,
    pub(super) builds: Entries<Build>,
    pub(super) stats: Entries<Stat>,
    pub(super) statuses: Entries<Status>,
    pub(super) moves: Entries<Move>,
    pub(super) move_values: Entries<MoveValue>,
    pub(super) brain_rules: Entries<Rule>,
    pub(super) sites: Entries<Site>,
    pub(super) curves: Entries<(Id, Arc<CurveValues>)>,
    pub(super) hit: HitRule,
    pub(super) hooks: [Hooks; MOMENTS],
    pub(super) pulses: Vec<Pulse>,
    pub(super) delays: Vec<Delay>,
    pub(super) redirects: Vec<Redirect>,
    /// Each timed status with its flag.
    pub(super) timed: Vec<(StatusId, Offset)>,
    pub(super) turn_skippers: Vec<StatusId>,
    /// The statuses whose duration counts turns.
    pub(super) turn_counted: Vec<StatusId>,
    /// The statuses that choose for their holder, each with its rule.
    pub(super) takeovers: Vec<(StatusId, RuleId)>,
    pub(super) any_timed: Held,
    pub(super) any_turn_skipper: Held,
    pub(super) any_turn_counted: Held,
    pub(super) any_redirect: Held,
    /// Whether HP only has to stay from 0 to a maximum that nothing modifies.
    pub(super) is_hp_simple: bool,
    /// Whether these are the rules of the hits-to-kill table, and not of an encounter.
    pub(super) is_table: bool,
    pub(super) has_revival: bool,
    /// In the table, the stats that change and that no compiled rule reads.
    pub(super) tallies: Vec<Offset>,
    /// Whether any hook can cancel or redirect something.
    pub(super) can_divert: bool,
    /// Whether any rule reads or changes a place in a line.
    pub(super) has_lines: bool,
    pub(super) reads_plans: bool,
    pub(super) is_usual_aim_single: bool,
    pub(super) cooldown_cells: Vec<Offset>,
    /// The user's cells with its last moves, from the latest. Empty if nothing reads them.
    pub(super) history: Vec<Offset>,
    pub(super) streak: Option<Offset>,
    pub(super) row_size: usize,
    pub(super) locals: Offset,
    pub(super) globals: Offset,
    /// The cells before the first actor's row.
    pub(super) blank_cells: Vec<i64>,
    pub(super) program: LazyProgram,
    /// Who decides for the party, in place of its brains.
    pub(super) player: Player,
    pub(super) best_play: LazyBestPlay,
    pub(super) reads_round: bool,
    /// The moves that `last_move` or `streak` asks about, as a cell holds them.
    pub(super) remembered: Vec<i64>,
    pub(super) run: Run,
}

/// The project's damage rule.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct HitRule {
    pub steps: Vec<Store>,
    /// The position of the step that makes a hit miss.
    pub miss: Option<usize>,
    /// The locals below this belong to the hit that is landing.
    pub cells: Offset,
    /// Whether `base` and `amount` have a denominator.
    pub is_fractional: bool,
}

impl HitRule {
    /// A hit's `base` or `amount`.
    #[inline(always)]
    pub fn local(&self, offset: Offset) -> Local {
        Local { offset, scale: (!self.is_fractional).then_some(1) }
    }
}

impl Rules {
    /// The encounter.
    pub fn encounter(&self) -> &Label {
        &self.encounter
    }

    /// Whether battles run on a clock, and not in rounds.
    pub fn is_on_clock(&self) -> bool {
        matches!(self.turns.order, Order::Clock { .. })
    }

    /// The kinds of actor that a side lines up, in any wave.
    pub(crate) fn lined_up(&self, team: super::Team) -> impl Iterator<Item = &Label> {
        let slots = self.sides[team as usize].waves.iter().flatten();
        slots.map(|(build, _)| self.kind(self.builds[*build].kind))
    }

    /// What cooldowns count.
    pub fn cooldown_unit(&self) -> CooldownUnit {
        self.turns.cooldowns
    }

    /// The rounds, or seconds, after which a battle is a draw.
    pub fn limit(&self) -> Number {
        scaled(self.turns.limit, self.time_scale())
    }

    /// Every move that the encounter can reach.
    pub fn move_ids(&self) -> impl ExactSizeIterator<Item = MoveId> + use<> {
        (0..self.moves.0.len() as u32).map(MoveId)
    }

    /// Every kind of actor that the encounter fields, summons or mentions.
    pub fn kind_ids(&self) -> impl ExactSizeIterator<Item = KindId> + use<> {
        (0..self.kinds.0.len() as u32).map(KindId)
    }

    /// Every stat that the encounter gives or mentions.
    pub fn stat_ids(&self) -> impl Iterator<Item = StatId> + use<> {
        (0..self.stats.0.len() as u32).map(StatId)
    }

    /// Every status, tag, item and set bonus that the encounter can reach.
    pub fn status_ids(&self) -> impl Iterator<Item = StatusId> {
        let all = (0..self.statuses.0.len() as u32).map(StatusId);
        all.filter(|&id| self.statuses[id].kind != StatusKind::Own)
    }

    /// The move with that id, if the encounter can reach it.
    pub fn find_move(&self, id: &str) -> Option<MoveId> {
        self.move_ids().find(|&known| &*self.moves[known].label.id == id)
    }

    /// A move's names.
    pub fn move_label(&self, id: MoveId) -> &Label {
        &self.moves[id].label
    }

    /// The names of a kind of actor.
    pub fn kind(&self, id: KindId) -> &Label {
        &self.kinds[id].label
    }

    /// A stat's names.
    pub fn stat(&self, id: StatId) -> &Label {
        &self.stats[id].label
    }

    /// The names of a status, a tag, an item or a set bonus.
    pub fn status(&self, id: StatusId) -> &Label {
        &self.statuses[id].label
    }

    /// Whether a strike only takes HP, and lands each hit that it opens on whom it was aimed at.
    pub(super) fn is_simple(&self, strike: &Strike) -> bool {
        strike.takes_hp() && self.hit.miss.is_none() && !self.can_divert
    }

    /// What a duration's cell is divided by, to give rounds or seconds.
    pub(super) fn time_scale(&self) -> i64 {
        if self.is_on_clock() { TICKS_PER_SECOND } else { 1 }
    }

    #[inline(always)]
    pub(super) fn build_of(&self, state: &State, actor: ActorId) -> &Build {
        &self.builds[BuildId(state.get(actor, cell::BUILD) as u32)]
    }

    /// Whether an aim never finds more than one actor.
    pub(super) fn aims_at_one(&self, aim: &Aim) -> bool {
        match aim {
            Aim::Usual => self.is_usual_aim_single,
            Aim::User => true,
            _ => aim.chooses_one(),
        }
    }

    pub(super) fn cause_of(&self, hook: &Hook) -> Cause {
        match self.statuses[hook.status].kind {
            StatusKind::Own => Cause::Own,
            StatusKind::Timed | StatusKind::Mark => Cause::Status(hook.status),
        }
    }

    /// The cell that holds an actor's stat, before modifiers.
    #[inline(always)]
    pub(super) fn address(&self, state: &State, actor: ActorId, id: StatId) -> usize {
        match self.stats[id].home {
            StatHome::Own(offset) | StatHome::Window { offset, .. } => (actor.0 + offset) as usize,
            StatHome::Pool(offset) => (self.globals + offset) as usize + state.team(actor) as usize,
        }
    }
}
