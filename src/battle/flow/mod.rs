//! The course of a battle, one step at a time: turns, time, the roster, stats and statuses.
//!
//! Both executors share it. It knows nothing of how either runs a brain, a move or a formula, beyond
//! the calls in `executor.rs`, and it gives no reasons.

mod adjust;
mod clock;
mod decide;
mod delays;
mod divert;
mod executor;
mod falls;
mod faults;
mod gauge;
mod groups;
mod harm;
mod line;
mod moves;
mod options;
mod plans;
mod roll;
mod roster;
mod rounds;
mod scene;
mod stacks;
mod stages;
mod stats;
mod statuses;
mod trial;
mod turn;

pub use adjust::Adjustment;
pub(super) use divert::Verdict;
use falls::Spent;
pub(super) use groups::{Actors, Valued, ranked};
use harm::OpenHit;
pub(crate) use trial::Pairing;

use smallvec::SmallVec;

use super::fast::{Program, Stacks};
use super::limits::{MAX_WORK_IN_BATTLE, MAX_WORK_IN_STEP};
use super::rules::{Base, Offset, cell};
use super::{
    ActorId, Blocker, Cause, Chance, Detail, Effort, Event, Fault, MoveId, Observer, Outcome,
    Rules, StatId, State, StatusId, Team,
};
use crate::project::model::Player;

/// What an actor does with an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Decision {
    /// It uses a move.
    Use {
        /// The move.
        id: MoveId,
        /// Whom it aims at, in place of the one that the move would pick.
        target: Option<ActorId>,
    },
    /// It spends the action on nothing.
    Wait,
    /// It has no move available.
    Stuck,
}

/// The step is cut short, by the end of the battle or by a fault. It carries nothing, so that a
/// result fits in registers.
#[derive(Debug)]
pub(super) struct Halt;

pub(super) type Flow<T = ()> = Result<T, Halt>;

/// Whose effects are running, and for what.
#[derive(Clone, Copy)]
pub(super) struct Context {
    /// Indexed by [`Base`].
    bases: [Offset; 5],
    pub cause: Cause,
    pub current_move: Option<MoveId>,
    /// Whether a move is under way, whose hits stop if its user falls.
    needs_user: bool,
}

/// The parts of a step that have a stream of chance to themselves.
#[derive(Clone, Copy)]
enum Part {
    Entry,
    RoundStart,
    RoundHooks,
    RoundEnd,
    TurnStart,
    Decision,
    Performance,
    Timer,
}

/// Plays the steps of a [`State`], with a source of chance and an observer.
///
/// It holds nothing of the battle itself, so one can be made for each step. After a [`Fault`],
/// the state shows the battle at the fault and can't be played on.
pub struct Battle<'a> {
    /// Those of the stage that is under way, and those of the whole encounter.
    pub(super) rules: &'a Rules,
    pub(super) all_rules: &'a Rules,
    pub(super) player: Player,
    /// Whether the plain executor plays all of it.
    is_plain: bool,
    pub(super) program: &'a Program,
    pub(super) stacks: Stacks,
    /// Where the state is between calls.
    home: &'a mut State,
    /// During a call it is moved here, which saves a pointer on the way to each cell.
    pub(super) state: State,
    chance: &'a mut dyn Chance,
    /// The stream that has begun, and that `chance` is yet to be told of.
    stream: Option<(ActorId, Part)>,
    pub(super) observer: &'a mut dyn Observer,
    pub(super) detail: Detail,
    pub(super) context: Context,
    /// What the latest rule of a brain has chosen.
    chosen: Decision,
    pub(super) fault: Option<Box<Fault>>,
    is_fault_placed: bool,
    pub(super) depth: u32,
    hit: OpenHit,
    /// How many hits, losses and heals are under way, one inside another.
    open_hits: u32,
    /// The hits that have been interrupted, and the locals to go back to, innermost last.
    outer_hits: SmallVec<[OpenHit; 4]>,
    saved_locals: SmallVec<[i64; 32]>,
    open_falls: u32,
    /// What the hooks that are running have made of what is about to land.
    pub(super) verdict: Verdict,
    /// While those before a status run, which one it is.
    pub(super) incoming: Option<StatusId>,
    /// While blows land together, those whom they have left with no HP.
    pub(super) spent: Option<Vec<Spent>>,
    /// Whether exact odds are being walked, whose paths can meet.
    lets_paths_meet: bool,
    /// The actor whose HP is watched, until something depends on it.
    hp_unread: Option<ActorId>,
}

