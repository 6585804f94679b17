//! Compiles lists of effects.

use super::Compiler;
use crate::battle::fast::Value;
use crate::battle::rules::{
    self, Aim, Branches, Code, Delay, Effect, EffectKind, Effects, Int, Odds, Primitive, Reading,
    StatHome, Weights, Write,
};
use crate::formula::{self, Binary, Term};
use crate::project::Place;
use crate::project::model::{self, At, Counts, Formula, Name, StatOf, Target, kind};
use crate::project::resolve::{Local, Reference, Trait};

type Source = At<model::Effect>;

impl<'m> Compiler<'m> {
    pub(super) fn effects(&mut self, list: &'m [Source]) -> Effects {
        let (first_local, effects) = (self.next_local, self.effects_naming(list));
        let names_values = list.iter().any(|it| matches!(*it.value, model::Effect::Let { .. }));
        match effects.first() {
            Some(first) if names_values => Box::new([Effect {
                site: first.site,
                kind: EffectKind::Scope(first_local..self.next_local, effects),
            }]),
            _ => effects,
        }
    }

    /// Compiles a list whose named values outlast it.
    pub(super) fn effects_naming(&mut self, list: &'m [Source]) -> Effects {
        let mut effects = Vec::new();
        for source in list {
            self.count_parts(1);
            if let model::Effect::Run { routine } = &*source.value {
                effects.extend(self.routine(routine));
            } else if let Some(kind) = self.effect(&source.value, &source.place) {
                let site = match (&*source.value, &kind) {
                    (model::Effect::Let { .. }, EffectKind::Store(store)) => store.code.site,
                    _ => self.site(&source.place),
                };
                effects.push(Effect { site, kind });
            }
        }
        effects.into()
    }

    fn routine(&mut self, name: &Name<kind::Routine>) -> Effects {
        let routines = &self.model.routines;
        let outer = self.caller.replace(self.scope(&name.place));
        let effects = routines.find("routine", &name.id, &name.place).and_then(|(id, list)| {
            self.routines_run.insert(id.clone());
            self.expanding(&routines.place.child(id), |compiler| compiler.effects(list))
        });
        self.caller = outer;
        self.reported(effects).unwrap_or_default()
    }

    /// Has `kind` happen to whomever `to` picks, if it names anyone.
    fn aimed(&mut self, kind: EffectKind, to: &Option<At<Target>>, place: &Place) -> EffectKind {
        match to.as_ref().map(|to| self.aim(to)) {
            None | Some(Aim::Current) => kind,
            Some(aim) => {
                EffectKind::ForEach(aim, Box::new([Effect { site: self.site(place), kind }]))
            }
        }
    }

    fn effect(&mut self, effect: &'m model::Effect, place: &Place) -> Option<EffectKind> {
        use model::Effect::*;
        let (primitive, to) = match effect {
            Damage { amount, hits, to, drain, non_lethal, on_hit, heals, on_stat } => {
                let mut strike = self.strike([amount, hits], (*heals, on_stat), on_hit);
                strike.is_non_lethal = *non_lethal;
                strike.drain = drain.as_ref().map(|share| self.drained(share));
                return Some(self.aimed(EffectKind::Strike(Box::new(strike)), to, place));
            }
            Lose { amount, to, non_lethal } => (
                Primitive::Lose {
                    amount: self.explained_whole(amount),
                    is_non_lethal: *non_lethal,
                },
                to,
            ),
            Heal { amount, to } => (Primitive::Heal(self.store_amount("amount", amount)), to),
            Revive { hp, to } => {
                self.rules.has_revival = true;
                (Primitive::Revive(self.explained_whole(hp)), to)
            }
            Give { status, duration, to, stacks } => (self.give(status, duration, stacks)?, to),
            Remove { status, to } => (Primitive::Remove(self.timed_status(status)?), to),
            Clear { to } => (Primitive::Clear, to),
            Set { stat, value } => (self.write(stat, Write::Set, value)?, &None),
            Add { stat, amount } => (self.write(stat, Write::Add, amount)?, &None),
            Remember { stat, value } => (self.write(stat, Write::Remember, value)?, &None),
            GrantActions { count, to, next_round } => (
                Primitive::GrantActions {
                    count: self.cell_value(count, 1),
                    next_round: *next_round,
                },
                to,
            ),
            model::Effect::Summon { actor, count, duration, stats, on_entry } => {
                let count = self.quantity(count, 1);
                let duration = duration.as_ref().map(|duration| self.duration(duration));
                let (on_entry, build) =
                    (self.effects(on_entry), self.summoned_build(actor, stats)?);
                let summon = rules::Summon { build, count, duration, on_entry };
                return Some(EffectKind::Summon(Box::new(summon)));
            }
            Flee { who: None } => return Some(self.on_user(Primitive::Flee, place)),
            Flee { who } => (Primitive::Flee, who),
            Use { id, to } => {
                (Primitive::Use { id: self.named_move(id)?, at_target: to.is_some() }, to)
            }
            model::Effect::Delay { by, then } => (self.delay(by, then), &None),
            If { when, then, otherwise } => return Some(self.branch(when, then, otherwise)),
            Repeat { times, then } => {
                return Some(EffectKind::Repeat(self.quantity(times, 1), self.effects(then)));
            }
            ForEach { target, then } => {
                return Some(EffectKind::ForEach(self.aim(target), self.effects(then)));
            }
            Choose { branches } => {
                let weights: Box<[_]> = branches.iter().map(|it| self.weight(&it.weight)).collect();
                let effects = branches.iter().map(|branch| self.effects(&branch.then)).collect();
                let odds = Odds { steady: Weights::constant(&weights), weights };
                return Some(EffectKind::Choose(Box::new(Branches { odds, effects })));
            }
            // Its list has written it out.
            Run { .. } => return None,
            Let { name, value } => {
                if name.is_empty() {
                    self.error(&place.child("name"), "a name is needed here");
                }
                let store = self.store(&name.as_str().into(), value);
                self.lets.insert(place.clone(), store.local);
                return Some(EffectKind::Store(store));
            }
            SetAmount { value } if self.scope(place).can_set_amount => {
                return Some(EffectKind::Store(self.store_amount("amount", value)));
            }
            SetAmount { .. } => {
                self.error(
                    place,
                    "`SetAmount` works only in a hook before or while a hit lands, or while healed",
                );
                return None;
            }
            Cancel if !self.scope(place).can_cancel => {
                let message = "`Cancel` works only in a hook before or while a hit lands, while \
                               healed, or before a status";
                self.error(place, message);
                return None;
            }
            Redirect { .. } if !self.scope(place).can_redirect => {
                self.error(place, "`Redirect` works only in a hook before a hit or a status");
                return None;
            }
            Cancel => {
                self.rules.can_divert = true;
                (Primitive::Cancel, &None)
            }
            Redirect { to } => {
                self.rules.can_divert = true;
                if to.is_none() {
                    return Some(self.on_user(Primitive::Redirect, place));
                }
                (Primitive::Redirect, to)
            }
            Shift { by, to } => {
                self.rules.has_lines = true;
                (Primitive::Shift(self.cell_value(by, 1)), to)
            }
            Swap { to } => (Primitive::Swap, to),
            Hasten { by, to } => {
                let seconds = self.term(by);
                let ticks = self.scaled(&by.place, seconds, rules::TICKS_PER_SECOND);
                (Primitive::Hasten(ticks.map(Value::into_amount)), to)
            }
            Together { then } => {
                // Whoever is spent still stands, and only the plain executor holds its hooks back.
                self.rules.hooks[rules::Moment::AfterHit as usize].are_unusual = true;
                return Some(EffectKind::Together(self.effects(then)));
            }
            As { target, then } => {
                return Some(EffectKind::As(self.aim(target), self.effects(then)));
            }
        };
        Some(self.aimed(EffectKind::Primitive(primitive), to, place))
    }

