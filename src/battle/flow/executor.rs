//! The only places where a battle chooses between its two executors.

use super::{Actors, Battle, Flow, Halt};
use crate::battle::plain::Plain;
use crate::battle::rules::{Among, Amount, Code, Held, Int, Moment, RuleId, Wait};
use crate::battle::time::Time;
use crate::battle::{ActorId, MoveId, StatusId};
use crate::formula::{ArithmeticError, Number, Unreduced};

impl Battle<'_> {
    /// A formula's value, by the project's rounding.
    #[inline(always)]
    pub(in crate::battle) fn whole(&mut self, code: &Code<Int>) -> Flow<i64> {
        let value =
            if self.is_plain { Plain(self).rounded(&code.term) } else { self.int(&code.value) };
        value.map_err(|Halt| self.blame(code.site))
    }

    #[inline(always)]
    pub(in crate::battle) fn is_true(&mut self, code: &Code<Int>) -> Flow<bool> {
        let holds = match self.is_plain {
            true => code.term.evaluate(&mut Plain(self)).map(|value| !value.is_zero()),
            false => self.int(&code.value).map(|value| value != 0),
        };
        holds.map_err(|Halt| self.blame(code.site))
    }

    pub(in crate::battle) fn number(&mut self, code: &Code<Amount>) -> Flow<Number> {
        self.operand(code).map(Unreduced::reduced)
    }

    #[inline(always)]
    pub(super) fn operand(&mut self, code: &Code<Amount>) -> Flow<Unreduced> {
        let value = match self.is_plain {
            true => code.term.evaluate(&mut Plain(self)).map(Unreduced::from),
            false => self.unreduced(&code.value),
        };
        value.map_err(|Halt| self.blame(code.site))
    }

    /// A numerator and a positive denominator, not always in lowest terms.
    #[inline(always)]
    pub(in crate::battle) fn exact(&mut self, code: &Code<Amount>) -> Flow<(i64, i64)> {
        let ratio = match self.is_plain {
            true => self.number(code).and_then(|value| self.as_ratio(&value)),
            false => self.ratio(&code.value),
        };
        ratio.map_err(|Halt| self.blame(code.site))
    }

    #[inline(always)]
    pub(in crate::battle) fn wait(&mut self, wait: &Wait) -> Flow<Time> {
        match wait {
            Wait::Count(count) => self.whole(count).map(Time::whole),
            Wait::Ticks(code) => self.ticks_of(code),
        }
    }

    fn ticks_of(&mut self, code: &Code<Amount>) -> Flow<Time> {
        if let (Amount::Scaled(_, 1), false) = (&code.value, self.is_plain) {
            return self.exact(code).map(|(ticks, _)| Time::whole(ticks));
        }
        Time::of_unreduced(self.operand(code)?).ok_or_else(|| {
            self.overflowed();
            self.blame(code.site)
        })
    }

    /// The first `wanted` members that pass a filter. No one after them is tested.
    #[inline(always)]
    pub(in crate::battle) fn candidates(&mut self, among: &Among, wanted: usize) -> Flow<Actors> {
        if self.is_plain { Plain(self).passing(among, wanted) } else { self.gather(among, wanted) }
    }

    /// Lets a status's own rule choose for its holder.
    pub(super) fn take_over(&mut self, status: StatusId, rule: RuleId) -> Flow<bool> {
        if self.is_plain { Plain(self).take_over(status, rule) } else { self.run_rule(rule) }
    }

    pub(super) fn run_pulse(&mut self, index: usize, actor: ActorId) -> Flow {
        let hook = &self.rules.pulses[index].hook;
        if self.is_plain {
            return Plain(self).run_hook(hook, [actor; 3]);
        }
        self.run_in_hook(self.program.pulses[index], [actor; 3], self.rules.cause_of(hook))
    }

    pub(super) fn run_delay(&mut self, index: usize) -> Flow {
        let effects = &self.rules.delays[index].then;
        match self.is_plain {
            true => Plain(self).effects(effects),
            false => self.run(self.program.delays[index]).map(drop),
        }
    }

    /// Gives whether the rule has [decided](Battle::chosen).
    #[inline(always)]
    pub(in crate::battle) fn try_rule(&mut self, id: RuleId) -> Flow<bool> {
        if self.is_plain { Plain(self).rule(id) } else { self.run_rule(id) }
    }

    #[inline(always)]
    pub(in crate::battle) fn is_available(&mut self, id: MoveId) -> Flow<bool> {
        if self.is_plain { Plain(self).passes_gates(id) } else { self.is_available_by_shortcut(id) }
    }

    /// Aims an available move, pays for it and plays it.
    #[inline(always)]
    pub(super) fn use_move(&mut self, id: MoveId, is_action: bool) -> Flow {
        self.enter_move(id);
        if self.is_plain {
            Plain(self).aim_and_play(id, is_action)
        } else {
            self.run_move(id, is_action)
        }
    }

    /// Plays a move's hits and effects on these targets.
    pub(in crate::battle) fn play_move(&mut self, id: MoveId, targets: &[ActorId]) -> Flow {
        if self.is_plain {
            Plain(self).effects_of(id, targets)
        } else {
            self.run_effects_of(id, targets)
        }
    }

    /// Says that `moment` has come for `subject`, with `other` as the other one involved.
    #[inline(always)]
    pub(super) fn fire(&mut self, moment: Moment, subject: ActorId, other: ActorId) -> Flow {
        if self.is_plain {
            Plain(self).fire_all(moment, subject, other)
        } else if self.state.may_hold(subject, self.rules.hooks[moment as usize].wanted) {
            self.run_hooks(moment, subject, other)
        } else {
            Ok(())
        }
    }

    /// False only if the actor surely has none of these statuses. The plain executor looks anyway.
    #[inline(always)]
    pub(in crate::battle) fn may_hold(&self, actor: ActorId, statuses: Held) -> bool {
        self.state.may_hold(actor, statuses) || self.is_plain
    }

    #[inline(always)]
    pub(in crate::battle) fn checked(&mut self, result: Option<i64>) -> Flow<i64> {
        result.ok_or_else(|| self.overflowed())
    }

    #[cold]
    #[inline(never)]
    fn overflowed(&mut self) -> Halt {
        self.fail("overflow: a whole number in a battle has to fit in 64 bits")
    }

    #[inline(always)]
    pub(in crate::battle) fn calculated<T>(
        &mut self,
        result: Result<T, ArithmeticError>,
    ) -> Flow<T> {
        result.map_err(|error| self.fail(error))
    }

    pub(in crate::battle) fn as_ratio(&mut self, value: &Number) -> Flow<(i64, i64)> {
        let message =
            "overflow: this has too many digits for 64 bits; if it is a fraction, round it";
        value.to_ratio().ok_or_else(|| self.fail(message))
    }
}