impl<'a> Battle<'a> {
    /// A player of `state`, which has to come from the same `rules`.
    pub fn new(
        rules: &'a Rules,
        state: &'a mut State,
        chance: &'a mut dyn Chance,
        observer: &'a mut dyn Observer,
    ) -> Self {
        let bases = [0, 0, 0, rules.locals, rules.globals];
        let (all_rules, rules) = (rules, rules.at(state));
        Self {
            rules,
            all_rules,
            player: all_rules.player,
            is_plain: observer.detail() == Detail::Reasons,
            program: rules.program(),
            stacks: Stacks::default(),
            home: state,
            state: State::EMPTY,
            chance,
            stream: None,
            detail: observer.detail(),
            observer,
            context: Context { bases, cause: Cause::Own, current_move: None, needs_user: false },
            chosen: Decision::Stuck,
            fault: None,
            is_fault_placed: false,
            depth: 0,
            open_hits: 0,
            hit: OpenHit { target: ActorId::NOBODY, is_non_lethal: false },
            outer_hits: SmallVec::new(),
            saved_locals: SmallVec::new(),
            open_falls: 0,
            verdict: Verdict::Stands,
            incoming: None,
            spent: None,
            lets_paths_meet: false,
            hp_unread: None,
        }
    }

    /// The battle as it stands.
    pub fn state(&self) -> &State {
        self.home
    }

    /// Plays to the end.
    pub fn play(&mut self) -> Result<Outcome, Fault> {
        // The end of a stage halts it too.
        loop {
            if let Some(outcome) = self.home.outcome {
                return Ok(outcome);
            }
            self.guarded(|battle| -> Flow {
                loop {
                    battle.play_step()?;
                }
            })?;
        }
    }

    /// Plays up to `most` steps, and gives how many. With a `habit`, that actor makes that decision
    /// whenever it can.
    pub(super) fn play_steps(
        &mut self,
        most: u64,
        habit: Option<(ActorId, Decision)>,
    ) -> Result<u64, Fault> {
        let mut played = 0;
        while played < most && self.home.outcome.is_none() {
            self.guarded(|battle| -> Flow {
                while played < most {
                    played += 1;
                    let Some(actor) = battle.open_next()? else { continue };
                    let decision = match habit {
                        Some((own, decision)) if own == actor && battle.can_repeat(decision)? => {
                            decision
                        }
                        _ => battle.ask()?,
                    };
                    battle.act(decision)?;
                }
                Ok(())
            })?;
        }
        Ok(played)
    }

    /// Plays one action, or one boundary: the opening, a change of round or wave, or a timer.
    pub fn step(&mut self) -> Result<(), Fault> {
        self.guarded(Self::play_step).map(drop)
    }

    /// Plays one boundary or lost turn, or else opens a turn and gives the actor who has to act.
    /// That turn stays open until [`Battle::perform`]. A turn that needs no decision is played: one
    /// whose move was chosen earlier, or is chosen by a status.
    pub fn advance(&mut self) -> Result<Option<ActorId>, Fault> {
        Ok(self.guarded(Self::open_next)?.flatten())
    }

    /// Asks the brain of the actor whose turn is open, unless something else has decided for it.
    pub fn decide(&mut self) -> Result<Decision, Fault> {
        Ok(self.guarded(Self::ask)?.unwrap_or(Decision::Stuck))
    }

    /// What keeps the actor whose turn is open from using a move, if anything.
    pub fn blocker(
        &mut self,
        id: MoveId,
        target: Option<ActorId>,
    ) -> Result<Option<Blocker>, Fault> {
        Ok(self
            .asking(|battle| battle.find_blocker(id, target))?
            .unwrap_or(Some(Blocker::NoTarget)))
    }

    /// Plays the open turn with this decision, from [`Battle::decide`] or from anywhere else. A move
    /// that isn't available, or can't reach its target, is refused, and the turn stays open.
    pub fn perform(&mut self, decision: Decision) -> Result<(), Fault> {
        if let Decision::Use { id, target } = decision
            && self.home.outcome.is_none()
            && let Some(blocker) = self.blocker(id, target)?
        {
            let label = self.rules.move_label(id);
            let why = match (blocker, target) {
                (Blocker::NoTarget, Some(target)) => {
                    format!("it can't reach `{}`", self.home.label(self.rules, target))
                }
                _ => self.rules.describe(blocker),
            };
            let fault = self
                .holding_state(|it| it.new_fault(format!("`{}` isn't available: {why}", label.id)));
            return Err(Fault { place: label.place.clone(), ..fault });
        }
        self.play_option(decision)
    }

    /// As [`Battle::perform`], for a decision that is known to be possible.
    pub(super) fn play_option(&mut self, decision: Decision) -> Result<(), Fault> {
        self.guarded(|battle| battle.act(decision)).map(drop)
    }

    /// As [`Battle::guarded`], for a question. A game may ask on every frame, so it costs no effort.
    pub(super) fn asking<T>(
        &mut self,
        part: impl FnOnce(&mut Self) -> Flow<T>,
    ) -> Result<Option<T>, Fault> {
        let effort = self.home.effort;
        let answer = self.guarded(part);
        self.home.effort = effort;
        answer
    }

