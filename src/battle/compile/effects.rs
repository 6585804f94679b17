//! Compiles lists of effects.

use super::Compiler;
use super::algebra::Value;
use super::formulas::Spot;
use super::scope::Scope;
use crate::battle::rules::{
    Act, Aim, Base, Branches, Code, Deed, Delay, Effect, Effects, Int, Odds, StatHome, Weights,
    Write,
};
use crate::formula::{Binary, Syntax};
use crate::project::model::{self, At, Formula, Name, StatOf, Target, kind};
use crate::project::{Place, Problem};

type Source = At<model::Effect>;

impl<'m> Compiler<'m> {
    pub(super) fn effects(&mut self, list: &'m [Source], scope: &Scope) -> Effects {
        let (first_local, mut inner) = (self.next_local, scope.clone());
        let effects = self.effects_naming(list, &mut inner);
        match effects.first() {
            Some(first) if inner.locals.len() > scope.locals.len() => Box::new([Effect {
                site: first.site,
                deed: Deed::Scope(first_local..self.next_local, effects),
            }]),
            _ => effects,
        }
    }

    /// Compiles a list, and leaves the values that it names in `scope`.
    pub(super) fn effects_naming(&mut self, list: &'m [Source], scope: &mut Scope) -> Effects {
        let mut effects = Vec::new();
        for source in list {
            self.count_part();
            match &*source.value {
                model::Effect::Run { routine } => effects.extend(self.routine(routine, scope)),
                model::Effect::Let { name, value } => {
                    if name.is_empty() {
                        self.error(&source.place.child("name"), "a name is needed here");
                    }
                    let store = self.store(&name.as_str().into(), value, scope);
                    scope.locals.push((store.name.clone(), store.local));
                    effects.push(Effect { site: store.code.site, deed: Deed::Store(store) });
                }
                effect => {
                    let deed = self.deed(effect, &source.place, scope);
                    effects
                        .extend(deed.map(|deed| Effect { site: self.site(&source.place), deed }));
                }
            }
        }
        effects.into()
    }

    fn routine(&mut self, name: &Name<kind::Routine>, scope: &Scope) -> Effects {
        let routines = &self.model.routines;
        let effects = routines.find("routine", &name.id, &name.place).and_then(|(id, list)| {
            self.routines_run.insert(id.clone());
            self.expanding(&routines.place.child(id), |compiler| compiler.effects(list, scope))
        });
        self.reported(effects).unwrap_or_default()
    }

    /// Has `deed` happen to whomever `to` picks, if it names anyone.
    fn aimed(&mut self, deed: Deed, to: Option<&At<Target>>, place: &Place, scope: &Scope) -> Deed {
        match to.map(|to| self.aim(to, scope)) {
            None | Some(Aim::Current) => deed,
            Some(aim) => Deed::ForEach(aim, Box::new([Effect { site: self.site(place), deed }])),
        }
    }

    fn deed(&mut self, effect: &'m model::Effect, place: &Place, scope: &Scope) -> Option<Deed> {
        use model::Effect::*;
        let (act, to) = match effect {
            Damage { amount, hits, to, drain, non_lethal, on_hit } => {
                let mut strike = self.strike(amount, hits, on_hit, scope);
                strike.is_non_lethal = *non_lethal;
                strike.drain = drain.as_ref().map(|share| self.drained(share, scope));
                return Some(self.aimed(Deed::Strike(Box::new(strike)), to.as_ref(), place, scope));
            }
            Lose { amount, to, non_lethal } => (
                Act::Lose {
                    amount: self.explained_whole(amount, scope),
                    is_non_lethal: *non_lethal,
                },
                to,
            ),
            Heal { amount, to } => (Act::Heal(self.store_amount("amount", amount, scope)), to),
            Revive { hp, to } => (Act::Revive(self.explained_whole(hp, scope)), to),
            Give { status, duration, to } => {
                let duration = duration.as_ref().map(|duration| self.duration(duration, scope));
                (Act::Give(self.timed_status(status)?, duration), to)
            }
            Remove { status, to } => (Act::Remove(self.timed_status(status)?), to),
            Clear { to } => (Act::Clear, to),
            GrantActions { count, to, next_round } => {
                (Act::GrantActions { count: self.whole(count, scope), next_round: *next_round }, to)
            }
            Flee { who: None } => {
                let flee = Effect { site: self.site(place), deed: Deed::Act(Act::Flee) };
                return Some(Deed::ForEach(Aim::User, Box::new([flee])));
            }
            Flee { who } => (Act::Flee, who),
            Use { id, to } => (Act::Use { id: self.named_move(id)?, at_target: to.is_some() }, to),
            _ => return self.untargeted_deed(effect, place, scope),
        };
        Some(self.aimed(Deed::Act(act), to.as_ref(), place, scope))
    }

