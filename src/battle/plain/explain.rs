//! Tells an observer why things happen. None of this may change a battle.

use std::sync::Arc;

use super::Plain;
use crate::battle::flow::{Flow, Valued};
use crate::battle::rules::{
    Among, Base, Code, Condition, Int, Move, Origin, Pick, SiteId, Store, Weights, scaled,
};
use crate::battle::{
    ActorId, Aiming, Blocker, Detail, DrawOption, Modifier, MoveId, Picking, Reason, Rules,
    Shortfall, Source, StatId, Working,
};
use crate::project::Place;
use crate::project::model::CooldownUnit;

impl Plain<'_, '_> {
    pub(super) fn place(&self, site: SiteId) -> Place {
        self.rules.sites[site].place.clone()
    }

    #[inline(always)]
    pub(super) fn is_explaining(&self) -> bool {
        self.detail == Detail::Reasons
    }

    #[inline(always)]
    pub(super) fn explain(&mut self, reason: impl FnOnce(&mut Self) -> Reason) {
        if self.is_explaining() {
            self.explain_now(reason);
        }
    }

    #[cold]
    #[inline(never)]
    fn explain_now(&mut self, reason: impl FnOnce(&mut Self) -> Reason) {
        let reason = reason(self);
        self.observer.reason(reason);
    }

    pub fn tell_planned(&mut self) {
        self.explain(|_| Reason::Planned);
    }

    pub fn tell_tie(&mut self, site: SiteId, pair: [ActorId; 2]) {
        if self.state.team(pair[0]) != self.state.team(pair[1]) {
            let [first, second] = pair.map(|actor| self.state.position(actor));
            self.explain(|it| Reason::Tied { place: it.place(site), first, second });
        }
    }

    /// Reads something only in order to tell it, so that it costs no work and can't fault.
    fn peek<T>(&mut self, read: impl FnOnce(&mut Self) -> Flow<T>) -> Option<T> {
        let (effort, context, depth) = (self.state.effort, self.context, self.depth);
        let value = read(self).ok();
        let battle = &mut *self.0;
        (battle.fault, battle.state.effort, battle.context, battle.depth) =
            (None, effort, context, depth);
        value
    }

    /// The formula at `site`, with the values that it would read now.
    #[cold]
    fn working(&mut self, site: SiteId) -> Working {
        let site = &self.rules.sites[site];
        let (mut values, mut sources) = (Vec::new(), Vec::new());
        for watched in &site.watches {
            // A branch that the formula doesn't take may have no value.
            let Some(value) = self.peek(|battle| watched.term.evaluate(battle)) else { continue };
            sources.extend(watched.origin.as_ref().and_then(|it| self.source(values.len(), it)));
            values.push((watched.name.clone(), value));
        }
        Working { place: site.place.clone(), text: site.text.clone(), values, sources }
    }

    fn source(&mut self, value: usize, origin: &Origin) -> Option<Source> {
        let (actor, id) = match origin {
            Origin::Entry(place) => {
                return Some(Source {
                    value,
                    place: place.clone(),
                    plain: None,
                    modifiers: vec![],
                });
            }
            Origin::Stat(owner, id) => (self.owner(*owner), *id),
        };
        if actor == ActorId::NOBODY {
            return None;
        }
        let (rules, mut modifiers) = (self.rules, Vec::new());
        let stat = &rules.stats[id];
        for (is_factor, list) in [(false, &stat.additions), (true, &stat.factors)] {
            for (flag, code) in list {
                if self.state.get(actor, *flag) == 0 {
                    continue;
                }
                let status = rules.status_ids().find(|&it| rules.statuses[it].flag == *flag);
                let operand = self.peek(|it| it.with(Base::User, actor, |it| it.number(code)));
                let scale = if is_factor { 1 } else { stat.scale };
                let value = operand.and_then(|operand| operand.over(&scale.into()).ok());
                let place = rules.sites[code.site].place.clone();
                if let (Some(status), Some(value)) = (status, value) {
                    modifiers.push(Modifier { status, place, is_factor, value });
                }
            }
        }
        let plain = scaled(self.state.cells[rules.address(&self.state, actor, id)], stat.scale);
        // An actor's maximum is what it starts with.
        let field = &rules.stat(if id == StatId::MAX_HP { StatId::HP } else { id }).id;
        let place = rules.kind(self.state.kind(actor)).place.child("stats").child(field);
        Some(Source { value, place, plain: (!modifiers.is_empty()).then_some(plain), modifiers })
    }

    #[cold]
    pub(super) fn shortfall(&mut self, id: MoveId, blocker: Blocker) -> Option<Shortfall> {
        let (rules, user) = (self.rules, self.user());
        let rule = &rules.moves[id];
        let (figure, code, scale) = match blocker {
            Blocker::Cooldown => return self.cooldown_left(rule),
            Blocker::UseLimit => (self.state.get(user, rule.uses?), rule.use_limit.as_ref()?, 1),
            Blocker::Cost(stat) => {
                let (_, cost) = rule.costs.iter().find(|cost| cost.0 == stat)?;
                let held = self.state.cells[rules.address(&self.state, user, stat)];
                (held, cost, rules.stats[stat].scale)
            }
            _ => return None,
        };
        let bound = self.peek(|battle| {
            battle.context.current_move = Some(id);
            battle.whole(code)
        });
        let place = rules.sites[code.site].place.clone();
        let bound = bound.map(|bound| scaled(bound, scale));
        Some(Shortfall { place, figure: scaled(figure, scale), bound })
    }