    /// Runs `part`, unless the battle is over. Gives nothing if the battle ends on the way.
    fn guarded<T>(&mut self, part: impl FnOnce(&mut Self) -> Flow<T>) -> Result<Option<T>, Fault> {
        if self.home.outcome.is_some() {
            return Ok(None);
        }
        let result = self.holding_state(part);
        debug_assert!(result.is_err() || self.stacks.is_empty() && self.saved_locals.is_empty());
        (self.depth, self.open_hits, self.open_falls) = (0, 0, 0);
        (self.verdict, self.spent) = (Verdict::Stands, None);
        self.stacks.clear();
        self.outer_hits.clear();
        self.saved_locals.clear();
        // Leftovers would tell equal states apart.
        self.home.cells[self.rules.locals as usize..self.rules.globals as usize].fill(0);
        match self.fault.take() {
            Some(fault) => Err(*fault),
            None => Ok(result.ok()),
        }
    }

    fn holding_state<T>(&mut self, part: impl FnOnce(&mut Self) -> T) -> T {
        std::mem::swap(self.home, &mut self.state);
        let result = part(self);
        self.chance();
        std::mem::swap(self.home, &mut self.state);
        result
    }

    /// A stat's cell with modifiers, even once the battle is over.
    pub(in crate::battle) fn read_stat(&mut self, actor: ActorId, id: StatId) -> Flow<i64> {
        self.home.effort = Effort::NONE;
        self.holding_state(|battle| battle.stat(actor, id))
    }

    fn play_step(&mut self) -> Flow {
        if self.open_next()?.is_some() {
            let decision = self.ask()?;
            self.act(decision)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn open_next(&mut self) -> Flow<Option<ActorId>> {
        if self.state.acting != ActorId::NOBODY {
            return Ok(Some(self.state.acting));
        }
        let effort = &mut self.state.effort;
        (effort.work_before_step, effort.work_left_in_step) = (effort.work() + 1, MAX_WORK_IN_STEP);
        if effort.work_before_step > MAX_WORK_IN_BATTLE {
            return Err(self.too_long());
        }
        if self.state.waves[0] == 0 {
            if self.state.roster.is_empty() { self.open(&[])? } else { self.open_next_stage()? }
        } else if let Some(team) = Team::BOTH.into_iter().find(|&it| self.state.is_beaten(it)) {
            self.send_wave(team)?;
        } else if !self.rules.turns.are_simple {
            self.open_next_in_full()?;
        } else if self.rules.is_on_clock() {
            self.run_timer()?;
        } else if let Some(actor) = self.next_in_round() {
            self.open_turn(actor)?;
        } else {
            self.change_round()?;
        }
        Ok((self.state.acting != ActorId::NOBODY).then_some(self.state.acting))
    }

    fn end(&mut self, outcome: Outcome) -> Halt {
        self.state.outcome = Some(outcome);
        self.tell(|| Event::Ended { outcome });
        Halt
    }

    #[inline(always)]
    pub(super) fn actor(&self, base: Base) -> ActorId {
        ActorId(self.context.bases[base as usize])
    }

    #[inline(always)]
    pub(super) fn user(&self) -> ActorId {
        self.actor(Base::User)
    }

    #[inline(always)]
    pub(super) fn target(&self) -> ActorId {
        self.actor(Base::Target)
    }

    /// Points `base` at `actor`, and gives the one that it pointed at.
    #[inline(always)]
    pub(super) fn bind(&mut self, base: Base, actor: ActorId) -> ActorId {
        ActorId(std::mem::replace(&mut self.context.bases[base as usize], actor.0))
    }

    #[inline(always)]
    pub(super) fn with<T>(
        &mut self,
        base: Base,
        actor: ActorId,
        part: impl FnOnce(&mut Self) -> Flow<T>,
    ) -> Flow<T> {
        let outer = self.bind(base, actor);
        let result = part(self);
        self.bind(base, outer);
        result
    }

    /// Starts afresh with `user`, outside any move or hook.
    #[inline(always)]
    fn act_as(&mut self, user: ActorId, target: ActorId) {
        let [.., locals, globals] = self.context.bases;
        let bases = [user.0, target.0, user.0, locals, globals];
        self.context = Context { bases, cause: Cause::Own, current_move: None, needs_user: false };
    }

    #[inline(always)]
    fn begin_stream(&mut self, actor: ActorId, part: Part) {
        self.stream = Some((actor, part));
    }

    /// Most streams have no choice in them, so one is only worked out when it is first used.
    #[inline(always)]
    pub(super) fn chance(&mut self) -> &mut dyn Chance {
        if let Some((actor, part)) = self.stream.take() {
            self.tell_stream(actor, part);
        }
        self.chance
    }

    fn tell_stream(&mut self, actor: ActorId, part: Part) {
        let count = match part {
            Part::RoundStart | Part::RoundHooks | Part::RoundEnd => self.state.round.into(),
            _ => self.state.get(actor, cell::STREAMS_USED) as u64,
        };
        let key = self.state.get(actor, cell::KEY) as u64;
        self.chance.begin(super::chance::mix(key, count << 3 | part as u64));
    }

    #[inline(always)]
    fn tell<'e>(&mut self, event: impl FnOnce() -> Event<'e>) {
        if self.detail >= Detail::Events {
            self.observer.event(&event(), &self.state);
        }
    }
}