    fn untargeted_deed(
        &mut self,
        effect: &'m model::Effect,
        place: &Place,
        scope: &Scope,
    ) -> Option<Deed> {
        use model::Effect::*;
        Some(match effect {
            Set { stat, value } => self.write(stat, Write::Set, value, scope)?,
            Add { stat, amount } => self.write(stat, Write::Add, amount, scope)?,
            Remember { stat, value } => self.write(stat, Write::Remember, value, scope)?,
            Summon { actor, count, duration } => Deed::Act(Act::Summon {
                count: self.quantity(count, scope, 1),
                duration: duration.as_ref().map(|duration| self.duration(duration, scope)),
                build: self.summoned_build(actor)?,
            }),
            model::Effect::Delay { by, then } => self.delay(by, then, scope),
            If { when, then, otherwise } => {
                let when = self.condition(Some(when), scope);
                let never = when.iter().any(|clause| matches!(clause.value, Int::Const(0)));
                let always = when
                    .iter()
                    .all(|clause| matches!(clause.value, Int::Const(value) if value != 0));
                let unless = |ruled_out: bool| Scope {
                    is_unreachable: scope.is_unreachable || ruled_out,
                    ..scope.clone()
                };
                Deed::If(
                    when,
                    self.effects(then, &unless(never)),
                    self.effects(otherwise, &unless(always)),
                )
            }
            Repeat { times, then } => {
                Deed::Repeat(self.quantity(times, scope, 1), self.effects(then, scope))
            }
            ForEach { target, then } => {
                Deed::ForEach(self.aim(target, scope), self.effects(then, scope))
            }
            Choose { branches } => {
                let weights: Box<[_]> =
                    branches.iter().map(|branch| self.weight(&branch.weight, scope)).collect();
                let effects =
                    branches.iter().map(|branch| self.effects(&branch.then, scope)).collect();
                let odds = Odds { steady: Weights::constant(&weights), weights };
                Deed::Choose(Box::new(Branches { odds, effects }))
            }
            SetAmount { value } if scope.can_set_amount => {
                Deed::Store(self.store_amount("amount", value, scope))
            }
            _ => {
                self.error(
                    place,
                    "`SetAmount` works only in a hook before or while a hit lands, or while healed",
                );
                return None;
            }
        })
    }

    fn drained(&mut self, share: &Formula, scope: &Scope) -> Code<Int> {
        let share_value = self.value(share, &self.after_hit(scope));
        let lost = Value::load(Base::Locals, crate::battle::rules::cell::LOST);
        let gained = Value::binary(Binary::Multiply, lost, share_value).unwrap_or(Value::ZERO);
        Code { site: self.site(&share.place), value: self.in_cell(&share.place, gained, 1) }
    }

    fn delay(&mut self, by: &Formula, then: &'m [Source], scope: &Scope) -> Deed {
        let then = self.effects(then, &Scope { can_set_amount: false, ..scope.clone() });
        let captures = (scope.locals.iter())
            .flat_map(|(_, local)| local.offset..=local.offset + u32::from(local.scale.is_none()))
            .collect();
        self.rules.delays.push(Delay { captures, then });
        Deed::Act(Act::Delay(self.rules.delays.len() as u32 - 1, self.duration(by, scope)))
    }

    fn write(
        &mut self,
        written: &StatOf,
        how: Write,
        value: &Formula,
        scope: &Scope,
    ) -> Option<Deed> {
        let owner = self.owner_and_stat(written, scope);
        let (owner, name) = self.reported(owner)?;
        let stat = if how == Write::Remember {
            let stat =
                self.stat_id(&name).map_err(|message| self.error(&written.place, message)).ok()?;
            if !matches!(self.rules.stats[stat].home, StatHome::Window { .. }) {
                self.error(
                    &written.place,
                    format!("`{name}` is no rolling window; give it a `window` in `stats`"),
                );
            }
            stat
        } else {
            self.plain_stat(&name, &written.place)?
        };
        Some(Deed::Act(Act::Write {
            owner,
            stat,
            how,
            value: self.cell_value(value, scope, self.rules.stats[stat].scale),
        }))
    }

    fn owner_and_stat(
        &mut self,
        written: &StatOf,
        scope: &Scope,
    ) -> Result<(Int, String), Problem> {
        let place = &written.place;
        let as_formula = Formula { text: written.text.clone(), place: place.clone() };
        match self.parse(&as_formula).as_ref().map(|expr| &expr.syntax) {
            Ok(Syntax::Name(word)) => Ok((Int::Actor(Base::User), word.text.clone())),
            Ok(Syntax::Member(owner, word)) => {
                Ok((self.who(owner, Spot { place, scope })?.into_code(), word.text.clone()))
            }
            _ => Err(Problem::error(
                place,
                "a stat is needed here, such as `charge` or `target.charge`",
            )),
        }
    }
}