    fn on_user(&mut self, primitive: Primitive, place: &Place) -> EffectKind {
        let effect = Effect { site: self.site(place), kind: EffectKind::Primitive(primitive) };
        EffectKind::ForEach(Aim::User, Box::new([effect]))
    }

    fn give(
        &mut self,
        name: &Name<kind::Status>,
        duration: &Option<Formula>,
        stacks: &Option<Formula>,
    ) -> Option<Primitive> {
        let source = self.model.statuses.get(&name.id);
        let is_seconds = self.is_on_clock() && source.is_none_or(|it| it.counts == Counts::Time);
        let duration = duration.as_ref().map(|duration| self.wait(duration, is_seconds));
        let count = stacks.as_ref().map(|stacks| self.cell_value(stacks, 1));
        if let Some(stacks) =
            stacks.as_ref().filter(|_| source.is_some_and(|it| it.stacks.is_none()))
        {
            self.error(&stacks.place, format!("`{}` doesn't stack; give it `stacks`", name.id));
        }
        Some(Primitive::Give { status: self.timed_status(name)?, duration, stacks: count })
    }

    fn branch(
        &mut self,
        when: &Formula,
        then: &'m [Source],
        otherwise: &'m [Source],
    ) -> EffectKind {
        let when = self.condition(Some(when));
        let never = when.iter().any(|clause| matches!(clause.value, Int::Const(0)));
        let always =
            when.iter().all(|clause| matches!(clause.value, Int::Const(value) if value != 0));
        EffectKind::If(
            when,
            self.unless(never, |it| it.effects(then)),
            self.unless(always, |it| it.effects(otherwise)),
        )
    }

    fn drained(&mut self, share: &Formula) -> Code<Int> {
        let lost = Term::read(Reading::Local(self.local(&Local::Lost)), Vec::new());
        let gained = lost.with(Binary::Multiply, self.term(share));
        let code = self.scaled(&share.place, gained, 1);
        self.rounded(code)
    }

    fn delay(&mut self, by: &Formula, then: &'m [Source]) -> Primitive {
        let (then, visible) = (self.effects(then), self.scope(&by.place).locals);
        let captures = visible.iter().map(|(_, local)| self.local(local)).collect();
        self.rules.delays.push(Delay { captures, then });
        Primitive::Delay(self.rules.delays.len() as u32 - 1, self.duration(by))
    }

    fn write(&mut self, written: &StatOf, how: Write, value: &Formula) -> Option<Primitive> {
        let (place, resolver) = (&written.place, self.setting.values.resolver());
        let expr = formula::parse(&written.text).or_else(|_| formula::parse("0")).ok()?;
        let resolved = resolver.written(&expr, &self.scope(place));
        let Some(Reference::Of(who, Trait::Stat(name))) = resolved.term.reading() else {
            self.problems.extend(resolved.problem(place));
            return None;
        };
        let owner = self.owner(who);
        let stat = if how == Write::Remember {
            self.declared_stat(name)
        } else {
            self.plain_stat(name, place)?
        };
        if how == Write::Remember && !matches!(self.rules.stats[stat].home, StatHome::Window { .. })
        {
            self.error(
                place,
                format!("`{name}` is no rolling window; give it a `window` in `stats`"),
            );
        }
        self.written_stats.insert(stat);
        Some(Primitive::Write {
            owner,
            stat,
            how,
            value: self.cell_value(value, self.rules.stats[stat].scale),
        })
    }
}
