//! Runs a routine of the program.

use std::ops::Range;

use super::{Battle, Decision, Flow, Halt};
use crate::battle::program::{Address, Instruction, Op, Routine};
use crate::battle::rules::{Base, Offset, Write};
use crate::battle::{ActorId, Detail, Reason};

impl Battle<'_> {
    /// Gives whether it has [decided](Battle::chosen), as only a brain's can.
    #[inline(always)]
    pub(super) fn run(&mut self, routine: Routine) -> Flow<bool> {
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
        let (mut hit, mut is_non_lethal, mut after_hit) = (&instructions[0], false, rest.clone());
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
                Op::NeedExplained(condition) => need!(attempt!(self.holds(condition))),

                Op::SetLocal(offset, value) => {
                    *self.local(*offset) = *value;
                    rest = from(*to);
                }
                Op::Sum(offset, sum) => *self.local(*offset) = attempt!(self.clamped(sum)),
                Op::Store(store) => attempt!(self.store(store)),
                Op::PutAside(locals) => self.put_aside(locals),
                Op::PutBack(locals) => self.put_back(locals),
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
                Op::Act(act) => attempt!(self.carry_out(act)),

                Op::Times(times) => {
                    let times = attempt!(self.whole(times));
                    self.stack.push(times);
                    rest = from(*to);
                }
                Op::Again(work) => match self.stack.last_mut() {
                    Some(left @ 1..) => {
                        *left -= 1;
                        attempt!(self.spend((*work).into()));
                        rest = from(*to);
                    }
                    _ => _ = self.stack.pop(),
                },
                Op::Break => _ = self.stack.pop(),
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
                    let targets = attempt!(self.aim(aim));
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

                Op::Hit(blow) => {
                    if attempt!(self.open_hit(&blow.base)) {
                        (hit, is_non_lethal, after_hit) = (instruction, blow.is_non_lethal, rest);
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
                    if self.land(**damage, is_non_lethal).map_err(|Halt| self.blame(hit.site))? {
                        rest = after_hit.clone();
                    } else {
                        self.close_amount();
                        rest = from(hit.to);
                    }
                }
                Op::Drain(amount) => attempt!(self.drain(amount)),
                Op::CloseHit => self.close_amount(),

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
                Op::SpendHook(spent, phase) => self.spend_hook(*site, *spent, phase.as_deref()),
                Op::TellHooking(moment, status) => self.explain_hook(*site, *moment, *status),
                Op::TellHooked(ran) => self.explain(|_| Reason::Hooked { ran: *ran }),
                Op::TellApplying => self
                    .explain(|it| Reason::Applying { place: it.rules.sites[*site].place.clone() }),

                Op::NeedPool(offset, least) => {
                    let side = self.state.team(self.user()) as Offset;
                    need!(self.state.get(self.actor(Base::Globals), offset + side) >= *least)
                }
                Op::NeedAim(id) => need!(attempt!(self.can_aim_move(*id))),
                Op::NeedAvailable(id) => need!(attempt!(self.is_available(*id))),
                Op::Decide(used) => {
                    let target = Some(self.target()).filter(|&found| found != ActorId::NOBODY);
                    self.chosen = used.map_or(Decision::Wait, |id| Decision::Use { id, target });
                    return Ok(true);
                }
                Op::Try(id) if attempt!(self.try_rule(*id)) => return Ok(true),
                Op::Table(id) if attempt!(self.draw_from(*id)) => return Ok(true),
                Op::Try(_) | Op::Table(_) => rest = from(*to),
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
                Op::TellTrying(kind) => self.begin_attempt(*site, kind),
                Op::TellFailed => self.end_attempt(false),
            }
        }
        Ok(false)
    }

    #[inline(always)]
    fn push_target(&mut self, new: ActorId) {
        let outer = self.bind(Base::Target, new);
        self.stack.push(outer.0.into());
    }

    #[inline(always)]
    fn pop_target(&mut self) -> ActorId {
        let target = ActorId(self.stack.pop().unwrap_or(0) as Offset);
        self.bind(Base::Target, target);
        target
    }

    /// Readies a loop over `targets`. Nobody marks their end, above the target to go back to.
    pub(super) fn push_targets(&mut self, targets: &[ActorId]) {
        self.stack.extend([self.target(), ActorId::NOBODY].map(|it| i64::from(it.0)));
        self.stack.extend(targets.iter().rev().map(|it| i64::from(it.0)));
    }

    #[inline(always)]
    pub(super) fn local(&mut self, offset: Offset) -> &mut i64 {
        self.state.at(self.actor(Base::Locals), offset)
    }

    #[inline(never)]
    pub(super) fn put_aside(&mut self, locals: &Range<Offset>) {
        let first = (self.rules.locals + locals.start) as usize;
        self.stack.extend_from_slice(&self.state.cells[first..][..locals.len()]);
    }

    #[inline(never)]
    pub(super) fn put_back(&mut self, locals: &Range<Offset>) {
        let (first, rest) =
            ((self.rules.locals + locals.start) as usize, self.stack.len() - locals.len());
        self.state.cells[first..][..locals.len()].copy_from_slice(&self.stack[rest..]);
        self.stack.truncate(rest);
    }
}