    fn cooldown_left(&self, rule: &Move) -> Option<Shortfall> {
        let is_timed = self.rules.turns.cooldowns == CooldownUnit::Seconds;
        let scale = if is_timed { self.rules.time_scale() } else { 1 };
        let ready = self.state.time_in(self.user(), rule.cooling?).in_units(scale);
        let figure =
            if is_timed { ready.minus(&self.state.now.in_units(scale)).ok()? } else { ready };
        // A cooldown may roll dice, so only a fixed one is read.
        let bound = rule
            .cooldown
            .fixed()
            .and_then(|(top, bottom)| scaled(top, bottom).over(&scale.into()).ok());
        Some(Shortfall { place: self.place(rule.cooldown.site()), figure, bound })
    }

    /// Tells how `picked` came out of the `candidates`, which are those who passed the filter.
    #[cold]
    pub(super) fn explain_aim(
        &mut self,
        among: &Among,
        candidates: &[ActorId],
        values: &Valued,
        picked: &[ActorId],
    ) {
        let (picking, by) = match &among.pick {
            Pick::All | Pick::Weighted(_) if among.when.is_empty() => return,
            Pick::All => (Picking::All, None),
            Pick::First => (Picking::First, None),
            Pick::Evenly => (Picking::Evenly, None),
            Pick::Lowest(by) => (Picking::Lowest, Some(by)),
            Pick::Highest(by) => (Picking::Highest, Some(by)),
            Pick::Weighted(_) => (Picking::Weighted, None),
        };
        let sites = &self.rules.sites;
        let mut refused = self.group(self.user(), among.group);
        if picking == Picking::First {
            // No one is tested once enough have passed.
            let last = refused.iter().position(|member| Some(member) == candidates.last());
            refused.truncate(last.unwrap_or(usize::MAX));
        }
        refused.retain(|member| !among.when.is_empty() && !candidates.contains(member));
        let clauses: Vec<&str> = among.when.iter().map(|it| &*sites[it.site].text).collect();
        let positions =
            |actors: &[ActorId]| actors.iter().map(|&it| self.state.position(it)).collect();
        let is_rolled = picking == Picking::Evenly && picked.len() == 1;
        let aiming = Aiming {
            place: sites[among.site].place.clone(),
            picking,
            by: by.map(|by| sites[by.site].text.clone()).unwrap_or_default(),
            filter: clauses.join(" and "),
            refused: positions(&refused),
            candidates: positions(candidates),
            values: values.iter().map(|&(_, (top, bottom))| scaled(top, bottom)).collect(),
            picked: positions(picked),
            roll: self.last_roll().filter(|_| is_rolled),
        };
        self.observer.reason(Reason::Aimed(Box::new(aiming)));
    }

    /// Tests a condition without telling why.
    #[inline(always)]
    pub(super) fn holds_quietly(&mut self, condition: &Condition) -> Flow<bool> {
        for clause in condition {
            if !self.is_true(clause)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    #[inline(always)]
    pub(super) fn holds(&mut self, condition: &Condition) -> Flow<bool> {
        if !self.is_explaining() {
            return self.holds_quietly(condition);
        }
        for clause in condition {
            let (working, passed) = (self.working(clause.site), self.is_true(clause)?);
            self.explain(|_| Reason::Checked { working, passed });
            if !passed {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Works a value out, and keeps it in its local.
    pub(super) fn store(&mut self, store: &Store) -> Flow {
        let working = self.is_explaining().then(|| self.working(store.code.site));
        let (top, bottom) = self.exact(&store.code)?;
        self.set_local(store.local, (top, bottom)).map_err(|_| self.blame(store.code.site))?;
        if let Some(working) = working {
            self.explain(|_| Reason::Worked {
                name: store.name.clone(),
                working,
                result: scaled(top, bottom),
            });
        }
        Ok(())
    }

    /// Works out an effect's amount.
    pub(super) fn worked_amount(&mut self, code: &Code<Int>) -> Flow<i64> {
        let (working, result) =
            (self.is_explaining().then(|| self.working(code.site)), self.whole(code)?);
        if let Some(working) = working {
            self.explain(|_| Reason::Worked {
                name: "amount".into(),
                working,
                result: result.into(),
            });
        }
        Ok(result)
    }

    /// `describe` gives an option's label, the site of its weight, and whom that reads as `it`.
    #[inline(always)]
    pub(super) fn explain_draw(
        &mut self,
        site: SiteId,
        weights: &Weights,
        picked: usize,
        describe: impl Fn(&Self, usize) -> (Arc<str>, SiteId, Option<ActorId>),
    ) {
        self.explain(move |battle| {
            let sites = &battle.rules.sites;
            let place_of = |site: SiteId| sites[site].place.clone();
            let options = (weights.values.iter().enumerate())
                .map(|(option, &weight)| {
                    let (label, site, it) = describe(battle, option);
                    let it = it.unwrap_or(battle.actor(Base::It));
                    let working = (!sites[site].watches.is_empty())
                        .then(|| {
                            battle.with(Base::It, it, |battle| Ok(Plain(battle).working(site))).ok()
                        })
                        .flatten();
                    DrawOption {
                        label,
                        place: place_of(site),
                        weight,
                        working,
                        scale: weights.scale,
                    }
                })
                .collect();
            Reason::Drew { place: place_of(site), options, picked, roll: battle.last_roll() }
        });
    }
}

impl Rules {
    /// Why a move isn't available, in words.
    pub fn describe(&self, blocker: Blocker) -> String {
        match blocker {
            Blocker::Cooldown => "it is cooling down".to_owned(),
            Blocker::UseLimit => "its uses are spent".to_owned(),
            Blocker::Cost(stat) => format!("there isn't enough {}", self.stat(stat).id),
            Blocker::Forbidden(status) => format!("{} forbids it", self.status(status).name),
            Blocker::Needs => "its condition doesn't hold".to_owned(),
            Blocker::NoTarget => "there is no one to aim at".to_owned(),
        }
    }
}
