//! Runs a routine of the program.

use smallvec::SmallVec;

use super::program::{Address, Instruction, Op, Routine};
use crate::battle::flow::{Battle, Flow, Halt};
use crate::battle::limits::MAX_DEPTH;
use crate::battle::plain::Plain;
use crate::battle::rules::{Base, Held, Moment, RuleId, Store, Write};
use crate::battle::{ActorId, Cause, Detail};

/// What is left of the loops that are running, innermost last.
#[derive(Default)]
pub struct Stacks {
    repeats: SmallVec<[i64; 8]>,
    /// The targets to go back to, and those that are yet to come.
    targets: SmallVec<[ActorId; 16]>,
}

impl Stacks {
    pub fn is_empty(&self) -> bool {
        self.repeats.is_empty() && self.targets.is_empty()
    }

    pub fn clear(&mut self) {
        self.repeats.clear();
        self.targets.clear();
    }
}

impl Battle<'_> {
    /// Gives whether the rule has [decided](Battle::chosen).
    #[inline(always)]
    pub(in crate::battle) fn run_rule(&mut self, id: RuleId) -> Flow<bool> {
        self.run(self.program.brain_rules[id.0 as usize])
    }

    #[inline(never)]
    pub(in crate::battle) fn run_hooks(
        &mut self,
        moment: Moment,
        subject: ActorId,
        other: ActorId,
    ) -> Flow {
        // Only a hook that really runs can be one too deep.
        if self.depth >= MAX_DEPTH {
            return Plain(self).fire_all(moment, subject, other);
        }
        let ([own, watching], cause) = (self.rules.hooks[moment as usize].held, self.context.cause);
        let routines = &self.program.hooks[moment as usize];
        if self.state.may_hold(subject, own) {
            self.run_in_hook(routines[0], [subject, other, subject], cause)?;
        }
        if watching.is_empty() {
            Ok(())
        } else {
            self.run_watching(routines[1], watching, [other, subject])
        }
    }

    #[inline(never)]
    fn run_watching(
        &mut self,
        routine: Routine,
        held: Held,
        [other, subject]: [ActorId; 2],
    ) -> Flow {
        if self.state.roster.iter().any(|&it| self.state.may_hold(it, held)) {
            for &holder in &self.present() {
                if self.state.may_hold(holder, held) {
                    self.run_in_hook(routine, [holder, other, subject], self.context.cause)?;
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub(in crate::battle) fn run_in_hook(
        &mut self,
        routine: Routine,
        roles: [ActorId; 3],
        cause: Cause,
    ) -> Flow {
        self.in_hook(roles, |battle| {
            battle.context.cause = cause;
            battle.run(routine).map(drop)
        })
    }

    /// Gives whether it has [decided](Battle::chosen), as only a brain's routine can.
    #[inline(always)]
    pub(in crate::battle) fn run(&mut self, routine: Routine) -> Flow<bool> {
        self.spend(routine.work.into())?;
        self.execute(routine.start)
    }

    /// It is all one function, so that its place in the program stays in a register.
    #[inline(never)]
    fn execute(&mut self, start: Address) -> Flow<bool> {
        let instructions = &self.program.instructions[..];
        let from = |address: Address| instructions[address as usize..].iter();
        let mut rest = from(start);
        // While the damage rule runs, these are of the `Hit` that has opened it.
        let (mut hit, mut after_hit) = (&instructions[0], rest.clone());
        while let Some(instruction @ Instruction { op, to, site }) = rest.next() {
            macro_rules! attempt {
                ($flow:expr) => {
                    match $flow {
                        Ok(value) => value,
                        Err(Halt) => return Err(self.blame(*site)),
                    }
                };
            }
            macro_rules! need {
                ($holds:expr) => {
                    if !$holds {
                        // This keeps it a branch, which the processor can guess past.
                        std::hint::cold_path();
                        rest = from(*to);
                    }
                };
            }
            match op {
                Op::Jump => rest = from(*to),
                Op::Return => return Ok(false),

                Op::NeedCell(base, offset, span) => {
                    need!(span.contains(self.state.get(self.actor(*base), *offset)))
                }
                Op::NeedNamed([named, offset], span) => {
                    need!(span.contains(self.state.get(self.named(*named), *offset)))
                }
                Op::NeedRound(span) => need!(span.contains(self.state.round.into())),
                Op::NeedShare(share) => need!(self.share(share)),
                Op::NeedFlip(wanted, hits, total) => need!(self.flip(*hits, *total) == *wanted),
                Op::NeedTag(wanted, tag) => need!(self.move_has(*tag) == *wanted),
                Op::NeedFormula(wanted, code) => need!((attempt!(self.int(code)) != 0) == *wanted),

                Op::SetLocal(offset, value) => {
                    *self.local(*offset) = *value;
                    rest = from(*to);
                }
                Op::Sum(offset, sum) => *self.local(*offset) = attempt!(self.clamped(sum)),
                Op::Store(store) => attempt!(self.store_folded(store)),
                &Op::Count { base, how, offset, stat, value } => {
                    let actor = self.actor(base);
                    if self.detail >= Detail::Events || actor == ActorId::NOBODY {
                        attempt!(self.change(actor, stat, how, value));
                    } else {
                        let before =
                            if how == Write::Add { self.state.get(actor, offset) } else { 0 };
                        *self.state.at(actor, offset) =
                            attempt!(self.checked(before.checked_add(value)));
                    }
                }
                Op::Primitive(primitive) => attempt!(Plain(self).primitive(primitive)),
                Op::Keeping(inner) => attempt!(
                    self.apart(|it| { it.keeping(&inner.0, |it| it.run(inner.1).map(drop)) })
                ),
                Op::Summon(inner) => attempt!(
                    self.apart(|it| { it.summon_all(&inner.0, |it| it.run(inner.1).map(drop)) })
                ),
                &Op::Together(blows) => {
                    attempt!(self.apart(|it| it.together(|it| it.run(blows).map(drop))))
                }
                &Op::Turned(routine) => attempt!(self.apart(|it| {
                    let (user, target) = (it.user(), it.target());
                    it.with(Base::User, target, |it| {
                        it.with(Base::Target, user, |it| it.run(routine).map(drop))
                    })
                })),

                Op::Times(times) => {
                    let times =
                        attempt!(self.int(&times.value).map_err(|Halt| self.blame(times.site)));
                    self.stacks.repeats.push(times);
                    rest = from(*to);
                }
                Op::Again(work) => match self.stacks.repeats.last_mut() {
                    Some(left @ 1..) => {
                        *left -= 1;
                        attempt!(self.spend((*work).into()));
                        rest = from(*to);
                    }
                    _ => _ = self.stacks.repeats.pop(),
                },
                Op::Break => _ = self.stacks.repeats.pop(),
                Op::AimAtOne(aim) => {
                    let found = attempt!(self.aim_at_one(aim));
                    self.push_target(found);
                    need!(found != ActorId::NOBODY);
                }
                Op::FindTarget(aim) => {
                    let found = attempt!(self.find_target(aim));
                    self.push_target(found);
                    need!(found != ActorId::NOBODY);
                }
                Op::AimAtUserByDefault => {
                    let is_open = self.target() == ActorId::NOBODY;
                    self.push_target(if is_open { self.user() } else { self.target() });
                }
                Op::RestoreTarget => _ = self.pop_target(),
                Op::AimAtEach(aim) => {
                    let targets = attempt!(self.aim_at_each(aim));
                    self.push_targets(&targets);
                    rest = from(*to);
                }
                Op::FindEach(aim) => {
                    let targets = attempt!(self.apart(|it| Plain(it).aim_freely(aim)));
                    self.push_targets(&targets);
                    rest = from(*to);
                }
                Op::NextTarget(work) => {
                    if self.pop_target() == ActorId::NOBODY {
                        self.pop_target();
                    } else {
                        attempt!(self.spend((*work).into()));
                        rest = from(*to);
                    }
                }
                Op::NeedTarget => need!(self.target() != ActorId::NOBODY),
                Op::Branch(odds) => match attempt!(self.draw_branch(*site, odds)) {
                    Some(option) => rest = from(rest.as_slice()[option].to),
                    None => rest = from(*to),
                },

                Op::Hit(spec) => {
                    if self.open_hit(spec.is_non_lethal) {
                        attempt!(self.store_folded(&spec.base));
                        self.take_amount_as_base();
                        (hit, after_hit) = (instruction, rest);
                        rest = from(self.program.hit);
                    } else {
                        rest = from(*to);
                    }
                }
                Op::Fire(for_user, for_target) => self
                    .fire_for_both(*for_user, *for_target)
                    .map_err(|Halt| self.blame(hit.site))?,
                Op::Copy(locals) => self.copy_local(locals[0], locals[1]),
                Op::Land(damage) => {
                    if self.land(**damage).map_err(|Halt| self.blame(hit.site))? {
                        rest = after_hit.clone();
                    } else {
                        self.close_amount();
                        rest = from(hit.to);
                    }
                }
                Op::Drain(amount) => attempt!(self.drain(amount)),
                Op::CloseHit => self.close_amount(),
                Op::Strike(strike) => _ = attempt!(self.strike_in_full(strike)),
                Op::StrikeAndFollow(strike) => {
                    let reached = attempt!(self.strike_in_full(strike));
                    self.push_target(reached);
                    need!(reached != ActorId::NOBODY);
                }
                Op::Miss => return Ok(true),

                &Op::NeedHook { is_fall, flag, cause, work } => {
                    let holder = self.user();
                    if self.state.get(holder, flag) != 0
                        && (is_fall || self.state.is_standing(holder))
                    {
                        self.context.cause = cause;
                        attempt!(self.spend(work.into()));
                    } else {
                        rest = from(*to);
                    }
                }
                Op::NeedDue(work, hook) => {
                    let (holder, subject) = (self.user(), self.actor(Base::It));
                    if self.state.get(holder, hook.flag) != 0
                        && self.is_due_for(hook, holder, subject)
                    {
                        self.context.cause = self.rules.cause_of(hook);
                        attempt!(self.spend((*work).into()));
                    } else {
                        rest = from(*to);
                    }
                }
                Op::SpendHook(spent, phase) => self.spend_hook(*site, *spent, phase.as_deref()),

                Op::NeedGate(gate) => need!(self.passes(gate)),
                Op::NeedAim(id) => need!(attempt!(self.can_aim_move(*id))),
                Op::NeedAvailable(id) => need!(attempt!(self.is_available_by_shortcut(*id))),
                Op::Decide(used) => {
                    self.choose(*used);
                    return Ok(true);
                }
                Op::Try(id) if attempt!(self.run_rule(*id)) => return Ok(true),
                Op::Weigh(id) if attempt!(self.weigh_and_draw(*id)) => return Ok(true),
                Op::Try(_) | Op::Weigh(_) => rest = from(*to),
                Op::Draw(weights) => match self.do_foes_stand().then(|| self.draw(weights)) {
                    Some(Some(option)) => rest = from(rest.as_slice()[option].to),
                    _ => rest = from(*to),
                },
                &Op::NextInSequence { once, next, length } => {
                    let turn = self.state.at(self.user(), next);
                    if *turn < length.into() {
                        rest = from(rest.as_slice()[*turn as usize].to);
                        *turn = if once { *turn + 1 } else { (*turn + 1) % i64::from(length) };
                    } else {
                        rest = from(*to);
                    }
                }
            }
        }
        Ok(false)
    }

    /// A folded formula has its local's own denominator, so nothing needs converting.
    #[inline(always)]
    pub(super) fn store_folded(&mut self, store: &Store) -> Flow {
        let (top, bottom) =
            self.ratio(&store.code.value).map_err(|Halt| self.blame(store.code.site))?;
        *self.local(store.local.offset) = top;
        if store.local.scale.is_none() {
            *self.local(store.local.offset + 1) = bottom;
        }
        Ok(())
    }

    #[inline(always)]
    fn push_target(&mut self, new: ActorId) {
        let outer = self.bind(Base::Target, new);
        self.stacks.targets.push(outer);
    }

    #[inline(always)]
    fn pop_target(&mut self) -> ActorId {
        let target = self.stacks.targets.pop().unwrap_or(ActorId::NOBODY);
        self.bind(Base::Target, target);
        target
    }

    /// Pushes the current target, then `NOBODY` as an end marker, then the targets.
    pub(super) fn push_targets(&mut self, targets: &[ActorId]) {
        self.stacks.targets.extend([self.target(), ActorId::NOBODY]);
        self.stacks.targets.extend(targets.iter().rev().copied());
    }
}
